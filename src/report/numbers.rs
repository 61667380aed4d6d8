//! How numbers are worded.

use num_traits::Zero;

use super::{Span, Text, text};
use crate::exact::Fraction;

/// How many decimal places to show. By default a probability has 4, a mean 2, and a number in a
/// spreadsheet 10. A percentage has two places fewer than its probability, and so the same digits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Precision(pub Option<usize>);

impl Precision {
    pub(super) fn percent(self, chance: &Fraction) -> String {
        chance.percent(self.0.unwrap_or(4).saturating_sub(2))
    }

    pub(super) fn mean(self, value: &Fraction) -> String {
        value.decimal(self.0.unwrap_or(2))
    }

    /// A probability as a decimal, or by its distance from 0 or 1 if it would round to either.
    pub(super) fn decimal(self, chance: &Fraction) -> String {
        let places = self.0.unwrap_or(4);
        if vanishes(chance, places) {
            chance.scientific(3)
        } else if vanishes(&chance.complement(), places) {
            format!("1 - {}", chance.complement().scientific(3))
        } else {
            chance.decimal(places)
        }
    }

    /// A number that a spreadsheet can read, with further places if it would round up to 1.
    pub(super) fn data(self, value: &Fraction) -> String {
        let mut places = self.0.unwrap_or(10);
        if vanishes(value, places) {
            return value.scientific(places.max(3));
        }
        while value.numer() < value.denom() && vanishes(&value.complement(), places) {
            places = 2 * places + 1;
        }
        value.decimal(places)
    }

    /// A probability in all three forms: `244/495 ≈ 0.4929 (49.29%)`.
    pub(super) fn probability(self, chance: &Fraction) -> Text {
        let percent = Span::Strong(self.percent(chance));
        if chance.is_integer() {
            return text![exact(chance), " (", percent, ")"];
        }
        let sign = equals(chance, self.0.unwrap_or(4));
        text![exact(chance), sign, self.decimal(chance), " (", percent, ")"]
    }

    /// A mean in both forms: `147/10 = 14.70`.
    pub(super) fn exact_mean(self, value: &Fraction) -> Text {
        if value.is_integer() {
            return Span::Strong(value.to_string()).into();
        }
        text![exact(value), equals(value, self.0.unwrap_or(2)), Span::Strong(self.mean(value))]
    }
}

/// Whether a value that is not 0 rounds to it.
fn vanishes(value: &Fraction, places: usize) -> bool {
    !value.is_zero() && value.rounded(places as i64).is_zero()
}

fn equals(value: &Fraction, places: usize) -> &'static str {
    let remainder = num_bigint::BigInt::from(10).pow(places as u32) % value.denom();
    if remainder.is_zero() { " = " } else { " ≈ " }
}

pub(super) fn exact(value: &Fraction) -> Span {
    Span::Exact(value.to_string())
}

/// A count with its noun: `1 tree`, `1,000 trees`.
pub(super) fn counted(count: impl Into<u64>, noun: &str) -> String {
    let count = count.into();
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// A count with commas between the thousands.
pub(super) fn grouped(count: u64) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}

/// Items in a sentence: `1, 2 and 3`.
pub(super) fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.as_slice() {
        [rest @ .., last] if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}
