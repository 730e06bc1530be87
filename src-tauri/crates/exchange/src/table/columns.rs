//! Pairs a file's columns with a table's, and adds those that are new.

use prumo_formula::name;
use prumo_model::{Column, ColumnType, Draft, Entry, Fields, Id, Kind, Table};

use crate::sheet::{Cell, Line};
use crate::{ImportError, ImportedItem};

/// A heading may be a whole sentence, which nobody would type in a formula.
const NAME_LENGTH: usize = 100;

/// A column of the file.
pub(super) struct Incoming<'a> {
    pub heading: String,
    index: usize,
    lines: &'a [Line<'a>],
    pub existing: Option<&'a Column>,
    /// `None` until it is guessed.
    pub column_type: Option<ColumnType>,
    /// One for each line, once they are read.
    pub entries: Vec<Entry>,
}

impl<'a> Incoming<'a> {
    /// Each cell, with the number of its line.
    pub fn cells(&self) -> impl Iterator<Item = (usize, &'a Cell<'a>)> + Clone + use<'a> {
        let index = self.index;
        self.lines.iter().map(move |line| (line.number, line.cell(index)))
    }

    /// The cells that say something.
    pub fn values(&self) -> impl Iterator<Item = (usize, &'a Cell<'a>)> + Clone + use<'a> {
        self.cells().filter(|(_, cell)| !cell.is_blank() && !cell.is_placeholder())
    }

    pub fn is_computed(&self) -> bool {
        self.existing.is_some_and(|column| column.formula.is_some())
    }

    /// What messages call it.
    pub fn title(&self) -> String {
        if self.heading.is_empty() { self.plain_name() } else { self.heading.replace(char::is_control, " ") }
    }

    fn plain_name(&self) -> String {
        let name: String = name::from_label(&self.heading).chars().take(NAME_LENGTH).collect();
        if name.is_empty() { format!("column_{}", self.index + 1) } else { name }
    }

    pub fn bind(&mut self, column: &'a Column) {
        (self.existing, self.column_type) = (Some(column), Some(column.column_type));
    }
}

/// `Max HP`, `max_hp` and `maxHp` have the same letters.
pub(super) fn letters(text: &str) -> String {
    name::fold(text).chars().filter(|c| c.is_alphanumeric()).collect()
}

/// Closer matches go first, so that a loose one never takes the column that another heading names exactly.
pub(super) fn pair<'a>(table: &'a Table, headings: Vec<String>, lines: &'a [Line<'a>]) -> Vec<Incoming<'a>> {
    let incoming = |(index, heading)| Incoming {
        heading,
        index,
        lines,
        existing: None,
        column_type: None,
        entries: Vec::new(),
    };
    let mut columns: Vec<Incoming<'a>> = headings.into_iter().enumerate().map(incoming).collect();
    columns.retain(|it| !it.heading.is_empty() || it.cells().any(|(_, cell)| !cell.is_blank()));

    type Spelling = (fn(&Incoming<'_>) -> String, fn(&Column) -> String);
    let spellings: [Spelling; 5] = [
        (|it| it.heading.clone(), |it| it.heading().to_owned()),
        (|it| name::fold(&it.heading).into(), |it| name::fold(&it.name).into()),
        (|it| name::fold(&it.heading).into(), |it| name::fold(&it.label).into()),
        (|it| letters(&it.plain_name()), |it| letters(&it.name)),
        (|it| letters(&it.heading), |it| letters(&it.label)),
    ];
    let mut free: Vec<&Column> = table.columns().collect();
    for (of_file, of_table) in spellings {
        let mut spelled: Vec<String> = free.iter().map(|column| of_table(column)).collect();
        for column in columns.iter_mut().filter(|column| column.existing.is_none()) {
            let wanted = of_file(column);
            if let Some(at) = spelled.iter().position(|it| !it.is_empty() && *it == wanted) {
                spelled.remove(at);
                column.bind(free.remove(at));
            }
        }
    }
    // A column that came in empty was made text for want of anything better.
    for column in &mut columns {
        let is_untyped = |it: &Column| {
            it.column_type == ColumnType::Text
                && it.formula.is_none()
                && table.rows().all(|row| *table.entry(row, it.id) == Entry::Blank)
        };
        if column.existing.is_some_and(is_untyped) && column.existing.map(|it| it.id) != table.key_column {
            column.column_type = None;
        }
    }
    columns
}

/// Gives the id of each column of the file.
pub(super) fn store(
    draft: &mut Draft<'_>,
    table: &Table,
    columns: &[Incoming<'_>],
    item: &mut ImportedItem,
    notes: &mut Vec<String>,
) -> Result<Vec<Id>, ImportError> {
    let mut ids = Vec::new();
    for column in columns {
        let column_type = column.column_type.unwrap_or(ColumnType::Text);
        if let Some(existing) = column.existing {
            if existing.column_type != column_type {
                draft.set(existing.id, "type", column_type.name())?;
                notes.push(format!(
                    "{} was empty, and is now a {} column.",
                    existing.name,
                    column_type.name()
                ));
            }
            ids.push(existing.id);
            continue;
        }
        let plain = column.plain_name();
        let name = name::unused(&plain, |name| {
            let is_spoken_for = |it: &Incoming<'_>| it.index > column.index && name::same(&it.heading, name);
            draft.content().holder(Kind::Column, table.id, name).is_some()
                || (name != column.heading && columns.iter().any(is_spoken_for))
        });
        if name != plain || column.heading.is_empty() {
            let why = if column.heading.is_empty() { "has no heading" } else { "repeats a heading" };
            notes.push(format!("Column {} of the file {why}, and is called {name}.", column.index + 1));
        }
        let mut fields = Fields::from_iter([("type".to_owned(), column_type.name().into())]);
        if name != column.heading && !column.heading.is_empty() {
            fields.insert("label".to_owned(), column.heading.as_str().into());
        }
        ids.push(draft.add(Kind::Column, table.id, None, &name, fields)?);
        item.new_columns.push(name);
    }
    Ok(ids)
}
