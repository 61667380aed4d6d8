//! Portable Bridge Notation, of which only the tags `Board` and `Deal` are read.
//!
//! A record ends at an empty line, or where a tag comes again. Comments run from `;` to the end of
//! the line, or between braces, and a line that starts with `%` is for other programs. The value
//! `#` repeats that of the record before.

use std::collections::HashMap;

use super::hands::{deal, has_hands, split};
use super::{BadBoard, Board, Boards, Flaw};
use crate::rules::bridge::Deck;

/// A tag's value, and its line.
type Value<'a> = Option<(&'a str, usize)>;

struct Reader<'a> {
    deck: Deck,
    found: Boards,
    /// The index of the latest board of each name.
    named: HashMap<String, usize>,
    board: Value<'a>,
    deal: Value<'a>,
    /// The line on which a comment opened that has yet to close.
    comment: Option<usize>,
}

pub(super) fn read<'a>(
    deck: Deck,
    lines: impl Iterator<Item = (usize, &'a str)>,
) -> Result<Boards, BadBoard> {
    let (found, named) = Default::default();
    let mut reader = Reader { deck, found, named, board: None, deal: None, comment: None };
    for (line, text) in lines {
        reader.line(line, text)?;
    }
    if let Some(line) = reader.comment {
        return Err(reader.fault(line, Flaw::Comment));
    }
    reader.end_record()?;
    Ok(reader.found)
}

impl<'a> Reader<'a> {
    fn line(&mut self, line: usize, mut text: &'a str) -> Result<(), BadBoard> {
        if self.comment.is_none() {
            match text.chars().next() {
                None if self.deal.is_some() => return self.end_record(),
                Some('%') => return Ok(()),
                _ => {}
            }
        }
        loop {
            if let Some(opened) = self.comment {
                let (comment, rest) = text.split_once('}').unzip();
                if comment.unwrap_or(text).starts_with("[Deal ") {
                    let note =
                        format!("the deal on line {line} is in a comment from line {opened}");
                    self.found.notes.push(note);
                }
                let Some(rest) = rest else { return Ok(()) };
                (text, self.comment) = (rest, None);
            }
            let (words, rest) =
                text.split_at(text.find(['[', '{', ';', '"']).unwrap_or(text.len()));
            let quoted =
                rest.strip_prefix('"').map(|rest| rest.split_once('"').unwrap_or((rest, "")));
            if self.is_deal(words) || quoted.is_some_and(|(string, _)| self.is_deal(string)) {
                return Err(self.fault(line, Flaw::Untagged));
            }
            text = match rest.split_at_checked(1) {
                Some(("[", tag)) => self.tag(line, tag)?,
                Some(("{", comment)) => {
                    self.comment = Some(line);
                    comment
                }
                Some(("\"", _)) => quoted.map_or("", |(_, after)| after),
                _ => return Ok(()),
            };
        }
    }

    fn is_deal(&self, text: &str) -> bool {
        split(text).is_some_and(|(_, _, hands)| has_hands(self.deck, hands, 4))
    }

    /// Takes in the tag that `text` starts with, and gives what follows it.
    fn tag(&mut self, line: usize, text: &'a str) -> Result<&'a str, BadBoard> {
        let parts = text.split_once('"').and_then(|(name, rest)| {
            // Programs do not all escape a quotation mark, so only one before a bracket closes.
            rest.match_indices('"').find_map(|(end, _)| {
                let after = rest[end + 1..].trim_start().strip_prefix(']')?;
                Some((name.trim().to_lowercase(), rest[..end].trim(), after))
            })
        });
        let (name, value, after) = parts.ok_or_else(|| self.fault(line, Flaw::Tag))?;
        let is_again = match name.as_str() {
            "board" => self.board.is_some(),
            "deal" => self.deal.is_some(),
            _ if strsim::damerau_levenshtein(&name, "deal") == 1 && self.is_deal(value) => {
                return Err(self.fault(line, Flaw::Untagged));
            }
            _ => return Ok(after),
        };
        if is_again {
            self.end_record()?;
        }
        *(if name == "board" { &mut self.board } else { &mut self.deal }) = Some((value, line));
        Ok(after)
    }

    fn name(&self) -> Option<&str> {
        match self.board?.0 {
            "" | "?" => None,
            "#" => self.found.boards.last()?.name.as_deref(),
            name => Some(name.trim_start_matches("##")),
        }
    }

    fn fault(&self, line: usize, flaw: Flaw) -> BadBoard {
        self.found.fault(self.name(), line, flaw)
    }

    fn end_record(&mut self) -> Result<(), BadBoard> {
        let Some((_, line)) = self.deal.or(self.board) else { return Ok(()) };
        let (name, boards) = (self.name().map(str::to_owned), &self.found.boards);
        let earlier =
            |board: Option<&Board>| board.map(|board| board.deal.clone()).ok_or(Flaw::NoDeal);
        let deal = match self.deal.map_or("", |(value, _)| value) {
            "#" => Some(earlier(boards.last())),
            // A template or a page break has no number. Another table's record has a known one.
            "" | "?" => name
                .as_ref()
                .filter(|name| name.contains(char::is_numeric))
                .map(|name| earlier(self.named.get(name).map(|&index| &boards[index]))),
            value => Some(deal(self.deck, value)),
        };
        if let Some(deal) = deal.transpose().map_err(|flaw| self.fault(line, flaw))? {
            self.named.extend(name.clone().map(|name| (name, self.found.boards.len())));
            self.found.boards.push(Board { name, line, deal });
        }
        (self.board, self.deal) = (None, None);
        Ok(())
    }
}
