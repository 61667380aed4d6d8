//! GitHub-flavoured Markdown.

use base64::prelude::{BASE64_STANDARD, Engine};
use itertools::Itertools;
use maud::Markup;

use crate::report::chart::board_svg;
use crate::report::{Block, Document, Span, Table, Text, Verdict};

/// Writes `document`. `place` takes each picture's name and SVG, and returns its address. The
/// addresses come last, so that an embedded picture does not interrupt the source.
pub(in crate::report) fn markdown(
    document: &Document,
    mut place: impl FnMut(&str, String) -> String,
) -> String {
    let mut addresses = Vec::new();
    let mut picture = |name: &str, title: &str, svg: Markup| {
        addresses.push(format!("[{name}]: {}", place(name, svg.into_string())));
        format!("![{}][{name}]", escaped(title))
    };
    let mut parts = vec![format!("# {}", escaped(&document.title))];
    parts.extend(document.blocks.iter().map(|block| match block {
        Block::Answer(text) => format!("> {}", paragraph(text)),
        Block::Heading(heading) => format!("## {}", escaped(heading)),
        Block::Paragraph(text) => paragraph(text),
        Block::Figures(figures) => {
            let item = |(label, value): &(String, Text)| {
                format!("- {}: {}", paragraph(&label.as_str().into()), inline(value))
            };
            figures.iter().map(item).join("\n")
        }
        Block::Table(rows) => table(rows),
        Block::Chart(chart) => picture(chart.name, &chart.title, chart.svg()),
        Block::Board(board) => picture(board.name, &board.title, board_svg(board)),
        Block::Holes(holes) => picture(&holes.name, &holes.title, holes.svg()),
        Block::Squares(squares) => picture(&squares.name, &squares.title, squares.svg()),
        Block::Verdicts(list) => verdicts(list),
        Block::Listing(lines) => {
            let fence = fence(lines, 3);
            format!("{fence}\n{}\n{fence}", lines.trim_end())
        }
    }));
    parts.extend((!addresses.is_empty()).then(|| addresses.join("\n")));
    parts.join("\n\n") + "\n"
}

/// An address that holds the picture itself.
pub(in crate::report) fn embedded(_name: &str, svg: String) -> String {
    format!("data:image/svg+xml;base64,{}", BASE64_STANDARD.encode(svg))
}

fn escaped(words: &str) -> String {
    let mut escaped = String::with_capacity(words.len());
    for character in words.chars() {
        if r"\`*_[]<>&|#~$".contains(character) {
            escaped.push('\\');
        }
        escaped.push(if character.is_control() { ' ' } else { character });
    }
    escaped
}

/// At least `least` backticks, and more than any run of them in `code`.
fn fence(code: &str, least: usize) -> String {
    let longest = code.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(least.max(longest + 1))
}

fn inline(text: &Text) -> String {
    let span = |span: &Span| match span {
        Span::Plain(words) | Span::Exact(words) => escaped(words),
        Span::Strong(words) => format!("**{}**", escaped(words)),
        Span::Code(code) => {
            let (fence, pad) = (fence(code, 1), if code.contains('`') { " " } else { "" });
            format!("{fence}{pad}{}{pad}{fence}", code.replace(char::is_control, " "))
        }
    };
    text.0.iter().map(span).collect()
}

/// Text at the start of a line, where it could otherwise open a list or a rule.
fn paragraph(text: &Text) -> String {
    let line = inline(text);
    let line = line.trim_start();
    let (number, rest) = line.split_at(line.find(|c: char| !c.is_ascii_digit()).unwrap_or(0));
    let opens_list = match number {
        "" => rest.starts_with(['-', '+', '=']),
        _ => rest.starts_with(". ") || rest.starts_with(") "),
    };
    format!("{number}{}{rest}", if opens_list { "\\" } else { "" })
}

fn row(cells: impl IntoIterator<Item = String>) -> String {
    format!("| {} |", cells.into_iter().join(" | "))
}

/// Text in a table, where even code has to escape the bar.
fn cell(text: &Text) -> String {
    let span = |span: &Span| match span {
        Span::Code(code) => Span::Code(code.replace('|', "\\|")),
        other => other.clone(),
    };
    inline(&Text(text.0.iter().map(span).collect()))
}

fn table(table: &Table) -> String {
    let alignment = |column| if column == 0 { "---" } else { "--:" }.to_owned();
    let mut lines = vec![
        paragraph(&table.caption.as_str().into()) + "\n",
        row(table.header.iter().map(|name| escaped(name))),
        row((0..table.header.len()).map(alignment)),
    ];
    lines.extend(table.rows.iter().map(|cells| row(cells.iter().map(cell))));
    lines.join("\n")
}

fn verdicts(verdicts: &[Verdict]) -> String {
    let line = |verdict: &Verdict| {
        let sign =
            verdict.standing.truth().map_or("", |holds| if holds { "✓\u{a0}" } else { "✗\u{a0}" });
        let word = format!("{sign}**{}**", verdict.standing.word());
        row([cell(&verdict.claim), word, cell(&verdict.finding)])
    };
    format!(
        "| Claim | Verdict | Computed |\n| --- | --- | --- |\n{}",
        verdicts.iter().map(line).join("\n")
    )
}
