//! One deal, and the names of seats and suits.

use itertools::Itertools;

use super::Flaw;
use crate::rules::bridge::{Card, Deal, Deck, Seat};

/// The suits from the highest: each name, and its symbols.
const SUITS: [(&str, &str); 4] =
    [("spades", "♠♤"), ("hearts", "♥♡"), ("diamonds", "♦♢"), ("clubs", "♣♧")];

/// Reads a seat's name, or its first letter.
pub fn seat(word: &str) -> Option<Seat> {
    let word = word.trim();
    Seat::ALL.into_iter().find(|seat| {
        let name = seat.to_string();
        word.eq_ignore_ascii_case(&name) || word.eq_ignore_ascii_case(&name[..1])
    })
}

/// Reads a suit of `deck`, or `NT` for none.
pub fn trump(deck: Deck, word: &str) -> Option<Option<u8>> {
    let word = word.trim().to_lowercase().replace([' ', '-'], "");
    if ["nt", "n", "none", "notrump", "notrumps"].contains(&word.as_str()) {
        return Some(None);
    }
    let is_named = |(name, symbols): &(&str, &str)| {
        [*name, &name[..name.len() - 1]].contains(&word.as_str())
            || word.starts_with(|c| symbols.contains(c))
    };
    let letter = SUITS.into_iter().find(is_named).map_or(word.as_str(), |(name, _)| &name[..1]);
    (0..deck.suits()).find(|&suit| deck.suit_name(suit).eq_ignore_ascii_case(letter)).map(Some)
}

/// Reads a deal or an ending. Letters may be in either case, `10` stands for `T`, and `-` for a
/// void. One whole hand may be left as `-`, if it is the rest of the deck.
///
/// # Errors
/// [`Flaw`] says what is wrong with it.
pub fn deal(deck: Deck, text: &str) -> Result<Deal, Flaw> {
    let (_, first, hands) = split(text).ok_or(Flaw::NoSeat)?;
    from_hands(deck, first, hands)
}

/// The words before a deal, the seat that it starts with, and its hands with what follows them.
pub(super) fn split(text: &str) -> Option<(&str, Seat, &str)> {
    text.match_indices(':').find_map(|(colon, _)| {
        let before = text[..colon].trim_end();
        let label = before.trim_end_matches(char::is_alphabetic);
        Some((label, seat(&before[label.len()..])?, &text[colon + 1..]))
    })
}

/// Words after the fourth hand, such as further cells of a row, are passed over.
pub(super) fn from_hands(deck: Deck, first: Seat, text: &str) -> Result<Deal, Flaw> {
    let is_gap =
        |c: char| c.is_whitespace() || "\";|]".contains(c) || c == ',' && !deck.numbers_ranks();
    let words = text.split(is_gap).filter(|word| !word.is_empty()).collect_vec();
    let is_hand = |word: &&&str| deck.suits() > 2 && has_hands(deck, word, 1);
    let count = words.len().min(4) + words.iter().skip(4).filter(is_hand).count();
    if count != 4 {
        return Err(Flaw::Hands(count));
    }
    let mut hands: [Vec<Card>; 4] = Default::default();
    let mut unknown = Vec::new();
    for (seat, word) in first.clockwise().into_iter().zip(words) {
        match word {
            "-" => unknown.push(seat as usize),
            _ => hands[seat as usize] = hand(deck, word)?,
        }
    }
    if let Some(&seat) = unknown.first() {
        let held = hands.concat();
        if unknown.len() > 1 || held.len() + deck.hand_size() != deck.size() {
            return Err(Flaw::Unknown);
        }
        hands[seat] = deck.cards().filter(|card| !held.contains(card)).collect();
    }
    Ok(Deal::new(deck, hands)?)
}

/// Whether `text` has the dots of so many hands, and not as an ellipsis would.
pub(super) fn has_hands(deck: Deck, text: &str, count: usize) -> bool {
    let dots = usize::from(deck.suits() - 1);
    let is_hand = |word: &&str| word.matches('.').count() >= dots.max(1) && word.len() > dots;
    text.split_whitespace().filter(is_hand).count() >= count
}

fn hand(deck: Deck, text: &str) -> Result<Vec<Card>, Flaw> {
    let spelt = text.to_uppercase().replace('…', "...");
    let suits = spelt.split('.').collect_vec();
    if suits.len() != usize::from(deck.suits()) {
        return Err(Flaw::Suits { hand: clipped(text), found: suits.len(), wanted: deck.suits() });
    }
    let names = Vec::from_iter((0..deck.ranks()).map(|rank| deck.rank_name(rank)));
    let mut cards = Vec::new();
    for (suit, ranks) in (0..deck.suits()).rev().zip(suits) {
        let ranks = ranks.trim_matches(['-', '–', '—']);
        let tens = ranks.replace("10", "T");
        let ranks = match deck.numbers_ranks() {
            true => ranks.split_terminator(',').collect_vec(),
            false => tens.split_inclusive(|_| true).collect(),
        };
        for name in ranks {
            let rank = names.iter().position(|known| known == name).ok_or_else(|| Flaw::Rank {
                rank: clipped(name),
                hand: clipped(text),
                ranks: match deck.numbers_ranks() {
                    true => format!("{} down to 0, with commas between them", deck.ranks() - 1),
                    false => names.iter().rev().join(""),
                },
            })?;
            cards.push(Card { rank: rank as u8, suit });
        }
    }
    Ok(cards)
}

/// As much of the user's words as a message has room for.
pub(super) fn clipped(words: &str) -> String {
    crate::input::text::clipped(words, 60)
}
