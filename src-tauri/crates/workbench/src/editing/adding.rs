//! New things, each of which works as it comes.

use prumo_model::{Draft, Fields, Gap, Id, Kind, Slot, Typing};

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
        Some((_, Input::Text(name))) => Some(name),
        _ => None,
    };
    let id = match (kind, name) {
        (Kind::Row, key) => {
            let row = draft.add_rows(parent, after.map_or(Gap::Last, Gap::After), 1, None)?[0];
            key.map_or(Ok(()), |key| draft.set(row, "name", key))?;
            row
        }
        (_, Some(name)) => draft.add(kind, parent, after, &name, Fields::new())?,
        (_, None) => {
            let usual = if matches!(kind, Kind::Target | Kind::Chart | Kind::Profile) {
                format!("New {kind}")
            } else {
                format!("new_{kind}")
            };
            draft.add(kind, parent, after, &draft.free_name(kind, parent, &usual), Fields::new())?
        }
    };
    let is_given = |field: &str| fields.iter().any(|(given, _)| given == field);
    match kind {
        Kind::Constant if !is_given("value") => draft.set(id, "value", 1)?,
        Kind::Rule | Kind::Target if !is_given("formula") => draft.set(id, "formula", "0")?,
        Kind::Search | Kind::Matchups if fields.is_empty() => crate::searches::prefill(draft, id)?,
        Kind::Table => {
            let key = draft.add(
                Kind::Column,
                id,
                None,
                "id",
                Fields::from_iter([("type".to_owned(), "text".into())]),
            )?;
            draft.set(id, "key_column", key.to_string())?;
        }

        _ => {}
    }
    // A unit says how a value is read, and a profile is a start that other settings then change.
    fields.sort_by_key(|(field, _)| !matches!(field.as_str(), "unit" | "type" | "profile" | "table"));
    for (field, input) in &fields {
        let column = draft.content().holder(Kind::Column, parent, field).filter(|_| kind == Kind::Row);
        let slot = match column {
            Some(column) => Slot::new(id, column),
            // A mapping is stored by its table's id.
            None if kind == Kind::Scenario && field.starts_with("mapping.") => {
                let scenario = prumo_formula::name::quote(draft.content().name_of(id).unwrap_or_default());
                draft.content().slot(&format!("{scenario}.{field}"))?
            }
            None => Slot::new(id, field),
        };
        assign(draft, &slot, input, typing)?;
    }
    let label = draft.content().place(id).map(|place| place.label).unwrap_or_default();
    Ok(Done::creating(id, format!("Add the {kind} {label}")))
}
