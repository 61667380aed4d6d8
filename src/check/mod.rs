//! The certificate format and its checker: plain, slow, and independent of every solver.
//!
//! The checker derives each move from [`rules`](crate::rules), and believes nothing in the file
//! that it has not verified. `docs/certificates.md` gives the format and why it is sound.

pub(crate) mod angel;
pub mod chance;
mod file;
pub mod grundy;
pub mod loopy;
mod orchard;

use std::io::{self, BufRead};

use serde::Serialize;

use crate::budget::{Budget, Stopped};
use crate::rules::angel::Arena;
use crate::rules::chance::ChanceGame;
use crate::rules::grundy::Rule;
use crate::rules::impartial::ImpartialGame;
use crate::rules::loopy::LoopyGame;
use crate::rules::mancala::Mancala;
use crate::rules::orchard::Orchard;
use file::Reader;
pub(crate) use file::{FORMAT, Header, MAX_LINE_BYTES, VERSION};

/// What checking a certificate found.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Checked {
    /// Whether the certificate proves its claim.
    pub valid: bool,
    /// The claim, as the certificate states it.
    pub claim: serde_json::Value,
    /// The name of the game.
    pub game: String,
    /// The game's rules, as the certificate states them.
    pub rules: serde_json::Value,
    /// The question that the claim answers, as the certificate states it.
    pub query: serde_json::Value,
    /// How many positions were verified, if all were.
    pub positions: Option<u64>,
    /// Why the certificate proves nothing, if it is not valid.
    pub rejection: Option<Rejection>,
}

/// The first flaw found in a certificate.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Rejection {
    /// The line at fault, counting from 1.
    pub line: u64,
    /// What is wrong with it.
    pub reason: String,
}

/// Why a certificate could be neither accepted nor rejected.
#[derive(Debug, thiserror::Error)]
pub enum CheckError {
    /// The file is something else.
    #[error("not a Ludex certificate: {0}")]
    NotACertificate(String),
    /// The file is in a format that this release does not know.
    #[error("the certificate has format version {0}, and this release reads version {VERSION}")]
    Version(u64),
    /// The checker does not have the rules of the certificate's game.
    #[error("the certificate is for the game {0:?}, whose rules this checker does not have")]
    UnknownGame(String),
    /// Reading failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// A limit was reached.
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

/// Checks a certificate for any game that Ludex has built in, from the file alone.
///
/// ```
/// use ludex::budget::Budget;
/// use ludex::rules::orchard::{Orchard, Variant};
///
/// let (orchard, budget) = (Orchard::new(Variant::first())?, Budget::default());
/// let mut certificate = Vec::new();
/// ludex::solve::orchard::certify(&orchard, &mut certificate, &budget)?;
///
/// let checked = ludex::check::check(certificate.as_slice(), &budget)?;
/// assert!(checked.valid);
/// assert_eq!(checked.claim["win"], "434845789256784110537/688747536000000000000");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// A false certificate is not an error: see [`Checked::valid`]. [`CheckError`] lists the rest.
pub fn check(certificate: impl BufRead, budget: &Budget) -> Result<Checked, CheckError> {
    let (header, mut reader) = Reader::open(certificate, budget)?;
    let outcome = match header.game.as_str() {
        Orchard::NAME => orchard::verify(&mut reader, budget),
        Rule::NAME => grundy::verify_rule(&mut reader, budget),
        Mancala::NAME => loopy::verify::<Mancala>(&mut reader, budget),
        Arena::NAME => angel::arena::verify(&mut reader),
        angel::proof::NAME => angel::proof::verify(&mut reader),
        _ => return Err(CheckError::UnknownGame(header.game)),
    };
    conclude(header, outcome)
}

/// Checks a certificate that has to be for the game called `name`, with `verify` from its header
/// on.
fn check_as<R: BufRead>(
    name: &str,
    certificate: R,
    budget: &Budget,
    verify: impl FnOnce(&mut Reader<R>) -> Result<u64, Halt>,
) -> Result<Checked, CheckError> {
    let (header, mut reader) = Reader::open(certificate, budget)?;
    if header.game != name {
        return Err(CheckError::UnknownGame(header.game));
    }
    conclude(header, verify(&mut reader))
}

/// Why verification ended early.
enum Halt {
    Rejected(Rejection),
    Failed(CheckError),
}

impl<E: Into<CheckError>> From<E> for Halt {
    fn from(error: E) -> Self {
        Self::Failed(error.into())
    }
}

fn reject(line: u64, reason: impl Into<String>) -> Halt {
    Halt::Rejected(Rejection { line, reason: reason.into() })
}

fn conclude(header: Header, outcome: Result<u64, Halt>) -> Result<Checked, CheckError> {
    let (positions, rejection) = match outcome {
        Ok(positions) => (Some(positions), None),
        Err(Halt::Rejected(rejection)) => (None, Some(rejection)),
        Err(Halt::Failed(error)) => return Err(error),
    };
    let Header { claim, game, rules, query, .. } = header;
    Ok(Checked { valid: rejection.is_none(), claim, game, rules, query, positions, rejection })
}
