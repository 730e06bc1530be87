//! Named what-ifs, side by side.

use std::sync::Arc;

use prumo_merge::{ChangeKind, changes};
use prumo_model::{Draft, Fields, Id, Json, Kind, Project, Slot, Typing, Variant};
use prumo_present::review::{VariantTarget, Variants, Version};
use prumo_present::show::require;
use prumo_present::{ById, Failure, Input, Nothing, review};
use prumo_words::counted;

use crate::api::Edited;
use crate::editing::{Done, assign};
use crate::session::ProjectState;
use crate::{Answer, Workbench};

/// Gives a warning if some of what it sets is gone.
pub(super) fn lay_over(draft: &mut Draft<'_>, variant: &Variant) -> Answer<Vec<String>> {
    let gone = draft.lay_over(variant.overrides()).map_err(|it| Failure::from(it).within(&variant.name))?;
    let warning =
        format!("{} skips {} of something that was deleted.", variant.name, counted(gone.len(), "value"));
    Ok(Vec::from_iter((!gone.is_empty()).then_some(warning)))
}

/// Nothing shows a variant's cells until it is tried, so a value in error would lie there unseen.
fn refuse_error(project: &Project, Slot { id, field }: &Slot) -> Answer<()> {
    let place = project.place_of_field(*id, field).filter(|it| it.row.is_some() || field == "value");
    let problems = project.problems_up_to(usize::MAX);
    match problems.iter().find(|it| Some(&it.place) == place.as_ref() && !it.has_value) {
        Some(problem) => Err(Failure::invalid(problem.error.cause()).within(&problem.place.label)),
        None => Ok(()),
    }
}

/// The overrides that typing into a slot comes to: one, or more where a setting brings others with it.
pub(crate) fn typed_overrides(
    base: &Project,
    variant: &Variant,
    slot: &Slot,
    text: &str,
    typing: Typing,
) -> Answer<(Vec<(Slot, Json)>, Project)> {
    let mut draft = base.draft();
    lay_over(&mut draft, variant)?;
    let before = draft.finish().project;
    let mut draft = before.draft();
    assign(&mut draft, slot, &Input::Text(text.to_owned()), typing)?;
    let change = draft.finish();
    refuse_error(&change.project, slot)?;
    let others = change.edits.iter().filter_map(|edit| edit.as_override());
    let own = (slot.clone(), change.project.value(slot.id, &slot.field)?);
    Ok((others.chain([own]).collect(), change.project))
}

impl Workbench {
    /// Each of the stored project's variants, laid over it.
    fn tried(&self, stored: &Project) -> Vec<Answer<Arc<ProjectState>>> {
        let resolve = |it: &Variant| Ok(self.resolve(&Version::Variant { id: it.id.to_string() })?.state);
        stored.variants().map(resolve).collect()
    }

    pub fn variants(&self, _: Nothing) -> Answer<Variants> {
        let stored = self.project_of(&Version::Stored)?;
        let tried = self.tried(&stored).into_iter().map(|it| Ok(Arc::clone(&it?.project)));
        Ok(review::variants(self.words(), &stored, &tried.collect::<Vec<_>>()))
    }

    pub fn variant_targets(&self, _: Nothing) -> Answer<Vec<VariantTarget>> {
        let stored = self.resolve(&Version::Stored)?.state;
        let judge = |state: Answer<Arc<ProjectState>>| state.map_or(Ok(Vec::new()), |it| self.judged(&it));
        let tried = self.tried(&stored.project).into_iter().map(judge).collect::<Answer<Vec<_>>>()?;
        Ok(review::variant_targets(self.words(), &self.judged(&stored)?, &tried))
    }

    /// It starts with the typed-in values in which `from` differs from the stored project.
    pub(crate) fn add_variant(&self, name: String, note: String, from: Version) -> Answer<Edited> {
        let (stored, tried) = (self.project_of(&Version::Stored)?, self.project_of(&from)?);
        let (mut overrides, mut left_out) = (Vec::new(), 0);
        let differences = match &from {
            // Its values may be the project's own by now.
            Version::Variant { id } => {
                overrides.extend(require(id, |id| stored.variant(id))?.overrides());
                Vec::new()
            }
            _ => changes(&stored, &tried),
        };
        for change in differences {
            let slot = change.old_id.zip(change.field).map(|(id, field)| Slot::new(id, field));
            match slot
                .filter(|it| change.kind == ChangeKind::Changed && stored.value(it.id, &it.field).is_ok())
            {
                Some(slot) => overrides.push((slot, change.new.value)),
                None => left_out += 1,
            }
        }
        let edited = self.edit(|draft| {
            let fields = Fields::from_iter([("note".to_owned(), note.into())]);
            let id = draft.add(Kind::Variant, Id::PROJECT, None, &name, fields)?;
            overrides.into_iter().try_for_each(|(slot, value)| draft.set_override(id, &slot, Some(value)))?;
            let note = format!(
                "A variant only sets values, so this one leaves out {} of another sort.",
                counted(left_out, "change")
            );
            let (label, notes) =
                (format!("Add the variant {}", name.trim()), Vec::from_iter((left_out > 0).then_some(note)));
            Ok(Done { label, created: Some(id), notes })
        })?;
        if from == Version::Current {
            self.review.read_only.mark_kept();
        }
        Ok(Edited { outline: self.current_outline()?, ..edited })
    }

    /// `text` is as typed. Empty keeps the stored value, as a start.
    pub fn set_override(&self, variant: String, reference: String, text: String) -> Answer<Edited> {
        self.edit(|draft| {
            let project = draft.base();
            let (variant, slot) = (require(&variant, |id| project.variant(id))?, project.slot(&reference)?);
            let overrides = match text.trim() {
                "" => vec![(slot.clone(), project.value(slot.id, &slot.field)?)],
                text => typed_overrides(project, variant, &slot, text, self.typing())?.0,
            };
            overrides
                .into_iter()
                .try_for_each(|(slot, value)| draft.set_override(variant.id, &slot, Some(value)))?;
            Ok(Done::labelled(format!("Set {} in {}", project.reference(slot.id, &slot.field), variant.name)))
        })
    }

    pub(crate) fn apply_variant(&self, ById { id }: ById) -> Answer<Edited> {
        self.review.read_only.forbid()?;
        self.edit(|draft| {
            let variant = require(&id, |id| draft.base().variant(id))?;
            Ok(Done {
                notes: lay_over(draft, variant)?,
                ..Done::labelled(format!("Apply the variant {}", variant.name))
            })
        })
    }

    pub fn references(&self, text: String) -> Answer<Vec<String>> {
        Ok(review::references(&self.state()?.project, &text, self.typing()))
    }
}
