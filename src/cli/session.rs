//! One run of a command: its limits, and where its words go.

use std::io::{self, Write};
use std::path::Path;

use ludex::budget::{Budget, Stopped};
use ludex::report::{Format, Page, Precision, render};
use ludex::solve::WriteError;
use serde_json::{Map, Value, json};

use crate::Run;
use crate::failure::{Failure, Status, with_remedy};
use crate::files::Destination;
use crate::interrupt::Interrupt;
use crate::options::Options;
use crate::progress::ProgressBar;

/// A certificate that takes longer than this to check is announced first.
pub const NOTICE_SECONDS: f64 = 2.0;

pub struct Session {
    pub budget: Budget,
    options: Options,
    format: Format,
    interrupt: Interrupt,
    progress: ProgressBar,
}

/// How a search ended, and the writing of its certificate.
pub struct Ending {
    certificate: Option<String>,
    failure: Option<Failure>,
}

impl Ending {
    /// The name of the certificate, if it was written to a file.
    pub fn certificate(&self) -> Option<String> {
        self.certificate.clone()
    }

    /// The limit that cut either short.
    pub fn stopped(&self) -> Option<Stopped> {
        match &self.failure {
            Some(Failure::Undecided(stopped)) => Some(stopped.clone()),
            _ => None,
        }
    }
}

impl Session {
    pub fn new(options: Options, command: &dyn Run) -> Self {
        let (interrupt, progress) = (Interrupt::default(), ProgressBar::new());
        let mut budget = progress.attach(Budget::default().with_cancel_flag(interrupt.flag()));
        if let Some(limit) = options.time_limit.or(command.time_limit()) {
            budget = budget.with_time_limit(limit);
        }
        if let Some(bytes) = options.memory_limit {
            budget = budget.with_memory_limit(bytes);
        }
        let format = options.chosen_format().unwrap_or(command.format());
        Self { budget, options, format, interrupt, progress }
    }

    pub fn format(&self) -> Format {
        self.format
    }

    pub fn precision(&self) -> Precision {
        Precision(self.options.digits.map(usize::from))
    }

    pub fn is_on_standard_output(&self) -> bool {
        self.output().is_standard()
    }

    /// Starts the threads, and refuses now what would fail only after the work was done.
    pub fn prepare(&self, certifies: bool) -> Result<(), Failure> {
        if let Some(certificate) = self.certificate() {
            if !certifies {
                return Err(Failure::flag("--certificate", "this command has no certificate"));
            }
            certificate.probe()?;
            self.output().spare(certificate.path, "the certificate")?;
        }
        self.output().probe()?;
        if self.format == Format::Text && self.options.has_unknown_extension() {
            self.say(
                "note: --output gets plain text; --format chooses json, csv, markdown or html",
            );
        }
        if let Some(threads) = self.options.threads {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.into());
            pool.use_current_thread().build_global().map_err(|e| Failure::flag("--threads", e))?;
        }
        Ok(())
    }

    /// Fails if the result or its certificate would overwrite `path`, which is `what`.
    pub fn keep(&self, path: &Path, what: &str) -> Result<(), Failure> {
        [Some(self.output()), self.certificate()]
            .iter()
            .flatten()
            .try_for_each(|file| file.spare(path, what))
    }

    pub fn destination<'a>(&'a self, flag: &'static str, path: &'a Path) -> Destination<'a> {
        Destination { flag, path, interrupt: &self.interrupt }
    }

    pub fn certificate(&self) -> Option<Destination<'_>> {
        Some(self.destination("--certificate", self.options.certificate.as_ref()?))
    }

    fn output(&self) -> Destination<'_> {
        self.destination("--output", self.options.output.as_deref().unwrap_or(Path::new("-")))
    }

    /// Writes the result. A `complaint` makes the status 1, and is repeated on standard error
    /// unless a person is already reading it.
    pub fn show(&self, page: &impl Page, complaint: Option<String>) -> Result<Status, Failure> {
        let format = self.format;
        self.emit(&render(page, format, self.precision()))?;
        let Some(complaint) = complaint else { return Ok(Status::Answered) };
        if format != Format::Text || !self.output().is_standard() {
            self.say(&complaint);
        }
        Ok(Status::False)
    }

    /// Has `fill` write the certificate of a search, if one is wanted and the search was not
    /// `stopped`. A failure is kept for later, so that it does not cost the user the result.
    pub fn certify(
        &self,
        stopped: Option<Stopped>,
        fill: impl FnOnce(&mut dyn Write) -> Result<(), WriteError>,
    ) -> Ending {
        let file = self.certificate();
        let failure = stopped.map(Failure::from).or_else(|| file.as_ref()?.write(fill).err());
        Ending {
            certificate: file.filter(|_| failure.is_none()).and_then(|file| file.name()),
            failure,
        }
    }

    /// Writes what a search proved, however it ended.
    pub fn conclude(
        &self,
        page: &impl Page,
        ending: Ending,
        command: &dyn Run,
    ) -> Result<Status, Failure> {
        if ending.stopped() != Some(Stopped::Cancelled) {
            self.show(page, None)?;
        }
        match ending.failure {
            None => Ok(Status::Answered),
            Some(Failure::Undecided(stopped)) => {
                if self.certificate().is_some() {
                    self.say("note: no certificate is written");
                }
                Ok(self.stopped(&stopped, command))
            }
            Some(failure) => Err(failure),
        }
    }

    /// Writes a result as `fill` computes it. JSON that is cut short says so itself.
    pub fn stream(
        &self,
        command: &dyn Run,
        fill: impl FnOnce(&mut dyn Write) -> Result<(), WriteError>,
    ) -> Result<Status, Failure> {
        match self.send(fill) {
            Err(Failure::Undecided(stopped)) if self.output().is_stream() => {
                Ok(self.stopped(&stopped, command))
            }
            sent => sent.map(|()| Status::Answered),
        }
    }

    /// Says why the work stopped, and what would let it go further.
    pub fn stopped(&self, stopped: &Stopped, command: &dyn Run) -> Status {
        if *stopped != Stopped::Cancelled {
            self.say(&with_remedy(stopped, command));
        }
        Status::Undecided
    }

    /// Tells the user something that is not part of the result.
    pub fn say(&self, message: &str) {
        self.progress.clear();
        let message = message.replace(char::is_control, " ");
        // There is nowhere left to report a failure to write here.
        let _ = writeln!(io::stderr(), "{message}");
    }

    /// Passes on what was assumed in reading `source`, or the first few such things.
    pub fn note(&self, source: &str, notes: &[String]) {
        notes.iter().take(10).for_each(|note| self.say(&format!("note: in {source}, {note}")));
    }

    /// Says why there is no result. Scripts still get JSON, with the command's keys null.
    pub fn explain(&self, failure: Failure, command: &dyn Run) -> Status {
        match failure {
            Failure::Undecided(Stopped::Cancelled) => Status::Undecided,
            Failure::BadInput(message) => {
                self.say(&format!("error: {message}"));
                Status::BadInput
            }
            Failure::Marked(message, lines) => {
                self.explain(Failure::BadInput(message), command);
                lines.iter().filter(|line| !line.is_empty()).for_each(|line| self.say(line));
                Status::BadInput
            }
            Failure::Undecided(stopped) => {
                self.stopped(&stopped, command);
                if self.format != Format::Json {
                    return Status::Undecided;
                }
                let mut result: Map<_, _> =
                    command.keys().iter().map(|&key| (key.into(), Value::Null)).collect();
                result.insert("undecided".to_owned(), json!(stopped));
                let emitted = self.emit(&format!("{:#}\n", Value::Object(result)));
                emitted
                    .map_or_else(|failure| self.explain(failure, command), |()| Status::Undecided)
            }
        }
    }

    pub fn finish(self) {
        self.progress.clear();
        self.interrupt.honour();
    }

    fn emit(&self, result: &str) -> Result<(), Failure> {
        self.send(|out| Ok(out.write_all(result.as_bytes())?))
    }

    fn send(
        &self,
        fill: impl FnOnce(&mut dyn Write) -> Result<(), WriteError>,
    ) -> Result<(), Failure> {
        self.progress.clear();
        let output = self.output();
        if output.is_standard() && self.certificate().is_some_and(|file| file.is_standard()) {
            // The certificate has standard output to itself, so that it can be piped.
            return match fill(&mut io::stderr()) {
                Err(WriteError::Stopped(stopped)) => Err(stopped.into()),
                _ => Ok(()),
            };
        }
        output.write(fill)
    }
}
