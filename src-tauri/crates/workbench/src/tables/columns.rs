//! The commands on one column.

use prumo_formula::{Value, name};
use prumo_model::{ColumnType, Draft, Entry, Fields, Id, Kind, Project, Typing};

use super::{Reader, require_column};
use crate::api::{ByLabel, CellExample, Edited, Place, SetLabels, TypeChange, TypePreview, UnlockColumn};
use crate::editing::{Done, new_problems};
use crate::formulas::try_out;
use crate::show::{self, counted, require};
use crate::{Answer, Workbench};

const EXAMPLES: usize = 8;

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
    pub fn preview_type(&self, TypeChange { column, column_type }: TypeChange) -> Answer<TypePreview> {
        let snapshot = self.snapshot()?;
        let (old_table, old) = require_column(&snapshot.project, &column)?;
        let wanted = ColumnType::from(column_type);
        let after =
            snapshot.suppose(|draft| Ok(draft.enter(old.id, "type", wanted.name(), self.typing())?))?;
        let (table, new) = require_column(&after.project, &column)?;
        let before = Reader::new(&snapshot.project, old_table, old, self.typing());
        let reader = Reader::new(&after.project, table, new, self.typing());

        let mut preview = TypePreview {
            converted: 0,
            failing: 0,
            examples: Vec::new(),
            notes: type_notes(&snapshot.project, &after.project, new.id),
        };
        for (old_row, row) in
            old_table.rows().zip(table.rows()).filter(|(row, _)| before.as_entry(row) != Entry::Blank)
        {
            let Err(error) = reader.value(row) else {
                preview.converted += 1;
                continue;
            };
            preview.failing += 1;
            if preview.examples.len() < EXAMPLES {
                preview.examples.push(CellExample {
                    key: row.key.to_string(),
                    text: before.text(old_row),
                    outcome: error.cause(),
                });
            }
        }
        Ok(preview)
    }

    pub fn set_labels(&self, SetLabels { column, labels }: SetLabels) -> Answer<Edited> {
        self.edit(|draft| {
            let (table, column) = require_column(draft.base(), &column)?;
            draft.set_labels(
                column.id,
                &labels.iter().map(|it| (it.old.as_deref(), it.name.as_str())).collect::<Vec<_>>(),
            )?;
            Ok(Done::labelled(format!("Change the labels of {}.{}", table.name, column.name)))
        })
    }

    pub(crate) fn label_used_by(&self, ByLabel { column, label }: ByLabel) -> Answer<Vec<Place>> {
        let project = &self.snapshot()?.project;
        Ok(show::places(project, project.label_users(require_column(project, &column)?.1.id, &label)))
    }

    pub fn add_unlock_column(&self, UnlockColumn { level_column, curve }: UnlockColumn) -> Answer<Edited> {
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
            Ok(Done { created: Some(id), ..Done::labelled(format!("Add the column {}.{free}", table.name)) })
        })
    }
}

fn type_notes(before: &Project, after: &Project, id: Id) -> Vec<String> {
    let Some(column) = after.table_of(id).and_then(|table| table.column(id)) else { return Vec::new() };
    let other = column.other_table().and_then(|table| after.name_of(table));
    let labels: Vec<&str> = column.labels.iter().map(|label| label.name.as_str()).collect();
    let outcome = match (column.column_type, other) {
        (ColumnType::Enum, _) if !labels.is_empty() => Some(format!(
            "It gets {}: {}.",
            counted(labels.len(), "label"),
            show::shorten(&labels.join(", "), 200)
        )),
        (ColumnType::Reference, Some(table)) => {
            Some(format!("It refers to {table}. You can choose another table afterwards."))
        }
        (ColumnType::Children, Some(table)) => Some(format!("Its rows are kept in the table {table}.")),
        _ => None,
    };
    let broken = new_problems(before, after).into_iter().filter(|problem| problem.place.column != Some(id));
    outcome
        .into_iter()
        .chain(broken.take(EXAMPLES).map(|it| format!("{} would fail: {}", it.place.label, it.error.cause())))
        .collect()
}
