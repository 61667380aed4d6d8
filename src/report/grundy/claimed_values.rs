//! The page of `ludex grundy verify --values`.

use serde::{Serialize, Serializer};

use super::words::{self, describe_move};
use super::{Figure, cell, figure, game, judgement};
use crate::exact::count;
use crate::input::values::Claims;
use crate::report::document::proof;
use crate::report::numbers::{counted, grouped, listed};
use crate::report::{Block, Document, Page, Precision, Sheet, Span, Table, Text, text};
use crate::rules::grundy::Rule;
use crate::solve::grundy::{Comparison, Likeness, Meaning, Mismatch, Move};

/// How a file of claimed values fared.
#[derive(Clone, Debug)]
pub struct ComparisonPage {
    /// The result.
    pub comparison: Comparison,
    /// What the file claims.
    pub claims: Claims,
    /// Where a certificate of the true table was written, if anywhere.
    pub certificate: Option<String>,
}

impl ComparisonPage {
    /// The page for the `comparison` of `claims`.
    pub fn new(comparison: Comparison, claims: Claims) -> Self {
        Self { comparison, claims, certificate: None }
    }

    /// The verdict as a sentence, without its first word.
    pub fn finding(&self) -> String {
        let Comparison { checked, first_mismatch, meaning, .. } = &self.comparison;
        let noun = if *meaning == Meaning::Values { "value" } else { "outcome" };
        match first_mismatch {
            None if *checked == 1 => format!("the one {noun} is right"),
            None => format!("all {} are right", counted(*checked, noun)),
            Some(Mismatch { heap, actual, claimed, .. }) => {
                let word = |number: &u64| match (meaning, number) {
                    (Meaning::Wins, 0) => "P".to_owned(),
                    (Meaning::Wins, 1) => "N".to_owned(),
                    _ => number.to_string(),
                };
                format!(
                    "heap {} has the {noun} {}, but the file says {}",
                    grouped(*heap),
                    word(actual),
                    word(claimed)
                )
            }
        }
    }

    /// How the file was read, so that a misreading would show.
    fn reading(&self) -> Vec<Figure> {
        let Claims { entries, is_numbered, heap_column, column, ignored_lines } = &self.claims;
        let heap = |entry: Option<&(u64, u64)>| grouped(entry.map_or(0, |entry| entry.0));
        let source =
            column.as_ref().map_or(String::new(), |column| format!(", from the column “{column}”"));
        let numbering = match (is_numbered, heap_column) {
            (true, Some(column)) => format!("in the column “{column}”"),
            (true, None) => "as the file numbers them".to_owned(),
            (false, _) => "in order".to_owned(),
        };
        let count = counted(entries.len() as u64, "number");
        let heaps = match entries.len() {
            1 => format!("heap {}", heap(entries.first())),
            _ => format!(
                "the heaps {} to {} {numbering}",
                heap(entries.first()),
                heap(entries.last())
            ),
        };
        let read = format!("{count}{source}, for {heaps}");
        let ignored = match ignored_lines.as_slice() {
            [] => None,
            [line] => Some(format!("line {line}, as a title or note")),
            lines @ [_, _, _, _, _, _, ..] => {
                Some(format!("{} of titles or notes", counted(lines.len() as u64, "line")))
            }
            lines => Some(format!("lines {}, as titles or notes", listed(lines))),
        };
        [figure("Read", read)]
            .into_iter()
            .chain(ignored.map(|lines| figure("Left out", lines)))
            .collect()
    }

    fn likeness(&self) -> Option<Text> {
        let Likeness { shift, meaning } = self.comparison.likeness?;
        let kind = match meaning {
            _ if meaning == self.comparison.meaning => None,
            Meaning::Values => None,
            Meaning::Wins => Some("as a table of outcomes, with 1 where the player to move wins"),
            Meaning::Losses => {
                Some("as a table of outcomes, with 1 where the player to move loses")
            }
        };
        let shift = match shift {
            0 => None,
            1.. => Some("shifted by one, since each number belongs to the next heap"),
            _ => Some("shifted by one, since each number belongs to the heap before"),
        };
        let first = self.claims.entries.first()?.0;
        let remedy = match self.comparison.likeness? {
            Likeness { shift: shift @ (-1 | 1), meaning } if meaning == self.comparison.meaning => {
                first.checked_add_signed(shift.into()).map(|start| {
                    text![
                        format!(" If it starts at heap {start}, say so with "),
                        Span::Code(format!("--start {start}")),
                        "."
                    ]
                })
            }
            Likeness { shift: 0, meaning: Meaning::Wins } => {
                Some(text![" To check it as one, add ", Span::Code("--outcomes".into()), "."])
            }
            _ => None,
        };
        Some(text![
            format!(
                "The whole table would be right {}.",
                [kind, shift].into_iter().flatten().collect::<Vec<_>>().join(", and ")
            ),
            remedy.unwrap_or_default()
        ])
    }
}

/// The options of the mismatched heap, and their mex.
fn options(mismatch: &Mismatch, meaning: Meaning) -> Vec<Block> {
    let Mismatch { heap, claimed, actual, options, is_complete } = mismatch;
    let name = format!("heap {}", grouped(*heap));
    if options.is_empty() {
        let reason = format!("There is no move from {name}, so its Grundy value is 0.");
        return is_complete.then(|| Block::Paragraph(reason.into())).into_iter().collect();
    }
    let row = |&(option, value): &(Move, u64)| {
        vec![
            describe_move(option, &[]).into(),
            words::heaps(&option.played(&[])).into(),
            value.to_string().into(),
        ]
    };
    let caption = match is_complete {
        true => format!("The options of {name}"),
        false => format!("Options of {name}, one for each of the lowest values"),
    };
    let has = |wanted: u64| options.iter().any(|(_, value)| *value == wanted);
    let reason = match meaning {
        Meaning::Values if claimed < actual => format!(
            "Their mex, the least value that none of them has, is {actual}. One of them has \
             {claimed}."
        ),
        Meaning::Values => {
            format!("Their mex, the least value that none of them has, is {actual}.")
        }
        _ if has(0) => "One of them has the value 0, so the player to move wins.".to_owned(),
        _ => "None of them has the value 0, so the player to move loses.".to_owned(),
    };
    vec![
        Block::Table(Table::new(&caption, &["Move", "Leaves", "Value"], options.iter().map(row))),
        Block::Paragraph(reason.into()),
    ]
}

impl Serialize for ComparisonPage {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Wrong {
            #[serde(with = "count")]
            heap: u64,
            #[serde(with = "count")]
            claimed: u64,
            #[serde(with = "count")]
            actual: u64,
        }
        #[derive(Serialize)]
        struct Fields<'a> {
            rule: &'a Rule,
            holds: bool,
            checked: u64,
            mismatches: u64,
            first_mismatch: Option<Wrong>,
            right_as: Option<Likeness>,
            ignored_lines: &'a [u32],
            certificate: &'a Option<String>,
        }
        let Comparison { rule, checked, mismatches, first_mismatch, likeness, .. } =
            &self.comparison;
        let fields = Fields {
            rule,
            holds: first_mismatch.is_none(),
            checked: *checked,
            mismatches: *mismatches,
            first_mismatch: first_mismatch
                .as_ref()
                .map(|&Mismatch { heap, claimed, actual, .. }| Wrong { heap, claimed, actual }),
            right_as: *likeness,
            ignored_lines: &self.claims.ignored_lines,
            certificate: &self.certificate,
        };
        fields.serialize(serializer)
    }
}

impl Page for ComparisonPage {
    fn document(&self, _precision: Precision) -> Document {
        let Comparison { rule, checked, mismatches, first_mismatch, meaning, .. } =
            &self.comparison;
        let mut figures = [vec![game(rule)], self.reading()].concat();
        let is_cut_short = *checked < self.claims.entries.len() as u64;
        let wrong = format!(
            "{} of {}{}",
            grouped(*mismatches),
            grouped(*checked),
            if is_cut_short { " that were checked within the limits" } else { "" }
        );
        figures.extend((*mismatches > 0).then(|| figure("Wrong", wrong)));
        figures.extend(proof(&self.certificate));
        let mut blocks = vec![judgement(first_mismatch.is_none(), &self.finding())];
        blocks.extend(self.likeness().map(Block::Paragraph));
        blocks.push(Block::Figures(figures));
        blocks.extend(first_mismatch.iter().flat_map(|mismatch| options(mismatch, *meaning)));
        Document { title: "Claimed Grundy values".to_owned(), blocks }
    }

    fn sheet(&self, _precision: Precision) -> Sheet {
        let Comparison { rule, checked, mismatches, first_mismatch, .. } = &self.comparison;
        let wrong = first_mismatch.as_ref().map(|wrong| [wrong.heap, wrong.claimed, wrong.actual]);
        let row = [
            rule.to_string(),
            wrong.is_none().to_string(),
            checked.to_string(),
            mismatches.to_string(),
        ];
        let row = row.into_iter().chain((0..3).map(|part| cell(wrong.map(|wrong| wrong[part]))));
        Sheet::new(
            &["rule", "holds", "checked", "mismatches", "heap", "claimed", "actual"],
            [row.collect()],
        )
    }
}
