//! The compiled rules and the vector code, against the plain rules.

use fearless_simd::dispatch;
use proptest::prelude::*;
use proptest::sample::subsequence;

use super::boards::Boards;
use super::dice::Dice;
use super::lanes::words;
use super::layout::Layout;
use super::program::{Machine, Program};
use super::{Players, Policy, Skill, exact};
use crate::budget::Budget;
use crate::rules::bridge::playbook::{Condition, End, Holder, Holding, Rule, Step};
use crate::rules::bridge::{Deck, Play, Playbook, Seat, View};
use crate::solve::testing::{levels, seeded};

const BOARDS: usize = 8;

fn decks() -> impl Strategy<Value = Deck> {
    let any = (1..=64u32).prop_flat_map(|suits| (Just(suits), 4u32.div_ceil(suits)..=64 / suits));
    prop_oneof![any, (1..=5u32, 4..=12u32), Just((4, 13)), Just((1, 64)), Just((4, 16))]
        .prop_map(|(suits, ranks)| Deck::new(suits, ranks).unwrap())
}

fn holders() -> impl Strategy<Value = Holder> {
    use Holder::*;
    proptest::sample::select(vec![Me, Me, Dummy, Partner, Trick, Played, Unseen])
}

fn holdings(steps: impl Strategy<Value = Step>) -> impl Strategy<Value = Holding> {
    (holders(), 0..3u8, 0..4u8, prop::collection::vec(steps, 0..3)).prop_map(
        |(holder, least, more, steps)| Holding { holder, count: least..=least + more, steps },
    )
}

fn steps() -> impl Strategy<Value = Step> {
    use Step::*;
    let ends = || prop_oneof![Just(End::Least), Just(End::Most)];
    let bare = vec![SuitLed, OpeningSuit, Honour, Small, Winner, Loser, SureWinner, TopOfSequence];
    let simple = prop_oneof![
        8 => proptest::sample::select(bare),
        2 => ends().prop_map(Rank),
        1 => ends().prop_map(Suit),
        2 => (holders(), ends()).prop_map(|(holder, end)| Length(holder, end)),
        1 => (0..4u8).prop_map(FromTop),
        1 => (0..5u8).prop_map(NamedRank),
        1 => (0..4u8).prop_map(NamedSuit),
        1 => holders().prop_map(Above),
    ];
    simple.prop_recursive(1, 2, 2, |inner| holdings(inner).prop_map(SuitWhere))
}

fn playbooks() -> impl Strategy<Value = Playbook> {
    use Condition::*;
    let facts = proptest::sample::select(vec![OpeningLead, PartnerWinning, OpponentWinning]);
    let simple = prop_oneof![facts, (0..4usize).prop_map(Place), holdings(steps()).prop_map(Has)];
    let conditions = simple.prop_recursive(3, 6, 3, |inner| {
        let parts = || prop::collection::vec(inner.clone(), 0..3);
        prop_oneof![
            parts().prop_map(All),
            parts().prop_map(Any),
            inner.clone().prop_map(|c| Not(c.into()))
        ]
    });
    let seats = || subsequence(Seat::ALL.to_vec(), 2..=4);
    let rule = (seats(), seats(), conditions, prop::collection::vec(steps(), 0..3))
        .prop_map(|(seats, leaders, condition, choice)| Rule { seats, leaders, condition, choice });
    prop::collection::vec(rule, 0..6).prop_map(|rules| Playbook { rules })
}

proptest! {
    #![proptest_config(seeded(200))]


    #[test]
    fn a_program_chooses_as_its_playbooks_do(
        deck in decks(),
        sides in [playbooks(), playbooks()],
        seed: u64,
        level: prop::sample::Index,
    ) {
        let (layout, level) = (Layout::new(deck), *level.get(&levels()));
        let program = Program::new(&layout, sides.each_ref());
        let (mut machine, mut dice) =
            (Machine::new(&layout, &program), Dice::<BOARDS>::new(seed, 0));
        let hands = dice.deal(&layout);
        let deal = |board: usize| layout.deal(words(|seat| hands[seat][board]));
        let mut plays =
            Vec::from_iter((0..BOARDS).map(|board| Play::new(&deal(board), None, Seat::West)));
        let mut boards = Boards::new(hands, deck.hand_size());
        while boards.left > 0 {
            let choices = dispatch!(level, _ => machine.choices(&boards));
            let cards = dice.pick(&boards, choices);
            for (board, play) in plays.iter_mut().enumerate() {
                let plain = View::of(play).choices(&sides[play.trick().mover() as usize % 2]);
                prop_assert_eq!(choices[board], layout.set(&plain));
                prop_assert!(plain.contains(&layout.card(cards[board])));
                play.play(layout.card(cards[board])).unwrap();
            }
            boards.play(&layout, &cards);
        }
        prop_assert_eq!(boards.won, words(|board| plays[board].north_south_tricks() as u64));
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn short_cuts_change_no_exact_figure(playbook in playbooks(), suits in 1..=2u32) {
        let (deck, Playbook { mut rules }) = (Deck::new(suits, 8 / suits).unwrap(), playbook);
        let layout = Layout::new(deck);
        rules.retain(|rule| {
            Program::new(&layout, [&Playbook { rules: vec![rule.clone()] }; 2]).is_relative()
        });
        let census = |rules: Vec<Rule>| {
            let policy = Policy { name: String::new(), skill: Skill::Rules(Playbook { rules }) };
            exact(deck, &Players::alike(policy), &Budget::default()).unwrap().statistics
        };
        // This rule never applies, but naming a suit rules out every short cut.
        let (all, choice) = (Seat::ALL.to_vec(), vec![Step::NamedSuit(9)]);
        let condition = Condition::OpeningLead;
        let idle = vec![Rule { seats: all.clone(), leaders: all, condition, choice }];
        prop_assert_eq!(census([idle, rules.clone()].concat()), census(rules));
    }
}
