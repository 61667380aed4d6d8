//! Families of games, in which any member can be found from its number.

use std::fmt;
use std::ops::RangeInclusive;

use crate::rules::grundy::{FiniteSet, MAX_HEAP, NotARule, Rule, Set};

/// The most members that the sets of a family may have.
const MAX_SIZE: u64 = 100;

/// Some games in a fixed order, with the smaller games first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Family {
    members: Members,
    count: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Members {
    Sets { size: u64, within: RangeInclusive<u64> },
    Codes { pattern: String },
}

/// Why there is no such family.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say what each is")]
pub enum NotAFamily {
    #[error(transparent)]
    Rule(#[from] NotARule),
    #[error("a set has from 1 to {MAX_SIZE} members")]
    Size,
    #[error("the range is too short for a set of {0} members")]
    Empty(u64),
    #[error("expected an octal code with x for each digit that varies, such as 0.xx or 4.1x")]
    Pattern,
    #[error("the family has more than 10^18 games")]
    TooMany,
}

impl Family {
    /// Every subtraction set of `size` members from `within`, ordered by largest member, then by
    /// next largest, and so on.
    ///
    /// # Errors
    /// [`NotAFamily`] if there is no such set, or there are too many.
    pub fn sets(size: u64, within: RangeInclusive<u64>) -> Result<Self, NotAFamily> {
        FiniteSet::new([within.clone()])?;
        if !(1..=MAX_SIZE).contains(&size) {
            return Err(NotAFamily::Size);
        }
        match binomial(within.end() - within.start() + 1, size) {
            0 => Err(NotAFamily::Empty(size)),
            count @ ..=MAX_HEAP => Ok(Self { members: Members::Sets { size, within }, count }),
            _ => Err(NotAFamily::TooMany),
        }
    }

    /// Every octal code that has a digit in place of each `x` of `pattern`, in numerical order.
    ///
    /// # Errors
    /// [`NotAFamily`] if that does not make octal codes, or makes too many.
    pub fn codes(pattern: &str) -> Result<Self, NotAFamily> {
        let pattern = pattern.trim().to_lowercase().replace('?', "x");
        if !pattern
            .split_once('.')
            .is_some_and(|(whole, places)| !whole.contains('x') && places.contains('x'))
        {
            return Err(NotAFamily::Pattern);
        }
        match pattern.replace('x', "7").parse() {
            Ok(Rule::Octal(_)) => {}
            Ok(_) | Err(NotARule::Unknown | NotARule::Member(_)) => {
                return Err(NotAFamily::Pattern);
            }
            Err(flaw) => return Err(flaw.into()),
        }
        let count = 8u64
            .checked_pow(pattern.matches('x').count() as u32)
            .filter(|&count| count <= MAX_HEAP);
        Ok(Self { count: count.ok_or(NotAFamily::TooMany)?, members: Members::Codes { pattern } })
    }

    /// How many games it has.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// The game with this `index`, counting from 0.
    ///
    /// # Panics
    /// If there is none.
    pub fn rule(&self, mut index: u64) -> Rule {
        assert!(index < self.count, "the family has no game {index}");
        match &self.members {
            // The combinatorial number system: the index is a sum of one binomial for each member.
            Members::Sets { size, within } => {
                let members = (1..=*size).rev().map(|rank| {
                    let (mut low, mut high) = (0, within.end() - within.start());
                    while low < high {
                        let middle = (low + high).div_ceil(2);
                        (low, high) = if binomial(middle, rank) <= index {
                            (middle, high)
                        } else {
                            (low, middle - 1)
                        };
                    }
                    index -= binomial(low, rank);
                    within.start() + low..=within.start() + low
                });
                Rule::Subtraction(Set::Finite(
                    FiniteSet::new(members).expect("the range was checked"),
                ))
            }
            Members::Codes { pattern } => {
                let digits = format!("{index:0width$o}", width = pattern.matches('x').count());
                let code = digits
                    .chars()
                    .fold(pattern.clone(), |code, digit| code.replacen('x', &digit.to_string(), 1));
                code.parse().expect("the pattern was checked")
            }
        }
    }
}

impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.members {
            Members::Sets { size, within } => {
                write!(
                    f,
                    "{size}-member subtraction sets within {}..{}",
                    within.start(),
                    within.end()
                )
            }
            Members::Codes { pattern } => write!(f, "octal codes {pattern}"),
        }
    }
}

/// The ways to choose `chosen` things of `all`, or `u64::MAX` if there are more.
fn binomial(all: u64, chosen: u64) -> u64 {
    let Some(left) = all.checked_sub(chosen) else { return 0 };
    let step = |ways: u64, taken: u64| {
        u64::try_from(u128::from(ways) * u128::from(all - taken) / u128::from(taken + 1)).ok()
    };
    (0..chosen.min(left)).try_fold(1, step).unwrap_or(u64::MAX)
}
