//! How far a sample's figures may be from the truth.
//!
//! That of a mean is the standard deviation over the root of the number of deals, and a variance is
//! a mean of squares. The card values have the usual errors of least squares, which take the spread
//! to be alike for all hands. The standard deviation and the scaled values follow by the delta
//! method.

use serde::Serialize;

use super::fit::Inverse;
use super::statistics::Statistics;
use crate::exact::Fraction;
use crate::rules::bridge::Deck;

/// The standard error of the figure of the same name in [`Statistics`] or its fit.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[allow(missing_docs, reason = "each is named after its figure")]
pub struct StandardErrors {
    pub mean: f64,
    pub sd: f64,
    pub tricks: Vec<f64>,
    pub pooled_variance: f64,
    /// That of each group's mean.
    pub by_points: Vec<f64>,
    pub intercept: f64,
    pub values: Vec<f64>,
    pub scaled: Option<Vec<f64>>,
}

impl StandardErrors {
    pub(super) fn of(statistics: &Statistics, inverse: &Inverse, deck: Deck) -> Self {
        let Statistics { mean, variance, sd, tricks, pooled_variance, by_points, fit, deals } =
            statistics.map(Fraction::approximate);
        let of_mean = |variance: f64, deals: u64| (variance.max(0.0) / deals as f64).sqrt();
        let fourth = |tricks: &[f64], mean: f64| -> f64 {
            let squares =
                (0..).map(|tricks| (f64::from(tricks) - mean) * (f64::from(tricks) - mean));
            squares.zip(tricks).map(|(square, chance)| square * square * chance).sum()
        };
        let pooled_fourth: f64 = by_points
            .iter()
            .map(|group| group.probability * fourth(&group.tricks, group.mean))
            .sum();

        // The error of a sum of the coefficients, each times its slope.
        let of_sum = |slope: &dyn Fn(usize) -> f64| {
            let terms = inverse.iter().enumerate().flat_map(|(row, entries)| {
                entries
                    .iter()
                    .enumerate()
                    .map(move |(column, entry)| slope(row) * entry * slope(column))
            });
            (fit.residual_variance * terms.sum::<f64>()).max(0.0).sqrt()
        };
        let only = |rank: usize, term: usize| f64::from(rank == term && rank > 0);
        let sum: f64 = fit.values.iter().sum();
        let of_scaled = |(rank, scaled): (usize, &f64)| {
            let points = deck.suit_points() as f64;
            of_sum(&|term| (points * only(rank, term) - scaled * only(term, term)) / sum)
        };
        Self {
            mean: of_mean(variance, deals),
            sd: match sd {
                0.0 => 0.0,
                _ => of_mean(fourth(&tricks, mean) - variance * variance, deals) / (2.0 * sd),
            },
            tricks: tricks.iter().map(|chance| of_mean(chance * (1.0 - chance), deals)).collect(),
            pooled_variance: of_mean(pooled_fourth - pooled_variance * pooled_variance, deals),
            by_points: by_points.iter().map(|group| of_mean(group.variance, group.deals)).collect(),
            intercept: of_sum(&|term| f64::from(term == 0)),
            values: (0..fit.values.len()).map(|rank| of_sum(&|term| only(rank, term))).collect(),
            scaled: fit
                .scaled
                .as_ref()
                .map(|scaled| scaled.iter().enumerate().map(of_scaled).collect()),
        }
    }
}
