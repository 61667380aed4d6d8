//! Heat maps in SVG.

use maud::{Markup, html};

use super::svg::{MARGIN, Px, WIDTH, label, picture, rectangle, text_width};
use super::{Chart, Grid, Unit};

/// The least room for the names of the rows.
const LEFT: f64 = 68.0;
const TOP: f64 = 42.0;

/// From low to high. Lightness falls steadily, so the order survives in grey.
const RAMP: [[f64; 3]; 4] =
    [[250.0, 247.0, 214.0], [150.0, 212.0, 178.0], [38.0, 134.0, 178.0], [22.0, 44.0, 110.0]];

pub(super) fn draw(chart: &Chart, grid: &Grid) -> Markup {
    let cells = || grid.rows.iter().flat_map(|(_, cells)| cells);
    let by_value = |a: &&(f64, String), b: &&(f64, String)| a.0.total_cmp(&b.0);
    let (low, high) = match (chart.unit, cells().min_by(by_value), cells().max_by(by_value)) {
        (Unit::Number, Some(low), Some(high)) => (low.clone(), high.clone()),
        _ => ((0.0, "0%".to_owned()), (1.0, "100%".to_owned())),
    };
    let share = |value: f64| if high.0 > low.0 { (value - low.0) / (high.0 - low.0) } else { 0.5 };

    let names = grid.rows.iter().map(|(name, _)| text_width(name) + MARGIN + 22.0);
    let left = names.fold(LEFT, f64::max);
    let width = (WIDTH - MARGIN - left) / grid.columns.len().max(1) as f64;
    let height =
        (360.0 / grid.rows.len().max(1) as f64).min(28.0).max(84.0 / grid.rows.len().max(1) as f64);
    let bottom = TOP + height * grid.rows.len() as f64;
    let labelled = height >= 16.0 && cells().all(|(_, words)| text_width(words) <= width);
    let gap = if labelled { 1.5 } else { -1.0 };
    let widest = grid.columns.iter().map(|name| text_width(name) + 10.0).fold(0.0, f64::max);
    let every = |room: f64, needed: f64| (needed / room).ceil().max(1.0) as usize;

    let body = html! {
        @for (row, (name, cells)) in grid.rows.iter().enumerate() {
            @let (y, baseline) = (TOP + row as f64 * height, TOP + (row as f64 + 0.5) * height + 4.0);
            @if row % every(height, 16.0) == 0 { (label(left - 8.0, baseline, "end", name)) }
            @for (column, (value, words)) in cells.iter().enumerate() {
                @let x = left + column as f64 * width;
                (rectangle(x, y, width - gap, height - gap, &shade(share(*value))))
                @if labelled {
                    text x=(Px(x + width / 2.0)) y=(Px(baseline)) text-anchor="middle" font-size="12"
                        fill=(if share(*value) > 0.62 { "#fff" } else { "#000" }) { (words) }
                }
            }
        }
        @for (column, name) in grid.columns.iter().enumerate().step_by(every(width, widest)) {
            (label(left + (column as f64 + 0.5) * width, bottom + 16.0, "middle", name))
        }
        (label((left + WIDTH - MARGIN) / 2.0, bottom + 36.0, "middle", &chart.across))
        @let (x, y) = (Px(MARGIN + 10.0), Px((TOP + bottom) / 2.0));
        g transform={ "translate(" (x) " " (y) ") rotate(-90)" } {
            (label(0.0, 0.0, "middle", &grid.down))
        }
        @if !labelled { (key(bottom + 48.0, &low.1, &high.1)) }
    };
    picture(&chart.title, bottom + if labelled { 48.0 } else { 72.0 }, body)
}

/// The ramp with its two ends named, for a map whose cells are too small to hold their values.
fn key(y: f64, low: &str, high: &str) -> Markup {
    let (steps, step) = (32, 6.0);
    let left = (LEFT + WIDTH - MARGIN - f64::from(steps) * step) / 2.0;
    html! {
        (label(left - 8.0, y + 11.0, "end", low))
        @for index in 0..steps {
            @let share = f64::from(index) / f64::from(steps - 1);
            (rectangle(left + f64::from(index) * step, y, step + 1.0, 12.0, &shade(share)))
        }
        (label(left + f64::from(steps) * step + 8.0, y + 11.0, "start", high))
    }
}

/// The colour a given share of the way along the ramp.
fn shade(share: f64) -> String {
    let place = share.clamp(0.0, 1.0) * (RAMP.len() - 1) as f64;
    let stop = (place as usize).min(RAMP.len() - 2);
    let [red, green, blue] = [0, 1, 2].map(|channel| {
        let (from, to) = (RAMP[stop][channel], RAMP[stop + 1][channel]);
        (from + (to - from) * (place - stop as f64)).round() as u8
    });
    format!("#{red:02x}{green:02x}{blue:02x}")
}
