//! The words for a step of the history.

use prumo_model::{Content, Draft, Id, Json, Kind, Slot, Typing};
use prumo_words::{counted, shorten};

pub(crate) fn changes_label(draft: &Draft<'_>, slots: &[Slot]) -> String {
    let (before, after) = (draft.base(), draft.content());
    let owner = |slot: &Slot| after.table_of(slot.id).map_or(slot.id, |table| table.id);
    if let Some(snapshot) =
        slots.iter().find(|slot| slot.field == "approval").and_then(|it| after.snapshot(it.id))
    {
        return format!("Mark {} as {}", snapshot.name, spelled_out(snapshot.approval.name()));
    }
    let [Slot { id, field }] = slots else {
        if !slots.is_empty() && slots.iter().all(|it| it.field == "folder") {
            return format!("Change the folder of {}", counted(slots.len(), "thing"));
        }
        let is_cell = |slot: &Slot| after.kind_of(slot.id) == Ok(Kind::Row);
        let changes = counted(slots.len(), if slots.iter().all(is_cell) { "cell" } else { "value" });
        let first = slots.first().map(owner).filter(|first| slots.iter().all(|slot| owner(slot) == *first));
        return match first.and_then(|id| after.name_of(id)) {
            Some(name) => format!("Change {changes} of {name}"),
            None => format!("Change {changes}"),
        };
    };
    let reference =
        if before.kind_of(*id).is_ok() { before.reference(*id, field) } else { after.reference(*id, field) };
    let cell = || {
        let (table, row) = before.find_row(*id)?;
        Some(format!("{} of {}", table.column(field.parse().ok()?)?.heading(), table.display_name(row)?))
    };
    let reference = cell().unwrap_or(reference);
    match (field.as_str(), after.value(*id, field).unwrap_or_default()) {
        ("name", Json::String(name)) => format!("Rename {} to {name}", reference.trim_end_matches(".name")),
        ("pinned", Json::Bool(is_on)) => {
            format!("{} {}", if is_on { "Pin" } else { "Unpin" }, after.name_of(*id).unwrap_or_default())
        }
        ("folder", Json::String(folder)) => {
            let name = after.name_of(*id).unwrap_or_default();
            if folder.is_empty() {
                format!("Take {name} out of its folder")
            } else {
                format!("Move {name} to {folder}")
            }
        }
        ("resolved", Json::Bool(is_done)) => {
            format!("{} a comment", if is_done { "Resolve" } else { "Reopen" })
        }
        (field, _) if field.starts_with("set.") => {
            format!("Take a value out of {}", after.name_of(*id).unwrap_or_default())
        }
        (field, _) if after.chart(*id).is_some() => {
            let part = match field {
                "x" | "y" => "values",
                "color" => "colours",
                "log_x" | "log_y" => "scale",
                "bins" => "bars",
                other => other,
            };
            format!("Change the {part} of {}", after.name_of(*id).unwrap_or_default())
        }
        (_, Json::Null) => format!("Clear {reference}"),
        (_, Json::Number(number)) => {
            let text = Typing::Script.text(number.as_f64().unwrap_or_default(), after.is_percent(*id, field));
            format!("Set {reference} to {text}")
        }
        (_, Json::Bool(truth)) => format!("Set {reference} to {truth}"),
        (field, Json::String(text)) if !text.is_empty() && field != "note" => {
            // A choice is stored as one word, and another thing as its id.
            let text = match text.parse().ok().and_then(|id| after.name_of(id)) {
                Some(name) => name.to_owned(),
                None if matches!(field, "rate_mode" | "preset") => spelled_out(&text),
                None => text,
            };
            format!("Set {reference} to {}", shorten(&text, 30))
        }
        _ => format!("Change {reference}"),
    }
}

pub(crate) fn removal_label(content: &Content, ids: &[Id]) -> String {
    let kind = ids.first().and_then(|id| content.kind_of(*id).ok()).unwrap_or(Kind::Row);
    match ids {
        [_] if kind == Kind::Comment => "Delete a comment".to_owned(),
        [id] => {
            let name =
                content.find_row(*id).and_then(|(table, row)| Some(table.display_name(row)?.to_owned()));
            format!(
                "Delete the {kind} {}",
                name.or_else(|| Some(content.place(*id)?.label)).unwrap_or_default()
            )
        }
        _ if ids.iter().all(|id| content.kind_of(*id) == Ok(kind)) => {
            format!("Delete {}", counted(ids.len(), kind.name()))
        }
        _ => format!("Delete {}", counted(ids.len(), "thing")),
    }
}

/// `softCap` is "soft cap", and `by_level_range` "by level range".
fn spelled_out(word: &str) -> String {
    let spell = |c: char| if c.is_uppercase() { format!(" {}", c.to_lowercase()) } else { c.to_string() };
    word.replace('_', " ").chars().map(spell).collect()
}
