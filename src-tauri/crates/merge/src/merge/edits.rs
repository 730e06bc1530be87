//! The edits from one content to another, field by field, so that a merged cell costs the history one line.

use prumo_model::{Content, Edit, Json, Kind};

pub fn edits_between(old: &Content, new: &Content) -> Vec<Edit> {
    let (mut clearing, mut removals, mut naming, mut sets) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    let mut making_way = Vec::new();
    for record in old.records() {
        let id = record.id;
        let Some(now) = new.record(id) else {
            removals.extend(old.addition(id).map(Edit::inverse));
            continue;
        };
        let added = now.fields.keys().filter(|field| !record.fields.contains_key(*field));
        let differs = |field: &&String| record.fields.get(*field) != now.fields.get(*field);
        for field in record.fields.keys().chain(added).filter(differs) {
            let set = |old: Json, new: Json| Edit::Set { id, field: field.clone(), old, new };
            let before = old.value(id, field).unwrap_or_default();
            match new.value(id, field) {
                // Undo gives a column its cells back only if they went first.
                Err(_) => clearing.push(set(before, Json::Null)),
                // By way of a name that nothing has, since two things may have swapped theirs.
                Ok(after) if field == "name" && record.kind != Kind::Project => {
                    let aside = Json::from(format!("merging_{id}"));
                    making_way.push(set(before, aside.clone()));
                    naming.push(set(aside, after));
                }
                Ok(after) => sets.push(set(before, after)),
            }
        }
    }
    removals.reverse();
    let additions =
        new.ids().filter(|id| old.kind_of(*id).is_err()).filter_map(|id| new.addition(id)).collect();
    [clearing, removals, making_way, naming, additions, sets].into_iter().flatten().collect()
}
