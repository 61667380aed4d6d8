//! The heap games' certificates: true ones are accepted, and forged ones are not.

use std::fs;
use std::time::Duration;

use itertools::Itertools;
use ludex::budget::{Budget, Stopped};
use ludex::check::{CheckError, Checked, check};
use ludex::rules::grundy::{Period, Rule};
use ludex::rules::impartial::Convention;
use ludex::solve::grundy::{Certificate, period, solve, summary, table};
use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::grundy::{any_rule, periodic_rule, rule};
use crate::{assert_snapshot, project, seeded};

fn written(certificate: Certificate) -> String {
    let mut file = Vec::new();
    certificate.write(&mut file, &Budget::default()).unwrap();
    String::from_utf8(file).unwrap()
}

fn of_table(rule: &Rule, last: u64) -> String {
    let budget = Budget::default();
    written(
        Certificate::of_table(rule, last, summary(rule, last, &budget).unwrap(), &budget).unwrap(),
    )
}

fn of_period(rule: &Rule) -> String {
    written(Certificate::of_period(&period(rule, None, &Budget::default())).unwrap())
}

fn of_sum(rule: &Rule, heaps: &[u64]) -> String {
    let budget = Budget::default();
    let solution = solve(rule, heaps, Convention::Normal, &budget).unwrap();
    written(Certificate::of_solution(&solution, &budget).unwrap().unwrap())
}

fn checked(certificate: &str) -> Checked {
    check(certificate.as_bytes(), &Budget::default()).unwrap()
}

/// A certificate of any period, with just the true values that its proof would need.
fn claiming(rule: &Rule, claimed: Period, outcomes: Option<Period>) -> String {
    let claim = json!({
        "preperiod": claimed.preperiod,
        "period": claimed.period,
        "outcome_preperiod": outcomes.map(|outcomes| outcomes.preperiod),
        "outcome_period": outcomes.map(|outcomes| outcomes.period),
    });
    let header = json!({
        "format": "ludex-certificate", "version": 1, "game": "grundy",
        "rules": rule, "query": "period", "claim": claim,
    });
    let count = rule.values_that_prove(claimed).unwrap_or(50);
    let values = table(rule, count - 1, &Budget::default()).unwrap();
    [header, json!({"repeats": claimed}), json!({"from": 0, "values": values})].iter().join("\n")
}

proptest! {
    #![proptest_config(seeded(100))]


    #[test]
    fn true_certificates_are_accepted(
        rule in any_rule(),
        last in 0..1200u64,
        heaps in vec(0..400u64, 1..4),
    ) {
        prop_assert_eq!(checked(&of_table(&rule, last)).rejection, None);
        prop_assert_eq!(checked(&of_sum(&rule, &heaps)).rejection, None);
    }

    #[test]
    fn a_period_reaches_any_heap(
        rule in periodic_rule(),
        heap in 0..=1_000_000_000_000_000_000u64,
    ) {
        for certificate in [of_period(&rule), of_table(&rule, heap), of_sum(&rule, &[heap, 3])] {
            prop_assert_eq!(checked(&certificate).rejection, None);
        }
    }

    /// Every number is changed in turn, so this meets each way to be off by one.
    #[test]
    fn no_number_of_a_period_can_be_changed(
        rule in periodic_rule(),
        place in any::<prop::sample::Index>(),
    ) {
        let certificate = of_period(&rule);
        let body = certificate.find("\"claim\"").unwrap();
        let digits = certificate
            .match_indices(|c: char| c.is_ascii_digit())
            .filter(|(at, _)| *at > body)
            .collect_vec();
        for &(at, digit) in digits.iter().take(12).chain([place.get(&digits)]) {
            let forged = format!(
                "{}{}{}",
                &certificate[..at],
                if digit == "1" { 2 } else { 1 },
                &certificate[at + 1..]
            );
            prop_assert!(!checked(&forged).valid, "{forged}");
        }
    }
}

/// This is what holds the lemma's bound to account: short stretches often repeat by chance.
#[test]
fn only_the_least_period_can_be_certified() {
    let codes = (0..128).map(|code| format!("{}.{:02o}", code / 64 * 4, code % 64));
    let sets = ["sub:1", "sub:2,4,7", "sub:3", "sub:4,5", "0.001", "0.0002", "0.004", "grundy"];
    for rule in codes.chain(sets.map(String::from)).map(|notation| rule(&notation)) {
        let truth = period(&rule, Some(2000), &Budget::default()).proved();
        for (preperiod, period) in (0..9).cartesian_product(1..9) {
            let claimed = Period { preperiod, period };
            let is_valid = checked(&claiming(&rule, claimed, None)).valid;
            assert_eq!(is_valid, truth == Some(claimed), "{rule} {claimed:?}");
        }
    }
}

#[test]
fn only_the_least_period_of_outcomes_can_be_certified() {
    let rule = rule("sub:4,5,10,18");
    let values = Period { preperiod: 19, period: 30 };
    for (preperiod, period) in (0..25).cartesian_product(0..62) {
        let is_valid = checked(&claiming(&rule, values, Some(Period { preperiod, period }))).valid;
        assert_eq!(is_valid, (preperiod, period) == (9, 15));
    }
}

#[test]
fn forgeries_are_rejected_with_their_line_and_reason() {
    let (kayles, set) = (rule("kayles"), rule("sub:2,4,7"));
    let (short, long) = (of_table(&rule("officers"), 20), of_table(&rule("sub:squares"), 2500));
    let (cycle, sum) = (of_period(&kayles), of_sum(&kayles, &[1_000_000_000_000_000_000, 4]));
    let lines = |text: &str, order: &[usize]| {
        order.iter().map(|&line| text.lines().nth(line).unwrap()).join("\n")
    };
    let repeats = |from: u64, period: u64| {
        format!(r#"{{"repeats":{{"preperiod":{from},"period":{period}}}}}"#)
    };
    let forgeries = [
        ("a wrong value", short.replace("[0,0,1,2,0,1", "[0,0,1,2,0,2")),
        ("two values exchanged, which keeps the figures", short.replace("[0,0,1,2,", "[0,0,2,1,")),
        ("a wrong figure", short.replace("\"zeros\":5", "\"zeros\":4")),
        ("a longer table", short.replace("\"to\":20", "\"to\":21")),
        ("a shorter table", short.replace("\"to\":20", "\"to\":19")),
        ("a changed rule", short.replace("\"0.6\"", "\"0.7\"")),
        ("a rule in another spelling", short.replace("\"0.6\"", "\"officers\"")),
        ("a claim that is not checked", short.replace("\"last\"", "\"period\":3,\"last\"")),
        ("a missing line", lines(&long, &[0, 1, 2, 4])),
        ("a line twice", lines(&long, &[0, 1, 2, 2, 3, 4])),
        ("no last line", lines(&long, &[0, 1, 2, 3])),
        ("only a header", lines(&long, &[0])),
        ("a cut-off line", long[..long.len() - 9].to_owned()),
        ("a period of the squares", long.replace("{\"repeats\":null}", &repeats(0, 5))),
        ("a period of 0", sum.replace(&repeats(71, 12), &repeats(71, 0))),
        (
            "a period that would overflow",
            sum.replace(&repeats(71, 12), &repeats(u64::MAX, u64::MAX)),
        ),
        ("a period with too few values", sum.replace(&repeats(71, 12), &repeats(71, 24))),
        ("a false period with as many values", sum.replace(&repeats(71, 12), &repeats(59, 24))),
        ("a wrong nimber", sum.replace("\"nimber\":0", "\"nimber\":1")),
        ("a wrong outcome", sum.replace("\"P\"", "\"N\"")),
        ("a heap past the limit", sum.replace("1000000000000000000", "1000000000000000012")),
        ("a claim of another period", cycle.replacen("\"period\":12", "\"period\":6", 1)),
        ("a multiple of the period", claiming(&kayles, Period { preperiod: 71, period: 24 }, None)),
        ("a late preperiod", claiming(&kayles, Period { preperiod: 72, period: 12 }, None)),
        ("an early preperiod", claiming(&kayles, Period { preperiod: 70, period: 12 }, None)),
        (
            "the heaps with no move, as a period",
            claiming(&rule("0.4"), Period { preperiod: 0, period: 1 }, None),
        ),
        (
            "half a period of outcomes",
            of_period(&set).replace("\"outcome_preperiod\":4", "\"outcome_preperiod\":null"),
        ),
        ("a wrong figure of Nim", of_table(&Rule::Nim, 10).replace("55", "56")),
    ];
    let transcript = forgeries.map(|(name, forged)| {
        let rejection = checked(&forged).rejection.unwrap_or_else(|| panic!("{name} is accepted"));
        format!("{name}\n  line {}: {}\n", rejection.line, rejection.reason)
    });
    assert_snapshot("grundy-forgeries", &transcript.concat());
}

#[test]
fn stored_certificates_of_version_1_stay_valid() {
    let claims = [
        ("table", json!({"last": 0, "max": 4, "zeros": 5, "sum": 35})),
        (
            "period",
            json!({"preperiod": 8, "period": 3, "outcome_preperiod": 4, "outcome_period": 3}),
        ),
        ("solve", json!({"outcome": "N", "nimber": 5})),
    ];
    for (kind, claim) in claims {
        let stored =
            fs::read_to_string(project().join(format!("tests/data/grundy-{kind}-v1.jsonl")))
                .unwrap();
        let checked = checked(&stored);
        assert_eq!((checked.rejection, checked.claim), (None, claim));
    }
}

#[test]
fn a_check_that_would_take_too_long_is_undecided() {
    let certificate = of_table(&rule("0.106"), 60_000);
    let hurried = Budget::default().with_time_limit(Duration::from_millis(100));
    let stopped = check(certificate.as_bytes(), &hurried);
    assert!(matches!(stopped, Err(CheckError::Stopped(Stopped::Time { .. }))));

    // Five million values of a game that splits, all 0, with figures to match.
    let mut header: Value = serde_json::from_str(certificate.lines().next().unwrap()).unwrap();
    header["query"]["table"]["to"] = json!(4_999_999);
    header["claim"] = json!({"last": 0, "max": 0, "zeros": 5_000_000, "sum": 0});
    let zeros = vec!["0"; 100_000].join(",");
    let lines = (0..50).map(|line| format!("{{\"from\":{},\"values\":[{zeros}]}}", line * 100_000));
    let vast = format!("{header}\n{{\"repeats\":null}}\n{}", lines.format("\n"));
    let stopped = check(vast.as_bytes(), &Budget::default());
    assert!(matches!(stopped, Err(CheckError::Stopped(Stopped::TooSlow { .. }))));
}
