//! One line of a rule file, as words that remember where they stood.

use std::ops::Range;

use textwrap::core::display_width;

use super::BadRule;
use super::vocabulary::{ARTICLES, SYNONYMS};

/// The most characters that an excerpt shows on each side of a fault.
const CONTEXT: usize = 60;

pub(super) struct Words<'a> {
    line: usize,
    text: &'a str,
    /// Each word as it is read, and its bytes in the line.
    words: Vec<(String, Range<usize>)>,
    /// The index of the next word.
    pub at: usize,
}

impl<'a> Words<'a> {
    pub fn new(line: usize, text: &'a str) -> Self {
        let text = text.trim_end();
        let code =
            text.split('#').next().unwrap_or_default().trim_end_matches(['.', ';', ',', ' ', '\t']);
        let is_letter = |c: char| c.is_alphanumeric() || "'’".contains(c);
        // A list's number or bullet is no part of its rule.
        let is_bullet = |c: char| c.is_whitespace() || c.is_ascii_digit() || ".)-*•".contains(c);
        let (mut words, mut rest) = (Vec::new(), code.trim_start_matches(is_bullet));
        let mut follows_the = false;
        while let Some(first) = rest.chars().next() {
            let start = code.len() - rest.len();
            let length = rest.find(|c| !is_letter(c)).unwrap_or(rest.len()).max(first.len_utf8());
            let word = rest[..length].to_lowercase().replace('’', "'");
            let synonym = SYNONYMS.iter().find(|(_, others)| others.contains(&word.as_str()));
            let word = synonym.map_or(word, |&(word, _)| word.to_owned());
            rest = rest[length..].trim_start();
            let is_ace = word == "a"
                && (follows_the || rest.get(..3).is_some_and(|of| of.eq_ignore_ascii_case("of ")));
            follows_the = word == "the";
            if is_ace || !ARTICLES.contains(&word.as_str()) {
                words.push((if is_ace { "ace".to_owned() } else { word }, start..start + length));
            }
        }
        Self { line, text, words, at: 0 }
    }

    pub fn peek(&self) -> Option<&str> {
        self.words.get(self.at).map(|(word, _)| word.as_str())
    }

    /// Whether the next word has an article before it, or `of` after it, as a card's name would.
    pub fn is_card_name(&self) -> bool {
        let (before, after) = self.words.split_at(self.at);
        let gap =
            before.last().zip(after.first()).map(|(a, b)| self.text[a.1.end..b.1.start].trim());
        gap.is_some_and(|gap| !gap.is_empty()) || after.get(1).is_some_and(|word| word.0 == "of")
    }

    /// Whether the word after the next was typed as a plural.
    pub fn precedes_plural(&self) -> bool {
        self.words
            .get(self.at + 1)
            .is_some_and(|word| self.text[word.1.clone()].ends_with(['s', 'S']))
    }

    /// A fault in the words from `start` up to the next.
    pub fn refusal(&self, start: usize, problem: &str) -> BadRule {
        self.fault(start..self.at.max(start + 1), problem.to_owned())
    }

    /// Moves past `phrase`, if it comes next.
    pub fn take(&mut self, phrase: &str) -> bool {
        let (next, count) = (self.words[self.at..].iter(), phrase.split(' ').count());
        let is_next = next.take(count).map(|(word, _)| word).eq(phrase.split(' '));
        self.at += if is_next { count } else { 0 };
        is_next
    }

    /// Moves past the first of `phrases` that comes next, and gives its meaning.
    pub fn meaning<T>(
        &mut self,
        phrases: impl IntoIterator<Item = (&'static str, T)>,
    ) -> Option<T> {
        phrases.into_iter().find(|(phrase, _)| self.take(phrase)).map(|(_, meaning)| meaning)
    }

    /// The fault that the next words are not `what`. It suggests the nearest of `phrases`.
    pub fn expected(&self, what: &str, phrases: impl IntoIterator<Item = &'static str>) -> BadRule {
        let likeness = |phrase: &'static str| {
            let count = phrase.split(' ').count().min(self.words.len() - self.at);
            let typed = Vec::from_iter(self.words[self.at..][..count].iter().map(|word| &*word.0));
            (strsim::normalized_damerau_levenshtein(&typed.join(" "), phrase), phrase, count)
        };
        let nearest = phrases.into_iter().map(likeness).max_by(|a, b| a.0.total_cmp(&b.0));
        match nearest.filter(|&(likeness, ..)| likeness >= 0.6) {
            Some((_, phrase, count)) => {
                let phrase = phrase.replace("i has", "I have").replace("card has", "cards have");
                self.fault(
                    self.at..self.at + count,
                    format!("expected {what}; did you mean `{phrase}`?"),
                )
            }
            None => self.fault(self.at..self.at + 1, format!("expected {what}")),
        }
    }

    /// A fault in some of the words, or just after the last.
    fn fault(&self, words: Range<usize>, problem: String) -> BadRule {
        let end = self.words.get(words.end - 1).or(self.words.last()).map_or(0, |word| word.1.end);
        let start = self.words.get(words.start).map_or(end, |word| word.1.start);
        let column = self.text[..start].chars().count();
        let shown = |text: &str, skip: usize| -> String {
            text.chars()
                .skip(skip)
                .take(CONTEXT)
                .map(|c| if c.is_control() { ' ' } else { c })
                .collect()
        };
        let before = shown(&self.text[..start], column.saturating_sub(CONTEXT));
        let carets = "^".repeat(display_width(&shown(&self.text[start..end], 0)).max(1));
        let number = self.line.to_string();
        let excerpt = [
            format!("{number} | {before}{}", shown(&self.text[start..], 0)),
            format!(
                "{} | {}{carets}",
                " ".repeat(number.len()),
                " ".repeat(display_width(&before))
            ),
        ];
        BadRule { line: self.line, column: column + 1, problem, excerpt }
    }
}
