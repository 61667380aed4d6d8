//! A board of squares in a terminal.

use hashbrown::HashMap;
use itertools::Itertools;

use super::{Layer, Mark, Squares};
use crate::rules::angel::{Square, State};

impl Squares {
    pub(in crate::report) fn characters(&self) -> String {
        let [Square(west, south), Square(east, north)] = self.view;
        // A plan gives way to anything else on its square.
        let layers = self.shown().sorted_by_key(|layer| !matches!(layer.mark, Mark::Plan(_)));
        let glyphs = layers.flat_map(|layer| layer.mark.glyphs());
        let glyphs: HashMap<Square, &str> = glyphs.collect();
        let glyph = |x, y| glyphs.get(&Square(x, y)).copied().unwrap_or(" ·");
        let rows = (south..=north)
            .rev()
            .map(|y| format!("{y:>5} {}", (west..=east).map(|x| glyph(x, y)).join("")));
        let axis =
            (west..=east).map(|x| format!("{:>2}", if x < 0 { x % 10 } else { x.rem_euclid(10) }));
        let rows = rows.chain([format!("{:6}{}", "", axis.format(""))]).collect_vec();
        let key = |layer: &Layer| {
            Some(format!("{} {}", layer.mark.sample().glyphs().first()?.1, layer.meaning))
        };
        let lines = rows.into_iter().zip_longest(self.shown().filter_map(key)).map(|line| {
            let (row, key) = line.or_default();
            format!("{row:width$}    {key}", width = 6 + 2 * (east - west + 1) as usize)
        });
        format!("{}\n{}", self.title, lines.format("\n"))
    }
}

impl Mark {
    /// Two characters for each square. A path shows on the squares to its right.
    fn glyphs(&self) -> Vec<(Square, &'static str)> {
        let glyph = match self {
            Self::Path(sides) => {
                let arrow =
                    |side: &State| (side.square, [" ↑", " →", " ↓", " ←"][side.heading as usize]);
                return sides.iter().map(arrow).collect();
            }
            Self::Joins(_) => return Vec::new(),
            Self::Wall(_) => "▒▒",
            Self::Tint(_) => "░░",
            Self::Burnt(_) => "██",
            Self::Plan(_) => " ○",
            Self::Piece(_) => " @",
        };
        self.squares().into_iter().map(|square| (square, glyph)).collect()
    }
}
