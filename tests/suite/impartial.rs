//! The general solver, on games given as graphs.

use itertools::Itertools;
use ludex::budget::{Budget, Stopped};
use ludex::rules::impartial::{Convention, ImpartialGame, NotSmaller, Outcome};
use ludex::solve::impartial::{SolveError, Solver, table};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::grundy::rule;
use crate::seeded;

/// For each position, its options.
#[derive(Debug)]
struct Graph(Vec<Vec<Vec<u64>>>);

impl ImpartialGame for Graph {
    type Position = u64;

    const NAME: &'static str = "graph";

    fn options(&self, position: &u64) -> impl IntoIterator<Item = impl IntoIterator<Item = u64>> {
        self.0[*position as usize].clone()
    }
}

impl Graph {
    fn is_won(&self, sum: &[u64], convention: Convention) -> bool {
        let moves = sum.iter().enumerate().flat_map(|(index, &part)| {
            self.0[part as usize]
                .iter()
                .map(move |option| [&sum[..index], option, &sum[index + 1..]].concat())
        });
        let moves = moves.collect_vec();
        moves.iter().any(|next| !self.is_won(next, convention))
            || moves.is_empty() && convention == Convention::Misere
    }
}

/// Five positions, each with options among those before it.
fn graph() -> impl Strategy<Value = Graph> {
    let options = |position: u64| vec(vec(0..position.max(1), 0..=2.min(position as usize)), 0..3);
    (0..5).map(options).collect_vec().prop_map(Graph)
}

proptest! {
    #![proptest_config(seeded(300))]


    #[test]
    fn outcomes_are_those_of_playing_every_game_out(graph in graph(), sum in vec(0..5u64, 0..3)) {
        let budget = Budget::default();
        let mut solver = Solver::new(&graph, &budget);
        for convention in [Convention::Normal, Convention::Misere] {
            prop_assert_eq!(
                solver.outcome(&sum, convention).unwrap() == Outcome::N,
                graph.is_won(&sum, convention)
            );
        }
        let nimbers =
            (0..5).map(|position| solver.nimber(&[position]).unwrap() as u32).collect_vec();
        prop_assert_eq!(table(&graph, 4, &budget).unwrap(), nimbers);
    }
}

#[test]
fn a_loop_is_an_error_and_spoils_nothing_else() {
    let (graph, budget) =
        (Graph(vec![vec![], vec![vec![0]], vec![vec![3]], vec![vec![2]]]), Budget::default());
    let mut solver = Solver::new(&graph, &budget);
    for convention in [Convention::Normal, Convention::Misere] {
        assert!(matches!(solver.outcome(&[2], convention), Err(SolveError::Endless)));
    }
    assert_eq!(solver.nimber(&[1]).unwrap(), 1);
    assert!(matches!(
        table(&graph, 3, &budget),
        Err(SolveError::NotSmaller(NotSmaller { heap: 2, part: 3 }))
    ));
}

#[test]
fn long_plays_need_no_stack_and_obey_the_memory_limit() {
    let (rule, budget) = (rule("sub:1"), Budget::default());
    for (convention, outcome) in
        [(Convention::Normal, Outcome::P), (Convention::Misere, Outcome::N)]
    {
        assert_eq!(Solver::new(&rule, &budget).outcome(&[100_000], convention).unwrap(), outcome);
        let small = Budget::default().with_memory_limit(1_000_000);
        let stopped = Solver::new(&rule, &small).outcome(&[100_000], convention);
        assert!(matches!(stopped, Err(SolveError::Stopped(Stopped::Memory { .. }))));
    }
}
