//! The state of the game roll by roll.
//!
//! For anything that can be read off a position, such as "is won" or "fruit left", its mean after
//! `n + 1` rolls is the die's average of its means after `n` rolls from the next positions. Times
//! `sides^n` those are whole numbers, so a roll is one more [`Step`]. Random picks divide by the
//! number of trees too, which a further factor for each fruit left clears.
//!
//! Usually no pick depends on the raven. The fruit can then be followed alone, on a die without
//! the raven's faces, and the raven added by counting: `n` rolls with `j` ravens among them are
//! `n - j` rolls of that die, in `C(n, j)` orders. Otherwise each raven step has its own values.

use num_bigint::BigUint;

use super::backward::Solver;
use super::basket::{Policy, unfinished};
use super::lattice::{Edge, Grade};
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

/// The means of some measures after 0, 1, 2... rolls, as numerators over a common denominator.
pub(super) struct Timeline<'a> {
    die: Die<'a>,
    tracks: Vec<Track>,
    rolls: u64,
    denominator: BigUint,
}

/// One measure over time.
enum Track {
    /// Values by raven steps left, from 0, and then by grade.
    Watched(Vec<Vec<Column>>),
    Counted(Counted),
}

/// A measure whose raven is added by counting.
struct Counted {
    measure: Measure,
    /// Values by grade, on the die without the raven.
    grades: Vec<Column>,
    /// The start's value after each number of rolls of that die.
    history: Vec<BigUint>,
    /// The part of the mean that comes from games in which the raven has arrived.
    frozen: BigUint,
}

impl<'a> Timeline<'a> {
    /// Follows `measures`, of which the first two are [`Measure::Won`] and [`Measure::Lost`].
    pub fn new(solver: &'a Solver<'a>, policy: &'a Policy, measures: &[Measure]) -> Self {
        let die = Die::new(solver, policy);
        let track = |&measure: &Measure| {
            if policy.watches_raven() {
                let layers = (0..=solver.ravens).map(|raven| die.values(measure, raven == 0));
                return Track::Watched(layers.collect());
            }
            let grades =
                if measure == Measure::Lost { Vec::new() } else { die.values(measure, false) };
            let history = Vec::from_iter(grades.last().map(|start| start.get(0)));
            Track::Counted(Counted { measure, grades, history, frozen: BigUint::ZERO })
        };
        let tracks = measures.iter().map(track).collect();
        let denominator = die.per_fruit.value().pow(solver.variant.total_fruit() as u32);
        Self { die, tracks, rolls: 0, denominator }
    }

    pub fn denominator(&self) -> &BigUint {
        &self.denominator
    }

    /// Each measure's numerator after the rolls so far.
    pub fn numerators(&self) -> Vec<BigUint> {
        let (n, faces) = (self.rolls, self.die.solver.scale.raven);
        let mut orders = vec![BigUint::from(1u8)];
        for ravens in 1..=n.min(u64::from(self.die.solver.ravens) - 1) {
            orders.push(&orders[orders.len() - 1] * (n + 1 - ravens) * faces / ravens);
        }
        let numerator = |track: &Track| match track {
            Track::Watched(layers) => layers.last().and_then(|g| g.last()).expect("a start").get(0),
            Track::Counted(Counted { history, frozen, .. }) => {
                orders.iter().zip(history.iter().rev()).map(|(a, b)| a * b).sum::<BigUint>()
                    + frozen
            }
        };
        self.tracks.iter().map(numerator).collect()
    }

    pub fn roll(&mut self, budget: &Budget) -> Result<(), Stopped> {
        let Solver { variant, scale, ravens, .. } = self.die.solver;
        let sides = variant.die.sides();
        self.rolls += 1;
        self.denominator *= sides;

        // The raven arrives on this roll if it is his last, after `others` rolls that were not his.
        let arrival = self.rolls.checked_sub((*ravens).into()).map(|others| {
            let before = |count: u64| BigUint::from(count);
            let orders = num_integer::binomial(before(self.rolls - 1), before(others));
            (others as usize, orders * BigUint::from(scale.raven).pow(*ravens))
        });
        let mut won = BigUint::ZERO;
        for track in &mut self.tracks {
            match track {
                Track::Watched(layers) => self.die.roll_watched(layers, self.rolls, budget)?,
                Track::Counted(Counted { measure, grades, history, frozen }) => {
                    *frozen *= sides;
                    if let Some((others, orders)) = &arrival {
                        let value = match measure {
                            Measure::Lost => self.die.certain_without_raven(*others) - &won,
                            _ => history[*others].clone(),
                        };
                        *frozen += orders * &value;
                        won = value;
                    }
                    if *measure != Measure::Lost {
                        self.die.roll(grades, 1, None, self.rolls, budget)?;
                        history.push(grades[grades.len() - 1].get(0));
                    }
                }
            }
        }
        Ok(())
    }
}

/// The die's effect on a column for each grade.
struct Die<'a> {
    solver: &'a Solver<'a>,
    policy: &'a Policy,
    /// The factor for each fruit left, which is 1 unless picks are random.
    per_fruit: CommonMultiple,
    /// Weights that keep the wasted rolls' share of a value.
    stay: Vec<Weights>,
    /// Weights for taking a fruit, where that needs a multiplier.
    take: Vec<Weights>,
    pick: Vec<Weights>,
    /// Upper bounds on the bits gained by a roll and by a fruit, in 256ths.
    roll_bits: u64,
    fruit_bits: u64,
}

impl<'a> Die<'a> {
    fn new(solver: &'a Solver<'a>, policy: &'a Policy) -> Self {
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
        Self {
            solver,
            policy,
            stay: scale.kinds.iter().map(stay).collect(),
            take: scale.kinds.iter().map(take).collect(),
            pick: Weights::for_picks(scale, &per_fruit),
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
    fn values(&self, measure: Measure, raven_is_in: bool) -> Vec<Column> {
        let mut scale = BigUint::from(1u8);
        let column = |(fruit, grade): (usize, &Grade)| {
            let values = (0..grade.rows()).map(|row| measure.of(grade.edges(row), raven_is_in));
            let column = Column::multiples(&scale, values, self.bits(fruit, 0));
            scale *= self.per_fruit.value();
            column
        };
        self.solver.lattice.grades.iter().enumerate().map(column).collect()
    }

    /// The start's scaled value of 1, after `rolls` rolls of the die without the raven.
    fn certain_without_raven(&self, rolls: usize) -> BigUint {
        let Solver { variant, scale, .. } = self.solver;
        BigUint::from(variant.die.sides() - scale.raven).pow(rolls as u32)
            * self.per_fruit.value().pow(variant.total_fruit() as u32)
    }

    fn roll_watched(
        &self,
        layers: &mut [Vec<Column>],
        rolls: u64,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        for raven in (1..layers.len()).rev() {
            let (nearer, own) = layers.split_at_mut(raven);
            self.roll(&mut own[0], raven as u32, nearer.last().map(Vec::as_slice), rolls, budget)?;
        }
        let sides = self.solver.variant.die.sides();
        let over = |_| Weights { own: sides, shares: 1, multiplier: Multiplier::new([], sides) };
        let over: Vec<Weights> = self.stay.iter().map(over).collect();
        for (fruit, column) in layers[0].iter_mut().enumerate() {
            let still = Step::still(&self.solver.lattice.grades[fruit], &over);
            still.apply(column, self.bits(fruit, rolls), budget)?;
        }
        Ok(())
    }

    /// Makes roll number `rolls` in `grades`. The raven's faces lead to `nearer`, if they count.
    fn roll(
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
