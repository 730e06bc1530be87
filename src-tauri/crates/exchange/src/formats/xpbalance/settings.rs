//! From a document to a curve's settings.

use std::sync::Arc;

use prumo_formula::name;
use prumo_model::curve::{EXPRESSION, RateMode, presets, settings};
use prumo_model::{Curve, Draft, Fields, Formula, Id, Json, ModelError, json_number};

use super::fields::{LEVELS, PACING, PARAMETERS, preset_names, word};
use super::section::Section;
use super::{expression, extension, legacy, lists, target};
use crate::{ImportError, ImportOptions, ImportReport, ImportedItem};

/// Starts from a new curve's defaults, so a setting that the document no longer has is reset.
pub(super) fn store(
    draft: &mut Draft<'_>,
    item: &ImportedItem,
    document: &Fields,
    options: &ImportOptions,
    report: &mut ImportReport,
) -> Result<(), ImportError> {
    let old = draft.content().curve(item.id).ok_or(ModelError::Missing(item.id))?.clone();
    let mut curve = Curve { id: old.id, name: old.name.clone(), note: old.note.clone(), ..Curve::default() };
    let extension = extension::Extension::read(document, &item.name)?;
    let mut document = Section::new(&item.name, document.clone(), options.decimal);
    document.take(extension::FIELD);

    curve.label =
        document.text("name")?.filter(|label| *label != old.name || *label == old.label).unwrap_or_default();
    curve.profile = document.text("profile")?.unwrap_or_default();
    if !read_numbers(&mut document, LEVELS, &mut curve)?.contains(&"end_level") {
        report.notes.push(format!("{}: there is no endLevel, so it ends at {}.", item.name, curve.end_level));
    }
    let given = document.within("params", |params| read_parameters(params, &mut curve))?;
    read_shape(&mut document, &mut curve, &given, options, report)?;
    document.within("simulationInput", |pacing| read_pacing(pacing, &mut curve))?;
    curve.baseline_points = lists::read_baseline(&mut document)?.into();
    extension.apply(&mut curve, &mut document.rest, &old, draft.content(), &mut report.notes);
    if let Some(fault) = curve.fault() {
        let cause =
            settings::ALL.iter().fold(fault.cause, |cause, it| cause.replace(it.name, &word(it.name)));
        let cause = cause.replace("rate_ranges", lists::RANGES.field);
        return Err(ImportError::BadValue { place: format!("Curve {}", item.name), cause });
    }
    target::store(draft, &mut document, &curve, &old, &mut report.notes)?;
    curve.document = document.rest;
    copy(draft, &curve, &old)
}

/// Gives the settings that were there.
fn read_numbers(
    section: &mut Section,
    settings: &[&'static str],
    curve: &mut Curve,
) -> Result<Vec<&'static str>, ImportError> {
    let mut given = Vec::new();
    for setting in settings {
        let Some(number) = section.number(&word(setting))? else { continue };
        if !curve.set_number(setting, number) {
            let wanted = if setting.ends_with("level") { "a whole level, from 0" } else { "a whole number" };
            return Err(section.expected(&word(setting), wanted, &json_number(number)));
        }
        given.push(*setting);
    }
    Ok(given)
}

fn read_parameters(params: &mut Section, curve: &mut Curve) -> Result<Vec<&'static str>, ImportError> {
    let mut given = read_numbers(params, PARAMETERS, curve)?;
    if given.contains(&"exponent") {
        // Tells the export to write it, even if nothing uses it.
        params.rest.insert("exponent".to_owned(), Json::Null);
    }
    if !given.contains(&"step") && given.contains(&"growth") {
        curve.step = curve.growth;
        given.push("step");
    }
    if !given.contains(&"plateau_end_level") {
        let middle = curve.plateau_start_level.midpoint(curve.end_level.into()).floor();
        curve.plateau_end_level = middle.max(curve.plateau_start_level);
    }
    given.extend(["offset", "plateau_end_level"]);

    let numbers =
        params.rest.iter().filter_map(|(name, value)| Some((name.clone(), params.as_number(value)?)));
    for (own, number) in numbers.collect::<Vec<_>>() {
        params.take(&own);
        Arc::make_mut(&mut curve.params).insert(own, number);
    }
    Ok(given)
}

fn read_shape(
    document: &mut Section,
    curve: &mut Curve,
    given: &[&str],
    options: &ImportOptions,
    report: &mut ImportReport,
) -> Result<(), ImportError> {
    let is_filled =
        |field| document.rest.get(field).and_then(Json::as_str).is_some_and(|it| !it.trim().is_empty());
    let (has_preset, has_expression) = (is_filled("preset"), is_filled("expression"));
    let mode = document.choice("mode", &["preset", "advanced"])?;
    if mode.is_none() && has_preset && has_expression {
        return Err(
            document.refusal("mode", "It is missing. Write preset or advanced, to say which one counts.")
        );
    }
    let formula = if mode.map_or(has_expression, |mode| mode == "advanced") {
        let text = document.text("expression")?;
        let text = document.required("expression", text)?;
        let formula = expression::to_formula(&text);
        if expression::from_formula(&formula, curve) != text || !expression::is_common(&text, curve) {
            document.rest.insert("expression".to_owned(), text.into());
        }
        Some(formula)
    } else {
        let preset = document.choice("preset", &preset_names())?;
        curve.preset = document.required("preset", preset)?.to_owned();
        let legacy = legacy::formula(&curve.preset);
        report.has_legacy_reading |= legacy.is_some();
        legacy.filter(|_| options.legacy).map(|formula| {
            legacy::force_into_range(curve, formula, &mut report.notes);
            document.rest.insert("preset".to_owned(), curve.preset.as_str().into());
            formula.to_owned()
        })
    };
    // A default would give values that the document's author never saw.
    let is_needed = |setting: &str| match &formula {
        Some(formula) => {
            expression::mentions(formula, setting) && !curve.params.keys().any(|it| name::same(it, setting))
        }
        None => presets::find(&curve.preset).is_some_and(|preset| preset.parameters.contains(&setting)),
    };
    if let Some(missing) = PARAMETERS.iter().find(|it| !given.contains(it) && is_needed(it))
        && !formula.as_ref().is_some_and(|formula| formula.contains(&format!("{missing} =")))
    {
        return Err(
            document.refusal(&format!("params.{}", word(missing)), "It is missing, and the curve needs it.")
        );
    }
    if let Some(formula) = formula {
        (curve.preset, curve.expression) = (EXPRESSION.to_owned(), Some(Formula::new(formula)));
    }
    Ok(())
}

fn read_pacing(pacing: &mut Section, curve: &mut Curve) -> Result<(), ImportError> {
    read_numbers(pacing, PACING, curve)?;
    curve.rate_ranges = lists::read_ranges(pacing)?;
    if pacing.choice("xpRateMode", &["fixed", "byLevelRange"])? == Some("byLevelRange") {
        curve.rate_mode = RateMode::ByLevelRange;
    }
    Ok(())
}

/// Makes the edits that lead from `old` to `curve`, and no others.
fn copy(draft: &mut Draft<'_>, curve: &Curve, old: &Curve) -> Result<(), ImportError> {
    let id = curve.id;
    let text = |formula: &Option<Formula>| Json::from(formula.as_ref().map(|it| it.text.as_str()));
    let others = [
        ("label", curve.label.as_str().into()),
        ("note", curve.note.as_str().into()),
        ("profile", curve.profile.as_str().into()),
        ("preset", curve.preset.as_str().into()),
        ("expression", text(&curve.expression)),
        ("cumulative", curve.cumulative.into()),
        ("rate_mode", curve.rate_mode.name().into()),
        ("rate_ranges", serde_json::json!(curve.rate_ranges)),
        ("rate_formula", text(&curve.rate_formula)),
        ("baseline", curve.baseline.as_ref().map(Id::to_string).into()),
        ("document", curve.document.clone().into()),
    ];
    let numbers = settings::ALL.iter().map(|it| (it.name, curve.number(it.name).map(json_number).into()));
    for (field, value) in numbers.chain::<[(&str, Json); 11]>(others) {
        draft.set(id, field, value)?;
    }
    for own in old.params.keys().chain(curve.params.keys()) {
        draft.set(id, &format!("params.{own}"), curve.params.get(own).copied().map(json_number))?;
    }
    draft.set_levels(id, "points", &curve.points)?;
    draft.set_levels(id, "overrides", &curve.overrides)?;
    Ok(draft.set_levels(id, "baseline_points", &curve.baseline_points)?)
}
