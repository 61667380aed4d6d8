//! Testing someone's claim of a period.

use super::period::{Finding, period, without_search};
use super::sequence::Sequence;
use super::within_limit;
use crate::budget::{Budget, Stopped};
use crate::rules::grundy::{Period, Rule};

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
    let is_aperiodic = without_search(rule) == Some(Finding::Aperiodic);
    let mut counterexample =
        match from.map(|from| first_counterexample(rule, claimed, from, budget)) {
            // Such a claim is false even if its heaps are too far off to show it.
            Some(Err(stopped)) if is_aperiodic && stopped != Stopped::Cancelled => None,
            searched => searched.transpose()?.flatten(),
        };
    // A refuted claim needs no more than a glance at the true period.
    let glance = if rule.cuts().is_empty() { 1 << 22 } else { 1 << 14 };
    let proved = match period(rule, counterexample.map(|_| glance), budget).values {
        Finding::Periodic(proved) => Some(proved),
        _ if is_aperiodic || counterexample.is_some() => None,
        Finding::Undecided { stopped, .. } => return Err(stopped),
        Finding::Aperiodic | Finding::Unprovable => {
            let job = "a period of the primes".to_owned();
            return Err(Stopped::TooLarge { job, limit: "what any table can prove".to_owned() });
        }
    };
    let stated = proved
        .map(|proved| Period { preperiod: from.unwrap_or(proved.preperiod), period: claimed });
    let holds = proved.zip(stated).is_some_and(|(proved, stated)| {
        claimed.is_multiple_of(proved.period) && stated.preperiod >= proved.preperiod
    });
    if let Some(stated) = stated.filter(|_| !holds && counterexample.is_none()) {
        counterexample = first_counterexample(rule, claimed, stated.preperiod, budget)?;
    }
    Ok(PeriodVerdict {
        rule: rule.clone(),
        claimed_period: claimed,
        claimed_preperiod: from,
        holds,
        least: holds && stated == proved,
        proved,
        counterexample,
    })
}

/// The first heaps from `from` on that are `step` apart and differ. The search ends a whole cycle
/// after the true period is proved.
fn first_counterexample(
    rule: &Rule,
    step: u64,
    from: u64,
    budget: &Budget,
) -> Result<Option<Counterexample>, Stopped> {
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
            return Ok(Some(Counterexample { heaps, values }));
        }
        heap += 1;
    }
    Ok(None)
}
