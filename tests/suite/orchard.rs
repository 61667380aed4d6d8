//! The tuned orchard solver, against published values and against the plain rules.

use std::num::NonZeroU64;

use ludex::budget::Budget;
use ludex::exact::Fraction;
use ludex::rules::chance::ChanceGame;
use ludex::rules::orchard::{Die, Orchard, Position, Strategy, Variant};
use ludex::solve::chance;
use ludex::solve::orchard::{certify, lengths, simulate, solve, sweep, win_probability};
use num_rational::BigRational;
use num_traits::{One, Zero};
use proptest::{prop_assert, prop_assert_eq, prop_assume, proptest};

use crate::plain_orchard::{Mass, Plain, Unreduced, orchards};
use crate::seeded;

fn fair(trees: usize, fruit: u32, raven: u32, basket: u32) -> Orchard {
    let (fruit, die) = (vec![fruit; trees], Die::fair(trees));
    Orchard::new(Variant { fruit, raven, basket, die, strategy: Strategy::Optimal }).unwrap()
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

#[test]
fn known_values() {
    let known =
        include_str!("../data/orchard-values.txt").lines().filter(|line| !line.starts_with('#'));
    for line in known {
        let (size, win) = line.split_once(": ").unwrap();
        let size: Vec<u32> = size.split(' ').map(|number| number.parse().unwrap()).collect();
        let orchard = fair(size[0] as usize, size[1], size[2], size[3]);
        assert_eq!(
            win_probability(&orchard, &Budget::default()).unwrap().to_string(),
            win,
            "{size:?}"
        );
    }
}

#[test]
fn the_fullest_tree_can_be_wrong() {
    let die = Die { colour: vec![2, 1], ..Die::fair(2) };
    let orchard =
        Orchard::new(Variant { fruit: vec![2, 1], raven: 3, die, ..Variant::first() }).unwrap();
    let found = solve(&orchard, &Budget::default()).unwrap().counterexample.unwrap();
    assert_eq!(found.position, Position { fruit: vec![2, 1], raven: 3, picks: 1 });
    assert_eq!((found.fullest.tree, found.best.tree, found.tie), (1, 2, false));
}

/// Values long enough to change width, and chances so near 0 or 1 that leading bits cannot order
/// them. The checker is the plain party here.
#[test]
fn long_games_are_certified() {
    let weighted = Die { colour: vec![3, 1], basket: 2, raven: 1, blank: 0 };
    for (fruit, raven, basket) in [(vec![2, 3], 160, 1), (vec![90, 4], 2, 2), (vec![9, 8], 40, 3)] {
        for strategy in [Strategy::Optimal, Strategy::Worst, Strategy::Random] {
            let variant =
                Variant { fruit: fruit.clone(), raven, basket, die: weighted.clone(), strategy };
            assert_certified(&Orchard::new(variant).unwrap());
        }
    }
}

fn assert_certified(orchard: &Orchard) {
    let (budget, mut certificate) = (Budget::default(), Vec::new());
    certify(orchard, &mut certificate, &budget).unwrap();
    let checked = ludex::check::check(certificate.as_slice(), &budget).unwrap();
    assert_eq!(checked.rejection, None, "{orchard:?}");
    assert_eq!(checked.claim["win"], win_probability(orchard, &budget).unwrap().to_string());
}

/// With so many trees the scale needs several passes, and random picks a multiplier of their own.
#[test]
fn many_trees_agree_with_the_general_solver() {
    let (orchard, budget) = (fair(26, 1, 2, 2).with_strategy(Strategy::Random), Budget::default());
    let general = chance::solve(&orchard, orchard.query(), &budget).unwrap();
    let lengths = lengths(&orchard, Some(700), &budget).unwrap();
    assert_eq!(&lengths.win, general.win());
    let won: f64 = lengths.win_at.iter().map(Fraction::approximate).sum();
    let mean: f64 = lengths.playing_after.iter().map(Fraction::approximate).sum();
    assert!((won - lengths.win.approximate()).abs() < 1e-8);
    assert!((mean - lengths.rolls.approximate()).abs() < 1e-6);
}

#[test]
fn results_do_not_depend_on_the_threads() {
    let die = Die { colour: vec![1, 2, 3, 1, 2, 4, 5, 6, 7], ..Die::fair(9) };
    let wide =
        Orchard::new(Variant { fruit: vec![3; 9], raven: 2, die, ..Variant::first() }).unwrap();
    let work = || {
        let (budget, games) = (Budget::default(), NonZeroU64::new(5000).unwrap());
        let simulation = simulate(&fair(4, 4, 5, 1), games, 9, &budget).unwrap();
        (solve(&wide, &budget).unwrap(), solve(&fair(4, 30, 20, 2), &budget).unwrap(), simulation)
    };
    assert_eq!(on_threads(1, work), on_threads(3, work));
    let (classic, budget) = (Orchard::new(Variant::classic()).unwrap(), Budget::default());
    let work = || (lengths(&classic, None, &budget), sweep(&fair(4, 26, 20, 1), 20, 15, &budget));
    assert_eq!(on_threads(1, work), on_threads(3, work));
}

fn total(mass: &Mass, of: impl Fn(&Position) -> usize) -> BigRational {
    mass.iter()
        .map(|(position, chance)| chance * BigRational::from_integer(of(position).into()))
        .sum()
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn odds_match_the_plain_rules(orchard in orchards(3)) {
        let odds = solve(&orchard, &Budget::default()).unwrap();
        let (game, best) = (Unreduced::new(&orchard), Unreduced::new(&orchard.with_strategy(Strategy::Optimal)));
        let best = Plain::new(&best);
        prop_assert_eq!(odds.win, Plain::new(&game).win().clone());
        prop_assert_eq!(&odds.optimal_win, best.win());

        let is_wrong = |p: &&Position| best.after_taking(p, p.fullest().unwrap()) < best.value(p).unwrap();
        let every_fullest_is_wrong = |p: &Position| {
            let mut fullest = p.trees_with_fruit().filter(|&tree| p.fruit[tree] == p.fruit[p.fullest().unwrap()]);
            fullest.all(|tree| best.after_taking(p, tree) < best.value(p).unwrap())
        };
        let positions = best.choosing_positions();
        let wrong: Vec<&Position> = positions.iter().filter(is_wrong).collect();
        let mut basket = Position { picks: orchard.variant().basket, ..orchard.start() };
        for tree in &odds.best_basket {
            prop_assert_eq!(Some(best.after_taking(&basket, tree - 1)), best.value(&basket));
            basket.take(tree - 1);
        }
        prop_assert!(basket.picks == 0 || orchard.is_won(&basket) || !orchard.variant().has_basket());
        prop_assert_eq!(odds.fullest_is_optimal, wrong.is_empty());
        if let Some(found) = odds.counterexample {
            let position = &found.position;
            prop_assert!(wrong.contains(&position));
            prop_assert_eq!(Some(found.fullest.tree - 1), position.fullest());
            prop_assert_eq!(&found.fullest.win, best.after_taking(position, found.fullest.tree - 1));
            prop_assert_eq!(&found.best.win, best.after_taking(position, found.best.tree - 1));
            prop_assert_eq!(Some(&found.best.win), best.value(position));
            prop_assert_eq!(found.tie, !wrong.iter().any(|p| every_fullest_is_wrong(p)));
        }
    }

    #[test]
    fn choices_match_the_plain_rules(orchard in orchards(2)) {
        let (budget, rules) = (Budget::default(), orchard.variant());
        let basket = Position { picks: rules.basket, ..orchard.start() };
        let worth = |tree: usize| {
            let mut next = basket.clone();
            next.take(tree);
            let game = Unreduced { start: next, ..Unreduced::new(&orchard) };
            (tree + 1, chance::solve(&game, orchard.query(), &budget).unwrap().win().clone())
        };
        let plain: Vec<_> = basket.trees_with_fruit().filter(|_| rules.has_basket()).map(worth).collect();
        let most = plain.iter().map(|(_, win)| win).max();
        let best: Vec<_> = plain.iter().filter(|(_, win)| Some(win) == most).map(|(tree, _)| *tree).collect();
        let odds = solve(&orchard, &budget).unwrap();
        prop_assert_eq!(Vec::from_iter(odds.choices.into_iter().map(|c| (c.tree, c.win))), plain);
        prop_assert_eq!(odds.best_trees, best);
    }

    #[test]
    fn symmetry_keeps_every_value(orchard in orchards(2)) {
        let game = Unreduced::new(&orchard);
        let (plain, reduced) = (Plain::new(&game), chance::solve(&orchard, orchard.query(), &Budget::default()).unwrap());
        prop_assert_eq!(plain.win(), reduced.win());
        for position in plain.choosing_positions() {
            prop_assert_eq!(plain.value(&position), reduced.value(&position));
        }
    }

    #[test]
    fn certificates_are_accepted(orchard in orchards(4)) {
        assert_certified(&orchard);
    }

    #[test]
    fn sweeps_match_the_plain_rules(orchard in orchards(1), fruit in 1..=2u32) {
        let rules = orchard.variant();
        let sized = |fruit, raven| Orchard::new(Variant { fruit: vec![fruit; rules.fruit.len()], raven, ..rules.clone() });
        let Ok(largest) = sized(2, 3) else { return Ok(()) };
        let rows = sweep(&largest, fruit, rules.raven, &Budget::default()).unwrap().rows;
        let cells = Vec::from_iter(itertools::iproduct!(fruit..=2, rules.raven..=3));
        prop_assert_eq!(Vec::from_iter(rows.iter().map(|row| (row.fruit, row.raven))), cells);
        for row in [&rows[0], &rows[rows.len() - 1]] {
            let game = Unreduced::new(&sized(row.fruit, row.raven).unwrap());
            let plain = Plain::new(&game);
            prop_assert_eq!((&row.win, &*row.rolls), (plain.win(), &plain.mean_rolls()[0]));
        }
    }

    #[test]
    fn simulations_come_near_the_exact_chance(orchard in orchards(4), seed: u64) {
        prop_assume!(orchard.variant().die.sides() < 100);
        let games = 4000;
        let simulation = simulate(&orchard, NonZeroU64::new(games).unwrap(), seed, &Budget::default()).unwrap();
        let win = simulation.win.unwrap().approximate();
        let deviation = (games as f64 * win * (1.0 - win)).sqrt();
        prop_assert!((simulation.wins as f64 - games as f64 * win).abs() <= 5.0 * deviation + 2.0);
    }

    #[test]
    fn lengths_match_the_plain_rules(orchard in orchards(2)) {
        assert_lengths_are_plain(&orchard, 8);
    }
}

/// Optimal picks that depend on the raven, ties between like trees, and values that change width.
#[test]
fn hard_lengths_match_the_plain_rules() {
    let die =
        |colour: &[u32], raven, blank| Die { colour: colour.to_vec(), basket: 1, raven, blank };
    let variants = [
        (vec![2, 1], 3, 1, die(&[2, 1], 1, 0), 30),
        (vec![3, 2, 3], 3, 2, die(&[2, 1, 2], 1, 0), 6),
        (vec![2, 1], 3, 1, die(&[2, 1], 1, 4_000_000_000), 20),
        (vec![1, 3, 2], 1, 1, die(&[1, 1, 1], 0, 0), 12),
        (vec![1, 1, 1], 1, 1, die(&[1, 2, 1], 0, 0), 8),
        (vec![2, 2, 1], 2, 1, die(&[0, 0, 1], 1, 0), 12),
    ];
    for (fruit, raven, basket, die, rolls) in variants {
        for strategy in [Strategy::Optimal, Strategy::Worst, Strategy::Random] {
            let variant =
                Variant { fruit: fruit.clone(), raven, basket, die: die.clone(), strategy };
            assert_lengths_are_plain(&Orchard::new(variant).unwrap(), rolls);
        }
    }
}

fn assert_lengths_are_plain(orchard: &Orchard, rolls: usize) {
    let lengths = lengths(orchard, Some(rolls as u32), &Budget::default()).unwrap();
    let game = Unreduced::new(orchard);
    let plain = Plain::new(&game);
    let (win, [mean, mean_won]) = (&**plain.win(), plain.mean_rolls());
    let given = |part: BigRational, chance: BigRational| {
        (!chance.is_zero()).then(|| Fraction::from(part / chance))
    };
    assert_eq!(*lengths.rolls, mean);
    assert_eq!(lengths.rolls_given_win, given(mean_won.clone(), win.clone()));
    assert_eq!(lengths.rolls_given_loss, given(mean - mean_won, BigRational::one() - win));

    let start = orchard.start();
    let trees = BigRational::from_integer(start.trees_with_fruit().count().into());
    let (mut won, mut lost) = (BigRational::zero(), BigRational::zero());
    assert_eq!(lengths.win_at.len(), rolls + 1);
    for (roll, mass) in plain.masses(rolls).iter().enumerate() {
        won += &*lengths.win_at[roll];
        lost += &*lengths.loss_at[roll];
        assert_eq!(won, total(mass, |p| orchard.is_won(p).into()));
        assert_eq!(lost, total(mass, |p| (p.raven == 0).into()));
        let over = &won + &lost;
        assert_eq!(*lengths.playing_after[roll].complement(), over);
        for (percentile, share) in [(lengths.median, 50), (lengths.percentile_95, 95)] {
            assert_eq!(
                percentile.is_some_and(|p| p as usize <= roll),
                over >= *Fraction::new(share, 100)
            );
        }
        let fruit = total(mass, |p| p.fruit.iter().sum::<u32>() as usize);
        assert_eq!(*lengths.mean_fruit_left[roll], fruit / &trees);
        for (held, chance) in (0..).zip(&lengths.fruit_left.as_ref().unwrap()[roll]) {
            let holding =
                |p: &Position| start.trees_with_fruit().filter(|&t| p.fruit[t] == held).count();
            assert_eq!(**chance, total(mass, holding) / &trees);
        }
    }
    assert_eq!(lengths.playing_after.last(), Some(&lengths.beyond));
}
