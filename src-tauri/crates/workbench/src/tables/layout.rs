//! The lines of a view at one revision.

use std::collections::HashMap;

use prumo_model::{Id, Project, Table, TableRow};

use super::order::{Order, rows_under};
use crate::api::View;

pub(crate) struct Layout {
    /// As it was at that revision.
    pub table: Table,
    /// `None` for the table as it stands, which so costs nothing however long it is.
    lines: Option<Vec<Slot>>,
    groups: Vec<Grouped>,
    pub line_count: u32,
    pub row_count: u32,
    pub filter_error: Option<String>,
    pub is_outdated: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Slot {
    /// By its place in the table.
    Row(u32),
    Heading(usize),
}

#[derive(PartialEq)]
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
    pub(super) fn of(project: &Project, table: &Table, view: &View, order: &Order) -> Self {
        let count = table.row_count() as u32;
        let mut layout = Self {
            table: table.clone(),
            lines: None,
            groups: Vec::new(),
            line_count: count,
            row_count: count,
            filter_error: order.filter_error.clone(),
            is_outdated: false,
        };
        if view.parent.is_none() && order.hidden.is_empty() && order.groups.is_none() {
            return layout;
        }
        let shown = rows_under(project, table, view).filter(|(_, row)| !order.hidden.contains(&row.id));
        let mut unplaced: HashMap<Id, u32> = shown.map(|(index, row)| (row.id, index)).collect();
        layout.row_count = unplaced.len() as u32;
        let mut lines = Vec::new();
        for group in order.groups.iter().flatten() {
            let rows = group.rows.iter().filter_map(|id| unplaced.remove(id)).collect();
            let renamed = group.named.as_ref().and_then(|named| project.current_name(named));
            layout.append(&mut lines, renamed.or(group.heading.as_deref()), rows, view);
        }
        let mut rest: Vec<u32> = unplaced.into_values().collect();
        rest.sort_unstable();
        let is_grouped = order.groups.iter().flatten().any(|group| group.heading.is_some());
        layout.append(&mut lines, is_grouped.then_some("New rows"), rest, view);
        Self { line_count: lines.len() as u32, lines: Some(lines), ..layout }
    }

    fn append(&mut self, lines: &mut Vec<Slot>, heading: Option<&str>, rows: Vec<u32>, view: &View) {
        let Some(label) = heading.filter(|_| !rows.is_empty()) else {
            return lines.extend(rows.into_iter().map(Slot::Row));
        };
        let collapsed = view.collapsed.iter().any(|it| it == label);
        lines.push(Slot::Heading(self.groups.len()));
        lines.extend(rows.iter().filter(|_| !collapsed).copied().map(Slot::Row));
        self.groups.push(Grouped { label: label.to_owned(), rows, collapsed });
    }

    /// Of two layouts of one revision.
    pub(super) fn has_lines_of(&self, other: &Self) -> bool {
        self.line_count == other.line_count
            && self.groups == other.groups
            && (0..self.line_count).all(|at| self.slot(at) == other.slot(at))
    }

    /// Whether the lines are the table's rows as they stand.
    pub fn is_whole_table(&self) -> bool {
        self.lines.is_none()
    }

    fn slot(&self, at: u32) -> Option<Slot> {
        self.lines.as_ref().map_or(Some(Slot::Row(at)), |lines| lines.get(at as usize).copied())
    }

    pub fn line(&self, at: u32) -> Option<Line<'_>> {
        match self.slot(at)? {
            Slot::Row(index) => self.table.row_at(index).map(Line::Row),
            Slot::Heading(group) => Some(Line::Heading(&self.groups[group])),
        }
    }

    /// The rows among some lines, each with its line.
    pub fn rows(&self, lines: std::ops::Range<u32>) -> impl DoubleEndedIterator<Item = (u32, &TableRow)> {
        let row = move |at| if let Line::Row(row) = self.line(at)? { Some((at, row)) } else { None };
        (lines.start..lines.end.min(self.line_count)).filter_map(row)
    }

    pub fn line_of(&self, index: u32) -> Option<u32> {
        match &self.lines {
            Some(lines) => lines.iter().position(|line| *line == Slot::Row(index)).map(|at| at as u32),
            None => (index < self.line_count).then_some(index),
        }
    }
}
