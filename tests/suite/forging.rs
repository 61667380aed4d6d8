//! Stored certificates, and ways to tamper with them. Each is named as in `tests/data/`.

use std::fs;

use itertools::Itertools;
use ludex::budget::Budget;
use ludex::check::{Checked, check};
use serde_json::Value;

use crate::{assert_snapshot, project};

pub fn stored(name: &str) -> String {
    fs::read_to_string(project().join(format!("tests/data/{name}-v1.jsonl"))).unwrap()
}

pub fn checked(certificate: &str) -> Checked {
    check(certificate.as_bytes(), &Budget::default()).unwrap()
}

pub fn forged(name: &str, change: impl Fn(&mut Vec<Value>)) -> String {
    let mut lines = stored(name).lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    change(&mut lines);
    lines.iter().join("\n")
}

/// The certificate with another `value` at `path` on one `line`.
pub fn set(name: &str, line: usize, path: &str, value: Value) -> String {
    forged(name, |lines| *lines[line - 1].pointer_mut(path).unwrap() = value.clone())
}

/// Each forgery has to be rejected, for the reason that the `snapshot` has.
pub fn assert_rejected(snapshot: &str, forgeries: &[(&str, String)]) {
    let reasons = forgeries.iter().map(|(name, certificate)| {
        let flaw = checked(certificate).rejection.unwrap_or_else(|| panic!("accepted: {name}"));
        format!("{name}: line {}: {}\n", flaw.line, flaw.reason)
    });
    assert_snapshot(snapshot, &String::from_iter(reasons));
}

pub fn assert_rejected_if_cut_off(name: &str) {
    let certificate = stored(name);
    let cuts = certificate.find('\n').unwrap()..certificate.trim_end().len();
    assert!(cuts.step_by(7).all(|length| !checked(&certificate[..length]).valid));
}
