//! `ludex angel search`

use clap::Args;
use ludex::budget::Stopped;
use ludex::report::angel::SearchPage;
use ludex::solve::angel::search;

use super::chase::{Powers, positive};
use crate::Run;
use crate::failure::{Failure, Status};
use crate::session::Session;

#[derive(Args)]
#[command(after_help = "\
The search uses under 1 GB unless --memory-limit gives it more. With --time-limit it goes as deep as
it can, and reports that much. The exit status is 1 only if a claim fails that has to hold.

Examples:
  ludex angel search --depth 12
  ludex angel search --depth 8 --burns 2 --pace steady
  ludex angel search --depth 30 --time-limit 10")]
pub struct Search {
    /// The turns to search, up to 60
    #[arg(long, value_name = "T", allow_negative_numbers = true, value_parser = positive)]
    depth: usize,

    #[command(flatten)]
    powers: Powers,
}

impl Run for Search {
    fn keys(&self) -> &'static [&'static str] {
        &["turns", "failures"]
    }

    fn size_flags(&self) -> Option<&'static str> {
        Some("--depth")
    }

    fn run(&self, session: &Session) -> Result<Status, Failure> {
        let found = search(self.powers.chase(), self.depth, &session.budget);
        let page = SearchPage::new(found.map_err(|flaw| Failure::BadInput(flaw.to_string()))?);
        let stopped = match page.search.undecided.clone() {
            Some(stopped) if stopped == Stopped::Cancelled || page.search.turns.is_empty() => {
                return Err(stopped.into());
            }
            stopped => stopped,
        };
        let status = session.show(&page, page.complaint())?;
        if matches!(stopped, Some(Stopped::TooSlow { .. })) {
            session.say("note: with any --time-limit, the search goes as deep as that allows");
        }
        let undecided = stopped.map(|stopped| session.stopped(&stopped, self));
        Ok(undecided.filter(|_| status == Status::Answered).unwrap_or(status))
    }
}
