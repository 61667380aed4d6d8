//! Certificates for heap games: a table's figures, a least period, or the nimber of a sum.
//!
//! Each lists the values from heap 0 on, and the checker recomputes every one by the mex rule. It
//! may also state a period, which stands for all later values once enough of them obey it: see
//! [`Rule::values_that_prove`]. The claim is then worked out from those values.

mod claims;
mod table;

use std::io::BufRead;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::file::Reader;
use super::{CheckError, Checked, Halt, Header, check_as, reject};
use crate::budget::Budget;
use crate::exact::count;
use crate::rules::grundy::{MAX_HEAP, Period, Rule};
use crate::rules::impartial::{ImpartialGame, Outcome};
use table::Table;
pub use table::seconds_to_check;

/// What a certificate answers.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
pub(crate) enum Query {
    Table {
        #[serde(with = "count")]
        to: u64,
    },
    Period,
    Solve {
        heaps: Vec<Heap>,
    },
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Heap(#[serde(with = "count")] pub u64);

/// The claim of a period. The outcomes' is given for a game that never splits a heap.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Periods {
    pub preperiod: u64,
    pub period: u64,
    pub outcome_preperiod: Option<u64>,
    pub outcome_period: Option<u64>,
}

/// The claim about a sum of heaps.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Sum {
    pub outcome: Outcome,
    #[serde(with = "count")]
    pub nimber: u64,
}

/// The line after the header.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Repeats {
    pub repeats: Option<Period>,
}

/// Each further line.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Values<List> {
    pub from: u64,
    pub values: List,
}

/// Checks that a certificate proves its claim about a heap game of your own. One that speaks of
/// other rules is rejected.
///
/// # Errors
/// As for [`check`](super::check).
pub fn check<G>(game: &G, certificate: impl BufRead, budget: &Budget) -> Result<Checked, CheckError>
where
    G: ImpartialGame<Position = u64> + Serialize + DeserializeOwned + PartialEq,
{
    check_as(G::NAME, certificate, budget, |reader| {
        let stated: Header<G, Query> = reader.typed_header()?;
        if stated.rules != *game {
            return Err(reject(reader.line, "it is about other rules"));
        }
        verify(game, None, &stated.query, reader, budget)
    })
}

pub(super) fn verify_rule(reader: &mut Reader<impl BufRead>, budget: &Budget) -> Result<u64, Halt> {
    let header: Header<Rule, Query> = reader.typed_header()?;
    verify(&header.rules, Some(&header.rules), &header.query, reader, budget)
}

/// Verifies a certificate from its header on, and counts its values. `rule` is `game` if that is
/// built in, and then the lemmas about it may be used.
fn verify(
    game: &impl ImpartialGame<Position = u64>,
    rule: Option<&Rule>,
    query: &Query,
    reader: &mut Reader<impl BufRead>,
    budget: &Budget,
) -> Result<u64, Halt> {
    let header_line = reader.line;
    let largest = match query {
        Query::Table { to } => *to,
        Query::Period => 0,
        Query::Solve { heaps } => heaps.iter().map(|heap| heap.0).max().unwrap_or(0),
    };
    if largest > MAX_HEAP {
        return Err(reject(header_line, "a heap is larger than 10^18"));
    }
    let (table, flaw) = match query {
        Query::Table { to } => {
            let (claim, table) = (claim(reader)?, Table::read(rule, largest, reader, budget)?);
            let flaw = claims::table(&table, *to, &claim);
            (table, flaw)
        }
        Query::Period => {
            let (claim, table) = (claim(reader)?, Table::read(rule, largest, reader, budget)?);
            let flaw = claims::periods(&table, &claim);
            (table, flaw)
        }
        Query::Solve { heaps } => {
            let (claim, table) = (claim(reader)?, Table::read(rule, largest, reader, budget)?);
            let flaw = claims::sum(&table, heaps, &claim);
            (table, flaw)
        }
    };
    // A wrong value spoils the claim too, and is the flaw to name if it can be found soon.
    if flaw.is_ok() || table.is_quick_to_check() {
        table.verify_values(game, budget)?;
    }
    flaw.map_err(|reason| reject(header_line, reason))?;
    Ok(table.values.len() as u64)
}

fn claim<T: Serialize + DeserializeOwned>(reader: &Reader<impl BufRead>) -> Result<T, Halt> {
    Ok(reader.typed_header::<Header<Value, Value, T>>()?.claim)
}
