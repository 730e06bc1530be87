//! The typed-in changes, grouped and named as a designer knows them.

use prumo_analysis::{ChangeKind, TypedChange, row_text};
use prumo_model::curve::settings;
use prumo_model::{Id, Kind, Project};

use super::overview::curve_title;
use super::{Words, title};
use crate::api::{ChangeGroup, ChangeRow, Part};
use crate::show::shorten;

const LONGEST_VALUE: usize = 300;

pub(super) struct Sides<'a> {
    pub words: Words,
    pub old: &'a Project,
    pub new: &'a Project,
}

impl Sides<'_> {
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
            let at = groups.iter().position(|(id, it)| (*id, it.kind) == (own, kind.into())).unwrap_or_else(
                || {
                    let group = ChangeGroup {
                        title,
                        kind: kind.into(),
                        changes: Vec::new(),
                        count: 0,
                        parts: Vec::new(),
                    };
                    groups.push((own, group));
                    groups.len() - 1
                },
            );
            let group = &mut groups[at].1;
            let room = most.saturating_sub(group.changes.len());
            group.changes.extend(of_thing.iter().take(room).map(|it| self.line(it, own)));
            group.count += of_thing.len() as u32;
            // What was matched by name has two ids, and both must give way.
            let id = of_thing[0].place.thing;
            let ids = [Some(id), super::versions::counterpart(id, self.new, self.old).filter(|it| *it != id)];
            group.parts.extend(ids.into_iter().flatten().map(|id| Part { id: id.to_string(), field: None }));
        }
        groups.into_iter().map(|(_, group)| group).collect()
    }

    fn line(&self, change: &TypedChange, group: Option<Id>) -> ChangeRow {
        let (project, id) = (self.home(change), change.new_id.or(change.old_id).unwrap_or_default());
        let column = project.table_of(id).and_then(|table| table.column(id));
        let subject = match (column, change.of) {
            (Some(column), _) => format!("Column {}", column.heading()),
            _ if group == Some(id) || change.of == Kind::Project => String::new(),
            (_, Kind::Row) => row_name(project, id),
            _ => title(project.name_of(id).unwrap_or_default()),
        };
        let field = change.field.as_deref().unwrap_or_default();
        let value = |project: &Project, id: Option<Id>, (value, text): (&prumo_model::Json, &str)| {
            let percent = value.as_f64().filter(|_| id.is_some_and(|id| project.is_percent(id, field)));
            match (percent, text) {
                (Some(share), _) => prumo_model::Typing::Person(self.words.0).text(share, true),
                (_, "") if change.of == Kind::Scenario => "default".to_owned(),
                (_, "") => "blank".to_owned(),
                (_, text) => shorten(&self.words.typed(text), LONGEST_VALUE),
            }
        };
        let holds = || match project.constant(id) {
            Some(_) => self.words.typed(&prumo_analysis::field_text(project, id, "value")),
            None if change.of == Kind::Row => shorten(&row_text(project, id), LONGEST_VALUE),
            None => String::new(),
        };
        let (old, new) = (
            || value(self.old, change.old_id, (&change.old.value, &change.old.text)),
            || value(self.new, change.new_id, (&change.new.value, &change.new.text)),
        );
        let (what, old, new) = match change.kind {
            ChangeKind::Added => ("added".to_owned(), String::new(), holds()),
            ChangeKind::Removed => ("removed".to_owned(), holds(), String::new()),
            ChangeKind::Renamed => ("renamed".to_owned(), old(), new()),
            ChangeKind::Moved => ("moved".to_owned(), format!("place {}", old()), format!("place {}", new())),
            ChangeKind::Changed => (field_label(project, change, field), old(), new()),
        };
        let numbers = change.old.value.as_f64().zip(change.new.value.as_f64());
        let numbers = numbers.filter(|_| change.kind == ChangeKind::Changed);
        let part = |field: Option<&str>| Some(Part { id: id.to_string(), field: field.map(str::to_owned) });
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
}

/// What players call a row, where its table has a column for that; otherwise its key.
pub(crate) fn row_name(project: &Project, id: Id) -> String {
    let named = || {
        let table = project.table_of(id)?;
        let prumo_model::Entry::Text(name) = table.entry(table.row(id)?, table.column_named("name")?.id)
        else {
            return None;
        };
        (!name.trim().is_empty()).then(|| shorten(name, 60))
    };
    let key = project.name_of(id).unwrap_or_default();
    // A bare number says nothing: "level 12".
    let numbered = || {
        let table = project.table_of(id).filter(|_| key.parse::<f64>().is_ok())?;
        Some(format!(
            "{} {key}",
            table.key_column.and_then(|it| table.column(it)).map_or("row", |it| it.heading())
        ))
    };
    named().or_else(numbered).unwrap_or_else(|| key.to_owned())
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
