//! The live faces that a position can have, and the common multiple that clears them all.

use std::collections::BTreeSet;

use crate::budget::Stopped;
use crate::rules::orchard::{Strategy, Variant};
use crate::solve::digits::CommonMultiple;

/// The most kinds of position that a die may have. Each adds a divisor to the common multiple.
const MAX_KINDS: usize = 1 << 14;

/// The trees that still have fruit, as far as probabilities depend on them.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Faces {
    /// Their colour faces in all.
    pub colour: u64,
    /// How many ways a pick for the basket is split: by tree in random play, and otherwise one.
    pub shares: u64,
}

impl Faces {
    /// These and `trees` more trees, of `faces` faces each.
    pub fn with(self, trees: u64, faces: u64) -> Self {
        Self { colour: self.colour + trees * faces, shares: self.shares + trees }
    }
}

pub(super) struct Scale {
    /// Every kind of position, in order.
    pub kinds: Vec<Faces>,
    /// What values are multiplied by for each fruit and each raven step left.
    pub step: CommonMultiple,
    /// Basket faces, unless they do nothing.
    pub basket: u64,
    /// Raven faces.
    pub raven: u64,
    random: bool,
    /// An upper bound on `log2(step)`, in 256ths.
    step_bits: u64,
}

impl Scale {
    pub fn new(variant: &Variant) -> Result<Self, Stopped> {
        let random = variant.strategy == Strategy::Random && variant.has_basket();
        let mut kinds = BTreeSet::from([Faces::default()]);
        for tree in (0..variant.fruit.len()).filter(|&tree| variant.fruit[tree] > 0) {
            let faces = variant.die.colour[tree].into();
            let more = kinds.iter().map(|kind| simplest(kind.with(1, faces), random));
            kinds.extend(more.collect::<Vec<_>>());
            if kinds.len() > MAX_KINDS {
                let job = "the number of different sums of the colours' faces".to_owned();
                return Err(Stopped::TooLarge { job, limit: MAX_KINDS.to_string() });
            }
        }
        let basket = if variant.has_basket() { variant.die.basket.into() } else { 0 };
        let raven = u64::from(variant.die.raven);
        let kinds = Vec::from_iter(kinds);
        let divisors = kinds[1..].iter().map(|kind| (kind.colour + basket + raven) * kind.shares);
        let step = CommonMultiple::of(divisors);
        let step_bits = log2_in_256ths(step.value());
        Ok(Self { kinds, step, basket, raven, random, step_bits })
    }

    /// The index in [`kinds`](Self::kinds) of a position whose trees with fruit have `faces`.
    pub fn kind(&self, faces: Faces) -> u16 {
        let index = self.kinds.binary_search(&simplest(faces, self.random));
        index.expect("every set of trees is listed") as u16
    }

    /// The faces that change a position of this kind.
    pub fn live(&self, kind: &Faces) -> u64 {
        kind.colour + self.basket + self.raven
    }

    /// A number of bits that holds `step` to the power `level`.
    pub fn bits(&self, level: u64) -> u64 {
        (u128::from(level) * u128::from(self.step_bits) / 256) as u64 + 1
    }
}

fn simplest(faces: Faces, random: bool) -> Faces {
    if random { faces } else { Faces { shares: faces.shares.min(1), ..faces } }
}

/// An upper bound on `256 * log2(number)`, from the leading bits.
pub(super) fn log2_in_256ths(number: &num_bigint::BigUint) -> u64 {
    match number.bits() {
        ..=16 => (number.pow(256) - 1u8).bits(),
        bits => 256 * (bits - 16) + ((number >> (bits - 16)) + 1u8).pow(256).bits(),
    }
}
