//! The game against each kind of devil.

use std::io::Write;

use ludex::budget::Budget;
use ludex::input::burns::{self, MAX_TURNS, Turn};
use ludex::report::Block;
use ludex::report::angel::{GamePage, picture};
use ludex::rules::angel::{IllegalBurn, Square};
use ludex::solve::WriteError;
use ludex::solve::angel::{Devil, Game, Habit, Unplayed, Window, sweep};

use super::Play;
use crate::failure::{Failure, Status};
use crate::session::Session;
use crate::{files, terminal};

/// The longest file of burns.
const MAX_MEGABYTES: u64 = 4;

/// About what a picture takes, with its rendering.
const PICTURE_BYTES: f64 = 1e5;

const GUIDE: &str = "Type a square to burn, such as \"0,3\", or \"pass\" or \"quit\".";

impl Play {
    /// The listed turns, if there are any, and what to call their source.
    pub(super) fn listed(&self, session: &Session) -> Result<Option<(String, Vec<Turn>)>, Failure> {
        let (source, text) = match (&self.file, &self.list) {
            (Some(path), _) => {
                session.keep(path, "the list of burns")?;
                (files::name(path), files::read(path, "a list of burns", MAX_MEGABYTES)?)
            }
            (None, Some(list)) => ("--list".to_owned(), list.clone()),
            (None, None) => return Ok(None),
        };
        let list = burns::read(&text).map_err(|bad| match self.file {
            Some(_) => Failure::BadInput(format!("{source}, {bad}")),
            None => Failure::flag(&source, bad.flaw),
        })?;
        session.note(&source, &list.notes);
        Ok(Some((source, list.turns)))
    }

    fn play(&self, page: &mut GamePage, burns: &[Square], budget: &Budget) -> Result<(), Unplayed> {
        let turn = page.game.turns().len();
        if self.each_turn && turn > 0 {
            budget.hold(turn as f64 * PICTURE_BYTES, || format!("drawing {turn} turns"))?;
            page.earlier.push(picture(&format!("turn-{turn}"), &page.game));
        }
        page.game.play(burns, budget)
    }

    fn goes_on(&self, game: &Game, usual_turns: usize) -> bool {
        game.turns().len() < self.turns.map_or(usual_turns, |turns| turns as usize)
            && !game.is_over()
    }

    pub(super) fn follow(
        &self,
        page: &mut GamePage,
        source: &str,
        turns: &[Turn],
        session: &Session,
    ) -> Result<(), Failure> {
        page.devil = format!("as listed in {source}");
        while self.goes_on(&page.game, turns.len()) {
            let number = page.game.turns().len() + 1;
            let Turn { line, squares } = turns.get(number - 1).cloned().unwrap_or_default();
            let line = self.file.as_ref().map(|_| format!(", line {line}")).unwrap_or_default();
            let place = format!("{source}{line}, turn {number}");
            self.play(page, &squares, &session.budget)
                .map_err(|unplayed| refusal(&place, unplayed))?;
        }
        if page.game.is_over() && page.game.turns().len() < turns.len() {
            session.say(&format!("note: the game ends before the last turn in {source}"));
        }
        Ok(())
    }

    pub(super) fn seeded(
        &self,
        page: &mut GamePage,
        habit: Habit,
        budget: &Budget,
    ) -> Result<(), Failure> {
        let seed = self.seed.unwrap_or(1);
        let mut devil = Devil::new(habit, seed);
        page.devil = format!("{habit}, with seed {seed}");
        while self.goes_on(&page.game, 12) {
            let burns = devil.burns(&page.game);
            self.play(page, &burns, budget).map_err(|unplayed| refusal("--devil", unplayed))?;
        }
        Ok(())
    }

    pub(super) fn every(&self, session: &Session) -> Result<Status, Failure> {
        let (size, depth) = (self.window.unwrap_or([3, 8]), self.turns.unwrap_or(4) as usize);
        let window = Window { angel: self.angel, burns: self.powers.chase().burns, size, depth };
        let found = sweep(window, &session.budget)?;
        let complaint = found
            .refutation()
            .map(|breach| format!("the proof is wrong: {} fails", breach.invariant));
        session.show(&found, complaint)
    }

    pub(super) fn converse(
        &self,
        page: &mut GamePage,
        out: &mut dyn Write,
        budget: &Budget,
    ) -> Result<(), WriteError> {
        writeln!(out, "You are the devil. {GUIDE}")?;
        terminal::show(out, Block::Squares(picture("game", &page.game)))?;
        while self.goes_on(&page.game, MAX_TURNS) {
            let prompt = format!(
                "Turn {}, burn up to {}",
                page.game.turns().len() + 1,
                page.game.allowance()
            );
            let Some(words) = terminal::ask(out, &prompt)? else { break };
            if ["", "help", "?"].contains(&words.as_str()) {
                writeln!(out, "{GUIDE}")?;
                continue;
            }
            match burns::squares(&words).map(|squares| page.game.play(&squares, budget)) {
                Ok(Ok(())) => {
                    terminal::show(out, Block::Squares(picture("game", &page.game)))?;
                    terminal::show(out, Block::Answer(page.answer()))?;
                }
                Ok(Err(Unplayed::Stopped(stopped))) => return Err(stopped.into()),
                Ok(Err(flaw)) => writeln!(out, "Not played: {flaw}.")?,
                Err(flaw) => writeln!(out, "Not played: {flaw}.")?,
            }
        }
        if !page.game.turns().is_empty() {
            writeln!(out, "To play this game again:")?;
            terminal::show(out, page.replay())?;
        }
        Ok(())
    }
}

fn refusal(place: &str, unplayed: Unplayed) -> Failure {
    match unplayed {
        Unplayed::Stopped(stopped) => stopped.into(),
        Unplayed::Illegal(flaw @ IllegalBurn::TooMany { .. }) => {
            Failure::flag(place, format!("{flaw}; --burns raises that"))
        }
        flaw => Failure::flag(place, flaw),
    }
}
