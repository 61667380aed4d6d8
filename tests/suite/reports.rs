//! The reports, against their snapshots and the copies in `reports/`.

use std::fs;

use ludex::budget::Budget;
use ludex::report::reports;

use crate::{assert_snapshot, project};

#[test]
fn reports_are_unchanged_and_committed() {
    for file in reports(&Budget::default()).unwrap() {
        if let Some(game) = file.path.strip_suffix(".md") {
            assert_snapshot(&format!("report-{game}"), &file.text);
        }
        let saved =
            fs::read_to_string(project().join("reports").join(&file.path)).unwrap_or_default();
        assert!(saved == file.text, "reports/{} is out of date: run `ludex report`", file.path);
    }
}
