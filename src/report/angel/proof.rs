//! The page of `ludex angel prove`.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::pictures::shape;
use super::search::{failure, result};
use super::steps::steps;
use super::{BOUNDED, difference, powers};
use crate::check::Checked;
use crate::check::angel::proof::{Claim, Counterexample, Rules};
use crate::report::document::{Figure, figure, heading, proof};
use crate::report::numbers::{grouped, listed};
use crate::report::render::words;
use crate::report::{Block, Document, Page, Precision, Sheet, Span, Standing, Table, Text, text};
use crate::rules::angel::{Body, Inequality};
use crate::solve::angel::{Proof, Search};

/// What the letters of the inequalities stand for.
pub(super) const LETTERS: &str = "\
Suppose that the runner is turned back on turn t. Swap the half-plane for a column of N squares, \
as high as the highest burn, and let the runner finish its tour. The body that it goes round has s \
squares, of which p pairs share a side, and the tour paints e sides.";

/// The proof, step by step.
#[derive(Clone, Debug, Serialize)]
pub struct ProofPage {
    /// What was computed.
    #[serde(flatten)]
    pub proof: Proof,
    steps: Vec<Step>,
    /// Where its certificate was written, if anywhere.
    pub certificate: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
struct Step {
    claim: String,
    standing: Standing,
    finding: String,
}

impl ProofPage {
    /// The page of `proof`, which has no certificate yet.
    pub fn new(proof: Proof) -> Self {
        let steps = steps(&proof).into_iter().map(|verdict| Step {
            claim: words(&verdict.claim),
            standing: verdict.standing,
            finding: words(&verdict.finding),
        });
        Self { steps: steps.collect(), proof, certificate: None }
    }

    /// Why the proof fails, if it does.
    pub fn complaint(&self) -> Option<String> {
        let complaint = match (self.proof.is_refuted(), self.proof.linear.contradiction) {
            (true, _) => "a step marked wrong has a counterexample",
            (false, false) => "as printed, the four inequalities can all hold",
            (false, true) => return None,
        };
        Some(complaint.to_owned())
    }
}

/// How each claim fares in the real game and in each control.
pub(super) fn table(proof: &Proof) -> Table {
    let games = proof.real_game.iter().take(1).chain(&proof.controls).collect_vec();
    let row = |name: Text, cell: &dyn Fn(&Search) -> Text| {
        [name].into_iter().chain(games.iter().map(|game| cell(game))).collect_vec()
    };
    let head = [
        row("Pace".into(), &|game| game.chase.pace.to_string().into()),
        row("Turns".into(), &|game| game.depth.to_string().into()),
        row("Plays turned back".into(), &|game| grouped(game.turned_back()).into()),
    ];
    let claims = games[0].findings.iter().enumerate().map(|(place, finding)| {
        let name =
            finding.inequality.map_or("Cone".to_owned(), |inequality| inequality.to_string());
        row(name.into(), &|game| result(&game.findings[place]))
    });
    Table {
        caption: "Each inequality is tested on every turned-back play, and the cone on every step"
            .to_owned(),
        header: ["Game".to_owned()]
            .into_iter()
            .chain(games.iter().map(|game| difference(game.chase)))
            .collect(),
        rows: head.into_iter().chain(claims).collect(),
    }
}

/// The smallest polyomino on which `[3]` as printed fails, if one was found.
pub(super) fn misprint(proof: &Proof) -> Option<Block> {
    let squares = proof.shapes.finding(Inequality::JoinedAsPrinted)?.witness.as_ref()?;
    let body = Body::polyomino(squares)?;
    let title = format!(
        "The printed [3] says p ≤ s - 1, but here s = {} and p = {}",
        body.count.squares, body.count.shared
    );
    Some(Block::Squares(shape("misprint", &title, &body)))
}

impl Page for ProofPage {
    fn document(&self, _precision: Precision) -> Document {
        let answer = match self.complaint() {
            Some(complaint) => text![Span::Strong("No proof:".into()), format!(" {complaint}.")],
            None => text![
                "With [3] corrected, ",
                Span::Strong("the four inequalities contradict each other".into()),
                "."
            ],
        };
        let introduction = "The runner keeps its left hand on a wall: the half-plane x < 0 and \
                            whatever is burnt. It and its counting are Máthé's, though the article \
                            credits Kloster. ";
        let reading = format!(
            "Only a step marked proved is proved here. One marked checked held in every case up to \
             the bound given. {BOUNDED} A certificate covers the last sum and the counterexamples; \
             the searches are rerun, not certified."
        );
        let mut blocks =
            vec![Block::Answer(answer), Block::Paragraph(text![introduction, LETTERS])];
        let control = &self.proof.controls[0];
        blocks.extend(failure("closed", control.chase, control.finding(Inequality::Burnt)));
        blocks.extend([
            heading("The steps"),
            Block::Verdicts(steps(&self.proof)),
            heading("The games searched"),
            Block::Table(table(&self.proof)),
        ]);
        blocks.extend(misprint(&self.proof).filter(|_| self.proof.linear.printed));
        blocks.push(Block::Paragraph(reading.into()));
        blocks.extend(proof(&self.certificate).map(|figure| Block::Figures(vec![figure])));
        Document { title: "The proof that the angel of power 2 escapes".to_owned(), blocks }
    }

    fn sheet(&self, _precision: Precision) -> Sheet {
        let row = |step: &Step| {
            vec![
                step.claim.clone(),
                step.standing.word().to_lowercase().replace(' ', "_"),
                step.finding.clone(),
            ]
        };
        Sheet::new(&["claim", "standing", "finding"], self.steps.iter().map(row))
    }
}

/// What a valid certificate proves.
pub(in crate::report) fn proved(checked: &Checked) -> Option<Vec<Figure>> {
    let (rules, claim) =
        (Rules::deserialize(&checked.rules).ok()?, Claim::deserialize(&checked.claim).ok()?);
    let can = if claim.contradiction { "cannot" } else { "can" };
    let linear = figure(
        "Linear step",
        format!("{} {can} all hold", listed(Inequality::system(rules.printed))),
    );
    let fails = |&Counterexample { inequality, game }: &Counterexample| {
        let place =
            game.map_or("a polyomino".to_owned(), |game| format!("a play with {}", powers(game)));
        figure("Fails", format!("{inequality}, on {place}"))
    };
    let beyond = figure("Not certified", "that any inequality holds on all plays");
    Some(
        [linear]
            .into_iter()
            .chain(claim.counterexamples.iter().map(fails))
            .chain([beyond])
            .collect(),
    )
}
