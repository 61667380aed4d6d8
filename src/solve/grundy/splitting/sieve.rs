//! Marking the values of many splits, when few of them are new.
//!
//! A table with a bit for each value still unseen sits in vector registers, and whole vectors of
//! splits are looked up in it. Only those that hit are marked one by one.

use fearless_simd::prelude::*;

use super::halves::{Splits, table_bytes};
use crate::solve::grundy::tally::{LANES, is_wide, ones, table};

/// The most blocks of splits that are sifted with one table.
pub(super) const MAX_BLOCKS: usize = 64;
/// The most lookups that a table is spread over. Past that, marking every split is faster.
pub(super) const MAX_LOOKUPS: usize = 16;
/// The flag of a value that has not been met. Marking it makes it 0.
pub(super) const UNSEEN: u8 = u8::MAX;

/// Flags that any `u16` can index, so that marking needs no check. Only the first few are in use.
pub(super) type Flags = [u8; 1 << 16];

#[inline(always)]
pub(super) fn lookups<S: Simd>(simd: S, range: usize) -> usize {
    range.div_ceil(8 * table_bytes(simd))
}

/// Room for the hits among one stretch of splits.
pub(super) struct Sieve {
    /// The lanes that hit in each block.
    hits: [u64; MAX_BLOCKS],
    bytes: [[u8; (MAX_BLOCKS + 1) * LANES]; 2],
    values: [u16; (MAX_BLOCKS + 1) * LANES],
}

impl Sieve {
    pub fn new() -> Box<Self> {
        Box::new(Self { hits: [0; _], bytes: [[0; _]; 2], values: [0; _] })
    }

    /// Marks the values of `splits`, which are all below `range`.
    #[inline(always)]
    pub fn sift<S: Simd>(&mut self, simd: S, splits: &Splits, flags: &mut Flags, range: usize) {
        let unseen = &flags[..range];
        let blocks = match lookups(simd, range) {
            1 => self.find::<S, 1>(simd, splits, unseen),
            2 => self.find::<S, 2>(simd, splits, unseen),
            4 => self.find::<S, 4>(simd, splits, unseen),
            8 => self.find::<S, 8>(simd, splits, unseen),
            _ => self.find::<S, MAX_LOOKUPS>(simd, splits, unseen),
        };
        if is_wide(simd) {
            self.mark_packed(simd, splits, blocks, flags);
        } else {
            self.mark_in_turn(simd, splits, blocks, flags);
        }
    }

    /// Finds the splits whose value is still unseen, and returns a bit for each block with any.
    #[inline(always)]
    fn find<S: Simd, const LOOKUPS: usize>(
        &mut self,
        simd: S,
        splits: &Splits,
        flags: &[u8],
    ) -> u64 {
        let tables = tables::<S, LOOKUPS>(simd, flags);
        let bit_at = table(simd, &[1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128]);
        for block in 0..splits.blocks().min(MAX_BLOCKS) {
            let mut found = 0;
            for lane in (0..LANES).step_by(S::u8s::LEN) {
                let [low, high] = splits.load(simd, block, lane);
                let mut bytes = [low; LOOKUPS];
                for (index, [first, second]) in tables.iter().enumerate() {
                    bytes[index] = match is_wide(simd) {
                        true => first.concat_swizzle_dyn(*second, low),
                        false => first.swizzle_dyn_within_blocks(low),
                    };
                }
                for round in 0..LOOKUPS.ilog2() {
                    let is_odd = (high & (8 << round)).simd_eq(8 << round);
                    for pair in 0..LOOKUPS >> (round + 1) {
                        bytes[pair] = is_odd.select(bytes[2 * pair + 1], bytes[2 * pair]);
                    }
                }
                let bit =
                    bit_at.swizzle_dyn_within_blocks(if LOOKUPS > 2 { high & 7 } else { high });
                found |= (bytes[0] & bit).simd_eq(bit).to_bitmask() << lane;
            }
            self.hits[block] = found;
        }
        let mut blocks = 0;
        for (index, hits) in self.hits.chunks_exact(S::u64s::LEN).enumerate() {
            blocks |=
                S::u64s::from_slice(simd, hits).simd_ne(0).to_bitmask() << (index * S::u64s::LEN);
        }
        blocks & u64::MAX >> (MAX_BLOCKS - splits.blocks())
    }

    /// Packs the hits together first, which wide vectors do in one instruction.
    #[inline(always)]
    fn mark_packed<S: Simd>(&mut self, simd: S, splits: &Splits, blocks: u64, flags: &mut Flags) {
        let ([lows, highs], mut count) = (&mut self.bytes, 0);
        for block in ones(blocks) {
            let found = self.hits[block];
            let ([low, high], lanes) =
                (splits.load(simd, block, 0), S::mask8s::from_bitmask(simd, found));
            let room = count % (MAX_BLOCKS * LANES)..count % (MAX_BLOCKS * LANES) + LANES;
            low.compress(lanes).store_slice(&mut lows[room.clone()]);
            high.compress(lanes).store_slice(&mut highs[room]);
            count += found.count_ones() as usize;
        }
        for block in 0..count.div_ceil(LANES).min(MAX_BLOCKS) {
            for index in block * LANES..(block + 1) * LANES {
                self.values[index] =
                    u16::from(lows[index]) + u16::from(highs[index]) * table_bytes(simd) as u16;
            }
        }
        for &value in &self.values[..count] {
            flags[usize::from(value)] = 0;
        }
    }

    /// Takes one hit from each block in turn: a loop for each block would end unpredictably.
    #[inline(always)]
    fn mark_in_turn<S: Simd>(
        &mut self,
        simd: S,
        splits: &Splits,
        mut blocks: u64,
        flags: &mut Flags,
    ) {
        while blocks != 0 {
            for block in ones(blocks) {
                let found = &mut self.hits[block];
                let [low, high] = splits.get(block, found.trailing_zeros() as usize % LANES);
                flags[usize::from(low) + usize::from(high) * table_bytes(simd)] = 0;
                *found &= *found - 1;
                blocks ^= u64::from(*found == 0) << block;
            }
        }
    }
}

/// Packs the flags into tables. The second vector of each is used only where vectors are wide.
#[inline(always)]
fn tables<S: Simd, const LOOKUPS: usize>(simd: S, flags: &[u8]) -> [[S::u8s; 2]; LOOKUPS] {
    let mut tables = [[S::u8s::splat(simd, 0); 2]; LOOKUPS];
    for (index, [first, second]) in tables.iter_mut().enumerate() {
        for bit in 0..8 {
            let start = (8 * index + bit) * table_bytes(simd);
            let Some(flags) = flags.get(start..start + table_bytes(simd)) else { break };
            if is_wide(simd) {
                *first |= S::u8s::from_slice(simd, &flags[..LANES]) & (1 << bit);
                *second |= S::u8s::from_slice(simd, &flags[LANES..]) & (1 << bit);
            } else {
                *first |= table(simd, flags.as_array().expect("it is a table")) & (1 << bit);
            }
        }
    }
    tables
}
