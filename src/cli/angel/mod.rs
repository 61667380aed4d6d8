//! `ludex angel`

mod chase;
mod play;
mod prove;
mod search;
mod solve;

use clap::Subcommand;

use crate::Run;

pub const HELP: &str = "\
A square is x,y, with north up the y axis. The angel starts on 0,0.

Examples:
  ludex angel prove
  ludex angel search --depth 8 --burns 2 --pace steady
  ludex angel play --devil terminal
  ludex angel solve --piece duke --board 8x8";

#[derive(Subcommand)]
pub enum Command {
    /// Go through the proof that the angel escapes, saying how far each step is verified
    Prove(prove::Prove),
    /// Follow every walk that a nice devil can force on Máthé's runner
    Search(search::Search),
    /// Watch Kloster's angel or the runner, or play the devil yourself
    Play(play::Play),
    /// Who wins on a finite board
    Solve(solve::Solve),
}

impl Command {
    pub fn as_run(&self) -> &dyn Run {
        match self {
            Self::Prove(command) => command,
            Self::Search(command) => command,
            Self::Play(command) => command,
            Self::Solve(command) => command,
        }
    }
}

/// Parses a width and a height, such as `8x9`. One number is a square.
fn size(text: &str) -> Result<[u32; 2], &'static str> {
    let (width, height) = text.split_once(['x', 'X', '×', '*']).unwrap_or((text, text));
    let [width, height] =
        [width, height].map(|side| side.trim().parse().ok().filter(|&side| side > 0));
    width.zip(height).map(Into::into).ok_or("expected a width and a height, such as 8x9")
}
