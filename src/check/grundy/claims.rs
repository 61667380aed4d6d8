//! Whether a claim follows from a table, supposing the table true. An error is the reason why not.

use super::table::Table;
use super::{Heap, Periods, Sum};
use crate::rules::grundy::{Period, Rule, Summary};
use crate::rules::impartial::{Outcome, nim_sum};

pub(super) fn table(table: &Table, to: u64, claim: &Summary) -> Result<(), String> {
    let Summary { last, max, zeros, sum } = match table.rule {
        Some(Rule::Nim) => Summary::of_nim(to),
        _ => summary(table, to),
    };
    match *claim == (Summary { last, max, zeros, sum }) {
        true => Ok(()),
        false => {
            Err(format!("the values give last {last}, max {max}, zeros {zeros} and sum {sum}"))
        }
    }
}

fn summary(table: &Table, to: u64) -> Summary {
    let Period { preperiod, period } = table.period.unwrap_or(Period { preperiod: to, period: 1 });
    let mut summary = Summary { last: table.value(to), ..Summary::default() };
    for heap in 0..=to.min(preperiod + period - 1) {
        let times = if heap < preperiod { 1 } else { (to - heap) / period + 1 };
        let value = table.value(heap);
        summary.max = summary.max.max(value);
        summary.zeros += if value == 0 { times } else { 0 };
        summary.sum += u128::from(value) * u128::from(times);
    }
    summary
}

pub(super) fn sum(table: &Table, heaps: &[Heap], claim: &Sum) -> Result<(), String> {
    let nimber = nim_sum(&Vec::from_iter(heaps.iter().map(|heap| table.value(heap.0))));
    let outcome = Outcome::of_nimber(nimber);
    match *claim == (Sum { outcome, nimber }) {
        true => Ok(()),
        false => {
            Err(format!("the values give the nimber {nimber}, and so the outcome {outcome:?}"))
        }
    }
}

pub(super) fn periods(table: &Table, claim: &Periods) -> Result<(), String> {
    let proved = Period { preperiod: claim.preperiod, period: claim.period };
    if table.period != Some(proved) {
        return Err("the claim is not the period that the next line states".to_owned());
    }
    is_least(proved, proved, |heap| table.value(heap))
        .map_err(|flaw| format!("the values {flaw}"))?;
    match (claim.outcome_preperiod, claim.outcome_period) {
        (None, None) => Ok(()),
        (Some(preperiod), Some(period)) => {
            let outcomes =
                is_least(Period { preperiod, period }, proved, |heap| table.value(heap).min(1));
            outcomes.map_err(|flaw| format!("the outcomes {flaw}"))
        }
        _ => Err("the outcomes need both a period and a preperiod".to_owned()),
    }
}

/// Verifies that `claimed` is the least period and preperiod of a sequence known to obey `proved`.
///
/// The least period divides every other, so a smaller one would divide the claimed period over some
/// prime. All periods hold from the same heap, so the heap before it has to break this one.
fn is_least(claimed: Period, proved: Period, term: impl Fn(u64) -> u64) -> Result<(), String> {
    let Period { preperiod, period } = claimed;
    let cycle_end = proved.preperiod + proved.period;
    let holds =
        |from: u64, step: u64| (from..cycle_end).all(|heap| term(heap) == term(heap + step));
    if !proved.period.is_multiple_of(period)
        || preperiod > proved.preperiod
        || !holds(preperiod, period)
    {
        return Err(format!("do not have {period} as their least period, from heap {preperiod}"));
    }
    let mut rest = period;
    for prime in 2.. {
        if rest == 1 {
            break;
        }
        if rest.is_multiple_of(prime) && holds(preperiod, period / prime) {
            return Err(format!("have the smaller period {}", period / prime));
        }
        while rest.is_multiple_of(prime) {
            rest /= prime;
        }
    }
    if preperiod > 0 && holds(preperiod - 1, period) {
        return Err(format!("repeat from heap {} already", preperiod - 1));
    }
    Ok(())
}
