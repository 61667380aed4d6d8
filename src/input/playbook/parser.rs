//! Reading one line by recursive descent. The grammar is at the head of this module's parent.

use std::ops::RangeInclusive;

use super::BadRule;
use super::vocabulary::{HOLDERS, LINKS, NUMBERS, SEATS, facts, not, phrases, verbs};
use super::words::Words;
use crate::rules::bridge::Seat;
use crate::rules::bridge::playbook::{Condition, Holder, Holding, Step};

/// How deep brackets, `not` and `suit where` may nest.
const MAX_DEPTH: usize = 20;

const WHERE: &str = "suit where";

pub(super) enum Line {
    Empty,
    /// The seats and the leaders that the rules below are for.
    Section(Vec<Seat>, Vec<Seat>),
    Rule(Condition, Vec<Step>),
}

pub(super) struct Parser<'a> {
    words: Words<'a>,
    /// The seats of the section that the line is in.
    seats: &'a [Seat],
    depth: usize,
}

impl<'a> Parser<'a> {
    pub fn new(line: usize, text: &'a str, seats: &'a [Seat]) -> Self {
        Self { words: Words::new(line, text), seats, depth: 0 }
    }

    /// A fault in the line as a whole.
    pub fn refusal(&self, problem: &str) -> BadRule {
        self.words.refusal(0, problem)
    }

    pub fn line(&mut self) -> Result<Line, BadRule> {
        match self.words.peek() {
            None => Ok(Line::Empty),
            Some("for" | "when") => self.section(),
            Some(_) => self.rule(),
        }
    }

    fn section(&mut self) -> Result<Line, BadRule> {
        let seats = if self.words.take("for") { self.seats()? } else { Seat::ALL.to_vec() };
        let mut leaders = Seat::ALL.to_vec();
        if self.words.take("when") {
            leaders = self.seats()?;
            if !self.words.take("lead") {
                return Err(self
                    .words
                    .expected("`leads`; a rule's condition starts with `if`", []));
            }
        }
        self.words.take(":");
        match self.words.peek() {
            None => Ok(Line::Section(seats, leaders)),
            Some(_) => {
                Err(self.words.expected("the end of the line; rules go on the lines below", []))
            }
        }
    }

    fn seats(&mut self) -> Result<Vec<Seat>, BadRule> {
        let mut seats = Vec::new();
        loop {
            let Some(named) = self.words.meaning(SEATS) else {
                let what = "a seat, such as `North`; a rule's condition starts with `if`";
                return Err(self.words.expected(what, names(SEATS)));
            };
            seats.extend(named);
            let has_join =
                [",", "-", "/", "and", "or"].map(|join| self.words.take(join)).contains(&true);
            if !has_join || self.words.peek() == Some("when") {
                return Ok(Seat::ALL.into_iter().filter(|seat| seats.contains(seat)).collect());
            }
        }
    }

    fn rule(&mut self) -> Result<Line, BadRule> {
        if self.words.take("otherwise") {
            self.separator();
        }
        let mut conditions = Vec::new();
        if self.words.take("if") {
            conditions.push(self.condition()?);
            if !self.separator() && self.words.peek() != Some("play") {
                let what = "`and`, `or`, or a colon and then the card to play";
                return Err(self.words.expected(what, names(phrases(Holder::Me))));
            }
        }
        let Some(implied) = self.words.meaning(verbs()) else {
            let what = match conditions.is_empty() {
                true => "`if`, `play`, `lead`, `discard` or `for`; a comment starts with #",
                false => "`play`, `lead` or `discard`",
            };
            return Err(self.words.expected(what, names(verbs())));
        };
        let start = self.words.at;
        if implied == Some(Condition::Place(0)) && conditions.iter().any(needs_a_lead) {
            return Err(self.words.refusal(start - 1, "`lead` applies only on lead; write `play`"));
        }
        conditions.extend(implied);
        let starts_with_suit = matches!(self.words.peek(), Some("from" | "in"));
        let choice = self.cards(Holder::Me)?;
        if starts_with_suit && matches!(choice[..], [Step::Rank(_) | Step::FromTop(_), _, ..]) {
            let problem = "name the card before its suit, as in `lowest from longest suit`";
            return Err(self.words.refusal(start, problem));
        }
        match self.words.peek() {
            None => Ok(Line::Rule(Condition::All(conditions), choice)),
            Some(_) => Err(self.expected_cards()),
        }
    }

    fn separator(&mut self) -> bool {
        [":", ",", "then"].map(|separator| self.words.take(separator)).contains(&true)
    }

    fn condition(&mut self) -> Result<Condition, BadRule> {
        let term = |parser: &mut Self| parser.series("and", Self::factor).map(Condition::All);
        self.series("or", term).map(Condition::Any)
    }

    fn series(
        &mut self,
        join: &str,
        part: impl Fn(&mut Self) -> Result<Condition, BadRule>,
    ) -> Result<Vec<Condition>, BadRule> {
        let mut parts = vec![part(self)?];
        while self.words.take(join) {
            parts.push(part(self)?);
        }
        Ok(parts)
    }

    fn factor(&mut self) -> Result<Condition, BadRule> {
        if self.words.take("not") {
            return Ok(not(self.nested(Self::factor)?));
        }
        if self.words.take("(") {
            let inner = self.nested(Self::condition)?;
            return if self.words.take(")") {
                Ok(inner)
            } else {
                Err(self.words.expected("`)`", []))
            };
        }
        if let Some(holding) = self.holding()? {
            return Ok(Condition::Has(holding));
        }
        self.words.take("i");
        self.words.meaning(facts()).ok_or_else(|| {
            let what =
                "a condition, such as `partner winning`, `third hand` or `dummy has the ace`";
            self.words.expected(what, names(facts()).chain(names(HOLDERS)))
        })
    }

    fn nested<T>(&mut self, part: impl Fn(&mut Self) -> Result<T, BadRule>) -> Result<T, BadRule> {
        if self.depth == MAX_DEPTH {
            return Err(self
                .words
                .refusal(self.words.at - 1, &format!("this nests more than {MAX_DEPTH} deep")));
        }
        self.depth += 1;
        let part = part(self);
        self.depth -= 1;
        part
    }

    fn holding(&mut self) -> Result<Option<Holding>, BadRule> {
        let start = self.words.at;
        let Some(holder) = self.words.meaning(HOLDERS) else { return Ok(None) };
        self.look_at(holder, start)?;
        let count = self.count()?;
        let steps = self.cards(holder)?;
        if matches!(steps.last(), Some(Step::Rank(_) | Step::FromTop(0))) {
            let problem = "this picks among the holder's own cards, and compares them with no \
                others; try `sure winner` or `above unseen`";
            return Err(self.words.refusal(start, problem));
        }
        Ok(Some(Holding { holder, count, steps }))
    }

    /// Fails if the words from `start` name a hand that a seat of this section cannot see.
    fn look_at(&self, holder: Holder, start: usize) -> Result<(), BadRule> {
        if holder != Holder::Partner || self.seats.iter().all(|seat| seat.is_declaring()) {
            return Ok(());
        }
        let problem =
            "a defender cannot see partner's hand; put this rule under `for North, South:`";
        Err(self.words.refusal(start, problem))
    }

    fn count(&mut self) -> Result<RangeInclusive<u8>, BadRule> {
        type Bound = fn(u8) -> RangeInclusive<u8>;
        let (at_least, at_most): (Bound, Bound) = (|n| n..=u8::MAX, |n| 0..=n);
        let before: [(&str, Bound); 5] = [
            ("at least", at_least),
            ("at most", at_most),
            ("more than", |n| n + 1..=u8::MAX),
            ("fewer than", |n| u8::from(n == 0)..=n.saturating_sub(1)),
            ("exactly", |n| n..=n),
        ];
        if self.words.take("no") {
            return Ok(0..=0);
        }
        let bound = self.words.meaning(before);
        let word = self.words.peek().unwrap_or_default();
        let spelt = (1..).zip(NUMBERS).find(|&(_, name)| name == word).map(|(number, _)| number);
        let spelt = spelt.filter(|&number| number < 10 || self.words.precedes_plural());
        if bound.is_none() && spelt.is_none() && !word.starts_with(char::is_numeric) {
            return Ok(at_least(1));
        }
        if bound.is_none() && self.words.is_card_name() {
            let problem = "a number counts cards; the ranks with names are `ace` down to `ten`";
            return Err(self.words.refusal(self.words.at, problem));
        }
        let number = spelt.or(word.parse().ok()).filter(|&number| number <= 64);
        let number = number.ok_or_else(|| self.words.expected("a number from 0 to 64", []))?;
        self.words.at += 1;
        let after = [("or more", at_least), ("+", at_least), ("or fewer", at_most)];
        Ok(bound
            .or_else(|| self.words.meaning(after))
            .map_or(number..=number, |bound| bound(number)))
    }

    /// The steps, in the order taken. There has to be a word, if only `card` or `at random`.
    fn cards(&mut self, holder: Holder) -> Result<Vec<Step>, BadRule> {
        let (first, mut steps) = (self.words.at, Vec::new());
        loop {
            let start = self.words.at;
            if self.words.take(WHERE) {
                let holding = self.nested(Self::holding)?.ok_or_else(|| {
                    self.words.expected("whose cards to count, as in `dummy has`", names(HOLDERS))
                })?;
                steps.push(Step::SuitWhere(holding));
            } else if let Some(step) = self.words.meaning(phrases(holder)) {
                if let Step::Length(holder, _) | Step::Above(holder) = step {
                    self.look_at(holder, start)?;
                }
                if steps.iter().any(|earlier| clashes(earlier, &step)) {
                    let problem = "no card is both; give each its own holding or rule";
                    return Err(self.words.refusal(first, problem));
                }
                steps.push(step);
            } else if self.words.meaning(LINKS).is_none() {
                steps.reverse();
                return if start > first { Ok(steps) } else { Err(self.expected_cards()) };
            }
        }
    }

    fn expected_cards(&self) -> BadRule {
        let what = "some cards, such as `lowest`, `winner` or `longest suit`";
        self.words.expected(what, names(phrases(Holder::Me)).chain([WHERE, "at random"]))
    }
}

fn names<T>(
    phrases: impl IntoIterator<Item = (&'static str, T)>,
) -> impl Iterator<Item = &'static str> {
    phrases.into_iter().map(|(name, _)| name)
}

fn clashes(one: &Step, other: &Step) -> bool {
    match (one, other) {
        (Step::NamedRank(a), Step::NamedRank(b)) | (Step::NamedSuit(a), Step::NamedSuit(b)) => {
            a != b
        }
        _ => false,
    }
}

/// Whether `condition` plainly needs a card to have been led.
fn needs_a_lead(condition: &Condition) -> bool {
    match condition {
        Condition::All(parts) => parts.iter().any(needs_a_lead),
        Condition::Any(parts) => parts.iter().all(needs_a_lead),
        Condition::Place(place) => *place > 0,
        other => matches!(other, Condition::PartnerWinning | Condition::OpponentWinning),
    }
}
