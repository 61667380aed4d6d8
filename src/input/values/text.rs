//! Cutting plain text and spreadsheets' exports into cells.

use itertools::Itertools;

use super::Place;
use super::grid::Grid;

/// In order of precedence: a file that uses one of the first may have commas inside its numbers.
const DELIMITERS: [u8; 4] = [b'\t', b';', b'|', b','];

/// Cells that look like comments, but stand where a number should.
const SPREADSHEET_ERRORS: [&str; 6] = ["#N/A", "#DIV/0!", "#NAME?", "#NUM!", "#REF!", "#VALUE!"];

/// The text with plain line ends, and without comments or ruled lines. Each line keeps its number.
pub(super) fn without_comments(text: &str) -> String {
    text.replace("\r\n", "\n").split(['\n', '\r']).map(without_comment).join("\n")
}

fn without_comment(line: &str) -> &str {
    let words = line.trim();
    let is_rule = words.contains("--") && words.chars().all(|c| "-|+:= ".contains(c));
    let is_comment = ["#", "%", "//", "```"].iter().any(|mark| words.starts_with(mark));
    let is_spreadsheet_error = SPREADSHEET_ERRORS.iter().any(|error| words.starts_with(error));
    match is_rule || is_comment && !is_spreadsheet_error {
        true => "",
        false => line
            .split_once(" # ")
            .map(|(before, _)| before)
            .filter(|before| !before.contains('"'))
            .unwrap_or(line),
    }
}

/// The text without an ellipsis at its end, or the brackets of a list such as `g = [0, 1, 0];`.
pub(super) fn unwrapped(mut text: String) -> String {
    let closed = text.trim_end_matches(|c: char| c.is_whitespace() || c == ';');
    let inside =
        |(opener, closer)| closed.strip_suffix::<char>(closer)?.rsplit_once::<char>(opener);
    if let Some((before, list)) = [('[', ']'), ('{', '}'), ('(', ')')].into_iter().find_map(inside)
    {
        let is_assigned = before.trim_end().ends_with(['=', ':']);
        if !before.lines().any(starts_with_digit) && (is_assigned || !before.contains(['[', '('])) {
            text = "\n".repeat(before.matches('\n').count()) + list;
        }
    }
    let listed = text.trim_end().strip_suffix("...").or(text.trim_end().strip_suffix('…'));
    text.truncate(listed.map_or(text.len(), str::len));
    text
}

fn starts_with_digit(line: &str) -> bool {
    line.trim_start_matches(|c: char| c.is_whitespace() || "\";|,".contains(c))
        .starts_with(|c: char| c.is_ascii_digit())
}

/// The delimiter that at least half of the lines of numbers have, if any does.
fn delimiter(text: &str) -> Option<u8> {
    let has_rows = text.lines().any(starts_with_digit);
    let rows = || {
        text.lines()
            .filter(|line| if has_rows { starts_with_digit(line) } else { !line.trim().is_empty() })
    };
    let count = rows().count();
    DELIMITERS.into_iter().find(|&delimiter| {
        2 * rows().filter(|line| line.trim().as_bytes().contains(&delimiter)).count()
            >= count.max(1)
    })
}

pub(super) fn grid(text: &str) -> Grid {
    let delimiter = delimiter(text);
    let mut grid = Grid::new(delimiter.is_some());
    let Some(delimiter) = delimiter else {
        for (number, line) in (1..).zip(text.lines()) {
            let quoted = line.trim().strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
            match quoted.filter(|cell| !cell.contains('"')) {
                Some(cell) => grid.push(Place::Line(number), [cell]),
                None => grid.push(
                    Place::Line(number),
                    line.split_ascii_whitespace().map(|cell| cell.trim_matches(['"', ',', ';'])),
                ),
            }
        }
        return grid;
    };
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .from_reader(text.as_bytes());
    let mut record = csv::StringRecord::new();
    while reader.read_record(&mut record).expect("the text is in memory, and is UTF-8") {
        // A record's position is that of any blank lines before it.
        let position = record.position().expect("the reader sets it");
        let blank =
            text[position.byte() as usize..].bytes().take_while(|&byte| byte == b'\n').count();
        grid.push(
            Place::Line(position.line() as u32 + blank as u32),
            record.iter().map(|cell| cell.trim().trim_matches('"')),
        );
    }
    grid
}

/// The numbers of lines that all have the same words around two of them, as in `G(3) = 2`.
pub(super) fn sentences(text: &str) -> Option<Grid> {
    let words = |line: &str| {
        line.split(|c: char| c.is_ascii_digit() || c == ' ')
            .filter(|word| !word.is_empty())
            .join(" ")
    };
    let lines = || (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
    let form = words(lines().nth(lines().count() / 2)?.1);
    let mut grid = Grid::new(true);
    for (number, line) in lines() {
        let mut numbers = line
            .split(|c: char| !c.is_ascii_digit() && c != '.' && c != '-')
            .filter(|part| part.contains(|c: char| c.is_ascii_digit()));
        match numbers.next_array::<2>().filter(|_| numbers.next().is_none() && words(line) == form)
        {
            Some(numbers) => grid.push(Place::Line(number), numbers),
            None => grid.push(Place::Line(number), [line]),
        }
    }
    form.contains(|c: char| c.is_alphabetic() || "=>(".contains(c))
        .then_some(grid)
        .filter(|grid| grid.rows(0..grid.len()).filter(|row| row.len() == 2).count() > 1)
}
