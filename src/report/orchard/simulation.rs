//! The page of `ludex orchard simulate`.

use super::rules;
use crate::exact::Fraction;
use crate::report::numbers::{counted, grouped, places_for};
use crate::report::{Block, Document, Page, Precision, Sheet, Span, text};
use crate::solve::orchard::Simulation;

impl Page for Simulation {
    fn document(&self, precision: Precision) -> Document {
        let rate = Span::Strong(precision.percent(&Fraction::new(self.wins, self.games)));
        let error = match 100.0 * self.standard_error {
            0.0 => ". Every game ended alike, so its error is unknown.".to_owned(),
            error => {
                let places = places_for(error, precision.0.unwrap_or(4).saturating_sub(2));
                format!(", with a standard error of {error:.places$}%.")
            }
        };
        let answer = text!["Estimated win rate: ", rate, error];

        let played = format!(
            "{} of {}, from seed {}",
            grouped(self.wins),
            counted(self.games, "game"),
            self.seed
        );
        let mut figures = vec![("Won".to_owned(), played.into())];
        figures.push((
            "Exact".to_owned(),
            match &self.win {
                Some(win) => precision.probability(win),
                None => "unknown: the game is too large to solve alongside".into(),
            },
        ));
        if let Some(win) = self.win.as_ref().filter(|_| self.standard_error > 0.0) {
            let errors = (self.win_rate - win.approximate()) / self.standard_error;
            let side = if errors < 0.0 { "low" } else { "high" };
            let gap = format!("the estimate is {:.1} standard errors too {side}", errors.abs());
            figures.push(("Gap".to_owned(), gap.into()));
        }
        figures.extend(rules(&self.rules));
        let blocks = vec![Block::Answer(answer), Block::Figures(figures)];
        Document { title: "Orchard: a simulation".to_owned(), blocks }
    }

    fn sheet(&self, precision: Precision) -> Sheet {
        let counts = [self.games, self.seed, self.wins].map(|count| count.to_string());
        let estimates = [self.win_rate, self.standard_error].map(|number| number.to_string());
        let exact = self.win.as_ref().map(|win| [win.to_string(), precision.data(win)]);
        let row = counts.into_iter().chain(estimates).chain(exact.unwrap_or_default());
        let header = ["games", "seed", "wins", "win_rate", "standard_error", "win", "win_decimal"];
        Sheet::new(&header, [row.collect()])
    }
}
