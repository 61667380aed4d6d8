//! One game of an angel against a devil, with its invariants checked every turn.

mod cut;
mod devil;
mod evader;
mod window;

use std::collections::BTreeSet;
use std::fmt;

use itertools::Itertools;
use serde::Serialize;

use crate::budget::{Budget, Stopped};
use crate::rules::angel::{BadChase, Chase, IllegalBurn, Pace, Runner, Square, State};
pub use devil::{Devil, Habit};
pub use evader::{Evader, Invariant};
pub use window::{Breach, Sweep, Window, sweep};

/// How an angel plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Angel {
    /// Kloster's angel of power 2, in the variant that evades by a minimum cut.
    Kloster,
    /// A control: the same, but it evades only squares that touch those evaded already.
    ShortSighted,
    /// A control: it evades each burnt square with all of its row to the west, whatever the price.
    Timid,
    /// Máthé's runner, which plays only a nice devil.
    Runner,
}

/// An angel's own state.
#[derive(Clone, Debug)]
pub enum Flight {
    /// That of Kloster's angel or a control.
    Evader(Evader),
    /// That of the runner.
    Runner(Runner),
}

/// A game in progress.
///
/// ```
/// use ludex::budget::Budget;
/// use ludex::rules::angel::{Chase, Square};
/// use ludex::solve::angel::{Angel, Game};
///
/// let mut game = Game::new(Angel::Kloster, Chase::default())?;
/// game.play(&[Square(0, 2)], &Budget::default())?;
/// assert_eq!(game.turns()[0].evaded, [Square(0, 2)]);
/// assert!(game.turns()[0].broken.is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize)]
pub struct Game {
    angel: Angel,
    #[serde(flatten)]
    chase: Chase,
    turns: Vec<Played>,
    #[serde(skip)]
    flight: Flight,
    #[serde(skip)]
    trail: Vec<State>,
}

/// One turn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Played {
    /// What the devil burnt.
    pub burns: Vec<Square>,
    /// Where the angel then stood.
    pub square: Square,
    /// The squares that it newly evaded.
    pub evaded: Vec<Square>,
    /// The runner's steps.
    pub steps: Option<String>,
    /// The quantity of K1, which the runner does not have.
    pub potential: Option<i64>,
    /// The least by which the cone invariant held.
    pub cone_slack: i64,
    /// The invariants that failed.
    pub broken: Vec<Invariant>,
}

/// Why a turn was not played.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Unplayed {
    /// The rules do not allow it.
    #[error(transparent)]
    Illegal(#[from] IllegalBurn),
    /// A square is further out than [`Game::MAX_COORDINATE`].
    #[error("{0} is more than {far} from (0,0)", far = Game::MAX_COORDINATE)]
    TooFar(Square),
    /// A limit was reached.
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

impl Game {
    /// The furthest from (0,0) that the devil may burn.
    pub const MAX_COORDINATE: u32 = 10_000;

    /// The game before its first turn. Only the runner heeds the power and the pace of `chase`.
    ///
    /// # Errors
    /// As for [`Chase::validated`].
    pub fn new(angel: Angel, chase: Chase) -> Result<Self, BadChase> {
        let Chase { burns, head_start, .. } = chase.validated()?;
        let (chase, flight) = match angel {
            Angel::Runner => (chase, Flight::Runner(Runner::new(chase)?)),
            _ => (
                Chase { power: 2, pace: Pace::Steady, burns, head_start },
                Flight::Evader(Evader::default()),
            ),
        };
        Ok(Self { angel, chase, turns: Vec::new(), flight, trail: vec![State::START] })
    }

    /// Who flies.
    pub fn angel(&self) -> Angel {
        self.angel
    }

    /// The powers of both sides.
    pub fn chase(&self) -> Chase {
        self.chase
    }

    /// The turns so far.
    pub fn turns(&self) -> &[Played] {
        &self.turns
    }

    /// The angel's own state.
    pub fn flight(&self) -> &Flight {
        &self.flight
    }

    /// Each side that the angel has been on, in order.
    pub fn trail(&self) -> &[State] {
        &self.trail
    }

    /// Where the angel is.
    pub fn state(&self) -> State {
        self.trail[self.trail.len() - 1]
    }

    /// The burnt squares.
    pub fn burnt(&self) -> &BTreeSet<Square> {
        match &self.flight {
            Flight::Evader(evader) => evader.burnt(),
            Flight::Runner(runner) => runner.burnt(),
        }
    }

    /// The most squares that the devil may burn on the next turn.
    pub fn allowance(&self) -> u32 {
        self.chase.burns_on(self.turns.len() + 1)
    }

    /// Whether the runner is turned back, or Kloster's angel has lost its path.
    pub fn is_over(&self) -> bool {
        match &self.flight {
            Flight::Evader(_) => {
                self.turns.last().is_some_and(|turn| turn.broken.contains(&Invariant::K2))
            }
            Flight::Runner(runner) => runner.state().is_turned_back(),
        }
    }

    /// The first turn, counting from 1, that breaks an invariant which the proofs say is kept.
    pub fn refutation(&self) -> Option<(usize, Invariant)> {
        let claimed = |(turn, played): (usize, &Played)| {
            let mut broken = played.broken.iter().copied();
            Some((turn, broken.find(|&invariant| self.angel.keeps(invariant, self.chase))?))
        };
        (1..).zip(&self.turns).find_map(claimed)
    }

    /// Fails unless the devil may burn `square` on the next turn.
    ///
    /// # Errors
    /// [`IllegalBurn`] says why not.
    pub fn may_burn(&self, square: Square) -> Result<(), IllegalBurn> {
        match &self.flight {
            Flight::Runner(runner) => runner.may_burn(square),
            Flight::Evader(_) if self.burnt().contains(&square) => Err(IllegalBurn::Burnt(square)),
            Flight::Evader(_) => Ok(()),
        }
    }

    /// Plays one turn: the devil's `burns`, and the angel's answer.
    ///
    /// # Errors
    /// [`Unplayed`], and then the game is as it was.
    pub fn play(&mut self, burns: &[Square], budget: &Budget) -> Result<(), Unplayed> {
        budget.advance("playing", self.turns.len() as u64, None)?;
        if self.is_over() {
            return Err(IllegalBurn::Over.into());
        }
        if let Some(&far) =
            burns.iter().find(|square| square.distance(Square(0, 0)) > Self::MAX_COORDINATE)
        {
            return Err(Unplayed::TooFar(far));
        }
        IllegalBurn::in_turn(burns, self.allowance(), |square| self.may_burn(square))?;
        let played = match &mut self.flight {
            Flight::Evader(evader) => {
                let (next, update) = evader.after(burns, self.angel, budget)?;
                *evader = next;
                self.trail.extend(update.sides);
                Played {
                    burns: burns.to_vec(),
                    square: evader.perch().square,
                    evaded: update.evaded,
                    steps: None,
                    potential: Some(evader.potential()),
                    cone_slack: evader.cone_slack(),
                    broken: update.broken,
                }
            }
            Flight::Runner(runner) => {
                let earlier = self.trail.len() - 1;
                runner.play(burns)?;
                self.trail.extend(runner.walk().states().skip(earlier + 1));
                let cone_slack =
                    runner.walk().cone_slacks().skip(earlier).min().expect("a turn has a step");
                Played {
                    burns: burns.to_vec(),
                    square: runner.state().square,
                    evaded: Vec::new(),
                    steps: runner.walk().0.last().map(|steps| steps.iter().join("")),
                    potential: None,
                    cone_slack,
                    broken: Vec::from_iter((cone_slack < 0).then_some(Invariant::K3)),
                }
            }
        };
        self.turns.push(played);
        Ok(())
    }
}

impl Angel {
    /// Whether the proofs say that this angel keeps `invariant` against the devil of `chase`.
    pub fn keeps(self, invariant: Invariant, chase: Chase) -> bool {
        match self {
            Self::Kloster => invariant != Invariant::K2 || chase.burns_on(1) == 1,
            Self::Runner => true,
            Self::ShortSighted | Self::Timid => false,
        }
    }
}

impl fmt::Display for Angel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["kloster", "short-sighted", "timid", "runner"][*self as usize])
    }
}

impl fmt::Display for Invariant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "K{}", *self as usize + 1)
    }
}
