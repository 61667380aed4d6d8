//! Finding where a stretch of values comes again.
//!
//! A few probes, spread along the stretch, rule out nearly every place at a small fraction of a
//! cycle each. The places left are compared in full. If values that almost repeat make that cost
//! too much, a search that is linear at worst takes over.

use fearless_simd::{Level, dispatch};
use memchr::memmem::Finder;

use super::tally::{LANES, ones};

/// Probes are made in rounds of four, until a round leaves no place open.
const ROUNDS: usize = 6;

/// The first place in `values` at which `stretch` stands. It may not be empty.
pub(super) fn find(level: Level, values: &[u32], stretch: &[u32]) -> Option<usize> {
    let places = (values.len() + 1).checked_sub(stretch.len())?;
    // Multiples of the golden ratio are evenly spread, and in step with no short period.
    let probe = |index: usize| ((index as f64 * 0.618_034).fract() * stretch.len() as f64) as usize;
    let probes: [[usize; 4]; ROUNDS] =
        std::array::from_fn(|round| std::array::from_fn(|at| probe(4 * round + at)));
    let (mut compared, mut last_difference) = (0, 0);
    dispatch!(level, _ => {
        for first in (0..places).step_by(LANES) {
            let open = match places - first {
                LANES.. => open_places(&values[first..], stretch, &probes),
                few => (1 << few) - 1,
            };
            for place in ones(open).map(|lane| first + lane) {
                if values[place + last_difference] != stretch[last_difference] {
                    continue;
                }
                let Some(difference) = first_difference(&values[place..], stretch) else {
                    return Some(place);
                };
                (compared, last_difference) = (compared + difference + LANES, difference);
                if compared > 6 * values.len() {
                    return find_in_linear_time(values, stretch, place);
                }
            }
        }
        None
    })
}

/// A bit for each of the first [`LANES`] places that passes all the probes.
#[inline(always)]
fn open_places(values: &[u32], stretch: &[u32], probes: &[[usize; 4]]) -> u64 {
    let mut differences = [0; LANES];
    for round in probes {
        for &at in round {
            let (values, wanted) = (&values[at..at + LANES], stretch[at]);
            for (lane, difference) in differences.iter_mut().enumerate() {
                *difference |= values[lane] ^ wanted;
            }
        }
        if differences.iter().fold(u32::MAX, |least, &difference| least.min(difference)) > 0 {
            return 0;
        }
    }
    (0..LANES).fold(0, |open, lane| open | u64::from(differences[lane] == 0) << lane)
}

fn first_difference(values: &[u32], stretch: &[u32]) -> Option<usize> {
    let start = (0..stretch.len()).step_by(LANES).find(|&start| {
        !values[start..].starts_with(&stretch[start..stretch.len().min(start + LANES)])
    })?;
    (start..stretch.len()).find(|&at| values[at] != stretch[at])
}

/// The first place from `from` on. The search is of bytes, so it passes over any that straddle
/// values.
pub(super) fn find_in_linear_time(
    values: &[u32],
    stretch: &[u32],
    mut from: usize,
) -> Option<usize> {
    let finder = Finder::new(bytemuck::cast_slice::<u32, u8>(stretch));
    loop {
        let offset = finder.find(bytemuck::cast_slice(&values[from..]))?;
        from += offset.div_ceil(size_of::<u32>());
        if offset.is_multiple_of(size_of::<u32>()) {
            return Some(from);
        }
    }
}
