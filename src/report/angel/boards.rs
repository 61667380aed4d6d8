//! The report's section on finite boards.

use itertools::Itertools;

use super::solution::board;
use crate::budget::{Budget, Stopped};
use crate::report::document::{command, heading};
use crate::report::numbers::listed;
use crate::report::{Block, Table, Text, text};
use crate::rules::angel::{Arena, Piece, Player};
use crate::solve::angel::{Solution, solve};

/// Each piece and number of burns in the table of boards, with the longest side that is tried.
const PIECES: [(Piece, u32, u32); 8] = [
    (Piece::Duke, 1, 10),
    (Piece::Duke, 2, 10),
    (Piece::Angel(1), 2, 10),
    (Piece::Angel(1), 3, 10),
    (Piece::Angel(1), 4, 10),
    (Piece::Angel(1), 1, 13),
    (Piece::Knight, 1, 17),
    (Piece::Angel(2), 1, 21),
];

pub(super) struct Boards {
    /// For each of `PIECES`, the square boards from 3x3 up.
    squares: Vec<Vec<Solution>>,
    /// The duke's against one burn, with sides up to 10.
    dukes: Vec<Solution>,
}

impl Boards {
    pub fn solve(budget: &Budget) -> Result<Self, Stopped> {
        let solved = |piece, size, burns| {
            let arena = Arena::new(piece, size, burns).expect("the boards are valid");
            let solution = solve(&arena, budget).solution;
            solution.undecided.clone().map_or(Ok(solution), Err)
        };
        let squares = |(piece, burns, longest)| {
            (3..=longest).map(|side| solved(piece, [side; 2], burns)).collect::<Result<_, _>>()
        };
        let sizes = (3..=10).flat_map(|width| (width..=10).map(move |height| [width, height]));
        Ok(Self {
            squares: PIECES.into_iter().map(squares).try_collect()?,
            dukes: sizes.map(|size| solved(Piece::Duke, size, 1)).try_collect()?,
        })
    }

    /// The sides of the square boards from which `piece` escapes one burn a turn, whoever starts.
    pub fn escapes(&self, piece: Piece) -> String {
        let games = PIECES.into_iter().zip(&self.squares);
        let games = games.filter(|&((other, burns, _), _)| (other, burns) == (piece, 1));
        games.map(|(_, boards)| sides(boards, [Player::Angel; 2])).join(", ")
    }

    pub fn section(&self) -> Vec<Block> {
        let row = |boards: &Vec<Solution>| {
            let arena = boards[0].arena;
            let winners = [[Player::Angel; 2], [Player::Angel, Player::Devil], [Player::Devil; 2]];
            let cells = [arena.piece().to_string(), arena.burns().to_string()];
            cells
                .into_iter()
                .chain(winners.map(|winners| sides(boards, winners)))
                .map(Text::from)
                .collect()
        };
        let header = ["Piece", "Burns", "Angel wins", "Fair", "Devil wins"];
        let fair = self.dukes.iter().filter(|board| board.fair == Some(true)).collect_vec();
        let names = fair.iter().map(|board| board.arena.size().iter().join("x"));
        let blocks = [
            heading("Finite boards"),
            Block::Paragraph(text![
                "On a finite board the game can be solved outright. The piece starts in the \
                 middle, has to move, and wins by landing on the edge. A duke takes one step \
                 along a row or a column. A board is fair if whoever starts wins."
            ]),
            Block::Table(Table::new(
                "Square boards, by their side; larger ones were not tried",
                &header,
                self.squares.iter().map(row),
            )),
            Block::Paragraph(text![format!(
                "Among boards with sides up to 10, those that are fair for the duke against one \
                 burn are {}.",
                listed(names)
            )]),
        ];
        let drawn = fair.last().map(|last| Block::Squares(board("fair", last)));
        let commands = command(
            "ludex angel solve --piece duke --board 8x8 --certificate duke.jsonl\nludex check \
         duke.jsonl",
        );
        blocks.into_iter().chain(drawn).chain([commands]).collect()
    }
}

/// The sides of the square boards with these winners, as runs: `3 to 7`.
fn sides(boards: &[Solution], winners: [Player; 2]) -> String {
    let boards =
        boards.iter().filter(|board| [board.angel_first, board.devil_first] == winners.map(Some));
    let runs = boards.map(|board| [board.arena.size()[0]; 2]).coalesce(|run, next| {
        if next[0] == run[1] + 1 { Ok([run[0], next[1]]) } else { Err((run, next)) }
    });
    runs.map(
        |[first, last]| {
            if first == last { first.to_string() } else { format!("{first} to {last}") }
        },
    )
    .join(", ")
}
