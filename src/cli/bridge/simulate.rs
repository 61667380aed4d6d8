//! `ludex bridge simulate`

use std::io;
use std::num::NonZeroU64;
use std::path::PathBuf;

use clap::Args;
use ludex::report::bridge::DealRows;
use ludex::solve::WriteError;
use ludex::solve::bridge::{Sample, Unsampled, simulate, simulate_each};

use super::Cards;
use super::players::Sides;
use crate::Run;
use crate::failure::{Failure, Status};
use crate::options::{sample_size, seed};
use crate::session::Session;

/// The deals to play unless a number is given, without and with a double-dummy side.
const USUAL_DEALS: [u64; 2] = [1_000_000, 1000];

#[derive(Args)]
#[command(after_help = "\
Example:
  ludex bridge simulate --ns rules --ew random --deals 4000000 --each deals.csv")]
pub struct Simulate {
    #[command(flatten)]
    cards: Cards,

    #[command(flatten)]
    sides: Sides,

    #[command(flatten)]
    sampling: Sampling,

    /// Also write a CSV row for each deal: its hands, points and tricks
    #[arg(long, value_name = "FILE")]
    each: Option<PathBuf>,
}

#[derive(Args)]
pub struct Sampling {
    /// How many deals to play [default: 1000000, or 1000 with a double-dummy side]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = sample_size)]
    deals: Option<NonZeroU64>,

    /// The same seed gives the same deals, on any machine and for any policies
    #[arg(long, value_name = "S", default_value = "1", allow_negative_numbers = true)]
    #[arg(value_parser = seed)]
    seed: u64,
}

impl Sampling {
    pub fn sample(&self, is_solved: bool) -> Sample {
        let deals = self.deals.map_or(USUAL_DEALS[usize::from(is_solved)], NonZeroU64::get);
        Sample { deals, seed: self.seed }
    }
}

impl From<Unsampled> for Failure {
    fn from(unsampled: Unsampled) -> Self {
        match unsampled {
            Unsampled::Stopped(stopped) => stopped.into(),
            other => Self::flag("--deals", other),
        }
    }
}

impl Run for Simulate {
    fn keys(&self) -> &'static [&'static str] {
        &["mean", "sd", "tricks", "pooled_variance", "by_points", "fit"]
    }

    fn run(&self, session: &Session) -> Result<Status, Failure> {
        let (deck, players, budget) =
            (self.cards.deck, self.sides.players(session)?, &session.budget);
        let sample = self.sampling.sample(players.sees_all().contains(&true));
        let Some(path) = &self.each else {
            return session.show(&simulate(deck, &players, sample, budget)?, None);
        };
        let file = session.destination("--each", path);
        session.keep(path, "the file of --each")?;
        self.sides.named().iter().try_for_each(|(_, rules)| file.spare(rules, "the rule file"))?;
        let mut outcome = None;
        let written = file.write(|out| {
            let mut rows = DealRows::new(out)?;
            match simulate_each(deck, &players, sample, budget, |played| rows.write(&played)) {
                Err(Unsampled::Io(error)) => Err(error.into()),
                // Any other failure is reported below, and this error only discards the draft.
                other => outcome
                    .insert(other)
                    .as_ref()
                    .map(drop)
                    .map_err(|_| WriteError::Io(io::ErrorKind::Other.into())),
            }
        });
        let simulation = outcome.transpose()?;
        written?;
        match simulation.filter(|_| !(file.is_standard() && session.is_on_standard_output())) {
            Some(simulation) => session.show(&simulation, None),
            None => Ok(Status::Answered),
        }
    }
}
