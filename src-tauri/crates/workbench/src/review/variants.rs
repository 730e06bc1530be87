//! Named what-ifs, side by side.

use prumo_merge::{ChangeKind, changes, field_text};
use prumo_model::engine::SettingKind;
use prumo_model::{Draft, Entry, Fields, Id, Json, Kind, Project, Slot, Typing, Variant};
use prumo_words::counted;

use crate::api::{
    AddVariant, ById, Edited, Failure, FailureCode, Input, Nothing, OverrideRow, Search, SetOverride,
    TargetView, VariantTarget, VariantView, Variants, Version,
};
use crate::editing::{Done, assign};
use crate::{Answer, Workbench};
use prumo_present::show::require;

const REFERENCES_OFFERED: usize = 12;

pub(super) fn view(variant: &Variant) -> VariantView {
    VariantView {
        id: variant.id.to_string(),
        name: variant.name.clone(),
        note: variant.note.clone(),
        problem: None,
    }
}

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

/// What a cell that nothing is typed over computes, if that is a number.
fn computed(project: &Project, Slot { id, field }: &Slot) -> Option<f64> {
    let table = project.table_of(*id)?;
    let column = table.column(field.parse().ok()?).filter(|it| it.formula.is_some())?;
    let row = table.row(*id).filter(|row| *table.entry(row, column.id) == Entry::Blank)?;
    project.cells(table, column.id)(row).ok()?.number()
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
    pub fn variants(&self, _: Nothing) -> Answer<Variants> {
        let (words, stored) = (self.words(), self.resolve(&Version::Stored)?.state);
        let project = &*stored.project;
        let (mut views, mut tried, mut slots) = (Vec::new(), Vec::new(), Vec::<Slot>::new());
        for variant in project.variants() {
            let state = self.resolve(&Version::Variant { id: variant.id.to_string() }).map(|it| it.state);
            let problem = state.as_ref().err().filter(|it| it.code == FailureCode::Invalid);
            views.push(VariantView { problem: problem.map(Failure::to_string), ..view(variant) });
            tried.push((variant, state.ok()));
            slots.extend(variant.overrides().map(|(slot, _)| slot));
        }
        let reference =
            |Slot { id, field }: &Slot| project.value(*id, field).ok().map(|_| project.reference(*id, field));
        slots.sort_by_cached_key(|slot| {
            (reference(slot).is_none(), reference(slot), slot.id, slot.field.clone())
        });
        slots.dedup();
        let text = |project: &Project, slot @ Slot { id, field }: &Slot| {
            if let Some(number) = computed(project, slot) {
                return self.typing().text(number, project.is_percent(*id, field));
            }
            // A scenario's setting that is not given still has a value.
            let setting = project.scenario(*id).map(|it| project.setting_of(it, field).to_json());
            let value = setting
                .filter(Json::is_number)
                .or_else(|| project.value(*id, field).ok())
                .unwrap_or_default();
            match value.as_f64() {
                Some(number) if project.is_percent(*id, field) || project.scenario(*id).is_some() => {
                    self.typing().text(number, project.is_percent(*id, field))
                }
                _ if field == "value" && value.is_object() => format!("={}", field_text(project, *id, field)),
                _ => words.typed(&field_text(project, *id, field)),
            }
        };
        let row = |slot: &Slot| OverrideRow {
            id: slot.id.to_string(),
            field: slot.field.clone(),
            reference: reference(slot),
            stored: text(project, slot),
            values: tried
                .iter()
                .map(|(variant, state)| {
                    let is_set =
                        project.value(variant.id, &Variant::field_for(slot)).is_ok_and(|it| !it.is_null());
                    is_set.then(|| state.as_ref().map(|it| text(&it.project, slot)).unwrap_or_default())
                })
                .collect(),
        };
        Ok(Variants { variants: views, overrides: slots.iter().map(row).collect() })
    }

    pub fn variant_targets(&self, _: Nothing) -> Answer<Vec<VariantTarget>> {
        let (words, stored) = (self.words(), self.resolve(&Version::Stored)?.state);
        let judge = |variant: &Variant| match self.resolve(&Version::Variant { id: variant.id.to_string() }) {
            Ok(resolved) => self.judged(&resolved.state),
            Err(_) => Ok(Vec::new()),
        };
        let tried = stored.project.variants().map(judge).collect::<Answer<Vec<_>>>()?;
        let target = |target: &TargetView| VariantTarget {
            name: target.name.clone(),
            goal: target.goal(words),
            stored: target.standing(words),
            values: tried
                .iter()
                .map(|all| all.iter().find(|it| it.id == target.id).map(|it| it.standing(words)))
                .collect(),
        };
        Ok(self.judged(&stored)?.iter().map(target).collect())
    }

    pub(crate) fn add_variant(&self, AddVariant { name, note, from }: AddVariant) -> Answer<Edited> {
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

    pub fn set_override(&self, SetOverride { variant, reference, text }: SetOverride) -> Answer<Edited> {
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

    /// Constants, then the settings of curves and scenarios, then cells.
    pub fn references(&self, Search { text }: Search) -> Answer<Vec<String>> {
        let project = &self.snapshot()?.project;
        let constants = project.constants().map(|it| project.reference(it.id, "value"));
        let forms =
            project.curves().filter_map(|it| Some((it.id, self.form(ById { id: it.id.to_string() }).ok()?)));
        let settings = forms.flat_map(|(id, form)| {
            let fields = form.sections.into_iter().flat_map(|section| section.fields);
            fields
                .filter(|it| matches!(it.value, Input::Number(_)))
                .map(move |it| project.reference(id, &it.key))
        });
        let settings = settings.chain(project.scenarios().flat_map(|scenario| {
            let numbers =
                scenario.engine().settings().filter(|it| matches!(it.kind, SettingKind::Number { .. }));
            numbers.map(|it| project.reference(scenario.id, it.name))
        }));
        let cells = project.tables().filter(|table| !table.observed).flat_map(|table| {
            let columns = table.columns().filter(|it| Some(it.id) != table.key_column);
            table
                .rows()
                .flat_map(move |row| columns.clone().map(|it| project.reference(row.id, &it.id.to_string())))
        });
        let wanted: Vec<String> = text.to_lowercase().split([' ', '.']).map(str::to_owned).collect();
        let matches = |it: &String| wanted.iter().all(|word| it.to_lowercase().contains(word));
        // Past this many, a search would be felt in the typing. The REF can still be typed whole.
        let all = constants.chain(settings).chain(cells.take(100_000));
        Ok(all.filter(matches).take(REFERENCES_OFFERED).collect())
    }
}
