//! `ludex orchard sweep`

use std::ops::RangeInclusive;

use clap::Args;
use ludex::exact::Figure;
use ludex::report::orchard::SweepPage;
use ludex::solve::orchard::sweep;

use super::rules::{Rules, count};
use super::{Pace, chance};
use crate::Run;
use crate::failure::{Failure, Status};
use crate::session::Session;

#[derive(Args)]
#[command(after_help = "\
Examples:
  ludex orchard sweep --fruit 1..6 --raven 1..8
  ludex orchard sweep --target 75% -o variants.html")]
pub struct Sweep {
    /// List the variants whose chance of winning is nearest to this, such as 75%
    #[arg(long, value_name = "CHANCE", allow_hyphen_values = true, value_parser = chance)]
    target: Option<Figure>,

    #[command(flatten)]
    pace: Pace,

    /// Fruit on every tree; both ends count [default: from 1 to twice the preset's]
    #[arg(long, value_name = "A..B", help_heading = "Rules", allow_hyphen_values = true)]
    #[arg(value_parser = range)]
    fruit: Option<RangeInclusive<u32>>,

    /// Raven rolls that lose the game [default: from 1 to twice the preset's]
    #[arg(long, value_name = "A..B", help_heading = "Rules", allow_hyphen_values = true)]
    #[arg(value_parser = range)]
    raven: Option<RangeInclusive<u32>>,

    #[command(flatten)]
    rules: Rules,
}

impl Run for Sweep {
    fn keys(&self) -> &'static [&'static str] {
        &["rows"]
    }

    fn size_flags(&self) -> Option<&'static str> {
        Some(super::SIZE_FLAGS)
    }

    fn run(&self, session: &Session) -> Result<Status, Failure> {
        let preset = (self.rules.preset)();
        let fruit = self.fruit.clone().unwrap_or(1..=2 * preset.fruit[0]);
        let raven = self.raven.clone().unwrap_or(1..=2 * preset.raven);
        let largest = self.rules.orchard(&[*fruit.end()], *raven.end())?;
        let sweep = sweep(&largest, *fruit.start(), *raven.start(), &session.budget)?;
        let pace = self.pace.seconds_per_roll.clone();
        session.show(&SweepPage::new(sweep, pace, self.target.clone()), None)
    }
}

fn range(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let (least, most) = text.split_once("..").unwrap_or((text, text));
    match (count(least), count(most.trim_start_matches('='))) {
        (Ok(0), Ok(_)) => Err("a game needs at least 1"),
        (Ok(least), Ok(most)) if least <= most => Ok(least..=most),
        (Ok(_), Ok(_)) => Err("the smaller end comes first"),
        _ => Err("expected a whole number, or a range such as 1..6"),
    }
}
