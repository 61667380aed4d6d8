//! The heaps so far, and which values they offer to the next block.
//!
//! Two things keep the [tally](tally::tally) cheap for large sets. A take that reaches back to
//! before a row's first value skips that row. And long takes are tallied for a batch of blocks at a
//! time, so that they read memory in stretches rather than a line here and there.

use fearless_simd::Level;

use crate::rules::grundy::{Code, Rule};
use crate::solve::grundy::tally::{self, LANES, PAGE, PAGE_ROWS, Plane, ROW, Source};

/// The blocks in a batch, and its heaps. A take is long if it reaches back past a whole batch.
const BLOCKS: usize = 32;
const BATCH: usize = BLOCKS * LANES;
/// How many long takes go through the batch together. Their stretches should fit the fastest cache.
const GROUP: usize = 64;

/// The bytes of one page, for the heaps that can still be an option.
struct Page {
    bytes: Vec<u8>,
    /// Where the next heap goes. A batch of zeros stands before the first.
    here: usize,
}

/// A row of values that has occurred.
struct Row {
    /// The first heap with one of them, or one shortly before.
    first: u64,
    /// How many of the takes reach that heap or a later one.
    takes: usize,
}

pub(super) struct Past<'a> {
    level: Level,
    rule: &'a Rule,
    next: u64,
    /// The takes up to `listed`, in ascending order, and how many of them are not long.
    takes: Vec<Source>,
    listed: u64,
    short: usize,
    rows: Vec<Row>,
    pages: Vec<Page>,
    /// For each block of the batch, two planes for each row.
    planes: Vec<Vec<Plane>>,
    block: usize,
}

impl<'a> Past<'a> {
    pub fn new(level: Level, rule: &'a Rule) -> Self {
        let (takes, rows, pages, planes) = (Vec::new(), Vec::new(), Vec::new(), vec![Vec::new()]);
        Self { level, rule, next: 0, takes, listed: 0, short: 0, rows, pages, planes, block: 0 }
    }

    /// A bound on the values so far.
    pub fn range(&self) -> usize {
        self.rows.len() * ROW
    }

    /// Starts rows and pages up to those of `value`.
    #[inline(always)]
    pub fn allow(&mut self, value: usize) {
        while self.range() <= value {
            self.rows.push(Row { first: self.next, takes: 0 });
            self.planes.iter_mut().for_each(|planes| planes.extend([Plane::EMPTY; 2]));
            if self.pages.len() * PAGE < self.range() {
                self.pages.push(Page { bytes: vec![0; 2 * BATCH + LANES], here: BATCH });
            }
        }
    }

    /// Sets the bytes of the next heaps in one page. The other pages have zeros for them.
    #[inline(always)]
    pub fn write(&mut self, page: usize, bytes: &[u8]) {
        let page = &mut self.pages[page];
        page.bytes[page.here..][..bytes.len()].copy_from_slice(bytes);
    }

    /// Moves on by at most a block.
    #[inline(always)]
    pub fn advance(&mut self, heaps: usize) {
        self.next += heaps as u64;
        for page in &mut self.pages {
            page.here += heaps;
            if page.bytes.len() < page.here + BATCH {
                page.grow(self.rule.largest_take());
            }
        }
    }

    /// Which of the eight values from `lowest` each lane has as an option from before the block.
    #[inline(always)]
    pub fn plane(&self, lowest: usize) -> &[u8; LANES] {
        &self.planes[self.block][lowest / 8].0
    }

    /// Finds the planes of the next block.
    #[inline(always)]
    pub fn tally(&mut self) {
        self.block = if self.block + 1 < self.planes.len() { self.block + 1 } else { 0 };
        if self.block == 0 {
            self.start_batch();
        }
        let planes = self.planes[self.block].chunks_mut(2 * PAGE_ROWS);
        for (page, planes) in self.pages.iter().zip(planes) {
            tally::tally(self.level, planes, &page.bytes, page.here, &self.takes[..self.short]);
        }
    }

    /// A set with no long take has batches of one block.
    #[inline(always)]
    fn start_batch(&mut self) {
        if self.listed < self.next + BATCH as u64 {
            self.list_takes();
        }
        self.planes.iter_mut().for_each(|planes| planes.fill(Plane::EMPTY));
        if self.short < self.takes.len() {
            self.tally_long_takes();
        }
    }

    fn list_takes(&mut self) {
        // Past an octal code's last place, so that only its takes that leave a heap are listed.
        self.listed = self.next / 4 * 5 + (2 * BATCH + Code::MAX_PLACES) as u64;
        self.takes =
            self.rule.takes(self.listed).map(|take| Source::new(take as usize, 0)).collect();
        self.short = self.takes.partition_point(|take| take.back < BATCH);
        if self.short < self.takes.len() {
            self.planes.resize(BLOCKS, self.planes[0].clone());
        }
    }

    fn tally_long_takes(&mut self) {
        for row in &mut self.rows {
            let reach = (self.next - row.first) as usize + BATCH;
            row.takes +=
                self.takes[row.takes..].iter().take_while(|take| take.back < reach).count();
        }
        for (page, lowest) in self.pages.iter().zip((0..).step_by(PAGE_ROWS)) {
            let mut done = self.short;
            for row in (lowest..self.rows.len().min(lowest + PAGE_ROWS)).rev() {
                for takes in self.takes[done..self.rows[row].takes].chunks(GROUP) {
                    for (planes, here) in self.planes.iter_mut().zip((page.here..).step_by(LANES)) {
                        tally::tally(
                            self.level,
                            &mut planes[2 * lowest..2 * (row + 1)],
                            &page.bytes,
                            here,
                            takes,
                        );
                    }
                }
                done = self.rows[row].takes;
            }
        }
    }
}

impl Page {
    /// Adds zeros at the end, and drops what no take reaches.
    fn grow(&mut self, largest_take: Option<u64>) {
        let needed = largest_take.map_or(usize::MAX, |take| (take as usize).saturating_add(BATCH));
        if self.here / 2 > needed {
            self.bytes.drain(..self.here - needed);
            self.here = needed;
        }
        self.bytes.resize(self.here + 4 * BATCH, 0);
    }
}
