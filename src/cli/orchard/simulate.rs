//! `ludex orchard simulate`

use std::num::NonZeroU64;

use clap::Args;
use ludex::solve::orchard::simulate;

use super::rules::Game;
use crate::Run;
use crate::failure::{Failure, Status};
use crate::session::Session;

#[derive(Args)]
#[command(after_help = "\
Example:
  ludex orchard simulate --games 100000 --seed 7 --strategy random")]
pub struct Simulate {
    /// How many games to play
    #[arg(long, value_name = "N", default_value = "1000000", allow_negative_numbers = true)]
    #[arg(value_parser = games)]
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

fn games(text: &str) -> Result<NonZeroU64, &'static str> {
    text.trim().parse().map_err(|_| "expected a whole number of at least 1, such as 1000000")
}

fn seed(text: &str) -> Result<u64, String> {
    text.trim().parse().map_err(|_| format!("expected a whole number from 0 to {}", u64::MAX))
}
