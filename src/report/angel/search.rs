//! The page of `ludex angel search`.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Serialize;

use super::pictures::{closed, picture, replayed};
use super::{BOUNDED, difference, powers, replay};
use crate::report::document::{cell, figure};
use crate::report::numbers::{counted, grouped, listed};
use crate::report::{Block, Document, Page, Precision, Sheet, Span, Table, Text, text};
use crate::rules::angel::{Chase, Count};
use crate::solve::angel::{Angel, Finding, Search};

/// What a bounded search of the runner's walks found.
#[derive(Clone, Debug, Serialize)]
pub struct SearchPage {
    /// The result.
    #[serde(flatten)]
    pub search: Search,
    /// The failures of each claim, unless it is not exercised.
    failures: BTreeMap<&'static str, Option<u64>>,
}

impl SearchPage {
    /// The page of `search`.
    pub fn new(search: Search) -> Self {
        let failures =
            |finding: &Finding| (finding.key(), (finding.tested > 0).then_some(finding.failures));
        Self { failures: search.findings.iter().map(failures).collect(), search }
    }

    /// What fails although the proof says that it holds, if anything does.
    pub fn complaint(&self) -> Option<String> {
        let claims = self.search.refutations().map(claim).collect_vec();
        (!claims.is_empty())
            .then(|| format!("the proof is wrong: a play breaks {}", listed(claims)))
    }

    fn answer(&self) -> Text {
        let search = &self.search;
        let turns = counted(search.turns.len() as u64, "turn");
        let found = match (self.complaint(), search.turned_back()) {
            _ if search.turns.is_empty() => text!["no turn was searched in full."],
            (Some(complaint), _) => {
                text![format!("Within {turns}, "), Span::Strong(complaint), "."]
            }
            (None, 0) => text![
                format!("Within {turns}, "),
                Span::Strong("no nice devil turns the runner back".into()),
                "."
            ],
            (None, plays) => text![
                format!("Within {turns}, the runner is turned back on "),
                Span::Strong(counted(plays, "walk")),
                "."
            ],
        };
        match search.undecided {
            Some(_) => {
                text![Span::Strong(format!("Undecided at depth {}.", search.depth)), " ", found]
            }
            None => found,
        }
    }
}

/// What a claim is called in a sentence.
fn claim(finding: &Finding) -> String {
    finding.inequality.map_or("the cone invariant".to_owned(), |inequality| inequality.to_string())
}

/// How a claim fared, in a table.
pub(super) fn result(finding: &Finding) -> Text {
    match (finding.tested, finding.failures) {
        (0, _) => "not exercised".into(),
        (_, 0) => "holds".into(),
        (_, failures) => Span::Strong(format!("fails on {}", grouped(failures))).into(),
    }
}

/// The name and statement of a claim, in a table.
fn stated(finding: &Finding) -> Text {
    let stated =
        finding.inequality.map(|inequality| format!("{inequality}: {}", inequality.statement()));
    stated.unwrap_or("Cone: Y - X - 1 ≥ m - 2u".to_owned()).into()
}

fn numbers(count: Count) -> String {
    listed(
        Count::LETTERS
            .iter()
            .zip(count.values())
            .map(|(letter, value)| format!("{letter} = {value}")),
    )
}

/// The smallest play on which a claim fails: in words, drawn, and as a command.
pub(super) fn failure(file_name: &str, chase: Chase, finding: &Finding) -> Vec<Block> {
    let Some(witness) = &finding.witness else { return Vec::new() };
    let game = replayed(Angel::Runner, chase, &witness.burns);
    let title = format!("The smallest play that breaks {} ({})", claim(finding), difference(chase));
    let counts = witness.count.map(|count| format!(", with {}", numbers(count)));
    vec![
        Block::Squares(
            closed(file_name, title, &game).unwrap_or_else(|| picture(file_name, &game)),
        ),
        Block::Paragraph(text![
            "By the plain rules its walk is ",
            Span::Code(witness.walk.to_string()),
            cell(counts),
            "."
        ]),
        replay(Angel::Runner, chase, &witness.burns),
    ]
}

impl Page for SearchPage {
    fn document(&self, _precision: Precision) -> Document {
        let search = &self.search;
        let mut blocks = vec![Block::Answer(self.answer())];
        if !search.turns.is_empty() {
            let turns = (1u32..).zip(&search.turns).map(|(turn, walks)| {
                let counts = [turn.into(), walks.walks, walks.turned_back.into()].map(grouped);
                counts.into_iter().chain([walks.min_y.to_string()]).map_into().collect()
            });
            let claims = search.findings.iter().map(|finding| {
                let claimed = if finding.must_hold { "yes" } else { "no" };
                vec![
                    stated(finding),
                    claimed.into(),
                    grouped(finding.tested).into(),
                    result(finding),
                ]
            });
            let caption =
                "The cone is tested on every step, and the rest on every turned-back play";
            blocks.extend([
                Block::Figures(vec![figure("Game", powers(search.chase))]),
                Block::Table(Table::new(
                    "By turn",
                    &["Turn", "Walks alive", "Turned back", "Lowest row"],
                    turns,
                )),
                Block::Table(Table::new(
                    caption,
                    &["Claim", "Must hold", "Tested on", "Result"],
                    claims,
                )),
            ]);
            let name = |finding: &Finding| format!("breaks-{}", finding.key());
            blocks.extend(
                search
                    .findings
                    .iter()
                    .flat_map(|finding| failure(&name(finding), search.chase, finding)),
            );
            blocks.push(Block::Paragraph(BOUNDED.into()));
        }
        Document { title: "The runner against every nice devil".to_owned(), blocks }
    }

    fn sheet(&self, _precision: Precision) -> Sheet {
        let rows = (1u32..).zip(&self.search.turns).map(|(turn, walks)| {
            vec![
                turn.to_string(),
                walks.walks.to_string(),
                walks.turned_back.to_string(),
                walks.min_y.to_string(),
            ]
        });
        Sheet::new(&["turn", "walks", "turned_back", "min_y"], rows)
    }
}
