//! `ludex grundy`

mod period;
mod play;
mod solve;
mod survey;
mod table;
mod verify;

use clap::{Args, Subcommand};
use ludex::budget::{duration, roughly};
use ludex::rules::grundy::{MAX_HEAP, Rule};
use ludex::solve::grundy::{Certificate, summary};

use crate::Run;
use crate::failure::Failure;
use crate::session::{NOTICE_SECONDS, Session};

pub const HELP: &str = "\
A RULE is one of:
  nim                      take any number
  sub:1,3,4   sub:1..3     take one of these numbers
  sub:squares  sub:primes  sub:fibonacci
  0.137   .07   4.3        an octal code; kayles, dawson and officers name three
  grundy                   split a heap into two of different sizes

Examples:
  ludex grundy table sub:1,3,4 --to 50
  ludex grundy verify sub:1,3,4 --values mine.csv
  ludex grundy solve nim 1 3 5 7 --misere";

#[derive(Subcommand)]
pub enum Command {
    /// The Grundy value of every heap up to some size
    Table(table::Table),
    /// The least period and preperiod of the values, proved
    Period(period::Period),
    /// Who wins some heaps, and the winning moves
    Solve(solve::Solve),
    /// Test a file of values, or a claimed period
    Verify(verify::Verify),
    /// The periods of a whole family of games, as CSV
    Survey(survey::Survey),
    /// Play against the perfect strategy; Marienbad by default
    Play(play::Play),
}

impl Command {
    pub fn as_run(&self) -> &dyn Run {
        match self {
            Self::Table(command) => command,
            Self::Period(command) => command,
            Self::Solve(command) => command,
            Self::Verify(command) => command,
            Self::Survey(command) => command,
            Self::Play(command) => command,
        }
    }
}

#[derive(Args)]
struct Game {
    /// nim, a set such as sub:1,3,4 or sub:squares, an octal code such as 0.137, kayles, dawson,
    /// officers or grundy
    rule: Rule,
}

/// A whole number up to 10^18, in digits or as `1e18`, `10^18` or `2^20`.
fn heap(text: &str) -> Result<u64, &'static str> {
    let text = text.trim().replace('_', "");
    let power =
        |base: &str, exponent: &str| base.parse::<u64>().ok()?.checked_pow(exponent.parse().ok()?);
    let number = match (text.split_once('^'), text.split_once(['e', 'E'])) {
        (Some((base, exponent)), _) => power(base, exponent),
        (_, Some((factor, exponent))) => {
            factor.parse().ok().and_then(|factor| power("10", exponent)?.checked_mul(factor))
        }
        _ => text.parse().ok(),
    };
    number
        .filter(|&number| number <= MAX_HEAP)
        .ok_or("expected a whole number from 0 to 10^18, such as 40, 1e6 or 2^20")
}

/// Writes the certificate that `plan` makes, if one was asked for, and returns its file's name.
fn certify<'a>(
    session: &Session,
    plan: impl FnOnce() -> Result<Option<Certificate<'a>>, Failure>,
) -> Result<Option<String>, Failure> {
    let Some(file) = session.certificate() else { return Ok(None) };
    let Some(certificate) = plan()? else {
        session.say("note: nothing was proved, so no certificate is written");
        return Ok(None);
    };
    if certificate.seconds_to_check() > NOTICE_SECONDS {
        let (values, time) =
            (roughly(certificate.values() as f64), duration(certificate.seconds_to_check()));
        session.say(&format!(
            "note: the certificate lists {values} values, and checking them by \
            the mex rule takes {time}"
        ));
    }
    file.write(|out| certificate.write(out, &session.budget))?;
    Ok(file.name())
}

/// The same for the table to `last`, where its figures are not already at hand.
fn certify_table(session: &Session, rule: &Rule, last: u64) -> Result<Option<String>, Failure> {
    let budget = &session.budget;
    certify(session, || {
        Ok(Some(Certificate::of_table(rule, last, summary(rule, last, budget)?, budget)?))
    })
}
