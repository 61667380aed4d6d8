//! Conway's angel: bounded checks of the proofs that it escapes, games to watch, and finite boards.
//!
//! [`search()`] tries every nice devil on Máthé's runner, and [`prove`] gathers all the checks of
//! the counting proof. A [`Game`] is one play of the runner or of Kloster's angel, and [`sweep`]
//! plays all those in a window. None of these proves anything of the infinite game. [`solve`]
//! settles a finite board outright.

mod arena;
mod play;
mod proof;
mod search;
mod witness;

pub use arena::{Solution, Solved, solve};
pub use play::{
    Angel, Breach, Devil, Evader, Flight, Game, Habit, Invariant, Played, Sweep, Unplayed, Window,
    sweep,
};
pub use proof::{Linear, Proof, Scope, ShapeFinding, Shapes, prove, shapes};
pub use search::{Finding, MAX_DEPTH, Search, Walks, search};
pub use witness::Witness;
