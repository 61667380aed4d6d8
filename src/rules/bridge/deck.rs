//! Decks, and the names of their cards.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use itertools::iproduct;
use serde::{Serialize, Serializer};

/// The most cards in a deck.
pub const MAX_CARDS: usize = 64;

const SUIT_LETTERS: &str = "SHDC";
const RANK_LETTERS: &str = "AKQJT98765432";

/// So many suits of so many ranks, written `4x13`.
///
/// Suits and ranks are numbered from 0, the lowest, and named from the highest down: `S`, `H`, `D`
/// and `C`, and `A`, `K`, `Q` and so on. A deck with more of either than there are letters uses
/// their numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Deck {
    suits: u8,
    ranks: u8,
}

/// A card. Cards are ordered by rank, and then by suit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card {
    /// Its rank, from 0.
    pub rank: u8,
    /// Its suit, from 0.
    pub suit: u8,
}

/// Why there is no such deck.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say what each is")]
pub enum BadDeck {
    #[error("expected the numbers of suits and of ranks, such as 4x13")]
    Unreadable,
    #[error("a deck needs from 4 to {MAX_CARDS} cards, and this one has {0}")]
    Size(u64),
}

impl Deck {
    /// The 52 cards.
    pub const STANDARD: Self = Self { suits: 4, ranks: 13 };

    /// The deck with `ranks` cards in each of `suits` suits.
    ///
    /// # Errors
    /// [`BadDeck`] unless it has from 4 to [`MAX_CARDS`] cards.
    pub fn new(suits: u32, ranks: u32) -> Result<Self, BadDeck> {
        match u64::from(suits) * u64::from(ranks) {
            size if size < 4 || size > MAX_CARDS as u64 => Err(BadDeck::Size(size)),
            _ => Ok(Self { suits: suits as u8, ranks: ranks as u8 }),
        }
    }

    /// The number of suits.
    #[inline]
    pub fn suits(self) -> u8 {
        self.suits
    }

    /// The number of cards in a suit.
    #[inline]
    pub fn ranks(self) -> u8 {
        self.ranks
    }

    /// The number of cards.
    pub fn size(self) -> usize {
        usize::from(self.suits * self.ranks)
    }

    /// The cards dealt to each seat, and so the number of tricks.
    pub fn hand_size(self) -> usize {
        self.size() / 4
    }

    /// Every card, in order.
    pub fn cards(self) -> impl Iterator<Item = Card> {
        iproduct!(0..self.ranks, 0..self.suits).map(|(rank, suit)| Card { rank, suit })
    }

    /// Each choice of trumps: none, and then each suit from the highest.
    pub fn strains(self) -> impl Iterator<Item = Option<u8>> {
        [None].into_iter().chain((0..self.suits).rev().map(Some))
    }

    /// The honour points of a rank: 4, 3, 2 and 1 from the top down.
    #[inline]
    pub fn points(self, rank: u8) -> usize {
        usize::from((rank + 5).saturating_sub(self.ranks))
    }

    /// The honour points of one suit.
    pub fn suit_points(self) -> usize {
        (0..self.ranks).map(|rank| self.points(rank)).sum()
    }

    /// Whether ranks are written as numbers, which need commas between them.
    pub fn numbers_ranks(self) -> bool {
        usize::from(self.ranks) > RANK_LETTERS.len()
    }

    /// What a suit is called.
    pub fn suit_name(self, suit: u8) -> Cow<'static, str> {
        name(SUIT_LETTERS, self.suits, suit)
    }

    /// What a rank is called.
    pub fn rank_name(self, rank: u8) -> Cow<'static, str> {
        name(RANK_LETTERS, self.ranks, rank)
    }

    /// What a card is called: `SA`, or `5:A` where suits are numbered.
    pub fn card_name(self, card: Card) -> String {
        let colon = if usize::from(self.suits) > SUIT_LETTERS.len() { ":" } else { "" };
        format!("{}{colon}{}", self.suit_name(card.suit), self.rank_name(card.rank))
    }
}

fn name(letters: &'static str, count: u8, index: u8) -> Cow<'static, str> {
    let from_top = count.checked_sub(index).filter(|_| usize::from(count) <= letters.len());
    let letter = from_top.map(usize::from).and_then(|end| letters.get(end.checked_sub(1)?..end));
    letter.map_or_else(|| index.to_string().into(), Cow::from)
}

impl FromStr for Deck {
    type Err = BadDeck;

    fn from_str(text: &str) -> Result<Self, BadDeck> {
        let (suits, ranks) = text.split_once(['x', 'X', '×', '*']).ok_or(BadDeck::Unreadable)?;
        let count = |text: &str| text.trim().parse().map_err(|_| BadDeck::Unreadable);
        Self::new(count(suits)?, count(ranks)?)
    }
}

impl fmt::Display for Deck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.suits, self.ranks)
    }
}

impl Serialize for Deck {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
