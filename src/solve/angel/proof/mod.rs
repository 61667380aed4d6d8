//! Everything that can be computed about the proof that the angel of power 2 escapes.

mod certificate;
mod linear;
mod shapes;

use serde::Serialize;

use super::{Angel, Search, Sweep, Window, search, sweep};
use crate::budget::{Budget, Stopped};
use crate::rules::angel::{Chase, Pace};
pub use linear::Linear;
pub use shapes::{ShapeFinding, Shapes, shapes};

/// How far each bounded check goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scope {
    /// The turns of the real game.
    pub depth: usize,
    /// The turns of each control.
    pub control_depth: usize,
    /// The squares of the largest polyomino. Those of four are always tried.
    pub size: usize,
    /// The turns of Kloster's angel in its window.
    pub window_depth: usize,
}

/// What was found of each step.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Proof {
    /// The last step.
    #[serde(flatten)]
    pub linear: Linear,
    /// The real game, at each pace.
    pub real_game: Vec<Search>,
    /// Games in which the runner can be turned back: two burns a turn, a head start, and power 1.
    pub controls: Vec<Search>,
    /// The polyominoes.
    pub shapes: Shapes,
    /// Kloster's angel in a window, and then its controls.
    pub windows: Vec<Sweep>,
}

impl Default for Scope {
    fn default() -> Self {
        Self { depth: 12, control_depth: 10, size: 10, window_depth: 4 }
    }
}

/// Checks the proof as far as `scope` says, with `[3]` corrected or as `printed`. The linear step
/// and the counterexamples have passed the checker.
///
/// # Errors
/// [`Stopped`] if the budget runs out.
pub fn prove(printed: bool, scope: Scope, budget: &Budget) -> Result<Proof, Stopped> {
    let searches = |chases: [Chase; 3], depth| {
        let complete = |chase| {
            let found = search(chase, depth, budget).expect("the proof's games are valid");
            found.undecided.clone().map_or(Ok(found), Err)
        };
        chases.into_iter().map(complete).collect::<Result<_, _>>()
    };
    let real =
        [Pace::Far, Pace::Capped, Pace::Steady].map(|pace| Chase { pace, ..Chase::default() });
    let [far, _, steady] = real;
    let controls = [
        Chase { burns: 2, ..steady },
        Chase { head_start: 3, ..steady },
        Chase { power: 1, ..far },
    ];
    let window =
        Window { angel: Angel::Kloster, burns: 1, size: [3, 8], depth: scope.window_depth };
    let windows = [
        window,
        Window { burns: 2, size: [2, 4], depth: 3, ..window },
        Window { angel: Angel::ShortSighted, depth: 2, ..window },
        Window { angel: Angel::Timid, depth: 2, ..window },
    ];

    let proof = Proof {
        linear: Linear::new(printed),
        real_game: searches(real, scope.depth)?,
        controls: searches(controls, scope.control_depth)?,
        shapes: shapes(scope.size.max(4), budget)?,
        windows: windows
            .into_iter()
            .map(|window| sweep(window, budget))
            .collect::<Result<_, _>>()?,
    };
    assert!(proof.is_accepted(), "the checker accepts the linear step and each counterexample");
    Ok(proof)
}

impl Proof {
    /// Whether any bounded check fails on something that the corrected proof says is true.
    pub fn is_refuted(&self) -> bool {
        let is_false = |finding: &ShapeFinding| {
            finding.failures > 0 && finding.inequality.is_claimed_for(Chase::default())
        };
        self.real_game.iter().any(|real| real.turned_back() > 0)
            || self
                .real_game
                .iter()
                .chain(&self.controls)
                .any(|game| game.refutations().count() > 0)
            || self.shapes.findings.iter().any(is_false)
            || self.windows.iter().any(|sweep| sweep.refutation().is_some())
    }
}
