//! How large a job is, known before any of it is built.

use std::f64::consts::TAU;

use super::lattice::{Edge, Lattice, Slot};
use super::scale::Scale;
use crate::budget::{Budget, Estimate, Stopped, roughly};
use crate::rules::orchard::{Symmetry, Variant};
use crate::solve::digits::{CHUNK_BITS, CHUNK_BYTES};

/// The most fruit that an orchard may have in all.
const MAX_FRUIT: u64 = 10_000_000;
/// The most ways that the fruit may stand, which keeps every index within 32 bits.
const MAX_POSITIONS: f64 = 4e9;

/// The time to update one chunk of one value.
pub(super) const CHUNK_SECONDS: f64 = 8e-9;
/// The time to start on a cell, however small.
const CELL_SECONDS: f64 = 1e-7;
/// The longest that is spent on something that a result can do without.
pub(super) const UNASKED_SECONDS: f64 = 30.0;
/// Columns that keep growing leave gaps in the heap, measured at up to half as much again.
pub(super) const HEAP_SLACK: f64 = 1.5;
/// What a grade's vectors cost beyond their contents.
const GRADE_BYTES: f64 = 400.0;

/// What a caller keeps or does beyond solving.
#[derive(Clone, Copy, Default)]
pub(super) struct Extra {
    pub bytes: f64,
    pub seconds: f64,
}

/// A variant, counted but not yet built.
pub(super) struct Plan<'a> {
    pub variant: &'a Variant,
    pub scale: Scale,
    /// The ways that the fruit can stand.
    pub positions: f64,
    groups: Vec<Vec<usize>>,
    slots: Vec<Slot>,
}

impl<'a> Plan<'a> {
    /// The plan with as much symmetry as keeps every chance of winning.
    pub fn of(variant: &'a Variant) -> Result<Self, Stopped> {
        Self::new(variant, Symmetry::of(variant))
    }

    pub fn new(variant: &'a Variant, symmetry: Symmetry) -> Result<Self, Stopped> {
        let fruit = variant.total_fruit();
        if fruit > MAX_FRUIT {
            let job = format!("an orchard of {fruit} fruit");
            return Err(Stopped::TooLarge { job, limit: MAX_FRUIT.to_string() });
        }
        let colour_faces: u64 = variant.die.colour.iter().copied().map(u64::from).sum();
        if colour_faces > u32::MAX.into() {
            let job = format!("a die with {colour_faces} colour faces");
            return Err(Stopped::TooLarge { job, limit: u32::MAX.to_string() });
        }
        let groups = symmetry.groups(variant);
        let slots = Slot::all(variant, &groups);
        let positions = slots[0].fillings(0);
        if positions > MAX_POSITIONS {
            let job = format!("an orchard whose fruit can stand in {} ways", roughly(positions));
            return Err(Stopped::TooLarge { job, limit: roughly(MAX_POSITIONS) });
        }
        Ok(Self { variant, scale: Scale::new(variant)?, positions, groups, slots })
    }

    /// The raven steps that make a difference: with no raven on the die, one is as good as any.
    pub fn ravens(&self) -> u32 {
        if self.scale.raven == 0 { 1 } else { self.variant.raven }
    }

    /// The values that a position has: one for rolling, and one for each pick but the first.
    pub fn layers(&self) -> f64 {
        match self.variant.has_basket() {
            true => u64::from(self.variant.basket).min(self.variant.total_fruit()) as f64,
            false => 1.0,
        }
    }

    /// The positions with the raven's place counted too.
    pub fn states(&self) -> f64 {
        self.positions * f64::from(self.ravens())
    }

    /// About how many rows the largest grade has, taking a position's total of fruit to be
    /// normally distributed, with the variance of a partition in a box for each group.
    fn widest(&self) -> f64 {
        let variance = self.groups.iter().map(|group| {
            let fruit: f64 = group.iter().map(|&tree| f64::from(self.variant.fruit[tree])).sum();
            fruit * (group.len() as f64 + fruit / group.len() as f64 + 1.0) / 12.0
        });
        (self.positions / (TAU * variance.sum::<f64>()).sqrt()).max(1.0)
    }

    /// The chunks in a scaled value, with the given shares of the fruit and raven steps left.
    pub fn chunks(&self, fruit: f64, ravens: f64) -> f64 {
        let level = fruit * self.variant.total_fruit() as f64 + ravens * f64::from(self.ravens());
        chunks(self.scale.bits(level as u64) as f64)
    }

    /// The time to work out one quantity for every state.
    pub fn seconds(&self) -> f64 {
        let passes = 1.0 + (self.scale.bits(1) / 30) as f64 / 4.0;
        let cells = (self.variant.total_fruit() + 1) as f64 * f64::from(self.ravens());
        let chunks = self.states() * self.chunks(0.5, 0.5) * passes;
        self.layers() * (chunks * CHUNK_SECONDS + cells * CELL_SECONDS)
    }

    /// Fails unless the budget admits the lattice, a level of `quantities`, and the `extra`.
    pub fn admit(&self, quantities: usize, extra: Extra, budget: &Budget) -> Result<(), Stopped> {
        // A level spans one grade for each raven step.
        let rows = self.positions.min(self.widest() * (f64::from(self.ravens()) + 1.0));
        let chunks = self.chunks(if self.slots.len() == 1 { 1.0 } else { 0.6 }, 1.0);
        let row_bytes = quantities as f64 * chunks * CHUNK_BYTES as f64 * HEAP_SLACK + 16.0;
        let multipliers = self.scale.kinds.len() as f64 * self.scale.bits(1) as f64 * 2.0;
        let values = rows * self.layers() * row_bytes;
        let bytes = self.lattice_bytes() + values + multipliers + extra.bytes;
        let seconds = quantities as f64 * self.seconds() + extra.seconds;
        budget.admit(&Estimate { job: self.job(), bytes, seconds })
    }

    pub fn build(self, budget: &Budget) -> Result<(Lattice, Scale), Stopped> {
        Ok((Lattice::build(self.groups, self.slots, &self.scale, budget)?, self.scale))
    }

    pub fn job(&self) -> String {
        format!("a game of {} positions", roughly(self.states()))
    }

    /// The most memory that recording every pick can take.
    pub fn policy_bytes(&self) -> f64 {
        if !self.variant.searches() {
            return 0.0;
        }
        let cells = self.variant.total_fruit() as f64 * f64::from(self.ravens());
        (self.states() * size_of::<u16>() as f64 + cells * 100.0) * self.layers()
    }

    pub fn lattice_bytes(&self) -> f64 {
        let row_bytes = Slot::most_edges(&self.slots) * size_of::<Edge>() + 16;
        self.positions * row_bytes as f64 + self.variant.total_fruit() as f64 * GRADE_BYTES
    }
}

/// The chunks that numbers of about `bits` bits take, on average.
pub(super) fn chunks(bits: f64) -> f64 {
    (bits / CHUNK_BITS as f64 + 0.5).max(1.0)
}
