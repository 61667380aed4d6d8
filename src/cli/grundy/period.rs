//! `ludex grundy period`

use clap::Args;
use ludex::report::grundy::PeriodPage;
use ludex::solve::grundy::{Certificate, Finding, period};

use super::{Game, certify, heap};
use crate::Run;
use crate::failure::{Failure, Status};
use crate::session::Session;

#[derive(Args)]
#[command(after_help = "\
The exit status is 3 unless a period is proved.

Examples:
  ludex grundy period sub:2,5,7
  ludex grundy period kayles --certificate kayles.jsonl
  ludex grundy period officers --to 1e6")]
pub struct Period {
    #[command(flatten)]
    game: Game,

    /// The last heap to look at [default: as far as --time-limit allows, or else 10 seconds]
    #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = heap)]
    to: Option<u64>,
}

impl Run for Period {
    fn keys(&self) -> &'static [&'static str] {
        &["preperiod", "period", "outcome_preperiod", "outcome_period"]
    }

    fn certifies(&self) -> bool {
        true
    }

    fn run(&self, session: &Session) -> Result<Status, Failure> {
        let mut page = PeriodPage::new(period(&self.game.rule, self.to, &session.budget));
        page.certificate = certify(session, || Ok(Certificate::of_period(&page.found)))?;
        session.show(&page, None)?;
        Ok(match &page.found.values {
            Finding::Periodic(_) => Status::Answered,
            Finding::Undecided { stopped, .. } => session.stopped(stopped, self),
            Finding::Aperiodic | Finding::Unprovable => Status::Undecided,
        })
    }
}
