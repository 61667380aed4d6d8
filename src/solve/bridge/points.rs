//! How many holdings have each number of honour points.

use num_integer::binomial;
use serde::Serialize;

use crate::exact::{Fraction, count};
use crate::rules::bridge::Deck;

/// What [`points()`] finds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Points {
    /// The holdings with no points, with one, and so on up to the most possible.
    #[serde(with = "count")]
    pub counts: Vec<u64>,
    /// All holdings.
    #[serde(with = "count")]
    pub holdings: u64,
    /// Their mean points.
    pub mean: Fraction,
    /// The cards in a holding.
    pub cards: usize,
    /// The deck.
    pub deck: Deck,
}

/// More cards than a deck has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the deck {0} has only {cards} cards", cards = .0.size())]
pub struct TooManyCards(pub Deck);

/// Counts the holdings of so many `cards` by their honour points.
///
/// ```
/// let hands = ludex::solve::bridge::points(ludex::rules::bridge::Deck::STANDARD, 13)?;
/// assert_eq!((hands.counts[37], hands.holdings), (4, 635_013_559_600));
/// # Ok::<(), ludex::solve::bridge::TooManyCards>(())
/// ```
///
/// # Errors
/// [`TooManyCards`] if the deck has fewer.
pub fn points(deck: Deck, cards: usize) -> Result<Points, TooManyCards> {
    if cards > deck.size() {
        return Err(TooManyCards(deck));
    }
    let in_deck = deck.suit_points() * usize::from(deck.suits());
    // The holdings of each size and points, among the cards taken in so far.
    let mut ways = vec![vec![0; in_deck + 1]; cards + 1];
    ways[0][0] = 1;
    for worth in deck.cards().map(|card| deck.points(card.rank)) {
        for size in (1..=cards).rev() {
            for points in worth..=in_deck {
                ways[size][points] += ways[size - 1][points - worth];
            }
        }
    }
    let mut counts = ways.swap_remove(cards);
    counts.truncate(counts.iter().rposition(|&count| count > 0).map_or(0, |most| most + 1));
    let holdings = binomial(deck.size() as u64, cards as u64);
    Ok(Points { counts, holdings, mean: Fraction::new(in_deck * cards, deck.size()), cards, deck })
}
