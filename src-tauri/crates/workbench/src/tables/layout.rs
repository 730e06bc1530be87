//! Which rows a view shows, and in what order. The table itself is never touched.

use std::cmp::Ordering;

use prumo_formula::{Compiled, Read, Value, Workspace, name};
use prumo_model::{Project, Table, TableRow, Typing};

use super::cells::{Rank, Reader};
use crate::api::View;

pub(crate) struct Layout {
    /// `None` for the table as it stands, which so costs nothing however long it is.
    lines: Option<Vec<Slot>>,
    groups: Vec<Grouped>,
    pub line_count: u32,
    pub row_count: u32,
    pub filter_error: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Slot {
    /// By its place in the table.
    Row(u32),
    Heading(usize),
}

pub(crate) struct Grouped {
    pub label: String,
    pub rows: Vec<u32>,
    pub collapsed: bool,
}

pub(crate) enum Line<'a> {
    Row(&'a TableRow),
    Heading(&'a Grouped),
}

impl Layout {
    pub fn of(project: &Project, table: &Table, view: &View, typing: Typing) -> Self {
        let count = table.row_count() as u32;
        let mut layout =
            Self { lines: None, groups: Vec::new(), line_count: count, row_count: count, filter_error: None };
        if *view == (View { table: view.table.clone(), ..View::default() }) {
            return layout;
        }
        let reader = |id: &str| Some(Reader::new(project, table, table.column(id.parse().ok()?)?, typing));
        let mut rows: Vec<(u32, &TableRow)> = (0..).zip(table.rows()).collect();
        if let Some(parent) = &view.parent {
            let key = parent.parse().ok().and_then(|id| project.name_of(id)).unwrap_or_default();
            rows.retain(|(_, row)| table.parent_key(row).is_some_and(|own| name::same(&own, key)));
        }
        for (reader, only) in view.only.iter().filter_map(|only| Some((reader(&only.column)?, only))) {
            rows.retain(|(_, row)| only.values.contains(&reader.label(row)));
        }
        layout.filter_error = filter(project, table, &view.filter, &mut rows).err();

        // Each sort keeps the order of equals, so the most important one goes last.
        let grouping = view.group_by.as_deref().and_then(reader);
        let sorts = view.sort.iter().rev().filter_map(|sort| Some((reader(&sort.column)?, sort.descending)));
        for (reader, descending) in sorts {
            sort(&mut rows, &reader, descending);
        }
        layout.row_count = rows.len() as u32;
        let lines = match grouping {
            Some(reader) => {
                sort(
                    &mut rows,
                    &reader,
                    view.sort.iter().any(|it| it.descending && Some(&it.column) == view.group_by.as_ref()),
                );
                layout.group(&rows, &reader, &view.collapsed)
            }
            None => rows.iter().map(|(index, _)| Slot::Row(*index)).collect(),
        };
        Self { line_count: lines.len() as u32, lines: Some(lines), ..layout }
    }

    fn group(&mut self, rows: &[(u32, &TableRow)], reader: &Reader<'_>, collapsed: &[String]) -> Vec<Slot> {
        let mut lines = Vec::new();
        for members in rows.chunk_by(|(_, a), (_, b)| reader.rank(a) == reader.rank(b)) {
            let label = if reader.rank(members[0].1) == Rank::Error {
                "In error".to_owned()
            } else {
                reader.label(members[0].1)
            };
            let group = Grouped {
                collapsed: collapsed.contains(&label),
                label,
                rows: members.iter().map(|(index, _)| *index).collect(),
            };
            lines.push(Slot::Heading(self.groups.len()));
            lines.extend(group.rows.iter().filter(|_| !group.collapsed).copied().map(Slot::Row));
            self.groups.push(group);
        }
        lines
    }

    pub fn line<'a>(&'a self, table: &'a Table, at: u32) -> Option<Line<'a>> {
        match self.lines.as_ref().map_or(Some(Slot::Row(at)), |lines| lines.get(at as usize).copied())? {
            Slot::Row(index) => table.row_at(index).map(Line::Row),
            Slot::Heading(group) => Some(Line::Heading(&self.groups[group])),
        }
    }

    /// The rows among some lines, each with its line.
    pub fn rows<'a>(
        &'a self,
        table: &'a Table,
        lines: std::ops::Range<u32>,
    ) -> impl DoubleEndedIterator<Item = (u32, &'a TableRow)> {
        let row = move |at| if let Line::Row(row) = self.line(table, at)? { Some((at, row)) } else { None };
        (lines.start..lines.end.min(self.line_count)).filter_map(row)
    }

    pub fn line_of(&self, index: u32) -> Option<u32> {
        match &self.lines {
            Some(lines) => lines.iter().position(|line| *line == Slot::Row(index)).map(|at| at as u32),
            None => (index < self.line_count).then_some(index),
        }
    }
}

fn sort(rows: &mut Vec<(u32, &TableRow)>, reader: &Reader<'_>, descending: bool) {
    let mut ranked: Vec<_> = rows.drain(..).map(|row| (reader.rank(row.1), row)).collect();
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
    rows: &mut Vec<(u32, &TableRow)>,
) -> Result<(), String> {
    if condition.trim().is_empty() {
        return Ok(());
    }
    let Compiled { program, reads, .. } = project.compile_filter(table.id, condition);
    let program = program.map_err(|error| error.to_string())?;
    let mut workspace = Workspace::default();
    let test = |(_, row): &(u32, &TableRow)| match program.run(
        project,
        project.formula_row(table, row),
        &[],
        &mut workspace,
    ) {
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
