//! The page of `ludex bridge points`.

use crate::exact::Fraction;
use crate::report::numbers::{counted, grouped};
use crate::report::{
    Block, Chart, Document, Page, Plot, Precision, Series, Sheet, Table, Text, Unit, text,
};
use crate::solve::bridge::Points;

impl Page for Points {
    fn document(&self, precision: Precision) -> Document {
        let answer = text![
            format!(
                "A holding of {} of the deck {} has ",
                counted(self.cards as u64, "card"),
                self.deck
            ),
            precision.exact_mean(&self.mean, "point"),
            ", on average."
        ];
        let row = |(points, count, [chance, at_least]): Row| -> Vec<Text> {
            let [chance, at_least] = [chance, at_least].map(|chance| precision.percent(&chance));
            [points.to_string(), grouped(count), chance, at_least].map(Text::from).into()
        };
        let caption = format!("Honour points in all {}", counted(self.holdings, "holding"));
        let header = ["Points", "Holdings", "Chance", "At least"];
        let table = Table::new(&caption, &header, rows(self).filter(|row| row.1 > 0).map(row));
        let values = rows(self).map(|(_, _, [chance, _])| chance.approximate()).collect();
        let chart = Chart {
            name: "holdings",
            title: "The chance of each number of points".to_owned(),
            across: "Points".to_owned(),
            unit: Unit::Probability,
            plot: Plot::Bars(vec![Series { name: "Chance".to_owned(), values }]),
        };
        let blocks = vec![Block::Answer(answer), Block::Chart(chart), Block::Table(table)];
        Document { title: "Bridge: honour points".to_owned(), blocks }
    }

    fn sheet(&self, precision: Precision) -> Sheet {
        let row = |(points, count, [chance, _]): Row| {
            vec![points.to_string(), count.to_string(), chance.to_string(), precision.data(&chance)]
        };
        Sheet::new(&["points", "count", "probability", "probability_decimal"], rows(self).map(row))
    }
}

/// Some points, the holdings that have them, and the chances of exactly and at least that many.
type Row = (usize, u64, [Fraction; 2]);

fn rows(points: &Points) -> impl Iterator<Item = Row> {
    points.counts.iter().enumerate().map(|(index, &count)| {
        let at_least: u64 = points.counts[index..].iter().sum();
        (index, count, [count, at_least].map(|count| Fraction::new(count, points.holdings)))
    })
}
