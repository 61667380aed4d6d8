//! Best play with all four hands in view.
//!
//! The number of tricks is found by asking whether a side can take so many, starting from a guess.
//! A question far from the truth is answered quickly, and each answer fills the cache for the next.

mod cache;
mod hints;
mod order;
mod position;
mod search;
mod sure;
#[cfg(test)]
mod tests;

use fearless_simd::{Level, dispatch};

use super::lanes::{all_if, first, last, or_else, words};
use super::layout::Layout;
use crate::budget::{Budget, Stopped};
use crate::rules::bridge::{Play, Seat};
use cache::Cache;
use position::{Position, Suits};
use search::{Goal, Search};

/// What all caches together may take, unless a memory limit says otherwise.
const USUAL_CACHE_BYTES: u64 = 1_000_000_000;

/// A cache this small is quick to search, and short endings recur, so it is kept between deals.
const LASTING_TRICKS: usize = 6;

/// A point in the play, in the bits of a [`Layout`]. Places count from the leader.
#[derive(Clone, Copy)]
pub(super) struct Moment {
    pub leader: Seat,
    /// The cards left at each place.
    pub hands: [u64; 4],
    /// The card played to this trick from each place, or none yet.
    pub trick: [u64; 4],
}

impl Moment {
    pub fn of(layout: &Layout, play: &Play) -> Self {
        let (leader, cards) = (play.trick().leader, &play.trick().cards);
        let hands = leader.clockwise().map(|seat| layout.set(play.hand(seat)));
        let trick = words(|place| layout.set(cards.get(place..=place).unwrap_or(&[])));
        Self { leader, hands, trick }
    }

    fn place(&self) -> usize {
        self.trick.iter().filter(|&&card| card != 0).count()
    }

    /// The tricks left, with this one.
    fn left(&self) -> i32 {
        (self.hands[0] | self.trick[0]).count_ones() as i32
    }
}

/// A moment as the search takes it: the start of its trick, and the cards that have to be played.
#[derive(Clone, Copy)]
struct Root {
    position: Position,
    leader: Seat,
    left: i32,
    allowed: [u64; 4],
}

impl Root {
    /// Turns North-South's tricks into those of the side on lead, or back.
    fn recounted(&self, tricks: i32) -> i32 {
        if self.leader.is_declaring() { tricks } else { self.left - tricks }
    }
}

/// Solves any number of positions of one deck, on one thread.
pub(super) struct Solver<'a> {
    layout: &'a Layout,
    level: Level,
    search: Search<'a>,
}

impl<'a> Solver<'a> {
    /// One of `solvers` solvers that share the budget's memory.
    pub fn new(layout: &'a Layout, solvers: usize, budget: &'a Budget) -> Self {
        let cache = Cache::new(budget.cache_bytes(USUAL_CACHE_BYTES) / solvers as u64);
        let search = Search::new(Suits::new(layout.deck.suits(), None), cache, budget);
        Self { layout, level: Level::new(), search }
    }

    /// Gets ready for a deal of so many `tricks`.
    #[inline]
    pub fn begin(&mut self, trump: Option<u8>, tricks: usize) {
        let before = self.search.suits.trumps;
        if trump.is_some() || before != 0 {
            self.search.suits = Suits::new(self.layout.deck.suits(), trump);
        }
        if tricks > LASTING_TRICKS || self.search.suits.trumps != before {
            self.search.cache.clear();
            self.search.hints.clear();
        }
    }

    /// North-South's tricks from here on, with the one in progress. A good `guess` saves time.
    pub fn tricks(&mut self, moment: &Moment, guess: Option<usize>) -> Result<usize, Stopped> {
        let root = self.root(moment);
        Ok(root.recounted(self.value(&root, guess)?) as usize)
    }

    /// The tricks after `card` is played.
    pub fn tricks_after(
        &mut self,
        moment: &Moment,
        card: u64,
        guess: usize,
    ) -> Result<usize, Stopped> {
        let mut next = *moment;
        next.hands[moment.place()] ^= card;
        next.trick[moment.place()] = card;
        self.tricks(&next, Some(guess))
    }

    /// The lowest of the best cards. `tricks` is a guess at North-South's tricks from here on, and
    /// is put right if that takes no extra work.
    pub fn best(&mut self, moment: &Moment, tricks: &mut Option<usize>) -> Result<u64, Stopped> {
        let (layout, place) = (self.layout, moment.place());
        let led = layout.suit(layout.card(moment.trick[0]).suit) & all_if(place > 0);
        let mut cards = or_else(moment.hands[place] & led, moment.hands[place]);
        let [held, played] = words(|part| [moment.hands, moment.trick][part].into_iter().sum());
        let mut solved = None;
        loop {
            let card = first(cards);
            cards ^= layout.sequence(cards, held | played);
            if cards == 0 {
                return Ok(card);
            }
            let (mut root, value) = match solved {
                Some(solved) => solved,
                None => {
                    let root = self.root(moment);
                    *solved.insert((root, self.value(&root, *tricks)?))
                }
            };
            *tricks = Some(root.recounted(value) as usize);
            root.allowed[place] = self.relative(card, held);
            if self.makes(&root, value + place as i32 % 2)? == place.is_multiple_of(2) {
                return Ok(card);
            }
        }
    }

    fn root(&self, moment: &Moment) -> Root {
        let hands: [u64; 4] = words(|place| moment.hands[place] | moment.trick[place]);
        let (odd, late) = (hands[1] | hands[3], hands[2] | hands[3]);
        let (mut position, mut held) = (Position::default(), hands[0] | odd | late);
        let mut rest = held;
        while rest != 0 {
            let card = last(rest);
            let place = usize::from(card & odd != 0) + 2 * usize::from(card & late != 0);
            position.add(&self.search.suits, self.layout.card(card).suit, place);
            rest ^= card;
        }
        let mut allowed = [!0; 4];
        for (allowed, &card) in allowed.iter_mut().zip(&moment.trick[..moment.place()]) {
            *allowed = self.relative(card, held);
            held ^= card;
        }
        Root { position, leader: moment.leader, left: moment.left(), allowed }
    }

    /// The search's bit for `card`, when it is among those `held`.
    fn relative(&self, card: u64, held: u64) -> u64 {
        let suit = self.layout.card(card).suit;
        let higher = held & self.layout.suit(suit) & !(card | (card - 1));
        1 << (u32::from(suit) * self.search.suits.lanes.width + higher.count_ones())
    }

    /// The tricks of the side on lead, from a guess at North-South's.
    fn value(&mut self, root: &Root, guess: Option<usize>) -> Result<i32, Stopped> {
        let mut guess =
            guess.map_or_else(|| self.guess(root), |tricks| root.recounted(tricks as i32));
        let (mut least, mut most) = (0, root.left);
        while least < most {
            let need = guess.clamp(least + 1, most);
            match self.makes(root, need)? {
                true => (least, guess) = (need, need + 1),
                false => (most, guess) = (need - 1, need - 1),
            }
        }
        Ok(least)
    }

    fn makes(&mut self, root: &Root, need: i32) -> Result<bool, Stopped> {
        let (goal, leader) = (Goal { need, left: root.left }, root.leader as usize);
        dispatch!(self.level, simd => {
            self.search.makes(simd, &root.position, goal, leader, root.allowed)
        })
    }

    /// About what the side on lead takes, by its share of the honour points and of the trumps.
    fn guess(&self, root: &Root) -> i32 {
        let (suits, Position { cards, odd, .. }) = (&self.search.suits, root.position);
        let surplus = |among: u64| {
            (among & cards & !odd).count_ones() as f32 - (among & cards).count_ones() as f32 / 2.0
        };
        let honours = (0..suits.lanes.width.min(4))
            .map(|rank| (4 - rank) as f32 * surplus(suits.lanes.starts << rank));
        let share = honours.sum::<f32>() / (10 * self.layout.deck.suits() as u32) as f32;
        let per_share = if suits.trumps == 0 { 1.4 } else { 1.0 };
        (root.left as f32 * (0.53 + per_share * share) + 0.85 * surplus(suits.trumps)).ceil() as i32
    }
}
