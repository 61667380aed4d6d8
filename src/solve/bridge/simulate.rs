//! Dealing at random, and playing each deal once.

use std::io;
use std::ops::Range;
use std::sync::OnceLock;

use fearless_simd::{Level, dispatch};
use serde::{Serialize, Serializer};

use super::boards::Boards;
use super::dice::Dice;
use super::lanes::words;
use super::layout::Layout;
use super::players::{Players, Table};
use super::standard_errors::StandardErrors;
use super::statistics::{Statistics, Tally};
use crate::budget::{Budget, Estimate, Stopped};
use crate::exact::{Fraction, count};
use crate::rules::bridge::{Deal, Deck};
use crate::solve::parallel::share_out;

/// The boards played in step when no solver is needed.
const BOARDS: usize = 64;
/// The sets of boards in one job.
const STEPS: u64 = 16;
/// The jobs whose deals are held at once, if they are wanted.
const ROUND: u64 = 256;

/// Which deals to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sample {
    /// How many.
    pub deals: u64,
    /// A seed gives the same deals, in the same order, whoever plays them.
    pub seed: u64,
}

/// What [`simulate()`] finds. In JSON the statistics are numbers, being estimates.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Simulation {
    /// The statistics of the sample itself.
    #[serde(flatten, serialize_with = "as_numbers")]
    pub statistics: Statistics,
    /// How far each may be from that of all deals.
    pub standard_errors: StandardErrors,
    /// The seed that reproduces them.
    #[serde(with = "count")]
    pub seed: u64,
    /// The deck.
    pub deck: Deck,
    /// Who played.
    #[serde(flatten)]
    pub players: Players,
}

/// One deal of a sample.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Played {
    /// The hands.
    pub deal: Deal,
    /// North-South's tricks.
    pub tricks: usize,
}

/// Why a simulation has no result.
#[derive(Debug, thiserror::Error)]
pub enum Unsampled {
    /// The deals do not tell the ranks' values apart.
    #[error("this sample is too small to fit the values of {ranks} ranks; take more deals")]
    TooSmall {
        /// The ranks of the deck.
        ranks: u8,
    },
    /// The budget ran out.
    #[error(transparent)]
    Stopped(#[from] Stopped),
    /// The caller failed to take a deal.
    #[error(transparent)]
    Io(#[from] io::Error),
}

fn as_numbers<S: Serializer>(statistics: &Statistics, to: S) -> Result<S::Ok, S::Error> {
    statistics.map(Fraction::approximate).serialize(to)
}

/// Plays a sample of deals.
///
/// ```
/// use ludex::budget::Budget;
/// use ludex::input::playbook::built_in;
/// use ludex::rules::bridge::Deck;
/// use ludex::solve::bridge::{Players, Sample, simulate};
///
/// let players = Players { ns: built_in("rules").unwrap(), ew: built_in("random").unwrap() };
/// let sample = Sample { deals: 20_000, seed: 1 };
/// let simulation = simulate(Deck::STANDARD, &players, sample, &Budget::default())?;
/// assert_eq!(simulation.statistics.mean.decimal(1), "7.7");
/// # Ok::<(), ludex::solve::bridge::Unsampled>(())
/// ```
///
/// # Errors
/// [`Unsampled`] if the sample is too small to fit card values, or the budget runs out.
pub fn simulate(
    deck: Deck,
    players: &Players,
    sample: Sample,
    budget: &Budget,
) -> Result<Simulation, Unsampled> {
    run(deck, players, sample, budget, None)
}

/// Does as [`simulate()`], and gives each deal to `take`, in order.
///
/// # Errors
/// As for [`simulate()`], or the first error of `take`.
pub fn simulate_each(
    deck: Deck,
    players: &Players,
    sample: Sample,
    budget: &Budget,
    mut take: impl FnMut(Played) -> io::Result<()>,
) -> Result<Simulation, Unsampled> {
    run(deck, players, sample, budget, Some(&mut take))
}

type Taker<'a> = Option<&'a mut dyn FnMut(Played) -> io::Result<()>>;

fn run(
    deck: Deck,
    players: &Players,
    sample: Sample,
    budget: &Budget,
    take: Taker,
) -> Result<Simulation, Unsampled> {
    let too_small = Unsampled::TooSmall { ranks: deck.ranks() };
    if sample.deals < deck.ranks().into() {
        return Err(too_small);
    }
    let sampler =
        Sampler { layout: &Layout::new(deck), players, sample, budget, level: Level::new() };
    let tally = match players.sees_all() {
        [false, false] => sampler.tally::<BOARDS>(STEPS, take),
        _ => sampler.tally::<1>(if deck.hand_size() > 8 { 1 } else { STEPS }, take),
    }?;
    let (statistics, inverse) = tally.statistics(deck, 1).ok_or(too_small)?;
    let standard_errors = StandardErrors::of(&statistics, &inverse, deck);
    Ok(Simulation {
        statistics,
        standard_errors,
        seed: sample.seed,
        deck,
        players: players.clone(),
    })
}

/// The hands from South's, and North-South's tricks.
type Record = ([u64; 4], u8);

struct Sampler<'a> {
    layout: &'a Layout,
    players: &'a Players,
    sample: Sample,
    budget: &'a Budget,
    level: Level,
}

impl Sampler<'_> {
    /// Plays the sample in jobs of `steps` times `N` deals.
    fn tally<const N: usize>(&self, steps: u64, mut take: Taker) -> Result<Tally, Unsampled> {
        let Self { layout, players, budget, sample: Sample { deals, .. }, .. } = *self;
        let program = players.program(layout);
        let seconds = deals as f64 * self.seconds_per_deal(program.length());
        budget.admit(&Estimate { job: format!("playing {deals} deals"), bytes: 0.0, seconds })?;

        let (size, is_kept) = (steps * N as u64, take.is_some());
        let jobs = deals.div_ceil(size);
        let (round, mut total) = (if is_kept { ROUND } else { jobs }, Tally::new(layout.deck));
        for first_job in (0..jobs).step_by(round as usize) {
            let jobs = round.min(jobs - first_job);
            let kept = Vec::from_iter((0..if is_kept { jobs } else { 0 }).map(|_| OnceLock::new()));
            let worker = |workers| {
                let table = Table::<N>::new(layout, players, &program, workers, budget);
                (table, Tally::new(layout.deck))
            };
            let workers = share_out(jobs, worker, |(table, tally), job| {
                let start = (first_job + job) * size;
                budget.advance("playing", start, Some(deals))?;
                let (numbers, mut records) =
                    (start..deals.min(start + size), is_kept.then(Vec::new));
                dispatch!(self.level, _ => self.play(table, tally, numbers, &mut records))?;
                if let Some(records) = records {
                    kept[job as usize].get_or_init(|| records);
                }
                Ok(())
            })?;
            workers.iter().for_each(|(_, tally)| total.merge(tally));
            let records = kept.into_iter().filter_map(OnceLock::into_inner).flatten();
            if let Some(take) = &mut take {
                for (hands, tricks) in records {
                    take(Played { deal: layout.deal(hands), tricks: tricks.into() })?;
                }
            }
        }
        Ok(total)
    }

    #[inline(always)]
    fn play<const N: usize>(
        &self,
        table: &mut Table<N>,
        tally: &mut Tally,
        numbers: Range<u64>,
        records: &mut Option<Vec<Record>>,
    ) -> Result<(), Stopped> {
        for start in numbers.clone().step_by(N) {
            let mut dice = Dice::<N>::new(self.sample.seed, start);
            let hands = dice.deal(self.layout);
            let mut boards = Boards::new(hands, self.layout.deck.hand_size());
            table.begin(&mut boards)?;
            while boards.left > 0 {
                let cards = dice.pick(&boards, table.choices(&boards)?);
                boards.play(self.layout, &cards);
            }
            let count = N.min((numbers.end - start) as usize);
            tally.add_boards(
                self.layout,
                [&words(|i| hands[0][i] | hands[2][i]), &boards.won],
                count,
            );
            if let Some(records) = records {
                let record = |i: usize| (words(|seat| hands[seat][i]), boards.won[i] as u8);
                records.extend((0..count).map(record));
            }
        }
        Ok(())
    }

    /// Roughly, for a program of so many operations. Solving is counted only for decks like the
    /// standard one, since others vary too widely.
    fn seconds_per_deal(&self, operations: usize) -> f64 {
        let deck = self.layout.deck;
        let solving = 4e-3 * 2.5f64.powi(deck.hand_size() as i32 - 13);
        let playing = deck.size() as f64 * (1e-9 + 5e-11 * operations as f64);
        let is_solved = self.players.sees_all().contains(&true) && (2..=8).contains(&deck.suits());
        playing + if is_solved { solving } else { 0.0 }
    }
}
