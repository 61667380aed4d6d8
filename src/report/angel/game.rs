//! The page of `ludex angel play`, for one game.

use itertools::Itertools;
use serde::Serialize;

use super::pictures::{closed, picture};
use super::{name, powers, replay, strength};
use crate::report::document::{cell, figure, spread};
use crate::report::numbers::{counted, listed};
use crate::report::{Block, Document, Page, Precision, Sheet, Span, Squares, Table, Text, text};
use crate::solve::angel::{Angel, Game, Invariant, Played};

/// The most turns in the table, and the most burns named in one of its cells.
const MOST_TURNS: usize = 60;
const MOST_BURNS: usize = 4;

/// One game, turn by turn.
#[derive(Clone, Debug, Serialize)]
pub struct GamePage {
    /// The game.
    #[serde(flatten)]
    pub game: Game,
    /// Who the devil was, in words.
    pub devil: String,
    /// Pictures of earlier turns, to be shown before that of the last.
    #[serde(skip)]
    pub earlier: Vec<Squares>,
}

impl GamePage {
    /// What fails although the proof says that it holds, if anything does.
    pub fn complaint(&self) -> Option<String> {
        let (turn, invariant) = self.game.refutation()?;
        Some(format!("the proof is wrong: {invariant} fails on turn {turn}"))
    }

    /// How the game stands, in one line.
    pub fn answer(&self) -> Text {
        let (game, is_runner) = (&self.game, self.game.angel() == Angel::Runner);
        let (who, turns, square) = (name(game.angel()), game.turns().len(), game.state().square);
        let broken = self
            .first_failures()
            .map(|(invariant, index)| format!("{invariant} on turn {}", index + 1));
        let broken = broken.collect_vec();
        let end = match game.is_over() {
            true if is_runner => format!("is turned back on turn {turns}"),
            true => format!("loses its path on turn {turns}"),
            false => format!("is on {square} after {}", counted(turns as u64, "turn")),
        };
        let checks = match broken[..] {
            [] if is_runner => "The cone invariant held.".to_owned(),
            [] => "K1 to K3 held.".to_owned(),
            _ => format!("It first broke {}.", listed(broken)),
        };
        text![format!("{who} "), Span::Strong(end), format!(". {checks}")]
    }

    /// The command that plays the game again.
    pub fn replay(&self) -> Block {
        let burns = self.game.turns().iter().map(|turn| turn.burns.clone()).collect_vec();
        replay(self.game.angel(), self.game.chase(), &burns)
    }

    /// Each invariant that fails, with the index of the first turn on which it does.
    fn first_failures(&self) -> impl Iterator<Item = (Invariant, usize)> {
        Invariant::ALL.into_iter().filter_map(|invariant| {
            Some((
                invariant,
                self.game.turns().iter().position(|turn| turn.broken.contains(&invariant))?,
            ))
        })
    }

    fn table(&self) -> Table {
        let (turns, is_runner) = (self.game.turns(), self.game.angel() == Angel::Runner);
        let row = |index: usize| {
            let Played { burns, square, evaded, steps, potential, cone_slack, broken } =
                &turns[index];
            let burns = match burns.len() {
                0 => "pass".to_owned(),
                1..=MOST_BURNS => burns.iter().join(" "),
                many => counted(many as u64, "square"),
            };
            let own = match steps {
                Some(steps) => vec![steps.clone()],
                None => vec![evaded.len().to_string(), cell(*potential)],
            };
            let checks = if broken.is_empty() {
                "hold".to_owned()
            } else {
                format!("{} fails", broken.iter().join(" "))
            };
            let cells = [
                vec![(index + 1).to_string(), burns, square.to_string()],
                own,
                vec![cone_slack.to_string(), checks],
            ];
            cells.concat().into_iter().map_into().collect()
        };
        let own: &[&str] = if is_runner { &["Steps"] } else { &["Evades", "Length - 2n"] };
        let header = [&["Turn", "Burnt", "Lands on"], own, &["Cone slack", "Checks"]].concat();
        let failures = self.first_failures().map(|(_, index)| index);
        let shown = spread(turns.len(), MOST_TURNS).into_iter().chain(failures).sorted().dedup();
        let caption =
            if turns.len() > MOST_TURNS { "Some of the turns; CSV has all" } else { "By turn" };
        Table::new(caption, &header, shown.map(row))
    }
}

impl Page for GamePage {
    fn document(&self, _precision: Precision) -> Document {
        let (game, chase) = (&self.game, self.game.chase());
        let rules = if game.angel() == Angel::Runner { powers(chase) } else { strength(chase) };
        let figures = vec![figure("Devil", self.devil.clone()), figure("Game", rules)];
        let mut blocks =
            vec![Block::Answer(self.answer()), Block::Figures(figures), Block::Table(self.table())];
        let closed = closed("closed", "The play closed, and counted".to_owned(), game);
        let pictures = self.earlier.iter().cloned().chain([picture("game", game)]).chain(closed);
        blocks.extend(pictures.map(Block::Squares));
        Document { title: format!("{} at play", name(game.angel())), blocks }
    }

    /// A row for each burn, or for a turn without one. It can be read back as a list of burns.
    fn sheet(&self, _precision: Precision) -> Sheet {
        let rows = (1u32..).zip(self.game.turns()).flat_map(|(turn, played)| {
            let burns = played.burns.iter().map(Some).pad_using(1, |_| None);
            burns.map(move |burn| {
                let [x, y] = [burn.map(|square| square.0), burn.map(|square| square.1)].map(cell);
                let numbers = [played.square.0.into(), played.square.1.into(), played.cone_slack];
                let broken = played.broken.iter().map(Invariant::to_string).join(" ");
                [turn.to_string(), x, y]
                    .into_iter()
                    .chain(numbers.map(|n| n.to_string()))
                    .chain([broken])
                    .collect()
            })
        });
        Sheet::new(&["turn", "x", "y", "angel_x", "angel_y", "cone_slack", "broken"], rows)
    }
}
