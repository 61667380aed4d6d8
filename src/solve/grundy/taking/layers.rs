//! Subtraction sets, 64 heaps at a time and one value after another.
//!
//! The value 0 goes to each heap that has no option of value 0, the value 1 to each other heap that
//! has none of value 1, and so on. The [`Past`] says which values the options before the
//! block have. Within the block, a heap that gets a value bars it to those a take above, which is
//! one shift of a bit mask however many takes there are.

use std::hint::select_unpredictable;

use fearless_simd::{Level, dispatch, prelude::*};

use super::past::Past;
use crate::rules::grundy::{Code, Rule};
use crate::solve::grundy::tally::{LANES, PAGE, Plane, load, ones, page_byte};

pub(super) struct Layers<'a> {
    level: Level,
    ceiling: usize,
    /// A bit for each take that stays within a block.
    near: u64,
    pub past: Past<'a>,
}

impl<'a> Layers<'a> {
    pub fn new(level: Level, rule: &'a Rule, values: &[u32], ceiling: u32) -> Self {
        let mut past = Past::new(level, rule);
        for value in values.iter().map(|&value| value as usize) {
            past.allow(value);
            past.write(value / PAGE, &[page_byte(value)]);
            past.advance(1);
        }
        let near = rule.takes(Code::MAX_PLACES as u64 + 1).take_while(|&take| take < LANES as u64);
        Self { level, ceiling: ceiling as usize, near: near.map(|take| 1 << take).sum(), past }
    }

    /// Adds at least `count` values.
    pub fn extend(&mut self, values: &mut Vec<u32>, count: usize) {
        let known = values.len();
        values.resize(known + count.next_multiple_of(LANES), 0);
        dispatch!(self.level, simd => for block in values[known..].as_chunks_mut().0 {
            self.past.tally();
            self.fill(simd, block);
            self.past.advance(LANES);
        });
    }

    /// Hands out the values to the block's heaps.
    #[inline(always)]
    fn fill<S: Simd>(&mut self, simd: S, block: &mut [u32; LANES]) {
        // A layer has about 512 near / range² pairs of lanes that clash.
        let seldom_clash = 1024 * self.near.count_ones() as usize <= self.past.range().pow(2);
        let (mut left, mut bytes) = (u64::MAX, Plane::EMPTY);
        for lowest in (0..).step_by(8) {
            self.past.allow(lowest);
            let layer = Layer { plane: self.past.plane(lowest), lowest, near: self.near };
            let values = (self.ceiling - lowest).min(8);
            if !(seldom_clash && values == 8 && layer.give_at_once(simd, &mut left, &mut bytes)) {
                layer.give_in_turn(simd, &mut left, &mut bytes, values);
            }
            if values < 8 {
                give(simd, &mut bytes, left, self.ceiling);
                left = 0;
            }
            if left == 0 || (lowest + 8) % PAGE == 0 {
                self.past.write(lowest / PAGE, &bytes.0);
                let base = (lowest / PAGE * PAGE) as u32;
                for (lane, value) in block.iter_mut().enumerate() {
                    let byte = u32::from(bytes.0[lane]);
                    *value |= if byte == 0 { 0 } else { base + byte % PAGE as u32 };
                }
                bytes = Plane::EMPTY;
            }
            if left == 0 {
                return;
            }
        }
    }
}

/// Eight values, to be given to some of the lanes that are `left` and written to their `bytes`.
struct Layer<'a> {
    /// Which of them each lane has as an option from before the block.
    plane: &'a [u8; LANES],
    lowest: usize,
    near: u64,
}

impl Layer<'_> {
    /// Gives each lane the least that it lacks, unless two lanes a take apart would get the same.
    #[inline(always)]
    fn give_at_once<S: Simd>(&self, simd: S, left: &mut u64, bytes: &mut Plane) -> bool {
        let (width, zero) = (S::u8s::LEN, S::u8s::splat(simd, 0));
        let (mut bits, mut clashes) = ([0; 2 * LANES], zero);
        for lane in (0..LANES).step_by(width) {
            let (has, is_left) =
                (load(simd, self.plane, lane), S::mask8s::from_bitmask(simd, *left >> lane));
            let lacks = is_left.select(!has & (has + 1), zero);
            lacks.store_slice(&mut bits[LANES + lane..][..width]);
            for take in ones(self.near) {
                clashes |=
                    lacks & S::u8s::from_slice(simd, &bits[LANES + lane - take % LANES..][..width]);
            }
        }
        if clashes.simd_ne(0).any_true() {
            return false;
        }
        for lane in (0..LANES).step_by(width) {
            let lacks = S::u8s::from_slice(simd, &bits[LANES + lane..][..width]);
            let given = (lacks - 1).count_ones() + page_byte(self.lowest);
            let chosen = lacks.simd_ne(0);
            set(simd, bytes, lane, chosen, given);
            *left &= !(chosen.to_bitmask() << lane);
        }
        true
    }

    /// Gives each of the first `values` to the lowest lane that can have it, and then to the next.
    /// It is one loop with no branch for a change of value, since that cannot be foreseen.
    #[inline(always)]
    fn give_in_turn<S: Simd>(&self, simd: S, left: &mut u64, bytes: &mut Plane, values: usize) {
        let mut lacking = [0; 16];
        for (bit, lanes) in lacking[..8].iter_mut().enumerate() {
            for lane in (0..LANES).step_by(S::u8s::LEN) {
                *lanes |= (load(simd, self.plane, lane) & 1 << bit).simd_eq(0).to_bitmask() << lane;
            }
        }
        let (mut value, mut open, barred) = (0, *left & lacking[0], self.near | 1);
        let (mut before, mut left_after, mut next) = (*left, [0; 8], lacking[1]);
        while value < values && *left != 0 {
            *left &= !(open & open.wrapping_neg());
            open &= !barred.wrapping_shl(open.trailing_zeros());
            left_after[value % 8] = *left;
            let is_done = open == 0;
            open = select_unpredictable(is_done, *left & next, open);
            next = select_unpredictable(is_done, lacking[(value + 2) % 16], next);
            value += usize::from(is_done);
        }
        for (value, &after) in left_after.iter().enumerate().take(values) {
            give(simd, bytes, before & !after, self.lowest + value);
            before = after;
        }
    }
}

#[inline(always)]
fn give<S: Simd>(simd: S, bytes: &mut Plane, lanes: u64, value: usize) {
    for lane in (0..LANES).step_by(S::u8s::LEN) {
        let chosen = S::mask8s::from_bitmask(simd, lanes >> lane);
        set(simd, bytes, lane, chosen, S::u8s::splat(simd, page_byte(value)));
    }
}

/// Puts `given` in the `chosen` lanes of the vector that starts at `lane`.
#[inline(always)]
fn set<S: Simd>(simd: S, bytes: &mut Plane, lane: usize, chosen: S::mask8s, given: S::u8s) {
    let merged = chosen.select(given, load(simd, &bytes.0, lane));
    merged.store_slice(&mut bytes.0[lane..lane + S::u8s::LEN]);
}
