//! A word split into equal lanes of bits, all worked on at once.

/// The lanes at the low end of a word.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lanes {
    pub width: u32,
    /// The lowest bit of each lane.
    pub starts: u64,
    /// The highest bit of each lane.
    pub ends: u64,
}

impl Lanes {
    pub fn new(count: u32, width: u32) -> Self {
        let starts = (0..count).map(|lane| 1 << (lane * width)).sum::<u64>();
        Self { width, starts, ends: starts << (width - 1) }
    }

    /// The whole of each lane in which `bits` has any.
    #[inline(always)]
    pub fn spread(&self, bits: u64) -> u64 {
        let ends = ((bits & !self.ends).wrapping_add(!self.ends) | bits) & self.ends;
        ends | (ends - (ends >> (self.width - 1)))
    }
}

/// The lowest bit, if there is one.
#[inline(always)]
pub(super) fn first(bits: u64) -> u64 {
    bits & bits.wrapping_neg()
}

/// The highest bit, if there is one.
#[inline(always)]
pub(super) fn last(bits: u64) -> u64 {
    bits & (1u64 << 63).wrapping_shr(bits.leading_zeros())
}

/// Every bit, or none.
#[inline(always)]
pub(super) fn all_if(condition: bool) -> u64 {
    u64::from(condition).wrapping_neg()
}

/// `bits`, unless there are none.
#[inline(always)]
pub(super) fn or_else(bits: u64, others: u64) -> u64 {
    std::hint::select_unpredictable(bits != 0, bits, others)
}

/// Each bit alone, from the lowest.
#[inline(always)]
pub(super) fn each(mut bits: u64) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        let bit = first(bits);
        bits ^= bit;
        (bit != 0).then_some(bit)
    })
}

/// An array of words. Unlike `array::from_fn` and `array::map`, it is sure to be inlined.
#[inline(always)]
#[expect(clippy::needless_range_loop, reason = "an iterator might not be inlined either")]
pub(super) fn words<const N: usize>(mut word: impl FnMut(usize) -> u64) -> [u64; N] {
    let mut words = [0; N];
    for index in 0..N {
        words[index] = word(index);
    }
    words
}
