//! The page of `ludex grundy table`.

use serde::Serialize;

use super::{Figure, figure, game, words};
use crate::budget::{Budget, Stopped};
use crate::exact::count;
use crate::report::document::proof;
use crate::report::numbers::{counted, grouped};
use crate::report::{
    Block, Chart, Cloud, Document, Page, Plot, Precision, Sheet, Span, Table, Text, Unit, text,
};
use crate::rules::grundy::{Rule, Summary};
use crate::solve::grundy::{scan, summary};

/// The most values that are shown in full. A longer table shows only its start.
const IN_FULL: u64 = 1000;
const START: usize = 100;
const PER_ROW: usize = 10;

/// A table's figures, and for a reader its first values and its shape. Its JSON and CSV have just
/// the figures: [`write_listing`](super::write_listing) streams the values.
#[derive(Clone, Debug, Serialize)]
pub struct TablePage {
    /// The game.
    pub rule: Rule,
    /// The last heap.
    #[serde(with = "count")]
    pub to: u64,
    /// The figures.
    #[serde(flatten)]
    pub summary: Summary,
    /// Where its certificate was written, if anywhere.
    pub certificate: Option<String>,
    #[serde(skip)]
    detail: Option<Detail>,
}

#[derive(Clone, Debug)]
struct Detail {
    first_values: Vec<u32>,
    cloud: Cloud,
    plotted: u64,
    period: Option<u64>,
}

impl TablePage {
    /// The page with values and a plot.
    ///
    /// # Errors
    /// [`Stopped`] if the budget runs out.
    pub fn new(rule: &Rule, to: u64, budget: &Budget) -> Result<Self, Stopped> {
        let (mut first_values, mut cloud) = (Vec::new(), Cloud::default());
        let shown = if to <= IN_FULL { to as usize + 1 } else { START };
        let scan = scan(rule, to, IN_FULL, budget, |_, run| {
            first_values.extend(run.iter().take(shown - first_values.len()));
            cloud.extend(run);
            Ok::<_, Stopped>(())
        })?;
        let detail =
            Some(Detail { first_values, cloud, plotted: scan.scanned - 1, period: scan.period });
        Ok(Self { rule: rule.clone(), to, summary: scan.summary, certificate: None, detail })
    }

    /// The page with just the figures.
    ///
    /// # Errors
    /// [`Stopped`] if the budget runs out.
    pub fn summary(rule: &Rule, to: u64, budget: &Budget) -> Result<Self, Stopped> {
        Ok(Self {
            rule: rule.clone(),
            to,
            summary: summary(rule, to, budget)?,
            certificate: None,
            detail: None,
        })
    }

    pub(super) fn chart(&self, name: &'static str) -> Option<Chart> {
        let Detail { cloud, plotted, .. } = self.detail.as_ref()?;
        let subject = Some(words::name(&self.rule)).filter(|name| name.len() < 30);
        let title = format!(
            "Values of {}, to heap {}",
            subject.as_deref().unwrap_or("the game"),
            grouped(*plotted)
        );
        Some(Chart {
            name,
            title,
            across: "Heap".to_owned(),
            unit: Unit::Number,
            plot: Plot::Scatter(cloud.clone()),
        })
    }

    pub(super) fn values(&self) -> Option<Table> {
        let values = &self.detail.as_ref()?.first_values;
        let offsets = (0..PER_ROW.min(values.len())).map(|offset| format!("+{offset}"));
        let row = |(first, values): (usize, &[u32])| {
            [first.to_string()]
                .into_iter()
                .chain(values.iter().map(u32::to_string))
                .map(Text::from)
                .collect()
        };
        let caption = match values.len() as u64 > self.to {
            true => "Grundy values".to_owned(),
            false => {
                format!("The first {START} Grundy values; JSON, CSV and a b-file have them all")
            }
        };
        let rows = (0..).step_by(PER_ROW).zip(values.chunks(PER_ROW)).map(row).collect();
        Some(Table {
            caption,
            header: ["Heap".to_owned()].into_iter().chain(offsets).collect(),
            rows,
        })
    }
}

pub(super) fn figures(summary: &Summary) -> Vec<Figure> {
    vec![
        figure("Last value", grouped(summary.last)),
        figure("Largest", grouped(summary.max)),
        figure(
            "Zeros",
            format!("{}, where the player to move loses", counted(summary.zeros, "heap")),
        ),
        figure("Sum", grouped(summary.sum)),
    ]
}

impl Page for TablePage {
    fn document(&self, _precision: Precision) -> Document {
        let (value, max) = (Span::Strong(grouped(self.summary.last)), grouped(self.summary.max));
        let answer = text![
            format!("Heap {} has the Grundy value ", grouped(self.to)),
            value,
            format!("; the largest up to there is {max}.")
        ];
        let period = self
            .detail
            .as_ref()
            .and_then(|detail| detail.period)
            .map(|period| figure("Period", grouped(period)));
        let figures =
            [game(&self.rule)].into_iter().chain(figures(&self.summary).into_iter().skip(2));
        let mut blocks = vec![
            Block::Answer(answer),
            Block::Figures(figures.chain(period).chain(proof(&self.certificate)).collect()),
        ];
        blocks.extend(self.values().map(Block::Table));
        blocks.extend(self.chart("values").map(Block::Chart));
        Document { title: format!("Grundy values of {}", words::name(&self.rule)), blocks }
    }

    fn sheet(&self, _precision: Precision) -> Sheet {
        let Summary { last, max, zeros, sum } = self.summary;
        let figures = [self.to.into(), last.into(), max.into(), zeros.into(), sum]
            .map(|figure: u128| figure.to_string());
        Sheet::new(
            &["rule", "to", "last", "max", "zeros", "sum"],
            [[self.rule.to_string()].into_iter().chain(figures).collect()],
        )
    }
}
