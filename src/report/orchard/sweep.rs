//! The page of `ludex orchard sweep`.

use itertools::Itertools;
use serde::Serialize;

use super::{minutes, pace, rules_with};
use crate::exact::{Figure, Fraction};
use crate::report::document::spread;
use crate::report::numbers::{counted, grouped};
use crate::report::{
    Block, Chart, Document, Grid, Page, Plot, Precision, Sheet, Span, Table, Text, Unit, text,
};
use crate::solve::orchard::{Sweep, SweepRow};

const NEAREST: usize = 5;
/// The most rows and columns in a table, and in a heat map.
const TABLE: (usize, usize) = (20, 10);
const MAP: (usize, usize) = (50, 50);

/// A family of variants, and those nearest to a wanted chance of winning.
#[derive(Clone, Debug, Serialize)]
pub struct SweepPage {
    /// The result.
    #[serde(flatten)]
    pub sweep: Sweep,
    /// The pace of play.
    pub seconds_per_roll: Fraction,
    /// The wanted chance of winning.
    pub target: Option<Figure>,
    /// The variants nearest to it, nearest first.
    pub nearest: Option<Vec<SweepRow>>,
}

impl SweepPage {
    /// The page for `sweep`, at a given pace.
    pub fn new(sweep: Sweep, seconds_per_roll: Fraction, target: Option<Figure>) -> Self {
        let nearest =
            |target: &Figure| sweep.nearest(target.value(), NEAREST).into_iter().cloned().collect();
        Self { nearest: target.as_ref().map(nearest), sweep, seconds_per_roll, target }
    }

    pub(super) fn nearest_table(&self, precision: Precision) -> Option<Table> {
        let row = |row: &SweepRow| {
            let counts = [row.fruit, row.raven].map(|count| count.to_string());
            let values = [
                precision.percent(&row.win),
                precision.mean(&row.rolls),
                precision.mean(&self.minutes(row)),
            ];
            counts.into_iter().chain(values).map(Text::from).collect()
        };
        let caption = format!("The variants nearest to {}", self.target.as_ref()?);
        let header = ["Fruit", "Raven steps", "Win", "Rolls", "Minutes"];
        Some(Table::new(&caption, &header, self.nearest.as_ref()?.iter().map(row)))
    }

    pub(super) fn win_map(&self) -> Chart {
        let cell = |row: &SweepRow| (row.win.approximate(), row.win.percent(0));
        self.map("win-map", "Chance of winning", Unit::Probability, cell)
    }

    pub(super) fn duration_map(&self) -> Chart {
        let cell = |row: &SweepRow| {
            let minutes = self.minutes(row);
            (minutes.approximate(), minutes.decimal(1))
        };
        self.map("duration-map", &self.duration_title(), Unit::Number, cell)
    }

    fn duration_title(&self) -> String {
        format!("Mean length in minutes, at {}", pace(&self.seconds_per_roll))
    }

    fn minutes(&self, row: &SweepRow) -> Fraction {
        minutes(&row.rolls, &self.seconds_per_roll)
    }

    /// The variants by fruit and by raven steps, thinned out to at most so many of each.
    fn grid(&self, (rows, columns): (usize, usize)) -> Vec<Vec<&SweepRow>> {
        let lines = self.sweep.rows.chunk_by(|a, b| a.fruit == b.fruit).collect_vec();
        let line = |index: usize| {
            let line = lines[index];
            spread(line.len(), columns).into_iter().map(|index| &line[index]).collect()
        };
        spread(lines.len(), rows).into_iter().map(line).collect()
    }

    fn map(
        &self,
        name: &'static str,
        title: &str,
        unit: Unit,
        cell: impl Fn(&SweepRow) -> (f64, String),
    ) -> Chart {
        let grid = self.grid(MAP);
        let line = |line: &Vec<&SweepRow>| {
            (line[0].fruit.to_string(), line.iter().map(|row| cell(row)).collect())
        };
        let (down, rows) = ("Fruit a tree".to_owned(), grid.iter().map(line).collect());
        let plot = Plot::HeatMap(Grid { down, columns: ravens(&grid).collect(), rows });
        Chart { name, title: title.to_owned(), across: "Raven steps".to_owned(), unit, plot }
    }

    fn table(&self, title: &str, cell: impl Fn(&SweepRow) -> String) -> Table {
        let grid = self.grid(TABLE);
        let line = |line: &Vec<&SweepRow>| {
            let cells = line.iter().map(|row| cell(row));
            [line[0].fruit.to_string()].into_iter().chain(cells).map(Text::from).collect()
        };
        let mut caption = format!("{title}, with raven steps across");
        if grid.iter().map(Vec::len).sum::<usize>() < self.sweep.rows.len() {
            caption += " (a sample: CSV and JSON have every variant)";
        }
        let header = ["Fruit".to_owned()].into_iter().chain(ravens(&grid)).collect();
        Table { caption, header, rows: grid.iter().map(line).collect() }
    }

    fn answer(&self, precision: Precision) -> Text {
        let strong = |row: &SweepRow| Span::Strong(precision.percent(&row.win));
        if let (Some(target), Some([row, ..])) = (&self.target, self.nearest.as_deref()) {
            let variant =
                format!("{} fruit a tree and {}", row.fruit, counted(row.raven, "raven step"));
            return text![format!("Nearest to {target}: {variant}, which wins "), strong(row), "."];
        }
        let rows = &self.sweep.rows;
        match rows.iter().minmax_by_key(|row| &row.win).into_option() {
            Some((low, high)) if rows.len() > 1 => {
                let variants = counted(rows.len() as u64, "variant");
                text![
                    format!("Across {variants}, the chance of winning runs from "),
                    strong(low),
                    " to ",
                    strong(high),
                    "."
                ]
            }
            Some((only, _)) => text!["The chance of winning is ", strong(only), "."],
            None => "There are no variants in this range.".into(),
        }
    }
}

fn ravens(grid: &[Vec<&SweepRow>]) -> impl Iterator<Item = String> {
    grid.iter().take(1).flatten().map(|row| row.raven.to_string())
}

impl Page for SweepPage {
    fn document(&self, precision: Precision) -> Document {
        let Sweep { rows, rules } = &self.sweep;
        let range = |of: fn(&SweepRow) -> u32| {
            rows.first()
                .into_iter()
                .chain(rows.last())
                .map(|row| grouped(of(row)))
                .dedup()
                .join(" to ")
        };
        let trees = counted(rules.fruit.len() as u64, "tree");
        let steps = if rules.raven == 1 { "step" } else { "steps" };
        let game = format!(
            "{trees} of {} fruit; {} raven {steps}",
            range(|r| r.fruit),
            range(|r| r.raven)
        );
        let mut blocks =
            vec![Block::Answer(self.answer(precision)), Block::Figures(rules_with(game, rules))];
        if let Some(target) = &self.target
            && rows
                .iter()
                .map(|row| row.win.cmp(target.value()))
                .all_equal_value()
                .is_ok_and(|side| side.is_ne())
        {
            let hint = format!(
                "These variants all lie on one side of {target}; wider ranges may come nearer."
            );
            blocks.push(Block::Paragraph(hint.into()));
        }
        blocks.extend(self.nearest_table(precision).map(Block::Table));
        // Three places keep a full table within a terminal's width.
        let tight = Precision(precision.0.or(Some(3)));
        blocks.extend([
            Block::Chart(self.win_map()),
            Block::Table(self.table("Chance of winning", |row| tight.percent(&row.win))),
            Block::Chart(self.duration_map()),
            Block::Table(
                self.table(&self.duration_title(), |row| precision.mean(&self.minutes(row))),
            ),
        ]);
        Document { title: "Orchard: fruit against raven steps".to_owned(), blocks }
    }

    fn sheet(&self, precision: Precision) -> Sheet {
        let row = |row: &SweepRow| {
            let both =
                [&row.win, &row.rolls].map(|value| [value.to_string(), precision.data(value)]);
            let cells = [row.fruit.to_string(), row.raven.to_string()].into_iter();
            cells.chain(both.concat()).chain([precision.data(&self.minutes(row))]).collect()
        };
        let header = ["fruit", "raven", "win", "win_decimal", "rolls", "rolls_decimal", "minutes"];
        Sheet::new(&header, self.sweep.rows.iter().map(row))
    }
}
