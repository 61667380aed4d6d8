//! Which trees can trade places without changing the game.
//!
//! **Lemma.** Swapping the fruit of two trees with equally many colour faces keeps the chance of
//! winning, provided that no strategy's tie rule can tell them apart.
//!
//! The swap maps rolls to rolls of the same probability and picks to picks, and keeps who has won.
//! That settles optimal, worst and random play, and any game without a basket. `fullest` and
//! `emptiest` break ties by index, so they also need every tree between the two to have the same
//! faces or be empty from the start. Then a tie falls to the same group of trees before and after
//! the swap, and within a group the tied trees hold equal fruit, so either pick leaves the same
//! heaps.

use super::{Strategy, Variant};

/// How freely trees are interchanged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Symmetry {
    /// Any trees with equal faces.
    EqualFaces,
    /// Neighbouring trees with equal faces.
    Neighbours,
    /// No trees.
    None,
}

impl Symmetry {
    /// The most that the lemma allows.
    pub(crate) fn of(variant: &Variant) -> Self {
        match variant.strategy {
            Strategy::Fullest | Strategy::Emptiest if variant.has_basket() => Self::Neighbours,
            _ => Self::EqualFaces,
        }
    }

    /// The trees that start with fruit, in groups of interchangeable ones, all in index order.
    pub(crate) fn groups(self, variant: &Variant) -> Vec<Vec<usize>> {
        let faces = &variant.die.colour;
        let mut groups: Vec<Vec<usize>> = Vec::new();
        for tree in (0..variant.fruit.len()).filter(|&tree| variant.fruit[tree] > 0) {
            let first_open = match self {
                Self::EqualFaces => 0,
                Self::Neighbours => groups.len().saturating_sub(1),
                Self::None => groups.len(),
            };
            match groups[first_open..].iter_mut().find(|group| faces[group[0]] == faces[tree]) {
                Some(group) => group.push(tree),
                None => groups.push(vec![tree]),
            }
        }
        groups
    }
}

/// Rearranges `fruit` so that each group runs from its fullest tree to its emptiest.
pub(crate) fn sort_within(groups: &[Vec<usize>], fruit: &mut [u32]) {
    for group in groups {
        for end in 1..group.len() {
            let mut at = end;
            while at > 0 && fruit[group[at - 1]] < fruit[group[at]] {
                fruit.swap(group[at - 1], group[at]);
                at -= 1;
            }
        }
    }
}
