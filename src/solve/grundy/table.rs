//! Tables of values.

use fearless_simd::{Level, dispatch};

use super::sequence::{Sequence, table_to};
use super::within_limit;
use crate::budget::{Budget, Estimate, Stopped, roughly};
use crate::rules::grundy::{Rule, Summary};

/// About how long it takes to hand one value on, and for it to be written out.
const SECONDS_PER_VALUE: f64 = 5e-9;

/// What going through a table found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scan {
    /// The figures for the whole table.
    pub summary: Summary,
    /// How many values were gone through. A period or a formula gave the figures for the rest.
    pub scanned: u64,
    /// The least period, if one was proved on the way.
    pub period: Option<u64>,
}

/// The values of the heaps from 0 to `last`.
///
/// # Errors
/// [`Stopped`] if the budget runs out.
pub fn table(rule: &Rule, last: u64, budget: &Budget) -> Result<Vec<u32>, Stopped> {
    budget.hold(4.0 * last as f64, || table_to(last))?;
    let mut values = Vec::with_capacity(within_limit(last)? as usize + 1);
    scan(rule, last, last, budget, |_, run| {
        values.extend_from_slice(run);
        Ok::<_, Stopped>(())
    })?;
    Ok(values)
}

/// The figures of the table to `last`. With a period they are quick for any `last`.
///
/// # Errors
/// [`Stopped`] if the budget runs out.
pub fn summary(rule: &Rule, last: u64, budget: &Budget) -> Result<Summary, Stopped> {
    Ok(scan(rule, last, 0, budget, |_, _| Ok::<_, Stopped>(()))?.summary)
}

/// Goes through the table to `last`, and gives `visit` each run of values with its first heap.
///
/// `visit` sees every heap up to `wanted`, and later ones until a period accounts for the rest. The
/// memory is constant for a game that only takes bounded amounts.
///
/// # Errors
/// Those of `visit`, and [`Stopped`] if the budget runs out.
pub fn scan<E: From<Stopped>>(
    rule: &Rule,
    last: u64,
    wanted: u64,
    budget: &Budget,
    visit: impl FnMut(u64, &[u32]) -> Result<(), E>,
) -> Result<Scan, E> {
    let wanted = wanted.min(within_limit(last)?);
    let job = format!("listing {} values", roughly(wanted as f64));
    budget.admit(&Estimate { job, bytes: 0.0, seconds: wanted as f64 * SECONDS_PER_VALUE })?;
    if *rule == Rule::Nim {
        return scan_nim(last, wanted, budget, visit);
    }
    let sequence = Sequence::new(rule, Some(last), budget);
    sequence.admit()?;
    let mut walk = Walk { sequence, next: 0, summary: Summary::default(), visit };
    walk.through(wanted)?;
    while walk.next <= last && walk.cycle().is_none() {
        walk.run(last)?;
    }
    // The odd heaps come first, so that what remains is whole turns of the cycle.
    if let Some(period) = walk.cycle().filter(|&period| last + 1 - walk.next > period) {
        walk.through(walk.next - 1 + (last + 1 - walk.next) % period)?;
        let before = walk.summary;
        walk.through(walk.next - 1 + period)?;
        let turns = (last + 1 - walk.next) / period;
        walk.summary.zeros += turns * (walk.summary.zeros - before.zeros);
        walk.summary.sum += u128::from(turns) * (walk.summary.sum - before.sum);
    } else {
        walk.through(last)?;
    }
    let period = walk.sequence.period.map(|period| period.period);
    Ok(Scan { summary: walk.summary, scanned: walk.next, period })
}

fn scan_nim<E: From<Stopped>>(
    last: u64,
    wanted: u64,
    budget: &Budget,
    mut visit: impl FnMut(u64, &[u32]) -> Result<(), E>,
) -> Result<Scan, E> {
    const RUN: usize = 1 << 12;
    let listed = u32::try_from(wanted).map_err(|_| Stopped::TooLarge {
        job: format!("listing the values of Nim to heap {wanted}"),
        limit: u32::MAX.to_string(),
    })?;
    for first in (0..=listed).step_by(RUN) {
        budget.advance("counting", first.into(), Some(wanted))?;
        visit(first.into(), &Vec::from_iter((first..=listed).take(RUN)))?;
    }
    Ok(Scan { summary: Summary::of_nim(last), scanned: wanted + 1, period: None })
}

struct Walk<'a, F> {
    sequence: Sequence<'a>,
    next: u64,
    summary: Summary,
    visit: F,
}

impl<E: From<Stopped>, F: FnMut(u64, &[u32]) -> Result<(), E>> Walk<'_, F> {
    /// The period, if it is proved to hold from here.
    fn cycle(&self) -> Option<u64> {
        self.sequence
            .period
            .filter(|period| period.preperiod <= self.next)
            .map(|period| period.period)
    }

    fn through(&mut self, last: u64) -> Result<(), E> {
        while self.next <= last {
            self.run(last)?;
        }
        Ok(())
    }

    fn run(&mut self, last: u64) -> Result<(), E> {
        let values = self.sequence.run(self.next, last)?;
        (self.visit)(self.next, values)?;
        self.next += values.len() as u64;
        add(&mut self.summary, values);
        Ok(())
    }
}

/// Extends `summary` by some further values, fewer than 2^32 of them.
pub(super) fn add(summary: &mut Summary, values: &[u32]) {
    let (max, zeros, sum) = dispatch!(Level::new(), _ => {
        let (mut max, mut zeros, mut sum) = (0, 0, 0);
        for &value in values {
            max = value.max(max);
            zeros += u32::from(value == 0);
            sum += u64::from(value);
        }
        (max, zeros, sum)
    });
    summary.last = values.last().map_or(summary.last, |&last| last.into());
    summary.max = summary.max.max(max.into());
    summary.zeros += u64::from(zeros);
    summary.sum += u128::from(sum);
}
