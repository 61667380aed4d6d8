//! The orchard report. Every result in its prose is computed as it is written.

use super::odds::{counterexample, fullest_tree};
use super::{LengthsPage, SweepPage, board, claims, pace, strategy};
use crate::budget::{Budget, Stopped};
use crate::exact::Fraction;
use crate::report::document::{command, heading, published_claims};
use crate::report::numbers::{counted, exact};
use crate::report::{Block, Document, Precision, Span, Table, Text, text};
use crate::rules::chance::ChanceGame;
use crate::rules::orchard::{Die, Orchard, Strategy, Variant};
use crate::solve::orchard::{Odds, lengths, solve, sweep, win_probability};

const SOURCE: &str = "\
The French article “Mon premier verger” studies this game with a million simulated plays and \
some counting. Its claims are restated here and tested against the exact values; a figure holds if \
it is the true value rounded.";

const PRECISION: Precision = Precision(None);

/// The results that both the article and its verdicts draw on.
pub(super) struct Findings {
    pub first: Odds,
    /// A small game with a weighted die.
    pub weighted: Odds,
    pub lengths: LengthsPage,
    pub sweep: SweepPage,
}

pub(super) fn game(variant: Variant) -> Orchard {
    Orchard::new(variant).expect("the report's variants are games")
}

/// The report on First Orchard.
///
/// # Errors
/// [`Stopped`] if the budget runs out.
pub fn article(budget: &Budget) -> Result<Document, Stopped> {
    let (first, seconds_per_roll) = (game(Variant::first()), Fraction::new(30, 1));
    let weighted_die = Die { colour: vec![2, 1], ..Die::fair(2) };
    let weighted = Variant { fruit: vec![2, 1], raven: 3, die: weighted_die, ..Variant::first() };
    let family = game(Variant { fruit: vec![8; 4], raven: 10, ..Variant::first() });
    let findings = Findings {
        first: solve(&first, budget)?,
        weighted: solve(&game(weighted), budget)?,
        lengths: LengthsPage::new(
            lengths(&first, Some(45), budget)?.complete()?,
            seconds_per_roll.clone(),
        ),
        sweep: SweepPage::new(sweep(&family, 1, 1, budget)?, seconds_per_roll, "75%".parse().ok()),
    };
    let blocks = [
        opening(&findings, budget)?,
        basket(&findings, budget)?,
        length(&findings.lengths),
        tuning(&findings.sweep),
        published_claims(SOURCE, claims::verdicts(&findings, budget)?),
    ];
    Ok(Document { title: "First Orchard, exactly".to_owned(), blocks: blocks.concat() })
}

fn percent(chance: &Fraction) -> Span {
    Span::Strong(PRECISION.percent(chance))
}

fn opening(findings: &Findings, budget: &Budget) -> Result<Vec<Block>, Stopped> {
    let (win, first) = (&findings.first.win, game(Variant::first()));
    let six_steps = win_probability(&game(Variant { raven: 6, ..Variant::first() }), budget)?;
    let classic = win_probability(&game(Variant::classic()), budget)?;
    Ok(vec![
        Block::Answer(text![
            "The players beat the raven in ",
            percent(win),
            " of games. The exact chance is ",
            exact(win),
            "."
        ]),
        Block::Paragraph(text![
            "First Orchard is Haba's game for two-year-olds, and everyone plays on the same side. \
             Four trees hold four fruit each, and a raven waits five steps away. A turn is one roll \
             of a die. Four of its faces are colours, which pick a fruit from that tree if any is \
             left. One is a basket, which picks from a tree of the players' choice. The last moves \
             the raven. The players win if they strip the trees before he arrives."
        ]),
        Block::Board(board("start", "The start of First Orchard", &first.start(), |_| {
            String::new()
        })),
        Block::Paragraph(text![
            "No games were simulated for this report. A roll either changes nothing or brings the \
             end nearer, so the chance of winning can be worked back from the last fruit to the \
             first, in whole fractions. The result comes with a certificate, which a separate \
             checker verifies from the rules alone:"
        ]),
        command("ludex orchard solve --certificate orchard.jsonl\nludex check orchard.jsonl"),
        Block::Paragraph(text![
            "Some families play with a sixth raven step, from the end of his path into the \
             orchard, and win ",
            percent(&six_steps),
            " of their games. The classic Orchard for older children, with ten fruit a tree, nine raven steps and \
             two fruit a basket, is won ",
            percent(&classic),
            " of the time.",
        ]),
    ])
}

fn basket(findings: &Findings, budget: &Budget) -> Result<Vec<Block>, Stopped> {
    use Strategy::{Emptiest, Fullest, Optimal, Random, Worst};
    let win = |strategy| win_probability(&game(Variant { strategy, ..Variant::first() }), budget);
    let row = |choice| -> Result<Vec<Text>, Stopped> {
        Ok(vec![strategy(choice).into(), PRECISION.percent(&win(choice)?).into()])
    };
    let rows: Result<Vec<_>, _> =
        [Optimal, Fullest, Random, Emptiest, Worst].into_iter().map(row).collect();
    let stake = Fraction::from(&*findings.first.win - &*win(Worst)?).times(&Fraction::new(100, 1));
    let mut blocks = vec![
        heading("The only decision"),
        Block::Paragraph(text![format!(
            "The basket is the one moment of choice. Using it as well as possible, rather than as \
             badly, wins {} more games in a hundred.",
            stake.decimal(1)
        )]),
        Block::Table(Table::new(
            "The chance of winning under each strategy",
            &["The basket's fruit is", "Win"],
            rows?,
        )),
    ];
    blocks.push(Block::Paragraph(text![
        "A bare tree wastes every roll of its colour, so the natural plan is to keep the trees \
         level. In First Orchard, taking from the fullest tree is ",
        Span::Strong(fullest_tree(&findings.first).to_owned()),
        ". The plan assumes a fair die, though. In a game of two trees, with two faces for the \
         first colour and one for the second, it is ",
        fullest_tree(&findings.weighted),
        ":",
    ]));
    blocks.extend(counterexample(&findings.weighted, PRECISION));
    blocks.push(command("ludex orchard solve --fruit 2,1 --colour-faces 2,1 --raven 3"));
    Ok(blocks)
}

fn length(page: &LengthsPage) -> Vec<Block> {
    let lengths = &page.lengths;
    let soonest = |chances: &[Fraction]| {
        chances.iter().position(|chance| *chance > Fraction::default()).unwrap_or(0)
    };
    vec![
        heading("How long it takes"),
        Block::Paragraph(text![
            "A game lasts ",
            Span::Strong(format!("{} rolls", PRECISION.mean(&lengths.rolls))),
            format!(
                " on average, or {} minutes at {}. The raven can arrive as early as roll {}, while \
                 the players cannot win before roll {}.",
                PRECISION.mean(&page.minutes),
                pace(&page.seconds_per_roll),
                soonest(&lengths.loss_at),
                soonest(&lengths.win_at),
            ),
        ]),
        Block::Figures(page.figures(PRECISION)),
        Block::Chart(page.distribution()),
        Block::Paragraph(text![format!(
            "The chance of outlasting the chart's {} is {}. Meanwhile the trees empty. The next \
             chart follows one of them, drawn at random; a tree keeps whatever it has when the \
             raven arrives.",
            counted(lengths.win_at.len() as u64 - 1, "roll"),
            PRECISION.decimal(&lengths.beyond),
        )]),
        Block::Chart(page.fruit_left()),
        command("ludex orchard lengths --to 45"),
    ]
}

fn tuning(page: &SweepPage) -> Vec<Block> {
    let mut blocks = vec![
        heading("Tuning the game"),
        Block::Paragraph(text![
            "A designer has two dials: the fruit on each tree, and the length of the raven's path. \
             Each setting below is solved exactly, with the basket used as well as it can be."
        ]),
        Block::Chart(page.win_map()),
        Block::Chart(page.duration_map()),
        Block::Paragraph(text![
            "Settings of quite different lengths can be about equally hard. Someone who wants the \
             children to win three games in four can choose by the time they have."
        ]),
    ];
    blocks.extend(page.nearest_table(PRECISION).map(Block::Table));
    blocks.push(command("ludex orchard sweep --fruit 1..8 --raven 1..10 --target 75%"));
    blocks
}
