//! What each game is: its positions and moves, and the traits that games implement.

pub mod angel;
pub mod bridge;
pub mod chance;
pub mod grundy;
pub mod impartial;
pub mod loopy;
pub mod mancala;
pub mod orchard;
