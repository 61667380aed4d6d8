//! Running one kernel whether or not it pays, so that tests reach all of it on small tables.

use super::dense::Dense;
use super::sparse::{MAX_ROWS, Plan, Sparse};
use super::{Kernel, Splitting, halves};
use crate::solve::grundy::tally::ROW;

impl Splitting {
    pub fn table_with(mut self, last: usize, step: impl Fn(&mut Self)) -> Vec<u32> {
        while self.values().len() <= last {
            step(&mut self);
        }
        self.values()[..=last].to_vec()
    }

    /// Runs a dense kernel until it is stale.
    pub fn step_dense(&mut self) {
        self.census.update(&self.table.values);
        let mut dense = Dense::new(self.level, &self.moves, self.values(), self.census.range());
        while dense.step(&self.moves, &mut self.table).is_none() {}
    }

    /// Runs a sparse kernel of at most `rows` for a few blocks, however many heaps are rare.
    pub fn step_sparse(&mut self, rows: usize) {
        self.census.update(&self.table.values);
        let range = self.census.range();
        let classes = self.census.sparsest(&self.moves).filter(|_| range <= halves::MAX_RANGE);
        let Some((classes, _)) = classes else { return self.step_dense() };
        let plan = Plan { classes, rows: range.div_ceil(2 * ROW).min(rows).min(MAX_ROWS), range };
        let mut sparse = Sparse::new(self.level, &self.moves, self.values(), plan, &self.witnesses);
        let goal = self.values().len() + 200;
        while self.values().len() < goal
            && self.values().iter().all(|&value| (value as usize) < range)
        {
            sparse.step(&self.moves, &mut self.table);
        }
        self.witnesses = sparse.witnesses();
        self.kernel = Kernel::Sparse(Box::new(sparse));
    }
}
