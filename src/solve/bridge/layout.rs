//! Sets of cards as words, with one bit for each card, in the cards' own order.

use super::lanes::{Lanes, each, first};
use crate::rules::bridge::{Card, Deal, Deck, MAX_CARDS};

/// Where a deck's cards lie in a word: a lane for each rank, and in it a bit for each suit.
#[derive(Clone, Debug)]
pub(super) struct Layout {
    pub deck: Deck,
    /// Every card.
    pub all: u64,
    pub ranks: Lanes,
    /// Shifts that together carry a card to every lower rank.
    descents: [u32; 6],
    cards: [Card; MAX_CARDS],
}

impl Layout {
    pub fn new(deck: Deck) -> Self {
        let (suits, ranks) = (u32::from(deck.suits()), u32::from(deck.ranks()));
        let mut cards = [Card { rank: 0, suit: 0 }; MAX_CARDS];
        cards.iter_mut().zip(deck.cards()).for_each(|(place, card)| *place = card);
        Self {
            deck,
            all: u64::MAX >> (MAX_CARDS - deck.size()),
            ranks: Lanes::new(ranks, suits),
            descents: [1, 2, 4, 8, 16, 32].map(|down| if down < ranks { down * suits } else { 0 }),
            cards,
        }
    }

    pub fn set(&self, cards: &[Card]) -> u64 {
        cards.iter().map(|card| 1 << (card.rank * self.deck.suits() + card.suit)).sum()
    }

    /// The lowest card of a set that has one.
    #[inline(always)]
    pub fn card(&self, set: u64) -> Card {
        self.cards[set.trailing_zeros() as usize % MAX_CARDS]
    }

    /// The deal with these hands, from South's.
    pub fn deal(&self, hands: [u64; 4]) -> Deal {
        let hands = hands.map(|hand| {
            let mut cards = Vec::with_capacity(hand.count_ones() as usize);
            cards.extend(each(hand).map(|card| self.card(card)));
            cards
        });
        Deal::new(self.deck, hands).expect("the hands were dealt from the deck")
    }

    #[inline(always)]
    pub fn suit(&self, suit: u8) -> u64 {
        self.ranks.starts << suit
    }

    #[inline(always)]
    pub fn rank(&self, rank: u8) -> u64 {
        self.ranks.spread(1 << (rank * self.deck.suits()))
    }

    /// The cards that score honour points.
    pub fn honours(&self) -> u64 {
        let ranks = (0..self.deck.ranks()).filter(|&rank| self.deck.points(rank) > 0);
        ranks.map(|rank| self.rank(rank)).sum()
    }

    /// The card just below each of `cards` in its suit.
    #[inline(always)]
    pub fn next_lower(&self, cards: u64) -> u64 {
        cards >> (self.ranks.width - 1) >> 1
    }

    /// The card just above each of `cards` in its suit.
    #[inline(always)]
    pub fn next_higher(&self, cards: u64) -> u64 {
        cards << (self.ranks.width - 1) << 1
    }

    /// The cards that one of `cards` beats in its suit.
    #[inline(always)]
    pub fn beaten_by(&self, cards: u64) -> u64 {
        self.next_lower(self.and_lower(cards))
    }

    /// The lowest of `cards`, and those in sequence with it, which no other `live` card comes
    /// between.
    #[inline(always)]
    pub fn sequence(&self, cards: u64, live: u64) -> u64 {
        let upward = self.suit(self.card(cards).suit) & first(cards).wrapping_neg();
        cards & upward & first(live & !cards & upward).wrapping_sub(1)
    }

    /// The lowest card of each suit that `cards` has any of.
    #[inline(always)]
    pub fn suit_marks(&self, cards: u64) -> u64 {
        self.and_lower(cards) & (u64::MAX >> (u64::BITS - self.ranks.width))
    }

    /// The suits whose lowest cards are `marks`.
    #[inline(always)]
    pub fn marked_suits(&self, marks: u64) -> u64 {
        marks * self.ranks.starts
    }

    #[inline(always)]
    fn and_lower(&self, mut cards: u64) -> u64 {
        for shift in self.descents {
            cards |= cards >> shift;
        }
        cards
    }
}
