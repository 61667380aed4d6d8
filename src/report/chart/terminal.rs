//! Line and bar charts in block characters: one strip for each series, all to one scale.

use super::axis::{Axis, FINEST};
use super::{Chart, Series, Unit, averaged, length};

pub(super) const COLUMNS: usize = 64;
const EIGHTHS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

pub(super) fn draw(chart: &Chart, series: &[Series]) -> String {
    let stride = length(series).div_ceil(COLUMNS).max(1);
    let strips: Vec<Vec<f64>> = series.iter().map(|s| averaged(&s.values, stride)).collect();
    let scale = Axis::reaching(strips.iter().flatten().copied().fold(0.0, f64::max), 10, FINEST);
    let height = if series.len() <= 2 { 4 } else { 1 };
    let indent = series.iter().map(|series| series.name.chars().count()).max().unwrap_or(0);

    let top = scale.label(scale.ticks, chart.unit);
    let mut lines = vec![format!("{} (full height: {top})", chart.title)];
    for (series, strip) in series.iter().zip(&strips) {
        let is_flat = strip.iter().all(|&value| value == 0.0);
        for row in (0..if is_flat { 1 } else { height }).rev() {
            let block = |value: &f64| {
                let eighths = (value / scale.top() * (8 * height) as f64).round() as usize;
                EIGHTHS[eighths.saturating_sub(8 * row).min(8)]
            };
            let name = if row == 0 { series.name.as_str() } else { "" };
            lines
                .push(format!("  {name:>indent$} │{}", String::from_iter(strip.iter().map(block))));
        }
    }
    lines.extend(axis(chart, length(series).saturating_sub(1), stride, indent));
    lines.join("\n")
}

/// The rule and labels under a plot of the places up to `last`, `stride` of them to a column.
pub(super) fn axis(chart: &Chart, last: usize, stride: usize, indent: usize) -> [String; 2] {
    let across = Axis::reaching(last as f64, 8, 0);
    let (mut rule, mut labels) = (vec!['─'; last / stride + 1], String::new());
    for tick in (0..=across.ticks).filter(|&tick| across.value(tick) <= last as f64) {
        let column = across.value(tick) as usize / stride;
        if column == 0 || column > labels.len() {
            rule[column] = '┬';
            labels = format!("{labels:column$}{}", across.label(tick, Unit::Number));
        }
    }
    [
        format!("  {:indent$} └{}", "", String::from_iter(rule)),
        format!("  {:indent$}  {labels}  {}", "", chart.across.to_lowercase()),
    ]
}
