//! `ludex grundy survey`

use std::ops::RangeInclusive;

use clap::Args;
use ludex::report::Format;
use ludex::report::grundy::SurveyPage;
use ludex::solve::grundy::{Family, Shard, survey};

use super::heap;
use crate::Run;
use crate::failure::{Failure, Status};
use crate::session::Session;

/// The last heap searched by default in a subtraction game, and in an octal one.
const SET_HEAPS: u64 = 1_000_000_000;
const CODE_HEAPS: u64 = 100_000;

#[derive(Args)]
#[command(after_help = "\
The result is CSV unless --format says otherwise; --format text shows just the records.

Examples:
  ludex grundy survey sub --size 3 --within 1..40
  ludex grundy survey 0.xx --format text
  parallel ludex grundy survey sub --size 5 --within 1..60 --shard {}/8 -o part{}.csv ::: {1..8}")]
pub struct Survey {
    /// `sub` for subtraction sets, or an octal code with x for each digit that varies, such as
    /// 0.xxx
    family: String,

    /// How many members each set has
    #[arg(long, value_name = "K", allow_hyphen_values = true, value_parser = heap)]
    size: Option<u64>,

    /// The range that the members come from
    #[arg(long, value_name = "A..B", allow_hyphen_values = true, value_parser = range)]
    within: Option<RangeInclusive<u64>>,

    /// The last heap to look at in each game [default: 1e9 for sets, 100000 for codes]
    #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = heap)]
    to: Option<u64>,

    /// Do only every Nth game, starting with game I; count I from 1 to N, or from 0 to N-1
    #[arg(long, value_name = "I/N", default_value = "1/1", allow_hyphen_values = true)]
    #[arg(value_parser = shard)]
    shard: Shard,
}

fn range(text: &str) -> Result<RangeInclusive<u64>, &'static str> {
    let ends =
        text.split_once("..").and_then(|(first, last)| Some(heap(first).ok()?..=heap(last).ok()?));
    ends.ok_or("expected a range such as 1..40")
}

fn shard(text: &str) -> Result<Shard, &'static str> {
    let shard = text
        .split_once('/')
        .and_then(|(number, of)| Shard::new(heap(number).ok()?, heap(of).ok()?));
    shard.ok_or("expected I/N with I at most N, such as 3/8")
}

impl Survey {
    /// The family, and how far to search its games by default.
    fn family(&self) -> Result<(Family, u64), Failure> {
        let is_sets = self.family.trim_end_matches(':').eq_ignore_ascii_case("sub");
        let (family, heaps) = match (is_sets, self.size, self.within.clone()) {
            (true, Some(size), Some(within)) => (Family::sets(size, within), SET_HEAPS),
            (true, ..) => {
                return Err(Failure::flag(
                    "sub",
                    "give --size and --within, as in --size 3 --within 1..40",
                ));
            }
            (false, None, None) => (Family::codes(&self.family), CODE_HEAPS),
            (false, ..) => {
                return Err(Failure::flag(
                    &self.family,
                    "--size and --within go with the family `sub`",
                ));
            }
        };
        let flags = if is_sets { "--size and --within" } else { &self.family };
        Ok((family.map_err(|error| Failure::flag(flags, error))?, heaps))
    }
}

impl Run for Survey {
    fn keys(&self) -> &'static [&'static str] {
        &["rows"]
    }

    fn format(&self) -> Format {
        Format::Csv
    }

    fn run(&self, session: &Session) -> Result<Status, Failure> {
        let (family, heaps) = self.family()?;
        let page =
            SurveyPage(survey(&family, self.shard, self.to.unwrap_or(heaps), &session.budget)?);
        session.show(&page, None)?;
        Ok(page
            .0
            .stopped
            .as_ref()
            .map_or(Status::Answered, |stopped| session.stopped(stopped, self)))
    }
}
