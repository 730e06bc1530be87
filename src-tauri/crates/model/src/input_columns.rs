//! The columns that a target reads in many rows.

use std::collections::HashSet;

use crate::catalog::{Need, Node};
use crate::{ColumnType, Id, Project};

impl Project {
    /// The columns of typed-in numbers that a target may depend on as a whole, nearest first.
    pub fn input_columns(&self, target: Id) -> Vec<Id> {
        // Each with whether more than one of its values is read.
        let mut queue: Vec<_> =
            self.catalog.handle(&Node::Thing(target)).map(|it| (it, true)).into_iter().collect();
        let (mut seen, mut columns, mut at) = (HashSet::new(), Vec::new(), 0);
        while let Some(&(handle, is_whole)) = queue.get(at) {
            at += 1;
            if let (Node::Column { table, column }, true) = (self.catalog.node(handle), is_whole) {
                columns.extend(self.is_tunable(*table, *column).then_some(*column));
            }
            let needs = self.catalog.needs(handle).iter().map(|(needed, need)| match need {
                Need::One(_) => (*needed, false),
                Need::Alongside => (*needed, is_whole),
                Need::Any => (*needed, true),
            });
            queue.extend(needs.filter(|need| seen.insert(*need)));
        }
        columns
    }

    /// Whether a column holds typed-in amounts, rather than keys, dates or what a formula gives.
    pub fn is_tunable(&self, table: Id, column: Id) -> bool {
        let table = self.table(table).filter(|table| table.key_column != Some(column));
        table.and_then(|table| table.column(column)).is_some_and(|it| {
            use ColumnType::{Duration, Number, Percent, Whole};
            it.formula.is_none() && matches!(it.column_type, Number | Whole | Percent | Duration)
        })
    }
}
