//! Running one kernel whether or not it pays, so that tests reach all of it on small tables.

use super::dense::Dense;
use super::sparse::{MAX_ROWS, Plan, Sparse};
use super::{Splitting, halves};
use crate::solve::grundy::tally::ROW;

#[derive(Clone, Copy, Debug)]
pub(in crate::solve::grundy) enum Forced {
    Neither,
    Dense,
    /// With at most this many rows, however many heaps are rare.
    Sparse(usize),
}

impl Splitting {
    pub fn table_by(mut self, kernel: Forced, last: usize) -> Vec<u32> {
        while self.values().len() <= last {
            self.census.update(&self.table.values);
            let range = self.census.range();
            let sparsest = self.census.sparsest(&self.moves).filter(|_| range <= halves::MAX_RANGE);
            match (kernel, sparsest) {
                (Forced::Neither, _) => self.step(),
                (Forced::Sparse(rows), Some((classes, _))) => {
                    let rows = range.div_ceil(2 * ROW).min(rows).min(MAX_ROWS);
                    self.run_sparse(Plan { classes, rows, range }, last);
                }
                _ => {
                    let mut dense = Dense::new(self.level, &self.moves, self.values(), range);
                    while self.values().len() <= last
                        && dense.step(&self.moves, &mut self.table).is_none()
                    {}
                }
            }
        }
        self.values()[..=last].to_vec()
    }

    /// A few blocks, so that the next plan inherits their witnesses.
    fn run_sparse(&mut self, plan: Plan, last: usize) {
        let mut sparse = Sparse::new(self.level, &self.moves, self.values(), plan, &self.witnesses);
        let last = last.min(self.values().len() + 200);
        let fits =
            |values: &[u32]| values.last().is_some_and(|&value| (value as usize) < plan.range);
        while self.values().len() <= last && fits(self.values()) {
            sparse.step(&self.moves, &mut self.table);
        }
        self.witnesses = sparse.witnesses();
    }
}
