//! `ludex grundy play`

use std::io::Write;

use clap::{Args, value_parser};
use ludex::budget::Budget;
use ludex::input::moves;
use ludex::report::Block;
use ludex::report::grundy::{board, describe_move, describe_rule};
use ludex::rules::grundy::Rule;
use ludex::rules::impartial::Convention;
use ludex::solve::WriteError;
use ludex::solve::grundy::{Move, solve};

use crate::failure::{Failure, Status};
use crate::session::Session;
use crate::{Run, terminal};

const MARIENBAD: [u64; 4] = [1, 3, 5, 7];
const MAX_HEAP: u64 = 100_000;

#[derive(Args)]
#[command(after_help = "\
Type a move as \"2 from 7\", or \"1 from 9 leaving 4\" to split a heap. \"hint\" gives advice, and
\"quit\" leaves.

Examples:
  ludex grundy play
  ludex grundy play --second
  ludex grundy play sub:1..3 20")]
pub struct Play {
    /// The rule, as for the other commands [default: Marienbad, which is misère Nim on 1 3 5 7]
    #[arg(requires = "heaps")]
    rule: Option<Rule>,

    /// The size of each heap
    #[arg(value_name = "HEAP", allow_negative_numbers = true)]
    #[arg(value_parser = value_parser!(u64).range(..=MAX_HEAP))]
    heaps: Vec<u64>,

    /// Whoever makes the last move loses, as in Marienbad
    #[arg(long, alias = "misère")]
    misere: bool,

    /// Whoever makes the last move wins, as is the default with a rule of your own
    #[arg(long, conflicts_with = "misere")]
    normal: bool,

    /// Let Ludex move first
    #[arg(long)]
    second: bool,
}

impl Run for Play {
    fn keys(&self) -> &'static [&'static str] {
        &[]
    }

    fn run(&self, session: &Session) -> Result<Status, Failure> {
        let is_misere = self.misere || self.rule.is_none() && !self.normal;
        let heaps = if self.rule.is_some() { &self.heaps[..] } else { &MARIENBAD };
        let mut game = Game {
            rule: self.rule.as_ref().unwrap_or(&Rule::Nim),
            convention: if is_misere { Convention::Misere } else { Convention::Normal },
            heaps: heaps.iter().copied().filter(|&heap| heap > 0).collect(),
            budget: &session.budget,
        };
        // A game that is too large to play perfectly is refused before it starts.
        game.winning_move()?;
        terminal::converse(session, "play", |out| game.play(!self.second, out))?;
        Ok(Status::Answered)
    }
}

struct Game<'a> {
    rule: &'a Rule,
    convention: Convention,
    heaps: Vec<u64>,
    budget: &'a Budget,
}

impl Game<'_> {
    fn play(&mut self, mut is_yours: bool, out: &mut dyn Write) -> Result<(), WriteError> {
        let ending = if self.convention == Convention::Misere { "loses" } else { "wins" };
        writeln!(
            out,
            "On each turn, {}. Whoever makes the last move {ending}.",
            describe_rule(self.rule)
        )?;
        writeln!(out, "Type a move such as \"2 from 7\", or \"hint\" or \"quit\".")?;
        while let Some(smallest) = self.smallest_move() {
            let played = match is_yours {
                true => self.ask(out)?,
                false => Some(self.winning_move()?.unwrap_or(smallest)),
            };
            let Some(played) = played else {
                return Ok(writeln!(out, "The game is left unfinished.")?);
            };
            if !is_yours {
                writeln!(out, "Ludex's move: {}.", describe_move(played, &self.heaps))?;
            }
            (self.heaps, is_yours) = (played.played(&self.heaps), !is_yours);
        }
        let you_win = is_yours == (self.convention == Convention::Misere);
        Ok(writeln!(
            out,
            "\nNo move is left. {}",
            if you_win { "You win." } else { "Ludex wins." }
        )?)
    }

    fn winning_move(&self) -> Result<Option<Move>, ludex::budget::Stopped> {
        Ok(solve(self.rule, &self.heaps, self.convention, self.budget)?
            .winning_moves
            .first()
            .copied())
    }

    /// The least take from the largest heap that has a move. It leaves most room for a mistake.
    fn smallest_move(&self) -> Option<Move> {
        let first = |&heap: &u64| Some(Move { heap, leaves: self.rule.leaves(heap).next()? });
        self.heaps.iter().filter_map(first).max_by_key(|played| played.heap)
    }

    /// The player's move, unless they leave.
    fn ask(&self, out: &mut dyn Write) -> Result<Option<Move>, WriteError> {
        terminal::show(out, Block::Board(board("heaps", "", &self.heaps)))?;
        loop {
            let Some(words) = terminal::ask(out, "Your move")? else { return Ok(None) };
            let reply = match words.as_str() {
                "hint" | "help" | "?" => match self.winning_move()? {
                    Some(winning) => format!("To win, {}.", describe_move(winning, &self.heaps)),
                    None => "Every move loses against best play.".to_owned(),
                },
                words => match moves::read(words, self.rule, &self.heaps) {
                    Ok(played) => return Ok(Some(played)),
                    Err(flaw) => format!("Not played: {flaw}."),
                },
            };
            writeln!(out, "{reply}")?;
        }
    }
}
