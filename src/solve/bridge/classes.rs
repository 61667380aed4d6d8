//! Every deal of a deck, or one of each class that differs only by renaming suits.
//!
//! Cards are given out suit by suit. A suit's holders, rank by rank, spell a word, and a class is
//! stood for by its deal whose words are in order.

use super::layout::Layout;
use crate::budget::Stopped;

/// The four seats, and the cards that are not dealt.
const HOLDERS: usize = 5;

/// Walks over deals.
pub(super) struct Dealer<'a> {
    pub layout: &'a Layout,
    /// Whether suits may be renamed.
    pub is_symmetric: bool,
}

/// A deal of the first few cards.
#[derive(Clone, Copy)]
pub(super) struct Partial {
    /// South's, West's, North's and East's cards, and those not dealt.
    pub hands: [u64; HOLDERS],
    room: [u8; HOLDERS],
    suit: u8,
    rank: u8,
    /// Whether this suit's word matches the last one's so far.
    is_tied: bool,
    /// How many suits before this one have the last one's word.
    equals: u64,
    /// The orders of the finished suits' words, which is the size of the class once all are.
    pub deals: u64,
}

impl Dealer<'_> {
    /// The number of deals.
    pub fn deals(&self) -> f64 {
        let factorial = |n: usize| (1..=n).map(|factor| factor as f64).product::<f64>();
        let (size, hand) = (self.layout.deck.size(), factorial(self.layout.deck.hand_size()));
        factorial(size) / (hand * hand * hand * hand * factorial(size % 4))
    }

    /// About the number of classes. Nearly all have a deal for each order of the suits, unless the
    /// suits are many and short, and then they are few enough to count.
    pub fn classes(&self) -> f64 {
        let (deck, mut count) = (self.layout.deck, 0.0);
        let orders = (1..=deck.suits()).filter(|_| self.is_symmetric).map(f64::from);
        let least = self.deals() / orders.product::<f64>();
        if deck.ranks() > 2 || least > 1e6 {
            return least;
        }
        let counted = self.extend(&self.start(), deck.size(), &mut |_| {
            count += 1.0;
            Ok(())
        });
        counted.map_or(least, |()| count)
    }

    pub fn start(&self) -> Partial {
        let (hand, undealt) =
            (self.layout.deck.hand_size() as u8, self.layout.deck.size() as u8 % 4);
        let room = [hand, hand, hand, hand, undealt];
        Partial { hands: [0; HOLDERS], room, suit: 0, rank: 0, is_tied: false, equals: 0, deals: 1 }
    }

    /// Calls `visit` with each way to give out so many more `cards`.
    pub fn extend(
        &self,
        partial: &Partial,
        cards: usize,
        visit: &mut impl FnMut(&Partial) -> Result<(), Stopped>,
    ) -> Result<(), Stopped> {
        if cards == 0 {
            return visit(partial);
        }
        let deck = self.layout.deck;
        let card = 1 << (partial.rank * deck.suits() + partial.suit);
        let before = || partial.hands.iter().position(|hand| hand & card >> 1 != 0);
        let least = if partial.is_tied { before().unwrap_or(0) } else { 0 };
        for holder in (least..HOLDERS).filter(|&holder| partial.room[holder] > 0) {
            let mut next = *partial;
            next.hands[holder] |= card;
            next.room[holder] -= 1;
            next.is_tied &= holder == least;
            next.rank += 1;
            if next.rank == deck.ranks() {
                (next.suit, next.rank) = (next.suit + 1, 0);
                if self.is_symmetric {
                    next.equals = if next.is_tied { next.equals + 1 } else { 1 };
                    next.deals = next.deals * u64::from(next.suit) / next.equals;
                    next.is_tied = true;
                }
            }
            self.extend(&next, cards - 1, visit)?;
        }
        Ok(())
    }
}
