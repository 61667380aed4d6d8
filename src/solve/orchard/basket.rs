//! Choosing trees for the basket, a grade at a time.
//!
//! The chances in a column share one scale, so they compare as whole numbers. Their leading bits
//! are read once, and the whole numbers are compared only where those are too close to tell.

use std::cmp::{Ordering, Reverse};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::lattice::{Edge, Grade, Lattice};
use crate::budget::{Budget, Stopped};
use crate::rules::orchard::{Strategy, Variant};
use crate::solve::digits::{Column, LEAD_ERROR};
use crate::solve::parallel::for_each_span;

/// How many rows a thread chooses for at a time.
const SPAN: usize = 1 << 16;

/// How one pick is made in each position of a grade.
#[derive(Clone, PartialEq)]
pub(super) enum Picks {
    /// For each row, the index of the edge taken.
    Chosen(Arc<Vec<u16>>),
    /// Every tree with fruit is equally likely.
    Random,
}

impl Picks {
    fn fullest(grade: &Grade) -> Self {
        Self::by_least(grade, |edge| Reverse(edge.fruit))
    }

    fn emptiest(grade: &Grade) -> Self {
        Self::by_least(grade, |edge| edge.fruit)
    }

    fn by_least<K: Ord>(grade: &Grade, key: impl Fn(&Edge) -> K) -> Self {
        let least = |row| (0..).zip(grade.edges(row)).min_by_key(|(_, edge)| key(edge));
        let chosen = (0..grade.rows()).map(|row| least(row).map_or(0, |(index, _)| index));
        Self::Chosen(Arc::new(chosen.collect()))
    }

    /// The edge taken in `row`, unless it is left to chance.
    #[inline]
    pub fn edge<'a>(&self, grade: &'a Grade, row: usize) -> Option<&'a Edge> {
        match self {
            Self::Chosen(chosen) => Some(&grade.edges(row)[usize::from(chosen[row])]),
            Self::Random => None,
        }
    }
}

/// Makes a strategy's picks.
pub(super) struct Chooser {
    /// The fruit that a basket takes, if one can be rolled.
    basket: usize,
    /// Each grade's picks, under a strategy that ignores the chances.
    fixed: Vec<Picks>,
    /// Otherwise, how a chance compares with those it is preferred to.
    prefer: Ordering,
    tied: AtomicBool,
}

impl Chooser {
    pub fn new(variant: &Variant, lattice: &Lattice) -> Self {
        let fixed = match variant.strategy {
            Strategy::Optimal | Strategy::Worst => Vec::new(),
            Strategy::Fullest => lattice.grades.iter().map(Picks::fullest).collect(),
            Strategy::Emptiest => lattice.grades.iter().map(Picks::emptiest).collect(),
            Strategy::Random => vec![Picks::Random; lattice.grades.len()],
        };
        Self {
            basket: if variant.has_basket() { variant.basket as usize } else { 0 },
            fixed,
            prefer: if variant.strategy == Strategy::Worst {
                Ordering::Less
            } else {
                Ordering::Greater
            },
            tied: AtomicBool::new(false),
        }
    }

    /// The picks from `grade`, which has `fruit` left, into each layer of `wins`, and the rows that
    /// the basket then ends on. `landings` are those rows for the picks from the grade below.
    pub fn choose(
        &self,
        fruit: usize,
        grade: &Grade,
        wins: &[Column],
        landings: &[Vec<u32>],
        budget: &Budget,
    ) -> Result<(Vec<Picks>, Vec<Vec<u32>>), Stopped> {
        let wins = &wins[..wins.len().min(self.basket)];
        if let Some(picks) = self.fixed.get(fruit) {
            return Ok((vec![picks.clone(); wins.len()], Vec::new()));
        }
        let (mut all_picks, mut all_landings) = (Vec::new(), Vec::new());
        for (left, after) in wins.iter().enumerate() {
            let landings = left.checked_sub(1).map(|index| landings[index].as_slice());
            let search = Search { chooser: self, after, landings };
            let picks = search.picks(grade, budget)?;
            if left + 1 < self.basket {
                let landing = |row| picks.edge(grade, row).map_or(0, |edge| search.landing(edge));
                all_landings.push((0..grade.rows()).map(landing).collect());
            }
            all_picks.push(picks);
        }
        Ok((all_picks, all_landings))
    }

    /// Whether different moves on like trees have tied, so that the tie rule tells them apart.
    pub fn met_a_tie(&self) -> bool {
        self.tied.load(Relaxed)
    }
}

/// The search for the picks that lead to the best or worst chances.
struct Search<'a> {
    chooser: &'a Chooser,
    /// The chances of winning in the grade below, once the pick is made.
    after: &'a Column,
    /// For each of those, the row that the rest of the basket ends on, if it has more picks.
    /// Picks that end on the same row are the same move in another order.
    landings: Option<&'a [u32]>,
}

impl Search<'_> {
    fn picks(&self, grade: &Grade, budget: &Budget) -> Result<Picks, Stopped> {
        let mut leads = self.after.leads();
        if self.chooser.prefer == Ordering::Less {
            leads.iter_mut().for_each(|lead| *lead = u64::MAX / 2 - *lead);
        }
        let mut chosen = vec![0; grade.rows()];
        for_each_span(&mut chosen, SPAN, budget, |first, span| {
            let (grade, leads) = (grade.view(), leads.as_slice());
            for (row, choice) in (first..).zip(span) {
                *choice = self.pick(grade.edges(row), leads) as u16;
            }
        })?;
        Ok(Picks::Chosen(Arc::new(chosen)))
    }

    /// The row that the basket ends on if it starts with `edge`.
    fn landing(&self, edge: &Edge) -> u32 {
        self.landings.map_or(edge.to, |landings| landings[edge.to as usize])
    }

    /// The first of the preferred edges. Leading bits, greater being preferred, nearly always tell.
    #[inline]
    fn pick(&self, edges: &[Edge], leads: &[u64]) -> usize {
        let (mut best, mut best_lead, mut tied) = (0, leads[edges[0].to as usize], false);
        for (index, edge) in edges.iter().enumerate().skip(1) {
            let lead = leads[edge.to as usize];
            if lead + LEAD_ERROR <= best_lead {
                continue;
            }
            let leader = &edges[best];
            if lead < best_lead + LEAD_ERROR {
                if self.landing(edge) == self.landing(leader) {
                    continue;
                }
                let order = self.after.compare(edge.to as usize, leader.to as usize);
                if order != self.chooser.prefer {
                    tied |= order.is_eq() && edge.group == leader.group;
                    continue;
                }
            }
            (best, best_lead, tied) = (index, lead, false);
        }
        if tied {
            self.chooser.tied.store(true, Relaxed);
        }
        best
    }
}

/// Those of a grade's `picks` that come after the first of a basket.
pub(super) fn unfinished<'a>(picks: &'a [Picks], variant: &Variant) -> &'a [Picks] {
    &picks[..picks.len().min(variant.basket.saturating_sub(1) as usize)]
}
