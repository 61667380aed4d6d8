//! The pages of bridge card play, and their report.

mod article;
mod census;
mod claims;
mod handicap;
mod points;
mod simulation;
mod solution;
mod statistics;

pub use article::article;
pub use simulation::DealRows;
pub use solution::{Answer, DealPage, FilePage};

use super::document::{Figure, figure};
use super::numbers::counted;
use crate::rules::bridge::Deck;
use crate::solve::bridge::Players;

fn deck_figure(deck: Deck) -> Figure {
    let undealt = match deck.size() % 4 {
        0 => String::new(),
        cards => format!(", and {cards} not dealt"),
    };
    let hand = counted(deck.hand_size() as u64, "card");
    figure("Deck", format!("{deck}: {hand} a hand{undealt}"))
}

fn setting(deck: Deck, players: &Players) -> [Figure; 3] {
    [
        deck_figure(deck),
        figure("North-South", &*players.ns.name),
        figure("East-West", &*players.ew.name),
    ]
}
