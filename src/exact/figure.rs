//! Figures as people write them, and what it takes for one to be right.

use std::fmt;
use std::str::FromStr;

use num_bigint::BigUint;
use num_traits::Pow;
use serde::{Serialize, Serializer};

use super::{Fraction, NotANumber, digits};

/// A stated figure. A fraction or a whole number (`244/495`, `1`) claims the exact value. A
/// decimal or a percentage (`0.6314`, `63%`) claims the value rounded to that many digits. A comma
/// may stand for the decimal point.
///
/// ```
/// use ludex::exact::{Figure, Fraction};
///
/// let value = Fraction::new(244, 495);
/// assert!("49%".parse::<Figure>()?.describes(&value));
/// assert!(!"49/100".parse::<Figure>()?.describes(&value));
/// # Ok::<(), ludex::exact::NotANumber>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Figure {
    value: Fraction,
    form: Form,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Form {
    Exact,
    Decimal { places: usize },
    Percent { places: usize },
}

impl Figure {
    /// The number as written, taken at face value.
    pub fn value(&self) -> &Fraction {
        &self.value
    }

    /// Whether the figure claims the exact value rather than a rounding of it.
    pub fn is_exact(&self) -> bool {
        self.form == Form::Exact
    }

    /// Whether the figure is a correct statement of `actual`.
    pub fn describes(&self, actual: &Fraction) -> bool {
        let power = match self.form {
            Form::Exact => return self.value == *actual,
            Form::Decimal { places } => places as i64,
            Form::Percent { places } => places as i64 + 2,
        };
        self.value.rounded(power) == actual.rounded(power)
    }

    /// `value` written in the same form as this figure, and to as many digits. A value just
    /// short of 0 or 1 is written as a bound.
    pub fn restate(&self, value: &Fraction) -> String {
        match self.form {
            Form::Exact => value.to_string(),
            Form::Decimal { places } => value.bounded(places, places),
            Form::Percent { places } => value.percent(places),
        }
    }
}

impl FromStr for Figure {
    type Err = NotANumber;

    fn from_str(text: &str) -> Result<Self, NotANumber> {
        let unreadable =
            NotANumber { expected: "a percentage (63%), a decimal (0.6314) or a fraction (12/19)" };
        let text = text.trim();
        let percent = text.strip_suffix('%').map(str::trim_end);
        let number = percent.unwrap_or(text);
        let (whole, part) = match number.split_once(['.', ',']) {
            Some((_, "")) => return Err(unreadable),
            Some(split) => split,
            None if percent.is_some() => (number, ""),
            None if number.starts_with('-') => return Err(unreadable),
            None => {
                let value = number.parse().map_err(|_| unreadable)?;
                return Ok(Self { value, form: Form::Exact });
            }
        };
        let units = digits(&format!("{whole}{part}")).ok_or(unreadable)?;
        let places = part.len();
        let (form, power) = match percent {
            Some(_) => (Form::Percent { places }, places + 2),
            None => (Form::Decimal { places }, places),
        };
        Ok(Self { value: Fraction::new(units, BigUint::from(10u8).pow(power)), form })
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.restate(&self.value))
    }
}

impl Serialize for Figure {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
