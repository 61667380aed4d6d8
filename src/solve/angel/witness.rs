//! From a walk to the burns that force it.

use serde::Serialize;

use crate::rules::angel::{Body, Chase, Count, Inequality, Runner, Square, Walk};

/// A play on which a claim fails.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Witness {
    /// The runner's steps.
    pub walk: Walk,
    /// The squares that the devil burns on each turn.
    pub burns: Vec<Vec<Square>>,
    /// The numbers of the closed play, if the runner is turned back.
    pub count: Option<Count>,
}

impl Witness {
    /// The play of a `walk` on which the search saw an `inequality` fail, or else the cone
    /// invariant. The plain rules have to agree with the search.
    pub(super) fn replayed(chase: Chase, walk: Walk, inequality: Option<Inequality>) -> Self {
        let burns = schedule(chase, &walk).expect("the search charges each burn");
        let mut witness = Self { walk, burns, count: None };
        let runner = witness.runner(chase);
        witness.count = Body::closing(&runner).map(|body| body.count);
        let is_confirmed = match inequality.zip(witness.count) {
            Some((inequality, count)) => {
                *runner.walk() == witness.walk && inequality.form(chase.power).slack(count) < 0
            }
            None => inequality.is_none() && runner.walk().cone_slacks().any(|slack| slack < 0),
        };
        assert!(is_confirmed, "the plain rules replay {} as {}", witness.walk, runner.walk());
        witness
    }

    /// The play by the plain rules.
    ///
    /// # Panics
    /// If the burns are not legal in `chase`, which has to be the game that was searched.
    pub fn runner(&self, chase: Chase) -> Runner {
        let mut runner = Runner::new(chase).expect("the game was searched");
        self.burns.iter().try_for_each(|burns| runner.play(burns)).expect("the burns are legal");
        runner
    }
}

/// Burns that force a `walk` which the search found, turn by turn.
///
/// Each square is burnt as late as it can be, in the order that the steps need them. So a square
/// that had to be free for a turn to end, and solid for the next step, is burnt in between.
pub(super) fn schedule(chase: Chase, walk: &Walk) -> Option<Vec<Vec<Square>>> {
    let (mut burns, mut origins) = (Vec::<Vec<Square>>::new(), Vec::new());
    let mut steps = walk.steps().peekable();
    for turn in &walk.0 {
        origins.push(steps.peek()?.0.square);
        burns.push(Vec::new());
        for square in steps.by_ref().take(turn.len()).flat_map(|(state, step)| state.needs(step)) {
            if square.0 < 0 || burns.iter().flatten().any(|&burnt| burnt == square) {
                continue;
            }
            let boxed = origins.iter().position(|origin| origin.distance(square) <= chase.power);
            let has_spare = |&turn: &usize| burns[turn].len() < chase.burns_on(turn + 1) as usize;
            let latest = (0..=boxed.unwrap_or(origins.len() - 1)).rev().find(has_spare)?;
            burns[latest].push(square);
        }
    }
    Some(burns)
}
