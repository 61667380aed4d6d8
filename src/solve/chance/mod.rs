//! Solving and certifying any [`ChanceGame`], loops included.
//!
//! The positions are split into strongly connected components, and solved from the end of play
//! backwards. Within a component the strategy is improved until no action beats it, each strategy
//! being valued by exact elimination. That is cubic in the size of a component, and linear in the
//! number of them: it suits games of up to some hundred thousand positions whose loops are small.

mod certificate;
mod graph;
mod values;

use std::io::Write;

use hashbrown::HashMap;

use super::WriteError;
use crate::budget::{Budget, Stopped};
use crate::check::chance::Certifiable;
use crate::exact::Fraction;
use crate::rules::chance::{ChanceGame, Query};
pub(super) use certificate::{Statement, write_certificate};
use graph::Graph;

/// The value of every position that play can reach, and a strategy that attains them all.
pub struct Solution<'a, G: ChanceGame> {
    game: &'a G,
    query: Query,
    nodes: HashMap<G::Position, usize>,
    values: Vec<Fraction>,
    /// The index of the action chosen at each node.
    strategy: Vec<usize>,
    ranks: Vec<Option<u64>>,
}

/// Finds the highest or lowest chance of winning `game`.
///
/// # Errors
/// [`Stopped`] if the budget runs out, as it will for a game with endlessly many positions.
pub fn solve<'a, G: ChanceGame>(
    game: &'a G,
    query: Query,
    budget: &Budget,
) -> Result<Solution<'a, G>, Stopped> {
    let (graph, nodes) = Graph::explore(game, budget)?;
    let (values, strategy) = values::solve(&graph, query, budget)?;
    let ranks = match query {
        Query::Pmax => graph.ranks(|node, action| strategy[node] == action),
        Query::Pmin => graph.ranks(|_, _| true),
    };
    Ok(Solution { game, query, nodes, values, strategy, ranks })
}

impl<G: ChanceGame> Solution<'_, G> {
    /// The chance of winning from the start.
    pub fn win(&self) -> &Fraction {
        &self.values[Graph::START]
    }

    /// How many positions play can reach.
    pub fn positions(&self) -> usize {
        self.values.len()
    }

    /// The chance of winning from `position`, if play can reach it.
    pub fn value(&self, position: &G::Position) -> Option<&Fraction> {
        Some(&self.values[*self.nodes.get(&self.game.representative(position.clone()))?])
    }

    /// The action to take in `position`, if that is a representative in which play goes on.
    pub fn action(&self, position: &G::Position) -> Option<G::Action> {
        let node = *self.nodes.get(position).filter(|_| !self.game.is_won(position))?;
        self.game.actions(position).into_iter().nth(self.strategy[node])
    }
}

impl<G: Certifiable> Solution<'_, G> {
    /// Writes a certificate for [`check::chance::check`](crate::check::chance::check).
    ///
    /// # Errors
    /// If writing fails or the budget runs out.
    pub fn certify(&self, out: impl Write, budget: &Budget) -> Result<(), WriteError> {
        write_certificate(self.game, self.query, out, budget, |position| {
            let node = self.nodes[position];
            Statement {
                value: self.values[node].clone(),
                action: self.action(position),
                rank: self.ranks[node].unwrap_or(0),
            }
        })
    }
}
