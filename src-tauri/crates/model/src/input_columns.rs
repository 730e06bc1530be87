//! The columns that a target reads in many rows.

use std::collections::HashSet;

use prumo_formula::Handle;

use crate::catalog::{Need, Node};
use crate::{ColumnType, Id, Project, Slot};

impl Project {
    /// The columns of typed-in numbers that a target may depend on as a whole, nearest first.
    pub fn input_columns(&self, target: Id) -> Vec<Id> {
        let column = |handle| match self.catalog.node(handle) {
            Node::Column { table, column } => self.is_tunable(*table, *column).then_some(*column),
            _ => None,
        };
        self.read_whole(target).into_iter().filter_map(column).collect()
    }

    /// The cells of those columns in the rows that the target or its scenarios name, such as a fight's boss.
    pub fn input_cells(&self, target: Id) -> Vec<Slot> {
        let names_rows = |handle: &Handle| match self.catalog.node(*handle) {
            Node::Setting(id, _) => self.scenario(*id).is_some(),
            node => *node == Node::Thing(target),
        };
        let formulas = self.read_whole(target).into_iter().filter(names_rows);
        let named =
            formulas.filter_map(|it| self.catalog.compiled(it)).flat_map(|it| self.catalog.uses(self, it));
        let named: HashSet<Id> = named.map(|(id, _)| id).collect();
        let cells = |column: Id| {
            let rows = self.table_of(column).into_iter().flat_map(|table| table.rows());
            rows.filter(|row| named.contains(&row.id)).map(move |row| Slot::new(row.id, column))
        };
        self.input_columns(target)
            .into_iter()
            .flat_map(cells)
            .filter(|it| self.number_in(it).is_some())
            .collect()
    }

    /// What a target needs more than one value of, nearest first.
    fn read_whole(&self, target: Id) -> Vec<Handle> {
        let mut queue: Vec<_> =
            self.catalog.handle(&Node::Thing(target)).map(|it| (it, true)).into_iter().collect();
        let (mut seen, mut at) = (HashSet::new(), 0);
        while let Some(&(handle, is_whole)) = queue.get(at) {
            at += 1;
            let needs = self.catalog.needs(handle).iter().map(|(needed, need)| match need {
                Need::One(_) => (*needed, false),
                Need::Alongside => (*needed, is_whole),
                Need::Any => (*needed, true),
            });
            queue.extend(needs.filter(|need| seen.insert(*need)));
        }
        queue.into_iter().filter_map(|(handle, is_whole)| is_whole.then_some(handle)).collect()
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
