//! Looking at every split.
//!
//! The first few thousand splits of a total show most of the values that it has, and after that a
//! new one is seldom met. So the splits go through a [`Sieve`], in stretches that grow longer as it
//! lets less through. Several totals take each stretch together, while it is in the cache.

use fearless_simd::{Level, dispatch, prelude::*};

use super::halves::Halves;
use super::sieve::{Flags, MAX_BLOCKS, MAX_LOOKUPS, Sieve, UNSEEN, lookups};
use super::{Moves, Staleness, Table};
use crate::solve::grundy::tally::{LANES, is_wide};

/// The totals in a step. Splits with a smaller part than this wait for the step's own values.
const TOTALS: usize = 16;
/// The fewest flags kept for a total, so that they fill whole tables and words.
const MIN_RANGE: usize = 128;

pub(super) struct Dense {
    level: Level,
    /// A power of two above every value.
    range: usize,
    /// The number of values at which the plan is reconsidered.
    until: usize,
    /// The next total whose values are to be found.
    total: usize,
    /// For each of the step's totals, a flag for each value.
    flags: Vec<u8>,
    /// For each of the latest totals, a bit for each value that it does not split into.
    absent: Vec<u64>,
    sieve: Option<Box<Sieve>>,
}

/// About how many processor cycles a heap takes.
#[derive(Clone, Copy)]
pub(super) struct Price {
    fixed: f64,
    per_split: f64,
}

impl Price {
    pub fn new(level: Level, range: usize) -> Self {
        let (lookups, is_wide) = dispatch!(level, simd => (lookups(simd, range), is_wide(simd)));
        let (per_value, lanes) = if is_wide { (2.0, 64.0) } else { (5.0, 32.0) };
        let per_split = (4.0 + 1.5 * lookups as f64) / lanes;
        Self { fixed: 200.0 + per_value * range as f64, per_split: per_split.min(1.0) }
    }

    pub fn at(self, heap: usize) -> f64 {
        self.fixed + self.per_split * (heap / 2) as f64
    }
}

impl Dense {
    pub fn new(level: Level, moves: &Moves, values: &[u32], range: usize) -> Self {
        let (range, until) = (range.max(MIN_RANGE), values.len() + values.len() / 4 + 256);
        let sifts =
            dispatch!(level, simd => lookups(simd, range)) <= MAX_LOOKUPS && until > 2 * range;
        Self {
            level,
            range,
            until,
            total: values.len() - moves.reach(),
            flags: vec![0; TOTALS * range + if sifts { size_of::<Flags>() } else { 0 }],
            absent: vec![0; moves.totals_kept() * range / 64],
            sieve: sifts.then(Sieve::new),
        }
    }

    /// Adds up to [`TOTALS`] values.
    pub fn step(&mut self, moves: &Moves, table: &mut Table) -> Option<Staleness> {
        dispatch!(self.level, simd => self.step_with(simd, moves, table))
    }

    #[inline(always)]
    fn step_with<S: Simd>(
        &mut self,
        simd: S,
        moves: &Moves,
        table: &mut Table,
    ) -> Option<Staleness> {
        let Table { values, halves } = table;
        self.flags[..TOTALS * self.range].fill(UNSEEN);
        self.far_splits(simd, moves, values, halves);
        let (words, ring) = (self.range / 64, self.absent.len() - 1);
        let mut absent = vec![0; words];
        for (total, flags) in
            (self.total..self.total + TOTALS).zip(self.flags.chunks_exact_mut(self.range))
        {
            mark(flags, values, total, 1, TOTALS.min(moves.half(total) + 1));
            let kept = &mut self.absent[(total * words) & ring..][..words];
            for (word, flags) in kept.iter_mut().zip(flags.chunks_exact(64)) {
                *word = 0;
                for (part, flags) in flags.chunks_exact(S::u8s::LEN).enumerate() {
                    let unseen = S::u8s::from_slice(simd, flags).simd_eq(UNSEEN);
                    *word |= unseen.to_bitmask() << (part * S::u8s::LEN);
                }
            }
            let heap = total + moves.cuts[0];
            if heap < values.len() {
                continue;
            }
            absent.fill(u64::MAX);
            for cut in &moves.cuts {
                let others = &self.absent[((heap - cut) * words) & ring..][..words];
                absent.iter_mut().zip(others).for_each(|(word, other)| *word &= other);
            }
            for value in moves.takes.iter().map(|take| values[heap - take] as usize) {
                absent[value / 64] &= !(1 << (value % 64));
            }
            let Some(word) = absent.iter().position(|&word| word != 0) else {
                values.push(u32::try_from(self.range).expect("a heap has fewer than 2^32 options"));
                return Some(Staleness::Outgrown);
            };
            values.push(64 * word as u32 + absent[word].trailing_zeros());
        }
        self.total += TOTALS;
        (values.len() >= self.until).then_some(Staleness::Outgrown)
    }

    /// Marks the splits whose smaller part is at least [`TOTALS`].
    #[inline(always)]
    fn far_splits<S: Simd>(&mut self, simd: S, moves: &Moves, values: &[u32], halves: &mut Halves) {
        // Narrow vectors take longer over a hit than marking does, and at first most splits hit.
        let range = self.range;
        let first = if is_wide(simd) { 1 } else { 2 * range / LANES };
        let last = (moves.half(self.total) + 1) / LANES;
        let sieve = self.sieve.as_mut().filter(|_| last > first);
        let sifted = if sieve.is_some() { first * LANES..last * LANES } else { TOTALS..TOTALS };
        for (index, total) in (self.total..self.total + TOTALS).enumerate() {
            let flags = &mut self.flags[index * range..][..range];
            mark(flags, values, total, TOTALS, sifted.start);
            mark(flags, values, total, sifted.end, moves.half(total) + 1);
        }
        let Some(sieve) = sieve else { return };
        halves.prepare(values, last);
        let mut from = first;
        while from < last {
            let to = last.min(from + from.max(range / LANES / 2).min(MAX_BLOCKS));
            for (index, total) in (self.total..self.total + TOTALS).enumerate() {
                let flags = self.flags[index * range..].first_chunk_mut().expect("there is room");
                sieve.sift(simd, &halves.splits(total, from..to), flags, range);
            }
            from = to;
        }
    }
}

/// Marks the splits of `total` whose smaller part is from `from` up to, but not including, `to`.
#[inline(always)]
fn mark(flags: &mut [u8], values: &[u32], total: usize, from: usize, to: usize) {
    if from < to {
        let top = flags.len().checked_sub(1).expect("there are flags");
        for (small, large) in
            values[from..to].iter().zip(values[total + 1 - to..=total - from].iter().rev())
        {
            flags[(small ^ large) as usize & top] = 0;
        }
    }
}
