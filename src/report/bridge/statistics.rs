//! What the pages of `exact` and `simulate` share: tricks against points, and the card values.

use num_bigint::BigInt;

use crate::exact::Fraction;
use crate::report::document::{Figure, figure};
use crate::report::numbers::{grouped, places_for};
use crate::report::{Block, Chart, Plot, Precision, Series, Table, Text, Unit};
use crate::rules::bridge::Deck;
use crate::solve::bridge::{Group, StandardErrors, Statistics};

/// Statistics, with their errors if they are a sample's.
pub(super) struct Findings<'a> {
    pub deck: Deck,
    pub statistics: &'a Statistics,
    pub errors: Option<&'a StandardErrors>,
    pub precision: Precision,
}

impl Findings<'_> {
    fn places(&self) -> usize {
        self.precision.0.unwrap_or(3)
    }

    /// A figure, and its standard error if it has one.
    pub fn number(&self, value: &Fraction, error: impl Fn(&StandardErrors) -> f64) -> String {
        with_error(|places| value.decimal(places), self.errors.map(error), self.places())
    }

    /// How much of the spread each way of counting leaves unexplained.
    pub fn variances(&self) -> Vec<Figure> {
        let Statistics { variance, pooled_variance, fit, .. } = self.statistics;
        let decimal = |value: &Fraction| value.decimal(self.places());
        let sd =
            with_error(|places| root(variance, places), self.errors.map(|e| e.sd), self.places());
        let pooled = self.number(pooled_variance, |errors| errors.pooled_variance);
        let line = fit.line.as_ref().map(|line| {
            let (left, slope) = (decimal(&line.residual_variance), decimal(&line.slope));
            figure("Straight line", format!("{left} is left by {slope} tricks a point"))
        });
        let figures = [
            figure("SD", sd),
            figure("Variance", decimal(variance)),
            figure("Pooled", format!("{pooled} is left among deals of equal points")),
        ];
        let fitted =
            format!("{} is left by the card values below", decimal(&fit.residual_variance));
        figures.into_iter().chain(line).chain([figure("Fitted", fitted)]).collect()
    }

    pub fn blocks(&self) -> Vec<Block> {
        vec![self.values(), self.tricks(), self.by_points(), Block::Chart(self.chart("points"))]
    }

    /// A rank's value on the scale of honour points.
    pub fn scaled(&self, rank: u8) -> String {
        let at = usize::from(rank);
        self.statistics.fit.scaled.as_ref().map_or("none".to_owned(), |scaled| {
            self.number(&scaled[at], |errors| errors.scaled.as_ref().map_or(0.0, |all| all[at]))
        })
    }

    fn values(&self) -> Block {
        let (fit, deck) = (&self.statistics.fit, self.deck);
        let row = |rank: u8| -> Vec<Text> {
            let at = usize::from(rank);
            let scaled = self.scaled(rank);
            let value = self.number(&fit.values[at], |errors| errors.values[at]);
            [deck.rank_name(rank).into(), value, scaled, deck.points(rank).to_string()]
                .map(Text::from)
                .into()
        };
        let caption = format!(
            "Card values: North-South take {} tricks, plus these for each card",
            self.number(&fit.intercept, |errors| errors.intercept)
        );
        let scaled = format!("Scaled to {}", deck.suit_points());
        let header = ["Rank", "Tricks", &scaled, "Honour points"];
        Block::Table(Table::new(&caption, &header, (0..deck.ranks()).rev().map(row)))
    }

    fn tricks(&self) -> Block {
        let row = |(tricks, chance): (usize, &Fraction)| {
            vec![tricks.to_string().into(), self.precision.percent(chance).into()]
        };
        let rows = self.statistics.tricks.iter().enumerate().map(row);
        Block::Table(Table::new("North-South's tricks", &["Tricks", "Chance"], rows))
    }

    fn by_points(&self) -> Block {
        let row = |(index, group): (usize, &Group)| {
            let mean = self.number(&group.mean, |errors| errors.by_points[index]);
            let sd = root(&group.variance, self.places());
            [group.points.to_string(), grouped(group.deals), mean, sd].map(Text::from).into()
        };
        let rows = self.statistics.by_points.iter().enumerate().map(row);
        let header = ["Points", "Deals", "Mean tricks", "SD"];
        Block::Table(Table::new("Tricks by North-South's honour points", &header, rows))
    }

    /// Mean tricks against points, between lines one standard deviation away.
    pub fn chart(&self, name: &'static str) -> Chart {
        let groups = &self.statistics.by_points;
        let series = |(name, deviations): (&str, f64)| {
            let mut values = vec![f64::NAN; groups.last().map_or(0, |group| group.points + 1)];
            for group in groups.iter().filter(|group| group.deals >= self.least_deals()) {
                let tricks = group.mean.approximate() + deviations * group.sd;
                values[group.points] = tricks.clamp(0.0, self.deck.hand_size() as f64);
            }
            Series { name: name.to_owned(), values }
        };
        Chart {
            name,
            title: "Tricks against points".to_owned(),
            across: "Honour points".to_owned(),
            unit: Unit::Number,
            plot: Plot::Lines(
                [("Mean", 0.0), ("One SD more", 1.0), ("One SD fewer", -1.0)].map(series).into(),
            ),
        }
    }

    /// The deals that a group needs for its spread to be worth drawing.
    fn least_deals(&self) -> u64 {
        self.errors.map_or(1, |_| (self.statistics.deals / 50).min(20))
    }
}

/// A figure to at least so many places, and to enough for its error's first digit.
fn with_error(figure: impl Fn(usize) -> String, error: Option<f64>, least: usize) -> String {
    let Some(error) = error.filter(|&error| error > 0.0) else { return figure(least) };
    let places = places_for(error, least);
    format!("{} ± {error:.places$}", figure(places.max(least)))
}

/// The square root, correctly rounded.
pub(super) fn root(value: &Fraction, places: usize) -> String {
    let unit = BigInt::from(10).pow(places as u32);
    let doubled: BigInt = value.numer() * &unit * &unit * 4 / value.denom();
    Fraction::new((doubled.sqrt() + 1) / 2, unit).decimal(places)
}
