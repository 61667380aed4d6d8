//! Fractions in lowest terms, and their decimals.

use std::fmt;
use std::ops::Deref;
use std::str::FromStr;

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{Pow, Signed, ToPrimitive, Zero};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// An exact value. It prints and serialises in lowest terms, as `244/495` or `4`, and
/// dereferences to a [`BigRational`] for arithmetic.
///
/// Decimals are rounded to the nearest, and a value exactly halfway goes away from zero.
///
/// ```
/// use ludex::exact::Fraction;
///
/// let craps: Fraction = "488/990".parse()?;
/// assert_eq!(craps.to_string(), "244/495");
/// assert_eq!(craps.decimal(4), "0.4929");
/// assert_eq!(craps.percent(1), "49.3%");
/// # Ok::<(), ludex::exact::NotANumber>(())
/// ```
#[derive(Clone, Default)]
pub struct Fraction(BigRational);

/// Text that does not spell a number.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected {expected}")]
pub struct NotANumber {
    /// The forms that would have been understood.
    pub expected: &'static str,
}

impl Fraction {
    /// The fraction `numerator / denominator`.
    ///
    /// # Panics
    /// If the denominator is zero.
    pub fn new(numerator: impl Into<BigInt>, denominator: impl Into<BigInt>) -> Self {
        Self(BigRational::new(numerator.into(), denominator.into()))
    }

    /// The value rounded to `places` decimal places.
    pub fn decimal(&self, places: usize) -> String {
        with_point(&self.rounded(places as i64), places)
    }

    /// The value as a percentage, rounded to `places` decimal places. A value that would round to
    /// 0% or 100% without being so is shown as a bound: `<0.01%`, `>99.99%`.
    pub fn percent(&self, places: usize) -> String {
        self.bounded(places + 2, places) + "%"
    }

    /// The value times `10^(power - places)` to `places` places, or the bound that it is just short
    /// of if it would round to 0 or 1.
    pub(super) fn bounded(&self, power: usize, places: usize) -> String {
        let (units, whole) = (self.rounded(power as i64), ten_to(power));
        if units.is_zero() && self.is_positive() {
            format!("<{}", with_point(&1.into(), places))
        } else if units == whole && self.numer() < self.denom() {
            format!(">{}", with_point(&(whole - 1), places))
        } else {
            with_point(&units, places)
        }
    }

    /// The value in scientific notation with `figures` significant figures, such as `2.24e-5`.
    pub fn scientific(&self, figures: usize) -> String {
        if self.is_zero() {
            return "0".to_owned();
        }
        let places = figures.max(1) - 1;
        // The bit lengths give a power of ten that is too small by at most three.
        let bits = self.numer().bits() as i128 - self.denom().bits() as i128;
        let mut exponent = (bits * 301_029_995_664).div_euclid(1_000_000_000_000) as i64 - 2;
        loop {
            let mantissa = self.rounded(places as i64 - exponent);
            if mantissa.abs() < ten_to(places + 1) {
                return format!("{}e{exponent}", with_point(&mantissa, places));
            }
            exponent += 1;
        }
    }

    /// One minus the value.
    pub fn complement(&self) -> Self {
        Self(BigRational::new_raw(self.denom() - self.numer(), self.denom().clone()))
    }

    /// The value times `factor`. This is quick for a long value and a short factor, where
    /// [`BigRational`]'s product would spend its time on gcds.
    pub fn times(&self, factor: &Self) -> Self {
        if factor.is_zero() {
            return Self::default();
        }
        let above = factor.denom().gcd(&(self.numer() % factor.denom()));
        let below = factor.numer().gcd(&(self.denom() % factor.numer()));
        Self(BigRational::new_raw(
            self.numer() / &above * (factor.numer() / &below),
            self.denom() / below * (factor.denom() / above),
        ))
    }

    /// The nearest float, for drawing charts and comparing with estimates.
    pub fn approximate(&self) -> f64 {
        self.to_f64().unwrap_or(f64::NAN)
    }

    /// The value times `10^power`, rounded to a whole number.
    pub(crate) fn rounded(&self, power: i64) -> BigInt {
        let shift = ten_to(power.unsigned_abs() as usize);
        let (above, below) = match power {
            0.. => (self.numer().abs() * shift, self.denom().clone()),
            _ => (self.numer().abs(), self.denom() * shift),
        };
        (above * 2 + &below) / (below * 2) * self.numer().signum()
    }
}

fn ten_to(power: usize) -> BigInt {
    BigInt::from(10).pow(power)
}

fn with_point(units: &BigInt, places: usize) -> String {
    let digits = units.magnitude().to_string();
    let digits = "0".repeat((places + 1).saturating_sub(digits.len())) + &digits;
    let (whole, part) = digits.split_at(digits.len() - places);
    let sign = if units.is_negative() { "-" } else { "" };
    let point = if places > 0 { "." } else { "" };
    format!("{sign}{whole}{point}{part}")
}

/// Reads a run of decimal digits, and nothing else.
pub(crate) fn digits(text: &str) -> Option<BigUint> {
    text.bytes().all(|byte| byte.is_ascii_digit()).then(|| text.parse().ok())?
}

/// Reads `a` or `a/b` without reducing it. There is no sign, and `b` is not zero.
pub(crate) fn numerator_and_denominator(text: &str) -> Option<(BigUint, BigUint)> {
    let (numerator, denominator) = text.split_once('/').unwrap_or((text, "1"));
    Some((digits(numerator)?, digits(denominator).filter(|d| !d.is_zero())?))
}

impl FromStr for Fraction {
    type Err = NotANumber;

    fn from_str(text: &str) -> Result<Self, NotANumber> {
        let (sign, text) = text.strip_prefix('-').map_or((1, text), |rest| (-1, rest));
        let (numerator, denominator) = numerator_and_denominator(text)
            .ok_or(NotANumber { expected: "a fraction such as 244/495" })?;
        Ok(Self::new(BigInt::from(numerator) * sign, denominator))
    }
}

/// Orders by cross-multiplying, which unlike [`BigRational`]'s own comparison does not recurse.
impl Ord for Fraction {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        (self.numer() * other.denom()).cmp(&(other.numer() * self.denom()))
    }
}

impl PartialOrd for Fraction {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Fraction {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Fraction {}

impl Deref for Fraction {
    type Target = BigRational;

    fn deref(&self) -> &BigRational {
        &self.0
    }
}

impl From<BigRational> for Fraction {
    fn from(value: BigRational) -> Self {
        Self(value)
    }
}

impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

impl fmt::Debug for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for Fraction {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Fraction {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}
