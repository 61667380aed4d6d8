//! Columns of large whole numbers, made for one operation: a weighted sum with small weights.
//!
//! A number is a row of digits in base 2^31, each held in 32 bits. The spare bit means that carries
//! need not ripple. While the weights total at most 2^30, each digit's weighted sum is below 2^62;
//! its low 31 bits stay, the rest join the next digit, and every digit again fits in 32 bits. So
//! all digits are independent, and sixteen are summed at a time in vector registers. A number has
//! more than one such spelling, which only comparison has to allow for.

mod kernel;
mod multiplier;

use std::cmp::Ordering;

use fearless_simd::Level;
use num_bigint::BigUint;

use super::parallel::for_each_span;
use crate::budget::{Budget, Stopped};
pub(super) use kernel::{Accumulator, Recurrence, Rows, Sum};
pub(super) use multiplier::{CommonMultiple, Multiplier};

const DIGIT_BITS: u32 = 31;
const DIGIT_MASK: u64 = (1 << DIGIT_BITS) - 1;
const LOW_HALF: u64 = u32::MAX as u64;
const WORDS: usize = 8;
const WORD_BITS: u64 = 2 * DIGIT_BITS as u64;

/// The bits that one [`Chunk`] holds.
pub(super) const CHUNK_BITS: u64 = WORDS as u64 * WORD_BITS;
/// The memory that one [`Chunk`] takes.
pub(super) const CHUNK_BYTES: usize = size_of::<Chunk>();

/// A bound on what a lead leaves out: the bits shifted away, and carries not yet made.
pub(super) const LEAD_ERROR: u64 = 3;

/// How many chunks a thread updates at a time.
const SPAN: usize = 1 << 16;

/// Sixteen digits, least significant first, two to a word.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Chunk([u64; WORDS]);

/// A column of numbers, all with room for the same number of bits.
#[derive(Clone)]
pub(super) struct Column {
    chunks: Vec<Chunk>,
    /// Chunks in each row.
    width: usize,
    /// Every number is below 2 to this power.
    bits: u64,
}

impl Column {
    /// A column of zeros, with room for numbers below `2^bits`.
    pub fn zeros(rows: usize, bits: u64) -> Self {
        let width = bits.div_ceil(CHUNK_BITS).max(1) as usize;
        Self { chunks: vec![Chunk::default(); rows * width], width, bits }
    }

    /// A column whose rows are `factor` times each of `numbers`, all below `2^bits`.
    pub fn multiples(
        factor: &BigUint,
        numbers: impl ExactSizeIterator<Item = u32>,
        bits: u64,
    ) -> Self {
        let mut column = Self::zeros(numbers.len(), bits);
        let (limbs, words) = (factor.to_u32_digits(), column.words());
        let digit = |index: usize| {
            let (at, shift) = (index * DIGIT_BITS as usize / 32, index * DIGIT_BITS as usize % 32);
            let limb = |at: usize| u64::from(limbs.get(at).copied().unwrap_or(0));
            (limb(at) | limb(at + 1) << 32) >> shift & DIGIT_MASK
        };
        for (row, number) in column.chunks.chunks_mut(column.width).zip(numbers) {
            let mut carry = 0;
            for index in 0..2 * words {
                carry += digit(index) * u64::from(number);
                row[index / 2 / WORDS].0[index / 2 % WORDS] |=
                    (carry & DIGIT_MASK) << (index % 2 * 32);
                carry >>= DIGIT_BITS;
            }
        }
        column
    }

    pub fn rows(&self) -> Rows<'_> {
        Rows { chunks: &self.chunks, width: self.width }
    }

    /// The column's size, as a measure of the work of updating it.
    pub fn chunks(&self) -> usize {
        self.chunks.len()
    }

    /// Makes room for numbers below `2^bits`.
    pub fn reserve(&mut self, bits: u64) {
        self.bits = self.bits.max(bits);
        let width = bits.div_ceil(CHUNK_BITS) as usize;
        if width > self.width {
            let mut chunks = Vec::with_capacity(self.chunks.len() / self.width * width);
            for row in self.chunks.chunks(self.width) {
                chunks.extend_from_slice(row);
                chunks.resize(chunks.len() + width - self.width, Chunk::default());
            }
            (self.chunks, self.width) = (chunks, width);
        }
    }

    /// Replaces each row by what `recurrence` makes of it. The results must fit in the room
    /// reserved, and the columns that it reads must be no wider than this one.
    pub fn update(&mut self, recurrence: impl Recurrence, budget: &Budget) -> Result<(), Stopped> {
        self.update_with(Level::new(), recurrence, budget)
    }

    fn update_with(
        &mut self,
        level: Level,
        recurrence: impl Recurrence,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        let width = self.width;
        for_each_span(&mut self.chunks, SPAN.next_multiple_of(width), budget, |first, rows| {
            kernel::update(level, recurrence, first / width, rows, width);
        })
    }

    /// Compares two rows. The words below any point add less than 3 to the difference so far, so
    /// the scan stops as soon as that difference reaches 3.
    #[inline]
    pub fn compare(&self, first: usize, second: usize) -> Ordering {
        let (first, second) = (self.row(first), self.row(second));
        let mut difference = 0i128;
        for index in (0..self.words()).rev() {
            difference <<= WORD_BITS;
            difference += i128::from(word(first, index)) - i128::from(word(second, index));
            if difference.abs() >= 3 {
                break;
            }
        }
        difference.cmp(&0)
    }

    /// The leading 62 bits of each row, counted from the top of the room reserved. Rows whose
    /// leads differ by [`LEAD_ERROR`] or more compare as their leads do.
    pub fn leads(&self) -> Vec<u64> {
        let top = self.words() - 1;
        let spare = (top as u64 + 1) * WORD_BITS - self.bits.max(1);
        let next = |row| if top == 0 { 0 } else { word(row, top - 1) >> (WORD_BITS - spare) };
        self.chunks
            .chunks_exact(self.width)
            .map(|row| (word(row, top) << spare) + next(row))
            .collect()
    }

    pub fn get(&self, row: usize) -> BigUint {
        let row = self.row(row);
        let mut limbs = Vec::with_capacity(2 * self.words() + 2);
        let (mut pending, mut bits) = (0u128, 0);
        for index in 0..self.words() {
            pending += u128::from(word(row, index)) << bits;
            bits += WORD_BITS;
            while bits >= 32 {
                limbs.push(pending as u32);
                (pending, bits) = (pending >> 32, bits - 32);
            }
        }
        limbs.extend([pending as u32, (pending >> 32) as u32]);
        BigUint::new(limbs)
    }

    /// The words in each row that may be other than zero.
    fn words(&self) -> usize {
        self.bits.div_ceil(WORD_BITS).max(1) as usize
    }

    #[inline]
    fn row(&self, row: usize) -> &[Chunk] {
        &self.chunks[row * self.width..][..self.width]
    }
}

/// The value of a pair of digits: a digit in base 2^62, less than 2^63 + 2^32.
#[inline]
fn word(row: &[Chunk], index: usize) -> u64 {
    let pair = row[index / WORDS].0[index % WORDS];
    (pair & LOW_HALF) + (pair >> 32 << DIGIT_BITS)
}

#[cfg(test)]
mod tests;
