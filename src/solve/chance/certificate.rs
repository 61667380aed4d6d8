//! Writing the ranked certificates that [`check::chance`](crate::check::chance) verifies.

use std::collections::VecDeque;
use std::io::{self, Write};

use hashbrown::HashSet;
use serde::Serialize;

use crate::budget::{Budget, Stopped};
use crate::check::chance::{Certifiable, Claim, Header, Line};
use crate::check::{FORMAT, MAX_LINE_BYTES, VERSION};
use crate::exact::Fraction;
use crate::rules::chance::{Query, successors};

/// Why a certificate was not written in full.
#[derive(Debug, thiserror::Error)]
pub enum CertifyError {
    /// Writing failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// A limit was reached.
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

/// What a solver says of one position.
pub(in crate::solve) struct Statement<Action> {
    pub value: Fraction,
    pub action: Option<Action>,
    pub rank: u64,
}

/// Writes the header, then `state`'s word on each position that play can reach.
pub(in crate::solve) fn write_certificate<G: Certifiable>(
    game: &G,
    query: Query,
    mut out: impl Write,
    budget: &Budget,
    state: impl Fn(&G::Position) -> Statement<G::Action>,
) -> Result<(), CertifyError> {
    let start = game.representative(game.start());
    let header = Header {
        format: FORMAT.to_owned(),
        version: VERSION,
        game: G::NAME.to_owned(),
        rules: game,
        query,
        claim: Claim { win: state(&start).value.to_string() },
    };
    write_line(&mut out, &header)?;

    let mut seen: HashSet<_> = HashSet::from([start.clone()]);
    let mut pending = VecDeque::from([start]);
    while let Some(position) = pending.pop_front() {
        budget.advance("writing the certificate", (seen.len() - pending.len()) as u64, None)?;
        let Statement { value, action, rank } = state(&position);
        write_line(
            &mut out,
            &Line { position: &position, value: value.to_string(), action, rank },
        )?;
        if game.is_won(&position) {
            continue;
        }
        for action in game.actions(&position) {
            for (_, next) in successors(game, &position, &action) {
                if !seen.contains(&next) {
                    seen.insert(next.clone());
                    pending.push_back(next);
                }
            }
        }
    }
    Ok(out.flush()?)
}

fn write_line(out: &mut impl Write, line: &impl Serialize) -> Result<(), CertifyError> {
    let mut text = serde_json::to_vec(line).map_err(io::Error::from)?;
    text.push(b'\n');
    // One byte is left for a carriage return, which a copy to Windows may add.
    if text.len() >= MAX_LINE_BYTES {
        let job = format!("a certificate line of {} bytes", text.len());
        return Err(Stopped::TooLarge { job, limit: MAX_LINE_BYTES.to_string() }.into());
    }
    Ok(out.write_all(&text)?)
}
