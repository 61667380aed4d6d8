//! The game on a finite board, where the piece wins by landing on the edge.

use std::collections::BTreeSet;
use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Chase, Square};
use crate::budget::{Budget, Stopped};
use crate::rules::loopy::{LoopyGame, Moves};

/// How the angel moves. Each may fly over burnt squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Piece {
    /// One step north, east, south or west.
    Duke,
    /// As in chess.
    Knight,
    /// To any other square within this distance. The king is the angel of power 1.
    Angel(u32),
}

/// A board, the piece that starts at its centre, and the devil's strength.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Arena {
    piece: Piece,
    width: u32,
    height: u32,
    burns: u32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Unchecked {
    piece: Piece,
    width: u32,
    height: u32,
    burns: u32,
}

/// Why there is no such [`Arena`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say what each is")]
pub enum BadArena {
    #[error("expected duke, king, knight, or angel1 to angel{}", Chase::POWERS.end())]
    Piece,
    #[error("each side has to be from 1 to {}", Arena::SIDES.end())]
    Side,
    #[error("the devil has to burn from 1 to {} squares a turn", Chase::BURNS.end())]
    Burns,
}

/// One of the two sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Player {
    /// The one who moves the piece.
    Angel,
    /// The one who burns.
    Devil,
}

/// A moment of the game.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// Where the piece is.
    pub square: Square,
    /// The burnt squares.
    pub burnt: BTreeSet<Square>,
    /// Whose turn it is.
    pub mover: Player,
}

/// What a player does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Turn {
    /// The piece goes to this square.
    Land(Square),
    /// The devil burns these.
    Burn(Vec<Square>),
}

impl Arena {
    /// The widths and heights allowed.
    pub const SIDES: RangeInclusive<u32> = 1..=45;

    /// The game on a board of `[width, height]`, against `burns` a turn.
    ///
    /// # Errors
    /// [`BadArena`] if a number is out of range.
    pub fn new(piece: Piece, [width, height]: [u32; 2], burns: u32) -> Result<Self, BadArena> {
        match piece {
            Piece::Angel(power) if !Chase::POWERS.contains(&power) => Err(BadArena::Piece),
            _ if ![width, height].iter().all(|side| Self::SIDES.contains(side)) => {
                Err(BadArena::Side)
            }
            _ if !Chase::BURNS.contains(&burns) => Err(BadArena::Burns),
            _ => Ok(Self { piece, width, height, burns }),
        }
    }

    /// The piece.
    pub fn piece(&self) -> Piece {
        self.piece
    }

    /// The width and the height.
    pub fn size(&self) -> [u32; 2] {
        [self.width, self.height]
    }

    /// The squares that the devil burns in a turn.
    pub fn burns(&self) -> u32 {
        self.burns
    }

    /// Where the piece starts. On an even side it is the middle square with the higher number.
    pub fn centre(&self) -> Square {
        Square(self.width as i32 / 2, self.height as i32 / 2)
    }

    /// The start, with `mover` to play.
    pub fn start(&self, mover: Player) -> Position {
        Position { square: self.centre(), burnt: BTreeSet::new(), mover }
    }

    /// Every square, row by row from (0,0).
    pub fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        let (width, height) = (self.width as i32, self.height as i32);
        (0..height).flat_map(move |y| (0..width).map(move |x| Square(x, y)))
    }

    /// The place of `square` in [`squares`](Self::squares), if it is on the board.
    pub fn index(&self, Square(x, y): Square) -> Option<usize> {
        let (x, y) = (u32::try_from(x).ok()?, u32::try_from(y).ok()?);
        (x < self.width && y < self.height).then(|| (y * self.width + x) as usize)
    }

    /// Whether the piece has won once it is on `square`.
    pub fn is_edge(&self, Square(x, y): Square) -> bool {
        x == 0 || y == 0 || x == self.width as i32 - 1 || y == self.height as i32 - 1
    }

    /// The squares of the board that the piece reaches in one move `from` a square on it.
    pub fn reach(&self, from: Square) -> Vec<Square> {
        let is_move = |to: &Square| match (self.piece, to.0.abs_diff(from.0), to.1.abs_diff(from.1))
        {
            (Piece::Duke, across, up) => across + up == 1,
            (Piece::Knight, across, up) => across * up == 2,
            (Piece::Angel(power), across, up) => (1..=power).contains(&across.max(up)),
        };
        let furthest = if let Piece::Angel(power) = self.piece { power } else { 2 };
        from.within(furthest).filter(is_move).filter(|&to| self.index(to).is_some()).collect()
    }

    /// The squares that may count as burnt once the piece has moved `from` a square: that one, and
    /// all others that it could have reached.
    ///
    /// This changes no winner. More burnt squares never help the piece. So if its fastest win came
    /// back to one of these, it could have gone there at once, or stayed, and won sooner.
    pub fn spent(&self, from: Square) -> Vec<Square> {
        [self.reach(from), vec![from]].concat()
    }
}

impl LoopyGame for Arena {
    type Position = Position;
    type Move = Turn;

    const NAME: &'static str = "angel-board";

    fn moves(&self, position: &Position, budget: &Budget) -> Result<Moves<Self>, Stopped> {
        let Position { square, burnt, mover } = position;
        let is_free = |other: &Square| other != square && !burnt.contains(other);
        let land = |to| {
            (Turn::Land(to), Position { square: to, burnt: burnt.clone(), mover: Player::Devil })
        };
        let burn = |squares: Vec<Square>| {
            let burnt = burnt.iter().chain(&squares).copied().collect();
            (Turn::Burn(squares), Position { square: *square, burnt, mover: Player::Angel })
        };
        Ok(match mover {
            Player::Devil if self.is_edge(*square) => Vec::new(),
            // A piece that starts on the edge has won already.
            Player::Angel if self.is_edge(*square) => vec![land(*square)],
            Player::Angel => self.reach(*square).into_iter().filter(is_free).map(land).collect(),
            Player::Devil => {
                let free = self.squares().filter(is_free).collect_vec();
                let burns = free.len().min(self.burns as usize);
                let ways: f64 =
                    (0..burns).map(|i| (free.len() - i) as f64 / (i + 1) as f64).product();
                let bytes = ways * (200 + 16 * (burnt.len() + burns)) as f64;
                budget.hold(bytes, || "a list of the devil's moves".to_owned())?;
                free.into_iter().combinations(burns).map(burn).collect()
            }
        })
    }
}

impl TryFrom<Unchecked> for Arena {
    type Error = BadArena;

    fn try_from(Unchecked { piece, width, height, burns }: Unchecked) -> Result<Self, BadArena> {
        Self::new(piece, [width, height], burns)
    }
}

impl FromStr for Piece {
    type Err = BadArena;

    fn from_str(name: &str) -> Result<Self, BadArena> {
        let mut pieces =
            [Self::Duke, Self::Knight].into_iter().chain(Chase::POWERS.map(Self::Angel));
        match name.trim().to_lowercase().as_str() {
            "angel1" => Ok(Self::Angel(1)),
            name => pieces.find(|piece| piece.to_string() == name).ok_or(BadArena::Piece),
        }
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Duke => f.write_str("duke"),
            Self::Knight => f.write_str("knight"),
            Self::Angel(1) => f.write_str("king"),
            Self::Angel(power) => write!(f, "angel{power}"),
        }
    }
}

impl TryFrom<String> for Piece {
    type Error = BadArena;

    fn try_from(name: String) -> Result<Self, BadArena> {
        name.parse()
    }
}

impl From<Piece> for String {
    fn from(piece: Piece) -> Self {
        piece.to_string()
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["angel", "devil"][*self as usize])
    }
}
