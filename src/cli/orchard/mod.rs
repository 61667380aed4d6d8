//! `ludex orchard`

mod lengths;
mod rules;
mod simulate;
mod solve;
mod sweep;

use clap::{Args, Subcommand};
use ludex::exact::{Figure, Fraction};

use crate::Run;

const SIZE_FLAGS: &str = "--trees, --fruit or --colour-faces";

#[derive(Subcommand)]
pub enum Command {
    /// The exact chance of winning, and the best use of the basket
    Solve(solve::Solve),
    /// How long a game lasts: exact means, and the distribution roll by roll
    Lengths(lengths::Lengths),
    /// The chance of winning and the length, over ranges of fruit and raven steps
    Sweep(sweep::Sweep),
    /// Play seeded random games, and compare the estimate with the exact chance
    Simulate(simulate::Simulate),
}

impl Command {
    pub fn as_run(&self) -> &dyn Run {
        match self {
            Self::Solve(command) => command,
            Self::Lengths(command) => command,
            Self::Sweep(command) => command,
            Self::Simulate(command) => command,
        }
    }
}

#[derive(Args)]
struct Pace {
    /// How long a turn takes at the table
    #[arg(long, value_name = "SECONDS", default_value = "30", allow_negative_numbers = true)]
    #[arg(value_parser = seconds)]
    seconds_per_roll: Fraction,
}

fn seconds(text: &str) -> Result<Fraction, &'static str> {
    let figure = text.parse::<Figure>().ok().filter(|_| !text.contains('%'));
    let seconds = figure.map(|figure| figure.value().clone()).filter(|s| *s > Fraction::default());
    seconds.ok_or("expected a positive number of seconds, such as 30 or 7.5")
}

fn chance(text: &str) -> Result<Figure, &'static str> {
    let figure =
        text.parse::<Figure>().ok().filter(|chance| *chance.value() <= Fraction::new(1, 1));
    figure.ok_or("expected a chance from 0 to 1, such as 63%, 0.6314 or 12/19")
}
