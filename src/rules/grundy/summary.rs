//! A table of values in four figures.

use serde::{Deserialize, Serialize};

use crate::exact::count;

/// Figures on the values of the heaps from 0 to some last one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Summary {
    /// The value of the last heap.
    #[serde(with = "count")]
    pub last: u64,
    /// The largest value.
    #[serde(with = "count")]
    pub max: u64,
    /// How many heaps have the value 0, heap 0 among them.
    #[serde(with = "count")]
    pub zeros: u64,
    /// The sum of the values.
    #[serde(with = "count")]
    pub sum: u128,
}

impl Summary {
    /// The figures for Nim. Its options are all the smaller heaps, so each heap is its own value.
    pub(crate) fn of_nim(last: u64) -> Self {
        Self { last, max: last, zeros: 1, sum: u128::from(last) * (u128::from(last) + 1) / 2 }
    }
}
