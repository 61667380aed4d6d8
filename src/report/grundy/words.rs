//! Rules, moves and positions, as a player would say them.

use std::ops::RangeInclusive;

use itertools::Itertools;

use crate::report::numbers::{grouped, joined};
use crate::report::{Board, Pile};
use crate::rules::grundy::{Rule, Set};
use crate::rules::impartial::Outcome;
use crate::solve::grundy::Move;

/// The most items of a list that a sentence holds.
const MOST: usize = 12;

/// What each octal digit lets a take leave.
const LEAVING: [&str; 8] = [
    "",
    "if that is the whole heap",
    "and leave one heap",
    "and leave one heap or none",
    "and leave two heaps",
    "and leave two heaps or none",
    "and leave one heap or two",
    "and leave up to two heaps",
];

/// The rule's notation, cut short if it is very long.
pub(super) fn name(rule: &Rule) -> String {
    let notation = rule.to_string();
    match (rule.alias(), notation.len()) {
        (Some(alias), _) => format!("{alias} ({notation})"),
        (None, ..=60) => notation,
        (None, _) => format!("{}…", &notation[..56]),
    }
}

/// What a move may do, such as "take 1, 3 or 4".
pub fn describe_rule(rule: &Rule) -> String {
    match rule {
        Rule::Nim => "take any number from one heap".to_owned(),
        Rule::Grundy => "split a heap into two of different sizes".to_owned(),
        Rule::Subtraction(Set::Squares) => "take a square number".to_owned(),
        Rule::Subtraction(Set::Primes) => "take a prime number".to_owned(),
        Rule::Subtraction(Set::Fibonacci) => "take a Fibonacci number".to_owned(),
        Rule::Subtraction(Set::Finite(set)) => {
            format!("take {}", amounts(set.runs().iter().cloned()))
        }
        Rule::Octal(code) => {
            let split = (code.digits()[0] == 4).then(|| "split a heap in two".to_owned());
            let places = || (0..).zip(code.digits()).skip(1).filter(|(_, digit)| **digit > 0);
            let takes = places().map(|(_, digit)| digit).unique().map(|digit| {
                let runs = places()
                    .filter(|(_, other)| *other == digit)
                    .map(|(amount, _)| amount..=amount);
                let runs = runs.coalesce(|a, b| {
                    if a.end() + 1 == *b.start() { Ok(*a.start()..=*b.end()) } else { Err((a, b)) }
                });
                format!("take {} {}", amounts(runs), LEAVING[usize::from(*digit)])
            });
            Some(split.into_iter().chain(takes).join("; or "))
                .filter(|words| !words.is_empty())
                .unwrap_or("there is no move".to_owned())
        }
    }
}

fn amounts(runs: impl Iterator<Item = RangeInclusive<u64>>) -> String {
    let items = runs.flat_map(|run| match run.end() - run.start() {
        ..=2 => run.map(|amount| amount.to_string()).collect(),
        _ => vec![format!("{} to {}", run.start(), run.end())],
    });
    match items.collect_vec().as_slice() {
        [first @ .., last] if first.len() > MOST => {
            format!("{} and so on, up to {last}", first[..MOST].join(", "))
        }
        all => joined(all, "or"),
    }
}

/// A move from `heaps`, such as "take 2 from the heap of 3".
pub fn describe_move(played: Move, heaps: &[u64]) -> String {
    let article =
        if heaps.iter().filter(|&&heap| heap == played.heap).count() > 1 { "a" } else { "the" };
    let heap = format!("heap of {}", played.heap);
    match (played.take(), played.leaves) {
        (_, [0, 0]) => format!("take {article} whole {heap}"),
        (take, [0, _]) => format!("take {take} from {article} {heap}"),
        (0, [smaller, larger]) => format!("split {article} {heap} into {smaller} and {larger}"),
        (take, [smaller, larger]) => {
            format!("take {take} from {article} {heap}, leaving {smaller} and {larger}")
        }
    }
}

/// The sizes of some heaps, cut short if they are many.
pub(super) fn heaps(heaps: &[u64]) -> String {
    match heaps.len() {
        0 => "nothing".to_owned(),
        1..=MOST => heaps.iter().join(", "),
        count => format!(
            "{} and {} more",
            heaps[..MOST].iter().join(", "),
            grouped((count - MOST) as u64)
        ),
    }
}

/// What becomes of the player to move.
pub(super) fn fate(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::N => "wins",
        Outcome::P => "loses",
    }
}

/// The heaps drawn as rows of counters. Any of over `u32::MAX` are left out.
pub fn board(name: &'static str, title: &str, heaps: &[u64]) -> Board {
    let pile = |&heap: &u64| {
        Some(Pile {
            label: heap.to_string(),
            count: heap.try_into().ok()?,
            colour: Some(0),
            note: String::new(),
        })
    };
    Board { name, title: title.to_owned(), piles: heaps.iter().filter_map(pile).collect() }
}
