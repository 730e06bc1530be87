//! Gives one id to what is one thing under two: what a side deleted and made again, and what both added alike.
//! Our ids never change.

use std::collections::HashMap;

use prumo_model::{Content, Fields, Id, Json, ModelError, Project, Record};

use super::version::{Head, Three, Version};

type Ids = HashMap<Id, Id>;

pub(super) fn unify(versions: &mut Three<Version>) -> Result<(), ModelError> {
    let Three { base, ours, theirs } = versions;
    let remade = namesakes(base, ours, |_| true, |id| !theirs.has(id));
    change_ids(base, &remade)?;
    change_ids(theirs, &remade)?;

    let remade = namesakes(theirs, base, |id| !ours.has(id), |_| true);
    change_ids(theirs, &remade)?;

    let mut twins = namesakes(theirs, ours, |id| !base.has(id), |id| !base.has(id));
    // A pair that differs takes along the pairs that refer to it.
    loop {
        let is_alike = |(their, our): (&Id, &Id)| {
            let their = theirs.project.record(*their).map(|record| translated(record, &twins));
            their.map(unplaced) == ours.project.record(*our).map(unplaced)
        };
        let alike: Ids = twins.iter().filter(|pair| is_alike(*pair)).map(|(a, b)| (*a, *b)).collect();
        if std::mem::replace(&mut twins, alike).len() == twins.len() {
            break;
        }
    }
    change_ids(theirs, &twins)
}

/// Pairs what only `from` has with what only `to` has under the same name.
fn namesakes(
    from: &Version,
    to: &Version,
    may_go: impl Fn(Id) -> bool,
    may_come: impl Fn(Id) -> bool,
) -> Ids {
    let free = to.heads.iter().filter(|head| head.kind.has_name() && !from.has(head.id) && may_come(head.id));
    let free: HashMap<_, Id> = free.map(|head| ((head.kind, head.address(&head.name)), head.id)).collect();
    let mut ids = Ids::new();
    for head in from.heads.iter().filter(|head| !to.has(head.id) && may_go(head.id)) {
        let moved = Head { parent: *ids.get(&head.parent).unwrap_or(&head.parent), ..head.clone() };
        ids.extend(free.get(&(head.kind, moved.address(&head.name))).map(|id| (head.id, *id)));
    }
    ids
}

fn unplaced(mut record: Record) -> Record {
    record.fields.remove("position");
    record
}

fn change_ids(version: &mut Version, ids: &Ids) -> Result<(), ModelError> {
    if !ids.is_empty() {
        let mut content = Content::default();
        version.project.records().try_for_each(|record| content.add(&translated(record, ids)))?;
        *version = Version::new(Project::new(content));
    }
    Ok(())
}

fn translated(Record { id, kind, parent, fields }: Record, ids: &Ids) -> Record {
    let new = |id| *ids.get(&id).unwrap_or(&id);
    Record { id: new(id), kind, parent: new(parent), fields: in_fields(fields, ids) }
}

fn in_fields(fields: Fields, ids: &Ids) -> Fields {
    fields.into_iter().map(|(field, value)| (in_text(field, ids), in_value(value, ids))).collect()
}

fn in_value(value: Json, ids: &Ids) -> Json {
    match value {
        Json::String(text) => in_text(text, ids).into(),
        Json::Array(items) => items.into_iter().map(|item| in_value(item, ids)).collect(),
        Json::Object(fields) => in_fields(fields, ids).into(),
        other => other,
    }
}

/// A variant's fields are ids with dots between them.
fn in_text(text: String, ids: &Ids) -> String {
    let new = |part: &str| ids.get(&part.parse().ok()?);
    if text.split('.').all(|part| new(part).is_none()) {
        return text;
    }
    text.split('.')
        .map(|part| new(part).map_or_else(|| part.to_owned(), Id::to_string))
        .collect::<Vec<_>>()
        .join(".")
}
