//! Three-way merge, by record and field, so that it serves every kind of thing.
//!
//! It first settles what stays and what each thing is called, and renames all three versions to match. Cells and
//! formulas follow, as in any rename, so that what is left to compare is only what somebody typed.

mod base;
mod conflict;
mod edits;
mod identity;
mod labels;
mod names;
mod removals;
mod renaming;
mod values;
mod version;

use std::collections::{BTreeSet, HashSet};

use prumo_model::{Change, Content, Id, ModelError, Problem, Project, Snapshot, json_number};

pub use base::Base;
pub use conflict::{Conflict, ConflictKind, Side};
pub use edits::edits_between;
pub use renaming::with_names_of;

use conflict::Referee;
use version::{Three, Version};

pub struct Merged {
    /// From our version to the merged one. A conflict that is not settled keeps our side.
    pub change: Change,
    pub conflicts: Vec<Conflict>,
    /// What the merge had to do unasked.
    pub notes: Vec<String>,
    /// The errors that neither side had.
    pub problems: Vec<Problem>,
}

/// `choose` gets a conflict's key, and gives the side that wins, if that is decided.
pub fn merge(
    base: &Project,
    ours: &Project,
    theirs: &Project,
    choose: &dyn Fn(&str) -> Option<Side>,
) -> Result<Merged, ModelError> {
    merge_watched(&base.clone().into(), ours, theirs, choose, &|_| Ok(()))
}

/// As [`merge`]. `reach` is told the share that is done, and stops the merge by failing.
pub fn merge_watched<E: From<ModelError>>(
    Base { project: base, disputed }: &Base,
    ours: &Project,
    theirs: &Project,
    choose: &dyn Fn(&str) -> Option<Side>,
    reach: &dyn Fn(f64) -> Result<(), E>,
) -> Result<Merged, E> {
    let mut referee = Referee { choose, disputed, conflicts: Vec::new(), notes: Vec::new() };
    let mut versions = Three { base, ours, theirs }.map(|project| Version::new(Project::clone(project)));
    identity::unify(&mut versions)?;
    reach(0.1)?;
    let fates = removals::settle(&versions, &mut referee);
    let staying = versions.heads(&fates.gone);
    let names = names::settle(&versions, &staying, &mut referee);
    let renamed_labels = labels::settle_names(&versions, &staying, &mut referee);
    reach(0.2)?;
    let align = |version: &Version| {
        let mut draft = version.project.draft();
        names::apply(&mut draft, version, &names)?;
        labels::apply_names(&mut draft, &renamed_labels)?;
        Ok::<_, ModelError>(draft.finish().project)
    };
    let aligned = Three {
        base: align(&versions.base)?,
        ours: align(&versions.ours)?,
        theirs: align(&versions.theirs)?,
    };

    let (mut content, shifts) = (Content::default(), versions.shifts());
    for (at, head) in staying.iter().enumerate() {
        if at.is_multiple_of(1024) {
            reach(0.3 + 0.45 * at as f64 / staying.len() as f64)?;
        }
        content.add(&values::record(&aligned, head, &fates, &shifts, &mut referee))?;
    }
    // Snapshots share their parts, so one side's deletion must not take what the other's new snapshot needs.
    let parts: BTreeSet<Id> = content.snapshots().flat_map(|snapshot| snapshot.parts.clone()).collect();
    for part in parts.into_iter().filter_map(|id| ours.record(id).or_else(|| theirs.record(id))) {
        content.add(&part)?;
    }
    order_snapshots(&mut content, ours)?;
    let edits = edits_between(ours, &Project::new(content));
    reach(0.9)?;
    let project = ours.replay(&edits)?;
    let problems = new_problems(&project, [&aligned.ours, &aligned.theirs]);
    let Referee { conflicts, notes, .. } = referee;
    Ok(Merged { change: Change { edits, project }, conflicts, notes, problems })
}

/// Theirs go among ours by time, so that the last is the latest.
fn order_snapshots(merged: &mut Content, ours: &Content) -> Result<(), ModelError> {
    let time = |it: &Snapshot| it.time.unwrap_or_default();
    let mut snapshots: Vec<(f64, Id)> = merged.snapshots().map(|it| (time(it), it.id)).collect();
    if snapshots.iter().all(|(_, id)| ours.snapshot(*id).is_some()) || snapshots.is_sorted_by_key(|it| it.0) {
        return Ok(());
    }
    snapshots.sort_by(|a, b| a.0.total_cmp(&b.0));
    (1..).zip(snapshots).try_for_each(|(at, (_, id))| merged.set(id, "position", &json_number(f64::from(at))))
}

fn new_problems(merged: &Project, sides: [&Project; 2]) -> Vec<Problem> {
    let spot = |Problem { place, .. }: &Problem| (place.thing, place.column, place.row, place.level);
    let known: HashSet<_> =
        sides.iter().flat_map(|side| side.problems_up_to(usize::MAX)).map(|it| spot(&it)).collect();
    // A row that is added under a broken formula is no news, and one line is enough for a column.
    let mut told: HashSet<_> =
        known.iter().filter(|it| it.2.is_none() && it.3.is_none()).map(|it| (it.0, it.1)).collect();
    let mut problems = merged.problems_up_to(usize::MAX);
    problems.retain(|it| !known.contains(&spot(it)) && told.insert((it.place.thing, it.place.column)));
    problems
}
