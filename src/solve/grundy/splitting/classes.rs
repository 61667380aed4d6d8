//! Sorting heaps into common and rare ones.
//!
//! A mask puts each value on side 0 or 1, by the parity of the bits that it selects, so the side of
//! an XOR is the XOR of the sides. Common heaps are those on side 1, and then two of them always
//! give side 0. In some games it is instead the side XOR the heap's own parity that stays the same.

/// Which heaps are common, and how the values on one side are numbered.
#[derive(Clone, Copy)]
pub(super) struct Classes {
    mask: u32,
    /// 1 if the closed side changes from each total to the next, and otherwise 0.
    alternates: usize,
    /// The parity of the cuts.
    cut: usize,
}

impl Classes {
    pub fn new(mask: u32, alternates: bool, cut: usize) -> Self {
        Self { mask, alternates: alternates.into(), cut }
    }

    #[inline(always)]
    pub fn side(self, value: u32) -> usize {
        (value & self.mask).count_ones() as usize % 2
    }

    /// The side that two common heaps cannot give when they add up to `total`.
    #[inline(always)]
    pub fn closed_side(self, total: usize) -> usize {
        1 ^ (total & self.alternates)
    }

    #[inline(always)]
    pub fn is_common(self, heap: usize, value: u32) -> bool {
        self.side(value) == self.closed_side(heap + self.cut)
    }

    /// The bit that changes a value's side and nothing else: the lowest of the mask.
    #[inline(always)]
    pub fn spare_bit(self) -> u32 {
        self.mask & self.mask.wrapping_neg()
    }

    /// The value without its spare bit. That keeps XORs, and the order within each side.
    #[inline(always)]
    pub fn code(self, value: u32) -> usize {
        let below = self.spare_bit() - 1;
        (value & below | value >> 1 & !below) as usize
    }

    pub fn value(self, side: usize, code: usize) -> u32 {
        let below = self.spare_bit() - 1;
        let value = code as u32 & below | (code as u32 & !below) << 1;
        if self.side(value) == side { value } else { value | self.spare_bit() }
    }
}
