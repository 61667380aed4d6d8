//! The page of `ludex bridge exact`.

use super::setting;
use super::statistics::{Findings, root};
use crate::report::document::figure;
use crate::report::numbers::{counted, exact};
use crate::report::{Block, Document, Page, Precision, Sheet, text};
use crate::solve::bridge::{Census, Group};

impl Page for Census {
    fn document(&self, precision: Precision) -> Document {
        let statistics = &self.statistics;
        let findings = Findings { deck: self.deck, statistics, errors: None, precision };
        let answer = text![
            "North-South take ",
            precision.exact_mean(&statistics.mean, "trick"),
            format!(" of {}, on average.", self.deck.hand_size())
        ];
        let mut figures = Vec::from(setting(self.deck, &self.players));
        figures.push(figure("Played", format!("all {}", counted(statistics.deals, "deal"))));
        figures.extend(findings.variances());
        figures.push(figure("Pooled, exactly", exact(&statistics.pooled_variance)));
        let blocks = [vec![Block::Answer(answer), Block::Figures(figures)], findings.blocks()];
        Document {
            title: format!("Bridge: every deal of the deck {}", self.deck),
            blocks: blocks.concat(),
        }
    }

    fn sheet(&self, precision: Precision) -> Sheet {
        let row = |Group { points, deals, mean, variance, .. }: &Group| {
            let [points, deals] = [points.to_string(), deals.to_string()];
            let sd = root(variance, precision.0.unwrap_or(10));
            vec![points, deals, mean.to_string(), precision.data(mean), variance.to_string(), sd]
        };
        let header = ["points", "deals", "mean", "mean_decimal", "variance", "sd"];
        Sheet::new(&header, self.statistics.by_points.iter().map(row))
    }
}
