//! Writing the certificates that [`check::grundy`](crate::check::grundy) verifies.

use std::io::Write;

use serde::Serialize;

use super::period::{Finding, Periodicity, period};
use super::sum::Solution;
use super::table::{add, scan};
use crate::budget::{Budget, Stopped};
use crate::check::grundy::{Heap, Periods, Query, Repeats, Sum, Values, seconds_to_check};
use crate::rules::grundy::{Period, Rule, Summary};
use crate::rules::impartial::ImpartialGame;
use crate::solve::certificate::{WriteError, write_header, write_line};

const VALUES_PER_LINE: usize = 1000;

#[derive(Serialize)]
#[serde(untagged)]
enum Claim {
    Table(Summary),
    Periods(Periods),
    Sum(Sum),
}

/// A certificate that is ready to be written, and whose cost can be asked first.
///
/// ```
/// use ludex::budget::Budget;
/// use ludex::solve::grundy::{Certificate, period};
///
/// let budget = Budget::default();
/// let kayles = period(&"kayles".parse()?, None, &budget);
/// let mut file = Vec::new();
/// Certificate::of_period(&kayles).expect("Kayles has a period").write(&mut file, &budget)?;
///
/// let checked = ludex::check::check(file.as_slice(), &budget)?;
/// assert!(checked.valid);
/// assert_eq!(checked.claim["period"], 12);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Certificate<'a> {
    rule: &'a Rule,
    query: Query,
    claim: Claim,
    repeats: Option<Period>,
    values: u64,
}

impl<'a> Certificate<'a> {
    /// A certificate that `summary` gives the figures of the table to `last`.
    ///
    /// # Errors
    /// [`Stopped`] if the budget runs out in looking for a period that would shorten it.
    pub fn of_table(
        rule: &'a Rule,
        last: u64,
        summary: Summary,
        budget: &Budget,
    ) -> Result<Self, Stopped> {
        Self::reaching(rule, last, Query::Table { to: last }, Claim::Table(summary), budget)
    }

    /// A certificate of the least periods, if they were proved.
    pub fn of_period(found: &'a Periodicity) -> Option<Self> {
        let (rule, proved) = (&found.rule, found.proved()?);
        let claim = Claim::Periods(Periods {
            preperiod: proved.preperiod,
            period: proved.period,
            outcome_preperiod: found.outcomes.map(|outcomes| outcomes.preperiod),
            outcome_period: found.outcomes.map(|outcomes| outcomes.period),
        });
        Some(Self {
            rule,
            query: Query::Period,
            claim,
            repeats: Some(proved),
            values: rule.values_that_prove(proved)?,
        })
    }

    /// A certificate of the outcome and nimber. There is none for misère play.
    ///
    /// # Errors
    /// As for [`of_table`](Self::of_table).
    pub fn of_solution(solution: &'a Solution, budget: &Budget) -> Result<Option<Self>, Stopped> {
        let Solution { rule, heaps, outcome, nimber: Some(nimber), .. } = solution else {
            return Ok(None);
        };
        let query = Query::Solve { heaps: heaps.iter().copied().map(Heap).collect() };
        let claim = Claim::Sum(Sum { outcome: *outcome, nimber: *nimber });
        Self::reaching(rule, heaps.iter().copied().max().unwrap_or(0), query, claim, budget)
            .map(Some)
    }

    /// Lists the values to `last`, or those that prove a period if they are fewer.
    fn reaching(
        rule: &'a Rule,
        last: u64,
        query: Query,
        claim: Claim,
        budget: &Budget,
    ) -> Result<Self, Stopped> {
        let proved = match period(rule, Some(last), budget).values {
            Finding::Periodic(proved) => {
                rule.values_that_prove(proved).filter(|&values| values <= last).zip(Some(proved))
            }
            Finding::Undecided { stopped, .. } if !matches!(stopped, Stopped::NoPeriod { .. }) => {
                return Err(stopped);
            }
            _ => None,
        };
        let (values, repeats) = proved.unzip();
        let values = values.unwrap_or(if *rule == Rule::Nim { 0 } else { last + 1 });
        Ok(Self { rule, query, claim, repeats, values })
    }

    /// How many values it lists.
    pub fn values(&self) -> u64 {
        self.values
    }

    /// About how long checking it takes.
    pub fn seconds_to_check(&self) -> f64 {
        seconds_to_check(self.rule, self.values)
    }

    /// Writes it, computing the values again as it goes.
    ///
    /// # Errors
    /// [`WriteError`] if writing fails, or the budget runs out.
    pub fn write(&self, mut out: impl Write, budget: &Budget) -> Result<(), WriteError> {
        write_header(&mut out, Rule::NAME, self.rule, &self.query, &self.claim)?;
        write_line(&mut out, &Repeats { repeats: self.repeats })?;
        if let Some(last) = self.values.checked_sub(1) {
            let (mut from, mut pending) = (0, Vec::new());
            scan(self.rule, last, last, budget, |_, run| {
                pending.extend_from_slice(run);
                let whole = pending.len() / VALUES_PER_LINE * VALUES_PER_LINE;
                write_values(&mut out, from, pending.drain(..whole).as_slice())?;
                from += whole as u64;
                Ok::<_, WriteError>(())
            })?;
            write_values(&mut out, from, &pending)?;
        }
        Ok(out.flush()?)
    }
}

/// Writes the whole certificate of a table that is at hand.
pub(in crate::solve) fn write_table(
    out: &mut impl Write,
    game: &str,
    rules: impl Serialize,
    values: &[u32],
) -> Result<(), WriteError> {
    let to = values.len().checked_sub(1).expect("a table has heap 0") as u64;
    let mut summary = Summary::default();
    values.chunks(1 << 16).for_each(|run| add(&mut summary, run));
    write_header(out, game, rules, Query::Table { to }, summary)?;
    write_line(out, &Repeats { repeats: None })?;
    write_values(out, 0, values)
}

fn write_values(out: &mut impl Write, first: u64, values: &[u32]) -> Result<(), WriteError> {
    let mut lines = (first..).step_by(VALUES_PER_LINE).zip(values.chunks(VALUES_PER_LINE));
    lines.try_for_each(|(from, values)| write_line(out, &Values { from, values }))
}
