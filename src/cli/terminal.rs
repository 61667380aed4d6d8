//! Playing against the person at the terminal.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::path::Path;

use ludex::report::{Block, Document, Format};
use ludex::solve::WriteError;

use crate::failure::Failure;
use crate::session::Session;

/// The longest line that is read as one move.
const MAX_LINE: u64 = 1000;

/// Holds a conversation on standard output. `flag` is what asked for one.
pub fn converse(
    session: &Session,
    flag: &str,
    talk: impl FnOnce(&mut dyn Write) -> Result<(), WriteError>,
) -> Result<(), Failure> {
    if session.format() != Format::Text || !session.is_on_standard_output() {
        let problem = "it is played in the terminal, so it takes no --format or --output";
        return Err(Failure::flag(flag, problem));
    }
    session.destination("--output", Path::new("-")).write(talk)
}

pub fn show(out: &mut dyn Write, block: Block) -> io::Result<()> {
    write!(out, "{}", Document { title: String::new(), blocks: vec![block] }.to_text())
}

/// The player's next line in lower case, unless they leave.
pub fn ask(out: &mut dyn Write, prompt: &str) -> io::Result<Option<String>> {
    write!(out, "{prompt}: ")?;
    out.flush()?;
    let mut line = Vec::new();
    let is_over = io::stdin().lock().take(MAX_LINE).read_until(b'\n', &mut line)? == 0;
    if is_over || !io::stdin().is_terminal() {
        writeln!(out)?;
    }
    let words = String::from_utf8_lossy(&line).trim().to_lowercase();
    Ok((!is_over && !["quit", "exit", "q"].contains(&words.as_str())).then_some(words))
}
