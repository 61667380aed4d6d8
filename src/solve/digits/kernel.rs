//! The weighted sum itself: in vectors, and in 128-bit scalars for weights too heavy for them.

use fearless_simd::{Level, dispatch, prelude::*, u64x8};

use super::multiplier::LIGHT;
use super::{Chunk, DIGIT_BITS, DIGIT_MASK, LOW_HALF, Multiplier, WORDS};

/// How each row of a column follows from its old value and from rows of other columns.
///
/// Implementations must be `#[inline(always)]` throughout, closures included, or they are compiled
/// without the processor's vector instructions.
pub(in crate::solve) trait Recurrence: Copy + Sync {
    /// What the sum needs to know of one row.
    type Row;

    /// Looks a row up, along with what its sum is multiplied by.
    fn row(&self, row: usize) -> (Self::Row, &Multiplier);

    /// Adds the row's terms to `sum`.
    fn terms(&self, row: &Self::Row, sum: &mut Sum<impl Accumulator>);
}

/// A borrowed column, small enough to stay in registers.
#[derive(Clone, Copy)]
pub(in crate::solve) struct Rows<'a> {
    pub(super) chunks: &'a [Chunk],
    pub(super) width: usize,
}

impl Rows<'_> {
    #[inline(always)]
    pub fn is_single(self) -> bool {
        self.chunks.len() == self.width
    }
}

/// One chunk of a weighted sum.
pub(in crate::solve) struct Sum<A> {
    accumulator: A,
    chunk: usize,
    own: Chunk,
}

impl<A: Accumulator> Sum<A> {
    /// Adds `weight` times the row's old value.
    #[inline(always)]
    pub fn add_own(&mut self, weight: u64) {
        self.accumulator.add(&self.own.0, weight);
    }

    /// Adds some of `rows`, each times its weight.
    #[inline(always)]
    pub fn add(&mut self, rows: Rows, terms: impl IntoIterator<Item = (usize, u64)>) {
        if self.chunk < rows.width {
            for (row, weight) in terms {
                self.accumulator.add(&rows.chunks[row * rows.width + self.chunk].0, weight);
            }
        }
    }

    /// Multiplies all that has been added so far. This counts towards the total weight.
    #[inline(always)]
    pub fn scale(&mut self, factor: u64) {
        self.accumulator.scale(factor);
    }
}

/// Sixteen running totals, one for each digit of a chunk.
pub(in crate::solve) trait Accumulator {
    fn add(&mut self, digits: &[u64; WORDS], weight: u64);

    fn scale(&mut self, factor: u64);

    /// Takes out the totals as digits, keeping the carry into the next chunk.
    fn drain(&mut self) -> [u64; WORDS];
}

/// Updates consecutive rows, each `width` chunks long, of which the first has index `first`.
pub(super) fn update(
    level: Level,
    recurrence: impl Recurrence,
    first: usize,
    rows: &mut [Chunk],
    width: usize,
) {
    dispatch!(level, simd => update_rows(simd, recurrence, first, rows, width));
}

#[inline(always)]
fn update_rows<S: Simd>(
    simd: S,
    recurrence: impl Recurrence,
    first: usize,
    rows: &mut [Chunk],
    width: usize,
) {
    for (index, number) in (first..).zip(rows.chunks_exact_mut(width)) {
        let (row, multiplier) = recurrence.row(index);
        if multiplier.heavy {
            sum_heavy(recurrence, index, number);
        } else {
            sum(Vectors::new(simd), &recurrence, &row, number, multiplier.folded);
        }
        for &factor in &multiplier.passes {
            if factor > LIGHT {
                multiply_heavy(number, factor);
            } else {
                multiply(Vectors::new(simd), number, factor);
            }
        }
    }
}

#[inline(always)]
fn sum<R: Recurrence>(
    accumulator: impl Accumulator,
    recurrence: &R,
    row: &R::Row,
    number: &mut [Chunk],
    factor: u64,
) {
    let mut sum = Sum { accumulator, chunk: 0, own: Chunk::default() };
    for (index, chunk) in number.iter_mut().enumerate() {
        (sum.chunk, sum.own) = (index, *chunk);
        recurrence.terms(row, &mut sum);
        sum.scale(factor);
        chunk.0 = sum.accumulator.drain();
    }
}

#[inline(always)]
fn multiply(mut accumulator: impl Accumulator, number: &mut [Chunk], factor: u64) {
    for Chunk(digits) in number {
        accumulator.add(digits, factor);
        *digits = accumulator.drain();
    }
}

#[cold]
#[inline(never)]
fn sum_heavy(recurrence: impl Recurrence, index: usize, number: &mut [Chunk]) {
    sum(Scalars::default(), &recurrence, &recurrence.row(index).0, number, 1);
}

#[cold]
#[inline(never)]
fn multiply_heavy(number: &mut [Chunk], factor: u64) {
    multiply(Scalars::default(), number, factor);
}

/// Totals for the lower and upper digit of each word, and the last chunk's carries.
struct Vectors<S: Simd> {
    simd: S,
    lower: u64x8<S>,
    upper: u64x8<S>,
    carries: u64x8<S>,
}

impl<S: Simd> Vectors<S> {
    #[inline(always)]
    fn new(simd: S) -> Self {
        let zero = u64x8::splat(simd, 0);
        Self { simd, lower: zero, upper: zero, carries: zero }
    }

    /// A light weight in every lane. The mask lets the compiler pick a cheap 32-bit multiply.
    #[inline(always)]
    fn splat(&self, weight: u64) -> u64x8<S> {
        u64x8::splat(self.simd, weight) & LOW_HALF
    }
}

impl<S: Simd> Accumulator for Vectors<S> {
    #[inline(always)]
    fn add(&mut self, digits: &[u64; WORDS], weight: u64) {
        let (words, weight) = (u64x8::load_array_ref(self.simd, digits), self.splat(weight));
        self.lower += (words & LOW_HALF) * weight;
        self.upper += (words >> 32) * weight;
    }

    #[inline(always)]
    fn scale(&mut self, factor: u64) {
        let factor = self.splat(factor);
        self.lower *= factor;
        self.upper *= factor;
    }

    #[inline(always)]
    fn drain(&mut self) -> [u64; WORDS] {
        let carries = self.upper >> DIGIT_BITS;
        let lower = (self.lower & DIGIT_MASK) + self.carries.slide::<{ WORDS - 1 }>(carries);
        let upper = (self.upper & DIGIT_MASK) + (self.lower >> DIGIT_BITS);
        *self = Self { carries, ..Self::new(self.simd) };
        (lower | upper << 32).to_array()
    }
}

#[derive(Default)]
struct Scalars {
    totals: [[u128; 2]; WORDS],
    carry: u128,
}

impl Accumulator for Scalars {
    fn add(&mut self, digits: &[u64; WORDS], weight: u64) {
        for ([lower, upper], word) in self.totals.iter_mut().zip(digits) {
            *lower += u128::from(word & LOW_HALF) * u128::from(weight);
            *upper += u128::from(word >> 32) * u128::from(weight);
        }
    }

    fn scale(&mut self, factor: u64) {
        self.totals.as_flattened_mut().iter_mut().for_each(|total| *total *= u128::from(factor));
    }

    fn drain(&mut self) -> [u64; WORDS] {
        std::mem::take(&mut self.totals).map(|pair| {
            let [lower, upper] = pair.map(|total| {
                let carried = self.carry + total;
                self.carry = carried >> DIGIT_BITS;
                carried as u64 & DIGIT_MASK
            });
            lower | upper << 32
        })
    }
}
