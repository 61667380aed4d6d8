//! Subtraction sets.

use std::iter;
use std::ops::RangeInclusive;

use itertools::{Either, Itertools};

use super::{MAX_HEAP, NotARule};

/// The amounts that a move may take in a subtraction game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Set {
    /// Those listed.
    Finite(FiniteSet),
    /// 1, 4, 9, 16...
    Squares,
    /// 2, 3, 5, 7...
    Primes,
    /// 1, 2, 3, 5, 8...
    Fibonacci,
}

/// One or more amounts, each from 1 to [`MAX_HEAP`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FiniteSet {
    runs: Vec<RangeInclusive<u64>>,
}

impl FiniteSet {
    /// The union of `ranges`.
    ///
    /// # Errors
    /// If there is none, or one runs backwards, starts at 0 or passes [`MAX_HEAP`].
    pub fn new(ranges: impl IntoIterator<Item = RangeInclusive<u64>>) -> Result<Self, NotARule> {
        let mut runs: Vec<RangeInclusive<u64>> = Vec::new();
        for (first, last) in ranges.into_iter().map(RangeInclusive::into_inner).sorted() {
            match runs.last_mut() {
                _ if first > last => return Err(NotARule::Backwards { first, last }),
                _ if first == 0 => return Err(NotARule::TakesNothing),
                _ if last > MAX_HEAP => return Err(NotARule::Member(last.to_string())),
                Some(run) if first <= run.end() + 1 => *run = *run.start()..=last.max(*run.end()),
                _ => runs.push(first..=last),
            }
        }
        if runs.is_empty() { Err(NotARule::EmptySet) } else { Ok(Self { runs }) }
    }

    /// The members as ascending runs, with a gap between each two.
    pub fn runs(&self) -> &[RangeInclusive<u64>] {
        &self.runs
    }

    /// The largest member.
    pub fn largest(&self) -> u64 {
        self.runs.last().map_or(0, |run| *run.end())
    }
}

impl Set {
    /// The members up to `most`, in ascending order. Listing the primes takes a byte for each
    /// number up to `most`.
    pub fn members(&self, most: u64) -> impl Iterator<Item = u64> {
        let members = match self {
            Self::Finite(set) => Either::Left(Either::Left(set.runs.iter().cloned().flatten())),
            Self::Squares => Either::Left(Either::Right((1..1 << 32).map(|root: u64| root * root))),
            Self::Primes => Either::Right(Either::Left(primes(most as usize))),
            Self::Fibonacci => {
                let pairs =
                    iter::successors(Some((1u64, 2)), |&(a, b)| Some((b, a.checked_add(b)?)));
                Either::Right(Either::Right(pairs.map(|(number, _)| number)))
            }
        };
        members.take_while(move |&member| member <= most)
    }
}

/// The sieve of Eratosthenes.
fn primes(most: usize) -> impl Iterator<Item = u64> {
    let mut is_prime = vec![true; most + 1];
    for factor in 2..=most.isqrt() {
        if is_prime[factor] {
            is_prime[factor * factor..].iter_mut().step_by(factor).for_each(|flag| *flag = false);
        }
    }
    (0..).zip(is_prime).skip(2).filter(|(_, is_prime)| *is_prime).map(|(prime, _)| prime)
}
