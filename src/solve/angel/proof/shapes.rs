//! The inequalities about a body, on every polyomino up to a size.

use std::collections::BTreeSet;

use serde::Serialize;

use crate::budget::{Budget, Estimate, Stopped};
use crate::exact::count;
use crate::rules::angel::{Body, Inequality, Square};

/// About how many times more polyominoes each size has, and the time of one with its sides counted.
const GROWTH: f64 = 3.9;
const SECONDS: f64 = 2e-7;

/// How the inequalities fared. Shapes that differ by a turn or a reflection count as different.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Shapes {
    /// The polyominoes of 1, 2, 3... squares.
    #[serde(with = "count")]
    pub polyominoes: Vec<u64>,
    /// Each inequality that speaks of a body alone.
    pub findings: Vec<ShapeFinding>,
}

/// How one inequality fared.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ShapeFinding {
    /// Which it is.
    #[serde(rename = "name")]
    pub inequality: Inequality,
    /// The polyominoes on which it fails.
    #[serde(with = "count")]
    pub failures: u64,
    /// One of the smallest of them.
    pub witness: Option<BTreeSet<Square>>,
}

/// Tests each inequality that speaks of a body alone on all polyominoes of up to `size` squares.
///
/// # Errors
/// [`Stopped`] if the budget runs out.
pub fn shapes(size: usize, budget: &Budget) -> Result<Shapes, Stopped> {
    let job = format!("a list of the polyominoes of up to {size} squares");
    let seconds = (SECONDS * GROWTH.powf(size as f64)).min(f64::MAX);
    budget.admit(&Estimate { job, bytes: 0.0, seconds })?;
    let findings = Inequality::ALL.into_iter().filter(|inequality| inequality.is_about_shape());
    let findings =
        findings.map(|inequality| ShapeFinding { inequality, failures: 0, witness: None });
    let mut shapes = Shapes { polyominoes: vec![0; size], findings: findings.collect() };
    let first = Square(0, 0);
    shapes.grow(&mut BTreeSet::new(), vec![first], &mut vec![first], budget)?;
    Ok(shapes)
}

impl Shapes {
    /// The polyominoes of all sizes.
    pub fn total(&self) -> u64 {
        self.polyominoes.iter().sum()
    }

    /// How `inequality` fared, if it speaks of a body alone.
    pub fn finding(&self, inequality: Inequality) -> Option<&ShapeFinding> {
        self.findings.iter().find(|finding| finding.inequality == inequality)
    }

    /// Redelmeier's method. Each of the `untried` neighbours is added in turn, and is then left out
    /// of all that follow, so no shape comes twice. (0,0) is each shape's least square.
    fn grow(
        &mut self,
        squares: &mut BTreeSet<Square>,
        mut untried: Vec<Square>,
        offered: &mut Vec<Square>,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        while squares.len() < self.polyominoes.len()
            && let Some(square) = untried.pop()
        {
            budget.advance("counting polyominoes", self.total(), None)?;
            squares.insert(square);
            self.test(squares);
            let before = offered.len();
            for neighbour in square.neighbours() {
                if neighbour > Square(0, 0) && !offered.contains(&neighbour) {
                    offered.push(neighbour);
                }
            }
            self.grow(squares, [&untried, &offered[before..]].concat(), offered, budget)?;
            offered.truncate(before);
            squares.remove(&square);
        }
        Ok(())
    }

    fn test(&mut self, squares: &BTreeSet<Square>) {
        let count = Body::polyomino(squares).expect("each square was a neighbour").count;
        self.polyominoes[squares.len() - 1] += 1;
        for finding in &mut self.findings {
            if finding.inequality.form(0).slack(count) < 0 {
                finding.failures += 1;
                if finding.witness.as_ref().is_none_or(|smallest| squares.len() < smallest.len()) {
                    finding.witness = Some(squares.clone());
                }
            }
        }
    }
}
