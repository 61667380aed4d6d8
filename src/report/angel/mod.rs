//! The pages about Conway's angel, and the report on the proof that it escapes.

mod article;
mod boards;
mod game;
mod pictures;
mod proof;
mod search;
mod solution;
mod steps;
mod sweep;

use itertools::Itertools;

pub use article::article;
pub use game::GamePage;
pub use pictures::picture;
pub use proof::ProofPage;
pub(super) use proof::proved as proof_proved;
pub use search::SearchPage;
pub use solution::SolutionPage;
pub(super) use solution::proved as board_proved;

use super::Block;
use super::document::command;
use super::numbers::{counted, listed};
use crate::rules::angel::{Chase, Pace, Square};
use crate::solve::angel::Angel;

/// Said wherever a bounded check might be taken for the theorem.
const BOUNDED: &str = "A bounded search proves nothing about longer games.";

/// What an angel is called in a sentence.
fn name(angel: Angel) -> &'static str {
    match angel {
        Angel::Kloster => "Kloster's angel (cut variant)",
        Angel::ShortSighted => "The short-sighted angel",
        Angel::Timid => "The timid angel",
        Angel::Runner => "The runner",
    }
}

/// The devil's strength: `2 burns a turn`.
fn strength(chase: Chase) -> String {
    let head_start = match chase.head_start {
        0 => String::new(),
        more => format!(" and a head start of {more}"),
    };
    format!("{} a turn{head_start}", counted(chase.burns, "burn"))
}

/// The powers of both sides: `power 2, far pace, 1 burn a turn`.
fn powers(chase: Chase) -> String {
    format!("power {}, {} pace, {}", chase.power, chase.pace, strength(chase))
}

/// How a control differs from the real game, its pace aside.
fn difference(chase: Chase) -> String {
    let real = Chase::default();
    let parts = [
        (chase.power != real.power).then(|| format!("power {}", chase.power)),
        (chase.burns != real.burns).then(|| counted(chase.burns, "burn")),
        (chase.head_start != real.head_start).then(|| format!("head start {}", chase.head_start)),
    ];
    Some(listed(parts.into_iter().flatten()))
        .filter(|words| !words.is_empty())
        .unwrap_or("real game".into())
}

/// The command that plays these `burns` again.
fn replay(angel: Angel, chase: Chase, burns: &[Vec<Square>]) -> Block {
    let (real, is_runner) = (Chase::default(), angel == Angel::Runner);
    let flags = [
        (angel != Angel::Kloster).then(|| format!("--angel {angel}")),
        (is_runner && chase.power != real.power).then(|| format!("--power {}", chase.power)),
        (is_runner && chase.pace != Pace::Far).then(|| format!("--pace {}", chase.pace)),
        (chase.burns != real.burns).then(|| format!("--burns {}", chase.burns)),
        (chase.head_start != real.head_start).then(|| format!("--head-start {}", chase.head_start)),
    ];
    let turn = |squares: &Vec<Square>| match squares[..] {
        [] => "pass".to_owned(),
        _ => squares.iter().map(|Square(x, y)| format!("{x},{y}")).join(" "),
    };
    let list = format!("--list \"{}\"", burns.iter().map(turn).join(" / "));
    command(&format!("ludex angel play {}", flags.into_iter().flatten().chain([list]).join(" ")))
}
