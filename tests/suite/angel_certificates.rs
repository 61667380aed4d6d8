//! The angel's certificates: stored ones are accepted, and forged ones are not.

use ludex::budget::{Budget, Stopped};
use ludex::check::{CheckError, check};
use serde_json::{Value, json};

use crate::forging::{assert_rejected, assert_rejected_if_cut_off, checked, forged, set, stored};

const ESCAPE: &str = "angel-escape";
const EXITS: &str = "angel-exits";
const FAIR: &str = "angel-fair";
const PROOF: &str = "angel-proof";
const PRINTED: &str = "angel-printed";

#[test]
fn certificates_of_format_version_1_are_accepted_whole_and_only_whole() {
    for name in [ESCAPE, EXITS, FAIR, PROOF, PRINTED] {
        assert_eq!(checked(&stored(name)).rejection, None);
        assert_rejected_if_cut_off(name);
    }
}

#[test]
fn forged_strategies_are_rejected_with_the_line_and_reason() {
    let forgeries = [
        ("the other winner", set(FAIR, 1, "/claim/devil_first", json!("angel"))),
        ("a capture that needs burnt squares", set(FAIR, 1, "/claim/angel_first", json!("devil"))),
        ("a weaker devil", set(FAIR, 1, "/rules/burns", json!(1))),
        ("a stronger piece", set(FAIR, 1, "/rules/piece", json!("king"))),
        ("a stronger devil", set(ESCAPE, 1, "/rules/burns", json!(2))),
        ("a wider board", set(ESCAPE, 1, "/rules/height", json!(6))),
        ("too wide a board", set(ESCAPE, 1, "/rules/width", json!(4_000_000_000u32))),
        ("a piece spelled oddly", set(ESCAPE, 1, "/rules/piece", json!("Duke"))),
        (
            "a devil's win on the edge",
            forged(FAIR, |lines| {
                lines.truncate(1);
                lines[0]["rules"]["width"] = json!(2);
            }),
        ),
        ("an illegal move", set(ESCAPE, 2, "/choice", json!([3, 0]))),
        ("no move", set(ESCAPE, 2, "/choice", Value::Null)),
        ("a move short of the edge", set(ESCAPE, 2, "/choice", json!([3, 1]))),
        ("a move that its lemma is not about", set(ESCAPE, 6, "/choice", json!([3, 1]))),
        ("a burn left unanswered", set(ESCAPE, 5, "/grounds", json!([2]))),
        ("no burn answered", set(ESCAPE, 5, "/grounds", json!([]))),
        ("two escapes through one square", set(ESCAPE, 4, "/choice", json!([1, 0]))),
        ("as many escapes as burns", set(EXITS, 5, "/grounds", json!([1, 2]))),
        ("one escape twice", set(EXITS, 5, "/grounds", json!([1, 2, 1]))),
        ("the devil's turn skipped", set(ESCAPE, 6, "/grounds", json!([2]))),
        ("an escape from elsewhere", set(ESCAPE, 5, "/grounds", json!([1, 2]))),
        ("a circular argument", set(ESCAPE, 6, "/grounds", json!([5]))),
        ("lemma 0", set(ESCAPE, 6, "/grounds", json!([0]))),
        ("the angel chooses the burn", set(ESCAPE, 5, "/choice", json!([1, 0]))),
        ("the devil chooses the move", set(FAIR, 5, "/choice", json!([1, 1]))),
        ("a move left unanswered", set(FAIR, 14, "/grounds", json!([6]))),
        ("a burn too few", set(FAIR, 3, "/choice", Value::Null)),
        ("a burn off the board", set(FAIR, 3, "/choice", json!([-1, 1]))),
        ("a burn that leads nowhere", set(FAIR, 3, "/grounds", json!([]))),
        ("a capture on the edge", set(FAIR, 2, "/square", json!([0, 1]))),
        ("a capture off the board", set(FAIR, 2, "/square", json!([i32::MAX, 1]))),
        ("the other player's lemma", set(FAIR, 3, "/winner", json!("angel"))),
    ];
    assert_rejected("angel-board-forgeries", &forgeries);
}

#[test]
fn forged_proofs_are_rejected_with_the_line_and_reason() {
    let multipliers = |each: [&str; 4]| set(PROOF, 2, "/multipliers", json!(each));
    let first = "/claim/counterexamples/0";
    let forgeries = [
        ("the printed system", set(PROOF, 1, "/rules/printed", json!(true))),
        (
            "the printed system turned round",
            forged(PROOF, |lines| {
                (lines[0]["rules"]["printed"], lines[1]["multipliers"][3]) =
                    (json!(true), json!("-2"));
            }),
        ),
        ("a variable left over", multipliers(["2", "1", "1", "1"])),
        ("nothing added up", multipliers(["0"; 4])),
        ("a long multiplier", multipliers(["2", "1", "1", &"9".repeat(20_000)])),
        ("multipliers for no contradiction", set(PROOF, 1, "/claim/contradiction", json!(false))),
        ("a solution for a contradiction", set(PRINTED, 1, "/claim/contradiction", json!(true))),
        ("a solution of the corrected system", set(PRINTED, 1, "/rules/printed", json!(false))),
        ("a wrong solution", set(PRINTED, 2, "/solution/3", json!("15/2"))),
        ("the real devil", set(PROOF, 1, &format!("{first}/game/burns"), json!(1))),
        ("a powerless runner", set(PROOF, 1, &format!("{first}/game/power"), json!(0))),
        ("an inequality that holds", set(PROOF, 1, &format!("{first}/inequality"), json!("2"))),
        ("a devil that is not nice", set(PROOF, 3, "/burns/2/0", json!([2, 0]))),
        ("a play left open", set(PROOF, 3, "/burns/3", json!([]))),
        ("a turn after the end", set(PROOF, 4, "/burns", json!([[[0, 1], [1, 1], [1, 0]], []]))),
        ("a far burn", set(PROOF, 3, "/burns/2/0", json!([3, i32::MAX]))),
        (
            "squares that meet at a corner",
            forged(PROOF, |lines| {
                lines[0]["claim"]["counterexamples"][2]["inequality"] = json!("3");
                lines[4]["squares"] = json!([[0, 0], [1, 1]]);
            }),
        ),
        ("a far square", set(PROOF, 5, "/squares/0", json!([i32::MAX, 0]))),
        ("a shape against [0]", set(PROOF, 1, "/claim/counterexamples/2/inequality", json!("0"))),
        ("a missing counterexample", forged(PROOF, |lines| lines.truncate(4))),
        ("a line too many", forged(PROOF, |lines| lines.push(lines[4].clone()))),
    ];
    assert_rejected("angel-proof-forgeries", &forgeries);
}

#[test]
fn checking_obeys_the_memory_limit() {
    let refusal = check(stored(FAIR).as_bytes(), &Budget::default().with_memory_limit(1000));
    assert!(matches!(refusal, Err(CheckError::Stopped(Stopped::Memory { .. }))));
}
