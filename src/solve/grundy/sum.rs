//! Who wins a sum of heaps, and how.
//!
//! In normal play the mover wins by making the XOR of the heaps' values 0. Bouton's rule for misère
//! Nim is the same, except that when no value above 1 would be left the XOR has to be made 1. Its
//! proof asks only that a heap of value 0 with a move has one to the value 1, and Ferguson showed
//! that so for every subtraction set. Other games are searched.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::lookup::Lookup;
use super::within_limit;
use crate::budget::{Budget, Stopped};
use crate::rules::grundy::{Period, Rule};
use crate::rules::impartial::{Convention, Outcome, nim_sum};
use crate::solve::impartial::{SolveError, Solver};

/// The most heaps in a sum.
pub const MAX_HEAPS: usize = 10_000;
/// The most winning moves that are listed.
pub const MAX_MOVES: usize = 1000;
/// The largest heap that a misère search starts on, for a game that splits and for one that does
/// not.
const MAX_SEARCHED: [u64; 2] = [1000, 10_000_000];

/// A move in one heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// The heap's size.
    pub heap: u64,
    /// What is left of it, the smaller part first. Either part may be 0.
    pub leaves: [u64; 2],
}

impl Move {
    /// How many counters it takes.
    pub fn take(self) -> u64 {
        self.heap - self.leaves[0] - self.leaves[1]
    }

    /// The position that it leaves from `heaps`: the heaps that are not empty, in ascending order.
    pub fn played(self, heaps: &[u64]) -> Vec<u64> {
        let place = heaps.iter().position(|&heap| heap == self.heap);
        let others = heaps
            .iter()
            .enumerate()
            .filter(|(index, _)| Some(*index) != place)
            .map(|(_, &heap)| heap);
        others.chain(self.leaves).filter(|&heap| heap > 0).sorted_unstable().collect()
    }
}

/// How a sum was decided.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Method {
    /// From the Grundy values of its heaps, which are these.
    Values(Vec<u64>),
    /// By searching the plays.
    Search,
}

/// The analysis of a sum of heaps.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// The game.
    pub rule: Rule,
    /// What the last move is worth.
    pub convention: Convention,
    /// The heaps, as given.
    pub heaps: Vec<u64>,
    /// Who wins.
    pub outcome: Outcome,
    /// The sum's nimber, in normal play.
    pub nimber: Option<u64>,
    /// The winning moves, sorted by the positions that they leave: the first [`MAX_MOVES`].
    pub winning_moves: Vec<Move>,
    /// Whether there are more.
    pub truncated: bool,
    /// How it was decided.
    pub method: Method,
}

/// Solves the sum of `heaps`.
///
/// A heap may be as large as 10^18 where a period or a formula is proved. That holds for misère
/// play too, in Nim and subtraction games; in the others it is a search, for some tens of counters.
///
/// # Errors
/// [`Stopped`] if the budget runs out, or a heap is beyond reach.
pub fn solve(
    rule: &Rule,
    heaps: &[u64],
    convention: Convention,
    budget: &Budget,
) -> Result<Solution, Stopped> {
    if heaps.len() > MAX_HEAPS {
        return Err(Stopped::TooLarge {
            job: format!("a sum of {} heaps", heaps.len()),
            limit: MAX_HEAPS.to_string(),
        });
    }
    heaps.iter().try_for_each(|&heap| within_limit(heap).map(drop))?;
    let mut wins =
        Wins { heaps: heaps.iter().copied().sorted_unstable().collect(), moves: BTreeMap::new() };
    let method = match convention {
        Convention::Misere if !is_subtraction(rule) => search(rule, &mut wins, budget)?,
        _ => by_values(rule, heaps, convention, &mut wins, budget)?,
    };
    let is_over = || heaps.iter().all(|&heap| rule.leaves(heap).next().is_none());
    let is_won = !wins.moves.is_empty() || convention == Convention::Misere && is_over();
    let nimber = match (&method, convention) {
        (Method::Values(values), Convention::Normal) => Some(nim_sum(values)),
        _ => None,
    };
    Ok(Solution {
        rule: rule.clone(),
        convention,
        heaps: heaps.to_vec(),
        outcome: if is_won { Outcome::N } else { Outcome::P },
        nimber,
        truncated: wins.moves.len() > MAX_MOVES,
        winning_moves: wins.moves.into_values().take(MAX_MOVES).collect(),
        method,
    })
}

/// Whether a move takes one of a set of amounts, however much that leaves.
fn is_subtraction(rule: &Rule) -> bool {
    match rule {
        Rule::Nim | Rule::Subtraction(_) => true,
        Rule::Octal(code) => code.amounts(0).eq(code.amounts(1)) && rule.cuts().is_empty(),
        Rule::Grundy => false,
    }
}

/// The first winning moves by the positions that they leave, and one more to tell if there are
/// more.
struct Wins {
    /// In ascending order.
    heaps: Vec<u64>,
    moves: BTreeMap<Vec<u64>, Move>,
}

impl Wins {
    /// Adds a move, and says whether it is among the first.
    fn add(&mut self, winning: Move) -> bool {
        self.moves.insert(winning.played(&self.heaps), winning);
        self.moves.len() <= MAX_MOVES + 1
            || self.moves.pop_last().is_some_and(|(_, last)| last != winning)
    }
}

fn by_values(
    rule: &Rule,
    heaps: &[u64],
    convention: Convention,
    wins: &mut Wins,
    budget: &Budget,
) -> Result<Method, Stopped> {
    let lookup = Lookup::new(rule, heaps, budget)?;
    let values: Vec<u64> = heaps.iter().map(|&heap| lookup.value(heap)).collect();
    let nimber = nim_sum(&values);
    let large = values.iter().filter(|&&value| value > 1).count();
    for heap in heaps.iter().copied().sorted_unstable().dedup() {
        let value = lookup.value(heap);
        let others_are_small = large == usize::from(value > 1);
        let wanted =
            nimber ^ value ^ u64::from(convention == Convention::Misere && others_are_small);
        if wanted != value {
            add_moves_to(rule, &lookup, heap, wanted, wins, budget)?;
        }
    }
    Ok(Method::Values(values))
}

/// Adds the moves from `heap` that leave the value `wanted`.
fn add_moves_to(
    rule: &Rule,
    lookup: &Lookup,
    heap: u64,
    wanted: u64,
    wins: &mut Wins,
    budget: &Budget,
) -> Result<(), Stopped> {
    budget.check()?;
    if *rule == Rule::Nim {
        if wanted < heap {
            wins.add(Move { heap, leaves: [0, wanted] });
        }
        return Ok(());
    }
    for leaves in rule
        .takes(heap)
        .map(|take| [0, heap - take])
        .filter(|&leaves| lookup.value_of(leaves) == wanted)
    {
        budget.check()?;
        wins.add(Move { heap, leaves });
    }
    // A smaller part makes for an earlier position, so once one is too late the rest are.
    for rest in rule.cuts().into_iter().filter_map(|cut| heap.checked_sub(cut)) {
        budget.check()?;
        let mut add = |&part: &u64| wins.add(Move { heap, leaves: [part, rest - part] });
        let (parts, period) = lookup.distinct_parts(rest);
        let winning = parts.filter(|&part| lookup.value_of([part, rest - part]) == wanted);
        let mut added: Vec<u64> = winning.take_while(&mut add).collect();
        let Some(Period { preperiod, period }) = period else { continue };
        added.retain(|&part| part >= preperiod);
        let turns = (1..).take_while(|_| !added.is_empty());
        let later = turns.flat_map(|turn| added.iter().map(move |part| part + turn * period));
        later
            .take_while(|part| rule.smaller_parts(rest).contains(part) && add(part))
            .for_each(drop);
    }
    Ok(())
}

fn search(rule: &Rule, wins: &mut Wins, budget: &Budget) -> Result<Method, Stopped> {
    let (heaps, limit) = (wins.heaps.clone(), MAX_SEARCHED[usize::from(rule.cuts().is_empty())]);
    if let Some(heap) = heaps.last().filter(|&&heap| heap > limit) {
        return Err(Stopped::TooLarge {
            job: format!("a misère search from a heap of {heap}"),
            limit: limit.to_string(),
        });
    }
    let mut solver = Solver::new(rule, budget);
    for &heap in heaps.iter().dedup() {
        for candidate in rule.leaves(heap).map(|leaves| Move { heap, leaves }) {
            match solver.outcome(&candidate.played(&heaps), Convention::Misere) {
                Ok(Outcome::P) => _ = wins.add(candidate),
                Ok(Outcome::N) => budget.check()?,
                Err(SolveError::Stopped(stopped)) => return Err(stopped),
                Err(flaw) => unreachable!("heaps only shrink: {flaw}"),
            }
        }
    }
    Ok(Method::Search)
}
