//! Impartial games: two players take turns, with the same moves and nothing left to chance.

use std::hash::Hash;

use serde::{Deserialize, Serialize};

/// A game in which both players have the same options, and every play comes to an end.
///
/// A move may break a position into parts that no later move can touch together. Each option is
/// therefore a sum of positions: one as a rule, several after a split, or none. A *heap game* is
/// one whose positions are `u64` sizes, and whose options hold only smaller heaps.
/// `examples/own_heap_game.rs` tabulates, solves and certifies one.
pub trait ImpartialGame {
    /// One independent part of a game in progress.
    type Position: Clone + Ord + Hash;

    /// The name that certificates know the game by.
    const NAME: &'static str;

    /// What each move from `position` leaves of it.
    fn options(
        &self,
        position: &Self::Position,
    ) -> impl IntoIterator<Item = impl IntoIterator<Item = Self::Position>>;
}

/// What the last move is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Convention {
    /// Whoever makes it wins.
    Normal,
    /// Whoever makes it loses.
    Misere,
}

/// Who wins with best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    /// The next player: the one to move.
    N,
    /// The previous player, so the one to move loses.
    P,
}

impl Outcome {
    /// The outcome in normal play of a position with this nimber.
    pub fn of_nimber(nimber: u64) -> Self {
        if nimber == 0 { Self::P } else { Self::N }
    }
}

/// The nimber of a sum whose parts have these `nimbers`, by the Sprague-Grundy theorem: their XOR.
pub fn nim_sum(nimbers: &[u64]) -> u64 {
    nimbers.iter().fold(0, |sum, nimber| sum ^ nimber)
}

/// Why a heap has no Grundy value: one of its options is not made of smaller heaps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a move from the heap of {heap} leaves a heap of {part}, which is no smaller")]
pub struct NotSmaller {
    /// The heap moved from.
    pub heap: u64,
    /// What the move leaves.
    pub part: u64,
}

/// The Grundy value of the heap that follows `values`, straight from the definition: the *mex*,
/// or least whole number that is not the value of an option. A sum's value is the XOR of its
/// parts'.
///
/// ```
/// use ludex::rules::{grundy::Rule, impartial::next_value};
///
/// let kayles: Rule = "kayles".parse()?;
/// assert_eq!(next_value(&kayles, &[0, 1, 2, 3, 1])?, 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// [`NotSmaller`] if `game` is not a heap game.
pub fn next_value(
    game: &impl ImpartialGame<Position = u64>,
    values: &[u32],
) -> Result<u32, NotSmaller> {
    let heap = values.len() as u64;
    let mut seen = vec![false; 64];
    game.options(&heap).into_iter().try_for_each(|option| {
        let mut value = 0;
        for part in option {
            if part >= heap {
                return Err(NotSmaller { heap, part });
            }
            value ^= values[part as usize] as usize;
        }
        if value >= seen.len() {
            seen.resize(2 * value, false);
        }
        seen[value] = true;
        Ok(())
    })?;
    let mex = seen.iter().take_while(|&&seen| seen).count();
    Ok(u32::try_from(mex).expect("a heap has fewer than 2^32 options"))
}
