//! The page of `ludex orchard solve`.

use itertools::Itertools;
use serde::Serialize;

use super::{MAX_TREES_SHOWN, board, rules};
use crate::exact::{Figure, Fraction};
use crate::report::document::proof;
use crate::report::numbers::{gap, listed};
use crate::report::{
    Block, Document, Page, Precision, Sheet, Span, Standing, Table, Text, Verdict, text,
};
use crate::rules::orchard::Strategy;
use crate::solve::orchard::{Choice, Counterexample, Odds};

/// The chance of winning, and whether it is what was expected.
#[derive(Clone, Debug, Serialize)]
pub struct OddsPage {
    /// The result.
    #[serde(flatten)]
    pub odds: Odds,
    /// The figure that it was checked against, if any.
    pub expectation: Option<Expectation>,
    /// Where its certificate was written, if anywhere.
    pub certificate: Option<String>,
}

/// A figure for the chance of winning, and whether it is right.
#[derive(Clone, Debug, Serialize)]
pub struct Expectation {
    /// The figure.
    pub expected: Figure,
    /// Whether it describes the chance of winning.
    pub holds: bool,
}

impl OddsPage {
    /// The page for `odds`, checked against `expected` if that is given.
    pub fn new(odds: Odds, expected: Option<Figure>) -> Self {
        let check =
            |expected: Figure| Expectation { holds: expected.describes(&odds.win), expected };
        Self { expectation: expected.map(check), certificate: None, odds }
    }
}

impl Page for OddsPage {
    fn document(&self, precision: Precision) -> Document {
        let odds = &self.odds;
        let mut blocks =
            vec![Block::Answer(text!["Win probability: ", precision.probability(&odds.win)])];
        if let Some(expectation) = &self.expectation {
            blocks.push(Block::Verdicts(vec![expectation.verdict(&odds.win)]));
        }
        let mut figures = rules(&odds.rules);
        if odds.rules.has_basket() && odds.rules.strategy != Strategy::Optimal {
            figures.push(("Optimal".to_owned(), precision.probability(&odds.optimal_win)));
        }
        figures.extend(proof(&self.certificate));
        blocks.push(Block::Figures(figures));
        if odds.rules.has_basket() {
            blocks.push(choices(odds, precision));
            if (2..=MAX_TREES_SHOWN).contains(&odds.best_basket.len()) {
                let trees = odds.best_basket.iter().join(", then tree ");
                let basket = format!("With optimal play, the basket takes from tree {trees}.");
                blocks.push(Block::Paragraph(basket.into()));
            }
            blocks.push(Block::Paragraph(advice(odds, precision)));
            blocks.extend(counterexample(odds, precision));
        }
        Document { title: "Orchard: the chance of winning".to_owned(), blocks }
    }

    fn sheet(&self, precision: Precision) -> Sheet {
        let row =
            |position: String, win: &Fraction| vec![position, win.to_string(), precision.data(win)];
        let choices = self.odds.choices.iter();
        let choices =
            choices.map(|choice| row(format!("basket: tree {}", choice.tree), &choice.win));
        let rows = [row("start".to_owned(), &self.odds.win)].into_iter().chain(choices);
        Sheet::new(&["position", "win", "win_decimal"], rows)
    }
}

impl Expectation {
    fn verdict(&self, win: &Fraction) -> Verdict {
        let Self { expected, holds } = self;
        let finding = match (holds, expected.is_exact()) {
            (true, true) => "It is exactly that.".to_owned(),
            (true, false) => "It rounds to that.".to_owned(),
            (false, false) => format!("To that many digits it is {}.", expected.restate(win)),
            (false, true) => "That is not its exact value. To allow for rounding, give a \
                              percentage or a decimal."
                .to_owned(),
        };
        let expected = Span::Exact(expected.to_string());
        let claim = text!["The win probability was expected to be ", expected, "."];
        Verdict { claim, standing: Standing::of(*holds), finding: finding.into() }
    }
}

/// What each tree is worth to a basket rolled now, unless they are all worth the same.
fn choices(odds: &Odds, precision: Precision) -> Block {
    let (Odds { choices, best_trees, .. }, basket) = (odds, odds.rules.basket);
    let is_best = |choice: &Choice| best_trees.contains(&choice.tree);
    if choices.iter().all(is_best) {
        let worth = precision.percent(&choices[0].win);
        let trees = if choices.len() == 1 { "the one tree with fruit" } else { "any tree" };
        let advice = format!("If a basket is rolled now, taking from {trees} is worth {worth}.");
        return Block::Paragraph(advice.into());
    }
    let best = &choices.iter().find(|choice| is_best(choice)).unwrap_or(&choices[0]).win;
    let remark = |choice: &Choice| match is_best(choice) {
        true => Span::Strong("best".into()).into(),
        false if precision.percent(&choice.win) == precision.percent(best) => {
            format!("{} less", gap(best, &choice.win)).into()
        }
        false => Text::default(),
    };
    let row = |choice: &Choice| {
        vec![
            format!("tree {}", choice.tree).into(),
            odds.rules.fruit[choice.tree - 1].to_string().into(),
            precision.percent(&choice.win).into(),
            remark(choice),
        ]
    };
    let first = if basket > 1 { " first" } else { "" };
    let trees = listed(best_trees.iter().take(MAX_TREES_SHOWN)).replace(" and ", " or ");
    let mut caption = format!("If a basket is rolled now, take{first} from tree {trees}.");
    if odds.rules.strategy != Strategy::Optimal {
        caption += " Later picks follow the strategy.";
    }
    if choices.len() > MAX_TREES_SHOWN {
        caption += " CSV and JSON have every tree.";
    }
    let rows = choices.iter().take(MAX_TREES_SHOWN).map(row);
    Block::Table(Table::new(&caption, &["Take from", "Fruit", "Then win", ""], rows))
}

/// Whether the fullest tree is always best, in words.
pub(super) fn fullest_tree(odds: &Odds) -> &'static str {
    if odds.fullest_is_optimal { "optimal in every position" } else { "not always optimal" }
}

fn advice(odds: &Odds, precision: Precision) -> Text {
    let mut advice =
        format!("In this game, taking from the fullest tree is {}.", fullest_tree(odds));
    if let Some(Counterexample { fullest, best, tie, .. }) = &odds.counterexample {
        if *tie {
            advice +=
                " Only ties are at fault: among equally full trees, the first may not be best.";
        }
        if precision.percent(&fullest.win) == precision.percent(&best.win) {
            let gap = gap(&best.win, &fullest.win);
            advice += &format!(" In the position below it gives up a probability of {gap}.");
        }
    }
    advice.into()
}

/// A position where the fullest tree is not best, if there is one.
pub(super) fn counterexample(odds: &Odds, precision: Precision) -> Option<Block> {
    let Counterexample { position, fullest, best, .. } = odds.counterexample.as_ref()?;
    let note = |tree: usize| {
        let notes = [(fullest, "fullest"), (best, "best")].into_iter();
        let notes = notes.filter(|(choice, _)| choice.tree == tree);
        notes
            .map(|(choice, role)| format!("{role}: wins {}", precision.percent(&choice.win)))
            .collect()
    };
    let title =
        format!("A basket with {} fruit to choose, and optimal play afterwards", position.picks);
    Some(Block::Board(board("counterexample", &title, position, note)))
}
