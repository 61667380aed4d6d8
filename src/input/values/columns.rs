//! Which column of a table holds the values, and which the heaps.

use itertools::Itertools;

use super::ValuesError;
use super::grid::Row;
use super::layout::{Reading, Table};
use super::names::{Name, name};
use super::number::shortened;

impl Table<'_> {
    /// Reads the table as a row for each heap.
    pub(super) fn columns(&self) -> Result<Reading, ValuesError> {
        let named_heaps =
            self.hints.heap_column.as_deref().map(|wanted| self.column(wanted)).transpose()?;
        let values = match &self.hints.column {
            Some(wanted) => self.column(wanted)?,
            None => self.value_column(named_heaps)?,
        };
        let heaps = if named_heaps.is_some() { named_heaps } else { self.heap_column(values)? };
        let width = self.width();
        let entry = |(index, row): (u64, Row)| {
            if row.cells().skip(width).any(|cell| self.numbers.is_meant(cell)) {
                return Err(ValuesError::Surplus(row.place));
            }
            let heap = heaps.map_or(Ok(index), |column| self.numbers.at(row, column))?;
            Ok((heap, self.numbers.at(row, values)?, row.place))
        };
        let heading =
            |column| Some(shortened(self.heading(column))).filter(|heading| !heading.is_empty());
        Ok(Reading {
            entries: (0..).zip(self.rows()).map(entry).try_collect()?,
            is_numbered: heaps.is_some(),
            headings: [heaps.and_then(heading), heading(values)],
        })
    }

    fn width(&self) -> usize {
        self.header.map_or(0, Row::len).max(self.first().len())
    }

    fn heading(&self, column: usize) -> &str {
        self.header.map_or("", |header| header.cell(column))
    }

    /// The column with this heading, or else this number.
    fn column(&self, wanted: &str) -> Result<usize, ValuesError> {
        let wanted = wanted.trim().to_lowercase();
        let by_name =
            (0..self.width()).find(|&column| self.heading(column).to_lowercase() == wanted);
        let by_number = || (0..self.width()).find(|column| wanted.parse() == Ok(column + 1));
        by_name.or_else(by_number).ok_or_else(|| ValuesError::NoColumn(shortened(&wanted)))
    }

    fn named(&self, kind: Name) -> Vec<usize> {
        (0..self.width()).filter(|&column| name(self.heading(column)) == Some(kind)).collect()
    }

    fn numeric(&self) -> impl Iterator<Item = usize> {
        (0..self.width()).filter(|&column| self.numbers.is_meant(self.first().cell(column)))
    }

    fn either(&self, columns: &[usize]) -> String {
        let described = |&column: &usize| match self.heading(column) {
            "" => format!("column {}", column + 1),
            heading => format!("column {} ({:?})", column + 1, shortened(heading)),
        };
        columns.iter().take(6).map(described).join(" or ")
    }

    /// The column that is named for values, or else the only one with numbers besides the heaps.
    fn value_column(&self, heaps: Option<usize>) -> Result<usize, ValuesError> {
        let mut columns = self.named(if self.hints.outcomes { Name::Outcome } else { Name::Value });
        if columns.is_empty() {
            let named =
                [Name::Heap, Name::Index].into_iter().flat_map(|kind| self.named(kind)).next();
            let has_pairs = self.width() - self.first().margin() > 1;
            let heaps = heaps.or(named).or(has_pairs.then(|| self.first().margin()));
            let is_other = |&column: &usize| {
                Some(column) != heaps && (self.header.is_none() || !self.heading(column).is_empty())
            };
            columns = self.numeric().filter(is_other).collect();
            if columns.is_empty() {
                return (0..self.width()).rfind(is_other).ok_or(ValuesError::Empty);
            }
        }
        match columns.as_slice() {
            [column] => Ok(*column),
            several => Err(ValuesError::Columns(self.either(several))),
        }
    }

    /// The column that is named for heaps. Otherwise any that count up, or are named `n` or the
    /// like, have to agree. A column with no heading beside others with one just numbers the rows.
    fn heap_column(&self, values: usize) -> Result<Option<usize>, ValuesError> {
        let others = || self.numeric().filter(|&column| column != values);
        let mut columns = self.named(Name::Heap);
        columns.retain(|&column| column != values);
        if columns.is_empty() {
            let counts = |&column: &usize| {
                name(self.heading(column)) == Some(Name::Index) || self.steps_by(column, |_| 1)
            };
            columns = others().filter(counts).collect();
        }
        if columns.is_empty() && self.width() - self.first().margin() == 2 {
            columns = others().collect();
        }
        if columns.iter().any(|&column| !self.heading(column).is_empty()) {
            columns.retain(|&column| !self.heading(column).is_empty());
        }
        let Some(&first) = columns.first() else { return Ok(None) };
        let agrees = |&column: &usize| self.rows().all(|row| row.cell(column) == row.cell(first));
        if !columns[1..].iter().all(agrees) {
            return Err(ValuesError::HeapColumns(self.either(&columns)));
        }
        let is_unheaded = self.header.is_some() && self.heading(first).is_empty();
        match is_unheaded && self.hints.start.is_none() && self.first().cell(first) == "1" {
            true => Err(ValuesError::RowNumbers),
            false => Ok(Some(first)),
        }
    }
}
