//! The page of `ludex grundy period`.

use itertools::Itertools;
use serde::{Serialize, Serializer};

use super::{cell, figure, game, words};
use crate::budget::Stopped;
use crate::report::document::proof;
use crate::report::numbers::{counted, grouped};
use crate::report::{Block, Document, Page, Precision, Sheet, Span, Text, text};
use crate::rules::grundy::{Period, Rule};
use crate::solve::grundy::{Finding, Periodicity};

/// The least periods of a game, or why none is proved.
#[derive(Clone, Debug)]
pub struct PeriodPage {
    /// The result.
    pub found: Periodicity,
    /// Where its certificate was written, if anywhere.
    pub certificate: Option<String>,
}

/// A game's periods, under the names that they have in JSON and CSV.
#[derive(Serialize)]
pub(super) struct Columns<'a> {
    rule: &'a Rule,
    preperiod: Option<u64>,
    period: Option<u64>,
    outcome_preperiod: Option<u64>,
    outcome_period: Option<u64>,
}

impl<'a> Columns<'a> {
    pub const NAMES: [&'static str; 5] =
        ["rule", "preperiod", "period", "outcome_preperiod", "outcome_period"];

    pub fn new(rule: &'a Rule, values: Option<Period>, outcomes: Option<Period>) -> Self {
        let parts =
            |period: Option<Period>| period.map(|period| (period.preperiod, period.period)).unzip();
        let ((preperiod, period), (outcome_preperiod, outcome_period)) =
            (parts(values), parts(outcomes));
        Self { rule, preperiod, period, outcome_preperiod, outcome_period }
    }

    pub fn cells(&self) -> impl Iterator<Item = String> + use<> {
        let periods = [self.preperiod, self.period, self.outcome_preperiod, self.outcome_period];
        [self.rule.to_string()].into_iter().chain(periods.map(cell))
    }
}

/// `least period 12, from heap 71`
pub(super) fn least(period: Period) -> String {
    format!("least period {}, from heap {}", grouped(period.period), grouped(period.preperiod))
}

impl PeriodPage {
    /// The page for `found`.
    pub fn new(found: Periodicity) -> Self {
        Self { found, certificate: None }
    }

    /// The answer in one sentence.
    fn answer(&self) -> Text {
        match &self.found.values {
            Finding::Periodic(Period { preperiod, period }) => text![
                "The values repeat with ",
                Span::Strong(format!("period {}", grouped(*period))),
                format!(" from heap {}, the preperiod. Both are least.", grouped(*preperiod))
            ],
            Finding::Aperiodic => {
                text![Span::Strong("No period:".into()), " the values never repeat."]
            }
            Finding::Unprovable => text![
                Span::Strong("Undecided:".into()),
                " no table can prove a period of this game."
            ],
            Finding::Undecided { heaps, .. } => {
                text![
                    Span::Strong("Undecided:".into()),
                    format!(" no period is proved by the first {}.", counted(*heaps, "heap"))
                ]
            }
        }
    }

    fn reason(&self) -> String {
        let Periodicity { rule, values, .. } = &self.found;
        let reason = match values {
            Finding::Periodic(_) if rule.cuts().is_empty() => {
                "a window of values as long as the largest take has come again, and it decides \
                 all that follow."
            }
            Finding::Periodic(_) => {
                "by Guy and Smith's theorem, each later heap has options of the same values as \
                 the heap a period below."
            }
            Finding::Aperiodic => {
                "Any period has a multiple that may be taken. A large heap would then have an \
                 option of its own value, which the mex rule forbids."
            }
            Finding::Unprovable => {
                "A move can take any prime, so a value depends on heaps however far below it. No \
                 stretch that repeats says anything of the next."
            }
            Finding::Undecided { .. } => {
                "The values may still repeat, with a period or preperiod too long for that table \
                 to show."
            }
        };
        match self.found.proved().and_then(|period| rule.values_that_prove(period)) {
            Some(count) => format!(
                "The first {} obey it, and that is enough: {reason}",
                counted(count, "value")
            ),
            None => reason.to_owned(),
        }
    }
}

impl Serialize for PeriodPage {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            #[serde(flatten)]
            periods: Columns<'a>,
            periodic: Option<bool>,
            cycle: Option<&'a [u32]>,
            heaps_searched: Option<u64>,
            #[serde(skip_serializing_if = "Option::is_none")]
            undecided: Option<&'a Stopped>,
            certificate: &'a Option<String>,
        }
        let Periodicity { rule, values, outcomes, cycle } = &self.found;
        let (periodic, search) = match values {
            Finding::Periodic(_) => (Some(true), None),
            Finding::Aperiodic => (Some(false), None),
            Finding::Unprovable => (None, None),
            Finding::Undecided { heaps, stopped } => (None, Some((*heaps, stopped))),
        };
        let (periods, (heaps_searched, undecided)) =
            (Columns::new(rule, self.found.proved(), *outcomes), search.unzip());
        let cycle = Some(cycle.as_slice()).filter(|cycle| !cycle.is_empty());
        Fields {
            periods,
            periodic,
            cycle,
            heaps_searched,
            undecided,
            certificate: &self.certificate,
        }
        .serialize(serializer)
    }
}

impl Page for PeriodPage {
    fn document(&self, _precision: Precision) -> Document {
        let Periodicity { rule, outcomes, cycle, .. } = &self.found;
        let mut figures = vec![game(rule)];
        figures.extend((!cycle.is_empty()).then(|| figure("Cycle", cycle.iter().join(" "))));
        figures.extend(outcomes.map(|period| figure("Outcomes", least(period))));
        figures.extend(proof(&self.certificate));
        let blocks = vec![
            Block::Answer(self.answer()),
            Block::Figures(figures),
            Block::Paragraph(self.reason().into()),
        ];
        Document { title: format!("The period of {}", words::name(rule)), blocks }
    }

    fn sheet(&self, _precision: Precision) -> Sheet {
        let columns = Columns::new(&self.found.rule, self.found.proved(), self.found.outcomes);
        Sheet::new(&Columns::NAMES, [columns.cells().collect()])
    }
}
