//! `ludex orchard simulate`

use std::num::NonZeroU64;

use clap::Args;
use ludex::solve::orchard::simulate;

use super::rules::Game;
use crate::Run;
use crate::failure::{Failure, Status};
use crate::options::{sample_size, seed};
use crate::session::Session;

#[derive(Args)]
#[command(after_help = "\
Example:
  ludex orchard simulate --games 100000 --seed 7 --strategy random")]
pub struct Simulate {
    /// How many games to play
    #[arg(long, value_name = "N", default_value = "1000000", allow_negative_numbers = true)]
    #[arg(value_parser = sample_size)]
    games: NonZeroU64,

    /// The same seed gives the same games, on any machine
    #[arg(long, value_name = "S", default_value = "1", allow_negative_numbers = true)]
    #[arg(value_parser = seed)]
    seed: u64,

    #[command(flatten)]
    game: Game,
}

impl Run for Simulate {
    fn keys(&self) -> &'static [&'static str] {
        &["win_rate", "standard_error", "win"]
    }

    fn size_flags(&self) -> Option<&'static str> {
        Some(super::SIZE_FLAGS)
    }

    fn run(&self, session: &Session) -> Result<Status, Failure> {
        session
            .show(&simulate(&self.game.orchard()?, self.games, self.seed, &session.budget)?, None)
    }
}
