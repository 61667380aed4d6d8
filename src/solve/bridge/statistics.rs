//! Tricks against honour points, from whole-number sums.

use num_bigint::BigInt;
use serde::Serialize;

use super::boards::Words;
use super::fit::{Fit, Inverse};
use super::lanes::all_if;
use super::layout::Layout;
use crate::exact::{Fraction, count};
use crate::rules::bridge::{Deck, MAX_CARDS};

/// What a set of deals shows. Tricks and points are North-South's, and a variance divides by the
/// number of deals.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Statistics<V = Fraction> {
    /// The mean number of tricks.
    pub mean: V,
    /// Their variance.
    pub variance: V,
    /// Its square root.
    pub sd: f64,
    /// The chance of each number of tricks, from none.
    pub tricks: Vec<V>,
    /// The mean variance among deals of equal points: what the points leave unexplained.
    pub pooled_variance: V,
    /// The deals of each number of points that occurs.
    pub by_points: Vec<Group<V>>,
    /// The value of each rank.
    pub fit: Fit<V>,
    /// The number of deals.
    #[serde(with = "count")]
    pub deals: u64,
}

/// The deals in which North and South have so many points.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Group<V = Fraction> {
    /// Their points.
    pub points: usize,
    /// The number of such deals.
    #[serde(with = "count")]
    pub deals: u64,
    /// Their share of all deals.
    pub probability: V,
    /// The mean number of tricks.
    pub mean: V,
    /// Their variance.
    pub variance: V,
    /// Its square root.
    pub sd: f64,
    /// The chance of each number of tricks, from none.
    pub tricks: Vec<V>,
}

impl<V> Statistics<V> {
    /// The same with every figure converted.
    pub fn map<W>(&self, to: impl Fn(&V) -> W) -> Statistics<W> {
        let group = |group: &Group<V>| Group {
            points: group.points,
            deals: group.deals,
            probability: to(&group.probability),
            mean: to(&group.mean),
            variance: to(&group.variance),
            sd: group.sd,
            tricks: group.tricks.iter().map(&to).collect(),
        };
        Statistics {
            mean: to(&self.mean),
            variance: to(&self.variance),
            sd: self.sd,
            tricks: self.tricks.iter().map(&to).collect(),
            pooled_variance: to(&self.pooled_variance),
            by_points: self.by_points.iter().map(group).collect(),
            fit: self.fit.map(&to),
            deals: self.deals,
        }
    }
}

/// Sums over deals, each with a whole-number weight.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Tally {
    /// The weight of each number of points, and in it of each number of tricks.
    pub weights: Vec<Vec<u128>>,
    /// The sums of the products of the terms: 1, the count of each rank but the lowest, and the
    /// tricks. Row `i` has those with the terms up to `i`.
    pub products: Vec<Vec<u128>>,
}

impl Tally {
    pub fn new(deck: Deck) -> Self {
        let points = deck.suit_points() * usize::from(deck.suits());
        Self {
            weights: vec![vec![0; deck.hand_size() + 1]; points + 1],
            products: (0..=usize::from(deck.ranks())).map(|term| vec![0; term + 1]).collect(),
        }
    }

    pub fn merge(&mut self, other: &Self) {
        let sums = self.weights.iter_mut().chain(&mut self.products).flatten();
        sums.zip(other.weights.iter().chain(&other.products).flatten()).for_each(|(a, b)| *a += b);
    }

    /// Adds the first `count` of some boards, given North-South's cards and tricks.
    #[inline(always)]
    pub fn add_boards<const N: usize>(
        &mut self,
        layout: &Layout,
        [held, tricks]: [&Words<N>; 2],
        count: usize,
    ) {
        let (mut terms, mut points) = ([[0u16; N]; MAX_CARDS + 1], [0; N]);
        let ranks = usize::from(layout.deck.ranks());
        for rank in 0..layout.deck.ranks() {
            let (cards, worth) = (layout.rank(rank), layout.deck.points(rank) as u16);
            for board in 0..N {
                let cards = (held[board] & cards & all_if(board < count)).count_ones() as u16;
                terms[usize::from(rank)][board] = cards;
                points[board] += worth * cards;
            }
        }
        for board in 0..count.min(N) {
            (terms[0][board], terms[ranks][board]) = (1, tricks[board] as u16);
            self.weights[points[board] as usize][tricks[board] as usize] += 1;
        }
        for (term, row) in self.products.iter_mut().enumerate() {
            for (other, sum) in row.iter_mut().enumerate() {
                let product = |board: usize| terms[term][board] as u32 * terms[other][board] as u32;
                *sum += u128::from((0..N).fold(0, |sum, board| sum + product(board)));
            }
        }
    }

    /// The statistics, where one deal weighs `unit`, and what their fit's errors follow from. There
    /// are none if the deals do not determine the fit.
    pub fn statistics(&self, deck: Deck, unit: u128) -> Option<(Statistics, Inverse)> {
        let (fit, inverse) = Fit::new(self, deck)?;
        let column = |tricks: usize| self.weights.iter().map(|row| row[tricks]).sum();
        let overall = Vec::from_iter((0..=deck.hand_size()).map(column));
        let total: u128 = overall.iter().sum();
        let group = |(points, weights): (usize, &Vec<u128>)| {
            let weight: u128 = weights.iter().sum();
            let [mean, square] = [1, 2].map(|power| {
                let terms = (0u128..).zip(weights).map(|(t, &w)| BigInt::from(w) * t.pow(power));
                Fraction::new(terms.sum::<BigInt>(), weight)
            });
            let variance = Fraction::from(&*square - &*mean * &*mean);
            Group {
                points,
                deals: (weight / unit) as u64,
                probability: Fraction::new(weight, total),
                sd: variance.approximate().sqrt(),
                mean,
                variance,
                tricks: weights.iter().map(|&share| Fraction::new(share, weight)).collect(),
            }
        };
        let rows = self.weights.iter().enumerate().filter(|(_, row)| row.iter().any(|&w| w > 0));
        let by_points: Vec<Group> = rows.map(group).collect();
        let pooled = by_points.iter().map(|group| &*group.probability * &*group.variance);
        let pooled_variance = Fraction::from(pooled.sum::<num_rational::BigRational>());
        let Group { deals, mean, variance, sd, tricks, .. } = group((0, &overall));
        let statistics =
            Statistics { mean, variance, sd, tricks, pooled_variance, by_points, fit, deals };
        Some((statistics, inverse))
    }
}
