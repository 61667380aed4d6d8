//! Subtraction sets, 64 heaps at a time and one value after another.
//!
//! The value 0 goes to each heap that has no option of value 0, the value 1 to each other heap that
//! has none of value 1, and so on. A [tally](tally::tally) says which values the options before the
//! block have. Within the block, a heap that gets a value bars it to those a take above, which is
//! one shift of a bit mask however many takes there are.

use fearless_simd::{Level, dispatch, prelude::*};

use crate::rules::grundy::{Code, Rule};
use crate::solve::grundy::tally::{
    self, LANES, PAGE, PAGE_ROWS, Plane, ROW, Source, load, ones, page_byte,
};

/// The bytes of one page, for the heaps that can still be an option.
struct Page {
    bytes: Vec<u8>,
    /// Where the next heap goes.
    here: usize,
}

/// A row of values that has occurred.
struct Row {
    /// The first heap with one of them.
    first: u64,
    /// How many of the takes reach that heap or a later one. Longer takes can skip the row.
    takes: usize,
}

pub(super) struct Layers<'a> {
    level: Level,
    rule: &'a Rule,
    ceiling: u32,
    next: u64,
    /// The takes up to `listed`, in ascending order.
    takes: Vec<Source>,
    listed: u64,
    /// A bit for each take that stays within a block.
    near: u64,
    rows: Vec<Row>,
    pages: Vec<Page>,
    planes: Vec<Plane>,
}

impl<'a> Layers<'a> {
    pub fn new(level: Level, rule: &'a Rule, values: &[u32], ceiling: u32) -> Self {
        let (takes, rows, pages, planes) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        let mut layers =
            Self { level, rule, ceiling, next: 0, takes, listed: 0, near: 0, rows, pages, planes };
        for &value in values {
            let value = value as usize;
            layers.add_rows(value);
            layers.make_room(1);
            let page = &mut layers.pages[value / PAGE];
            page.bytes[page.here] = page_byte(value);
            layers.advance(1);
        }
        layers
    }

    /// A bound on the values so far.
    pub fn range(&self) -> usize {
        self.rows.len() * ROW
    }

    /// Adds at least `count` values.
    pub fn extend(&mut self, values: &mut Vec<u32>, count: usize) {
        let (known, count) = (values.len(), count.next_multiple_of(LANES));
        if self.listed < self.next + count as u64 {
            // Past an octal code's last place, so that only its takes that leave a heap are listed.
            self.listed = (self.next + count as u64) / 4 * 5 + Code::MAX_PLACES as u64;
            self.takes =
                self.rule.takes(self.listed).map(|take| Source::new(take as usize, 0)).collect();
            self.near = self
                .takes
                .iter()
                .take_while(|take| take.back < LANES)
                .map(|take| 1 << take.back)
                .sum();
        }
        values.resize(known + count, 0);
        dispatch!(self.level, simd => for block in values[known..].as_chunks_mut().0 {
            self.make_room(LANES);
            self.tally();
            self.fill(simd, block);
            self.advance(LANES);
        });
    }

    /// Starts rows and pages up to those of `value`.
    #[inline(always)]
    fn add_rows(&mut self, value: usize) {
        while self.range() <= value {
            self.rows.push(Row { first: self.next, takes: 0 });
            self.planes.extend([Plane::EMPTY; 2]);
            if self.pages.len() * PAGE < self.range() {
                self.pages.push(Page { bytes: vec![0; 4 * LANES], here: LANES });
            }
        }
    }

    /// Makes sure that each page has zeros for the next `count` heaps.
    #[inline(always)]
    fn make_room(&mut self, count: usize) {
        for page in self.pages.iter_mut().filter(|page| page.bytes.len() < page.here + count) {
            page.grow(self.rule.largest_take());
        }
    }

    #[inline(always)]
    fn advance(&mut self, count: usize) {
        self.next += count as u64;
        self.pages.iter_mut().for_each(|page| page.here += count);
    }

    #[inline(always)]
    fn tally(&mut self) {
        for row in &mut self.rows {
            let reach = (self.next - row.first) as usize + LANES;
            row.takes +=
                self.takes[row.takes..].iter().take_while(|take| take.back < reach).count();
        }
        for (index, page) in self.pages.iter().enumerate() {
            let (lowest, mut done) = (index * PAGE_ROWS, 0);
            let highest = self.rows.len().min(lowest + PAGE_ROWS);
            self.planes[2 * lowest..2 * highest].fill(Plane::EMPTY);
            for row in (lowest..highest).rev() {
                let takes = &self.takes[done..self.rows[row].takes];
                if !takes.is_empty() {
                    tally::tally(
                        self.level,
                        &mut self.planes[2 * lowest..2 * (row + 1)],
                        &page.bytes,
                        page.here,
                        takes,
                    );
                }
                done += takes.len();
            }
        }
    }

    /// Hands out the values to the block's heaps.
    #[inline(always)]
    fn fill<S: Simd>(&mut self, simd: S, block: &mut [u32; LANES]) {
        let (mut left, mut bytes) = (u64::MAX, Plane::EMPTY);
        for lowest in (0..).step_by(8) {
            self.add_rows(lowest);
            let layer = Layer { plane: &self.planes[lowest / 8].0, lowest, near: self.near };
            let at_once = self.ceiling as usize >= lowest + 8
                && layer.give_at_once(simd, &mut left, &mut bytes);
            if !at_once {
                layer.give_in_turn(simd, &mut left, &mut bytes, self.ceiling as usize);
            }
            if left == 0 || (lowest + 8) % PAGE == 0 {
                let (page, base) = (&mut self.pages[lowest / PAGE], (lowest / PAGE * PAGE) as u32);
                page.bytes[page.here..][..LANES].copy_from_slice(&bytes.0);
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
            chosen
                .select(given, load(simd, &bytes.0, lane))
                .store_slice(&mut bytes.0[lane..lane + width]);
            *left &= !(chosen.to_bitmask() << lane);
        }
        true
    }

    /// Gives each value to the lowest lane that can have it, and then to the next.
    #[inline(always)]
    fn give_in_turn<S: Simd>(&self, simd: S, left: &mut u64, bytes: &mut Plane, ceiling: usize) {
        for value in self.lowest..self.lowest + 8 {
            let mut open = *left;
            for lane in (0..LANES).step_by(S::u8s::LEN) {
                open &=
                    !((load(simd, self.plane, lane) & 1 << (value % 8)).simd_ne(0).to_bitmask()
                        << lane);
            }
            let chosen = if value == ceiling { *left } else { spaced(open, self.near) };
            for lane in (0..LANES).step_by(S::u8s::LEN) {
                let lanes = S::mask8s::from_bitmask(simd, chosen >> lane);
                let given =
                    lanes.select(S::u8s::splat(simd, page_byte(value)), load(simd, &bytes.0, lane));
                given.store_slice(&mut bytes.0[lane..lane + S::u8s::LEN]);
            }
            *left &= !chosen;
            if *left == 0 {
                return;
            }
        }
    }
}

/// The `open` lanes that are not a `near` take above one already chosen.
#[inline(always)]
fn spaced(mut open: u64, near: u64) -> u64 {
    if near == 0 {
        return open;
    }
    let mut chosen = 0;
    while open != 0 {
        let lane = open.trailing_zeros();
        chosen |= 1 << lane;
        open &= !((near | 1) << lane);
    }
    chosen
}

impl Page {
    /// Adds zeros at the end, and drops what no take reaches.
    fn grow(&mut self, largest_take: Option<u64>) {
        let needed = largest_take.map_or(usize::MAX, |take| (take as usize).saturating_add(LANES));
        if self.here / 2 > needed {
            self.bytes.drain(..self.here - needed);
            self.here = needed;
        }
        self.bytes.resize(self.here + 4096, 0);
    }
}
