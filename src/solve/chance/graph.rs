//! A game of chance and choice, explored into a graph of numbered positions.

use std::collections::VecDeque;

use hashbrown::HashMap;
use petgraph::graph::DiGraph;

use crate::budget::{Budget, Stopped};
use crate::rules::chance::{ChanceGame, successors};

/// A rough allowance for what a position holds on the heap, its value and its table entries.
const NODE_BYTES: usize = 400;
/// The same for an outcome, which is also an edge in two graphs derived from this one.
const OUTCOME_BYTES: usize = 64;

/// The nodes that an action can lead to, each with its weight.
pub(super) type Outcomes = Vec<(u64, usize)>;

pub(super) struct Graph {
    pub won: Vec<bool>,
    /// For each node, the outcomes of each action.
    pub actions: Vec<Vec<Outcomes>>,
    /// The memory counted against the budget so far.
    pub bytes: usize,
}

impl Graph {
    pub const START: usize = 0;

    /// The graph of all that play can reach, and the node of each position.
    pub fn explore<G: ChanceGame>(
        game: &G,
        budget: &Budget,
    ) -> Result<(Self, HashMap<G::Position, usize>), Stopped> {
        let mut graph = Self { won: Vec::new(), actions: Vec::new(), bytes: 0 };
        let start = game.representative(game.start());
        let mut nodes = HashMap::from([(start.clone(), Self::START)]);
        let mut pending = VecDeque::from([start]);
        while let Some(position) = pending.pop_front() {
            let won = game.is_won(&position);
            let mut actions = Vec::new();
            for action in if won { Vec::new() } else { game.actions(&position) } {
                let mut outcomes = Outcomes::new();
                for (weight, next) in successors(game, &position, &action) {
                    let fresh = nodes.len();
                    let node = nodes.entry(next).or_insert_with_key(|next| {
                        graph.bytes += NODE_BYTES + 4 * size_of::<G::Position>();
                        pending.push_back(next.clone());
                        fresh
                    });
                    outcomes.push((weight, *node));
                }
                graph.bytes += outcomes.len() * OUTCOME_BYTES;
                actions.push(outcomes);
            }
            graph.won.push(won);
            graph.actions.push(actions);
            budget
                .hold(graph.bytes as f64, || format!("a game of over {} positions", nodes.len()))?;
            budget.advance("exploring", graph.won.len() as u64, None)?;
        }
        Ok((graph, nodes))
    }

    /// Each outcome as (node, action, next node).
    fn edges(&self) -> impl Iterator<Item = (usize, usize, usize)> {
        self.actions.iter().enumerate().flat_map(|(node, actions)| {
            actions.iter().enumerate().flat_map(move |(action, outcomes)| {
                outcomes.iter().map(move |&(_, next)| (node, action, next))
            })
        })
    }

    /// The strongly connected components, each after all those that it leads to.
    pub fn components(&self) -> Vec<Vec<usize>> {
        let mut graph = DiGraph::<(), (), usize>::default();
        for _ in &self.won {
            graph.add_node(());
        }
        graph.extend_with_edges(self.edges().map(|(node, _, next)| (node, next)));
        let components = petgraph::algo::kosaraju_scc(&graph).into_iter();
        components.map(|nodes| nodes.into_iter().map(|node| node.index()).collect()).collect()
    }

    /// Ranks the nodes so that won ones have rank 0, and from any other each `allowed` action can
    /// lead to a lower rank. A node gets none if allowed actions can keep it from ever winning.
    pub fn ranks(&self, allowed: impl Fn(usize, usize) -> bool) -> Vec<Option<u64>> {
        let mut sources = vec![Vec::new(); self.won.len()];
        for (node, action, next) in self.edges().filter(|&(node, action, _)| allowed(node, action))
        {
            sources[next].push((node, action));
        }
        let mut waiting: Vec<Vec<usize>> = (self.actions.iter().enumerate())
            .map(|(node, actions)| (0..actions.len()).filter(|&a| allowed(node, a)).collect())
            .collect();
        let mut ranks: Vec<_> = self.won.iter().map(|won| won.then_some(0)).collect();
        let mut pending: VecDeque<_> = (0..ranks.len()).filter(|&node| self.won[node]).collect();
        while let Some(next) = pending.pop_front() {
            for &(node, action) in &sources[next] {
                waiting[node].retain(|&other| other != action);
                if waiting[node].is_empty() && ranks[node].is_none() {
                    ranks[node] = ranks[next].map(|rank| rank + 1);
                    pending.push_back(node);
                }
            }
        }
        ranks
    }
}
