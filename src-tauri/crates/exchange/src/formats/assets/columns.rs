//! The columns that a script's records need, and the tables of their lists.

use std::collections::HashMap;

use prumo_formula::name;
use prumo_model::{Column, ColumnType, Content, Entry};
use prumo_words::{MOST_NAMED, listed};

use super::origin::Directory;
use super::record::{Field, Record, SCRIPT, Value};
use super::tree::Kind;
use super::types::{cell, column_type, list};
use crate::plan::{self, ColumnPlan, Keys, RowPlan, TablePlan};
use crate::{ImportError, Notes, limits};

/// A column's source is its field's path after a dot, and for a reference, this mark and the source of its table.
const POINTS_AT: &str = " -> ";

/// The path of the field that a column stands for.
pub(super) fn path_of(column: &Column) -> Option<&str> {
    column.source.strip_prefix('.')?.split(POINTS_AT).next()
}

/// `m_Stats._hp` is `Stats_hp`.
fn column_name(path: &str) -> String {
    let part = |part| match part {
        SCRIPT => "type",
        name => name.strip_prefix("m_").unwrap_or(name).trim_start_matches('_'),
    };
    let name = name::from_label(&path.split('.').map(part).collect::<Vec<_>>().join("_"));
    if name.is_empty() { "value".to_owned() } else { name.chars().take(100).collect() }
}

/// A field in each record.
type Fields<'r> = [Option<&'r Field>];

pub(super) struct Planner<'a> {
    content: &'a Content,
    directory: &'a Directory<'a, usize>,
    /// The source of the table, and the key, of each entry in `directory`.
    rows: &'a [(String, String)],
    /// Of the tables that this import makes, by source.
    names: HashMap<String, String>,
    plans: Vec<TablePlan>,
    cells: usize,
    /// Columns that have such values.
    unknown: Vec<String>,
    unread: Vec<String>,
    outside: Vec<String>,
}

impl<'a> Planner<'a> {
    pub fn new(
        content: &'a Content,
        directory: &'a Directory<'a, usize>,
        rows: &'a [(String, String)],
        names: HashMap<String, String>,
    ) -> Self {
        let (unknown, unread, outside) = Default::default();
        Self { content, directory, rows, names, plans: Vec::new(), cells: 0, unknown, unread, outside }
    }

    pub fn finish(self, notes: &mut Notes) -> Vec<TablePlan> {
        for (columns, what) in [
            (
                self.unknown,
                "Some files leave these at the script's default, which could not be read, so those cells are blank",
            ),
            (self.outside, "References to files that are not imported were left out, and stay in the files"),
            (self.unread, "Values that no cell can hold were left out, and stay in the files"),
        ] {
            notes.extend((!columns.is_empty()).then(|| format!("{what}: {}.", listed(&columns, MOST_NAMED))));
        }
        self.plans
    }

    /// Adds the columns of the records, each of which follows its row's key. Says whether any has a value.
    pub fn fill(&mut self, plan: TablePlan, records: &[(String, &Record)]) -> Result<bool, ImportError> {
        let (table, at, width) =
            (plan::table_from(self.content, &plan.source), self.plans.len(), plan.columns.len());
        // A column that no file has a value for any longer must lose the ones that it had.
        let old = table.into_iter().flat_map(|it| it.columns()).filter_map(path_of);
        let (mut paths, mut columns) = (Vec::new(), HashMap::<&str, Vec<Option<&Field>>>::new());
        for path in records.iter().flat_map(|it| it.1).map(|it| it.path.as_str()).chain(old) {
            if !columns.contains_key(path) {
                self.cells += records.len();
                limits::COLUMNS.check(paths.len() + 1).map_err(|error| error.within(&plan.name))?;
                limits::CELLS.check(self.cells)?;
                columns.insert(path, vec![None; records.len()]);
                paths.push(path);
            }
        }
        for (row, (_, record)) in records.iter().enumerate() {
            record
                .iter()
                .for_each(|field| _ = columns.get_mut(field.path.as_str()).map(|it| it[row] = Some(field)));
        }
        self.plans.push(plan);
        limits::TABLES.check(self.plans.len())?;
        for path in paths {
            let old: Vec<&Column> = table
                .into_iter()
                .flat_map(|it| it.columns())
                .filter(|it| path_of(it) == Some(path))
                .collect();
            self.column(at, path, &columns[path], &old)?;
        }
        Ok(self.plans[at].columns.len() > width)
    }

    fn add(&mut self, table: usize, column: ColumnPlan, cells: impl Iterator<Item = Entry>) {
        let plan = &mut self.plans[table];
        plan.columns.push(column);
        plan.rows.iter_mut().zip(cells).for_each(|(row, cell)| row.cells.push(Some(cell)));
    }

    /// `old` are the columns that the table has for it.
    fn column(
        &mut self,
        table: usize,
        path: &str,
        fields: &Fields<'_>,
        old: &[&Column],
    ) -> Result<(), ImportError> {
        let column = |column_type| ColumnPlan {
            source: format!(".{path}"),
            ..ColumnPlan::new(&column_name(path), column_type)
        };
        let (place, width) =
            (format!("{}.{}", self.plans[table].name, column_name(path)), self.plans[table].columns.len());
        let any = |holds: &dyn Fn(&Field) -> bool| fields.iter().flatten().any(|it| holds(it));
        let own = old.iter().find(|it| !it.source.contains(POINTS_AT)).map(|it| it.column_type);
        let is_single =
            |it: &Field| matches!(it.value, Value::Boolean(_) | Value::Number(..) | Value::Text(_));
        let has_list = any(&|it| {
            matches!(&it.value, Value::List(items) if !items.is_empty()) || it.kind.item().is_single()
        }) || (matches!(own, Some(ColumnType::List | ColumnType::Children))
            && !any(&is_single));
        let mut is_unread = any(&|it| matches!(it.value, Value::Unread) || (has_list && is_single(it)));
        if has_list {
            let lists: Vec<Option<Entry>> =
                fields.iter().map(|it| it.map_or(Some(Entry::Blank), list)).collect();
            match own {
                None if lists.contains(&None) => {
                    self.children(table, column(ColumnType::Children), fields)?
                }
                Some(ColumnType::Children) => self.children(table, column(ColumnType::Children), fields)?,
                _ => {
                    is_unread |= lists.contains(&None);
                    self.add(
                        table,
                        column(ColumnType::List),
                        lists.into_iter().map(Option::unwrap_or_default),
                    );
                }
            }
        } else if path.ends_with(SCRIPT) {
            let mut names = fields.iter().flatten().map(|it| cell(it, &column(ColumnType::Text)));
            if own.is_some() || names.next().is_some_and(|first| names.any(|it| it != first)) {
                let note = "Its script, which cannot be changed here.";
                let cells =
                    fields.iter().map(|it| it.map_or(Entry::Blank, |it| cell(it, &column(ColumnType::Text))));
                self.add(table, ColumnPlan { note, ..column(ColumnType::Text) }, cells);
            }
        } else if own.is_some() || any(&|it| is_single(it) || it.kind.is_single()) {
            let (column_type, labels) = column_type(fields);
            let planned =
                || ColumnPlan { labels: labels.clone(), has_fixed_numbers: true, ..column(column_type) };
            let like = planned();
            self.add(table, planned(), fields.iter().map(|it| it.map_or(Entry::Blank, |it| cell(it, &like))));
        }
        self.references(table, column(ColumnType::Reference), fields, old, &place);
        if any(&|it| matches!(it.value, Value::Unknown))
            && (self.plans[table].columns.len() > width || any(&|it| matches!(it.kind, Kind::Vector(_))))
        {
            self.unknown.push(place.clone());
        }
        self.unread.extend(is_unread.then_some(place));
        Ok(())
    }

    /// A column for each table that the field points into, since a reference has one table.
    fn references(
        &mut self,
        table: usize,
        like: ColumnPlan,
        fields: &Fields<'_>,
        old: &[&Column],
        place: &str,
    ) {
        let (directory, rows, mut is_outside) = (self.directory, self.rows, false);
        let find = |field: &Option<&Field>| {
            let Value::Link(target) = &(*field)?.value else { return None };
            let found = directory.find(target).map(|at| &rows[at]);
            is_outside |= found.is_none();
            found
        };
        let targets: Vec<Option<&(String, String)>> = fields.iter().map(find).collect();
        let mut sources: Vec<&str> = Vec::new();
        let old = old.iter().filter_map(|it| Some(it.source.split_once(POINTS_AT)?.1));
        for source in old.chain(targets.iter().flatten().map(|it| it.0.as_str())) {
            sources.extend((!sources.contains(&source)).then_some(source));
        }
        for &source in &sources {
            let known = plan::table_from(self.content, source).map(|it| &it.name).or(self.names.get(source));
            let suffix = known.filter(|_| sources.len() > 1).map(|it| format!("_{it}")).unwrap_or_default();
            let column = ColumnPlan::link(&format!("{}{suffix}", like.name), ColumnType::Reference, source);
            let cells = targets
                .iter()
                .map(|it| it.filter(|it| it.0 == source).map_or(Entry::Blank, |it| plan::reference(&it.1)));
            self.add(
                table,
                ColumnPlan { source: format!("{}{POINTS_AT}{source}", like.source), ..column },
                cells,
            );
        }
        self.outside.extend(is_outside.then(|| place.to_owned()));
    }

    fn children(&mut self, table: usize, column: ColumnPlan, fields: &Fields<'_>) -> Result<(), ImportError> {
        let parent = &self.plans[table];
        let source = format!("{}@{}", parent.source, column.source);
        let old = plan::table_from(self.content, &source);
        let mut plan =
            TablePlan::children(source.clone(), format!("{}_{}", parent.name, column.name), &parent.source);
        let (mut keys, mut records) = (Keys::of_children(old), Vec::new());
        for (row, field) in parent.rows.iter().zip(fields) {
            let Some(Value::List(items)) = field.map(|it| &it.value) else { continue };
            for (slot, item) in (1..).zip(items) {
                plan.rows.push(RowPlan::child(&mut keys, &row.key, slot));
                records.extend(plan.rows.last().map(|it| (it.key.clone(), item)));
            }
        }
        let at = self.plans.len();
        // A list of pictures or sounds would be rows with nothing in them.
        if self.fill(plan, &records)? || old.is_some() {
            self.add(
                table,
                ColumnPlan { references: Some(source), ..column },
                std::iter::repeat(Entry::Blank),
            );
        } else {
            self.plans.truncate(at);
        }
        Ok(())
    }
}
