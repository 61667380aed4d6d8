//! Whatever a document says stays text, in every format.

use ludex::report::{
    Block, Board, Chart, Cloud, Document, Format, Grid, Page, Pile, Plot, Precision, Series, Sheet,
    Span, Table, Text, Unit, Verdict, render,
};
use serde::Serialize;

use crate::assert_snapshot;

/// A page with the same words in every place that takes any.
#[derive(Serialize)]
struct Everywhere(&'static str);

const HOSTILE: Everywhere = Everywhere("- <script>&amp; [a](b) *c* | `d` \"e\"\n# f \u{1b}[31m");

impl Page for Everywhere {
    fn document(&self, _: Precision) -> Document {
        let words = || self.0.to_owned();
        let text = || Text(vec![Span::Plain(words()), Span::Code(words())]);
        let series = || vec![Series { name: words(), values: vec![0.0, 1.0] }; 2];
        let grid = Grid {
            down: words(),
            columns: vec![words()],
            rows: vec![(words(), vec![(1.0, words())])],
        };
        let pile = Pile { label: words(), count: 1, colour: None, note: words() };
        let mut blocks = vec![
            Block::Answer(text()),
            Block::Heading(words()),
            Block::Paragraph(text()),
            Block::Figures(vec![(words(), Span::Exact(words()).into())]),
            Block::Table(Table::new(self.0, &[self.0], [vec![text()]])),
            Block::Verdicts(vec![Verdict {
                claim: text(),
                standing: ludex::report::Standing::Wrong,
                finding: Span::Strong(words()).into(),
            }]),
            Block::Listing(format!("```\n{}", self.0)),
            Block::Board(Board { name: "board", title: words(), piles: vec![pile] }),
        ];
        for plot in [
            Plot::Lines(series()),
            Plot::Bars(series()),
            Plot::HeatMap(grid),
            Plot::Scatter(Cloud::default()),
        ] {
            blocks.push(Block::Chart(Chart {
                name: "chart",
                title: words(),
                across: words(),
                unit: Unit::Number,
                plot,
            }));
        }
        Document { title: words(), blocks }
    }

    fn sheet(&self, _: Precision) -> Sheet {
        let cells = ["=1+1", " @SUM(A1)", "-2.5", "-1+1", "a,\"b\""];
        Sheet::new(&["cell"], cells.map(|cell| vec![cell.to_owned()]))
    }
}

#[test]
fn html_and_svg() {
    let html = render(&HOSTILE, Format::Html, Precision::default());
    assert!(!html.contains("<script") && !html.contains("\"e\""));
    assert!(html.contains("&lt;script&gt;&amp;amp;"));
}

#[test]
fn markdown() {
    let markdown = render(&HOSTILE, Format::Markdown, Precision::default());
    assert_snapshot(
        "hostile-markdown",
        markdown.split("\n[board]: data:image/svg+xml").next().unwrap(),
    );
}

#[test]
fn terminal() {
    assert!(!render(&HOSTILE, Format::Text, Precision::default()).contains('\u{1b}'));
}

#[test]
fn csv() {
    let csv = render(&HOSTILE, Format::Csv, Precision::default());
    assert_eq!(csv, "cell\n'=1+1\n' @SUM(A1)\n-2.5\n'-1+1\n\"a,\"\"b\"\"\"\n");
}
