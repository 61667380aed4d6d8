//! Budgets stop the work, and say why.

use std::num::NonZeroU64;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use ludex::budget::{Budget, Stopped};
use ludex::check::{CheckError, check};
use ludex::rules::chance::{ChanceGame, Query};
use ludex::rules::orchard::{Die, Orchard, Strategy, Variant};
use ludex::solve::orchard::{certify, lengths, simulate, solve, sweep};
use ludex::solve::{WriteError, chance};

fn orchard(fruit: u32, raven: u32) -> Orchard {
    Orchard::new(Variant { fruit: vec![fruit; 4], raven, ..Variant::first() }).unwrap()
}

/// Why each kind of work on First Orchard stops under `budget`.
fn stops(budget: &Budget) -> Vec<Stopped> {
    let (first, mut certificate) = (orchard(4, 5), Vec::new());
    certify(&first, &mut certificate, &Budget::default()).unwrap();
    let Err(WriteError::Stopped(writing)) = certify(&first, Vec::new(), budget) else {
        panic!("written")
    };
    let Err(CheckError::Stopped(checking)) = check(certificate.as_slice(), budget) else {
        panic!("checked")
    };
    vec![
        writing,
        checking,
        solve(&first, budget).unwrap_err(),
        lengths(&first, None, budget).unwrap_err(),
        sweep(&first, 1, 1, budget).unwrap_err(),
        simulate(&first, NonZeroU64::MIN, 1, budget).unwrap_err(),
        chance::solve(&first, Query::Pmax, budget).err().unwrap(),
        ludex::report::reports(budget).unwrap_err(),
    ]
}

#[test]
fn all_work_obeys_the_budget() {
    for stopped in stops(&Budget::default().with_time_limit(Duration::ZERO)) {
        assert_eq!(stopped, Stopped::Time { limit_seconds: 0.0 });
    }
    for stopped in stops(&Budget::default().with_memory_limit(1000)) {
        assert!(matches!(stopped, Stopped::Memory { limit_bytes: 1000, .. }), "{stopped}");
    }
    for stopped in stops(&Budget::default().with_cancel_flag(Arc::new(AtomicBool::new(true)))) {
        assert_eq!(stopped, Stopped::Cancelled);
    }
}

/// A budget that cancels the work as soon as `task` reports progress.
fn cancelled_during(task: &'static str) -> Budget {
    let flag = Arc::new(AtomicBool::new(false));
    Budget::default().with_cancel_flag(flag.clone()).with_progress(move |progress| {
        flag.fetch_or(progress.task == task, Ordering::Relaxed);
    })
}

#[test]
fn large_games_are_admitted_or_refused_before_they_start() {
    let outcome = |orchard, bytes| {
        solve(&orchard, &cancelled_during("listing positions").with_memory_limit(bytes))
    };
    assert_eq!(outcome(orchard(40, 40), 100_000_000), Err(Stopped::Cancelled));
    assert_eq!(outcome(orchard(100, 100), 4_000_000_000), Err(Stopped::Cancelled));
    assert!(matches!(outcome(orchard(100, 100), 500_000_000), Err(Stopped::Memory { .. })));
    assert!(matches!(outcome(orchard(4, 10_000_000), u64::MAX), Err(Stopped::TooSlow { .. })));
    assert!(matches!(outcome(orchard(10_000, 5), u64::MAX), Err(Stopped::TooLarge { .. })));
    assert!(matches!(
        outcome(orchard(u32::MAX, u32::MAX), u64::MAX),
        Err(Stopped::TooLarge { .. })
    ));
}

#[test]
fn means_survive_a_distribution_that_does_not_fit() {
    let die = Die { blank: 1_000_000, ..Die::fair(4) };
    let slow = Orchard::new(Variant { die, ..Variant::first() }).unwrap();
    let lengths = lengths(&slow, None, &Budget::default().with_memory_limit(1_000_000)).unwrap();
    assert!(matches!(lengths.undecided, Some(Stopped::Memory { .. })));
    assert_eq!((lengths.rolls.decimal(0).as_str(), lengths.median), ("3480485", None));

    let few = ludex::solve::orchard::lengths(
        &slow,
        Some(3),
        &Budget::default().with_memory_limit(1_000_000),
    );
    assert_eq!(
        few.and_then(|few| few.complete()).map(|few| (few.win_at.len(), few.median)),
        Ok((4, None))
    );
}

#[test]
fn a_game_too_large_to_solve_is_still_simulated() {
    let (fullest, games) =
        (orchard(2000, 1500).with_strategy(Strategy::Fullest), NonZeroU64::new(20).unwrap());
    let simulation = simulate(&fullest, games, 1, &Budget::default()).unwrap();
    assert_eq!((simulation.games, simulation.win), (20, None));
    let small_budget = Budget::default().with_memory_limit(1000);
    let simulation =
        simulate(&orchard(4, 5).with_strategy(Strategy::Random), games, 1, &small_budget);
    assert_eq!(simulation.map(|simulation| simulation.win), Ok(None));
    assert!(
        simulate(&fullest.with_strategy(Strategy::Optimal), games, 1, &Budget::default()).is_err()
    );
}

#[test]
fn percentiles_are_found_beyond_the_lists() {
    let die = Die { colour: vec![1], basket: 0, raven: 0, blank: 999 };
    let one_in_1000 = Orchard::new(Variant { fruit: vec![1], die, ..Variant::first() }).unwrap();
    let lengths = lengths(&one_in_1000, Some(3), &Budget::default()).unwrap();
    let rolls_until = |left: f64| Some((left.ln() / 0.999f64.ln()).ceil() as u32);
    assert_eq!((lengths.median, lengths.percentile_95), (rolls_until(0.5), rolls_until(0.05)));
    assert_eq!(lengths.win_at.len(), 4);
}

struct Counting;

impl ChanceGame for Counting {
    type Position = u64;
    type Action = ();

    const NAME: &'static str = "counting";

    fn start(&self) -> u64 {
        0
    }

    fn is_won(&self, _: &u64) -> bool {
        false
    }

    fn actions(&self, _: &u64) -> Vec<()> {
        vec![()]
    }

    fn outcomes(&self, position: &u64, (): &()) -> Vec<(u64, u64)> {
        vec![(1, position + 1)]
    }
}

#[test]
fn an_endless_game_meets_the_memory_limit() {
    let stopped =
        chance::solve(&Counting, Query::Pmax, &Budget::default().with_memory_limit(10_000_000));
    assert!(matches!(stopped, Err(Stopped::Memory { .. })));
}
