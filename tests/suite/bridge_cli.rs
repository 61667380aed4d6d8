//! `ludex bridge`, run as a user would.

use std::fs;

use tempfile::tempdir;

use crate::cli::{assert_transcript_with, json, run};

const FILES: [(&str, &str); 4] = [
    ("mine.rules", "for West:\n  play highest\n  play lowest\n"),
    ("bad.rules", "# mine\nif third hand: play highest winer\n"),
    (
        "boards.pbn",
        "[Board \"=1<b>\"]\n[Deal \"N:AQ.K.. 54.3.. 32.2.. KJ.A..\"]\n\n[Deal \"E:A... K... .A.. \
         Q...\"]\n",
    ),
    ("broken.pbn", "[Board \"12\"]\n[Dealer \"N\"]\n[Deal \"N:AQ.K.. A4.3.. 32.2.. KJ.A..\"]\n"),
];

#[test]
fn answers() {
    let lines = "bridge exact --deck 3x3 --ns rules --ew mine.rules
        bridge exact --deck 2x4 --policy rules --format csv
        bridge exact --deck 4x1 --format json
        bridge simulate --deck 3x4 --policy club --deals 20000 --seed 5
        bridge simulate --deck 2x3 --ns double-dummy --deals 8 --each -
        bridge handicap random double-dummy --deck 4x4 --deals 500
        bridge points --deck 2x5 --cards 3
        bridge solve 'N:A2..3. 54..2. Q3.2.. KJ.A..' --trump diamonds --leader w --leads --line --table
        bridge solve --deck 1x16 N:15,2 14,3 13,4 12,0 --leads --line --format json
        bridge solve --file boards.pbn --table --leads --format csv
        bridge solve --file boards.pbn --format markdown";
    assert_transcript_with(&FILES, "bridge-answers", lines, Some(0));
}

#[test]
fn bad_input() {
    let lines = "bridge exact --deck 1x3
        bridge exact --deck 5x13
        bridge exact --deck 2x4 --policy rulez
        bridge exact --deck 2x4 --ew bad.rules
        bridge exact --deck 2x4 --policy mine.rules -o mine.rules
        bridge simulate --deals 12
        bridge simulate --policy mine.rules --each mine.rules
        bridge points --cards 53
        bridge solve --file broken.pbn
        bridge solve boards.pbn
        bridge solve 'N:A... K... Q... J...' --trump X
        bridge solve --deck 2x4 'N:A. K. Q. 2.'";
    assert_transcript_with(&FILES, "bridge-bad-input", lines, Some(2));
}

#[test]
fn limits() {
    let lines = "bridge exact
        bridge exact --deck 2x10 --format json
        bridge simulate --policy double-dummy --deals 100000000
        bridge solve --file boards.pbn --time-limit 0";
    assert_transcript_with(&FILES, "bridge-limits", lines, Some(3));
}

#[test]
fn the_rows_of_a_sample_can_be_solved_again() {
    let folder = tempdir().unwrap();
    let line = "bridge simulate --deck 2x14 --policy double-dummy --deals 40 --each rows.csv";
    assert_eq!(json(folder.path(), line).0, 0);
    let (_, solved) = json(folder.path(), "bridge solve --deck 2x14 --file rows.csv");
    let rows = fs::read_to_string(folder.path().join("rows.csv")).unwrap();
    let written = Vec::from_iter(rows.lines().skip(1).map(|row| row.rsplit(',').next().unwrap()));
    let deals = solved["deals"].as_array().unwrap();
    assert_eq!(Vec::from_iter(deals.iter().map(|deal| deal["tricks"].to_string())), written);

    // A run that fails leaves the old rows alone.
    let stopped = run(folder.path(), "bridge simulate --each rows.csv --time-limit 0");
    assert_eq!(stopped.status.code(), Some(3));
    assert_eq!(fs::read_to_string(folder.path().join("rows.csv")).unwrap(), rows);
}
