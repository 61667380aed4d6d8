//! Looking at very few splits, by the sparse-space method of Berlekamp, Conway and Guy.
//!
//! In many games nearly all heaps are *common* (see [`Classes`]), and two common heaps XOR to a
//! value on the *open* side. The *closed* side, where a heap must land to be common, is thus
//! reached only by splits with a *rare* part, and those few give it exactly. Its least absent value
//! is the mex, provided that each smaller value on the open side has a split as its witness.
//! Witnesses are plentiful, and a small [`Window`] of parts finds nearly all. A value that is left
//! is searched for among all the splits, so the result never depends on luck.

use fearless_simd::{Level, dispatch, prelude::*};

use super::account::Account;
use super::classes::Classes;
use super::halves::Halves;
use super::witness::{self, Window};
use super::{Moves, Staleness, Table};
use crate::solve::grundy::tally::{self, LANES, PAGE, PAGE_ROWS, Plane, ROW, Source, page_byte};

/// The most rows of codes that are tallied.
pub(super) const MAX_ROWS: usize = 64;

#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub classes: Classes,
    /// How many rows of codes to tally. Larger codes are looked for one by one.
    pub rows: usize,
    /// A power of two above every value.
    pub range: usize,
}

impl Plan {
    /// The words in a set of codes.
    fn words(self) -> usize {
        (self.rows * ROW).div_ceil(64).next_power_of_two()
    }

    /// The least code that the sets say nothing of.
    pub fn codes(self) -> usize {
        (self.rows * ROW).min(self.range / 2)
    }
}

pub(super) struct Sparse {
    level: Level,
    plan: Plan,
    /// The next total whose values are to be found.
    total: usize,
    /// By page of codes, some padding and then a byte for each heap. Rare heaps are left out.
    pages: Vec<Vec<u8>>,
    padding: usize,
    /// The rare heaps in order, with their values.
    rare: Vec<(usize, u32)>,
    /// The same, by page of codes.
    rare_sources: Vec<Vec<Source>>,
    window: Window,
    /// For each lane, how many rare heaps split its total along with a heap of the same block.
    near: [usize; LANES],
    /// By side, the value of each code.
    value_of: [Vec<u32>; 2],
    /// For each value on side 1 the set of just its code, and for the others an empty set.
    singletons: Vec<u64>,
    /// For each of the latest totals, its closed codes and then the open ones that have a witness.
    found: Vec<u64>,
    planes: Vec<Plane>,
    /// The words of the block's closed sets and then its open ones, from the heaps before it.
    tallied: Vec<[u64; LANES]>,
    account: Account,
}

impl Sparse {
    pub fn new(
        level: Level,
        moves: &Moves,
        values: &[u32],
        plan: Plan,
        witnesses: &[usize],
    ) -> Self {
        let (Plan { classes, range, .. }, words) = (plan, plan.words());
        let (pages, padding) = (range.div_ceil(2 * PAGE), LANES + moves.reach());
        let mut singletons = vec![0; range * words];
        for code in 0..plan.codes() {
            singletons[classes.value(1, code) as usize * words + code / 64] = 1 << (code % 64);
        }
        let values_on = |side| (0..=64 * words).map(|code| classes.value(side, code)).collect();
        let mut sparse = Self {
            level,
            plan,
            total: values.len() - moves.reach(),
            pages: vec![Vec::new(); pages],
            padding,
            rare: Vec::new(),
            rare_sources: vec![Vec::new(); pages],
            window: Window::new(pages),
            near: [0; LANES],
            value_of: [0, 1].map(values_on),
            singletons,
            found: vec![0; moves.totals_kept() * 2 * words],
            planes: vec![Plane::EMPTY; 8 * words],
            tallied: vec![[0; LANES]; 2 * words],
            account: Account::new(level, plan, values.len()),
        };
        dispatch!(level, _ => sparse.file_common(values, 1));
        for (heap, &value) in values.iter().enumerate().skip(1) {
            sparse.file_if_rare(heap, value);
        }
        for &part in witnesses {
            sparse.window.offer(classes, part, values[part]);
        }
        let near = |lane| sparse.rare.partition_point(|(heap, _)| heap + moves.cuts[0] <= lane);
        sparse.near = std::array::from_fn(near);
        sparse
    }

    /// The parts in the window, for the next plan to start with.
    pub fn witnesses(&self) -> Vec<usize> {
        self.window.sources.iter().flatten().map(|source| source.back).collect()
    }

    /// Adds up to [`LANES`] values.
    pub fn step(&mut self, moves: &Moves, table: &mut Table) -> Option<Staleness> {
        let Table { values, halves } = table;
        let (known, old_rare) = (values.len(), self.rare.len());
        dispatch!(self.level, simd => self.tally(simd));
        values.resize(known.max(self.total + moves.cuts[0] + LANES), 0);
        let mut first = 0;
        while let Some(lane) = self.easy_lanes(moves, values, Block { known, old_rare, first }) {
            let heap = self.total + moves.cuts[0] + lane;
            values[heap] = self.hard_value(moves, &values[..heap], halves, values[heap]);
            if values[heap] as usize >= self.plan.range {
                values.truncate(heap + 1);
                return Some(Staleness::Outgrown);
            }
            self.file_if_rare(heap, values[heap]);
            first = lane + 1;
        }
        dispatch!(self.level, _ => self.file_common(values, known));
        self.total += LANES;
        self.account.settle(self.total, self.rare.len(), &mut self.window)
    }

    #[inline(always)]
    fn file_common(&mut self, values: &[u32], first: usize) {
        let (classes, new) = (self.plan.classes, &values[first..]);
        for (page, bytes) in self.pages.iter_mut().enumerate() {
            bytes.resize(self.padding + values.len() + LANES, 0);
            let bytes = &mut bytes[self.padding + first..][..new.len()];
            for (index, &value) in new.iter().enumerate() {
                let code = classes.code(value);
                let is_here = classes.is_common(first + index, value) & (code / PAGE == page);
                bytes[index] = if is_here { page_byte(code) } else { 0 };
            }
        }
    }

    fn file_if_rare(&mut self, heap: usize, value: u32) {
        if !self.plan.classes.is_common(heap, value) {
            let code = self.plan.classes.code(value);
            self.rare.push((heap, value));
            self.rare_sources[code / PAGE].push(Source::new(heap, code));
        }
    }

    /// Finds what the rare heaps and the window give each total, with the heaps before the block.
    #[inline(always)]
    fn tally<S: Simd>(&mut self, simd: S) {
        let (words, here) = (self.plan.words(), self.padding + self.total);
        for (side, sources) in [&self.rare_sources, &self.window.sources].into_iter().enumerate() {
            self.planes.fill(Plane::EMPTY);
            let targets = self.planes[..2 * self.plan.rows].chunks_mut(2 * PAGE_ROWS);
            for (target, planes) in targets.enumerate() {
                for (page, sources) in sources.iter().enumerate().filter(|(_, all)| !all.is_empty())
                {
                    tally::tally(self.level, planes, &self.pages[page ^ target], here, sources);
                }
            }
            for word in 0..words {
                tally::transpose(
                    simd,
                    &self.planes[8 * word..],
                    &mut self.tallied[side * words + word],
                );
            }
        }
    }

    /// Finds values while the sets decide them. It returns the first lane where they do not, whose
    /// heap is left holding its least absent closed value.
    fn easy_lanes(&mut self, moves: &Moves, values: &mut [u32], block: Block) -> Option<usize> {
        match self.plan.words() {
            1 => dispatch!(self.level, _ => self.easy_lanes_of::<1>(moves, values, block)),
            2 => dispatch!(self.level, _ => self.easy_lanes_of::<2>(moves, values, block)),
            4 => dispatch!(self.level, _ => self.easy_lanes_of::<4>(moves, values, block)),
            8 => dispatch!(self.level, _ => self.easy_lanes_of::<8>(moves, values, block)),
            _ => dispatch!(self.level, _ => self.easy_lanes_of::<16>(moves, values, block)),
        }
    }

    #[inline(always)]
    fn easy_lanes_of<const WORDS: usize>(
        &mut self,
        moves: &Moves,
        values: &mut [u32],
        block: Block,
    ) -> Option<usize> {
        let (classes, codes, start) = (self.plan.classes, self.plan.codes(), self.total);
        let singletons = self.singletons.as_chunks::<WORDS>().0;
        let found = self.found.as_chunks_mut::<WORDS>().0.as_chunks_mut::<2>().0;
        // Both lengths are powers of two, so masking an index proves it to be in bounds.
        let (top, ring) = (singletons.len().checked_sub(1)?, found.len().checked_sub(1)?);
        let tallied = &self.tallied[..2 * WORDS];
        let (old, fresh) = self.rare.split_at(block.old_rare);
        let (cut, other_cuts) = (moves.cuts[0], &moves.cuts[1..]);
        let value_of = [&self.value_of[0][..=64 * WORDS], &self.value_of[1][..=64 * WORDS]];
        for lane in block.first..LANES {
            let (total, mut closed, mut open) = (start + lane, [0; WORDS], [0; WORDS]);
            let (heap, side) = (total + cut, classes.closed_side(total));
            let flip = if side == 1 { 0 } else { classes.spare_bit() };
            for word in 0..WORDS {
                (closed[word], open[word]) = (tallied[word][lane], tallied[WORDS + word][lane]);
            }
            for &(part, value) in fresh.iter().filter(|(part, _)| *part < total) {
                unite(
                    &mut closed,
                    &singletons[(value ^ flip ^ values[total - part]) as usize & top],
                );
            }
            // The latest heaps come last, since their values may still be on their way.
            for &(part, value) in old[..self.near[lane]].iter().rev() {
                unite(
                    &mut closed,
                    &singletons[(value ^ flip ^ values[total - part]) as usize & top],
                );
            }
            found[total & ring] = [closed, open];
            if heap < block.known {
                continue;
            }
            for other in other_cuts {
                let [other_closed, other_open] = &found[(heap - other) & ring];
                unite(&mut closed, other_closed);
                unite(&mut open, other_open);
            }
            for take in &moves.takes {
                unite(&mut closed, &singletons[(flip ^ values[heap - take]) as usize & top]);
            }
            let code = least_absent(&closed);
            values[heap] = value_of[side][code];
            if code >= codes || value_of[1 - side][least_absent(&open)] < values[heap] {
                return Some(lane);
            }
        }
        None
    }

    /// The value of the heap after `values`, found by looking for each value that the sets lack.
    fn hard_value(
        &mut self,
        moves: &Moves,
        values: &[u32],
        halves: &mut Halves,
        least_closed: u32,
    ) -> u32 {
        let (Plan { classes, range, .. }, words, heap) =
            (self.plan, self.plan.words(), values.len());
        let closed_side = classes.closed_side(heap - moves.cuts[0]);
        let uncovered =
            self.value_of[0][self.plan.codes()].min(self.value_of[1][self.plan.codes()]);
        for word in 0..words {
            let place = |cut| ((heap - cut) * 2 * words + words + word) % self.found.len();
            let witnessed = moves.cuts.iter().fold(0, |set, cut| set | self.found[place(cut)]);
            for bit in tally::ones(!witnessed) {
                let value = self.value_of[1 - closed_side][64 * word + bit];
                if value >= least_closed.min(uncovered) {
                    break;
                }
                if !self.has_open(moves, values, halves, value) {
                    return value;
                }
            }
        }
        if least_closed < uncovered {
            return least_closed;
        }
        let is_absent = |&value: &u32| match classes.side(value) == closed_side {
            true => !self.has_closed(moves, values, value),
            false => !self.has_open(moves, values, halves, value),
        };
        (uncovered..range as u32).find(is_absent).unwrap_or(range as u32)
    }

    fn has_closed(&mut self, moves: &Moves, values: &[u32], wanted: u32) -> bool {
        self.account.surprises += 2.0 * self.rare.len() as f64;
        let splits = |total: usize| {
            let mut parts = self.rare.iter().take_while(|(part, _)| *part < total);
            parts.any(|(part, value)| value ^ values[total - part] == wanted)
        };
        moves.take_gives(values, wanted) || moves.cuts.iter().any(|cut| splits(values.len() - cut))
    }

    fn has_open(
        &mut self,
        moves: &Moves,
        values: &[u32],
        halves: &mut Halves,
        wanted: u32,
    ) -> bool {
        if moves.take_gives(values, wanted) {
            return true;
        }
        let classes = self.plan.classes;
        let found = witness::search(self.level, moves, values, halves, wanted);
        let cycles = witness::search_cycles(moves, found.unwrap_or(values.len() / 2));
        match found.filter(|_| classes.code(wanted) < self.plan.codes()) {
            None => self.account.surprises += cycles,
            Some(part) => {
                self.account.searches += cycles;
                self.window.offer(classes, part, values[part]);
            }
        }
        found.is_some()
    }
}

/// Where the work on a block stands.
#[derive(Clone, Copy)]
struct Block {
    /// How many values were known before it.
    known: usize,
    /// How many of those are rare.
    old_rare: usize,
    /// The next lane.
    first: usize,
}

#[inline(always)]
fn unite<const WORDS: usize>(set: &mut [u64; WORDS], other: &[u64; WORDS]) {
    for word in 0..WORDS {
        set[word] |= other[word];
    }
}

/// The least number that is not in `set`, found without a branch.
#[inline(always)]
fn least_absent<const WORDS: usize>(set: &[u64; WORDS]) -> usize {
    let mut least = 0;
    for word in set.iter().rev() {
        least = word.trailing_ones() as usize
            + std::hint::select_unpredictable(*word == u64::MAX, least, 0);
    }
    least
}
