//! Tables, periods and winning moves of the classic heap games, and tests of claims about them.
//!
//! ```
//! use ludex::budget::Budget;
//! use ludex::rules::grundy::{Period, Rule};
//! use ludex::rules::impartial::Convention;
//! use ludex::solve::grundy::{period, solve, table};
//!
//! let (rule, budget): (Rule, _) = ("sub:1,3,4".parse()?, Budget::default());
//! assert_eq!(table(&rule, 8, &budget)?, [0, 1, 0, 1, 2, 3, 2, 0, 1]);
//! assert_eq!(period(&rule, None, &budget).proved(), Some(Period { preperiod: 0, period: 7 }));
//! let solution = solve(&rule, &[1_000_000_000_000_000_000, 4], Convention::Normal, &budget)?;
//! assert_eq!(solution.nimber, Some(3));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Everything here draws on one sequence of values. It is computed by a kernel that suits the rule,
//! and watched for the proof of a period, after which any heap's value is at hand.
//!
//! A job that only a period could bring within reach looks for one until the budget's time limit.
//! If there is none, it gives up after [`SEARCH_TIME`], or after [`SEARCH_HEAPS`] heaps of a game
//! that splits.

mod certificate;
mod claimed_period;
mod claimed_values;
mod engine;
mod family;
mod lookup;
mod period;
mod repeat;
mod sequence;
mod splitting;
mod sum;
mod survey;
mod table;
mod taking;
mod tally;
#[cfg(test)]
mod tests;
mod watch;

pub use certificate::Certificate;
pub(super) use certificate::write_table;
pub use claimed_period::{Counterexample, PeriodVerdict, verify_period};
pub use claimed_values::{Comparison, Likeness, Meaning, Mismatch, verify_values};
pub use family::{Family, NotAFamily};
pub use period::{Finding, Periodicity, period};
pub use sequence::{SEARCH_HEAPS, SEARCH_TIME};
pub use sum::{MAX_HEAPS, MAX_MOVES, Method, Move, Solution, solve};
pub use survey::{Row, Shard, Survey, survey};
pub use table::{Scan, scan, summary, table};

use crate::budget::Stopped;
use crate::rules::grundy::MAX_HEAP;

/// Fails if `heap` is past the largest.
fn within_limit(heap: u64) -> Result<u64, Stopped> {
    match heap {
        ..=MAX_HEAP => Ok(heap),
        _ => Err(Stopped::TooLarge { job: format!("a heap of {heap}"), limit: "10^18".to_owned() }),
    }
}
