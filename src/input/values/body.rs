//! Telling the rows of numbers from their header, and from titles above and notes below.
//!
//! A row that is left out could hide a wrong value. So one with a number in it has to look like a
//! title or a note, and is otherwise an error.

use std::ops::Range;

use itertools::Itertools;

use super::grid::{Grid, Row};
use super::names::{Name, heap_column, is_note, is_value_name, name};
use super::number::{Numbers, is_numeral, shortened};
use super::{Hints, ValuesError};

/// How far down a header is looked for.
const TITLE_ROWS: usize = 20;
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
        None => by_numbers(grid, numbers).or_else(|| by_labels(grid, numbers)),
    };
    let body = body.ok_or_else(|| why_none(grid, numbers))?;
    let is_named = |header: usize| grid.row(header).cells().any(|cell| name(cell).is_some());
    let width = grid.row(body.rows.start).len();
    for index in (0..body.rows.start).chain(body.rows.end..grid.len()) {
        let (row, is_header) = (grid.row(index), body.header == Some(index));
        let lead = row.cell(row.margin());
        if lead.starts_with('#') || GAPS.iter().any(|gap| gap.eq_ignore_ascii_case(lead)) {
            numbers.read(lead, row.place)?;
        }
        let is_words = match index < body.rows.start {
            true if is_header && (is_named(index) || row.margin() > 0) => true,
            true => is_title(row, index == 0, width, numbers),
            false => !row.has_digits() && lead.chars().count() > 2 || is_note(lead),
        };
        if !is_words {
            let words = shortened(&row.cells().filter(|cell| !cell.is_empty()).take(12).join(" "));
            return Err(ValuesError::Stray { place: row.place, words });
        }
    }
    Ok(body)
}

fn why_none(grid: &Grid, numbers: &Numbers) -> ValuesError {
    let rows = grid.rows(0..grid.len());
    let longest = rows.clone().filter(|row| row.has_digits()).max_by_key(|row| row.len());
    match (longest, rows.clone().next_back().map(|last| numbers.at(last, last.len() - 1))) {
        (_, Some(Err(error @ ValuesError::Outcome { .. }))) => error,
        (Some(row), _) => {
            ValuesError::Form { place: row.place, cell: shortened(row.cell(row.margin())) }
        }
        _ => ValuesError::Empty,
    }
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
    let has_number = |row: Row| row.has_digits() || row.cells().any(|cell| numbers.is_meant(cell));
    let start = header + 1 + grid.rows(header + 1..grid.len()).position(has_number)?;
    let last = grid.rows(start..grid.len()).rposition(|row| numbers.is_meant(row.cell(key)));
    Some(Body { header: Some(header), rows: start..start + last.unwrap_or(0) + 1 })
}

fn span(grid: &Grid, test: impl Fn(Row) -> bool + Copy) -> Option<Range<usize>> {
    let all = grid.rows(0..grid.len());
    Some(all.clone().position(test)?..all.clone().rposition(test)? + 1)
}

/// The rows that start with a number, and the one above if it starts their list after a label.
fn by_numbers(grid: &Grid, numbers: &Numbers) -> Option<Body> {
    let rows = span(grid, |row| is_numeral(row.cell(row.margin())));
    let rows = rows.or_else(|| span(grid, |row| numbers.is_meant(row.cell(row.margin()))))?;
    let first = grid.row(rows.start);
    // A table whose columns are numbered has an empty corner.
    if rows.len() > 1
        && first.cell(0).is_empty()
        && !grid.row(rows.start + 1).cell(0).is_empty()
        && numbers.counts_up(first)
        && grid.is_delimited
    {
        return Some(Body { header: Some(rows.start), rows: rows.start + 1..rows.end });
    }
    let Some(above) = rows.start.checked_sub(1) else { return Some(Body { header: None, rows }) };
    let row = grid.row(above);
    if is_value_name(&numbers.label(row)) && holds_data(row, numbers) {
        return Some(Body { header: None, rows: above..rows.end });
    }
    let is_header = row.len() == first.len() && !row.cells().any(is_numeral);
    Some(Body { header: is_header.then_some(above), rows })
}

/// The rows that each have numbers after a name, such as `G(n)`.
fn by_labels(grid: &Grid, numbers: &Numbers) -> Option<Body> {
    let is_named = |row: Row| {
        let label = numbers.label(row);
        let is_known = name(&label).is_some() || holds_data(row, numbers) && !is_note(&label);
        is_known && numbers.is_meant(row.cell(row.len() - 1))
    };
    Some(Body { header: None, rows: span(grid, is_named)? })
}

/// Whether a row ends in numbers that cannot be the members of a subtraction set.
fn holds_data(row: Row, numbers: &Numbers) -> bool {
    let tail = row.cells().rev().map_while(|cell| numbers.read(cell, row.place).ok()).collect_vec();
    tail.len() > 1 && (tail.contains(&0) || !tail.is_sorted_by(|later, earlier| later > earlier))
}

/// Whether a row above the body is words, rather than one of its rows with a slip in it.
fn is_title(row: Row, is_first: bool, width: usize, numbers: &Numbers) -> bool {
    let (lead, label) = (row.cell(row.margin()), name(&numbers.label(row)));
    // The numbers over the columns of a grid.
    if matches!(label, Some(Name::Heap | Name::Index)) && row.len() > 3 && numbers.counts_up(row) {
        return true;
    }
    let is_rest_numbers = row.cells().skip(row.margin() + 1).all(|cell| numbers.is_meant(cell));
    let is_slip =
        lead.chars().count() <= 2 || lead.starts_with(char::is_numeric) && !lead.contains(' ');
    let is_row =
        is_slip && is_rest_numbers && row.len() >= width.min(3) && label != Some(Name::Value);
    // A set looks like a row too, but follows its usual letter or stands on the first line.
    let is_set = lead.eq_ignore_ascii_case("s") && row.len() > 2 || is_first && is_numeral(lead);
    (!is_row || is_set) && !holds_data(row, numbers)
}
