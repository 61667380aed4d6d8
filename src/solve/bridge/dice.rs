//! Dealing and drawing cards at random, on many boards at once.
//!
//! Each deal has a generator of its own, seeded from the seed and the deal's number. So a deal does
//! not depend on the threads, on the boards beside it, or on who is to play it. A random word gives
//! four draws: it is a fraction, and multiplying by a bound moves a draw into its whole part. No
//! outcome's chance is off by more than a part in 2^33.

use rand::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;

use super::boards::{Boards, Words};
use super::lanes::{all_if, first, words};
use super::layout::Layout;

/// The bits of a fraction, which leave room to multiply it by 64.
const PRECISION: u32 = 57;

/// The luck of `N` deals.
pub(super) struct Dice<const N: usize> {
    generators: [SplitMix64; N],
    fractions: Words<N>,
}

impl<const N: usize> Dice<N> {
    /// The dice of the deals numbered from `start`.
    #[inline(always)]
    pub fn new(seed: u64, start: u64) -> Self {
        let mixed = |number: u64| SplitMix64::seed_from_u64(number).next_u64();
        let base = mixed(seed).wrapping_add(start);
        let seeds: Words<N> = words(|board| mixed(base.wrapping_add(board as u64)));
        Self { generators: seeds.map(SplitMix64::seed_from_u64), fractions: [0; N] }
    }

    #[inline(always)]
    fn refill(&mut self) {
        self.fractions =
            words(|board| self.generators[board].next_u64() >> (u64::BITS - PRECISION));
    }

    /// The hands of South, West, North and East. Each card in turn takes a random empty place.
    #[inline(always)]
    pub fn deal(&mut self, layout: &Layout) -> [Words<N>; 4] {
        let (size, hand_size) = (layout.deck.size() as u64, layout.deck.hand_size() as u64);
        // The empty places and the cards of the first seat, of the first two, and so on.
        let mut places = [1, 2, 3, 4].map(|seats| [seats * hand_size; N]);
        let mut cards = [[0; N]; 4];
        for start in (0..size).step_by(4) {
            self.refill();
            for board in 0..N {
                let mut fraction = self.fractions[board];
                for card in start..start + 4 {
                    let place = draw(&mut fraction, size.saturating_sub(card));
                    for seats in 0..4 {
                        let takes = all_if(place < places[seats][board]);
                        places[seats][board] = places[seats][board].wrapping_add(takes);
                        cards[seats][board] |= takes & 1 << card;
                    }
                }
            }
        }
        let hand = |seat: usize| words(|board| cards[seat][board] ^ cards[seat - 1][board]);
        [cards[0], hand(1), hand(2), hand(3)]
    }

    /// One card of each set of `choices`, for the place to play.
    #[inline(always)]
    pub fn pick(&mut self, boards: &Boards<N>, mut choices: Words<N>) -> Words<N> {
        if boards.place == 0 {
            self.refill();
        }
        let skips: Words<N> =
            words(|board| draw(&mut self.fractions[board], choices[board].count_ones().into()));
        for skipped in (0..skips.iter().fold(0, |most, &skips| skips.max(most))).step_by(4) {
            choices = words(|board| {
                let skip = |cards: u64, more| {
                    cards & cards.wrapping_add(all_if(skipped + more < skips[board]))
                };
                skip(skip(skip(skip(choices[board], 0), 1), 2), 3)
            });
        }
        words(|board| first(choices[board]))
    }
}

/// A number below `bound`, which is at most 64.
#[inline(always)]
fn draw(fraction: &mut u64, bound: u64) -> u64 {
    let product = *fraction * (bound & 0x7f);
    *fraction = product & ((1 << PRECISION) - 1);
    product >> PRECISION
}
