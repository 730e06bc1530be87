//! Where a table or a constant stood in its workbook. The project keeps this, so that a later import finds it under any
//! name, and a designer finds a cell by its old address.

use std::collections::HashMap;

use prumo_formula::name;
use prumo_model::{Content, Fields, Id, Json, Place, Table};
use serde::{Deserialize, Serialize};

use super::homes::{PlacedTable, spans};
use super::layout::{BlockChoice, BlockShape};
use crate::sheet::Area;

/// The keys of a longer table would double the size of its history.
const MOST_KEYS: usize = 5_000;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Origin {
    /// The name that the file's own gave.
    pub book: String,
    pub sheet: String,
    /// Its id among the sheet's blocks or constants.
    pub block: String,
    /// Its top left one, such as `B3`.
    pub cell: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shape: Option<BlockShape>,
    /// Each with its position along a line.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub columns: Vec<(Id, usize)>,
    /// Runs of rows whose ids and lines both count up: the first id, the first line and the count.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rows: Vec<(Id, usize, usize)>,
    /// The keys that those rows had, by which one that was renamed since is still found.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub keys: Vec<String>,
    /// The columns and constants whose texts the formulas match with those keys.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub named_by: Vec<Id>,
    /// What the user corrected in the whole workbook's layout.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub choices: Vec<BlockChoice>,
    /// The sheets that were not asked for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub other_sheets: Vec<String>,
}

impl Origin {
    pub fn of(fields: &Fields) -> Option<Self> {
        serde_json::from_value(Json::Object(fields.clone())).ok().filter(|_| !fields.is_empty())
    }

    pub fn with_cells(mut self, table: &PlacedTable) -> Self {
        self.columns = table.columns.iter().map(|it| (it.id, it.position)).collect();
        let runs = table.rows.chunk_by(|a, b| a.id.plus(1) == b.id && b.line == a.line + 1);
        self.rows = runs.map(|run| (run[0].id, run[0].line, run.len())).collect();
        if table.key.is_some() && table.rows.len() <= MOST_KEYS {
            self.keys =
                table.rows.iter().map(|it| it.former_key.as_ref().unwrap_or(&it.key).clone()).collect();
        }
        self
    }

    pub fn to_json(&self) -> Json {
        serde_json::to_value(self).unwrap_or_default()
    }

    /// Each row's key in the workbook, with its id.
    pub fn keyed_rows(&self) -> impl Iterator<Item = (&String, Id)> {
        let runs = self.rows.iter();
        self.keys
            .iter()
            .zip(runs.flat_map(|&(first, _, count)| (0..count).map(move |it| first.plus(it as u64))))
    }

    /// The rows that have been renamed in the project: each one's folded key in the workbook, and its key now.
    pub fn renamed_rows<'a>(&self, table: &'a Table) -> HashMap<String, &'a str> {
        let lost = self.keyed_rows().filter(|(key, _)| table.row_keyed(key).is_none());
        lost.filter_map(|(key, id)| Some((name::fold(key).into_owned(), table.row(id)?.key.as_str())))
            .collect()
    }

    /// The row and the column that a cell went into.
    fn find(&self, table: &Table, cell: Area) -> Option<(Id, Id)> {
        let ([line, _], [position, _]) = spans(cell, self.shape == Some(BlockShape::Across));
        let column = table.column(self.columns.iter().find(|it| it.1 == position)?.0)?;
        let &(first, start, _) =
            self.rows.iter().find(|(_, start, count)| line >= *start && line - start < *count)?;
        Some((table.row(first.plus((line - start) as u64))?.id, column.id))
    }
}

/// What stood at an address such as `B3`, `Mobs!B3` or `'Base stats'!$B$3` in a workbook that was imported, each with
/// its whole address.
pub fn at_address(content: &Content, text: &str) -> Vec<(String, Place)> {
    let (sheet, cell) = text.trim().trim_start_matches('=').rsplit_once('!').unwrap_or(("", text));
    let (sheet, cell) = (sheet.trim_matches('\''), cell.trim().replace('$', "").to_uppercase());
    let Some(area) =
        Area::parse(&format!("{cell}:{cell}")).filter(|it| it.top == it.bottom && it.left == it.right)
    else {
        return Vec::new();
    };
    let on_sheet = |fields| Origin::of(fields).filter(|it| sheet.is_empty() || name::same(&it.sheet, sheet));
    let constants = content.constants().filter_map(|it| {
        Some((on_sheet(&it.origin).filter(|origin| origin.cell == cell)?, content.place(it.id)?))
    });
    let cells = content.tables().filter_map(|table| {
        let origin = on_sheet(&table.origin)?;
        let (row, column) = origin.find(table, area)?;
        Some((origin, content.place_of_field(row, &column.to_string())?))
    });
    constants.chain(cells).map(|(origin, place)| (format!("{}!{cell}", origin.sheet), place)).collect()
}
