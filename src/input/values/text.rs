//! Cutting plain text and spreadsheets' exports into cells.

use itertools::Itertools;

use super::Place;
use super::grid::Grid;

/// In order of precedence: a file that uses one of the first may have commas inside its numbers.
const DELIMITERS: [char; 5] = ['\t', ';', '|', '&', ','];

/// Cells that look like comments, but stand where a number should.
const SPREADSHEET_ERRORS: [&str; 6] = ["#N/A", "#DIV/0!", "#NAME?", "#NUM!", "#REF!", "#VALUE!"];

/// The text with plain line ends, and without comments or ruled lines. Each line keeps its number.
pub(super) fn without_comments(text: &str) -> String {
    crate::input::text::lines(text).map(without_comment).join("\n")
}

fn without_comment(line: &str) -> &str {
    let words = line.trim();
    let is_rule = words.contains("--") && words.chars().all(|c| "-|+:= ".contains(c));
    let is_comment = ["#", "%", "//", "```"].iter().any(|mark| words.starts_with(mark));
    let is_spreadsheet_error = SPREADSHEET_ERRORS.iter().any(|error| words.starts_with(error));
    if is_rule || is_comment && !is_spreadsheet_error {
        return "";
    }
    let before = line.split_once(" # ").map(|(before, _)| before);
    before.filter(|before| !before.contains('"')).unwrap_or(line)
}

/// A line's label, if it has one, and its cells without the punctuation around a list. From
/// `g = [0, 1, ...];` that is `g` and `0, 1`.
fn parts(line: &str, is_last: bool) -> (&str, &str) {
    // The bulk of a long file is rows that need nothing done.
    let is_digit = |c: char| c.is_ascii_digit();
    if line.starts_with(is_digit) && line.ends_with(is_digit) {
        return ("", line);
    }
    let is_label = |label: &str| {
        label.contains(|c: char| c.is_alphabetic() || c == '}') && !label.contains('"')
    };
    let labelled =
        line.rsplit_once([':', '=']).filter(|(label, rest)| is_label(label) && is_list(rest));
    let (label, rest) = labelled.unwrap_or(("", line));
    let rest = without_brackets(rest);
    let open_ended = rest.trim_end().strip_suffix("...").or(rest.trim_end().strip_suffix('…'));
    (label.trim(), open_ended.filter(|_| is_last || !label.is_empty()).unwrap_or(rest))
}

/// Whether `text` has several items, each a number or one letter.
fn is_list(text: &str) -> bool {
    let mut items = text.split(|c: char| !c.is_alphanumeric());
    items.all(|item| item.len() <= 1 || item.bytes().all(|byte| byte.is_ascii_digit()))
        && text.trim().contains([' ', ',', ';', '\t'])
}

/// A line of a list without the bracket that opens or closes it, or LaTeX's end of a row.
fn without_brackets(line: &str) -> &str {
    const OPENERS: [char; 3] = ['[', '{', '('];
    // R starts each line that it prints with the index of its first item.
    let indexed = line.trim_start().strip_prefix('[').and_then(|rest| rest.split_once("] "));
    let line =
        indexed.filter(|(index, _)| index.parse::<u64>().is_ok()).map_or(line, |(_, rest)| rest);
    let opened =
        line.trim_start_matches(' ').trim_start_matches("array").trim_start_matches(OPENERS);
    let line = if opened.starts_with(char::is_lowercase) { line } else { opened };
    let line = line.trim_end_matches([' ', '\\']);
    let closed = line.trim_end_matches([';', ',']).strip_suffix([']', '}', ')']);
    closed
        .filter(|closed| !closed.contains(OPENERS))
        .map_or(line, |closed| closed.trim_end_matches(']'))
}

/// The delimiter that at least half of the unlabelled lines of numbers have, if any does.
fn delimiter(text: &str) -> Option<char> {
    let is_numbers = |line: &&str| {
        let start = line.trim_start_matches(|c: char| c.is_whitespace() || "\";|,".contains(c));
        start.starts_with(|c: char| c.is_ascii_digit())
    };
    let vote = |test: &dyn Fn(&&str) -> bool| {
        let unlabelled =
            text.lines().map(|line| parts(line, false)).filter(|(label, _)| label.is_empty());
        let (mut lines, mut with) = (0, [0; DELIMITERS.len()]);
        for line in unlabelled.map(|(_, rest)| rest.trim()).filter(test) {
            lines += 1;
            for (with, mark) in with.iter_mut().zip(DELIMITERS) {
                *with += usize::from(line.contains(mark));
            }
        }
        (lines > 0).then(|| with.iter().position(|&with| 2 * with >= lines))
    };
    vote(&is_numbers).or_else(|| vote(&|line| !line.is_empty()))?.map(|index| DELIMITERS[index])
}

/// The cells of a labelled line, whose list may have separators of its own.
fn labelled<'a>(label: &'a str, list: &'a str) -> Vec<&'a str> {
    let list = list.trim_start_matches([' ', '\t', ',', ';']);
    match DELIMITERS.into_iter().find(|&mark| list.contains(mark)) {
        Some(mark) => [label].into_iter().chain(list.split(mark)).collect(),
        None => [label].into_iter().chain(list.split_whitespace()).collect(),
    }
}

pub(super) fn grid(text: &str) -> Grid {
    let count = text.trim_end().lines().count();
    let lines = text.lines().enumerate().map(|(index, line)| parts(line, index + 1 == count));
    match delimiter(text) {
        None => by_spaces(lines),
        Some(delimiter) => by_delimiter(lines, delimiter),
    }
}

fn by_spaces<'a>(lines: impl Iterator<Item = (&'a str, &'a str)>) -> Grid {
    let mut grid = Grid::new(false);
    for (place, (label, rest)) in (1..).map(Place::Line).zip(lines) {
        let quoted = rest.trim().strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        let words = rest.split_ascii_whitespace().map(|cell| cell.trim_matches(['"', ',', ';']));
        match quoted.filter(|cell| !cell.contains('"')) {
            _ if !label.is_empty() => grid.push(place, labelled(label, rest)),
            Some(cell) => grid.push(place, [cell]),
            None => grid.push(place, words),
        }
    }
    grid
}

fn by_delimiter<'a>(lines: impl Iterator<Item = (&'a str, &'a str)>, delimiter: char) -> Grid {
    let mut plain = String::new();
    for (label, rest) in lines {
        match label {
            "" => plain += rest,
            _ => plain += &labelled(&format!("\"{label}\""), rest).join(&delimiter.to_string()),
        }
        plain.push('\n');
    }
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).flexible(true).delimiter(delimiter as u8);
    let mut reader = reader.from_reader(plain.as_bytes());
    let (mut grid, mut record) = (Grid::new(true), csv::StringRecord::new());
    while reader.read_record(&mut record).expect("the text is in memory, and is UTF-8") {
        // A record's position is that of any blank lines before it.
        let position = record.position().expect("the reader sets it");
        let blank = plain[position.byte() as usize..].bytes().take_while(|&byte| byte == b'\n');
        let line = position.line() as u32 + blank.count() as u32;
        grid.push(Place::Line(line), record.iter().map(|cell| cell.trim().trim_matches('"')));
    }
    grid
}
