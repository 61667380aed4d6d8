//! Readers for the files that people bring, and the moves that they type. No certificate depends on
//! them.

pub mod burns;
pub mod deals;
pub mod mancala;
pub mod moves;
pub mod playbook;
mod text;
pub mod values;
