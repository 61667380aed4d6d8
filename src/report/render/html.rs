//! One self-contained HTML file.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::report::chart::board_svg;
use crate::report::{Block, Document, Span, Table, Text};

pub(in crate::report) fn html(document: &Document) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (document.title) }
                style { "\n" (PreEscaped(include_str!("page.css"))) }
            }
            body { main {
                h1 { (document.title) } "\n"
                @for part in &document.blocks { (block(part)) "\n" }
            } }
        }
    };
    page.into_string() + "\n"
}

fn block(block: &Block) -> Markup {
    html! {
        @match block {
            Block::Answer(text) => p.answer { (inline(text)) },
            Block::Heading(heading) => h2 { (heading) },
            Block::Paragraph(text) => p { (inline(text)) },
            Block::Figures(figures) => dl {
                @for (label, value) in figures { dt { (label) } dd { (inline(value)) } }
            },
            Block::Table(rows) => (table(rows)),
            Block::Chart(chart) => figure { (chart.svg()) },
            Block::Board(board) => figure { (board_svg(board)) },
            Block::Holes(holes) => figure { (holes.svg()) },
            Block::Squares(squares) => figure { (squares.svg()) },
            Block::Verdicts(verdicts) => ul.verdicts {
                @for verdict in verdicts {
                    @let truth = verdict.standing.truth();
                    li class=[truth.map(|holds| if holds { "holds" } else { "wrong" })] {
                        b { (verdict.standing.word()) }
                        div {
                            p { (inline(&verdict.claim)) }
                            p.finding { (inline(&verdict.finding)) }
                        }
                    }
                }
            },
            Block::Listing(lines) => pre { code { (lines.trim_end()) } },
        }
    }
}

fn inline(text: &Text) -> Markup {
    html! {
        @for span in &text.0 {
            @match span {
                Span::Plain(words) => (words),
                Span::Strong(words) => strong { (words) },
                Span::Code(code) => code { (code) },
                Span::Exact(fraction) => span.exact {
                    @for (index, part) in fraction.split('/').enumerate() {
                        @if index > 0 { "/" wbr; }
                        (part)
                    }
                },
            }
        }
    }
}

fn table(table: &Table) -> Markup {
    html! {
        p.caption { (table.caption) }
        div.scroll { table {
            thead { tr { @for name in &table.header { th scope="col" { (name) } } } }
            tbody { @for row in &table.rows { tr { @for cell in row { td { (inline(cell)) } } } } }
        } }
    }
}
