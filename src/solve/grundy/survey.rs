//! The periods of a whole family of games.

use std::fmt;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;

use super::family::Family;
use super::period::{Finding, period};
use crate::budget::{Budget, Stopped, roughly};
use crate::rules::grundy::{Period, Rule};

/// About how much memory a game's row takes, by the time that it is written out.
const ROW_BYTES: f64 = 900.0;

/// Every so-manyth game of a family, so that several machines can share it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    /// From 1 to `of`.
    number: u64,
    of: u64,
}

impl Shard {
    /// The whole family.
    pub const WHOLE: Self = Self { number: 1, of: 1 };

    /// The games whose numbers leave the same remainder as `number` when divided by `of`. Shards
    /// may thus be counted from 0 or from 1. There is none if `number` is above `of`, or `of` is 0.
    pub fn new(number: u64, of: u64) -> Option<Self> {
        (of > 0 && number <= of)
            .then_some(Self { number: if number == 0 { of } else { number }, of })
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.of)
    }
}

/// One game of a survey.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    /// Its place in the family, from 1.
    pub number: u64,
    /// The game.
    pub rule: Rule,
    /// The least period and preperiod of its values, if they were proved.
    pub values: Option<Period>,
    /// Those of its outcomes, if it never splits a heap and they were proved.
    pub outcomes: Option<Period>,
    /// Whether its period is longer than that of every earlier row.
    pub has_record_period: bool,
    /// Whether its preperiod is above 0, and longer than that of every earlier row.
    pub has_record_preperiod: bool,
}

/// The periods of a family's games.
#[derive(Clone, Debug, PartialEq)]
pub struct Survey {
    /// The family.
    pub family: Family,
    /// The part of it that was surveyed.
    pub shard: Shard,
    /// The last heap that was searched in each game.
    pub last: u64,
    /// The games, in the family's order.
    pub rows: Vec<Row>,
    /// Why some games have no row, if any has not.
    pub stopped: Option<Stopped>,
}

/// Looks for the period of each game in a `shard` of `family`, up to the heap `last`, on all of
/// rayon's threads. If the budget runs out, the games before the first unfinished one are still
/// returned.
///
/// # Errors
/// [`Stopped`] if the rows could not fit in memory.
pub fn survey(
    family: &Family,
    shard: Shard,
    last: u64,
    budget: &Budget,
) -> Result<Survey, Stopped> {
    let games = (family.count() + 1).saturating_sub(shard.number).div_ceil(shard.of);
    budget.hold(games as f64 * ROW_BYTES, || {
        format!("a survey of {} games", roughly(games as f64))
    })?;
    let (each, stopped, done) =
        (budget.share(rayon::current_num_threads()), OnceLock::new(), AtomicU64::new(0));
    let row = |number: u64| {
        budget.advance("surveying", done.fetch_add(1, Ordering::Relaxed), Some(games))?;
        let found = period(&family.rule(number - 1), Some(last), &each);
        let (values, outcomes) = (found.proved(), found.outcomes);
        match found.values {
            Finding::Undecided { stopped, .. } if !matches!(stopped, Stopped::NoPeriod { .. }) => {
                Err(stopped)
            }
            _ => Ok(Row {
                number,
                rule: found.rule,
                values,
                outcomes,
                has_record_period: false,
                has_record_preperiod: false,
            }),
        }
    };
    // The games are handed out in order, so a survey that is cut short has the first ones.
    let numbers = (0..games)
        .take_while(|_| stopped.get().is_none())
        .map(|game| shard.number + game * shard.of);
    let rows =
        numbers.par_bridge().filter_map(|number| row(number).map_err(|why| stopped.set(why)).ok());
    let mut rows: Vec<Row> = rows.collect();
    rows.sort_unstable_by_key(|row| row.number);
    // A row after a game that was cut short might be marked with a record that it does not hold.
    let unbroken =
        rows.iter().zip(0..).take_while(|(row, game)| row.number == shard.number + game * shard.of);
    rows.truncate(unbroken.count());

    let mut records = Period { preperiod: 0, period: 0 };
    for row in &mut rows {
        let Some(Period { preperiod, period }) = row.values else { continue };
        (row.has_record_period, row.has_record_preperiod) =
            (period > records.period, preperiod > records.preperiod);
        records = Period {
            preperiod: preperiod.max(records.preperiod),
            period: period.max(records.period),
        };
    }
    Ok(Survey { family: family.clone(), shard, last, rows, stopped: stopped.into_inner() })
}
