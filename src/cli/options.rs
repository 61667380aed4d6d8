//! The flags that every command takes.

use std::ffi::OsStr;
use std::num::NonZeroU64;
use std::path::PathBuf;
use std::time::Duration;

use bytesize::ByteSize;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, value_parser};
use ludex::report::Format;

/// Each format, with the file extension that implies it.
const FORMATS: [(&str, (Format, &str)); 5] = [
    ("text", (Format::Text, "txt")),
    ("json", (Format::Json, "json")),
    ("csv", (Format::Csv, "csv")),
    ("markdown", (Format::Markdown, "md")),
    ("html", (Format::Html, "html")),
];

#[derive(Args)]
#[command(next_help_heading = "Common options")]
pub struct Options {
    /// How to write the result [default: by the extension of --output, or else text]
    #[arg(long, global = true, ignore_case = true)]
    #[arg(value_parser = one_of(&FORMATS).map(|(format, _)| format))]
    format: Option<Format>,

    /// Write the result to this file instead of standard output
    #[arg(short, long, global = true, value_name = "FILE")]
    pub output: Option<PathBuf>,

    /// Also write a proof of the result, for `ludex check`, where the command has one
    #[arg(long, global = true, value_name = "FILE")]
    pub certificate: Option<PathBuf>,

    /// Decimal places; a percentage shows two fewer [default: 4 for chances, 2 for means, 15 for
    /// an entropy]
    #[arg(long, global = true, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = value_parser!(u16).range(..=10_000))]
    pub digits: Option<u16>,

    /// Threads to use; results never depend on it [default: one for each core]
    #[arg(long, global = true, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,

    /// Give up as undecided after this long
    #[arg(long, global = true, value_name = "SECONDS", allow_negative_numbers = true)]
    #[arg(value_parser = seconds)]
    pub time_limit: Option<Duration>,

    /// Give up rather than use more memory, such as 500M or 4G [default: 3/4 of what is free]
    #[arg(long, global = true, value_name = "SIZE", allow_hyphen_values = true)]
    #[arg(value_parser = size)]
    pub memory_limit: Option<u64>,
}

impl Options {
    /// Whether the output's name suggests a format that it will not get.
    pub fn has_unknown_extension(&self) -> bool {
        self.extension().is_some() && self.chosen_format().is_none()
    }

    pub fn chosen_format(&self) -> Option<Format> {
        let is_implied =
            |known| self.extension().is_some_and(|given| given.eq_ignore_ascii_case(known));
        let implied = FORMATS.iter().find(|(_, (_, extension))| is_implied(extension));
        self.format.or(implied.map(|(_, (format, _))| *format))
    }

    fn extension(&self) -> Option<&OsStr> {
        self.output.as_ref()?.extension()
    }
}

/// Parses one of some names, which `--help` and errors then list.
pub fn one_of<T: Clone + Send + Sync>(
    choices: &'static [(&'static str, T)],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.iter().map(|(name, _)| name)).map(|given| {
        let choice = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(&given));
        choice.expect("clap has checked the name").1.clone()
    })
}

pub fn sample_size(text: &str) -> Result<NonZeroU64, &'static str> {
    text.trim().parse().map_err(|_| "expected a whole number of at least 1, such as 1000000")
}

pub fn seed(text: &str) -> Result<u64, String> {
    text.trim().parse().map_err(|_| format!("expected a whole number from 0 to {}", u64::MAX))
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim().parse::<f64>().ok().filter(|&seconds| seconds >= 0.0);
    let seconds = seconds.ok_or("expected a number of seconds, such as 30 or 0.5")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

fn size(text: &str) -> Result<u64, &'static str> {
    let size = text.trim().parse::<ByteSize>();
    size.map(|size| size.as_u64()).map_err(|_| "expected a size, such as 500M or 4G")
}
