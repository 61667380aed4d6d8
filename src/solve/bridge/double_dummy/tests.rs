//! What the cache rests on, and the same answers on every processor.

use fearless_simd::{Level, dispatch};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::search::{Goal, Verdict};
use super::{Moment, Position, Solver};
use crate::budget::Budget;
use crate::rules::bridge::{Deck, Seat};
use crate::solve::bridge::dice::Dice;
use crate::solve::bridge::lanes::{all_if, each};
use crate::solve::bridge::layout::Layout;
use crate::solve::testing::levels;

fn verdict(solver: &mut Solver, level: Level, position: &Position, goal: Goal) -> Verdict {
    solver.search.cache.clear();
    dispatch!(level, simd => solver.search.judge(simd, position, goal, 0))
}

#[test]
fn a_verdict_holds_however_the_other_cards_lie() {
    let (budget, levels) = (Budget::default(), levels());
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    for (suits, ranks) in [(2, 8), (3, 6), (3, 7), (4, 5), (4, 6)] {
        let layout = Layout::new(Deck::new(suits, ranks).unwrap());
        let mut solver = Solver::new(&layout, 1, &budget);
        for number in 0..3000 {
            let hands = Dice::<1>::new(7, number).deal(&layout).map(|[hand]| hand);
            solver.begin(Some(0).filter(|_| number % 3 > 0), 0);
            let root = solver.root(&Moment { leader: Seat::South, hands, trick: [0; 4] });
            let goal = Goal { need: 1 + number as i32 / 3 % root.left, left: root.left };
            let found = verdict(&mut solver, levels[0], &root.position, goal);
            for &level in &levels {
                let mut other = root.position;
                for start in each(solver.search.suits.lanes.starts) {
                    let small = other.cards & solver.search.suits.of(start) & !found.relevant;
                    let holder = |card| (other.odd & card != 0, other.late & card != 0);
                    let mut holders = Vec::from_iter(each(small).map(holder));
                    holders.shuffle(&mut random);
                    for (card, (is_odd, is_late)) in each(small).zip(holders) {
                        other.odd = other.odd & !card | card & all_if(is_odd);
                        other.late = other.late & !card | card & all_if(is_late);
                    }
                }
                let again = verdict(&mut solver, level, &other, goal);
                assert_eq!(again.is_made, found.is_made, "{}", layout.deal(hands));
            }
        }
    }
}
