//! The general solver and the checker, on random games with loops.

use itertools::Itertools;
use ludex::budget::Budget;
use ludex::check::chance::check;
use ludex::exact::Fraction;
use ludex::rules::chance::{ChanceGame, Query};
use ludex::solve::chance::solve;
use proptest::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::seeded;

/// For each position, each action's outcomes. Play starts at 0, and any position past the end of
/// the list is won.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Listed(pub Vec<Vec<Vec<(u64, usize)>>>);

impl ChanceGame for Listed {
    type Position = usize;
    type Action = usize;

    const NAME: &'static str = "listed";

    fn start(&self) -> usize {
        0
    }

    fn is_won(&self, position: &usize) -> bool {
        *position >= self.0.len()
    }

    fn actions(&self, position: &usize) -> Vec<usize> {
        (0..self.0[*position].len()).collect()
    }

    fn outcomes(&self, position: &usize, action: &usize) -> Vec<(u64, usize)> {
        self.0[*position][*action].clone()
    }
}

impl Listed {
    /// The best or worst of all strategies' chances, each found by iterating from zero.
    fn brute_force(&self, query: Query) -> f64 {
        let strategies =
            self.0.iter().map(|actions| 0..actions.len().max(1)).multi_cartesian_product();
        let chances = strategies.map(|strategy| {
            let mut values = vec![0.0; self.0.len()];
            for position in (0..self.0.len()).cycle().take(20_000) {
                let Some(outcomes) = self.0[position].get(strategy[position]) else { continue };
                let total: u64 = outcomes.iter().map(|(weight, _)| weight).sum();
                let terms =
                    outcomes.iter().map(|&(w, next)| w as f64 * values.get(next).unwrap_or(&1.0));
                values[position] = terms.sum::<f64>() / total.max(1) as f64;
            }
            values[0]
        });
        chances.reduce(if query == Query::Pmax { f64::max } else { f64::min }).unwrap()
    }

    pub fn certificate(&self, query: Query) -> Vec<Value> {
        let (budget, mut text) = (Budget::default(), Vec::new());
        solve(self, query, &budget).unwrap().certify(&mut text, &budget).unwrap();
        serde_json::Deserializer::from_slice(&text).into_iter().map(Result::unwrap).collect()
    }

    /// The reason for rejecting `lines`, if there is one.
    pub fn rejection(&self, query: Query, lines: &[Value]) -> Option<String> {
        let checked = check(self, query, lines.iter().join("\n").as_bytes(), &Budget::default());
        checked.unwrap().rejection.map(|flaw| format!("line {}: {}", flaw.line, flaw.reason))
    }
}

fn games(positions: usize) -> impl Strategy<Value = (Listed, Query)> {
    let outcomes =
        prop::collection::vec((prop_oneof![1 => Just(0), 9 => 1..3u64], 0..=positions), 1..=2);
    let game = prop::collection::vec(prop::collection::vec(outcomes, 0..=3), positions);
    (game.prop_map(Listed), prop_oneof![Just(Query::Pmax), Just(Query::Pmin)])
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn the_solver_matches_brute_force_and_is_certified((game, query) in games(4)) {
        let win = solve(&game, query, &Budget::default()).unwrap().win().approximate();
        prop_assert!((win - game.brute_force(query)).abs() < 1e-9);
        prop_assert_eq!(game.rejection(query, &game.certificate(query)), None);
    }

    /// Tries every way of giving 0, 1/2 or 1 to the positions, with a random strategy and ranks.
    #[test]
    fn no_false_claim_is_accepted(
        (game, query) in games(3),
        picks in prop::collection::vec((0..3usize, 0..3u64), 3),
    ) {
        let truth = solve(&game, query, &Budget::default()).unwrap().win().clone();
        let mut lines = game.certificate(query);
        for values in std::iter::repeat_n(["0", "1/2", "1"], 3).multi_cartesian_product() {
            lines[0]["claim"]["win"] = json!(values[0]);
            for line in &mut lines[1..] {
                let position = line["position"].as_u64().unwrap() as usize;
                if !line["action"].is_null() {
                    let (action, rank) = picks[position];
                    line["action"] = json!(action % game.0[position].len());
                    (line["value"], line["rank"]) = (json!(values[position]), json!(rank));
                }
            }
            if game.rejection(query, &lines).is_none() {
                prop_assert_eq!(&values[0].parse::<Fraction>().unwrap(), &truth);
            }
        }
    }
}
