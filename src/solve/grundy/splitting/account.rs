//! Estimating what a sparse plan really costs, so as to know when it has had its day.
//!
//! Costs are counted rather than timed, which keeps a run the same from one time to the next.

use std::mem::take;

use fearless_simd::Level;

use super::sparse::Plan;
use super::witness::Window;
use super::{Staleness, dense};
use crate::solve::grundy::tally::{self, LANES};

/// All amounts are in processor cycles.
pub(super) struct Account {
    /// Spent in this block on finding witnesses.
    pub searches: f64,
    /// Spent in this block on what the plan did not foresee: rare heaps, and codes beyond its rows.
    pub surprises: f64,
    /// What further surprises may cost before a new plan would be cheaper.
    tolerance: f64,
    /// What has lately been saved over looking at every split. It starts with a loan, since the
    /// window has yet to fill.
    savings: f64,
    loan: f64,
    per_source: f64,
    dense: dense::Price,
}

impl Account {
    pub fn new(level: Level, plan: Plan, heaps: usize) -> Self {
        let dense = dense::Price::new(level, plan.range);
        let loan = dense.at(heaps) * (heaps / 32 + 256) as f64;
        Self {
            searches: 0.0,
            surprises: 0.0,
            tolerance: 16.0 * heaps as f64 + 8000.0 * plan.codes() as f64,
            savings: loan,
            loan,
            per_source: tally::cycles_per_source(level, plan.rows),
            dense,
        }
    }

    /// Closes the books on the block before `heap`, and fits the window to what it showed.
    pub fn settle(&mut self, heap: usize, rare: usize, window: &mut Window) -> Option<Staleness> {
        let (searches, surprises) = (take(&mut self.searches), take(&mut self.surprises));
        let on_window = window.len() as f64 * self.per_source;
        window.trim(on_window, searches);
        let spent = rare as f64 * self.per_source + on_window + searches + surprises;
        self.savings = self.loan.min(self.savings + LANES as f64 * self.dense.at(heap) - spent);
        self.tolerance -= surprises;
        if self.savings < 0.0 {
            return Some(Staleness::SlowerThanDense);
        }
        (self.tolerance < 0.0).then_some(Staleness::Outgrown)
    }
}
