//! `ludex angel`, run as a user would.

use std::fs;
use std::io::Write;
use std::process::Stdio;

use tempfile::tempdir;

use crate::assert_snapshot;
use crate::cli::{assert_transcript, assert_transcript_with, command, json, run};

#[test]
fn searches() {
    let lines = "angel search --depth 3
        angel search --depth 1 --head-start 3
        angel search --depth 7 --power 1 --format csv
        angel search --depth 1 --pace steady --burns 3 --format json";
    assert_transcript("angel-search", lines, Some(0));
}

#[test]
fn proofs() {
    let lines = "angel prove --depth 6 --control-depth 7 --size 6 --window-depth 2 --certificate \
        proof.jsonl
        check proof.jsonl
        angel prove --printed --depth 1 --control-depth 1 --size 1 --certificate no.jsonl
        check no.jsonl";
    assert_transcript("angel-prove", lines, None);
}

#[test]
fn games() {
    let lines = "angel play --turns 5 --devil random
        angel play burns.txt --burns 2 --turns 3
        angel play --list 0,0 --format json
        angel play --angel runner --list '0,2 / 1,4' --each-turn
        angel play --angel runner --head-start 2 --list '0,1 1,1 1,0 / pass'
        angel play --angel timid --list '3: 3,40' --turns 130
        angel play --window 2x4 --turns 2
        angel play --devil every --angel timid --turns 2 --format csv
        angel play --devil every --burns 2 --window 1x4 --turns 2";
    assert_transcript_with(&[("burns.txt", "0,3\n0,1 0,2\n")], "angel-play", lines, Some(0));
}

#[test]
fn boards() {
    let lines = "angel solve --piece duke --board 6x9 --certificate duke.jsonl
        check duke.jsonl
        angel solve --piece Knight --board 3 --format json
        angel solve --piece angel2 --board 2x4
        angel solve --piece king --board 7x7 --burns 3 --format csv";
    assert_transcript("angel-solve", lines, Some(0));
}

#[test]
fn bad_input() {
    let lines = "angel search --depth 0
        angel search --depth 3 --power 9
        angel search --depth 3 --certificate search.jsonl
        angel solve --piece queen --board 5x5
        angel solve --piece duke --board 5x46
        angel solve --piece duke --board 5x0
        angel play burns.txt
        angel play burns.txt --burns 2 --svg burns.txt
        angel play missing.txt
        angel play --list 0,2,4
        angel play --list 0,20000
        angel play --angel runner --list 'pass / 2,2'
        angel play --pace steady
        angel play --devil every --angel runner
        angel play --devil random --window 3x3
        angel play --devil terminal --format json";
    assert_transcript_with(&[("burns.txt", "0,3\n\n0,1 0,2\n")], "angel-bad-input", lines, Some(2));
}

#[test]
fn undecided() {
    let lines = "angel search --depth 61 --format json
        angel prove --size 40
        angel play --window 100x100 --turns 5 --memory-limit 1G
        angel solve --piece king --board 9x9 --time-limit 0 --certificate king.jsonl --format csv";
    assert_transcript("angel-undecided", lines, Some(3));

    let (status, result) = json(tempdir().unwrap().path(), "angel search --depth 40");
    assert_eq!((status, &result["undecided"]["reason"]), (3, &"too_slow".into()));
    assert_eq!(result["turns"][3]["walks"], 965);
}

#[test]
fn a_game_saved_as_csv_plays_again_and_is_drawn() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    run(folder, "angel play --list '0,3 / pass / 1,7 0,7' --burns 2 -o game.csv --svg game.svg");
    assert_eq!(
        json(folder, "angel play game.csv --burns 2").1["turns"],
        json(folder, "angel play --list '0,3 / pass / 1,7 0,7' --burns 2").1["turns"]
    );
    assert_snapshot("angel-game-svg", &fs::read_to_string(folder.join("game.svg")).unwrap());
}

#[test]
fn the_devil_can_be_played_at_the_terminal() {
    let folder = tempdir().unwrap();
    let mut game = command(folder.path(), "angel play --devil terminal --angel runner");
    let mut game = game.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    game.stdin.take().unwrap().write_all(b"(0, 2)\nnorth\n1 1\n\nPass\nquit\n0,9\n").unwrap();
    let output = game.wait_with_output().unwrap();
    assert!(output.status.success());
    assert_snapshot("angel-terminal", &String::from_utf8(output.stdout).unwrap());
}
