//! Named what-ifs, side by side.

use std::sync::Arc;

use prumo_merge::field_text;
use prumo_model::engine::SettingKind;
use prumo_model::{Entry, Json, Project, Slot, Typing, Variant};
use prumo_words::Words;
use serde::Serialize;
use ts_rs::TS;

use crate::forms::form;
use crate::{Answer, Failure, FailureCode, Input, Standing, TargetView};

const REFERENCES_OFFERED: usize = 12;

/// The variants side by side. Each list of values has one for each variant.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Variants {
    pub variants: Vec<VariantView>,
    pub overrides: Vec<OverrideRow>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct VariantView {
    pub id: String,
    pub name: String,
    pub note: String,
    /// Why it cannot be laid over the project.
    pub problem: Option<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct OverrideRow {
    pub id: String,
    pub field: String,
    /// `xp.growth`. Null if what it set was deleted.
    pub reference: Option<String>,
    pub stored: String,
    /// Null where a variant leaves it alone.
    pub values: Vec<Option<String>>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct VariantTarget {
    pub name: String,
    pub goal: String,
    pub stored: Standing,
    pub values: Vec<Option<Standing>>,
}

pub fn variant_view(variant: &Variant) -> VariantView {
    VariantView {
        id: variant.id.to_string(),
        name: variant.name.clone(),
        note: variant.note.clone(),
        problem: None,
    }
}

/// What a cell that nothing is typed over computes, if that is a number.
fn computed(project: &Project, Slot { id, field }: &Slot) -> Option<f64> {
    let table = project.table_of(*id)?;
    let column = table.column(field.parse().ok()?).filter(|it| it.formula.is_some())?;
    let row = table.row(*id).filter(|row| *table.entry(row, column.id) == Entry::Blank)?;
    project.cells(table, column.id)(row).ok()?.number()
}

/// `tried` has the project under each of its variants.
pub fn variants(words: Words, project: &Project, tried: &[Answer<Arc<Project>>]) -> Variants {
    let (typing, tried) = (Typing::Person(words.0), || project.variants().zip(tried));
    let view = |(variant, tried): (&Variant, &Answer<_>)| {
        let problem = tried.as_ref().err().filter(|it| it.code == FailureCode::Invalid);
        VariantView { problem: problem.map(Failure::to_string), ..variant_view(variant) }
    };
    let mut slots: Vec<Slot> =
        project.variants().flat_map(Variant::overrides).map(|(slot, _)| slot).collect();
    let reference =
        |Slot { id, field }: &Slot| project.value(*id, field).ok().map(|_| project.reference(*id, field));
    slots
        .sort_by_cached_key(|slot| (reference(slot).is_none(), reference(slot), slot.id, slot.field.clone()));
    slots.dedup();
    let text = |project: &Project, slot @ Slot { id, field }: &Slot| {
        if let Some(number) = computed(project, slot) {
            return typing.text(number, project.is_percent(*id, field));
        }
        // A scenario's setting that is not given still has a value.
        let setting = project.scenario(*id).map(|it| project.setting_of(it, field).to_json());
        let value =
            setting.filter(Json::is_number).or_else(|| project.value(*id, field).ok()).unwrap_or_default();
        match value.as_f64() {
            Some(number) if project.is_percent(*id, field) || project.scenario(*id).is_some() => {
                typing.text(number, project.is_percent(*id, field))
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
        values: tried()
            .map(|(variant, tried)| {
                let is_set =
                    project.value(variant.id, &Variant::field_for(slot)).is_ok_and(|it| !it.is_null());
                is_set.then(|| tried.as_ref().map(|it| text(it, slot)).unwrap_or_default())
            })
            .collect(),
    };
    Variants { variants: tried().map(view).collect(), overrides: slots.iter().map(row).collect() }
}

/// `tried` has the targets under each variant.
pub fn variant_targets(words: Words, stored: &[TargetView], tried: &[Vec<TargetView>]) -> Vec<VariantTarget> {
    let target = |target: &TargetView| VariantTarget {
        name: target.name.clone(),
        goal: target.goal(words),
        stored: target.standing(),
        values: tried
            .iter()
            .map(|all| all.iter().find(|it| it.id == target.id).map(|it| it.standing()))
            .collect(),
    };
    stored.iter().map(target).collect()
}

/// The first few REFs that hold the text's words: constants, then the settings of curves and scenarios, then cells.
pub fn references(project: &Project, text: &str, typing: Typing) -> Vec<String> {
    let constants = project.constants().map(|it| project.reference(it.id, "value"));
    let forms = project.curves().filter_map(|it| Some((it.id, form(project, &[], it.id, typing).ok()?)));
    let settings = forms.flat_map(|(id, form)| {
        let fields = form.sections.into_iter().flat_map(|section| section.fields);
        fields.filter(|it| matches!(it.value, Input::Number(_))).map(move |it| project.reference(id, &it.key))
    });
    let settings = settings.chain(project.scenarios().flat_map(|scenario| {
        let numbers = scenario.engine().settings().filter(|it| matches!(it.kind, SettingKind::Number { .. }));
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
    all.filter(matches).take(REFERENCES_OFFERED).collect()
}
