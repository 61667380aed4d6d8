//! A board of squares in SVG.

use itertools::Itertools;
use maud::{Markup, html};

use super::{Mark, Squares};
use crate::report::chart::svg::{MARGIN, Px, colour, label, picture, rectangle};
use crate::rules::angel::{Square, State};

const LEFT: f64 = MARGIN + 26.0;
const TOP: f64 = 40.0;
/// The most room for the squares, across and down.
const ROOM: [f64; 2] = [310.0, 560.0];
const LEGEND_LINE: f64 = 24.0;

impl Squares {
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
                (pen.draw(&layer.mark, |square| square.is_between(self.view)))
                @let small = Pen { origin: [right + 18.0, y], pitch: 16.0 };
                (small.draw(&layer.mark.sample(), |_| true))
                (label(right + 46.0, y - 3.0, "start", &layer.meaning))
            }
        };
        let legend = TOP + self.shown().count() as f64 * LEGEND_LINE;
        picture(&self.title, (bottom + 26.0).max(legend), body)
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
            let shown = squares.iter().copied().filter(|&square| shows(square));
            html! { g fill-opacity="0.35" {
                @for [x, y] in shown.map(|square| self.corner(square)) {
                    (rectangle(x, y - pitch, pitch, pitch, fill))
                }
            } }
        };
        let stroke = |outline: String, ink: &str, dashes: Option<&str>| {
            let width = Px((pitch / 8.0).clamp(1.5, 3.0));
            html! {
                path d=(outline) fill="none" stroke=(ink) stroke-width=(width)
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
                text.paper x=(Px(x)) y=(Px(y + 4.0)) text-anchor="middle" font-size="11" {
                    (number)
                }
            }
        }
    }
}
