//! The values of a rule in order, computed as they are asked for, and no longer once they repeat.

use std::time::{Duration, Instant};

use fearless_simd::Level;

use super::engine::Engine;
use crate::budget::{Budget, Estimate, Stopped, roughly};
use crate::rules::grundy::{Period, Rule};

/// How long a period is looked for, if there is no time limit and nothing else could end the job.
pub const SEARCH_TIME: Duration = Duration::from_secs(10);
/// How many heaps of a game that splits are kept during such a search.
pub const SEARCH_HEAPS: u64 = 1 << 26;

/// How long a job runs before its pace is trusted to foretell its end.
const WARM_UP: Duration = Duration::from_millis(300);
/// The most values in one run, which keeps them in the cache.
const RUN: u64 = 1 << 15;

pub(super) struct Sequence<'a> {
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
    /// The values of `rule`. For Nim, only [`value`](Self::value) knows the formula.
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
        let (engine, started) = (Engine::new(level, ceiling, rule), Instant::now());
        Self { rule, budget, engine, goal, started, ready: 0, skipped: 0, period: None }
    }

    /// How many values have been computed and searched for a period.
    pub fn computed(&self) -> u64 {
        self.ready
    }

    /// The value of `heap`. The heaps asked for, here and in [`run`](Self::run), may not decrease.
    pub fn value(&mut self, heap: u64) -> Result<u64, Stopped> {
        match self.rule {
            Rule::Nim => Ok(heap),
            _ => Ok(self.run(heap, heap)?[0].into()),
        }
    }

    /// One or more values from the heap `from` on, and none past `last`.
    #[inline]
    pub fn run(&mut self, from: u64, last: u64) -> Result<&[u32], Stopped> {
        while from - self.skipped >= self.ready {
            self.approach(from)?;
        }
        let (first, values) = self.engine.values();
        let end = self.ready.min(last - self.skipped + 1);
        Ok(&values[(from - self.skipped - first) as usize..(end - first) as usize])
    }

    /// Fails at once if the job cannot fit: no period is proved before the largest take is passed.
    pub fn admit(&self) -> Result<(), Stopped> {
        let certain = self.rule.largest_take().into_iter().chain(self.goal).min().unwrap_or(0);
        self.budget.hold(self.engine.bytes_to(certain), || table_to(certain))
    }

    /// Computes until a period is proved, or the goal is reached without one.
    pub fn search(&mut self) -> Result<Option<Period>, Stopped> {
        self.admit()?;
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
        self.engine.into_table()
    }

    /// Comes nearer to a heap that is not ready, skipping what periods it can.
    fn approach(&mut self, heap: u64) -> Result<(), Stopped> {
        match self.period {
            Some(period) if self.engine.keeps_all() => {
                self.skipped = heap - period.reduce(heap);
                self.budget.advance("repeating the period", heap, self.goal)
            }
            Some(Period { period, .. }) => {
                self.skipped += (heap - self.skipped - self.ready) / period * period;
                self.grow()
            }
            None => self.grow(),
        }
    }

    /// Computes one more run, and looks for a period.
    fn grow(&mut self) -> Result<(), Stopped> {
        let most = self.goal.map_or(u64::MAX, |goal| goal + 1 - self.skipped);
        let end = most.min(self.ready + (self.ready / 4).clamp(64, RUN));
        self.budget.hold(self.engine.bytes_to(end), || table_to(end))?;
        if !self.has_hope() {
            self.admit_whole_job(end)?;
        }
        self.engine.release(self.ready);
        while self.engine.computed() < end {
            self.budget.advance(
                "computing values",
                self.engine.computed() + self.skipped,
                self.goal,
            )?;
            self.engine.extend_towards(end);
        }
        self.ready = end;
        self.period = self.period.or(self.engine.watch(end, end == most));
        Ok(())
    }

    /// Whether a period is known or still looked for, so that the size of the goal does not matter.
    fn has_hope(&self) -> bool {
        let is_long = self.engine.keeps_all() && self.ready >= SEARCH_HEAPS;
        let is_looking =
            self.budget.has_time_limit() || !is_long && self.started.elapsed() < SEARCH_TIME;
        self.period.is_some() || is_looking && self.rule.largest_take().is_some()
    }

    /// Fails unless there is a goal, and the pace up to `end` would reach it within the budget.
    fn admit_whole_job(&self, end: u64) -> Result<(), Stopped> {
        let (elapsed, may_repeat) = (self.started.elapsed(), self.rule.largest_take().is_some());
        let Some(goal) = self.goal else {
            return Err(match elapsed >= SEARCH_TIME {
                true => Stopped::Time { limit_seconds: SEARCH_TIME.as_secs_f64() },
                false => Stopped::NoPeriod { heaps: self.ready },
            });
        };
        if !may_repeat && elapsed < WARM_UP {
            return Ok(());
        }
        let searched = format!(", with no period by heap {},", roughly(self.ready as f64));
        let times_as_long = (goal as f64 / end as f64).powf(self.engine.growth());
        self.budget.admit(&Estimate {
            job: table_to(goal) + if may_repeat { &searched } else { "" },
            bytes: self.engine.bytes_to(goal),
            seconds: elapsed.as_secs_f64() * (times_as_long - 1.0),
        })
    }
}

pub(super) fn table_to(heap: u64) -> String {
    format!("a table to heap {}", roughly(heap as f64))
}
