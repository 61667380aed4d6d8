//! The values that a certificate lists, and the period that carries them on.

use std::io::BufRead;

use super::{Repeats, Values};
use crate::budget::{Budget, Estimate, roughly};
use crate::check::file::Reader;
use crate::check::{Halt, reject};
use crate::rules::grundy::{Period, Rule, Set};
use crate::rules::impartial::{ImpartialGame, next_value};

pub(super) struct Table<'a> {
    pub rule: Option<&'a Rule>,
    pub values: Vec<u32>,
    pub period: Option<Period>,
    period_line: u64,
    /// The first heap of each line of values, and that line's number.
    lines: Vec<(u64, u64)>,
}

/// About how long it takes to check the first `count` values of `rule`.
pub fn seconds_to_check(rule: &Rule, count: u64) -> f64 {
    let takes = match rule {
        Rule::Nim | Rule::Subtraction(Set::Primes) => count,
        Rule::Subtraction(Set::Finite(set)) => set
            .runs()
            .iter()
            .map(|run| (count.min(*run.end()) + 1).saturating_sub(*run.start()))
            .sum(),
        Rule::Subtraction(_) => rule.takes(count.min(1 << 40)).count() as u64,
        Rule::Octal(_) | Rule::Grundy => rule.largest_take().unwrap_or(0),
    };
    let splits = rule.cuts().len() as f64 * count as f64 / 4.0;
    count as f64 * (30.0 + takes as f64 + splits) * 1.5e-9
}

impl<'a> Table<'a> {
    /// Reads the lines after the header, which must give the value of every heap up to `largest`.
    pub fn read(
        rule: Option<&'a Rule>,
        largest: u64,
        reader: &mut Reader<impl BufRead>,
        budget: &Budget,
    ) -> Result<Self, Halt> {
        if !reader.advance()? {
            return Err(reject(reader.line, "the file ends after its header"));
        }
        let (Repeats { repeats: period }, period_line) = (reader.parse()?, reader.line);
        let needed = match (rule, period) {
            (Some(Rule::Nim), None) => 0,
            (_, None) => largest + 1,
            (_, Some(period)) => rule
                .and_then(|rule| rule.values_that_prove(period))
                .filter(|_| period.period > 0)
                .ok_or_else(|| {
                    reject(period_line, "no table can prove that period for this game")
                })?,
        };
        let mut table = Self { rule, values: Vec::new(), period, period_line, lines: Vec::new() };
        while reader.advance()? {
            let Values::<Vec<u32>> { from, values } = reader.parse()?;
            if from != table.values.len() as u64 {
                let reason =
                    format!("it starts at heap {from}, and heap {} is next", table.values.len());
                return Err(reject(reader.line, reason));
            }
            table.lines.push((from, reader.line));
            table.values.extend(values);
            if table.values.len() as u64 > needed {
                return Err(reject(
                    reader.line,
                    format!("it goes past the {needed} values that are needed"),
                ));
            }
            let bytes = 8 * table.values.len() + 32 * table.lines.len();
            budget.hold(bytes as f64, || "the certificate".to_owned())?;
        }
        match table.values.len() as u64 {
            count if count == needed => Ok(table),
            count => {
                Err(reject(reader.line, format!("the file ends after {count} of {needed} values")))
            }
        }
    }

    pub fn value(&self, heap: u64) -> u64 {
        match self.rule {
            Some(Rule::Nim) => heap,
            _ => {
                self.values[self.period.map_or(heap, |period| period.reduce(heap)) as usize].into()
            }
        }
    }

    pub fn is_quick_to_check(&self) -> bool {
        self.seconds() < 10.0
    }

    fn seconds(&self) -> f64 {
        self.rule.map_or(0.0, |rule| seconds_to_check(rule, self.values.len() as u64))
    }

    /// Verifies each value by the mex rule, and that the values obey the period.
    pub fn verify_values(
        &self,
        game: &impl ImpartialGame<Position = u64>,
        budget: &Budget,
    ) -> Result<(), Halt> {
        let count = self.values.len() as u64;
        let job = format!("checking {} values by the mex rule", roughly(count as f64));
        budget.admit(&Estimate { job, bytes: 0.0, seconds: self.seconds() })?;
        for (heap, &stated) in (0..).zip(&self.values) {
            budget.advance("checking", heap, Some(count))?;
            let line = || self.lines[self.lines.partition_point(|&(from, _)| from <= heap) - 1].1;
            let mex = next_value(game, &self.values[..heap as usize])
                .map_err(|error| reject(line(), error.to_string()))?;
            if stated != mex {
                let reason = format!(
                    "heap {heap} has the value {stated}, and the mex of its options is {mex}"
                );
                return Err(reject(line(), reason));
            }
            if self.period.is_some() && self.value(heap) != u64::from(mex) {
                return Err(reject(self.period_line, format!("heap {heap} breaks the period")));
            }
        }
        Ok(())
    }
}
