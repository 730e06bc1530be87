//! Lets text that is kept outside the project, such as a view's filter, follow renames.

use prumo_formula::{Mention, Pin, Scope, rename_pinned};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::catalog::Node;
use crate::{Column, ColumnType, Id, Project};

/// What a name meant when it was written.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(rename = "NameInView")]
pub struct Named {
    /// A thing, column or row; for a label, its column.
    #[ts(type = "string")]
    pub id: Id,
    /// A label's number.
    pub label: Option<u32>,
    pub name: String,
}

impl Project {
    /// The label, row or curve that a column's value names.
    pub fn named_by_value(&self, column: &Column, value: &str) -> Option<Named> {
        let (id, label) = match column.column_type {
            ColumnType::Enum => (column.id, Some(column.label_named(value)?.number)),
            ColumnType::Reference => (self.table(column.references?)?.row_keyed(value)?.id, None),
            ColumnType::Curve => (self.named(value)?.id(), None),
            _ => {
                let table = self.table_of(column.id).filter(|it| it.key_column == Some(column.id))?;
                (table.row_keyed(value)?.id, None)
            }
        };
        Some(Named { id, label, name: value.to_owned() })
    }

    /// All that a condition on a table's rows names.
    pub fn named_by_filter(&self, table: Id, text: &str) -> Vec<Named> {
        let compiled = self.compile_filter(table, text);
        let label = |mention: &Mention| {
            let Scope::Labels(handle) = mention.scope else { return None };
            let Node::Column { table, column } = self.catalog.node(handle) else { return None };
            self.named_by_value(self.table(*table)?.column(*column)?, &mention.name)
        };
        let others = self.catalog.uses(self, &compiled).into_iter();
        let others = others.map(|(id, name)| Named { id, label: None, name });
        others.chain(compiled.mentions.iter().filter_map(label)).collect()
    }

    /// What it is called now, unless it is gone.
    pub fn current_name(&self, Named { id, label, .. }: &Named) -> Option<&str> {
        let Some(number) = label else { return self.name_of(*id) };
        let labels = &self.table_of(*id)?.column(*id)?.labels;
        labels.iter().find(|it| it.number == *number).map(|it| it.name.as_str())
    }

    /// A condition on a table's rows, with today's names for what it meant.
    pub fn renamed_filter(&self, table: Id, text: &str, meant: &[Named]) -> String {
        let pin = |named: &Named| {
            if named.label.is_none() {
                return crate::draft::pin(self, &self.catalog, named.id, &named.name);
            }
            let column = Node::Column { table: self.table_of(named.id)?.id, column: named.id };
            Some(Pin {
                scope: Scope::Labels(self.catalog.handle(&column)?),
                written: named.name.clone(),
                current: self.current_name(named)?.to_owned(),
            })
        };
        let pins: Vec<Pin> = meant.iter().filter_map(pin).filter(|it| it.written != it.current).collect();
        if pins.is_empty() {
            return text.to_owned();
        }
        rename_pinned(text, self.catalog.field_context(self, table, "filter"), &self.directory(), &pins)
    }
}
