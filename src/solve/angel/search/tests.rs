//! Sharing and threads change nothing, and the checks inside the search can fail.

use proptest::prelude::*;

use super::*;
use crate::rules::angel::{Pace, Runner, Square};
use crate::solve::angel::witness::schedule;
use crate::solve::testing::seeded;

/// A game, and a depth at which it has some thousands of walks or more.
fn games() -> impl Strategy<Value = (Chase, usize)> {
    let paces = prop::sample::select(vec![Pace::Far, Pace::Capped, Pace::Steady]);
    (1..=3u32, paces, 1..=3u32, 0..=4u32).prop_map(|(power, pace, burns, head_start)| {
        let chase = Chase { power, pace, burns, head_start };
        let has_enough = |&depth: &usize| pass(chase, depth, 0, None, 0).steps.count > 10_000;
        (chase, (1..).find(has_enough).unwrap())
    })
}

fn pass(chase: Chase, depth: usize, margin: i64, memo: Option<&Memo>, task_steps: usize) -> Tally {
    let (work, budget, tickets) = (&AtomicU64::new(0), &Budget::default(), AtomicU64::new(0));
    run(&Pass { chase, depth, deepest: 20, margin, memo, task_steps, tickets, work, budget })
        .unwrap()
}

proptest! {
    #![proptest_config(seeded(60))]


    #[test]
    fn sharing_and_tasks_change_no_tally(
        (chase, depth) in games(),
        margin in 0..=1i64,
        bytes in prop::sample::select(vec![20_000, u64::MAX]),
        task_steps in 0..8usize,
    ) {
        let memo = Memo::new(bytes);
        for depth in 1..=depth {
            let shared = pass(chase, depth, margin, Some(&memo), task_steps);
            prop_assert_eq!(shared, pass(chase, depth, margin, None, 0));
        }
    }

    #[test]
    fn the_schedule_of_any_play_gives_the_same_walk(
        (chase, _) in games(),
        offsets in prop::collection::vec(prop::collection::vec((-4..=4, -4..=4), 12), 1..12),
    ) {
        let mut runner = Runner::new(chase).unwrap();
        for (turn, offsets) in (1..).zip(offsets) {
            let Square(x, y) = runner.state().square;
            let squares = offsets.into_iter().map(|(east, north)| Square(x + east, y + north));
            let legal = squares.filter(|&square| square.0 >= 0 && runner.may_burn(square).is_ok());
            let burns: std::collections::BTreeSet<_> =
                legal.take(chase.burns_on(turn) as usize).collect();
            if !runner.state().is_turned_back() {
                runner.play(&Vec::from_iter(burns)).unwrap();
            }
        }
        let (walk, burns) = (runner.walk().clone(), schedule(chase, runner.walk()).unwrap());
        let replayed = Witness { walk, burns, count: None }.runner(chase);
        prop_assert_eq!(replayed.walk(), runner.walk());
    }
}

#[test]
fn a_cone_that_is_one_too_narrow_is_broken() {
    let tally = pass(Chase::default(), 1, 1, None, 0);
    let (_, walk) = tally.cone.witness.unwrap();
    assert_eq!(walk.to_string(), "F");
    assert!(tally.cone.failures >= 2 && tally.steps.least_slack == -1);
}

#[test]
#[should_panic(expected = "the plain rules replay")]
fn a_failure_that_the_plain_rules_deny_is_never_reported() {
    let (_, walk) = pass(Chase::default(), 1, 1, None, 0).cone.witness.unwrap();
    Witness::replayed(Chase::default(), walk, None);
}
