//! The rule language: what its words mean, and how it may be typed.

use itertools::Itertools;
use ludex::input::{deals, playbook};
use ludex::rules::bridge::{Deck, Play, Seat, View};

use crate::assert_snapshot;

/// West leads, and North is the dummy.
const DEAL: &str = "W:KQJ2.A5.43.2 A3.K76.A.543 54.Q2.KQ.A76 T9876.J.2.KQ";

/// The cards that `rules` choose from once the cards named in `played` are played.
fn choices(played: &str, rules: &str) -> String {
    let deck = Deck::STANDARD;
    let mut play = Play::new(&deals::deal(deck, DEAL).unwrap(), None, Seat::West);
    for name in played.split_whitespace() {
        play.play(deck.cards().find(|&card| deck.card_name(card) == name).unwrap()).unwrap();
    }
    let cards = View::of(&play).choices(&playbook::read(rules).unwrap().playbook);
    cards.into_iter().rev().map(|card| deck.card_name(card)).join(" ")
}

#[test]
fn phrases_choose_what_players_mean() {
    let table = [
        ("", "play lowest", "S2 C2"),
        ("", "play the lowest suit of the lowest cards", "C2"),
        ("", "lead the highest of the longest suit", "SK"),
        ("", "lead the fourth highest", "S2"),
        ("", "lead from the shortest suit", "C2"),
        ("", "lead the top of a sequence", "SK D4"),
        ("", "lead the top of a sequence among the honours", "SK"),
        ("", "lead a winner", "HA"),
        ("", "lead the A of hearts", "HA"),
        ("", "if I have ten cards: lead a K\nif I have four spades: lead the J", "SJ"),
        ("", "lead a small heart", "H5"),
        ("", "lead the top card of a suit where I have exactly 2 cards", "HA D4"),
        ("", "lead lowest in a suit where I have no honours", "C2"),
        ("", "discard an ace\nplay a king", "SK"),
        ("", "if dummy has no spades: play a king\nplay a queen", "SQ"),
        ("", "for East:\nplay a king\nfor West when West leads:\nplay a jack", "SJ"),
        ("H5", "play the cheapest winner", "H6"),
        ("HA H6 H2 HJ H5", "play a sure winner", "HK"),
        ("H5 H6", "if an opponent is winning and third hand: play highest", "HQ"),
        ("H5 H6", "if dummy has at least 2 cards in the suit led: play a loser", "H2"),
        ("H5 H6", "if dummy has more than 2 hearts: play a loser\nplay a winner", "HQ"),
        ("H5 H6", "if not (leading or the trick has an honour): play a queen", "HQ"),
        ("HA H6 H2 HJ", "lead the opening suit", "H5"),
        ("HA H6 H2 HJ", "lead dummy's shortest suit", "D4 D3"),
        ("HA H6 H2 HJ", "lead a card above dummy\nlead an honour", "SK SQ SJ"),
        (
            "HA H6 H2 HJ H5 HK HQ",
            "for South:\nif partner is winning: discard from partner's longest suit",
            "CK CQ",
        ),
        (
            "HA H6 H2 HJ H5 HK HQ",
            "if the played cards have 4 or more honours: discard a diamond",
            "D2",
        ),
        (
            "HA H6 H2 HJ H5 HK HQ",
            "if the unseen cards have fewer than 4 spades: play a ten\nplay a king",
            "CK",
        ),
    ];
    for (played, rules, chosen) in table {
        assert_eq!(choices(played, rules), chosen, "{rules}");
    }
}

#[test]
fn a_file_reads_alike_however_it_is_typed() {
    let clean =
        playbook::read("for North, South:\nif opponent winning: play lowest winner\nplay lowest");
    let typed = [
        "# mine\r\n\r\nFOR North-South\r\n\tIf an opponent is winning, play the cheapest \
         winner.\r\n Play low # or else\r\n",
        "for declarer and dummy:\r1. if the opponents are winning then play lowest of the \
         winners\r2) otherwise, play my lowest card;",
    ];
    for text in typed {
        assert_eq!(playbook::read(text), clean, "{text}");
    }
}

#[test]
fn faults_are_marked() {
    let nested = format!("if {}leading: play lowest", "(".repeat(100_000));
    let texts = [
        "My rules\nplay lowest",
        "play lowest winer",
        "play",
        "if partner wining: play lowest",
        "if partner has the ace: play lowest",
        "for West:\n\tlead partner's longest suit",
        "if second hand lead lowest",
        "if leading: lowest",
        "if (leading or third hand: play lowest",
        "if I have at least many spades: play lowest",
        "if dumy has an ace: play lowest",
        "play a suit where",
        "for Nort:",
        "when partner is winning: play lowest",
        "for South: play lowest",
        "play the é ♠ lowest",
        "if I have the 2 of clubs: play lowest",
        "if I have the ace king of spades: lead an ace",
        "if dummy has the highest card in the suit led: play lowest",
        "if second hand: lead lowest",
        "lead from my longest suit the lowest card",
        "for West:\n  when East leads:",
        "for West:\n  play highest\nplay lowest",
        "# nothing",
        &nested,
    ];
    let marked = |text| {
        let bad = playbook::read(text).unwrap_err();
        format!("{bad}\n{}\n", bad.excerpt.join("\n"))
    };
    assert_snapshot("bridge-rule-faults", &texts.map(marked).join("\n"));
}

#[test]
fn a_rule_that_is_never_reached_is_noted() {
    let notes = |text| playbook::read(text).unwrap().notes;
    assert_eq!(
        notes("play lowest\nfor East:\nplay highest"),
        ["line 3 is never reached, as line 1 always plays"]
    );
    assert!(notes("for East:\nplay highest\nfor all:\nplay a winner\nplay lowest").is_empty());
    assert!(playbook::BUILT_IN.iter().all(|(_, text)| notes(text).is_empty()));
}
