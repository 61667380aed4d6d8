//! The least period and preperiod, proved.

use fearless_simd::Level;

use super::sequence::Sequence;
use crate::budget::{Budget, Stopped};
use crate::rules::grundy::{MAX_HEAP, Period, Rule, Set};

/// The longest cycle whose values are kept for showing.
const SHORT_CYCLE: u64 = 200;

/// What is known of whether a sequence repeats.
#[derive(Clone, Debug, PartialEq)]
pub enum Finding {
    /// It does, with this least period and preperiod.
    Periodic(Period),
    /// It never does. Some take is a multiple of any given period, so a heap would have an option
    /// of its own value.
    Aperiodic,
    /// Takes have no bound, so no table could prove that it does.
    Unprovable,
    /// The search ended without a proof.
    Undecided {
        /// How many heaps it looked at.
        heaps: u64,
        /// Why it ended.
        stopped: Stopped,
    },
}

/// Whether a game's values repeat, and whether its outcomes do.
#[derive(Clone, Debug, PartialEq)]
pub struct Periodicity {
    /// The game.
    pub rule: Rule,
    /// What was found of the values.
    pub values: Finding,
    /// The least period and preperiod of the outcomes, if the game never splits a heap and they
    /// were proved.
    pub outcomes: Option<Period>,
    /// One period of the values from the preperiod on, if it is short, and otherwise nothing.
    pub cycle: Vec<u32>,
}

impl Periodicity {
    /// The period of the values, if it was proved.
    pub fn proved(&self) -> Option<Period> {
        match self.values {
            Finding::Periodic(period) => Some(period),
            _ => None,
        }
    }
}

/// Looks for the least period of `rule`, among the heaps up to `last` if that is given.
///
/// A game that splits keeps its whole table. One that only takes needs constant memory, but up to
/// three times as many heaps as its period and preperiod together.
pub fn period(rule: &Rule, last: Option<u64>, budget: &Budget) -> Periodicity {
    let search =
        |ceiling| Search { rule, ceiling, last: last.map(|last| last.min(MAX_HEAP)), budget }.run();
    let undecided = |values| ((values, Vec::new()), None);
    let ((values, cycle), outcomes) = match without_search(rule) {
        Some(finding) => undecided(finding),
        None if !rule.cuts().is_empty() => (search(u32::MAX), None),
        // Outcomes are quicker to find, and the values cannot repeat before they do.
        None => match search(1).0 {
            Finding::Periodic(outcomes) => (search(u32::MAX), Some(outcomes)),
            finding => undecided(finding),
        },
    };
    Periodicity { rule: rule.clone(), values, outcomes, cycle }
}

/// The finding for a rule whose takes have no bound.
pub(super) fn without_search(rule: &Rule) -> Option<Finding> {
    match rule {
        Rule::Subtraction(Set::Primes) => Some(Finding::Unprovable),
        _ => rule.largest_take().is_none().then_some(Finding::Aperiodic),
    }
}

/// A search among the values lowered to `ceiling`.
struct Search<'a> {
    rule: &'a Rule,
    ceiling: u32,
    last: Option<u64>,
    budget: &'a Budget,
}

impl Search<'_> {
    fn sequence(&self, goal: Option<u64>) -> Sequence<'_> {
        Sequence::with(Level::new(), self.ceiling, self.rule, goal, self.budget)
    }

    fn run(&self) -> (Finding, Vec<u32>) {
        let mut sequence = self.sequence(self.last);
        let searched = sequence.search();
        let heaps = sequence.computed();
        let found = searched.and_then(|found| found.ok_or(Stopped::NoPeriod { heaps }));
        match found.and_then(|found| self.least(found, sequence)) {
            Ok((period, cycle)) => (Finding::Periodic(period), cycle),
            Err(stopped) => (Finding::Undecided { heaps, stopped }, Vec::new()),
        }
    }

    /// The period with its least preperiod, and its cycle if that is short.
    fn least(&self, found: Period, mut sequence: Sequence) -> Result<(Period, Vec<u32>), Stopped> {
        let start = sequence.computed().next_multiple_of(found.period);
        let shown = if found.period <= SHORT_CYCLE { found.period } else { 0 };
        sequence.go_on();
        let mut cycle: Vec<u32> = (start..start + shown)
            .map(|heap| Ok(sequence.run(heap, heap)?[0]))
            .collect::<Result<_, Stopped>>()?;
        drop(sequence);
        let preperiod =
            if self.rule.cuts().is_empty() { self.preperiod(found)? } else { found.preperiod };
        cycle.rotate_left((preperiod % shown.max(1)) as usize);
        Ok((Period { preperiod, ..found }, cycle))
    }

    /// Runs the game twice more, a period apart, until a whole window agrees.
    fn preperiod(&self, found: Period) -> Result<u64, Stopped> {
        let window = self.rule.largest_take().unwrap_or(0) + 1;
        let last = found.preperiod + window;
        let (mut behind, mut ahead) =
            (self.sequence(Some(last)), self.sequence(Some(last + found.period)));
        let (mut heap, mut preperiod) = (0, 0);
        while heap < preperiod + window {
            let (early, late) =
                (behind.run(heap, last)?, ahead.run(heap + found.period, last + found.period)?);
            let length = early.len().min(late.len());
            if let Some(index) = (0..length).rfind(|&index| early[index] != late[index]) {
                preperiod = heap + index as u64 + 1;
            }
            heap += length as u64;
        }
        Ok(preperiod)
    }
}
