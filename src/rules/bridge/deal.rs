//! Four hands of equal size.

use std::fmt;

use itertools::Itertools;
use serde::{Serialize, Serializer};

use super::{Card, Deck, MAX_CARDS, Seat};

/// A whole deal, or an ending. It prints as Portable Bridge Notation (PBN) has it: `N:`, and the
/// hands clockwise from North, each with a dot between its suits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deal {
    deck: Deck,
    hands: [Vec<Card>; 4],
}

/// Why some hands are not a deal.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say what each is")]
pub enum BadDeal {
    #[error("the deck {deck} has no rank {} of suit {}", card.rank, card.suit)]
    Foreign { deck: Deck, card: Card },
    #[error("{seat} holds {card} twice")]
    Repeated { card: String, seat: Seat },
    #[error("{card} is dealt twice, to {} and to {}", seats[0], seats[1])]
    Shared { card: String, seats: [Seat; 2] },
    #[error(
        "the hands are uneven: North has {north} cards, East {east}, South {south} and West {west}"
    )]
    Uneven { north: usize, east: usize, south: usize, west: usize },
    #[error("the hands are empty")]
    Empty,
}

impl Deal {
    /// The deal with these hands for South, West, North and East.
    ///
    /// # Errors
    /// [`BadDeal`] unless they are of one size, and hold different cards of the deck.
    pub fn new(deck: Deck, mut hands: [Vec<Card>; 4]) -> Result<Self, BadDeal> {
        let mut holders = [None; MAX_CARDS];
        for seat in Seat::North.clockwise() {
            for &card in &hands[seat as usize] {
                if card.suit >= deck.suits() || card.rank >= deck.ranks() {
                    return Err(BadDeal::Foreign { deck, card });
                }
                let holder = &mut holders[usize::from(card.rank * deck.suits() + card.suit)];
                let Some(earlier) = holder.replace(seat) else { continue };
                let card = deck.card_name(card);
                return Err(match earlier == seat {
                    true => BadDeal::Repeated { card, seat },
                    false => BadDeal::Shared { card, seats: [earlier, seat] },
                });
            }
        }
        hands.iter_mut().for_each(|hand| hand.sort());
        match hands.each_ref().map(Vec::len) {
            [0, 0, 0, 0] => Err(BadDeal::Empty),
            sizes if sizes.iter().all_equal() => Ok(Self { deck, hands }),
            [south, west, north, east] => Err(BadDeal::Uneven { north, east, south, west }),
        }
    }

    /// The deck that it is dealt from.
    pub fn deck(&self) -> Deck {
        self.deck
    }

    /// A seat's cards, from the lowest.
    pub fn hand(&self, seat: Seat) -> &[Card] {
        &self.hands[seat as usize]
    }

    /// The number of tricks to play.
    pub fn tricks(&self) -> usize {
        self.hands[0].len()
    }

    /// A seat's honour points.
    pub fn points(&self, seat: Seat) -> usize {
        self.hand(seat).iter().map(|card| self.deck.points(card.rank)).sum()
    }

    /// A seat's ranks in one suit, from the highest: `AQ7`.
    pub fn holding(&self, seat: Seat, suit: u8) -> String {
        self.ranks(seat, suit).to_string()
    }

    fn ranks(&self, seat: Seat, suit: u8) -> impl fmt::Display {
        let cards = self.hand(seat).iter().rev().filter(move |card| card.suit == suit);
        let comma = if self.deck.numbers_ranks() { "," } else { "" };
        cards.map(|card| self.deck.rank_name(card.rank)).format(comma)
    }
}

impl fmt::Display for Deal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let hand =
            |seat| (0..self.deck.suits()).rev().map(move |s| self.ranks(seat, s)).format(".");
        write!(f, "N:{}", Seat::North.clockwise().into_iter().map(hand).format(" "))
    }
}

impl Serialize for Deal {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
