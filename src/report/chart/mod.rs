//! Charts as data, and their drawing in SVG and in characters.
//!
//! Drawing uses only arithmetic that IEEE 754 defines exactly, so a chart is the same on every
//! machine.

mod axis;
mod board;
mod cloud;
mod heat_map;
mod holes;
mod series;
mod squares;
mod svg;
mod terminal;

pub(super) use board::board_svg;
pub use cloud::Cloud;
pub use holes::Holes;
pub use squares::{Layer, Mark, Squares};

/// A picture of some numbers.
#[derive(Clone, Debug, PartialEq)]
pub struct Chart {
    /// A short name, fit for a file.
    pub name: &'static str,
    /// What the chart shows.
    pub title: String,
    /// What runs across it.
    pub across: String,
    /// What its values are measured in.
    pub unit: Unit,
    /// The numbers.
    pub plot: Plot,
}

/// What a chart's values are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// Probabilities, labelled as percentages.
    Probability,
    /// Anything else.
    Number,
}

/// The kinds of chart. No value is negative.
#[derive(Clone, Debug, PartialEq)]
pub enum Plot {
    /// One line for each series, which passes over any value that is NaN.
    Lines(Vec<Series>),
    /// Bars with the series stacked. Neighbours are averaged if there are too many to draw.
    Bars(Vec<Series>),
    /// A shaded grid. A terminal leaves it out, so it belongs beside a table.
    HeatMap(Grid),
    /// A point for each term of a sequence.
    Scatter(Cloud),
}

/// Values at 0, 1, 2...
#[derive(Clone, Debug, PartialEq)]
pub struct Series {
    /// Its name in the legend.
    pub name: String,
    /// The values.
    pub values: Vec<f64>,
}

/// The cells of a heat map.
#[derive(Clone, Debug, PartialEq)]
pub struct Grid {
    /// What runs down the side.
    pub down: String,
    /// The label of each column.
    pub columns: Vec<String>,
    /// Each row's label, and each of its cells' value and label.
    pub rows: Vec<(String, Vec<(f64, String)>)>,
}

impl Chart {
    pub(super) fn svg(&self) -> maud::Markup {
        match &self.plot {
            Plot::Lines(series) => series::lines(self, series),
            Plot::Bars(series) => series::bars(self, series),
            Plot::HeatMap(grid) => heat_map::draw(self, grid),
            Plot::Scatter(cloud) => cloud.svg(self),
        }
    }

    pub(super) fn characters(&self) -> Option<String> {
        match &self.plot {
            Plot::Lines(series) | Plot::Bars(series) => Some(terminal::draw(self, series)),
            Plot::HeatMap(_) => None,
            Plot::Scatter(cloud) => Some(cloud.characters(self)),
        }
    }
}

/// The length of the longest series.
fn length(series: &[Series]) -> usize {
    series.iter().map(|series| series.values.len()).max().unwrap_or(0)
}

/// The means of `values`, taken `stride` at a time.
fn averaged(values: &[f64], stride: usize) -> Vec<f64> {
    values.chunks(stride).map(|part| part.iter().sum::<f64>() / part.len() as f64).collect()
}
