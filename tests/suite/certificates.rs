//! Forged and damaged certificates, and the stored ones that every release must accept.

use itertools::Itertools;
use ludex::budget::Budget;
use ludex::check::check;
use ludex::rules::chance::Query;
use ludex::rules::orchard::{Die, Orchard, Strategy, Variant};
use ludex::solve::orchard::certify;
use serde_json::{Value, json};

use crate::assert_snapshot;
use crate::chance::Listed;

const VERSION_1: &str = include_str!("../data/orchard-v1.jsonl");

fn verdict(text: &str) -> String {
    match check(text.as_bytes(), &Budget::default()) {
        Ok(checked) => match checked.rejection {
            None => "accepted".to_owned(),
            Some(flaw) => format!("rejected at line {}: {}", flaw.line, flaw.reason),
        },
        Err(error) => format!("error: {error}"),
    }
}

fn lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn certificate(strategy: Strategy) -> Vec<Value> {
    let die = Die { colour: vec![2, 1], ..Die::fair(2) };
    let variant = Variant { fruit: vec![2, 1], raven: 3, basket: 1, die, strategy };
    let mut text = Vec::new();
    certify(&Orchard::new(variant).unwrap(), &mut text, &Budget::default()).unwrap();
    lines(std::str::from_utf8(&text).unwrap())
}

#[test]
fn a_stored_certificate_of_version_1_is_accepted() {
    let checked = check(VERSION_1.as_bytes(), &Budget::default()).unwrap();
    assert!(checked.valid);
    assert_eq!(checked.claim, json!({ "win": "1969681/2160000" }));
}

#[test]
fn layout_does_not_matter() {
    let (header, body) = VERSION_1.split_once('\n').unwrap();
    let reversed = format!("{header}\n{}", body.lines().rev().join("\n"));
    for text in [
        VERSION_1.replace('\n', "\r\n"),
        format!("\n{}", VERSION_1.replace('\n', "\n \n")),
        reversed,
    ] {
        assert_eq!(verdict(&text), "accepted");
    }
}

#[test]
fn every_cut_is_noticed() {
    for length in 0..VERSION_1.trim_end().len() {
        assert_ne!(verdict(&VERSION_1[..length]), "accepted", "cut at {length}");
    }
}

#[test]
fn forgeries_are_rejected() {
    type Forge = fn(&mut Vec<Value>);
    fn find(lines: &mut [Value], is_it: impl Fn(&Value) -> bool) -> &mut Value {
        lines[1..].iter_mut().find(|line| is_it(line)).unwrap()
    }
    let forgeries: [(&str, Forge); 25] = [
        ("a claim without its key", |l| l[0]["claim"] = json!([l[1]["value"]])),
        ("a wrong claim", |l| l[0]["claim"]["win"] = json!("9/10")),
        ("a wrong claim and start", |l| {
            (l[0]["claim"]["win"], l[1]["value"]) = (json!("9/10"), json!("9/10"))
        }),
        ("a further claim", |l| l[0]["claim"]["rolls"] = json!("3")),
        ("a wrong value further on", |l| l[20]["value"] = json!("1/7")),
        ("every value 1", |l| {
            l[0]["claim"]["win"] = json!("1");
            l[1..].iter_mut().for_each(|line| line["value"] = json!("1"));
        }),
        ("every value 0", |l| {
            l[0]["claim"]["win"] = json!("0");
            l[1..].iter_mut().for_each(|line| line["value"] = json!("0"));
        }),
        ("a negative value at a sink", |l| find(l, |l| l["value"] == "0")["value"] = json!("-1")),
        ("a value above 1", |l| l[5]["value"] = json!("3/2")),
        ("a zero denominator", |l| l[5]["value"] = json!("0/0")),
        ("a missing position", |l| drop(l.remove(9))),
        ("only the header", |l| l.truncate(1)),
        ("a repeated position", |l| l.push(l[4].clone())),
        ("an unreachable position", |l| {
            l.push(l[4].clone());
            l.last_mut().unwrap()["position"]["fruit"] = json!([7, 7, 7]);
        }),
        ("flat ranks", |l| l[1..].iter_mut().for_each(|line| line["rank"] = json!(0))),
        ("an illegal action", |l| l[1]["action"] = json!({ "take": 0 })),
        ("a tree that does not exist", |l| {
            find(l, |l| l["action"].is_object())["action"] = json!({ "take": 9 })
        }),
        ("play declared over", |l| l[1]["action"] = Value::Null),
        ("a changed die", |l| l[0]["rules"]["die"]["raven"] = json!(2)),
        ("a longer raven path", |l| l[0]["rules"]["raven"] = json!(4)),
        ("rules that are no game", |l| l[0]["rules"]["die"]["colour"] = json!([1])),
        ("optimal values passed off as the fullest tree's", |l| {
            l[0]["rules"]["strategy"] = json!("fullest")
        }),
        ("the fullest tree's values passed off as optimal", |l| {
            *l = certificate(Strategy::Fullest);
            l[0]["rules"]["strategy"] = json!("optimal");
        }),
        ("the worst values passed off as optimal", |l| {
            *l = certificate(Strategy::Worst);
            l[0]["rules"]["strategy"] = json!("optimal");
        }),
        ("optimal values passed off as the worst", |l| {
            (l[0]["rules"]["strategy"], l[0]["query"]) = (json!("worst"), json!("Pmin"));
        }),
    ];
    let verdicts = forgeries.map(|(name, forge)| {
        let mut forged = lines(VERSION_1);
        forge(&mut forged);
        let verdict = verdict(&forged.iter().join("\n"));
        assert!(verdict.starts_with("rejected"), "{name}: {verdict}");
        format!("{name}\n    {verdict}")
    });
    assert_snapshot("forgeries", &verdicts.join("\n"));
}

/// Position 0 can wait for ever or toss a coin. Any value from 1/2 to 1 satisfies the equation for
/// the best play, and any from 0 to 1/2 that for the worst.
#[test]
fn circular_arguments_are_rejected() {
    let game = Listed(vec![vec![vec![(1, 0)], vec![(1, 1), (1, 2)]], vec![]]);
    for (query, action, claim) in [(Query::Pmax, 0, "1"), (Query::Pmin, 1, "1/2")] {
        let mut lines = game.certificate(query);
        assert_eq!(game.rejection(query, &lines), None);
        lines[0]["claim"]["win"] = json!(claim);
        lines[1] = json!({ "position": 0, "value": claim, "action": action, "rank": 5 });
        assert!(game.rejection(query, &lines).unwrap().contains("circular"));
    }
}

#[test]
fn a_certificate_must_answer_the_question_asked() {
    let (sure, coin) =
        (Listed(vec![vec![vec![(1, 1)]]]), Listed(vec![vec![vec![(1, 1), (1, 2)]], vec![]]));
    assert!(coin.rejection(Query::Pmax, &sure.certificate(Query::Pmax)).is_some());
    assert!(sure.rejection(Query::Pmin, &sure.certificate(Query::Pmax)).is_some());
}

#[test]
fn other_files_are_not_certificates() {
    let files = [
        String::new(),
        "win,rolls\n1/2,4\n".to_owned(),
        r#"{"win": "1/2"}"#.to_owned(),
        VERSION_1.replacen("ludex-certificate", "other", 1),
        r#"{"format": "ludex-certificate", "version": 2, "novelty": true}"#.to_owned(),
        VERSION_1.replacen("orchard", "chess", 1),
        "[".repeat(100_000),
        "x".repeat(2_000_000),
    ];
    let verdicts = files.map(|text| verdict(&text));
    assert!(verdicts.iter().all(|verdict| verdict.starts_with("error")), "{verdicts:?}");
    assert_snapshot("not-certificates", &verdicts.join("\n"));
}
