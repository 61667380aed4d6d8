//! Squares, and walking along a wall with the left hand on it.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A square, written `[x, y]`. North is up the y axis. The same pair names the square's south-west
/// corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Square(pub i32, pub i32);

/// A point of the compass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs, reason = "they are what they say")]
pub enum Heading {
    North,
    East,
    South,
    West,
}

/// A square and a heading. The side on its left is the one *painted*.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct State {
    /// Where the walker stands.
    pub square: Square,
    /// The way that it faces.
    pub heading: Heading,
}

/// A move to the next side of the wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Step {
    /// Round the corner, to the square ahead and to the left.
    Left,
    /// To the square ahead.
    Forward,
    /// A right turn on the spot.
    Right,
}

impl Square {
    /// The larger of the gaps in x and in y.
    pub fn distance(self, other: Self) -> u32 {
        self.0.abs_diff(other.0).max(self.1.abs_diff(other.1))
    }

    /// Whether it is in the rectangle with these south-west and north-east squares.
    pub fn is_between(self, [Self(west, south), Self(east, north)]: [Self; 2]) -> bool {
        (west..=east).contains(&self.0) && (south..=north).contains(&self.1)
    }

    /// The next square in one direction.
    #[inline]
    pub fn towards(self, heading: Heading) -> Self {
        let (east, north) = [(0, 1), (1, 0), (0, -1), (-1, 0)][heading as usize];
        Self(self.0 + east, self.1 + north)
    }

    /// The four squares that share a side with this one.
    pub fn neighbours(self) -> [Self; 4] {
        Heading::ALL.map(|heading| self.towards(heading))
    }

    /// Every square within `reach`, this one included.
    pub fn within(self, reach: u32) -> impl Iterator<Item = Self> {
        let (Self(x, y), reach) = (self, reach as i32);
        (y - reach..=y + reach).flat_map(move |y| (x - reach..=x + reach).map(move |x| Self(x, y)))
    }
}

impl Heading {
    /// All four, clockwise.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// The heading after some quarter turns clockwise.
    #[inline]
    pub fn turned(self, quarters: usize) -> Self {
        Self::ALL[(self as usize + quarters) % 4]
    }
}

impl State {
    /// On (0,0), facing north along the half-plane x < 0.
    pub const START: Self = Self { square: Square(0, 0), heading: Heading::North };

    /// The square across the painted side.
    pub fn wall(self) -> Square {
        self.square.towards(self.heading.turned(3))
    }

    /// The state one step on.
    #[inline]
    pub fn after(self, step: Step) -> Self {
        let (ahead, left) = (self.square.towards(self.heading), self.heading.turned(3));
        match step {
            Step::Left => Self { square: ahead.towards(left), heading: left },
            Step::Forward => Self { square: ahead, ..self },
            Step::Right => Self { heading: self.heading.turned(1), ..self },
        }
    }

    /// The step that follows the wall: the first of left and forward that lands on a free square,
    /// or else right. So the walker slips between squares that meet only at a corner.
    pub fn step(self, is_solid: impl Fn(Square) -> bool) -> Step {
        let is_open = |&step: &Step| !is_solid(self.after(step).square);
        [Step::Left, Step::Forward].into_iter().find(is_open).unwrap_or(Step::Right)
    }

    /// The states from this one until it comes round again, which it does if the wall is finite.
    pub fn tour(self, is_solid: impl Fn(Square) -> bool) -> impl Iterator<Item = Self> {
        let next = move |state: &Self| {
            Some(state.after(state.step(&is_solid))).filter(|&next| next != self)
        };
        std::iter::successors(Some(self), next)
    }

    /// The squares that have to be solid for `step` to be the one taken.
    pub fn needs(self, step: Step) -> impl Iterator<Item = Square> {
        let passed_over = [Step::Left, Step::Forward].into_iter().take(step as usize);
        passed_over.map(move |other| self.after(other).square)
    }

    /// The corner at the forward end of the painted side.
    #[inline]
    pub fn corner(self) -> Square {
        let (east, north) = [(0, 1), (1, 1), (1, 0), (0, 0)][self.heading as usize];
        Square(self.square.0 + east, self.square.1 + north)
    }

    /// Whether the walker heads south on row 0. No loop avoids that.
    #[inline]
    pub fn is_turned_back(self) -> bool {
        self.heading == Heading::South && self.square.1 == 0
    }

    /// By how much the cone invariant `Y - X - 1 >= m - 2u` holds, with (X, Y) the
    /// [`corner`](Self::corner), after m `steps` round u `burnt` squares.
    #[inline]
    pub fn cone_slack(self, steps: usize, burnt: usize) -> i64 {
        let Square(x, y) = self.corner();
        i64::from(y - x - 1) - steps as i64 + 2 * burnt as i64
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{})", self.0, self.1)
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["L", "F", "R"][*self as usize])
    }
}
