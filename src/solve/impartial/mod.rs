//! Solving any [`ImpartialGame`] from its rules alone.
//!
//! Nothing here knows a shortcut of any game. For the classic heap games,
//! [`solve::grundy`](super::grundy) is hundreds of times faster.

mod misere;
mod nimber;

use std::io::Write;

use hashbrown::HashMap;
use serde::Serialize;

use super::WriteError;
use super::grundy::write_table;
use crate::budget::{Budget, Stopped};
use crate::rules::impartial::{Convention, ImpartialGame, NotSmaller, Outcome, next_value};

/// Why a game of your own was not solved.
#[derive(Debug, thiserror::Error)]
pub enum SolveError {
    /// The rules allow a play without end.
    #[error("a position can be reached from itself, so play need never end")]
    Endless,
    /// A table was asked of a game that is not a heap game.
    #[error(transparent)]
    NotSmaller(#[from] NotSmaller),
    /// A limit was reached.
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

/// The Grundy values of a heap game, from heap 0 to `last`.
///
/// # Errors
/// [`SolveError`] if an option is not made of smaller heaps, or the budget runs out.
pub fn table(
    game: &impl ImpartialGame<Position = u64>,
    last: u64,
    budget: &Budget,
) -> Result<Vec<u32>, SolveError> {
    budget.hold(8.0 * last as f64, || format!("a table to heap {last}"))?;
    let mut values = Vec::new();
    for heap in 0..=last {
        budget.advance("computing values", heap, Some(last))?;
        values.push(next_value(game, &values)?);
    }
    Ok(values)
}

/// Writes a certificate that `values` is the [`table`] of `game`, for
/// [`check::grundy::check`](crate::check::grundy::check).
///
/// # Errors
/// [`WriteError`] if writing fails.
///
/// # Panics
/// If there are no values.
pub fn certify<G>(game: &G, values: &[u32], mut out: impl Write) -> Result<(), WriteError>
where
    G: ImpartialGame<Position = u64> + Serialize,
{
    write_table(&mut out, G::NAME, game, values)?;
    Ok(out.flush()?)
}

/// A search of a game's positions, which remembers what it has found.
///
/// A *sum* is a game in progress, as a list of its independent parts.
///
/// ```
/// use ludex::budget::Budget;
/// use ludex::rules::grundy::Rule;
/// use ludex::rules::impartial::Convention;
/// use ludex::solve::impartial::Solver;
///
/// let (kayles, budget): (Rule, _) = ("kayles".parse()?, Budget::default());
/// let mut solver = Solver::new(&kayles, &budget);
/// assert_eq!(solver.nimber(&[9])?, 4);
/// assert_eq!(solver.winning_moves(&[5, 5], Convention::Misere)?, [[4, 5]]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solver<'a, G: ImpartialGame> {
    game: &'a G,
    budget: &'a Budget,
    /// A position that is being searched has no nimber yet.
    nimbers: HashMap<G::Position, Option<u64>>,
    misere: misere::Memory<G::Position>,
    /// About how many bytes the tables and the search's stack hold.
    bytes: usize,
}

impl<'a, G: ImpartialGame> Solver<'a, G> {
    /// A solver that knows nothing yet.
    pub fn new(game: &'a G, budget: &'a Budget) -> Self {
        Self { game, budget, nimbers: HashMap::new(), misere: misere::Memory::new(), bytes: 0 }
    }

    /// Who wins `sum`. Misère play has no nimbers, so it searches whole sums, and reaches far less.
    ///
    /// # Errors
    /// [`SolveError`] if play can go on for ever, or the budget runs out.
    pub fn outcome(
        &mut self,
        sum: &[G::Position],
        convention: Convention,
    ) -> Result<Outcome, SolveError> {
        match convention {
            Convention::Normal => self.nimber(sum).map(Outcome::of_nimber),
            Convention::Misere => self.misere_outcome(sum),
        }
    }

    /// The distinct sums that a winning move from `sum` leaves, each sorted, in sorted order.
    ///
    /// # Errors
    /// As for [`outcome`](Self::outcome).
    pub fn winning_moves(
        &mut self,
        sum: &[G::Position],
        convention: Convention,
    ) -> Result<Vec<Vec<G::Position>>, SolveError> {
        let mut moves = Vec::new();
        for (index, part) in sum.iter().enumerate() {
            for option in self.options(part)? {
                let mut next = [&sum[..index], &option, &sum[index + 1..]].concat();
                next.sort();
                if self.outcome(&next, convention)? == Outcome::P {
                    moves.push(next);
                }
            }
        }
        moves.sort();
        moves.dedup();
        Ok(moves)
    }

    fn options(&self, position: &G::Position) -> Result<Vec<Vec<G::Position>>, Stopped> {
        let mut options = Vec::new();
        for option in self.game.options(position) {
            options.push(option.into_iter().collect());
            if options.len().is_multiple_of(1 << 16) {
                self.spend(Self::size_of(&options))?;
            }
        }
        Ok(options)
    }

    fn size_of(options: &[Vec<G::Position>]) -> usize {
        options.len() * (64 + 4 * size_of::<G::Position>())
    }

    /// Fails if the budget has run out, or could not hold `more` bytes as well.
    fn spend(&self, more: usize) -> Result<(), Stopped> {
        let positions = self.nimbers.len() + self.misere.len();
        self.budget
            .hold((self.bytes + more) as f64, || format!("a search past {positions} positions"))?;
        self.budget.advance("searching", positions as u64, None)
    }
}
