//! The flags that set the powers of the runner and the devil.

use std::ops::RangeInclusive;

use clap::builder::RangedI64ValueParser;
use clap::{Args, value_parser};
use ludex::rules::angel::{Chase, Pace};

use crate::options::one_of;

const PACES: [(&str, Pace); 3] =
    [("far", Pace::Far), ("capped", Pace::Capped), ("steady", Pace::Steady)];

#[derive(Args, Clone, Copy)]
pub struct Powers {
    /// How far the runner may get in a turn [default: 2]
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    #[arg(value_parser = within(Chase::POWERS))]
    pub power: Option<u32>,

    /// The runner's steps in a turn: as many as stay within its power, or at most 2K, or K
    /// [default: far]
    #[arg(long, ignore_case = true, value_parser = one_of(&PACES))]
    pub pace: Option<Pace>,

    /// The most squares that the devil burns in a turn
    #[arg(long, value_name = "B", default_value_t = 1, allow_negative_numbers = true)]
    #[arg(value_parser = within(Chase::BURNS))]
    burns: u32,

    /// How many more it may burn on the first turn
    #[arg(long, value_name = "H", default_value_t = 0, allow_negative_numbers = true)]
    #[arg(value_parser = within(Chase::HEAD_STARTS))]
    head_start: u32,
}

impl Powers {
    pub fn chase(&self) -> Chase {
        let (real, Self { power, pace, burns, head_start }) = (Chase::default(), *self);
        Chase {
            power: power.unwrap_or(real.power),
            pace: pace.unwrap_or(real.pace),
            burns,
            head_start,
        }
    }
}

pub fn within(allowed: RangeInclusive<u32>) -> RangedI64ValueParser<u32> {
    value_parser!(u32).range(i64::from(*allowed.start())..=i64::from(*allowed.end()))
}

/// Parses a number of turns or squares.
pub fn positive(text: &str) -> Result<usize, &'static str> {
    text.trim()
        .parse()
        .ok()
        .filter(|&number| number > 0)
        .ok_or("expected a whole number, 1 or more")
}
