//! The page of `ludex orchard lengths`.

use serde::Serialize;

use super::{minutes, pace, rules};
use crate::exact::Fraction;
use crate::report::document::spread;
use crate::report::numbers::counted;
use crate::report::{
    Block, Chart, Document, Page, Plot, Precision, Series, Sheet, Span, Table, Text, Unit, text,
};
use crate::solve::orchard::Lengths;

const MAX_ROWS: usize = 13;

/// How long a game lasts, in rolls and in minutes.
#[derive(Clone, Debug, Serialize)]
pub struct LengthsPage {
    /// The result.
    #[serde(flatten)]
    pub lengths: Lengths,
    /// The pace of play.
    pub seconds_per_roll: Fraction,
    /// The mean length at that pace.
    pub minutes: Fraction,
}

impl LengthsPage {
    /// The page for `lengths`, at a given pace.
    pub fn new(lengths: Lengths, seconds_per_roll: Fraction) -> Self {
        Self { minutes: minutes(&lengths.rolls, &seconds_per_roll), lengths, seconds_per_roll }
    }

    /// The means and percentiles.
    pub(super) fn figures(&self, precision: Precision) -> Vec<(String, Text)> {
        let lengths = &self.lengths;
        let mean = |rolls: &Option<Fraction>, never: &str| match rolls {
            Some(rolls) => precision.exact_mean(rolls, "roll"),
            None => never.into(),
        };
        let percentile = |rolls: Option<u32>| match rolls {
            Some(rolls) => {
                let minutes = minutes(&Fraction::new(rolls, 1), &self.seconds_per_roll);
                format!("{} ({} minutes)", counted(rolls, "roll"), precision.mean(&minutes)).into()
            }
            None => "unknown: it is beyond the rolls that were followed".into(),
        };
        let figures = [
            ("Mean", mean(&Some(lengths.rolls.clone()), "")),
            ("Mean if won", mean(&lengths.rolls_given_win, "no game is won")),
            ("Mean if lost", mean(&lengths.rolls_given_loss, "no game is lost")),
            ("Median", percentile(lengths.median)),
            ("95% over by", percentile(lengths.percentile_95)),
        ];
        figures.map(|(label, value)| (label.to_owned(), value)).into()
    }

    pub(super) fn distribution(&self) -> Chart {
        let Lengths { win_at, loss_at, .. } = &self.lengths;
        let both = vec![series("won".to_owned(), win_at), series("lost".to_owned(), loss_at)];
        over_rolls(
            "lengths",
            "Chance that the game ends on each roll",
            Unit::Probability,
            Plot::Bars(both),
        )
    }

    pub(super) fn fruit_left(&self) -> Chart {
        let Some(chances) = &self.lengths.fruit_left else {
            let mean = vec![series("mean".to_owned(), &self.lengths.mean_fruit_left)];
            return over_rolls(
                "fruit-left",
                "Fruit left on a tree",
                Unit::Number,
                Plot::Lines(mean),
            );
        };
        let holding =
            |fruit| series(format!("{fruit} left"), chances.iter().map(|roll| &roll[fruit]));
        let all = (0..chances.first().map_or(0, Vec::len)).rev().map(holding).collect();
        let title = "Chance of each number of fruit on a tree";
        over_rolls("fruit-left", title, Unit::Probability, Plot::Lines(all))
    }

    /// Some of the rolls, evenly spread.
    fn table(&self, precision: Precision) -> Table {
        let Lengths { win_at, loss_at, playing_after, mean_fruit_left, .. } = &self.lengths;
        let row = |roll: usize| {
            let chances = [&win_at[roll], &loss_at[roll], &playing_after[roll]];
            let chance = |chance| precision.percent(chance);
            let cells = [roll.to_string()].into_iter().chain(chances.map(chance));
            cells.chain([precision.mean(&mean_fruit_left[roll])]).map(Text::from).collect()
        };
        let caption = match win_at.len() {
            ..=MAX_ROWS => "Roll by roll",
            _ => "Some of the rolls (CSV and JSON have them all)",
        };
        let header = ["Roll", "Won on it", "Lost on it", "Still playing", "Fruit on a tree"];
        Table::new(caption, &header, spread(win_at.len(), MAX_ROWS).into_iter().map(row))
    }
}

impl Page for LengthsPage {
    fn document(&self, precision: Precision) -> Document {
        let lengths = &self.lengths;
        let answer = text![
            "A game lasts ",
            Span::Strong(format!("{} rolls", precision.mean(&lengths.rolls))),
            format!(
                " on average: {} minutes at {}.",
                precision.mean(&self.minutes),
                pace(&self.seconds_per_roll)
            ),
        ];
        let mut figures = self.figures(precision);
        figures.push(("Games won".to_owned(), precision.percent(&lengths.win).into()));
        figures.extend(rules(&lengths.rules));
        let mut blocks = vec![Block::Answer(answer), Block::Figures(figures)];
        if let last @ 1.. = lengths.win_at.len().saturating_sub(1) {
            let beyond = text![
                format!("Still playing after roll {last}: "),
                precision.probability(&lengths.beyond)
            ];
            let tree = "The tree is drawn at random from those that start with fruit, and a \
                        finished game stays as it ended.";
            blocks.extend([
                Block::Chart(self.distribution()),
                Block::Paragraph(beyond),
                Block::Chart(self.fruit_left()),
                Block::Paragraph(tree.into()),
                Block::Table(self.table(precision)),
            ]);
        }
        if let Some(stopped) = &lengths.undecided {
            blocks.push(Block::Paragraph(
                format!("The later rolls are undecided: {stopped}.").into(),
            ));
        }
        Document { title: "Orchard: the length of a game".to_owned(), blocks }
    }

    fn sheet(&self, precision: Precision) -> Sheet {
        let Lengths { win_at, loss_at, playing_after, mean_fruit_left, .. } = &self.lengths;
        let names = ["win_at", "loss_at", "playing_after", "mean_fruit_left"];
        let lists = [win_at, loss_at, playing_after, mean_fruit_left];
        let row = |roll: usize| {
            let both = |list: &Vec<Fraction>| [list[roll].to_string(), precision.data(&list[roll])];
            [roll.to_string()].into_iter().chain(lists.into_iter().flat_map(both)).collect()
        };
        let columns =
            names.into_iter().flat_map(|name| [name.to_owned(), format!("{name}_decimal")]);
        let header = ["roll".to_owned()].into_iter().chain(columns).collect();
        Sheet { header, rows: (0..win_at.len()).map(row).collect() }
    }
}

fn series<'a>(name: String, values: impl IntoIterator<Item = &'a Fraction>) -> Series {
    Series { name, values: values.into_iter().map(Fraction::approximate).collect() }
}

fn over_rolls(name: &'static str, title: &str, unit: Unit, plot: Plot) -> Chart {
    Chart { name, title: title.to_owned(), across: "Roll".to_owned(), unit, plot }
}
