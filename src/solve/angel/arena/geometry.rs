//! A board by the numbers of its squares: moves, symmetries and fences.

use itertools::Itertools;

use super::set::Set;
use crate::rules::angel::{Arena, Square};

pub(super) struct Geometry<const WORDS: usize> {
    pub squares: Vec<Square>,
    pub centre: usize,
    pub all: Set<WORDS>,
    /// Where the piece can go from each square.
    pub reach: Vec<Set<WORDS>>,
    /// What counts as burnt once it has left each square.
    pub spent: Vec<Set<WORDS>>,
    pub symmetries: Symmetries,
}

pub(super) struct Symmetries {
    /// Where each symmetry of the board takes each square. The first is the identity.
    pub maps: Vec<Vec<usize>>,
    /// For each two symmetries, the one that is the first followed by the second.
    pub products: Vec<Vec<u8>>,
}

/// A rectangle round the centre that the devil tries to hold.
pub(super) struct Fence<const WORDS: usize> {
    /// Whether it is the board's own edge.
    pub is_edge: bool,
    /// The squares on the fence or beyond it.
    pub goal: Set<WORDS>,
    /// For each square, its distance from each side of the fence, the nearest first.
    pub distances: Vec<[i32; 4]>,
}

impl<const WORDS: usize> Geometry<WORDS> {
    pub fn new(arena: &Arena) -> Self {
        let squares = arena.squares().collect_vec();
        let index = |square| arena.index(square).expect("it is on the board");
        let [width, height] = arena.size().map(|side| side as i32);
        let symmetry = |kind: u8| {
            let image = |&Square(x, y): &Square| {
                let x = if kind & 1 == 0 { x } else { width - 1 - x };
                let y = if kind & 2 == 0 { y } else { height - 1 - y };
                index(if kind & 4 == 0 { Square(x, y) } else { Square(y, x) })
            };
            squares.iter().map(image).collect_vec()
        };
        let symmetries = (0..if width == height { 8 } else { 4 }).map(symmetry).collect_vec();
        let product = |first: &Vec<usize>, second: &Vec<usize>| {
            let both = first.iter().map(|&square| second[square]).collect_vec();
            symmetries.iter().position(|other| *other == both).expect("they form a group") as u8
        };
        let products = |first| symmetries.iter().map(|second| product(first, second)).collect();
        let sets = |set: fn(&Arena, Square) -> Vec<Square>| {
            squares.iter().map(|&from| set(arena, from).into_iter().map(index).collect()).collect()
        };
        Self {
            centre: index(arena.centre()),
            all: (0..squares.len()).collect(),
            reach: sets(Arena::reach),
            spent: sets(Arena::spent),
            symmetries: Symmetries {
                products: symmetries.iter().map(products).collect(),
                maps: symmetries,
            },
            squares,
        }
    }

    /// Ever wider fences, each with all the symmetries of the board.
    pub fn fences(&self, arena: &Arena) -> impl Iterator<Item = Fence<WORDS>> {
        let [width, height] = arena.size().map(|side| side as i32);
        let widest = (width.max(height) - 1) / 2;
        (1..=widest).map(move |radius| {
            let [west, south] = [width, height].map(|side| ((side - 1) / 2 - radius).max(0));
            let distances = |&Square(x, y): &Square| {
                let mut sides = [x - west, width - 1 - west - x, y - south, height - 1 - south - y];
                sides.sort_unstable();
                sides
            };
            let distances = self.squares.iter().map(distances).collect_vec();
            let goal = distances.iter().positions(|sides| sides[0] <= 0).collect();
            Fence { is_edge: radius == widest, goal, distances }
        })
    }
}
