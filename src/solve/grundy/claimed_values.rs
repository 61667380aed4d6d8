//! Testing someone's table of values.

use std::collections::BTreeMap;

use itertools::{Itertools, iproduct};
use serde::Serialize;

use super::lookup::Lookup;
use super::sequence::Sequence;
use super::sum::Move;
use super::within_limit;
use crate::budget::{Budget, Stopped};
use crate::rules::grundy::Rule;

/// The most options that explain a mismatch.
const SHOWN: usize = 20;
/// The fewest values for which a likeness is more than chance.
const TELLING: u64 = 4;

/// What the numbers in a table stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Meaning {
    /// Grundy values.
    Values,
    /// 1 where the mover wins, and 0 where the mover loses.
    Wins,
    /// 1 where the mover loses, and 0 where the mover wins.
    Losses,
}

impl Meaning {
    fn of(self, value: u64) -> u64 {
        match self {
            Self::Values => value,
            Self::Wins => (value > 0).into(),
            Self::Losses => (value == 0).into(),
        }
    }
}

/// Another reading, under which a wrong table would be right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Likeness {
    /// How far above the heap that it names each number belongs: -1, 0 or 1.
    pub shift: i8,
    /// What the numbers would stand for.
    pub meaning: Meaning,
}

/// A wrong number, and why it is wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mismatch {
    /// The heap.
    pub heap: u64,
    /// The number in the table.
    pub claimed: u64,
    /// The number that belongs there.
    pub actual: u64,
    /// Moves from the heap, each with the value that it leaves. If there are many, this has one for
    /// each of the lowest values, and one for the claimed value if any gives it.
    pub options: Vec<(Move, u64)>,
    /// Whether those are all its moves.
    pub is_complete: bool,
}

/// How a table fared.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Comparison {
    /// The game.
    pub rule: Rule,
    /// What the table was taken to hold.
    pub meaning: Meaning,
    /// How many of its numbers were compared: all, unless a limit was reached after a mismatch.
    pub checked: u64,
    /// How many of those are wrong.
    pub mismatches: u64,
    /// The wrong number with the smallest heap.
    pub first_mismatch: Option<Mismatch>,
    /// A reading under which all would be right, if some are wrong.
    pub likeness: Option<Likeness>,
}

/// Compares `claims`, each a heap and a number, with the truth.
///
/// ```
/// use ludex::budget::Budget;
/// use ludex::solve::grundy::{Meaning, verify_values};
///
/// let (rule, claims) = ("sub:1,3,4".parse()?, [(0, 0), (1, 1), (2, 0), (3, 1), (4, 0)]);
/// let comparison = verify_values(&rule, &claims, Meaning::Values, &Budget::default())?;
/// let mismatch = comparison.first_mismatch.expect("heap 4 is wrong");
/// assert_eq!((mismatch.heap, mismatch.actual), (4, 2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// [`Stopped`] if the budget runs out before any mismatch.
///
/// # Panics
/// If the heaps are not in ascending order, each once.
pub fn verify_values(
    rule: &Rule,
    claims: &[(u64, u64)],
    meaning: Meaning,
    budget: &Budget,
) -> Result<Comparison, Stopped> {
    assert!(claims.is_sorted_by(|a, b| a.0 < b.0), "the heaps ascend");
    let largest = within_limit(claims.last().map_or(0, |claim| claim.0))?;
    let mut truth = Neighbours {
        sequence: Sequence::new(rule, Some(largest + 1), budget),
        next: 0,
        values: [0; 3],
    };
    let readings = iproduct!([meaning, Meaning::Wins, Meaning::Losses], [0, 1, -1]).unique();
    let mut likenesses: Vec<_> =
        readings.map(|(meaning, shift)| Likeness { shift, meaning }).collect();
    let (mut checked, mut mismatches, mut first) = (0, 0, None);
    for &(heap, claimed) in claims {
        let values = match truth.around(heap) {
            Ok(values) => values,
            Err(_) if first.is_some() => break,
            Err(stopped) => return Err(stopped),
        };
        let actual = meaning.of(values[1]);
        if claimed != actual {
            mismatches += 1;
            first = first.or_else(|| Some(explain(rule, heap, claimed, actual, budget)));
        }
        likenesses.retain(|&Likeness { shift, meaning }| {
            (heap, shift) == (0, -1) || meaning.of(values[(1 + shift) as usize]) == claimed
        });
        checked += 1;
    }
    let likeness = likenesses
        .first()
        .copied()
        .filter(|_| first.is_some() && checked >= TELLING.max(claims.len() as u64));
    Ok(Comparison {
        rule: rule.clone(),
        meaning,
        checked,
        mismatches,
        first_mismatch: first,
        likeness,
    })
}

/// A sequence read three heaps at a time.
struct Neighbours<'a> {
    sequence: Sequence<'a>,
    /// The heap after the three whose values are kept.
    next: u64,
    values: [u64; 3],
}

impl Neighbours<'_> {
    /// The values of the heap below `heap`, of `heap` itself and of the heap above.
    fn around(&mut self, heap: u64) -> Result<[u64; 3], Stopped> {
        for heap in self.next.max(heap.saturating_sub(1))..=heap + 1 {
            self.values = [self.values[1], self.values[2], self.sequence.value(heap)?];
        }
        self.next = heap + 2;
        Ok(self.values)
    }
}

/// The mismatch with its options, which are left out if the budget runs out on them.
fn explain(rule: &Rule, heap: u64, claimed: u64, actual: u64, budget: &Budget) -> Mismatch {
    let mut mismatch = Mismatch { heap, claimed, actual, options: Vec::new(), is_complete: false };
    let Ok(lookup) = Lookup::new(rule, &[heap], budget) else { return mismatch };
    let valued = |leaves| (Move { heap, leaves }, lookup.value_of(leaves));
    if rule.leaves(heap).nth(SHOWN).is_none() {
        return Mismatch {
            options: rule.leaves(heap).map(valued).collect(),
            is_complete: true,
            ..mismatch
        };
    }
    let mut by_value = BTreeMap::new();
    let mut note = |(option, value)| {
        if value < SHOWN as u64 || value == claimed {
            by_value.entry(value).or_insert(option);
        }
    };
    match rule {
        Rule::Nim => (0..SHOWN as u64)
            .chain([claimed])
            .filter(|&left| left < heap)
            .for_each(|left| note(valued([0, left]))),
        _ => rule.takes(heap).for_each(|take| note(valued([0, heap - take]))),
    }
    for rest in rule.cuts().into_iter().filter_map(|cut| heap.checked_sub(cut)) {
        lookup.distinct_parts(rest).0.for_each(|part| note(valued([part, rest - part])));
    }
    mismatch.options = by_value.into_iter().map(|(value, option)| (option, value)).collect();
    mismatch
}
