//! The one recurrence that every orchard quantity obeys, over the rows of a grade.
//!
//! A value is the mean, over the die's faces, of what each face leads to. Scaled, that is a sum
//! with face counts for weights, times whatever the scale leaves over after the division.

use super::basket::Picks;
use super::lattice::{Edge, Grade, GradeView};
use super::scale::{Faces, Scale};
use crate::budget::{Budget, Stopped};
use crate::solve::digits::{
    Accumulator, Column, CommonMultiple, Multiplier, Recurrence, Rows, Sum,
};

/// The weights that depend on which trees have fruit.
pub(super) struct Weights {
    /// The weight of the row's old value.
    pub own: u64,
    /// How many ways a random pick is split. All other terms are multiplied by it instead.
    pub shares: u64,
    pub multiplier: Multiplier,
}

impl Weights {
    /// The weights of a pick that multiplies the scale by `step`, for each kind of position.
    pub fn for_picks(scale: &Scale, step: &CommonMultiple) -> Vec<Self> {
        let weights = |&Faces { shares, .. }| Self {
            own: 0,
            shares,
            multiplier: step.over(shares.max(1), shares),
        };
        scale.kinds.iter().map(weights).collect()
    }
}

/// A row becomes a weighted sum of its old value, of the same row in other columns, and of the
/// positions that taking a fruit leads to.
#[derive(Clone, Copy)]
pub(super) struct Step<'a> {
    pub grade: &'a Grade,
    /// The weights for each kind of position.
    pub weights: &'a [Weights],
    /// Further columns with their weights. A column of one row stands for every row.
    pub beside: &'a [(Rows<'a>, u64)],
    /// The values in the grade below, if colours are rolled.
    pub colours: Option<Rows<'a>>,
    pub basket: Option<Basket<'a>>,
}

/// One pick for the basket.
#[derive(Clone, Copy)]
pub(super) struct Basket<'a> {
    weight: u64,
    picks: &'a Picks,
    /// The values in the grade below, once the pick is made.
    after: Rows<'a>,
}

impl<'a> Step<'a> {
    /// A step in which no fruit is taken.
    pub fn still(grade: &'a Grade, weights: &'a [Weights]) -> Self {
        Self { grade, weights, beside: &[], colours: None, basket: None }
    }

    /// This step with the fruit faces added. `picks` and the layers `below` are listed by how many
    /// picks are still to make, so the last of each is what a whole basket starts with.
    pub fn with_fruit(self, picks: &'a [Picks], below: &'a [Column], basket_faces: u64) -> Self {
        let after = below[below.len() - 1].rows();
        let basket = picks.last().map(|picks| Basket { weight: basket_faces, picks, after });
        Self { colours: Some(below[0].rows()), basket, ..self }
    }

    /// Updates `column`, whose results are below `2^bits`.
    pub fn apply(self, column: &mut Column, bits: u64, budget: &Budget) -> Result<(), Stopped> {
        column.reserve(bits);
        let (grade, weights) = (self.grade.view(), self.weights);
        let beside = self.beside;
        // The common shapes get loops of their own, free of tests for terms that they lack.
        match (self.colours, self.basket) {
            (Some(below), Some(Basket { weight, picks: Picks::Chosen(chosen), after })) => {
                let fruit = (Colours(below), Chosen { chosen, after, weight });
                match beside {
                    [] => column.update(Shaped { grade, weights, terms: fruit }, budget),
                    _ => column.update(Shaped { grade, weights, terms: (beside, fruit) }, budget),
                }
            }
            (None, Some(Basket { weight, picks: Picks::Chosen(chosen), after }))
                if beside.is_empty() =>
            {
                column.update(
                    Shaped { grade, weights, terms: Chosen { chosen, after, weight } },
                    budget,
                )
            }
            (colours, basket) => {
                let terms = (beside, (colours.map(Colours), basket));
                column.update(Shaped { grade, weights, terms }, budget)
            }
        }
    }
}

/// Makes `layers[1..]` the values of `grade` with 1, 2... picks still to make, from the layers of
/// the grade `below`.
pub(super) fn update_pick_layers(
    layers: &mut Vec<Column>,
    still: Step,
    picks: &[Picks],
    below: &[Column],
    bits: u64,
    budget: &Budget,
) -> Result<(), Stopped> {
    layers.resize_with(picks.len() + 1, || Column::zeros(still.grade.rows(), bits));
    for (layer, (picks, after)) in layers[1..].iter_mut().zip(picks.iter().zip(below)) {
        let basket = Some(Basket { weight: 1, picks, after: after.rows() });
        Step { basket, ..still }.apply(layer, bits, budget)?;
    }
    Ok(())
}

/// A step whose terms are known at compile time.
#[derive(Clone, Copy)]
struct Shaped<'a, T> {
    grade: GradeView<'a>,
    weights: &'a [Weights],
    terms: T,
}

struct Row<'a> {
    index: usize,
    edges: &'a [Edge],
    weights: &'a Weights,
}

impl<'a, T: Terms> Recurrence for Shaped<'a, T> {
    type Row = Row<'a>;

    #[inline(always)]
    fn row(&self, index: usize) -> (Row<'a>, &Multiplier) {
        let weights = &self.weights[self.grade.kind(index)];
        (Row { index, edges: self.grade.edges(index), weights }, &weights.multiplier)
    }

    #[inline(always)]
    fn terms(&self, row: &Row, sum: &mut Sum<impl Accumulator>) {
        sum.add_own(row.weights.own);
        self.terms.add(row, sum);
    }
}

trait Terms: Copy + Sync {
    fn add(self, row: &Row, sum: &mut Sum<impl Accumulator>);
}

#[derive(Clone, Copy)]
struct Colours<'a>(Rows<'a>);

impl Terms for Colours<'_> {
    #[inline(always)]
    fn add(self, row: &Row, sum: &mut Sum<impl Accumulator>) {
        sum.add(self.0, row.edges.iter().map(|edge| (edge.to as usize, edge.faces.into())));
    }
}

#[derive(Clone, Copy)]
struct Chosen<'a> {
    chosen: &'a [u16],
    after: Rows<'a>,
    weight: u64,
}

impl Terms for Chosen<'_> {
    #[inline(always)]
    fn add(self, row: &Row, sum: &mut Sum<impl Accumulator>) {
        let edge = &row.edges[usize::from(self.chosen[row.index])];
        sum.add(self.after, [(edge.to as usize, self.weight)]);
    }
}

/// Comes last among the terms, since a random pick multiplies those before it.
impl Terms for Basket<'_> {
    #[inline(always)]
    fn add(self, row: &Row, sum: &mut Sum<impl Accumulator>) {
        let Self { weight, picks, after } = self;
        match picks {
            Picks::Chosen(chosen) => Chosen { chosen, after, weight }.add(row, sum),
            Picks::Random => {
                sum.scale(row.weights.shares);
                let edges = row.edges.iter();
                sum.add(
                    after,
                    edges.map(|edge| (edge.to as usize, weight * u64::from(edge.trees))),
                );
            }
        }
    }
}

impl Terms for &[(Rows<'_>, u64)] {
    #[inline(always)]
    fn add(self, row: &Row, sum: &mut Sum<impl Accumulator>) {
        for &(rows, weight) in self {
            sum.add(rows, [(if rows.is_single() { 0 } else { row.index }, weight)]);
        }
    }
}

impl<T: Terms> Terms for Option<T> {
    #[inline(always)]
    fn add(self, row: &Row, sum: &mut Sum<impl Accumulator>) {
        if let Some(terms) = self {
            terms.add(row, sum);
        }
    }
}

impl<A: Terms, B: Terms> Terms for (A, B) {
    #[inline(always)]
    fn add(self, row: &Row, sum: &mut Sum<impl Accumulator>) {
        self.0.add(row, sum);
        self.1.add(row, sum);
    }
}
