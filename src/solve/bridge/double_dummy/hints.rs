//! The card that last succeeded in a like spot, after another had failed.
//!
//! Trying it first does more than guess well. A side that keeps to one plan keeps reaching the same
//! endings, and those are in the cache.

const BITS: u32 = 16;

/// A card for each of many spots. Unlike spots may share one, which costs only time.
pub(super) struct Hints(Box<[u8; 1 << BITS]>);

/// Where a hint is kept.
#[derive(Clone, Copy, Default)]
pub(super) struct Spot(u16);

impl Spot {
    /// The spot that two words describe, for one seat at one place.
    #[inline(always)]
    pub fn new(turn: usize, first: u64, second: u64) -> Self {
        let mixed = first.wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ second.rotate_left(8);
        let mixed = (mixed ^ mixed >> 32).wrapping_add(turn as u64);
        Self((mixed.wrapping_mul(0x8ebc_6af0_9c88_c6e3) >> (u64::BITS - BITS)) as u16)
    }
}

impl Hints {
    pub fn new() -> Self {
        Self(Box::new([u8::MAX; 1 << BITS]))
    }

    pub fn clear(&mut self) {
        self.0.fill(u8::MAX);
    }

    /// The card, or none.
    #[inline(always)]
    pub fn get(&self, spot: Spot) -> u64 {
        1u64.unbounded_shl(self.0[usize::from(spot.0)].into())
    }

    #[inline(always)]
    pub fn set(&mut self, spot: Spot, card: u64) {
        self.0[usize::from(spot.0)] = card.trailing_zeros() as u8;
    }
}
