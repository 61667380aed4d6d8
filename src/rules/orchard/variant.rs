//! The numbers that make one orchard game differ from another.

use serde::{Deserialize, Serialize};

/// The most trees that an orchard may have.
pub const MAX_TREES: usize = 1000;

/// A complete description of a game. [`Orchard::new`](super::Orchard::new) checks it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Variant {
    /// The fruit on each tree at the start.
    pub fruit: Vec<u32>,
    /// How many raven rolls lose the game.
    pub raven: u32,
    /// How many fruit a basket roll takes, one after another.
    pub basket: u32,
    /// The die.
    pub die: Die,
    /// How the players choose a tree for the basket.
    pub strategy: Strategy,
}

/// How many faces of each kind the die has.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Die {
    /// Faces showing each tree's colour.
    pub colour: Vec<u32>,
    /// Faces showing the basket.
    pub basket: u32,
    /// Faces showing the raven.
    pub raven: u32,
    /// Faces that do nothing.
    pub blank: u32,
}

/// How the players choose among the trees that still have fruit. Ties go to the first tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Strategy {
    /// The tree that makes winning most likely.
    Optimal,
    /// The tree that makes winning least likely.
    Worst,
    /// The tree with the most fruit.
    Fullest,
    /// The tree with the least fruit.
    Emptiest,
    /// Any tree, all equally likely, drawn afresh for each fruit.
    Random,
}

/// Why a [`Variant`] is not a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say what each case is")]
pub enum InvalidVariant {
    #[error("an orchard of {0} trees is past the limit of {MAX_TREES}")]
    TooManyTrees(usize),
    #[error("a game needs at least one fruit")]
    NoFruit,
    #[error("a game needs at least one raven step")]
    NoRavenStep,
    #[error("the die has faces for {colours} colours, but the number of trees is {trees}")]
    ColourCount { colours: usize, trees: usize },
    #[error(
        "the game can never end: the die has no raven, and no face takes the fruit of tree {tree}"
    )]
    Endless { tree: usize },
}

impl Variant {
    /// First Orchard: 4 trees of 4 fruit, 5 raven steps, 1 fruit a basket, played optimally.
    pub fn first() -> Self {
        Self {
            fruit: vec![4; 4],
            raven: 5,
            basket: 1,
            die: Die::fair(4),
            strategy: Strategy::Optimal,
        }
    }

    /// The classic Orchard: 4 trees of 10 fruit, 9 raven steps, 2 fruit a basket.
    pub fn classic() -> Self {
        Self { fruit: vec![10; 4], raven: 9, basket: 2, ..Self::first() }
    }

    /// The fruit on all trees together.
    pub fn total_fruit(&self) -> u64 {
        self.fruit.iter().copied().map(u64::from).sum()
    }

    /// Whether a basket can be rolled, and takes anything when it is.
    pub fn has_basket(&self) -> bool {
        self.basket > 0 && self.die.basket > 0
    }

    /// Whether playing this variant takes knowing the chances of winning.
    pub(crate) fn searches(&self) -> bool {
        self.has_basket() && matches!(self.strategy, Strategy::Optimal | Strategy::Worst)
    }

    pub(super) fn validate(&self) -> Result<(), InvalidVariant> {
        let (trees, colours) = (self.fruit.len(), self.die.colour.len());
        if trees > MAX_TREES {
            return Err(InvalidVariant::TooManyTrees(trees));
        }
        if colours != trees {
            return Err(InvalidVariant::ColourCount { colours, trees });
        }
        if self.total_fruit() == 0 {
            return Err(InvalidVariant::NoFruit);
        }
        if self.raven == 0 {
            return Err(InvalidVariant::NoRavenStep);
        }
        match (0..trees).find(|&tree| self.fruit[tree] > 0 && self.die.colour[tree] == 0) {
            Some(tree) if self.die.raven == 0 && !self.has_basket() => {
                Err(InvalidVariant::Endless { tree: tree + 1 })
            }
            _ => Ok(()),
        }
    }
}

impl Die {
    /// One face for each of `trees` colours, one basket and one raven.
    pub fn fair(trees: usize) -> Self {
        Self { colour: vec![1; trees], basket: 1, raven: 1, blank: 0 }
    }

    /// Each kind of face, with how many of it there are.
    pub fn faces(&self) -> impl Iterator<Item = (Face, u64)> {
        let colours = self.colour.iter().enumerate().map(|(tree, &n)| (Face::Colour(tree), n));
        let others =
            [(Face::Basket, self.basket), (Face::Raven, self.raven), (Face::Blank, self.blank)];
        colours.chain(others).map(|(face, count)| (face, count.into()))
    }

    /// The number of faces in all.
    pub fn sides(&self) -> u64 {
        self.faces().map(|(_, count)| count).sum()
    }
}

/// What a roll can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Face {
    /// The colour of the tree with this index.
    Colour(usize),
    /// The basket.
    Basket,
    /// The raven.
    Raven,
    /// Nothing.
    Blank,
}
