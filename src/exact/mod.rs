//! Exact numbers: fractions, their correctly rounded decimals, and figures as people write them.

pub(crate) mod count;
mod figure;
mod fraction;

pub use figure::Figure;
pub use fraction::{Fraction, NotANumber};
pub(crate) use fraction::{digits, numerator_and_denominator};
