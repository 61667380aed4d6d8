//! Line and bar charts in SVG.

use itertools::Itertools;
use maud::{Markup, html};

use super::axis::{Axis, FINEST};
use super::svg::{MARGIN, Px, WIDTH, colour, label, picture, rectangle, text_width};
use super::{Chart, Series, Unit, averaged, length};
use crate::report::document::spread;

const PLOT_HEIGHT: f64 = 220.0;
const LEGEND_LINE: f64 = 20.0;
/// The most bars or points in a series. More would be narrower than two pixels.
const MOST: usize = 250;

pub(super) fn lines(chart: &Chart, series: &[Series]) -> Markup {
    let top = series.iter().flat_map(|series| &series.values).copied().fold(0.0, f64::max);
    let frame = Frame::new(chart, series, top, 0.0);
    let points = |values: &[f64]| {
        let point = |at: usize| format!("{},{}", Px(frame.x(at as f64)), Px(frame.y(values[at])));
        spread(values.len(), MOST)
            .into_iter()
            .filter(|&at| !values[at].is_nan())
            .map(point)
            .join(" ")
    };
    frame.around(html! {
        @for (index, series) in series.iter().enumerate() {
            polyline points=(points(&series.values)) fill="none" stroke=(colour(index))
                stroke-width="2.5" stroke-linejoin="round" stroke-dasharray=[dashes(index)] {}
        }
    })
}

/// Tells a series from the earlier one whose colour it reuses.
fn dashes(index: usize) -> Option<&'static str> {
    (0..index).any(|earlier| colour(earlier) == colour(index)).then_some("5 3")
}

pub(super) fn bars(chart: &Chart, series: &[Series]) -> Markup {
    let stride = length(series).div_ceil(MOST).max(1);
    let mut heights = vec![0.0; length(series).div_ceil(stride)];
    let stack = |series: &Series| -> Vec<(f64, f64)> {
        let bars = heights.iter_mut().zip(averaged(&series.values, stride));
        bars.map(|(height, value)| (std::mem::replace(height, *height + value), *height)).collect()
    };
    let stacks: Vec<_> = series.iter().map(stack).collect();
    let frame = Frame::new(chart, series, heights.iter().copied().fold(0.0, f64::max), 0.5);

    let slot = frame.x(stride as f64) - frame.x(0.0);
    let gap = if slot >= 5.0 { 0.15 * slot } else { 0.0 };
    let outline = |(at, &(low, high)): (usize, &(f64, f64))| {
        let left = frame.x((at * stride) as f64 - 0.5) + gap / 2.0;
        let (right, low, high) = (left + slot - gap, frame.y(low), frame.y(high));
        (low - high >= 0.05)
            .then(|| format!("M{} {}V{}H{}V{}z", Px(left), Px(low), Px(high), Px(right), Px(low)))
    };
    frame.around(html! {
        @for (index, stack) in stacks.iter().enumerate() {
            path d=(stack.iter().enumerate().filter_map(outline).join("")) fill=(colour(index)) {}
        }
    })
}

/// The legend and axes of a plot, and the map from values to pixels.
pub(super) struct Frame<'a> {
    chart: &'a Chart,
    series: &'a [Series],
    /// Where each series' name goes.
    legend: Vec<(f64, f64)>,
    values: Axis,
    last: f64,
    /// How far the plot reaches beyond its first and last index.
    overhang: f64,
    left: f64,
    bottom: f64,
}

impl<'a> Frame<'a> {
    fn new(chart: &'a Chart, series: &'a [Series], top: f64, overhang: f64) -> Self {
        let last = length(series).saturating_sub(1) as f64;
        Self::with(chart, series, last, Axis::reaching(top, 6, FINEST), overhang)
    }

    /// A frame with no legend, for whole numbers up to `top` at the places up to `last`.
    pub fn of_whole_numbers(chart: &'a Chart, last: f64, top: f64) -> Self {
        Self::with(chart, &[], last, Axis::reaching(top, 8, 0), 0.5)
    }

    fn with(
        chart: &'a Chart,
        series: &'a [Series],
        last: f64,
        values: Axis,
        overhang: f64,
    ) -> Self {
        let (mut x, mut y, mut legend) = (MARGIN, 48.0, Vec::new());
        for series in series.iter().filter(|_| series.len() > 1) {
            let width = text_width(&series.name) + 34.0;
            if x + width > WIDTH && x > MARGIN {
                (x, y) = (MARGIN, y + LEGEND_LINE);
            }
            legend.push((x, y));
            x += width;
        }
        let labels = (0..=values.ticks).map(|tick| text_width(&values.label(tick, chart.unit)));
        let left = MARGIN + labels.fold(0.0, f64::max) + 10.0;
        let bottom = legend.last().map_or(28.0, |&(_, y)| y) + 20.0 + PLOT_HEIGHT;
        Self { chart, series, legend, values, last: last.max(1.0), overhang, left, bottom }
    }

    pub fn x(&self, index: f64) -> f64 {
        let share = (index + self.overhang) / (self.last + 2.0 * self.overhang);
        self.left + share * (WIDTH - MARGIN - self.left)
    }

    pub fn y(&self, value: f64) -> f64 {
        self.bottom - value / self.values.top() * PLOT_HEIGHT
    }

    pub fn around(&self, plot: Markup) -> Markup {
        let across = Axis::reaching(
            self.last,
            match self.last {
                ..1e4 => 10,
                ..1e8 => 6,
                _ => 3,
            },
            0,
        );
        let body = html! {
            @for (index, (series, &(x, y))) in self.series.iter().zip(&self.legend).enumerate() {
                @if dashes(index).is_some() {
                    (rectangle(x, y - 7.0, 5.0, 4.0, colour(index)))
                    (rectangle(x + 8.0, y - 7.0, 5.0, 4.0, colour(index)))
                } @else {
                    (rectangle(x, y - 11.0, 12.0, 12.0, colour(index)))
                }
                (label(x + 18.0, y, "start", &series.name))
            }
            @for tick in 0..=self.values.ticks {
                @let y = self.y(self.values.value(tick));
                line.rule x1=(Px(self.left)) y1=(Px(y)) x2=(Px(WIDTH - MARGIN)) y2=(Px(y)) {}
                (label(self.left - 8.0, y + 4.0, "end", &self.values.label(tick, self.chart.unit)))
            }
            @for tick in (0..=across.ticks).filter(|&tick| across.value(tick) <= self.last) {
                @let x = self.x(across.value(tick));
                line.rule x1=(Px(x)) y1=(Px(self.bottom)) x2=(Px(x)) y2=(Px(self.bottom + 5.0)) {}
                @let words = across.label(tick, Unit::Number);
                @let inside = x.min(WIDTH - text_width(&words) / 2.0 - 4.0);
                (label(inside, self.bottom + 19.0, "middle", &words))
            }
            (label(self.x(self.last / 2.0), self.bottom + 39.0, "middle", &self.chart.across))
            (plot)
        };
        picture(&self.chart.title, self.bottom + 50.0, body)
    }
}
