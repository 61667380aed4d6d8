//! Strategies for the angel or the devil on a finite board.
//!
//! Each line is a lemma: that one player wins with the piece on some square, when the devil has
//! some burns left to make before it moves. The checker works out the lemma's *zone* from the
//! earlier lemmas that it rests on. An angel's lemma holds in every position where its zone is all
//! unburnt, and a devil's wherever its zone is all burnt. A lemma rests only on earlier ones, so
//! each strategy ends.

use std::io::BufRead;

use fixedbitset::FixedBitSet;
use serde::{Deserialize, Serialize};

use super::NoQuery;
use crate::check::file::Reader;
use crate::check::{Halt, Header, reject};
use crate::rules::angel::{Arena, Player, Square};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Claim {
    pub angel_first: Player,
    pub devil_first: Player,
}

/// A line after the header.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Line {
    pub winner: Player,
    pub square: Square,
    pub burns: u32,
    /// Where the winner lands, or what it burns.
    pub choice: Option<Square>,
    /// Earlier lemmas, counting from 1.
    pub grounds: Vec<usize>,
}

struct Lemma {
    winner: Player,
    square: Square,
    burns: u32,
    zone: FixedBitSet,
}

/// Verifies a certificate from its header on, and counts its lemmas.
pub(in crate::check) fn verify(reader: &mut Reader<impl BufRead>) -> Result<u64, Halt> {
    let (header, header_line): (Header<Arena, NoQuery, Claim>, _) =
        (reader.typed_header()?, reader.line);
    let (arena, mut lemmas) = (&header.rules, Vec::new());
    let lemma_bytes = 3 * size_of::<Lemma>() + arena.squares().count() / 8;
    while reader.advance()? {
        reader.hold((lemmas.len() * lemma_bytes) as f64)?;
        let line: Line = reader.parse()?;
        let zone = zone(arena, &line, &lemmas).map_err(|reason| reject(reader.line, reason))?;
        lemmas.push(Lemma { winner: line.winner, square: line.square, burns: line.burns, zone });
    }

    let Claim { angel_first, devil_first } = header.claim;
    let claims = [(Player::Angel, angel_first, 0), (Player::Devil, devil_first, arena.burns())];
    for (first, winner, burns) in claims {
        let proves = |lemma: &Lemma| {
            (lemma.winner, lemma.square, lemma.burns) == (winner, arena.centre(), burns)
                && (winner == Player::Angel || lemma.zone.is_clear())
        };
        let has_won = winner == Player::Angel && arena.is_edge(arena.centre());
        if !has_won && !lemmas.iter().any(proves) {
            let reason = format!("no lemma shows that the {winner} wins if the {first} starts");
            return Err(reject(header_line, reason));
        }
    }
    Ok(lemmas.len() as u64)
}

/// The zone of the lemma on `line`, if it follows from those `earlier`.
fn zone(arena: &Arena, line: &Line, earlier: &[Lemma]) -> Result<FixedBitSet, String> {
    let &Line { winner, square, burns, choice, .. } = line;
    let index = |square| arena.index(square).ok_or(format!("{square} is off the board"));
    let [width, height] = arena.size();
    let mut zone = FixedBitSet::with_capacity((width * height) as usize);
    index(square)?;
    if arena.is_edge(square) {
        return Err(format!("the game is over with the piece on {square}"));
    }

    // After a move the devil has all its burns, and after a burn one fewer. But an angel with more
    // escapes than there are burns may look past them all.
    let reach = arena.reach(square);
    let outnumbers = |number: &usize| {
        let is_move = earlier.get(number.wrapping_sub(1)).is_some_and(|ground| ground.burns == 0);
        winner == Player::Angel && burns > 1 && is_move
    };
    let outnumbers = line.grounds.first().is_some_and(outnumbers);
    let burns_after = if outnumbers { 0 } else { burns.checked_sub(1).unwrap_or(arena.burns()) };
    let follows = |ground: &&Lemma| {
        let is_placed =
            if burns == 0 { reach.contains(&ground.square) } else { ground.square == square };
        is_placed && (ground.winner, ground.burns) == (winner, burns_after)
    };
    let ground = |&number: &usize| {
        let ground = earlier.get(number.wrapping_sub(1));
        let ground = ground.ok_or(format!("lemma {number} does not come before this one"))?;
        Some(ground).filter(follows).ok_or(format!("lemma {number} is not about what comes next"))
    };
    let grounds: Vec<&Lemma> = line.grounds.iter().map(ground).collect::<Result<_, _>>()?;
    grounds.iter().for_each(|ground| zone.union_with(&ground.zone));
    let is_covered = |to: Square| grounds.iter().any(|ground| ground.square == to);

    match (winner, burns, choice) {
        (Player::Angel, 0, Some(to)) if !reach.contains(&to) => {
            return Err(format!("the piece cannot move from {square} to {to}"));
        }
        (Player::Angel, 0, Some(to)) if !arena.is_edge(to) && !is_covered(to) => {
            return Err(format!("{to} is not on the edge, and no lemma goes on from there"));
        }
        (Player::Angel, 0, Some(to)) => zone.insert(index(to)?),
        (Player::Angel, 1.., None) if outnumbers => {
            let sizes: usize = grounds.iter().map(|ground| ground.zone.count_ones(..)).sum();
            if grounds.len() <= burns as usize || sizes > zone.count_ones(..) {
                return Err(format!("it needs more than {burns} escapes that share no square"));
            }
        }
        (Player::Angel, 1.., None) => {
            let spoils_all =
                |&burn: &usize| grounds.iter().all(|ground| ground.zone.contains(burn));
            if let Some(burn) =
                (0..zone.len()).find(spoils_all).and_then(|burn| arena.squares().nth(burn))
            {
                return Err(format!("no lemma answers a burn on {burn}"));
            }
        }
        (Player::Devil, 0, None) => {
            // What the piece has spent need not be burnt, except the moves that have no answer.
            for other in arena.spent(square) {
                zone.set(index(other)?, other != square && !is_covered(other));
            }
        }
        (Player::Devil, 1.., _) if grounds.is_empty() => {
            return Err("no lemma goes on from the devil's burn".to_owned());
        }
        (Player::Devil, 1.., Some(burn)) => zone.set(index(burn)?, false),
        (Player::Devil, 1.., None) => {}
        (Player::Angel, 0, None) => return Err("the angel has to choose a move".to_owned()),
        (_, _, Some(_)) => return Err(format!("it is not the {winner}'s turn to choose")),
    }
    Ok(zone)
}
