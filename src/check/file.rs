//! What all certificates share: JSON Lines, of which the first is a header.

use std::io::{BufRead, Read};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{CheckError, Halt, reject};
use crate::budget::Budget;

pub(crate) const FORMAT: &str = "ludex-certificate";
pub(crate) const VERSION: u64 = 1;

/// Keeps the work on any one line short, so that the checker can obey a time limit.
pub(crate) const MAX_LINE_BYTES: usize = 1 << 20;

/// The first line of a certificate. Each kind of certificate gives the parts types of its own.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Header<Rules = Value, Query = Value, Claim = Value> {
    pub format: String,
    pub version: u64,
    pub game: String,
    pub rules: Rules,
    pub query: Query,
    pub claim: Claim,
}

/// The part of a header that every format version has.
#[derive(Deserialize)]
struct Signature {
    format: String,
    version: u64,
}

pub(super) struct Reader<'a, R> {
    source: R,
    budget: &'a Budget,
    text: Vec<u8>,
    /// The number of the line last read.
    pub line: u64,
}

impl<'a, R: BufRead> Reader<'a, R> {
    /// Reads the header, and stays on its line.
    pub fn open(source: R, budget: &'a Budget) -> Result<(Header, Self), CheckError> {
        let mut reader = Self { source, budget, text: Vec::new(), line: 0 };
        match reader.header() {
            Ok(header) => Ok((header, reader)),
            Err(Halt::Failed(error)) => Err(error),
            Err(Halt::Rejected(flaw)) => {
                Err(CheckError::NotACertificate(format!("line {}: {}", flaw.line, flaw.reason)))
            }
        }
    }

    fn header(&mut self) -> Result<Header, Halt> {
        if !self.advance()? {
            return Err(CheckError::NotACertificate("the file is empty".into()).into());
        }
        let Signature { format, version } = self.parse()?;
        if format != FORMAT {
            return Err(reject(self.line, format!("the format is not {FORMAT:?}")));
        }
        if version != VERSION {
            return Err(CheckError::Version(version).into());
        }
        self.parse()
    }

    /// Moves to the next line that is not blank, and says whether there is one.
    pub fn advance(&mut self) -> Result<bool, Halt> {
        loop {
            self.budget.advance("reading", self.line, None)?;
            let mut source = self.source.by_ref().take(MAX_LINE_BYTES as u64 + 1);
            self.text.clear();
            self.line += 1;
            let length = source.read_until(b'\n', &mut self.text)?;
            if source.limit() == 0 {
                return Err(reject(self.line, format!("it is over {MAX_LINE_BYTES} bytes long")));
            }
            if length == 0 || !self.text.trim_ascii().is_empty() {
                return Ok(length > 0);
            }
        }
    }

    /// Fails if the `bytes` kept from the lines so far would pass the memory limit.
    pub fn hold(&self, bytes: f64) -> Result<(), Halt> {
        Ok(self.budget.hold(bytes, || format!("the certificate as far as line {}", self.line))?)
    }

    /// The size of the current line in bytes.
    pub fn length(&self) -> usize {
        self.text.len()
    }

    /// Reads the current line as a `T`.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, Halt> {
        serde_json::from_slice(self.text.trim_ascii_end()).map_err(|error| {
            if error.is_eof() {
                return reject(self.line, "it is cut off");
            }
            // Only for a syntax error is the column where the fault is.
            let column = format!(" at column {}", error.column());
            let place = format!(" at line 1 column {}", error.column());
            reject(
                self.line,
                error.to_string().replace(&place, if error.is_syntax() { &column } else { "" }),
            )
        })
    }

    /// Reads the header again as a `T`. Its claim is shown to people as it stands in the file, so
    /// it has to be spelled just as `T` would be.
    pub fn typed_header<T: DeserializeOwned + Serialize>(&self) -> Result<T, Halt> {
        let header = self.parse()?;
        if serde_json::to_value(&header).ok() != Some(self.parse()?) {
            return Err(reject(self.line, "the header is not in the documented form"));
        }
        Ok(header)
    }
}
