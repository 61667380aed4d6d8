//! Counts in JSON: a number, or a string once a reader's float would round it.
//!
//! A field takes this form with `#[serde(with = "count")]`.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

/// A count, or counts in lists and options.
pub(crate) trait Counts {
    fn written(&self) -> Value;
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a whole number, or a string of digits past 2^53")]
enum Written {
    Number(u64),
    Digits(String),
}

impl Counts for u128 {
    fn written(&self) -> Value {
        if *self <= 1 << 53 { (*self as u64).into() } else { self.to_string().into() }
    }
}

impl Counts for u64 {
    fn written(&self) -> Value {
        u128::from(*self).written()
    }
}

impl<T: Counts> Counts for Option<T> {
    fn written(&self) -> Value {
        self.as_ref().map_or(Value::Null, T::written)
    }
}

impl<T: Counts> Counts for Vec<T> {
    fn written(&self) -> Value {
        self.iter().map(T::written).collect()
    }
}

pub(crate) fn serialize<S: Serializer>(counts: &impl Counts, to: S) -> Result<S::Ok, S::Error> {
    counts.written().serialize(to)
}

pub(crate) fn deserialize<'de, D: Deserializer<'de>, T: TryFrom<u128>>(
    from: D,
) -> Result<T, D::Error> {
    let count = match Written::deserialize(from)? {
        Written::Number(count) => count.into(),
        Written::Digits(digits) => digits.parse::<u128>().map_err(D::Error::custom)?,
    };
    count.try_into().map_err(|_| D::Error::custom(format!("{count} is too large")))
}
