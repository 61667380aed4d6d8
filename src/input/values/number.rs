//! Whole numbers as spreadsheets and programs write them: `1024`, `1,024`, `1 024`, `3.0`, `1e+05`.

use itertools::Itertools;

use super::grid::{Grid, Row};
use super::{Place, ValuesError};
use crate::rules::grundy::MAX_HEAP;

const GROUP_MARKS: [char; 8] = [',', '.', ' ', '\'', '’', '_', '\u{a0}', '\u{202f}'];

/// The reader of one file's cells.
pub(super) struct Numbers {
    /// Whether outcomes may stand for 1 and 0.
    outcomes: bool,
    /// Whether `1.000` is a thousand, if the rest of the file shows that.
    has_thousands: Option<bool>,
}

impl Numbers {
    pub fn new(grid: &Grid, outcomes: bool) -> Self {
        let has = |test: fn(&str) -> bool| grid.rows(0..grid.len()).flat_map(Row::cells).any(test);
        let has_thousands = match has(|cell| cell == "0.000" || cell == "0,000") {
            true => Some(false),
            false => has(|cell| {
                cell.len() == 3 && cell.parse::<u64>().is_ok()
                    || grouped(cell).is_some_and(|n| n % 1000 > 0)
            })
            .then_some(true),
        };
        Self { outcomes, has_thousands }
    }

    /// Whether `cell` is meant as a number, even if it is not one that will do.
    pub fn is_meant(&self, cell: &str) -> bool {
        is_numeral(cell) || self.outcomes && outcome(cell).is_some()
    }

    /// The words before a row's first number.
    pub fn label(&self, row: Row) -> String {
        row.cells().take_while(|cell| !self.is_meant(cell)).take(4).join(" ")
    }

    pub fn after_label(&self, row: Row) -> Result<Vec<u64>, ValuesError> {
        let cells = row.cells().skip_while(|cell| !self.is_meant(cell));
        cells.map(|cell| self.read(cell, row.place)).collect()
    }

    /// Whether the numbers of `row` go up by 1 each time.
    pub fn counts_up(&self, row: Row) -> bool {
        self.after_label(row).is_ok_and(|numbers| numbers.is_sorted_by(|a, b| a + 1 == *b))
    }

    pub fn at(&self, row: Row, column: usize) -> Result<u64, ValuesError> {
        self.read(row.cell(column), row.place)
    }

    pub fn read(&self, cell: &str, place: Place) -> Result<u64, ValuesError> {
        let digits = undecorated(cell);
        let number = match digits.parse() {
            Ok(number) => Some(number),
            Err(_) => match (grouped(digits), decimal(digits), self.has_thousands) {
                (Some(_), Some(_), None) => {
                    return Err(ValuesError::Thousands { place, cell: shortened(cell) });
                }
                (_, Some(number), Some(false)) | (Some(number), ..) | (_, Some(number), _) => {
                    Some(number)
                }
                (None, None, _) => outcome(cell).filter(|_| self.outcomes),
            },
        };
        number.filter(|&number| number <= MAX_HEAP).ok_or_else(|| match cell {
            "" => ValuesError::Missing(place),
            _ if outcome(cell).is_some() => ValuesError::Outcome { place, cell: shortened(cell) },
            _ => ValuesError::NotANumber { place, cell: shortened(cell) },
        })
    }
}

/// A cell without the stars of a nimber or of bold type, or the mark after a row's first heap.
fn undecorated(cell: &str) -> &str {
    cell.trim_matches(['*', '$']).trim_end_matches([':', '+'])
}

/// Whether `cell` is written in digits, with any sign, marks and exponent.
pub(super) fn is_numeral(cell: &str) -> bool {
    let digits = undecorated(cell).trim_start_matches(['-', '−', '+', '.']);
    let belongs = |c: char| c.is_ascii_digit() || GROUP_MARKS.contains(&c) || "eE+-".contains(c);
    digits.starts_with(|c: char| c.is_ascii_digit()) && digits.chars().all(belongs)
}

pub(super) fn shortened(cell: &str) -> String {
    crate::input::text::clipped(cell, 30)
}

/// 1 if the cell says that the mover wins, and 0 if it says that the mover loses.
fn outcome(cell: &str) -> Option<u64> {
    let is_any = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(cell));
    let (wins, loses) = (
        is_any(&["n", "w", "win", "winning", "true"]),
        is_any(&["p", "l", "loss", "lose", "losing", "false"]),
    );
    (wins || loses).then_some(wins.into())
}

/// A number with the same mark between each three digits.
fn grouped(cell: &str) -> Option<u64> {
    let mark = cell.chars().find(|c| GROUP_MARKS.contains(c))?;
    let (first, rest) = cell.split_once(mark)?;
    let is_grouped = (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && rest.split(mark).all(|group| group.len() == 3);
    is_grouped.then(|| cell.replace(mark, "").parse().ok())?
}

/// A whole number with a fraction of zeros, or with an exponent.
fn decimal(cell: &str) -> Option<u64> {
    if cell.contains(['e', 'E']) {
        let number: f64 = cell.replace(',', ".").parse().ok()?;
        return (number.fract() == 0.0 && (0.0..1e15).contains(&number)).then_some(number as u64);
    }
    let (whole, fraction) = cell.split_once(['.', ','])?;
    whole.parse().ok().filter(|_| fraction.bytes().all(|digit| digit == b'0'))
}
