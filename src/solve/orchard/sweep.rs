//! The odds and length of a whole family of variants.
//!
//! A game with less fruit or a nearer raven is a position of the largest game, so one pass over
//! that game answers for every cell of the table.

use std::ops::RangeInclusive;

use itertools::Itertools;
use num_traits::Signed;
use serde::Serialize;

use super::backward::{Quantity, Solver};
use super::size::Extra;
use super::ties::respecting_ties;
use crate::budget::{Budget, Stopped};
use crate::exact::Fraction;
use crate::rules::orchard::{Orchard, Variant};
use crate::solve::digits::CHUNK_BITS;
use crate::solve::reduce::fraction;

/// What [`sweep`] finds.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Sweep {
    /// One row for each variant, by fruit and then by raven steps.
    pub rows: Vec<SweepRow>,
    /// The largest of the variants.
    pub rules: Variant,
}

/// One variant of a sweep.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SweepRow {
    /// The fruit on each tree.
    pub fruit: u32,
    /// The raven rolls that lose.
    pub raven: u32,
    /// The chance of winning.
    pub win: Fraction,
    /// The mean number of rolls.
    pub rolls: Fraction,
}

/// Solves `largest` and each smaller variant with at least `least_fruit` on every tree and
/// `least_raven` steps. All trees hold equal fruit, up to what the emptiest of `largest` holds.
///
/// ```
/// use ludex::budget::Budget;
/// use ludex::exact::Fraction;
/// use ludex::rules::orchard::{Orchard, Variant};
///
/// let largest = Orchard::new(Variant { fruit: vec![6; 4], raven: 8, ..Variant::first() })?;
/// let sweep = ludex::solve::orchard::sweep(&largest, 1, 1, &Budget::default())?;
/// assert_eq!(sweep.rows.len(), 6 * 8);
/// let nearest = sweep.nearest(&Fraction::new(3, 4), 1)[0];
/// assert_eq!((nearest.fruit, nearest.raven), (5, 7));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// [`Stopped`] if the largest game, or the table, is too large for the budget.
pub fn sweep(
    largest: &Orchard,
    least_fruit: u32,
    least_raven: u32,
    budget: &Budget,
) -> Result<Sweep, Stopped> {
    let rules = largest.variant();
    let fruits = least_fruit.max(1)..=rules.fruit.iter().copied().min().unwrap_or(0);
    let ravens = least_raven.max(1)..=rules.raven;
    let count = |range: &RangeInclusive<u32>| range.size_hint().0 as f64;

    let (_, mut rows) = respecting_ties(rules, |plan| {
        // Each row's two fractions are held in binary and then in decimal, and cost a gcd each.
        let (cells, bits) =
            (count(&fruits) * count(&ravens), plan.chunks(0.7, 0.7) * CHUNK_BITS as f64);
        let extra =
            Extra { bytes: cells * (2.0 * bits + 400.0), seconds: cells * bits * bits * 1e-12 };
        let solver = Solver::new(plan, Quantity::Rolls, extra, budget)?;
        let mut rows = Vec::new();
        solver.run(budget, |cell| {
            let trees = rules.fruit.len();
            let fruit = (cell.fruit / trees) as u32;
            // With no raven on the die, the one cell that is solved stands for all.
            let last = if rules.die.raven == 0 { rules.raven } else { cell.raven };
            let steps = cell.raven.max(*ravens.start())..=last;
            if cell.fruit.is_multiple_of(trees) && fruits.contains(&fruit) && !steps.is_empty() {
                let (_, row) = solver.lattice.locate(&mut vec![fruit; trees]);
                let scale = cell.certain() * solver.scale.step.value();
                let (win, rolls) =
                    (cell.chance(0, row), fraction(&cell.get(Quantity::Rolls, row), &scale));
                let row = |raven| SweepRow { fruit, raven, win: win.clone(), rolls: rolls.clone() };
                rows.extend(steps.map(row));
            }
        })?;
        Ok((solver, rows))
    })?;
    rows.sort_by_key(|row| (row.fruit, row.raven));
    Ok(Sweep { rows, rules: rules.clone() })
}

impl Sweep {
    /// The `count` variants whose chance of winning is nearest to `target`, nearest first.
    pub fn nearest(&self, target: &Fraction, count: usize) -> Vec<&SweepRow> {
        let distance = |win: &Fraction| {
            let gap = (win.numer() * target.denom() - target.numer() * win.denom()).abs();
            (gap, win.denom().clone())
        };
        let rows = self.rows.iter().map(|row| (distance(&row.win), row)).enumerate();
        let nearest = rows.k_smallest_by(count, |(i, (a, _)), (j, (b, _))| {
            (&a.0 * &b.1).cmp(&(&b.0 * &a.1)).then(i.cmp(j))
        });
        nearest.map(|(_, (_, row))| row).collect()
    }
}
