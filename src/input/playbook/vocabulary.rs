//! The words of the rule language.

use crate::rules::bridge::Seat::{self, East, North, South, West};
use crate::rules::bridge::playbook::End::{Least, Most};
use crate::rules::bridge::playbook::{Condition, Holder, Holding, Step};

/// Words, and the ones that they are read as.
pub(super) const SYNONYMS: [(&str, &[&str]); 28] = [
    ("has", &["have", "hold", "holds"]),
    ("lowest", &["cheapest", "smallest", "low"]),
    ("highest", &["best", "high"]),
    ("honour", &["honours", "honor", "honors"]),
    ("winner", &["winners"]),
    ("loser", &["losers"]),
    ("card", &["cards"]),
    ("suit", &["suits"]),
    ("opponent", &["opponents"]),
    ("ace", &["aces"]),
    ("king", &["kings", "k"]),
    ("queen", &["queens", "q"]),
    ("jack", &["jacks", "j"]),
    ("ten", &["tens", "t"]),
    ("spade", &["spades"]),
    ("heart", &["hearts"]),
    ("diamond", &["diamonds"]),
    ("club", &["clubs"]),
    ("second", &["2nd"]),
    ("third", &["3rd"]),
    ("fourth", &["4th", "last"]),
    ("fewer", &["less"]),
    ("lead", &["leads"]),
    ("discarding", &["void"]),
    ("otherwise", &["else"]),
    ("defenders", &["defence", "defense", "ew"]),
    ("everyone", &["all"]),
    ("no", &["zero"]),
];

/// Words that only make a line read better, and are dropped wherever they are.
pub(super) const ARTICLES: [&str; 6] = ["the", "a", "an", "is", "am", "are"];

/// Counts in words, from one.
pub(super) const NUMBERS: [&str; 10] =
    ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

/// Words that may stand between the phrases of a choice.
pub(super) const LINKS: [(&str, ()); 9] = [
    ("card", ()),
    ("in", ()),
    ("of", ()),
    ("from", ()),
    ("among", ()),
    ("any", ()),
    ("my", ()),
    ("at random", ()),
    ("random", ()),
];

pub(super) const SEATS: [(&str, &[Seat]); 9] = [
    ("ns", &[North, South]),
    ("north", &[North]),
    ("east", &[East]),
    ("south", &[South]),
    ("west", &[West]),
    ("dummy", &[North]),
    ("declarer", &[South]),
    ("defenders", &[West, East]),
    ("everyone", &Seat::ALL),
];

pub(super) const HOLDERS: [(&str, Holder); 6] = [
    ("i has", Holder::Me),
    ("dummy has", Holder::Dummy),
    ("partner has", Holder::Partner),
    ("trick has", Holder::Trick),
    ("played card has", Holder::Played),
    ("unseen card has", Holder::Unseen),
];

/// Conditions that need no more words.
pub(super) fn facts() -> Vec<(&'static str, Condition)> {
    vec![
        ("leading", Condition::Place(0)),
        ("on lead", Condition::Place(0)),
        ("second hand", Condition::Place(1)),
        ("third hand", Condition::Place(2)),
        ("fourth hand", Condition::Place(3)),
        ("opening lead", Condition::OpeningLead),
        ("following", following()),
        ("discarding", discarding()),
        ("partner winning", Condition::PartnerWinning),
        ("opponent winning", Condition::OpponentWinning),
        ("partner not winning", not(Condition::PartnerWinning)),
        ("opponent not winning", not(Condition::OpponentWinning)),
    ]
}

/// The ways to start a choice, each with when it applies.
pub(super) fn verbs() -> Vec<(&'static str, Option<Condition>)> {
    vec![("play", None), ("lead", Some(Condition::Place(0))), ("discard", Some(discarding()))]
}

/// The phrases that narrow the cards of `holder`. Where one starts another, the longer is first.
pub(super) fn phrases(holder: Holder) -> Vec<(&'static str, Step)> {
    vec![
        ("suit led", Step::SuitLed),
        ("led suit", Step::SuitLed),
        ("opening suit", Step::OpeningSuit),
        ("longest suit", Step::Length(holder, Most)),
        ("shortest suit", Step::Length(holder, Least)),
        ("my longest suit", Step::Length(Holder::Me, Most)),
        ("my shortest suit", Step::Length(Holder::Me, Least)),
        ("dummy's longest suit", Step::Length(Holder::Dummy, Most)),
        ("dummy's shortest suit", Step::Length(Holder::Dummy, Least)),
        ("partner's longest suit", Step::Length(Holder::Partner, Most)),
        ("partner's shortest suit", Step::Length(Holder::Partner, Least)),
        ("lowest suit", Step::Suit(Least)),
        ("highest suit", Step::Suit(Most)),
        ("lowest", Step::Rank(Least)),
        ("highest", Step::Rank(Most)),
        ("top of sequence", Step::TopOfSequence),
        ("top", Step::FromTop(0)),
        ("second highest", Step::FromTop(1)),
        ("third highest", Step::FromTop(2)),
        ("fourth highest", Step::FromTop(3)),
        ("winner", Step::Winner),
        ("winning card", Step::Winner),
        ("sure winner", Step::SureWinner),
        ("loser", Step::Loser),
        ("honour", Step::Honour),
        ("small", Step::Small),
        ("above dummy", Step::Above(Holder::Dummy)),
        ("above partner", Step::Above(Holder::Partner)),
        ("above unseen", Step::Above(Holder::Unseen)),
        ("ace", Step::NamedRank(0)),
        ("king", Step::NamedRank(1)),
        ("queen", Step::NamedRank(2)),
        ("jack", Step::NamedRank(3)),
        ("ten", Step::NamedRank(4)),
        ("spade", Step::NamedSuit(0)),
        ("heart", Step::NamedSuit(1)),
        ("diamond", Step::NamedSuit(2)),
        ("club", Step::NamedSuit(3)),
    ]
}

fn following() -> Condition {
    Condition::Has(Holding { holder: Holder::Me, count: 1..=u8::MAX, steps: vec![Step::SuitLed] })
}

fn discarding() -> Condition {
    Condition::All(vec![not(Condition::Place(0)), not(following())])
}

pub(super) fn not(condition: Condition) -> Condition {
    Condition::Not(Box::new(condition))
}
