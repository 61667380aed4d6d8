//! Máthé's runner, which keeps its left hand on the wall, and the nice devil that it plays.

use std::collections::BTreeSet;
use std::fmt;
use std::ops::RangeInclusive;

use itertools::Itertools;
use serde::{Deserialize, Serialize, Serializer};

use super::{Square, State, Step};

/// The powers of the runner and the devil. The default is the real game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chase {
    /// How far the runner may get from where it began a turn. Those squares are the turn's *box*.
    pub power: u32,
    /// How many steps it takes in a turn.
    pub pace: Pace,
    /// The most squares that the devil burns in a turn.
    pub burns: u32,
    /// How many more it may burn on the first turn.
    pub head_start: u32,
}

/// The most steps in a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Pace {
    /// No limit but the box.
    Far,
    /// Twice the power.
    Capped,
    /// The power: the slowest that the proof covers.
    Steady,
}

/// A number that a [`Chase`] cannot have.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the {what} has to be from {} to {}", .allowed.start(), .allowed.end())]
pub struct BadChase {
    /// Which number it is.
    pub what: &'static str,
    /// What it may be.
    pub allowed: RangeInclusive<u32>,
}

/// Why the devil may not play a turn so.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say what each is")]
pub enum IllegalBurn {
    #[error("that is {burnt} burns, and the devil may make {allowed} on this turn")]
    TooMany { burnt: usize, allowed: u32 },
    #[error("{0} is burnt already")]
    Burnt(Square),
    #[error("the nice devil never burns (0,0), where the runner starts")]
    Start,
    #[error("the runner could reach {square} on turn {turn}, so the nice devil leaves it alone")]
    Boxed { square: Square, turn: usize },
    #[error("the game is over")]
    Over,
}

/// The steps of each turn, written as `FF/RR/LF`.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Walk(pub Vec<Vec<Step>>);

/// A play of the runner against a nice devil, by the plain rules.
///
/// ```
/// use ludex::rules::angel::{Chase, Runner, Square};
///
/// let mut runner = Runner::new(Chase::default())?;
/// runner.play(&[Square(0, 2)])?;
/// assert_eq!(runner.walk().to_string(), "FRL");
/// assert!(runner.play(&[Square(2, 2)]).is_err(), "the runner could have gone there");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Runner {
    chase: Chase,
    state: State,
    walk: Walk,
    burnt: BTreeSet<Square>,
    /// Where each turn began.
    origins: Vec<Square>,
}

impl Default for Chase {
    fn default() -> Self {
        Self { power: 2, pace: Pace::Far, burns: 1, head_start: 0 }
    }
}

impl Chase {
    /// The powers allowed.
    pub const POWERS: RangeInclusive<u32> = 1..=8;
    /// The numbers of burns a turn allowed.
    pub const BURNS: RangeInclusive<u32> = 1..=32;
    /// The head starts allowed.
    pub const HEAD_STARTS: RangeInclusive<u32> = 0..=100;

    /// The chase itself, if all its numbers are allowed.
    ///
    /// # Errors
    /// [`BadChase`] names the first that is not.
    pub fn validated(self) -> Result<Self, BadChase> {
        let numbers = [
            ("power", self.power, Self::POWERS),
            ("number of burns", self.burns, Self::BURNS),
            ("head start", self.head_start, Self::HEAD_STARTS),
        ];
        match numbers.into_iter().find(|(_, number, allowed)| !allowed.contains(number)) {
            Some((what, _, allowed)) => Err(BadChase { what, allowed }),
            None => Ok(self),
        }
    }

    /// The most steps in a turn.
    pub fn most_steps(self) -> usize {
        match self.pace {
            Pace::Far => usize::MAX,
            Pace::Capped => 2 * self.power as usize,
            Pace::Steady => self.power as usize,
        }
    }

    /// The most burns on `turn`, counting from 1.
    pub fn burns_on(self, turn: usize) -> u32 {
        self.burns + if turn == 1 { self.head_start } else { 0 }
    }
}

impl Walk {
    /// Each step, with the state that it is taken from.
    pub fn steps(&self) -> impl Iterator<Item = (State, Step)> {
        let take =
            |state: &mut State, &step| Some((std::mem::replace(state, state.after(step)), step));
        self.0.iter().flatten().scan(State::START, take)
    }

    /// The start, and the state after each step.
    pub fn states(&self) -> impl Iterator<Item = State> {
        [State::START].into_iter().chain(self.steps().map(|(state, step)| state.after(step)))
    }

    /// By how much the cone invariant holds after each step. Its u counts the burnt squares that
    /// the steps so far have needed.
    pub fn cone_slacks(&self) -> impl Iterator<Item = i64> {
        let mut needed = BTreeSet::new();
        self.steps().zip(1..).map(move |((state, step), steps)| {
            needed.extend(state.needs(step).filter(|square| square.0 >= 0));
            state.after(step).cone_slack(steps, needed.len())
        })
    }
}

impl Runner {
    /// The play before its first turn.
    ///
    /// # Errors
    /// As for [`Chase::validated`].
    pub fn new(chase: Chase) -> Result<Self, BadChase> {
        let (chase, state) = (chase.validated()?, State::START);
        Ok(Self {
            chase,
            state,
            walk: Walk::default(),
            burnt: BTreeSet::new(),
            origins: Vec::new(),
        })
    }

    /// Where the runner is.
    pub fn state(&self) -> State {
        self.state
    }

    /// Its steps so far.
    pub fn walk(&self) -> &Walk {
        &self.walk
    }

    /// The squares burnt so far.
    pub fn burnt(&self) -> &BTreeSet<Square> {
        &self.burnt
    }

    /// Fails unless the nice devil may burn `square` on the next turn.
    ///
    /// # Errors
    /// [`IllegalBurn`] says why not.
    pub fn may_burn(&self, square: Square) -> Result<(), IllegalBurn> {
        match self.origins.iter().position(|origin| origin.distance(square) <= self.chase.power) {
            _ if square == State::START.square => Err(IllegalBurn::Start),
            _ if self.burnt.contains(&square) => Err(IllegalBurn::Burnt(square)),
            Some(earlier) => Err(IllegalBurn::Boxed { square, turn: earlier + 1 }),
            None => Ok(()),
        }
    }

    /// Plays one turn: the devil's `burns`, and then the runner's steps.
    ///
    /// The steps end even at the far pace. No burn changes an earlier step, and a step can be
    /// undone, so the first state to repeat would be the start: but the runner is turned back
    /// before it gets there.
    ///
    /// # Errors
    /// [`IllegalBurn`], and then nothing is played.
    pub fn play(&mut self, burns: &[Square]) -> Result<(), IllegalBurn> {
        let allowed = self.chase.burns_on(self.origins.len() + 1);
        if self.state.is_turned_back() {
            return Err(IllegalBurn::Over);
        }
        IllegalBurn::in_turn(burns, allowed, |square| self.may_burn(square))?;
        self.burnt.extend(burns);

        let (origin, mut steps) = (self.state.square, Vec::new());
        while steps.len() < self.chase.most_steps() && !self.state.is_turned_back() {
            let step = self.state.step(|square| square.0 < 0 || self.burnt.contains(&square));
            if self.state.after(step).square.distance(origin) > self.chase.power {
                break;
            }
            self.state = self.state.after(step);
            steps.push(step);
        }
        self.origins.push(origin);
        self.walk.0.push(steps);
        Ok(())
    }
}

impl IllegalBurn {
    /// Fails unless `burns` are at most `allowed` different squares, each of which `may_burn`.
    pub(crate) fn in_turn(
        burns: &[Square],
        allowed: u32,
        may_burn: impl Fn(Square) -> Result<(), Self>,
    ) -> Result<(), Self> {
        if burns.len() > allowed as usize {
            return Err(Self::TooMany { burnt: burns.len(), allowed });
        }
        burns.iter().try_for_each(|&square| may_burn(square))?;
        burns.iter().duplicates().next().map_or(Ok(()), |&twice| Err(Self::Burnt(twice)))
    }
}

impl fmt::Display for Pace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["far", "capped", "steady"][*self as usize])
    }
}

impl fmt::Display for Walk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().map(|turn| turn.iter().format("")).format("/").fmt(f)
    }
}

impl Serialize for Walk {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(self)
    }
}
