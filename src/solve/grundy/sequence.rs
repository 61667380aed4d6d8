//! The values of a rule in order, computed as they are asked for, and no longer once they repeat.

use std::time::{Duration, Instant};

use fearless_simd::Level;

use super::splitting::Splitting;
use super::taking::Taking;
use super::watch::{self, Cycle};
use crate::budget::{Budget, Estimate, Stopped, roughly};
use crate::rules::grundy::{Period, Rule, Set};
use crate::rules::impartial::next_value;

/// How long a period is looked for, if there is no time limit and nothing else could end the job.
pub const SEARCH_TIME: Duration = Duration::from_secs(10);
/// How many heaps of a game that splits are kept during such a search.
pub const SEARCH_HEAPS: u64 = 1 << 26;

/// How long a job runs before its pace is trusted to foretell its end.
const WARM_UP: Duration = Duration::from_millis(300);
/// The most values in one run, which keeps them in the cache.
const RUN: u64 = 1 << 15;

enum Engine<'a> {
    /// Nim, whose values need no computing.
    Counting(Vec<u32>),
    Taking(Taking<'a>, Option<Cycle>),
    /// With the length of table at which a period is next looked for.
    Splitting(Box<Splitting>, u64),
}

pub(super) struct Sequence<'a> {
    level: Level,
    rule: &'a Rule,
    budget: &'a Budget,
    engine: Engine<'a>,
    /// The last heap that will be asked for, unless this is a search with no end in view.
    goal: Option<u64>,
    started: Instant,
    /// How many values the engine has made. It may have a few more, which are ignored, so that
    /// nothing depends on its kernel.
    ready: u64,
    /// The whole periods that the engine is behind the heaps asked for.
    skipped: u64,
    /// The least period, once it is proved. For a game that splits, the preperiod is least too.
    pub period: Option<Period>,
}

impl<'a> Sequence<'a> {
    pub fn new(rule: &'a Rule, goal: Option<u64>, budget: &'a Budget) -> Self {
        Self::with(Level::new(), u32::MAX, rule, goal, budget)
    }

    /// A sequence that uses the instructions of `level`. If the rule only takes, then values above
    /// `ceiling` are lowered to it.
    pub fn with(
        level: Level,
        ceiling: u32,
        rule: &'a Rule,
        goal: Option<u64>,
        budget: &'a Budget,
    ) -> Self {
        let engine = match rule {
            Rule::Nim => Engine::Counting(Vec::new()),
            _ if rule.cuts().is_empty() => Engine::Taking(
                Taking::new(level, rule, opening(rule), ceiling),
                rule.largest_take().map(Cycle::new),
            ),
            _ => Engine::Splitting(Box::new(Splitting::new(level, rule, opening(rule))), 0),
        };
        Self {
            level,
            rule,
            budget,
            engine,
            goal,
            started: Instant::now(),
            ready: 0,
            skipped: 0,
            period: None,
        }
    }

    /// How many values have been computed and searched for a period.
    pub fn computed(&self) -> u64 {
        self.ready
    }

    /// The value of `heap`. The heaps asked for, here and in [`run`](Self::run), may not decrease.
    pub fn value(&mut self, heap: u64) -> Result<u64, Stopped> {
        match self.engine {
            Engine::Counting(_) => Ok(heap),
            _ => Ok(self.run(heap, heap)?[0].into()),
        }
    }

    /// One or more values from the heap `from` on, and none past `last`.
    #[inline]
    pub fn run(&mut self, from: u64, last: u64) -> Result<&[u32], Stopped> {
        if from - self.skipped >= self.ready {
            self.reach(from, last)?;
        }
        let (first, values) = match &self.engine {
            Engine::Counting(values) => (self.ready - values.len() as u64, values.as_slice()),
            Engine::Taking(taking, _) => (taking.first, taking.values.as_slice()),
            Engine::Splitting(splitting, _) => (0, splitting.values()),
        };
        let end = self.ready.min(last - self.skipped + 1);
        Ok(&values[(from - self.skipped - first) as usize..(end - first) as usize])
    }

    /// Computes until a period is proved, or the goal is reached without one.
    pub fn search(&mut self) -> Result<Option<Period>, Stopped> {
        while self.period.is_none() && self.goal.is_none_or(|goal| self.ready <= goal) {
            self.grow()?;
        }
        Ok(self.period)
    }

    /// Drops the goal, so that any heap may be asked for.
    pub fn go_on(&mut self) {
        self.goal = None;
    }

    /// The table of a game that splits, as far as it was computed.
    pub fn into_table(self) -> Option<Vec<u32>> {
        let Engine::Splitting(splitting, _) = self.engine else { return None };
        Some(splitting.into_values())
    }

    fn reach(&mut self, from: u64, last: u64) -> Result<(), Stopped> {
        while from - self.skipped >= self.ready {
            match (&mut self.engine, self.period) {
                (Engine::Counting(values), _) => {
                    let last = u32::try_from(last).map_err(|_| Stopped::TooLarge {
                        job: format!("listing the values of Nim to heap {last}"),
                        limit: u32::MAX.to_string(),
                    })?;
                    *values = (from as u32..=last).take(RUN as usize).collect();
                    self.ready = from + values.len() as u64;
                    self.budget.advance("counting", from, self.goal)?;
                }
                (Engine::Splitting(..), Some(period)) => {
                    self.skipped = from - period.reduce(from);
                    self.budget.advance("repeating the period", from, self.goal)?;
                }
                (_, period) => {
                    let ahead = from - self.skipped - self.ready;
                    self.skipped +=
                        period.map_or(0, |Period { period, .. }| ahead - ahead % period);
                    self.grow()?;
                }
            }
        }
        Ok(())
    }

    /// Computes one more run, and looks for a period.
    fn grow(&mut self) -> Result<(), Stopped> {
        let most = self.goal.map_or(u64::MAX, |goal| goal + 1 - self.skipped);
        let end = most.min(self.ready + (self.ready / 4).clamp(64, RUN));
        self.admit(end)?;
        let advance =
            |done: u64| self.budget.advance("computing values", done + self.skipped, self.goal);
        let found = match &mut self.engine {
            Engine::Counting(_) => None,
            Engine::Taking(taking, cycle) => {
                taking.release(cycle.as_ref().map_or(self.ready, Cycle::needs));
                while let missing @ 1.. =
                    end.saturating_sub(taking.first + taking.values.len() as u64)
                {
                    advance(end - missing)?;
                    taking.extend(missing.min(8192) as usize);
                }
                let values = &taking.values[..(end - taking.first) as usize];
                let found = cycle
                    .as_mut()
                    .and_then(|cycle| cycle.observe(self.level, taking.first, values, end == most));
                cycle.take_if(|_| found.is_some());
                found
            }
            Engine::Splitting(splitting, due) => {
                while (splitting.values().len() as u64) < end {
                    advance(splitting.values().len() as u64)?;
                    let pause = end.min(splitting.values().len() as u64 + 512) as usize;
                    while splitting.values().len() < pause {
                        splitting.step();
                    }
                }
                let is_due = end >= *due || end == most;
                *due = if is_due { end + end / 4 } else { *due };
                is_due
                    .then(|| {
                        watch::in_table(self.level, self.rule, &splitting.values()[..end as usize])
                    })
                    .flatten()
            }
        };
        (self.ready, self.period) = (end, self.period.or(found));
        Ok(())
    }

    /// Fails if the next run cannot fit, or if the goal is out of reach and no period has come to
    /// bring it nearer.
    fn admit(&self, end: u64) -> Result<(), Stopped> {
        let (bytes_to, growth, is_stored): (&dyn Fn(u64) -> f64, _, _) =
            match (&self.engine, self.rule) {
                (Engine::Counting(_), _) => return Ok(()),
                (Engine::Splitting(table, _), _) => {
                    (&|heap| table.bytes_per_heap() * heap as f64, table.growth(), true)
                }
                (Engine::Taking(taking, _), rule) => {
                    (&|heap| taking.bytes_to(heap), growth(rule), false)
                }
            };
        let may_repeat = self.rule.largest_take().is_some();
        // No period can be proved before the table is as long as the largest take.
        let certain = self
            .rule
            .largest_take()
            .unwrap_or(u64::MAX)
            .min(self.goal.unwrap_or(u64::MAX))
            .max(end);
        self.budget
            .hold(bytes_to(certain), || format!("a table to heap {}", roughly(certain as f64)))?;

        let elapsed = self.started.elapsed();
        let has_searched = elapsed >= SEARCH_TIME || is_stored && self.ready >= SEARCH_HEAPS;
        let has_hope =
            may_repeat && (self.period.is_some() || self.budget.has_time_limit() || !has_searched);
        match self.goal {
            _ if has_hope => Ok(()),
            None if elapsed >= SEARCH_TIME => {
                Err(Stopped::Time { limit_seconds: SEARCH_TIME.as_secs_f64() })
            }
            None => Err(Stopped::NoPeriod { heaps: self.ready }),
            Some(_) if may_repeat || elapsed >= WARM_UP => {
                let mut job = format!("a table to heap {}", roughly(self.last() as f64));
                if may_repeat {
                    job += &format!(", with no period by heap {},", roughly(self.ready as f64));
                }
                let seconds =
                    elapsed.as_secs_f64() * ((self.last() as f64 / end as f64).powf(growth) - 1.0);
                self.budget.admit(&Estimate { job, bytes: bytes_to(self.last()), seconds })
            }
            Some(_) => Ok(()),
        }
    }

    fn last(&self) -> u64 {
        self.goal.unwrap_or(u64::MAX)
    }
}

/// The values for which an octal code can leave nothing, by the plain rule.
fn opening(rule: &Rule) -> Vec<u32> {
    let mut values = Vec::new();
    if let (Rule::Octal(_) | Rule::Grundy, Some(largest)) = (rule, rule.largest_take()) {
        for _ in 0..=largest {
            values.push(next_value(rule, &values).expect("it is a heap game"));
        }
    }
    values
}

/// The power of its length that the time for a table of a game that only takes grows with.
fn growth(rule: &Rule) -> f64 {
    match rule {
        Rule::Subtraction(Set::Primes) => 1.9,
        Rule::Subtraction(Set::Squares) => 1.85,
        _ => 1.0,
    }
}
