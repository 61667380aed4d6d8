//! Which of a table's cells are heaps, and which are values.
//!
//! The numbers stand in one of four ways: in columns, in a row of heaps above a row of values, in
//! rows that each start with their first heap, or as a plain list, however it is wrapped.

use std::cmp::Ordering;
use std::ops::Range;

use itertools::Itertools;

use super::body::{self, Body};
use super::grid::{Grid, Row};
use super::names::{Name, heap_column, is_value_name, name};
use super::number::{Numbers, shortened};
use super::{Claims, Hints, Place, ValuesError};

/// The shortest row that counts up from 0 or 1 and cannot well be Grundy values by chance.
const SURE_COUNT: usize = 10;

type Entries = Vec<(u64, u64, Place)>;

pub(super) fn claims(grid: &Grid, hints: &Hints) -> Result<Claims, ValuesError> {
    let numbers = Numbers::new(grid, hints.outcomes);
    let Body { header, rows } = body::find(grid, &numbers, hints)?;
    let table =
        Table { grid, hints, numbers, header: header.map(|header| grid.row(header)), body: rows };
    let (mut entries, is_numbered, column) = table.entries()?;
    entries.sort_by_key(|&(heap, ..)| heap);
    // A row may be there twice, but unnamed columns with repeats are probably not what they seem.
    let clash = |(a, b): &(&(u64, u64, Place), &(u64, u64, Place))| {
        a.0 == b.0 && (a.1 != b.1 || table.header.is_none())
    };
    if let Some((first, second)) = entries.iter().tuple_windows().find(clash) {
        return Err(ValuesError::Repeated { heap: first.0, places: [first.2, second.2] });
    }
    let outside = (0..table.body.start).chain(table.body.end..grid.len());
    let ignored = outside.filter(|&index| Some(index) != header).map(|index| grid.row(index));
    let line = |row: Row| if let Place::Line(line) = row.place { Some(line) } else { None };
    Ok(Claims {
        entries: entries.into_iter().map(|(heap, value, _)| (heap, value)).dedup().collect(),
        is_numbered,
        column,
        ignored_lines: ignored.filter_map(line).collect(),
    })
}

struct Table<'a> {
    grid: &'a Grid,
    hints: &'a Hints,
    numbers: Numbers,
    header: Option<Row<'a>>,
    /// The rows that hold the numbers.
    body: Range<usize>,
}

impl<'a> Table<'a> {
    fn rows(&self) -> impl Iterator<Item = Row<'a>> + Clone {
        // Files that were joined end to end repeat their header.
        let header = self.header;
        self.grid
            .rows(self.body.clone())
            .filter(move |row| header.is_none_or(|header| !header.cells().eq(row.cells())))
    }

    fn first(&self) -> Row<'a> {
        self.grid.row(self.body.start)
    }

    /// The entries, whether the file numbers them, and the name of their column.
    fn entries(&self) -> Result<(Entries, bool, Option<String>), ValuesError> {
        let (first, margin) = (self.first(), self.first().margin());
        let width = first.len() - margin;
        let named = self.header.and_then(heap_column);
        if self.header.is_none() && !self.numbers.is_meant(first.cell(margin)) {
            return self.labelled_rows();
        }
        let (rows, is_even) = (self.body.len(), self.rows().all(|row| row.len() == first.len()));
        let has_names =
            self.header.is_some_and(|header| header.cells().any(|cell| name(cell).is_some()));
        let pairs = self.rows().filter(|row| row.len() == margin + 2).count();
        let is_columns = rows > 1
            && (width == 2
                || 2 * pairs > rows
                || width > 1 && rows > 2 && self.steps_by(margin, |_| 1));
        if has_names || is_columns || self.hints.column.is_some() {
            return self
                .columns(named.or((width > 1 && (is_columns || rows == 1)).then_some(margin)));
        }
        let is_grid = width > 2 && self.steps_by(margin, |row| (row.len() - margin - 1) as u64);
        let is_row_of_heaps = rows == 2 && is_even && width > 2 && self.numbers.counts_up(first);
        match (rows, self.numbers.at(first, margin)?) {
            (3.., _) if is_grid => Ok((self.grid_of_values(margin)?, true, None)),
            (2, _) if is_row_of_heaps && width >= SURE_COUNT => {
                Ok((self.zip(first, self.grid.row(self.body.start + 1))?, true, None))
            }
            (2, _) if is_row_of_heaps => {
                Err(ValuesError::Layout("its first row could be heaps or values"))
            }
            (2, _) if is_grid => {
                Err(ValuesError::Layout("its first column could be heaps or values"))
            }
            (1, 1..) if width == 2 && self.hints.start.is_none() => {
                Err(ValuesError::Layout("it could be two values, or a heap and its value"))
            }
            _ => Ok((self.list()?, false, None)),
        }
    }

    /// Whether the cell in `column` mostly differs from the one above by that row's `step`.
    fn steps_by(&self, column: usize, step: impl Fn(Row) -> u64) -> bool {
        let number = |row| self.numbers.at(row, column).ok();
        let steps = self.rows().tuple_windows().filter(|&(row, next)| {
            number(row).zip(number(next)).is_some_and(|(a, b)| a.abs_diff(b) == step(row))
        });
        10 * steps.count() >= 9 * (self.body.len() - 1) && self.body.len() > 1
    }

    fn columns(
        &self,
        heaps: Option<usize>,
    ) -> Result<(Entries, bool, Option<String>), ValuesError> {
        let values = self.value_column(heaps)?;
        let (heaps, first) = (heaps.filter(|&heaps| heaps != values), self.first());
        // With the values named first, the heaps may still follow them.
        let others = (first.margin()..first.len()).filter(|&column| column != values);
        let heaps =
            heaps.or_else(|| others.into_iter().find(|&column| self.steps_by(column, |_| 1)));
        let width = self.header.map_or(0, Row::len).max(first.len());
        let entry = |(index, row): (u64, Row)| {
            if row.cells().skip(width).any(|cell| self.numbers.is_meant(cell)) {
                return Err(ValuesError::Surplus(row.place));
            }
            let heap = heaps.map_or(Ok(index), |column| self.numbers.at(row, column))?;
            Ok((heap, self.numbers.at(row, values)?, row.place))
        };
        let heading = self.header.map(|header| shortened(header.cell(values)));
        Ok(((0..).zip(self.rows()).map(entry).try_collect()?, heaps.is_some(), heading))
    }

    fn value_column(&self, heaps: Option<usize>) -> Result<usize, ValuesError> {
        let first = self.first();
        let heading = |column| self.header.map_or("", |header| header.cell(column));
        let all = || 0..first.len().max(self.header.map_or(0, Row::len));
        if let Some(wanted) = &self.hints.column {
            let by_name = all()
                .find(|&column| heading(column).to_lowercase() == wanted.trim().to_lowercase());
            let by_number = || all().find(|column| wanted.trim().parse() == Ok(column + 1));
            return by_name
                .or_else(by_number)
                .ok_or_else(|| ValuesError::NoColumn(shortened(wanted)));
        }
        let kind = if self.hints.outcomes { Name::Outcome } else { Name::Value };
        let others = || all().filter(|&column| Some(column) != heaps);
        let mut columns = all().filter(|&column| name(heading(column)) == Some(kind)).collect_vec();
        if columns.is_empty() {
            columns =
                others().filter(|&column| self.numbers.is_meant(first.cell(column))).collect();
        }
        let described = |&column: &usize| match heading(column) {
            "" => format!("column {}", column + 1),
            heading => format!("{:?}", shortened(heading)),
        };
        match columns.as_slice() {
            [] => others().next_back().ok_or(ValuesError::Empty),
            [column] => Ok(*column),
            several => {
                Err(ValuesError::Columns(several.iter().take(6).map(described).join(" or ")))
            }
        }
    }

    /// Rows that each start with a word: one of values, or heaps and values in turn.
    fn labelled_rows(&self) -> Result<(Entries, bool, Option<String>), ValuesError> {
        let holds_values = |row: Row| is_value_name(&self.numbers.label(row));
        if self.body.len() == 1 && holds_values(self.first()) {
            let values = self.numbers.after_label(self.first())?.into_iter();
            return Ok((
                (0..).zip(values).map(|(heap, value)| (heap, value, self.first().place)).collect(),
                false,
                None,
            ));
        }
        let pair = |mut rows: itertools::Chunk<_>| match rows.next_array() {
            Some([heaps, values]) if !holds_values(heaps) && holds_values(values) => {
                self.zip(heaps, values)
            }
            _ => Err(ValuesError::Layout("its rows are not heaps and values in turn")),
        };
        let entries = self.rows().chunks(2).into_iter().map(pair).flatten_ok().try_collect()?;
        Ok((entries, true, None))
    }

    fn zip(&self, heaps: Row, values: Row) -> Result<Entries, ValuesError> {
        let (place, heaps, values) =
            (values.place, self.numbers.after_label(heaps)?, self.numbers.after_label(values)?);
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
    fn grid_of_values(&self, margin: usize) -> Result<Entries, ValuesError> {
        let entry = |(row, offset): (Row, usize)| {
            Ok((
                self.numbers.at(row, margin)? + offset as u64,
                self.numbers.at(row, margin + 1 + offset)?,
                row.place,
            ))
        };
        self.rows()
            .flat_map(|row| {
                (0..row.len().saturating_sub(margin + 1)).map(move |offset| (row, offset))
            })
            .map(entry)
            .collect()
    }

    fn list(&self) -> Result<Entries, ValuesError> {
        let cells = self
            .rows()
            .flat_map(|row| row.cells().skip(row.margin()).map(move |cell| (cell, row.place)));
        let entry = |(heap, (cell, place)): (u64, (&str, Place))| match cell.starts_with('0')
            && cell.len() > 4
            && cell.bytes().all(|digit| digit.is_ascii_digit())
        {
            true => Err(ValuesError::RunTogether { place, cell: shortened(cell) }),
            false => Ok((heap, self.numbers.read(cell, place)?, place)),
        };
        (0..).zip(cells).map(entry).collect()
    }
}
