//! Whether the side on lead can take so many tricks.
//!
//! This is Matthew Ginsberg's partition search. With each verdict come the cards whose ranks it
//! rests on: the top cards of each suit, down to the lowest that won a trick by rank. The other
//! cards of a suit are all alike, so the verdict holds however they are shared out, and when one of
//! them fails the others need not be tried. Of cards in sequence only the highest is tried, and if
//! it fails and is relevant then so are the rest.

use fearless_simd::Simd;

use super::cache::Cache;
use super::hints::{Hints, Spot};
use super::order::{Choice, Scores};
use super::position::{Position, Suits, Trick};
use super::sure::{self, Outlook};
use crate::budget::{Budget, Stopped};
use crate::solve::bridge::lanes::{all_if, last, or_else};

/// The budget is looked at after this many tricks.
const TRICKS_PER_CHECK: u64 = 1 << 13;

/// The side on lead is to take `need` of the tricks that are `left`.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    pub need: i32,
    pub left: i32,
}

/// Whether the side on lead makes its goal.
#[derive(Clone, Copy, Default)]
pub(super) struct Verdict {
    pub is_made: bool,
    pub relevant: u64,
}

/// A verdict from within a trick.
#[derive(Clone, Copy, Default)]
struct Finding {
    verdict: Verdict,
    /// Whether the rank of the best card so far is relevant too.
    is_best_relevant: bool,
}

/// What is fixed through one trick.
struct Frame {
    goal: Goal,
    /// The seat on lead, which tells hints apart.
    leader: usize,
    /// The cards to choose from at each place.
    allowed: [u64; 4],
    cashed: [u64; 4],
}

pub(super) struct Search<'a> {
    pub suits: Suits,
    pub cache: Cache,
    pub hints: Hints,
    budget: &'a Budget,
    tricks: u64,
    /// Once this is set, verdicts mean nothing.
    stopped: Option<Stopped>,
}

impl<'a> Search<'a> {
    pub fn new(suits: Suits, cache: Cache, budget: &'a Budget) -> Self {
        Self { suits, cache, hints: Hints::new(), budget, tricks: 0, stopped: None }
    }

    /// Whether the goal is made if each place plays one of the cards `allowed` to it.
    #[inline(always)]
    pub fn makes<S: Simd>(
        &mut self,
        simd: S,
        position: &Position,
        goal: Goal,
        leader: usize,
        allowed: [u64; 4],
    ) -> Result<bool, Stopped> {
        let verdict = match allowed[0] == !0 {
            true => self.judge(simd, position, goal, leader),
            false => self.trick(simd, position, &Frame { goal, leader, allowed, cashed: [0; 4] }),
        };
        match self.stopped.take() {
            Some(stopped) => {
                self.cache.clear();
                Err(stopped)
            }
            None => Ok(verdict.is_made),
        }
    }

    /// The verdict at the start of a trick.
    #[inline(always)]
    pub fn judge<S: Simd>(
        &mut self,
        simd: S,
        position: &Position,
        goal: Goal,
        leader: usize,
    ) -> Verdict {
        if goal.need <= 0 || goal.need > goal.left {
            return Verdict { is_made: goal.need <= 0, relevant: 0 };
        }
        let Outlook { fatal, relevant, cashed } = match sure::settle(&self.suits, position, goal) {
            Ok(verdict) => return verdict,
            Err(outlook) => outlook,
        };
        if let Some(verdict) = self.cache.find(position, goal) {
            return verdict;
        }
        let frame = Frame { goal, leader, allowed: [!fatal, !0, !0, !0], cashed };
        let mut verdict = self.trick(simd, position, &frame);
        verdict.relevant |= relevant & all_if(!verdict.is_made);
        self.cache.insert(position, goal, verdict);
        verdict
    }

    /// Plays out one trick in every way that matters. The four places are inlined into it.
    fn trick<S: Simd>(&mut self, simd: S, position: &Position, frame: &Frame) -> Verdict {
        self.tricks += 1;
        if self.tricks.is_multiple_of(TRICKS_PER_CHECK) && self.stopped.is_none() {
            self.stopped = self.budget.check().err();
        }
        if self.stopped.is_some() {
            return Verdict::default();
        }
        simd.vectorize(
            #[inline(always)]
            || self.choose::<S, 0>(simd, position, &Trick::default(), frame).verdict,
        )
    }

    #[inline(always)]
    fn choose<S: Simd, const PLACE: usize>(
        &mut self,
        simd: S,
        position: &Position,
        trick: &Trick,
        frame: &Frame,
    ) -> Finding {
        let (hand, starts) = (position.hand(PLACE), self.suits.lanes.starts);
        let follows = PLACE > 0 && hand & trick.led != 0;
        let legal = if follows { hand & trick.led } else { hand } & frame.allowed[PLACE];
        // The best card so far has left the position, but it still breaks a sequence.
        let below_best = (trick.winners & trick.winning_suit) + (trick.winning_suit & starts);
        let sequels = legal & legal << 1 & !(starts | below_best);
        let mut cards = legal & !sequels;

        let (mut scores, mut spots, mut usual) = (Scores::new(simd), [Spot::default(); 2], 0);
        let mut card = cards;
        if cards & (cards - 1) != 0 {
            let choice = Choice { suits: &self.suits, position, trick, place: PLACE, cards };
            let spot = |first, second| Spot::new(4 * frame.leader + PLACE, first, second);
            let [own, left, partner, right] = position.lengths;
            if follows {
                spots = [spot(legal, trick.winners ^ (trick.best as u64 & 1)); 2];
                usual = choice.follow();
                let hint = if PLACE < 3 { self.hints.get(spots[0]) & cards } else { 0 };
                card = or_else(hint, or_else(usual, last(cards)));
            } else if PLACE == 0 {
                let whole = spot(own ^ left.rotate_left(8), partner ^ right.rotate_left(8));
                spots = [spot(own, 0), whole];
                choice.lead(&mut scores, [self.hints.get(spots[0]), self.hints.get(spots[1])]);
                card = scores.best(cards);
            } else {
                spots = [spot(position.lengths[PLACE], trick.led), spot(hand, 1)];
                let hints = [self.hints.get(spots[0]), self.hints.get(spots[1])];
                choice.discard(&mut scores, hints, frame.cashed[PLACE]);
                card = scores.best(cards);
            }
        }

        let (is_leading_side, first_tried) = (PLACE.is_multiple_of(2), card);
        let mut failure = Finding::default();
        failure.verdict.is_made = !is_leading_side;
        loop {
            let suit = if follows { trick.led } else { self.suits.of(card) };
            let found = self.play::<S, PLACE>(simd, position, trick, frame, card, suit);
            if found.verdict.is_made == is_leading_side {
                if card != first_tried {
                    spots.into_iter().for_each(|spot| self.hints.set(spot, card));
                }
                return found;
            }
            let relevant = found.verdict.relevant;
            let (is_small, run) = (all_if(card & relevant == 0), sequels | card);
            failure.verdict.relevant |= relevant | !is_small & run & (run ^ run.wrapping_add(card));
            failure.is_best_relevant |= found.is_best_relevant;
            cards &= !(card | is_small & suit & !relevant);
            if cards == 0 {
                return failure;
            }
            card = if follows { or_else(usual & cards, last(cards)) } else { scores.best(cards) };
        }
    }

    #[inline(always)]
    fn play<S: Simd, const PLACE: usize>(
        &mut self,
        simd: S,
        position: &Position,
        trick: &Trick,
        frame: &Frame,
        card: u64,
        suit: u64,
    ) -> Finding {
        let position = position.without(card, suit, PLACE);
        let trick = trick.after(card, suit, PLACE, self.suits.trumps);
        let Finding { mut verdict, is_best_relevant } = match PLACE {
            0 => self.choose::<S, 1>(simd, &position, &trick, frame),
            1 => self.choose::<S, 2>(simd, &position, &trick, frame),
            2 => self.choose::<S, 3>(simd, &position, &trick, frame),
            _ => self.gather(simd, &position, &trick, frame),
        };
        // The card goes back into its suit, and moves those below it down.
        verdict.relevant |= (verdict.relevant & suit & card.wrapping_neg()) << 1;
        let is_best = trick.best == PLACE;
        verdict.relevant |= all_if(is_best & is_best_relevant) & suit & (card | (card - 1));
        Finding { verdict, is_best_relevant: is_best_relevant & !is_best }
    }

    /// Gives the trick to its winner, and goes on from there.
    #[inline(always)]
    fn gather<S: Simd>(
        &mut self,
        simd: S,
        position: &Position,
        trick: &Trick,
        frame: &Frame,
    ) -> Finding {
        let (Goal { need, left }, keeps_lead) = (frame.goal, trick.best.is_multiple_of(2));
        let goal = Goal { need: if keeps_lead { need - 1 } else { left - need }, left: left - 1 };
        let leader = (frame.leader + trick.best) % 4;
        let next = self.judge(simd, &position.led_from(trick.best), goal, leader);
        let higher = trick.winners & trick.winning_suit & position.cards;
        let relevant = next.relevant | higher & all_if(trick.is_contested);
        let verdict = Verdict { is_made: next.is_made == keeps_lead, relevant };
        Finding { verdict, is_best_relevant: trick.is_contested }
    }
}
