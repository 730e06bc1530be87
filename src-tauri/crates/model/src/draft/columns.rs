//! The changes to a column that reach its cells: its type, its labels, and its formula.

use std::collections::HashSet;

use prumo_formula::name;

use super::Draft;
use crate::content::Found;
use crate::fields::FieldError;
use crate::{Column, ColumnType, DecimalMark, Entry, Id, Json, Label, ModelError, Table, TableRow, Typing};

/// Beyond this, a column's values are more likely names than choices.
const MOST_LABELS: usize = 1000;

impl Draft<'_> {
    pub(super) fn column(&self, id: Id) -> Result<(&Table, &Column), ModelError> {
        if let Found::Column(table, column) = self.content.find(id)? {
            Ok((table, column))
        } else {
            Err(ModelError::Missing(id))
        }
    }

    /// Replaces the cells for which `change` gives an entry.
    pub(super) fn change_cells(
        &mut self,
        id: Id,
        change: impl Fn(&TableRow, &Entry) -> Option<Entry>,
    ) -> Result<(), ModelError> {
        let (table, _) = self.column(id)?;
        let changed = |row: &TableRow| Some((row.id, change(row, table.entry(row, id))?.to_json()));
        let (cells, field): (Vec<(Id, Json)>, _) =
            (table.rows().filter_map(changed).collect(), id.to_string());
        cells.into_iter().try_for_each(|(row, cell)| self.set(row, &field, cell))
    }

    pub(super) fn enter_in_column(&mut self, id: Id, field: &str, value: Json) -> Result<(), ModelError> {
        let old = self.column(id)?.1.clone();
        match field {
            "labels" => {
                let labels: Vec<Label> = serde_json::from_value(value).unwrap_or_default();
                self.set_labels(
                    id,
                    &labels
                        .iter()
                        .map(|label| (Some(label.name.as_str()), label.name.as_str()))
                        .collect::<Vec<_>>(),
                )
            }
            "type" => self.set(id, field, value).and_then(|()| self.convert(id, old.column_type)),
            "formula" if old.formula.is_some() == value.is_null() => {
                self.set(id, field, value)?;
                self.swap_cells_and_formula(id, old.formula.is_some())
            }
            _ => self.set(id, field, value),
        }
    }

    /// As in a spreadsheet, a first formula replaces what was typed, and taking it away leaves its values.
    fn swap_cells_and_formula(&mut self, id: Id, keeps_values: bool) -> Result<(), ModelError> {
        let (base, (table, _)) = (self.base, self.column(id)?);
        if table.key_column == Some(id) && !keeps_values {
            self.write(table.id, "key_column", &Json::Null)?;
        }
        let Ok(Found::Column(table, column)) = base.content.find(id) else { return Ok(()) };
        let values = base.cells(table, id);
        self.change_cells(id, |row, entry| match (keeps_values, entry) {
            (true, Entry::Blank) => Some(column.entry_for(&values(table.row(row.id)?).ok()?, base)),
            (true, _) | (false, Entry::Blank) => None,
            (false, _) => Some(Entry::Blank),
        })
    }

    /// Reads a column's cells again by its new type. What does not convert stays as it is, as a problem.
    fn convert(&mut self, id: Id, old: ColumnType) -> Result<(), ModelError> {
        let new = self.column(id)?.1.column_type;
        let convert = |entry: &Entry| {
            let keeps_meaning = new.suits(entry)
                && new != ColumnType::List
                && !(old == ColumnType::Formula && new == ColumnType::Text);
            let typing =
                if new == ColumnType::Percent { Typing::Script } else { Typing::Person(DecimalMark::Point) };
            let read = (!keeps_meaning).then(|| new.read(&old.text(entry, Typing::Script), typing));
            read.filter(|read| new.suits(read) && (entry.formula().is_none() || old == ColumnType::Formula))
        };
        self.change_cells(id, |_, entry| convert(entry))?;
        let default = convert(&self.column(id)?.1.default);
        default.map_or(Ok(()), |default| self.set(id, "default", default.to_json()))?;

        let (table, column) = self.column(id)?;
        let cells = || table.rows().filter_map(|row| table.entry(row, id).key());
        match new {
            ColumnType::Enum if column.labels.is_empty() => {
                let mut seen = HashSet::new();
                let names: Vec<String> =
                    cells().filter(|it| seen.insert(name::fold(it).into_owned())).take(MOST_LABELS).collect();
                self.set_labels(id, &names.iter().map(|name| (None, name.as_str())).collect::<Vec<_>>())
            }
            // The likeliest table is the one that has the most of its keys.
            ColumnType::Reference if column.references.is_none() || old == ColumnType::Children => {
                let matches =
                    |other: &Table| cells().take(200).filter(|key| other.row_keyed(key).is_some()).count();
                let tables: Vec<&Table> = self.content.tables().collect();
                let best =
                    tables.into_iter().rev().max_by_key(|other| (matches(other), other.id != table.id));
                self.set(id, "references", best.map(|table| table.id.to_string()))
            }
            ColumnType::Children => self.adopt_children(id),
            _ => Ok(()),
        }
    }

    /// Sets an enum's labels, each as its old name (if it had one) and its new one.
    /// A renamed label keeps its number, and takes its cells and formulas along.
    pub fn set_labels(&mut self, id: Id, labels: &[(Option<&str>, &str)]) -> Result<(), ModelError> {
        let column = self.column(id)?.1.clone();
        let after_last = |labels: &[Label]| labels.iter().map(|it| it.number.saturating_add(1)).max();
        let first_unused = after_last(&column.labels).unwrap_or(0).max(column.next_label_number);
        let mut fresh = first_unused..=u32::MAX;
        let (mut list, mut renames, mut taken) = (Vec::<Label>::new(), Vec::new(), HashSet::new());
        for (old, new) in labels {
            let name = name::normalize(new);
            if name.is_empty()
                || name.contains(char::is_control)
                || !taken.insert(name::fold(&name).into_owned())
            {
                let cause =
                    format!("Labels must be filled in, and differ in more than case: {name:?} does not.");
                return Err(self.content.refusal(id, "labels", FieldError::Bad(cause)));
            }
            let old = old
                .and_then(|old| column.label_named(old))
                .filter(|old| list.iter().all(|it| it.number != old.number));
            renames.extend(old.filter(|old| old.name != name).map(|old| (old.name.clone(), name.clone())));
            list.push(Label {
                name,
                number: old.map(|old| old.number).or_else(|| fresh.next()).unwrap_or_default(),
            });
        }
        self.set(id, "labels", serde_json::json!(list))?;
        if after_last(&list).unwrap_or(0) < first_unused {
            self.set(id, "next_label_number", first_unused)?;
        }
        let renamed = |entry: &Entry| {
            let Entry::Text(text) = entry else { return None };
            renames.iter().find(|(old, _)| name::same(old, text)).map(|(_, new)| Entry::Text(new.into()))
        };
        self.change_cells(id, |_, entry| renamed(entry))?;
        renamed(&column.default).map_or(Ok(()), |default| self.set(id, "default", default.to_json()))?;
        self.renamed_labels.extend(renames.into_iter().map(|(old, new)| (id, old, new)));
        Ok(())
    }
}
