//! The page of `ludex grundy solve`.

use itertools::Itertools;
use serde::{Serialize, Serializer};

use super::words::{self, board, describe_move};
use super::{cell, figure, game};
use crate::exact::count;
use crate::report::document::proof;
use crate::report::numbers::grouped;
use crate::report::{Block, Document, Page, Pile, Precision, Sheet, Span, Table, Text, text};
use crate::rules::grundy::Rule;
use crate::rules::impartial::{Convention, Outcome, nim_sum};
use crate::solve::grundy::{Method, Move, Solution};

/// The most heaps, and the most moves, that a table shows.
const MOST_ROWS: usize = 20;
/// The most binary digits that get a column each.
const MOST_COLUMNS: u32 = 10;

/// Who wins a sum of heaps, why, and how.
#[derive(Clone, Debug)]
pub struct SolutionPage {
    /// The result.
    pub solution: Solution,
    /// Where its certificate was written, if anywhere.
    pub certificate: Option<String>,
}

impl SolutionPage {
    /// The page for `solution`.
    pub fn new(solution: Solution) -> Self {
        Self { solution, certificate: None }
    }

    fn values(&self) -> Option<&Vec<u64>> {
        if let Method::Values(values) = &self.solution.method { Some(values) } else { None }
    }

    fn answer(&self) -> Text {
        let Solution { outcome, winning_moves, heaps, .. } = &self.solution;
        let how = match (outcome, winning_moves.first()) {
            (Outcome::N, Some(&winning)) => format!(": {}.", describe_move(winning, heaps)),
            (Outcome::N, None) => ", having no move.".to_owned(),
            (Outcome::P, _) => " against best play.".to_owned(),
        };
        text!["The player to move ", Span::Strong(words::fate(*outcome).to_owned()), how]
    }

    /// The values in binary, above their nim-sum.
    pub(super) fn columns(&self) -> Option<Table> {
        let values = self.values().filter(|values| (2..=MOST_ROWS).contains(&values.len()))?;
        let bits = values.iter().max()?.checked_ilog2().unwrap_or(0) + 1;
        let digits = |value: u64| match bits {
            ..=MOST_COLUMNS => (0..bits).rev().map(|bit| (value >> bit & 1).to_string()).collect(),
            _ => vec![format!("{value:0width$b}", width = bits as usize)],
        };
        let weights = match bits {
            ..=MOST_COLUMNS => (0..bits).rev().map(|bit| format!("{}s", 1 << bit)).collect(),
            _ => vec!["In binary".to_owned()],
        };
        let row =
            |name: String, value: u64| [name, value.to_string()].into_iter().chain(digits(value));
        let heaps = self
            .solution
            .heaps
            .iter()
            .zip(values)
            .map(|(heap, &value)| row(heap.to_string(), value).map(Text::from).collect());
        let sum = row("Nim-sum".to_owned(), nim_sum(values))
            .map(|cell| Span::Strong(cell).into())
            .collect();
        Some(Table {
            caption: "Each heap's value in binary. The nim-sum has a 1 under each column with an \
                odd number of 1s."
                .to_owned(),
            header: [vec!["Heap".to_owned(), "Value".to_owned()], weights].concat(),
            rows: heaps.chain([sum]).collect(),
        })
    }

    fn reason(&self) -> String {
        let Some(values) = self.values() else {
            return "Misère play of this game has no nimbers, so the result comes from a search of \
                the plays.".to_owned();
        };
        let sum = nim_sum(values);
        let method = match (self.solution.convention, sum) {
            (Convention::Normal, 0) => {
                "Any move changes that, and the other player can then make it 0 again, all the \
                 way to the last move."
            }
            (Convention::Normal, _) => {
                "A move wins if it makes that 0, since the other player must then change it and \
                 can always be answered."
            }
            (Convention::Misere, _) => {
                "In misère play a move wins if it makes that 0 while leaving some value above 1, \
                 or if it leaves an odd number of 1s and no larger value."
            }
        };
        format!("The nim-sum is {sum}. {method}")
    }

    fn moves(&self) -> Option<Table> {
        let Solution { winning_moves, heaps, truncated, .. } = &self.solution;
        let count = grouped(winning_moves.len() as u64);
        let caption = match winning_moves.len() {
            0 => return None,
            1 => "The only winning move".to_owned(),
            2..=MOST_ROWS => format!("The {count} winning moves"),
            _ => format!(
                "The first {MOST_ROWS} of {}{count} winning moves",
                if *truncated { "over " } else { "" }
            ),
        };
        let row = |&winning: &Move| {
            vec![describe_move(winning, heaps).into(), words::heaps(&winning.played(heaps)).into()]
        };
        Some(Table::new(
            &caption,
            &["Move", "Leaves"],
            winning_moves.iter().take(MOST_ROWS).map(row),
        ))
    }
}

impl Serialize for SolutionPage {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            rule: &'a Rule,
            play: Convention,
            #[serde(with = "count")]
            heaps: Vec<u64>,
            #[serde(with = "count")]
            values: Option<Vec<u64>>,
            outcome: Outcome,
            #[serde(with = "count")]
            nimber: Option<u64>,
            #[serde(with = "count")]
            winning_moves: Vec<Vec<u64>>,
            truncated: bool,
            certificate: &'a Option<String>,
        }
        let solution = &self.solution;
        let fields = Fields {
            rule: &solution.rule,
            play: solution.convention,
            heaps: solution.heaps.clone(),
            values: self.values().cloned(),
            outcome: solution.outcome,
            nimber: solution.nimber,
            winning_moves: solution
                .winning_moves
                .iter()
                .map(|winning| winning.played(&solution.heaps))
                .collect(),
            truncated: solution.truncated,
            certificate: &self.certificate,
        };
        fields.serialize(serializer)
    }
}

impl Page for SolutionPage {
    fn document(&self, _precision: Precision) -> Document {
        let Solution { rule, convention, heaps, nimber, .. } = &self.solution;
        let play = match convention {
            Convention::Normal => "normal: whoever makes the last move wins",
            Convention::Misere => "misère: whoever makes the last move loses",
        };
        let mut figures =
            vec![game(rule), figure("Play", play), figure("Heaps", words::heaps(heaps))];
        figures.extend(nimber.map(|nimber| figure("Nimber", nimber.to_string())));
        figures.extend(proof(&self.certificate));
        let mut blocks = vec![Block::Answer(self.answer()), Block::Figures(figures)];
        if heaps.len() <= MOST_ROWS && heaps.iter().all(|&heap| heap <= Pile::MAX_DRAWN.into()) {
            blocks.push(Block::Board(board("heaps", "The heaps", heaps)));
        }
        blocks.extend(self.columns().map(Block::Table));
        blocks.push(Block::Paragraph(self.reason().into()));
        blocks.extend(self.moves().map(Block::Table));
        Document { title: format!("A position of {}", words::name(rule)), blocks }
    }

    /// A row for each winning move, or one without a move if there is none.
    fn sheet(&self, _precision: Precision) -> Sheet {
        let Solution { outcome, nimber, winning_moves, heaps, .. } = &self.solution;
        let row = |winning: Option<&Move>| {
            let leaves = winning.map(|winning| winning.played(heaps).iter().join(" "));
            let (heap, take) = winning.map(|winning| (winning.heap, winning.take())).unzip();
            vec![format!("{outcome:?}"), cell(*nimber), cell(heap), cell(take), cell(leaves)]
        };
        let moves = winning_moves.iter().map(Some).pad_using(1, |_| None);
        Sheet::new(&["outcome", "nimber", "heap", "take", "leaves"], moves.map(row))
    }
}
