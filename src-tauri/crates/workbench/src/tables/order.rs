//! What applying a view decides: which rows it hides, and the order of the others. The table itself is never touched.

use std::cmp::Ordering;
use std::collections::HashSet;

use prumo_formula::{Compiled, Read, Value, Workspace, name};
use prumo_model::{Id, Named, Project, Table, TableRow, Typing};

use super::cells::{Rank, Reader};
use crate::api::View;

/// It names rows by id, and so holds through edits. A row that is added later is in no group, and is not hidden.
#[derive(Clone, Default)]
pub(super) struct Order {
    pub hidden: HashSet<Id>,
    /// `None` for the table's own order. A view that is only sorted has one group, with no heading.
    pub groups: Option<Vec<Group>>,
    /// Those that it is sorted, grouped or filtered by, and that exist.
    pub columns: Vec<Id>,
    pub filter_error: Option<String>,
}

#[derive(Clone)]
pub(super) struct Group {
    pub heading: Option<String>,
    /// What the heading names, which may be renamed.
    pub named: Option<Named>,
    pub rows: Vec<Id>,
}

/// The rows of a table, or of one parent if the view has one.
pub(super) fn rows_under<'a>(
    project: &'a Project,
    table: &'a Table,
    view: &View,
) -> impl Iterator<Item = (u32, &'a TableRow)> + use<'a> {
    let parent = view.parent.as_ref();
    let key = parent.map(|id| id.parse().ok().and_then(|id| project.name_of(id)).unwrap_or_default());
    (0..).zip(table.rows()).filter(move |(_, row)| {
        key.is_none_or(|key| table.parent_key(row).is_some_and(|own| name::same(&own, key)))
    })
}

impl Order {
    pub fn of(project: &Project, table: &Table, view: &View, typing: Typing) -> Self {
        let reader = |id: &str| Some(Reader::new(project, table, table.column(id.parse().ok()?)?, typing));
        let only: Vec<_> =
            view.only.iter().filter_map(|it| Some((reader(&it.column)?, &it.values))).collect();
        let sorts: Vec<_> =
            view.sort.iter().filter_map(|it| Some((reader(&it.column)?, it.descending))).collect();
        let grouping = view.group_by.as_deref().and_then(reader);
        let readers = only.iter().map(|it| &it.0).chain(sorts.iter().map(|it| &it.0)).chain(&grouping);
        let columns: Vec<Id> = readers.map(|reader| reader.column.id).collect();
        if columns.is_empty() && view.filter.trim().is_empty() {
            return Self::default();
        }

        let all = || rows_under(project, table, view).map(|(_, row)| row);
        let passes =
            |row: &&TableRow| only.iter().all(|(reader, values)| values.contains(&reader.label(row)));
        let mut rows: Vec<&TableRow> = all().filter(passes).collect();
        let filter_error = filter(project, table, &view.filter, &mut rows).err();
        let mut shown = rows.iter().peekable();
        let hidden =
            all().map(|row| row.id).filter(|id| shown.next_if(|it| it.id == *id).is_none()).collect();

        // Each sort keeps the order of equals, so the most important one goes last.
        for (reader, descending) in sorts.iter().rev() {
            sort(&mut rows, reader, *descending);
        }
        let groups = match grouping {
            Some(reader) => {
                let descending = sorts.iter().any(|(by, down)| *down && by.column.id == reader.column.id);
                sort(&mut rows, &reader, descending);
                Some(group(project, &rows, &reader))
            }
            None if sorts.is_empty() => None,
            None => Some(vec![Group { heading: None, named: None, rows: ids(&rows) }]),
        };
        Self { hidden, groups, columns, filter_error }
    }

    /// Puts new rows above a row, or below it.
    pub fn insert(&mut self, rows: &[Id], beside: Id, is_below: bool) {
        for group in self.groups.iter_mut().flatten() {
            if let Some(at) = group.rows.iter().position(|row| *row == beside) {
                let at = at + usize::from(is_below);
                group.rows.splice(at..at, rows.iter().copied());
            }
        }
    }
}

fn ids(rows: &[&TableRow]) -> Vec<Id> {
    rows.iter().map(|row| row.id).collect()
}

fn group(project: &Project, rows: &[&TableRow], reader: &Reader<'_>) -> Vec<Group> {
    let group = |rows: &[&TableRow]| {
        let label =
            if reader.rank(rows[0]) == Rank::Error { "In error".to_owned() } else { reader.label(rows[0]) };
        Group { named: project.named_by_value(reader.column, &label), heading: Some(label), rows: ids(rows) }
    };
    rows.chunk_by(|a, b| reader.rank(a) == reader.rank(b)).map(group).collect()
}

fn sort(rows: &mut Vec<&TableRow>, reader: &Reader<'_>, descending: bool) {
    let mut ranked: Vec<_> = rows.drain(..).map(|row| (reader.rank(row), row)).collect();
    let is_last = |rank: &Rank| matches!(rank, Rank::Blank | Rank::Error);
    ranked.sort_by(|(a, _), (b, _)| -> Ordering {
        if descending && !is_last(a) && !is_last(b) { b.cmp(a) } else { a.cmp(b) }
    });
    rows.extend(ranked.into_iter().map(|(_, row)| row));
}

/// A row for which the condition has no value, as with a blank, is left out. If none has one, that is the error.
fn filter(
    project: &Project,
    table: &Table,
    condition: &str,
    rows: &mut Vec<&TableRow>,
) -> Result<(), String> {
    if condition.trim().is_empty() {
        return Ok(());
    }
    let Compiled { program, reads, .. } = project.compile_filter(table.id, condition);
    let program = program.map_err(|error| error.to_string())?;
    let mut workspace = Workspace::default();
    let test =
        |row: &&TableRow| match program.run(project, project.formula_row(table, row), &[], &mut workspace) {
            Ok(Value::Boolean(passes)) => Ok(passes),
            other => Err(other.err()),
        };
    let verdicts: Vec<_> = rows.iter().map(test).collect();
    if let Some(Err(error)) = verdicts.first().filter(|_| verdicts.iter().all(Result::is_err)) {
        return Err(error
            .as_ref()
            .map_or_else(|| "A filter is a condition, such as level > 10.".to_owned(), ToString::to_string));
    }
    // A view's filter is only text, so a constant may have taken the place of a column that was renamed or deleted.
    let reads_only_constants = !reads.is_empty() && reads.iter().all(|read| matches!(read, Read::One(_)));
    if reads_only_constants && verdicts.windows(2).all(|pair| pair[0] == pair[1]) {
        return Err(format!("This reads no column of {}, so it is the same for every row.", table.name));
    }
    let mut verdicts = verdicts.iter();
    rows.retain(|_| verdicts.next() == Some(&Ok(true)));
    Ok(())
}
