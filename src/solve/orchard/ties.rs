//! Keeping symmetry where the tie rule allows it.
//!
//! Tied picks win equally often, but need not last equally long, so lengths under optimal and
//! worst play depend on ties going to the first tree. Keeping groups in index order settles ties
//! between groups. A tie within a group can be settled only by telling every tree apart. That is
//! rare, except with no raven on the die, when every pick is sure to win.

use super::backward::Solver;
use super::size::Plan;
use crate::budget::Stopped;
use crate::rules::orchard::{Symmetry, Variant};

/// Runs `job`, which works out lengths, and again without symmetry if it met such a tie.
pub(super) fn respecting_ties<'a, T>(
    variant: &'a Variant,
    mut job: impl FnMut(Plan<'a>) -> Result<(Solver<'a>, T), Stopped>,
) -> Result<(Solver<'a>, T), Stopped> {
    if !variant.searches() {
        return job(Plan::of(variant)?);
    }
    if variant.die.raven > 0 {
        let (solver, result) = job(Plan::new(variant, Symmetry::Neighbours)?)?;
        if !solver.chooser.met_a_tie() {
            return Ok((solver, result));
        }
    }
    job(Plan::new(variant, Symmetry::None)?)
}
