//! One renderer for each format. Each escapes every string it is given.

mod csv;
mod html;
mod markdown;
mod text;

pub(super) use self::csv::csv;
pub(super) use html::html;
pub(super) use markdown::{embedded, markdown};
pub(super) use text::{text, words};
