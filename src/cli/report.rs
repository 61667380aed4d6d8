//! `ludex report`

use std::path::{Path, PathBuf};
use std::{fs, io};

use clap::Args;
use ludex::report::{Block, Document, Page, Precision, ReportFile, SUBJECTS, Sheet, Subject};
use serde::Serialize;
use similar::TextDiff;

use crate::Run;
use crate::failure::{Failure, Status};
use crate::session::Session;

/// How much of each file's differences is shown to a person.
const DIFF_LINES: usize = 40;
const DIFF_COLUMNS: usize = 400;

#[derive(Args)]
pub struct Report {
    /// The games to report on [default: all]
    #[arg(value_name = "GAME", value_parser = SUBJECTS.map(|subject| subject.name))]
    games: Vec<String>,

    /// The folder that holds the reports
    #[arg(long, default_value = "reports")]
    dir: PathBuf,

    /// Write nothing; show what differs, and exit with status 1 if anything does
    #[arg(long)]
    check: bool,
}

/// The files that were written or checked.
#[derive(Serialize)]
struct Outcome {
    /// Whether the folder now matches what Ludex computes.
    current: bool,
    files: Vec<FileOutcome>,
}

#[derive(Serialize)]
struct FileOutcome {
    path: String,
    state: State,
    /// From the saved file to the computed one, in unified form.
    diff: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum State {
    Written,
    Current,
    Differs,
    Missing,
}

impl State {
    fn word(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

impl Run for Report {
    fn keys(&self) -> &'static [&'static str] {
        &["current", "files"]
    }

    fn run(&self, session: &Session) -> Result<Status, Failure> {
        let mut outcome = Outcome { current: true, files: Vec::new() };
        let is_wanted = |subject: &&Subject| {
            self.games.is_empty() || self.games.iter().any(|game| game == subject.name)
        };
        let reports =
            SUBJECTS.iter().filter(is_wanted).map(|subject| subject.report(&session.budget));
        for ReportFile { path, text } in reports.collect::<Result<Vec<_>, _>>()?.concat() {
            let path = self.dir.join(path);
            let (state, diff) =
                if self.check { compare(&path, &text)? } else { write(&path, &text, session)? };
            outcome.current &= matches!(state, State::Written | State::Current);
            outcome.files.push(FileOutcome { path: path.display().to_string(), state, diff });
        }
        session.show(&outcome, (!outcome.current).then(|| outcome.summary()))
    }
}

fn write(path: &Path, text: &str, session: &Session) -> Result<(State, Option<String>), Failure> {
    let destination = session.destination("--dir", path);
    path.parent()
        .map_or(Ok(()), fs::create_dir_all)
        .map_err(|error| destination.failure(&error))?;
    destination.write_text(text)?;
    Ok((State::Written, None))
}

fn compare(path: &Path, text: &str) -> Result<(State, Option<String>), Failure> {
    let saved = match fs::read(path) {
        Ok(saved) => saved,
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok((State::Missing, None)),
        Err(error) => return Err(Failure::reading(path, &error)),
    };
    // Git on Windows checks text out with carriage returns.
    let saved = String::from_utf8_lossy(&saved).replace("\r\n", "\n");
    if saved == text {
        return Ok((State::Current, None));
    }
    let diff = TextDiff::from_lines(saved.as_str(), text);
    Ok((
        State::Differs,
        Some(diff.unified_diff().context_radius(0).header("saved", "computed").to_string()),
    ))
}

impl Outcome {
    fn summary(&self) -> String {
        let count = |state| self.files.iter().filter(|file| file.state == state).count();
        match (self.files.len(), count(State::Written), count(State::Current)) {
            (_, written @ 1.., _) => format!("Wrote {written} files."),
            (all, _, current) if current == all => format!("All {all} files are current."),
            (all, _, current) => {
                format!(
                    "Out of date: {} of {all} files. `ludex report` rewrites them.",
                    all - current
                )
            }
        }
    }
}

impl Page for Outcome {
    fn document(&self, _precision: Precision) -> Document {
        let state = |file: &FileOutcome| (file.state.word(), file.path.as_str().into());
        let mut blocks = vec![
            Block::Answer(self.summary().into()),
            Block::Figures(self.files.iter().map(state).collect()),
        ];
        for file in &self.files {
            let Some(diff) = &file.diff else { continue };
            let clip = |line: &str| match line.char_indices().nth(DIFF_COLUMNS) {
                Some((end, _)) => format!("{}…\n", &line[..end]),
                None => format!("{line}\n"),
            };
            let more = diff.lines().nth(DIFF_LINES).map(|_| "…");
            let lines = diff.lines().take(DIFF_LINES).chain(more).map(clip).collect();
            blocks.extend([Block::Heading(file.path.clone()), Block::Listing(lines)]);
        }
        Document { title: "Reports".to_owned(), blocks }
    }

    fn sheet(&self, _precision: Precision) -> Sheet {
        let row = |file: &FileOutcome| vec![file.path.clone(), file.state.word()];
        Sheet::new(&["path", "state"], self.files.iter().map(row))
    }
}
