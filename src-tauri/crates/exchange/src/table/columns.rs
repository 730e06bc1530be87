//! Pairs a file's columns with a table's.

use std::collections::HashSet;

use prumo_formula::name;
use prumo_model::{Column, ColumnType, Entry, Table};
use prumo_words::{MOST_NAMED, capitalized, listed};

use crate::frame::Frame;
use crate::sheet::{Cell, Line};
use crate::{ImportError, ReadColumn};

/// A heading may be a whole sentence, which nobody would type in a formula.
const NAME_LENGTH: usize = 100;
const CELLS_SHOWN: usize = 8;

/// A column of the file.
pub(super) struct Incoming<'a> {
    pub heading: String,
    /// The name that it has in the table, or would get.
    pub name: String,
    pub index: usize,
    unit: &'static str,
    pub note: &'a str,
    lines: &'a [Line<'a>],
    pub existing: Option<&'a Column>,
    /// The heading is a name that `existing` had before.
    pub is_renamed: bool,
    /// `None` until it is guessed.
    pub column_type: Option<ColumnType>,
    /// The type that the file states.
    pub declared: Option<ColumnType>,
    /// The heading has the % sign and some cells do not, so their 5 may be 5%. Known once they are read.
    pub has_bare_percents: bool,
    /// Its cells have only digits, points and minus signs, which spares a large file the search for other forms.
    pub is_plain: bool,
    /// It holds amounts, so that `false` or `none` means no value.
    skips_nones: bool,
    /// One for each line, once they are read.
    pub entries: Vec<Entry>,
}

impl<'a> Incoming<'a> {
    /// Each cell, with the number of its line.
    pub fn cells(&self) -> impl Iterator<Item = (usize, &'a Cell<'a>)> + Clone + use<'a> {
        let index = self.index;
        self.lines.iter().map(move |line| (line.number, line.cell(index)))
    }

    /// The cell of the line at an index, with that line's number.
    pub fn line(&self, index: usize) -> (usize, &'a Cell<'a>) {
        (self.lines[index].number, self.lines[index].cell(self.index))
    }

    /// The cells that say something.
    pub fn values(&self) -> impl Iterator<Item = (usize, &'a Cell<'a>)> + Clone + use<'a> {
        let skips_nones = self.skips_nones;
        self.cells()
            .filter(move |(_, it)| !(it.is_blank() || it.is_placeholder() || (skips_nones && it.is_none())))
    }

    /// Finds out whether it is plain, and whether to leave `false` and `none` out of its values.
    pub fn survey(&mut self) {
        use ColumnType::{Date, Dice, List, Range};
        let is_plain = |byte: u8| byte.is_ascii_digit() || b".-".contains(&byte);
        self.is_plain = self.cells().all(|(_, cell)| cell.text.bytes().all(is_plain));
        let has_digits = |(_, cell): (usize, &Cell<'_>)| cell.text.contains(|c: char| c.is_ascii_digit());
        self.skips_nones = !self.is_plain
            && self.cells().any(|(_, cell)| cell.is_none())
            && match self.column_type.or(self.declared) {
                Some(List) => {
                    self.values().all(|(_, it)| it.is_none() || !it.text.contains(char::is_alphabetic))
                        && self.values().any(has_digits)
                }
                Some(known) => known.is_numeric() || matches!(known, Date | Range | Dice),
                None => self.values().any(has_digits),
            };
    }

    pub fn is_skipped_none(&self, cell: &Cell<'_>) -> bool {
        self.skips_nones && cell.is_none()
    }

    pub fn is_computed(&self) -> bool {
        self.existing.is_some_and(|column| column.formula.is_some())
    }

    /// `line 3`, or `row 3` in a workbook.
    pub fn at(&self, line: usize) -> String {
        format!("{} {line}", self.unit)
    }

    pub fn place(&self, line: usize) -> String {
        format!("{}, column {}", capitalized(&self.at(line)), self.title())
    }

    /// With its first cells: as they were read, or else as the file has them.
    pub fn shown(&self) -> ReadColumn {
        let raw =
            self.cells().skip(self.entries.len()).map(|(_, cell)| Entry::Text(cell.text.as_ref().into()));
        ReadColumn {
            name: self.name.clone(),
            heading: self.title(),
            column_type: Some(self.column_type.unwrap_or(ColumnType::Text)),
            formula: self.existing.and_then(|it| Some(it.formula.as_ref()?.text.clone())),
            cells: self.entries.iter().cloned().chain(raw).take(CELLS_SHOWN).collect(),
        }
    }

    /// What messages call it.
    pub fn title(&self) -> String {
        if self.heading.is_empty() { self.plain_name() } else { self.heading.replace(char::is_control, " ") }
    }

    pub fn plain_name(&self) -> String {
        let name: String = name::from_label(&self.heading).chars().take(NAME_LENGTH).collect();
        match self.heading.as_str() {
            "---" => "row_name".to_owned(),
            _ if name.is_empty() => format!("column_{}", self.index + 1),
            _ => name,
        }
    }

    pub fn bind(&mut self, column: &'a Column) {
        (self.existing, self.column_type) = (Some(column), Some(column.column_type));
    }
}

/// `Max HP`, `max_hp` and `maxHp` have the same letters.
pub(super) fn letters(text: &str) -> String {
    name::fold(text).chars().filter(|c| c.is_alphanumeric()).collect()
}

pub(super) fn pair<'a>(table: Option<&'a Table>, frame: &'a Frame<'a>) -> Vec<Incoming<'a>> {
    let incoming = frame.headings.iter().enumerate().map(|(index, heading)| Incoming {
        heading: heading.text.clone(),
        name: String::new(),
        index,
        unit: frame.unit,
        note: &heading.note,
        lines: &frame.lines,
        existing: None,
        is_renamed: false,
        column_type: None,
        declared: heading.declared,
        has_bare_percents: false,
        is_plain: false,
        skips_nones: false,
        entries: Vec::new(),
    });
    let mut columns: Vec<Incoming<'a>> = incoming.collect();
    columns.retain(|it| !it.heading.is_empty() || it.cells().any(|(_, cell)| !cell.is_blank()));
    if let Some(table) = table {
        bind_all(table, &mut columns);
    }
    let mut taken: HashSet<String> =
        table.iter().flat_map(|it| it.columns()).map(|it| name::fold(&it.name).into()).collect();
    for at in 0..columns.len() {
        let (column, later) = (&columns[at], &columns[at + 1..]);
        let is_taken = |name: &str| {
            taken.contains(&*name::fold(name))
                || (name != column.heading && later.iter().any(|it| name::same(&it.heading, name)))
        };
        let name = column
            .existing
            .map_or_else(|| name::unused(&column.plain_name(), is_taken), |it| it.name.clone());
        taken.insert(name::fold(&name).into());
        columns[at].name = name;
    }
    columns
}

/// The column that an option means.
pub(super) fn find(columns: &[Incoming<'_>], wanted: &str) -> Result<usize, ImportError> {
    let is_close =
        |it: &Incoming<'_>| [&it.name, &it.heading].iter().any(|it| letters(it) == letters(wanted));
    (columns.iter().position(|it| it.name == wanted))
        .or_else(|| columns.iter().position(|it| it.heading == wanted))
        .or_else(|| columns.iter().position(is_close))
        .ok_or_else(|| {
            let names: Vec<&str> = columns.iter().map(|it| it.name.as_str()).collect();
            ImportError::BadOption(format!(
                "The file has no column {wanted}. It has {}.",
                listed(&names, MOST_NAMED)
            ))
        })
}

/// Closer matches go first, so that a loose one never takes the column that another heading names exactly.
fn bind_all<'a>(table: &'a Table, columns: &mut [Incoming<'a>]) {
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
    for column in columns.iter_mut().filter(|column| column.existing.is_none()) {
        let wanted = letters(&column.plain_name());
        let was_it = |it: &&Column| it.former_names.keys().any(|former| letters(former) == wanted);
        if let Some(at) = free.iter().position(was_it) {
            column.bind(free.remove(at));
            column.is_renamed = true;
        }
    }
    // A column that came in empty was made text for want of anything better.
    for column in columns {
        let is_untyped = |it: &Column| {
            it.column_type == ColumnType::Text
                && it.formula.is_none()
                && table.rows().all(|row| *table.entry(row, it.id) == Entry::Blank)
        };
        if column.existing.is_some_and(is_untyped) && column.existing.map(|it| it.id) != table.key_column {
            column.column_type = None;
        }
    }
}
