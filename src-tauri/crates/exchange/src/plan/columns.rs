//! Adds the columns that a table lacks. One that is there keeps its name, type and formula.

use std::collections::HashMap;

use prumo_formula::name;
use prumo_model::{Column, ColumnType, Draft, Entry, Fields, Id, Kind, Label, ModelError, Typing};
use serde_json::json;

use super::{ColumnPlan, PARENT, TablePlan, column_from, table_from};
use crate::ImportedItem;
use crate::renames::label_once_called;

/// Where a planned column's cells go.
pub(super) struct Destination {
    pub column: Column,
    planned_type: ColumnType,
    /// The project's name for each of the file's labels.
    labels: HashMap<String, String>,
}

impl Destination {
    pub fn entry(&self, planned: &Entry) -> Entry {
        match planned {
            Entry::Text(label) if !self.labels.is_empty() => {
                Entry::Text(self.labels.get(label.as_str()).map_or_else(|| label.clone(), Into::into))
            }
            _ if self.column.column_type.suits(planned) => planned.clone(),
            _ => {
                self.column.column_type.read(&self.planned_type.text(planned, Typing::Script), Typing::Script)
            }
        }
    }
}

pub(super) fn store(
    draft: &mut Draft<'_>,
    plan: &TablePlan,
    item: &mut ImportedItem,
) -> Result<Vec<Destination>, ModelError> {
    let mut destinations = Vec::new();
    for planned in &plan.columns {
        let find = |draft: &Draft<'_>| column_from(draft.content().table(item.id)?, &planned.source).cloned();
        if find(draft).is_none() {
            let name = add(draft, item, planned)?;
            item.new_columns.push(name);
        }
        let mut column = find(draft).ok_or(ModelError::Missing(item.id))?;
        // The table that it referred to may have been deleted, and made anew by this import.
        let other = planned.references.as_ref().and_then(|source| table_from(draft.content(), source));
        if let Some(other) =
            other.filter(|_| column.references.and_then(|id| draft.content().table(id)).is_none())
        {
            draft.set(column.id, "references", other.id.to_string())?;
        }
        let labels =
            planned.labels.iter().map(|it| (it.name.clone(), adopt(&mut column, it, planned))).collect();
        draft.set(column.id, "labels", json!(column.labels))?;
        destinations.push(Destination { column, planned_type: planned.column_type, labels });
    }
    Ok(destinations)
}

fn add(draft: &mut Draft<'_>, table: &ImportedItem, planned: &ColumnPlan) -> Result<String, ModelError> {
    let plain = Some(name::from_label(&planned.name)).filter(|name| !name.is_empty());
    let name = draft.free_name(Kind::Column, table.id, plain.as_deref().unwrap_or("column"));
    let fields = [
        ("source", json!(planned.source)),
        ("label", json!(Some(&planned.name).filter(|_| plain.as_ref() != Some(&planned.name)))),
        ("type", json!(planned.column_type.name())),
        ("parameters", json!(planned.parameters)),
        ("formula", json!(planned.formula)),
        ("note", json!(planned.note)),
    ];
    let fields: Fields = fields
        .into_iter()
        .filter(|(_, it)| !it.is_null())
        .map(|(field, it)| (field.to_owned(), it))
        .collect();
    let id: Id = draft.add(Kind::Column, table.id, None, &name, fields)?;
    if planned.source == PARENT {
        draft.set(table.id, "parent_column", id.to_string())?;
    } else if planned.is_key && table.is_new {
        draft.set(table.id, "key_column", id.to_string())?;
    }
    Ok(name)
}

/// The name of the column's label for one of the file's, which is added if it is new.
fn adopt(column: &mut Column, label: &Label, planned: &ColumnPlan) -> String {
    if let Some(own) = label_once_called(column, &label.name).filter(|_| !planned.has_fixed_numbers) {
        return own.name.clone();
    }
    let first_free = label.number.max(if planned.has_fixed_numbers { 0 } else { column.next_label_number });
    let labels = &mut column.labels;
    let is_it = |own: &&Label| match planned.has_fixed_numbers {
        true => own.number == label.number,
        false => name::same(&own.name, &label.name),
    };
    if let Some(own) = labels.iter().find(is_it) {
        return own.name.clone();
    }
    let name = name::unused(&label.name, |name| labels.iter().any(|own| name::same(&own.name, name)));
    let number =
        (first_free..=u32::MAX).chain(0..).find(|number| labels.iter().all(|own| own.number != *number));
    labels.push(Label { name: name.clone(), number: number.unwrap_or_default() });
    name
}
