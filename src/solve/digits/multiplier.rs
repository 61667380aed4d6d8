//! Large multipliers as products of small ones, so that only weighted sums are ever needed.

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::ToPrimitive;

/// The greatest total weight that the vector sum can carry.
pub(super) const LIGHT: u64 = 1 << 30;

/// What a weighted sum is multiplied by.
pub(in crate::solve) struct Multiplier {
    /// The part folded into the weights.
    pub(super) folded: u64,
    /// Whether the weights alone are too much for the vector sum.
    pub(super) heavy: bool,
    /// The other parts, each applied in a pass of its own.
    pub(super) passes: Vec<u64>,
}

impl Multiplier {
    /// The product of `factors`, for sums whose weights total at most `weight`.
    pub fn new(factors: impl IntoIterator<Item = u64>, weight: u64) -> Self {
        let (mut folded, mut passes) = (1u64, Vec::<u64>::new());
        for factor in factors.into_iter().filter(|&factor| factor > 1) {
            if factor.saturating_mul(folded * weight.max(1)) <= LIGHT {
                folded *= factor;
            } else if let Some(last) = passes.last_mut()
                && factor.saturating_mul(*last) <= LIGHT
            {
                *last *= factor;
            } else {
                passes.push(factor);
            }
        }
        Self { folded, heavy: weight > LIGHT, passes }
    }
}

/// The least common multiple of some numbers, kept also as a product of small factors.
pub(in crate::solve) struct CommonMultiple {
    value: BigUint,
    factors: Vec<u64>,
}

impl CommonMultiple {
    pub fn of(numbers: impl IntoIterator<Item = u64>) -> Self {
        let mut multiple = Self { value: 1u8.into(), factors: Vec::new() };
        for number in numbers {
            let remainder = (&multiple.value % number).to_u64().expect("it is below a u64");
            let missing = number / number.gcd(&remainder);
            if missing > 1 {
                multiple.value *= missing;
                multiple.factors.push(missing);
            }
        }
        multiple
    }

    pub fn value(&self) -> &BigUint {
        &self.value
    }

    /// The common multiple over one of its divisors, for sums whose weights total at most `weight`.
    pub fn over(&self, mut divisor: u64, weight: u64) -> Multiplier {
        let cancel = |factor: &u64| {
            let common = factor.gcd(&divisor);
            divisor /= common;
            factor / common
        };
        let multiplier = Multiplier::new(self.factors.iter().map(cancel), weight);
        assert_eq!(divisor, 1, "the divisor divides the common multiple");
        multiplier
    }
}
