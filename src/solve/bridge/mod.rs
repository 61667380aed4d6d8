//! Bridge card play: exact statistics of small decks, samples of any deck, and best play with all
//! hands in view.

mod analysis;
mod boards;
mod classes;
mod dice;
mod double_dummy;
mod exact;
mod fit;
mod handicap;
mod lanes;
mod layout;
mod players;
mod points;
mod program;
mod simulate;
mod standard_errors;
mod statistics;
#[cfg(test)]
mod tests;
mod walker;

pub use analysis::{Analyses, Analysis, Question, Strain, analyse, tricks};
pub use exact::{Census, exact};
pub use fit::{Fit, Line};
pub use handicap::{Handicap, handicap};
pub use players::{Players, Policy, Skill};
pub use points::{Points, TooManyCards, points};
pub use simulate::{Played, Sample, Simulation, Unsampled, simulate, simulate_each};
pub use standard_errors::StandardErrors;
pub use statistics::{Group, Statistics};
pub use walker::MAX_EXACT_TRICKS;
