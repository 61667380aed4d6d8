//! `ludex angel solve`

use std::time::Duration;

use clap::Args;
use ludex::report::angel::SolutionPage;
use ludex::rules::angel::{Arena, Chase, Piece};
use ludex::solve::angel::solve;

use super::chase::within;
use super::size;
use crate::Run;
use crate::failure::{Failure, Status};
use crate::session::Session;

#[derive(Args)]
#[command(after_help = "\
The piece starts in the middle, has to move, and wins by landing on the edge. Without --time-limit,
the search gives up after a minute.

Examples:
  ludex angel solve --piece duke --board 8x8
  ludex angel solve --piece king --board 9x9 --burns 2 --certificate king.jsonl")]
pub struct Solve {
    /// duke, king, knight, or an angel with its power, such as angel2
    #[arg(long)]
    piece: Piece,

    /// The width and the height, each up to 45
    #[arg(long, value_name = "WxH", allow_hyphen_values = true, value_parser = size)]
    board: [u32; 2],

    /// The squares that the devil burns in a turn
    #[arg(long, value_name = "B", default_value_t = 1, allow_negative_numbers = true)]
    #[arg(value_parser = within(Chase::BURNS))]
    burns: u32,
}

impl Run for Solve {
    fn keys(&self) -> &'static [&'static str] {
        &["angel_first", "devil_first"]
    }

    fn certifies(&self) -> bool {
        true
    }

    fn time_limit(&self) -> Option<Duration> {
        Some(Duration::from_secs(60))
    }

    fn run(&self, session: &Session) -> Result<Status, Failure> {
        let arena = Arena::new(self.piece, self.board, self.burns);
        let solved = solve(&arena.map_err(|flaw| Failure::flag("--board", flaw))?, &session.budget);
        let mut page = SolutionPage { solution: solved.solution.clone(), certificate: None };
        let stopped = page.solution.undecided.clone();
        let ending = session.certify(stopped, |out| solved.certify(out, &session.budget).map(drop));
        (page.certificate, page.solution.undecided) = (ending.certificate(), ending.stopped());
        session.conclude(&page, ending, self)
    }
}
