//! What checking a certificate found.

use serde::Deserialize;
use serde_json::Value;

use super::numbers::counted;
use super::{
    Block, Document, Page, Precision, Sheet, Span, Text, angel, grundy, mancala, orchard, text,
};
use crate::check::{Checked, Rejection};
use crate::exact::Fraction;
use crate::rules::angel::Arena;
use crate::rules::grundy::Rule;
use crate::rules::impartial::ImpartialGame;
use crate::rules::loopy::LoopyGame;
use crate::rules::mancala::Mancala;
use crate::rules::orchard::Variant;

impl Page for Checked {
    fn document(&self, precision: Precision) -> Document {
        let blocks = match &self.rejection {
            None => {
                let (unit, figures) = match self.game.as_str() {
                    Rule::NAME => ("value", grundy::proved(self)),
                    Mancala::NAME => ("position", mancala::proved(self).unwrap_or_default()),
                    Arena::NAME => ("lemma", angel::board_proved(self).unwrap_or_default()),
                    crate::check::angel::proof::NAME => {
                        ("counterexample", angel::proof_proved(self).unwrap_or_default())
                    }
                    _ => ("position", chance_proved(self, precision)),
                };
                let over = match self.positions.unwrap_or(0) {
                    0 if self.game == Rule::NAME => "by a formula".to_owned(),
                    0 => "from the rules alone".to_owned(),
                    count => format!("over {}", counted(count, unit)),
                };
                let proved = format!(" the certificate proves its claim, {over}.");
                vec![
                    Block::Answer(text![Span::Strong("Valid:".into()), proved]),
                    Block::Figures(figures),
                ]
            }
            Some(Rejection { line, reason }) => vec![
                Block::Answer(text![
                    Span::Strong("Rejected:".into()),
                    format!(" line {line}: {reason}.")
                ]),
                Block::Paragraph(
                    "The certificate proves nothing, for or against its claim.".into(),
                ),
            ],
        };
        Document { title: "Certificate check".to_owned(), blocks }
    }

    fn sheet(&self, _precision: Precision) -> Sheet {
        let (line, reason) = self.rejection.clone().map(|r| (r.line.to_string(), r.reason)).unzip();
        let claim = self.claim.as_object().into_iter().flatten();
        let header =
            ["valid", "game"].into_iter().chain(claim.clone().map(|(key, _)| key.as_str()));
        let claim = claim.map(|(_, value)| match value {
            Value::String(text) => text.clone(),
            Value::Null => String::new(),
            other => other.to_string(),
        });
        let row = [self.valid.to_string(), self.game.clone()].into_iter().chain(claim);
        let row = row.chain([line, reason].map(Option::unwrap_or_default));
        Sheet::new(&header.chain(["line", "reason"]).collect::<Vec<_>>(), [row.collect()])
    }
}

fn chance_proved(checked: &Checked, precision: Precision) -> Vec<(String, Text)> {
    let win = Fraction::deserialize(&checked.claim["win"]).ok();
    let win = win.map(|win| ("Win probability".to_owned(), precision.probability(&win)));
    let rules = Variant::deserialize(&checked.rules).ok();
    win.into_iter().chain(rules.iter().flat_map(orchard::rules)).collect()
}
