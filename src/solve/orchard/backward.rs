//! Working back from the end of the game, one level at a time.
//!
//! A *cell* is all positions with the same fruit and raven steps left, and its *level* is their
//! sum. A cell depends on two of the level before: the one with a raven step less, which it
//! overwrites in place, and the one *below*, with a fruit less. So only one level is ever held,
//! and a game with a short raven path, or little fruit, needs only a thin slice of its positions.
//!
//! Mean lengths obey the same recurrence as the chance of winning, with one more term. A position
//! with `m` live faces among `D` lasts `D / m` rolls on average, whichever way it is left. Those
//! rolls count in full towards the length, and times the chance of winning towards the length of
//! won games. Lengths are scaled by one step more than chances, to clear that `m`.

use std::collections::VecDeque;
use std::sync::Arc;

use num_bigint::BigUint;

use super::basket::{Chooser, Picks, unfinished};
use super::lattice::Lattice;
use super::policy::Policy;
use super::scale::{Faces, Scale};
use super::size::{Extra, Plan};
use super::step::{Step, Weights, update_pick_layers};
use crate::budget::{Budget, Stopped};
use crate::exact::Fraction;
use crate::rules::orchard::Variant;
use crate::solve::digits::Column;
use crate::solve::reduce::fraction;

/// A line is shared among threads only if it has this many cells, to repay copying one, and this
/// many chunks, to repay waking them.
const SHARED_CELLS: usize = 8;
const SHARED_CHUNKS: usize = 25_000;

/// What can be worked out for each position. Asking for one gives the earlier ones too.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Quantity {
    /// The chance of winning.
    Win,
    /// The mean number of rolls.
    Rolls,
    /// The mean number of rolls, counting a lost game as none.
    RollsWon,
}

/// The scaled values of one cell. The start's has a single row.
#[derive(Clone)]
pub(super) struct Cell {
    pub fruit: usize,
    pub raven: u32,
    /// For each quantity, its values with 0, 1... picks still to make, short of a whole basket.
    values: Vec<Vec<Column>>,
    /// The picks that lead into each of those layers from the grade above.
    pub picks: Vec<Picks>,
    /// The rows that those picks end on, where they were searched for.
    landings: Vec<Vec<u32>>,
    /// The scaled value of 1, in a single row.
    certain: Arc<Column>,
}

impl Cell {
    /// The values of `quantity` with 0, 1... picks still to make.
    pub fn layers(&self, quantity: Quantity) -> &[Column] {
        &self.values[quantity as usize]
    }

    /// The scaled value of `quantity` in `row`, when the die is to be rolled.
    pub fn get(&self, quantity: Quantity, row: usize) -> BigUint {
        self.layers(quantity)[0].get(row)
    }

    /// The chance of winning in `row`, with `picks` still to make.
    pub fn chance(&self, picks: usize, row: usize) -> Fraction {
        fraction(&self.layers(Quantity::Win)[picks].get(row), &self.certain())
    }

    /// What chances of winning in this cell are multiplied by.
    pub fn certain(&self) -> BigUint {
        self.certain.get(0)
    }
}

pub(super) struct Solver<'a> {
    pub variant: &'a Variant,
    pub lattice: Lattice,
    pub scale: Scale,
    /// The raven steps that make a difference.
    pub ravens: u32,
    quantities: usize,
    /// Bits that a scaled length needs beyond a scaled chance.
    headroom: u64,
    roll: Vec<Weights>,
    pick: Vec<Weights>,
    /// Multiplies by one step of the scale.
    grow: [Weights; 1],
    pub chooser: Chooser,
}

impl<'a> Solver<'a> {
    /// Prepares to work out `upto` and the quantities before it, if the budget admits that.
    pub fn new(
        plan: Plan<'a>,
        upto: Quantity,
        extra: Extra,
        budget: &Budget,
    ) -> Result<Self, Stopped> {
        let (variant, ravens, quantities) = (plan.variant, plan.ravens(), upto as usize + 1);
        plan.admit(quantities, extra, budget)?;
        let (lattice, scale) = plan.build(budget)?;

        let sides = if upto == Quantity::Win { 0 } else { variant.die.sides() };
        let longest = u128::from(sides) * u128::from(variant.total_fruit() + u64::from(ravens));
        let roll = |kind: &Faces| {
            let (live, shares) = (scale.live(kind), kind.shares);
            let multiplier = scale.step.over((live * shares).max(1), (live + sides) * shares);
            Weights { own: scale.raven, shares, multiplier }
        };
        Ok(Self {
            variant,
            ravens,
            quantities,
            headroom: longest.checked_ilog2().map_or(0, |log| u64::from(log) + 1 + scale.bits(1)),
            roll: scale.kinds.iter().map(roll).collect(),
            pick: Weights::for_picks(&scale, &scale.step),
            grow: [Weights { own: 1, shares: 1, multiplier: scale.step.over(1, 1) }],
            chooser: Chooser::new(variant, &lattice),
            lattice,
            scale,
        })
    }

    /// Shows `visit` every cell, level by level, and returns the start's.
    pub fn run(&self, budget: &Budget, mut visit: impl FnMut(&Cell)) -> Result<Cell, Stopped> {
        let grades = &self.lattice.grades;
        let (top, ravens) = (grades.len() as u64 - 1, u64::from(self.ravens));
        let cost =
            |fruit: usize, raven: u64| grades[fruit].rows() as f64 * (fruit as u64 + raven) as f64;
        let total: f64 = (0..grades.len()).map(|fruit| cost(fruit, ravens.div_ceil(2))).sum();
        let (mut done, total) = (0.0, total * ravens as f64);

        let mut certain = Arc::new(Column::multiples(&1u8.into(), [1].into_iter(), 1));
        // The cells of a level, from the least fruit to the most.
        let mut cells = VecDeque::new();
        for level in 1..=top + ravens {
            let grow = Step::still(&grades[0], &self.grow);
            grow.apply(Arc::make_mut(&mut certain), self.scale.bits(level), budget)?;
            if level <= top + 1 {
                cells.push_back(self.lost(level as usize - 1, &certain));
            }
            // A cell whose raven is at the start has one last use: to be below another.
            let below = if level > ravens { cells.pop_front() } else { None };
            let line = cells.make_contiguous();
            self.advance_line(line, below.as_ref(), &certain, None, budget)?;
            for cell in line {
                visit(cell);
                done += cost(cell.fruit, cell.raven.into());
            }
            budget.advance("solving", done.min(total) as u64, Some(total as u64))?;
        }
        Ok(cells.pop_back().expect("the last level is the start's cell"))
    }

    /// The start's cell, and the picks made throughout the game.
    pub fn run_recording(&self, budget: &Budget) -> Result<(Cell, Policy), Stopped> {
        let mut policy = Policy::default();
        let start = self.run(budget, |cell| policy.record(cell))?;
        Ok((start, policy))
    }

    /// The cell with `fruit` left when the raven has arrived.
    fn lost(&self, fruit: usize, certain: &Arc<Column>) -> Cell {
        let rows = self.lattice.grades[fruit].rows();
        let zeros = |quantity| vec![Column::zeros(rows, self.bits(quantity, fruit as u64 + 1))];
        let values = [Quantity::Win, Quantity::Rolls, Quantity::RollsWon]
            .into_iter()
            .take(self.quantities)
            .map(zeros)
            .collect();
        let (picks, landings) = (Vec::new(), Vec::new());
        Cell { fruit, raven: 0, values, picks, landings, certain: certain.clone() }
    }

    /// Advances consecutive cells, from the top down so that each finds the one below unchanged.
    /// A long line is halved among `threads`, the upper half working from a copy of its `below`.
    fn advance_line(
        &self,
        mut line: &mut [Cell],
        below: Option<&Cell>,
        certain: &Arc<Column>,
        threads: Option<usize>,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        let chunks = |cell: &Cell| cell.values.iter().flatten().map(Column::chunks).sum::<usize>();
        let work: usize = line.iter().map(chunks).sum();
        if line.len() >= SHARED_CELLS
            && work >= SHARED_CHUNKS
            && let threads @ 2.. = threads.unwrap_or_else(rayon::current_num_threads)
        {
            let mut lower_share = (work / threads * (threads / 2)) as isize;
            let fits = |cell: &&Cell| {
                lower_share -= chunks(cell) as isize;
                lower_share >= 0
            };
            let middle = line.iter().take_while(fits).count().max(1);
            let (lower, upper) = line.split_at_mut(middle);
            let between = lower[middle - 1].clone();
            let half = |line, below, threads| {
                self.advance_line(line, below, certain, Some(threads), budget)
            };
            let (lower, upper) = rayon::join(
                || half(lower, below, threads / 2),
                || half(upper, Some(&between), threads.div_ceil(2)),
            );
            return lower.and(upper);
        }
        while let Some((cell, rest)) = line.split_last_mut() {
            self.advance(cell, rest.last().or(below), certain, budget)?;
            line = rest;
        }
        Ok(())
    }

    /// Moves the raven of `cell` a step further off. Only the won cell has none `below`.
    fn advance(
        &self,
        cell: &mut Cell,
        below: Option<&Cell>,
        certain: &Arc<Column>,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        (cell.raven, cell.certain) = (cell.raven + 1, certain.clone());
        match below {
            Some(below) => self.update_values(cell, below, budget)?,
            None => cell.values[Quantity::Win as usize][0].clone_from(certain),
        }
        if let Some(above) = self.lattice.grades.get(cell.fruit + 1) {
            let landings = below.map_or(&[][..], |below| &below.landings);
            let wins = cell.layers(Quantity::Win);
            (cell.picks, cell.landings) =
                self.chooser.choose(cell.fruit + 1, above, wins, landings, budget)?;
        }
        Ok(())
    }

    fn update_values(&self, cell: &mut Cell, below: &Cell, budget: &Budget) -> Result<(), Stopped> {
        let grade = &self.lattice.grades[cell.fruit];
        let level = cell.fruit as u64 + u64::from(cell.raven);
        let (roll, pick) = (Step::still(grade, &self.roll), Step::still(grade, &self.pick));
        let (wins, lengths) = cell.values.split_first_mut().expect("chances are always worked out");
        let update = |quantity, layers: &mut Vec<Column>, counted_for: Option<&Column>| {
            let below_layers = below.layers(quantity);
            let rolls_here = counted_for.map(|games| (games.rows(), self.variant.die.sides()));
            let bits = self.bits(quantity, level);
            Step { beside: rolls_here.as_slice(), ..roll }
                .with_fruit(&below.picks, below_layers, self.scale.basket)
                .apply(&mut layers[0], bits, budget)?;
            let picks = unfinished(&below.picks, self.variant);
            update_pick_layers(layers, pick, picks, below_layers, bits, budget)
        };
        update(Quantity::Win, wins, None)?;
        let games = [(Quantity::Rolls, &*cell.certain), (Quantity::RollsWon, &wins[0])];
        for ((quantity, games), layers) in games.into_iter().zip(lengths) {
            update(quantity, layers, Some(games))?;
        }
        Ok(())
    }

    fn bits(&self, quantity: Quantity, level: u64) -> u64 {
        self.scale.bits(level) + if quantity == Quantity::Win { 0 } else { self.headroom }
    }
}
