//! The page of `ludex bridge simulate`, and its row for each deal.

use std::io::{self, Write};

use super::setting;
use super::statistics::Findings;
use crate::report::document::figure;
use crate::report::numbers::counted;
use crate::report::{Block, Document, Page, Precision, Sheet, Span, text};
use crate::rules::bridge::Seat;
use crate::solve::bridge::{Group, Played, Simulation};

impl<'a> Findings<'a> {
    pub(super) fn of(simulation: &'a Simulation, precision: Precision) -> Self {
        let Simulation { deck, statistics, standard_errors, .. } = simulation;
        Self { deck: *deck, statistics, errors: Some(standard_errors), precision }
    }

    pub(super) fn mean(&self) -> String {
        self.number(&self.statistics.mean, |errors| errors.mean)
    }
}

impl Page for Simulation {
    fn document(&self, precision: Precision) -> Document {
        let findings = Findings::of(self, precision);
        let answer = text![
            "Estimate: North-South take ",
            Span::Strong(findings.mean()),
            format!(" tricks of {}, on average.", self.deck.hand_size())
        ];
        let deals = counted(self.statistics.deals, "deal");
        let mut figures = Vec::from(setting(self.deck, &self.players));
        let sample = format!("{deals} from seed {}; ± gives one standard error", self.seed);
        figures.push(figure("Played", sample));
        figures.extend(findings.variances());
        let blocks = [vec![Block::Answer(answer), Block::Figures(figures)], findings.blocks()];
        Document { title: "Bridge: a simulation".to_owned(), blocks: blocks.concat() }
    }

    fn sheet(&self, _precision: Precision) -> Sheet {
        let row = |(group, error): (&Group, &f64)| {
            let estimates = [group.mean.approximate(), *error, group.sd].map(|n| n.to_string());
            let counts = [group.points as u64, group.deals].map(|count| count.to_string());
            counts.into_iter().chain(estimates).chain([self.seed.to_string()]).collect()
        };
        let groups = self.statistics.by_points.iter().zip(&self.standard_errors.by_points);
        Sheet::new(&["points", "deals", "mean", "standard_error", "sd", "seed"], groups.map(row))
    }
}

/// Writes a CSV row for each deal of a sample: its number, its hands, each seat's honour points,
/// and North-South's points and tricks.
pub struct DealRows<W> {
    out: W,
    deals: u64,
}

impl<W: Write> DealRows<W> {
    /// Writes the header.
    ///
    /// # Errors
    /// Those of `out`.
    pub fn new(mut out: W) -> io::Result<Self> {
        writeln!(out, "board,deal,south,west,north,east,points,tricks")?;
        Ok(Self { out, deals: 0 })
    }

    /// Writes the next row.
    ///
    /// # Errors
    /// Those of the writer.
    pub fn write(&mut self, Played { deal, tricks }: &Played) -> io::Result<()> {
        self.deals += 1;
        let [south, west, north, east] = Seat::ALL.map(|seat| deal.points(seat));
        let (board, points) = (self.deals, south + north);
        let row = format!("{board},\"{deal}\",{south},{west},{north},{east},{points},{tricks}\n");
        self.out.write_all(row.as_bytes())
    }
}
