//! The solvers: engines for any game that implements a rules trait, and tuned ones by game.
//!
//! Nothing here has to be trusted. Answers come with certificates for [`check`](crate::check).

pub mod angel;
pub mod bridge;
mod certificate;
pub mod chance;
mod digits;
pub mod grundy;
pub mod impartial;
pub mod loopy;
pub mod mancala;
pub mod orchard;
mod parallel;
mod reduce;
#[cfg(test)]
mod testing;

pub use certificate::WriteError;
