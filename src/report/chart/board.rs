//! Boards in SVG.

use maud::{Markup, html};

use super::svg::{MARGIN, Px, colour, label, picture, rectangle, text_width};
use crate::report::Board;

const PITCH: f64 = 26.0;

pub(in crate::report) fn board_svg(board: &Board) -> Markup {
    let labels = board.piles.iter().map(|pile| text_width(&pile.label));
    let left = MARGIN + labels.fold(0.0, f64::max) + 12.0;
    let longest = board.piles.iter().map(|pile| pile.drawn().0).max().unwrap_or(0);
    let body = html! {
        @for (row, pile) in board.piles.iter().enumerate() {
            @let (y, (counters, note)) = (52.0 + row as f64 * PITCH, pile.drawn());
            (label(MARGIN, y + 4.0, "start", &pile.label))
            @for x in (0..counters).map(|counter| left + f64::from(counter) * PITCH) {
                @match pile.colour {
                    Some(index) => circle cx=(Px(x + 10.0)) cy=(Px(y)) r="10" fill=(colour(index)) {},
                    None => (rectangle(x + 1.0, y - 9.0, 18.0, 18.0, "#7d8590")),
                }
            }
            (label(left + f64::from(longest) * PITCH + 8.0, y + 4.0, "start", &note))
        }
    };
    picture(&board.title, 48.0 + board.piles.len() as f64 * PITCH, body)
}
