//! Finding splits that have a given value, and remembering which smaller parts served.
//!
//! A part that gave a hard value once will tend to again. So each one found joins a window, whose
//! parts are tried on every later total. Parts are dropped at random while the window costs much
//! more than the searches that it leaves to do.

use fearless_simd::{Level, dispatch, prelude::*};

use super::Moves;
use super::classes::Classes;
use super::halves::{Halves, Splits};
use crate::solve::grundy::tally::{LANES, PAGE, Source};

/// About how many processor cycles it takes to start a search.
const START_CYCLES: f64 = 200.0;

/// What the searches should cost, as a share of what the window does. Each further part removes a
/// fixed fraction of the searches, which puts the best balance well below a half.
const SEARCH_SHARE: f64 = 0.25;

/// About how many processor cycles a search takes to reach `part`.
pub(super) fn search_cycles(moves: &Moves, part: usize) -> f64 {
    START_CYCLES + (part * moves.cuts.len()) as f64 / 12.0
}

/// Common heaps that are worth trying as a split's smaller part.
pub(super) struct Window {
    /// By page of codes.
    pub sources: Vec<Vec<Source>>,
    /// The cycles by which the searches have fallen short of their share.
    slack: f64,
    dropped: usize,
}

impl Window {
    pub fn new(pages: usize) -> Self {
        Self { sources: vec![Vec::new(); pages], slack: 0.0, dropped: 0 }
    }

    pub fn len(&self) -> usize {
        self.sources.iter().map(Vec::len).sum()
    }

    /// Takes `part` in if it is common, and large enough to leave a heap from before the block.
    pub fn offer(&mut self, classes: Classes, part: usize, value: u32) {
        if part >= LANES && classes.is_common(part, value) {
            let code = classes.code(value);
            self.sources[code / PAGE].push(Source::new(part, code));
        }
    }

    /// Weighs the cycles that a block spent on the window against those it spent on searches.
    pub fn trim(&mut self, on_window: f64, on_searches: f64) {
        let share = SEARCH_SHARE * on_window;
        self.slack = (self.slack + share - on_searches).max(-16.0 * share);
        while self.slack > 0.0 {
            let page = self.sources.iter_mut().max_by_key(|page| page.len());
            let Some(page) = page.filter(|page| !page.is_empty()) else { break };
            self.dropped += 1;
            page.swap_remove(self.dropped.wrapping_mul(40_503) % page.len());
            self.slack -= START_CYCLES;
        }
    }
}

/// The smaller part of a split with the value `wanted`, from the heap that follows `values`.
pub(super) fn search(
    level: Level,
    moves: &Moves,
    values: &[u32],
    halves: &mut Halves,
    wanted: u32,
) -> Option<usize> {
    let mut totals = moves.cuts.iter().map(|cut| values.len() - cut);
    let last = (moves.half(values.len() - moves.reach()) + 1) / LANES;
    let mut from = 1;
    // The totals take turns, since one of them may have the value often and another never.
    while from < last {
        let to = last.min(2 * from + 8);
        for total in totals.clone() {
            let found = dispatch!(level, simd => {
                halves.prepare(values, to);
                position(simd, &halves.splits(total, from..to), halves.of(wanted))
            });
            if let Some(index) = found {
                return Some(to * LANES - 1 - index);
            }
        }
        from = to;
    }
    totals.find_map(|total| {
        let mut parts = (1..LANES).chain(last * LANES..=moves.half(total));
        parts.find(|&part| values[part] ^ values[total - part] == wanted)
    })
}

#[inline(always)]
fn position<S: Simd>(simd: S, splits: &Splits, wanted: [u8; 2]) -> Option<usize> {
    for block in 0..splits.blocks() {
        for lane in (0..LANES).step_by(S::u8s::LEN) {
            let [low, high] = splits.load(simd, block, lane);
            let found = (low ^ wanted[0] | high ^ wanted[1]).simd_eq(0).to_bitmask();
            if found != 0 {
                return Some(block * LANES + lane + found.trailing_zeros() as usize);
            }
        }
    }
    None
}
