//! Grundy values of games that only take from a heap.
//!
//! A heap's value then depends on no more than the last few, as many as the largest take, so only
//! those are kept. [`layers`] suits most sets, and [`runs`] those made of long runs of amounts.

mod layers;
mod past;
mod runs;

use fearless_simd::Level;

use super::tally::PAGE;
use crate::rules::grundy::{Rule, Set};
use layers::Layers;
use runs::Runs;

/// Values that are no longer needed are dropped once there are this many.
const SLACK: usize = 1 << 14;

enum Kernel<'a> {
    Layers(Layers<'a>),
    Runs(Runs<'a>),
}

/// A window of values that moves on without end.
pub(super) struct Taking<'a> {
    /// The heap that `values` starts at.
    pub first: u64,
    pub values: Vec<u32>,
    /// The largest take, or 0 if there is none: the kernel for such sets keeps its own past.
    window: u64,
    kernel: Kernel<'a>,
}

impl<'a> Taking<'a> {
    /// Goes on from `values`, which for an octal code reach past the largest take. Values above
    /// `ceiling` are lowered to it, which leaves those below it as they are.
    pub fn new(level: Level, rule: &'a Rule, mut values: Vec<u32>, ceiling: u32) -> Self {
        values.iter_mut().for_each(|value| *value = ceiling.min(*value));
        let kernel = match rule {
            Rule::Subtraction(Set::Finite(set)) if runs::suits(set) => {
                Kernel::Runs(Runs::new(set, ceiling))
            }
            _ => Kernel::Layers(Layers::new(level, rule, &values, ceiling)),
        };
        Self { first: 0, values, window: rule.largest_take().unwrap_or(0), kernel }
    }

    /// Adds at least `count` values.
    pub fn extend(&mut self, count: usize) {
        match &mut self.kernel {
            Kernel::Layers(layers) => layers.extend(&mut self.values, count),
            Kernel::Runs(runs) => runs.extend(self.first, &mut self.values, count),
        }
    }

    /// Lets go of the values that are further below `heap` than any take reaches.
    pub fn release(&mut self, heap: u64) {
        let spare = heap.saturating_sub(self.window + 1).saturating_sub(self.first) as usize;
        if spare >= SLACK.max(self.window as usize) {
            self.values.drain(..spare);
            self.first += spare as u64;
        }
    }

    /// About the most memory in use on the way to `heap`.
    pub fn bytes_to(&self, heap: u64) -> f64 {
        match &self.kernel {
            Kernel::Layers(layers) if self.window == 0 => {
                (layers.past.range().div_ceil(PAGE) + 2) as f64 * 2.0 * heap as f64
            }
            Kernel::Layers(layers) => {
                (layers.past.range().div_ceil(PAGE) + 6) as f64 * 4.0 * heap.min(self.window) as f64
            }
            Kernel::Runs(_) => 40.0 * heap.min(self.window) as f64,
        }
    }
}
