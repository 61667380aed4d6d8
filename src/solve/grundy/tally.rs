//! Which values occur among the options of 64 neighbouring heaps, for all 64 at once.
//!
//! Neighbouring heaps have neighbouring options, so one vector load fetches an option for each.
//! Each lane gathers its set of values as bits, spread over *planes* of one byte a lane: bit `b` of
//! plane `p` stands for the value `8p + b`. A value's low four bits pick one of two planes and the
//! bit, and its next three pick the *row*, which is that pair of planes. Ten table lookups and
//! sixteen ANDs and ORs thus record 64 options among 128 values, which make a *page*. Larger values
//! go on further pages, each with a byte array of its own.

use fearless_simd::{Level, dispatch, prelude::*, u8x16};

/// The heaps in a block.
pub(super) const LANES: usize = 64;
/// The values in a row.
pub(super) const ROW: usize = 16;
/// The rows in a page.
pub(super) const PAGE_ROWS: usize = 8;
/// The values in a page.
pub(super) const PAGE: usize = ROW * PAGE_ROWS;

/// Eight values' presence in each lane.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Plane(pub [u8; LANES]);

impl Plane {
    pub const EMPTY: Self = Self([0; LANES]);
}

/// A value's byte in its own page's array. In the other pages' arrays its heap has 0.
pub(super) fn page_byte(value: usize) -> u8 {
    (PAGE + value % PAGE) as u8
}

/// One option for every lane: the heap `back` places earlier, with its value XORed with another.
#[derive(Clone, Copy)]
pub(super) struct Source {
    pub back: usize,
    /// The other value in every byte, since a word is cheaper to broadcast than a byte.
    xor: u32,
}

impl Source {
    pub fn new(back: usize, xor: usize) -> Self {
        Self { back, xor: u32::from_ne_bytes([(xor % PAGE) as u8; 4]) }
    }
}

/// Adds `sources` to `planes`, which are the first rows of a page. Lane 0 is at `bytes[here]`.
#[inline(never)]
pub(super) fn tally(
    level: Level,
    planes: &mut [Plane],
    bytes: &[u8],
    here: usize,
    sources: &[Source],
) {
    dispatch!(level, simd => tally_with(simd, planes, bytes, here, sources));
}

/// About how many processor cycles [`tally`] takes for one source.
pub(super) fn cycles_per_source(level: Level, rows: usize) -> f64 {
    match dispatch!(level, simd => is_wide(simd)) {
        true => 2.0 * rows.div_ceil(PAGE_ROWS) as f64 + 0.9 * rows as f64,
        false => 4.0 * rows.div_ceil(4) as f64 + 3.0 * rows as f64,
    }
}

/// Whether a vector holds a whole block. Such processors also have registers for a whole page.
#[inline(always)]
pub(super) fn is_wide<S: Simd>(_: S) -> bool {
    S::u8s::LEN == LANES
}

#[inline(always)]
fn tally_with<S: Simd>(
    simd: S,
    planes: &mut [Plane],
    bytes: &[u8],
    here: usize,
    sources: &[Source],
) {
    let at_once = if is_wide(simd) { PAGE_ROWS } else { 4 };
    for (group, planes) in planes.chunks_mut(2 * at_once).enumerate() {
        let row = group * at_once;
        match planes.len() / 2 {
            1 => sweep::<S, 1>(simd, planes, row, bytes, here, sources),
            2 => sweep::<S, 2>(simd, planes, row, bytes, here, sources),
            3 => sweep::<S, 3>(simd, planes, row, bytes, here, sources),
            5 if is_wide(simd) => sweep::<S, 5>(simd, planes, row, bytes, here, sources),
            6 if is_wide(simd) => sweep::<S, 6>(simd, planes, row, bytes, here, sources),
            7 if is_wide(simd) => sweep::<S, 7>(simd, planes, row, bytes, here, sources),
            8 if is_wide(simd) => sweep::<S, 8>(simd, planes, row, bytes, here, sources),
            _ => sweep::<S, 4>(simd, planes, row, bytes, here, sources),
        }
    }
}

/// The vector that starts at `lane` of a block.
#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, block: &[u8; LANES], lane: usize) -> S::u8s {
    S::u8s::from_slice(simd, &block[lane..lane + S::u8s::LEN])
}

/// A table for lookups within each sixteen bytes of a vector.
#[inline(always)]
pub(super) fn table<S: Simd>(simd: S, entries: &[u8; 16]) -> S::u8s {
    S::u8s::block_splat(u8x16::from_slice(simd, entries))
}

const BITS: [[u8; 16]; 2] = [
    [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0],
    [0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32, 64, 128],
];

/// For each row, a table that is all ones at the high four bits of that row's page bytes.
static IN_ROW: [[u8; 16]; PAGE_ROWS] = {
    let (mut tables, mut row) = ([[0; 16]; PAGE_ROWS], 0);
    while row < PAGE_ROWS {
        tables[row][PAGE_ROWS + row] = u8::MAX;
        row += 1;
    }
    tables
};

#[inline(always)]
fn sweep<S: Simd, const ROWS: usize>(
    simd: S,
    planes: &mut [Plane],
    first_row: usize,
    bytes: &[u8],
    here: usize,
    sources: &[Source],
) {
    let (width, zero) = (S::u8s::LEN, S::u8s::splat(simd, 0));
    let bits = [table(simd, &BITS[0]), table(simd, &BITS[1])];
    let mut in_row = [zero; ROWS];
    for (row, lookup) in in_row.iter_mut().enumerate() {
        *lookup = table(simd, &IN_ROW[first_row + row]);
    }
    let (planes, bytes) = (&mut planes[..2 * ROWS], &bytes[..here + LANES]);
    for lane in (0..LANES).step_by(width) {
        let mut sets = [[zero; 2]; ROWS];
        for source in sources {
            let at = &bytes[here - source.back..][lane..lane + width];
            let values =
                S::u8s::from_slice(simd, at) ^ S::u32s::splat(simd, source.xor).bitcast::<S::u8s>();
            let (low, high) = (values & 15, values >> 4);
            let bit =
                [bits[0].swizzle_dyn_within_blocks(low), bits[1].swizzle_dyn_within_blocks(low)];
            for (set, in_row) in sets.iter_mut().zip(&in_row) {
                let chosen = in_row.swizzle_dyn_within_blocks(high);
                *set = [set[0] | bit[0] & chosen, set[1] | bit[1] & chosen];
            }
        }
        for (plane, set) in planes.iter_mut().zip(sets.as_flattened()) {
            let part = &mut plane.0[lane..lane + width];
            (S::u8s::from_slice(simd, part) | *set).store_slice(part);
        }
    }
}

/// Turns eight planes into one word for each lane.
#[inline(always)]
pub(super) fn transpose<S: Simd>(simd: S, planes: &[Plane], words: &mut [u64; LANES]) {
    let width = S::u8s::LEN;
    let parts = bytemuck::cast_slice_mut::<u64, u8>(words).chunks_exact_mut(8 * width);
    for (lane, part) in (0..LANES).step_by(width).zip(parts) {
        let mut vectors = [S::u8s::splat(simd, 0); 8];
        for (vector, plane) in vectors.iter_mut().zip(&planes[..8]) {
            *vector = S::u8s::from_slice(simd, &plane.0[lane..lane + width]);
        }
        for _ in 0..3 {
            let before = vectors;
            for pair in 0..4 {
                (vectors[2 * pair], vectors[2 * pair + 1]) =
                    before[pair].interleave(before[pair + 4]);
            }
        }
        for (vector, bytes) in vectors.iter().zip(part.chunks_exact_mut(width)) {
            vector.store_slice(bytes);
        }
    }
    for word in words {
        *word = u64::from_le(*word);
    }
}

/// The places of the bits that are set.
#[inline(always)]
pub(super) fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = std::num::NonZero::new(bits)?.trailing_zeros();
        bits &= bits - 1;
        Some(place as usize)
    })
}
