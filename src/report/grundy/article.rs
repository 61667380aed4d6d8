//! The report on Nim and the Sprague-Grundy theorem. Every result in it is computed.

use itertools::Itertools;

use super::words::{self, board, describe_move, describe_rule, fate};
use super::{SolutionPage, TablePage, claims};
use crate::budget::{Budget, Stopped};
use crate::report::document::{command, heading, published_claims};
use crate::report::numbers::grouped;
use crate::report::{Block, Document, Span, Table, Text, text};
use crate::rules::grundy::{Period, Rule};
use crate::rules::impartial::Convention::{self, Misere, Normal};
use crate::solve::grundy::{Finding, Solution, period, solve};

const SOURCE: &str = "\
A French article introduces the Sprague-Grundy theorem through Marienbad. Its claims are restated \
here and tested, in normal play unless they say otherwise.";

pub(super) const MARIENBAD: [u64; 4] = [1, 3, 5, 7];
/// A position in which the two ways of ending call for different moves.
pub(super) const ENDING: [u64; 4] = [1, 1, 1, 5];

pub(super) fn rule(notation: &str) -> Rule {
    notation.parse().expect("the report's rules are valid")
}

pub(super) fn nim(
    heaps: &[u64],
    convention: Convention,
    budget: &Budget,
) -> Result<Solution, Stopped> {
    solve(&Rule::Nim, heaps, convention, budget)
}

/// The period of a game that is known to have one.
pub(super) fn proved(rule: &Rule, budget: &Budget) -> Result<Period, Stopped> {
    match period(rule, Some(1 << 27), budget).values {
        Finding::Periodic(period) => Ok(period),
        Finding::Undecided { stopped, .. } => Err(stopped),
        other => unreachable!("{rule} is {other:?}"),
    }
}

/// Every position that is no larger than Marienbad's start in any row.
pub(super) fn positions() -> impl Iterator<Item = Vec<u64>> {
    MARIENBAD.iter().map(|&row| 0..=row).multi_cartesian_product()
}

/// The winning moves in words.
pub(super) fn advice(solution: &Solution) -> String {
    match solution.winning_moves.as_slice() {
        [] => "none".to_owned(),
        moves => moves.iter().map(|&winning| describe_move(winning, &solution.heaps)).join("; or "),
    }
}

/// The report on Nim and its relatives.
///
/// # Errors
/// [`Stopped`] if the budget runs out.
pub fn article(budget: &Budget) -> Result<Document, Stopped> {
    let blocks = [
        marienbad(budget)?,
        misere(budget)?,
        subtraction(budget)?,
        octal(budget)?,
        published_claims(SOURCE, claims::verdicts(budget)?),
    ];
    Ok(Document { title: "Nim and its relatives, exactly".to_owned(), blocks: blocks.concat() })
}

fn marienbad(budget: &Budget) -> Result<Vec<Block>, Stopped> {
    let (normal, misere) = (nim(&MARIENBAD, Normal, budget)?, nim(&MARIENBAD, Misere, budget)?);
    let reply = nim(&[1, 3, 5, 5], Normal, budget)?;
    let mut blocks = vec![
        Block::Answer(text![
            "In the game of Marienbad, whoever starts ",
            Span::Strong(fate(misere.outcome).to_owned()),
            format!(
                " against best play. If the last match wins instead, whoever starts {}{}.",
                if normal.outcome == misere.outcome { "still " } else { "" },
                fate(normal.outcome)
            )
        ]),
        Block::Paragraph(text![
            "Two players take turns to remove any number of matches from one row. That is Nim. In \
             normal play the last match wins; in misère play, as in the film that named this \
             layout, it loses."
        ]),
        Block::Board(board("marienbad", "Marienbad", &MARIENBAD)),
        heading("Normal play"),
        Block::Paragraph(text![
            "Give each position a Grundy value: the least whole number that none of its options \
             has. A position of value 0 is lost for the player to move. By the Sprague-Grundy \
             theorem, the value of several heaps is the nim-sum of theirs, which adds in binary \
             without carrying. In Nim a heap's value is its size."
        ]),
    ];
    blocks.extend(SolutionPage::new(normal).columns().map(Block::Table));
    blocks.push(Block::Paragraph(text![
        "Suppose that the first player takes 2 from the row of 7. The nim-sum becomes ",
        Span::Strong(reply.nimber.unwrap_or(0).to_string()),
        format!(", and the way to make it 0 again is to {}.", advice(&reply))
    ]));
    blocks.push(command("ludex grundy solve nim 1 3 5 5"));
    Ok(blocks)
}

fn misere(budget: &Budget) -> Result<Vec<Block>, Stopped> {
    let (mut all, mut outcomes, mut moves) = (0, 0, 0);
    for heaps in positions() {
        let (normal, misere) = (nim(&heaps, Normal, budget)?, nim(&heaps, Misere, budget)?);
        all += 1;
        outcomes += u64::from(normal.outcome != misere.outcome);
        moves += u64::from(normal.winning_moves != misere.winning_moves);
    }
    let row = |heaps: &[u64]| {
        let advise = |convention| Ok(advice(&nim(heaps, convention, budget)?).into());
        Ok(vec![words::heaps(heaps).into(), advise(Normal)?, advise(Misere)?])
    };
    let rows: Vec<_> = [&MARIENBAD[..], &[1, 3, 5, 5], &ENDING, &[1, 1, 2], &[1, 1, 1]]
        .into_iter()
        .map(row)
        .collect::<Result<_, Stopped>>()?;
    Ok(vec![
        heading("Misère play"),
        Block::Paragraph(text![
            "Bouton showed that the film's rule changes only the end. Play as before until a move \
             would leave no row of two or more, and then leave an odd number of single matches. ",
            format!(
                "Of the {all} ways that the four rows can stand, the winner changes in {outcomes} \
                 and the winning moves in {moves}."
            )
        ]),
        Block::Table(Table::new("Winning moves", &["Rows", "Normal play", "Misère play"], rows)),
        command("ludex grundy solve nim 1 1 1 5 --misere\nludex grundy play"),
    ])
}

fn periods(caption: &str, rules: &[&str], budget: &Budget) -> Result<Block, Stopped> {
    let row = |notation: &&str| {
        let rule = rule(notation);
        let period = proved(&rule, budget)?;
        let figures =
            [period.preperiod, period.period, rule.values_that_prove(period).unwrap_or(0)];
        Ok([Span::Code(words::name(&rule)).into()]
            .into_iter()
            .chain(figures.map(|figure| Text::from(grouped(figure))))
            .collect())
    };
    let rows: Vec<_> = rules.iter().map(row).collect::<Result<_, Stopped>>()?;
    Ok(Block::Table(Table::new(
        caption,
        &["Game", "Preperiod", "Period", "Values in the proof"],
        rows,
    )))
}

fn subtraction(budget: &Budget) -> Result<Vec<Block>, Stopped> {
    let small = rule("sub:1,2,3");
    let twenty = [Normal, Misere].map(|convention| solve(&small, &[20], convention, budget));
    let [normal, misere] = twenty;
    let (normal, misere) = (normal?, misere?);
    let mut blocks = vec![
        heading("Take 1, 2 or 3"),
        Block::Paragraph(text![
            "If a move may take only 1, 2 or 3, the values repeat with period ",
            Span::Strong(proved(&small, budget)?.period.to_string()),
            format!(
                ". From a heap of 20 the first player {} in normal play. In misère play the first \
                 player {}: {}.",
                fate(normal.outcome),
                fate(misere.outcome),
                advice(&misere)
            )
        ]),
    ];
    blocks.extend(TablePage::new(&small, 19, budget)?.values().map(Block::Table));
    let sets = [
        "sub:1,3,4",
        "sub:2,5,7",
        "sub:2,4,7",
        "sub:13,18,32",
        "sub:200,401,601",
        "sub:11,28,32,49,60",
    ];
    blocks.extend([
        Block::Paragraph(text![
            "Every finite set of amounts gives values that repeat in the end, because a value \
             depends only on the last few. How soon they do is hard to foresee."
        ]),
        periods("Least periods of some subtraction games", &sets, budget)?,
        command("ludex grundy period sub:2,5,7 --certificate proof.jsonl"),
    ]);
    Ok(blocks)
}

fn octal(budget: &Budget) -> Result<Vec<Block>, Stopped> {
    let (kayles, officers) = (rule("kayles"), rule("officers"));
    let codes =
        ["kayles", "dawson", "0.07", "0.165", "0.356", "0.127", "0.16", "0.56", "0.376", "0.354"];
    let searched = 1 << 16;
    let open = match period(&officers, Some(searched), budget).values {
        Finding::Periodic(period) => format!("has period {}", period.period),
        Finding::Undecided { stopped: Stopped::NoPeriod { .. }, .. } => {
            format!("has none that the heaps up to {} prove", grouped(searched))
        }
        Finding::Undecided { stopped, .. } => return Err(stopped),
        other => unreachable!("Officers is {other:?}"),
    };
    let mut blocks = vec![
        heading("Octal games"),
        Block::Paragraph(text![
            format!("In Kayles a move is to {}. ", describe_rule(&kayles)),
            "Guy and Smith named such games by octal codes, and showed how a long enough stretch \
             of repeating values proves a period for ever. Each period here is proved that way, \
             from values computed for this report."
        ]),
    ];
    blocks.extend(TablePage::new(&kayles, 167, budget)?.chart("kayles").map(Block::Chart));
    blocks.push(periods("Least periods of classic octal games", &codes, budget)?);
    blocks.push(Block::Paragraph(text![
        "Nobody knows whether every such game has a period. ",
        format!(
            "Officers, where a move is to {}, {open}. The chart is darker where more heaps fall.",
            describe_rule(&officers)
        )
    ]));
    blocks.extend(TablePage::new(&officers, searched, budget)?.chart("officers").map(Block::Chart));
    blocks.push(command("ludex grundy period 0.354\nludex grundy table officers --to 65536"));
    Ok(blocks)
}
