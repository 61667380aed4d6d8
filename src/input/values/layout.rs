//! Which of a table's cells are heaps, and which are values.
//!
//! The numbers stand in one of four ways: in columns, in a row of heaps above a row of values, in
//! rows that each start with their first heap, or as a plain list, however it is wrapped.

use std::cmp::Ordering;
use std::ops::Range;

use itertools::Itertools;

use super::body::{self, Body};
use super::grid::{Grid, Row};
use super::names::{Name, is_value_name, name};
use super::number::{Numbers, shortened};
use super::{Claims, Hints, Place, ValuesError};

/// The shortest row that counts up from 0 or 1 and cannot well be Grundy values by chance.
const SURE_COUNT: usize = 10;

/// A heap, its value, and where that stands.
type Entry = (u64, u64, Place);

pub(super) struct Reading {
    pub entries: Vec<Entry>,
    pub is_numbered: bool,
    /// Those of the heaps and of the values.
    pub headings: [Option<String>; 2],
}

pub(super) struct Table<'a> {
    grid: &'a Grid,
    pub hints: &'a Hints,
    pub numbers: Numbers,
    pub header: Option<Row<'a>>,
    /// The rows that hold the numbers.
    body: Range<usize>,
}

pub(super) fn claims(grid: &Grid, hints: &Hints) -> Result<Claims, ValuesError> {
    let numbers = Numbers::new(grid, hints.outcomes);
    let Body { header, rows } = body::find(grid, &numbers, hints)?;
    let table =
        Table { grid, hints, numbers, header: header.map(|header| grid.row(header)), body: rows };
    let Reading { mut entries, is_numbered, headings: [heap_column, column] } = table.read()?;
    entries.sort_by_key(|&(heap, ..)| heap);
    // A row may be there twice, but unnamed columns with repeats are probably not what they seem.
    let is_named = heap_column.as_deref().is_some_and(|heading| name(heading).is_some());
    let clash = |(a, b): &(&Entry, &Entry)| a.0 == b.0 && (a.1 != b.1 || !is_named);
    if let Some((first, second)) = entries.iter().tuple_windows().find(clash) {
        return Err(ValuesError::Repeated { heap: first.0, places: [first.2, second.2] });
    }
    let outside = (0..table.body.start).chain(table.body.end..grid.len());
    let ignored = outside.filter(|&index| Some(index) != header).map(|index| grid.row(index).place);
    let line = |place| if let Place::Line(line) = place { Some(line) } else { None };
    Ok(Claims {
        entries: entries.into_iter().map(|(heap, value, _)| (heap, value)).dedup().collect(),
        is_numbered,
        heap_column,
        column,
        ignored_lines: ignored.filter_map(line).collect(),
    })
}

impl Reading {
    fn plain(entries: Vec<Entry>, is_numbered: bool) -> Self {
        Self { entries, is_numbered, headings: [None, None] }
    }
}

impl<'a> Table<'a> {
    pub fn rows(&self) -> impl Iterator<Item = Row<'a>> + Clone {
        // Files that were joined end to end repeat their header.
        let header = self.header;
        let is_repeat =
            move |row: &Row| header.is_some_and(|header| header.cells().eq(row.cells()));
        self.grid.rows(self.body.clone()).filter(move |row| !is_repeat(row))
    }

    pub fn first(&self) -> Row<'a> {
        self.grid.row(self.body.start)
    }

    /// Whether the cell in `column` nearly always differs from the one above by that row's `step`.
    pub fn steps_by(&self, column: usize, step: impl Fn(Row) -> u64) -> bool {
        let number = |row| self.numbers.at(row, column).ok();
        let steps = self.rows().tuple_windows().filter(|&(row, next)| {
            number(row).zip(number(next)).is_some_and(|(a, b)| a.abs_diff(b) == step(row))
        });
        self.body.len() > 1 && 10 * steps.count() >= 9 * (self.body.len() - 1)
    }

    fn read(&self) -> Result<Reading, ValuesError> {
        let (first, margin, rows) = (self.first(), self.first().margin(), self.body.len());
        let width = first.len() - margin;
        if self.header.is_none() && !self.numbers.is_meant(first.cell(margin)) {
            return self.labelled_rows();
        }
        if self.is_in_columns() {
            return self.columns();
        }
        let second = self.rows().nth(1);
        let is_grid =
            width > 2 && self.steps_by(margin, |row| row.len().saturating_sub(margin + 1) as u64);
        let under_heaps = second.filter(|row| {
            rows == 2 && width > 2 && row.len() == first.len() && self.numbers.counts_up(first)
        });
        let doubt = match (rows, under_heaps) {
            (3.., _) if is_grid => return self.grid_of_values(margin),
            (_, Some(values)) if width >= SURE_COUNT => {
                return Ok(Reading::plain(self.zip(first, values)?, true));
            }
            (_, Some(_)) => "its first row could be heaps or values",
            (2, _) if is_grid => "its first column could be heaps or values",
            (1, _)
                if width == 2
                    && self.hints.start.is_none()
                    && self.numbers.at(first, margin)? > 0 =>
            {
                "it could be two values, or a heap and its value"
            }
            _ if second.is_some_and(|row| row.len() > first.len() + 2) => {
                "its short first row could be values or a title"
            }
            _ => return self.list(),
        };
        Err(ValuesError::Layout(doubt))
    }

    fn is_in_columns(&self) -> bool {
        let (margin, rows) = (self.first().margin(), self.body.len());
        let width = self.first().len() - margin;
        let is_named =
            self.header.is_some_and(|header| header.cells().any(|cell| name(cell).is_some()));
        let pairs = self.rows().filter(|row| row.len() == margin + 2).count();
        let is_paired = rows > 1 && (width == 2 || 2 * pairs > rows);
        let is_numbered = rows > 2 && width > 1 && self.steps_by(margin, |_| 1);
        let is_chosen = self.hints.column.is_some() || self.hints.heap_column.is_some();
        is_named || is_paired || is_numbered || is_chosen
    }

    /// Rows that start with words: a labelled list, or heaps and values in turn.
    fn labelled_rows(&self) -> Result<Reading, ValuesError> {
        let label = |row: Row| self.numbers.label(row);
        let holds_heaps = |row: Row| matches!(name(&label(row)), Some(Name::Heap | Name::Index));
        if !holds_heaps(self.first()) && self.rows().skip(1).all(|row| label(row).is_empty()) {
            return self.list();
        }
        let pair = |mut rows: itertools::Chunk<_>| match rows.next_array() {
            Some([heaps, values])
                if holds_heaps(heaps)
                    && (is_value_name(&label(values)) || !self.numbers.counts_up(values)) =>
            {
                self.zip(heaps, values)
            }
            _ => Err(ValuesError::Layout("its labelled rows are not heaps and values in turn")),
        };
        Ok(Reading::plain(
            self.rows().chunks(2).into_iter().map(pair).flatten_ok().try_collect()?,
            true,
        ))
    }

    fn zip(&self, heaps: Row, values: Row) -> Result<Vec<Entry>, ValuesError> {
        let place = values.place;
        let (heaps, values) = (self.numbers.after_label(heaps)?, self.numbers.after_label(values)?);
        match values.len().cmp(&heaps.len()) {
            Ordering::Less => Err(ValuesError::Missing(place)),
            Ordering::Greater => Err(ValuesError::Surplus(place)),
            Ordering::Equal => Ok(heaps
                .into_iter()
                .zip(values)
                .map(|(heap, value)| (heap, value, place))
                .collect()),
        }
    }

    /// Rows that each start with the heap of their first value.
    fn grid_of_values(&self, margin: usize) -> Result<Reading, ValuesError> {
        let cells =
            self.rows().flat_map(|row| (margin + 1..row.len()).map(move |column| (row, column)));
        let entry = |(row, column): (Row, usize)| {
            let heap = self.numbers.at(row, margin)? + (column - margin - 1) as u64;
            Ok((heap, self.numbers.at(row, column)?, row.place))
        };
        Ok(Reading::plain(cells.map(entry).try_collect()?, true))
    }

    fn list(&self) -> Result<Reading, ValuesError> {
        let cells = self
            .rows()
            .flat_map(|row| row.cells().skip(row.margin()).map(move |cell| (cell, row.place)));
        let label = self
            .first()
            .cells()
            .skip(self.first().margin())
            .take_while(|cell| !self.numbers.is_meant(cell));
        let label = label.collect_vec();
        // A label ends in a word. One with a number in it has run into the first value.
        if let Some(cell) = label.last().filter(|cell| {
            cell.ends_with(|c: char| c.is_ascii_digit()) || cell.len() == 1 && name(cell).is_none()
        }) {
            return Err(ValuesError::NotANumber {
                place: self.first().place,
                cell: shortened(cell),
            });
        }
        let entry = |(heap, (cell, place)): (u64, (&str, Place))| match cell.starts_with('0')
            && cell.len() > 4
            && cell.bytes().all(|digit| digit.is_ascii_digit())
        {
            true => Err(ValuesError::RunTogether { place, cell: shortened(cell) }),
            false => Ok((heap, self.numbers.read(cell, place)?, place)),
        };
        Ok(Reading::plain((0..).zip(cells.skip(label.len())).map(entry).try_collect()?, false))
    }
}
