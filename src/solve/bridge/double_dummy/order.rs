//! Which card to try first. No order can change an answer, only the time that it takes.
//!
//! A hand that follows suit goes by the textbook. For a lead or a discard, each merit is a set of
//! cards with a weight, and all 64 cards are scored at once, a byte each. The weights were fitted
//! by gradient descent to the expected size of the search, in positions sampled from random deals.

use fearless_simd::{i8x64, mask8x64, prelude::*};

use super::position::{Position, Suits, Trick};
use crate::solve::bridge::lanes::{all_if, first, last, or_else, words};

/// Scores start here, which leaves room in a byte for every merit and every fault.
const BASE: i8 = -40;

/// A score for each card.
#[derive(Clone, Copy)]
pub(super) struct Scores<S: Simd>(i8x64<S>);

impl<S: Simd> Scores<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self(i8x64::splat(simd, BASE))
    }

    #[inline(always)]
    fn add(&mut self, weight: i8, cards: u64) {
        self.0 = mask8x64::from_bitmask(self.0.simd, cards).select(self.0 + weight, self.0);
    }

    /// The best of `cards`, and the lowest of equals.
    #[inline(always)]
    pub fn best(&self, cards: u64) -> u64 {
        let simd = self.0.simd;
        let scores =
            mask8x64::from_bitmask(simd, cards).select(self.0, i8x64::splat(simd, i8::MIN));
        last(scores.simd_eq(scores.reduce_max()).to_bitmask() & cards)
    }
}

/// A choice to be made at `place`.
pub(super) struct Choice<'a> {
    pub suits: &'a Suits,
    pub position: &'a Position,
    pub trick: &'a Trick,
    pub place: usize,
    /// One card for each sequence that may be played.
    pub cards: u64,
}

impl Choice<'_> {
    /// The hand so many places further on.
    #[inline(always)]
    fn hand(&self, places: usize) -> u64 {
        self.position.hand((self.place + places) % 4)
    }

    #[inline(always)]
    fn lengths(&self, places: usize) -> u64 {
        self.position.lengths[(self.place + places) % 4]
    }

    /// The cards with which a hand yet to play could fight for the trick.
    #[inline(always)]
    fn arms(&self, places: usize) -> u64 {
        let hand = if self.place + places < 4 { self.hand(places) } else { 0 };
        or_else(hand & self.trick.led, hand & self.suits.trumps)
    }

    /// The cards that would be winning, and that the next hand could not beat.
    #[inline(always)]
    fn safe_winners(&self) -> u64 {
        let (theirs, trumps) = (self.arms(1), self.suits.trumps);
        let suit = if theirs & trumps == 0 { self.trick.led } else { trumps };
        let over = suit & first(theirs).wrapping_sub(1) | trumps & !suit;
        self.trick.winners & over
    }

    /// Whether the side wins the trick if this hand plays low.
    #[inline(always)]
    fn is_won(&self) -> bool {
        let is_ahead = self.trick.best % 2 == self.place % 2;
        is_ahead & (self.arms(1) & self.trick.winners == 0)
            | (self.arms(2) & self.safe_winners() != 0)
    }

    /// The card to follow suit with, unless it is the lowest.
    #[inline(always)]
    pub fn follow(&self) -> u64 {
        let is_needed = match self.place {
            1 => self.arms(2) & self.trick.winners == 0,
            _ => self.trick.best % 2 != self.place % 2,
        };
        let cheapest = last(self.cards & self.trick.winners) & all_if(is_needed);
        or_else(last(self.cards & self.safe_winners()), cheapest)
            & all_if(self.place == 1 || !self.is_won())
    }

    /// Scores the leads. The hints are for this hand's lengths, and for those of all four.
    #[inline(always)]
    pub fn lead<S: Simd>(&self, scores: &mut Scores<S>, [own_hint, whole_hint]: [u64; 2]) {
        let suits = self.suits;
        let [own, left, partner, right] = words(|places| self.hand(places));
        let longer_than = |places: usize, cards: u32| suits.with(self.lengths(places), cards);
        let (ours, theirs) = (self.lengths(0) | self.lengths(2), self.lengths(1) | self.lengths(3));
        let (highest, lowest) = (suits.highest(self.cards), suits.lowest(self.cards));
        let masters = suits.above(left | right);
        let partner_wins = suits.of(partner & masters);
        let partner_tops_right = suits.of(partner & suits.above(right));
        let has_trumps = self.position.cards & suits.trumps != 0;
        let mut add = |no_trumps: i8, with_trumps: i8, cards: u64| {
            scores.add(if has_trumps { with_trumps } else { no_trumps }, cards);
        };

        add(27, 16, own_hint);
        add(17, 7, suits.of(own_hint));
        add(7, 15, suits.of(whole_hint));
        // An opponent who has to follow has few cards to choose from.
        add(19, 25, longer_than(1, 0));
        add(16, 26, longer_than(3, 0));
        add(-4, -3, longer_than(1, 2));
        add(-6, -7, longer_than(3, 2));
        add(3, 4, highest);
        add(14, 13, lowest);
        add(-8, -7, lowest & suits.with(own, 0));
        add(8, 13, masters);
        add(6, 11, lowest & partner_wins);
        add(-6, -8, highest & partner_wins);
        add(10, 4, suits.with(partner, 1));
        add(-6, -3, suits.with(right, 1));
        if has_trumps {
            let ruffs = |hand: u64| !suits.of(hand) & all_if(hand & suits.trumps != 0);
            scores.add(14, ruffs(partner));
            scores.add(-7, ruffs(left));
            scores.add(-13, ruffs(right));
            scores.add(-6, suits.of(theirs & !ours));
            scores.add(12, partner_tops_right & longer_than(3, 1));
        } else {
            scores.add(9, suits.of(ours & !theirs));
            scores.add(8, partner_tops_right);
            scores.add(6, suits.with(own | partner, 2));
            scores.add(-9, partner_wins & !longer_than(3, 0));
        }
    }

    /// Scores the discards and ruffs. The hints are for this hand's lengths and the suit led, and
    /// for its cards. `cashed` has the tricks that it could cash.
    #[inline(always)]
    pub fn discard<S: Simd>(&self, scores: &mut Scores<S>, hints: [u64; 2], cashed: u64) {
        let (suits, own, lengths) = (self.suits, self.hand(0), self.lengths(0));
        let masters = suits.above(self.hand(1) | self.hand(3));
        let lowest = suits.lowest(self.cards);
        if own & suits.trumps == 0 {
            scores.add(10, hints[0]);
            scores.add(24, suits.of(hints[0]));
            scores.add(7, suits.of(hints[1]));
            scores.add(20, lowest);
            scores.add(-10, masters);
            scores.add(-15, suits.of(cashed & !own));
            // The best card is guarded with a card to spare.
            scores.add(14, suits.of(own & (lengths >> 1 & !suits.lanes.ends)));
            scores.add(15, suits.with(lengths, 2));
            scores.add(14, suits.with(lengths, 3));
            scores.add(11, suits.with(lengths, 4));
            scores.add(-6, suits.of(lengths & !(self.lengths(1) | self.lengths(3))));
        } else {
            let (is_won, winners) = (all_if(self.is_won()), self.trick.winners);
            scores.add(15, suits.of(hints[0]));
            scores.add(4, suits.of(hints[1]));
            scores.add(12, lowest);
            scores.add(-9, masters);
            scores.add(-8, suits.of(own & lengths));
            scores.add(21, last(self.cards & self.safe_winners()) & !is_won);
            scores.add(20, last(self.cards & winners) & !is_won);
            scores.add(-17, suits.trumps & is_won);
            scores.add(-14, suits.trumps & !winners);
        }
    }
}
