//! What one side deleted goes, unless the other changed it or began to use it.

use std::collections::{BTreeMap, HashMap, HashSet};

use prumo_model::{Id, Kind, Place, Project};

use super::conflict::{ConflictKind, Referee, Side};
use super::version::{Three, Version};
use crate::changes::{ChangeKind, TypedChange, changes};

pub(super) const DELETED: &str = "deleted it";

#[derive(Default)]
pub(super) struct Fates {
    pub gone: HashSet<Id>,
    /// What stays although a side deleted it, with that side.
    pub restored: HashMap<Id, Side>,
}

/// What was deleted, with all that goes with it.
type Group = (Id, Vec<Id>);

pub(super) fn settle(versions: &Three<Version>, referee: &mut Referee<'_>) -> Fates {
    let mut fates = Fates::default();
    for (remover, keeper) in [(Side::Ours, Side::Theirs), (Side::Theirs, Side::Ours)] {
        let (base, kept) = (&versions.base, versions.side(keeper));
        let is_deleted = |id: Id| base.has(id) && !versions.side(remover).has(id);
        let mut roots = HashMap::new();
        let mut groups: BTreeMap<Id, Vec<Id>> = BTreeMap::new();
        for head in kept.heads.iter().filter(|head| !versions.side(remover).has(head.id)) {
            if let Some(root) = lineage(kept, head.id).filter(|id| is_deleted(*id)).last() {
                roots.insert(head.id, root);
                groups.entry(root).or_default().push(head.id);
            }
        }
        if groups.is_empty() {
            continue;
        }
        let groups: Vec<Group> = groups.into_iter().collect();
        let mut objections = HashMap::new();
        for change in changes(&base.project, &kept.project) {
            let touched = [change.new_id, change.place.column].into_iter().flatten();
            for root in touched.filter_map(|id| roots.get(&id)) {
                if let Some(words) = objection(&change) {
                    objections.entry(*root).or_insert(words);
                }
            }
        }
        for (root, _) in
            groups.iter().filter(|(root, _)| kept.head(*root).is_some_and(|it| it.kind.is_aside()))
        {
            if base.project.record(*root) != kept.project.record(*root) {
                objections.insert(*root, "changed it".to_owned());
            }
        }
        find_new_uses(&base.project, &kept.project, &groups, &roots, &mut objections);
        for (root, members) in groups {
            let key = format!("{root} deleted");
            let kept_before = referee.disputed.contains(&key).then(|| "kept it".to_owned());
            let stays = objections.remove(&root).or(kept_before).is_some_and(|objection| {
                let mut texts = Three { base: String::new(), ours: DELETED.to_owned(), theirs: objection };
                if keeper == Side::Ours {
                    std::mem::swap(&mut texts.ours, &mut texts.theirs);
                }
                referee.decide(ConflictKind::Deleted, key, kept.label(root), texts) == keeper
            });
            match stays {
                true => fates.restored.extend(members.into_iter().map(|id| (id, remover))),
                false => fates.gone.extend(members),
            }
        }
    }
    fates
}

/// A record, then each thing that would take it along if it were deleted.
fn lineage(version: &Version, id: Id) -> impl Iterator<Item = Id> {
    /// Parents may form a ring.
    const DEEPEST: usize = 32;
    let project = &version.project;
    let owner = move |id: &Id| {
        let head = version.head(*id)?;
        let parent_row = || {
            let table = project.table(head.parent).filter(|_| head.kind == Kind::Row)?;
            Some(project.parent_table(table)?.row_keyed(&table.parent_key(table.row(*id)?)?)?.id)
        };
        match project.table(*id) {
            Some(table) => project.parent_table(table).map(|parent| parent.id),
            None => parent_row().or(Some(head.parent)).filter(|parent| *parent != Id::PROJECT),
        }
    };
    // A child row goes with its own table too, even where its parent stays.
    let table = version.head(id).map(|head| head.parent).filter(|parent| *parent != Id::PROJECT);
    let owners = std::iter::successors(owner(&id), owner).take(DEEPEST);
    [id].into_iter().chain(table).chain(owners)
}

fn objection(change: &TypedChange) -> Option<String> {
    let (place, new) = (&change.place.label, &change.new.text);
    match change.kind {
        ChangeKind::Added => Some(format!("added {place}")),
        ChangeKind::Renamed => Some(format!("renamed {} to {new}", change.old.text)),
        ChangeKind::Changed if new.is_empty() => Some(format!("cleared {place}")),
        ChangeKind::Changed => Some(format!("set {place} to {new}")),
        ChangeKind::Removed | ChangeKind::Moved => None,
    }
}

/// By halves, since each question is a pass over the project, and thousands of rows may have been deleted.
fn find_new_uses(
    base: &Project,
    kept: &Project,
    groups: &[Group],
    going: &HashMap<Id, Id>,
    objections: &mut HashMap<Id, String>,
) {
    let ids: HashSet<Id> = groups.iter().flat_map(|(_, members)| members).copied().collect();
    let spot = |place: &Place| [Some(place.thing), place.column, place.row];
    let old: HashSet<_> = base.users_of_any(&ids).iter().map(spot).collect();
    let is_new = |place: &Place| {
        !old.contains(&spot(place)) && !spot(place).iter().flatten().any(|id| going.contains_key(id))
    };
    match (kept.users_of_any(&ids).into_iter().find(is_new), groups) {
        (None, _) => {}
        (Some(user), [(root, _)]) => {
            objections.entry(*root).or_insert_with(|| format!("used it in {}", user.label));
        }
        _ => groups
            .chunks(groups.len().div_ceil(2))
            .for_each(|half| find_new_uses(base, kept, half, going, objections)),
    }
}
