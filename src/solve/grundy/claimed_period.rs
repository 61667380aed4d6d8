//! Testing someone's claim of a period.

use super::period::{Finding, period};
use super::sequence::Sequence;
use super::within_limit;
use crate::budget::{Budget, Stopped};
use crate::rules::grundy::{Period, Rule, Set};

/// How a claimed period fared.
#[derive(Clone, Debug, PartialEq)]
pub struct PeriodVerdict {
    /// The game.
    pub rule: Rule,
    /// The period claimed.
    pub claimed_period: u64,
    /// The heap from which it was claimed, if one was named.
    pub claimed_preperiod: Option<u64>,
    /// Whether it is a period, from that heap on.
    pub holds: bool,
    /// Whether it is the least period, and that heap the least preperiod.
    pub least: bool,
    /// The least period and preperiod, if they were proved on the way.
    pub proved: Option<Period>,
    /// Two heaps that break the claim. If no heap was named, they do so again in every period.
    pub counterexample: Option<Counterexample>,
}

/// Two heaps, a claimed period apart, whose values differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counterexample {
    /// The heaps.
    pub heaps: [u64; 2],
    /// Their values.
    pub values: [u64; 2],
}

/// Decides whether `claimed` is a period of `rule`: from the heap `from` on, or else from anywhere.
///
/// A claim with a heap can be refuted even in a game whose period is unknown.
///
/// # Errors
/// [`Stopped`] if the claim is neither proved nor refuted within the budget.
///
/// # Panics
/// If `claimed` is 0.
pub fn verify_period(
    rule: &Rule,
    claimed: u64,
    from: Option<u64>,
    budget: &Budget,
) -> Result<PeriodVerdict, Stopped> {
    assert!(claimed > 0, "a period is at least 1");
    within_limit(claimed.max(from.unwrap_or(0)))?;
    let mut verdict = PeriodVerdict {
        rule: rule.clone(),
        claimed_period: claimed,
        claimed_preperiod: from,
        holds: false,
        least: false,
        proved: None,
        counterexample: None,
    };
    let is_aperiodic = rule.largest_take().is_none() && *rule != Rule::Subtraction(Set::Primes);
    let mut has_period = true;
    if let Some(from) = from {
        match compare(rule, claimed, from, budget) {
            Ok(compared) => (verdict.counterexample, has_period) = compared,
            Err(_) if is_aperiodic => {}
            Err(stopped) => return Err(stopped),
        }
    }
    let finding = if has_period { period(rule, None, budget).values } else { Finding::Aperiodic };
    match finding {
        Finding::Periodic(proved) => {
            let from = from.unwrap_or(proved.preperiod);
            verdict.holds = claimed.is_multiple_of(proved.period) && from >= proved.preperiod;
            verdict.least = proved == Period { preperiod: from, period: claimed };
            verdict.proved = Some(proved);
            if !verdict.holds && verdict.counterexample.is_none() {
                verdict.counterexample = compare(rule, claimed, from, budget)?.0;
            }
        }
        Finding::Undecided { stopped, .. } if verdict.counterexample.is_none() => {
            return Err(stopped);
        }
        Finding::Unprovable => {
            let job = "proving a period where a take can be any prime".to_owned();
            return Err(Stopped::TooLarge { job, limit: "what a table can show".to_owned() });
        }
        Finding::Aperiodic | Finding::Undecided { .. } => {}
    }
    Ok(verdict)
}

/// The first counterexample from the heap `from` on, if there is one at all, and whether the true
/// period can be had for little more work.
fn compare(
    rule: &Rule,
    step: u64,
    from: u64,
    budget: &Budget,
) -> Result<(Option<Counterexample>, bool), Stopped> {
    // With no period to end the search, it needs a last heap. Such games soon break any pattern.
    let goal = rule.largest_take().is_none().then_some(from + step + (1 << 16));
    let (mut behind, mut ahead) =
        (Sequence::new(rule, goal, budget), Sequence::new(rule, goal, budget));
    let mut heap = from;
    while goal.is_none_or(|goal| heap + step <= goal)
        && ahead.period.is_none_or(|known| heap < from.max(known.preperiod) + known.period)
    {
        let heaps = [heap, heap + step];
        let values = [behind.value(heaps[0])?, ahead.value(heaps[1])?];
        if values[0] != values[1] {
            let is_near = ahead.period.is_some()
                || rule.largest_take().is_some() && is_soon_proved(rule, budget);
            return Ok((Some(Counterexample { heaps, values }), is_near));
        }
        heap += 1;
    }
    Ok((None, true))
}

/// Whether a search of a few milliseconds proves a period.
fn is_soon_proved(rule: &Rule, budget: &Budget) -> bool {
    let last = if rule.cuts().is_empty() { 1 << 22 } else { 1 << 14 };
    Sequence::new(rule, Some(last), budget).search().is_ok_and(|period| period.is_some())
}
