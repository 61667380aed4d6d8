//! A file with one deal on each line. Words before a deal name it, and cells after it are ignored.

use super::hands::{clipped, from_hands, has_hands, split};
use super::{BadBoard, Board, Boards, Flaw};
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
            match after_board(text).filter(|name| !name.contains(is_padding)) {
                Some(name) if announced.is_none() => announced = Some(name),
                _ if found.boards.is_empty()
                    && announced.is_none()
                    && !has_hands(deck, text, 2) =>
                {
                    title.push((line, text));
                }
                _ => return Err(found.fault(announced, line, Flaw::NoSeat)),
            }
            continue;
        };
        let cell =
            label.split([',', ';', '\t']).next().unwrap_or_default().trim_matches(is_padding);
        let name = Some(after_board(cell).unwrap_or(cell)).filter(|name| !name.is_empty());
        let name = announced.take().or(name);
        let deal = from_hands(deck, first, hands).map_err(|flaw| found.fault(name, line, flaw))?;
        found.boards.push(Board { name: name.map(str::to_owned), line, deal });
    }
    if announced.is_some() {
        return Err(found.fault(announced, last, Flaw::NoDeal));
    }
    let is_header =
        |text: &str| text.split(is_padding).any(|cell| cell.eq_ignore_ascii_case("deal"));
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

fn is_padding(character: char) -> bool {
    character.is_whitespace() || ",;|\"':.)#".contains(character)
}

/// The name in words such as `Board 7`.
fn after_board(words: &str) -> Option<&str> {
    let (word, name) = words.split_at_checked(6)?;
    word.eq_ignore_ascii_case("board ").then(|| name.trim_matches(is_padding))
}
