//! One record from its three versions, once their names agree.

use std::collections::HashMap;

use prumo_model::{Fields, Id, Json, Kind, Project, Record, json_number};

use super::conflict::{ConflictKind, Referee, Side};
use super::labels;
use super::removals::Fates;
use super::version::{Head, Three};
use crate::changes::{field_text, is_qualified, value_text};

pub(super) fn record(
    projects: &Three<Project>,
    head: &Head,
    fates: &Fates,
    shifts: &HashMap<Id, f64>,
    referee: &mut Referee<'_>,
) -> Record {
    let &Head { id, kind, parent, .. } = head;
    let mut versions = projects.map(|project| project.record(id).map(|it| it.fields).unwrap_or_default());
    undo_deletions(&mut versions, fates.restored.get(&id).copied(), fates);
    let mut merger = Merger { projects, head, referee };
    let mut fields = merger.fields(&versions.map(|fields| fields), &[], |field| {
        // The cells of a column that goes, go with it.
        kind != Kind::Row || field.parse().ok().is_none_or(|column| !fates.gone.contains(&column))
    });
    if let Some(position) = shifts.get(&id) {
        fields.insert("position".to_owned(), json_number(*position));
    }
    Record { id, kind, parent, fields }
}

/// A side whose deletion lost counts as having left alone the record, a column's cells, and the links to it.
fn undo_deletions(Three { base, ours, theirs }: &mut Three<Fields>, remover: Option<Side>, fates: &Fates) {
    if fates.restored.is_empty() {
        return;
    }
    let remover_of = |text: &str| fates.restored.get(&text.parse().ok()?).copied();
    for (field, value) in base.iter() {
        let side = remover.or_else(|| remover_of(field)).or_else(|| remover_of(value.as_str()?));
        if let Some(side) = side {
            if side == Side::Ours { &mut *ours } else { &mut *theirs }
                .entry(field)
                .or_insert_with(|| value.clone());
        }
    }
}

/// A formula is its text: the ids behind its names are found again.
fn same(a: &&Json, b: &&Json) -> bool {
    a == b || (is_formula(a) && is_formula(b) && (a["text"] == b["text"] || is_qualified(a, b)))
}

fn is_formula(value: &Json) -> bool {
    let is_part = |part: &String| matches!(part.as_str(), "text" | "uses" | "original" | "frozen");
    value["text"].is_string() && value.as_object().is_some_and(|parts| parts.keys().all(is_part))
}

struct Merger<'a, 'r> {
    projects: &'a Three<Project>,
    head: &'a Head,
    referee: &'a mut Referee<'r>,
}

impl Merger<'_, '_> {
    fn fields(&mut self, versions: &Three<&Fields>, path: &[&str], stays: impl Fn(&str) -> bool) -> Fields {
        let added = versions.theirs.keys().filter(|field| !versions.ours.contains_key(*field));
        let mut merged = Fields::new();
        for field in versions.ours.keys().chain(added).filter(|field| stays(field)) {
            let values = versions.map(|fields| fields.get(field).unwrap_or(&Json::Null));
            let key = || format!("{} {}", self.head.id, [path, &[field]].concat().join("."));
            let value = match self.referee.agreed(&values, same, key) {
                Some(side) => (*values.side(side)).clone(),
                None => self.disputed(values, &[path, &[field]].concat()),
            };
            if !value.is_null() || (!path.is_empty() && versions.ours.get(field).is_some_and(Json::is_null)) {
                merged.insert(field.clone(), value);
            }
        }
        merged
    }

    fn disputed(&mut self, values: Three<&Json>, path: &[&str]) -> Json {
        let (id, projects, empty) = (self.head.id, self.projects, Fields::new());
        let all = [values.base, values.ours, values.theirs];
        let is_id = |item: &Json| item.as_str().is_some_and(|text| text.parse::<Id>().is_ok());
        let is_ids = |list: &Json| list.as_array().is_some_and(|items| items.iter().all(is_id));
        match path {
            // No value depends on who wins, short of `prev`, and a question about it would be hard to follow.
            ["position"] => values.ours.clone(),
            // It only says where cells stood in a workbook, and the next import writes it anew.
            ["origin"] => values.ours.clone(),
            ["next_label_number"] => values
                .ours
                .as_f64()
                .into_iter()
                .chain(values.theirs.as_f64())
                .reduce(f64::max)
                .map_or(Json::Null, prumo_model::json_number),
            ["labels"] if self.head.kind == Kind::Column => {
                let place = projects.ours.place(id).map(|place| place.label).unwrap_or_default();
                let lists = projects.map(|project| labels::of(project, id));
                let labels = labels::merge(&lists, &place, &mut self.referee.notes);
                let label = |it: prumo_model::Label| {
                    Fields::from_iter([("name".into(), it.name.into()), ("number".into(), it.number.into())])
                };
                labels.into_iter().map(label).collect()
            }
            // An empty list of ids often stands for everything, so only lists with something in them are joined.
            _ if is_ids(values.ours) && is_ids(values.theirs) => {
                merge_lists(&values.map(|list| list.as_array().cloned().unwrap_or_default())).into()
            }
            _ if all.iter().all(|it| it.is_null() || (it.is_object() && !is_formula(it)))
                && (path.len() == 1 || (values.ours.is_object() && values.theirs.is_object())) =>
            {
                self.fields(&values.map(|it| it.as_object().unwrap_or(&empty)), path, |_| true).into()
            }
            _ => {
                let (texts, inner) = match path {
                    [field] => (projects.map(|project| field_text(project, id, field)), String::new()),
                    _ => {
                        (values.map(|it| value_text(&projects.ours, it)), format!(".{}", path[1..].join(".")))
                    }
                };
                let place = projects.ours.reference(id, path[0]) + &inner;
                let side = self.referee.decide(
                    ConflictKind::Value,
                    format!("{id} {}", path.join(".")),
                    place,
                    texts,
                );
                (*values.side(side)).clone()
            }
        }
    }
}

/// Each side's additions and removals. The order is ours, unless only they changed it.
pub(super) fn merge_lists<T: Clone + PartialEq>(Three { base, ours, theirs }: &Three<Vec<T>>) -> Vec<T> {
    let has_new_order = |list: &Vec<T>| {
        !list.iter().filter(|it| base.contains(it)).eq(base.iter().filter(|it| list.contains(it)))
    };
    let (lead, other) =
        if !has_new_order(ours) && has_new_order(theirs) { (theirs, ours) } else { (ours, theirs) };
    let mut merged: Vec<T> =
        lead.iter().filter(|it| other.contains(it) || !base.contains(it)).cloned().collect();
    let mut at = 0;
    for item in other {
        if let Some(known) = merged.iter().position(|it| it == item) {
            at = known + 1;
        } else if !base.contains(item) {
            // After what the leading side added at the same place.
            at += merged[at..].iter().take_while(|it| !other.contains(it)).count();
            merged.insert(at, item.clone());
            at += 1;
        }
    }
    merged
}
