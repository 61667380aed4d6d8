//! What a part of the search has counted.

use super::memo::Subtree;
use crate::rules::angel::{Inequality, Walk};

/// Stands for the least of no rows or slacks. Adding a row to it cannot overflow.
const NONE: i32 = i32::MAX / 2;

/// The walks alive after one turn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Alive {
    pub walks: u128,
    pub lowest: i32,
}

/// What all steps come to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Steps {
    pub count: u128,
    pub least_slack: i32,
    pub lowest_south: i32,
}

/// How one inequality has fared.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Record {
    pub failures: u64,
    pub least_slack: Option<i64>,
    /// The first to fail by turns, burns and steps, and then in the order of walks.
    pub witness: Option<([usize; 3], Walk)>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Tally {
    /// By turn, from turn 1.
    pub alive: Vec<Alive>,
    pub turned_back: Vec<u64>,
    pub steps: Steps,
    pub cone: Record,
    pub counts: [Record; Inequality::ALL.len()],
}

impl Alive {
    pub const NONE: Self = Self { walks: 0, lowest: NONE };

    #[inline]
    pub fn add(&mut self, other: Self) {
        self.walks = self.walks.strict_add(other.walks);
        self.lowest = self.lowest.min(other.lowest);
    }
}

impl Steps {
    pub const NONE: Self = Self { count: 0, least_slack: NONE, lowest_south: NONE };

    #[inline]
    pub fn add(&mut self, other: Self) {
        self.count = self.count.strict_add(other.count);
        self.least_slack = self.least_slack.min(other.least_slack);
        self.lowest_south = self.lowest_south.min(other.lowest_south);
    }

    /// Whether no runner is turned back and the cone invariant holds. Only such a subtree stands
    /// for another: anything else has to be met play by play.
    pub fn is_uneventful(self) -> bool {
        self.lowest_south > 0 && self.least_slack >= 0
    }

    /// The steps of a `subtree` whose root has this `row` and `slack`.
    pub fn of(subtree: &Subtree, row: i32, slack: i32) -> Self {
        Self {
            count: subtree.steps.into(),
            least_slack: slack + subtree.least_slack,
            lowest_south: row + subtree.lowest_south,
        }
    }
}

impl Record {
    pub fn note(&mut self, slack: i64, size: [usize; 3], walk: impl FnOnce() -> Walk) {
        self.least_slack = Some(self.least_slack.map_or(slack, |least| least.min(slack)));
        if slack < 0 {
            self.failures += 1;
            if self.witness.as_ref().is_none_or(|(smallest, _)| size <= *smallest) {
                self.witness = self.witness.take().into_iter().chain([(size, walk())]).min();
            }
        }
    }

    fn add(&mut self, other: Self) {
        self.failures += other.failures;
        self.least_slack = self.least_slack.into_iter().chain(other.least_slack).min();
        self.witness = self.witness.take().into_iter().chain(other.witness).min();
    }
}

impl Tally {
    pub fn new(depth: usize) -> Self {
        Self {
            alive: vec![Alive::NONE; depth],
            turned_back: vec![0; depth],
            steps: Steps::NONE,
            cone: Record::default(),
            counts: Default::default(),
        }
    }

    pub fn add(&mut self, other: Self) {
        self.alive.iter_mut().zip(other.alive).for_each(|(sum, part)| sum.add(part));
        self.turned_back.iter_mut().zip(other.turned_back).for_each(|(sum, part)| *sum += part);
        self.steps.add(other.steps);
        self.cone.add(other.cone);
        self.counts.iter_mut().zip(other.counts).for_each(|(sum, part)| sum.add(part));
    }

    /// The tally from `turn` on as a subtree whose root has this `row` and `slack`, if it fits.
    pub fn subtree(&self, turn: usize, row: i32, slack: i32) -> Option<Subtree> {
        // No turn has more walks than there are steps.
        let steps = self.steps.count.try_into().ok()?;
        let turns =
            self.alive[turn - 1..].iter().map(|alive| (alive.walks as u64, alive.lowest - row));
        Some(Subtree {
            turns: turns.collect(),
            steps,
            least_slack: self.steps.least_slack - slack,
            lowest_south: self.steps.lowest_south - row,
        })
    }
}
