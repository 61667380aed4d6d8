//! Statistics over every deal and every random choice.
//!
//! Policies that treat suits alike need only one deal of each class, and each deal is followed down
//! every line of play by a [`Walker`].

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use fearless_simd::{Level, dispatch};
use serde::Serialize;

use super::classes::Dealer;
use super::layout::Layout;
use super::players::Players;
use super::statistics::{Statistics, Tally};
use super::walker::{MAX_EXACT_TRICKS, Walker};
use crate::budget::{Budget, Estimate, Stopped, roughly};
use crate::rules::bridge::Deck;
use crate::solve::parallel::share_out;

/// A job is all the deals that agree on this many cards.
const JOB_CARDS: usize = 6;
const CLASSES_PER_REPORT: u64 = 1 << 10;

/// What [`exact()`] finds.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Census {
    /// The statistics of all deals.
    #[serde(flatten)]
    pub statistics: Statistics,
    /// The deck.
    pub deck: Deck,
    /// Who plays.
    #[serde(flatten)]
    pub players: Players,
}

/// Plays every deal of a small deck in every way that the players might.
///
/// ```
/// use ludex::budget::Budget;
/// use ludex::solve::bridge::{Players, exact};
///
/// let players = Players::alike(ludex::input::playbook::built_in("rules").unwrap());
/// let census = exact("2x4".parse()?, &players, &Budget::default())?;
/// assert_eq!(census.statistics.mean.to_string(), "677/630");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// [`Stopped`] at once if the deck is too large, or later if the budget runs out.
pub fn exact(deck: Deck, players: &Players, budget: &Budget) -> Result<Census, Stopped> {
    let layout = &Layout::new(deck);
    let program = &players.program(layout);
    // A double-dummy side breaks ties by rank and suit, which matters unless both sides see all.
    let is_mixed = players.sees_all()[0] != players.sees_all()[1];
    let dealer = Dealer { layout, is_symmetric: program.is_symmetric() && !is_mixed };
    let job = format!("playing all {} deals of the deck {deck}", roughly(dealer.deals()));
    if deck.hand_size() > MAX_EXACT_TRICKS {
        return Err(Stopped::TooLarge { job, limit: format!("{MAX_EXACT_TRICKS} cards a hand") });
    }
    let walker = |walkers| Walker::new(layout, players, program, walkers, budget);
    let seconds = dealer.classes() * walker(1).seconds_per_deal(players, program)?;
    budget.admit(&Estimate { job, bytes: 0.0, seconds })?;

    let (mut jobs, cards) = (Vec::new(), JOB_CARDS.min(deck.size()));
    dealer.extend(&dealer.start(), cards, &mut |partial| {
        jobs.push(*partial);
        Ok(())
    })?;
    let (done, level) = (AtomicU64::new(0), Level::new());
    let walkers = share_out(jobs.len() as u64, walker, |walker, job| {
        let (mut classes, mut deals) = (0, 0);
        dealer.extend(&jobs[job as usize], deck.size() - cards, &mut |deal| {
            if u64::is_multiple_of(classes, CLASSES_PER_REPORT) {
                let deals = std::mem::take(&mut deals);
                let done = done.fetch_add(deals, Relaxed) + deals;
                budget.advance("playing", done, Some(dealer.deals() as u64))?;
            }
            (classes, deals) = (classes + 1, deals + deal.deals);
            dispatch!(level, simd => walker.add(simd, deal))
        })?;
        done.fetch_add(deals, Relaxed);
        Ok(())
    })?;

    let mut tally = Tally::new(deck);
    walkers.iter().for_each(|walker| tally.merge(&walker.tally));
    add_rank_products(&mut tally, deck);
    let unit = walkers[0].unit().into();
    let (statistics, _) = tally.statistics(deck, unit).expect("all deals determine the fit");
    Ok(Census { statistics, deck, players: players.clone() })
}

/// Fills in the products that do not depend on the play. North and South hold a given card, or a
/// given pair, in a fixed share of all deals.
fn add_rank_products(tally: &mut Tally, deck: Deck) {
    let total: u128 = tally.weights.iter().flatten().sum();
    let [size, held, suits] =
        [deck.size(), 2 * deck.hand_size(), deck.suits().into()].map(|n| n as u128);
    let one = total * held / size;
    let pair = one * (held - 1) / (size - 1);
    for (rank, row) in tally.products.iter_mut().enumerate().take(deck.ranks().into()) {
        row.fill(suits * suits * pair);
        row[rank] += suits * (one - pair);
        row[0] = if rank == 0 { total } else { suits * one };
    }
}
