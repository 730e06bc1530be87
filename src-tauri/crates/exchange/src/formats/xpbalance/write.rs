//! From a curve to a document.

use prumo_model::curve::RateMode;
use prumo_model::{Curve, Fields, Json, Kind, ModelError, json_number};

use super::extension::Extension;
use super::fields::{LEVELS, PACING, PARAMETERS, PRESETS, word};
use super::{document_id, expression, lists, shape, target};
use crate::export::{ExportError, Format, Task};
use crate::grid::Collector;
use crate::writers::json;

pub(crate) const FORMAT: Format = Format {
    name: "xpbalance",
    label: "xpBalance",
    summary: "One curve's settings and pacing.",
    ending: "json",
    kinds: &[Kind::Curve],
    holds: "one curve",
    write,
    ..Format::USUAL
};

fn write(task: &mut Task<'_>) -> Result<(), ExportError> {
    let (project, id) = (task.project, task.only_thing()?.id());
    let reader = project.curve(id).ok_or(ModelError::Missing(id))?;
    let mut collector = Collector::new(project);
    let values = collector.levels(reader);
    let baseline =
        reader.curve.baseline.and_then(|other| project.curve(other)).map(|it| collector.levels(it));
    collector.finish()?;

    let (curve, mut warnings) = (reader.curve, Vec::new());
    let mut rest = curve.document.clone();
    let shape = shape::of(curve, project, &values, &mut warnings);
    let kept = |field| rest.get(field).and_then(Json::as_str);
    let preset = Some(curve.preset.as_str()).filter(|it| PRESETS.contains(it)).or(kept("preset"));
    let unused = kept("expression").filter(|_| !shape.is_stand_in).unwrap_or_default();
    let mut document = object([
        ("id", document_id(curve)),
        ("name", if curve.label.is_empty() { &curve.name } else { &curve.label }.as_str().into()),
        ("mode", if shape.expression.is_some() { "advanced" } else { "preset" }.into()),
        ("preset", preset.unwrap_or("exponential").into()),
        ("expression", shape.expression.as_deref().unwrap_or(unused).into()),
    ]);
    document.extend(numbers(curve, LEVELS));
    document.insert("params".to_owned(), parameters(curve, shape.expression.as_deref()).into());
    if !curve.profile.is_empty() {
        document.insert("profile".to_owned(), curve.profile.as_str().into());
    }
    let baseline =
        baseline.unwrap_or_else(|| curve.baseline_points.iter().map(|(level, it)| (*level, *it)).collect());
    lists::write_baseline(baseline.into_iter(), &mut document, &mut rest);
    write_pacing(curve, &mut document, &mut rest);
    target::write(project, curve, &mut document, &mut rest, &mut warnings);
    lists::fill_in(&mut document, rest);
    Extension::write(curve, project, shape.is_stand_in, &mut document, &mut warnings);
    let stem = task.stem_for(&curve.name);
    task.add_file(format!("{stem}.json"), json::to_bytes(&document)?);
    task.warnings.extend(warnings);
    Ok(())
}

fn object<const N: usize>(fields: [(&str, Json); N]) -> Fields {
    fields.into_iter().map(|(field, value)| (field.to_owned(), value)).collect()
}

fn numbers(curve: &Curve, settings: &[&str]) -> Fields {
    settings.iter().filter_map(|it| Some((word(it), json_number(curve.number(it)?)))).collect()
}

fn parameters(curve: &Curve, expression: Option<&str>) -> Fields {
    let mut params = numbers(curve, PARAMETERS);
    let has_exponent = curve.preset == "power"
        || curve.exponent != Curve::default().exponent
        || curve.document.get("params").is_some_and(|it| it.get("exponent").is_some())
        || curve
            .expression
            .iter()
            .map(|it| it.text.as_str())
            .chain(expression)
            .any(|it| expression::mentions(it, "exponent"));
    if !has_exponent {
        params.shift_remove("exponent");
    }
    params.extend(curve.params.iter().map(|(name, number)| (name.clone(), json_number(*number))));
    params
}

fn write_pacing(curve: &Curve, document: &mut Fields, rest: &mut Fields) {
    const FIELD: &str = "simulationInput";
    let mut pacing = numbers(curve, PACING);
    if pacing == numbers(&Curve::default(), PACING) && curve.rate_ranges.is_empty() {
        return;
    }
    let mut none = Fields::new();
    let rest = rest.get_mut(FIELD).and_then(Json::as_object_mut).unwrap_or(&mut none);
    let mode = if curve.sessions_per_day.is_some() { "sessionBased" } else { "continuous" };
    pacing.extend(object([
        ("mode", rest.get("mode").cloned().unwrap_or_else(|| mode.into())),
        (
            "xpRateMode",
            if curve.rate_mode == RateMode::ByLevelRange { "byLevelRange" } else { "fixed" }.into(),
        ),
    ]));
    lists::write_ranges(&curve.rate_ranges, &mut pacing, rest);
    document.insert(FIELD.to_owned(), pacing.into());
}
