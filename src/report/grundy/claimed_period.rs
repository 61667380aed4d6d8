//! The page of `ludex grundy verify --period`.

use serde::{Serialize, Serializer};

use super::period::least;
use super::{cell, figure, game, judgement};
use crate::exact::count;
use crate::report::numbers::grouped;
use crate::report::{Block, Document, Page, Precision, Sheet};
use crate::rules::grundy::Rule;
use crate::solve::grundy::{Counterexample, PeriodVerdict};

const APERIODIC: &str =
    "The values of this game never repeat, since any period has a multiple that may be taken.";

/// How a claimed period fared.
#[derive(Clone, Debug)]
pub struct PeriodVerdictPage(pub PeriodVerdict);

impl PeriodVerdictPage {
    /// The verdict as a sentence, without its first word.
    pub fn finding(&self) -> String {
        let PeriodVerdict { claimed_period, claimed_preperiod, holds, least, proved, .. } = self.0;
        let from =
            claimed_preperiod.map_or(String::new(), |heap| format!(" from heap {}", grouped(heap)));
        let period = grouped(claimed_period);
        match (holds, least, proved) {
            (false, ..) => format!("{period} is not a period{from}"),
            (true, true, _) if claimed_preperiod.is_some() => {
                format!("{period} is a period{from}, and both are least")
            }
            (true, true, _) => format!("{period} is the least period"),
            (true, false, Some(proved)) if proved.period == claimed_period => {
                format!(
                    "{period} is a period{from}, but it holds from heap {} already",
                    grouped(proved.preperiod)
                )
            }
            (true, false, _) => format!("{period} is a period{from}, but not the least"),
        }
    }
}

impl Serialize for PeriodVerdictPage {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Pair {
            #[serde(with = "count")]
            heaps: Vec<u64>,
            #[serde(with = "count")]
            values: Vec<u64>,
        }
        #[derive(Serialize)]
        struct Fields<'a> {
            rule: &'a Rule,
            holds: bool,
            least: bool,
            preperiod: Option<u64>,
            period: Option<u64>,
            counterexample: Option<Pair>,
        }
        let PeriodVerdict { ref rule, holds, least, proved, counterexample, .. } = self.0;
        let (preperiod, period) = proved.map(|proved| (proved.preperiod, proved.period)).unzip();
        let counterexample = counterexample
            .map(|pair| Pair { heaps: pair.heaps.into(), values: pair.values.into() });
        Fields { rule, holds, least, preperiod, period, counterexample }.serialize(serializer)
    }
}

impl Page for PeriodVerdictPage {
    fn document(&self, _precision: Precision) -> Document {
        let PeriodVerdict { rule, holds, proved, counterexample, claimed_preperiod, .. } = &self.0;
        let mut figures = vec![game(rule)];
        figures.extend(proved.map(|proved| figure("Values", least(proved))));
        let mut blocks = vec![judgement(*holds, &self.finding()), Block::Figures(figures)];
        let reason = match counterexample {
            _ if *holds => None,
            None => Some(APERIODIC.to_owned()),
            Some(Counterexample { heaps, values: [early, late] }) => {
                let [first, second] = heaps.map(grouped);
                let again = claimed_preperiod.map_or(
                    " The same happens in every true period \
                    after.",
                    |_| "",
                );
                Some(format!(
                    "Heap {first} has the value {early}, and heap {second} has \
                    {late}.{again}"
                ))
            }
        };
        blocks.extend(reason.map(|reason| Block::Paragraph(reason.into())));
        Document { title: "A claimed period".to_owned(), blocks }
    }

    fn sheet(&self, _precision: Precision) -> Sheet {
        let PeriodVerdict { rule, holds, least, proved, .. } = &self.0;
        let (preperiod, period) = proved.map(|proved| (proved.preperiod, proved.period)).unzip();
        let row = vec![
            rule.to_string(),
            holds.to_string(),
            least.to_string(),
            cell(preperiod),
            cell(period),
        ];
        Sheet::new(&["rule", "holds", "least", "preperiod", "period"], [row])
    }
}
