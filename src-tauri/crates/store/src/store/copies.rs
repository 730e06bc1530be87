//! What the histories of two copies of a project tell: where they parted, and whether one has the other's work.

use std::sync::Arc;

use prumo_model::Project;

use super::Store;
use crate::StoreError;
use crate::error::{At, Cause};
use crate::history::{self, Direction};

/// Work that was stored, and then lost when another copy took the file's place.
#[derive(Clone)]
pub struct Displaced {
    pub before: Arc<Project>,
    pub after: Arc<Project>,
}

impl Store {
    /// Takes over from the store that had the file before another program wrote to it, or replaced it.
    pub(super) fn succeed(&mut self, old: Self) {
        (self.displaced, self.has_written) = (old.displaced, old.has_written);
        let Some((before, mark)) = old.own_work else { return };
        if history::mark(self.reader(), mark.step).is_ok_and(|found| found.as_ref() == Some(&mark)) {
            self.own_work = Some((before, mark));
        } else if [&before, &self.project].iter().all(|other| !other.records().eq(old.project.records())) {
            self.displaced = Some(Displaced { before, after: old.project });
        }
    }

    /// Gives it once.
    pub fn take_displaced(&mut self) -> Option<Displaced> {
        self.displaced.take()
    }

    /// The project as it was when the two copies parted, if both histories reach back to it.
    pub fn common_ancestor(&self, other: &Self) -> Result<Option<Project>, StoreError> {
        let their_steps = history::done(other.reader()).at(&other.path)?;
        let mut shared = 0;
        for step in history::done(self.reader()).at(&self.path)?.into_iter().rev() {
            if !their_steps.contains(&step) {
                continue;
            }
            let mark = |store: &Self| history::mark(store.reader(), step).at(&store.path);
            if mark(self)? != mark(other)? {
                break;
            }
            shared = step;
        }
        let (ours, theirs) = (self.as_of(shared).at(&self.path)?, other.as_of(shared).at(&other.path)?);
        Ok(ours.records().eq(theirs.records()).then_some(ours))
    }

    fn as_of(&self, last: i64) -> Result<Project, Cause> {
        let mut edits = Vec::new();
        for step in history::done(self.reader())?.into_iter().take_while(|step| *step > last) {
            edits.extend(history::edits(self.reader(), step, Direction::Undo)?);
        }
        Ok(self.project.replay(&edits)?)
    }
}
