//! `ludex bridge`

mod exact;
mod handicap;
mod players;
mod points;
mod simulate;
mod solve;

use clap::{Args, Subcommand};
use ludex::rules::bridge::Deck;

use crate::Run;

pub const HELP: &str = "\
A policy is random, rules, rules-fixed, club, double-dummy, or a file of rules such as:
  if an opponent is winning: play the cheapest winner
  play the lowest card

Examples:
  ludex bridge exact --deck 3x4 --policy rules
  ludex bridge simulate --ns mine.rules --ew club
  ludex bridge solve \"N:A2..3. 54..2. Q3.2.. KJ.A..\" --leads --line
  ludex bridge solve --file boards.pbn --table";

#[derive(Subcommand)]
pub enum Command {
    /// Tricks against points and card values, over every deal of a small deck
    Exact(exact::Exact),
    /// The same from a seeded sample, for any deck
    Simulate(simulate::Simulate),
    /// Mean tricks for every pairing of some policies
    Handicap(handicap::Handicap),
    /// The exact distribution of honour points
    Points(points::Points),
    /// The tricks with best play and all hands in view (double dummy)
    Solve(solve::Solve),
}

impl Command {
    pub fn as_run(&self) -> &dyn Run {
        match self {
            Self::Exact(command) => command,
            Self::Simulate(command) => command,
            Self::Handicap(command) => command,
            Self::Points(command) => command,
            Self::Solve(command) => command,
        }
    }
}

#[derive(Args)]
struct Cards {
    /// The numbers of suits and of ranks, with 4 to 64 cards in all
    #[arg(long, value_name = "CxNC", default_value = "4x13", allow_hyphen_values = true)]
    deck: Deck,
}
