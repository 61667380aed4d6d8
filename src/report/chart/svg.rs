//! What all SVG pictures share: the frame, the styles and the palette.

use std::fmt;

use maud::{Markup, PreEscaped, html};

pub(super) const WIDTH: f64 = 600.0;
/// The space left of a title, and right of a plot.
pub(super) const MARGIN: f64 = 16.0;
/// A generous width for one character of a label.
pub(super) const CHARACTER: f64 = 7.5;

/// Scoped by class, because a picture inside an HTML page shares that page's styles.
const STYLE: &str = "\
.ludex{font:13px system-ui,sans-serif;--paper:#fff;--ink:#1f2328;--soft:#59636e;--rule:#dde2e7}\
@media(prefers-color-scheme:dark){.ludex{--paper:#0d1117;--ink:#e6edf3;--soft:#9da7b3;--rule:#30363d}}\
.ludex .paper{fill:var(--paper,#fff)}\
.ludex .title{fill:var(--ink,#1f2328);font-size:15px;font-weight:600}\
.ludex .label{fill:var(--soft,#59636e)}\
.ludex .rule{stroke:var(--rule,#dde2e7)}";

/// Okabe and Ito's colours, which stay distinct for colour-blind readers.
const PALETTE: [&str; 7] =
    ["#0072b2", "#d55e00", "#009e73", "#e69f00", "#cc79a7", "#56b4e9", "#8c8c8c"];

pub(super) fn colour(index: usize) -> &'static str {
    PALETTE[index % PALETTE.len()]
}

/// A coordinate, written to a tenth of a pixel.
#[derive(Clone, Copy)]
pub(super) struct Px(pub f64);

impl fmt::Display for Px {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", (self.0 * 10.0).round() / 10.0 + 0.0)
    }
}

/// A titled picture of the standard width.
pub(super) fn picture(title: &str, height: f64, body: Markup) -> Markup {
    html! {
        svg xmlns="http://www.w3.org/2000/svg" class="ludex" role="img"
            width=(Px(WIDTH)) height=(Px(height)) viewBox={ "0 0 " (Px(WIDTH)) " " (Px(height)) } {
            title { (title) }
            style { (PreEscaped(STYLE)) }
            rect.paper width="100%" height="100%" {}
            text.title x=(Px(MARGIN)) y="24" { (title) }
            (body)
        }
    }
}

/// Words at a point. `anchor` is `start`, `middle` or `end`.
pub(super) fn label(x: f64, y: f64, anchor: &str, words: &str) -> Markup {
    html! { text.label x=(Px(x)) y=(Px(y)) text-anchor=(anchor) { (words) } }
}

pub(super) fn rectangle(x: f64, y: f64, width: f64, height: f64, fill: &str) -> Markup {
    html! { rect x=(Px(x)) y=(Px(y)) width=(Px(width)) height=(Px(height)) fill=(fill) {} }
}

pub(super) fn text_width(words: &str) -> f64 {
    words.chars().count() as f64 * CHARACTER
}
