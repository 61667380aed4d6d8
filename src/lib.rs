//! Exact answers about games, with certificates that a small separate checker verifies.
//!
//! The modules are layers, and each imports only those listed after it:
//!
//! - [`report`] writes results up as text, Markdown, HTML or CSV;
//! - [`input`] reads the tables that people bring;
//! - [`solve`] finds the answers, and writes certificates for them;
//! - [`check`] verifies a certificate from the rules alone;
//! - [`rules`] says what each game is, and has the traits for a game of your own;
//! - [`exact`] has fractions and their decimals;
//! - [`budget`] limits the time and memory that any of this may take.
//!
//! ```
//! use ludex::budget::Budget;
//! use ludex::exact::Figure;
//! use ludex::rules::orchard::{Orchard, Variant};
//!
//! let six_steps = Orchard::new(Variant { raven: 6, ..Variant::first() })?;
//! let win = ludex::solve::orchard::win_probability(&six_steps, &Budget::default())?;
//! assert!("76.85%".parse::<Figure>()?.describes(&win));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The default `cli` feature builds the `ludex` command. A library user can turn it off.

pub mod budget;
pub mod check;
pub mod exact;
pub mod input;
pub mod report;
pub mod rules;
pub mod solve;
