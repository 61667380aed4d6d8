//! Looking for a sparse space, and deciding whether it pays.
//!
//! The best [`Classes`] leave the fewest heaps rare. A Walsh-Hadamard transform of the values'
//! counts scores all masks at once. The heap's own parity may join in, if all cuts have one parity.

use fearless_simd::Level;

use super::classes::Classes;
use super::sparse::{MAX_ROWS, Plan};
use super::{Moves, dense, halves, witness};
use crate::solve::grundy::tally::{self, LANES, ROW};

/// A sparse plan needs this many heaps, so that no split has both parts within one block.
const FEW_HEAPS: usize = 256;

/// About how many parts the window of witnesses settles at, for each code.
const WINDOW_PER_CODE: usize = 8;

/// The most recent heaps from which costs are foreseen.
const SAMPLE: usize = 2048;

/// How many heaps from 1 on have each value, for even and odd heaps.
#[derive(Default)]
pub(super) struct Census {
    counts: Vec<[i64; 2]>,
    heaps: usize,
}

impl Census {
    pub fn update(&mut self, values: &[u32]) {
        for (heap, &value) in values.iter().enumerate().skip(self.heaps.max(1)) {
            if value as usize >= self.counts.len() {
                self.counts.resize((value as usize + 1).next_power_of_two(), [0; 2]);
            }
            self.counts[value as usize][heap % 2] += 1;
        }
        self.heaps = values.len();
    }

    /// A power of two above every value, and so above the XOR of any two.
    pub fn range(&self) -> usize {
        self.counts.len().max(2)
    }

    /// The best sparse plan for the heaps after `values`, if it should beat looking at every split.
    pub fn sparse_plan(&self, level: Level, moves: &Moves, values: &[u32]) -> Option<Plan> {
        let (heaps, range) = (values.len(), self.range());
        if heaps < FEW_HEAPS + 4 * moves.reach() || range > halves::MAX_RANGE {
            return None;
        }
        let (classes, rare) = self.sparsest(moves)?;
        let recent = heaps - (heaps / 8).min(SAMPLE)..heaps;
        let share = 1.0 / recent.len() as f64;
        // To prove a heap rare takes a look at all its splits.
        let lately_rare = recent.clone().filter(|&heap| !classes.is_common(heap, values[heap]));
        let proofs = share * lately_rare.count() as f64 * witness::search_cycles(moves, heaps / 2);
        let codes: Vec<usize> = values[recent].iter().map(|&value| classes.code(value)).collect();
        let cycles = |rows: usize| {
            let sources = (rare + WINDOW_PER_CODE * rows * ROW) as f64;
            let beyond: usize =
                codes.iter().map(|code| (code + 1).saturating_sub(rows * ROW)).sum();
            let one_by_one = share * beyond as f64 * (2.0 * rare as f64 + 500.0);
            sources * tally::cycles_per_source(level, rows) / LANES as f64 + one_by_one + proofs
        };
        let most = codes.iter().max()? / ROW + 1;
        let choices = (1..=most).rev().take(4).filter(|&rows| rows <= MAX_ROWS);
        let (rows, cycles) =
            choices.map(|rows| (rows, cycles(rows))).min_by(|a, b| a.1.total_cmp(&b.1))?;
        let pays = cycles < dense::Price::new(level, range).at(heaps);
        pays.then_some(Plan { classes, rows, range })
    }

    /// The classes that leave fewest heaps rare, and how many that is.
    pub fn sparsest(&self, moves: &Moves) -> Option<(Classes, usize)> {
        // For each mask, the heaps on its even side less those on its odd side.
        let mut leads = self.counts.clone();
        for bit in (0..leads.len().checked_ilog2()?).map(|bit| 1 << bit) {
            for low in (0..leads.len()).filter(|index| index & bit == 0) {
                let ([a, b], [c, d]) = (leads[low], leads[low + bit]);
                (leads[low], leads[low + bit]) = ([a + c, b + d], [a - c, b - d]);
            }
        }
        let cut = moves.cuts[0] % 2;
        let may_alternate = moves.cuts.iter().all(|other| other % 2 == cut);
        let candidates = (1..).zip(&leads[1..]).flat_map(|(mask, lead)| {
            let steady = (Classes::new(mask, false, cut), lead[0] + lead[1]);
            let alternating = (Classes::new(mask, true, cut), lead[cut] - lead[1 - cut]);
            [Some(steady), may_alternate.then_some(alternating)]
        });
        let (classes, lead) = candidates.flatten().min_by_key(|(_, lead)| *lead)?;
        Some((classes, (self.heaps as i64 - 1 + lead) as usize / 2))
    }
}
