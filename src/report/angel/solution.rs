//! The page of `ludex angel solve`.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::pictures::layer;
use crate::check::Checked;
use crate::check::angel::arena::Claim;
use crate::report::document::{Figure, cell, figure, proof};
use crate::report::numbers::{counted, listed};
use crate::report::{Block, Document, Mark, Page, Precision, Sheet, Span, Squares, Text, text};
use crate::rules::angel::{Arena, Player, Square};
use crate::solve::angel::Solution;

/// Who wins on a finite board.
#[derive(Clone, Debug, Serialize)]
pub struct SolutionPage {
    /// The result.
    #[serde(flatten)]
    pub solution: Solution,
    /// Where its certificate was written, if anywhere.
    pub certificate: Option<String>,
}

fn game(arena: &Arena) -> String {
    let [width, height] = arena.size();
    format!(
        "{} on {width}x{height}, against {} a turn",
        arena.piece(),
        counted(arena.burns(), "burn")
    )
}

fn answer(solution: &Solution) -> Text {
    let strong = |words: &str| Text::from(Span::Strong(words.to_owned()));
    match (solution.angel_first, solution.devil_first) {
        _ if solution.arena.is_edge(solution.arena.centre()) => {
            text![strong("The angel wins"), ": it starts on the edge."]
        }
        (Some(first), Some(second)) if first == second => {
            text![strong(&format!("The {first} wins")), ", whoever starts."]
        }
        (Some(_), Some(_)) => text![strong("The board is fair:"), " whoever starts wins."],
        (None, None) => text![strong("Undecided:"), " neither winner is known within the limits."],
        _ => {
            text![strong("Undecided:"), " only one of the two winners is known within the limits."]
        }
    }
}

/// The board, with each player's winning first turn.
pub(super) fn board(file_name: &str, solution: &Solution) -> Squares {
    let (arena, [width, height]) = (&solution.arena, solution.arena.size());
    let burns = solution.first_burns.iter().flatten().map(|&square| (square, None));
    Squares {
        name: file_name.to_owned(),
        title: format!("The {}", game(arena)),
        view: [Square(0, 0), Square(width as i32 - 1, height as i32 - 1)],
        layers: vec![
            layer(
                "the edge",
                Mark::Wall(arena.squares().filter(|&square| arena.is_edge(square)).collect()),
            ),
            layer("a winning first move", Mark::Tint(solution.first_move.into_iter().collect())),
            layer("winning first burns", Mark::Burnt(burns.collect())),
            layer("the start", Mark::Piece(arena.centre())),
        ],
    }
}

impl Page for SolutionPage {
    fn document(&self, _precision: Precision) -> Document {
        let solution = &self.solution;
        let winner = |winner: Option<Player>, how: Option<String>| match winner {
            Some(winner) => format!("the {winner} wins{}", cell(how)),
            None => "unknown".to_owned(),
        };
        let burning = |burns: &Vec<Square>| match burns[..] {
            [] => ", whatever it burns first".to_owned(),
            _ if burns.len() < solution.arena.burns() as usize => {
                format!(", by burning {} and any others", burns.iter().join(", "))
            }
            _ => format!(", by burning {}", listed(burns)),
        };
        let moving = solution.first_move.map(|square| format!(", by moving to {square}"));
        let mut figures = vec![
            figure("Angel first", winner(solution.angel_first, moving)),
            figure(
                "Devil first",
                winner(solution.devil_first, solution.first_burns.as_ref().map(burning)),
            ),
            figure("Searched", counted(solution.searched as u64, "lemma") + ", up to symmetry"),
        ];
        figures.extend(proof(&self.certificate));
        let blocks = vec![
            Block::Answer(answer(solution)),
            Block::Figures(figures),
            Block::Squares(board("board", solution)),
        ];
        Document { title: format!("The {}", game(&solution.arena)), blocks }
    }

    fn sheet(&self, _precision: Precision) -> Sheet {
        let Solution { arena, angel_first, devil_first, .. } = &self.solution;
        let numbers =
            arena.size().into_iter().chain([arena.burns()]).map(|number| number.to_string());
        let row = [arena.piece().to_string()]
            .into_iter()
            .chain(numbers)
            .chain([cell(*angel_first), cell(*devil_first)]);
        Sheet::new(
            &["piece", "width", "height", "burns", "angel_first", "devil_first"],
            [row.collect()],
        )
    }
}

/// What a valid certificate proves.
pub(in crate::report) fn proved(checked: &Checked) -> Option<Vec<Figure>> {
    let (arena, claim) =
        (Arena::deserialize(&checked.rules).ok()?, Claim::deserialize(&checked.claim).ok()?);
    Some(vec![
        figure("Game", game(&arena)),
        figure("Angel first", format!("the {} wins", claim.angel_first)),
        figure("Devil first", format!("the {} wins", claim.devil_first)),
    ])
}
