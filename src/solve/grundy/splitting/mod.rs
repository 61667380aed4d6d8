//! Grundy values of games that split heaps.
//!
//! A heap of `n` has about `n / 2` splits for each amount that may be cut from it. What is left
//! after the cut is the *total*, and the set of values that a total splits into is found once and
//! shared by every heap that can reach it. There are two ways to find it: [`dense`] looks at every
//! split, and [`sparse`] at very few, when the values allow. [`plan`] chooses between them from the
//! values so far. The choice affects only the time.

mod account;
mod classes;
mod dense;
#[cfg(test)]
pub(super) mod forced;
mod halves;
mod plan;
mod sieve;
mod sparse;
mod witness;

use fearless_simd::Level;

use super::tally::PAGE;
use crate::rules::grundy::Rule;
use dense::Dense;
use halves::Halves;
use plan::Census;
use sparse::Sparse;

/// The moves from a heap that is larger than any take.
struct Moves {
    takes: Vec<usize>,
    /// Ascending, and not empty.
    cuts: Vec<usize>,
    /// Whether the two parts must differ.
    unequal: bool,
}

impl Moves {
    /// The largest size of a split's smaller part.
    fn half(&self, total: usize) -> usize {
        total.saturating_sub(self.unequal.into()) / 2
    }

    /// The largest cut.
    fn reach(&self) -> usize {
        self.cuts[self.cuts.len() - 1]
    }

    /// A power of two that covers all the totals of one heap.
    fn totals_kept(&self) -> usize {
        (self.reach() - self.cuts[0] + 1).next_power_of_two()
    }

    /// Whether a take from the heap after `values` leaves the value `wanted`.
    fn take_gives(&self, values: &[u32], wanted: u32) -> bool {
        self.takes.iter().any(|take| values[values.len() - take] == wanted)
    }
}

/// Why a kernel should not go on.
#[derive(PartialEq)]
enum Staleness {
    /// The values have moved on from those it was planned for.
    Outgrown,
    /// It was meant to be sparse, but has cost more than looking at every split would.
    SlowerThanDense,
}

/// The values so far.
struct Table {
    values: Vec<u32>,
    halves: Halves,
}

enum Kernel {
    Dense(Dense),
    Sparse(Box<Sparse>),
}

/// A table of values that can be lengthened.
pub(super) struct Splitting {
    level: Level,
    moves: Moves,
    table: Table,
    census: Census,
    kernel: Kernel,
    /// The window of the last sparse kernel.
    witnesses: Vec<usize>,
}

impl Splitting {
    /// Goes on from `values`, which reach past the largest take.
    pub fn new(level: Level, rule: &Rule, values: Vec<u32>) -> Self {
        let moves = Moves {
            takes: rule.takes(values.len() as u64).map(|amount| amount as usize).collect(),
            cuts: rule.cuts().into_iter().map(|amount| amount as usize).collect(),
            unequal: rule.smaller_parts(2).is_empty(),
        };
        let mut census = Census::default();
        census.update(&values);
        let kernel = Kernel::Dense(Dense::new(level, &moves, &values, census.range()));
        Self {
            level,
            moves,
            table: Table { values, halves: Halves::new(level) },
            census,
            kernel,
            witnesses: Vec::new(),
        }
    }

    pub fn values(&self) -> &[u32] {
        &self.table.values
    }

    pub fn into_values(self) -> Vec<u32> {
        self.table.values
    }

    /// The memory that each heap takes, with the room that a growing table keeps in hand.
    pub fn bytes_per_heap(&self) -> f64 {
        let pages = match self.kernel {
            Kernel::Dense(_) => 0,
            Kernel::Sparse(_) => self.census.range().div_ceil(2 * PAGE),
        };
        2.0 * (6 + pages) as f64
    }

    /// Adds a few values.
    pub fn step(&mut self) {
        let Self { level, moves, table, census, kernel, witnesses } = self;
        let staleness = match kernel {
            Kernel::Dense(dense) => dense.step(moves, table),
            Kernel::Sparse(sparse) => sparse.step(moves, table),
        };
        let Some(staleness) = staleness else { return };
        if let Kernel::Sparse(sparse) = kernel {
            *witnesses = sparse.witnesses();
        }
        census.update(&table.values);
        let plan = census.sparse_plan(*level, moves, &table.values);
        *kernel = match plan.filter(|_| staleness == Staleness::Outgrown) {
            Some(plan) => {
                Kernel::Sparse(Box::new(Sparse::new(*level, moves, &table.values, plan, witnesses)))
            }
            None => Kernel::Dense(Dense::new(*level, moves, &table.values, census.range())),
        };
    }

    /// The power of the table's length that its time is growing with.
    pub fn growth(&self) -> f64 {
        match self.kernel {
            Kernel::Dense(_) => 2.0,
            Kernel::Sparse(_) => 1.0,
        }
    }
}
