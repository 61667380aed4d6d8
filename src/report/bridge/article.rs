//! The report on bridge card play. Every result in it is computed.

use itertools::Itertools;

use super::claims::claims;
use super::statistics::{Findings, root};
use crate::budget::{Budget, Stopped};
use crate::exact::Fraction;
use crate::input::playbook::{BUILT_IN, DOUBLE_DUMMY, built_in};
use crate::report::document::{command, heading};
use crate::report::numbers::{exact as fraction, grouped};
use crate::report::{Block, Chart, Document, Grid, Plot, Precision, Span, Table, Text, Unit, text};
use crate::rules::bridge::Deck;
use crate::solve::bridge::{
    Census, Handicap, Players, Policy, Sample, Simulation, Unsampled, exact, handicap, simulate,
};

const DECK: Deck = Deck::STANDARD;
const LEVELS: [&str; 4] = ["random", "rules", "club", DOUBLE_DUMMY];
const SAMPLE: Sample = Sample { deals: 1_000_000, seed: 1 };
/// The deals for the card values of double-dummy play.
const SOLVED: Sample = Sample { deals: 3000, ..SAMPLE };
/// The deals for each pairing of the handicap table, without and with a double-dummy side.
const PAIRED: [u64; 2] = [200_000, 200];
const SMALL_DECKS: [&str; 5] = ["2x4", "4x2", "3x3", "2x6", "3x4"];
const PLACES: Precision = Precision(Some(2));

/// All that the report is written from.
pub(super) struct Study {
    /// Each level against itself.
    pub levels: [Simulation; 4],
    pub handicap: Handicap,
    /// Each small deck at each level.
    pub small: Vec<Census>,
}

/// The report on bridge.
///
/// # Errors
/// [`Stopped`] if the budget runs out.
pub fn article(budget: &Budget) -> Result<Document, Stopped> {
    let study = Study::new(budget).map_err(|unsampled| match unsampled {
        Unsampled::Stopped(stopped) => stopped,
        other => unreachable!("the samples are large, and are not written out: {other}"),
    })?;
    let sections = [introduction, levels, points, values, pairings, small_decks, claims];
    let blocks = sections.iter().flat_map(|section| section(&study)).collect();
    Ok(Document { title: "Bridge: what a card is worth".to_owned(), blocks })
}

impl Study {
    fn new(budget: &Budget) -> Result<Self, Unsampled> {
        let policies: [Policy; 4] = LEVELS.map(|name| built_in(name).expect("it is built in"));
        let [random, rules, club, perfect] = policies.clone().map(Players::alike);
        let mut small = Vec::new();
        for deck in SMALL_DECKS.map(|deck| deck.parse().expect("it is a deck")) {
            for players in [&random, &rules, &club, &perfect] {
                small.push(exact(deck, players, budget)?);
            }
        }
        let sampled = |players, sample| simulate(DECK, players, sample, budget);
        let paired = Sample { deals: PAIRED[0], ..SAMPLE };
        Ok(Self {
            levels: [
                sampled(&random, SAMPLE)?,
                sampled(&rules, SAMPLE)?,
                sampled(&club, SAMPLE)?,
                sampled(&perfect, SOLVED)?,
            ],
            handicap: handicap(DECK, &policies, paired, PAIRED[1], budget)?,
            small,
        })
    }
}

/// A rank's value on the scale of honour points, counting ranks down from the ace.
pub(super) fn worth(level: &Simulation, below_ace: usize) -> Fraction {
    let scaled = level.statistics.fit.scaled.iter().flatten();
    scaled.rev().nth(below_ace).cloned().unwrap_or_default()
}

fn introduction(study: &Study) -> Vec<Block> {
    let [random, .., perfect] = &study.levels;
    vec![
        Block::Answer(text![
            "A card's worth depends on who plays it. On the scale of 4-3-2-1, an ace is worth \
             about ",
            Span::Strong(worth(random, 0).decimal(1)),
            " points in random play, and about ",
            Span::Strong(worth(perfect, 0).decimal(1)),
            " in perfect play."
        ]),
        Block::Paragraph(text![
            "Bridge players count 4 points for an ace, 3 for a king, 2 for a queen and 1 for a \
             jack. A French article, \"Simulation sur ordinateur du jeu de bridge\", plans a \
             program to test that count at each level of skill, and to look for a better one. \
             This report carries out the plan. There is no bidding and there are no trumps. West \
             leads, North is the dummy, and every count of tricks or points is North-South's."
        ]),
        Block::Paragraph(text![format!(
            "Figures for the 52 cards are estimates from seed {}, and ± gives one standard error. \
             Figures for small decks are exact.",
            SAMPLE.seed
        )]),
    ]
}

fn levels(study: &Study) -> Vec<Block> {
    let row = |level: &Simulation| {
        let (statistics, mean) = (&level.statistics, Findings::of(level, PLACES).mean());
        let sds =
            [&statistics.variance, &statistics.pooled_variance, &statistics.fit.residual_variance];
        let cells = [level.players.ns.name.clone(), grouped(statistics.deals), mean];
        cells.into_iter().chain(sds.map(|variance| root(variance, 2))).map_into().collect()
    };
    let listing = |name: &str| {
        let file = BUILT_IN.iter().find(|(known, _)| *known == name);
        Block::Listing(file.map_or("", |(_, text)| text).to_owned())
    };
    let header = ["Level", "Deals", "Mean tricks", "SD", "SD given points", "SD given card values"];
    vec![
        heading("Four levels of skill"),
        Block::Paragraph(text![
            "At the level ",
            Span::Code("random".to_owned()),
            " any legal card will do. The level ",
            Span::Code("rules".to_owned()),
            " is the article's own, written here in Ludex's rule language:"
        ]),
        listing("rules"),
        Block::Paragraph(text![
            "The level ",
            Span::Code("club".to_owned()),
            " knows a little more:"
        ]),
        listing("club"),
        Block::Paragraph(text![
            "The level ",
            Span::Code(DOUBLE_DUMMY.to_owned()),
            " sees all four hands, and makes no mistake. The last two columns show the spread that \
             is left once the points are known, and once every card is valued as below."
        ]),
        Block::Table(Table::new(
            "Each level against itself",
            &header,
            study.levels.iter().map(row),
        )),
    ]
}

fn points(study: &Study) -> Vec<Block> {
    let [random, .., perfect] = &study.levels;
    let chart = |level: &Simulation, name, play: &str| {
        let title = format!("Tricks against points, in {play} play");
        Block::Chart(Chart { title, ..Findings::of(level, PLACES).chart(name) })
    };
    let row = |points: usize| {
        let cell = |level: &Simulation| {
            let group = level.statistics.by_points.iter().find(|group| group.points == points);
            group.map_or(String::new(), |g| {
                format!("{} ({})", g.mean.decimal(1), root(&g.variance, 1))
            })
        };
        [points.to_string()].into_iter().chain(study.levels.iter().map(cell)).map_into().collect()
    };
    let slope = |level: &Simulation| {
        level.statistics.fit.line.as_ref().map_or(String::new(), |line| line.slope.decimal(2))
    };
    let header = ["Points"].into_iter().chain(LEVELS).collect_vec();
    vec![
        heading("Tricks against points"),
        Block::Paragraph(text![format!(
            "A point brings {} tricks in random play, and {} in perfect play. Totals that came up \
             fewer than 20 times are not drawn.",
            slope(random),
            slope(perfect)
        )]),
        chart(random, "random", "random"),
        chart(perfect, "double-dummy", "perfect"),
        Block::Table(Table::new(
            "Mean tricks, and their SD",
            &header,
            (12..=28).step_by(2).map(row),
        )),
        command("ludex bridge simulate --policy club"),
    ]
}

fn values(study: &Study) -> Vec<Block> {
    let ranks = || (0..DECK.ranks()).rev();
    let cell = |value: Fraction| (value.approximate().max(0.0), value.decimal(1));
    let honours = ranks().map(|rank| cell(Fraction::new(DECK.points(rank), 1))).collect();
    let shades = study.levels.iter().map(|level| {
        let cells = (0..ranks().len()).map(|below_ace| cell(worth(level, below_ace)));
        (level.players.ns.name.clone(), cells.collect())
    });
    let grid = Grid {
        down: "Level".to_owned(),
        columns: ranks().map(|rank| DECK.rank_name(rank).into()).collect(),
        rows: shades.chain([("4-3-2-1".to_owned(), honours)]).collect(),
    };
    let row = |rank: u8| {
        let values = study.levels.iter().map(|level| Findings::of(level, PLACES).scaled(rank));
        let cells = [DECK.rank_name(rank).into()].into_iter().chain(values);
        cells.chain([DECK.points(rank).to_string()]).map_into().collect()
    };
    let header = ["Rank"].into_iter().chain(LEVELS).chain(["4-3-2-1"]).collect_vec();
    vec![
        heading("What each card is worth"),
        Block::Paragraph(text![
            "Each rank gets the value with which a sum over North-South's cards predicts their \
             tricks best, by least squares. The two is worth 0, and the values are scaled so that \
             a suit has 10 points, as it does in 4-3-2-1. With weak play they need not follow \
             the order of the ranks."
        ]),
        Block::Chart(Chart {
            name: "values",
            title: "The worth of each rank, in points".to_owned(),
            across: "Rank".to_owned(),
            unit: Unit::Number,
            plot: Plot::HeatMap(grid),
        }),
        Block::Table(Table::new("The same, with standard errors", &header, ranks().map(row))),
    ]
}

fn pairings(study: &Study) -> Vec<Block> {
    vec![
        heading("The handicap table"),
        Block::Paragraph(text![format!(
            "Each pairing plays the same {} deals, or the first {} of them if one side plays \
             double dummy. The gap between a cell and the diagonal is the handicap, in tricks, \
             that would even the match.",
            grouped(PAIRED[0]),
            PAIRED[1]
        )]),
        super::handicap::table(&study.handicap, PLACES),
        command("ludex bridge handicap random rules club double-dummy"),
    ]
}

fn small_decks(study: &Study) -> Vec<Block> {
    let table = |caption: &str, cell: &dyn Fn(&Census) -> Text| {
        let row = |levels: &[Census]| {
            let deck = [levels[0].deck.to_string(), grouped(levels[0].statistics.deals)];
            deck.into_iter().map_into().chain(levels.iter().map(cell)).collect()
        };
        let header = ["Deck", "Deals"].into_iter().chain(LEVELS).collect_vec();
        Block::Table(Table::new(caption, &header, study.small.chunks(LEVELS.len()).map(row)))
    };
    let ace = |census: &Census| census.statistics.fit.values.last().cloned().unwrap_or_default();
    vec![
        heading("Small decks, exactly"),
        Block::Paragraph(text![
            "A deck 3x4 has three suits of four ranks. On decks this small, every deal can be \
             played in every way that its players might. One card of the deck 3x3 is not dealt."
        ]),
        table("Mean tricks", &|census| fraction(&census.statistics.mean).into()),
        table("The tricks gained by holding an ace in place of the lowest card", &|census| {
            fraction(&ace(census)).into()
        }),
        command("ludex bridge exact --deck 3x4 --policy rules"),
    ]
}
