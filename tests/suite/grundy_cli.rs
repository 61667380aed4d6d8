//! `ludex grundy`, run as a user would.

use std::fs;
use std::io::Write;
use std::process::Stdio;

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::assert_snapshot;
use crate::cli::{assert_transcript, assert_transcript_with, command, json, run};

#[test]
fn tables_and_periods() {
    let lines = "grundy table sub:1,3,4 --to 25 --certificate table.jsonl
        check table.jsonl
        grundy table kayles --to 1e18
        grundy table nim --to 1e18 --summary --format json
        grundy table 0.76 --to 2^11 --summary --format csv
        grundy table dawson --to 4 --format json
        grundy table dawson --to 4 --format csv
        grundy table dawson --to 4 --b-file
        grundy period sub:4,5,10,18 --certificate period.jsonl
        check period.jsonl
        check period.jsonl --format csv
        grundy period 4.12 --format json
        grundy period sub:squares
        grundy period sub:primes --format csv
        grundy period grundy --to 3000 --certificate none.jsonl
        grundy period officers --to 3000 --format json
        grundy survey sub --size 2 --within 2..5 --shard 1/2
        grundy survey 0.1x --to 2000 --format text
        grundy survey 4.x --shard 0/4 --format json";
    assert_transcript("grundy-tables", lines, None);
}

#[test]
fn sums() {
    let lines = "grundy solve nim 1 3 5 5
        grundy solve nim 1 1 1 5 --misere
        grundy solve nim 0 --misere
        grundy solve dawson 11 --certificate sum.jsonl
        check sum.jsonl
        grundy solve grundy 13 --misere --format csv
        grundy solve sub:2,5,7 1e18 13 --format json
        grundy solve nim 1e18 4000 --certificate nim.jsonl
        check nim.jsonl";
    assert_transcript("grundy-sums", lines, Some(0));
}

#[test]
fn claims() {
    let files = [
        ("right.csv", "Take 2, 5 or 7\n\nHeap;Grundy\n1;0\n2;1\n3;1\n4;0\n"),
        ("wrong.txt", "0 0 1 1 0 2 1 3 1 2 0 3"),
        ("shifted.txt", "0 1 1 0 2 1 3 2"),
        ("outcomes.txt", "0 0 1 1 0 1 1 1"),
        ("letters.txt", "P P N N N"),
        ("far.txt", "heap value\n1000000 3"),
        ("two.csv", "n,mine,theirs\n0,0,0\n1,0,1\n"),
    ];
    let lines = "grundy verify sub:2,5,7 --values right.csv --certificate right.jsonl
        grundy verify sub:2,5,7 --values wrong.txt
        grundy verify sub:2,5,7 --values shifted.txt --format json
        grundy verify sub:2,5,7 --values shifted.txt --start 1 --format csv
        grundy verify sub:2,5,7 --values outcomes.txt
        grundy verify sub:2,5,7 --values letters.txt
        grundy verify sub:2,5,7 --values letters.txt --outcomes
        grundy verify kayles --values far.txt
        grundy verify sub:2,5,7 --values two.csv
        grundy verify sub:2,5,7 --values two.csv --column mine
        grundy verify sub:2,5,7 --values two.csv --column mine --certificate two.csv
        grundy verify kayles --period 12 --preperiod 71 --certificate kayles.jsonl
        check kayles.jsonl
        grundy verify kayles --period 12 --preperiod 80
        grundy verify kayles --period 24 --format csv
        grundy verify kayles --period 12 --preperiod 70 --format json
        grundy verify 0.4 --period 1
        grundy verify nim --period 4";
    assert_transcript_with(&files, "grundy-claims", lines, None);
}

#[test]
fn bad_input() {
    let lines = "grundy table sub:0,1
        grundy table sub:
        grundy table sub:1,x
        grundy table sub:5..2
        grundy table 1,3,4
        grundy table 0.8
        grundy table 2.3
        grundy table nim --to -1
        grundy table nim --to 2e18
        grundy table nim --b-file --format csv
        grundy solve nim -3
        grundy solve nim 3 --misere --certificate c.jsonl
        grundy verify nim --period 0
        grundy verify nim --values absent.txt
        grundy survey sub --size 3
        grundy survey sub --size 5 --within 1..4
        grundy survey sub --size 50 --within 1..1000
        grundy survey 0.77
        grundy survey 0.x --shard 3/2
        grundy play --format json";
    assert_transcript("grundy-bad-input", lines, Some(2));
}

#[test]
fn what_is_too_large_is_refused_at_once() {
    let lines = "grundy table sub:squares --to 1e12 --summary --memory-limit 1G
        grundy table kayles --to 1e18 --format csv
        grundy period sub:1,1000000000000 --memory-limit 1G --format csv
        grundy solve kayles 5000 --misere --format json
        grundy survey sub --size 6 --within 1..100 --memory-limit 1G";
    assert_transcript("grundy-undecided", lines, Some(3));
}

#[test]
fn a_table_that_is_cut_short_is_still_json_and_spoils_no_file() {
    let folder = tempdir().unwrap();
    let long = "grundy table 0.76 --to 3e6 --time-limit 0.2";
    let (status, result) = json(folder.path(), long);
    assert_eq!(
        (status, &result["last"], &result["undecided"]["reason"]),
        (3, &Value::Null, &json!("time"))
    );
    assert!(result["values"].is_array());

    fs::write(folder.path().join("old.csv"), "old").unwrap();
    assert_eq!(run(folder.path(), &format!("{long} -o old.csv")).status.code(), Some(3));
    assert_eq!(fs::read_to_string(folder.path().join("old.csv")).unwrap(), "old");
}

#[test]
fn every_listing_of_a_table_verifies() {
    let folder = tempdir().unwrap();
    for file in ["table.json", "table.csv", "table.txt --b-file"] {
        assert!(
            run(folder.path(), &format!("grundy table officers --to 5000 -o {file}"))
                .status
                .success()
        );
        let name = file.split(' ').next().unwrap();
        let (status, result) =
            json(folder.path(), &format!("grundy verify officers --values {name}"));
        assert_eq!((status, &result["checked"]), (0, &json!(5001)), "{file}");
    }
}

#[test]
fn games_are_played() {
    let games = [
        ("", "hint\n2 from 7\n9 9\n7 from 5\nwhat\ntake the whole heap of 5\n1 1\nall 1\n"),
        ("sub:1..3 5 --second --misere", "4\nhint\n3\n"),
        ("grundy 6", "1\n0 6\nsplit 6 into 3\nsplit 6 into 2 and 4\nquit\n"),
    ];
    let transcript = games.map(|(arguments, typed)| {
        let mut command = command(".".as_ref(), &format!("grundy play {arguments}"));
        let mut game = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        game.stdin.take().unwrap().write_all(typed.as_bytes()).unwrap();
        let output = game.wait_with_output().unwrap();
        assert!(output.status.success());
        format!(
            "$ ludex grundy play {arguments}\n{typed:?}\n{}\n",
            String::from_utf8(output.stdout).unwrap()
        )
    });
    assert_snapshot("grundy-play", &transcript.concat());
}
