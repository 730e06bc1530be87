//! The cells that name a row or a curve follow its rename.

use std::collections::{BTreeMap, HashMap};

use prumo_formula::name;

use super::Draft;
use crate::content::Found;
use crate::{ColumnType, Entry, Id, ModelError, Thing, Typing};

/// By the old name, folded.
type NewNames = HashMap<String, String>;

impl Draft<'_> {
    /// Sets cells, each given as its row, its column and its entry. Keys change all at once, so that two can trade
    /// places, and the cells that name them are searched once.
    pub fn set_cells(&mut self, cells: &[(Id, Id, Entry)]) -> Result<(), ModelError> {
        let is_key = |(row, column, _): &&(Id, Id, Entry)| {
            self.content.table_of(*row).is_some_and(|table| table.key_column == Some(*column))
        };
        let (keys, others): (Vec<_>, Vec<_>) = cells.iter().partition(is_key);
        let set = |draft: &mut Self, (row, column, entry): &(Id, Id, Entry)| {
            draft.set(*row, &column.to_string(), entry.to_json())
        };
        self.old_keys = Some(BTreeMap::new());
        keys.iter().try_for_each(|cell| set(self, cell))?;
        // A row that was yet to get its own new key may have held the one that another wants.
        keys.iter().try_for_each(|(row, ..)| self.rekey(*row))?;

        let mut tables: BTreeMap<Id, NewNames> = BTreeMap::new();
        for (row, old) in self.old_keys.take().unwrap_or_default() {
            if let Found::Row(table, row) = self.content.find(row)? {
                tables
                    .entry(table.id)
                    .or_default()
                    .insert(name::fold(&old).into_owned(), row.key.to_string());
            }
        }
        tables.iter().try_for_each(|(table, names)| self.rewrite_references(Some(*table), names))?;
        others.into_iter().try_for_each(|cell| set(self, cell))
    }

    /// Follows the rename of a row or a curve, or notes it while `set_cells` is at work.
    pub(super) fn keep_references(&mut self, id: Id, old: &str) -> Result<(), ModelError> {
        let found = self.content.find(id)?;
        let table = match found {
            // A row that this draft made cannot be in use yet.
            Found::Row(table, _) if self.base.kind_of(id).is_ok() => Some(table.id),
            Found::Thing(Thing::Curve(_)) => None,
            _ => return Ok(()),
        };
        if let Some(old_keys) = &mut self.old_keys {
            old_keys.entry(id).or_insert_with(|| old.to_owned());
            return Ok(());
        }
        let names = NewNames::from([(name::fold(old).into_owned(), found.name().to_owned())]);
        self.rewrite_references(table, &names)
    }

    /// For the rows of a table, or without one for curves.
    fn rewrite_references(&mut self, table: Option<Id>, names: &NewNames) -> Result<(), ModelError> {
        let column_type = if table.is_some() { ColumnType::Reference } else { ColumnType::Curve };
        let new_name = |old: &str| names.get(name::fold(old).as_ref()).map(String::as_str);
        let renamed = |entry: &Entry| {
            let new = if let Entry::Text(old) = entry { new_name(old) } else { new_name(&entry.key()?) };
            Some(column_type.read(new?, Typing::Script))
        };
        let columns: Vec<Id> =
            self.content.columns_of_type(column_type, table).map(|(_, column)| column.id).collect();
        for column in columns {
            self.change_cells(column, |_, entry| renamed(entry))?;
            renamed(&self.column(column)?.1.default)
                .map_or(Ok(()), |it| self.set(column, "default", it.to_json()))?;
        }
        let relisted = |entry: &Entry| match entry {
            Entry::Text(list) => crate::column::renamed(list, new_name).map(|it| Entry::Text(it.into())),
            _ => None,
        };
        for column in table.map(|table| self.content.key_lists(table)).unwrap_or_default() {
            self.change_cells(column, |_, entry| relisted(entry))?;
        }
        Ok(())
    }
}
