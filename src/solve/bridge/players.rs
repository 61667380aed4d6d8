//! Who plays how.

use serde::{Serialize, Serializer};

use super::boards::{Boards, Words};
use super::double_dummy::{Moment, Solver};
use super::lanes::words;
use super::layout::Layout;
use super::program::{Machine, Program};
use crate::budget::{Budget, Stopped};
use crate::rules::bridge::{Playbook, Seat};

/// How a side chooses its cards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Skill {
    /// By rules, from what each seat can see.
    Rules(Playbook),
    /// The lowest of the cards that are best with all hands in view.
    DoubleDummy,
}

/// A skill with a name. It is serialised as its name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Policy {
    /// What results call it.
    pub name: String,
    /// How it plays.
    pub skill: Skill,
}

/// The two sides.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Players {
    /// North and South.
    pub ns: Policy,
    /// East and West.
    pub ew: Policy,
}

impl Serialize for Policy {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.name)
    }
}

impl Players {
    /// One policy at all four seats.
    pub fn alike(policy: Policy) -> Self {
        Self { ns: policy.clone(), ew: policy }
    }

    /// Whether each side, North-South first, plays double dummy.
    pub fn sees_all(&self) -> [bool; 2] {
        [&self.ns, &self.ew].map(|policy| policy.skill == Skill::DoubleDummy)
    }

    pub(super) fn program(&self, layout: &Layout) -> Program {
        let none = Playbook::default();
        let playbooks = [&self.ns, &self.ew].map(|policy| match &policy.skill {
            Skill::Rules(playbook) => playbook,
            Skill::DoubleDummy => &none,
        });
        Program::new(layout, playbooks)
    }
}

/// The players of `N` boards, on one thread.
pub(super) struct Table<'a, const N: usize> {
    machine: Machine<'a, N>,
    sees_all: [bool; 2],
    /// There is one if either side needs it.
    solver: Option<Solver<'a>>,
    /// North-South's tricks in all, as the solver last saw them.
    expected: Option<usize>,
}

impl<'a, const N: usize> Table<'a, N> {
    /// One of `tables` tables that share the budget. `program` is that of the players.
    pub fn new(
        layout: &'a Layout,
        players: &Players,
        program: &'a Program,
        tables: usize,
        budget: &'a Budget,
    ) -> Self {
        let sees_all = players.sees_all();
        let solver = sees_all.contains(&true).then(|| Solver::new(layout, tables, budget));
        Self { machine: Machine::new(layout, program), sees_all, solver, expected: None }
    }

    /// Gets ready for new deals. If both sides see all, there is no need to play them: this gives
    /// each its result.
    #[inline(always)]
    pub fn begin(&mut self, boards: &mut Boards<N>) -> Result<(), Stopped> {
        let Some(solver) = &mut self.solver else { return Ok(()) };
        solver.begin(None, boards.left);
        self.expected = None;
        if self.sees_all == [true; 2] {
            for board in 0..N {
                boards.won[board] = solver.tricks(&moment(boards, board), None)? as u64;
            }
            boards.left = 0;
        }
        Ok(())
    }

    /// The cards that the seat to play draws from.
    #[inline(always)]
    pub fn choices(&mut self, boards: &Boards<N>) -> Result<Words<N>, Stopped> {
        let mut choices = self.machine.choices(boards);
        let Some(solver) = &mut self.solver else { return Ok(choices) };
        for (board, cards) in choices.iter_mut().enumerate() {
            if self.sees_all[boards.mover(board) as usize % 2] && !cards.is_power_of_two() {
                let won = boards.won[board] as usize;
                let mut to_come = self.expected.map(|tricks| tricks.saturating_sub(won));
                *cards = solver.best(&moment(boards, board), &mut to_come)?;
                self.expected = to_come.map(|tricks| won + tricks);
            }
        }
        Ok(choices)
    }
}

#[inline(always)]
fn moment<const N: usize>(boards: &Boards<N>, board: usize) -> Moment {
    Moment {
        leader: Seat::South.after(boards.leader[board] as usize),
        hands: words(|place| boards.hands[place][board]),
        trick: words(|place| boards.trick[place][board]),
    }
}
