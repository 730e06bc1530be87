//! The text, tiles, tables and pictures that the window draws, as HTML. What needs a click is left out.

use maud::{Markup, html};

use super::HtmlReport;
use crate::report::{Block, ReportRow, RowStyle, TextStyle, Tile, without_repeats};

impl HtmlReport<'_> {
    pub(super) fn blocks<'b>(&self, all: impl IntoIterator<Item = &'b Block>) -> Markup {
        html! {
            @for block in all {
                @match block {
                    Block::Text { style: TextStyle::Tip, .. } => {},
                    Block::Text { text, style: TextStyle::Plain } => (text),
                    Block::Text { text, style: TextStyle::Title | TextStyle::Label } => h4 { (text) },
                    Block::Text { text, .. } => p.soft { (text) },
                    Block::Tiles { tiles, .. } => { @for it in tiles { p { (it.label) " " (value(it, true)) } } },
                    Block::Value { tile } => (value(tile, false)),
                    Block::Table { rows, .. } => div.table { table { @for it in rows { (self.row(it)) } } },
                    Block::Picture(it) => figure {
                        figcaption { p { (it.picture.title) } }
                        (self.drawings(&it.picture.spec, &it.picture.title).unwrap_or_default())
                    },
                    Block::Widget(widget) => @if let Some(it) = widget.setting() { p.soft { (it) } },
                    Block::Group { blocks, .. } => (self.blocks(without_repeats(blocks))),
                    _ => {},
                }
            }
        }
    }

    fn row(&self, ReportRow { style, cells, .. }: &ReportRow) -> Markup {
        html! {
            tr.heading[*style == RowStyle::Heading].minor[*style == RowStyle::Minor] {
                @for (at, cell) in cells.iter().enumerate() {
                    @let (content, span) = (self.blocks([&cell.content]), (cell.span > 1).then_some(cell.span));
                    @if at == 0 || *style == RowStyle::Heading {
                        th colspan=[span] { (content) }
                    } @else {
                        td colspan=[span] { (content) }
                    }
                }
            }
        }
    }
}

fn value(Tile { text, interval_text, caveats, .. }: &Tile, with_interval: bool) -> Markup {
    html! {
        span.value { (text) }
        @if with_interval && !interval_text.is_empty() { span.soft { " (likely " (interval_text) ")" } }
        @if let Some(caveat) = caveats.first() { " " span.status.warn title=(caveat.message) { "▲ Cut short" } }
    }
}
