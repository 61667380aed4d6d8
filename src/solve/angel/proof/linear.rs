//! Whether some linear inequalities can all hold, by Fourier–Motzkin elimination.
//!
//! A variable is removed by adding each inequality that bounds it below to each that bounds it
//! above, scaled so that it cancels. That keeps exactly the solutions in the other variables. Each
//! sum remembers its multiples of the given inequalities, so a false statement about numbers alone
//! comes with its Farkas multipliers.

use itertools::Itertools;
use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{Signed, Zero};
use serde::Serialize;

use crate::exact::Fraction;
use crate::rules::angel::{Form, Inequality};

const VARIABLES: usize = 5;

/// The least that t, N, s, e and p can be: a play has a turn, a column and a burnt square.
const LEAST: [i64; VARIABLES] = [1, 1, 2, 0, 0];

/// The last step of the proof: that its four inequalities cannot all hold.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Linear {
    /// Whether `[3]` is taken as the article prints it.
    pub printed: bool,
    /// Whether they cannot.
    pub contradiction: bool,
    /// If so, the multiple of each of [`Inequality::system`] that shows it.
    pub multipliers: Option<[Fraction; 4]>,
    /// If not, values of t, N, s, e and p for which they do.
    pub solution: Option<[Fraction; VARIABLES]>,
}

impl Linear {
    /// Settles the step, with `[3]` corrected or as `printed`.
    pub fn new(printed: bool) -> Self {
        let forms = Inequality::system(printed).map(|inequality| inequality.form(2));
        let least: [Form; VARIABLES] = std::array::from_fn(|variable| Form {
            coefficients: std::array::from_fn(|other| i64::from(other == variable)),
            constant: -LEAST[variable],
        });
        let multipliers = solve(&forms).err().and_then(|each| each.try_into().ok());
        let solution =
            solve(&[&forms[..], &least].concat()).ok().and_then(|each| each.try_into().ok());
        Self { printed, contradiction: multipliers.is_some(), multipliers, solution }
    }
}

/// The coefficients, then the constant, then the multiple of each given inequality.
type Row = Vec<BigInt>;

/// A solution of `forms`, with each variable in turn as small as it can be, if it is bounded below.
/// Failing that, whole multipliers with no common factor that add them up to a contradiction.
fn solve(forms: &[Form]) -> Result<Vec<Fraction>, Vec<Fraction>> {
    let row = |(place, form): (usize, &Form)| {
        let multiples = (0..forms.len()).map(|other| i64::from(other == place));
        form.coefficients.into_iter().chain([form.constant]).chain(multiples).map_into().collect()
    };
    let mut rows: Vec<Row> = forms.iter().enumerate().map(row).collect();
    let mut bounds = Vec::new();
    for variable in (0..VARIABLES).rev() {
        let (without, with): (Vec<Row>, Vec<Row>) =
            rows.into_iter().partition(|row| row[variable].is_zero());
        let (below, above): (Vec<_>, Vec<_>) =
            with.iter().partition(|row| row[variable].is_positive());
        let sums = below.iter().cartesian_product(&above).map(|(low, high)| {
            let sum = low.iter().zip(*high).map(|(l, h)| h * &low[variable] - l * &high[variable]);
            sum.collect()
        });
        rows = without.into_iter().chain(sums).collect();
        bounds.push(with);
    }

    if let Some(false_row) = rows.iter().find(|row| row[VARIABLES].is_negative()) {
        let multipliers = &false_row[VARIABLES + 1..];
        let common = multipliers.iter().fold(BigInt::zero(), |common, other| common.gcd(other));
        return Err(multipliers
            .iter()
            .map(|each| Fraction::new(each.clone(), common.clone()))
            .collect());
    }
    let mut values: Vec<BigRational> = Vec::new();
    for (variable, rows) in bounds.iter().rev().enumerate() {
        let bound = |row: &Row| {
            let known: BigRational =
                values.iter().zip(row).map(|(value, times)| value * times).sum();
            -(known + &row[VARIABLES]) / &row[variable]
        };
        let below = rows.iter().filter(|row| row[variable].is_positive()).map(bound).max();
        let value = below.or_else(|| rows.iter().map(bound).min());
        values.push(value.unwrap_or_default());
    }
    Ok(values.into_iter().map_into().collect())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::solve::testing::seeded;

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn either_answer_is_its_own_proof(
            rows in prop::collection::vec((prop::array::uniform5(-1i64..=1), -3i64..=1), 0..8),
        ) {
            let form = |(coefficients, constant)| Form { coefficients, constant };
            let forms = rows.into_iter().map(form).collect_vec();
            let dot = |whole: Vec<i64>, fractions: &[Fraction]| -> BigRational {
                whole.into_iter().zip(fractions).map(|(a, b)| &**b * BigInt::from(a)).sum()
            };
            match solve(&forms) {
                Ok(values) => for form in forms {
                    let slack = dot(form.coefficients.into(), &values) + BigInt::from(form.constant);
                    prop_assert!(!slack.is_negative());
                },
                Err(multipliers) => {
                    prop_assert!(!multipliers.iter().any(|multiplier| multiplier.is_negative()));
                    for variable in 0..VARIABLES {
                        let column = forms.iter().map(|form| form.coefficients[variable]).collect();
                        prop_assert!(dot(column, &multipliers).is_zero());
                    }
                    let constants = forms.iter().map(|form| form.constant).collect();
                    prop_assert!(dot(constants, &multipliers).is_negative());
                }
            }
        }
    }
}
