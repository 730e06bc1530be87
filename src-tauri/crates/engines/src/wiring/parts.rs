//! The tables that take part in a scenario. It must work on one that cannot run, so it passes over what is in error.

use prumo_formula::Value;
use prumo_model::{ColumnType, Project, Table};
use prumo_sim::{Growth, Setup};

use super::usual::{RowKind, kind_in};

/// The rows on which a mapping is run to see which tables it leads to.
const ROWS_TRIED: usize = 50;

#[derive(Clone, Copy)]
pub struct Part<'a> {
    pub table: &'a Table,
    pub kind: &'static RowKind,
}

pub struct Parts<'a> {
    pub(crate) setup: Setup<'a>,
    all: Vec<Part<'a>>,
}

fn add_tables<'a>(project: &'a Project, value: &Value, tables: &mut Vec<&'a Table>) {
    let table = match value {
        Value::List(list) => return list.items().iter().for_each(|it| add_tables(project, it, tables)),
        Value::Row(row) => project.table_at(row.table),
        Value::Table(table) => project.table_at(*table),
        _ => None,
    };
    tables.extend(table.filter(|new| tables.iter().all(|it| it.id != new.id)));
}

impl<'a> Parts<'a> {
    pub(super) fn of(setup: Setup<'a>) -> Self {
        let mut parts = Self { setup, all: Vec::new() };
        if let Some(engine) = crate::named(setup.scenario.engine().name) {
            (engine.wiring.parts)(&mut parts);
        }
        parts
    }

    /// Says whether it is new.
    pub(crate) fn add(&mut self, name: &str, table: &'a Table) -> bool {
        let kind = kind_in(&self.setup.scenario.engine, name);
        let is_new = !self.all.iter().any(|it| it.table.id == table.id && it.kind.name == kind.name);
        self.all.extend(is_new.then_some(Part { table, kind }));
        is_new
    }

    pub(crate) fn add_all(&mut self, name: &str, tables: Vec<&'a Table>) {
        for table in tables {
            self.add(name, table);
        }
    }

    pub(crate) fn add_listed(&mut self, name: &str, setting: &str) {
        self.add_all(name, self.listed(setting));
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = Part<'a>> + Clone {
        self.all.iter().copied()
    }

    /// The tables of the rows that a setting gives.
    pub(crate) fn listed(&self, setting: &str) -> Vec<&'a Table> {
        let mut tables = Vec::new();
        if let Ok(Some(value)) = self.setup.value(setting) {
            add_tables(self.setup.project, &value, &mut tables);
        }
        tables
    }

    pub(crate) fn has(&self, table: &Table, names: &[&str]) -> bool {
        self.setup.project.connection(self.setup.scenario, table, names).is_some()
    }

    /// The tables of the rows that a table's role gives.
    pub(crate) fn behind(&self, table: &'a Table, names: &[&str]) -> Vec<&'a Table> {
        let (project, mut tables) = (self.setup.project, Vec::new());
        let Some(connection) = project.connection(self.setup.scenario, table, names) else { return tables };
        let own = connection.column.and_then(|it| project.table(it.other_table()?));
        // A loop over a column may give another table's rows, as in `[p.spell for p in points]`.
        let is_loop = connection.formula.as_ref().is_some_and(|it| it.starts_with('['));
        let rows = table.rows().take(if own.is_none() || is_loop { ROWS_TRIED } else { 0 });
        for row in rows.filter_map(|row| project.formula_row(table, row)) {
            let mapped = self.setup.map_row(row, &Growth::default(), None);
            if let Some(Ok(value)) = mapped.ok().and_then(|it| it.get(project, &connection.name)) {
                add_tables(project, &value, &mut tables);
            }
        }
        tables.extend(own.filter(|_| tables.is_empty()));
        tables
    }

    /// Whether each of its rows is an entry of one row's list, and names another.
    pub(crate) fn holds_entries(table: &Table) -> bool {
        table.columns().filter(|it| it.column_type == ColumnType::Reference).count() > 1
    }
}

impl<'a> IntoIterator for Parts<'a> {
    type Item = Part<'a>;
    type IntoIter = std::vec::IntoIter<Part<'a>>;

    fn into_iter(self) -> Self::IntoIter {
        self.all.into_iter()
    }
}
