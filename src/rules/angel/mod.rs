//! Conway's angel problem: a devil burns squares, and an angel flies over them.
//!
//! [`Runner`] is the angel of Máthé's proof, on the infinite board. [`Count`] and [`Inequality`]
//! are what that proof counts and claims. [`Arena`] is the game on a finite board.

mod arena;
mod count;
mod inequality;
mod runner;
mod wall;

pub use arena::{Arena, BadArena, Piece, Player, Position, Turn};
pub use count::{Body, Count};
pub use inequality::{Form, Inequality};
pub use runner::{BadChase, Chase, IllegalBurn, Pace, Runner, Walk};
pub use wall::{Heading, Square, State, Step};
