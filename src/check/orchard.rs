//! Orchard certificates: those of a game of chance and choice, for the query its strategy asks.

use std::io::BufRead;

use super::file::Reader;
use super::{Halt, chance, reject};
use crate::budget::Budget;
use crate::rules::orchard::Orchard;

pub(super) fn verify(reader: &mut Reader<impl BufRead>, budget: &Budget) -> Result<u64, Halt> {
    let header: chance::Header<Orchard> = reader.typed_header()?;
    let (stated, needed) = (header.query, header.rules.query());
    if stated != needed {
        let reason = format!("the strategy calls for the query {needed:?}, not {stated:?}");
        return Err(reject(reader.line, reason));
    }
    chance::verify(&header, reader, budget)
}
