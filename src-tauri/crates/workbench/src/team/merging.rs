use std::path::Path;
use std::sync::Arc;

use prumo_analysis::{Conflict, ConflictKind, Merged, Side, changes, merge_watched};
use prumo_model::{Change, Project};
use prumo_store::Store;

use super::{diff, git};
use crate::api::{
    Edited, Failure, Merge, MergeConflict, MergeConflictKind, MergePreview, MergeSide, MergeSource, Nothing,
};
use crate::jobs::Job;
use crate::show::{counted, shorten};
use crate::{Answer, Workbench};

/// Of the changes, and of the conflicts.
const SHOWN_IN_WINDOW: usize = 200;
const LONGEST_VALUE: usize = 400;

pub struct MergeOutcome {
    pub preview: MergePreview,
    pub is_stored: bool,
}

/// The versions besides the open one.
struct Others {
    base: Arc<Project>,
    theirs: Arc<Project>,
    /// For the history.
    label: String,
}

/// An empty file is how git says that there was none.
pub(super) fn read(path: &Path) -> Answer<Arc<Project>> {
    if path.metadata().is_ok_and(|metadata| metadata.is_file() && metadata.len() == 0) {
        return Ok(Arc::default());
    }
    Ok(Arc::clone(Store::open(path)?.project()))
}

impl Others {
    fn merge_into(
        &self,
        ours: &Project,
        request: &Merge,
        listed: usize,
        job: &Job,
    ) -> Answer<(MergePreview, Change)> {
        let choose = |key: &str| request.choices.get(key).copied().or(request.prefer).map(Side::from);
        let reach = |share| job.reach("Comparing the cells", 0.3 + 0.5 * share);
        reach(0.0)?;
        let Merged { change, conflicts, notes, problems } =
            merge_watched(&self.base, ours, &self.theirs, &choose, &reach)?;
        job.reach("Listing the changes", 0.8)?;
        let typed = changes(ours, &change.project);
        let preview = MergePreview {
            needs_base: false,
            changes: typed.iter().take(listed).map(|it| diff::line(ours, &change.project, it)).collect(),
            change_count: typed.len() as u32,
            conflict_count: conflicts.len() as u32,
            unsettled_count: conflicts.iter().filter(|it| it.winner.is_none()).count() as u32,
            conflicts: conflicts.into_iter().take(listed).map(conflict).collect(),
            notes,
            errors: problems.iter().map(error).collect(),
            is_empty: change.edits.is_empty(),
        };
        Ok((preview, change))
    }
}

fn error(problem: &prumo_model::Problem) -> String {
    let (place, cause) = (&problem.place.label, problem.error.cause());
    if cause.starts_with(place) { cause } else { format!("{place}: {cause}") }
}

fn conflict(conflict: Conflict) -> MergeConflict {
    let [base, ours, theirs] =
        [conflict.base, conflict.ours, conflict.theirs].map(|it| shorten(&it, LONGEST_VALUE));
    let (kind, winner) = (conflict.kind.into(), conflict.winner.map(Into::into));
    MergeConflict { key: conflict.key, kind, place: conflict.place, base, ours, theirs, winner }
}

crate::show::twins!(MergeSide, Side: Ours, Theirs);
crate::show::twins!(MergeConflictKind, ConflictKind: Value, Deleted, SameName);

impl Workbench {
    /// `None` if it is not known what both began from.
    fn others(&self, source: &MergeSource, job: &Job) -> Answer<Option<Others>> {
        job.reach("Reading the other copy", 0.0)?;
        let (base, theirs, label) = match source {
            MergeSource::Copy { path, base } => {
                let (path, store) = (Path::new(path), Store::open(path.as_ref())?);
                job.reach("Finding where the copies parted", 0.15)?;
                let base = match base {
                    Some(base) => Some(read(base.as_ref())?),
                    None => self.with_store(|own| Ok(own.common_ancestor(&store)?))?.0.map(Arc::new),
                };
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                let label =
                    if git::is_of_merge_driver(path) { git::LABEL.into() } else { format!("Merge {name}") };
                (base, Arc::clone(store.project()), label)
            }
            MergeSource::Git => {
                let (base, theirs) = git::other_versions(&self.project_path()?)?;
                (Some(base), theirs, git::LABEL.to_owned())
            }
            MergeSource::Displaced => {
                let work = self.rescue.work().ok_or_else(|| Failure::invalid("No changes are missing."))?;
                (Some(work.before), work.after, "Bring back overwritten changes".to_owned())
            }
        };
        Ok(base.map(|base| Others { base, theirs, label }))
    }

    pub(crate) fn has_git_conflict(&self, _: Nothing) -> Answer<bool> {
        Ok(git::is_unmerged(&self.project_path()?))
    }

    pub(crate) fn preview_merge(&self, request: Merge) -> Answer<MergePreview> {
        let job = self.job();
        match self.others(&request.source, &job)? {
            Some(others) => {
                Ok(others.merge_into(&self.snapshot()?.project, &request, SHOWN_IN_WINDOW, &job)?.0)
            }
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
            self.rescue.forget();
        }
        Ok(Edited { outline: self.current_outline()?, created: None, notes: Vec::new() })
    }

    /// One undo step, or nothing.
    pub fn merge_if_settled(&self, request: &Merge, allows_errors: bool) -> Answer<MergeOutcome> {
        let unknown =
            || Failure::invalid("Nothing tells what both copies began from. Name that version too.");
        let job = self.job();
        let others = self.others(&request.source, &job)?.ok_or_else(unknown)?;
        self.commit(|ours| {
            let (preview, mut change) = others.merge_into(ours, request, usize::MAX, &job)?;
            job.reach("Saving", 0.9)?;
            let is_stored = preview.unsettled_count == 0 && (allows_errors || preview.errors.is_empty());
            if !is_stored {
                change.edits.clear();
            }
            Ok((others.label.clone(), change, MergeOutcome { preview, is_stored }))
        })
    }
}
