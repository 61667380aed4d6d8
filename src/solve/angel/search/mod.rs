//! Every walk that any nice devil can force on the runner, to some depth.
//!
//! The search branches on steps, not on burns. A step needs at most two squares to be solid, and
//! every other square is left unburnt: taking an unneeded burn out of a play changes no step. Each
//! needed square is charged to the devil on or before the first turn whose box held it. So each
//! walk is met once, and just those that some devil can bring about.
//!
//! The turns still to come depend on only a few squares near the runner, so most subtrees have been
//! searched before, and are tallied from a memo. A subtree in which a runner is turned back is
//! never shared, since closing a play takes all of its wall.

mod board;
mod memo;
mod reads;
mod tally;
#[cfg(test)]
mod tests;
mod walker;

use std::sync::atomic::{AtomicU64, Ordering};

use serde::Serialize;

use super::Witness;
use crate::budget::{Budget, Estimate, Stopped};
use crate::exact::count;
use crate::rules::angel::{BadChase, Chase, Inequality};
use memo::Memo;
use tally::{Record, Tally};
use walker::{Pass, Walker};

/// The deepest search that is tried.
pub const MAX_DEPTH: usize = 60;
/// The memory for shared subtrees, if no limit is chosen.
const USUAL_BYTES: u64 = 900_000_000;
/// A pass that follows one of fewer steps is not worth waking other threads for.
const THREADED_WORK: u64 = 2_000;
/// The length of the walks that threads share out. There are some hundreds of them.
const TASK_STEPS: usize = 10;
/// The steps after which the growth from pass to pass is taken as a guide, and the time of each.
const TELLING_WORK: u64 = 1_000_000;
const STEP_SECONDS: f64 = 5e-8;

/// What a bounded search found. It says nothing of longer plays.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Search {
    /// The game.
    #[serde(flatten)]
    pub chase: Chase,
    /// The turns that were asked for.
    pub depth: usize,
    /// Each turn that was searched in full: all of them, unless the search is `undecided`.
    pub turns: Vec<Walks>,
    /// How the cone invariant fared after each step, and then each of [`Inequality::ALL`] on the
    /// turned-back plays.
    pub findings: Vec<Finding>,
    /// The limit that ended the search short of its depth.
    pub undecided: Option<Stopped>,
}

/// The walks as one turn ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Walks {
    /// Those that go on.
    #[serde(with = "count")]
    pub walks: u128,
    /// Those turned back on this turn.
    #[serde(with = "count")]
    pub turned_back: u64,
    /// The lowest row of a runner that goes on.
    pub min_y: i32,
}

/// How one claim fared.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Finding {
    /// The claim: an inequality, or `None` for the cone invariant.
    #[serde(rename = "name", serialize_with = "serialize_key")]
    pub inequality: Option<Inequality>,
    /// Whether the proof says that it holds in this game.
    pub must_hold: bool,
    /// The steps or plays that it was tested on. If there are none, it is *not exercised*.
    #[serde(with = "count")]
    pub tested: u128,
    /// Those on which it fails.
    #[serde(with = "count")]
    pub failures: u64,
    /// The least by which it holds, which is negative if it fails.
    pub least_slack: Option<i64>,
    /// The failure with the fewest turns, then burns, then steps.
    pub witness: Option<Witness>,
}

/// Searches every play of `chase` for `depth` turns.
///
/// The search deepens by passes. One that reaches a limit keeps the last pass that it finished:
/// see [`Search::undecided`].
///
/// ```
/// use ludex::budget::Budget;
/// use ludex::rules::angel::{Chase, Inequality};
/// use ludex::solve::angel::search;
///
/// let real = search(Chase::default(), 8, &Budget::default())?;
/// assert_eq!(real.turns[7].walks, 3_932_965);
/// assert_eq!(real.finding(Inequality::Sides).tested, 0, "no runner is turned back");
/// # Ok::<(), ludex::rules::angel::BadChase>(())
/// ```
///
/// # Errors
/// As for [`Chase::validated`].
pub fn search(chase: Chase, depth: usize, budget: &Budget) -> Result<Search, BadChase> {
    let mut tally = Tally::new(0);
    let undecided = deepen(chase.validated()?, depth, budget, &mut tally).err();
    Ok(Search::new(chase, depth, tally, undecided))
}

fn deepen(chase: Chase, deepest: usize, budget: &Budget, tally: &mut Tally) -> Result<(), Stopped> {
    let job = format!("a search of {deepest} turns");
    if deepest > MAX_DEPTH {
        return Err(Stopped::TooLarge { job, limit: MAX_DEPTH.to_string() });
    }
    let (memo, all_work) = (Memo::new(budget.cache_bytes(USUAL_BYTES)), AtomicU64::new(0));
    // Against a deadline, every depth may be the last.
    let stride = if budget.has_time_limit() { 1 } else { 2 };
    let mut last_work = 0;
    for depth in (1..=deepest).filter(|depth| (deepest - depth).is_multiple_of(stride)) {
        budget.check()?;
        let is_large = last_work >= THREADED_WORK || chase.power > 2;
        let task_steps = if is_large && rayon::current_num_threads() > 1 { TASK_STEPS } else { 0 };
        let (before, tickets) = (all_work.load(Ordering::Relaxed), AtomicU64::new(0));
        let (memo, work) = (Some(&memo), &all_work);
        *tally = run(&Pass {
            chase,
            depth,
            deepest,
            margin: 0,
            memo,
            task_steps,
            tickets,
            work,
            budget,
        })?;

        let work = all_work.load(Ordering::Relaxed) - before;
        if work >= TELLING_WORK && last_work > 0 && depth < deepest && !budget.has_time_limit() {
            let growth = (work as f64 / last_work as f64).powi(((deepest - depth) / stride) as i32);
            let seconds = STEP_SECONDS * work as f64 * growth;
            budget.admit(&Estimate { job: job.clone(), bytes: 0.0, seconds })?;
        }
        last_work = work;
    }
    Ok(())
}

fn run(pass: &Pass) -> Result<Tally, Stopped> {
    let parts = match pass.task_steps {
        0 => vec![Walker::run(pass)],
        _ => rayon::broadcast(|_| Walker::run(pass)),
    };
    let mut whole = None;
    for part in parts {
        let [above_tasks, in_tasks] = part?;
        whole.get_or_insert(above_tasks).add(in_tasks);
    }
    Ok(whole.expect("there is a thread"))
}

impl Search {
    fn new(chase: Chase, depth: usize, tally: Tally, undecided: Option<Stopped>) -> Self {
        let turns = tally.alive.iter().zip(&tally.turned_back);
        let turns = turns.map(|(alive, &turned_back)| Walks {
            walks: alive.walks,
            turned_back,
            min_y: alive.lowest,
        });
        let finding = |inequality: Option<Inequality>, tested, record: Record| Finding {
            inequality,
            must_hold: inequality.is_none_or(|inequality| inequality.is_claimed_for(chase)),
            tested,
            failures: record.failures,
            least_slack: record.least_slack,
            witness: record.witness.map(|(_, walk)| Witness::replayed(chase, walk, inequality)),
        };
        let least_slack = (tally.steps.count > 0).then_some(tally.steps.least_slack.into());
        let cone = finding(None, tally.steps.count, Record { least_slack, ..tally.cone });
        let plays = tally.turned_back.iter().sum::<u64>().into();
        let counts = Inequality::ALL.into_iter().zip(tally.counts);
        let counts = counts.map(|(inequality, record)| finding(Some(inequality), plays, record));
        let findings = [cone].into_iter().chain(counts).collect();
        Self { chase, depth, turns: turns.collect(), findings, undecided }
    }

    /// How the cone invariant fared.
    pub fn cone(&self) -> &Finding {
        &self.findings[0]
    }

    /// How one inequality fared.
    pub fn finding(&self, inequality: Inequality) -> &Finding {
        &self.findings[1 + inequality as usize]
    }

    /// The walks that are turned back, on any turn.
    pub fn turned_back(&self) -> u64 {
        self.turns.iter().map(|turn| turn.turned_back).sum()
    }

    /// The claims that fail although the proof says that they hold.
    pub fn refutations(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| finding.must_hold && finding.failures > 0)
    }
}

impl Finding {
    /// The claim's name in JSON.
    pub fn key(&self) -> &'static str {
        key(self.inequality)
    }
}

fn key(inequality: Option<Inequality>) -> &'static str {
    inequality.map_or("cone", Inequality::key)
}

fn serialize_key<S: serde::Serializer>(
    claim: &Option<Inequality>,
    to: S,
) -> Result<S::Ok, S::Error> {
    to.serialize_str(key(*claim))
}
