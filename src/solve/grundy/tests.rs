//! Each kernel against the plain mex rule, with every instruction set that this processor has.

use fearless_simd::Level;
use itertools::Itertools;
use proptest::collection::{btree_set, vec};
use proptest::prelude::{Just, Strategy, prop_assert_eq, prop_oneof, proptest};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::repeat::{find, find_in_linear_time};
use super::sequence::Sequence;
use super::splitting::Splitting;
use super::splitting::forced::Forced;
use crate::budget::Budget;
use crate::rules::grundy::Rule;
use crate::rules::impartial::next_value;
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

/// Each of `kernels`, going on from the first `known` of the true `values`. No period cuts it
/// short.
fn assert_kernels(rule: &Rule, values: &[u32], known: usize, kernels: &[Forced]) {
    for (level, &kernel) in levels().into_iter().cartesian_product(kernels) {
        let table = Splitting::new(level, rule, values[..known].to_vec());
        assert_same(&table.table_by(kernel, values.len() - 1), values, rule, level);
    }
}

fn assert_splitting(rule: &str, last: usize) {
    let rule = rule.parse().unwrap();
    let values = plain(&rule, last as u64);
    let opening = rule.largest_take().unwrap() as usize + 1;
    assert_kernels(&rule, &values, opening, &[Forced::Neither, Forced::Dense]);
    assert_kernels(&rule, &values, last - 400, &[Forced::Sparse(usize::MAX), Forced::Sparse(1)]);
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
        prop_assert_eq!(find_in_linear_time(values, stretch, 0), expected);
        prop_assert_eq!(find_in_linear_time(values, &[1], 0), values.iter().position(|&v| v == 1));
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

#[test]
fn long_codes() {
    for code in ["73".repeat(100), format!("4{}7{}5", "0".repeat(70), "3".repeat(150))] {
        assert_splitting(&format!("0.{code}"), 1500);
    }
}

/// Real games take too long to reach every width of set and lookup table. But a kernel can go on
/// from any values, so these are random, and just so many that a total lacks about one value.
#[test]
fn every_range_of_values() {
    let (rule, mut random) = ("0.6".parse().unwrap(), Xoshiro256PlusPlus::seed_from_u64(1));
    for (range, is_sparse) in (6..=15).map(|bits| 1u32 << bits).cartesian_product([false, true]) {
        if is_sparse && range > 4096 {
            continue;
        }
        let coupons = range * range.ilog2() * 7 / 10;
        let (known, rare) = if is_sparse { (3 * coupons, coupons / 2) } else { (2 * coupons, 0) };
        let value = |heap: u32| {
            let value = random.random_range(0..range);
            let side = (value & 0b10110).count_ones() % 2;
            if is_sparse && side != u32::from(heap > rare) { value ^ 0b10 } else { value }
        };
        let mut values = (0..known).map(value).collect_vec();
        values[0] = 0;
        for _ in 0..if range > 4096 { 20 } else { 140 } {
            values.push(next_value(&rule, &values).unwrap());
        }
        let new = &values[known as usize..];
        assert!(new.iter().any(|value| (range / 2..range).contains(value)), "{range} {is_sparse}");
        let kernel = if is_sparse { Forced::Sparse(usize::MAX) } else { Forced::Dense };
        assert_kernels(&rule, &values, known as usize, &[kernel]);
    }
}
