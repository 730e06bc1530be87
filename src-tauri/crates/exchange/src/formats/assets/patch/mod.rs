//! Which of a row's values go into its file. Three are compared: the cell's, the file's, and the one that was imported.

mod lists;

use std::collections::{HashMap, HashSet};

use prumo_formula::Rounding;
use prumo_model::{Column, ColumnType, Id, Json, Project, Table, TableRow, json_number};

use super::Engine;
use super::cells::{self, resaved, same, words};
use super::columns::path_of;
use super::edits::{self, Edits, Place};
use super::record::{Field, Record, Resolve, Value};
use super::tree::{Kind, Literal, Target};
use crate::export::conclude;
use crate::{ExportError, Request};

/// A row, and what was imported into it.
pub(super) struct At<'a, 'b> {
    pub table: &'a Table,
    pub row: &'a TableRow,
    pub base: &'b Json,
    /// Tells it from all else in its file.
    pub path: String,
    /// It was added in Prumo, so a blank is only a value that nobody has typed.
    pub is_new: bool,
}

impl At<'_, '_> {
    pub fn base(&self, path: &str) -> &Json {
        if path.is_empty() && !self.base.is_object() { self.base } else { &self.base[path] }
    }

    /// Stands for a value in the list of those that Prumo has written.
    pub fn mark(&self, path: &str, value: &Json) -> String {
        let base = if self.is_new { &Json::Null } else { self.base(path) };
        serde_json::json!([self.path, path, base, resaved(value)]).to_string()
    }
}

pub(super) struct Patcher<'a> {
    engine: &'a Engine,
    request: &'a Request<'a>,
    project: &'a Project,
    resolve: Resolve<'a>,
    /// The asset of each row.
    targets: HashMap<Id, Target>,
    overwrites: bool,
    /// The rows of each table of children, by their parent's key.
    children: HashMap<Id, HashMap<String, Vec<&'a TableRow>>>,
    /// The columns whose fractions have had their warning.
    doubted: HashSet<Id>,
    file: &'a str,
    /// The first cell for each of the file's values, with its value and whether that was written.
    visited: HashMap<Place, (String, Json, bool)>,
    written: Vec<String>,
    warnings: Vec<String>,
    /// Each with its place.
    errors: Vec<(String, String)>,
}

impl<'a> Patcher<'a> {
    pub fn new(
        engine: &'a Engine,
        request: &'a Request<'a>,
        project: &'a Project,
        resolve: Resolve<'a>,
        targets: HashMap<Id, Target>,
        overwrites: bool,
    ) -> Self {
        let (children, doubted, file, visited, written, warnings, errors) = Default::default();
        Self {
            engine,
            request,
            project,
            resolve,
            targets,
            overwrites,
            children,
            doubted,
            file,
            visited,
            written,
            warnings,
            errors,
        }
    }

    pub fn open(&mut self, file: &'a str) {
        (self.file, self.visited) = (file, HashMap::new());
    }

    pub fn take_written(&mut self) -> Vec<String> {
        std::mem::take(&mut self.written)
    }

    pub fn finish(self) -> Result<Vec<String>, ExportError> {
        conclude(self.warnings, self.errors)
    }

    /// Whether a value is the imported one, or one that an export has put there since.
    fn is_familiar(&self, at: &At<'_, '_>, path: &str, value: &Json) -> bool {
        same(value, at.base(path))
            || self.request.has_written.is_some_and(|has| has(self.file, &at.mark(path, value)))
    }

    /// `chosen` are the tables that were asked for, and `is_chosen` says that this one or a parent is among them.
    pub fn record(
        &mut self,
        at: &At<'a, '_>,
        record: &Record,
        chosen: &HashSet<Id>,
        is_chosen: bool,
        edits: &mut Edits<'_>,
    ) {
        let (asked, mut done) = (self.request.columns, HashSet::new());
        let has_choice = at.table.columns().any(|it| asked.contains(&it.id));
        let fields: HashMap<&str, &Field> = record.iter().map(|it| (it.path.as_str(), it)).collect();
        for column in at.table.columns().filter(|it| !has_choice || asked.contains(&it.id)) {
            let Some(path) = path_of(column) else { continue };
            let field = fields.get(path).copied();
            if column.column_type == ColumnType::Children {
                self.list(at, column, field, chosen, is_chosen, edits);
            } else if is_chosen && done.insert(path) {
                let place = format!("{}.{}.{}", at.table.name, at.row.key, column.name);
                let outcome = self.value(at, column, path, field, &place, edits);
                self.warnings.extend(outcome.err().map(|warning| format!("{place}: {warning}")));
            }
        }
    }

    /// A reference has a column for each table that it points into. `None` if a cell is in error.
    fn cell(
        &mut self,
        at: &At<'a, '_>,
        first: &'a Column,
        path: &str,
        is_text: bool,
        place: &str,
    ) -> Result<Option<(&'a Column, Json)>, String> {
        let columns = at
            .table
            .columns()
            .filter(|it| it.id == first.id || (it.references.is_some() && path_of(it) == Some(path)));
        let mut filled = Vec::new();
        for column in columns.filter(|it| it.column_type != ColumnType::Children) {
            match cells::json(self.project, at.table, at.row, column, is_text) {
                Ok(Json::Null) => {}
                Ok(value) => filled.push((column, value)),
                Err(cause) if column.column_type == ColumnType::Reference => {
                    return Err(format!("{cause} It was not written."));
                }
                Err(cause) => {
                    self.errors.push((
                        place.to_owned(),
                        cause.strip_prefix(&format!("{place}: ")).unwrap_or(&cause).to_owned(),
                    ));
                    return Ok(None);
                }
            }
        }
        match &filled[..] {
            [(one, _), (other, _), ..] => Err(format!(
                "{} and {} are one field, so only one can be filled. It was not written.",
                one.name, other.name
            )),
            _ => Ok(Some(filled.pop().unwrap_or((first, Json::Null)))),
        }
    }

    /// Fails with a warning.
    fn value(
        &mut self,
        at: &At<'a, '_>,
        column: &'a Column,
        path: &str,
        field: Option<&Field>,
        place: &str,
        edits: &mut Edits<'_>,
    ) -> Result<(), String> {
        let (base, engine) = (at.base(path), self.engine.name);
        let is_text = field.map_or(base.is_string(), |it| matches!(it.kind, Kind::Text));
        let Some((column, mut ours)) = self.cell(at, column, path, is_text, place)? else { return Ok(()) };
        let is_unchanged = same(&ours, base) || (at.is_new && ours.is_null());
        let Some(field) = field.filter(|it| it.kind.is_single() || !matches!(it.value, Value::Unread)) else {
            return if is_unchanged {
                Ok(())
            } else {
                Err(format!("{} has no such field to write into. Set it in {engine}.", self.file))
            };
        };
        if let Some(exact) =
            ours.as_f64().filter(|it| it.fract() != 0.0 && field.kind.is_whole() && !is_unchanged)
        {
            ours = json_number(self.project.arithmetic().round(exact, Rounding::Nearest, 0));
            self.warnings.push(format!(
                "{place}: The script has a whole number here, so {exact} was rounded to {ours}."
            ));
        }
        let theirs = field.json(self.resolve);
        let is_there =
            same(&ours, &theirs) || (is_unchanged && (at.is_new || matches!(field.value, Value::Unknown)));
        let first = self.visited.get(&edits::place(field)).filter(|_| !matches!(field.kind, Kind::Script));
        if let Some((other, value, was_written)) = first.filter(|(_, value, _)| !same(value, &ours)).cloned()
        {
            let kept = words(if was_written || is_there { &value } else { &ours });
            self.warnings.push(format!(
                "{place}: It shares one sub-resource with {other}, so both are {kept} in the file."
            ));
            if was_written {
                return Ok(());
            }
        }
        self.visited.entry(edits::place(field)).or_insert((place.to_owned(), ours.clone(), false));
        if is_there {
            return Ok(());
        }
        let is_edited = !matches!(field.value, Value::Unknown) && !self.is_familiar(at, path, &theirs);
        let shown = if matches!(field.value, Value::Link(_)) {
            String::new()
        } else {
            format!(" to {}", words(&theirs))
        };
        match () {
            () if is_edited && resaved(&ours) == resaved(&theirs) => return Ok(()),
            () if is_edited && !self.overwrites && self.is_familiar(at, path, &ours) => {
                return Err(format!(
                    "It was changed{shown} in {engine}, and that stays. Import again to take it."
                ));
            }
            () => self.set(field, column, &ours, &theirs, edits)?,
        }
        self.written.push(at.mark(path, &ours));
        self.visited.insert(edits::place(field), (place.to_owned(), ours.clone(), true));
        let is_doubtful =
            matches!(field.kind, Kind::Number) && ours.is_f64() && self.doubted.insert(column.id);
        match () {
            () if is_edited => {
                Err(format!("It was changed{shown} in {engine}, and now has Prumo's value instead."))
            }
            () if is_doubtful => Err(format!(
                "{ours} was written where a whole number was. Its script was not found, so check that it takes fractions."
            )),
            () => Ok(()),
        }
    }

    fn set(
        &self,
        field: &Field,
        column: &Column,
        ours: &Json,
        theirs: &Json,
        edits: &mut Edits<'_>,
    ) -> Result<(), String> {
        let refusal = |wanted| format!("The file holds {wanted} here, so {} was not written.", words(ours));
        let holds_link = matches!(field.value, Value::Link(_))
            || !(field.kind.is_single() || matches!(field.kind, Kind::List(_)));
        if holds_link
            && (column.column_type == ColumnType::Reference || matches!(field.value, Value::Link(_)))
        {
            let Some(row) = ours.as_str() else {
                return if ours.is_null() {
                    edits.set(field, &Kind::Link, &Literal::Null, |_| true)
                } else {
                    Err("a reference")
                }
                .map_err(refusal);
            };
            let target = row.parse().ok().and_then(|row| self.targets.get_key_value(&row));
            return match target.is_some_and(|(row, target)| edits.link(field, *row, target, self.resolve)) {
                true => Ok(()),
                false => Err(format!(
                    "{} would not find the row that it refers to, so it was not written. Import that row from inside the project.",
                    self.engine.name
                )),
            };
        }
        if column.column_type == ColumnType::Reference {
            return Err("The file holds no reference here, so it was not written.".to_owned());
        }
        let kind = if let Kind::List(_) = field.kind {
            Kind::List(cells::item_kind(field).into())
        } else {
            field.kind.clone()
        };
        let value = cells::literal(ours, &kind, column.column_type).map_err(refusal)?;
        edits.set(field, &kind, &value, |at| !same(&ours[at], &theirs[at])).map_err(refusal)
    }
}
