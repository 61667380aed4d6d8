//! Every way that the fruit can stand, up to symmetry, graded by how much is left.
//!
//! Within a group of interchangeable trees only the sorted heaps matter. Listed in dictionary
//! order, the position with one fruit less in a given slot lies a fixed distance back, which
//! depends only on the slot and its fruit. So successors are found by subtraction, not by search.

use super::scale::{Faces, Scale};
use crate::budget::{Budget, Stopped};
use crate::rules::orchard::{Variant, sort_within};

/// The positions of one variant.
pub(super) struct Lattice {
    pub groups: Vec<Vec<usize>>,
    /// The positions with 0, 1, 2... fruit left.
    pub grades: Vec<Grade>,
    slots: Vec<Slot>,
    /// Each position's row in its grade, in dictionary order.
    rows: Vec<u32>,
}

/// The positions with the same total of fruit. Their index is their row in any column of values.
pub(super) struct Grade {
    edges: Vec<Edge>,
    /// Where each row's edges start, and then where the last row's end.
    starts: Vec<u32>,
    /// Each row's index in [`Scale::kinds`].
    kinds: Vec<u16>,
}

/// A borrowed grade, small enough to stay in registers.
#[derive(Clone, Copy)]
pub(super) struct GradeView<'a> {
    edges: &'a [Edge],
    starts: &'a [u32],
    kinds: &'a [u16],
}

/// Taking a fruit from any of some like trees with equal heaps. A position's edges are in group
/// order, and within a group from the fullest trees to the emptiest.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    /// The row reached in the grade below.
    pub to: u32,
    /// The colour faces of these trees together.
    pub faces: u32,
    /// The fruit on each of these trees.
    pub fruit: u32,
    pub group: u16,
    /// How many such trees there are.
    pub trees: u16,
}

/// A place in a sorted position: the fullest tree of a group, its second fullest, and so on.
pub(super) struct Slot {
    tree: usize,
    group: u16,
    /// The colour faces of each tree in the group.
    faces: u32,
    /// The most fruit that the slot can hold.
    most: u32,
    /// Whether the slot before is in the same group, and so holds at least as much.
    follows: bool,
    /// For each amount of fruit, how many ways of filling this slot and the later ones put less
    /// here. Floats count exactly as far as any lattice can be built, and roughly beyond.
    fewer: Vec<f64>,
}

impl Slot {
    /// The slots of a variant's sorted positions.
    pub fn all(variant: &Variant, groups: &[Vec<usize>]) -> Vec<Self> {
        let mut start = variant.fruit.clone();
        sort_within(groups, &mut start);
        let mut slots = Vec::new();
        for (group, trees) in (0..).zip(groups) {
            for &tree in trees {
                let (faces, most, follows) =
                    (variant.die.colour[tree], start[tree], tree != trees[0]);
                slots.push(Self { tree, group, faces, most, follows, fewer: vec![0.0] });
            }
        }
        for index in (0..slots.len()).rev() {
            let mut count = 0.0;
            for fruit in 0..=slots[index].most {
                count += slots.get(index + 1).map_or(1.0, |next| next.fillings(fruit));
                slots[index].fewer.push(count);
            }
        }
        slots
    }

    /// The most different heaps that a position can have: in each group, at most one a tree and
    /// one for each amount of fruit.
    pub fn most_edges(slots: &[Self]) -> usize {
        let groups = slots.chunk_by(|_, next| next.follows);
        groups.map(|group| group.len().min(group[0].most as usize)).sum()
    }

    /// The most that this slot can hold when the one before holds `before`.
    fn room(&self, before: u32) -> u32 {
        if self.follows { self.most.min(before) } else { self.most }
    }

    /// The ways of filling this slot and the later ones when the one before holds `before`.
    pub fn fillings(&self, before: u32) -> f64 {
        self.fewer[self.room(before) as usize + 1]
    }
}

/// Moves `heaps` on to the next way of filling `slots`, and says whether there was one.
fn fill_next(slots: &[Slot], heaps: &mut [u32]) -> bool {
    let has_room = |&slot: &usize| heaps[slot] < slots[slot].room(heaps[slot.saturating_sub(1)]);
    let Some(slot) = (0..heaps.len()).rfind(has_room) else { return false };
    heaps[slot] += 1;
    heaps[slot + 1..].fill(0);
    true
}

/// How many positions have each total of fruit.
fn grade_sizes(slots: &[Slot], budget: &Budget) -> Result<Vec<usize>, Stopped> {
    let (last, others) = slots.split_last().expect("a game has a tree");
    let mut sizes = vec![0; slots.iter().map(|slot| slot.most as usize).sum::<usize>() + 1];
    let mut heaps = vec![0; others.len()];
    for count in 0u32.. {
        let room = last.room(heaps.last().copied().unwrap_or(0)) as usize;
        let least = heaps.iter().sum::<u32>() as usize;
        sizes[least..=least + room].iter_mut().for_each(|size| *size += 1);
        if !fill_next(others, &mut heaps) {
            break;
        }
        if count.is_multiple_of(1 << 16) {
            budget.check()?;
        }
    }
    Ok(sizes)
}

impl Lattice {
    pub fn build(
        groups: Vec<Vec<usize>>,
        slots: Vec<Slot>,
        scale: &Scale,
        budget: &Budget,
    ) -> Result<Self, Stopped> {
        let positions = slots[0].fillings(0) as usize;
        let grades = grade_sizes(&slots, budget)?.into_iter().enumerate();
        let most_edges = Slot::most_edges(&slots);
        let grades =
            grades.map(|(fruit, rows)| Grade::with_room(rows, most_edges.min(fruit))).collect();
        let mut lattice = Self { groups, grades, slots, rows: Vec::with_capacity(positions) };
        let mut heaps = vec![0; lattice.slots.len()];
        loop {
            if lattice.rows.len().is_multiple_of(1 << 16) {
                budget.advance(
                    "listing positions",
                    lattice.rows.len() as u64,
                    Some(positions as u64),
                )?;
            }
            lattice.push(&heaps, scale);
            if !fill_next(&lattice.slots, &mut heaps) {
                return Ok(lattice);
            }
        }
    }

    /// Appends the next position in dictionary order.
    fn push(&mut self, heaps: &[u32], scale: &Scale) {
        let grade = &mut self.grades[heaps.iter().sum::<u32>() as usize];
        let (mut live, mut trees) = (Faces::default(), 0);
        for (index, (slot, &fruit)) in self.slots.iter().zip(heaps).enumerate() {
            if fruit == 0 {
                continue;
            }
            trees += 1;
            if self.slots.get(index + 1).is_some_and(|next| next.follows)
                && heaps[index + 1] == fruit
            {
                continue;
            }
            let back = slot.fewer[fruit as usize] - slot.fewer[fruit as usize - 1];
            let to = self.rows[self.rows.len() - back as usize];
            let faces = slot.faces * u32::from(trees);
            grade.edges.push(Edge { to, faces, fruit, group: slot.group, trees });
            live = live.with(trees.into(), slot.faces.into());
            trees = 0;
        }
        self.rows.push(grade.kinds.len() as u32);
        grade.kinds.push(scale.kind(live));
        grade.starts.push(grade.edges.len() as u32);
    }

    /// The grade and row of the position with `fruit` on its trees. Sorts `fruit` within groups.
    pub fn locate(&self, fruit: &mut [u32]) -> (usize, usize) {
        sort_within(&self.groups, fruit);
        let rank: f64 = self.slots.iter().map(|slot| slot.fewer[fruit[slot.tree] as usize]).sum();
        (fruit.iter().sum::<u32>() as usize, self.rows[rank as usize] as usize)
    }

    /// The trees that `edge` can take from, in index order, when the trees hold `fruit`.
    pub fn trees(&self, edge: &Edge, fruit: &[u32]) -> impl Iterator<Item = usize> {
        let group = self.groups[usize::from(edge.group)].iter().copied();
        group.filter(|&tree| fruit[tree] == edge.fruit)
    }

    /// The first of those trees.
    pub fn tree(&self, edge: &Edge, fruit: &[u32]) -> usize {
        self.trees(edge, fruit).next().expect("the edge belongs to this position")
    }
}

impl Grade {
    fn with_room(rows: usize, edges_each: usize) -> Self {
        let mut starts = Vec::with_capacity(rows + 1);
        starts.push(0);
        Self {
            edges: Vec::with_capacity(rows * edges_each),
            starts,
            kinds: Vec::with_capacity(rows),
        }
    }

    pub fn rows(&self) -> usize {
        self.kinds.len()
    }

    pub fn edges(&self, row: usize) -> &[Edge] {
        self.view().edges(row)
    }

    pub fn view(&self) -> GradeView<'_> {
        GradeView { edges: &self.edges, starts: &self.starts, kinds: &self.kinds }
    }
}

impl<'a> GradeView<'a> {
    #[inline(always)]
    pub fn edges(self, row: usize) -> &'a [Edge] {
        &self.edges[self.starts[row] as usize..self.starts[row + 1] as usize]
    }

    #[inline(always)]
    pub fn kind(self, row: usize) -> usize {
        self.kinds[row].into()
    }
}
