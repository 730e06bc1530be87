//! Adding and copying rows, and the child rows that go with them.

use prumo_formula::name;

use super::{Draft, Gap};
use crate::{ColumnType, Edit, Entry, Fields, Id, Kind, ModelError, RowRecord, Table, TableRow, Typing};

/// Makes keys for new rows: the next numbers where the keys are numbers, and else `stem`, `stem_2`…
struct Keys {
    stem: Option<String>,
    last: u64,
}

impl Keys {
    fn of(table: &Table) -> Self {
        let column = table.key_column.and_then(|column| table.column(column));
        match column.is_none_or(|column| column.column_type.is_numeric()) {
            true => Self {
                stem: None,
                last: table.rows().filter_map(|row| row.key.parse::<u32>().ok()).max().unwrap_or(0).into(),
            },
            false => Self { stem: Some("new_row".to_owned()), last: 0 },
        }
    }

    fn next(&mut self, table: &Table) -> String {
        loop {
            self.last += 1;
            let key = match &self.stem {
                Some(stem) if self.last == 1 => stem.clone(),
                Some(stem) => format!("{stem}_{}", self.last),
                None => self.last.to_string(),
            };
            if table.row_keyed(&key).is_none() {
                return key;
            }
        }
    }
}

impl Draft<'_> {
    pub(super) fn table(&self, id: Id) -> Result<&Table, ModelError> {
        self.content.table(id).ok_or(ModelError::Missing(id))
    }

    /// Adds a last row. It is `add` without a name for each cell, for tables of any size.
    pub fn append_row(&mut self, table: Id, key: &str, cells: Vec<(Id, Entry)>) -> Result<(), ModelError> {
        let position = self.positions(Kind::Row, table, Gap::Last, 1)?[0];
        let row = RowRecord { id: self.new_id(), table, key: name::normalize(key).into(), position, cells };
        self.content.add_row(&row)?;
        self.edits.push(Edit::AddRow(row));
        Ok(())
    }

    /// Adds rows that hold their columns' defaults, under keys that are free. `parent` is for child rows.
    pub fn add_rows(
        &mut self,
        table: Id,
        gap: Gap,
        count: usize,
        parent: Option<Id>,
    ) -> Result<Vec<Id>, ModelError> {
        let defaults = self.table(table)?.columns().filter(|column| column.formula.is_none());
        let mut cells: Fields =
            defaults.map(|column| (column.id.to_string(), column.default.to_json())).collect();
        let parent = parent.and_then(|parent| self.content.name_of(parent)).map(str::to_owned);
        if let (Some(column), Some(key)) = (self.table(table)?.parent_column, &parent) {
            cells.insert(column.to_string(), ColumnType::Reference.read(key, Typing::Script).to_json());
        }
        let mut keys = Keys::of(self.table(table)?);
        let positions = self.positions(Kind::Row, table, gap, count)?;
        let rows = positions
            .into_iter()
            .map(|position| self.add_keyed(table, position, &mut keys, cells.clone()))
            .collect();
        self.content.settle();
        rows
    }

    fn add_keyed(
        &mut self,
        table: Id,
        position: f64,
        keys: &mut Keys,
        mut cells: Fields,
    ) -> Result<Id, ModelError> {
        let table = self.table(table)?;
        let key = keys.next(table);
        if let Some(column) = table.key_column.and_then(|column| table.column(column)) {
            cells.insert(column.id.to_string(), column.column_type.read(&key, Typing::Script).to_json());
        }
        cells.retain(|_, cell| !cell.is_null());
        self.add_at(Kind::Row, table.id, position, &key, cells)
    }

    /// Copies rows of one table, with their child rows, into a gap.
    pub fn duplicate_rows(&mut self, rows: &[Id], gap: Gap) -> Result<Vec<Id>, ModelError> {
        self.copy_rows(rows, gap, 0)
    }

    fn copy_rows(&mut self, rows: &[Id], gap: Gap, depth: usize) -> Result<Vec<Id>, ModelError> {
        // A damaged file could make a table its own child.
        let table = rows.first().and_then(|row| self.content.table_of(*row)).filter(|_| depth < 16);
        let Some(table) = table.map(|table| table.id) else { return Ok(Vec::new()) };
        let (mut copies, mut numbers) = (Vec::new(), Keys::of(self.table(table)?));
        for (row, position) in rows.iter().zip(self.positions(Kind::Row, table, gap, rows.len())?) {
            let record = self.content.record(*row).ok_or(ModelError::Missing(*row))?;
            let key = self.content.name_of(*row).unwrap_or_default();
            let mut words = Keys { stem: Some(format!("{key}_copy")), last: 0 };
            let keys =
                if numbers.stem.is_none() && key.parse::<u64>().is_ok() { &mut numbers } else { &mut words };
            let copy = self.add_keyed(table, position, keys, record.fields)?;
            let parent =
                ColumnType::Reference.read(self.content.name_of(copy).unwrap_or_default(), Typing::Script);
            for (column, children) in self.children(*row) {
                for child in self.copy_rows(&children, Gap::Last, depth + 1)? {
                    self.write(child, &column.to_string(), &parent.to_json())?;
                }
            }
            copies.push(copy);
        }
        self.content.settle();
        Ok(copies)
    }

    /// For each table of a row's children: the column that names the parent, and the rows that name this one.
    pub(super) fn children(&self, row: Id) -> Vec<(Id, Vec<Id>)> {
        let (Some(table), Some(key)) = (self.content.table_of(row), self.content.name_of(row)) else {
            return Vec::new();
        };
        let of_row = |child: &Table| {
            let is_child = |it: &&TableRow| {
                it.id != row && child.parent_key(it).is_some_and(|parent| name::same(&parent, key))
            };
            Some((child.parent_column?, child.rows().filter(is_child).map(|it| it.id).collect()))
        };
        self.content.child_tables(table.id).filter_map(of_row).collect()
    }

    /// Gives a column of child rows a table of its own, unless it has one.
    pub(super) fn adopt_children(&mut self, column: Id) -> Result<(), ModelError> {
        let parent = self.content.table_of(column).ok_or(ModelError::Missing(column))?;
        let wanted = parent.column(column).and_then(|it| it.references);
        if self.content.child_tables(parent.id).any(|child| Some(child.id) == wanted) {
            return Ok(());
        }
        let name = format!("{}_{}", parent.name, self.content.name_of(column).unwrap_or_default());
        let parent = parent.id;
        let child = self.add(
            Kind::Table,
            Id::PROJECT,
            Some(parent),
            &self.free_name(Kind::Table, Id::PROJECT, &name),
            Fields::new(),
        )?;
        let link = self.add(Kind::Column, child, None, "parent", Fields::new())?;
        self.set(link, "type", ColumnType::Reference.name())?;
        self.set(link, "references", parent.to_string())?;
        self.set(child, "parent_column", link.to_string())?;
        self.set(column, "references", child.to_string())
    }
}

impl Table {
    /// The key that a child row names as its parent's.
    pub fn parent_key(&self, row: &TableRow) -> Option<String> {
        Entry::key(self.entry(row, self.parent_column?))
    }
}
