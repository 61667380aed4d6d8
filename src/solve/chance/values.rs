//! Strategy improvement in exact arithmetic, one component at a time.
//!
//! A strategy is valued by the least solution of its equations, in which a loop with no way out is
//! worth 0. When maximising, switching only to strictly better actions never closes such a loop,
//! so the values rise until they satisfy Bellman's equation. When minimising, the nodes that can
//! avoid winning for ever are fixed at 0 first; no loop is left after that, and the values fall.

use std::collections::BTreeMap;

use hashbrown::HashMap;
use num_rational::BigRational;
use num_traits::{One, Zero};

use super::graph::{Graph, Outcomes};
use crate::budget::{Budget, Stopped};
use crate::exact::Fraction;
use crate::rules::chance::Query;

/// The value of each node, and the index of an action that attains it.
pub(super) fn solve(
    graph: &Graph,
    query: Query,
    budget: &Budget,
) -> Result<(Vec<Fraction>, Vec<usize>), Stopped> {
    let nodes = graph.won.len();
    let mut values: Vec<Fraction> =
        graph.won.iter().map(|&w| Fraction::new(u8::from(w), 1)).collect();
    let mut strategy = vec![0; nodes];
    let hopeless: Vec<bool> = match query {
        Query::Pmax => vec![false; nodes],
        Query::Pmin => graph.ranks(|_, _| true).iter().map(Option::is_none).collect(),
    };
    let (mut solved, mut bytes) = (0, graph.bytes);
    for mut component in graph.components() {
        solved += component.len() as u64;
        component.retain(|&node| !graph.actions[node].is_empty());
        let open: Vec<usize> = component.iter().copied().filter(|&node| !hopeless[node]).collect();
        loop {
            let chosen = |node: usize| &graph.actions[node][strategy[node]];
            evaluate(&open, chosen, &mut values, bytes, budget)?;
            let before: Vec<usize> = open.iter().map(|&node| strategy[node]).collect();
            for &node in &component {
                strategy[node] = improve(&graph.actions[node], strategy[node], query, &values);
            }
            if open.iter().map(|&node| strategy[node]).eq(before) {
                break;
            }
        }
        bytes += open.iter().map(|&node| size(&values[node])).sum::<usize>();
        budget.advance("solving", solved, Some(nodes as u64))?;
    }
    Ok((values, strategy))
}

/// The best action, which is `current` unless another is strictly better.
fn improve(actions: &[Outcomes], current: usize, query: Query, values: &[Fraction]) -> usize {
    if actions.len() == 1 {
        return current;
    }
    let worth = |action: usize| -> Fraction {
        let terms = probabilities(&actions[action]).map(|(p, next)| p * &*values[next]);
        terms.sum::<BigRational>().into()
    };
    let others = (0..actions.len()).filter(|&action| action != current);
    let mut best = (worth(current), current);
    for (value, action) in others.map(|action| (worth(action), action)) {
        let is_better = match query {
            Query::Pmax => value > best.0,
            Query::Pmin => value < best.0,
        };
        if is_better {
            best = (value, action);
        }
    }
    best.1
}

fn probabilities(outcomes: &Outcomes) -> impl Iterator<Item = (BigRational, usize)> {
    let total: u128 = outcomes.iter().map(|&(weight, _)| u128::from(weight)).sum();
    outcomes
        .iter()
        .map(move |&(weight, next)| (BigRational::new(weight.into(), total.into()), next))
}

/// An unknown, as a constant plus multiples of unknowns.
#[derive(Default)]
struct Equation {
    constant: BigRational,
    terms: BTreeMap<usize, BigRational>,
}

/// Sets the values of `nodes` to their chances of winning by the `chosen` actions. Each unknown in
/// turn is written in terms of later ones only, and then all are read off from the last.
fn evaluate<'a>(
    nodes: &[usize],
    chosen: impl Fn(usize) -> &'a Outcomes,
    values: &mut [Fraction],
    mut bytes: usize,
    budget: &Budget,
) -> Result<(), Stopped> {
    let unknowns: HashMap<usize, usize> = nodes.iter().copied().zip(0..).collect();
    let mut equations: Vec<Equation> = Vec::new();
    for (unknown, &node) in nodes.iter().enumerate() {
        let mut equation = Equation::default();
        for (probability, next) in probabilities(chosen(node)) {
            match unknowns.get(&next) {
                Some(&other) => *equation.terms.entry(other).or_default() += probability,
                None => equation.constant += probability * &*values[next],
            }
        }
        while let Some(term) = equation.terms.first_entry().filter(|term| *term.key() < unknown) {
            let (earlier, factor) = term.remove_entry();
            equation.constant += &factor * &equations[earlier].constant;
            for (&other, coefficient) in &equations[earlier].terms {
                *equation.terms.entry(other).or_default() += &factor * coefficient;
            }
            budget.check()?;
        }
        // If play is certain to come back, the rest of the equation is already 0, as it should be.
        let leaves = BigRational::one() - equation.terms.remove(&unknown).unwrap_or_default();
        if !leaves.is_zero() {
            equation.constant /= &leaves;
            equation.terms.values_mut().for_each(|coefficient| *coefficient /= &leaves);
        }
        bytes += equation.terms.values().chain([&equation.constant]).map(size).sum::<usize>();
        budget.hold(bytes as f64, || format!("solving a loop of {} positions", nodes.len()))?;
        equations.push(equation);
    }
    for (&node, Equation { constant, terms }) in nodes.iter().zip(equations).rev() {
        let later = terms.iter().map(|(&other, coefficient)| coefficient * &*values[nodes[other]]);
        values[node] = later.fold(constant, |sum, term| sum + term).into();
        budget.check()?;
    }
    Ok(())
}

fn size(number: &BigRational) -> usize {
    2 * size_of::<BigRational>() + (number.numer().bits() + number.denom().bits()) as usize / 8
}
