//! The commands that change a project. Each is one draft, one transaction and one undo step.

mod adding;
mod arranging;
mod labels;

use std::collections::BTreeMap;
use std::sync::Arc;

use prumo_model::{Change, Draft, Id, Json, Kind, Problem, Project, Slot, Typing, json_number};

pub(crate) use adding::add;
pub(crate) use labels::{changes_label, removal_label};

use crate::api::{Assignment, Edited, Failure, Input, Nothing};
use crate::session::ProjectState;
use crate::{Answer, Workbench};

/// What a command did to its draft.
#[derive(Default)]
pub(crate) struct Done {
    /// For the history.
    pub label: String,
    pub created: Option<Id>,
    pub notes: Vec<String>,
}

impl Done {
    pub fn creating(id: Id, label: String) -> Self {
        Self { created: Some(id), ..Self::labelled(label) }
    }

    pub fn labelled(label: String) -> Self {
        Self { label, ..Self::default() }
    }
}

pub(crate) fn assign(
    draft: &mut Draft<'_>,
    Slot { id, field }: &Slot,
    input: &Input,
    typing: Typing,
) -> Answer<()> {
    if field == "formula" && draft.content().table_of(*id).is_some() {
        let text = if let Input::Text(text) = input { text } else { "" };
        crate::tables::suit_formula(draft, *id, text)?;
        return Ok(draft.enter(*id, field, text, typing)?);
    }
    match input {
        Input::Text(text) => draft.enter(*id, field, text, typing)?,
        Input::Number(number) => draft.set(*id, field, json_number(*number))?,
        Input::Boolean(truth) if field == "cumulative" => draft.set_cumulative(*id, *truth)?,
        Input::Boolean(truth) => draft.set(*id, field, *truth)?,
        Input::Clear => draft.set(*id, field, Json::Null)?,
    }
    Ok(())
}

fn assign_all(draft: &mut Draft<'_>, changes: &[Assignment], typing: Typing) -> Answer<Vec<Slot>> {
    let assign = |Assignment { id, field, input }: &Assignment| {
        let slot = Slot::new(id.parse()?, field);
        assign(draft, &slot, input, typing).map(|()| slot)
    };
    changes.iter().map(assign).collect()
}

/// A target that is just one result takes its unit, unless it has one that did not come that way.
fn suit_unit(draft: &mut Draft<'_>, id: Id) -> Answer<()> {
    let project = draft.base();
    let Some((old, new)) = project.target(id).zip(draft.content().target(id)) else { return Ok(()) };
    let unit_of = |target: &prumo_model::Target| {
        let text = &target.formula.text;
        project.result_call(target).filter(|call| text.get(call.range.clone()) == Some(text.trim()))?;
        match project.unit_sources(None, text)[..] {
            [prumo_model::UnitSource::BuiltIn(unit)] => Some(unit),
            _ => None,
        }
    };
    match unit_of(new).filter(|_| new.unit.is_empty() || unit_of(old) == Some(&new.unit)) {
        Some(unit) => Ok(draft.set(id, "unit", unit)?),
        None => Ok(()),
    }
}

/// The problems that a change brings.
pub(crate) fn new_problems(before: &Project, after: &Project) -> Vec<Problem> {
    let old = before.problems();
    let is_old = |new: &Problem| {
        old.iter().any(|old| old.place == new.place && old.error.cause() == new.error.cause())
    };
    after.problems().into_iter().filter(|problem| !is_old(problem)).collect()
}

pub(crate) fn warning(problem: &Problem) -> String {
    format!("{} is now in error: {}", problem.place.label, problem.error.cause())
}

impl Workbench {
    /// The changes make one undo step.
    pub fn set(&self, changes: Vec<Assignment>) -> Answer<Edited> {
        self.edit(|draft| {
            if let [Assignment { id, field, input: Input::Text(text) }] = &changes[..] {
                crate::grid::suit_first_value(draft, &Slot::new(id.parse()?, field), text, self.typing())?;
            }
            let slots = assign_all(draft, &changes, self.typing())?;
            slots.iter().filter(|it| it.field == "formula").try_for_each(|it| suit_unit(draft, it.id))?;
            Ok(Done::labelled(changes_label(draft, &slots)))
        })
    }

    /// What `fields` leaves out, the name included, gets a working default. A column or a row needs its `table`,
    /// and comes last unless it follows `after`.
    pub fn add(
        &self,
        kind: Kind,
        table: Option<String>,
        after: Option<String>,
        fields: BTreeMap<String, Input>,
    ) -> Answer<Edited> {
        let parent = table.map_or(Ok(Id::PROJECT), |id| id.parse())?;
        let after = after.map(|id| id.parse()).transpose()?;
        self.edit(|draft| add(draft, kind, parent, after, fields.into_iter().collect(), self.typing()))
    }

    pub fn remove(&self, ids: Vec<String>) -> Answer<Edited> {
        let ids: Vec<Id> = ids.iter().map(|id| id.parse()).collect::<Result<_, _>>()?;
        self.edit(|draft| {
            let label = removal_label(draft.content(), &ids);
            draft.remove_all(&ids)?;
            Ok(Done::labelled(label))
        })
    }

    pub fn undo(&self, _: Nothing) -> Answer<Edited> {
        if !self.review.read_only.walk(true) {
            self.with_store(|store| {
                store.undo()?.ok_or_else(|| Failure::invalid("There is nothing to undo."))
            })?;
        }
        self.edited(Done::default())
    }

    pub fn redo(&self, _: Nothing) -> Answer<Edited> {
        if !self.review.read_only.walk(false) {
            self.with_store(|store| {
                store.redo()?.ok_or_else(|| Failure::invalid("There is nothing to redo."))
            })?;
        }
        self.edited(Done::default())
    }

    /// Stores what `change` drafts, even if it breaks a formula: no typing is lost.
    pub(crate) fn edit(&self, change: impl FnOnce(&mut Draft<'_>) -> Answer<Done>) -> Answer<Edited> {
        let done = self.commit_or_try(|project| {
            let mut draft = project.draft();
            let done = change(&mut draft)?;
            prumo_exchange::remember_renames(&mut draft)?;
            Ok((done.label.clone(), draft.finish(), done))
        })?;
        self.edited(done)
    }

    /// The one way into the file. `make` sees the project as the file has it, and gives a label and a change.
    pub(crate) fn commit<T>(&self, make: impl FnOnce(&Project) -> Answer<(String, Change, T)>) -> Answer<T> {
        self.review.read_only.forbid()?;
        self.commit_or_try(make)
    }

    /// In read-only mode, a change of values becomes a what-if.
    pub(crate) fn commit_or_try<T>(
        &self,
        make: impl FnOnce(&Project) -> Answer<(String, Change, T)>,
    ) -> Answer<T> {
        let mut made = None;
        let make = |project: &Project| -> Answer<_> {
            let (label, change, result) = make(project)?;
            made = Some(result);
            Ok((label, change))
        };
        let read_only = &self.review.read_only;
        self.with_store(
            |store| if read_only.is_on() { read_only.take(store, make) } else { store.change(make) },
        )?;
        made.ok_or_else(|| Failure::internal("a change was stored without being made"))
    }

    pub(crate) fn edited(&self, Done { created, notes, .. }: Done) -> Answer<Edited> {
        Ok(Edited { outline: self.current_outline()?, created: created.map(|id| id.to_string()), notes })
    }

    /// The project under a what-if.
    pub(crate) fn suppose(&self, what_if: &[Assignment]) -> Answer<Arc<ProjectState>> {
        let state = self.state()?;
        if what_if.is_empty() {
            return Ok(state);
        }
        let supposed = state.what_ifs.get((what_if.to_vec(), state.verdicts.count()), || {
            let supposed = state.suppose(|draft| assign_all(draft, what_if, self.typing()).map(drop))?;
            // A state that held itself would never be freed.
            Ok(Some(supposed).filter(|it| !Arc::ptr_eq(it, &state)))
        });
        Ok(supposed?.unwrap_or(state))
    }
}
