//! How numbers are worded.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Zero};

use super::{Span, Text, text};
use crate::exact::Fraction;

/// The length beyond which a fraction is too long to read.
pub(super) const LONG_FRACTION: usize = 50;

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

    /// A probability as a decimal. One that would round to 0 or 1 gets up to four places, and
    /// beyond that is given by its distance from them.
    pub(super) fn decimal(self, chance: &Fraction) -> String {
        match self.places(chance) {
            Some(places) => chance.decimal(places),
            None if *chance < chance.complement() => chance.scientific(3),
            None => format!("1 - {}", chance.complement().scientific(3)),
        }
    }

    fn places(self, chance: &Fraction) -> Option<usize> {
        let least = self.0.unwrap_or(4);
        let is_clear =
            |&places: &usize| !vanishes(chance, places) && !vanishes(&chance.complement(), places);
        (least..=least.max(4)).find(is_clear)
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

    /// A probability in all three forms: `244/495 ≈ 0.4929 (49.29%)`. A long fraction comes last.
    pub(super) fn probability(self, chance: &Fraction) -> Text {
        let (percent, fraction) = (Span::Strong(self.percent(chance)), chance.to_string());
        if chance.is_integer() {
            return text![Span::Exact(fraction), " (", percent, ")"];
        }
        if fraction.len() > LONG_FRACTION {
            return text![
                self.decimal(chance),
                " (",
                percent,
                "), exactly ",
                Span::Exact(fraction)
            ];
        }
        let ends = self.places(chance).is_some_and(|places| ends_within(chance, places));
        let sign = if ends { " = " } else { " ≈ " };
        text![Span::Exact(fraction), sign, self.decimal(chance), " (", percent, ")"]
    }

    /// A mean in both forms: `14.70 rolls (147/10)`.
    pub(super) fn exact_mean(self, value: &Fraction, noun: &str) -> Text {
        if value.is_integer() {
            let plural = if value.is_one() { "" } else { "s" };
            return text![Span::Strong(value.to_string()), format!(" {noun}{plural}")];
        }
        text![Span::Strong(self.mean(value)), format!(" {noun}s ("), exact(value), ")"]
    }
}

/// The gap between two close values. Its fraction is left unreduced, which would be slow.
pub(super) fn gap(above: &Fraction, below: &Fraction) -> String {
    let gap = above.numer() * below.denom() - below.numer() * above.denom();
    Fraction::from(BigRational::new_raw(gap, above.denom() * below.denom())).scientific(2)
}

/// Whether a value that is not 0 rounds to it.
fn vanishes(value: &Fraction, places: usize) -> bool {
    !value.is_zero() && value.rounded(places as i64).is_zero()
}

fn ends_within(value: &Fraction, places: usize) -> bool {
    (BigInt::from(10).pow(places as u32) % value.denom()).is_zero()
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
pub(super) fn grouped(count: impl Into<u128>) -> String {
    let count = count.into();
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}

/// Items in a sentence: `1, 2 and 3`.
pub(super) fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    joined(items, "and")
}

/// Items with commas between them, and `word` before the last.
pub(super) fn joined(items: impl IntoIterator<Item = impl ToString>, word: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.as_slice() {
        [rest @ .., last] if !rest.is_empty() => format!("{} {word} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// The places, from `least` up to 15, that it takes to show a standard error's first digit.
pub(super) fn places_for(error: f64, least: usize) -> usize {
    (least..15).find(|&places| error * 10u64.pow(places as u32) as f64 >= 1.0).unwrap_or(15)
}
