//! What checking a certificate found.

use serde::Deserialize;

use super::numbers::counted;
use super::{Block, Document, Page, Precision, Sheet, Span, orchard, text};
use crate::check::{Checked, Rejection};
use crate::exact::Fraction;
use crate::rules::orchard::Variant;

impl Page for Checked {
    fn document(&self, precision: Precision) -> Document {
        let blocks = match &self.rejection {
            None => {
                let positions = counted(self.positions.unwrap_or(0), "position");
                let proved = format!(" the certificate proves its claim, over {positions}.");
                let win = Fraction::deserialize(&self.claim["win"]).ok();
                let win =
                    win.map(|win| ("Win probability".to_owned(), precision.probability(&win)));
                let rules = Variant::deserialize(&self.rules).ok();
                vec![
                    Block::Answer(text![Span::Strong("Valid:".into()), proved]),
                    Block::Figures(
                        win.into_iter().chain(rules.iter().flat_map(orchard::rules)).collect(),
                    ),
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
        let win = self.claim["win"].as_str().unwrap_or_default().to_owned();
        let row = [self.valid.to_string(), self.game.clone(), win];
        let row = row.into_iter().chain([line, reason].map(Option::unwrap_or_default));
        Sheet::new(&["valid", "game", "win", "line", "reason"], [row.collect()])
    }
}
