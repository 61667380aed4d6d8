//! The tuned orchard solver.
//!
//! A roll that changes nothing only delays the game, so it can be left out, and the *live* faces
//! that remain share the probability. Every step then takes a fruit or moves the raven, and the
//! game has no loops. If `L` is a common multiple of every possible number of live faces, a value
//! times `L` to the power (fruit left + raven steps left) is a whole number, and a sum of small
//! multiples of its successors' numbers. Nothing is divided or reduced until the answer is read.
//!
//! ```
//! use ludex::budget::Budget;
//! use ludex::rules::orchard::{Orchard, Variant};
//!
//! let odds = ludex::solve::orchard::solve(&Orchard::new(Variant::first())?, &Budget::default())?;
//! assert_eq!(odds.win.to_string(), "434845789256784110537/688747536000000000000");
//! assert_eq!(odds.win.percent(2), "63.14%");
//! assert!(odds.fullest_is_optimal);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Time and memory grow with the number of ways the fruit can stand: about `F^T / T!` for `T`
//! like trees of `F` fruit. Every function here estimates them first, and refuses what cannot fit.

mod backward;
mod basket;
mod certificate;
mod fullest;
mod lattice;
mod lengths;
mod odds;
mod policy;
mod rolling;
mod scale;
mod simulate;
mod size;
mod step;
mod sweep;
mod ties;
mod timeline;
mod timeline_cost;

pub use certificate::{CertificateSize, certificate_size, certify};
pub use fullest::Counterexample;
pub use lengths::{Lengths, MAX_FRUIT_CHARTED, MAX_ROLLS_UNASKED, lengths};
pub use odds::{Choice, Odds, solve, win_probability};
pub use simulate::{Simulation, simulate};
pub use sweep::{Sweep, SweepRow, sweep};
