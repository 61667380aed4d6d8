//! Scatter plots of sequences of any length, in SVG and in Braille dots.

use itertools::Itertools;
use maud::{Markup, html};

use super::series::Frame;
use super::svg::{Px, colour};
use super::{Chart, terminal};

const COLUMNS: usize = 256;
const ROWS: u32 = u64::BITS;

/// The whole numbers of a sequence, plotted against their places from 0.
///
/// It keeps only which cells of a fixed grid hold a point, and doubles the cells to make room.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cloud {
    /// A bit for each row.
    columns: Vec<u64>,
    /// The logarithms of a cell's width and height.
    width: u32,
    height: u32,
    count: u64,
    max: u32,
}

impl Cloud {
    /// Adds the next terms.
    pub fn extend(&mut self, mut values: &[u32]) {
        self.max = values.iter().copied().fold(self.max, u32::max);
        while self.max >> self.height >= ROWS {
            let halved = |rows: u64| {
                (0..ROWS).fold(0, |halved, row| halved | (rows >> row & 1) << (row / 2))
            };
            self.columns.iter_mut().for_each(|rows| *rows = halved(*rows));
            self.height += 1;
        }
        while !values.is_empty() {
            if self.count >> self.width == COLUMNS as u64 {
                self.columns = self.columns.chunks(2).map(|pair| pair[0] | pair[1]).collect();
                self.width += 1;
            }
            let column = (self.count >> self.width) as usize;
            let room = ((column as u64 + 1) << self.width) - self.count;
            let (these, rest) = values.split_at(room.min(values.len() as u64) as usize);
            self.columns.resize(column + 1, 0);
            self.columns[column] |=
                these.iter().fold(0, |rows, value| rows | 1 << (value >> self.height));
            (self.count, values) = (self.count + these.len() as u64, rest);
        }
    }

    /// Each column's unbroken runs of cells: the column, the lowest row and the highest.
    fn runs(&self) -> impl Iterator<Item = (usize, u32, u32)> {
        self.columns.iter().enumerate().flat_map(|(column, rows)| {
            let cells = (0..ROWS)
                .filter(move |row| rows >> row & 1 == 1)
                .map(move |row| (column, row, row));
            cells.coalesce(|run, cell| {
                if run.2 + 1 == cell.1 { Ok((run.0, run.1, cell.2)) } else { Err((run, cell)) }
            })
        })
    }

    pub(super) fn svg(&self, chart: &Chart) -> Markup {
        let last = self.count.saturating_sub(1);
        let frame = Frame::of_whole_numbers(chart, last as f64, self.max.into());
        let outline = |(column, low, high): (usize, u32, u32)| {
            let first = (column as u64) << self.width;
            let (left, right) =
                (frame.x(first as f64), frame.x((first + (1 << self.width) - 1).min(last) as f64));
            let top = ((u64::from(high + 1) << self.height) - 1).min(self.max.into());
            let (bottom, top) = (frame.y(f64::from(low << self.height)), frame.y(top as f64));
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
        frame.around(html! { path d=(self.runs().map(outline).join("")) fill=(colour(0)) {} })
    }

    pub(super) fn characters(&self, chart: &Chart) -> String {
        const DOTS: [[u32; 2]; 4] = [[0x40, 0x80], [0x04, 0x20], [0x02, 0x10], [0x01, 0x08]];
        let top_row = (self.max >> self.height) as usize;
        let lines = (top_row / 2 + 1).min(8);
        let stride = self.count.div_ceil(terminal::COLUMNS as u64).max(1);
        let mut cells = vec![[0; terminal::COLUMNS]; lines];
        for (column, low, high) in self.runs() {
            let x = (2 * ((column as u64) << self.width) / stride) as usize;
            for y in (low..=high).map(|row| row as usize * (4 * lines - 1) / top_row.max(1)) {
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
