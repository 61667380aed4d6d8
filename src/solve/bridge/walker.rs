//! Following one deal down every line of play.
//!
//! A deal starts with a weight that every possible run of draws divides, and each draw shares its
//! weight among the cards, so all sums are whole numbers. Policies that ignore printed ranks, as
//! random play does, meet the same endings again and again, and these are remembered.

use fearless_simd::Simd;
use hashbrown::HashMap;
use num_integer::Integer;

use super::boards::Boards;
use super::classes::Partial;
use super::dice::Dice;
use super::lanes::{each, first};
use super::layout::Layout;
use super::players::{Players, Table};
use super::program::Program;
use super::statistics::Tally;
use crate::budget::{Budget, Stopped};

/// The most tricks in a deck that [`exact()`](super::exact()) takes. With more, a weight would pass
/// 64 bits.
pub const MAX_EXACT_TRICKS: usize = 5;

/// The random plays that the size of the work is judged from.
const PROBES: u64 = 256;
const LINES_PER_CHECK: u64 = 1 << 12;
const USUAL_MEMO_BYTES: u64 = 2_000_000_000;
/// What an ending takes, with the room that a table keeps free and needs in order to grow.
const ENDING_BYTES: u64 = 4 * size_of::<(u64, Spread)>() as u64;

/// The weight of each number of tricks for North and South.
type Spread = [u64; MAX_EXACT_TRICKS + 1];

/// Follows every line of play, on one thread.
pub(super) struct Walker<'a> {
    layout: &'a Layout,
    table: Table<'a, 1>,
    /// The weight of an ending of each length.
    units: Spread,
    endings: HashMap<u64, Spread>,
    /// The most endings to keep.
    room: usize,
    /// Whether cards in sequence lead to the same endings.
    merges: bool,
    budget: &'a Budget,
    /// The lines followed so far.
    lines: u64,
    pub tally: Tally,
}

impl<'a> Walker<'a> {
    pub fn new(
        layout: &'a Layout,
        players: &Players,
        program: &'a Program,
        walkers: usize,
        budget: &'a Budget,
    ) -> Self {
        let (mut units, mut draws) = ([1; MAX_EXACT_TRICKS + 1], 1u64);
        for cards in 1..units.len() {
            draws = draws.lcm(&(cards as u64));
            units[cards] = units[cards - 1] * draws.pow(4);
        }
        let remembers = program.is_relative() && players.sees_all() == [false; 2];
        let bytes = if remembers { budget.cache_bytes(USUAL_MEMO_BYTES) } else { 0 };
        Self {
            layout,
            table: Table::new(layout, players, program, walkers, budget),
            units,
            endings: HashMap::new(),
            room: (bytes / ENDING_BYTES / walkers as u64) as usize,
            merges: remembers && !program.looks_across(),
            budget,
            lines: 0,
            tally: Tally::new(layout.deck),
        }
    }

    /// The weight of one deal.
    pub fn unit(&self) -> u64 {
        self.units[self.layout.deck.hand_size()]
    }

    /// Knuth's estimate of a tree's size: along a random path, the product of the choices so far.
    pub fn seconds_per_deal(
        &mut self,
        players: &Players,
        program: &Program,
    ) -> Result<f64, Stopped> {
        let remembered = match self.room {
            0 => 1,
            1..100_000 => 2,
            _ => 3,
        };
        let mut cards = 0.0;
        for probe in 0..PROBES {
            let (mut dice, mut lines) = (Dice::<1>::new(0, probe), 1.0);
            let mut boards = Boards::new(dice.deal(self.layout), self.layout.deck.hand_size());
            self.table.begin(&mut boards)?;
            while boards.left > remembered {
                let choices = self.table.choices(&boards)?;
                lines *= f64::from(choices[0].count_ones());
                cards += lines;
                boards.play(self.layout, &dice.pick(&boards, choices));
            }
            cards += lines * remembered as f64;
        }
        let solving = if players.sees_all().contains(&true) { 2e-7 } else { 0.0 };
        Ok(cards / PROBES as f64 * (1e-8 + 1e-9 * program.length() as f64 + solving))
    }

    #[inline(always)]
    pub fn add<S: Simd>(&mut self, simd: S, deal: &Partial) -> Result<(), Stopped> {
        let (layout, [south, west, north, east, _]) = (self.layout, deal.hands);
        let mut boards = Boards::new([[south], [west], [north], [east]], layout.deck.hand_size());
        let (weight, mut spread) = (self.unit(), Spread::default());
        self.table.begin(&mut boards)?;
        self.follow(simd, boards, weight, &mut spread)?;

        let held = |rank: u8| ((south | north) & layout.rank(rank)).count_ones() as usize;
        let ranks = 0..layout.deck.ranks();
        let points: usize = ranks.clone().map(|rank| held(rank) * layout.deck.points(rank)).sum();
        let weigh = |weight: u64| u128::from(weight) * u128::from(deal.deals);
        let (mut sum, mut squares) = (0, 0);
        for ((tricks, total), weight) in (0..).zip(&mut self.tally.weights[points]).zip(spread) {
            *total += weigh(weight);
            (sum, squares) = (sum + tricks * weight, squares + tricks * tricks * weight);
        }
        let products = &mut self.tally.products[ranks.len()];
        products[0] += weigh(sum);
        ranks
            .skip(1)
            .for_each(|rank| products[usize::from(rank)] += weigh(sum * held(rank) as u64));
        products[usize::from(layout.deck.ranks())] += weigh(squares);
        Ok(())
    }

    /// Adds the results from `boards` on to `spread`, sharing `weight` among them.
    fn follow<S: Simd>(
        &mut self,
        simd: S,
        mut boards: Boards<1>,
        mut weight: u64,
        spread: &mut Spread,
    ) -> Result<(), Stopped> {
        self.lines += 1;
        if self.lines.is_multiple_of(LINES_PER_CHECK) {
            self.budget.check()?;
        }
        simd.vectorize(
            #[inline(always)]
            || {
                while boards.left > 1 {
                    let mut choices = boards.legal(0);
                    if !choices.is_power_of_two() {
                        [choices] = self.table.choices(&boards)?;
                    }
                    if !choices.is_power_of_two() {
                        let share = weight / u64::from(choices.count_ones());
                        let mut alike = self.alike(&boards, choices);
                        while alike != choices {
                            let (mut next, part) = (boards, share * u64::from(alike.count_ones()));
                            next.play(self.layout, &[first(alike)]);
                            if !self.recall(simd, &next, part, spread)? {
                                self.follow(simd, next, part, spread)?;
                            }
                            (weight, choices) = (weight - part, choices ^ alike);
                            alike = self.alike(&boards, choices);
                        }
                    }
                    boards.play(self.layout, &[first(choices)]);
                    if self.recall(simd, &boards, weight, spread)? {
                        return Ok(());
                    }
                }
                let last = if boards.left == 1 { last_trick(self.layout, &boards) } else { 0 };
                spread[(boards.won[0] + last) as usize] += weight;
                Ok(())
            },
        )
    }

    /// The lowest of `cards`, and any that lead to the same endings.
    #[inline(always)]
    fn alike(&self, boards: &Boards<1>, cards: u64) -> u64 {
        if self.merges { self.layout.sequence(cards, boards.live(0)) } else { first(cards) }
    }

    /// Does as `follow` from memory, if `boards` is an ending of a kind that is remembered.
    #[inline(always)]
    fn recall<S: Simd>(
        &mut self,
        simd: S,
        boards: &Boards<1>,
        weight: u64,
        spread: &mut Spread,
    ) -> Result<bool, Stopped> {
        if self.room == 0 || boards.place > 0 || boards.left < 2 {
            return Ok(false);
        }
        let (key, unit) = (self.key(boards), self.units[boards.left]);
        let ending = match self.endings.get(&key) {
            Some(&ending) => ending,
            None => {
                let mut ending = Spread::default();
                self.follow(simd, Boards { won: [0], ..*boards }, unit, &mut ending)?;
                if self.endings.len() >= self.room {
                    self.endings.clear();
                }
                self.endings.insert(key, ending);
                ending
            }
        };
        let times = weight / unit;
        spread[boards.won[0] as usize..]
            .iter_mut()
            .zip(ending)
            .for_each(|(sum, w)| *sum += times * w);
        Ok(true)
    }

    /// The leader, and each suit's holders in rank order, with the suits sorted. A card takes three
    /// bits: its holder, and whether it starts a suit.
    #[inline(always)]
    fn key(&self, boards: &Boards<1>) -> u64 {
        let [[leader], [second], [third], [fourth]] = boards.hands;
        let (odd, late, held) = (second | fourth, third | fourth, leader | second | third | fourth);
        let mut words = [0u64; 4 * MAX_EXACT_TRICKS + 3];
        for card in each(held) {
            let word = &mut words[usize::from(self.layout.card(card).suit)];
            let holder = u64::from(card & odd != 0) | u64::from(card & late != 0) << 1;
            *word = *word << 3 | u64::from(*word == 0) << 2 | holder;
        }
        let words = &mut words[..self.layout.deck.suits().into()];
        words.sort_unstable();
        let joined =
            words.iter().fold(0, |key, word| key << (u64::BITS - word.leading_zeros()) | word);
        joined << 2 | boards.leader[0]
    }
}

/// 1 if North and South win the trick for which each seat has one card left, or else 0.
#[inline(always)]
fn last_trick(layout: &Layout, boards: &Boards<1>) -> u64 {
    let [[leader], [second], [third], [fourth]] = boards.hands;
    let led = layout.suit(layout.card(leader).suit);
    let keeps_lead = (leader | third) & led > (second | fourth) & led;
    u64::from(keeps_lead == boards.leader[0].is_multiple_of(2))
}
