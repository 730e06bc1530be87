use std::path::Path;
use std::sync::Arc;

use prumo_formula::name;
use prumo_model::{self as model, Draft, Id, Project, Slot, Typing};
use prumo_store::{Store, text};

use crate::api::{Failure, Input, Kind};
use crate::backups::become_like;
use crate::editing::{add, assign, changes_label, new_problems, removal_label, warning};
use crate::session::ProjectState;
use crate::{Answer, Workbench};

/// Splits at the first `=` that is not inside a quoted name.
pub(super) fn split(assignment: &str) -> (&str, Option<&str>) {
    let mut quote = None;
    let is_sign = |c: char| {
        match quote {
            None if c == '`' || c == '"' => quote = Some(c),
            Some(open) if c == open => quote = None,
            _ => {}
        }
        c == '=' && quote.is_none()
    };
    assignment.split_once(is_sign).map_or((assignment, None), |(left, right)| (left, Some(right)))
}

pub(super) fn pair(assignment: &str) -> Answer<(&str, Input)> {
    match split(assignment) {
        (left, Some(value)) => Ok((left, Input::Text(value.to_owned()))),
        _ => Err(Failure::invalid(format!(
            "{assignment} has no value. Write REF=VALUE, as in xp.growth=1.12."
        ))),
    }
}

fn assign_all(draft: &mut Draft<'_>, assignments: &[String]) -> Answer<Vec<Slot>> {
    let assign = |assignment: &String| {
        let (reference, input) = pair(assignment)?;
        let slot = draft.content().slot(reference)?;
        assign(draft, &slot, &input, Typing::Script).map(|()| slot)
    };
    assignments.iter().map(assign).collect()
}

/// Refuses a change that breaks what it sets, and gives warnings for what it breaks further on.
pub(super) fn vet(before: &Project, after: &Project, slots: &[Slot]) -> Answer<Vec<String>> {
    for Slot { id, field } in slots {
        let cell = after
            .table_of(*id)
            .and_then(|table| Some(after.cells(table, field.parse().ok()?)(table.row(*id)?)));
        // A cleared override may bring back a formula that fails, which is not this edit's fault.
        if let Some(Err(error)) = cell.filter(|_| after.value(*id, field).is_ok_and(|typed| !typed.is_null()))
        {
            return Err(error.into());
        }
    }
    slots
        .iter()
        .filter_map(|slot| after.profile(slot.id))
        .try_for_each(|it| crate::export::vet(after, it))?;
    let problems = new_problems(before, after);
    let is_set =
        |place: &model::Place| slots.iter().any(|slot| slot.id == place.column.unwrap_or(place.thing));
    match problems.iter().find(|problem| is_set(&problem.place) && !problem.has_value) {
        Some(problem) => Err(Failure {
            message: format!("{}: {}", problem.place.label, problem.error.cause()),
            ..problem.error.clone().into()
        }),
        None => Ok(problems.iter().map(warning).collect()),
    }
}

impl Workbench {
    /// `change` gives its label and what it set. The answer is the warnings.
    fn edit_strictly(
        &self,
        change: impl FnOnce(&mut Draft<'_>) -> Answer<(String, Vec<Slot>)>,
    ) -> Answer<Vec<String>> {
        self.commit_or_try(|project| {
            let mut draft = project.draft();
            let (label, slots) = change(&mut draft)?;
            prumo_exchange::remember_renames(&mut draft)?;
            let change = draft.finish();
            let warnings = vet(project, &change.project, &slots)?;
            Ok((label, change, warnings))
        })
    }

    /// Stores `REF=VALUE`s as one undo step.
    pub fn set_references(&self, assignments: &[String]) -> Answer<Vec<String>> {
        self.edit_strictly(|draft| {
            assign_all(draft, assignments).map(|slots| (changes_label(draft, &slots), slots))
        })
    }

    /// Adds a thing by its name, or a column or row by `table.name`, with `FIELD=VALUE`s.
    pub fn add_named(&self, kind: Kind, path: &str, assignments: &[String]) -> Answer<Vec<String>> {
        self.edit_strictly(|draft| {
            let (parent, name) = match (kind, name::path(path).as_deref()) {
                (Kind::Column | Kind::Row, Some([table, name])) => {
                    (draft.content().require(table)?.id(), name.clone())
                }
                (Kind::Column | Kind::Row, _) => {
                    return Err(Failure::invalid("Name it with its table, as in monsters.wolf."));
                }
                _ => (Id::PROJECT, path.to_owned()),
            };
            let fields =
                assignments.iter().map(|it| pair(it).map(|(field, input)| (field.trim().to_owned(), input)));
            let mut fields: Vec<_> = fields.collect::<Answer<_>>()?;
            // The first `name` is taken as the key, and a later one goes to the column of that name.
            let has_name_cell = kind == Kind::Row
                && draft.content().table(parent).is_some_and(|table| {
                    table.column_named("name").is_some_and(|column| table.key_column != Some(column.id))
                });
            fields
                .insert(if has_name_cell { 0 } else { fields.len() }, ("name".to_owned(), Input::Text(name)));
            let done = add(draft, kind, parent, None, fields, Typing::Script)?;
            let record = done.created.and_then(|id| draft.content().record(id));
            let slots = record
                .iter()
                .flat_map(|record| record.fields.keys().map(|field| Slot::new(record.id, field)));
            Ok((done.label, slots.collect()))
        })
    }

    /// Removes things, columns and rows. It refuses those that a formula still names, unless `force` is set.
    pub fn remove_named(&self, paths: &[String], force: bool) -> Answer<Vec<String>> {
        self.edit_strictly(|draft| {
            let project = draft.base();
            let ids: Vec<Id> = paths.iter().map(|path| project.id_at(path)).collect::<Result<_, _>>()?;
            draft.remove_all(&ids)?;
            for (id, path) in ids.iter().zip(paths).filter(|_| !force) {
                let stays = |user: &model::Place| {
                    draft.content().kind_of(user.row.or(user.column).unwrap_or(user.thing)).is_ok()
                };
                let users: Vec<String> =
                    project.users(*id).into_iter().filter(stays).map(|user| user.label).collect();
                if !users.is_empty() {
                    return Err(Failure::invalid(format!(
                        "{path} is used by {}. Add --force to remove it anyway.",
                        users.join(", ")
                    )));
                }
            }
            Ok((removal_label(project, &ids), Vec::new()))
        })
    }

    /// The project under `REF=VALUE`s that are not stored.
    pub(super) fn suppose_references(&self, assignments: &[String]) -> Answer<Arc<ProjectState>> {
        let (state, mut slots) = (self.state()?, Vec::new());
        let supposed = state.suppose(|draft| assign_all(draft, assignments).map(|set| slots = set))?;
        if !slots.is_empty() {
            vet(&state.project, &supposed.project, &slots)?;
        }
        Ok(supposed)
    }

    pub fn unpack(&self, folder: &Path) -> Answer<()> {
        if !self.open_conflicts()?.is_empty() {
            return Err(Failure::invalid(
                "The project has open merge conflicts, which a text form cannot hold. Settle them first.",
            ));
        }
        Ok(text::unpack(&self.state()?.project, folder)?)
    }

    /// Makes a project from a text form. With `replace`, one that exists takes it in, as an undo step.
    pub fn pack(&self, folder: &Path, path: &Path, replace: bool) -> Answer<()> {
        let packed = Project::new(text::pack(folder)?);
        if !(replace && path.exists()) {
            self.replace_store(Some(Store::create(path, &packed)?));
            return Ok(());
        }
        self.open(path)?;
        self.with_store(|store| become_like(store, &packed, format!("Pack {}", folder.display()))).map(drop)
    }
}
