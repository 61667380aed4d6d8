//! Closing a turned-back play, and counting the squares and sides of its wall.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Heading, Runner, Square, State};

/// The five numbers of the proof. JSON knows them by their letters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Count {
    /// t: the turn on which the runner is turned back.
    #[serde(rename = "t")]
    pub turn: i64,
    /// N: the squares of the column that stands in for the half-plane.
    #[serde(rename = "N")]
    pub column: i64,
    /// s: the squares of the body.
    #[serde(rename = "s")]
    pub squares: i64,
    /// e: the sides painted in a full tour of it.
    #[serde(rename = "e")]
    pub painted: i64,
    /// p: the sides that two of its squares share.
    #[serde(rename = "p")]
    pub shared: i64,
}

/// Squares joined through shared sides, with the tour that goes round them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Body {
    /// The squares.
    pub squares: BTreeSet<Square>,
    /// Each state of the tour, once.
    pub tour: Vec<State>,
    /// Its numbers. A shape that comes from no play has t = N = 0.
    pub count: Count,
}

impl Count {
    /// The numbers' letters, in the order of [`values`](Self::values).
    pub const LETTERS: [&str; 5] = ["t", "N", "s", "e", "p"];

    /// The numbers t, N, s, e and p.
    pub fn values(self) -> [i64; 5] {
        [self.turn, self.column, self.squares, self.painted, self.shared]
    }
}

impl Body {
    /// The body of a play, if the runner is turned back. Burnt squares west of x = 0 or south of
    /// y = 0 are dropped, the half-plane gives way to a column as high as those left, and the body
    /// is what is joined to the foot of that column.
    pub fn closing(runner: &Runner) -> Option<Self> {
        if !runner.state().is_turned_back() {
            return None;
        }
        let is_kept = |square: &Square| square.0 >= 0 && square.1 >= 0;
        let burnt: BTreeSet<Square> = runner.burnt().iter().copied().filter(is_kept).collect();
        let column = burnt.iter().map(|square| square.1 + 1).max()?;
        let solid = burnt.into_iter().chain((0..column).map(|y| Square(-1, y))).collect();
        let mut body = Self::around(State::START, &solid);
        (body.count.turn, body.count.column) = (runner.walk().0.len() as i64, column.into());
        Some(body)
    }

    /// The body made of all of `squares`, toured from outside, if they are a polyomino.
    pub fn polyomino(squares: &BTreeSet<Square>) -> Option<Self> {
        let beside = squares.last()?.towards(Heading::East);
        let body = Self::around(State { square: beside, heading: Heading::North }, squares);
        (body.squares == *squares).then_some(body)
    }

    /// The part of `solid` that `start` has its hand on.
    fn around(start: State, solid: &BTreeSet<Square>) -> Self {
        let (mut squares, mut reached) = (BTreeSet::new(), vec![start.wall()]);
        while let Some(square) = reached.pop() {
            if solid.contains(&square) && squares.insert(square) {
                reached.extend(square.neighbours());
            }
        }
        let tour: Vec<State> = start.tour(|square| squares.contains(&square)).collect();
        let neighbours = squares.iter().flat_map(|square| square.neighbours());
        let count = Count {
            squares: squares.len() as i64,
            painted: tour.len() as i64,
            shared: neighbours.filter(|square| squares.contains(square)).count() as i64 / 2,
            ..Count::default()
        };
        Self { squares, tour, count }
    }
}
