//! A record of the solver's picks. They seldom change as the raven moves, so runs are kept once.

use super::backward::Cell;
use super::basket::Picks;
use super::lattice::Lattice;
use crate::rules::orchard::Position;

/// The picks made throughout a game.
#[derive(Default)]
pub(super) struct Policy {
    /// By grade, then by raven steps left: each run of steps with the same picks, and its first.
    grades: Vec<Vec<(u32, Vec<Picks>)>>,
}

impl Policy {
    /// Records the picks that lead into `cell`. A grade's cells must come in order of raven steps.
    pub fn record(&mut self, cell: &Cell) {
        let (fruit, raven, picks) = (cell.fruit + 1, cell.raven, &cell.picks);
        self.grades.resize_with(self.grades.len().max(fruit + 1), Vec::new);
        let runs = &mut self.grades[fruit];
        if runs.last().is_none_or(|(_, last)| last != picks) {
            runs.push((raven, picks.clone()));
        }
    }

    /// The picks with 1, 2... still to make. The last entry stands for any greater number too.
    pub fn picks(&self, fruit: usize, raven: u32) -> &[Picks] {
        let runs = &self.grades[fruit];
        &runs[runs.partition_point(|&(first, _)| first <= raven) - 1].1
    }

    /// A tree to take from in `position`, unless it is left to chance. `sorted` is scratch space.
    pub fn tree(
        &self,
        lattice: &Lattice,
        position: &Position,
        sorted: &mut Vec<u32>,
    ) -> Option<usize> {
        sorted.clone_from(&position.fruit);
        let (fruit, row) = lattice.locate(sorted);
        let picks = self.picks(fruit, position.raven);
        let picks = &picks[picks.len().min(position.picks as usize) - 1];
        Some(lattice.tree(picks.edge(&lattice.grades[fruit], row)?, &position.fruit))
    }

    /// Whether any pick depends on how near the raven is.
    pub fn watches_raven(&self) -> bool {
        self.grades.iter().any(|runs| runs.len() > 1)
    }
}
