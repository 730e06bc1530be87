//! What happens to a column when it gains or loses its formula.

use prumo_formula::Value;
use prumo_model::{ColumnType, Draft, Id, Json, json_number};

use crate::Answer;
use crate::formulas::try_out;

/// As in a spreadsheet, a first formula replaces what was typed, and taking it away leaves its values.
pub(super) fn before_formula(draft: &mut Draft<'_>, id: Id, formula: &str) -> Answer<()> {
    let project = draft.base();
    let Some(table) = draft.content().table_of(id).and_then(|table| project.table(table.id)) else {
        return Ok(());
    };
    let (field, is_cleared) = (id.to_string(), formula.trim().is_empty());
    if table.column(id).is_some_and(|column| column.formula.is_some() == is_cleared) {
        let values = project.cells(table, id);
        for row in table.rows() {
            let cell = match values(row) {
                Ok(Value::Blank(_)) | Err(_) => Json::Null,
                Ok(_) if !is_cleared => Json::Null,
                Ok(Value::Number(number)) => json_number(number),
                Ok(Value::Boolean(truth)) => truth.into(),
                Ok(other) => other.words(project).into(),
            };
            draft.set(row.id, &field, cell)?;
        }
    }
    if table.key_column == Some(id) && !is_cleared {
        draft.set(table.id, "key_column", Json::Null)?;
    }

    // The type follows what the formula gives. Between numbers and percentages, the designer chooses.
    let samples =
        project.compile(Some(table.id), formula).program.map(|it| try_out(project, Some(table.id), &it));
    let is_percent = draft.content().value(id, "type")? == ColumnType::Percent.name();
    let given = samples.into_iter().flatten().find_map(|(_, value)| match value.ok()? {
        Value::Blank(_) => None,
        Value::Number(_) => Some(if is_percent { ColumnType::Percent } else { ColumnType::Number }),
        Value::Boolean(_) => Some(ColumnType::Boolean),
        _ => Some(ColumnType::Text),
    });
    Ok(given.map_or(Ok(()), |given| draft.set(id, "type", given.name()))?)
}
