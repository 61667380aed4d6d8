//! The values of some heaps and of all their options, in any order.

use std::ops::RangeInclusive;

use super::sequence::Sequence;
use super::within_limit;
use crate::budget::{Budget, Stopped};
use crate::rules::grundy::{Period, Rule};

pub(super) struct Lookup<'a> {
    rule: &'a Rule,
    /// The period that brings any heap into the first stretch, if that is a whole table.
    period: Option<Period>,
    /// Stretches of values in ascending order, each with its first heap.
    stretches: Vec<(u64, Vec<u32>)>,
}

impl<'a> Lookup<'a> {
    pub fn new(rule: &'a Rule, heaps: &[u64], budget: &Budget) -> Result<Self, Stopped> {
        let largest = within_limit(heaps.iter().copied().max().unwrap_or(0))?;
        let mut lookup = Self { rule, period: None, stretches: Vec::new() };
        let mut sequence = Sequence::new(rule, Some(largest), budget);
        if !rule.cuts().is_empty() {
            lookup.period = sequence.search()?;
            lookup.stretches.extend(sequence.into_table().map(|table| (0, table)));
        } else if *rule != Rule::Nim {
            let windows = windows(heaps, rule.largest_take().unwrap_or(u64::MAX));
            let count: u64 = windows.iter().map(|window| window.end() - window.start() + 1).sum();
            budget.hold(8.0 * count as f64, || "keeping the value of each option".to_owned())?;
            sequence.admit()?;
            for (first, last) in windows.into_iter().map(RangeInclusive::into_inner) {
                let mut values = Vec::new();
                while first + values.len() as u64 <= last {
                    values.extend_from_slice(sequence.run(first + values.len() as u64, last)?);
                }
                lookup.stretches.push((first, values));
            }
        }
        Ok(lookup)
    }

    pub fn value(&self, heap: u64) -> u64 {
        if heap == 0 || *self.rule == Rule::Nim {
            return heap;
        }
        let heap = self.period.map_or(heap, |period| period.reduce(heap));
        let (first, values) =
            &self.stretches[self.stretches.partition_point(|(first, _)| *first <= heap) - 1];
        values[(heap - first) as usize].into()
    }

    /// The value of what a move leaves.
    pub fn value_of(&self, [smaller, larger]: [u64; 2]) -> u64 {
        self.value(smaller) ^ self.value(larger)
    }

    /// The smaller parts of the splits of `rest` up to where their values repeat, and the period
    /// with which they then do.
    pub fn distinct_parts(&self, rest: u64) -> (RangeInclusive<u64>, Option<Period>) {
        let parts = self.rule.smaller_parts(rest);
        let period =
            self.period.map(|period| Period { preperiod: period.preperiod.max(1), ..period });
        match period.filter(|period| period.preperiod + period.period <= *parts.end()) {
            Some(Period { preperiod, period: length }) => (1..=preperiod + length - 1, period),
            None => (parts, None),
        }
    }
}

/// The heaps that are at most `reach` below one of `heaps`, as ascending ranges that do not touch.
fn windows(heaps: &[u64], reach: u64) -> Vec<RangeInclusive<u64>> {
    let mut heaps = heaps.to_vec();
    heaps.sort_unstable();
    let mut windows: Vec<RangeInclusive<u64>> = Vec::new();
    for heap in heaps {
        match windows.last_mut() {
            Some(last) if heap.saturating_sub(reach) <= last.end() + 1 => {
                *last = *last.start()..=heap
            }
            _ => windows.push(heap.saturating_sub(reach)..=heap),
        }
    }
    windows
}
