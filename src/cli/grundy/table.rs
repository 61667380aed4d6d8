//! `ludex grundy table`

use clap::Args;
use ludex::report::Format;
use ludex::report::grundy::{Listing, TablePage, write_listing};
use ludex::solve::grundy::Certificate;

use super::{Game, certify, certify_table, heap};
use crate::Run;
use crate::failure::{Failure, Status};
use crate::session::Session;

#[derive(Args)]
#[command(after_help = "\
Examples:
  ludex grundy table sub:1,3,4 --to 50
  ludex grundy table officers --to 1e6 -o officers.html
  ludex grundy table kayles --to 10000 --b-file -o kayles.txt")]
pub struct Table {
    #[command(flatten)]
    game: Game,

    /// The last heap
    #[arg(long, value_name = "N", default_value = "99", allow_hyphen_values = true)]
    #[arg(value_parser = heap)]
    to: u64,

    /// Give only the last value, the largest, the number of zeros and the sum
    #[arg(long)]
    summary: bool,

    /// Write a heap and its value on each line, as the OEIS takes them
    #[arg(long, conflicts_with = "summary")]
    b_file: bool,
}

impl Run for Table {
    fn keys(&self) -> &'static [&'static str] {
        &["values", "last", "max", "zeros", "sum"][usize::from(self.summary)..]
    }

    fn certifies(&self) -> bool {
        true
    }

    fn size_flags(&self) -> Option<&'static str> {
        Some("--to")
    }

    fn run(&self, session: &Session) -> Result<Status, Failure> {
        let (rule, budget) = (&self.game.rule, &session.budget);
        let listing = match (session.format(), self.b_file) {
            (Format::Text, true) => Some(Listing::BFile),
            (_, true) => {
                return Err(Failure::flag(
                    "--b-file",
                    "a b-file is plain text, so it goes with no other format",
                ));
            }
            (Format::Json, _) if !self.summary => Some(Listing::Json),
            (Format::Csv, _) if !self.summary => Some(Listing::Csv),
            _ => None,
        };
        if let Some(listing) = listing {
            certify_table(session, rule, self.to)?;
            return session.stream(self, |out| write_listing(rule, self.to, listing, out, budget));
        }
        let mut page =
            if self.summary { TablePage::summary } else { TablePage::new }(rule, self.to, budget)?;
        page.certificate = certify(session, || {
            Ok(Some(Certificate::of_table(rule, self.to, page.summary, budget)?))
        })?;
        session.show(&page, None)
    }
}
