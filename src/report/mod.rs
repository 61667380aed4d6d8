//! Writing results up.
//!
//! A [`Page`] builds its [`Document`] once, and [`render()`] turns that into text, Markdown or HTML.
//! JSON is the page's own data, and CSV its main table.
//!
//! ```
//! use ludex::budget::Budget;
//! use ludex::report::{Format, Precision, orchard::OddsPage, render};
//! use ludex::rules::orchard::{Orchard, Variant};
//!
//! let odds = ludex::solve::orchard::solve(&Orchard::new(Variant::classic())?, &Budget::default())?;
//! let html = render(&OddsPage::new(odds, None), Format::Html, Precision::default());
//! assert!(html.contains("68.40%"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod angel;
pub mod bridge;
mod chart;
mod check;
mod document;
pub mod grundy;
pub mod mancala;
mod numbers;
pub mod orchard;
mod render;

use itertools::Itertools;
use serde::Serialize;

use crate::budget::{Budget, Stopped};
pub use chart::{Chart, Cloud, Grid, Holes, Layer, Mark, Plot, Series, Squares, Unit};
pub(crate) use document::text;
pub use document::{Block, Board, Document, Pile, Sheet, Span, Standing, Table, Text, Verdict};
pub use numbers::Precision;

/// A result that can be written in every [`Format`].
pub trait Page: Serialize {
    /// The result for a person: the answer first, then the detail.
    fn document(&self, precision: Precision) -> Document;

    /// The result's main table, in full.
    fn sheet(&self, precision: Precision) -> Sheet;
}

/// A way to write a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// For a terminal.
    Text,
    /// One object, with exact values as strings.
    Json,
    /// The main table.
    Csv,
    /// With any charts embedded.
    Markdown,
    /// One self-contained file.
    Html,
}

/// Writes `page` in `format`.
pub fn render(page: &impl Page, format: Format, precision: Precision) -> String {
    match format {
        Format::Text => render::text(&page.document(precision)),
        Format::Json => {
            serde_json::to_string_pretty(page).expect("results have string keys") + "\n"
        }
        Format::Csv => render::csv(&page.sheet(precision)),
        Format::Markdown => render::markdown(&page.document(precision), render::embedded),
        Format::Html => render::html(&page.document(precision)),
    }
}

/// One file of the published reports.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReportFile {
    /// Its path within the reports' folder, with `/` between the parts.
    pub path: String,
    /// Its contents.
    pub text: String,
}

/// A game that has a report.
#[derive(Clone, Copy, Debug)]
pub struct Subject {
    /// The name of its command, and of its files.
    pub name: &'static str,
    article: fn(&Budget) -> Result<Document, Stopped>,
}

/// Every game that has a report.
pub const SUBJECTS: [Subject; 5] = [
    Subject { name: "orchard", article: orchard::article },
    Subject { name: "grundy", article: grundy::article },
    Subject { name: "mancala", article: mancala::article },
    Subject { name: "angel", article: angel::article },
    Subject { name: "bridge", article: bridge::article },
];

impl Subject {
    /// Computes its report: as Markdown with its pictures beside it, and as one HTML file.
    ///
    /// # Errors
    /// [`Stopped`] if the budget runs out.
    pub fn report(&self, budget: &Budget) -> Result<Vec<ReportFile>, Stopped> {
        Ok(files(self.name, &(self.article)(budget)?))
    }
}

/// Computes the report of each of [`SUBJECTS`].
///
/// # Errors
/// [`Stopped`] if the budget runs out.
pub fn reports(budget: &Budget) -> Result<Vec<ReportFile>, Stopped> {
    SUBJECTS.iter().map(|subject| subject.report(budget)).flatten_ok().collect()
}

fn files(game: &str, article: &Document) -> Vec<ReportFile> {
    let mut pictures = Vec::new();
    let markdown = render::markdown(article, |name, svg| {
        let path = format!("{game}/{name}.svg");
        pictures.push(ReportFile { path: path.clone(), text: svg + "\n" });
        path
    });
    let editions = [("md", markdown), ("html", render::html(article))];
    let editions = editions.map(|(kind, text)| ReportFile { path: format!("{game}.{kind}"), text });
    editions.into_iter().chain(pictures).collect()
}
