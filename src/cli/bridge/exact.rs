//! `ludex bridge exact`

use clap::Args;
use ludex::budget::Stopped;
use ludex::solve::bridge::exact;

use super::Cards;
use super::players::Sides;
use crate::Run;
use crate::failure::{Failure, Status};
use crate::session::Session;

#[derive(Args)]
#[command(after_help = "\
Decks of 12 cards take a moment, and those of 16 take seconds or minutes.

Example:
  ludex bridge exact --deck 3x4 --ns rules --ew random")]
pub struct Exact {
    #[command(flatten)]
    cards: Cards,

    #[command(flatten)]
    sides: Sides,
}

impl Run for Exact {
    fn keys(&self) -> &'static [&'static str] {
        &["mean", "tricks", "pooled_variance", "by_points", "fit"]
    }

    fn size_flags(&self) -> Option<&'static str> {
        Some("--deck")
    }

    fn run(&self, session: &Session) -> Result<Status, Failure> {
        let deck = self.cards.deck;
        match exact(deck, &self.sides.players(session)?, &session.budget) {
            Ok(census) => session.show(&census, None),
            Err(Stopped::Cancelled) => Err(Stopped::Cancelled.into()),
            Err(stopped) => {
                let status = session.explain(stopped.into(), self);
                session.say(&format!(
                    "note: `ludex bridge simulate --deck {deck}` estimates the same figures"
                ));
                Ok(status)
            }
        }
    }
}
