//! Boards of squares with paths along their sides, in SVG and in characters.

use itertools::Itertools;
use maud::{Markup, html};

use super::svg::{MARGIN, Px, colour, label, picture, rectangle};
use crate::rules::angel::{Square, State};

/// A part of the grid, with north at the top.
#[derive(Clone, Debug, PartialEq)]
pub struct Squares {
    /// A short name, fit for a file.
    pub name: String,
    /// What the picture is.
    pub title: String,
    /// The south-west and north-east squares of what is shown.
    pub view: [Square; 2],
    /// What is drawn, from the bottom up.
    pub layers: Vec<Layer>,
}

/// Like marks, with their line of the legend.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    /// What they mean.
    pub meaning: String,
    /// The marks.
    pub mark: Mark,
}

/// What can be drawn on the squares.
#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    /// Grey squares.
    Wall(Vec<Square>),
    /// Tinted squares.
    Tint(Vec<Square>),
    /// Dark octagons, each with a number if it has one.
    Burnt(Vec<(Square, Option<usize>)>),
    /// A line along some sides, in order.
    Path(Vec<State>),
    /// The same, dashed.
    Plan(Vec<State>),
    /// A tick across each side. A terminal leaves them out.
    Joins(Vec<State>),
    /// A disc.
    Piece(Square),
}

const LEFT: f64 = MARGIN + 26.0;
const TOP: f64 = 40.0;
/// The most room for the squares, across and down.
const ROOM: [f64; 2] = [310.0, 560.0];
const LEGEND_LINE: f64 = 24.0;

impl Squares {
    /// The picture as a file of its own.
    pub fn to_svg(&self) -> String {
        self.svg().into_string() + "\n"
    }

    fn shows(&self, Square(x, y): Square) -> bool {
        let [Square(west, south), Square(east, north)] = self.view;
        (west..=east).contains(&x) && (south..=north).contains(&y)
    }

    /// The layers that have anything in view.
    fn shown(&self) -> impl Iterator<Item = &Layer> {
        self.layers
            .iter()
            .filter(|layer| layer.mark.squares().into_iter().any(|square| self.shows(square)))
    }

    pub(in crate::report) fn svg(&self) -> Markup {
        let [Square(west, south), Square(east, north)] = self.view;
        let (columns, rows) = (f64::from(east - west + 1), f64::from(north - south + 1));
        let pitch = (ROOM[0] / columns).min(ROOM[1] / rows).min(32.0).floor();
        let pen = Pen {
            origin: [LEFT - f64::from(west) * pitch, TOP + f64::from(north + 1) * pitch],
            pitch,
        };
        let (right, bottom) = (LEFT + columns * pitch, TOP + rows * pitch);
        let is_labelled = |at: &i32| pitch >= 20.0 || at % 5 == 0;
        let columns =
            (west..=east + 1).map(|x| format!("M{} {TOP}V{bottom}", pen.corner(Square(x, 0))[0]));
        let rows =
            (south..=north + 1).map(|y| format!("M{LEFT} {}H{right}", pen.corner(Square(0, y))[1]));
        let body = html! {
            path.rule d=(columns.chain(rows).join("")) fill="none" {}
            @for x in (west..=east).filter(is_labelled) {
                (label(pen.centre(Square(x, 0))[0], bottom + 16.0, "middle", &x.to_string()))
            }
            @for y in (south..=north).filter(is_labelled) {
                (label(LEFT - 6.0, pen.centre(Square(0, y))[1] + 4.0, "end", &y.to_string()))
            }
            @for (line, layer) in self.shown().enumerate() {
                @let y = TOP + 16.0 + line as f64 * LEGEND_LINE;
                (pen.draw(&layer.mark, |square| self.shows(square)))
                (Pen { origin: [right + 18.0, y], pitch: 16.0 }.draw(&layer.mark.sample(), |_| true))
                (label(right + 46.0, y - 3.0, "start", &layer.meaning))
            }
        };
        let legend = TOP + self.shown().count() as f64 * LEGEND_LINE;
        picture(&self.title, (bottom + 26.0).max(legend), body)
    }

    pub(in crate::report) fn characters(&self) -> String {
        let [Square(west, south), Square(east, north)] = self.view;
        // A plan gives way to anything else on its square.
        let layers = self.shown().sorted_by_key(|layer| !matches!(layer.mark, Mark::Plan(_)));
        let glyphs = layers.flat_map(|layer| layer.mark.glyphs());
        let glyphs: hashbrown::HashMap<Square, &str> = glyphs.collect();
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
    fn squares(&self) -> Vec<Square> {
        match self {
            Self::Wall(squares) | Self::Tint(squares) => squares.clone(),
            Self::Burnt(squares) => squares.iter().map(|&(square, _)| square).collect(),
            Self::Path(sides) | Self::Plan(sides) | Self::Joins(sides) => {
                sides.iter().map(|side| side.square).collect()
            }
            Self::Piece(square) => vec![*square],
        }
    }

    /// One such mark on (0,0), for the legend.
    fn sample(&self) -> Self {
        let square = State::START.square;
        let sides = vec![State::START, State { square: Square(1, 0), ..State::START }];
        match self {
            Self::Wall(_) => Self::Wall(vec![square]),
            Self::Tint(_) => Self::Tint(vec![square]),
            Self::Burnt(_) => Self::Burnt(vec![(square, None)]),
            Self::Path(_) => Self::Path(sides),
            Self::Plan(_) => Self::Plan(sides),
            Self::Joins(_) => Self::Joins(sides[1..].to_vec()),
            Self::Piece(_) => Self::Piece(square),
        }
    }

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

/// Draws marks at one scale.
struct Pen {
    /// Where the south-west corner of (0,0) is.
    origin: [f64; 2],
    pitch: f64,
}

impl Pen {
    fn corner(&self, Square(x, y): Square) -> [f64; 2] {
        [self.origin[0] + f64::from(x) * self.pitch, self.origin[1] - f64::from(y) * self.pitch]
    }

    fn centre(&self, square: Square) -> [f64; 2] {
        let [x, y] = self.corner(square);
        [x + self.pitch / 2.0, y - self.pitch / 2.0]
    }

    /// The point that is some `share` of the way from the centre of a side's square to its wall's.
    fn across(&self, side: State, share: f64) -> String {
        let (from, to) = (self.centre(side.square), self.centre(side.wall()));
        [0, 1].map(|axis| Px(from[axis] + share * (to[axis] - from[axis]))).iter().join(" ")
    }

    fn draw(&self, mark: &Mark, shows: impl Fn(Square) -> bool) -> Markup {
        let pitch = self.pitch;
        let fill = |squares: &[Square], fill: &str| {
            html! { g fill-opacity="0.35" {
                @for [x, y] in squares.iter().filter(|&&square| shows(square)).map(|&square| self.corner(square)) {
                    (rectangle(x, y - pitch, pitch, pitch, fill))
                }
            } }
        };
        let stroke = |outline: String, ink: &str, dashes: Option<&str>| {
            html! {
                path d=(outline) fill="none" stroke=(ink) stroke-width=(Px((pitch / 8.0).clamp(1.5, 3.0)))
                    stroke-linejoin="round" stroke-dasharray=[dashes] {}
            }
        };
        let path = |sides: &[State]| {
            let runs = sides.split(|side| !shows(side.square)).filter(|run| !run.is_empty());
            runs.map(|run| {
                format!("M{}", run.iter().map(|&side| self.across(side, 0.18)).join("L"))
            })
            .join("")
        };
        match mark {
            Mark::Wall(squares) => fill(squares, colour(6)),
            Mark::Tint(squares) => fill(squares, colour(3)),
            Mark::Path(sides) => stroke(path(sides), colour(0), None),
            Mark::Plan(sides) => stroke(path(sides), colour(2), Some("4 3")),
            Mark::Joins(sides) => {
                let tick = |&side: &State| {
                    format!("M{}L{}", self.across(side, 0.3), self.across(side, 0.7))
                };
                stroke(
                    sides.iter().filter(|side| shows(side.square)).map(tick).join(""),
                    colour(1),
                    None,
                )
            }
            Mark::Burnt(squares) => html! {
                @for &(square, number) in squares.iter().filter(|(square, _)| shows(*square)) {
                    (self.octagon(square, number))
                }
            },
            Mark::Piece(square) => {
                let [x, y] = self.centre(*square);
                html! { circle cx=(Px(x)) cy=(Px(y)) r=(Px(0.27 * pitch)) fill=(colour(1)) {} }
            }
        }
    }

    fn octagon(&self, square: Square, number: Option<usize>) -> Markup {
        let ([x, y], [near, far]) =
            (self.centre(square), [0.28, 0.5].map(|share| share * self.pitch));
        let half = [[near, far], [far, near], [far, -near], [near, -far]];
        let corners = half.into_iter().chain(half.map(|[x, y]| [-x, -y]));
        let points =
            corners.map(|[across, down]| format!("{},{}", Px(x + across), Px(y + down))).join(" ");
        html! {
            polygon.title points=(points) {}
            @if let Some(number) = number.filter(|&number| self.pitch >= 16.0 && number < 100) {
                text.paper x=(Px(x)) y=(Px(y + 4.0)) text-anchor="middle" font-size="11" { (number) }
            }
        }
    }
}
