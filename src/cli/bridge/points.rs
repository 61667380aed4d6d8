//! `ludex bridge points`

use clap::Args;
use ludex::solve::bridge::points;

use crate::Run;
use crate::failure::{Failure, Status};
use crate::session::Session;

#[derive(Args)]
#[command(after_help = "\
Example:
  ludex bridge points --cards 26")]
pub struct Points {
    /// The cards in a holding: 26 for a partnership [default: one hand]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u32))]
    cards: Option<u32>,

    #[command(flatten)]
    from: super::Cards,
}

impl Run for Points {
    fn keys(&self) -> &'static [&'static str] {
        &["counts"]
    }

    fn run(&self, session: &Session) -> Result<Status, Failure> {
        let deck = self.from.deck;
        let cards = self.cards.map_or(deck.hand_size(), |cards| cards as usize);
        session.show(&points(deck, cards).map_err(|error| Failure::flag("--cards", error))?, None)
    }
}
