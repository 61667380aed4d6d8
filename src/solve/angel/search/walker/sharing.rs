//! Tallying a subtree from the memo, or searching it and filing it there.

use std::mem::replace;

use super::{Gate, Walker};
use crate::rules::angel::State;
use crate::solve::angel::search::board::View;
use crate::solve::angel::search::memo::{Memo, Read, Vacancy};
use crate::solve::angel::search::tally::{Alive, Steps};

impl Walker<'_> {
    /// Tallies the subtree from the start of `turn`: if possible, by an earlier one that read the
    /// same squares and found the same.
    pub(super) fn share(&mut self, memo: &Memo, state: State, turn: usize, gate: Gate) {
        let turns = self.pass.depth + 1 - turn;
        // A step needs two burns at most, so spares beyond that make no difference.
        let plenty = self.most_steps.saturating_mul(2 * turns).min(1 << 15) as u16;
        let view = self.board.view(turn - 1, plenty);
        let [spares, more_spares] = view.spares(turn - 1).to_le_bytes();
        let stance = 4 * gate as u8 + state.heading as u8;
        let shape = u32::from_le_bytes([spares, more_spares, stance, turns as u8]);

        let (here, row, slack) = (self.board.cell(state.square), state.square.1, self.slack(state));
        let found = memo.find(shape, |offset| {
            let cell = here.wrapping_add_signed(offset.into());
            // A subtree from further north may have read below the board. This one is turned back
            // before it gets there, so whatever is found will not be used.
            if cell >= self.board.cells() {
                return 0;
            }
            self.reads.note(cell);
            self.board.read(cell, &view)
        });
        match found {
            Ok(subtree) if Steps::of(subtree, row, slack).is_uneventful() => {
                self.tally.steps.add(Steps::of(subtree, row, slack));
                let sums = self.tally.alive[turn - 1..].iter_mut();
                for (sum, &(walks, lowest)) in sums.zip(&subtree.turns) {
                    sum.add(Alive { walks: walks.into(), lowest: row + lowest });
                }
            }
            Err(vacancy) if !memo.is_full() => self.file(vacancy, &view, state, turn, gate),
            _ => self.begin_turn(state, turn, gate),
        }
    }

    /// Searches a subtree with its tally and its reads kept apart, and files it if it can stand for
    /// others.
    fn file(&mut self, vacancy: Vacancy, view: &View, state: State, turn: usize, gate: Gate) {
        let (outer_reads, outer_alive) = (self.reads.open(), self.set_aside.len());
        let outer_steps = replace(&mut self.tally.steps, Steps::NONE);
        let sums = self.tally.alive[turn - 1..].iter_mut();
        self.set_aside.extend(sums.map(|sum| replace(sum, Alive::NONE)));

        self.begin_turn(state, turn, gate);
        if self.tally.steps.is_uneventful() && self.stopped.is_none() {
            let here = self.board.cell(state.square);
            let read = |cell: usize| {
                let offset = cell.checked_signed_diff(here)?.try_into().ok()?;
                Some(Read { offset, found: self.board.read(cell, view) })
            };
            let reads = self.reads.cells().skip(vacancy.reads).map(read).collect();
            let subtree = self.tally.subtree(turn, state.square.1, self.slack(state));
            if let (Some(reads), Some(subtree)) = (reads, subtree) {
                vacancy.fill(reads, subtree);
            }
        }

        self.reads.close(outer_reads);
        self.tally.steps.add(outer_steps);
        let sums = self.tally.alive[turn - 1..].iter_mut();
        sums.zip(self.set_aside.drain(outer_alive..)).for_each(|(sum, outer)| sum.add(outer));
    }
}
