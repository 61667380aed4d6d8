//! The state of the game roll by roll.
//!
//! Usually no pick depends on the raven. The fruit can then be followed alone, on a die without
//! the raven's faces, and the raven added by counting: `n` rolls with `j` ravens among them are
//! `n - j` rolls of that die, in `C(n, j)` orders. Otherwise each raven step has its own values.

use std::collections::VecDeque;

use num_bigint::BigUint;
use rayon::prelude::*;

use super::backward::Solver;
use super::lattice::Grade;
use super::policy::Policy;
use super::rolling::{Measure, Roller};
use crate::budget::{Budget, Stopped};
use crate::solve::digits::Column;

/// The rows that a roll must update to repay waking other threads.
const SHARED_ROWS: usize = 10_000;

/// How the game stands after some rolls, as numerators over `all`.
pub(super) struct Standing {
    pub all: BigUint,
    pub won: BigUint,
    pub lost: BigUint,
    /// The means of any further measures.
    pub further: Vec<BigUint>,
}

pub(super) struct Timeline<'a> {
    solver: &'a Solver<'a>,
    roller: Roller<'a>,
    /// For each measure, its layers of raven steps, each with a column for each grade.
    tracks: Vec<Vec<Vec<Column>>>,
    /// `None` if the layers follow the raven.
    counting: Option<Counting>,
    rolls: u64,
    all: BigUint,
}

/// Adds the raven to measures that were followed without him.
struct Counting {
    /// The scaled value of 1 on the die without the raven.
    certain: BigUint,
    /// One for fruit being left, and then one for each track.
    counts: Vec<Count>,
}

/// A measure's mean, split by how far the raven has come.
#[derive(Default)]
struct Count {
    /// The parts from games with 0, 1, 2... raven rolls, short of his arrival.
    on_the_way: VecDeque<BigUint>,
    /// The part from games that he has stopped.
    arrived: BigUint,
}

impl<'a> Timeline<'a> {
    /// Follows how the game ends, and the `further` measures.
    pub fn new(solver: &'a Solver<'a>, policy: &'a Policy, further: &[Measure]) -> Self {
        let roller = Roller::new(solver, policy);
        let (endings, layers) = match policy.watches_raven() {
            true => (&[Measure::Won, Measure::Lost][..], 0..=solver.ravens),
            false => (&[Measure::Won][..], 1..=1),
        };
        let track =
            |&measure| layers.clone().map(|raven| roller.values(measure, raven == 0)).collect();
        let tracks: Vec<_> = endings.iter().chain(further).map(track).collect();
        let counting = (!policy.watches_raven()).then(|| {
            let counts = (0..=tracks.len()).map(|_| Count::default()).collect();
            Counting { certain: roller.certain(), counts }
        });
        let mut timeline =
            Self { solver, all: roller.certain(), roller, tracks, counting, rolls: 0 };
        timeline.count_ravens();
        timeline
    }

    pub fn standing(&self) -> Standing {
        let (won, lost, further) = match &self.counting {
            Some(Counting { counts, .. }) => (
                counts[1].total(),
                counts[0].arrived.clone(),
                counts[2..].iter().map(Count::total).collect(),
            ),
            None => (
                start(&self.tracks[0]),
                start(&self.tracks[1]),
                self.tracks[2..].iter().map(|t| start(t)).collect(),
            ),
        };
        Standing { all: self.all.clone(), won, lost, further }
    }

    /// Stops following the further measures.
    pub fn keep_only_endings(&mut self) {
        self.tracks.truncate(if self.counting.is_some() { 1 } else { 2 });
        self.counting.iter_mut().for_each(|counting| counting.counts.truncate(2));
    }

    pub fn roll(&mut self, budget: &Budget) -> Result<(), Stopped> {
        let Solver { variant, scale, lattice, .. } = self.solver;
        self.rolls += 1;
        self.all *= variant.die.sides();
        if let Some(counting) = &mut self.counting {
            counting.certain *= variant.die.sides() - scale.raven;
        }
        let roll = |layers: &mut Vec<Vec<Column>>| match layers.as_mut_slice() {
            [grades] => self.roller.roll(grades, 1, None, self.rolls, budget),
            layers => self.roller.roll_watched(layers, self.rolls, budget),
        };
        let rows: usize = lattice.grades.iter().map(Grade::rows).sum();
        match rows * self.tracks[0].len() * self.tracks.len() {
            SHARED_ROWS.. => self.tracks.par_iter_mut().try_for_each(roll)?,
            _ => self.tracks.iter_mut().try_for_each(roll)?,
        }
        self.count_ravens();
        Ok(())
    }

    fn count_ravens(&mut self) {
        let Some(Counting { certain, counts }) = &mut self.counting else { return };
        let fruit_is_left = &*certain - start(&self.tracks[0]);
        let values =
            [fruit_is_left].into_iter().chain(self.tracks.iter().map(|track| start(track)));
        for (count, value) in counts.iter_mut().zip(values) {
            count.roll(value, self.rolls, self.solver);
        }
    }
}

/// A track's value at the start of the game.
fn start(layers: &[Vec<Column>]) -> BigUint {
    layers.last().and_then(|grades| grades.last()).expect("every track has the start").get(0)
}

impl Count {
    /// Moves on to `rolls` rolls, given the measure's `value` if none of them is a raven. Each part
    /// gains a raven, and its orders grow from `C(rolls - 1, j - 1)` to `C(rolls, j)`.
    fn roll(&mut self, value: BigUint, rolls: u64, solver: &Solver) {
        let faces = solver.scale.raven;
        self.arrived *= solver.variant.die.sides();
        if self.on_the_way.len() == solver.ravens as usize {
            self.arrived += self.on_the_way.pop_back().unwrap_or_default() * faces;
        }
        for (ravens, part) in (1u64..).zip(&mut self.on_the_way) {
            *part = std::mem::take(part) * (u128::from(rolls) * u128::from(faces)) / ravens;
        }
        self.on_the_way.push_front(value);
    }

    fn total(&self) -> BigUint {
        self.on_the_way.iter().sum::<BigUint>() + &self.arrived
    }
}
