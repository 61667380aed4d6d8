//! Tables of claimed Grundy values, as people keep them.
//!
//! The text is first cut into a grid of cells, whether it is JSON, CSV or typed by hand. The grid's
//! layout then says which cells are heaps and which are values. Where two readings are plausible,
//! the result is an error that names both.

mod body;
mod columns;
mod grid;
mod json;
mod layout;
mod names;
mod number;
mod pairs;
mod text;

use std::fmt;

use crate::rules::grundy::MAX_HEAP;

/// The longest text that is read, in bytes.
pub const MAX_BYTES: usize = 1 << 28;

/// What the user has said about a file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hints {
    /// The column of values: its name, or its number from 1.
    pub column: Option<String>,
    /// The column of heaps, in the same way.
    pub heap_column: Option<String>,
    /// The heap of the first value. Without it, that is the file's own number, or else 0.
    pub start: Option<u64>,
    /// Whether outcomes are expected. Then `N`, `W` and `win` read as 1, and `P`, `L` and `loss` as
    /// 0.
    pub outcomes: bool,
}

/// What a file claims, and how it was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Claims {
    /// Each heap with its value, in ascending order. There is at least one.
    pub entries: Vec<(u64, u64)>,
    /// Whether the file gives the heaps, rather than just values in order.
    pub is_numbered: bool,
    /// The name of the column of heaps, if it has one.
    pub heap_column: Option<String>,
    /// The name of the column of values, if it has one.
    pub column: Option<String>,
    /// The lines that were taken for titles or notes.
    pub ignored_lines: Vec<u32>,
}

/// Where something is in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// A line of text, from 1.
    Line(u32),
    /// An item of a JSON list, from 1.
    Item(u32),
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line(line) => write!(f, "line {line}"),
            Self::Item(item) => write!(f, "item {item}"),
        }
    }
}

/// Why a file could not be read as a table of values.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say what each is")]
pub enum ValuesError {
    #[error("it is over {} MiB long", MAX_BYTES >> 20)]
    TooLong,
    #[error("it holds no values")]
    Empty,
    #[error("it is JSON, but {0}")]
    Json(String),
    #[error("{place}: {cell:?} is not a whole number from 0 to 10^18")]
    NotANumber { place: Place, cell: String },
    #[error("{place}: {cell:?} is an outcome, not a Grundy value")]
    Outcome { place: Place, cell: String },
    #[error("{place}: {cell:?} could be thousands or a decimal; write it as plain digits")]
    Thousands { place: Place, cell: String },
    #[error("{place}: {cell:?} could be one value or several; put spaces or commas between them")]
    RunTogether { place: Place, cell: String },
    #[error("{0}: a number is missing")]
    Missing(Place),
    #[error("{0}: it has more numbers than the other rows")]
    Surplus(Place),
    #[error("{place}: {words:?} could hold values; mend it, or start it with # if it is a note")]
    Stray { place: Place, words: String },
    #[error(
        "{place}: {cell:?} does not start a row of numbers; give a list, or heaps and values in \
         two columns"
    )]
    Form { place: Place, cell: String },
    #[error("heap {heap} is on {} and again on {}", .places[0], .places[1])]
    Repeated { heap: u64, places: [Place; 2] },
    #[error("the values could be in {0}")]
    Columns(String),
    #[error("the heaps could be in {0}")]
    HeapColumns(String),
    #[error("its first column has no heading, and could be heaps from 1 or just row numbers")]
    RowNumbers,
    #[error("it has no column {0:?}")]
    NoColumn(String),
    #[error(
        "{0}; head the heaps with \"heap\" and the values with \"value\", or put the values alone \
         on one line"
    )]
    Layout(&'static str),
}

/// Reads a table of values.
///
/// ```
/// use ludex::input::values::{Hints, read};
///
/// let claims = read("Take 1, 3 or 4\n\nHeap;Grundy\n1;1\n2;0\n", &Hints::default())?;
/// assert_eq!(claims.entries, [(1, 1), (2, 0)]);
/// assert_eq!(read("[0, 1, 0]", &Hints::default())?.entries, [(0, 0), (1, 1), (2, 0)]);
/// # Ok::<(), ludex::input::values::ValuesError>(())
/// ```
///
/// # Errors
/// [`ValuesError`] if the text holds no such table, or could be read in more than one way.
pub fn read(text: &str, hints: &Hints) -> Result<Claims, ValuesError> {
    if text.len() > MAX_BYTES {
        return Err(ValuesError::TooLong);
    }
    let text = text::without_comments(text.trim_start_matches('\u{feff}'));
    let mut claims = match json::grid(&text)? {
        Some(grid) => layout::claims(&grid, hints)?,
        None => {
            let by_cells = layout::claims(&text::grid(&text), hints);
            let pairs = || pairs::by_line(&text).or_else(|| pairs::in_a_row(&text));
            by_cells.or_else(|error| layout::claims(&pairs().ok_or(error)?, hints))?
        }
    };
    if let Some(start) = hints.start.map(|start| start.min(MAX_HEAP + 1)) {
        let first = claims.entries[0].0;
        claims.entries.iter_mut().for_each(|(heap, _)| *heap = *heap - first + start);
        claims.is_numbered = false;
    }
    Ok(claims)
}
