//! What following a game roll by roll costs.

use super::scale::log2_in_256ths;
use super::size::{CHUNK_SECONDS, HEAP_SLACK, Plan, chunks};
use crate::budget::Estimate;
use crate::solve::digits::CHUNK_BYTES;

pub(super) struct Cost {
    game: String,
    lattice_bytes: f64,
    /// The numbers updated at each roll, for each layer of raven steps.
    numbers: f64,
    layers: u32,
    ravens: u32,
    /// The last roll that can be listed.
    pub listed: u32,
    picks: f64,
    measures: f64,
    bits_per_roll: f64,
    /// The bits that random picks add, on average.
    pick_bits: f64,
}

impl Cost {
    pub fn of(plan: &Plan, measures: usize, listed: u32) -> Self {
        let shares = plan.scale.kinds.iter().map(|kind| kind.shares).max().unwrap_or(1);
        Self {
            game: plan.job(),
            lattice_bytes: plan.lattice_bytes() + plan.policy_bytes(),
            numbers: plan.positions * measures as f64,
            layers: 1,
            ravens: plan.ravens(),
            listed,
            picks: plan.layers(),
            measures: measures as f64,
            bits_per_roll: log2_in_256ths(&plan.variant.die.sides().into()) as f64 / 256.0,
            pick_bits: 0.75 * (shares - 1) as f64 * plan.variant.total_fruit() as f64,
        }
    }

    /// The cost when picks depend on the raven, so that each of his steps has values of its own.
    pub fn watching(self) -> Self {
        Self { layers: self.ravens.saturating_add(1), ..self }
    }

    pub fn estimate(&self, rolls: u32) -> Estimate {
        let bits = |rolls: u32| f64::from(rolls) * self.bits_per_roll + self.pick_bits;
        let numbers = self.numbers * f64::from(self.layers);
        let values = numbers * chunks(bits(rolls)) * CHUNK_BYTES as f64 * HEAP_SLACK;
        let counts = self.measures * f64::from(rolls.min(self.ravens));
        let counted = counts * bits(rolls) / 8.0;
        let updates =
            f64::from(rolls) * (numbers * self.picks + 4.0 * counts) * chunks(bits(rolls / 2));
        // Each fraction is held in binary and then in decimal, and its gcd takes quadratic time.
        let listed = rolls.min(self.listed);
        let fractions = f64::from(listed) * (self.measures + 2.0);
        Estimate {
            job: format!("following {} to roll {rolls}", self.game),
            bytes: self.lattice_bytes + values + counted + fractions * (bits(listed) + 200.0),
            seconds: updates * CHUNK_SECONDS + fractions * bits(listed) * bits(listed) * 2e-13,
        }
    }
}
