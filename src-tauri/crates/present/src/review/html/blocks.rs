//! The text, tiles and tables that the window draws, as HTML. What needs a click is left out.

use maud::{Markup, html};

use crate::report::{Block, ReportRow, RowStyle, TextStyle, Tile};

pub(super) fn blocks<'a>(all: impl IntoIterator<Item = &'a Block>) -> Markup {
    html! {
        @for block in all {
            @match block {
                Block::Text { text, style: TextStyle::Plain } => (text),
                Block::Text { text, .. } => p.soft { (text) },
                Block::Tiles { tiles, .. } => { @for it in tiles { (tile(it)) } },
                Block::Table { rows, .. } => div.table { table { @for it in rows { (row(it)) } } },
                Block::Group { blocks: inner, .. } => (blocks(inner)),
                _ => {},
            }
        }
    }
}

fn row(ReportRow { style, cells, .. }: &ReportRow) -> Markup {
    html! {
        tr.heading[*style == RowStyle::Heading] {
            @for (at, cell) in cells.iter().enumerate() {
                @let content = blocks([&cell.content]);
                @if at == 0 || *style == RowStyle::Heading { th { (content) } } @else { td { (content) } }
            }
        }
    }
}

fn tile(Tile { label, text, interval_text, caveats, .. }: &Tile) -> Markup {
    html! {
        p {
            (label) " " span.value { (text) }
            @if !interval_text.is_empty() { span.soft { " (likely " (interval_text) ")" } }
            @if let Some(caveat) = caveats.first() { " " span.status.warn title=(caveat.message) { "▲ Cut short" } }
        }
    }
}
