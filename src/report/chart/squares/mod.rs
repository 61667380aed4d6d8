//! Boards of squares with paths along their sides, in SVG and in characters.

mod characters;
mod drawing;

use crate::rules::angel::{Square, State};

/// A part of the grid, with north at the top.
#[derive(Clone, Debug, PartialEq)]
pub struct Squares {
    /// A short name, fit for a file.
    pub name: String,
    /// What the picture is.
    pub title: String,
    /// The south-west and north-east squares of what is shown.
    pub view: [Square; 2],
    /// What is drawn, from the bottom up.
    pub layers: Vec<Layer>,
}

/// Like marks, with their line of the legend.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    /// What they mean.
    pub meaning: String,
    /// The marks.
    pub mark: Mark,
}

/// What can be drawn on the squares.
#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    /// Grey squares.
    Wall(Vec<Square>),
    /// Tinted squares.
    Tint(Vec<Square>),
    /// Dark octagons, each with a number if it has one.
    Burnt(Vec<(Square, Option<usize>)>),
    /// A line along some sides, in order.
    Path(Vec<State>),
    /// The same, dashed.
    Plan(Vec<State>),
    /// A tick across each side. A terminal leaves them out.
    Joins(Vec<State>),
    /// A disc.
    Piece(Square),
}

impl Squares {
    /// The picture as a file of its own.
    pub fn to_svg(&self) -> String {
        self.svg().into_string() + "\n"
    }

    /// The layers that have anything in view.
    fn shown(&self) -> impl Iterator<Item = &Layer> {
        self.layers.iter().filter(|layer| {
            layer.mark.squares().into_iter().any(|square| square.is_between(self.view))
        })
    }
}

impl Mark {
    fn squares(&self) -> Vec<Square> {
        match self {
            Self::Wall(squares) | Self::Tint(squares) => squares.clone(),
            Self::Burnt(squares) => squares.iter().map(|&(square, _)| square).collect(),
            Self::Path(sides) | Self::Plan(sides) | Self::Joins(sides) => {
                sides.iter().map(|side| side.square).collect()
            }
            Self::Piece(square) => vec![*square],
        }
    }

    /// One such mark on (0,0), for the legend.
    fn sample(&self) -> Self {
        let square = State::START.square;
        let sides = vec![State::START, State { square: Square(1, 0), ..State::START }];
        match self {
            Self::Wall(_) => Self::Wall(vec![square]),
            Self::Tint(_) => Self::Tint(vec![square]),
            Self::Burnt(_) => Self::Burnt(vec![(square, None)]),
            Self::Path(_) => Self::Path(sides),
            Self::Plan(_) => Self::Plan(sides),
            Self::Joins(_) => Self::Joins(sides[1..].to_vec()),
            Self::Piece(_) => Self::Piece(square),
        }
    }
}
