use serde::Serialize;
use ts_rs::TS;

use super::{Action, Block, TextStyle, Tile};

#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct ReportRow {
    /// What it is about, such as a unit's name. It need not be unique.
    pub key: String,
    pub style: RowStyle,
    pub cells: Vec<ReportCell>,
    /// What a click on its first cell does.
    pub action: Option<Action>,
    pub is_picked: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum RowStyle {
    #[default]
    Plain,
    Heading,
    Strong,
    /// A detail of the row above.
    Minor,
    Bad,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ReportCell {
    pub content: Block,
    /// How many columns it covers.
    pub span: u32,
    /// It stands to the right, and does not wrap.
    pub is_number: bool,
    pub is_strong: bool,
}

impl ReportRow {
    /// Its name is its key and its first cell.
    pub fn new(name: &str, cells: impl IntoIterator<Item = ReportCell>) -> Self {
        let cells = [ReportCell::text(name)].into_iter().chain(cells).collect();
        Self { key: name.to_owned(), cells, ..Self::default() }
    }

    /// Over a column of names and columns of numbers.
    pub fn heading(name: &str, numbers: impl IntoIterator<Item: Into<String>>) -> Self {
        Self { style: RowStyle::Heading, ..Self::new(name, numbers.into_iter().map(ReportCell::number)) }
    }
}

impl ReportCell {
    pub fn left(content: Block) -> Self {
        Self { content, span: 1, is_number: false, is_strong: false }
    }

    pub fn right(content: Block) -> Self {
        Self { is_number: true, ..Self::left(content) }
    }

    pub fn text(text: impl Into<String>) -> Self {
        Self::left(TextStyle::Plain.of(text))
    }

    pub fn number(text: impl Into<String>) -> Self {
        Self::right(TextStyle::Plain.of(text))
    }

    pub fn value(tile: Tile) -> Self {
        Self::right(Block::Value { tile: tile.into() })
    }
}

impl Block {
    pub fn table(label: &str, rows: impl IntoIterator<Item = ReportRow>) -> Self {
        Self::Table { label: label.to_owned(), rows: rows.into_iter().collect() }
    }
}
