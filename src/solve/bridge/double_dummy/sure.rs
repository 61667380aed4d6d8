//! Tricks that a side can take whatever the other does.
//!
//! A hand *cashes* a suit when its side plays out its top cards there and ends in that hand.
//! Partner's top cards go first, so partner needs a small card to come back with. If that leaves
//! the other three hands void, the rest of the suit wins too. A side cashes the suits of the hand
//! on lead, crosses in a suit that partner cashes, and cashes partner's. No discard can spoil this:
//! a hand plays one card to each trick, so it has a spare one whenever the plan asks none of it.
//!
//! With trumps, a plain suit is cashed only while every opponent who could ruff must follow, and
//! only while both hands have plain cards to play. To that come one hand's trumps, less those that
//! the opponents have higher trumps to beat.

use super::position::{Position, Suits};
use super::search::{Goal, Verdict};
use crate::solve::bridge::lanes::{all_if, each, first, words};

/// What is known of a position that the sure tricks do not settle.
#[derive(Clone, Copy, Default)]
pub(super) struct Outlook {
    /// The suits that the leader cannot lead, since the opponents would then cash too many.
    pub fatal: u64,
    /// The cards whose ranks make that so.
    pub relevant: u64,
    /// The tricks that each place can cash, as lengths.
    pub cashed: [u64; 4],
}

/// The sure tricks of one side. Each array is for its earlier and its later place.
struct Side {
    /// The tricks that the hand cashes, as lengths.
    cashed: [u64; 2],
    /// The cards whose ranks that rests on.
    relevant: [u64; 2],
    /// The suits that are best cashed in the hand.
    suits: [u64; 2],
    /// The tricks still wanted after those in trumps.
    wanted: i32,
    /// The trumps whose ranks those rest on.
    relevant_trumps: u64,
    /// The tricks that can go by before a hand has only trumps.
    room: i32,
}

/// The verdict, if sure tricks settle it.
#[inline(always)]
pub(super) fn settle(suits: &Suits, position: &Position, goal: Goal) -> Result<Verdict, Outlook> {
    let own = Side::new(suits, position, 0, goal.need, goal.left);
    if own.wanted <= 0 {
        return Ok(Verdict { is_made: true, relevant: own.relevant_trumps });
    }
    if own.is_enough(own.cashed[0]) {
        return Ok(Verdict { is_made: true, relevant: own.relevant_trumps | own.relevant[0] });
    }
    if own.can_cross(position, 0) {
        return Ok(Verdict { is_made: true, relevant: own.relevant_in(!0) });
    }

    let theirs = Side::new(suits, position, 1, goal.left - goal.need + 1, goal.left);
    if theirs.wanted <= 0 {
        return Ok(Verdict { is_made: false, relevant: theirs.relevant_trumps });
    }
    let cashed = [own.cashed[0], theirs.cashed[0], own.cashed[1], theirs.cashed[1]];
    let mut outlook = Outlook { cashed, ..Outlook::default() };
    if theirs.is_enough(theirs.cashed[0] | theirs.cashed[1]) {
        for hand in 0..2 {
            let mine = theirs.suits[hand];
            let alone = all_if(theirs.is_enough(theirs.cashed[hand] & mine));
            let is_fatal = all_if(mine & position.lengths[0] != 0)
                & (alone | all_if(theirs.can_cross(position, 1 + 2 * hand)));
            outlook.fatal |= is_fatal & mine;
            outlook.relevant |= is_fatal & theirs.relevant_in(mine | !alone);
        }
        if position.lengths[0] & !outlook.fatal == 0 {
            return Ok(Verdict { is_made: false, relevant: outlook.relevant });
        }
    }
    Err(outlook)
}

impl Side {
    #[inline(always)]
    fn new(suits: &Suits, position: &Position, place: usize, wanted: i32, left: i32) -> Self {
        let (mut rounds, mut room, mut in_trumps, mut relevant_trumps) = (!0, left, 0, 0);
        let trumps = suits.trumps & position.cards;
        if trumps != 0 {
            let lengths = |step: usize| position.lengths[place ^ step];
            let [own, partners] = words(|hand| position.hand(place + 2 * hand) & trumps);
            let sure = |hand| sure_trumps(hand, trumps ^ own ^ partners, first(trumps), wanted);
            let (mine, other) = (sure(own), sure(partners));
            (in_trumps, relevant_trumps) = if mine.0 >= other.0 { mine } else { other };
            room -= count((lengths(0) | lengths(2)) & trumps);

            let outstanding = (lengths(1) | lengths(3)) & trumps;
            let follows = |lengths: u64| lengths | all_if(lengths & trumps == 0);
            rounds = !suits.trumps;
            if place == 0 && outstanding & !own == 0 {
                // The leader can draw trumps first.
                relevant_trumps |= outstanding & all_if(in_trumps < wanted);
            } else {
                rounds &= follows(lengths(1)) & follows(lengths(3));
            }
        }
        let early = cash(suits, position, place, rounds);
        let late = cash(suits, position, place + 2, rounds);
        let late_suits = suits.of(late.0) & !suits.of(early.0 & !late.0);
        Self {
            cashed: [early.0, late.0],
            relevant: [early.1, late.1],
            suits: [suits.of(early.0) & !late_suits, late_suits],
            wanted: wanted - in_trumps,
            relevant_trumps,
            room,
        }
    }

    #[inline(always)]
    fn is_enough(&self, cashed: u64) -> bool {
        count(cashed).min(self.room) >= self.wanted
    }

    /// Whether the side has enough if it starts at `place`, and crosses to partner.
    #[inline(always)]
    fn can_cross(&self, position: &Position, place: usize) -> bool {
        (self.suits[1 - place / 2] & position.lengths[place] != 0)
            & self.is_enough(self.cashed[0] | self.cashed[1])
    }

    #[inline(always)]
    fn relevant_in(&self, suits: u64) -> u64 {
        let plain = self.relevant[0] & self.suits[0] | self.relevant[1] & self.suits[1];
        self.relevant_trumps | plain & suits
    }
}

/// The tricks that `place` cashes within `rounds`, and the cards whose ranks that rests on.
#[inline(always)]
fn cash(suits: &Suits, position: &Position, place: usize, rounds: u64) -> (u64, u64) {
    let (own, partners) = (position.hand(place), position.hand(place ^ 2));
    let lengths = |step: usize| position.lengths[place ^ step];
    let (reach, others) = (lengths(0) & rounds, lengths(1) | lengths(2) | lengths(3));
    let tops = suits.above(position.cards ^ own ^ partners) & reach & others;
    let unblocked = suits.of(tops & own) & (suits.of(partners & !tops) | !suits.of(partners));
    let tops = tops & (unblocked | suits.above(position.cards ^ own));
    (tops | reach & !suits.of(others & !tops), tops)
}

/// The tricks that `hand` is sure of in trumps, and the cards whose ranks that rests on. Counting
/// stops at `wanted`.
#[inline(always)]
fn sure_trumps(hand: u64, theirs: u64, top: u64, wanted: i32) -> (i32, u64) {
    let mut best = ((count(hand) - count(theirs)).max(0), 0);
    for (own, card) in (1..).zip(each(hand)) {
        if best.0 >= wanted {
            break;
        }
        let tricks = own - count(theirs & (card - 1));
        best =
            std::hint::select_unpredictable(tricks > best.0, (tricks, card | (card - top)), best);
    }
    best
}

#[inline(always)]
fn count(cards: u64) -> i32 {
    cards.count_ones() as i32
}
