//! Many deals played in step at no trumps, a word for each.
//!
//! Every deal is at the same place in the same trick, and each part of the state is an array with
//! a word for each deal. So the loops have no branches, and compile to vector instructions.

use super::lanes::{all_if, or_else, words};
use super::layout::Layout;
use crate::rules::bridge::Seat;

/// One word for each board.
pub(super) type Words<const N: usize> = [u64; N];

/// `N` deals in play. Places count from the leader of the trick.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Boards<const N: usize> {
    /// The cards left at each place.
    pub hands: [Words<N>; 4],
    /// The card played from each place, or none yet.
    pub trick: [Words<N>; 4],
    /// The seat on lead.
    pub leader: Words<N>,
    /// The suit led, or none yet.
    pub led: Words<N>,
    /// The cards that would beat the best so far.
    pub winners: Words<N>,
    /// The place of the best card.
    pub best: Words<N>,
    /// The suit of the opening lead, or none yet.
    pub opening: Words<N>,
    /// Every card played.
    pub played: Words<N>,
    /// The tricks that North and South have won.
    pub won: Words<N>,
    /// The place to play.
    pub place: usize,
    /// The tricks left, with this one.
    pub left: usize,
    pub is_opening_lead: bool,
}

impl<const N: usize> Boards<N> {
    /// The start of play, with these hands for South, West, North and East.
    #[inline(always)]
    pub fn new([south, west, north, east]: [Words<N>; 4], tricks: usize) -> Self {
        let none = [0; N];
        Self {
            hands: [west, north, east, south],
            trick: [none; 4],
            leader: [Seat::West as u64; N],
            led: none,
            winners: none,
            best: none,
            opening: none,
            played: none,
            won: none,
            place: 0,
            left: tricks,
            is_opening_lead: true,
        }
    }

    /// The seat to play.
    #[inline(always)]
    pub fn mover(&self, board: usize) -> u64 {
        (self.leader[board] + self.place as u64) % 4
    }

    #[inline(always)]
    pub fn own(&self, board: usize) -> u64 {
        self.hands[self.place % 4][board]
    }

    #[inline(always)]
    pub fn legal(&self, board: usize) -> u64 {
        or_else(self.own(board) & self.led[board], self.own(board))
    }

    /// The cards in hand or in this trick.
    #[inline(always)]
    pub fn live(&self, board: usize) -> u64 {
        (0..4).fold(0, |live, place| live | self.hands[place][board] | self.trick[place][board])
    }

    /// The hand at a place that differs from board to board.
    #[inline(always)]
    pub fn hand_at(&self, place: u64, board: usize) -> u64 {
        let at = |index: usize| self.hands[index][board] & all_if(place % 4 == index as u64);
        at(0) | at(1) | at(2) | at(3)
    }

    /// Plays a legal card on each board.
    #[inline(always)]
    pub fn play(&mut self, layout: &Layout, cards: &Words<N>) {
        let place = self.place % 4;
        if place == 0 {
            self.led = words(|i| layout.marked_suits(layout.suit_marks(cards[i])));
            self.winners = self.led;
        }
        if std::mem::take(&mut self.is_opening_lead) {
            self.opening = self.led;
        }
        self.trick[place] = *cards;
        let (hand, best, winners) = (&self.hands[place], &self.best, &self.winners);
        let wins = |i: usize| all_if(cards[i] & winners[i] != 0);
        self.hands[place] = words(|i| hand[i] ^ cards[i]);
        self.played = words(|i| self.played[i] | cards[i]);
        self.best = words(|i| best[i] & !wins(i) | place as u64 & wins(i));
        self.winners = words(|i| winners[i] & !(wins(i) & (cards[i] | cards[i].wrapping_sub(1))));
        self.place += 1;
        if self.place == 4 {
            self.gather();
        }
    }

    /// The hands so many places after the best card's.
    #[inline(always)]
    fn turned(&self, places: u64) -> Words<N> {
        words(|i| self.hand_at(self.best[i] + places, i))
    }

    /// Ends the trick, and gives its winner the lead.
    #[inline(always)]
    fn gather(&mut self) {
        self.hands = [self.turned(0), self.turned(1), self.turned(2), self.turned(3)];
        self.leader = words(|i| (self.leader[i] + self.best[i]) % 4);
        self.won = words(|i| self.won[i] + 1 - self.leader[i] % 2);
        (self.trick, self.led, self.winners) = ([[0; N]; 4], [0; N], [0; N]);
        (self.place, self.left) = (0, self.left - 1);
    }
}
