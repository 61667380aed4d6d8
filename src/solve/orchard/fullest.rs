//! Whether "take from the fullest tree" is optimal wherever play can go.
//!
//! The solver's picks are nearly always the fullest tree's, and only the others are looked at. A
//! sorted position stands for many real ones. If unlike trees tie for fullest, which of them the
//! rule takes depends on the real order, so a fault counts only if some real order brings it out.

use serde::Serialize;

use super::backward::{Cell, Quantity, Solver};
use super::basket::Picks;
use super::lattice::Edge;
use super::odds::Choice;
use crate::rules::orchard::Position;

/// A position in which the fullest tree is not the best to take from.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Counterexample {
    /// The position, with a fruit to choose.
    pub position: Position,
    /// The first of the fullest trees, with optimal play afterwards.
    pub fullest: Choice,
    /// The best tree.
    pub best: Choice,
    /// Whether the best tree is equally full, so that only the tie rule is at fault. Such a
    /// position is given only if there is no other.
    pub tie: bool,
}

/// Compares the optimal picks with the fullest tree's, as the cells go by.
pub(super) struct Audit<'a> {
    solver: &'a Solver<'a>,
    /// For each grade and row, the edge of the fullest trees, or [`SEVERAL`] if groups tie.
    fullest: Vec<Vec<u16>>,
    found: Option<Counterexample>,
}

const SEVERAL: u16 = u16::MAX;

impl<'a> Audit<'a> {
    pub fn new(solver: &'a Solver<'a>) -> Self {
        let sole = |edges: &[Edge]| {
            let mut fullest = fullest_edges(edges);
            fullest.next().filter(|_| fullest.next().is_none()).map_or(SEVERAL, |edge| edge as u16)
        };
        let grades = solver.lattice.grades.iter();
        let fullest = grades.map(|g| (0..g.rows()).map(|row| sole(g.edges(row))).collect());
        Self { solver, fullest: fullest.collect(), found: None }
    }

    /// Looks at the picks that lead into `below`.
    pub fn inspect(&mut self, below: &Cell) {
        for (left, picks) in below.picks.iter().enumerate() {
            let Picks::Chosen(chosen) = picks else { continue };
            if **chosen == self.fullest[below.fruit + 1] {
                continue;
            }
            for (row, &best) in chosen.iter().enumerate() {
                if self.found.as_ref().is_some_and(|found| !found.tie) {
                    return;
                }
                if best != self.fullest[below.fruit + 1][row]
                    && let Some(found) = self.fault(below, row, left, best.into())
                {
                    self.found = Some(found);
                }
            }
        }
    }

    pub fn counterexample(self) -> Option<Counterexample> {
        self.found
    }

    /// A more telling counterexample than the one in hand, from `row` of the cell above `below`.
    /// The pick to be made leaves `left` more, and the edge with index `chosen` is optimal for it.
    fn fault(
        &self,
        below: &Cell,
        row: usize,
        left: usize,
        chosen: usize,
    ) -> Option<Counterexample> {
        let lattice = &self.solver.lattice;
        let edges = lattice.grades[below.fruit + 1].edges(row);
        let (chosen, after) = (&edges[chosen], &below.layers(Quantity::Win)[left]);
        let is_worse = |edge: &&Edge| {
            edge.to != chosen.to && after.compare(edge.to as usize, chosen.to as usize).is_lt()
        };
        let fullest = || fullest_edges(edges).map(|index| &edges[index]);
        let fullest_and_best = fullest().find(|edge| !is_worse(edge));
        let tie = fullest_and_best.is_some();
        if tie && self.found.is_some() {
            return None;
        }
        fullest().filter(is_worse).find_map(|worse| {
            let fruit = self.arrange(edges, worse);
            let position = Position { fruit, raven: below.raven, picks: left as u32 + 1 };
            let choice = |edge: &Edge| Choice {
                tree: lattice.tree(edge, &position.fruit) + 1,
                win: below.chance(left, edge.to as usize),
            };
            let picked = position.fullest() == Some(lattice.tree(worse, &position.fruit));
            (picked && self.can_reach(&position)).then(|| Counterexample {
                fullest: choice(worse),
                best: choice(fullest_and_best.unwrap_or(chosen)),
                tie,
                position: position.clone(),
            })
        })
    }

    /// The real position with these edges in which the tie rule most favours `favoured`: its heaps
    /// stand as early as they can, and other heaps of that size as late. A heap needs a tree that
    /// started with as much. Heaps are placed largest first, so any such tree will do: it would
    /// have suited every later heap equally.
    fn arrange(&self, edges: &[Edge], favoured: &Edge) -> Vec<u32> {
        let start = &self.solver.variant.fruit;
        let mut fruit = vec![0; start.len()];
        for edge in edges {
            let mut free = self.solver.lattice.groups[usize::from(edge.group)].clone();
            free.retain(|&tree| fruit[tree] == 0 && start[tree] >= edge.fruit);
            if edge.fruit == favoured.fruit && edge.group != favoured.group {
                free.reverse();
            }
            free[..edge.trees.into()].iter().for_each(|&tree| fruit[tree] = edge.fruit);
        }
        fruit
    }

    /// Whether play can reach `position`. The baskets so far must account for all the fruit gone
    /// from trees without a colour face, and for no more than the fruit gone in all.
    fn can_reach(&self, position: &Position) -> bool {
        let variant = self.solver.variant;
        let gone = |tree: usize| u64::from(variant.fruit[tree] - position.fruit[tree]);
        let trees = 0..variant.fruit.len();
        let needed: u64 = trees.clone().filter(|&t| variant.die.colour[t] == 0).map(gone).sum();
        let this_basket = u64::from(variant.basket - position.picks);
        let earlier = needed.saturating_sub(this_basket).next_multiple_of(variant.basket.into());
        earlier + this_basket <= trees.map(gone).sum()
    }
}

fn fullest_edges(edges: &[Edge]) -> impl Iterator<Item = usize> {
    let most = edges.iter().map(|edge| edge.fruit).max();
    (0..edges.len()).filter(move |&edge| Some(edges[edge].fruit) == most)
}
