//! Kloster's angel, which keeps a path to the north and plays against any devil.
//!
//! The angel *evades* a set of squares, at first the half-plane x < 0, and its path is the boundary
//! of that set. Each turn it may evade more, at a price of two sides for each burnt square taken
//! in, and then it moves two sides on. The sides behind it are *past*, and stay part of the
//! boundary even between two evaded squares.

use std::collections::BTreeSet;

use itertools::Itertools;
use serde::Serialize;

use super::Angel;
use super::cut::best_enlargement;
use crate::budget::{Budget, Stopped};
use crate::rules::angel::{Heading, Square, State, Step};

/// What has to be true after each turn of Kloster's angel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum Invariant {
    /// The path's growth, less twice the burnt squares evaded, has not risen.
    K1,
    /// The path leads north without repeating, and from its second side on, the square on its right
    /// is neither burnt nor evaded.
    K2,
    /// The cone invariant. It is the only one that the runner has.
    K3,
}

/// The state of Kloster's angel.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Evader {
    /// The side that the angel is on. It stands to the right of it.
    perch: State,
    /// The sides that it has moved onto, two a turn.
    past: BTreeSet<State>,
    /// The evaded squares outside the half-plane.
    evaded: BTreeSet<Square>,
    burnt: BTreeSet<Square>,
}

/// What one turn did.
pub(super) struct Update {
    pub evaded: Vec<Square>,
    /// The sides moved onto.
    pub sides: Vec<State>,
    pub broken: Vec<Invariant>,
}

impl Invariant {
    /// All three.
    pub const ALL: [Self; 3] = [Self::K1, Self::K2, Self::K3];
}

impl Default for Evader {
    fn default() -> Self {
        let (past, evaded, burnt) = Default::default();
        Self { perch: State::START, past, evaded, burnt }
    }
}

/// The same side, run the other way.
fn reversed(side: State) -> State {
    State { square: side.wall(), heading: side.heading.turned(2) }
}

impl Evader {
    /// The side that the angel is on.
    pub fn perch(&self) -> State {
        self.perch
    }

    /// The squares that it evades, besides the half-plane.
    pub fn evaded(&self) -> &BTreeSet<Square> {
        &self.evaded
    }

    /// The burnt squares.
    pub fn burnt(&self) -> &BTreeSet<Square> {
        &self.burnt
    }

    /// The path after the perch, until it is clear of all that is burnt or evaded, or is about to
    /// repeat. The second value says whether it got clear.
    pub fn path(&self) -> (Vec<State>, bool) {
        let rows = self.burnt.iter().chain(&self.evaded).filter(|square| square.0 >= 0);
        let top = rows.map(|square| square.1).fold(self.perch.square.1, i32::max);
        let (mut path, mut seen, mut side) = (Vec::new(), BTreeSet::new(), self.perch);
        let is_clear = |side: State| side.square.1 > top && side.wall().0 < 0;
        while path.len() < 2 || !is_clear(side) {
            side = self.next(side);
            if self.has_run(side) || !seen.insert(side) {
                return (path, false);
            }
            path.push(side);
        }
        (path, true)
    }

    /// The growth of the boundary since the start, less twice the burnt squares that are evaded.
    pub fn potential(&self) -> i64 {
        let growth = |&square: &Square| {
            let sides = Self::sides_of(square).into_iter().filter(|&side| self.is_open(side));
            let is_lost = square.0 == 0 && !self.is_past(State { square, heading: Heading::North });
            sides.count() as i64 - i64::from(is_lost)
        };
        self.evaded.iter().map(growth).sum::<i64>() - 2 * self.evaded_burnt() as i64
    }

    /// By how much the cone invariant holds.
    pub fn cone_slack(&self) -> i64 {
        self.perch.cone_slack(self.past.len(), self.evaded_burnt())
    }

    /// The state after the devil's `burns`. The angel evades as `angel` does, and moves on unless
    /// K2 is broken.
    pub(super) fn after(
        &self,
        burns: &[Square],
        angel: Angel,
        budget: &Budget,
    ) -> Result<(Self, Update), Stopped> {
        let mut next = self.clone();
        next.burnt.extend(burns);
        let evaded = next.enlargement(burns, angel, budget)?;
        next.evaded.extend(&evaded);

        let (mut path, leads_north) = next.path();
        let is_safe =
            |side: &State| !next.is_evaded(side.square) && !next.burnt.contains(&side.square);
        let keeps_path = leads_north && path[1..].iter().all(is_safe);
        let keeps_potential = next.potential() <= self.potential();
        path.truncate(if keeps_path { 2 } else { 0 });
        next.past.extend(&path);
        next.perch = path.last().copied().unwrap_or(self.perch);
        let holds = [keeps_potential, keeps_path, next.cone_slack() >= 0];
        let broken = Invariant::ALL.into_iter().zip(holds).filter(|(_, holds)| !holds);
        let broken = broken.map(|(invariant, _)| invariant).collect();
        Ok((next, Update { evaded, sides: path, broken }))
    }

    fn enlargement(
        &self,
        burns: &[Square],
        angel: Angel,
        budget: &Budget,
    ) -> Result<Vec<Square>, Stopped> {
        let touches =
            |square: &Square| square.neighbours().into_iter().any(|other| self.is_evaded(other));
        match angel {
            Angel::ShortSighted => {
                Ok(best_enlargement(self, i32::MIN, budget)?.into_iter().filter(touches).collect())
            }
            Angel::Timid => {
                let rows =
                    self.burnt.iter().flat_map(|&Square(x, y)| (0..=x).map(move |x| Square(x, y)));
                Ok(rows.filter(|&square| !self.is_evaded(square)).sorted().dedup().collect())
            }
            Angel::Kloster | Angel::Runner => {
                let changed = burns.iter().map(|square| square.1).min();
                changed.map_or(Ok(Vec::new()), |changed| best_enlargement(self, changed, budget))
            }
        }
    }

    fn evaded_burnt(&self) -> usize {
        self.evaded.intersection(&self.burnt).count()
    }

    pub(super) fn is_evaded(&self, square: Square) -> bool {
        square.0 < 0 || self.evaded.contains(&square)
    }

    /// The lines of the grid, by x and by y, across which anything changes: what is burnt, what is
    /// evaded, or which sides are past.
    pub(super) fn lines(&self) -> [BTreeSet<i32>; 2] {
        let (mut xs, mut ys) = (BTreeSet::from([0]), BTreeSet::from([1]));
        for &Square(x, y) in self.burnt.iter().chain(self.past.iter().map(|side| &side.square)) {
            xs.extend([x, x + 1]);
            ys.extend([y, y + 1]);
        }
        let edge = self.evaded.iter().flat_map(|&square| Self::sides_of(square));
        for side in edge.filter(|side| !self.is_evaded(side.square)) {
            match side.heading {
                Heading::North | Heading::South => xs.insert(side.corner().0),
                Heading::East | Heading::West => ys.insert(side.corner().1),
            };
        }
        [xs, ys]
    }

    /// The four sides that have `square` on their left: its north, east, south and west sides.
    pub(super) fn sides_of(square: Square) -> [State; 4] {
        Heading::ALL.map(|out| State { square: square.towards(out), heading: out.turned(3) })
    }

    /// Whether the angel has run along `side` in this direction. It came up from the far south.
    fn has_run(&self, side: State) -> bool {
        let Square(x, y) = side.square;
        x == 0 && y <= 0 && side.heading == Heading::North || self.past.contains(&side)
    }

    pub(super) fn is_past(&self, side: State) -> bool {
        self.has_run(side) || self.has_run(reversed(side))
    }

    /// Whether the boundary runs along a side that has an evaded square on its left.
    fn is_open(&self, side: State) -> bool {
        !self.is_evaded(side.square) || self.is_past(side)
    }

    fn next(&self, side: State) -> State {
        let ways = [Step::Left, Step::Forward, Step::Right].map(|step| side.after(step));
        ways.into_iter().find(|&next| self.is_open(next)).unwrap_or(reversed(side))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::solve::testing::seeded;

    /// The best of all enlargements inside a box, with the length counted side by side.
    fn best_of_all(evader: &Evader, squares: &[Square]) -> Vec<Square> {
        let free = squares.iter().copied().filter(|&square| !evader.is_evaded(square));
        let merit = |more: &Vec<Square>| {
            let mut enlarged = evader.clone();
            enlarged.evaded.extend(more);
            (enlarged.potential(), std::cmp::Reverse(enlarged.evaded_burnt()), more.len())
        };
        free.powerset().min_by_key(merit).unwrap()
    }

    proptest! {
        #![proptest_config(seeded(40))]

        #[test]
        fn the_cut_is_the_best_enlargement(
            (width, height) in prop::sample::select(vec![(2, 6), (3, 4), (4, 3)]),
            south in -1..=3,
            turns in prop::collection::vec(prop::collection::vec(0..12usize, 0..4), 1..5),
        ) {
            let squares = (0..width).cartesian_product(south..south + height);
            let squares = squares.map(|(x, y)| Square(x, y)).collect_vec();
            let mut evader = Evader::default();
            for places in turns {
                let burns = places.into_iter().map(|place| squares[place]).collect_vec();
                let mut burnt = evader.clone();
                burnt.burnt.extend(&burns);
                let (next, update) = evader.after(&burns, Angel::Kloster, &Budget::default()).unwrap();
                prop_assert_eq!(update.evaded, best_of_all(&burnt, &squares));
                evader = next;
            }
        }

        #[test]
        fn leaving_out_the_south_changes_nothing(
            turns in prop::collection::vec(prop::collection::vec((0..5, 0..9), 0..4), 25),
        ) {
            let (mut evader, budget) = (Evader::default(), Budget::default());
            for (turn, offsets) in (0..).zip(turns) {
                let burns = offsets.into_iter().map(|(x, y)| Square(x, turn + y)).collect_vec();
                let mut burnt = evader.clone();
                burnt.burnt.extend(&burns);
                let (next, update) = evader.after(&burns, Angel::Kloster, &budget).unwrap();
                prop_assert_eq!(Ok(update.evaded), best_enlargement(&burnt, i32::MIN, &budget));
                evader = next;
            }
        }
    }
}
