//! The orchard's pages, and its report.

mod article;
mod claims;
mod closed_forms;
mod lengths;
mod odds;
mod simulation;
mod sweep;

use itertools::Itertools;

use super::numbers::{counted, grouped, listed};
use super::{Board, Pile, Text};
use crate::exact::Fraction;
use crate::rules::orchard::{Position, Strategy, Variant};
pub use article::article;
pub use lengths::LengthsPage;
pub use odds::{Expectation, OddsPage};
pub use sweep::SweepPage;

/// The most trees that are listed or drawn one by one.
const MAX_TREES_SHOWN: usize = 24;

/// A variant's rules, as figures.
pub(super) fn rules(variant: &Variant) -> Vec<(String, Text)> {
    let trees = counted(variant.fruit.len() as u64, "tree");
    let fruit = per_tree(&variant.fruit);
    let steps = counted(variant.raven, "raven step");
    rules_with(format!("{trees} of {fruit} fruit; {steps}"), variant)
}

/// The rules of a variant whose trees and raven are described by `game`.
fn rules_with(game: String, variant: &Variant) -> Vec<(String, Text)> {
    let die = &variant.die;
    let colours = match die.colour.iter().all_equal_value() {
        Ok(&faces) => format!("{} for each colour", counted(faces, "face")),
        Err(_) => format!("{} faces for the colours", per_tree(&die.colour)),
    };
    let others = [(die.basket, "basket"), (die.raven, "raven"), (die.blank, "blank")];
    let others = others.iter().filter(|(faces, _)| *faces > 0).map(|&(n, face)| counted(n, face));
    let basket = match variant.basket {
        _ if !variant.has_basket() => "takes nothing".to_owned(),
        fruit => format!("takes {fruit} fruit, {}", strategy(variant.strategy)),
    };
    let basket = (die.basket > 0).then_some(("Basket", basket));
    let figures = [("Game", game), ("Die", [colours].into_iter().chain(others).join("; "))];
    figures
        .into_iter()
        .chain(basket)
        .map(|(label, value)| (label.to_owned(), value.into()))
        .collect()
}

/// One number for all trees, or each tree's.
fn per_tree(numbers: &[u32]) -> String {
    match numbers.iter().all_equal_value() {
        Ok(&number) => grouped(number),
        Err(_) if numbers.len() <= MAX_TREES_SHOWN => listed(numbers),
        Err(_) => format!("{}…", numbers[..MAX_TREES_SHOWN].iter().join(", ")),
    }
}

fn strategy(strategy: Strategy) -> &'static str {
    match strategy {
        Strategy::Optimal => "chosen optimally",
        Strategy::Worst => "chosen as badly as possible",
        Strategy::Fullest => "from the fullest tree",
        Strategy::Emptiest => "from the emptiest tree",
        Strategy::Random => "from a tree at random",
    }
}

/// Draws a position, with a `note` beside each tree. In a large orchard, only the trees with one.
fn board(
    name: &'static str,
    title: &str,
    position: &Position,
    note: impl Fn(usize) -> String,
) -> Board {
    let tree = |(tree, &count): (usize, &u32)| Pile {
        label: format!("tree {}", tree + 1),
        count,
        colour: Some(tree),
        note: note(tree + 1),
    };
    let shown = |pile: &Pile| position.fruit.len() <= MAX_TREES_SHOWN || !pile.note.is_empty();
    let mut piles = position.fruit.iter().enumerate().map(tree).filter(shown).collect_vec();
    let note = if position.raven == 1 { "step to go" } else { "steps to go" }.to_owned();
    piles.push(Pile { label: "raven".to_owned(), count: position.raven, colour: None, note });
    Board { name, title: title.to_owned(), piles }
}

fn minutes(rolls: &Fraction, seconds_per_roll: &Fraction) -> Fraction {
    rolls.times(&seconds_per_roll.times(&Fraction::new(1, 60)))
}

/// The pace of play in words: `30 seconds a roll`.
fn pace(seconds_per_roll: &Fraction) -> String {
    let seconds = seconds_per_roll.decimal(6);
    let seconds = seconds.trim_end_matches('0').trim_end_matches('.');
    format!("{seconds} second{} a roll", if seconds == "1" { "" } else { "s" })
}
