//! Ordered rules for choosing a card at no trumps, as data.
//!
//! The first rule that applies decides. A rule applies if it covers the seat and the leader, its
//! condition holds, and its choice leaves a legal card. One of the cards left is drawn at random,
//! and so is any legal card if no rule applies. A rule that looks at a hand which the seat cannot
//! see does not apply. [`View`](super::View) gives the meaning of each part.

use std::ops::RangeInclusive;

use super::Seat;

/// A way to play, for every seat.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Playbook {
    /// The rules, in the order tried.
    pub rules: Vec<Rule>,
}

/// A condition, then a choice of card.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rule {
    /// The seats that follow it.
    pub seats: Vec<Seat>,
    /// The seats that may have led to the trick.
    pub leaders: Vec<Seat>,
    /// When it is tried.
    pub condition: Condition,
    /// The steps that narrow the legal cards, in the order taken.
    pub choice: Vec<Step>,
}

/// Something that a seat can tell to be so.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Condition {
    /// All of these hold, as they do if there are none.
    All(Vec<Condition>),
    /// One of these holds.
    Any(Vec<Condition>),
    /// This does not hold.
    Not(Box<Condition>),
    /// So many cards have been played to the trick.
    Place(usize),
    /// No card of the deal has been played.
    OpeningLead,
    /// Partner's card is the best so far.
    PartnerWinning,
    /// An opponent's card is the best so far.
    OpponentWinning,
    /// There are so many cards of some kind.
    Has(Holding),
}

/// A count of cards, such as "dummy has at least 2 honours".
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Holding {
    /// Whose cards are counted.
    pub holder: Holder,
    /// The counts for which it holds.
    pub count: RangeInclusive<u8>,
    /// The steps that narrow those cards first.
    pub steps: Vec<Step>,
}

/// A set of cards to look at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holder {
    /// The seat's own hand.
    Me,
    /// North's hand, which is hidden until the opening lead is made.
    Dummy,
    /// Partner's hand, which is hidden from East and West.
    Partner,
    /// The cards of this trick.
    Trick,
    /// The cards of this trick and all earlier ones.
    Played,
    /// The cards that are neither played nor in view, including any that were not dealt.
    Unseen,
}

/// One end of a scale.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// The lowest, or shortest.
    Least,
    /// The highest, or longest.
    Most,
}

/// A way to keep some of a set of cards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    /// Those of the lowest or highest printed rank.
    Rank(End),
    /// Those of the lowest or highest suit.
    Suit(End),
    /// Those in whichever of their suits the holder has fewest or most cards of.
    Length(Holder, End),
    /// In each suit, the one with so many of the set above it.
    FromTop(u8),
    /// Those that are so many ranks below the ace.
    NamedRank(u8),
    /// Those that are so many suits below spades.
    NamedSuit(u8),
    /// Those of the suit led.
    SuitLed,
    /// Those of the suit of the opening lead.
    OpeningSuit,
    /// Those that score honour points.
    Honour,
    /// Those that score none.
    Small,
    /// Those that beat the best card so far. On lead, the sure winners.
    Winner,
    /// Those that are not winners.
    Loser,
    /// Those that would be winning, and that no opponent yet to play could beat.
    SureWinner,
    /// Those whose next lower rank is in the seat's hand, and whose next higher is not.
    TopOfSequence,
    /// Those above every card of their suit that the holder has.
    Above(Holder),
    /// Those in a suit of which this is true.
    SuitWhere(Holding),
}

impl Rule {
    /// Whether it is for `seat`, when `leader` has led.
    pub fn covers(&self, seat: Seat, leader: Seat) -> bool {
        self.seats.contains(&seat) && self.leaders.contains(&leader)
    }
}
