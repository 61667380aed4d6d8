//! A position as the search holds it, with ranks counted among the cards that are left.
//!
//! Each suit has a lane, with its best card in the lowest bit and no gaps. So a set of the top few
//! cards of each suit is a run of bits from the start of each lane, and so is a set of lengths.

use crate::solve::bridge::lanes::{Lanes, all_if, words};

/// The lanes of the suits.
#[derive(Clone, Copy)]
pub(super) struct Suits {
    pub lanes: Lanes,
    /// The trump suit's lane, or nothing.
    pub trumps: u64,
    /// The bits that have 1, 2, 4 and 8 more of their lane above them.
    inner: [u64; 4],
}

impl Suits {
    pub fn new(count: u8, trump: Option<u8>) -> Self {
        let lanes = Lanes::new(count.into(), u64::BITS / u32::from(count));
        let trumps = trump.map_or(0, |suit| lanes.spread(1 << (u32::from(suit) * lanes.width)));
        let inner = [1, 2, 4, 8].map(|n| lanes.starts * ((1 << lanes.width.saturating_sub(n)) - 1));
        Self { lanes, trumps, inner }
    }

    /// The suits that `cards` has any of.
    #[inline(always)]
    pub fn of(&self, cards: u64) -> u64 {
        self.lanes.spread(cards)
    }

    /// The suits in which `cards` has the one so many from the top, or a length beyond that.
    #[inline(always)]
    pub fn with(&self, cards: u64, from_top: u32) -> u64 {
        self.of(cards & self.lanes.starts << from_top)
    }

    /// The places above all of `cards` in each suit. The last place of a lane is never one.
    #[inline(always)]
    pub fn above(&self, cards: u64) -> u64 {
        ((cards | self.lanes.ends) - self.lanes.starts) & !cards
    }

    /// The highest of `cards` in each suit.
    #[inline(always)]
    pub fn highest(&self, cards: u64) -> u64 {
        cards & self.above(cards).wrapping_add(self.lanes.starts)
    }

    /// The lowest of `cards` in each suit, and any with no other in the 16 places below it.
    #[inline(always)]
    pub fn lowest(&self, cards: u64) -> u64 {
        let mut higher = cards >> 1 & self.inner[0];
        for (step, inner) in self.inner.into_iter().enumerate() {
            higher |= higher >> (1 << step) & inner;
        }
        cards & !higher
    }
}

/// Who holds each card. Places count from the leader of the trick.
#[derive(Clone, Copy, Default)]
pub(super) struct Position {
    pub cards: u64,
    /// The cards at places 1 and 3.
    pub odd: u64,
    /// The cards at places 2 and 3.
    pub late: u64,
    /// The lengths of the suits at each place.
    pub lengths: [u64; 4],
}

impl Position {
    /// Adds a card below all others of `suit`.
    #[inline(always)]
    pub fn add(&mut self, suits: &Suits, suit: u8, place: usize) {
        let start = 1 << (u32::from(suit) * suits.lanes.width);
        let next = |run: u64| run.wrapping_add(start) & !run;
        let card = next(self.cards);
        self.cards |= card;
        self.odd |= card & all_if(place % 2 == 1);
        self.late |= card & all_if(place >= 2);
        self.lengths[place] |= next(self.lengths[place]);
    }

    #[inline(always)]
    pub fn hand(&self, place: usize) -> u64 {
        self.cards & (self.odd ^ all_if(place & 1 == 0)) & (self.late ^ all_if(place & 2 == 0))
    }

    /// The position once `card`, of `suit`, has been played from `place`.
    #[inline(always)]
    pub fn without(&self, card: u64, suit: u64, place: usize) -> Self {
        let affected = self.cards & suit & card.wrapping_neg();
        let filled = affected >> 1 & affected;
        let closed_up = |bits: u64| bits & !affected | bits >> 1 & filled;
        let mut lengths = self.lengths;
        lengths[place] = lengths[place] & !suit | (lengths[place] & suit) >> 1 & suit;
        let cards = self.cards ^ affected ^ filled;
        Self { cards, odd: closed_up(self.odd), late: closed_up(self.late), lengths }
    }

    /// The same cards, with `place` on lead.
    #[inline(always)]
    pub fn led_from(&self, place: usize) -> Self {
        let [by_one, by_two] = words(|bit| self.cards & all_if(place >> bit & 1 != 0));
        Self {
            cards: self.cards,
            odd: self.odd ^ by_one,
            late: self.late ^ by_two ^ (by_one & !self.odd),
            lengths: words(|next| self.lengths[(place + next) % 4]),
        }
    }
}

/// The trick so far. Its cards are no longer in the position.
#[derive(Clone, Copy, Default)]
pub(super) struct Trick {
    /// The suit led.
    pub led: u64,
    /// The suit of the best card.
    pub winning_suit: u64,
    /// The cards that would beat it.
    pub winners: u64,
    /// Its place.
    pub best: usize,
    /// Whether another card of its suit has been played, so that its rank counts.
    pub is_contested: bool,
}

impl Trick {
    /// The trick once `card`, of `suit`, has been played from `place`.
    #[inline(always)]
    pub fn after(&self, card: u64, suit: u64, place: usize, trumps: u64) -> Self {
        let (led, is_rival) = (if place == 0 { suit } else { self.led }, suit == self.winning_suit);
        let winners = suit & (card - 1) | trumps & !suit;
        std::hint::select_unpredictable(
            place == 0 || card & self.winners != 0,
            Self { led, winning_suit: suit, winners, best: place, is_contested: is_rival },
            Self { is_contested: self.is_contested | is_rival, ..*self },
        )
    }
}
