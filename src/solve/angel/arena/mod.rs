//! Who wins on a finite board.
//!
//! The search proves lemmas, each about far more than the position that prompted it. An escape
//! holds wherever the squares that it may land on are unburnt, and a capture wherever the burnt
//! squares that it relied on are burnt. So a devil's burn is worth trying only if it spoils every
//! escape found so far, and a few hundred lemmas settle a board of countless positions.
//!
//! The devil first tries to hold small rectangles round the centre. A piece that cannot leave one
//! cannot reach the edge either.

mod certificate;
mod geometry;
mod lemmas;
mod prover;
mod set;

use serde::Serialize;

use crate::budget::{Budget, Stopped};
use crate::rules::angel::{Arena, Player, Square};
use geometry::{Geometry, Symmetries};
use lemmas::{Image, Lemma, Lemmas};
use prover::Prover;
use set::Set;

/// Who wins on a board, for each first player.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Solution {
    /// The game.
    #[serde(flatten)]
    pub arena: Arena,
    /// The winner if the angel moves first, if that was proved.
    pub angel_first: Option<Player>,
    /// The winner if the devil does.
    pub devil_first: Option<Player>,
    /// Whether the first player wins, whichever it is.
    pub fair: Option<bool>,
    /// A winning first move for the angel, if it has one and needs one.
    pub first_move: Option<Square>,
    /// Winning first burns for the devil, if it has some. It may need fewer than it is allowed.
    pub first_burns: Option<Vec<Square>>,
    /// The lemmas that the search proved, whether it needed them or not.
    pub searched: usize,
    /// The limit that ended the search before both winners were known.
    pub undecided: Option<Stopped>,
}

/// A solution, with the lemmas behind it.
pub struct Solved {
    /// What was found.
    pub solution: Solution,
    squares: Vec<Square>,
    symmetries: Symmetries,
    lemmas: Vec<Lemma>,
    /// The lemma about the start, with the angel first and with the devil first.
    conclusions: [Option<Image>; 2],
}

/// Solves a board for each first player. A search that reaches a limit still says what it proved.
///
/// ```
/// use ludex::budget::Budget;
/// use ludex::rules::angel::{Arena, Piece};
///
/// let chessboard = Arena::new(Piece::Duke, [8, 8], 1)?;
/// let solved = ludex::solve::angel::solve(&chessboard, &Budget::default());
/// assert_eq!(solved.solution.fair, Some(true));
/// # Ok::<(), ludex::rules::angel::BadArena>(())
/// ```
pub fn solve(arena: &Arena, budget: &Budget) -> Solved {
    match arena.squares().count() {
        ..=128 => solve_in::<2>(arena, budget),
        129..=512 => solve_in::<8>(arena, budget),
        _ => solve_in::<32>(arena, budget),
    }
}

fn solve_in<const WORDS: usize>(arena: &Arena, budget: &Budget) -> Solved {
    let geometry = Geometry::<WORDS>::new(arena);
    let mut lemmas = Lemmas::new(geometry.squares.len(), arena.burns());
    let has_won = arena.is_edge(arena.centre());
    let mut conclusions = [None; 2];
    let mut fences = geometry.fences(arena).filter(|_| !has_won);
    let ended = fences.try_for_each(|fence| {
        lemmas.forget_escapes();
        let (lemmas, burns) = (&mut lemmas, arena.burns());
        let mut prover = Prover { geometry: &geometry, fence, lemmas, burns, nesting: 0, budget };
        for (conclusion, burns) in conclusions.iter_mut().zip([0, burns]) {
            let proved = prover.prove(geometry.centre, Set::EMPTY, burns)?;
            if proved.winner == Player::Devil || prover.fence.is_edge {
                *conclusion = Some(proved.image);
            }
        }
        Ok(())
    });
    drop(fences);

    let (Geometry { squares, symmetries, .. }, lemmas) = (geometry, lemmas.all);
    let winner = |image: Option<Image>| Some(lemmas[image?.lemma as usize].winner);
    let [angel_first, devil_first] =
        conclusions.map(|image| winner(image).or(has_won.then_some(Player::Angel)));
    let solution = Solution {
        arena: *arena,
        angel_first,
        devil_first,
        fair: angel_first.zip(devil_first).map(|(first, second)| first != second),
        first_move: None,
        first_burns: None,
        searched: lemmas.len(),
        undecided: ended.err(),
    };
    let mut solved = Solved { solution, squares, symmetries, lemmas, conclusions };
    solved.solution.first_move = solved.opening(Player::Angel).and_then(|mut moves| moves.pop());
    solved.solution.first_burns = solved.opening(Player::Devil);
    solved
}

impl Solved {
    fn lemma(&self, image: Image) -> &Lemma {
        &self.lemmas[image.lemma as usize]
    }

    fn square(&self, image: Image, square: usize) -> Square {
        self.squares[self.symmetries.maps[usize::from(image.symmetry)][square]]
    }

    fn grounds(&self, image: Image) -> impl Iterator<Item = Image> {
        self.lemma(image).grounds.iter().map(move |ground| Image {
            symmetry: self.symmetries.products[usize::from(ground.symmetry)]
                [usize::from(image.symmetry)],
            ..*ground
        })
    }

    /// What `first` chooses on its first turn, if it starts and wins.
    fn opening(&self, first: Player) -> Option<Vec<Square>> {
        let start =
            self.conclusions[first as usize].filter(|&image| self.lemma(image).winner == first)?;
        let choices = if first == Player::Angel { 1 } else { self.solution.arena.burns() };
        let turn = std::iter::successors(Some(start), |&image| self.grounds(image).next());
        let choice = |image| Some(self.square(image, self.lemma(image).choice?));
        Some(turn.take(choices as usize).filter_map(choice).collect())
    }
}
