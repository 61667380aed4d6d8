//! How a command ends.

use std::io;
use std::path::Path;

use ludex::budget::Stopped;

use crate::Run;

/// The exit status.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Answered = 0,
    False = 1,
    BadInput = 2,
    Undecided = 3,
}

/// Why a command has no result.
pub enum Failure {
    /// A message that names the flag or the file at fault.
    BadInput(String),
    /// The same, with lines that show the place.
    Marked(String, [String; 2]),
    Undecided(Stopped),
}

impl Failure {
    pub fn flag(flag: &str, problem: impl std::fmt::Display) -> Self {
        Self::BadInput(format!("{flag}: {problem}"))
    }

    pub fn reading(path: &Path, error: &io::Error) -> Self {
        Self::BadInput(format!("cannot read {}: {error}", path.display()))
    }

    pub fn writing(flag: &str, path: &Path, error: &io::Error) -> Self {
        if path == "-" {
            return Self::BadInput(format!("cannot write to standard output: {error}"));
        }
        Self::flag(flag, format!("cannot write {}: {error}", path.display()))
    }
}

impl From<Stopped> for Failure {
    fn from(stopped: Stopped) -> Self {
        Self::Undecided(stopped)
    }
}

/// What stopped the work, and the flag that would let it go further.
pub fn with_remedy(stopped: &Stopped, command: &dyn Run) -> String {
    let remedy = match (stopped, command.size_flags()) {
        (Stopped::Time { .. }, _) => "; --time-limit raises it".to_owned(),
        (Stopped::TooSlow { .. }, _) => {
            "; give a --time-limit that long to start it anyway".to_owned()
        }
        (Stopped::Memory { .. }, _) => "; --memory-limit raises it".to_owned(),
        (Stopped::NoPeriod { .. }, _) => {
            "; --to or --time-limit lets `ludex grundy period` look further".to_owned()
        }
        (Stopped::TooLarge { .. }, Some(flags)) => format!("; that is fixed, so lower {flags}"),
        (Stopped::TooLarge { .. } | Stopped::Cancelled, _) => String::new(),
    };
    format!("undecided: {stopped}{remedy}")
}
