//! The orchard by its plain rules, with no symmetry and no scaling: what the tuned solver is held to.

use std::collections::HashMap;

use itertools::Itertools;
use ludex::budget::Budget;
use ludex::exact::Fraction;
use ludex::rules::chance::ChanceGame;
use ludex::rules::orchard::{Action, Die, Orchard, Position, Strategy, Variant};
use ludex::solve::chance::{Solution, solve};
use num_rational::BigRational;
use num_traits::{One, Zero};
use proptest::prelude::{Just, Strategy as Generator, prop, prop_oneof};

/// The orchard with every tree told apart.
pub struct Unreduced {
    pub orchard: Orchard,
    pub start: Position,
}

impl Unreduced {
    pub fn new(orchard: &Orchard) -> Self {
        Self { orchard: orchard.clone(), start: orchard.start() }
    }
}

impl ChanceGame for Unreduced {
    type Position = Position;
    type Action = Action;

    const NAME: &'static str = "unreduced-orchard";

    fn start(&self) -> Position {
        self.start.clone()
    }

    fn is_won(&self, position: &Position) -> bool {
        self.orchard.is_won(position)
    }

    fn actions(&self, position: &Position) -> Vec<Action> {
        self.orchard.actions(position)
    }

    fn outcomes(&self, position: &Position, action: &Action) -> Vec<(u64, Position)> {
        self.orchard.outcomes(position, action)
    }
}

pub struct Plain<'a> {
    game: &'a Unreduced,
    solution: Solution<'a, Unreduced>,
}

/// The chance of each position.
pub type Mass = HashMap<Position, BigRational>;

impl<'a> Plain<'a> {
    pub fn new(game: &'a Unreduced) -> Self {
        Self { game, solution: solve(game, game.orchard.query(), &Budget::default()).unwrap() }
    }

    pub fn win(&self) -> &Fraction {
        self.solution.win()
    }

    /// The chance of winning from a position, if play can reach it.
    pub fn value(&self, position: &Position) -> Option<&Fraction> {
        self.solution.value(position)
    }

    pub fn after_taking(&self, position: &Position, tree: usize) -> &Fraction {
        let mut next = position.clone();
        next.take(tree);
        self.value(&next).unwrap()
    }

    /// Every position that play can reach with a fruit to choose.
    pub fn choosing_positions(&self) -> Vec<Position> {
        let Variant { fruit, raven, basket, .. } = self.game.orchard.variant();
        let heaps = fruit.iter().map(|&most| 0..=most).multi_cartesian_product();
        let all = itertools::iproduct!(heaps, 1..=*raven, 1..=*basket);
        let all = all.map(|(fruit, raven, picks)| Position { fruit, raven, picks });
        all.filter(|position| !self.is_over(position) && self.value(position).is_some()).collect()
    }

    fn is_over(&self, position: &Position) -> bool {
        self.game.is_won(position) || position.raven == 0
    }

    /// Where one roll, and any picks that it brings, lead. Ties go to the first tree.
    fn after_roll(&self, position: &Position) -> Mass {
        let mut ends = Mass::new();
        let mut pending = vec![(position.clone(), Action::Roll, BigRational::one())];
        while let Some((position, action, chance)) = pending.pop() {
            let outcomes = self.game.outcomes(&position, &action);
            let total: u64 = outcomes.iter().map(|(weight, _)| weight).sum();
            for (weight, next) in outcomes.into_iter().filter(|(weight, _)| *weight > 0) {
                let chance = &chance * BigRational::new(weight.into(), total.into());
                if next.picks == 0 || self.is_over(&next) {
                    *ends.entry(next).or_default() += chance;
                    continue;
                }
                let attains = |action: &Action| match action {
                    Action::Take(tree) => {
                        Some(self.after_taking(&next, *tree)) == self.value(&next)
                    }
                    _ => true,
                };
                let action = self.game.actions(&next).into_iter().find(attains).unwrap();
                pending.push((next, action, chance));
            }
        }
        ends
    }

    /// The chance of each position after 0, 1, ... `rolls` rolls.
    pub fn masses(&self, rolls: usize) -> Vec<Mass> {
        let next = |mass: &Mass| {
            let mut after = Mass::new();
            for (position, chance) in mass {
                let stay = || Mass::from([(position.clone(), BigRational::one())]);
                let ends = if self.is_over(position) { stay() } else { self.after_roll(position) };
                for (end, share) in ends {
                    *after.entry(end).or_default() += chance * share;
                }
            }
            Some(after)
        };
        let start = Mass::from([(self.game.start(), BigRational::one())]);
        std::iter::successors(Some(start), next).take(rolls + 1).collect()
    }

    /// The mean rolls from the start, and the same with lost games counted as none.
    pub fn mean_rolls(&self) -> [BigRational; 2] {
        self.means(&self.game.start(), &mut HashMap::new())
    }

    fn means(
        &self,
        position: &Position,
        known: &mut HashMap<Position, [BigRational; 2]>,
    ) -> [BigRational; 2] {
        if self.is_over(position) {
            return [BigRational::zero(), BigRational::zero()];
        }
        if let Some(means) = known.get(position) {
            return means.clone();
        }
        let mut ends = self.after_roll(position);
        let leaves = BigRational::one() - ends.remove(position).unwrap_or_default();
        let mut means = [BigRational::one(), (**self.value(position).unwrap()).clone()];
        for (end, chance) in ends {
            for (mean, later) in means.iter_mut().zip(self.means(&end, known)) {
                *mean += &chance * later;
            }
        }
        let means = means.map(|mean| mean / &leaves);
        known.insert(position.clone(), means.clone());
        means
    }
}

/// Small games of every shape: like and unlike trees, bare ones, missing faces, and dice heavy
/// enough to need several passes or the scalar sum.
pub fn orchards(most_fruit: u32) -> impl Generator<Value = Orchard> {
    let faces = || prop_oneof![12 => Just(1u32), 6 => Just(2), 3 => 0..4u32, 1 => 900..1000u32];
    let huge = prop_oneof![20 => 0..2u32, 1 => 2_000_000_000..u32::MAX];
    let trees = prop::collection::vec((0..=most_fruit, faces()), 1..=4);
    let strategies = [
        Strategy::Optimal,
        Strategy::Worst,
        Strategy::Fullest,
        Strategy::Emptiest,
        Strategy::Random,
    ];
    let basket = prop_oneof![4 => 1..3u32, 1 => 0..6u32];
    let raven_faces = prop_oneof![6 => faces(), 1 => Just(0)];
    let parts = (
        trees,
        1..=3u32,
        basket,
        (faces(), raven_faces, huge),
        prop::sample::select(strategies.to_vec()),
    );
    parts.prop_filter_map("not a game", |(trees, raven, basket, others, strategy)| {
        let (fruit, colour) = trees.into_iter().unzip();
        let die = Die { colour, basket: others.0, raven: others.1, blank: others.2 };
        Orchard::new(Variant { fruit, raven, basket, die, strategy }).ok()
    })
}
