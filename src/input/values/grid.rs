//! Rows of cells, kept in one string so that millions of them take little room.

use std::ops::Range;

use super::Place;

pub(super) struct Grid {
    /// Whether something other than spaces parts the cells.
    pub is_delimited: bool,
    text: String,
    /// Where each cell ends in the text, after a 0.
    ends: Vec<u32>,
    rows: Vec<(Place, Range<u32>)>,
}

/// A row that is not blank, without the empty cells at its end.
#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    pub place: Place,
    text: &'a str,
    ends: &'a [u32],
}

impl Grid {
    pub fn new(is_delimited: bool) -> Self {
        Self { is_delimited, text: String::new(), ends: vec![0], rows: Vec::new() }
    }

    pub fn push(&mut self, place: Place, cells: impl IntoIterator<Item = impl AsRef<str>>) {
        let first = self.ends.len();
        let mut filled = first;
        for cell in cells {
            let cell = cell.as_ref().trim();
            self.text.push_str(cell);
            self.ends.push(self.text.len() as u32);
            filled = if cell.is_empty() { filled } else { self.ends.len() };
        }
        self.ends.truncate(filled);
        if filled > first {
            self.rows.push((place, first as u32 - 1..filled as u32));
        }
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn row(&self, index: usize) -> Row<'_> {
        let (place, ends) = &self.rows[index];
        Row {
            place: *place,
            text: &self.text,
            ends: &self.ends[ends.start as usize..ends.end as usize],
        }
    }

    pub fn rows(
        &self,
        indices: Range<usize>,
    ) -> impl DoubleEndedIterator<Item = Row<'_>> + ExactSizeIterator + Clone {
        indices.map(|index| self.row(index))
    }
}

impl<'a> Row<'a> {
    pub fn len(self) -> usize {
        self.ends.len() - 1
    }

    /// The cell in `column`, which is empty past the row's end.
    pub fn cell(self, column: usize) -> &'a str {
        self.ends
            .get(column..column + 2)
            .map_or("", |ends| &self.text[ends[0] as usize..ends[1] as usize])
    }

    pub fn cells(self) -> impl DoubleEndedIterator<Item = &'a str> + ExactSizeIterator + Clone {
        (0..self.len()).map(move |column| self.cell(column))
    }

    pub fn has_digits(self) -> bool {
        self.cells().any(|cell| cell.contains(|c: char| c.is_ascii_digit()))
    }

    /// The column of the first cell that is not empty.
    pub fn margin(self) -> usize {
        self.cells().take_while(|cell| cell.is_empty()).count()
    }
}
