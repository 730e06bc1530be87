//! The typed-in changes, grouped and named as a designer knows them.

use prumo_merge::{ChangeKind, TypedChange};
use prumo_model::curve::settings;
use prumo_model::{ColumnType, Id, Kind, Project, Typing};
use prumo_words::{Words, shorten, title, with_unit};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::counterpart;
use crate::naming::row_name;
use crate::show::curve_title;

const LONGEST_VALUE: usize = 300;

/// The typed-in changes to one thing, or to all the constants or targets.
#[derive(Clone, Debug, Serialize, TS)]
pub struct ChangeGroup {
    pub title: String,
    pub kind: Kind,
    /// The first few hundred.
    pub changes: Vec<ChangeRow>,
    pub count: u32,
    /// What restoring the whole group takes.
    pub parts: Vec<Restorable>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ChangeRow {
    /// The row, column or thing. Empty where the group's title says it.
    pub subject: String,
    /// The column or setting, or "added", "removed", "renamed" or "moved".
    pub what: String,
    pub old: String,
    pub new: String,
    /// "+20%", or empty.
    pub difference: String,
    /// None if it cannot be restored by itself.
    pub part: Option<Restorable>,
}

/// A thing, column or row, or one of its fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Restorable {
    pub id: String,
    pub field: Option<String>,
}

pub struct Sides<'a> {
    pub words: Words,
    pub old: &'a Project,
    pub new: &'a Project,
    /// Players see values and not formulas, and none of what is assumed about them.
    pub is_for_players: bool,
}

impl<'a> Sides<'a> {
    pub fn new(words: Words, old: &'a Project, new: &'a Project) -> Self {
        Self { words, old, new, is_for_players: false }
    }

    /// The version that has what a change happened to.
    pub fn home(&self, change: &TypedChange) -> &Project {
        if change.new_id.is_some() { self.new } else { self.old }
    }

    pub fn is_observed(&self, change: &TypedChange) -> bool {
        [self.old, self.new].iter().any(|it| it.table(change.place.thing).is_some_and(|it| it.observed))
    }

    /// A table or a curve has a group of its own. Of other kinds, all share one.
    fn group(&self, change: &TypedChange) -> (Kind, Option<Id>, String) {
        let (project, id) = (self.home(change), change.place.thing);
        let kind = project.kind_of(id).unwrap_or(Kind::Project);
        let name = title(project.name_of(id).unwrap_or_default());
        match (kind, project.curve(id)) {
            (_, Some(reader)) => (kind, Some(id), curve_title(&reader)),
            (Kind::Table, _) => (kind, Some(id), name),
            (Kind::Project, _) => (kind, None, "Project".to_owned()),
            _ => (kind, None, format!("{}s", title(kind.name()))),
        }
    }

    pub fn groups(&self, changes: &[&TypedChange], most: usize) -> Vec<ChangeGroup> {
        let mut groups: Vec<(Option<Id>, ChangeGroup)> = Vec::new();
        for of_thing in changes.chunk_by(|a, b| a.place.thing == b.place.thing) {
            let (kind, own, title) = self.group(of_thing[0]);
            let at = groups.iter().position(|(id, it)| (*id, it.kind) == (own, kind)).unwrap_or_else(|| {
                let group = ChangeGroup { title, kind, changes: Vec::new(), count: 0, parts: Vec::new() };
                groups.push((own, group));
                groups.len() - 1
            });
            let group = &mut groups[at].1;
            let room = most.saturating_sub(group.changes.len());
            group.changes.extend(of_thing.iter().take(room).map(|it| self.line(it, own)));
            group.count += of_thing.len() as u32;
            // What was matched by name has two ids, and both must give way.
            let id = of_thing[0].place.thing;
            let ids = [Some(id), counterpart(id, self.new, self.old).filter(|it| *it != id)];
            group
                .parts
                .extend(ids.into_iter().flatten().map(|id| Restorable { id: id.to_string(), field: None }));
        }
        groups.into_iter().map(|(_, group)| group).collect()
    }

    fn line(&self, change: &TypedChange, group: Option<Id>) -> ChangeRow {
        let (project, id) = (self.home(change), change.new_id.or(change.old_id).unwrap_or_default());
        let column = project.table_of(id).and_then(|table| table.column(id));
        let subject = match (column, change.of) {
            (Some(column), _) => format!("Column {}", column.heading()),
            _ if group == Some(id) && change.kind == ChangeKind::Renamed => title(change.of.name()),
            _ if group == Some(id) || change.of == Kind::Project => String::new(),
            (_, Kind::Row) => row_name(project, id),
            _ => title(project.name_of(id).unwrap_or_default()),
        };
        let field = change.field.as_deref().unwrap_or_default();
        let (was, is) = (self.value(change, false), self.value(change, true));
        let numbers = was.1.zip(is.1).filter(|_| change.kind == ChangeKind::Changed);
        let (what, old, new) = match change.kind {
            ChangeKind::Added => ("added".to_owned(), String::new(), self.contents(project, id)),
            ChangeKind::Removed => ("removed".to_owned(), self.contents(project, id), String::new()),
            ChangeKind::Renamed => ("renamed".to_owned(), was.0, is.0),
            ChangeKind::Moved => ("moved".to_owned(), format!("place {}", was.0), format!("place {}", is.0)),
            ChangeKind::Changed => (field_label(project, change, field), was.0, is.0),
        };
        let part =
            |field: Option<&str>| Some(Restorable { id: id.to_string(), field: field.map(str::to_owned) });
        ChangeRow {
            subject,
            what,
            old,
            new,
            difference: numbers.map(|(old, new)| self.words.share(old, new)).unwrap_or_default(),
            part: match change.kind {
                ChangeKind::Added | ChangeKind::Removed => part(None),
                ChangeKind::Changed if self.old.value(id, field).is_ok() => part(Some(field)),
                ChangeKind::Renamed if change.old_id == change.new_id => part(Some("name")),
                _ => None,
            },
        }
    }

    /// One side of a change in words, and as a number if it is one.
    pub fn value(&self, change: &TypedChange, is_new: bool) -> (String, Option<f64>) {
        let (project, id, shown) = if is_new {
            (self.new, change.new_id, &change.new)
        } else {
            (self.old, change.old_id, &change.old)
        };
        let (id, field) = (id.unwrap_or_default(), change.field.as_deref().unwrap_or_default());
        let cell = || {
            let (table, column) = (project.table_of(id)?, field.parse().ok()?);
            let column = table.column(column).or_else(|| table.column_named(self.new.name_of(column)?))?;
            let row = table.row(id)?;
            let shows_formula = !self.is_for_players && table.entry(row, column.id).formula().is_some();
            (!shows_formula).then(|| crate::naming::cell(self.words, project, table, row, column))
        };
        let setting = || {
            let unit = project.constant(id).filter(|_| field == "value").map_or("", |it| &it.unit);
            let computed = || project.constant(id).and_then(|_| project.value_of(id).ok()?.number());
            match (shown.value.as_f64(), computed().filter(|_| self.is_for_players && field == "value")) {
                (Some(share), _) if project.is_percent(id, field) => {
                    (Typing::Person(self.words.0).text(share, true), Some(share))
                }
                (Some(number), _) => (with_unit(self.words.typed(&shown.text), unit), Some(number)),
                (None, Some(number)) => (self.words.amount(number, unit), Some(number)),
                (None, None) => (shown.text.clone(), None),
            }
        };
        match cell().unwrap_or_else(setting) {
            (text, _) if text.is_empty() => {
                (if change.of == Kind::Scenario { "default" } else { "blank" }.to_owned(), None)
            }
            (text, number) => (shorten(&text, LONGEST_VALUE), number),
        }
    }

    /// Of a constant or a row that came or went: "hp 40, price 3 gold".
    fn contents(&self, project: &Project, id: Id) -> String {
        if let Some(constant) = project.constant(id) {
            let text = self.words.typed(&prumo_merge::field_text(project, id, "value"));
            let is_bare = constant.value.formula().is_none() && constant.unit != "%";
            return with_unit(text, if is_bare { &constant.unit } else { "" });
        }
        let Some((table, row)) = project.find_row(id) else {
            return String::new();
        };
        let naming = [table.key_column, table.parent_column, table.column_named("name").map(|it| it.id)];
        let columns = table.columns().filter(|it| {
            !naming.contains(&Some(it.id))
                && it.column_type != ColumnType::Children
                && (it.formula.is_none() || *table.entry(row, it.id) != prumo_model::Entry::Blank)
        });
        let cells = columns.filter_map(|column| {
            let (text, _) = crate::naming::cell(self.words, project, table, row, column);
            (!text.is_empty()).then(|| format!("{} {text}", column.heading().replace('_', " ")))
        });
        shorten(&cells.collect::<Vec<_>>().join(", "), LONGEST_VALUE)
    }
}

/// "hp 40 → 48 (+20%)".
pub(super) fn phrase(ChangeRow { what, old, new, difference, .. }: &ChangeRow) -> String {
    let difference = if difference.is_empty() { String::new() } else { format!(" ({difference})") };
    let phrase = match (old.as_str(), new.as_str()) {
        (_, "") => what.clone(),
        ("", new) => format!("{what} ({new})"),
        (old, new) => format!("{} {old} → {new}{difference}", what.replace('_', " ")),
    };
    phrase.trim().to_owned()
}

fn field_label(project: &Project, change: &TypedChange, field: &str) -> String {
    let column =
        project.table(change.place.thing).zip(field.parse().ok()).and_then(|(table, id)| table.column(id));
    if let Some(column) = column {
        return column.heading().to_owned();
    }
    if let Some(table) = prumo_model::Scenario::mapped_table(field).and_then(|id| project.name_of(id)) {
        return format!("reading of {table}");
    }
    if let Some(setting) = project.scenario(change.place.thing).and_then(|it| it.engine().setting(field)) {
        return setting.label.to_owned();
    }
    match (change.of, field.split_once('.'), field) {
        (Kind::Constant, _, "value") => String::new(),
        (Kind::Curve, Some(("points" | "overrides", level)), _) => format!("level {level}"),
        (Kind::Curve, Some(("baseline_points", level)), _) => format!("baseline at level {level}"),
        (Kind::Target, _, "observed") => "playtest data".to_owned(),
        (Kind::Target, _, "min") => "goal, at least".to_owned(),
        (Kind::Target, _, "max") => "goal, at most".to_owned(),
        (Kind::Curve, None, _) => {
            settings::find(field).map_or_else(|| field.replace('_', " "), |it| it.label.to_owned())
        }
        (_, Some((_, name)), _) | (_, None, name) => name.replace('_', " "),
    }
}
