//! Playing many games by the plain rules, as an independent estimate of the exact answer.
//!
//! Games are played in fixed batches, each with a generator seeded from the seed and the batch's
//! number, so the result does not depend on how many threads share them.

use std::num::NonZeroU64;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rand::{Rng, RngExt, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};
use rayon::prelude::*;
use serde::Serialize;

use super::backward::{Quantity, Solver};
use super::odds;
use super::policy::Policy;
use super::size::{Extra, Plan, UNASKED_SECONDS};
use crate::budget::{Budget, Estimate, Stopped};
use crate::exact::{Fraction, count};
use crate::rules::chance::ChanceGame;
use crate::rules::orchard::{Face, Orchard, Position, Strategy, Variant};

const BATCH: u64 = 1024;
/// Rolling ahead lets the processor learn sooner which way a turn goes.
const ROLLED_AHEAD: usize = 256;
const SECONDS_PER_ROLL: f64 = 5e-9;

/// What [`simulate`] finds.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Simulation {
    /// The share of games won: an estimate.
    pub win_rate: f64,
    /// The standard error of that estimate.
    pub standard_error: f64,
    /// The exact chance of winning, unless the game is too large to solve quickly within the budget.
    pub win: Option<Fraction>,
    /// The games played.
    #[serde(with = "count")]
    pub games: u64,
    /// The games won.
    #[serde(with = "count")]
    pub wins: u64,
    /// The seed that reproduces them.
    #[serde(with = "count")]
    pub seed: u64,
    /// The game that was played.
    pub rules: Variant,
}

/// Plays `games` games from `seed`, and solves the game too for comparison.
///
/// # Errors
/// [`Stopped`] if the budget runs out, or if optimal or worst play is asked for in a game too
/// large to solve. The other strategies need no solver, and are played first.
pub fn simulate(
    orchard: &Orchard,
    games: NonZeroU64,
    seed: u64,
    budget: &Budget,
) -> Result<Simulation, Stopped> {
    let (rules, games) = (orchard.variant(), games.get());
    let seconds = games as f64 * least_mean_rolls(rules) * SECONDS_PER_ROLL;
    budget.admit(&Estimate { job: format!("playing {games} games"), bytes: 0.0, seconds })?;

    let solved = rules.searches().then(|| Solved::new(rules, budget)).transpose()?;
    let player = Player::new(orchard, solved.as_ref());
    let (first_seed, played) = (SplitMix64::seed_from_u64(seed).next_u64(), AtomicU64::new(0));
    let batch = |batch: u64| {
        let count = BATCH.min(games - batch * BATCH);
        let random = Xoshiro256PlusPlus::seed_from_u64(first_seed.wrapping_add(batch));
        let wins = player.wins(count, random, budget)?;
        budget.advance("playing", played.fetch_add(count, Relaxed) + count, Some(games))?;
        Ok(wins)
    };
    let wins =
        (0..games.div_ceil(BATCH)).into_par_iter().map(batch).sum::<Result<u64, Stopped>>()?;

    let win_rate = wins as f64 / games as f64;
    let standard_error = (win_rate * (1.0 - win_rate) / games as f64).sqrt();
    let win = match solved {
        Some(solved) => Some(solved.win),
        None => win_if_quick(rules, budget)?,
    };
    Ok(Simulation { win_rate, standard_error, win, games, wins, seed, rules: rules.clone() })
}

/// The exact chance, unless it would be slow to find or the budget does not reach to it.
fn win_if_quick(rules: &Variant, budget: &Budget) -> Result<Option<Fraction>, Stopped> {
    let quick = Plan::of(rules).ok().filter(|plan| plan.seconds() <= UNASKED_SECONDS);
    let Some(plan) = quick else { return Ok(None) };
    match odds::win(plan, budget) {
        Err(Stopped::Cancelled) => Err(Stopped::Cancelled),
        win => Ok(win.ok()),
    }
}

/// Roughly the rolls that the raven or the players need, whichever is less, if none of the
/// players' is wasted.
fn least_mean_rolls(rules: &Variant) -> f64 {
    let die = &rules.die;
    let colours = die.colour.iter().copied().map(f64::from).sum::<f64>();
    let per_roll = colours + f64::from(die.basket) * f64::from(rules.basket);
    let raven = f64::from(rules.raven) / f64::from(die.raven);
    (die.sides() as f64 * raven.min(rules.total_fruit() as f64 / per_roll)).max(1.0)
}

/// The exact answer, and the picks that attain it.
struct Solved<'a> {
    solver: Solver<'a>,
    policy: Policy,
    win: Fraction,
}

impl<'a> Solved<'a> {
    fn new(rules: &'a Variant, budget: &Budget) -> Result<Self, Stopped> {
        let plan = Plan::of(rules)?;
        let extra = Extra { bytes: plan.policy_bytes(), seconds: 0.0 };
        let solver = Solver::new(plan, Quantity::Win, extra, budget)?;
        let (start, policy) = solver.run_recording(budget)?;
        Ok(Self { solver, policy, win: start.chance(0, 0) })
    }
}

struct Player<'a> {
    orchard: &'a Orchard,
    solved: Option<&'a Solved<'a>>,
    /// Each kind of face, with the number of faces up to and including it.
    faces: Vec<(u64, Face)>,
}

impl<'a> Player<'a> {
    fn new(orchard: &'a Orchard, solved: Option<&'a Solved<'a>>) -> Self {
        let faces = orchard.variant().die.faces().scan(0, |before, (face, count)| {
            *before += count;
            Some((*before, face))
        });
        Self { orchard, solved, faces: faces.collect() }
    }

    fn wins(&self, games: u64, mut random: impl Rng, budget: &Budget) -> Result<u64, Stopped> {
        let start = self.orchard.start();
        let (mut position, mut scratch) = (start.clone(), Vec::new());
        let (mut wins, mut rolled) = (0, Vec::new());
        for _ in 0..games {
            position.fruit.copy_from_slice(&start.fruit);
            (position.raven, position.picks) = (start.raven, start.picks);
            while position.raven > 0 && !self.orchard.is_won(&position) {
                if position.picks > 0 {
                    if position.picks.is_multiple_of(1 << 12) {
                        budget.check()?;
                    }
                    let tree = self.choose(&position, &mut random, &mut scratch);
                    position.take(tree.expect("a game that is not won has fruit"));
                } else {
                    if rolled.is_empty() {
                        budget.check()?;
                        rolled.extend((0..ROLLED_AHEAD).map(|_| self.roll(&mut random)));
                    }
                    self.orchard.roll(&mut position, rolled.pop().expect("it was just refilled"));
                }
            }
            wins += u64::from(position.raven > 0);
        }
        Ok(wins)
    }

    fn roll(&self, random: &mut impl Rng) -> Face {
        let side = random.random_range(0..self.faces[self.faces.len() - 1].0);
        self.faces[self.faces.partition_point(|&(through, _)| through <= side)].1
    }

    fn choose(
        &self,
        position: &Position,
        random: &mut impl Rng,
        scratch: &mut Vec<u32>,
    ) -> Option<usize> {
        match self.orchard.variant().strategy {
            Strategy::Optimal | Strategy::Worst => {
                let Solved { solver, policy, .. } = self.solved?;
                policy.tree(&solver.lattice, position, scratch)
            }
            Strategy::Fullest => position.fullest(),
            Strategy::Emptiest => position.emptiest(),
            Strategy::Random => {
                let trees = position.trees_with_fruit().count() as u64;
                position.trees_with_fruit().nth(random.random_range(0..trees) as usize)
            }
        }
    }
}
