//! Kloster's angel against every devil that burns inside a window.

use foldhash::fast::FixedState;
use indexmap::IndexMap;
use itertools::Itertools;
use rayon::prelude::*;
use serde::Serialize;

use super::{Angel, Evader, Invariant};
use crate::budget::{Budget, Estimate, Stopped};
use crate::exact::count;
use crate::rules::angel::{Chase, Square};

/// The turns that are played out before their results are merged.
const BATCH: usize = 4096;
/// Guesses at the time of a turn for each square of the window, and the memory of a position.
const SQUARE_SECONDS: f64 = 5e-7;
const POSITION_BYTES: f64 = 1500.0;

/// A family of games. On each turn the devil burns any squares of the window, or fewer, or none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Window {
    /// Kloster's angel or one of its controls. The runner has
    /// [`search`](crate::solve::angel::search()).
    pub angel: Angel,
    /// The most burns in a turn.
    pub burns: u32,
    /// The width and height of the window, whose south-west square is (0,0).
    #[serde(rename = "window")]
    pub size: [u32; 2],
    /// The turns in a game.
    pub depth: usize,
}

/// How the invariants fared in all those games. It says nothing of any others.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Sweep {
    /// The games.
    #[serde(flatten)]
    pub window: Window,
    /// The games that reach the last turn with K2 unbroken.
    #[serde(with = "count")]
    pub plays: u128,
    /// The turns that were checked. A position that several games reach is played from once.
    #[serde(with = "count")]
    pub checked: u64,
    /// Each invariant that was broken, from K1 to K3.
    pub breaches: Vec<Breach>,
}

/// The failures of one invariant.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Breach {
    /// Which it is.
    pub invariant: Invariant,
    /// Whether the proof says that it holds in these games.
    pub must_hold: bool,
    /// The checked turns on which it fails.
    #[serde(with = "count")]
    pub failures: u64,
    /// The burns of a shortest game that breaks it, turn by turn.
    pub burns: Vec<Vec<Square>>,
}

/// The games that reach one position: how many, and the burns of the first.
type Ways = (u128, Vec<Vec<Square>>);

impl Window {
    /// The rules of each game.
    pub fn chase(&self) -> Chase {
        Chase { burns: self.burns, ..Chase::default() }
    }

    /// At least the positions to keep and the turns to play: one for each set of burnt squares.
    fn estimate(&self) -> Estimate {
        let area = f64::from(self.size[0]) * f64::from(self.size[1]);
        let sets = |most: f64| {
            let of_size = |ways: &mut f64, size: u32| {
                *ways *= (area - f64::from(size)) / f64::from(size + 1);
                Some(*ways)
            };
            1.0 + (0..most.min(area).min(1000.0) as u32).scan(1.0, of_size).sum::<f64>()
        };
        let burns = f64::from(self.burns);
        let positions = sets(burns * self.depth.saturating_sub(1) as f64);
        Estimate {
            job: format!("every game of {} turns in that window", self.depth),
            bytes: (POSITION_BYTES * positions).min(f64::MAX),
            seconds: (SQUARE_SECONDS * area * positions * sets(burns)).min(f64::MAX),
        }
    }
}

/// Checks K1, K2 and K3 after every turn of every game of `window`.
///
/// # Errors
/// [`Stopped`] if the budget runs out.
pub fn sweep(window: Window, budget: &Budget) -> Result<Sweep, Stopped> {
    budget.admit(&window.estimate())?;
    let [width, height] = window.size.map(|side| 0..side as i32);
    let squares = width.cartesian_product(height).map(|(x, y)| Square(x, y)).collect_vec();
    let mut sweep = Sweep { window, plays: 0, checked: 0, breaches: Vec::new() };
    let mut positions = IndexMap::<Evader, Ways, FixedState>::default();
    positions.insert(Evader::default(), (1, Vec::new()));
    for turn in 1..=window.depth {
        let mut reached = IndexMap::<_, Ways, _>::default();
        let choices = positions.iter().flat_map(|(evader, ways)| {
            let unburnt = squares.iter().copied().filter(|square| !evader.burnt().contains(square));
            let burns = unburnt.powerset().take_while(|burns| burns.len() <= window.burns as usize);
            burns.map(move |burns| (evader, ways, burns))
        });
        for batch in &choices.chunks(BATCH) {
            budget.advance("playing", sweep.checked, None)?;
            let bytes = POSITION_BYTES * (positions.len() + reached.len()) as f64;
            budget.hold(bytes, || window.estimate().job)?;
            let played = batch.collect_vec().into_par_iter().map(|(evader, ways, burns)| {
                let (next, update) = evader.after(&burns, window.angel, budget)?;
                Ok(((turn < window.depth).then_some(next), ways, burns, update.broken))
            });
            for (evader, (plays, earlier), burns, broken) in
                played.collect::<Result<Vec<_>, Stopped>>()?
            {
                let history = || [&earlier[..], std::slice::from_ref(&burns)].concat();
                sweep.checked += 1;
                broken.iter().for_each(|&invariant| sweep.note(invariant, history));
                let total = match evader {
                    _ if broken.contains(&Invariant::K2) => continue,
                    Some(evader) => &mut reached.entry(evader).or_insert_with(|| (0, history())).0,
                    None => &mut sweep.plays,
                };
                let job = || window.estimate().job;
                let limit = || Stopped::TooLarge { job: job(), limit: "2^128 games".to_owned() };
                *total = total.checked_add(*plays).ok_or_else(limit)?;
            }
        }
        positions = reached;
    }
    sweep.breaches.sort_by_key(|breach| breach.invariant);
    Ok(sweep)
}

impl Sweep {
    /// The failures of `invariant`, if there are any.
    pub fn breach(&self, invariant: Invariant) -> Option<&Breach> {
        self.breaches.iter().find(|breach| breach.invariant == invariant)
    }

    /// An invariant that fails although the proof says that it holds.
    pub fn refutation(&self) -> Option<&Breach> {
        self.breaches.iter().find(|breach| breach.must_hold)
    }

    fn note(&mut self, invariant: Invariant, burns: impl FnOnce() -> Vec<Vec<Square>>) {
        match self.breaches.iter_mut().find(|breach| breach.invariant == invariant) {
            Some(breach) => breach.failures += 1,
            None => {
                let must_hold = self.window.angel.keeps(invariant, self.window.chase());
                self.breaches.push(Breach { invariant, must_hold, failures: 1, burns: burns() });
            }
        }
    }
}
