//! Reducing large fractions, with a gcd far faster than `num-bigint`'s.

use dashu_int::UBig;
use dashu_int::ops::Gcd;
use num_bigint::{BigInt, BigUint};
use num_rational::BigRational;

use crate::exact::Fraction;

/// `numerator / denominator` in lowest terms. The denominator is not zero.
pub(super) fn fraction(numerator: &BigUint, denominator: &BigUint) -> Fraction {
    let [above, below] = [numerator, denominator].map(|number| {
        let digits = number.iter_u32_digits();
        UBig::from_le_bytes(&digits.flat_map(u32::to_le_bytes).collect::<Vec<_>>())
    });
    let common = (&above).gcd(&below);
    let [above, below] = [above, below]
        .map(|number| BigInt::from(BigUint::from_bytes_le(&(number / &common).to_le_bytes())));
    BigRational::new_raw(above, below).into()
}
