//! A file with one deal on each line. Words before a deal name it, and cells after it are ignored.

use super::hands::{clipped, from_hands, has_hands, split};
use super::{BadBoard, Board, Boards, Flaw};
use crate::input::text::SEPARATORS;
use crate::rules::bridge::Deck;

pub(super) fn read<'a>(
    deck: Deck,
    lines: impl Iterator<Item = (usize, &'a str)>,
) -> Result<Boards, BadBoard> {
    let (mut found, mut title, mut announced) = (Boards::default(), Vec::new(), None);
    let mut last = 0;
    for (line, text) in lines {
        let is_comment = ["%", "//"].iter().any(|mark| text.starts_with(mark))
            || text.strip_prefix('#').is_some_and(|rest| !rest.starts_with(char::is_numeric));
        if is_comment || text.chars().all(is_padding) {
            continue;
        }
        last = line;
        let Some((label, first, hands)) = split(text) else {
            let has_begun = announced.is_some()
                || !found.boards.is_empty()
                || title.last().is_some_and(|&(_, text)| is_header(text));
            match after_board(text).filter(|name| !name.contains(is_padding)) {
                Some(name) if announced.is_none() => announced = Some(name),
                _ if has_begun || has_hands(deck, text, 2) => {
                    return Err(found.fault(announced, line, Flaw::NoSeat));
                }
                _ => title.push((line, text)),
            }
            continue;
        };
        let cell = label.split(SEPARATORS).next().unwrap_or_default().trim_matches(is_padding);
        let name = Some(after_board(cell).unwrap_or(cell)).filter(|name| !name.is_empty());
        let name = announced.take().or(name);
        let deal = from_hands(deck, first, hands).map_err(|flaw| found.fault(name, line, flaw))?;
        found.boards.push(Board { name: name.map(str::to_owned), line, deal });
    }
    if announced.is_some() {
        return Err(found.fault(announced, last, Flaw::NoDeal));
    }
    found.notes.extend(match title[..] {
        [] => None,
        [(_, text)] if is_header(text) => None,
        [(line, text)] => Some(format!("line {line}, {:?}, is taken for a title", clipped(text))),
        [(first, _), .., (last, _)] => {
            Some(format!("lines {first} to {last} hold no deal, and are skipped"))
        }
    });
    Ok(found)
}

/// Whether one of a row's cells is `deal`.
fn is_header(text: &str) -> bool {
    let is_deal = |cell: &str| cell.trim_matches(is_padding).eq_ignore_ascii_case("deal");
    text.split(SEPARATORS).any(is_deal)
}

fn is_padding(character: char) -> bool {
    character.is_whitespace() || ",;|\"':.)#".contains(character)
}

/// The name in words such as `Board 7`.
fn after_board(words: &str) -> Option<&str> {
    let (word, name) = words.split_at_checked(6)?;
    word.eq_ignore_ascii_case("board ").then(|| name.trim_matches(is_padding))
}
