//! The values laid out so that a vector can hold the values of many splits of one total.
//!
//! Each value is kept as two bytes: its low bits, which give its place in a lookup table, and the
//! rest. XOR works on each byte alone. As a split's larger part grows its smaller part shrinks, so
//! the smaller parts have a reversed copy.

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*};

use crate::solve::grundy::tally::{LANES, Plane, is_wide, load};

/// The bytes that one lookup can choose from.
#[inline(always)]
pub(super) fn table_bytes<S: Simd>(simd: S) -> usize {
    if is_wide(simd) { 2 * LANES } else { 16 }
}

/// The largest range of values that two bytes hold at every level.
pub(super) const MAX_RANGE: usize = 16 << 8;

pub(super) struct Halves {
    low_bits: u32,
    forward: [Vec<u8>; 2],
    backward: [Vec<Plane>; 2],
}

/// Some splits of one total, from the one whose smaller part is largest.
pub(super) struct Splits<'a> {
    large: [&'a [[u8; LANES]]; 2],
    small: [&'a [Plane]; 2],
}

impl Halves {
    pub fn new(level: Level) -> Self {
        let low_bits = dispatch!(level, simd => table_bytes(simd)).ilog2();
        Self { low_bits, forward: Default::default(), backward: Default::default() }
    }

    #[inline(always)]
    pub fn of(&self, value: u32) -> [u8; 2] {
        [(value & ((1 << self.low_bits) - 1)) as u8, (value >> self.low_bits) as u8]
    }

    /// Takes in any new `values`, and makes ready the first `blocks` of smaller parts.
    #[inline(always)]
    pub fn prepare(&mut self, values: &[u32], blocks: usize) {
        let ([lows, highs], shift) = (&mut self.forward, self.low_bits);
        let new = &values[lows.len()..];
        lows.extend(new.iter().map(|value| (value & ((1 << shift) - 1)) as u8));
        highs.extend(new.iter().map(|value| (value >> shift) as u8));
        if blocks > self.backward[0].len() {
            self.reverse(2 * blocks);
        }
    }

    fn reverse(&mut self, blocks: usize) {
        let reversed =
            |block: &[u8; LANES]| Plane(std::array::from_fn(|lane| block[LANES - 1 - lane]));
        self.backward = self
            .forward
            .each_ref()
            .map(|bytes| bytes.as_chunks().0.iter().take(blocks).rev().map(reversed).collect());
    }

    /// The splits of `total` whose smaller part is in one of these blocks of [`LANES`] heaps.
    #[inline(always)]
    pub fn splits(&self, total: usize, blocks: Range<usize>) -> Splits<'_> {
        let (large, small) = (total + 1 - blocks.end * LANES, self.backward[0].len() - blocks.end);
        let ([lows, highs], [back_lows, back_highs]) = (&self.forward, &self.backward);
        Splits {
            large: [
                &lows[large..].as_chunks().0[..blocks.len()],
                &highs[large..].as_chunks().0[..blocks.len()],
            ],
            small: [&back_lows[small..][..blocks.len()], &back_highs[small..][..blocks.len()]],
        }
    }
}

impl Splits<'_> {
    #[inline(always)]
    pub fn blocks(&self) -> usize {
        self.large[0].len()
    }

    /// The two bytes of the value of one split.
    #[inline(always)]
    pub fn get(&self, block: usize, lane: usize) -> [u8; 2] {
        let Self { large, small } = self;
        [
            large[0][block][lane] ^ small[0][block].0[lane],
            large[1][block][lane] ^ small[1][block].0[lane],
        ]
    }

    /// The two bytes of the values of a vector of splits.
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, block: usize, lane: usize) -> [S::u8s; 2] {
        let Self { large, small } = self;
        [
            load(simd, &large[0][block], lane) ^ load(simd, &small[0][block].0, lane),
            load(simd, &large[1][block], lane) ^ load(simd, &small[1][block].0, lane),
        ]
    }
}
