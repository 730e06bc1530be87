use prumo_merge::{Conflict, ConflictKind, Merged, Side, changes, edits_between, field_text, merge_watched};
use prumo_model::{Change, Id, Kind, Project};
use prumo_present::show::{self};
use prumo_store::{Link, OpenConflict, PackedMerge, Provenance};
use prumo_words::{counted, shorten};

use super::sources::Others;
use super::{diff, git};
use crate::api::{Edited, Failure, Merge, MergeConflict, MergePreview, MergeSource, Nothing, Problem};
use crate::jobs::Job;
use crate::{Answer, Workbench};

/// Of the changes, and of the conflicts.
const SHOWN_IN_WINDOW: usize = 200;
const LONGEST_VALUE: usize = 400;

pub struct MergeOutcome {
    pub preview: MergePreview,
    pub is_stored: bool,
}

/// What keeps a merge from being stored.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Obstacle {
    ConflictsAndErrors,
    Conflicts,
    /// The conflicts are stored with it.
    Nothing,
}

impl Others {
    fn merge_into(
        &self,
        ours: &Project,
        request: &Merge,
        listed: usize,
        job: &Job,
    ) -> Answer<(MergePreview, Change)> {
        let choose = |key: &str| request.choices.get(key).copied().or(request.prefer);
        let reach = |share| job.reach("Comparing the cells", 0.3 + 0.5 * share);
        reach(0.0)?;
        let then = self.ours_then.as_ref();
        let Merged { mut change, mut conflicts, notes, mut problems } =
            merge_watched(&self.base, then.unwrap_or(ours), &self.theirs, &choose, &reach)?;
        if let Some(then) = then {
            // Only what the choices change comes in, so that the work since the merge stays.
            let stored = merge_watched(&self.base, then, &self.theirs, &|_| None, &reach)?.change.project;
            Merged { change, problems, .. } =
                merge_watched(&stored.into(), ours, &change.project, &|_| Some(Side::Theirs), &reach)?;
            conflicts.iter_mut().for_each(|it| update(ours, &it.key, &mut it.place, &mut it.ours));
        }
        job.reach("Listing the changes", 0.8)?;
        let typed = changes(ours, &change.project);
        let preview = MergePreview {
            needs_base: false,
            changes: typed.iter().take(listed).map(|it| diff::line(ours, &change.project, it)).collect(),
            change_count: typed.len() as u32,
            conflict_count: conflicts.len() as u32,
            unsettled_count: conflicts.iter().filter(|it| it.winner.is_none()).count() as u32,
            conflicts: conflicts.into_iter().take(listed).map(|it| self.conflict(it)).collect(),
            notes: self.notes.iter().cloned().chain(notes).collect(),
            errors: problems.iter().map(error).collect(),
            is_empty: change.edits.is_empty(),
        };
        Ok((preview, change))
    }

    fn conflict(&self, conflict: Conflict) -> MergeConflict {
        let Conflict { key, kind, place, base, ours, theirs, winner } = conflict;
        // A disputed base holds one side's value, which is not what both began from.
        let has_base = kind != ConflictKind::Value
            || !self.base.disputed.contains(&key)
            || self.true_bases.contains(&key);
        let [base, ours, theirs] = [base, ours, theirs].map(|it| shorten(&it, LONGEST_VALUE));
        MergeConflict { key, kind, place, base: has_base.then_some(base), ours, theirs, winner }
    }

    fn into_provenance(self, ours: &Project, merged: &Project, preview: &MergePreview) -> Provenance {
        let Self { base, theirs, lineage, mut opens, settles, .. } = self;
        let open = |it: &MergeConflict| OpenConflict {
            key: it.key.clone(),
            place: it.place.clone(),
            ours: it.ours.clone(),
            theirs: it.theirs.clone(),
            lacks_base: it.base.is_none(),
        };
        if preview.unsettled_count > 0 {
            let conflicts: Vec<_> = preview.conflicts.iter().map(open).collect();
            opens.push(PackedMerge::new(&conflicts, [&base.project, ours, &theirs]));
        }
        let link = lineage.map(|lineage| Link::Merge(lineage, edits_between(merged, &theirs)));
        Provenance { link, opens, settles }
    }
}

fn error(problem: &prumo_model::Problem) -> String {
    let (place, cause) = (&problem.place.label, problem.error.cause());
    if cause.starts_with(place) { cause } else { format!("{place}: {cause}") }
}

/// Words an open conflict's place and our side as they are today, since keeping ours keeps today's value.
fn update(project: &Project, key: &str, place: &mut String, ours: &mut String) {
    let Some((id, about)) = key.split_once(' ').and_then(|(id, about)| Some((id.parse::<Id>().ok()?, about)))
    else {
        return;
    };
    // A second id is a cell's column, or else the rival for a name.
    let is_column = |id| matches!(project.kind_of(id), Ok(Kind::Column));
    let is_value = match about.parse::<Id>() {
        Ok(other) if project.kind_of(other).is_err() => return,
        Ok(other) => is_column(other) && !is_column(id),
        Err(_) => about != "deleted",
    };
    let Some(label) = project.place(id).map(|it| it.label) else {
        if is_value {
            "deleted since".clone_into(ours);
        }
        return;
    };
    if !is_value {
        *place = label;
    } else if about == "name" {
        (*place, *ours) =
            (format!("The name of {label}"), project.name_of(id).unwrap_or_default().to_owned());
    } else if let Some(number) = about.strip_prefix("label ") {
        let column = project.table_of(id).and_then(|table| table.column(id));
        if let Some(it) = column.and_then(|it| it.labels.iter().find(|it| it.number.to_string() == number)) {
            (*place, *ours) = (format!("The label {} of {label}", it.name), it.name.to_string());
        }
    } else if project.value(id, about).is_ok() {
        (*place, *ours) =
            (project.reference(id, about), shorten(&field_text(project, id, about), LONGEST_VALUE));
    }
}

impl Workbench {
    /// The conflicts that a merge has left in the project.
    pub fn open_conflicts(&self) -> Answer<Vec<Problem>> {
        let (merges, state) = self.with_store(|store| Ok(store.open_merges().to_vec()))?;
        let project = &state.project;
        let problem = |mut it: OpenConflict| {
            update(project, &it.key, &mut it.place, &mut it.ours);
            let place = it.about().and_then(|id| project.place(id)).or_else(|| project.place(Id::PROJECT))?;
            let [ours, theirs] =
                [&it.ours, &it.theirs].map(|side| if side.is_empty() { "blank" } else { side });
            let message = format!(
                "A merge conflict is open (ours: {ours}; theirs: {theirs}). Settle it in the window, or with prumo git resolve."
            );
            let place = show::place(project, prumo_model::Place { label: it.place, ..place });
            Some(Problem { place, message, count: 1, has_value: true })
        };
        Ok(merges.into_iter().flat_map(|merge| merge.conflicts).filter_map(problem).collect())
    }

    /// For the window: the first few, of which the last counts for the rest.
    pub(crate) fn listed_conflicts(&self) -> Answer<Vec<Problem>> {
        let mut conflicts = self.open_conflicts()?;
        let rest = conflicts.len().saturating_sub(SHOWN_IN_WINDOW);
        conflicts.truncate(SHOWN_IN_WINDOW);
        conflicts.last_mut().into_iter().for_each(|last| last.count += rest as u32);
        Ok(conflicts)
    }

    pub(crate) fn conflict_warning(&self) -> Answer<Option<String>> {
        let (count, _) =
            self.with_store(|store| Ok(store.open_merges().iter().map(|it| it.conflicts.len()).sum()))?;
        let open = counted(count, "conflict");
        Ok((count > 0)
            .then(|| format!("A merge left {open} to settle. Until then, exports have our side of each.")))
    }

    pub(crate) fn has_git_conflict(&self, _: Nothing) -> Answer<bool> {
        Ok(!self.open_conflicts()?.is_empty() || git::is_unmerged(&self.project_path()?))
    }

    pub(crate) fn preview_merge(&self, request: Merge) -> Answer<MergePreview> {
        self.review.read_only.forbid()?;
        let job = self.job.clone();
        match self.others(&request.source, &job)? {
            Some(others) => Ok(others.merge_into(&self.state()?.project, &request, SHOWN_IN_WINDOW, &job)?.0),
            None => Ok(MergePreview { needs_base: true, ..MergePreview::default() }),
        }
    }

    /// The window has shown the errors that it brings, and stores them as it would any bad formula.
    pub fn merge(&self, request: Merge) -> Answer<Edited> {
        let MergeOutcome { preview, is_stored } = self.merge_if_settled(&request, true)?;
        if !is_stored {
            let open = counted(preview.unsettled_count as usize, "conflict");
            return Err(Failure::invalid(format!("Nothing was merged: choose a side in {open}.")));
        }
        if matches!(request.source, MergeSource::Displaced) {
            self.dismiss_displaced(Nothing {})?;
        }
        Ok(Edited { outline: self.current_outline()?, created: None, notes: Vec::new() })
    }

    /// One undo step, or nothing.
    pub fn merge_if_settled(&self, request: &Merge, allows_errors: bool) -> Answer<MergeOutcome> {
        self.merge_unless(
            request,
            if allows_errors { Obstacle::Conflicts } else { Obstacle::ConflictsAndErrors },
        )
    }

    /// For git, whose user may commit the file as it is left: it takes in all that does not conflict.
    pub fn merge_keeping_conflicts(&self, request: &Merge) -> Answer<MergeOutcome> {
        self.merge_unless(request, Obstacle::Nothing)
    }

    fn merge_unless(&self, request: &Merge, obstacle: Obstacle) -> Answer<MergeOutcome> {
        self.review.read_only.forbid()?;
        let unknown =
            || Failure::invalid("Nothing tells what both copies began from. Name that version too.");
        let job = self.job.clone();
        let others = self.others(&request.source, &job)?.ok_or_else(unknown)?;
        let mut outcome = MergeOutcome { preview: MergePreview::default(), is_stored: false };
        let make = |ours: &Project| -> Answer<_> {
            let (preview, mut change) = others.merge_into(ours, request, usize::MAX, &job)?;
            job.reach("Saving", 0.9)?;
            let is_stored = match obstacle {
                Obstacle::ConflictsAndErrors => preview.unsettled_count == 0 && preview.errors.is_empty(),
                Obstacle::Conflicts => preview.unsettled_count == 0,
                Obstacle::Nothing => true,
            };
            let (label, mut provenance) = (others.label.clone(), Provenance::default());
            if is_stored {
                provenance = others.into_provenance(ours, &change.project, &preview);
            } else {
                change.edits.clear();
            }
            outcome = MergeOutcome { preview, is_stored };
            Ok((label, change, provenance))
        };
        self.with_store(|store| store.change_with(make))?;
        Ok(outcome)
    }
}
