//! Read-only mode. A change of values becomes a what-if that every page shows and the file never sees.

use std::sync::Arc;

use parking_lot::Mutex;
use prumo_merge::field_text;
use prumo_model::{Change, Edit, Json, Kind, Project, Slot};
use prumo_present::Failure;
use prumo_present::show::require;
use prumo_store::Store;
use prumo_words::shorten;

use crate::api::Edited;
use crate::editing::Done;
use crate::{Answer, Workbench};

/// It is locked after the session, never before.
#[derive(Default)]
pub(crate) struct ReadOnlyMode(Mutex<Option<Trial>>);

/// A label, and what it set.
type Step = (String, Vec<(Slot, Json)>);

#[derive(Clone, Default)]
struct Trial {
    steps: Vec<Step>,
    undone: Vec<Step>,
    /// The steps that a variant holds too.
    kept: Vec<Step>,
    /// The stored project, and the same under the steps.
    shown: Option<(Arc<Project>, Arc<Project>)>,
}

impl Trial {
    fn over(&mut self, stored: &Arc<Project>) -> Arc<Project> {
        if let Some((_, shown)) = self.shown.as_ref().filter(|(base, _)| Arc::ptr_eq(base, stored)) {
            return Arc::clone(shown);
        }
        let mut draft = stored.draft();
        let is_laid = draft.lay_over(self.steps.iter().flat_map(|(_, set)| set.clone())).is_ok();
        let shown = if is_laid && draft.edit_count() > 0 {
            draft.finish().project.into()
        } else {
            Arc::clone(stored)
        };
        self.shown = Some((Arc::clone(stored), Arc::clone(&shown)));
        shown
    }
}

/// Comments, approvals and a new variant are what a review is for.
fn is_review(edits: &[Edit], project: &Project) -> bool {
    edits.iter().all(|edit| match edit {
        Edit::Add(record) => matches!(record.kind, Kind::Comment | Kind::Variant),
        // Undo could not bring a comment back, as it walks the what-ifs.
        Edit::Remove(_) | Edit::AddRow(_) | Edit::RemoveRow(_) => false,
        Edit::Set { id, field, .. } => match project.kind_of(*id) {
            Ok(Kind::Snapshot) => matches!(field.as_str(), "approval" | "reviewer"),
            Ok(kind) => kind == Kind::Comment,
            Err(_) => true,
        },
    })
}

fn refusal() -> Failure {
    Failure::invalid(
        "The project is read-only: values can be tried, but nothing else can change. Leave read-only mode first.",
    )
}

impl ReadOnlyMode {
    pub fn is_on(&self) -> bool {
        self.0.lock().is_some()
    }

    pub fn end(&self) {
        *self.0.lock() = None;
    }

    /// Refuses what would walk the stored history, or send what-ifs to the game.
    pub fn forbid(&self) -> Answer<()> {
        if self.is_on() { Err(refusal()) } else { Ok(()) }
    }

    /// The project as the window shows it.
    pub fn over(&self, stored: &Arc<Project>) -> Arc<Project> {
        self.0.lock().as_mut().map_or_else(|| Arc::clone(stored), |trial| trial.over(stored))
    }

    /// In place of storing a change.
    pub fn take(
        &self,
        store: &mut Store,
        make: impl FnOnce(&Project) -> Answer<(String, Change)>,
    ) -> Answer<()> {
        let before = self.over(store.project());
        let (label, Change { edits, project }) = make(&before)?;
        if edits.is_empty() {
            return Ok(());
        }
        if is_review(&edits, &before) {
            return store.change(|stored| Ok((label, Change { project: stored.replay(&edits)?, edits })));
        }
        let is_value = |(slot, _): &(Slot, Json)| before.kind_of(slot.id).is_ok_and(|kind| !kind.is_aside());
        let set: Option<Vec<_>> = edits.iter().map(|edit| edit.as_override().filter(is_value)).collect();
        if let Some(trial) = self.0.lock().as_mut() {
            trial.steps.push((label, set.ok_or_else(refusal)?));
            trial.undone.clear();
            trial.shown = Some((Arc::clone(store.project()), project.into()));
        }
        Ok(())
    }

    /// Undoes or redoes a what-if. False outside read-only mode.
    pub fn walk(&self, is_undo: bool) -> bool {
        let mut guard = self.0.lock();
        let Some(Trial { steps, undone, shown, .. }) = guard.as_mut() else { return false };
        let (from, to) = if is_undo { (steps, undone) } else { (undone, steps) };
        to.extend(from.pop());
        *shown = None;
        true
    }

    /// The labels of the what-ifs that undo and redo would take.
    pub fn next_steps(&self) -> Option<(Option<String>, Option<String>)> {
        let label = |steps: &[Step]| steps.last().map(|(label, _)| label.clone());
        self.0.lock().as_ref().map(|trial| (label(&trial.steps), label(&trial.undone)))
    }

    pub(super) fn mark_kept(&self) {
        self.0.lock().iter_mut().for_each(|trial| trial.kept = trial.steps.clone());
    }

    /// Whether leaving would lose what-ifs that no variant holds.
    pub(super) fn has_unkept(&self) -> bool {
        self.what_ifs().is_some_and(|it| !it.is_empty())
            && self.0.lock().as_ref().is_some_and(|it| it.kept != it.steps)
    }

    /// Goes on with the same what-ifs in a copy of the project, which `open` opens.
    pub fn carry_over(&self, open: impl FnOnce() -> Answer<()>) -> Answer<()> {
        let trial = self.0.lock().clone();
        open().map(|()| *self.0.lock() = trial)
    }

    pub(super) fn what_ifs(&self) -> Option<Vec<String>> {
        let guard = self.0.lock();
        let trial = guard.as_ref()?;
        let Some((stored, shown)) = &trial.shown else { return Some(Vec::new()) };
        let mut seen = std::collections::HashSet::new();
        let slots = trial.steps.iter().flat_map(|(_, set)| set).map(|(slot, _)| slot);
        let differs = |Slot { id, field }: &&Slot| stored.value(*id, field) != shown.value(*id, field);
        let words = |Slot { id, field }: &Slot| {
            format!("{} = {}", shown.reference(*id, field), shorten(&field_text(shown, *id, field), 24))
        };
        Some(slots.filter(|slot| seen.insert(*slot)).filter(differs).map(words).collect())
    }
}

impl Workbench {
    /// Enters read-only mode afresh, perhaps with a variant's values, or leaves it. Either drops the what-ifs.
    pub fn read_only(&self, is_on: bool, variant: Option<String>) -> Answer<Edited> {
        let notes = self.start_trial(is_on, variant.as_deref())?;
        self.edited(Done { notes, ..Done::default() })
    }

    /// For scripts: all that is asked next is asked of a variant. It gives warnings.
    pub fn try_variant(&self, name: &str) -> Answer<Vec<String>> {
        let id = self.state()?.project.require_aside(Kind::Variant, name)?;
        self.start_trial(true, Some(&id.to_string()))
    }

    pub(crate) fn start_trial(&self, is_on: bool, variant: Option<&str>) -> Answer<Vec<String>> {
        let start = |store: &mut Store| {
            let (stored, mut trial, mut notes) = (store.project(), Trial::default(), Vec::new());
            if let Some(id) = variant {
                let variant = require(id, |id| stored.variant(id))?;
                notes = super::variants::lay_over(&mut stored.draft(), variant)?;
                trial.steps.push((format!("Try {}", variant.name), variant.overrides().collect()));
                trial.kept = trial.steps.clone();
            }
            *self.review.read_only.0.lock() = is_on.then_some(trial);
            Ok(notes)
        };
        Ok(self.with_store(start)?.0)
    }
}
