//! The heap games' answers, against known figures and against brute force written here.

use std::collections::{BTreeSet, HashMap};

use itertools::Itertools;
use ludex::budget::{Budget, Stopped};
use ludex::rules::grundy::{Period, Rule, Summary};
use ludex::rules::impartial::Convention::{self, Misere, Normal};
use ludex::rules::impartial::Outcome;
use ludex::solve::grundy::{
    Family, Finding, Likeness, Meaning, Shard, period, solve, summary, survey, table,
    verify_period, verify_values,
};
use ludex::solve::impartial::{self, Solver};
use proptest::collection::{btree_set, vec};
use proptest::prelude::*;
use proptest::sample::select;

use crate::seeded;

pub fn rule(notation: &str) -> Rule {
    notation.parse().unwrap()
}

fn budget() -> Budget {
    Budget::default()
}

fn small_set() -> impl Strategy<Value = Rule> {
    btree_set(1..14u32, 1..5).prop_map(|set| rule(&format!("sub:{}", set.iter().join(","))))
}

fn small_code() -> impl Strategy<Value = Rule> {
    let digits = (select(&["0", "0", "4"]), vec(0..8u8, 1..4));
    digits.prop_map(|(whole, places)| rule(&format!("{whole}.{}", places.iter().join(""))))
}

pub fn any_rule() -> impl Strategy<Value = Rule> {
    let named = select(&["nim", "grundy", "sub:squares", "sub:primes", "sub:fibonacci"]);
    prop_oneof![3 => small_set(), 5 => small_code(), 1 => named.prop_map(rule)]
}

/// Games whose period and preperiod are both under 150.
pub fn periodic_rule() -> impl Strategy<Value = Rule> {
    let codes = ["kayles", "dawson", "0.4", "0.44", "0.17", "0.52", "4.12", "4.0", "0.123", "0.0"];
    prop_oneof![small_set(), select(codes.to_vec()).prop_map(rule)]
}

/// What each move leaves, straight from the definition of an octal code.
fn leaves(rule: &Rule, heap: u64) -> BTreeSet<Vec<u64>> {
    let is_prime = |take: u64| take > 1 && (2..take).all(|factor| !take.is_multiple_of(factor));
    let digit = |take: u64| match rule.to_string().as_str() {
        "nim" => 3 * u8::from(take > 0),
        "grundy" => 4 * u8::from(take == 0),
        "sub:squares" => 3 * u8::from(take > 0 && take.isqrt().pow(2) == take),
        "sub:primes" => 3 * u8::from(is_prime(take)),
        "sub:fibonacci" => 3 * u8::from([1, 2, 3, 5, 8, 13, 21, 34].contains(&take)),
        set if set.starts_with("sub:") => {
            let has = |run: &str| {
                let (first, last) = run.split_once("..").unwrap_or((run, run));
                (first.parse().unwrap()..=last.parse().unwrap()).contains(&take)
            };
            3 * u8::from(set[4..].split(',').any(has))
        }
        code => code.replace('.', "").as_bytes().get(take as usize).map_or(0, |digit| digit - b'0'),
    };
    let mut options = BTreeSet::new();
    for (take, part) in (0..=heap).flat_map(|take| (0..=heap - take).map(move |part| (take, part)))
    {
        let parts =
            [part, heap - take - part].into_iter().filter(|&part| part > 0).sorted().collect_vec();
        let is_even_split = *rule == Rule::Grundy && parts.iter().all_equal();
        if digit(take) >> parts.len() & 1 == 1 && !is_even_split {
            options.insert(parts);
        }
    }
    options
}

/// The winning moves, by playing every game out.
fn wins(
    rule: &Rule,
    heaps: &[u64],
    convention: Convention,
    known: &mut HashMap<Vec<u64>, bool>,
) -> (bool, Vec<Vec<u64>>) {
    let replaced = |(index, &heap): (usize, &u64)| {
        let with = move |parts: Vec<u64>| [&heaps[..index], &parts, &heaps[index + 1..]].concat();
        leaves(rule, heap).into_iter().map(with)
    };
    let sorted = |next: Vec<u64>| next.into_iter().filter(|&heap| heap > 0).sorted().collect_vec();
    let options: BTreeSet<_> = heaps.iter().enumerate().flat_map(replaced).map(sorted).collect();
    let is_over = options.is_empty();
    let winning = options.into_iter().filter(|next| {
        if !known.contains_key(next) {
            let is_won = wins(rule, next, convention, known).0;
            known.insert(next.clone(), is_won);
        }
        !known[next]
    });
    let winning = winning.collect_vec();
    (!winning.is_empty() || is_over && convention == Misere, winning)
}

/// The least period of the last three quarters of `terms`, and where it starts.
fn apparent_period(terms: &[u32]) -> Period {
    let breaks =
        |period: usize| (0..terms.len() - period).rfind(|&at| terms[at] != terms[at + period]);
    let period = (1..).find(|&period| breaks(period) < Some(terms.len() / 4)).unwrap();
    Period { preperiod: breaks(period).map_or(0, |at| at as u64 + 1), period: period as u64 }
}

fn plain(rule: &Rule, last: u64) -> Vec<u32> {
    impartial::table(rule, last, &budget()).unwrap()
}

proptest! {
    #![proptest_config(seeded(150))]


    #[test]
    fn the_rules_follow_their_definitions(rule in any_rule(), heap in 0..40u64) {
        let without_zeros =
            |parts: [u64; 2]| parts.into_iter().filter(|&part| part > 0).collect_vec();
        let options = rule.leaves(heap).map(without_zeros).sorted().collect_vec();
        prop_assert_eq!(options, Vec::from_iter(leaves(&rule, heap)));
        prop_assert_eq!(rule.to_string().parse(), Ok(rule));
    }

    #[test]
    fn sums_are_solved_as_playing_them_out_does(
        rule in any_rule(),
        heaps in vec(0..8u64, 1..4),
        convention in select(&[Normal, Misere]),
    ) {
        let (is_won, expected) = wins(&rule, &heaps, convention, &mut HashMap::new());
        let solution = solve(&rule, &heaps, convention, &budget()).unwrap();
        let moves = solution.winning_moves.iter().map(|winning| winning.played(&heaps));
        prop_assert_eq!(&moves.collect_vec(), &expected);
        prop_assert_eq!(solution.outcome == Outcome::N, is_won);

        let (budget, heaps) = (budget(), heaps.into_iter().filter(|&heap| heap > 0).collect_vec());
        let mut solver = Solver::new(&rule, &budget);
        prop_assert_eq!(solver.winning_moves(&heaps, convention).unwrap(), expected);
        prop_assert_eq!(solver.outcome(&heaps, convention).unwrap(), solution.outcome);
        prop_assert!(solution.nimber.is_none_or(|nimber| nimber == solver.nimber(&heaps).unwrap()));
    }

    #[test]
    fn misere_subtraction_games_follow_boutons_rule(
        rule in small_set(),
        heaps in vec(1..30u64, 1..4),
    ) {
        let (budget, solution) = (budget(), solve(&rule, &heaps, Misere, &budget()).unwrap());
        let moves = solution.winning_moves.iter().map(|winning| winning.played(&heaps));
        prop_assert_eq!(
            moves.collect_vec(),
            Solver::new(&rule, &budget).winning_moves(&heaps, Misere).unwrap()
        );
    }

    /// These heaps are past the proof of the period, and some have over 1,000 winning moves.
    #[test]
    fn large_heaps_have_the_first_winning_moves(
        rule in periodic_rule(),
        heaps in vec(0..9000u64, 1..4),
    ) {
        let values = table(&rule, 9000, &budget()).unwrap();
        let value = |heaps: &[u64]| heaps.iter().fold(0, |sum, &heap| sum ^ values[heap as usize]);
        let options = heaps.iter().enumerate().flat_map(|(index, &heap)| {
            let others = [&heaps[..index], &heaps[index + 1..]].concat();
            rule.leaves(heap).map(move |parts| [&others[..], &parts].concat())
        });
        let winning = options.filter(|next| value(next) == 0);
        let expected: BTreeSet<_> = winning
            .map(|next| next.into_iter().filter(|&heap| heap > 0).sorted().collect_vec())
            .collect();
        let solution = solve(&rule, &heaps, Normal, &budget()).unwrap();
        prop_assert_eq!(solution.truncated, expected.len() > 1000);
        let moves = solution.winning_moves.iter().map(|winning| winning.played(&heaps));
        prop_assert_eq!(moves.collect_vec(), expected.into_iter().take(1000).collect_vec());
    }

    #[test]
    fn periods_are_those_of_a_long_table(rule in periodic_rule()) {
        let (values, found) = (plain(&rule, 1200), period(&rule, None, &budget()));
        let expected = apparent_period(&values);
        prop_assert_eq!(found.proved(), Some(expected));
        prop_assert_eq!(
            &found.cycle,
            &values[expected.preperiod as usize..][..expected.period as usize]
        );
        let outcomes = values.iter().map(|&value| value.min(1)).collect_vec();
        prop_assert_eq!(found.outcomes, rule.cuts().is_empty().then(|| apparent_period(&outcomes)));
    }

    /// Whatever a short table is taken to prove has to go on holding.
    #[test]
    fn a_proved_period_lasts(rule in small_code(), last in 0..120u64) {
        if let Some(proved) = period(&rule, Some(last), &budget()).proved() {
            prop_assert_eq!(proved, apparent_period(&plain(&rule, 700)));
        }
    }

    #[test]
    fn summaries_skip_whole_periods(
        rule in prop_oneof![periodic_rule(), any_rule()],
        last in 0..1500u64,
    ) {
        let values = plain(&rule, last);
        let expected = Summary {
            last: values[last as usize].into(),
            max: values.iter().copied().max().unwrap().into(),
            zeros: values.iter().filter(|&&value| value == 0).count() as u64,
            sum: values.iter().map(|&value| u128::from(value)).sum(),
        };
        prop_assert_eq!(summary(&rule, last, &budget()), Ok(expected));
        prop_assert_eq!(table(&rule, last, &budget()), Ok(values));
    }

    #[test]
    fn claimed_periods_are_judged_by_the_table(
        rule in periodic_rule(),
        (times, slip) in (1..4u64, select(&[0, 0, 1u64])),
        offset in proptest::option::of(0..5u64),
    ) {
        let values = plain(&rule, 1200);
        let truth = apparent_period(&values);
        let (claimed, from) = (
            truth.period * times + slip,
            offset.map(|by| (truth.preperiod + by).saturating_sub(2)),
        );
        let verdict = verify_period(&rule, claimed, from, &budget()).unwrap();
        let start = from.unwrap_or(truth.preperiod);
        let broken =
            (start..600).find(|&heap| values[heap as usize] != values[(heap + claimed) as usize]);
        prop_assert_eq!(verdict.counterexample.map(|pair| pair.heaps[0]), broken);
        prop_assert_eq!(verdict.holds, broken.is_none());
        prop_assert_eq!(verdict.least, truth == Period { preperiod: start, period: claimed });
    }

    #[test]
    fn a_wrong_value_is_found_and_explained(
        rule in any_rule(),
        heaps in btree_set(0..300u64, 1..40),
        (place, by) in (any::<prop::sample::Index>(), 1..9u64),
    ) {
        let values = plain(&rule, 300);
        let mut claims =
            heaps.iter().map(|&heap| (heap, values[heap as usize].into())).collect_vec();
        let right = verify_values(&rule, &claims, Meaning::Values, &budget()).unwrap();
        prop_assert_eq!((right.first_mismatch, right.checked), (None, claims.len() as u64));

        let (heap, claimed) = place.get_mut(&mut claims);
        *claimed ^= by;
        let (heap, claimed) = (*heap, *claimed);
        let wrong = verify_values(&rule, &claims, Meaning::Values, &budget()).unwrap();
        let mismatch = wrong.first_mismatch.unwrap();
        prop_assert_eq!((wrong.mismatches, mismatch.heap, mismatch.claimed), (1, heap, claimed));
        prop_assert_eq!(mismatch.actual, claimed ^ by);
        let shown = |value| mismatch.options.iter().any(|option| option.1 == value);
        prop_assert!((0..mismatch.actual.min(20)).all(shown) && !shown(mismatch.actual));
        prop_assert!(claimed > mismatch.actual || shown(claimed));
    }
}

/// The first two are the classic results of Guy and Smith. The others are from independent
/// programs.
#[test]
fn known_periods() {
    let known = [
        ("kayles", 71, 12),
        ("dawson", 52, 34),
        ("0.4", 54, 34),
        ("0.177", 497, 20),
        ("0.165", 5181, 1550),
        ("0.127", 46_578, 4),
        ("0.16", 105_351, 149_459),
        ("0.56", 326_640, 144),
        ("sub:13,52,157,209", 4354, 131_938),
        ("sub:200,401,601", 0, 160_600),
        ("sub:248,253,502", 112_747, 5),
        ("sub:1..5000", 0, 5001),
    ];
    for (notation, preperiod, length) in known {
        let found = period(&rule(notation), None, &budget()).proved();
        assert_eq!(found, Some(Period { preperiod, period: length }), "{notation}");
    }
}

#[test]
fn the_largest_heaps() {
    let (heap, budget) = (1_000_000_000_000_000_000, budget());
    let nimber = |notation| solve(&rule(notation), &[heap], Normal, &budget).map(|sum| sum.nimber);
    assert_eq!(nimber("nim"), Ok(Some(heap)));
    assert_eq!(nimber("sub:1..6"), Ok(Some(heap % 7)));
    assert_eq!(nimber("dawson"), Ok(Some(7)));
    assert!(matches!(nimber("sub:squares"), Err(Stopped::Memory { .. })));
    assert!(matches!(
        solve(&Rule::Nim, &[heap + 1], Normal, &budget),
        Err(Stopped::TooLarge { .. })
    ));
    assert!(matches!(
        solve(&rule("kayles"), &[heap], Misere, &budget),
        Err(Stopped::TooLarge { .. })
    ));
    let sum = u128::from(heap / 4) * 6;
    let expected = Summary { last: 0, max: 3, zeros: heap / 4 + 1, sum };
    assert_eq!(summary(&rule("sub:1..3"), heap, &budget), Ok(expected));
}

#[test]
fn games_without_a_known_period() {
    let finding = |notation, last| period(&rule(notation), last, &budget()).values;
    let stopped = Stopped::NoPeriod { heaps: 5001 };
    assert_eq!(finding("officers", Some(5000)), Finding::Undecided { heaps: 5001, stopped });
    assert_eq!(finding("sub:squares", None), Finding::Aperiodic);
    assert_eq!(finding("sub:primes", None), Finding::Unprovable);
    for notation in ["officers", "grundy", "nim", "sub:primes", "sub:fibonacci"] {
        let verdict = verify_period(&rule(notation), 12, Some(100), &budget()).unwrap();
        assert!(!verdict.holds && verdict.counterexample.is_some(), "{notation}");
    }
    assert!(verify_period(&rule("sub:primes"), 12, None, &budget()).is_err());
}

#[test]
fn other_readings_of_a_wrong_table_are_named() {
    let (rule, values) = (rule("sub:2,5,7"), plain(&rule("sub:2,5,7"), 50));
    let likeness = |claim: &dyn Fn(usize) -> u32| {
        let claims = (1..40).map(|heap| (heap as u64, claim(heap).into())).collect_vec();
        let found = verify_values(&rule, &claims, Meaning::Values, &budget()).unwrap().likeness;
        found.map(|Likeness { shift, meaning }| (shift, meaning))
    };
    assert_eq!(likeness(&|heap| values[heap]), None);
    assert_eq!(likeness(&|heap| values[heap + 1]), Some((1, Meaning::Values)));
    assert_eq!(likeness(&|heap| values[heap - 1]), Some((-1, Meaning::Values)));
    assert_eq!(likeness(&|heap| values[heap].min(1)), Some((0, Meaning::Wins)));
    assert_eq!(likeness(&|heap| (values[heap + 1] == 0).into()), Some((1, Meaning::Losses)));
    assert_eq!(likeness(&|heap| values[heap + 2]), None);
}

#[test]
fn families_list_each_game_once_in_order() {
    let rules = |family: Family| (0..family.count()).map(|index| family.rule(index)).collect_vec();
    let sets = (3..=9).combinations(3).sorted_by_key(|set| (set[2], set[1], set[0]));
    let sets = sets.map(|set| rule(&format!("sub:{}", set.iter().join(","))));
    assert_eq!(rules(Family::sets(3, 3..=9).unwrap()), sets.collect_vec());
    let codes = (0..64).map(|index| rule(&format!("4.{}1{}", index / 8, index % 8)));
    assert_eq!(rules(Family::codes("4.X1?").unwrap()), codes.collect_vec());
    let vast = Family::sets(3, 1..=1_000_000).unwrap();
    assert_eq!(vast.rule(vast.count() - 1), rule("sub:999998..1000000"));
}

#[test]
fn shards_share_a_survey_and_keep_its_records() {
    let family = Family::sets(3, 1..=12).unwrap();
    let rows = |shard| survey(&family, shard, 10_000, &budget()).unwrap().rows;
    let whole = rows(Shard::WHOLE);
    let shards = (0..7).flat_map(|number| rows(Shard::new(number, 7).unwrap()));
    let mut longest = 0;
    for (row, shared) in whole.iter().zip_eq(shards.sorted_by_key(|row| row.number)) {
        let expected = apparent_period(&plain(&row.rule, 600));
        assert_eq!(
            (row.values, shared.values, &shared.rule),
            (Some(expected), Some(expected), &row.rule)
        );
        assert_eq!(row.has_record_period, expected.period > longest);
        assert!(shared.has_record_period || !row.has_record_period);
        longest = longest.max(expected.period);
    }
}
