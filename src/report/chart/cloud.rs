//! Scatter plots of sequences of any length, in SVG and in Braille dots.

use std::array::from_fn;

use itertools::Itertools;
use maud::{Markup, html};

use super::series::Frame;
use super::svg::{Px, colour};
use super::{Chart, terminal};

const COLUMNS: usize = 256;
const ROWS: usize = 64;
/// From this largest value on, neighbouring rows are drawn as touching.
const CROWDED: u32 = 32;
/// Layers of paint: the sixths of its column's fullest cell that a cell needs, and the opacity.
const LAYERS: [(u64, &str); 4] = [(0, "0.2"), (1, "0.25"), (3, "0.4"), (5, "1")];

/// The whole numbers of a sequence, plotted against their places from 0.
///
/// It keeps only how many points each cell of a fixed grid has, and doubles the cells to make room.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cloud {
    columns: Vec<[u64; ROWS]>,
    /// The logarithms of a cell's width and height.
    width: u32,
    height: u32,
    count: u64,
    max: u32,
}

/// Neighbouring cells of one column.
#[derive(Clone, Copy)]
struct Run {
    column: usize,
    low: usize,
    high: usize,
}

impl Cloud {
    /// Adds the next terms.
    pub fn extend(&mut self, mut values: &[u32]) {
        self.max = values.iter().copied().fold(self.max, u32::max);
        while (self.max >> self.height) as usize >= ROWS {
            for cells in &mut self.columns {
                *cells = from_fn(|row| cells.iter().skip(2 * row).take(2).sum());
            }
            self.height += 1;
        }
        while !values.is_empty() {
            if self.count >> self.width == COLUMNS as u64 {
                let merged = |pair: &[[u64; ROWS]]| from_fn(|row| pair[0][row] + pair[1][row]);
                self.columns = self.columns.chunks(2).map(merged).collect();
                self.width += 1;
            }
            let column = (self.count >> self.width) as usize;
            let room = ((column as u64 + 1) << self.width) - self.count;
            let (these, rest) = values.split_at(room.min(values.len() as u64) as usize);
            self.columns.resize(column + 1, [0; ROWS]);
            let cells = &mut self.columns[column];
            these.iter().for_each(|value| cells[(value >> self.height) as usize % ROWS] += 1);
            (self.count, values) = (self.count + these.len() as u64, rest);
        }
    }

    /// The cells that have a point, and at least `sixths` of as many as the fullest in their
    /// column.
    fn runs(&self, sixths: u64) -> impl Iterator<Item = Run> {
        self.columns.iter().enumerate().flat_map(move |(column, cells)| {
            let least = (cells.iter().max().unwrap_or(&0) * sixths).div_ceil(6).max(1);
            let rows = (0..ROWS).filter(move |&row| cells[row] >= least);
            let joined = |run: Run, cell: Run| match run.high + 1 == cell.low && self.max >= CROWDED
            {
                true => Ok(Run { high: cell.high, ..run }),
                false => Err((run, cell)),
            };
            rows.map(move |row| Run { column, low: row, high: row }).coalesce(joined)
        })
    }

    pub(super) fn svg(&self, chart: &Chart) -> Markup {
        let last = self.count.saturating_sub(1);
        let frame = Frame::of_whole_numbers(chart, last as f64, self.max.into());
        let outline = |Run { column, low, high }| {
            let first = (column as u64) << self.width;
            let (left, right) =
                (frame.x(first as f64), frame.x((first + (1 << self.width) - 1).min(last) as f64));
            let top = (((high as u64 + 1) << self.height) - 1).min(self.max.into());
            let (bottom, top) = (frame.y((low << self.height) as f64), frame.y(top as f64));
            // A lone point is a square that can be seen, and wide cells just touch.
            let pad = if self.width == 0 { 2.2 } else { (frame.x(1.0) - frame.x(0.0)) / 2.0 + 0.3 };
            let rise = if self.width == 0 { pad } else { 1.1 };
            format!(
                "M{} {}V{}H{}V{}z",
                Px(left - pad),
                Px(bottom + rise),
                Px(top - rise),
                Px(right + pad),
                Px(bottom + rise)
            )
        };
        // Where each heap has its own column, every point is drawn in full.
        let layers = &LAYERS[if self.width == 0 { LAYERS.len() - 1 } else { 0 }..];
        let path = |sixths| self.runs(sixths).map(outline).join("");
        frame.around(html! {
            @for &(sixths, opacity) in layers {
                path d=(path(sixths)) fill=(colour(0)) opacity=(opacity) {}
            }
        })
    }

    pub(super) fn characters(&self, chart: &Chart) -> String {
        const DOTS: [[u32; 2]; 4] = [[0x40, 0x80], [0x04, 0x20], [0x02, 0x10], [0x01, 0x08]];
        let top_row = (self.max >> self.height) as usize;
        let lines = (top_row / 2 + 1).min(8);
        let stride = self.count.div_ceil(terminal::COLUMNS as u64).max(1);
        let mut cells = vec![[0; terminal::COLUMNS]; lines];
        for Run { column, low, high } in self.runs(0) {
            let x = (2 * ((column as u64) << self.width) / stride) as usize;
            for y in (low..=high).map(|row| row * (4 * lines - 1) / top_row.max(1)) {
                cells[y / 4][x / 2] |= DOTS[y % 4][x % 2];
            }
        }
        let indent = self.max.to_string().len();
        let mut text = vec![chart.title.clone()];
        for (line, cells) in cells.iter().enumerate().rev() {
            let label = if line + 1 == lines {
                self.max.to_string()
            } else if line == 0 {
                "0".to_owned()
            } else {
                String::new()
            };
            let dots = cells
                .iter()
                .map(|&dots| char::from_u32(0x2800 + dots).filter(|_| dots > 0).unwrap_or(' '));
            text.push(format!("  {label:>indent$} │{}", String::from_iter(dots)));
        }
        text.extend(terminal::axis(
            chart,
            self.count.saturating_sub(1) as usize,
            stride as usize,
            indent,
        ));
        text.join("\n")
    }
}
