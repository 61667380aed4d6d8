//! Telling the rows of numbers from their header, and from titles above and notes below.

use std::ops::Range;

use super::grid::{Grid, Row};
use super::names::{Name, heap_column, is_value_name, name};
use super::number::{Numbers, is_numeral, shortened};
use super::{Hints, ValuesError};

/// How far down a header is looked for.
const TITLE_ROWS: usize = 20;
/// More numbers than a title would have.
const MANY: usize = 10;
/// What programs write where a number is missing.
const GAPS: [&str; 8] = ["nan", "n/a", "na", "null", "none", "inf", "infinity", "error"];

pub(super) struct Body {
    pub header: Option<usize>,
    /// Not empty.
    pub rows: Range<usize>,
}

pub(super) fn find(grid: &Grid, numbers: &Numbers, hints: &Hints) -> Result<Body, ValuesError> {
    let body = match named_header(grid, hints) {
        Some(header) => under_header(grid, numbers, header),
        None => by_numbers(grid, numbers),
    };
    let Some(body) = body else {
        let last = grid.rows(0..grid.len()).next_back().ok_or(ValuesError::Empty)?;
        return Err(match numbers.at(last, last.len() - 1) {
            Err(error @ ValuesError::Outcome { .. }) => error,
            _ => ValuesError::Empty,
        });
    };
    let is_named = |header: usize| grid.row(header).cells().any(|cell| name(cell).is_some());
    let titles = body.header.filter(|&header| is_named(header)).map_or(0, |header| header + 1);
    let width = grid.row(body.rows.start).len();
    for row in grid.rows(titles..body.rows.start).chain(grid.rows(body.rows.end..grid.len())) {
        allow_as_words(row, width, numbers)?;
    }
    Ok(body)
}

/// The first row that names the heaps and the values, or just the values of a single column.
fn named_header(grid: &Grid, hints: &Hints) -> Option<usize> {
    let with_numbers = grid.rows(0..grid.len()).filter(|row| row.cells().any(is_numeral));
    let typical = with_numbers.clone().nth(with_numbers.count() / 2)?;
    let is_wanted = |cell: &str| {
        is_value_name(cell)
            || hints.column.as_ref().is_some_and(|name| name.eq_ignore_ascii_case(cell))
    };
    grid.rows(0..grid.len().min(TITLE_ROWS)).position(|row| {
        // Where spaces part the cells, a title has cells too, and only their count tells it apart.
        let fits = typical.len() == row.len() || grid.is_delimited && typical.len() < row.len();
        let has_heaps = heap_column(row).is_some_and(|column| is_numeral(typical.cell(column)));
        fits && (has_heaps || row.len() == 1)
            && row.cells().any(is_wanted)
            && !row.cells().any(is_numeral)
    })
}

/// The rows below `header`, after any that have only words, such as units.
fn under_header(grid: &Grid, numbers: &Numbers, header: usize) -> Option<Body> {
    let key = heap_column(grid.row(header)).unwrap_or(0);
    let has_number = |row: Row| row.cells().any(|cell| numbers.is_meant(cell));
    let start = header + 1 + grid.rows(header + 1..grid.len()).position(has_number)?;
    let last = grid.rows(start..grid.len()).rposition(|row| numbers.is_meant(row.cell(key)));
    Some(Body { header: Some(header), rows: start..start + last.unwrap_or(0) + 1 })
}

/// The rows that start with a number, or else those that start with a name such as `G(n)`.
fn by_numbers(grid: &Grid, numbers: &Numbers) -> Option<Body> {
    let span = |test: &dyn Fn(Row) -> bool| {
        let all = grid.rows(0..grid.len());
        Some(all.clone().position(test)?..all.clone().rposition(test)? + 1)
    };
    if let Some(rows) = span(&|row| numbers.is_meant(row.cell(row.margin()))) {
        let fits =
            |row: Row| row.len() == grid.row(rows.start).len() && !row.cells().any(is_numeral);
        let header = rows.start.checked_sub(1).filter(|&above| fits(grid.row(above)));
        return Some(Body { header, rows });
    }
    let ends_in_number = |row: Row| numbers.is_meant(row.cell(row.len() - 1));
    let rows = span(&|row| ends_in_number(row) && name(&numbers.label(row)).is_some())?;
    Some(Body { header: None, rows })
}

/// Fails if a row outside the body looks less like words than like one of its rows, mistyped.
fn allow_as_words(row: Row, width: usize, numbers: &Numbers) -> Result<(), ValuesError> {
    let lead = row.cell(row.margin());
    if !row.cells().skip(row.margin() + 1).all(|cell| numbers.is_meant(cell)) {
        return Ok(());
    }
    let is_gap = lead.starts_with('#') || GAPS.iter().any(|gap| gap.eq_ignore_ascii_case(lead));
    if is_gap {
        return numbers.read(lead, row.place).map(drop);
    }
    let is_slip =
        lead.chars().count() <= 2 || lead.starts_with(char::is_numeric) && !lead.contains(' ');
    let is_short_row =
        is_slip && name(lead).is_none_or(|name| name == Name::Index) && row.len() >= width.min(3);
    match is_short_row || row.len() > MANY && !numbers.counts_up(row) {
        true => Err(ValuesError::Title { place: row.place, cell: shortened(lead) }),
        false => Ok(()),
    }
}
