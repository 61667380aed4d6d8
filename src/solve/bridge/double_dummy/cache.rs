//! Verdicts already reached, each for a whole class of positions.
//!
//! A verdict holds for every position with the same suit lengths in which the relevant cards have
//! the same holders. So verdicts are shelved by lengths and goal, and a shelf is searched for one
//! that fits. When the cache is full, the shortest endings go, being the cheapest to solve again.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use super::position::Position;
use super::search::{Goal, Verdict};

/// What a shelf takes, with the room that a table keeps free and needs in order to grow.
const SHELF_BYTES: usize = 4 * size_of::<Shelf>();

pub(super) struct Cache {
    shelves: HashTable<Shelf>,
    /// Each shelf's run of patterns, which moves to the end when it has to double.
    patterns: Vec<Pattern>,
    limit: usize,
}

#[derive(Clone, Copy)]
struct Shelf {
    lengths: [u64; 4],
    need: i32,
    start: u32,
    count: u32,
}

#[derive(Clone, Copy, Default)]
struct Pattern {
    odd: u64,
    late: u64,
    verdict: Verdict,
}

impl Cache {
    /// A cache that keeps to about `limit` bytes.
    pub fn new(limit: u64) -> Self {
        let limit = limit.min(u64::from(u32::MAX) * 8).try_into().unwrap_or(usize::MAX);
        Self { shelves: HashTable::new(), patterns: Vec::new(), limit }
    }

    pub fn bytes(&self) -> usize {
        self.shelves.len() * SHELF_BYTES + self.patterns.len() * size_of::<Pattern>()
    }

    pub fn clear(&mut self) {
        // One hard deal would otherwise leave the next with a table too large to stay near at hand.
        self.shelves.clear();
        self.shelves.shrink_to(1 << 12, Shelf::hash);
        self.patterns.clear();
    }

    #[inline(always)]
    pub fn find(&self, position: &Position, goal: Goal) -> Option<Verdict> {
        let wanted = Shelf::new(position, goal);
        let shelf = self.shelves.find(wanted.hash(), |shelf| shelf.is(&wanted))?;
        let fits = |pattern: &&Pattern| {
            (pattern.odd ^ position.odd | pattern.late ^ position.late) & pattern.verdict.relevant
                == 0
        };
        Some(self.patterns[shelf.run()].iter().rfind(fits)?.verdict)
    }

    #[inline(always)]
    pub fn insert(&mut self, position: &Position, goal: Goal, verdict: Verdict) {
        let new = Shelf::new(position, goal);
        let entry = self.shelves.entry(new.hash(), |shelf| shelf.is(&new), Shelf::hash);
        let shelf = entry.or_insert(new).into_mut();
        if shelf.count & shelf.count.wrapping_sub(1) == 0 {
            let start = self.patterns.len();
            self.patterns.extend_from_within(shelf.run());
            self.patterns.resize(start + (2 * shelf.count as usize).max(1), Pattern::default());
            shelf.start = start as u32;
        }
        self.patterns[shelf.run().end] =
            Pattern { odd: position.odd, late: position.late, verdict };
        shelf.count += 1;
        if self.bytes() > self.limit {
            self.thin();
        }
    }

    /// Keeps the longest endings that fit in half the limit.
    #[cold]
    fn thin(&mut self) {
        let mut shelves = Vec::from_iter(self.shelves.drain());
        shelves.sort_unstable_by_key(|shelf| std::cmp::Reverse(shelf.lengths[0].count_ones()));
        let mut bytes = 0;
        shelves.retain(|shelf| {
            bytes += SHELF_BYTES + shelf.room() * size_of::<Pattern>();
            bytes <= self.limit / 2
        });
        shelves.sort_unstable_by_key(|shelf| shelf.start);
        let mut end = 0;
        for shelf in shelves {
            self.patterns.copy_within(shelf.run(), end);
            self.shelves.insert_unique(
                shelf.hash(),
                Shelf { start: end as u32, ..shelf },
                Shelf::hash,
            );
            end += shelf.room();
        }
        self.patterns.truncate(end);
    }
}

impl Shelf {
    #[inline(always)]
    fn new(position: &Position, goal: Goal) -> Self {
        Self { lengths: position.lengths, need: goal.need, start: 0, count: 0 }
    }

    #[inline(always)]
    fn hash(&self) -> u64 {
        let [a, b, c, d] = self.lengths;
        FixedState::default().hash_one((a, b, c, d.wrapping_add((self.need as u64) << 10)))
    }

    #[inline(always)]
    fn is(&self, other: &Self) -> bool {
        let differences = (0..4).fold(0, |any, i| any | self.lengths[i] ^ other.lengths[i]);
        (differences == 0) & (self.need == other.need)
    }

    #[inline(always)]
    fn run(&self) -> std::ops::Range<usize> {
        self.start as usize..(self.start + self.count) as usize
    }

    fn room(&self) -> usize {
        self.count.next_power_of_two() as usize
    }
}
