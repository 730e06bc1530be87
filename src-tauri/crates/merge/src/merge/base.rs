//! What two versions are merged from.

use std::collections::BTreeSet;

use prumo_model::{ModelError, Project};

use super::removals::DELETED;
use super::{ConflictKind, Side, merge_watched};

#[derive(Clone, Default)]
pub struct Base {
    pub project: Project,
    /// The keys of conflicts that it holds only one side of. There, any difference is a conflict.
    pub disputed: BTreeSet<String>,
}

impl From<Project> for Base {
    fn from(project: Project) -> Self {
        Self { project, disputed: BTreeSet::new() }
    }
}

impl Base {
    /// The base of two copies that have each merged both `first` and `second`, which began from this one.
    pub fn joining(&self, first: Self, second: Self) -> Result<Self, ModelError> {
        let merge = |seconds: &BTreeSet<String>| {
            let choose = |key: &str| seconds.contains(key).then_some(Side::Theirs);
            merge_watched(self, &first.project, &second.project, &choose, &|_| Ok::<_, ModelError>(()))
        };
        let mut merged = merge(&BTreeSet::new())?;
        // A disputed deletion can be asked about again only if the base has what was deleted.
        let deleted =
            merged.conflicts.iter().filter(|it| it.kind == ConflictKind::Deleted && it.ours == DELETED);
        let deleted: BTreeSet<String> = deleted.map(|it| it.key.clone()).collect();
        if !deleted.is_empty() {
            merged = merge(&deleted)?;
        }
        let disputed =
            merged.conflicts.into_iter().map(|it| it.key).chain(first.disputed).chain(second.disputed);
        Ok(Self { project: merged.change.project, disputed: disputed.collect() })
    }
}
