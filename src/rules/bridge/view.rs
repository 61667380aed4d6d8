//! What one seat can see, and the cards that a playbook chooses from it.

use itertools::Itertools;

use super::playbook::{Condition, End, Holder, Holding, Playbook, Rule, Step};
use super::{Card, Deck, Play, Seat, Trick};

/// All that the seat to play knows. It holds no hidden card, so no rule can depend on one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    deck: Deck,
    /// Each seat's hand, if it is in view.
    hands: [Option<Vec<Card>>; 4],
    /// Every card played, in order.
    played: Vec<Card>,
    trick: Trick,
}

impl View {
    /// The view of the seat to play.
    pub fn of(play: &Play) -> Self {
        let (trick, mover) = (play.trick().clone(), play.trick().mover());
        let played = play.finished().iter().chain([&trick]).flat_map(|trick| &trick.cards);
        let played: Vec<Card> = played.copied().collect();
        let hands = Seat::ALL.map(|seat| {
            let is_in_view = match seat {
                Seat::North => !played.is_empty(),
                Seat::South => mover == Seat::North,
                Seat::West | Seat::East => false,
            };
            (is_in_view || seat == mover).then(|| play.hand(seat).to_vec())
        });
        Self { deck: play.deck(), hands, played, trick }
    }

    /// The legal cards that `playbook` draws from, each as likely as another.
    pub fn choices(&self, playbook: &Playbook) -> Vec<Card> {
        let legal = self.trick.legal(self.own());
        let chosen = |rule: &Rule| {
            let applies = rule.covers(self.trick.mover(), self.trick.leader)
                && self.holds(&rule.condition)?;
            self.narrowed(legal.clone(), &rule.choice).filter(|cards| applies && !cards.is_empty())
        };
        playbook.rules.iter().find_map(chosen).unwrap_or(legal)
    }

    fn own(&self) -> &[Card] {
        self.hands[self.trick.mover() as usize].as_deref().unwrap_or_default()
    }

    /// Here and below, there is no answer if it would take a look at a hidden hand.
    fn cards(&self, holder: Holder) -> Option<Vec<Card>> {
        match holder {
            Holder::Me => Some(self.own().to_vec()),
            Holder::Dummy => self.hands[Seat::North as usize].clone(),
            Holder::Partner => self.hands[self.trick.mover().after(2) as usize].clone(),
            Holder::Trick => Some(self.trick.cards.clone()),
            Holder::Played => Some(self.played.clone()),
            Holder::Unseen => Some(self.unseen()),
        }
    }

    fn unseen(&self) -> Vec<Card> {
        let seen = self.hands.iter().flatten().flatten().chain(&self.played).collect_vec();
        self.deck.cards().filter(|card| !seen.contains(&card)).collect()
    }

    fn holds(&self, condition: &Condition) -> Option<bool> {
        let each = |parts: &[Condition]| -> Option<Vec<bool>> {
            parts.iter().map(|part| self.holds(part)).collect()
        };
        let partner = self.trick.mover().after(2);
        let winning = self.trick.winner(None).map(|(seat, _)| seat == partner);
        Some(match condition {
            Condition::All(parts) => !each(parts)?.contains(&false),
            Condition::Any(parts) => each(parts)?.contains(&true),
            Condition::Not(part) => !self.holds(part)?,
            Condition::Place(place) => self.trick.cards.len() == *place,
            Condition::OpeningLead => self.played.is_empty(),
            Condition::PartnerWinning => winning == Some(true),
            Condition::OpponentWinning => winning == Some(false),
            Condition::Has(holding) => holding.count.contains(&(self.held(holding)?.len() as u8)),
        })
    }

    fn held(&self, holding: &Holding) -> Option<Vec<Card>> {
        self.narrowed(self.cards(holding.holder)?, &holding.steps)
    }

    fn narrowed(&self, cards: Vec<Card>, steps: &[Step]) -> Option<Vec<Card>> {
        steps.iter().try_fold(cards, |cards, step| self.step(&cards, step))
    }

    fn step(&self, cards: &[Card], step: &Step) -> Option<Vec<Card>> {
        let keep =
            |test: &dyn Fn(Card) -> bool| cards.iter().copied().filter(|&c| test(c)).collect();
        let extreme = |end: &End, measure: &dyn Fn(&Card) -> u8| match end {
            End::Least => cards.iter().copied().min_set_by_key(measure),
            End::Most => cards.iter().copied().max_set_by_key(measure),
        };
        let holds = |rank: u8, suit: u8| self.own().contains(&Card { rank, suit });
        Some(match step {
            Step::Rank(end) => extreme(end, &|card| card.rank),
            Step::Suit(end) => extreme(end, &|card| card.suit),
            Step::Length(holder, end) => {
                let held = self.cards(*holder)?;
                extreme(end, &|card| in_suit(&held, card.suit))
            }
            Step::FromTop(count) => keep(&|card| above(cards, card) == *count),
            Step::NamedRank(below) => keep(&|card| self.deck.ranks() - 1 - card.rank == *below),
            Step::NamedSuit(below) => keep(&|card| self.deck.suits() - 1 - card.suit == *below),
            Step::SuitLed => keep(&|card| Some(card.suit) == self.trick.suit()),
            Step::OpeningSuit => {
                keep(&|card| self.played.first().is_some_and(|c| c.suit == card.suit))
            }
            Step::Honour => keep(&|card| self.deck.points(card.rank) > 0),
            Step::Small => keep(&|card| self.deck.points(card.rank) == 0),
            Step::Winner => keep(&|card| self.is_winner(card)),
            Step::Loser => keep(&|card| !self.is_winner(card)),
            Step::SureWinner => keep(&|card| self.is_sure_winner(card)),
            Step::TopOfSequence => keep(&|Card { rank, suit }| {
                rank > 0 && holds(rank - 1, suit) && !holds(rank + 1, suit)
            }),
            Step::Above(holder) => {
                let held = self.cards(*holder)?;
                keep(&|card| above(&held, card) == 0)
            }
            Step::SuitWhere(holding) => {
                let held = self.held(holding)?;
                keep(&|card| holding.count.contains(&in_suit(&held, card.suit)))
            }
        })
    }

    fn is_winner(&self, card: Card) -> bool {
        match self.trick.winner(None) {
            Some((_, best)) => card.suit == best.suit && card.rank > best.rank,
            None => self.is_sure_winner(card),
        }
    }

    fn is_sure_winner(&self, card: Card) -> bool {
        let opponents = (self.trick.cards.len() + 1..4).step_by(2);
        let mut threats = opponents.map(|place| {
            self.hands[self.trick.leader.after(place) as usize].clone().unwrap_or(self.unseen())
        });
        (self.trick.cards.is_empty() || self.is_winner(card))
            && threats.all(|cards| above(&cards, card) == 0)
    }
}

fn in_suit(cards: &[Card], suit: u8) -> u8 {
    cards.iter().filter(|card| card.suit == suit).count() as u8
}

fn above(cards: &[Card], card: Card) -> u8 {
    cards.iter().filter(|other| other.suit == card.suit && other.rank > card.rank).count() as u8
}
