//! Haba's Orchard games, in which the players together race a raven to the fruit.
//!
//! Each turn is one roll of a die. A colour takes a fruit from that tree, if it has any left. The
//! basket takes fruit from trees of the players' choice, one after another. The raven face moves
//! the raven one step. The players win when the trees are bare, and lose when the raven has made
//! its last step. [`Variant`] holds the numbers, and the two published sets of them.

mod symmetry;
mod variant;

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::chance::{ChanceGame, Query};
pub(crate) use symmetry::{Symmetry, sort_within};
pub use variant::{Die, Face, InvalidVariant, MAX_TREES, Strategy, Variant};

/// A variant that has been checked to be a game: it has fruit, a raven, and a way to end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Variant", into = "Variant")]
pub struct Orchard {
    variant: Variant,
    interchangeable: Vec<Vec<usize>>,
}

/// A moment in a game.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Position {
    /// The fruit left on each tree.
    pub fruit: Vec<u32>,
    /// The steps that the raven has still to make.
    pub raven: u32,
    /// The fruit still to choose for the basket; 0 when the die is to be rolled.
    pub picks: u32,
}

/// What the players do next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    /// Roll the die.
    Roll,
    /// Put a fruit in the basket from the tree with this index.
    Take(usize),
    /// Put a fruit in the basket from any tree that has one, all equally likely.
    TakeAtRandom,
}

impl Orchard {
    /// The game that `variant` describes.
    ///
    /// # Errors
    /// [`InvalidVariant`] says why it describes none.
    pub fn new(variant: Variant) -> Result<Self, InvalidVariant> {
        variant.validate()?;
        let interchangeable = Symmetry::of(&variant).groups(&variant);
        Ok(Self { variant, interchangeable })
    }

    /// The rules of this game.
    pub fn variant(&self) -> &Variant {
        &self.variant
    }

    /// The same game under another strategy.
    pub fn with_strategy(&self, strategy: Strategy) -> Self {
        Self::new(Variant { strategy, ..self.variant.clone() })
            .expect("validity does not depend on the strategy")
    }

    /// The question whose answer is the strategy's chance of winning. A fixed strategy allows one
    /// action in each position, so either would do for it.
    pub fn query(&self) -> Query {
        match self.variant.strategy {
            Strategy::Worst => Query::Pmin,
            _ => Query::Pmax,
        }
    }

    /// Plays a roll of the die.
    pub fn roll(&self, position: &mut Position, face: Face) {
        match face {
            Face::Colour(tree) => position.fruit[tree] = position.fruit[tree].saturating_sub(1),
            Face::Basket => position.picks = self.variant.basket,
            Face::Raven => position.raven -= 1,
            Face::Blank => {}
        }
    }
}

impl Position {
    /// Puts one fruit from `tree` in the basket.
    pub fn take(&mut self, tree: usize) {
        self.fruit[tree] -= 1;
        self.picks -= 1;
    }

    /// The indices of the trees that still have fruit.
    pub fn trees_with_fruit(&self) -> impl Iterator<Item = usize> {
        (0..self.fruit.len()).filter(|&tree| self.fruit[tree] > 0)
    }

    /// The first of the trees with the most fruit.
    pub fn fullest(&self) -> Option<usize> {
        self.trees_with_fruit().min_by_key(|&tree| Reverse(self.fruit[tree]))
    }

    /// The first of the trees with the least fruit, among those that have any.
    pub fn emptiest(&self) -> Option<usize> {
        self.trees_with_fruit().min_by_key(|&tree| self.fruit[tree])
    }
}

impl ChanceGame for Orchard {
    type Position = Position;
    type Action = Action;

    const NAME: &'static str = "orchard";

    fn start(&self) -> Position {
        Position { fruit: self.variant.fruit.clone(), raven: self.variant.raven, picks: 0 }
    }

    fn is_won(&self, position: &Position) -> bool {
        position.fruit.iter().all(|&fruit| fruit == 0)
    }

    fn actions(&self, position: &Position) -> Vec<Action> {
        if position.raven == 0 {
            return Vec::new();
        }
        if position.picks == 0 {
            return vec![Action::Roll];
        }
        match self.variant.strategy {
            Strategy::Optimal | Strategy::Worst => {
                position.trees_with_fruit().map(Action::Take).collect()
            }
            Strategy::Fullest => position.fullest().map(Action::Take).into_iter().collect(),
            Strategy::Emptiest => position.emptiest().map(Action::Take).into_iter().collect(),
            Strategy::Random => vec![Action::TakeAtRandom],
        }
    }

    fn outcomes(&self, position: &Position, action: &Action) -> Vec<(u64, Position)> {
        let after_roll = |(face, count)| {
            let mut next = position.clone();
            self.roll(&mut next, face);
            (count, next)
        };
        let after_take = |tree| {
            let mut next = position.clone();
            next.take(tree);
            (1, next)
        };
        match *action {
            Action::Roll => self.variant.die.faces().map(after_roll).collect(),
            Action::Take(tree) => vec![after_take(tree)],
            Action::TakeAtRandom => position.trees_with_fruit().map(after_take).collect(),
        }
    }

    fn representative(&self, mut position: Position) -> Position {
        sort_within(&self.interchangeable, &mut position.fruit);
        position
    }
}

impl TryFrom<Variant> for Orchard {
    type Error = InvalidVariant;

    fn try_from(variant: Variant) -> Result<Self, InvalidVariant> {
        Self::new(variant)
    }
}

impl From<Orchard> for Variant {
    fn from(orchard: Orchard) -> Self {
        orchard.variant
    }
}
