//! The classic heap games: Nim, subtraction games, octal games and Grundy's game.
//!
//! A position is some heaps of counters, and a move changes one heap. [`Rule`] says how.

mod notation;
mod period;
mod set;
mod summary;

use std::ops::RangeInclusive;

use itertools::Either;
use serde::{Deserialize, Serialize};

use super::impartial::ImpartialGame;
pub use notation::NotARule;
pub use period::Period;
pub use set::{FiniteSet, Set};
pub use summary::Summary;

/// The largest heap, and the largest member of a subtraction set.
pub const MAX_HEAP: u64 = 1_000_000_000_000_000_000;

/// The moves of a heap game.
///
/// | Notation | A move |
/// | --- | --- |
/// | `nim` | takes any number of counters |
/// | `sub:1,3,4`, `sub:1..3,7` | takes one of these numbers |
/// | `sub:squares`, `sub:primes`, `sub:fibonacci` | takes a number of that kind |
/// | `0.137`, `.07`, `4.3` | follows this [octal code](Code) |
/// | `kayles`, `dawson`, `officers` | follows 0.77, 0.137 or 0.6 |
/// | `grundy` | splits a heap into two of different sizes |
///
/// ```
/// use ludex::rules::grundy::Rule;
///
/// assert_eq!("sub:3, 1, 2, 3".parse::<Rule>()?.to_string(), "sub:1..3");
/// assert_eq!("Kayles".parse::<Rule>()?, ".770".parse()?);
/// # Ok::<(), ludex::rules::grundy::NotARule>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Rule {
    /// Take any number of counters.
    Nim,
    /// Take a number of counters that is in the set.
    Subtraction(Set),
    /// Take some counters, and perhaps split the rest, as the code allows.
    Octal(Code),
    /// Split a heap into two of different sizes.
    Grundy,
}

/// Guy and Smith's code for a game of taking and splitting.
///
/// The digit in place `k` after the point says what may be left after taking `k` counters. It adds
/// 1 if that may be nothing, 2 if it may be one heap, and 4 if it may be two heaps. A 4 before the
/// point allows a split that takes nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Code {
    digits: Vec<u8>,
}

impl Code {
    /// The most digits after the point.
    pub const MAX_PLACES: usize = 1000;

    /// The digits, from the one before the point to the last that is not 0.
    pub fn digits(&self) -> &[u8] {
        &self.digits
    }

    /// The amounts that may be taken if that leaves this many heaps: 0, 1 or 2.
    pub fn amounts(&self, heaps_left: u32) -> impl Iterator<Item = u64> + Clone {
        let places = (0..).zip(&self.digits);
        places.filter(move |(_, digit)| *digit >> heaps_left & 1 == 1).map(|(amount, _)| amount)
    }
}

impl Rule {
    /// The amounts that may be taken from `heap` without splitting it.
    pub fn takes(&self, heap: u64) -> impl Iterator<Item = u64> {
        match self {
            Self::Nim => Either::Left(Either::Left(1..=heap)),
            Self::Grundy => Either::Left(Either::Left(RangeInclusive::new(1, 0))),
            Self::Subtraction(set) => Either::Left(Either::Right(set.members(heap))),
            Self::Octal(code) => {
                let part = code.amounts(1).filter(move |&amount| amount < heap);
                Either::Right(part.chain(code.amounts(0).filter(move |&amount| amount == heap)))
            }
        }
    }

    /// The amounts that may be taken, in ascending order, if the rest is then split in two.
    pub fn cuts(&self) -> Vec<u64> {
        match self {
            Self::Nim | Self::Subtraction(_) => Vec::new(),
            Self::Octal(code) => code.amounts(2).collect(),
            Self::Grundy => vec![0],
        }
    }

    /// The sizes that the smaller part may have when `rest` counters are split in two.
    pub fn smaller_parts(&self, rest: u64) -> RangeInclusive<u64> {
        1..=rest.saturating_sub(u64::from(*self == Self::Grundy)) / 2
    }

    /// The most counters that one move takes, unless there is no bound.
    pub fn largest_take(&self) -> Option<u64> {
        match self {
            Self::Subtraction(Set::Finite(set)) => Some(set.largest()),
            Self::Nim | Self::Subtraction(_) => None,
            Self::Octal(code) => Some(code.digits.len() as u64 - 1),
            Self::Grundy => Some(0),
        }
    }

    /// What each move from `heap` leaves: two heaps, the smaller first, either of which may be 0.
    pub fn leaves(&self, heap: u64) -> impl Iterator<Item = [u64; 2]> {
        let rests = self.cuts().into_iter().filter_map(move |amount| heap.checked_sub(amount));
        let splits = |rest| self.smaller_parts(rest).map(move |part| [part, rest - part]);
        self.takes(heap).map(move |amount| [0, heap - amount]).chain(rests.flat_map(splits))
    }
}

impl ImpartialGame for Rule {
    type Position = u64;

    const NAME: &'static str = "grundy";

    fn options(&self, heap: &u64) -> impl IntoIterator<Item = impl IntoIterator<Item = u64>> {
        self.leaves(*heap).map(|parts| parts.into_iter().filter(|&part| part > 0))
    }
}
