use proptest::prelude::*;

use super::*;
use crate::solve::testing::{levels, seeded};

/// Each of four rows becomes `multiplier * (own * itself + weight * a row of other)`.
#[derive(Clone, Copy)]
struct Mix<'a> {
    own: u64,
    other: Rows<'a>,
    weight: u64,
    multiplier: &'a Multiplier,
}

impl Recurrence for Mix<'_> {
    type Row = usize;

    fn row(&self, row: usize) -> (usize, &Multiplier) {
        (row, self.multiplier)
    }

    #[inline(always)]
    fn terms(&self, row: &usize, sum: &mut Sum<impl Accumulator>) {
        sum.add_own(1);
        sum.scale(self.own);
        sum.add(self.other, [(3 - row, self.weight)]);
    }
}

/// Weights on both sides of what the vector sum can carry, and right at it.
fn weight() -> impl Strategy<Value = u64> {
    prop_oneof![0..8u64, Just(1 << 29), 1..1u64 << 31, 1..1u64 << 53]
}

proptest! {
    #![proptest_config(seeded(256))]


    #[test]
    fn sums_and_comparisons_match_plain_integers_at_every_level(
        limbs in prop::collection::vec(prop_oneof![Just(u32::MAX), Just(0), any::<u32>()], 0..40),
        start in prop::collection::vec(prop_oneof![0..3u32, any::<u32>()], 4),
        rounds in prop::collection::vec((weight(), weight(), prop::collection::vec(weight(), 0..3)), 1..8),
    ) {
        let factor = BigUint::new(limbs);
        for level in levels() {
            let mut column = Column::multiples(&factor, start.iter().copied(), factor.bits() + 32);
            let mut plain: Vec<BigUint> = start.iter().map(|&number| &factor * number).collect();
            for (own, weight, factors) in &rounds {
                let factors = factors.iter().map(|&factor| factor.max(1));
                let product: BigUint = factors.clone().product();
                let mixed = plain.iter().zip(plain.iter().rev());
                plain = mixed.map(|(a, b)| (a * own + b * weight) * &product).collect();

                let other = column.clone();
                let multiplier = &Multiplier::new(factors, own + weight);
                column.reserve(plain.iter().map(BigUint::bits).max().unwrap());
                let mix = Mix { own: *own, other: other.rows(), weight: *weight, multiplier };
                column.update_with(level, mix, &Budget::default()).unwrap();

                let leads = column.leads();
                for (row, expected) in plain.iter().enumerate() {
                    prop_assert_eq!(&column.get(row), expected);
                    prop_assert_eq!(column.compare(row, 0), expected.cmp(&plain[0]));
                    if leads[row].abs_diff(leads[0]) >= LEAD_ERROR {
                        prop_assert_eq!(leads[row].cmp(&leads[0]), expected.cmp(&plain[0]));
                    }
                }
            }
        }
    }
}

#[test]
fn two_spellings_of_a_number_compare_equal() {
    let mut column = Column::zeros(3, 3 * WORD_BITS);
    column.chunks[0].0[2] = 1;
    column.chunks[1].0[..2].copy_from_slice(&[1 << 63, DIGIT_MASK << 32 | DIGIT_MASK]);
    column.chunks[2].0[..2].copy_from_slice(&[1 << 63 | 1, DIGIT_MASK << 32 | DIGIT_MASK]);
    assert_eq!(column.get(0), column.get(1));
    assert!(column.leads()[0].abs_diff(column.leads()[1]) < LEAD_ERROR);
    assert_eq!(column.compare(0, 1), Ordering::Equal);
    assert_eq!(column.compare(0, 2), Ordering::Less);
}
