//! Bridge by the plain rules alone, to hold the solvers to.

use itertools::Itertools;
use ludex::exact::Fraction;
use ludex::input::playbook;
use ludex::rules::bridge::{Card, Deal, Deck, Play, View};
use ludex::solve::bridge::{Players, Policy, Skill};
use num_rational::BigRational;

/// A built-in policy, or else the text of a rule file.
pub fn policy(name: &str) -> Policy {
    let typed = || Skill::Rules(playbook::read(name).unwrap().playbook);
    playbook::built_in(name).unwrap_or_else(|| Policy { name: name.to_owned(), skill: typed() })
}

pub fn players(ns: &str, ew: &str) -> Players {
    Players { ns: policy(ns), ew: policy(ew) }
}

pub fn after(play: &Play, card: Card) -> Play {
    let mut next = play.clone();
    next.play(card).unwrap();
    next
}

/// North-South's tricks in all with best play, by minimax.
pub fn minimax(play: &Play) -> usize {
    (1..).take_while(|&tricks| reaches(play, tricks)).count()
}

fn reaches(play: &Play, tricks: usize) -> bool {
    let (won, mover) = (play.north_south_tricks(), play.trick().mover());
    if won >= tricks || won + play.hand(mover).len() < tricks {
        return won >= tricks;
    }
    let mut results =
        play.legal().into_iter().rev().map(|card| reaches(&after(play, card), tricks));
    results.contains(&mover.is_declaring()) == mover.is_declaring()
}

/// The lowest of the best cards.
pub fn best_card(play: &Play) -> Option<Card> {
    let sign = if play.trick().mover().is_declaring() { -1 } else { 1 };
    play.legal().into_iter().min_by_key(|&card| sign * minimax(&after(play, card)) as i32)
}

/// Each result of the play, with its chance. A result may come more than once.
pub fn results(play: &Play, players: &Players) -> Vec<(usize, BigRational)> {
    let side = if play.trick().mover().is_declaring() { &players.ns } else { &players.ew };
    let cards = match &side.skill {
        _ if play.legal().is_empty() => return vec![(play.north_south_tricks(), whole(1))],
        _ if play.legal().len() == 1 => play.legal(),
        Skill::Rules(playbook) => View::of(play).choices(playbook),
        Skill::DoubleDummy => Vec::from_iter(best_card(play)),
    };
    let each = cards.iter().flat_map(|&card| results(&after(play, card), players));
    each.map(|(tricks, chance)| (tricks, chance / whole(cards.len()))).collect()
}

pub fn whole(number: usize) -> BigRational {
    (*Fraction::new(number, 1)).clone()
}

pub fn all_deals(deck: Deck) -> Vec<Deal> {
    let mut partial = vec![Vec::<Vec<Card>>::new()];
    for _ in 0..4 {
        let deal_on = |hands: Vec<Vec<Card>>| {
            let rest = deck.cards().filter(|card| !hands.concat().contains(card)).collect_vec();
            let next = rest.into_iter().combinations(deck.hand_size());
            next.map(move |hand| [hands.clone(), vec![hand]].concat())
        };
        partial = partial.into_iter().flat_map(deal_on).collect();
    }
    partial.into_iter().map(|hands| Deal::new(deck, hands.try_into().unwrap()).unwrap()).collect()
}
