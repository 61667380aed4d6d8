//! Ranked certificates for games of chance and choice.
//!
//! A certificate gives each reachable position a value, an action and a rank. The values must
//! satisfy Bellman's equation, with the action attaining the best or worst. The chance of winning
//! is the least solution of that equation, so it is at most the value. The equation alone allows
//! more: positions on a loop can vouch for each other. Ranks rule that out. Wherever the value is
//! positive, play must have a chance of stepping down in rank, so it cannot stay among such
//! positions for ever, and the value is really collected. The idea is that of Chatterjee et al.,
//! "Fixed Point Certificates for Reachability and Expected Rewards in MDPs" (TACAS 2025).

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::io::BufRead;

use hashbrown::{HashMap, HashSet};
use num_bigint::BigUint;
use num_traits::Zero;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::file::Reader;
use super::{CheckError, Checked, Halt, check_as, reject};
use crate::budget::Budget;
use crate::exact::numerator_and_denominator;
use crate::rules::chance::{ChanceGame, Query, successors};

pub(crate) type Header<Rules> = super::Header<Rules, Query, Claim>;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Claim {
    pub win: String,
}

/// A line after the header.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Line<Position, Action> {
    pub position: Position,
    pub value: String,
    pub action: Option<Action>,
    pub rank: u64,
}

/// A game whose rules, positions and actions can be written in a certificate and read back. Every
/// [`ChanceGame`] that derives serde's two traits for all three is one.
pub trait Certifiable:
    ChanceGame<Position: Serialize + DeserializeOwned, Action: Serialize + DeserializeOwned>
    + Serialize
    + DeserializeOwned
{
}

impl<G> Certifiable for G where
    G: ChanceGame<Position: Serialize + DeserializeOwned, Action: Serialize + DeserializeOwned>
        + Serialize
        + DeserializeOwned
{
}

/// Checks that a certificate proves its claim about `game` and `query`. One that speaks of other
/// rules, or answers the other query, is rejected.
///
/// # Errors
/// As for [`check`](super::check).
pub fn check<G: Certifiable + PartialEq>(
    game: &G,
    query: Query,
    certificate: impl BufRead,
    budget: &Budget,
) -> Result<Checked, CheckError> {
    check_as(G::NAME, certificate, budget, |reader| {
        let stated: Header<G> = reader.typed_header()?;
        if stated.rules != *game || stated.query != query {
            return Err(reject(reader.line, "it is about other rules or another query"));
        }
        verify(&stated, reader, budget)
    })
}

/// Verifies the lines after `header`, and counts them.
pub(super) fn verify<G: Certifiable>(
    header: &Header<G>,
    reader: &mut Reader<impl BufRead>,
    budget: &Budget,
) -> Result<u64, Halt> {
    let header_line = reader.line;
    let claimed = Probability::read(&header.claim.win, header_line)?;
    let game = &header.rules;
    let entries = read_entries::<G>(reader, budget)?;
    let proof = Proof { game, query: header.query, entries, budget };

    let (start, entry) = proof.find(&game.representative(game.start()), header_line)?;
    if entry.value.compare(&claimed).is_ne() {
        let reason = format!("the claim is not the start's value, given on line {}", entry.line);
        return Err(reject(header_line, reason));
    }

    let total = proof.entries.len() as u64;
    let mut reached: HashSet<u64> = HashSet::from([entry.line]);
    let mut pending = vec![(start, entry)];
    while let Some((position, entry)) = pending.pop() {
        budget.advance("checking", (reached.len() - pending.len()) as u64, Some(total))?;
        let next = proof.verify_position(position, entry)?;
        pending.extend(next.into_iter().filter(|(_, entry)| reached.insert(entry.line)));
    }
    let lines = proof.entries.values().map(|entry| entry.line);
    match lines.filter(|line| !reached.contains(line)).min() {
        Some(line) => Err(reject(line, "play cannot reach this position")),
        None => Ok(total),
    }
}

/// What the certificate says of one position.
struct Entry<G: ChanceGame> {
    value: Probability,
    action: Option<G::Action>,
    rank: u64,
    line: u64,
}

type Entries<G> = HashMap<<G as ChanceGame>::Position, Entry<G>>;
type Found<'a, G> = (&'a <G as ChanceGame>::Position, &'a Entry<G>);

fn read_entries<G: Certifiable>(
    reader: &mut Reader<impl BufRead>,
    budget: &Budget,
) -> Result<Entries<G>, Halt> {
    let mut entries = Entries::<G>::new();
    let mut text = 0;
    while reader.advance()? {
        let line = reader.line;
        // A full table is about to be copied into one of twice the size.
        let table =
            entries.allocation_size() * if entries.len() == entries.capacity() { 3 } else { 1 };
        text += reader.length();
        budget.hold((table + text) as f64, || format!("the certificate up to line {line}"))?;

        let Line { position, value, action, rank } = reader.parse()?;
        let entry = Entry { value: Probability::read(&value, line)?, action, rank, line };
        if let Some(earlier) = entries.insert(position, entry) {
            return Err(reject(line, format!("the position is already on line {}", earlier.line)));
        }
    }
    Ok(entries)
}

struct Proof<'a, G: ChanceGame> {
    game: &'a G,
    query: Query,
    entries: Entries<G>,
    budget: &'a Budget,
}

impl<G: Certifiable> Proof<'_, G> {
    fn find(&self, position: &G::Position, needed_by: u64) -> Result<Found<'_, G>, Halt> {
        self.entries.get_key_value(position).ok_or_else(|| {
            let position = serde_json::to_string(position).unwrap_or_default();
            reject(needed_by, format!("play goes on to {position}, which the file does not list"))
        })
    }

    /// Verifies one entry against its successors' entries, and returns those.
    fn verify_position(
        &self,
        position: &G::Position,
        entry: &Entry<G>,
    ) -> Result<Vec<Found<'_, G>>, Halt> {
        let require = |holds, flaw| if holds { Ok(()) } else { Err(reject(entry.line, flaw)) };
        let won = self.game.is_won(position);
        let actions = if won { Vec::new() } else { self.game.actions(position) };
        if actions.is_empty() {
            require(entry.action.is_none(), "play is over, so there is no action")?;
            require(entry.rank == 0, "play is over, so the rank must be 0")?;
            require(!won || entry.value.is_one(), "play is won, so the value must be 1")?;
            require(won || entry.value.is_zero(), "play is lost, so the value must be 0")?;
            return Ok(Vec::new());
        }
        let legal = entry.action.as_ref().is_some_and(|action| actions.contains(action));
        require(legal, "the action is not one that the rules allow here")?;

        let mut reached = Vec::new();
        for action in &actions {
            let mut outcomes = BTreeMap::new();
            for (weight, next) in successors(self.game, position, action) {
                let found = self.find(&next, entry.line)?;
                outcomes.entry(found.1.line).or_insert((0, found)).0 += u128::from(weight);
            }
            let mut worth = Mean::new();
            for &(weight, (next, next_entry)) in outcomes.values() {
                self.budget.check()?;
                worth.add(weight, &next_entry.value);
                reached.push((next, next_entry));
            }
            let worth = worth.value();
            let order = worth.compare(&entry.value);
            let chosen = entry.action.as_ref() == Some(action);
            if chosen && order.is_ne() {
                let lines = Vec::from_iter(outcomes.keys().map(u64::to_string)).join(", ");
                let flaw = format!("the value is not the mean over the outcomes (lines {lines})");
                return Err(reject(entry.line, flaw));
            }
            match self.query {
                Query::Pmax => require(order.is_le(), "another action is worth more")?,
                Query::Pmin => require(order.is_ge(), "another action is worth less")?,
            }
            if !entry.value.is_zero() && (chosen || self.query == Query::Pmin) {
                let descends = outcomes.values().any(|(_, (_, next))| next.rank < entry.rank);
                require(descends, "no outcome has a lower rank, so the argument may be circular")?;
            }
        }
        Ok(reached)
    }
}

/// A fraction from 0 to 1. It is never reduced: multiplying out is simpler and faster.
struct Probability {
    numerator: BigUint,
    denominator: BigUint,
}

impl Probability {
    fn read(text: &str, line: u64) -> Result<Self, Halt> {
        match numerator_and_denominator(text) {
            Some((numerator, denominator)) if numerator <= denominator => {
                Ok(Self { numerator, denominator })
            }
            _ => Err(reject(line, "the value is not a fraction from 0 to 1")),
        }
    }

    fn compare(&self, other: &Self) -> Ordering {
        (&self.numerator * &other.denominator).cmp(&(&other.numerator * &self.denominator))
    }

    fn is_zero(&self) -> bool {
        self.numerator.is_zero()
    }

    fn is_one(&self) -> bool {
        self.numerator == self.denominator
    }
}

/// A weighted mean in the making.
struct Mean {
    numerator: BigUint,
    denominator: BigUint,
    weight: u128,
}

impl Mean {
    fn new() -> Self {
        Self { numerator: BigUint::ZERO, denominator: 1u8.into(), weight: 0 }
    }

    fn add(&mut self, weight: u128, term: &Probability) {
        self.numerator *= &term.denominator;
        self.numerator += &term.numerator * weight * &self.denominator;
        self.denominator *= &term.denominator;
        self.weight += weight;
    }

    /// The mean, or 0 if there is no weight.
    fn value(self) -> Probability {
        Probability {
            numerator: self.numerator,
            denominator: self.denominator * self.weight.max(1),
        }
    }
}
