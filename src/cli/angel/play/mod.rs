//! `ludex angel play`

mod devils;

use std::path::PathBuf;

use clap::Args;
use ludex::input::burns::MAX_TURNS;
use ludex::report::angel::{GamePage, picture};
use ludex::solve::angel::{Angel, Game, Habit};

use super::chase::{Powers, within};
use super::size;
use crate::failure::{Failure, Status};
use crate::options::one_of;
use crate::session::Session;
use crate::{Run, terminal};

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
runner could have reached. The short-sighted and timid angels are controls, which break the checks.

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
}
