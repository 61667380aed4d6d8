//! The chance of winning, what each basket choice is worth, and whether the fullest tree is best.

use serde::Serialize;

use super::backward::{Cell, Quantity, Solver};
use super::fullest::{Audit, Counterexample};
use super::policy::Policy;
use super::size::{Extra, Plan};
use crate::budget::{Budget, Stopped};
use crate::exact::Fraction;
use crate::rules::chance::ChanceGame;
use crate::rules::orchard::{Face, Orchard, Strategy, Variant};

/// What [`solve`] finds.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Odds {
    /// The chance of winning under the variant's strategy.
    pub win: Fraction,
    /// The chance of winning with optimal play.
    pub optimal_win: Fraction,
    /// If the next roll is a basket: what taking its first fruit from each tree is worth, with the
    /// strategy followed afterwards. Empty if the game has no basket.
    pub choices: Vec<Choice>,
    /// The trees among `choices` that are worth the most.
    pub best_trees: Vec<usize>,
    /// An optimal way to fill that basket: the tree for each fruit in turn.
    pub best_basket: Vec<usize>,
    /// Whether taking from the fullest tree is optimal in every position that play can reach.
    pub fullest_is_optimal: bool,
    /// A position in which it is not.
    pub counterexample: Option<Counterexample>,
    /// The game that was solved.
    pub rules: Variant,
}

/// Taking a fruit for the basket from one tree.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Choice {
    /// The tree's number, counting from 1.
    pub tree: usize,
    /// The chance of winning afterwards.
    pub win: Fraction,
}

/// The chance of winning, and nothing else.
///
/// # Errors
/// [`Stopped`] if the game is too large for the budget.
pub fn win_probability(orchard: &Orchard, budget: &Budget) -> Result<Fraction, Stopped> {
    win(Plan::of(orchard.variant())?, budget)
}

pub(super) fn win(plan: Plan, budget: &Budget) -> Result<Fraction, Stopped> {
    Ok(solver(plan, budget)?.run(budget, |_| {})?.chance(0, 0))
}

/// The chance of winning, with advice on the basket. A strategy other than optimal play is
/// compared with that, which takes a second pass.
///
/// # Errors
/// [`Stopped`] if the game is too large for the budget.
pub fn solve(orchard: &Orchard, budget: &Budget) -> Result<Odds, Stopped> {
    let rules = orchard.variant();
    let optimal = Variant { strategy: Strategy::Optimal, ..rules.clone() };
    if rules.strategy != Strategy::Optimal {
        // The strategy's own pass may be the larger one, so it is admitted before either runs.
        Plan::of(rules)?.admit(1, Extra::default(), budget)?;
    }

    let best = solver(Plan::of(&optimal)?, budget)?;
    let mut audit = Audit::new(&best);
    let mut first_basket = Policy::default();
    let (optimal_win, choices) = start(&best, budget, |cell| {
        audit.inspect(cell);
        let taken = rules.total_fruit() - cell.fruit as u64;
        if cell.raven == best.ravens && taken <= rules.basket.into() {
            first_basket.record(cell);
        }
    })?;
    let best_basket = fill_basket(orchard, &best, &first_basket);
    let counterexample = audit.counterexample();
    let fullest_is_optimal = counterexample.is_none();
    drop(best);

    let plays_optimally = match rules.strategy {
        Strategy::Optimal => true,
        Strategy::Fullest => fullest_is_optimal,
        _ => !rules.has_basket(),
    };
    let (win, choices) = match plays_optimally {
        true => (optimal_win.clone(), choices),
        false => start(&solver(Plan::of(rules)?, budget)?, budget, |_| {})?,
    };
    let most = choices.iter().map(|choice| &choice.win).max();
    let best_trees = choices.iter().filter(|c| Some(&c.win) == most).map(|c| c.tree).collect();
    let rules = rules.clone();
    Ok(Odds {
        win,
        optimal_win,
        choices,
        best_trees,
        best_basket,
        fullest_is_optimal,
        counterexample,
        rules,
    })
}

/// The numbers of the trees that `policy` takes from, if the first roll is a basket.
fn fill_basket(orchard: &Orchard, solver: &Solver, policy: &Policy) -> Vec<usize> {
    let (mut position, mut trees) = (orchard.start(), Vec::new());
    if orchard.variant().has_basket() {
        orchard.roll(&mut position, Face::Basket);
    }
    while position.picks > 0
        && !orchard.is_won(&position)
        && let Some(tree) = policy.tree(&solver.lattice, &position, &mut Vec::new())
    {
        position.take(tree);
        trees.push(tree + 1);
    }
    trees
}

/// A solver for the chance of winning alone, on which tied picks agree.
fn solver<'a>(plan: Plan<'a>, budget: &Budget) -> Result<Solver<'a>, Stopped> {
    Solver::new(plan, Quantity::Win, Extra::default(), budget)
}

/// Runs `solver`, and reads off the start's value and its choices.
fn start(
    solver: &Solver,
    budget: &Budget,
    mut visit: impl FnMut(&Cell),
) -> Result<(Fraction, Vec<Choice>), Stopped> {
    let Solver { lattice, variant, .. } = solver;
    let mut choices = Vec::new();
    let top = lattice.grades.len() - 1;
    let start = solver.run(budget, |cell| {
        visit(cell);
        let is_below_start = cell.fruit + 1 == top && cell.raven == solver.ravens;
        if is_below_start && let Some(left) = cell.picks.len().checked_sub(1) {
            for edge in lattice.grades[top].edges(0) {
                let win = cell.chance(left, edge.to as usize);
                let trees = lattice.trees(edge, &variant.fruit);
                choices.extend(trees.map(|tree| Choice { tree: tree + 1, win: win.clone() }));
            }
        }
    })?;
    choices.sort_by_key(|choice| choice.tree);
    Ok((start.chance(0, 0), choices))
}
