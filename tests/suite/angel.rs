//! The runner's search against a brute force over burns, and the rest of the counting proof.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use itertools::Itertools;
use ludex::budget::{Budget, Stopped};
use ludex::report::angel::{ProofPage, SearchPage};
use ludex::rules::angel::{
    Body, Chase, Count, IllegalBurn, Inequality, Pace, Runner, Square, Walk,
};
use ludex::solve::angel::{Linear, Proof, Scope, Search, Walks, prove, search, shapes};

fn chase(power: u32, pace: Pace, burns: u32, head_start: u32) -> Chase {
    Chase { power, pace, burns, head_start }
}

fn searched(chase: Chase, depth: usize) -> Search {
    search(chase, depth, &Budget::default()).unwrap()
}

fn played(chase: Chase, turns: &[&[(i32, i32)]]) -> Runner {
    let mut runner = Runner::new(chase).unwrap();
    for burns in turns {
        runner.play(&burns.iter().map(|&(x, y)| Square(x, y)).collect_vec()).unwrap();
    }
    runner
}

/// Plays every legal set of burns that the runner could come near, and keeps for each walk the play
/// with the fewest.
fn brute_force(runner: &Runner, chase: Chase, depth: usize, plays: &mut BTreeMap<Walk, Runner>) {
    let turn = runner.walk().0.len() + 1;
    if turn > depth || runner.state().is_turned_back() {
        return;
    }
    let near = runner.state().square.within(chase.power * (depth + 1 - turn) as u32 + 1);
    let legal =
        near.filter(|&square| square.0 >= 0 && square.1 >= 0 && runner.may_burn(square).is_ok());
    for burns in legal.powerset().take_while(|burns| burns.len() <= chase.burns_on(turn) as usize) {
        let mut next = runner.clone();
        next.play(&burns).unwrap();
        if let Some(body) = Body::closing(&next) {
            // Burns that no step needs must not matter to what the proof claims.
            let holds = |each: Inequality| each.form(chase.power).slack(body.count) >= 0;
            assert!(
                Inequality::ALL.into_iter().all(|each| holds(each) || !each.is_claimed_for(chase))
            );
            assert!(body.tour.starts_with(&next.walk().states().collect_vec()));
        }
        brute_force(&next, chase, depth, plays);
        if plays.get(next.walk()).is_none_or(|other| next.burnt().len() < other.burnt().len()) {
            plays.insert(next.walk().clone(), next);
        }
    }
}

#[test]
fn the_search_equals_a_brute_force_over_burns() {
    let games =
        [(2, 1, 0, 3), (1, 1, 0, 4), (3, 1, 0, 2), (1, 2, 0, 2), (1, 1, 4, 2), (2, 1, 4, 1)];
    let mut turned_back = 0;
    for ((power, burns, head_start, depth), pace) in
        games.into_iter().cartesian_product([Pace::Far, Pace::Capped, Pace::Steady])
    {
        let (chase, mut plays) = (chase(power, pace, burns, head_start), BTreeMap::new());
        brute_force(&Runner::new(chase).unwrap(), chase, depth, &mut plays);
        let turns = (1..=depth).map(|turn| {
            let states =
                plays.iter().filter(|(walk, _)| walk.0.len() == turn).map(|(_, play)| play.state());
            let (back, alive): (Vec<_>, Vec<_>) = states.partition(|state| state.is_turned_back());
            let min_y = alive.iter().map(|state| state.square.1).min().unwrap();
            Walks { walks: alive.len() as u128, turned_back: back.len() as u64, min_y }
        });
        let found = searched(chase, depth);
        assert_eq!(found.turns, turns.collect_vec(), "{chase:?}");
        assert_eq!(found.cone().least_slack, plays.keys().flat_map(Walk::cone_slacks).min());

        let counts = plays.values().filter_map(Body::closing).map(|body| body.count).collect_vec();
        for inequality in Inequality::ALL {
            let slacks = counts.iter().map(|&count| inequality.form(power).slack(count));
            let expected = (
                counts.len() as u128,
                slacks.clone().filter(|&slack| slack < 0).count() as u64,
                slacks.min(),
            );
            let finding = found.finding(inequality);
            assert_eq!(
                (finding.tested, finding.failures, finding.least_slack),
                expected,
                "{chase:?}"
            );
        }
        turned_back += counts.len();
    }
    assert!(turned_back > 50, "only {turned_back} plays were closed");
}

/// The figures are those of a separate program, which shares no subtrees.
#[test]
fn deep_searches_have_their_known_counts() {
    let known = [
        (chase(2, Pace::Far, 1, 0), 10, 288_496_269, 0, 8, [0, 0, 0]),
        (chase(2, Pace::Capped, 1, 0), 10, 69_025_901, 0, 8, [0, 0, 0]),
        (chase(2, Pace::Steady, 1, 0), 13, 13_709_700, 0, 4, [0, 0, 0]),
        (chase(2, Pace::Steady, 2, 0), 10, 16_209_486, 197_123, 0, [235_135, 0, 93_159]),
        (chase(1, Pace::Far, 1, 0), 12, 56_756_460, 9376, 0, [0, 12_044, 400]),
    ];
    for (chase, depth, walks, turned_back, min_y, failures) in known {
        let found = searched(chase, depth);
        assert_eq!(found.turns[depth - 1], Walks { walks, turned_back, min_y });
        let broken = [Inequality::Burnt, Inequality::Painted, Inequality::JoinedAsPrinted];
        assert_eq!(broken.map(|each| found.finding(each).failures), failures);
        assert_eq!(found.refutations().count(), 0);
    }
}

#[test]
fn threads_and_memory_change_no_result() {
    let chase = chase(2, Pace::Steady, 2, 1);
    let with = |threads, bytes| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| search(chase, 8, &Budget::default().with_memory_limit(bytes)).unwrap())
    };
    assert_eq!(with(1, 1 << 30), with(5, 1 << 30));
    assert_eq!(with(1, 1 << 30), with(2, 0));
}

#[test]
fn a_search_that_is_stopped_keeps_the_turns_that_it_finished() {
    let budget = Budget::default().with_time_limit(Duration::from_millis(200));
    let stopped = search(Chase::default(), 40, &budget).unwrap();
    assert!(matches!(stopped.undecided, Some(Stopped::Time { .. })));
    assert_eq!(stopped.turns, searched(Chase::default(), stopped.turns.len()).turns);
    assert!(matches!(searched(Chase::default(), 61).undecided, Some(Stopped::TooLarge { .. })));
}

#[test]
fn the_nice_devil_is_held_to_its_rules() {
    let runner = played(Chase::default(), &[&[(0, 5)]]);
    let refusals = [
        (vec![Square(0, 0)], IllegalBurn::Start),
        (vec![Square(0, 5)], IllegalBurn::Burnt(Square(0, 5))),
        (vec![Square(2, -2)], IllegalBurn::Boxed { square: Square(2, -2), turn: 1 }),
        (vec![Square(3, 3), Square(4, 4)], IllegalBurn::TooMany { burnt: 2, allowed: 1 }),
    ];
    for (burns, refusal) in refusals {
        assert_eq!(runner.clone().play(&burns), Err(refusal));
    }
    assert_eq!(runner.clone().play(&[Square(3, 0)]), Ok(()));
}

#[test]
fn a_closed_play_keeps_only_its_body() {
    let smallest = [(0, 1), (0, 2), (1, 1), (1, 0)];
    let count = |more: &[(i32, i32)]| {
        let runner = played(chase(2, Pace::Far, 1, 9), &[&[&smallest, more].concat()]);
        Body::closing(&runner).unwrap().count
    };
    let expected = Count { turn: 1, column: 3, squares: 7, painted: 14, shared: 7 };
    assert_eq!(count(&[]), expected);
    assert_eq!(count(&[(2, 2), (1, -1), (-2, 7)]), expected);
    assert_eq!(
        count(&[(5, 3)]),
        Count { column: 4, squares: 8, painted: 16, shared: 8, ..expected }
    );
    assert_eq!(Body::closing(&played(Chase::default(), &[&[]])), None);
}

#[test]
fn each_inequality_is_tight_and_can_fail() {
    // On each count one inequality has nothing to spare, so one more or less of a number breaks it.
    let tight = [
        (Inequality::Burnt, [3, 2, 5, 0, 0], 2, 1),
        (Inequality::Painted, [3, 2, 0, 14, 0], 3, -1),
        (Inequality::PaintedAtPower, [3, 2, 0, 17, 0], 3, -1),
        (Inequality::Sides, [0, 0, 4, 8, 4], 4, 1),
        (Inequality::Joined, [0, 0, 2, 0, 1], 4, -1),
        (Inequality::JoinedAsPrinted, [0, 0, 4, 0, 3], 4, 1),
    ];
    for (inequality, mut values, place, change) in tight {
        let slack = |[turn, column, squares, painted, shared]: [i64; 5]| {
            inequality.form(3).slack(Count { turn, column, squares, painted, shared })
        };
        assert_eq!(slack(values), 0, "{inequality}");
        values[place] += change;
        assert!(slack(values) < 0, "{inequality}");
    }
}

#[test]
fn polyominoes_are_all_met_once() {
    let found = shapes(8, &Budget::default()).unwrap();
    // Sequence A001168 of the OEIS.
    assert_eq!(found.polyominoes, [1, 2, 6, 19, 63, 216, 760, 2725]);
    assert_eq!(
        found.findings.iter().map(|finding| finding.failures > 0).collect_vec(),
        [false, false, true]
    );
    let block = (0..2).cartesian_product(0..2).map(|(x, y)| Square(x, y)).collect();
    assert_eq!(found.findings[2].witness, Some(block));

    let ring = Square(0, 0).within(1).filter(|&square| square != Square(0, 0)).collect();
    assert_eq!(Body::polyomino(&ring).unwrap().count.values(), [0, 0, 8, 12, 8]);
    assert_eq!(Body::polyomino(&BTreeSet::from([Square(0, 0), Square(1, 1)])), None);
}

#[test]
fn the_linear_step_holds_only_once_corrected() {
    let [corrected, printed] = [false, true].map(Linear::new);
    assert_eq!(corrected.multipliers.unwrap().iter().join(" "), "2 1 1 2");
    assert_eq!(printed.solution.unwrap().iter().join(" "), "1 1 2 8 0");
    assert_eq!((corrected.solution, printed.multipliers), (None, None));
}

#[test]
fn a_failure_of_anything_claimed_fails_the_proof() {
    let scope = Scope { depth: 3, control_depth: 7, size: 4, window_depth: 1 };
    let sound = prove(false, scope, &Budget::default()).unwrap();
    assert_eq!(ProofPage::new(sound.clone()).complaint(), None);
    let spoilers: [fn(&mut Proof); 6] = [
        |proof| proof.real_game[1].findings[0].failures = 1,
        |proof| proof.real_game[2].turns[0].turned_back = 1,
        |proof| proof.controls[0].findings[0].failures = 1,
        |proof| proof.controls[2].findings[1].failures = 1,
        |proof| proof.shapes.findings[1].failures = 1,
        |proof| {
            proof.windows[0].breaches = proof.windows[1].breaches.clone();
            proof.windows[0].breaches[0].must_hold = true;
        },
    ];
    for (number, spoil) in spoilers.into_iter().enumerate() {
        let mut proof = sound.clone();
        spoil(&mut proof);
        let page = ProofPage::new(proof);
        assert!(page.complaint().is_some(), "{number}");
        assert!(
            serde_json::to_string(&page).unwrap().contains(r#""standing":"wrong""#),
            "{number}"
        );
    }

    let mut control = sound.controls[0].clone();
    assert_eq!(SearchPage::new(control.clone()).complaint(), None);
    control.findings[1].must_hold = true;
    assert_eq!(
        SearchPage::new(control).complaint().unwrap(),
        "the proof is wrong: a play breaks [0]"
    );
}
