//! What holds for a whole game: the settings in `System.json` that fights read, and its arithmetic.

use prumo_formula::Arithmetic;
use prumo_model::{ColumnType, Content, Draft, Entry, Id, Json, Label, ModelError};

use super::field::source_of;
use super::schema::FILES;
use crate::plan::{self, ColumnPlan, RowPlan, TablePlan};

pub(super) const TABLE: &str = "system";

/// A table of one row. Without the file, it has the settings of a new MV game.
pub(super) fn table(content: &Content, system: &Json) -> TablePlan {
    let known = plan::table_from(content, &source_of(TABLE)).and_then(|table| table.row_at(0));
    let key = known.map_or("game", |row| row.key.as_str());
    let labels = ["mv", "mz"].into_iter().zip(0..).map(|(name, number)| Label { name: name.into(), number });
    let columns = vec![
        ColumnPlan { is_key: true, ..ColumnPlan::new("key", ColumnType::Text) },
        ColumnPlan {
            labels: labels.collect(),
            note: "MV counts turns from 0 and caps stats. MZ counts from 1, and has no caps.",
            ..ColumnPlan::new("edition", ColumnType::Enum)
        },
        ColumnPlan {
            note: "Whether poison can kill. It is not written back.",
            ..ColumnPlan::new("slip_death", ColumnType::Boolean)
        },
    ];
    // Only MZ writes these.
    let is_mz = ["advanced", "battleSystem"].iter().any(|field| !system[field].is_null());
    let edition = plan::text(if is_mz { "mz" } else { "mv" });
    let cells = [plan::text(key), edition, Entry::Boolean(system["optSlipDeath"] == true)];
    let rows = vec![RowPlan { key: key.to_owned(), cells: cells.map(Some).into() }];
    TablePlan { source: source_of(TABLE), name: TABLE.into(), columns, rows }
}

/// Before a game's first import, switches the project to doubles if no result of its own can change. Gives a note.
pub(super) fn match_arithmetic(draft: &mut Draft<'_>) -> Result<Option<&'static str>, ModelError> {
    let content = draft.content();
    let has_game = FILES.iter().any(|part| plan::table_from(content, &source_of(part.table)).is_some());
    if has_game || content.arithmetic() == Arithmetic::Double {
        return Ok(None);
    }
    // The results of scenarios are not among the differences.
    if content.scenarios().next().is_some() || draft.base().arithmetic_differences(0).1 > 0 {
        return Ok(Some(
            "RPG Maker computes in doubles. The project's arithmetic stays on paper, since its own results could \
             change. To match the game, set project.arithmetic to double.",
        ));
    }
    draft.set(Id::PROJECT, "arithmetic", "double")?;
    Ok(Some("The project's arithmetic is now double, as RPG Maker's is."))
}
