//! `ludex angel play`

use std::io::{Read, Write};
use std::path::PathBuf;

use clap::Args;
use ludex::budget::Budget;
use ludex::input::burns::{self, MAX_TURNS, Turn};
use ludex::report::Block;
use ludex::report::angel::{GamePage, picture};
use ludex::rules::angel::{IllegalBurn, Square};
use ludex::solve::WriteError;
use ludex::solve::angel::{Angel, Devil, Game, Habit, Unplayed, Window, sweep};

use super::chase::{Powers, within};
use super::size;
use crate::failure::{Failure, Status};
use crate::options::one_of;
use crate::session::Session;
use crate::{Run, files, terminal};

const ANGELS: [(&str, Angel); 4] = [
    ("kloster", Angel::Kloster),
    ("runner", Angel::Runner),
    ("short-sighted", Angel::ShortSighted),
    ("timid", Angel::Timid),
];

const DEVILS: [(&str, Opponent); 4] = [
    ("trapping", Opponent::Seeded(Habit::Trapping)),
    ("random", Opponent::Seeded(Habit::Random)),
    ("terminal", Opponent::Terminal),
    ("every", Opponent::Every),
];

/// The longest file of burns.
const MAX_BYTES: u64 = 4_000_000;

#[derive(Clone, Copy, PartialEq)]
enum Opponent {
    Seeded(Habit),
    Terminal,
    Every,
}

#[derive(Args)]
#[command(after_help = "\
A list of burns has a turn on each line, or between slashes: 0,2 / pass / 1,5 2,5. A table with the
header turn,x,y will do too. The runner plays only a nice devil, which never burns a square that the
runner could have reached. The short-sighted and timid angels are controls, made to break the checks.

Examples:
  ludex angel play --devil random --seed 7 --turns 20 --svg game.svg
  ludex angel play burns.csv
  ludex angel play --angel runner --list \"0,2 / 0,5\"
  ludex angel play --devil terminal
  ludex angel play --devil every --window 3x8 --turns 4")]
pub struct Play {
    /// A file that lists the devil's burns, or - for standard input
    #[arg(value_name = "BURNS", conflicts_with_all = ["list", "devil", "seed", "window"])]
    file: Option<PathBuf>,

    /// The devil's burns, listed here
    #[arg(long, value_name = "BURNS", allow_hyphen_values = true)]
    #[arg(conflicts_with_all = ["devil", "seed", "window"])]
    list: Option<String>,

    /// Who flies: Kloster's angel in its cut variant, Máthé's runner, or a control
    #[arg(long, default_value = "kloster", ignore_case = true, value_parser = one_of(&ANGELS))]
    angel: Angel,

    /// Who burns: a seeded devil, you, or every devil inside --window [default: trapping]
    #[arg(long, ignore_case = true, value_parser = one_of(&DEVILS))]
    devil: Option<Opponent>,

    /// The seed of the trapping or random devil [default: 1]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    seed: Option<u64>,

    /// The turns to play [default: 12, or those listed, or 4 for every devil]
    #[arg(long, value_name = "T", allow_negative_numbers = true)]
    #[arg(value_parser = within(1..=MAX_TURNS as u32))]
    turns: Option<u32>,

    /// Where every devil may burn, from 0,0 to the north-east [default: 3x8]
    #[arg(long, value_name = "WxH", allow_hyphen_values = true, value_parser = size)]
    window: Option<[u32; 2]>,

    #[command(flatten)]
    powers: Powers,

    /// Draw the board after every turn, not just the last
    #[arg(long)]
    each_turn: bool,

    /// Also write the last board to this file, as an SVG picture
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

impl Run for Play {
    fn keys(&self) -> &'static [&'static str] {
        &["turns"]
    }

    fn run(&self, session: &Session) -> Result<Status, Failure> {
        let usual =
            if self.window.is_some() { Opponent::Every } else { Opponent::Seeded(Habit::Trapping) };
        let opponent = self.devil.unwrap_or(usual);
        self.refuse_idle_flags(opponent)?;
        let svg = self.svg.as_ref().map(|path| session.destination("--svg", path));
        if let Some(svg) = &svg {
            session.keep(svg.path, "the picture")?;
            self.file.iter().try_for_each(|file| svg.spare(file, "the list of burns"))?;
            svg.probe()?;
        }
        let game = Game::new(self.angel, self.powers.chase());
        let game = game.map_err(|flaw| Failure::BadInput(flaw.to_string()))?;
        let mut page = GamePage { game, devil: String::new(), earlier: Vec::new() };
        match (self.listed(session)?, opponent) {
            (Some((source, turns)), _) => self.follow(&mut page, &source, &turns, session)?,
            (None, Opponent::Seeded(habit)) => self.seeded(&mut page, habit, &session.budget)?,
            (None, Opponent::Every) => return self.every(session),
            (None, Opponent::Terminal) => {
                terminal::converse(session, "--devil", |out| {
                    self.converse(&mut page, out, &session.budget)
                })?;
            }
        }
        svg.iter().try_for_each(|svg| svg.write_text(&picture("game", &page.game).to_svg()))?;
        match (opponent, page.complaint()) {
            (Opponent::Terminal, complaint) => {
                Ok(complaint.map_or(Status::Answered, |_| Status::False))
            }
            (_, complaint) => session.show(&page, complaint),
        }
    }
}

impl Play {
    /// Refuses a flag that would be silently ignored.
    fn refuse_idle_flags(&self, opponent: Opponent) -> Result<(), Failure> {
        let (is_runner, is_every) = (self.angel == Angel::Runner, opponent == Opponent::Every);
        let runner_only = "only the runner has a choice of it; add --angel runner";
        let one_game = "it is for one game, not for every devil";
        let idle = [
            (
                "--power",
                self.powers.power.is_some_and(|power| power != 2) && !is_runner,
                runner_only,
            ),
            ("--pace", self.powers.pace.is_some() && !is_runner, runner_only),
            (
                "--seed",
                self.seed.is_some() && !matches!(opponent, Opponent::Seeded(_)),
                "this devil has none",
            ),
            ("--window", self.window.is_some() && !is_every, "it is for --devil every"),
            (
                "--angel",
                is_runner && is_every,
                "`ludex angel search` plays the runner against every devil",
            ),
            ("--head-start", self.powers.chase().head_start > 0 && is_every, one_game),
            ("--each-turn", self.each_turn && is_every, one_game),
            ("--svg", self.svg.is_some() && is_every, one_game),
        ];
        let idle = idle.into_iter().find(|&(_, is_idle, _)| is_idle);
        idle.map_or(Ok(()), |(flag, _, problem)| Err(Failure::flag(flag, problem)))
    }

    /// The listed turns, if there are any, and what to call their source.
    fn listed(&self, session: &Session) -> Result<Option<(String, Vec<Turn>)>, Failure> {
        let (source, text) = match (&self.file, &self.list) {
            (Some(path), _) => {
                session.keep(path, "the list of burns")?;
                let mut bytes = Vec::new();
                let read = files::open(path)?.take(MAX_BYTES).read_to_end(&mut bytes);
                if read.map_err(|error| Failure::reading(path, &error))? as u64 == MAX_BYTES {
                    return Err(Failure::flag(
                        &files::name(path),
                        "a list of burns has to be under 4 MB",
                    ));
                }
                (files::name(path), String::from_utf8_lossy(&bytes).into_owned())
            }
            (None, Some(list)) => ("--list".to_owned(), list.clone()),
            (None, None) => return Ok(None),
        };
        let turns = burns::read(&text).map_err(|bad| match self.file {
            Some(_) => Failure::BadInput(format!("{source}, {bad}")),
            None => Failure::flag(&source, bad.flaw),
        })?;
        Ok(Some((source, turns)))
    }

    fn play(&self, page: &mut GamePage, burns: &[Square], budget: &Budget) -> Result<(), Unplayed> {
        let turn = page.game.turns().len();
        if self.each_turn && turn > 0 {
            page.earlier.push(picture(&format!("turn-{turn}"), &page.game));
        }
        page.game.play(burns, budget)
    }

    fn goes_on(&self, game: &Game, usual_turns: usize) -> bool {
        game.turns().len() < self.turns.map_or(usual_turns, |turns| turns as usize)
            && !game.is_over()
    }

    fn follow(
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

    fn seeded(&self, page: &mut GamePage, habit: Habit, budget: &Budget) -> Result<(), Failure> {
        let seed = self.seed.unwrap_or(1);
        let mut devil = Devil::new(habit, seed);
        page.devil = format!("{habit}, with seed {seed}");
        while self.goes_on(&page.game, 12) {
            let burns = devil.burns(&page.game);
            self.play(page, &burns, budget).map_err(|unplayed| refusal("--devil", unplayed))?;
        }
        Ok(())
    }

    fn every(&self, session: &Session) -> Result<Status, Failure> {
        let (size, depth) = (self.window.unwrap_or([3, 8]), self.turns.unwrap_or(4) as usize);
        let window = Window { angel: self.angel, burns: self.powers.chase().burns, size, depth };
        let found = sweep(window, &session.budget)?;
        let complaint = found
            .refutation()
            .map(|breach| format!("the proof is wrong: {} fails", breach.invariant));
        session.show(&found, complaint)
    }

    fn converse(
        &self,
        page: &mut GamePage,
        out: &mut dyn Write,
        budget: &Budget,
    ) -> Result<(), WriteError> {
        writeln!(
            out,
            "You are the devil. Type a square to burn, such as \"0,3\", or \"pass\" or \"quit\"."
        )?;
        terminal::show(out, Block::Squares(picture("game", &page.game)))?;
        while self.goes_on(&page.game, MAX_TURNS) {
            let prompt = format!(
                "Turn {}, burn up to {}",
                page.game.turns().len() + 1,
                page.game.allowance()
            );
            let Some(words) = terminal::ask(out, &prompt)? else { break };
            if words.is_empty() {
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
