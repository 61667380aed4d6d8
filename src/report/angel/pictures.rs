//! Games, closed plays and polyominoes as pictures.

use itertools::Itertools;

use super::name;
use crate::budget::Budget;
use crate::report::document::cell;
use crate::report::numbers::counted;
use crate::report::{Layer, Mark, Squares};
use crate::rules::angel::{Body, Chase, Heading, Square, State};
use crate::solve::angel::{Angel, Flight, Game};

/// The most columns and rows that are shown on either side of the angel.
const REACH: [i32; 2] = [12, 30];

pub(super) fn layer(meaning: impl Into<String>, mark: Mark) -> Layer {
    Layer { meaning: meaning.into(), mark }
}

/// The game in which `burns` are made, which a search has found to be legal.
pub(super) fn replayed(angel: Angel, chase: Chase, burns: &[Vec<Square>]) -> Game {
    let mut game = Game::new(angel, chase).expect("the game was searched");
    let played = burns.iter().try_for_each(|burns| game.play(burns, &Budget::default()));
    played.expect("the burns are legal");
    game
}

/// The squares that lie round `squares`, with one more on each side.
fn around(squares: impl Iterator<Item = Square> + Clone) -> [Square; 2] {
    let span = |axis: fn(Square) -> i32| {
        squares.clone().map(axis).minmax().into_option().unwrap_or((0, 0))
    };
    let ((west, east), (south, north)) = (span(|square| square.0), span(|square| square.1));
    [Square(west - 1, south - 1), Square(east + 1, north + 1)]
}

/// Each burnt square with its turn.
fn numbered(game: &Game) -> impl Iterator<Item = (Square, Option<usize>)> {
    let turns = (1..).zip(game.turns());
    turns.flat_map(|(turn, played)| played.burns.iter().map(move |&square| (square, Some(turn))))
}

/// A game as it stands. Of a long one, only the part near the angel is shown.
pub fn picture(file_name: &str, game: &Game) -> Squares {
    let here = game.state().square;
    let (evaded, plan) = match game.flight() {
        Flight::Evader(evader) => (Some(evader.evaded()), evader.path().0),
        Flight::Runner(_) => Default::default(),
    };
    let room = [Square(4, here.1 + 2)];
    let trail = game.trail().iter().map(|side| side.square);
    let [low, high] = around(trail.chain(game.burnt().iter().copied()).chain(room));
    let view = [
        Square((-1).max(here.0 - REACH[0]), low.1.max(here.1 - REACH[1])),
        Square(high.0.min(here.0 + REACH[0]), high.1.min(here.1 + REACH[1] / 2)),
    ];
    let evaded = evaded.into_iter().flatten().copied();
    let half_plane = (view[0].1..=view[1].1).map(|y| Square(-1, y)).collect();
    let perch = (!plan.is_empty()).then(|| game.state());
    let plan = perch.into_iter().chain(plan).collect();
    let who = if game.angel() == Angel::Runner { "the runner" } else { "the angel" };
    let turns = counted(game.turns().len() as u64, "turn");
    let is_hidden = |square: &&Square| !square.is_between(view);
    let hidden = game.burnt().iter().filter(is_hidden).count() as u64;
    let hidden = (hidden > 0).then(|| format!(" ({} not shown)", counted(hidden, "burn")));
    let ground = if game.burnt().contains(&here) { ", on a burn" } else { "" };
    Squares {
        name: file_name.to_owned(),
        title: format!("{} after {turns}{}", name(game.angel()), cell(hidden)),
        view,
        layers: vec![
            layer("the half-plane x < 0", Mark::Wall(half_plane)),
            layer("evaded", Mark::Tint(evaded.filter(|square| square.is_between(view)).collect())),
            layer("the path ahead", Mark::Plan(plan)),
            layer("the way so far", Mark::Path(game.trail().to_vec())),
            layer("burnt", Mark::Burnt(numbered(game).collect())),
            layer(format!("{who}{ground}"), Mark::Piece(here)),
        ],
    }
}

/// The closed play of a runner that is turned back, with what the proof counts.
pub(super) fn closed(file_name: &str, title: String, game: &Game) -> Option<Squares> {
    let Flight::Runner(runner) = game.flight() else { return None };
    let (body, walked) = (Body::closing(runner)?, game.trail().len());
    let (count, column) = (body.count, body.squares.iter().copied().filter(|square| square.0 < 0));
    let burnt = numbered(game).filter(|(square, _)| square.0 >= 0 && body.squares.contains(square));
    let rest = [&body.tour[walked - 1..], &[State::START]].concat();
    let (more, burnt_count) = (count.painted + 1 - walked as i64, count.squares - count.column);
    let layers = vec![
        layer(format!("N = {} in the column", count.column), Mark::Wall(column.collect())),
        layer(
            format!("{} painted by turn t = {}", walked - 1, count.turn),
            Mark::Path(game.trail().to_vec()),
        ),
        layer(format!("{more} to close, so e = {}", count.painted), Mark::Plan(rest)),
        layer(
            format!("{burnt_count} burnt, so s = {}", count.squares),
            Mark::Burnt(burnt.collect()),
        ),
        joins(&body),
        layer("the runner, turned back", Mark::Piece(game.state().square)),
    ];
    Some(Squares {
        name: file_name.to_owned(),
        title,
        view: around(body.squares.iter().copied()),
        layers,
    })
}

/// A polyomino, with what the proof counts.
pub(super) fn shape(file_name: &str, title: &str, body: &Body) -> Squares {
    let burnt = body.squares.iter().map(|&square| (square, None)).collect();
    let layers = vec![
        layer(
            format!("e = {} painted", body.count.painted),
            Mark::Path([&body.tour, &body.tour[..1]].concat()),
        ),
        layer(format!("s = {} squares", body.count.squares), Mark::Burnt(burnt)),
        joins(body),
    ];
    let view = around(body.squares.iter().copied());
    Squares { name: file_name.to_owned(), title: title.to_owned(), view, layers }
}

fn joins(body: &Body) -> Layer {
    let sides = body.squares.iter().cartesian_product([Heading::North, Heading::East]);
    let sides = sides.map(|(&square, heading)| State { square, heading });
    let shared = sides.filter(|side| body.squares.contains(&side.wall())).collect();
    layer(format!("p = {} shared sides", body.count.shared), Mark::Joins(shared))
}
