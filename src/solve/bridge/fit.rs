//! The card values that predict tricks best, by least squares.
//!
//! The mean squared error is quadratic in the values, so one step of Newton's method lands on its
//! minimum: that step is solving the normal equations. They are solved in whole numbers, by
//! Bareiss's elimination, so a sample that leaves a value open is always noticed. The counts of the
//! ranks have a fixed sum, so the lowest rank is left out, and is worth 0.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::Zero;
use serde::Serialize;

use super::statistics::Tally;
use crate::exact::Fraction;
use crate::rules::bridge::Deck;

/// Tricks as a constant, plus a value for each card that North and South hold.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Fit<V = Fraction> {
    /// The constant.
    pub intercept: V,
    /// For each rank from the lowest, the tricks gained by holding it in place of the lowest.
    pub values: Vec<V>,
    /// The values, scaled to add up to a suit's honour points. There are none if they add up to 0.
    pub scaled: Option<Vec<V>>,
    /// The mean squared error.
    pub residual_variance: V,
    /// The same with honour points for values. There is none if every deal has the same points.
    pub line: Option<Line<V>>,
}

/// The best straight line from points to tricks.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Line<V = Fraction> {
    /// The tricks with no points.
    pub intercept: V,
    /// The tricks for each point.
    pub slope: V,
    /// The mean squared error.
    pub residual_variance: V,
}

/// The inverse of the matrix of the normal equations.
pub(super) type Inverse = Vec<Vec<f64>>;

struct Solution {
    coefficients: Vec<Fraction>,
    residual_variance: Fraction,
    inverse: Inverse,
}

impl Fit {
    pub(super) fn new(tally: &Tally, deck: Deck) -> Option<(Self, Inverse)> {
        let Solution { coefficients: mut values, residual_variance, inverse } =
            least_squares(&tally.products)?;
        let intercept = std::mem::take(&mut values[0]);
        let sum: BigRational = values.iter().map(|value| &**value).sum();
        let scale = |value: &Fraction| (&**value * BigInt::from(deck.suit_points()) / &sum).into();
        let scaled = (!sum.is_zero()).then(|| values.iter().map(scale).collect());
        Some((Self { intercept, values, scaled, residual_variance, line: line(tally) }, inverse))
    }
}

impl<V> Fit<V> {
    pub(super) fn map<W>(&self, to: impl Fn(&V) -> W) -> Fit<W> {
        Fit {
            intercept: to(&self.intercept),
            values: self.values.iter().map(&to).collect(),
            scaled: self.scaled.as_ref().map(|scaled| scaled.iter().map(&to).collect()),
            residual_variance: to(&self.residual_variance),
            line: self.line.as_ref().map(|line| Line {
                intercept: to(&line.intercept),
                slope: to(&line.slope),
                residual_variance: to(&line.residual_variance),
            }),
        }
    }
}

fn line(tally: &Tally) -> Option<Line> {
    let mut products = [1, 2, 3].map(|length| vec![0; length]);
    for (points, row) in (0..).zip(&tally.weights) {
        for (tricks, weight) in (0..).zip(row) {
            let terms: [u128; 3] = [1, points, tricks];
            for (sums, term) in products.iter_mut().zip(terms) {
                sums.iter_mut().zip(terms).for_each(|(sum, other)| *sum += weight * term * other);
            }
        }
    }
    let Solution { coefficients, residual_variance, .. } = least_squares(&products)?;
    let [intercept, slope] = coefficients.try_into().ok()?;
    Some(Line { intercept, slope, residual_variance })
}

/// Predicts the last term from the others, of which the first is 1. Row `i` of `products` has the
/// sums of term `i` times each term up to it.
fn least_squares(products: &[Vec<u128>]) -> Option<Solution> {
    let size = products.len() - 1;
    let entry = |row: usize, column: usize| match column.checked_sub(size + 1) {
        None => BigInt::from(products[row.max(column)][row.min(column)]),
        Some(unit) => u8::from(unit == row).into(),
    };
    let mut rows =
        Vec::from_iter((0..size).map(|r| Vec::from_iter((0..=2 * size).map(|c| entry(r, c)))));
    let mut determinant = BigInt::from(1);
    for step in 0..size {
        // No sum of squares is negative, so a pivot is 0 only if the matrix is singular.
        let pivots = std::mem::take(&mut rows[step]);
        let pivot = Some(&pivots[step]).filter(|pivot| !pivot.is_zero())?;
        for row in rows.iter_mut().filter(|row| !row.is_empty()) {
            let factor = row[step].clone();
            for (entry, above) in row.iter_mut().zip(&pivots).skip(step) {
                *entry = (&*entry * pivot - &factor * above) / &determinant;
            }
        }
        determinant = pivot.clone();
        rows[step] = pivots;
    }
    let explained: BigInt =
        rows.iter().zip(&products[size]).map(|(row, &sum)| &row[size] * sum).sum();
    let unexplained = &determinant * products[size][size] - explained;
    let roughly = |entry: &BigInt| {
        Fraction::from(BigRational::new_raw(entry.clone(), determinant.clone())).approximate()
    };
    Some(Solution {
        coefficients: rows
            .iter()
            .map(|row| Fraction::new(row[size].clone(), determinant.clone()))
            .collect(),
        residual_variance: Fraction::new(unexplained, &determinant * products[0][0]),
        inverse: rows.iter().map(|row| row[size + 1..].iter().map(roughly).collect()).collect(),
    })
}
