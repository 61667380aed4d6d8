//! What writing any certificate takes.

use std::io::{self, Write};

use serde::Serialize;

use crate::budget::Stopped;
use crate::check::{FORMAT, Header, MAX_LINE_BYTES, VERSION};

/// Why a certificate or a long table was not written in full.
#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    /// Writing failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// A limit was reached.
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

pub(super) fn write_header(
    out: &mut impl Write,
    game: &str,
    rules: impl Serialize,
    query: impl Serialize,
    claim: impl Serialize,
) -> Result<(), WriteError> {
    let (format, game) = (FORMAT.to_owned(), game.to_owned());
    write_line(out, &Header { format, version: VERSION, game, rules, query, claim })
}

pub(super) fn write_line(out: &mut impl Write, line: &impl Serialize) -> Result<(), WriteError> {
    let mut text = serde_json::to_vec(line).map_err(io::Error::from)?;
    text.push(b'\n');
    // One byte is left for a carriage return, which a copy to Windows may add.
    if text.len() >= MAX_LINE_BYTES {
        let job = format!("a certificate line of {} bytes", text.len());
        return Err(Stopped::TooLarge { job, limit: MAX_LINE_BYTES.to_string() }.into());
    }
    Ok(out.write_all(&text)?)
}
