//! Finite boards: the solver of lemmas against the general engine, which has only the plain rules.

use itertools::Itertools;
use ludex::budget::{Budget, Stopped};
use ludex::check::check;
use ludex::rules::angel::{Arena, Piece, Player, Position};
use ludex::rules::loopy::Outcome;
use ludex::solve::angel::{Solution, solve};
use ludex::solve::loopy::{self, Goal};
use proptest::prelude::*;

use crate::seeded;

const KING: Piece = Piece::Angel(1);

fn winner(arena: &Arena, position: &Position) -> Player {
    let solved = loopy::solve(arena, position, Goal::default(), &Budget::default()).unwrap();
    match (solved.solution.outcome.unwrap(), position.mover) {
        (Outcome::Win, Player::Angel) | (Outcome::Loss, Player::Devil) => Player::Angel,
        (Outcome::Win, Player::Devil) | (Outcome::Loss, Player::Angel) => Player::Devil,
        (Outcome::Draw, _) => panic!("the board fills up"),
    }
}

/// The solution, once the checker has accepted its certificate.
fn certified(arena: &Arena) -> Solution {
    let (budget, mut certificate) = (Budget::default(), Vec::new());
    let solved = solve(arena, &budget);
    solved.certify(&mut certificate, &budget).unwrap();
    let checked = check(certificate.as_slice(), &budget).unwrap();
    assert_eq!(checked.rejection, None, "{arena:?}");
    assert_eq!(checked.claim["devil_first"], solved.solution.devil_first.unwrap().to_string());
    solved.solution
}

#[test]
fn small_boards_agree_with_the_general_engine() {
    let sizes = [[1, 1], [2, 5], [3, 3], [4, 3], [4, 4], [3, 5], [5, 4], [5, 5]];
    let pieces = [Piece::Duke, KING, Piece::Knight, Piece::Angel(2)];
    for (size, piece, burns) in itertools::iproduct!(sizes, pieces, 1..=3) {
        if size[0] * size[1] * burns > 50 {
            continue;
        }
        let arena = Arena::new(piece, size, burns).unwrap();
        let solution = certified(&arena);
        let plain =
            [Player::Angel, Player::Devil].map(|first| Some(winner(&arena, &arena.start(first))));
        assert_eq!([solution.angel_first, solution.devil_first], plain, "{arena:?}");
        if let Some(square) = solution.first_move {
            assert!(arena.reach(arena.centre()).contains(&square));
            assert_eq!(
                winner(&arena, &Position { square, ..arena.start(Player::Devil) }),
                Player::Angel
            );
        }
        if let Some(burnt) = solution.first_burns.map(|burns| burns.into_iter().collect()) {
            assert_eq!(
                winner(&arena, &Position { burnt, ..arena.start(Player::Angel) }),
                Player::Devil
            );
        }
    }
}

#[test]
fn the_known_fair_boards_are_fair_and_their_neighbours_are_not() {
    let known = [
        (Piece::Duke, 1, "6x9 6x10 7x8 8x8"),
        (KING, 2, "8x8"),
        (KING, 3, "6x6"),
        (KING, 4, "5x5 6x6"),
    ];
    for (piece, burns, fair) in known {
        let sizes = (3..=10).array_combinations().map(Into::into).filter(|_| piece == Piece::Duke);
        let sizes = sizes.chain((3..=10).map(|side| (side, side))).sorted();
        let is_fair = |&(width, height): &(u32, u32)| {
            let [this, turned] = [[width, height], [height, width]]
                .map(|size| certified(&Arena::new(piece, size, burns).unwrap()));
            assert_eq!(
                (this.angel_first, this.devil_first),
                (turned.angel_first, turned.devil_first)
            );
            this.fair.unwrap()
        };
        assert_eq!(
            sizes.filter(is_fair).map(|(width, height)| format!("{width}x{height}")).join(" "),
            fair
        );
    }
}

#[test]
fn large_boards_are_certified() {
    let games = [
        (Piece::Duke, [45, 44], 1, Player::Devil),
        (KING, [20, 13], 2, Player::Devil),
        (Piece::Angel(2), [11, 11], 16, Player::Devil),
        (Piece::Angel(3), [9, 9], 5, Player::Angel),
        (KING, [13, 13], 1, Player::Angel),
        (Piece::Knight, [17, 17], 1, Player::Angel),
        (Piece::Angel(2), [23, 23], 1, Player::Angel),
    ];
    for (piece, size, burns, winner) in games {
        let solution = certified(&Arena::new(piece, size, burns).unwrap());
        assert_eq!([solution.angel_first, solution.devil_first], [Some(winner); 2]);
    }
}

#[test]
fn a_board_that_does_not_fit_is_unknown() {
    let (arena, budget) =
        (Arena::new(KING, [33, 32], 1).unwrap(), Budget::default().with_memory_limit(1 << 20));
    let solved = solve(&arena, &budget);
    assert!(matches!(solved.solution.undecided, Some(Stopped::Memory { .. })));
    assert_eq!((solved.solution.angel_first, solved.solution.devil_first), (None, None));
    assert!(solved.certify(Vec::new(), &Budget::default()).is_err());
}

proptest! {
    #![proptest_config(seeded(150))]


    #[test]
    fn burning_what_the_piece_has_spent_changes_no_winner(
        piece in prop::sample::select(vec![Piece::Duke, KING, Piece::Knight]),
        is_burnt in prop::collection::vec(prop::bool::weighted(0.5), 36),
    ) {
        let arena = Arena::new(piece, [6, 6], 1).unwrap();
        let from = arena.centre();
        let is_kept = |&(square, is_burnt): &(_, bool)| is_burnt && square != from;
        let burnt =
            arena.squares().zip(is_burnt).filter(is_kept).map(|(square, _)| square).collect();
        let position = Position { square: from, burnt, mover: Player::Angel };
        let escapes = |&square: &_| {
            let spent = arena.spent(from).into_iter().filter(|&other| other != square);
            let burnt = position.burnt.iter().copied().chain(spent).collect();
            !position.burnt.contains(&square)
                && winner(&arena, &Position { square, burnt, mover: Player::Devil })
                    == Player::Angel
        };
        prop_assert_eq!(
            arena.reach(from).iter().any(escapes),
            winner(&arena, &position) == Player::Angel
        );
    }
}
