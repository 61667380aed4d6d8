//! The document model. It holds no markup: every string in it is shown as the text it is.

use serde::Serialize;

use super::{Chart, Holes, Squares};

/// A titled sequence of blocks.
#[derive(Clone, Debug, PartialEq)]
pub struct Document {
    /// Shown in Markdown and HTML. A terminal gets the answer first instead.
    pub title: String,
    /// The contents, in order.
    pub blocks: Vec<Block>,
}

/// One part of a document.
#[derive(Clone, Debug, PartialEq)]
pub enum Block {
    /// The result in one line.
    Answer(Text),
    /// The start of a section.
    Heading(String),
    /// Prose.
    Paragraph(Text),
    /// Values, each with a label.
    Figures(Vec<(String, Text)>),
    /// Rows and columns.
    Table(Table),
    /// A line chart, bar chart or heat map.
    Chart(Chart),
    /// A position, drawn.
    Board(Board),
    /// A sowing board, drawn.
    Holes(Holes),
    /// A board of squares, drawn.
    Squares(Squares),
    /// Claims, each with what was found.
    Verdicts(Vec<Verdict>),
    /// Lines to be kept as they are, such as commands.
    Listing(String),
}

/// A run of text.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Text(pub Vec<Span>);

/// A piece of text in one style.
#[derive(Clone, Debug, PartialEq)]
pub enum Span {
    /// Ordinary words.
    Plain(String),
    /// Words that matter most.
    Strong(String),
    /// Something to type.
    Code(String),
    /// An exact fraction, which a terminal shortens if it is very long.
    Exact(String),
}

/// A table for reading. Its first column names the rows, and the others hold numbers.
#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    /// What the table shows.
    pub caption: String,
    /// The name of each column.
    pub header: Vec<String>,
    /// The cells, by row.
    pub rows: Vec<Vec<Text>>,
}

/// A table for a spreadsheet or a program.
#[derive(Clone, Debug, PartialEq)]
pub struct Sheet {
    /// The name of each column.
    pub header: Vec<String>,
    /// The cells, by row.
    pub rows: Vec<Vec<String>>,
}

/// A position made of piles of counters.
#[derive(Clone, Debug, PartialEq)]
pub struct Board {
    /// A short name, fit for a file.
    pub name: &'static str,
    /// What the position is.
    pub title: String,
    /// The piles, from top to bottom.
    pub piles: Vec<Pile>,
}

/// A row of like counters.
#[derive(Clone, Debug, PartialEq)]
pub struct Pile {
    /// What the pile is.
    pub label: String,
    /// How many counters it has.
    pub count: u32,
    /// Which of the palette's colours its round counters take. Without one they are grey squares.
    pub colour: Option<usize>,
    /// A remark beside it.
    pub note: String,
}

/// A claim, and how it fared.
#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    /// What was claimed.
    pub claim: Text,
    /// Whether it is true, and how surely.
    pub standing: Standing,
    /// What was computed.
    pub finding: Text,
}

/// What is known of a claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    /// It was computed, and is true.
    Holds,
    /// It was computed, and is false.
    Wrong,
    /// It is a step of a proof, and was proved outright.
    Proved,
    /// It holds in every case up to some bound.
    Checked,
    /// No case up to the bound puts it to the test.
    NotExercised,
    /// It is taken from its source.
    Cited,
    /// It is false, and the proof needs it corrected.
    FalseAsPrinted,
}

/// Joins strings, spans and texts into one [`Text`].
macro_rules! text {
    ($($part:expr),* $(,)?) => {
        $crate::report::Text::join([$($crate::report::Text::from($part)),*])
    };
}
pub(crate) use text;

impl Document {
    /// The document as a terminal shows it.
    pub fn to_text(&self) -> String {
        super::render::text(self)
    }
}

impl Text {
    /// The parts, one after another.
    pub fn join(parts: impl IntoIterator<Item = Self>) -> Self {
        Self(parts.into_iter().flat_map(|part| part.0).collect())
    }
}

impl From<Span> for Text {
    fn from(span: Span) -> Self {
        Self(vec![span])
    }
}

impl From<String> for Text {
    fn from(words: String) -> Self {
        Span::Plain(words).into()
    }
}

impl From<&str> for Text {
    fn from(words: &str) -> Self {
        words.to_owned().into()
    }
}

impl Sheet {
    /// A table with the columns named in `header`.
    pub fn new(header: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> Self {
        Self { header: owned(header), rows: rows.into_iter().collect() }
    }
}

impl Table {
    /// A table with the columns named in `header`.
    pub fn new(caption: &str, header: &[&str], rows: impl IntoIterator<Item = Vec<Text>>) -> Self {
        Self {
            caption: caption.to_owned(),
            header: owned(header),
            rows: rows.into_iter().collect(),
        }
    }
}

impl Pile {
    /// The most counters that are drawn. A larger pile shows its count instead.
    pub(super) const MAX_DRAWN: u32 = 12;

    /// How many counters to draw, and the words that follow them.
    pub(super) fn drawn(&self) -> (u32, String) {
        match self.count {
            ..=Self::MAX_DRAWN => (self.count, self.note.clone()),
            count => (1, format!("× {count}  {}", self.note).trim_end().to_owned()),
        }
    }
}

impl Standing {
    /// That of a claim which was computed, and `holds` or does not.
    pub fn of(holds: bool) -> Self {
        if holds { Self::Holds } else { Self::Wrong }
    }

    pub(super) fn word(self) -> &'static str {
        match self {
            Self::Holds => "Holds",
            Self::Wrong => "Wrong",
            Self::Proved => "Proved",
            Self::Checked => "Checked",
            Self::NotExercised => "Not exercised",
            Self::Cited => "Cited",
            Self::FalseAsPrinted => "False as printed",
        }
    }

    /// Whether the claim is true, if that was settled.
    pub(super) fn truth(self) -> Option<bool> {
        match self {
            Self::Holds | Self::Proved => Some(true),
            Self::Wrong | Self::FalseAsPrinted => Some(false),
            Self::Checked | Self::NotExercised | Self::Cited => None,
        }
    }
}

/// A value with its label.
pub(super) type Figure = (String, Text);

pub(super) fn figure(label: &str, value: impl Into<Text>) -> Figure {
    (label.to_owned(), value.into())
}

pub(super) fn verdict(claim: &str, holds: bool, finding: impl Into<Text>) -> Verdict {
    judged(claim, Standing::of(holds), finding)
}

pub(super) fn judged(claim: &str, standing: Standing, finding: impl Into<Text>) -> Verdict {
    Verdict { claim: claim.into(), standing, finding: finding.into() }
}

/// A cell that is empty if there is nothing to put in it.
pub(super) fn cell(value: Option<impl ToString>) -> String {
    value.map_or_else(String::new, |value| value.to_string())
}

pub(super) fn heading(words: &str) -> Block {
    Block::Heading(words.to_owned())
}

/// The section of a report that judges a published article, which `introduction` presents.
pub(super) fn published_claims(introduction: &str, verdicts: Vec<Verdict>) -> Vec<Block> {
    let holding = verdicts.iter().filter(|verdict| verdict.standing == Standing::Holds).count();
    let counted = format!("{introduction} Of {} claims, ", verdicts.len());
    vec![
        heading("The published claims"),
        Block::Paragraph(text![counted, Span::Strong(format!("{holding} hold")), "."]),
        Block::Verdicts(verdicts),
    ]
}

/// A line to type.
pub(super) fn command(line: &str) -> Block {
    Block::Listing(line.to_owned())
}

/// The figure that names a result's certificate, if one was written.
pub(super) fn proof(file: &Option<String>) -> Option<Figure> {
    Some(figure("Proof", Span::Code(file.clone()?)))
}

fn owned(names: &[&str]) -> Vec<String> {
    names.iter().map(|&name| name.to_owned()).collect()
}

/// At most `most` indices below `count`: all of them, or every so many and the last.
pub(super) fn spread(count: usize, most: usize) -> Vec<usize> {
    let stride = count.saturating_sub(1).div_ceil(most - 1).max(1);
    (0..count.saturating_sub(1)).step_by(stride).chain(count.checked_sub(1)).collect()
}
