//! `ludex grundy solve`

use clap::Args;
use ludex::report::grundy::SolutionPage;
use ludex::rules::impartial::Convention;
use ludex::solve::grundy::{Certificate, solve};

use super::{Game, certify, heap};
use crate::Run;
use crate::failure::{Failure, Status};
use crate::session::Session;

#[derive(Args)]
#[command(after_help = "\
Examples:
  ludex grundy solve nim 1 3 5 7 --misere
  ludex grundy solve sub:2,5,7 10 13 1e18
  ludex grundy solve kayles 9 20 --certificate kayles.jsonl")]
pub struct Solve {
    #[command(flatten)]
    game: Game,

    /// The size of each heap
    #[arg(value_name = "HEAP", required = true, allow_negative_numbers = true, value_parser = heap)]
    heaps: Vec<u64>,

    /// Whoever makes the last move loses
    #[arg(long, alias = "misère")]
    misere: bool,
}

impl Run for Solve {
    fn keys(&self) -> &'static [&'static str] {
        &["outcome", "nimber", "winning_moves", "truncated"]
    }

    fn certifies(&self) -> bool {
        true
    }

    fn run(&self, session: &Session) -> Result<Status, Failure> {
        if self.misere && session.certificate().is_some() {
            return Err(Failure::flag(
                "--certificate",
                "only normal play has one, so leave out --misere",
            ));
        }
        let convention = if self.misere { Convention::Misere } else { Convention::Normal };
        let mut page =
            SolutionPage::new(solve(&self.game.rule, &self.heaps, convention, &session.budget)?);
        page.certificate =
            certify(session, || Ok(Certificate::of_solution(&page.solution, &session.budget)?))?;
        session.show(&page, None)
    }
}
