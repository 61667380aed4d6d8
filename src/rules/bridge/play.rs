//! Playing a deal, card by card.

use std::fmt;

use serde::Serialize;

use super::{Card, Deal, Deck};

/// A place at the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub enum Seat {
    /// The declarer.
    South,
    /// The opening leader.
    West,
    /// The dummy.
    North,
    /// West's partner.
    East,
}

/// The cards of one trick, in the order played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trick {
    /// Who plays first.
    pub leader: Seat,
    /// The cards so far.
    pub cards: Vec<Card>,
}

/// A deal in play.
///
/// ```
/// use ludex::rules::bridge::{Deck, Play, Seat};
///
/// let deal = ludex::input::deals::deal(Deck::STANDARD, "N:A... K... .A.. Q...")?;
/// let mut play = Play::new(&deal, None, Seat::West);
/// while let Some(&card) = play.legal().first() {
///     play.play(card)?;
/// }
/// assert_eq!(play.north_south_tricks(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Play {
    deck: Deck,
    trump: Option<u8>,
    hands: [Vec<Card>; 4],
    finished: Vec<Trick>,
    trick: Trick,
}

/// A card that the seat to play does not hold, or that fails to follow suit.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} may not play that card")]
pub struct IllegalCard(pub Seat);

impl Seat {
    /// Every seat, clockwise from South.
    pub const ALL: [Self; 4] = [Self::South, Self::West, Self::North, Self::East];

    /// The seat so many places further on.
    pub fn after(self, places: usize) -> Self {
        Self::ALL[(self as usize + places) % 4]
    }

    /// Every seat, clockwise from this one.
    pub fn clockwise(self) -> [Self; 4] {
        [0, 1, 2, 3].map(|places| self.after(places))
    }

    /// Whether it is North or South.
    pub fn is_declaring(self) -> bool {
        matches!(self, Self::South | Self::North)
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

impl Trick {
    /// The seat to play.
    pub fn mover(&self) -> Seat {
        self.leader.after(self.cards.len())
    }

    /// The suit led.
    pub fn suit(&self) -> Option<u8> {
        self.cards.first().map(|card| card.suit)
    }

    /// The seat that is winning so far, and its card.
    pub fn winner(&self, trump: Option<u8>) -> Option<(Seat, Card)> {
        let strength =
            |card: Card| (Some(card.suit) == trump, Some(card.suit) == self.suit(), card);
        let played = self.leader.clockwise().into_iter().zip(self.cards.iter().copied());
        played.max_by_key(|&(_, card)| strength(card))
    }

    /// The cards of `hand` that may be played next.
    pub fn legal(&self, hand: &[Card]) -> Vec<Card> {
        let follows = |card: &Card| Some(card.suit) == self.suit();
        let is_void = !hand.iter().any(follows);
        hand.iter().copied().filter(|card| is_void || follows(card)).collect()
    }
}

impl Play {
    /// The start of play. `trump` is a suit, or none for no trumps.
    pub fn new(deal: &Deal, trump: Option<u8>, leader: Seat) -> Self {
        let hands = Seat::ALL.map(|seat| deal.hand(seat).to_vec());
        let trick = Trick { leader, cards: Vec::new() };
        Self { deck: deal.deck(), trump, hands, finished: Vec::new(), trick }
    }

    /// The deck.
    pub fn deck(&self) -> Deck {
        self.deck
    }

    /// The trump suit.
    pub fn trump(&self) -> Option<u8> {
        self.trump
    }

    /// The cards that a seat has left, from the lowest.
    pub fn hand(&self, seat: Seat) -> &[Card] {
        &self.hands[seat as usize]
    }

    /// The trick in progress, which may have no card yet.
    pub fn trick(&self) -> &Trick {
        &self.trick
    }

    /// The tricks that are over.
    pub fn finished(&self) -> &[Trick] {
        &self.finished
    }

    /// How many of them North and South have won.
    pub fn north_south_tricks(&self) -> usize {
        let winners = self.finished.iter().filter_map(|trick| trick.winner(self.trump));
        winners.filter(|(seat, _)| seat.is_declaring()).count()
    }

    /// The cards that may be played now, from the lowest. There are none when play is over.
    pub fn legal(&self) -> Vec<Card> {
        self.trick.legal(self.hand(self.trick.mover()))
    }

    /// Plays a card.
    ///
    /// # Errors
    /// [`IllegalCard`] unless it is one of [`legal`](Self::legal).
    pub fn play(&mut self, card: Card) -> Result<(), IllegalCard> {
        let mover = self.trick.mover();
        if !self.legal().contains(&card) {
            return Err(IllegalCard(mover));
        }
        self.hands[mover as usize].retain(|&held| held != card);
        self.trick.cards.push(card);
        if let (4, Some((leader, _))) = (self.trick.cards.len(), self.trick.winner(self.trump)) {
            let next = Trick { leader, cards: Vec::new() };
            self.finished.push(std::mem::replace(&mut self.trick, next));
        }
        Ok(())
    }
}
