//! The kernel that suits a rule, with the watch that suits its values.

use fearless_simd::Level;

use super::splitting::Splitting;
use super::taking::Taking;
use super::watch::{self, Cycle};
use crate::rules::grundy::{Period, Rule, Set};
use crate::rules::impartial::next_value;

pub(super) struct Engine<'a> {
    level: Level,
    rule: &'a Rule,
    kind: Kind<'a>,
}

enum Kind<'a> {
    /// With the search for a cycle, while one may yet be found.
    Taking(Box<Taking<'a>>, Option<Cycle>),
    /// With the length of table at which a period is next looked for.
    Splitting(Box<Splitting>, u64),
}

impl<'a> Engine<'a> {
    /// If the rule only takes, then values above `ceiling` are lowered to it.
    pub fn new(level: Level, ceiling: u32, rule: &'a Rule) -> Self {
        let kind = if rule.cuts().is_empty() {
            let taking = Taking::new(level, rule, opening(rule), ceiling);
            Kind::Taking(Box::new(taking), rule.largest_take().map(Cycle::new))
        } else {
            Kind::Splitting(Box::new(Splitting::new(level, rule, opening(rule))), 0)
        };
        Self { level, rule, kind }
    }

    /// The values that are kept, and the heap that they start at.
    #[inline]
    pub fn values(&self) -> (u64, &[u32]) {
        match &self.kind {
            Kind::Taking(taking, _) => (taking.first, &taking.values),
            Kind::Splitting(splitting, _) => (0, splitting.values()),
        }
    }

    /// How many values have been computed.
    pub fn computed(&self) -> u64 {
        let (first, values) = self.values();
        first + values.len() as u64
    }

    /// Whether every value is kept.
    pub fn keeps_all(&self) -> bool {
        matches!(self.kind, Kind::Splitting(..))
    }

    /// Every value, if they are all kept.
    pub fn into_table(self) -> Option<Vec<u32>> {
        let Kind::Splitting(splitting, _) = self.kind else { return None };
        Some(splitting.into_values())
    }

    /// Lets go of what is no longer needed, now that nothing below `heap` will be asked for.
    pub fn release(&mut self, heap: u64) {
        if let Kind::Taking(taking, cycle) = &mut self.kind {
            taking.release(cycle.as_ref().map_or(heap, Cycle::needs));
        }
    }

    /// Computes on towards `count` values, but not for so long that a deadline would be missed.
    pub fn extend_towards(&mut self, count: u64) {
        let missing = count.saturating_sub(self.computed()) as usize;
        match &mut self.kind {
            Kind::Taking(taking, _) => taking.extend(missing.min(8192)),
            Kind::Splitting(splitting, _) => {
                let pause = splitting.values().len() + missing.min(512);
                while splitting.values().len() < pause {
                    splitting.step();
                }
            }
        }
    }

    /// Looks for the proof of a period among the first `count` values, if it is time to or they are
    /// the last.
    pub fn watch(&mut self, count: u64, is_last: bool) -> Option<Period> {
        match &mut self.kind {
            Kind::Taking(taking, cycle) => {
                let values = &taking.values[..(count - taking.first) as usize];
                let found = cycle.as_mut()?.observe(self.level, taking.first, values, is_last)?;
                *cycle = None;
                Some(found)
            }
            Kind::Splitting(_, due) if count < *due && !is_last => None,
            Kind::Splitting(splitting, due) => {
                *due = count + count / 4;
                watch::in_table(self.level, self.rule, &splitting.values()[..count as usize])
            }
        }
    }

    /// About the most memory in use on the way to `heap`.
    pub fn bytes_to(&self, heap: u64) -> f64 {
        match &self.kind {
            Kind::Taking(taking, _) => taking.bytes_to(heap),
            Kind::Splitting(splitting, _) => splitting.bytes_per_heap() * heap as f64,
        }
    }

    /// The power of the table's length that its time is growing with.
    pub fn growth(&self) -> f64 {
        match (&self.kind, self.rule) {
            (Kind::Splitting(splitting, _), _) => splitting.growth(),
            (_, Rule::Subtraction(Set::Primes)) => 1.9,
            (_, Rule::Subtraction(Set::Squares)) => 1.85,
            _ => 1.0,
        }
    }
}

/// The values up to the largest take, by the plain rule. Only there does an octal code tell an
/// empty heap from others, so the kernels need not.
fn opening(rule: &Rule) -> Vec<u32> {
    let mut values = Vec::new();
    if let (Rule::Octal(_) | Rule::Grundy, Some(largest)) = (rule, rule.largest_take()) {
        for _ in 0..=largest {
            values.push(next_value(rule, &values).expect("it is a heap game"));
        }
    }
    values
}
