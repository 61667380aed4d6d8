//! Exact numbers: fractions, their correctly rounded decimals, and figures as people write them.

mod figure;
mod fraction;

pub use figure::Figure;
pub use fraction::{Fraction, NotANumber};
pub(crate) use fraction::{digits, numerator_and_denominator};

/// Serialises a count as a number, or as a string once a JSON reader's float would round it.
pub(crate) fn serialize_count<S: serde::Serializer>(
    count: &u64,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    if *count <= 1 << 53 { serializer.serialize_u64(*count) } else { serializer.collect_str(count) }
}
