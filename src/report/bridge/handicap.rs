//! The page of `ludex bridge handicap`.

use itertools::Itertools;

use super::deck_figure;
use super::statistics::Findings;
use crate::report::document::figure;
use crate::report::numbers::{grouped, joined};
use crate::report::{Block, Document, Page, Precision, Sheet, Table, Text};
use crate::solve::bridge::{Handicap, Simulation};

impl Page for Handicap {
    fn document(&self, precision: Precision) -> Document {
        let most = self.pairings.iter().max_by_key(|pairing| &pairing.statistics.mean);
        let blocks = most.map_or_else(Vec::new, |most| {
            let answer = format!(
                "Estimate: North-South do best playing {} against {}, with {} tricks.",
                most.players.ns.name,
                most.players.ew.name,
                Findings::of(most, Precision(precision.0.or(Some(2)))).mean()
            );
            let sizes = self.pairings.iter().map(|pairing| pairing.statistics.deals).unique();
            let sample = format!(
                "{} deals from seed {}; ± gives one standard error",
                joined(sizes.map(grouped), "or, with a double-dummy side,"),
                most.seed
            );
            let figures = vec![deck_figure(most.deck), figure("Played", sample)];
            vec![Block::Answer(answer.into()), Block::Figures(figures), table(self, precision)]
        });
        Document { title: "Bridge: skill against skill".to_owned(), blocks }
    }

    fn sheet(&self, _precision: Precision) -> Sheet {
        let row = |Simulation { statistics, standard_errors, seed, players, .. }: &Simulation| {
            let names = [&players.ns, &players.ew].map(|policy| policy.name.clone());
            let estimates = [statistics.mean.approximate(), standard_errors.mean, statistics.sd];
            let counts = [statistics.deals, *seed].map(|count| count.to_string());
            names
                .into_iter()
                .chain(estimates.map(|number| number.to_string()))
                .chain(counts)
                .collect()
        };
        let header = ["ns", "ew", "mean", "standard_error", "sd", "deals", "seed"];
        Sheet::new(&header, self.pairings.iter().map(row))
    }
}

pub(super) fn table(handicap: &Handicap, precision: Precision) -> Block {
    let names = handicap.policies.iter().map(|policy| policy.name.as_str());
    let mean = |pairing| Findings::of(pairing, Precision(precision.0.or(Some(2)))).mean().into();
    let rows = names.clone().zip(handicap.pairings.chunks(handicap.policies.len()));
    let rows = rows
        .map(|(name, row)| [Text::from(name)].into_iter().chain(row.iter().map(mean)).collect());
    let header = ["North-South"].into_iter().chain(names).collect_vec();
    Block::Table(Table::new(
        "North-South's mean tricks, against each East-West policy",
        &header,
        rows,
    ))
}
