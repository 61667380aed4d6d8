//! How a command ends.

use std::io;
use std::path::Path;

use ludex::budget::Stopped;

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
    Undecided(Stopped),
    /// Whoever was reading the output has stopped.
    ClosedPipe,
}

impl Failure {
    pub fn flag(flag: &str, problem: impl std::fmt::Display) -> Self {
        Self::BadInput(format!("{flag}: {problem}"))
    }

    pub fn reading(path: &Path, error: &io::Error) -> Self {
        Self::BadInput(format!("cannot read {}: {error}", path.display()))
    }

    pub fn writing(flag: &str, path: &Path, error: &io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ if path == "-" => Self::BadInput(format!("cannot write to standard output: {error}")),
            _ => Self::flag(flag, format!("cannot write {}: {error}", path.display())),
        }
    }
}

impl From<Stopped> for Failure {
    fn from(stopped: Stopped) -> Self {
        Self::Undecided(stopped)
    }
}

/// What stopped the work, and the flag that would let it go further.
pub fn with_remedy(stopped: &Stopped) -> String {
    let remedy = match stopped {
        Stopped::Time { .. } => "; --time-limit raises it",
        Stopped::TooSlow { .. } => "; give a --time-limit that long to start it anyway",
        Stopped::Memory { .. } => "; --memory-limit raises it",
        Stopped::TooLarge { .. } | Stopped::Cancelled => "",
    };
    format!("undecided: {stopped}{remedy}")
}
