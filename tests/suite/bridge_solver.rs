//! The double-dummy solver, against minimax and against DDS.

use std::time::Duration;

use itertools::Itertools;
use ludex::budget::{Budget, Stopped};
use ludex::input::deals;
use ludex::rules::bridge::{Card, Deal, Deck, Play, Seat};
use ludex::solve::bridge::{Analysis, Question, analyse, tricks};
use proptest::prelude::*;

use crate::plain_bridge::{after, best_card, minimax};
use crate::seeded;

/// Deals and endings of up to so many tricks, each with a strain and a leader.
fn problems(most: usize) -> impl Strategy<Value = (Deal, Question)> {
    let any = (1..=64u32).prop_flat_map(|suits| (Just(suits), 4u32.div_ceil(suits)..=64 / suits));
    let decks = prop_oneof![1 => any, 5 => (1..=5u32, 4..=12u32), 1 => Just((4, 16))];
    decks.prop_flat_map(move |(suits, ranks)| {
        let deck = Deck::new(suits, ranks).unwrap();
        let (cards, size) = (deck.cards().collect_vec(), deck.hand_size().min(most));
        let parts =
            (Just(cards).prop_shuffle(), size.div_ceil(2)..=size, 0..2 * deck.suits(), 0..4usize);
        parts.prop_map(move |(cards, size, trump, leader)| {
            let hands = cards.chunks(size).map(<[Card]>::to_vec).next_array().unwrap();
            let (trump, leader) = (trump.checked_sub(deck.suits()), Seat::ALL[leader]);
            (Deal::new(deck, hands).unwrap(), Question { trump, leader, ..Question::default() })
        })
    })
}

fn analysis(deal: &Deal, question: Question, budget: &Budget) -> Analysis {
    analyse(std::slice::from_ref(deal), question, budget).deals.remove(0)
}

proptest! {
    #![proptest_config(seeded(1500))]


    #[test]
    fn tricks_are_those_of_minimax((deal, Question { trump, leader, .. }) in problems(5)) {
        let plain = minimax(&Play::new(&deal, trump, leader));
        prop_assert_eq!(tricks(&deal, trump, leader, &Budget::default()), Ok(plain));
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn leads_line_and_table_are_those_of_minimax((deal, question) in problems(4)) {
        let question = Question { leads: true, line: true, table: true, ..question };
        let found = analysis(&deal, question, &Budget::default());
        let mut play = Play::new(&deal, question.trump, question.leader);
        let leads = play.legal().into_iter().map(|card| (card, minimax(&after(&play, card))));
        prop_assert_eq!(found.leads, Some(leads.collect()));
        while let Some(card) = best_card(&play) {
            play.play(card).unwrap();
        }
        prop_assert_eq!(found.line.as_deref(), Some(play.finished()));
        for strain in found.table.unwrap() {
            let against = |leader| minimax(&Play::new(&deal, strain.trump, leader));
            let [north, east, south, west] = Seat::East.clockwise().map(against);
            let all = deal.tricks();
            prop_assert_eq!(strain.tricks, [north, all - east, south, all - west]);
        }
    }

    #[test]
    fn the_size_of_the_cache_changes_nothing((deal, question) in problems(7)) {
        let question = Question { leads: true, ..question };
        let roomy = analysis(&deal, question, &Budget::default());
        for bytes in [3000, 30_000] {
            let tight = Budget::default().with_memory_limit(bytes);
            prop_assert_eq!(&analysis(&deal, question, &tight), &roomy);
        }
    }

    #[test]
    fn a_deal_reads_back_as_it_prints((deal, _) in problems(16)) {
        prop_assert_eq!(deals::deal(deal.deck(), &deal.to_string()), Ok(deal));
    }
}

/// North has to play the ten under the jack, so that South can finesse again.
#[test]
fn the_card_that_is_winning_breaks_a_sequence() {
    let deal = deals::deal(Deck::STANDARD, "N:AQT... 765... J2.2.. K43...").unwrap();
    assert_eq!(tricks(&deal, None, Seat::South, &Budget::default()), Ok(3));
}

/// Each line has a random deal, and the table that DDS gives it.
#[test]
fn full_tables_are_those_of_dds() {
    let lines =
        include_str!("../data/bridge-tables.txt").lines().filter_map(|line| line.split_once(" | "));
    let (deals, tables): (Vec<_>, Vec<_>) =
        lines.map(|(deal, table)| (deals::deal(Deck::STANDARD, deal).unwrap(), table)).unzip();
    let found =
        analyse(&deals, Question { table: true, ..Question::default() }, &Budget::default());
    let row = |found: &Analysis| found.table.iter().flatten().flat_map(|row| row.tricks).join(" ");
    assert_eq!(found.deals.iter().map(row).collect_vec(), tables);
    assert_eq!(tables.len(), 16);
}

#[test]
fn a_freak_deal_stops_at_the_limit_and_keeps_what_came_before() {
    let texts = [
        "N:A... K... Q... J...",
        "N:.Q853.AJ962.KT74 Q853.AJ962.KT74. AJ962.KT74..Q853 KT74..Q853.AJ962",
    ];
    let deals = texts.map(|text| deals::deal(Deck::STANDARD, text).unwrap());
    let budget =
        Budget::default().with_time_limit(Duration::from_millis(500)).with_memory_limit(10_000);
    let found = analyse(&deals, Question::default(), &budget);
    assert_eq!([found.deals[0].tricks, found.deals[1].tricks], [Some(1), None]);
    assert!(matches!(found.stopped, Some(Stopped::Time { .. })));
}
