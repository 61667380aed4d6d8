//! Periods, and the lemma that proves one from finitely many values.

use serde::{Deserialize, Serialize};

use super::Rule;
use crate::exact::count;

/// The statement that every heap from `preperiod` on has the value of the heap `period` above it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Period {
    /// The heap from which the values repeat.
    #[serde(with = "count")]
    pub preperiod: u64,
    /// How far apart the equal values are.
    #[serde(with = "count")]
    pub period: u64,
}

impl Period {
    /// The first heap that has the same place in the pattern as `heap`.
    ///
    /// # Panics
    /// If the period is 0.
    pub fn reduce(self, heap: u64) -> u64 {
        heap.checked_sub(self.preperiod).map_or(heap, |past| self.preperiod + past % self.period)
    }
}

impl Rule {
    /// How many values, from heap 0, prove `period` for ever if they obey it. There is no such
    /// number if a move may take any amount.
    ///
    /// Let `p` be the period, `t` the largest take, and `e` the preperiod or 1, whichever is more:
    /// heap 0 is left out, because a rule may tell an empty heap from others of value 0. We show by
    /// induction that heaps `n` and `n + p` have options of the same values.
    ///
    /// - With no splits, that is so once `n ≥ e + t`, since `n - k` and `n + p - k` agree.
    /// - With splits it is so once `n ≥ 2e + p + t` (Guy and Smith). The larger part of any split
    ///   of `n + p` is then at least `e + p`, and shrinking it by `p` gives a split of `n` with the
    ///   same value. Growing the larger part goes the other way.
    /// - In Grundy's game shrinking may leave equal parts. Once `n ≥ 2e + 2p`, the other part can
    ///   be shrunk instead.
    pub fn values_that_prove(&self, period: Period) -> Option<u64> {
        let (e, p) = (u128::from(period.preperiod.max(1)), u128::from(period.period));
        let t = u128::from(self.largest_take()?);
        let induction_starts = match self {
            Self::Grundy => 2 * e + 2 * p,
            _ if self.cuts().is_empty() => e + t,
            _ => 2 * e + p + t,
        };
        (induction_starts + p).try_into().ok()
    }
}
