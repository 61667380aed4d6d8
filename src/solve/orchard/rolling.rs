//! Carrying a measure forward by one roll, wasted or not.
//!
//! For anything that can be read off a position, such as "is won" or "fruit left", its mean after
//! `n + 1` rolls is the die's average of its means after `n` rolls from the next positions. Times
//! `sides^n` those are whole numbers, so a roll is one more [`Step`]. Random picks divide by the
//! number of trees too, which a further factor for each fruit left clears.

use num_bigint::BigUint;

use super::backward::Solver;
use super::basket::unfinished;
use super::lattice::{Edge, Grade};
use super::policy::Policy;
use super::scale::{Faces, log2_in_256ths};
use super::step::{Step, Weights, update_pick_layers};
use crate::budget::{Budget, Stopped};
use crate::solve::digits::{Column, CommonMultiple, Multiplier};

/// Something that can be read off a position.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Measure {
    /// 1 if the game is won.
    Won,
    /// 1 if the game is lost.
    Lost,
    /// The fruit left.
    Fruit,
    /// How many trees hold this much fruit, which is not 0.
    Holding(u32),
}

impl Measure {
    fn of(self, edges: &[Edge], raven_is_in: bool) -> u32 {
        let trees = edges.iter().map(|edge| (u32::from(edge.trees), edge.fruit));
        match self {
            Self::Won => edges.is_empty().into(),
            Self::Lost => (raven_is_in && !edges.is_empty()).into(),
            Self::Fruit => trees.map(|(trees, fruit)| trees * fruit).sum(),
            Self::Holding(held) => trees.filter(|&(_, f)| f == held).map(|(trees, _)| trees).sum(),
        }
    }
}

/// The die's effect on a column for each grade.
pub(super) struct Roller<'a> {
    solver: &'a Solver<'a>,
    policy: &'a Policy,
    /// The factor for each fruit left, which is 1 unless picks are random.
    per_fruit: CommonMultiple,
    /// Weights that keep the wasted rolls' share of a value.
    stay: Vec<Weights>,
    /// Weights for taking a fruit, where that needs a multiplier.
    take: Vec<Weights>,
    pick: Vec<Weights>,
    /// Weights for a game that the raven has ended, in which every roll is wasted.
    over: Vec<Weights>,
    /// Upper bounds on the bits gained by a roll and by a fruit, in 256ths.
    roll_bits: u64,
    fruit_bits: u64,
}

impl<'a> Roller<'a> {
    pub fn new(solver: &'a Solver<'a>, policy: &'a Policy) -> Self {
        let (scale, sides) = (&solver.scale, solver.variant.die.sides());
        let per_fruit = CommonMultiple::of(scale.kinds[1..].iter().map(|kind| kind.shares));
        let stay = |kind: &Faces| {
            let live = if kind.shares == 0 { scale.raven } else { scale.live(kind) };
            Weights { own: sides - live, shares: 1, multiplier: Multiplier::new([], sides + 1) }
        };
        let take = |&Faces { shares, .. }| Weights {
            own: 0,
            shares,
            multiplier: per_fruit.over(shares.max(1), sides * shares),
        };
        let over = |_| Weights { own: sides, shares: 1, multiplier: Multiplier::new([], sides) };
        Self {
            solver,
            policy,
            stay: scale.kinds.iter().map(stay).collect(),
            take: scale.kinds.iter().map(take).collect(),
            pick: Weights::for_picks(scale, &per_fruit),
            over: scale.kinds.iter().map(over).collect(),
            roll_bits: log2_in_256ths(&sides.into()),
            fruit_bits: log2_in_256ths(per_fruit.value()),
            per_fruit,
        }
    }

    /// A number of bits that holds any measure with `fruit` left, after `rolls` rolls.
    fn bits(&self, fruit: usize, rolls: u64) -> u64 {
        let scale = (rolls * self.roll_bits + fruit as u64 * self.fruit_bits) / 256 + 1;
        scale + u64::from((fruit + 1).ilog2()) + 1
    }

    /// A measure before any roll, by grade.
    pub fn values(&self, measure: Measure, raven_is_in: bool) -> Vec<Column> {
        let mut scale = BigUint::from(1u8);
        let column = |(fruit, grade): (usize, &Grade)| {
            let values = (0..grade.rows()).map(|row| measure.of(grade.edges(row), raven_is_in));
            let column = Column::multiples(&scale, values, self.bits(fruit, 0));
            scale *= self.per_fruit.value();
            column
        };
        self.solver.lattice.grades.iter().enumerate().map(column).collect()
    }

    /// The start's scaled value of 1, before any roll.
    pub fn certain(&self) -> BigUint {
        self.per_fruit.value().pow(self.solver.variant.total_fruit() as u32)
    }

    /// Makes roll number `rolls` in `layers`, which go by raven steps left from 0.
    pub fn roll_watched(
        &self,
        layers: &mut [Vec<Column>],
        rolls: u64,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        for raven in (1..layers.len()).rev() {
            let (nearer, own) = layers.split_at_mut(raven);
            self.roll(&mut own[0], raven as u32, nearer.last().map(Vec::as_slice), rolls, budget)?;
        }
        for (fruit, column) in layers[0].iter_mut().enumerate() {
            let still = Step::still(&self.solver.lattice.grades[fruit], &self.over);
            still.apply(column, self.bits(fruit, rolls), budget)?;
        }
        Ok(())
    }

    /// Makes roll number `rolls` in `grades`. The raven's faces lead to `nearer`, if they count.
    pub fn roll(
        &self,
        grades: &mut [Column],
        raven: u32,
        nearer: Option<&[Column]>,
        rolls: u64,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        let Solver { lattice, scale, variant, .. } = self.solver;
        let mut below: Vec<Column> = Vec::new();
        for (fruit, (column, grade)) in grades.iter_mut().zip(&lattice.grades).enumerate() {
            let bits = self.bits(fruit, rolls);
            let picks = if fruit == 0 { &[] } else { self.policy.picks(fruit, raven) };
            let mut before = vec![column.clone()];
            let (pick, later) = (Step::still(grade, &self.pick), unfinished(picks, variant));
            update_pick_layers(&mut before, pick, later, &below, bits, budget)?;

            let raven_term = nearer.map(|nearer| (nearer[fruit].rows(), scale.raven));
            let stay = Step { beside: raven_term.as_slice(), ..Step::still(grade, &self.stay) };
            if fruit == 0 {
                stay.apply(column, bits, budget)?;
            } else if self.fruit_bits == 0 {
                stay.with_fruit(picks, &below, scale.basket).apply(column, bits, budget)?;
            } else {
                let mut taken = Column::zeros(grade.rows(), bits);
                let take = Step::still(grade, &self.take).with_fruit(picks, &below, scale.basket);
                take.apply(&mut taken, bits, budget)?;
                let beside = Vec::from_iter(raven_term.into_iter().chain([(taken.rows(), 1)]));
                Step { beside: &beside, ..stay }.apply(column, bits, budget)?;
            }
            below = before;
        }
        budget.check()
    }
}
