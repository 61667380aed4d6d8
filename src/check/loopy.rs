//! Strategies for two-player games that may loop.
//!
//! Each line promises the player to move in one position at least some [`Value`], and names a move
//! that keeps the promise: whatever the reply, the next position has a promise that is good enough.
//! A win must be followed by a win of lower rank, so a loop cannot pass as one. A draw may be
//! followed by a draw for ever, which is what a draw is. A promise to the opponent caps the value
//! from the other side, so two strategies together prove a draw or an exact distance.

use std::io::BufRead;

use hashbrown::HashMap;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::file::Reader;
use super::{CheckError, Checked, Halt, check_as, reject};
use crate::budget::Budget;
use crate::rules::loopy::{LoopyGame, Outcome, Value};

/// No rank is higher, so adding moves to one cannot overflow.
const MAX_RANK: u32 = 1_000_000_000;

type Header<G> = super::Header<G, Query<<G as LoopyGame>::Position>, Claim<<G as LoopyGame>::Move>>;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Query<Position> {
    pub position: Position,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Claim<Move> {
    pub outcome: Outcome,
    pub distance: Option<u32>,
    pub best_move: Option<Move>,
}

/// A line after the header.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Line<Position, Move> {
    pub position: Position,
    pub r#move: Move,
    pub outcome: Outcome,
    pub rank: Option<u32>,
}

/// A game whose rules, positions and moves can be written in a certificate and read back. Every
/// [`LoopyGame`] that derives serde's two traits for all three is one.
pub trait Certifiable:
    LoopyGame<Position: Serialize + DeserializeOwned, Move: Serialize + DeserializeOwned>
    + Serialize
    + DeserializeOwned
{
}

impl<G> Certifiable for G where
    G: LoopyGame<Position: Serialize + DeserializeOwned, Move: Serialize + DeserializeOwned>
        + Serialize
        + DeserializeOwned
{
}

/// Checks that a certificate proves its claim about `position` in `game`. One that speaks of other
/// rules or another position is rejected.
///
/// # Errors
/// As for [`check`](super::check).
pub fn check<G: Certifiable + PartialEq>(
    game: &G,
    position: &G::Position,
    certificate: impl BufRead,
    budget: &Budget,
) -> Result<Checked, CheckError> {
    check_as(G::NAME, certificate, budget, |reader| {
        let stated: Header<G> = reader.typed_header()?;
        if stated.rules != *game || stated.query.position != *position {
            return Err(reject(reader.line, "it is about other rules or another position"));
        }
        verify::<G>(reader, budget)
    })
}

/// Verifies a certificate from its header on, and counts its positions.
pub(super) fn verify<G: Certifiable>(
    reader: &mut Reader<impl BufRead>,
    budget: &Budget,
) -> Result<u64, Halt> {
    let (header, header_line): (Header<G>, _) = (reader.typed_header()?, reader.line);
    let (game, start, claim) = (&header.rules, &header.query.position, &header.claim);
    let (least, most) = match (claim.outcome, claim.distance) {
        (Outcome::Win, None) => (Value::Win(u32::MAX), Value::Win(0)),
        (Outcome::Loss, None) => (Value::Loss(0), Value::Loss(u32::MAX)),
        (outcome, distance) => value(outcome, distance, header_line).map(|exact| (exact, exact))?,
    };
    let proof = Proof { game, promises: read_promises(game, reader)?, budget };

    let mut in_order: Vec<_> = proof.promises.iter().collect();
    in_order.sort_unstable_by_key(|(_, promise)| promise.line);
    let total = in_order.len() as u64;
    for (done, (position, promise)) in (0..).zip(in_order) {
        budget.advance("checking", done, Some(total))?;
        proof.keeps(position, &promise.by, promise.value, promise.line)?;
    }

    match &claim.best_move {
        Some(best) => proof.keeps(start, best, least, header_line)?,
        None if least == Value::Loss(0) => {}
        None => return Err(reject(header_line, "the claim has no best move")),
    }
    if let Some(why) = proof.may_exceed(start, |value| value > most)? {
        return Err(reject(header_line, format!("the player to move might do better by {why}")));
    }
    Ok(total)
}

fn value(outcome: Outcome, rank: Option<u32>, line: u64) -> Result<Value, Halt> {
    match (outcome, rank) {
        (Outcome::Win, Some(rank @ ..=MAX_RANK)) => Ok(Value::Win(rank)),
        (Outcome::Loss, Some(rank @ ..=MAX_RANK)) => Ok(Value::Loss(rank)),
        (Outcome::Draw, None) => Ok(Value::Draw),
        (Outcome::Draw, Some(_)) => Err(reject(line, "a draw has no rank or distance")),
        _ => Err(reject(line, "a win or a loss needs a number of moves, up to 10^9")),
    }
}

struct Promise<Move> {
    value: Value,
    by: Move,
    line: u64,
}

type Promises<G> = HashMap<<G as LoopyGame>::Position, Promise<<G as LoopyGame>::Move>>;

fn read_promises<G: Certifiable>(
    game: &G,
    reader: &mut Reader<impl BufRead>,
) -> Result<Promises<G>, Halt> {
    let (mut promises, mut bytes) = (Promises::<G>::new(), 0.0);
    while reader.advance()? {
        // A number in a position takes two characters in the file, and eight bytes in memory.
        bytes += (4 * reader.length() + 3 * size_of::<(G::Position, Promise<G::Move>)>()) as f64;
        reader.hold(bytes)?;
        let (Line { position, r#move: by, outcome, rank }, line) = (reader.parse()?, reader.line);
        let representative = game.representative(G::Position::clone(&position));
        if representative != position {
            let reason = format!("the position has to be listed as {}", written(&representative));
            return Err(reject(line, reason));
        }
        let promise = Promise { value: value(outcome, rank, line)?, by, line };
        if let Some(earlier) = promises.insert(position, promise) {
            return Err(reject(line, format!("the position is also on line {}", earlier.line)));
        }
    }
    Ok(promises)
}

struct Proof<'a, G: LoopyGame> {
    game: &'a G,
    promises: Promises<G>,
    budget: &'a Budget,
}

impl<G: Certifiable> Proof<'_, G> {
    /// Verifies that the move `by` is legal, and worth at least `promised` against every reply.
    fn keeps(
        &self,
        position: &G::Position,
        by: &G::Move,
        promised: Value,
        line: u64,
    ) -> Result<(), Halt> {
        let moves = self.game.moves(position, self.budget)?;
        let Some((_, next)) = moves.iter().find(|(legal, _)| legal == by) else {
            return Err(reject(line, format!("the move {} is not legal", written(by))));
        };
        if promised > Value::Win(1) {
            return Err(reject(line, "a win takes at least one move"));
        }
        match self.may_exceed(next, |theirs| theirs.before() < promised)? {
            Some(why) => {
                Err(reject(line, format!("{} might fail to the reply {why}", written(by))))
            }
            None => Ok(()),
        }
    }

    /// A move from `position` that might be worth a value that is `too_good`, for all that the
    /// certificate promises to the other player, and why.
    fn may_exceed(
        &self,
        position: &G::Position,
        too_good: impl Fn(Value) -> bool,
    ) -> Result<Option<String>, Halt> {
        for (by, next) in self.game.moves(position, self.budget)? {
            let next = self.game.representative(next);
            let promise = self.promises.get(&next);
            // Without a promise, a player who can move at all lasts for that move and the reply.
            let theirs = match promise {
                Some(promise) => promise.value,
                None if self.game.moves(&next, self.budget)?.is_empty() => Value::Loss(0),
                None => Value::Loss(2),
            };
            if too_good(theirs.before()) {
                let why = match promise {
                    Some(promise) => format!("line {} promises only a {theirs}", promise.line),
                    None => format!("the position {} is not listed", written(&next)),
                };
                return Ok(Some(format!("{}, after which {why}", written(&by))));
            }
        }
        Ok(None)
    }
}

fn written(part: &impl Serialize) -> String {
    serde_json::to_string(part).unwrap_or_default()
}
