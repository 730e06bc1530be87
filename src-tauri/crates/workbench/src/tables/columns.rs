//! The commands on one column.

use prumo_formula::{Value, name};
use prumo_model::{ColumnType, Draft, Fields, Id, Kind, Typing};
use prumo_present::show::{self, require};

use super::require_column;
use crate::api::{Edited, LabelChange, Place};
use crate::editing::Done;
use crate::formulas::try_out;
use crate::{Answer, Workbench};

/// Makes a column's type suit the formula that it is about to get. Among the types that do, the designer's stays.
pub(crate) fn suit_formula(draft: &mut Draft<'_>, id: Id, formula: &str) -> Answer<()> {
    let project = draft.base();
    let (table, column) = require_column(draft.content(), &id.to_string())?;
    let samples =
        project.compile(Some(table.id), formula).program.map(|it| try_out(project, Some(table.id), &it));
    let Some(sample) = samples
        .into_iter()
        .flatten()
        .find_map(|(_, value)| value.ok().filter(|it| !matches!(it, Value::Blank(_))))
    else {
        return Ok(());
    };
    let present = column.column_type;
    let (suits, usual) = match &sample {
        Value::Number(_) => (
            present.is_numeric() || matches!(present, ColumnType::Date | ColumnType::Reference),
            ColumnType::Number,
        ),
        Value::Text(_) => (!present.is_numeric() && present != ColumnType::Boolean, ColumnType::Text),
        Value::Boolean(_) => (false, ColumnType::Boolean),
        Value::List(_) => (false, ColumnType::List),
        Value::Object(_) => (false, ColumnType::Curve),
        Value::Row(_) => (false, ColumnType::Reference),
        _ => (true, present),
    };
    if suits || present == ColumnType::Formula {
        return Ok(());
    }
    if let Value::Row(row) = sample {
        draft.enter(id, "references", &prumo_formula::Names::name_of(project, row.table), Typing::Script)?;
    }
    Ok(draft.set(id, "type", usual.name())?)
}

impl Workbench {
    /// An enum's labels, in their new order. `old` is a label's name before, so that its cells and formulas follow.
    pub fn set_labels(&self, column: String, labels: Vec<LabelChange>) -> Answer<Edited> {
        self.edit(|draft| {
            let (table, column) = require_column(draft.base(), &column)?;
            draft.set_labels(
                column.id,
                &labels.iter().map(|it| (it.old.as_deref(), it.name.as_str())).collect::<Vec<_>>(),
            )?;
            Ok(Done::labelled(format!("Change the labels of {}.{}", table.name, column.name)))
        })
    }

    pub(crate) fn label_used_by(&self, column: String, label: String) -> Answer<Vec<Place>> {
        let project = &self.state()?.project;
        Ok(show::places(project, project.label_users(require_column(project, &column)?.1.id, &label)))
    }

    /// Adds a computed column with the estimated time at which each row's level is reached.
    pub fn add_unlock_column(&self, level_column: String, curve: String) -> Answer<Edited> {
        self.edit(|draft| {
            let (table, level) = require_column(draft.base(), &level_column)?;
            let curve = require(&curve, |id| draft.base().name_of(id))?;
            let free = draft.free_name(Kind::Column, table.id, "arrives_after");
            let id = draft.add(Kind::Column, table.id, Some(level.id), &free, Fields::new())?;
            draft.set(id, "type", ColumnType::Duration.name())?;
            draft.set(id, "note", "Estimated play time until this level.")?;
            draft.set(
                id,
                "formula",
                format!("{}.hours_to({}) * 3600", name::quote(curve), name::quote(&level.name)),
            )?;
            Ok(Done::creating(id, format!("Add the column {}.{free}", table.name)))
        })
    }
}
