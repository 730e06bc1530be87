//! Which cells an import leaves alone. An export holds a formula's value, which must not replace the formula.

use prumo_formula::{Arithmetic, name};
use prumo_model::{ColumnType, Entry, Id, Project, Table, TableRow, Typing};
use prumo_words::counted;

use super::columns::Incoming;
use crate::sheet::Form;

#[derive(PartialEq, Eq)]
pub(super) enum Verdict {
    Write,
    Leave,
}

pub(super) struct Keeper<'a> {
    project: &'a Project,
    table: &'a Table,
    column: &'a Incoming<'a>,
    /// The index of each line whose value gave way to a formula.
    ignored: Vec<usize>,
}

impl<'a> Keeper<'a> {
    pub fn new(project: &'a Project, table: &'a Table, column: &'a Incoming<'a>) -> Self {
        Self { project, table, column, ignored: Vec::new() }
    }

    /// For the cell of the line at `index`, which is for `row`, or else for a new row.
    pub fn judge(&mut self, row: Option<&TableRow>, index: usize) -> Verdict {
        let new = &self.column.entries[index];
        let (Some(row), Some(existing)) = (row, self.column.existing) else {
            return match new {
                Entry::Blank => Verdict::Leave,
                _ if self.column.is_computed() => self.ignore(index),
                _ => Verdict::Write,
            };
        };
        let old = self.table.entry(row, existing.id);
        let is_typed = self.column.column_type == Some(existing.column_type);
        if old == new
            || self.column.line(index).1.form == Form::Unknown
            || (is_typed && is_same(old, new, existing.column_type))
        {
            return Verdict::Leave;
        }
        if old.formula().is_none() && (*old != Entry::Blank || existing.formula.is_none()) {
            return Verdict::Write;
        }
        let (is_value, new, of) =
            (self.is_value(self.project, row.id, index), literal(new), existing.column_type);
        let is_rewritten = of == ColumnType::Formula
            && existing.formula.is_none()
            && (new.formula().is_some() || literal(old).formula().is_none());
        match new {
            _ if is_value => Verdict::Leave,
            _ if is_rewritten => Verdict::Write,
            Entry::Blank => Verdict::Leave,
            _ => self.ignore(index),
        }
    }

    /// Whether the cell of the line at `index` holds what `row` computes to in `project`.
    fn is_value(&self, project: &Project, row: Id, index: usize) -> bool {
        let compare = || {
            let (table, column) = (project.table(self.table.id)?, self.column.existing?);
            let value = project.cells(table, column.id)(table.row(row)?).ok()?;
            let text = |entry: &Entry| column.column_type.text(entry, Typing::Script);
            Some(match (&column.entry_for(&value, project), &literal(&self.column.entries[index])) {
                (Entry::Number(ours), Entry::Number(theirs)) => Arithmetic::Paper.equal(*ours, *theirs),
                (ours, theirs) => text(ours) == text(theirs),
            })
        };
        compare() == Some(true)
    }

    fn ignore(&mut self, index: usize) -> Verdict {
        self.ignored.push(index);
        Verdict::Leave
    }

    /// `new_row` gives the row that a line has added, and a project in which that row is computed.
    pub fn note<'p>(&self, new_row: impl Fn(usize) -> Option<(&'p Project, Id)>) -> Option<String> {
        let differs =
            |index: &usize| new_row(*index).is_none_or(|(after, row)| !self.is_value(after, row, *index));
        let mut ignored = self.ignored.iter().copied().filter(differs);
        let (first, count) = (self.column.line(ignored.next()?).0, 1 + ignored.count());
        let (title, count, first) =
            (self.column.title(), counted(count, "other value"), self.column.at(first));
        let why = if self.column.is_computed() {
            "is computed, and keeps its formula"
        } else {
            "keeps the formulas in its cells"
        };
        Some(format!("{title} {why}. Ignored {count} in the file, from {first}."))
    }
}

/// A formula that is only a number, as that number.
fn literal(entry: &Entry) -> Entry {
    let number = entry.formula().and_then(|it| Typing::Script.number(&it.text, false));
    number.map_or_else(|| entry.clone(), Entry::Number)
}

/// Whether two entries differ only as a trip through a spreadsheet makes them.
fn is_same(old: &Entry, new: &Entry, column_type: ColumnType) -> bool {
    match (old, new) {
        (Entry::Formula(old), Entry::Formula(new)) => old.text == new.text,
        // Spreadsheets keep 15 digits.
        (Entry::Number(old), Entry::Number(new)) => {
            old.fract() != 0.0 && format!("{old:.14e}").parse() == Ok(*new)
        }
        (Entry::Text(old), Entry::Text(new)) if column_type == ColumnType::Text => {
            old.trim() == new.as_str()
                || old.replace("\r\n", "\n") == new.replace("\r\n", "\n")
                || is_worn_code(old, new)
        }
        (Entry::Text(old), Entry::Blank) => old.trim().is_empty(),
        _ if matches!(column_type, ColumnType::Reference | ColumnType::Enum | ColumnType::Curve) => {
            old.formula().is_none()
                && old.key().zip(new.key()).is_some_and(|(old, new)| name::same(&old, &new))
        }
        _ => false,
    }
}

/// A spreadsheet takes `007` for 7, and saves `9007199254740993` as `9.0072E+15`.
fn is_worn_code(old: &str, new: &str) -> bool {
    let (Ok(whole), Ok(number)) = (old.parse::<u128>(), new.replace(',', ".").parse::<f64>()) else {
        return false;
    };
    new == whole.to_string() || (new.contains("E+") && (number / whole as f64 - 1.0).abs() < 1e-2)
}
