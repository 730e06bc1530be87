//! New things, each of which works as it comes.

use prumo_model::{Draft, Fields, Id, Kind, Slot, Typing};

use super::{Done, assign};
use crate::Answer;
use crate::api::Input;

pub(crate) fn add(
    draft: &mut Draft<'_>,
    kind: Kind,
    parent: Id,
    after: Option<Id>,
    mut fields: Vec<(String, Input)>,
    typing: Typing,
) -> Answer<Done> {
    let name = match fields.iter().position(|(field, _)| field == "name").map(|at| fields.remove(at)) {
        Some((_, Input::Text(name))) => name,
        _ if kind == Kind::Target => draft.free_name(kind, parent, "New target"),
        _ => draft.free_name(kind, parent, &format!("new_{kind}")),
    };
    let id = draft.add(kind, parent, after, &name, Fields::new())?;
    let is_given = |field: &str| fields.iter().any(|(given, _)| given == field);
    match (kind, draft.content().table(parent).and_then(|table| table.key_column)) {
        (Kind::Constant, _) if !is_given("value") => draft.set(id, "value", 1)?,
        (Kind::Rule | Kind::Target, _) if !is_given("formula") => draft.set(id, "formula", "0")?,
        (Kind::Table, _) => {
            let key = draft.add(
                Kind::Column,
                id,
                None,
                "id",
                Fields::from_iter([("type".to_owned(), "text".into())]),
            )?;
            draft.set(id, "key_column", key.to_string())?;
        }
        (Kind::Row, Some(column)) => key_new_row(draft, parent, id, column, &name, typing)?,
        _ => {}
    }
    // A unit says how a value is read, and a profile is a start that other settings then change.
    fields.sort_by_key(|(field, _)| !matches!(field.as_str(), "unit" | "type" | "profile"));
    for (field, input) in &fields {
        let column = draft.content().holder(Kind::Column, parent, field).filter(|_| kind == Kind::Row);
        assign(
            draft,
            &column.map_or_else(|| Slot::new(id, field), |column| Slot::new(id, column)),
            input,
            typing,
        )?;
    }
    let label = draft.content().place(id).map(|place| place.label).unwrap_or_default();
    Ok(Done { created: Some(id), ..Done::labelled(format!("Add the {kind} {label}")) })
}

/// Where the keys are numbers, a row that was given no such key takes the next one.
fn key_new_row(
    draft: &mut Draft<'_>,
    table: Id,
    row: Id,
    column: Id,
    key: &str,
    typing: Typing,
) -> Answer<()> {
    let Some((table, column)) = draft.content().table(table).and_then(|it| Some((it, it.column(column)?)))
    else {
        return Ok(());
    };
    let key = match column.column_type.suits(&column.column_type.read(key, typing)) {
        true => key.to_owned(),
        false => (table
            .rows()
            .filter_map(|row| row.key.parse::<u32>().ok())
            .max()
            .map_or(1, |last| u64::from(last) + 1))
        .to_string(),
    };
    Ok(draft.enter(row, &column.id.to_string(), &key, typing)?)
}
