//! `ludex mancala solve`

use clap::Args;
use ludex::report::mancala::SolutionPage;
use ludex::solve::loopy::Goal;
use ludex::solve::mancala::solve;

use super::play::Current;
use crate::Run;
use crate::failure::{Failure, Status};
use crate::session::Session;

#[derive(Args)]
#[command(after_help = "\
A search that reaches a limit has exit status 3, and says what it did prove.

Examples:
  ludex mancala solve nchuwa --distance
  ludex mancala solve msuwa --certificate msuwa.jsonl
  ludex mancala solve njombwa --position \"1,0/1,0/2,2/0,0 S\"
  ludex mancala solve njombwa61 --time-limit 10")]
pub struct Solve {
    #[command(flatten)]
    current: Current,

    /// Also find the shortest win, or the longest defence; this can take far longer
    #[arg(long)]
    distance: bool,
}

impl Run for Solve {
    fn keys(&self) -> &'static [&'static str] {
        &["outcome", "distance", "best_move"]
    }

    fn certifies(&self) -> bool {
        true
    }

    fn run(&self, session: &Session) -> Result<Status, Failure> {
        let (setting, budget) = (self.current.setting(session)?, &session.budget);
        let rules = setting.rules;
        let goal = Goal { distance: self.distance, certificate: session.certificate().is_some() };
        let solved = solve(&rules, &setting.position, goal, budget)?;
        let mut page =
            SolutionPage { setting, solution: solved.solution.clone(), certificate: None };
        let stopped = page.solution.undecided.clone();
        let ending = session.certify(stopped, |out| solved.certify(out, budget).map(drop));
        (page.certificate, page.solution.undecided) = (ending.certificate(), ending.stopped());
        session.conclude(&page, ending, self)
    }
}
