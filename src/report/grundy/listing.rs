//! Every value of a table, written out as it is computed.

use std::io::Write;

use serde_json::{Value, json};

use crate::budget::{Budget, Stopped};
use crate::exact::count::Counts;
use crate::rules::grundy::Rule;
use crate::solve::WriteError;
use crate::solve::grundy::scan;

/// A way to list a whole table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Listing {
    /// One object, with `values` and the table's figures.
    Json,
    /// The columns `heap` and `value`.
    Csv,
    /// A heap and its value on each line, as the OEIS takes them.
    BFile,
}

/// Writes the values of the heaps from 0 to `to`.
///
/// If the budget runs out, JSON is still closed properly, with the values so far, null figures and
/// the reason under `undecided`.
///
/// # Errors
/// [`WriteError`] if writing fails, or the budget runs out.
pub fn write_listing(
    rule: &Rule,
    to: u64,
    listing: Listing,
    mut out: impl Write,
    budget: &Budget,
) -> Result<(), WriteError> {
    let mut text = match listing {
        Listing::Json => format!(
            "{{\n  \"rule\": {},\n  \"to\": {},\n  \"values\": [",
            json!(rule),
            to.written()
        ),
        Listing::Csv => "heap,value\n".to_owned(),
        Listing::BFile => format!("# Grundy values of {rule}, for the heaps 0 to {to}\n"),
    }
    .into_bytes();
    let mut digits = itoa::Buffer::new();
    let scanned = scan(rule, to, to, budget, |first, run| {
        for (heap, &value) in (first..).zip(run) {
            if listing != Listing::Json {
                text.extend_from_slice(digits.format(heap).as_bytes());
                text.push(if listing == Listing::Csv { b',' } else { b' ' });
            } else if heap > 0 {
                text.push(b',');
            }
            match value {
                ..10 => text.push(b'0' + value as u8),
                _ => text.extend_from_slice(digits.format(value).as_bytes()),
            }
            if listing != Listing::Json {
                text.push(b'\n');
            }
        }
        Ok::<_, WriteError>(out.write_all(text.drain(..).as_slice())?)
    });
    let figures = match &scanned {
        _ if listing != Listing::Json => None,
        Ok(scan) => Some(json!(scan.summary)),
        Err(WriteError::Stopped(Stopped::Cancelled) | WriteError::Io(_)) => None,
        Err(WriteError::Stopped(stopped)) => Some(
            json!({"last": null, "max": null, "zeros": null, "sum": null, "undecided": stopped}),
        ),
    };
    if let Some(Value::Object(figures)) = figures {
        out.write_all(&text)?;
        write!(out, "]")?;
        figures.iter().try_for_each(|(key, figure)| write!(out, ",\n  \"{key}\": {figure}"))?;
        writeln!(out, "\n}}")?;
    }
    out.flush()?;
    scanned.map(drop)
}
