//! The page of `ludex grundy survey`.

use serde::{Serialize, Serializer};

use super::period::Columns;
use super::{cell, figure, words};
use crate::budget::Stopped;
use crate::exact::count;
use crate::report::numbers::{counted, grouped};
use crate::report::{Block, Document, Page, Precision, Sheet, Span, Table, Text, text};
use crate::solve::grundy::{Row, Shard, Survey};

/// The most records that a reader is shown.
const MOST_RECORDS: usize = 40;

/// The periods of a family of games. A reader gets the records, and CSV and JSON every game.
#[derive(Clone, Debug)]
pub struct SurveyPage(pub Survey);

fn record(row: &Row) -> Option<&'static str> {
    match (row.has_record_period, row.has_record_preperiod) {
        (true, true) => Some("both"),
        (true, false) => Some("period"),
        (false, true) => Some("preperiod"),
        (false, false) => None,
    }
}

fn columns(row: &Row) -> Columns<'_> {
    Columns::new(&row.rule, row.values, row.outcomes)
}

impl Serialize for SurveyPage {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Game<'a> {
            #[serde(with = "count")]
            number: u64,
            #[serde(flatten)]
            periods: Columns<'a>,
            record: Option<&'static str>,
        }
        #[derive(Serialize)]
        struct Fields<'a> {
            family: String,
            shard: String,
            #[serde(with = "count")]
            to: u64,
            rows: Vec<Game<'a>>,
            #[serde(skip_serializing_if = "Option::is_none")]
            undecided: &'a Option<Stopped>,
        }
        let Survey { family, shard, last, rows, stopped } = &self.0;
        let rows = rows
            .iter()
            .map(|row| Game { number: row.number, periods: columns(row), record: record(row) })
            .collect();
        Fields {
            family: family.to_string(),
            shard: shard.to_string(),
            to: *last,
            rows,
            undecided: stopped,
        }
        .serialize(serializer)
    }
}

impl Page for SurveyPage {
    fn document(&self, _precision: Precision) -> Document {
        let Survey { family, shard, last, rows, .. } = &self.0;
        let proved = rows.iter().filter(|row| row.values.is_some()).count() as u64;
        let longest = rows
            .iter()
            .rfind(|row| row.has_record_period)
            .and_then(|row| Some((row.values?.period, words::name(&row.rule))));
        let games = counted(rows.len() as u64, "game");
        let answer = match longest {
            Some((period, rule)) => text![
                format!("Of {games}, "),
                Span::Code(rule),
                " has the longest period proved: ",
                Span::Strong(grouped(period)),
                "."
            ],
            None => format!("Of {games}, none has a period proved.").into(),
        };
        let mut figures =
            vec![figure("Family", format!("{family}: {}", counted(family.count(), "game")))];
        figures.extend((*shard != Shard::WHOLE).then(|| figure("Shard", shard.to_string())));
        figures.push(figure("Periodic", counted(proved, "game")));
        let open = rows.len() as u64 - proved;
        figures.extend((open > 0).then(|| {
            figure(
                "Undecided",
                format!(
                    "{}, with no period proved by heap {}",
                    counted(open, "game"),
                    grouped(*last)
                ),
            )
        }));

        let records = rows.iter().filter_map(|row| {
            let period = row.values?;
            let cells = [
                words::name(&row.rule),
                grouped(period.preperiod),
                grouped(period.period),
                record(row)?.to_owned(),
            ];
            Some(cells.map(Text::from).into())
        });
        let mut records: Vec<Vec<Text>> = records.collect();
        let hidden = records.drain(..records.len().saturating_sub(MOST_RECORDS)).count();
        let caption = format!(
            "{} games that beat all before them",
            if hidden > 0 { format!("The last {MOST_RECORDS}") } else { "The".to_owned() }
        );
        let mut blocks = vec![Block::Answer(answer), Block::Figures(figures)];
        blocks.extend((proved > 0).then(|| {
            Block::Table(Table::new(&caption, &["Game", "Preperiod", "Period", "Record"], records))
        }));
        Document { title: format!("Periods of the {family}"), blocks }
    }

    fn sheet(&self, _precision: Precision) -> Sheet {
        let row = |row: &Row| {
            [row.number.to_string()]
                .into_iter()
                .chain(columns(row).cells())
                .chain([cell(record(row))])
                .collect()
        };
        Sheet::new(
            &[&["number"][..], &Columns::NAMES, &["record"]].concat(),
            self.0.rows.iter().map(row),
        )
    }
}
