//! Each kernel against the plain mex rule, with every instruction set that this processor has.

use fearless_simd::Level;
use itertools::Itertools;
use proptest::collection::{btree_set, vec};
use proptest::prelude::*;

use super::repeat::find;
use super::sequence::Sequence;
use super::splitting::Splitting;
use crate::budget::Budget;
use crate::rules::grundy::Rule;
use crate::solve::impartial;
use crate::solve::testing::{levels, seeded};

fn plain(rule: &Rule, last: u64) -> Vec<u32> {
    impartial::table(rule, last, &Budget::default()).unwrap()
}

fn tuned(level: Level, ceiling: u32, rule: &Rule, last: u64) -> Vec<u32> {
    let budget = Budget::default();
    let (mut sequence, mut values) =
        (Sequence::with(level, ceiling, rule, Some(last), &budget), Vec::new());
    while values.len() as u64 <= last {
        values.extend_from_slice(sequence.run(values.len() as u64, last).unwrap());
    }
    values
}

fn assert_same(values: &[u32], expected: &[u32], rule: &Rule, level: Level) {
    let wrong = expected.iter().zip_eq(values).position(|(expected, value)| expected != value);
    assert_eq!(wrong, None, "the first wrong heap of {rule} with {level:?}");
}

/// Values and outcomes, for a game that only takes.
fn assert_taking(rule: &str, last: u64) {
    let rule = rule.parse().unwrap();
    let values = plain(&rule, last);
    let outcomes = values.iter().map(|&value| value.min(1)).collect_vec();
    for level in levels() {
        assert_same(&tuned(level, u32::MAX, &rule, last), &values, &rule, level);
        assert_same(&tuned(level, 1, &rule, last), &outcomes, &rule, level);
    }
}

/// Each kernel alone, and the two as they are chosen. No period cuts the work short.
fn assert_splitting(rule: &str, last: usize) {
    let rule = rule.parse().unwrap();
    let values = plain(&rule, last as u64);
    let opening = &values[..=rule.largest_take().unwrap() as usize];
    for level in levels() {
        let chosen = Splitting::new(level, &rule, opening.to_vec());
        assert_same(&chosen.table_with(last, Splitting::step), &values, &rule, level);
        let dense = Splitting::new(level, &rule, opening.to_vec());
        assert_same(&dense.table_with(last, Splitting::step_dense), &values, &rule, level);
        // From late on, so that it starts with large values, and also with too few rows for them.
        for rows in [usize::MAX, 1] {
            let sparse = Splitting::new(level, &rule, values[..last - 400].to_vec());
            assert_same(
                &sparse.table_with(last, |table| table.step_sparse(rows)),
                &values,
                &rule,
                level,
            );
        }
    }
}

fn code(digit: impl Strategy<Value = u8>, places: usize) -> impl Strategy<Value = String> {
    vec(digit, 1..=places).prop_map(|digits| digits.iter().join(""))
}

proptest! {
    #![proptest_config(seeded(40))]


    #[test]
    fn small_sets(set in btree_set(1..90u32, 1..12)) {
        assert_taking(&format!("sub:{}", set.iter().join(",")), 3000);
    }

    #[test]
    fn large_sets(set in btree_set(1..700u32, 1..300)) {
        assert_taking(&format!("sub:{}", set.iter().join(",")), 2500);
    }

    #[test]
    fn sets_of_runs(runs in vec((1..600u32, 0..300u32), 1..4)) {
        let runs = runs.iter().map(|(first, length)| format!("{first}..{}", first + length));
        assert_taking(&format!("sub:{}", runs.format(",")), 2500);
    }

    #[test]
    fn codes_that_only_take(digits in code(0..4u8, 80)) {
        assert_taking(&format!("0.{digits}"), 2000);
    }

    #[test]
    fn codes_that_split(
        whole in prop_oneof![4 => Just(0), 1 => Just(4)],
        first in code(0..8u8, 4),
        cut in 4..8u8,
    ) {
        assert_splitting(&format!("{whole}.{first}{cut}"), 1500);
    }

    #[test]
    fn a_stretch_is_found_where_it_first_stands(
        unit in vec(prop_oneof![0..2u32, Just(256)], 1..6),
        flaws in vec(0..3000usize, 0..6),
        (start, length) in (0..3000usize, 1..1500usize),
    ) {
        let mut values = unit.iter().copied().cycle().take(4500).collect_vec();
        flaws.iter().for_each(|&place| values[place] ^= 1);
        let (stretch, values) = (&values[start..start + length], &values[..3000]);
        let expected = values.windows(length).position(|window| window == stretch);
        for level in levels() {
            prop_assert_eq!(find(level, values, stretch), expected);
        }
    }
}

#[test]
fn infinite_sets() {
    assert_taking("sub:squares", 20_000);
    assert_taking("sub:primes", 3000);
    assert_taking("sub:fibonacci", 20_000);
}

/// These outlast the window that is kept, and the second has values on several pages.
#[test]
fn windows_move_on() {
    assert_taking("sub:6,38,41,73,79", 80_000);
    assert_taking(
        &format!(
            "sub:{}",
            (1..400)
                .filter(|take| take % 29 != 0 || take % 2 == 0)
                .chain((402..470).step_by(3))
                .join(",")
        ),
        20_000,
    );
    assert_taking("sub:2..100,150..300", 50_000);
    assert_taking("sub:3,2047,2048,2049,2090,3100,7000", 60_000);
}

/// Sparse games, ones whose sides alternate, and dense ones with values in the hundreds.
#[test]
fn known_kinds_of_splitting_game() {
    for rule in ["officers", "grundy", "0.56", "0.106", "0.207", "0.054", "0.564", "0.76"] {
        assert_splitting(rule, 4000);
    }
}

/// A long code's values soon pass each width of set and of lookup table, and then all of them.
#[test]
fn large_values() {
    for (places, last) in [(20, 1300), (60, 1200), (150, 1300)] {
        assert_splitting(&format!("0.{}", "73".repeat(places)), last);
    }
}
