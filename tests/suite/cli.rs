//! The command line, run as a user would.

use std::fs;
use std::path::Path;
use std::process::{Command, Output, Stdio};

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::assert_snapshot;

const FIRST: &str = "434845789256784110537/688747536000000000000";

pub fn command(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ludex"));
    command.args(shlex::split(arguments).unwrap()).current_dir(folder).env("COLUMNS", "100");
    command
}

pub fn run(folder: &Path, arguments: &str) -> Output {
    command(folder, arguments).output().unwrap()
}

fn status(folder: &Path, arguments: &str) -> i32 {
    run(folder, arguments).status.code().unwrap()
}

pub fn json(folder: &Path, arguments: &str) -> (i32, Value) {
    let output = run(folder, &format!("--format json {arguments}"));
    (output.status.code().unwrap(), serde_json::from_slice(&output.stdout).unwrap())
}

/// Runs each line in one empty folder, and holds all that it prints to a snapshot.
pub fn assert_transcript(name: &str, lines: &str, expected_status: Option<i32>) {
    assert_transcript_with(&[], name, lines, expected_status);
}

/// The same, in a folder that starts with `files`: each a name and its text.
pub fn assert_transcript_with(
    files: &[(&str, &str)],
    name: &str,
    lines: &str,
    expected_status: Option<i32>,
) {
    let (folder, mut transcript) = (tempdir().unwrap(), String::new());
    files.iter().for_each(|(file, text)| fs::write(folder.path().join(file), text).unwrap());
    for line in lines.lines().map(str::trim) {
        let Output { status, stdout, stderr } = run(folder.path(), line);
        let (status, printed) = (status.code().unwrap(), [stdout, stderr].concat());
        assert_eq!(status, expected_status.unwrap_or(status), "{line}");
        transcript += &format!(
            "$ ludex {line}\n{}[status {status}]\n\n",
            String::from_utf8(printed).unwrap()
        );
    }
    assert_snapshot(name, &transcript.replace("For more information, try '--help'.\n", ""));
}

#[test]
fn solve() {
    let lines = "orchard solve --certificate first.jsonl
        check first.jsonl
        orchard solve --preset classic --expect 63% --digits 8
        orchard solve --fruit 3,0,2,4 --raven 2 --expect 28%
        orchard solve --fruit 2,1 --colour-faces 2,1 --raven 3 --strategy fullest
        orchard solve --fruit 1,1 --colour-faces 2,1 --format json
        orchard solve --fruit 3,1 --raven 40 --expect 0.99
        orchard solve --preset classic --fruit 3,1,2,2 --raven 2 --digits 0
        orchard solve --fruit 12 --raven 1 --basket 0 --format csv
        orchard solve --fruit 2,2 --colour-faces 1,0 --basket-faces 0 --format markdown";
    assert_transcript("solve", lines, None);
}

#[test]
fn lengths_sweep_and_simulate() {
    let lines = "orchard lengths
        orchard lengths --trees 1 --fruit 30 --raven-faces 0 --blank-faces 5 --seconds-per-roll 7.5
        orchard lengths --fruit 1,1 --raven 1 --to 2 --format csv
        orchard sweep --fruit 2..5 --raven 3..7 --target 75%
        orchard sweep --fruit 1 --raven 2..3 --format csv
        orchard simulate --games 20000 --seed 3 --strategy random
        orchard simulate --games 10 --raven 12";
    assert_transcript("lengths-sweep-simulate", lines, Some(0));
}

#[test]
fn bad_input() {
    let lines = "orchard solve --raven 0
        orchard solve --fruit -1
        orchard solve --fruit 0,0
        orchard solve --fruit 1..3
        orchard solve --trees 0
        orchard solve --trees 3 --fruit 4,4
        orchard solve --fruit 4,4 --colour-faces 1,1,1
        orchard solve --colour-faces 2,1
        orchard solve --fruit 2,2 --colour-faces 1,0 --basket-faces 0 --raven-faces 0
        orchard solve --strategy greediest
        orchard solve --expect most
        orchard solve --expect 63.14
        orchard solve --threads 0
        orchard solve --time-limit NaN
        orchard solve --memory-limit lots
        orchard solve --output .
        orchard solve --certificate same --output ./same
        orchard lengths --certificate proof.jsonl
        orchard lengths --seconds-per-roll 0
        orchard sweep --fruit 6..1
        orchard sweep --raven 0..3
        orchard sweep --target 75
        orchard simulate --games 0
        check -";
    assert_transcript("bad-input", lines, Some(2));
}

#[test]
fn undecided() {
    let lines = "orchard solve --trees 30 --fruit 200 --raven 500 --format json
        orchard solve --trees 4000000000
        orchard solve --fruit 100 --raven 100 --memory-limit 100M
        orchard solve --raven 10000000 --memory-limit 4G
        orchard lengths --to 4000000000 --memory-limit 4G
        orchard simulate --games 18000000000000000000
        orchard sweep --time-limit 0";
    assert_transcript("undecided", lines, Some(3));
}

#[test]
fn json_comes_with_every_status() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    let (code, result) = json(folder, "orchard solve --expect 64% --certificate proof");
    assert_eq!(
        (code, &result["win"], &result["expectation"]["holds"]),
        (1, &json!(FIRST), &json!(false))
    );

    let (code, result) = json(folder, "check proof");
    assert_eq!(
        (code, &result["valid"], &result["claim"]),
        (0, &json!(true), &json!({ "win": FIRST }))
    );
    let (code, result) = json(folder, "check proof --memory-limit 1k");
    assert_eq!((code, result.get("valid")), (3, Some(&Value::Null)));

    let proof = fs::read_to_string(folder.join("proof")).unwrap();
    fs::write(folder.join("proof"), proof.replacen(FIRST, "63/100", 1)).unwrap();
    let (code, result) = json(folder, "check proof");
    assert_eq!(
        (code, &result["valid"], &result["rejection"]["line"]),
        (1, &json!(false), &json!(1))
    );

    let (_, result) = json(folder, "orchard simulate --games 10 --seed 18446744073709551615");
    assert_eq!((&result["games"], &result["seed"]), (&json!(10), &json!("18446744073709551615")));
}

#[test]
fn certificates_are_read_as_windows_saves_them() {
    let folder = tempdir().unwrap();
    let text =
        format!("\u{feff}{}", include_str!("../data/orchard-v1.jsonl").replace('\n', "\r\n"));
    for bytes in
        [text.clone().into_bytes(), text.encode_utf16().flat_map(u16::to_le_bytes).collect()]
    {
        fs::write(folder.path().join("proof"), bytes).unwrap();
        assert_eq!(status(folder.path(), "check proof"), 0);
    }
}

#[test]
fn a_certificate_can_be_piped() {
    let here = Path::new(".");
    let mut solve = command(here, "orchard solve --certificate -");
    let mut solve = solve.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let check = command(here, "check -").stdin(solve.stdout.take().unwrap()).output().unwrap();
    assert!(solve.wait().unwrap().success() && check.status.success());
}

#[test]
fn a_closed_pipe_is_no_error_and_keeps_the_status() {
    for (flags, is_silent) in [("", true), ("--certificate -", false)] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut solve = command(Path::new("."), &format!("orchard solve --expect 64% {flags}"));
        let output = solve.stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), output.stderr.is_empty()), (Some(1), is_silent));
    }
}

#[test]
fn files_are_written_whole_or_not_at_all() {
    let folder = tempdir().unwrap();
    let (folder, read) =
        (folder.path(), |name| fs::read_to_string(folder.path().join(name)).unwrap());
    assert_eq!(status(folder, "orchard sweep -o page.HTML"), 0);
    assert!(read("page.HTML").starts_with("<!DOCTYPE html>"));

    fs::write(folder.join("proof"), "precious").unwrap();
    assert_eq!(status(folder, "orchard solve --certificate proof --time-limit 0"), 3);
    assert_eq!(status(folder, "check proof --output proof"), 2);
    assert_eq!(status(folder, "orchard solve --output absent/page"), 2);
    assert_eq!((read("proof").as_str(), fs::read_dir(folder).unwrap().count()), ("precious", 2));
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_no_draft() {
    use std::os::unix::process::ExitStatusExt;

    let folder = tempdir().unwrap();
    let mut solve =
        command(folder.path(), "orchard solve --fruit 24 --raven 20 --certificate proof");
    let mut solve = solve.stderr(Stdio::null()).spawn().unwrap();
    let is_filling = |entry: fs::DirEntry| entry.metadata().is_ok_and(|file| file.len() > 0);
    while !fs::read_dir(&folder).unwrap().flatten().any(is_filling) {
        assert!(solve.try_wait().unwrap().is_none(), "it ended without writing");
        std::thread::yield_now();
    }
    Command::new("sh").args(["-c", &format!("kill -INT {}", solve.id())]).status().unwrap();
    assert_eq!(solve.wait().unwrap().signal(), Some(2));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn report_check_shows_what_differs_and_writes_nothing() {
    let folder = tempdir().unwrap();
    let (folder, article) = (folder.path(), folder.path().join("out/orchard.md"));
    assert_eq!(status(folder, "report orchard --dir out --check"), 1);
    assert_eq!(fs::read_dir(folder).unwrap().count(), 0);
    assert_eq!(
        (
            status(folder, "report orchard --dir out"),
            status(folder, "report orchard --dir out --check")
        ),
        (0, 0)
    );

    let altered = fs::read_to_string(&article).unwrap().replace("76.85%", "77.00%");
    fs::write(&article, &altered).unwrap();
    let output = run(folder, "report orchard --dir out --check");
    let shown = String::from_utf8(output.stdout).unwrap();
    assert!(
        output.status.code() == Some(1) && shown.contains("77.00%") && shown.contains("76.85%")
    );
    assert_eq!(fs::read_to_string(&article).unwrap(), altered);
}
