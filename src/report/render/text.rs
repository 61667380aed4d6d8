//! Plain text for a terminal, 80 columns wide.

use comfy_table::{CellAlignment, LineStyle, TableStyle};
use itertools::Itertools;
use textwrap::Options;

use crate::report::numbers::LONG_FRACTION;
use crate::report::{Block, Board, Document, Span, Table, Text, Verdict};

const COLUMNS: usize = 80;

pub(in crate::report) fn text(document: &Document) -> String {
    let text = document.blocks.iter().filter_map(block).join("\n\n");
    let printable = |character: char| if character.is_control() { ' ' } else { character };
    let clean = |line: &str| String::from_iter(line.trim_end().chars().map(printable)) + "\n";
    text.lines().map(clean).collect()
}

fn block(block: &Block) -> Option<String> {
    Some(match block {
        Block::Answer(answer) => words(answer),
        Block::Heading(heading) => format!("{heading}\n{}", "─".repeat(heading.chars().count())),
        Block::Paragraph(paragraph) => wrapped("", paragraph),
        Block::Figures(figures) => {
            let width = figures.iter().map(|(label, _)| label.chars().count()).max().unwrap_or(0);
            figures
                .iter()
                .map(|(label, value)| wrapped(&format!("  {label:width$}  "), value))
                .join("\n")
        }
        Block::Table(rows) => table(rows),
        Block::Chart(chart) => chart.characters()?,
        Block::Board(position) => board(position),
        Block::Holes(holes) => holes.characters(),
        Block::Squares(squares) => squares.characters(),
        Block::Verdicts(verdicts) if verdicts.len() == 1 => verdict(&verdicts[0]),
        Block::Verdicts(verdicts) => verdicts.iter().map(listed_verdict).join("\n\n"),
        Block::Listing(lines) => textwrap::indent(lines.trim_end(), "    "),
    })
}

pub(in crate::report) fn words(text: &Text) -> String {
    let span = |span: &Span| match span {
        Span::Exact(fraction) if fraction.len() > LONG_FRACTION => shortened(fraction),
        Span::Plain(words) | Span::Strong(words) | Span::Code(words) | Span::Exact(words) => {
            words.replace('\n', " ")
        }
    };
    text.0.iter().map(span).collect()
}

/// The ends of each long number, around a count of the digits left out: `1059…(54)…7623`.
fn shortened(fraction: &str) -> String {
    let shorten = |number: &str| match number.len() {
        length @ 20.. if number.is_ascii() => {
            format!("{}…({})…{}", &number[..5], length - 10, &number[length - 5..])
        }
        _ => number.to_owned(),
    };
    fraction.split('/').map(shorten).join("/")
}

fn wrapped(lead: &str, text: &Text) -> String {
    let hanging = " ".repeat(lead.chars().count());
    let options = Options::new(COLUMNS).initial_indent(lead).subsequent_indent(&hanging);
    let options = options.break_words(false).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(&words(text), options)
}

fn table(table: &Table) -> String {
    let mut grid = comfy_table::Table::new();
    grid.load_style(TableStyle::new().header_separator(LineStyle::none().fill('─')));
    grid.set_header(&table.header);
    grid.add_rows(table.rows.iter().map(|row| row.iter().map(words).collect_vec()));
    for column in grid.column_iter_mut().skip(1) {
        column.set_cell_alignment(CellAlignment::Right);
    }
    let caption = wrapped("", &table.caption.as_str().into());
    format!("{caption}\n{}", textwrap::indent(&grid.to_string(), " "))
}

fn board(board: &Board) -> String {
    let labels = board.piles.iter().map(|pile| pile.label.chars().count()).max().unwrap_or(0);
    let longest = board.piles.iter().map(|pile| 2 * pile.drawn().0 as usize).max().unwrap_or(0);
    let mut piles = board.piles.iter().map(|pile| {
        let (count, note) = pile.drawn();
        let counters = if pile.colour.is_some() { "● " } else { "■ " }.repeat(count as usize);
        format!("  {:labels$}  {counters:longest$} {note}", pile.label)
    });
    format!("{}\n{}", board.title, piles.join("\n"))
}

fn verdict(verdict: &Verdict) -> String {
    let text = Text::join([verdict.claim.clone(), " ".into(), verdict.finding.clone()]);
    wrapped(&format!("{}: ", verdict.standing.word()), &text)
}

/// One verdict of many, with its claim and its finding set apart.
fn listed_verdict(Verdict { claim, standing, finding }: &Verdict) -> String {
    let claim = Text::join([format!("{}: ", standing.word()).into(), claim.clone()]);
    format!("{}\n{}", wrapped("", &claim), wrapped("    ", finding))
}
