//! The published article's formulas for First Orchard, evaluated as they are printed.
//!
//! They describe simplified games, and count the sequences of `n` rolls that end one on roll `n`.

use std::ops::RangeInclusive;

use num_bigint::BigInt;
use num_traits::{One, Pow, Zero};

use crate::exact::Fraction;

/// All sequences of `rolls` rolls.
pub(super) fn sequences(rolls: usize) -> BigInt {
    BigInt::from(6).pow(rolls)
}

/// Those in which the raven, playing alone, makes his fifth step on the last roll.
pub(super) fn raven_arrivals(rolls: usize) -> BigInt {
    match rolls.checked_sub(5) {
        Some(others) => choose(rolls as i64 - 1, 4) * BigInt::from(5).pow(others),
        None => BigInt::ZERO,
    }
}

/// The two ways in which the article bounds its triple sum.
#[derive(Clone, Copy)]
pub(super) enum Bounds {
    /// Over the rolls of each other colour, from 4.
    First,
    /// Over the rolls of each other colour beyond 4, from 0.
    Second,
}

/// A triple sum, and how many of its terms ask for more rolls than there are.
pub(super) struct TripleSum {
    pub value: BigInt,
    pub idle_terms: u64,
}

/// The sequences that strip the last tree on the last roll, with the raven and basket disabled.
/// That tree's colour came up three times before, and each other colour at least four times.
pub(super) fn harvests(rolls: usize, bounds: Bounds) -> TripleSum {
    let n = rolls as i64;
    let range = |depth: i64, used: i64| -> RangeInclusive<i64> {
        match bounds {
            Bounds::First => 4..=n - 12 + 4 * depth - used,
            Bounds::Second => 0..=n - 16 + 4 * depth - used,
        }
    };
    let shift = if matches!(bounds, Bounds::Second) { 4 } else { 0 };
    let mut sum = TripleSum { value: BigInt::ZERO, idle_terms: 0 };
    for green in range(0, 0) {
        for blue in range(1, green) {
            for yellow in range(2, green + blue) {
                let term = arrangements([3, green + shift, blue + shift, yellow + shift], n - 1);
                sum.idle_terms += u64::from(term.is_zero());
                sum.value += 4 * term;
            }
        }
    }
    sum
}

/// The sequences of `rolls` rolls with exactly these counts of the four colours.
fn arrangements(counts: [i64; 4], mut rolls: i64) -> BigInt {
    let mut ways = BigInt::one();
    for count in counts {
        ways *= choose(rolls, count);
        rolls -= count;
    }
    ways << rolls.max(0)
}

fn choose(n: i64, k: i64) -> u128 {
    if k > n { 0 } else { num_integer::binomial(n as u128, k as u128) }
}

/// The chance of the quickest harvest, from the multinomial count of its first 15 rolls.
pub(super) fn quickest_harvest() -> Fraction {
    let factorial = |n: u32| (1..=n).product::<BigInt>();
    Fraction::new(4 * factorial(15), factorial(4).pow(3u8) * factorial(3) * sequences(16))
}

/// The chances of 0 to 4 fruit on one tree after each roll, by the transition matrix: a tree with
/// fruit keeps it with probability 5/6, and otherwise loses one.
pub(super) fn one_tree(rolls: usize) -> Vec<Vec<Fraction>> {
    let mut ways = [0, 0, 0, 0, 1].map(BigInt::from);
    let after = |roll: usize| {
        let chances =
            ways.iter().map(|count| Fraction::new(count.clone(), sequences(roll))).collect();
        ways = std::array::from_fn(|fruit| {
            &ways[fruit] * if fruit == 0 { 6 } else { 5 }
                + ways.get(fruit + 1).unwrap_or(&BigInt::ZERO)
        });
        chances
    };
    (0..=rolls).map(after).collect()
}

/// What the article would divide by in the full game at each roll: all sequences, less those that
/// its two simplified counts end earlier. `harvests` has the triple sum for each roll.
pub(super) fn surviving_sequences(harvests: &[BigInt]) -> Vec<BigInt> {
    let mut surviving = BigInt::one();
    let next = |(roll, harvests): (usize, &BigInt)| {
        let after = (&surviving - harvests - raven_arrivals(roll)) * 6;
        std::mem::replace(&mut surviving, after)
    };
    harvests.iter().enumerate().map(next).collect()
}
