//! `ludex bridge handicap`

use std::path::PathBuf;

use clap::Args;
use ludex::rules::bridge::Seat;
use ludex::solve::bridge::handicap;

use super::Cards;
use super::players::policy;
use super::simulate::Sampling;
use crate::Run;
use crate::failure::{Failure, Status};
use crate::session::Session;

#[derive(Args)]
#[command(after_help = "\
Example:
  ludex bridge handicap club mine.rules double-dummy")]
pub struct Handicap {
    /// Built-in policies or rule files
    #[arg(value_name = "POLICY", default_values = ["random", "rules", "club"])]
    policies: Vec<PathBuf>,

    #[command(flatten)]
    cards: Cards,

    #[command(flatten)]
    sampling: Sampling,
}

impl Run for Handicap {
    fn keys(&self) -> &'static [&'static str] {
        &["policies", "pairings"]
    }

    fn run(&self, session: &Session) -> Result<Status, Failure> {
        let policies = self.policies.iter().map(|name| policy("POLICY", name, &Seat::ALL, session));
        let policies = policies.collect::<Result<Vec<_>, _>>()?;
        let (sample, solved) = (self.sampling.sample(false), self.sampling.sample(true).deals);
        session.show(&handicap(self.cards.deck, &policies, sample, solved, &session.budget)?, None)
    }
}
