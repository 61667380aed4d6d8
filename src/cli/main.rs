//! The `ludex` command.

mod angel;
mod bridge;
mod check;
mod failure;
mod files;
mod grundy;
mod interrupt;
mod mancala;
mod options;
mod orchard;
mod progress;
mod report;
mod session;
mod terminal;

use std::process::ExitCode;
use std::time::Duration;

use clap::{Parser, Subcommand};
use ludex::report::Format;

use failure::{Failure, Status};
use options::Options;
use session::Session;

/// Exact answers about games, with certificates that a separate checker verifies.
#[derive(Parser)]
#[command(name = "ludex", version, args_override_self = true, max_term_width = 100)]
#[command(after_help = "\
Examples:
  ludex orchard solve                              First Orchard's exact chance of winning
  ludex orchard solve --expect 63%                 the same, as a regression check
  ludex orchard sweep -o odds.html                 a report on a family of variants
  ludex grundy verify sub:1,3,4 --values mine.csv  test a table of Grundy values
  ludex mancala solve nchuwa --distance            who wins a sowing game, and how soon
  ludex angel prove                                the angel's escape, checked step by step
  ludex bridge solve --file boards.pbn --table     double-dummy tables for a club's deals

Exit status: 0 answered; 1 a claim is false; 2 bad input; 3 undecided within the limits.")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    options: Options,
}

#[derive(Subcommand)]
enum Command {
    /// Haba's Orchard games: odds, lengths and variants
    #[command(subcommand)]
    Orchard(orchard::Command),
    /// Nim, subtraction and octal games: Grundy values, periods and winning moves
    #[command(subcommand, after_help = grundy::HELP)]
    Grundy(grundy::Command),
    /// The four-row mancala games of Malawi: set-ups, entropies and who wins
    #[command(subcommand, after_help = mancala::HELP)]
    Mancala(mancala::Command),
    /// Conway's angel and devil: the proof checked, games to watch, and finite boards
    #[command(subcommand, after_help = angel::HELP)]
    Angel(angel::Command),
    /// Bridge card play: what points are worth, and double-dummy solutions
    #[command(subcommand, after_help = bridge::HELP)]
    Bridge(bridge::Command),
    /// Verify a certificate from the rules of its game alone
    Check(check::Check),
    /// Write the reports, or check that the saved ones are current
    Report(report::Report),
}

/// A command that can be run.
trait Run {
    /// The keys of its JSON result that scripts rely on. They are `null` when it is undecided.
    fn keys(&self) -> &'static [&'static str];

    /// Whether it honours `--certificate`.
    fn certifies(&self) -> bool {
        false
    }

    /// The format that it writes if none is chosen.
    fn format(&self) -> Format {
        Format::Text
    }

    /// How long it goes on if no limit is chosen.
    fn time_limit(&self) -> Option<Duration> {
        None
    }

    /// The flags that make its job larger.
    fn size_flags(&self) -> Option<&'static str> {
        None
    }

    /// Does the work, and has `session` show the result.
    fn run(&self, session: &Session) -> Result<Status, Failure>;
}

fn main() -> ExitCode {
    let Arguments { command, options } = Arguments::parse();
    let command: &dyn Run = match &command {
        Command::Orchard(command) => command.as_run(),
        Command::Grundy(command) => command.as_run(),
        Command::Mancala(command) => command.as_run(),
        Command::Angel(command) => command.as_run(),
        Command::Bridge(command) => command.as_run(),
        Command::Check(command) => command,
        Command::Report(command) => command,
    };
    let session = Session::new(options, command);
    let outcome = session.prepare(command.certifies()).and_then(|()| command.run(&session));
    let status = outcome.unwrap_or_else(|failure| session.explain(failure, command));
    session.finish();
    ExitCode::from(status as u8)
}
