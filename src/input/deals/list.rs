//! A file with one deal on each line. Words before a deal name it, and cells after it are ignored.

use super::hands::{clipped, from_hands, has_hands, split};
use super::{BadBoard, Board, Boards, Flaw};
use crate::rules::bridge::Deck;

pub(super) fn read<'a>(
    deck: Deck,
    lines: impl Iterator<Item = (usize, &'a str)>,
) -> Result<Boards, BadBoard> {
    let is_padding = |c: char| c.is_whitespace() || ",;|\"':.)#".contains(c);
    let mut found = Boards::default();
    for (line, text) in lines {
        let is_comment = ["%", "//"].iter().any(|mark| text.starts_with(mark))
            || text.strip_prefix('#').is_some_and(|rest| !rest.starts_with(char::is_numeric));
        if is_comment || text.chars().all(is_padding) {
            continue;
        }
        let Some((label, first, hands)) = split(text) else {
            if !found.boards.is_empty() || has_hands(deck, text, 2) && deck.suits() > 1 {
                return Err(found.fault(None, line, Flaw::NoSeat));
            }
            if found.notes.is_empty() {
                found.notes.push(format!("line {line}, {:?}, is taken for a title", clipped(text)));
            }
            continue;
        };
        let name = label.trim_matches(is_padding);
        let is_board = |word: &&str| word.eq_ignore_ascii_case("board ");
        let name = name.get(..6).filter(is_board).map_or(name, |word| name[word.len()..].trim());
        let name = Some(name).filter(|name| !name.is_empty());
        let deal = from_hands(deck, first, hands).map_err(|flaw| found.fault(name, line, flaw))?;
        found.boards.push(Board { name: name.map(str::to_owned), line, deal });
    }
    Ok(found)
}
