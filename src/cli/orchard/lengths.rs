//! `ludex orchard lengths`

use clap::Args;
use ludex::report::orchard::LengthsPage;
use ludex::solve::orchard::lengths;

use super::Pace;
use super::rules::{Game, count};
use crate::Run;
use crate::failure::{Failure, Status, with_remedy};
use crate::session::Session;

#[derive(Args)]
#[command(after_help = "\
Examples:
  ludex orchard lengths
  ludex orchard lengths --preset classic --seconds-per-roll 10 -o classic.html")]
pub struct Lengths {
    /// The last roll of the distribution [default: until 99.9% of games are over]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = count)]
    to: Option<u32>,

    #[command(flatten)]
    pace: Pace,

    #[command(flatten)]
    game: Game,
}

impl Run for Lengths {
    fn keys(&self) -> &'static [&'static str] {
        &["rolls", "rolls_given_win", "rolls_given_loss", "win_at", "loss_at"]
    }

    fn size_flags(&self) -> Option<&'static str> {
        Some(super::SIZE_FLAGS)
    }

    fn run(&self, session: &Session) -> Result<Status, Failure> {
        let lengths = lengths(&self.game.orchard()?, self.to, &session.budget)?;
        let page = LengthsPage::new(lengths, self.pace.seconds_per_roll.clone());
        let status = session.show(&page, None)?;
        let Some(stopped) = &page.lengths.undecided else { return Ok(status) };
        session.say(&with_remedy(stopped, self));
        Ok(Status::Undecided)
    }
}
