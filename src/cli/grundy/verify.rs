//! `ludex grundy verify`

use std::io::Read;
use std::path::{Path, PathBuf};

use clap::{ArgGroup, Args};
use ludex::input::values::{self, Claims, Hints, MAX_BYTES, ValuesError};
use ludex::report::grundy::{ComparisonPage, PeriodVerdictPage};
use ludex::solve::grundy::{Certificate, Meaning, period, verify_period, verify_values};

use super::{Game, certify, certify_table, heap};
use crate::failure::{Failure, Status};
use crate::session::Session;
use crate::{Run, files};

/// About how much memory reading takes, for each byte of a file of short values.
const MEMORY_PER_BYTE: f64 = 36.0;

#[derive(Args)]
#[command(group(ArgGroup::new("claim").required(true).args(["values", "period"])))]
#[command(after_help = "\
A file may be a list of values from heap 0, JSON, an OEIS b-file, or CSV or TSV from a spreadsheet.
The exit status is 1 if the claim is false.

Examples:
  ludex grundy verify sub:2,5,7 --values mine.csv
  echo 0 1 0 1 2 3 2 | ludex grundy verify sub:1,3,4 --values -
  ludex grundy verify kayles --period 12 --preperiod 71")]
pub struct Verify {
    #[command(flatten)]
    game: Game,

    /// A file of claimed values, or - for standard input
    #[arg(long, value_name = "FILE")]
    values: Option<PathBuf>,

    /// The column of values, by name or by number from 1
    #[arg(long, value_name = "NAME", conflicts_with = "period")]
    column: Option<String>,

    /// The column of heaps, in the same way
    #[arg(long, value_name = "NAME", conflicts_with = "period")]
    heap_column: Option<String>,

    /// The heap of the first value [default: the file's own number, or else 0]
    #[arg(long, value_name = "N", conflicts_with = "period", allow_hyphen_values = true)]
    #[arg(value_parser = heap)]
    start: Option<u64>,

    /// The file holds outcomes: N, W or 1 where the player to move wins, and otherwise P, L or 0
    #[arg(long, conflicts_with = "period")]
    outcomes: bool,

    /// A claimed period of the values
    #[arg(long, value_name = "P", allow_hyphen_values = true, value_parser = positive)]
    period: Option<u64>,

    /// The heap from which that period is claimed [default: from anywhere]
    #[arg(long, value_name = "N", conflicts_with = "values", allow_hyphen_values = true)]
    #[arg(value_parser = heap)]
    preperiod: Option<u64>,
}

fn positive(text: &str) -> Result<u64, &'static str> {
    heap(text)
        .and_then(|period| if period > 0 { Ok(period) } else { Err("a period is at least 1") })
}

impl Run for Verify {
    fn keys(&self) -> &'static [&'static str] {
        if self.values.is_some() {
            &["holds", "checked", "first_mismatch"]
        } else {
            &["holds", "least"]
        }
    }

    fn certifies(&self) -> bool {
        true
    }

    fn run(&self, session: &Session) -> Result<Status, Failure> {
        match (&self.values, self.period) {
            (Some(file), _) => self.verify_values(file, session),
            (None, period) => self.verify_period(period.expect("clap requires a claim"), session),
        }
    }
}

impl Verify {
    fn verify_values(&self, file: &Path, session: &Session) -> Result<Status, Failure> {
        let (rule, budget) = (&self.game.rule, &session.budget);
        session.keep(file, "the file of values")?;
        let claims = self.read(file, session)?;
        let meaning = if self.outcomes { Meaning::Wins } else { Meaning::Values };
        let last = claims.entries.last().map_or(0, |(heap, _)| *heap);
        let mut page =
            ComparisonPage::new(verify_values(rule, &claims.entries, meaning, budget)?, claims);
        page.certificate = certify_table(session, rule, last)?;
        let complaint =
            page.comparison.first_mismatch.is_some().then(|| format!("wrong: {}", page.finding()));
        session.show(&page, complaint)
    }

    fn read(&self, file: &Path, session: &Session) -> Result<Claims, Failure> {
        let mut bytes = Vec::new();
        let read = files::open(file)?.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes);
        read.map_err(|error| Failure::reading(file, &error))?;
        if bytes.len() <= MAX_BYTES {
            session
                .budget
                .hold(bytes.len() as f64 * MEMORY_PER_BYTE, || "reading the values".to_owned())?;
        }
        let (column, heap_column) = (self.column.clone(), self.heap_column.clone());
        let hints = Hints { column, heap_column, start: self.start, outcomes: self.outcomes };
        values::read(&String::from_utf8_lossy(&bytes), &hints).map_err(|error| {
            let remedy = match error {
                ValuesError::Outcome { .. } => "; --outcomes checks a table of outcomes",
                ValuesError::Columns(_) => "; say which with --column",
                ValuesError::HeapColumns(_) => "; say which with --heap-column",
                ValuesError::Repeated { .. } => "; --column and --heap-column choose other columns",
                ValuesError::RowNumbers => "; give the first value's heap with --start",
                _ => "",
            };
            Failure::BadInput(format!("{}: {error}{remedy}", files::name(file)))
        })
    }

    fn verify_period(&self, claimed: u64, session: &Session) -> Result<Status, Failure> {
        let (rule, budget) = (&self.game.rule, &session.budget);
        let page = PeriodVerdictPage(verify_period(rule, claimed, self.preperiod, budget)?);
        let found = page.0.proved.and(session.certificate()).map(|_| period(rule, None, budget));
        certify(session, || Ok(found.as_ref().and_then(Certificate::of_period)))?;
        session.show(&page, (!page.0.holds).then(|| format!("wrong: {}", page.finding())))
    }
}
