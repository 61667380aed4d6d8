//! Games of chance and choice, known to mathematicians as Markov decision processes.

use std::hash::Hash;

use serde::{Deserialize, Serialize};

/// A game in which the player picks an action, and chance then picks the next position.
///
/// Play ends in a won position, or is lost in any other that has no action. Positions may repeat;
/// a play that goes on for ever is not a win. `examples/own_dice_game.rs` solves, certifies and
/// checks a game through this trait.
pub trait ChanceGame {
    /// Everything that decides how play can go on.
    type Position: Clone + Eq + Hash;
    /// Something the player can do.
    type Action: Clone + Eq;

    /// The name that certificates know the game by.
    const NAME: &'static str;

    /// Where play begins.
    fn start(&self) -> Self::Position;

    /// Whether the player has won.
    fn is_won(&self, position: &Self::Position) -> bool;

    /// What the player may do in a position that is not won.
    fn actions(&self, position: &Self::Position) -> Vec<Self::Action>;

    /// Where an action can lead, each position with a weight: its probability is its share of the
    /// total weight, as with the faces of a die. An action with no weight at all loses.
    fn outcomes(
        &self,
        position: &Self::Position,
        action: &Self::Action,
    ) -> Vec<(u64, Self::Position)>;

    /// The position that stands for all those symmetric to this one. Solvers and the checker look
    /// only at representatives, so this is part of the rules: it must keep the chance of winning.
    fn representative(&self, position: Self::Position) -> Self::Position {
        position
    }
}

/// Which chance of winning is asked for. The names are those of the PRISM language.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Query {
    /// The highest that any strategy achieves.
    Pmax,
    /// The lowest that any strategy achieves.
    Pmin,
}

/// The outcomes of an action that can happen, as representatives.
pub(crate) fn successors<G: ChanceGame>(
    game: &G,
    position: &G::Position,
    action: &G::Action,
) -> Vec<(u64, G::Position)> {
    let possible = game.outcomes(position, action).into_iter().filter(|(weight, _)| *weight > 0);
    possible.map(|(weight, next)| (weight, game.representative(next))).collect()
}
