//! `ludex check`

use std::path::PathBuf;

use clap::Args;
use ludex::check::{CheckError, Rejection, check};

use crate::failure::{Failure, Status};
use crate::session::Session;
use crate::{Run, files};

#[derive(Args)]
#[command(after_help = "\
Example:
  ludex orchard solve --certificate orchard.jsonl
  ludex check orchard.jsonl")]
pub struct Check {
    /// The certificate, or - for standard input
    #[arg(value_name = "CERTIFICATE")]
    file: PathBuf,
}

impl Run for Check {
    fn keys(&self) -> &'static [&'static str] {
        &["valid", "claim"]
    }

    fn run(&self, session: &Session) -> Result<Status, Failure> {
        let name = files::name(&self.file);
        session.keep(&self.file, "the certificate")?;
        let checked =
            check(files::open(&self.file)?, &session.budget).map_err(|error| match error {
                CheckError::Stopped(stopped) => stopped.into(),
                CheckError::Io(error) => Failure::reading(&self.file, &error),
                error => Failure::BadInput(format!("{name}: {error}")),
            })?;
        let complaint =
            |Rejection { line, reason }: &_| format!("rejected: {name}, line {line}: {reason}");
        session.show(&checked, checked.rejection.as_ref().map(complaint))
    }
}
