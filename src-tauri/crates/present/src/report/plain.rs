//! Blocks as plain text, for the command line. A picture is only named, and whatever needs a click is left out.

use serde::Serialize;

use super::{Block, ReportRow, RowStyle, TextStyle, Tile, without_repeats};

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Plain {
    Text(String),
    Rows(Vec<Vec<String>>),
}

pub fn plain<'a>(blocks: impl IntoIterator<Item = &'a Block>) -> Vec<Plain> {
    let of = |block: &Block| match block {
        Block::Text { text, style } if *style != TextStyle::Tip && !text.is_empty() => {
            vec![Plain::Text(text.clone())]
        }
        Block::Value { tile } => vec![Plain::Text(tile.text.clone())],
        Block::Tiles { tiles, .. } if !tiles.is_empty() => {
            vec![Plain::Rows(tiles.iter().map(tile).collect())]
        }
        Block::Table { rows, .. } => vec![Plain::Rows(rows.iter().map(row).collect())],
        Block::Picture(it) => vec![Plain::Text(format!("{} (a chart in the window)", it.picture.title))],
        Block::Widget(widget) => widget.setting().map(Plain::Text).into_iter().collect(),
        Block::Group { blocks, .. } => plain(without_repeats(blocks)),
        _ => Vec::new(),
    };
    blocks.into_iter().flat_map(of).collect()
}

fn tile(Tile { label, text, interval_text, caveats, .. }: &Tile) -> Vec<String> {
    let caveat = caveats.first().map(|it| it.message.clone()).unwrap_or_default();
    vec![label.clone(), text.clone(), interval_text.clone(), caveat]
}

fn row(ReportRow { style, cells, .. }: &ReportRow) -> Vec<String> {
    let mut texts = Vec::new();
    for cell in cells {
        let words = plain([&cell.content]).into_iter().flat_map(|part| match part {
            Plain::Text(text) => vec![text],
            Plain::Rows(rows) => rows.concat(),
        });
        texts.push(words.filter(|it| !it.is_empty()).collect::<Vec<_>>().join(" "));
        texts.extend((1..cell.span).map(|_| String::new()));
    }
    if let (RowStyle::Minor, Some(name)) = (style, texts.first_mut()) {
        name.insert_str(0, "  ");
    }
    texts
}
