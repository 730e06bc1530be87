//! JSON values as cells. An object's fields become columns, and its arrays lists or child rows.

use std::collections::HashMap;

use prumo_formula::decimal_text;
use prumo_model::{ColumnType, DecimalMark, Fields, Json, read_number};

use crate::frame::{Frame, Heading};
use crate::sheet::{Cell, Form, Line, Sheet};
use crate::table::is_too_long;
use crate::{ImportError, limits};

/// Below children and grandchildren, arrays of objects are kept as text.
const MOST_GENERATIONS: usize = 2;

pub(super) struct Record<'a> {
    pub number: usize,
    /// What it is filed under, or its parent's key.
    pub key: Option<String>,
    pub value: &'a Json,
}

pub(super) struct Flat<'a> {
    pub frame: Frame<'a>,
    /// For each field of arrays of objects: those objects, each with the index of its line.
    pub children: Vec<(String, Vec<(usize, &'a Json)>)>,
}

#[derive(Default)]
struct Flattener<'a> {
    headings: Vec<Heading>,
    indexes: HashMap<String, usize>,
    lines: Vec<Line<'a>>,
    children: Vec<(String, Vec<(usize, &'a Json)>)>,
    has_children: bool,
    cells: usize,
}

pub(super) fn records<'a>(
    key: Option<&str>,
    records: &[Record<'a>],
    depth: usize,
) -> Result<Flat<'a>, ImportError> {
    let headings = key.map(|key| Heading::from(key.to_owned())).into_iter().collect();
    let mut flat = Flattener { headings, has_children: depth < MOST_GENERATIONS, ..Flattener::default() };
    let mut path = String::new();
    for Record { number, key, value } in records {
        let form = if depth > 0 { Form::Text } else { Form::Typed };
        let mut line =
            Line { number: *number, cells: key.iter().map(|key| Cell::new(key.clone(), form)).collect() };
        path.replace_range(.., if value.is_object() { "" } else { "value" });
        flat.put(&mut line, &mut path, value)?;
        flat.push(line)?;
    }
    Ok(flat.finish(usize::from(key.is_some())))
}

pub(super) fn columns(columns: &Fields) -> Result<Flat<'_>, ImportError> {
    let mut flat = Flattener::default();
    for index in 0..columns.values().filter_map(Json::as_array).map(Vec::len).max().unwrap_or(0) {
        let mut line = Line { number: index + 1, cells: Vec::new() };
        columns
            .iter()
            .try_for_each(|(field, cells)| flat.put(&mut line, &mut field.clone(), &cells[index]))?;
        flat.push(line)?;
    }
    Ok(flat.finish(0))
}

pub(super) fn sheet(rows: &[Json]) -> Result<Sheet<'_>, ImportError> {
    limits::ROWS.check(rows.len())?;
    let lines = (1..).zip(rows).map(|(number, row)| Line {
        number,
        cells: row.as_array().into_iter().flatten().map(cell).collect(),
    });
    Ok(Sheet {
        lines: lines.filter(|line| line.width() > 0).collect(),
        favours_point: true,
        ..Sheet::default()
    })
}

fn cell(json: &Json) -> Cell<'_> {
    match json {
        Json::Null => Cell::default(),
        Json::Bool(truth) => Cell::new(if *truth { "true" } else { "false" }, Form::Typed),
        Json::String(text) => Cell::new(text.as_str(), Form::Typed),
        Json::Number(number) => match number.as_f64().filter(|_| number.is_f64()) {
            Some(number) => Cell::new(decimal_text(number), Form::Number),
            None => {
                let text = number.to_string();
                let form = if is_too_long(&text) { Form::Text } else { Form::Number };
                Cell::new(text, form)
            }
        },
        other => Cell::new(other.to_string(), Form::Text),
    }
}

impl<'a> Flattener<'a> {
    fn push(&mut self, line: Line<'a>) -> Result<(), ImportError> {
        self.cells += self.headings.len();
        self.lines.push(line);
        limits::ROWS.check(self.lines.len()).and(limits::CELLS.check(self.cells))
    }

    fn put(&mut self, line: &mut Line<'a>, path: &mut String, value: &'a Json) -> Result<(), ImportError> {
        match value {
            Json::Object(fields) => {
                let length = path.len();
                for (field, value) in fields {
                    path.extend([if length > 0 { "." } else { "" }, field]);
                    self.put(line, path, value)?;
                    path.truncate(length);
                }
            }
            Json::Array(items)
                if self.has_children && !items.is_empty() && items.iter().all(Json::is_object) =>
            {
                let at = self.children.iter().position(|(it, _)| it == path).unwrap_or_else(|| {
                    self.children.push((path.clone(), Vec::new()));
                    self.children.len() - 1
                });
                limits::TABLES.check(at)?;
                self.children[at].1.extend(items.iter().map(|item| (self.lines.len(), item)));
            }
            Json::Array(items)
                if items.iter().all(|it| !it.is_array() && !it.is_object() && !it.is_null()) =>
            {
                let index = self.index(path)?;
                let items: Vec<_> = items.iter().map(|item| cell(item).text).collect();
                // A list cannot hold an item with a comma in it.
                let is_list = items.iter().all(|it| !it.contains([',', ';', '|', '[']));
                let declared = &mut self.headings[index].declared;
                *declared =
                    Some(if is_list { declared.unwrap_or(ColumnType::List) } else { ColumnType::Text });
                if !items.is_empty() {
                    line.put(index, Cell::new(items.join(if is_list { ", " } else { "; " }), Form::Text));
                }
            }
            _ => {
                let index = self.index(path)?;
                // Its JSON is kept whole, though other records have a plain list here, or an empty one.
                if value.is_array() {
                    self.headings[index].declared = Some(ColumnType::Text);
                }
                line.put(index, cell(value));
            }
        }
        Ok(())
    }

    fn index(&mut self, path: &str) -> Result<usize, ImportError> {
        limits::FIELD_NAME.check(path.len())?;
        if let Some(index) = self.indexes.get(path) {
            return Ok(*index);
        }
        self.indexes.insert(path.to_owned(), self.headings.len());
        self.headings.push(path.to_owned().into());
        limits::COLUMNS.check(self.headings.len()).map(|()| self.headings.len() - 1)
    }

    /// The columns from `first` on came from the fields.
    fn finish(mut self, first: usize) -> Flat<'a> {
        let has_numbers = self.lines.iter().any(|line| line.cells.iter().any(Cell::is_stored_number));
        for index in first..self.headings.len() {
            let cells = || self.lines.iter().map(|line| line.cell(index));
            // A null or an empty array, where other records have an object or child rows, needs no column.
            let text = &self.headings[index].text;
            let is_within =
                |other: &String| other.strip_prefix(text).is_some_and(|rest| rest.starts_with('.'));
            if cells().all(Cell::is_blank)
                && (self.children.iter().any(|(it, _)| it == text || is_within(it))
                    || self.indexes.keys().any(is_within))
            {
                self.headings[index].text.clear();
            }
            // A file that writes numbers without quotes means text by those that it quotes.
            if has_numbers && !cells().any(Cell::is_stored_number) {
                let cells = self.lines.iter_mut().filter_map(|line| line.cells.get_mut(index));
                let is_quoted = |it: &&mut Cell<'_>| {
                    !it.is_percent() && read_number(&it.text, DecimalMark::Point).is_some()
                };
                cells.filter(is_quoted).for_each(|it| it.form = Form::Text);
            }
        }
        let Self { headings, lines, children, .. } = self;
        Flat { frame: Frame { headings, lines, favours_point: true, unit: "item" }, children }
    }
}
