//! Every pairing of some policies, on the same deals.

use itertools::iproduct;
use serde::Serialize;

use super::players::{Players, Policy, Skill};
use super::simulate::{Sample, Simulation, Unsampled, simulate};
use crate::budget::Budget;
use crate::rules::bridge::Deck;

/// What [`handicap()`] finds.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Handicap {
    /// The policies.
    pub policies: Vec<Policy>,
    /// Each of them as North-South, against each in turn as East-West.
    pub pairings: Vec<Simulation>,
}

/// Plays `sample` with each policy against each. A pairing with a double-dummy side, being far
/// slower, plays only the first `solved_deals` of it.
///
/// # Errors
/// As for [`simulate()`].
pub fn handicap(
    deck: Deck,
    policies: &[Policy],
    sample: Sample,
    solved_deals: u64,
    budget: &Budget,
) -> Result<Handicap, Unsampled> {
    let pairings = iproduct!(policies, policies).map(|(ns, ew)| {
        let is_solved = ns.skill == Skill::DoubleDummy || ew.skill == Skill::DoubleDummy;
        let deals = if is_solved { solved_deals } else { sample.deals };
        simulate(
            deck,
            &Players { ns: ns.clone(), ew: ew.clone() },
            Sample { deals, ..sample },
            budget,
        )
    });
    Ok(Handicap { policies: policies.to_vec(), pairings: pairings.collect::<Result<_, _>>()? })
}
