//! Playbooks compiled for a machine that works on sets of cards.
//!
//! There is a list of rules for each place in the trick, and one for the opening lead. What the
//! place settles is worked out here, and a rule that cannot apply there is dropped. The rest
//! becomes operations on a stack of sets, where a condition is every card or none. The machine
//! does each operation for many deals before it looks at the next, so a rule file costs no more
//! to follow than code would.

mod machine;

use std::ops::RangeInclusive;

pub(super) use machine::Machine;

use super::layout::Layout;
use crate::rules::bridge::playbook::{Condition, End, Holder, Holding, Rule, Step};
use crate::rules::bridge::{Playbook, Seat};

/// The index of the opening lead's rules, after those of the four places.
const OPENING: usize = 4;

/// The rules of both sides.
pub(super) struct Program {
    turns: [Vec<Compiled>; OPENING + 1],
    is_symmetric: bool,
}

struct Compiled {
    /// A bit for each seat that follows the rule at this place.
    seats: u64,
    /// Nothing, if it always holds.
    condition: Vec<Op>,
    choice: Vec<Op>,
}

/// The first three push a set, and those from `And` on pop one before they change the top.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Op {
    Legal,
    Cards(Holder),
    /// Whether the best card is from so many places away, give or take two.
    Winning {
        parity: u64,
    },
    Count(RangeInclusive<u8>),
    Not,
    Keep(u64),
    Rank(End),
    Suit(End),
    FromTop(u8),
    SuitLed,
    OpeningSuit,
    Winner,
    Loser,
    SureWinner,
    TopOfSequence,
    And,
    Or,
    Length(End),
    Above,
    SuitWhere(RangeInclusive<u8>),
}

/// A condition, once the place is known.
enum Folded {
    Known(bool),
    Code(Vec<Op>),
}

impl Program {
    /// The program in which North and South follow one playbook, and East and West another.
    pub fn new(layout: &Layout, [declaring, defending]: [&Playbook; 2]) -> Self {
        let mut is_symmetric = true;
        let turns = std::array::from_fn(|turn| {
            let mut compiler = Compiler { layout, turn, looks: Vec::new(), is_symmetric: true };
            let rules = match declaring == defending {
                true => compiler.rules(declaring, &Seat::ALL),
                false => {
                    let mut rules = compiler.rules(declaring, &[Seat::South, Seat::North]);
                    rules.extend(compiler.rules(defending, &[Seat::West, Seat::East]));
                    rules
                }
            };
            is_symmetric &= compiler.is_symmetric;
            rules
        });
        Self { turns, is_symmetric }
    }

    /// Whether it treats all suits alike.
    pub fn is_symmetric(&self) -> bool {
        self.is_symmetric
    }

    /// Whether it cares only how the cards in hand and in the trick are ordered in each suit.
    pub fn is_relative(&self) -> bool {
        let is_relative = |op: &Op| match op {
            Op::Cards(holder) => !matches!(holder, Holder::Played | Holder::Unseen),
            Op::Keep(_) | Op::Rank(_) | Op::Suit(_) | Op::OpeningSuit => false,
            Op::SureWinner | Op::TopOfSequence | Op::Loser => false,
            _ => true,
        };
        self.operations().all(is_relative)
    }

    /// Whether a seat looks at another's hand, and so could tell which of two cards was kept.
    pub fn looks_across(&self) -> bool {
        self.operations().any(|op| matches!(op, Op::Cards(Holder::Dummy | Holder::Partner)))
    }

    fn operations(&self) -> impl Iterator<Item = &Op> {
        self.turns.iter().flatten().flat_map(|rule| rule.condition.iter().chain(&rule.choice))
    }

    /// The most operations that one card can take.
    pub fn length(&self) -> usize {
        let length = |rule: &Compiled| 1 + rule.condition.len() + rule.choice.len();
        self.turns.iter().map(|rules| rules.iter().map(length).sum()).max().unwrap_or(0)
    }
}

struct Compiler<'a> {
    layout: &'a Layout,
    turn: usize,
    /// The hands that the rule in hand looks at.
    looks: Vec<Holder>,
    is_symmetric: bool,
}

impl Compiler<'_> {
    fn place(&self) -> usize {
        self.turn % 4
    }

    fn rules(&mut self, playbook: &Playbook, seats: &[Seat]) -> Vec<Compiled> {
        playbook.rules.iter().filter_map(|rule| self.rule(rule, seats)).collect()
    }

    fn rule(&mut self, rule: &Rule, seats: &[Seat]) -> Option<Compiled> {
        self.looks.clear();
        let condition = match self.condition(&rule.condition) {
            Folded::Known(false) => return None,
            Folded::Known(true) => Vec::new(),
            Folded::Code(code) => code,
        };
        let choice = self.narrowed(Op::Legal, &rule.choice);
        let is_blind = |seat: Seat| {
            self.turn == OPENING && (seat != Seat::West || self.looks.contains(&Holder::Dummy))
                || !seat.is_declaring() && self.looks.contains(&Holder::Partner)
        };
        let follows =
            |&&seat: &&Seat| rule.covers(seat, seat.after(4 - self.place())) && !is_blind(seat);
        let seats = seats.iter().filter(follows).fold(0, |seats, &seat| seats | 1 << seat as u8);
        (seats != 0).then_some(Compiled { seats, condition, choice })
    }

    fn condition(&mut self, condition: &Condition) -> Folded {
        match condition {
            Condition::All(parts) => self.joined(parts, Op::And, true),
            Condition::Any(parts) => self.joined(parts, Op::Or, false),
            Condition::Not(part) => match self.condition(part) {
                Folded::Known(holds) => Folded::Known(!holds),
                Folded::Code(code) => Folded::Code([code, vec![Op::Not]].concat()),
            },
            Condition::Place(place) => Folded::Known(self.place() == *place),
            Condition::OpeningLead => Folded::Known(self.turn == OPENING),
            Condition::PartnerWinning if self.place() < 2 => Folded::Known(false),
            Condition::OpponentWinning if self.place() < 2 => Folded::Known(self.place() == 1),
            Condition::PartnerWinning => Folded::Code(vec![Op::Winning { parity: 0 }]),
            Condition::OpponentWinning => Folded::Code(vec![Op::Winning { parity: 1 }]),
            Condition::Has(holding) => {
                Folded::Code([self.held(holding), vec![Op::Count(holding.count.clone())]].concat())
            }
        }
    }

    /// `parts` joined by an operation that a `neutral` part does not affect.
    fn joined(&mut self, parts: &[Condition], join: Op, neutral: bool) -> Folded {
        let parts = parts.iter().map(|part| self.condition(part));
        parts.fold(Folded::Known(neutral), |whole, part| match (whole, part) {
            (Folded::Known(holds), other) | (other, Folded::Known(holds)) if holds == neutral => {
                other
            }
            (Folded::Code(whole), Folded::Code(part)) => {
                Folded::Code([whole, part, vec![join.clone()]].concat())
            }
            _ => Folded::Known(!neutral),
        })
    }

    fn cards(&mut self, holder: Holder) -> Op {
        self.looks.push(holder);
        Op::Cards(holder)
    }

    fn held(&mut self, holding: &Holding) -> Vec<Op> {
        let cards = self.cards(holding.holder);
        self.narrowed(cards, &holding.steps)
    }

    fn narrowed(&mut self, cards: Op, steps: &[Step]) -> Vec<Op> {
        [cards].into_iter().chain(steps.iter().flat_map(|step| self.step(step))).collect()
    }

    fn step(&mut self, step: &Step) -> Vec<Op> {
        let (layout, deck) = (self.layout, self.layout.deck);
        let from_top = |count: u8, below: u8| count.checked_sub(below)?.checked_sub(1);
        self.is_symmetric &= !matches!(step, Step::Suit(_) | Step::NamedSuit(_));
        vec![match *step {
            Step::Rank(end) => Op::Rank(end),
            Step::Suit(end) => Op::Suit(end),
            Step::FromTop(count) => Op::FromTop(count),
            Step::NamedRank(below) => {
                Op::Keep(from_top(deck.ranks(), below).map_or(0, |rank| layout.rank(rank)))
            }
            Step::NamedSuit(below) => {
                Op::Keep(from_top(deck.suits(), below).map_or(0, |suit| layout.suit(suit)))
            }
            Step::SuitLed => Op::SuitLed,
            Step::OpeningSuit => Op::OpeningSuit,
            Step::Honour => Op::Keep(layout.honours()),
            Step::Small => Op::Keep(!layout.honours()),
            Step::Winner if self.place() > 0 => Op::Winner,
            Step::Winner | Step::SureWinner => Op::SureWinner,
            Step::Loser => Op::Loser,
            Step::TopOfSequence => Op::TopOfSequence,
            Step::Length(holder, end) => return vec![self.cards(holder), Op::Length(end)],
            Step::Above(holder) => return vec![self.cards(holder), Op::Above],
            Step::SuitWhere(ref holding) => {
                return [self.held(holding), vec![Op::SuitWhere(holding.count.clone())]].concat();
            }
        }]
    }
}
