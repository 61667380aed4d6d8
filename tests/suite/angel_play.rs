//! Games of Kloster's angel and the runner, and the controls that have to break their invariants.

use itertools::Itertools;
use ludex::budget::Budget;
use ludex::rules::angel::{Chase, IllegalBurn, Square};
use ludex::solve::angel::{Angel, Devil, Flight, Game, Habit, Invariant, Unplayed, Window, sweep};
use proptest::prelude::*;

use crate::seeded;

fn played(angel: Angel, burns: u32, turns: &[Vec<Square>]) -> Game {
    let mut game = Game::new(angel, Chase { burns, ..Chase::default() }).unwrap();
    turns.iter().for_each(|burns| game.play(burns, &Budget::default()).unwrap());
    game
}

proptest! {
    #![proptest_config(seeded(60))]


    #[test]
    fn each_angel_makes_legal_moves_against_the_seeded_devils(
        angel in prop::sample::select(vec![Angel::Kloster, Angel::Runner]),
        habit in prop::sample::select(vec![Habit::Random, Habit::Trapping]),
        seed: u64,
    ) {
        let (mut game, mut devil) = (played(angel, 1, &[]), Devil::new(habit, seed));
        for _ in 0..25 {
            let (before, burns) = (game.state().square, devil.burns(&game));
            prop_assert_eq!(burns.len(), 1);
            game.play(&burns, &Budget::default()).unwrap();
            let after = game.state().square;
            prop_assert!(after.distance(before) <= 2 && !game.burnt().contains(&after));
            prop_assert!(game.turns().last().unwrap().broken.is_empty() && !game.is_over());
        }
    }

    /// Burns that land close, even under the angel, are those that shut it into slits.
    #[test]
    fn klosters_angel_survives_burns_at_close_range(
        offsets in prop::collection::vec((-2..=2, -2..=3), 30),
    ) {
        let mut game = played(Angel::Kloster, 1, &[]);
        for (east, north) in offsets {
            let Square(x, y) = game.state().square;
            let burn =
                Some(Square(x + east, y + north)).filter(|&burn| game.may_burn(burn).is_ok());
            game.play(burn.as_slice(), &Budget::default()).unwrap();
            let after = game.state().square;
            prop_assert!(after.distance(Square(x, y)) <= 2 && !game.burnt().contains(&after));
        }
        prop_assert!(game.turns().iter().all(|turn| turn.broken.is_empty()));
    }
}

#[test]
fn the_cut_leaves_an_island_detached() {
    let block = Square(5, 20).within(1).sorted().collect_vec();
    let game = played(Angel::Kloster, 9, std::slice::from_ref(&block));
    assert_eq!((&game.turns()[0].evaded, game.turns()[0].potential), (&block, Some(12 - 18)));
}

#[test]
fn the_path_turns_about_in_a_slit() {
    let game = played(Angel::Kloster, 2, &[vec![Square(0, 3)], vec![Square(0, 1), Square(0, 2)]]);
    let Flight::Evader(evader) = game.flight() else { panic!("it is Kloster's angel") };
    let (path, leads_north) = evader.path();
    let squares = path.iter().map(|side| side.square).join("");
    assert!(leads_north && squares.starts_with("(-1,2)(-1,1)(0,0)(1,1)"), "{squares}");
}

#[test]
fn far_burns_cost_nothing_and_join_along_the_wall() {
    let burns = [Square(9999, -9999), Square(0, 10), Square(0, 9000)].map(|square| vec![square]);
    let game = played(Angel::Kloster, 1, &burns);
    assert_eq!(game.turns().iter().map(|turn| turn.evaded.len()).collect_vec(), [0, 1, 8990]);
}

#[test]
fn a_turn_that_is_refused_changes_nothing() {
    let mut game = played(Angel::Kloster, 2, &[vec![Square(1, 5)]]);
    let (twice, far) = (Square(3, 3), Square(0, i32::MIN));
    let refusals = [
        (vec![Square(0, 9), Square(1, 5)], IllegalBurn::Burnt(Square(1, 5)).into()),
        (vec![twice, twice], IllegalBurn::Burnt(twice).into()),
        (vec![far], Unplayed::TooFar(far)),
    ];
    for (burns, refusal) in refusals {
        assert_eq!(game.play(&burns, &Budget::default()), Err(refusal));
    }
    let starved = game.play(&[Square(0, 9)], &Budget::default().with_memory_limit(1));
    assert!(matches!(starved, Err(Unplayed::Stopped(_))));
    assert_eq!((game.turns().len(), game.burnt().len()), (1, 1));
}

#[test]
fn the_invariants_hold_in_a_window_and_each_control_breaks_them() {
    use Invariant::{K1, K2, K3};
    let games = [
        (Angel::Kloster, 1, 5, vec![]),
        (Angel::Kloster, 2, 2, vec![K2]),
        (Angel::ShortSighted, 1, 2, vec![K1, K2]),
        (Angel::Timid, 1, 2, vec![K1, K2, K3]),
    ];
    for (angel, burns, depth, broken) in games {
        let found =
            sweep(Window { angel, burns, size: [2, 6], depth }, &Budget::default()).unwrap();
        assert_eq!(found.breaches.iter().map(|breach| breach.invariant).collect_vec(), broken);
        assert_eq!(found.refutation(), None);
        for breach in found.breaches {
            let replayed = played(angel, burns, &breach.burns);
            assert!(replayed.turns().last().unwrap().broken.contains(&breach.invariant));
        }
    }
}

#[test]
fn a_sweep_counts_the_games_that_are_played_one_by_one() {
    fn games(game: &Game, turns_left: usize) -> u128 {
        if game.is_over() || turns_left == 0 {
            return u128::from(!game.is_over());
        }
        let squares = (0..2).cartesian_product(0..4).map(|(x, y)| Square(x, y));
        let choices = squares.filter(|&square| game.may_burn(square).is_ok()).powerset();
        let after = |burns: Vec<Square>| {
            let mut next = game.clone();
            next.play(&burns, &Budget::default()).unwrap();
            games(&next, turns_left - 1)
        };
        choices.filter(|burns| burns.len() <= 2).map(after).sum()
    }
    let window = Window { angel: Angel::Kloster, burns: 2, size: [2, 4], depth: 3 };
    assert_eq!(
        sweep(window, &Budget::default()).unwrap().plays,
        games(&played(Angel::Kloster, 2, &[]), 3)
    );
}
