//! The versions that a merge needs besides the open one, wherever they come from.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use prumo_merge::Base;
use prumo_model::Project;
use prumo_store::{Ancestor, Lineage, OpenMerge, PackedMerge, Store};

use super::git;
use crate::api::{Failure, MergeSource};
use crate::jobs::Job;
use crate::{Answer, Workbench};

#[derive(Default)]
pub(super) struct Others {
    pub base: Base,
    pub theirs: Arc<Project>,
    /// When stored conflicts are settled: our version as it was merged then.
    pub ours_then: Option<Project>,
    /// The keys of stored conflicts whose base is sound, though they count as disputed.
    pub true_bases: BTreeSet<String>,
    /// For the history.
    pub label: String,
    pub notes: Vec<String>,
    /// The other copy's, if it is to be remembered as merged.
    pub lineage: Option<Lineage>,
    /// The open conflicts that come with the other copy.
    pub opens: Vec<PackedMerge>,
    pub settles: Vec<i64>,
}

/// What a user, or git, says that both copies began from.
enum Named {
    Nothing,
    /// An empty file is how git says that there was none.
    Empty,
    File(Box<Store>),
}

impl Named {
    fn read(path: &Path) -> Answer<Self> {
        if path.metadata().is_ok_and(|metadata| metadata.is_file() && metadata.len() == 0) {
            return Ok(Self::Empty);
        }
        Ok(Self::File(Store::open(path)?.into()))
    }
}

fn joined(ancestor: Ancestor) -> Answer<Base> {
    match ancestor {
        Ancestor::Version(project) => Ok((*project).into()),
        Ancestor::Pair { base, sides } => {
            let [first, second] = *sides;
            let base = base.map(|base| joined(*base)).transpose()?.unwrap_or_default();
            Ok(base.joining(joined(first)?, joined(second)?)?)
        }
    }
}

fn keys(merges: &[OpenMerge]) -> impl Iterator<Item = String> {
    merges.iter().flat_map(|merge| &merge.conflicts).map(|it| it.key.clone())
}

/// `None` if it is not known what both began from.
fn of_copy(own: &Store, other: &Store, named: &Named, label: String) -> Answer<Option<Others>> {
    let (ours, theirs) = (own.lineage()?, other.lineage()?);
    let began = if let Named::File(base) = named { Some(base.lineage()?) } else { None };
    let is_merged = ours.includes(&theirs);
    // Git is reverting a commit, or picking one again.
    let is_deliberate = is_merged && began.is_some() && git::is_of_merge_driver(own.path());
    // An earlier merge may have left a later base than the one that is named.
    let common = if is_deliberate { None } else { own.common_ancestor(other, began.as_ref())? };
    let mut notes = Vec::new();
    let base = match (common, named) {
        (Some(common), _) => {
            notes.extend((!common.is_latest).then(|| {
                "Neither history still has the last version that both copies shared, so they are compared with an \
                 earlier one. Look for values that one copy had set back."
                    .to_owned()
            }));
            joined(common.ancestor)?
        }
        (None, Named::Nothing) => return Ok(None),
        (None, Named::Empty) => Base::default(),
        (None, Named::File(base)) => {
            // Git may have made it by merging two ancestors, whatever their conflicts.
            let is_made_up = !began.as_ref().is_some_and(|it| ours.includes(it));
            let disputed = keys(base.open_merges()).filter(|_| is_made_up).collect();
            Base { project: Project::clone(base.project()), disputed }
        }
    };
    let mut others = Others { base, theirs: Arc::clone(other.project()), label, notes, ..Others::default() };
    // A cherry-pick takes only the copy's last changes, and leaves the earlier ones to a later merge.
    let is_partial = began.is_some_and(|it| theirs.includes(&it) && !ours.includes(&it));
    if !is_merged && !is_partial {
        let is_open_here = |token: &i64| own.open_merges().iter().any(|it| it.token == *token);
        let brought = other.open_merges().iter().filter(|it| !is_open_here(&it.token));
        others.opens = brought.map(|it| other.packed_merge(it)).collect::<Result<_, _>>()?;
        others.settles = other.settled_merges()?.into_iter().filter(is_open_here).collect();
        others.lineage = Some(theirs);
    }
    Ok(Some(others))
}

fn of_open_merge(own: &Store) -> Answer<Option<Others>> {
    let Some(merge) = own.open_merges().first() else { return Ok(None) };
    let [base, ours, theirs] = own.versions_of(merge)?;
    Ok(Some(Others {
        base: Base { project: base, disputed: keys(std::slice::from_ref(merge)).collect() },
        theirs: theirs.into(),
        ours_then: Some(ours),
        true_bases: merge.conflicts.iter().filter(|it| !it.lacks_base).map(|it| it.key.clone()).collect(),
        label: "Settle the merge's conflicts".to_owned(),
        settles: vec![merge.token],
        ..Others::default()
    }))
}

impl Workbench {
    /// `None` if it is not known what both began from.
    pub(super) fn others(&self, source: &MergeSource, job: &Job) -> Answer<Option<Others>> {
        job.reach("Reading the other copy", 0.0)?;
        let with_own = |read: &dyn Fn(&Store) -> Answer<Option<Others>>| -> Answer<_> {
            Ok(self.with_store(|own| own.refresh().map_err(Failure::from).and_then(|()| read(own)))?.0)
        };
        let from_files = |path: &Path, base: Option<&Path>, label: &str| {
            let (other, named) = (Store::open(path)?, base.map_or(Ok(Named::Nothing), Named::read)?);
            job.reach("Finding where the copies parted", 0.15)?;
            with_own(&|own| of_copy(own, &other, &named, label.to_owned()))
        };
        match source {
            MergeSource::Copy { path, base } => {
                let path = Path::new(path);
                let label = format!("Merge {}", path.file_name().unwrap_or_default().to_string_lossy());
                let label = if git::is_of_merge_driver(path) { git::LABEL } else { &label };
                from_files(path, base.as_deref().map(Path::new), label)
            }
            MergeSource::Git => match with_own(&of_open_merge)? {
                Some(others) => Ok(Some(others)),
                None => {
                    let versions = git::other_versions(&self.project_path()?)?;
                    from_files(&versions.theirs(), Some(&versions.base()), git::LABEL)
                }
            },
            MergeSource::Displaced => {
                let work = self.rescue.work().ok_or_else(|| Failure::invalid("No changes are missing."))?;
                Ok(Some(Others {
                    base: Project::clone(&work.before).into(),
                    theirs: work.after,
                    label: "Bring back overwritten changes".to_owned(),
                    ..Others::default()
                }))
            }
        }
    }
}
