//! The statistics of bridge: exact, sampled, and of honour points.

use std::time::Duration;

use itertools::Itertools;
use ludex::budget::{Budget, Stopped};
use ludex::exact::Fraction;
use ludex::rules::bridge::{Deal, Deck, Play, Seat};
use ludex::solve::bridge::{
    Played, Sample, Simulation, Statistics, Unsampled, exact, points, simulate, simulate_each,
};
use num_rational::BigRational;

use crate::plain_bridge::{all_deals, players, results, whole};

/// It looks only at the order of the cards, so its endings are remembered.
const RELATIVE: &str = "for East, North:\nif second hand: play top winner\nlead longest suit";

fn deck(name: &str) -> Deck {
    name.parse().unwrap()
}

fn census(name: &str, ns: &str, ew: &str) -> Statistics {
    exact(deck(name), &players(ns, ew), &Budget::default()).unwrap().statistics
}

fn sampled(name: &str, ns: &str, ew: &str, deals: u64, seed: u64) -> (Simulation, Vec<Played>) {
    let mut each = Vec::new();
    let take = |played| {
        each.push(played);
        Ok(())
    };
    let sample = Sample { deals, seed };
    (simulate_each(deck(name), &players(ns, ew), sample, &Budget::default(), take).unwrap(), each)
}

/// Holds `found` to its definitions, over results that each have a deal, tricks and a weight.
fn assert_describes(found: &Statistics, results: &[(&Deal, usize, BigRational)]) {
    let total: BigRational = results.iter().map(|(.., weight)| weight).sum();
    let mean = |of: &dyn Fn(&Deal, usize) -> BigRational| -> BigRational {
        results.iter().map(|(deal, tricks, weight)| of(deal, *tricks) * weight).sum::<BigRational>()
            / &total
    };
    let points = |deal: &Deal| deal.points(Seat::North) + deal.points(Seat::South);
    let group = |deal: &Deal| found.by_points.iter().find(|g| g.points == points(deal)).unwrap();
    let square = |value: BigRational| &value * &value;
    assert_eq!(*found.mean, mean(&|_, tricks| whole(tricks)));
    assert_eq!(*found.variance, mean(&|_, tricks| square(whole(tricks) - &*found.mean)));
    assert_eq!(*found.pooled_variance, mean(&|deal, t| square(whole(t) - &*group(deal).mean)));
    for group in &found.by_points {
        for (tricks, chance) in group.tricks.iter().enumerate() {
            let both =
                mean(&|deal, t| whole(usize::from((points(deal), t) == (group.points, tricks))));
            assert_eq!(&**chance * &*group.probability, both);
        }
    }

    // At the least squares, the errors have mean 0 and are uncorrelated with every term.
    let held = |deal: &Deal| [deal.hand(Seat::North), deal.hand(Seat::South)].concat();
    let error = |deal: &Deal, tricks: usize| {
        let values = held(deal).into_iter().map(|card| &*found.fit.values[usize::from(card.rank)]);
        whole(tricks) - &*found.fit.intercept - values.sum::<BigRational>()
    };
    assert_eq!(*found.fit.residual_variance, mean(&|deal, tricks| square(error(deal, tricks))));
    for rank in 0..found.fit.values.len() as u8 {
        let count = |deal: &Deal| whole(held(deal).iter().filter(|card| card.rank == rank).count());
        assert_eq!(mean(&|deal, tricks| error(deal, tricks) * count(deal)), whole(0));
    }
    if let Some(line) = &found.fit.line {
        let error = |deal: &Deal, t: usize| {
            whole(t) - &*line.intercept - &*line.slope * whole(points(deal))
        };
        assert_eq!(mean(&error), whole(0));
        assert_eq!(mean(&|deal, tricks| error(deal, tricks) * whole(points(deal))), whole(0));
        assert_eq!(*line.residual_variance, mean(&|deal, tricks| square(error(deal, tricks))));
    }
}

#[test]
fn exact_figures_are_those_of_playing_every_deal() {
    let named = "for South when East leads:\nplay highest\nfor all:\nlead a spade";
    // It matters here which of two cards in sequence dummy has played.
    let watchful = "if (third hand or fourth hand) and dummy has a winner: play the top card";
    let games = [
        ("2x4", "double-dummy", "random"),
        ("4x2", "rules", "double-dummy"),
        ("4x2", "club", named),
        ("1x8", RELATIVE, "rules-fixed"),
        ("2x4", watchful, watchful),
        ("3x2", "rules", "rules"),
        ("7x1", "random", "random"),
    ];
    for (name, ns, ew) in games {
        let (deals, players) = (all_deals(deck(name)), players(ns, ew));
        let played = deals.iter().flat_map(|deal| {
            let results = results(&Play::new(deal, None, Seat::West), &players);
            results.into_iter().map(move |(tricks, chance)| (deal, tricks, chance))
        });
        let found = census(name, ns, ew);
        assert_eq!(found.deals, deals.len() as u64);
        assert_describes(&found, &played.collect_vec());
    }
}

/// These figures come from an independent program.
#[test]
fn decks_of_nine_and_twelve_cards() {
    let known = [
        ("3x3", "random", "1993/2520", "11108381/21772800"),
        ("3x3", "rules-fixed", "521/540", "46252259/91854000"),
        ("2x6", "random", "5389/3696", "351209230096905671/621500264985600000"),
        ("2x6", "double-dummy", "28997/23100", "7084905834394123/13427474860800000"),
        ("3x4", "rules", "191999/123200", "1885579317135583/3161666027520000"),
    ];
    for (name, policy, mean, pooled) in known {
        let found = census(name, policy, policy);
        assert_eq!([found.mean.to_string(), found.pooled_variance.to_string()], [mean, pooled]);
    }
}

#[test]
fn symmetry_and_memory_change_nothing() {
    // No card is both, so the first rule never applies, but it names a suit and a rank.
    let plain = format!("play the small spade ace\n{RELATIVE}");
    let slow = census("4x3", &plain, &plain);
    assert_eq!(census("4x3", RELATIVE, RELATIVE), slow);
    let tight = Budget::default().with_memory_limit(50_000);
    assert_eq!(exact(deck("4x3"), &players(RELATIVE, RELATIVE), &tight).unwrap().statistics, slow);
}

/// A double-dummy side breaks ties by suit, so its deals have no symmetry to use.
#[test]
fn a_perfect_side_meets_every_deal() {
    let [plain, named] =
        ["rules", "play the small spade ace\nif opponent winning: play lowest winner\nplay lowest"];
    assert_eq!(census("4x3", "double-dummy", plain), census("4x3", "double-dummy", named));
}

#[test]
fn a_deck_that_cannot_finish_is_refused() {
    let refusal =
        |name, budget| exact(deck(name), &players("random", "rules"), &budget).unwrap_err();
    assert!(matches!(refusal("4x13", Budget::default()), Stopped::TooLarge { .. }));
    assert!(matches!(refusal("2x10", Budget::default()), Stopped::TooSlow { .. }));
    let brief = Budget::default().with_time_limit(Duration::from_millis(50));
    assert!(matches!(refusal("2x8", brief), Stopped::Time { .. }));
    // One deal stands for all of these, and it has a great many lines.
    let (idle, brief) =
        ("play a small card", Budget::default().with_time_limit(Duration::from_millis(50)));
    assert!(matches!(exact(deck("20x1"), &players(idle, idle), &brief), Err(Stopped::Time { .. })));
}

#[test]
fn a_sample_is_described_by_its_statistics() {
    for (name, deals) in [("4x13", 150), ("3x5", 70), ("9x1", 3)] {
        let (simulation, each) = sampled(name, "club", "random", deals, 4);
        let results =
            each.iter().map(|played| (&played.deal, played.tricks, whole(1))).collect_vec();
        assert_eq!([simulation.statistics.deals, each.len() as u64], [deals; 2]);
        assert_describes(&simulation.statistics, &results);
    }
}

#[test]
fn players_without_luck_get_the_plain_result() {
    let pairs = [
        ("double-dummy", "rules-fixed"),
        ("rules-fixed", "double-dummy"),
        ("double-dummy", "double-dummy"),
    ];
    for (ns, ew) in pairs {
        for Played { deal, tricks } in sampled("3x6", ns, ew, 30, 9).1 {
            let plain = results(&Play::new(&deal, None, Seat::West), &players(ns, ew));
            assert_eq!(plain, [(tricks, whole(1))], "{deal}");
        }
    }
}

#[test]
fn a_seed_fixes_the_deals_whatever_the_players_and_threads() {
    let deals = |ns, count, seed| {
        sampled("4x4", ns, "random", count, seed)
            .1
            .into_iter()
            .map(|played| played.deal)
            .collect_vec()
    };
    assert_eq!(deals("double-dummy", 5000, 7), deals("rules", 6000, 7)[..5000]);
    assert_ne!(deals("rules", 50, 7), deals("rules", 50, 8));

    let run = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let (players, sample) = (players("club", "random"), Sample { deals: 10_001, seed: 3 });
        pool.install(|| simulate(Deck::STANDARD, &players, sample, &Budget::default()).unwrap())
    };
    assert_eq!(run(1), run(3));
}

/// These figures come from an independent program.
#[test]
fn the_full_deck_has_its_known_means() {
    for (ns, ew, mean, sd) in [("random", "random", 6.478, 2.264), ("rules", "random", 7.7, 2.002)]
    {
        let sample = Sample { deals: 400_000, seed: 2 };
        let found = simulate(Deck::STANDARD, &players(ns, ew), sample, &Budget::default()).unwrap();
        assert!((found.statistics.mean.approximate() - mean).abs() < 0.015);
        assert!((found.statistics.sd - sd).abs() < 0.01);
    }
}

/// Over many samples, a miss measured in standard errors should have a mean square near 1.
#[test]
fn estimates_miss_the_exact_figures_by_their_standard_errors() {
    let (truth, players) = (census("3x3", "rules", "random"), players("rules", "random"));
    let figures = |found: &Statistics| {
        let found = found.map(Fraction::approximate);
        let (fit, scaled) = (&found.fit, found.fit.scaled.as_ref().unwrap()[2]);
        let group = found.by_points.iter().find(|group| group.points == 12).unwrap().mean;
        [
            found.mean,
            found.sd,
            found.tricks[1],
            found.pooled_variance,
            group,
            fit.intercept,
            fit.values[1],
            scaled,
        ]
    };
    let mut squares = [0.0; 8];
    for seed in 0..200 {
        let sample = Sample { deals: 4000, seed };
        let found = simulate(deck("3x3"), &players, sample, &Budget::default()).unwrap();
        let group = found.statistics.by_points.iter().position(|group| group.points == 12).unwrap();
        let e = &found.standard_errors;
        let scaled = e.scaled.as_ref().unwrap()[2];
        let errors = [
            e.mean,
            e.sd,
            e.tricks[1],
            e.pooled_variance,
            e.by_points[group],
            e.intercept,
            e.values[1],
            scaled,
        ];
        for (index, (found, truth)) in
            figures(&found.statistics).iter().zip(figures(&truth)).enumerate()
        {
            squares[index] += ((found - truth) / errors[index]).powi(2) / 200.0;
        }
    }
    assert!(squares.iter().all(|square| (0.7..1.35).contains(square)), "{squares:?}");
}

#[test]
fn a_sample_that_leaves_a_value_open_is_an_error() {
    let is_too_small = |name, deals, seed| {
        let sample = Sample { deals, seed };
        let outcome =
            simulate(deck(name), &players("random", "random"), sample, &Budget::default());
        matches!(outcome, Err(Unsampled::TooSmall { .. }))
    };
    assert!(is_too_small("4x13", 12, 1) && !is_too_small("4x13", 40, 1));
    let counted = (0..40).filter(|&seed| is_too_small("1x4", 4, seed)).count();
    assert!((1..40).contains(&counted));
}

#[test]
fn honour_points_are_counted() {
    for (name, cards) in [("3x5", 4), ("4x3", 7), ("1x9", 0), ("5x2", 10)] {
        let worth = deck(name).cards().map(|card| deck(name).points(card.rank));
        let plain = worth.combinations(cards).map(|holding| holding.iter().sum::<usize>()).counts();
        let listed =
            (0..=*plain.keys().max().unwrap()).map(|p| plain.get(&p).map_or(0, |&n| n as u64));
        assert_eq!(points(deck(name), cards).unwrap().counts, listed.collect_vec());
    }
    let chance = |cards, total: usize| {
        let found = points(Deck::STANDARD, cards).unwrap();
        Fraction::new(found.counts[total], found.holdings).percent(4)
    };
    assert_eq!([chance(13, 10), chance(26, 20)], ["9.4051%", "8.2222%"]);
    let most = points(deck("4x16"), 32).unwrap();
    assert_eq!(
        (most.counts.iter().sum::<u64>(), most.holdings),
        (1_832_624_140_942_590_534, 1_832_624_140_942_590_534)
    );
}
