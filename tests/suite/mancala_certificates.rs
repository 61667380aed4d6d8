//! Mancala certificates: stored ones are accepted, and forged ones are not.

use ludex::budget::{Budget, Stopped};
use ludex::check::{CheckError, Checked, check};
use serde_json::{Value, json};

use crate::forging::{assert_rejected, assert_rejected_if_cut_off, checked, forged, set, stored};

const WIN: &str = "mancala-win";
const LOSS: &str = "mancala-loss";
const DRAW: &str = "mancala-draw";

#[test]
fn certificates_of_format_version_1_are_accepted() {
    let claims = [("win", Some(7)), ("loss", None), ("draw", None)];
    for (outcome, distance) in claims {
        let Checked { rejection, claim, .. } = checked(&stored(&format!("mancala-{outcome}")));
        assert_eq!(rejection, None);
        assert_eq!((&claim["outcome"], &claim["distance"]), (&json!(outcome), &json!(distance)));
    }
}

#[test]
fn forgeries_are_rejected_with_the_line_and_reason() {
    let loop_as_win = |rank: u32| {
        forged(DRAW, |lines| {
            lines[0]["claim"]["outcome"] = json!("win");
            for line in &mut lines[1..] {
                (line["outcome"], line["rank"]) = (json!("win"), json!(rank));
            }
        })
    };
    let forgeries = [
        (
            "a win as a loss",
            set(WIN, 1, "/claim", json!({"outcome": "loss", "distance": null, "best_move": null})),
        ),
        ("a loss as a draw", set(LOSS, 1, "/claim/outcome", json!("draw"))),
        ("a draw as a loss", set(DRAW, 1, "/claim/outcome", json!("loss"))),
        ("too short a win", set(WIN, 1, "/claim/distance", json!(5))),
        ("too long a win", set(WIN, 1, "/claim/distance", json!(9))),
        ("a draw with a distance", set(DRAW, 1, "/claim/distance", json!(4))),
        ("no best move", set(WIN, 1, "/claim/best_move", Value::Null)),
        ("an illegal best move", set(LOSS, 1, "/claim/best_move", json!("pass"))),
        ("another bonus", set(WIN, 1, "/rules/bonus", json!(2))),
        ("an unknown bonus", set(WIN, 1, "/rules/bonus", json!(3))),
        ("another reading", set(LOSS, 1, "/rules/singleton_capture", json!("optional"))),
        ("another start", set(LOSS, 1, "/query/position", json!("2,0,2/0,0,0/0,0,0/2,2,2 S"))),
        (
            "a start spelled oddly",
            set(LOSS, 1, "/query/position", json!("2,0,2/0,0,0/0,0,0/2,0,02 S")),
        ),
        ("a loop as a win", loop_as_win(99)),
        ("a loop at the highest rank", loop_as_win(u32::MAX)),
        ("a win in no moves", set(LOSS, 2, "/rank", json!(0))),
        ("an illegal move", set(LOSS, 2, "/move", json!("a4"))),
        ("North to move", set(LOSS, 2, "/position", json!("2,0,2/0,0,0/0,0,0/2,0,2 N"))),
        ("a position twice", forged(LOSS, |lines| lines.push(lines[1].clone()))),
        ("a missing position", forged(LOSS, |lines| drop(lines.remove(4)))),
        ("only the header", forged(DRAW, |lines| lines.truncate(1))),
    ];
    assert_rejected("mancala-forgeries", &forgeries);
}

#[test]
fn a_certificate_cut_off_anywhere_is_rejected() {
    [WIN, LOSS, DRAW].into_iter().for_each(assert_rejected_if_cut_off);
}

#[test]
fn checking_obeys_the_memory_limit() {
    let refusal = check(stored(LOSS).as_bytes(), &Budget::default().with_memory_limit(1000));
    assert!(matches!(refusal, Err(CheckError::Stopped(Stopped::Memory { .. }))));
}
