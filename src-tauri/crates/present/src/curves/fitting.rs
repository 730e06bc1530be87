//! Presets fitted to points, each with the changes that make the curve what was fitted.

use prumo_analysis::Fit;
use prumo_formula::Arithmetic;
use prumo_model::curve::{CurveReader, Points, decimals_of, settings};
use prumo_model::{Curve, DecimalMark, Project};
use prumo_words::counted;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::baseline::Baseline;
use super::pasting::read_points;
use crate::{Answer, Assignment, Failure, Input};

#[derive(Clone, Debug, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum FitSource {
    /// The curve's values as they are now.
    Values,
    Baseline,
    Pasted {
        text: String,
        /// Whether the values are running totals. Null leaves it to a guess.
        cumulative: Option<bool>,
    },
}

/// One preset at its closest to the points. A list of them has the best first.
#[derive(Clone, Debug, Serialize, TS)]
pub struct FitView {
    /// As the curve's `preset` has it.
    pub name: String,
    pub preset: String,
    pub parameters: Vec<FitParameter>,
    /// Errors are fractions of each point's value.
    pub average_error: f64,
    pub worst_error: f64,
    pub worst_level: u32,
    /// Give these to `set` to take the fit, or as a what-if to see it.
    pub changes: Vec<Assignment>,
    /// What the changes do besides setting the preset and its parameters.
    pub also: Option<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct FitParameter {
    pub name: String,
    pub label: String,
    pub value: f64,
}

/// The fits, and how pasted text was read.
pub fn fit(
    project: &Project,
    reader: CurveReader<'_>,
    baseline: Option<Baseline<'_>>,
    to: FitSource,
    decimal: DecimalMark,
) -> Answer<(Vec<FitView>, Vec<String>)> {
    let curve = reader.curve;
    let own = |values| Points { values, cumulative: curve.cumulative };
    let values = project.draft().present_values(curve.id);
    let (is_pasted, mut notes) = (matches!(to, FitSource::Pasted { .. }), Vec::new());
    let points = match (to, baseline) {
        (FitSource::Values, _) => own(values),
        (FitSource::Pasted { text, cumulative }, _) => {
            let pasted = read_points(&text, decimal, cumulative, reader)?;
            notes = pasted.notes;
            pasted.points
        }
        (FitSource::Baseline, Some(other @ Baseline::Curve(..))) => {
            own(values.keys().filter_map(|level| Some((*level, other.value(curve, *level)?))).collect())
        }
        (FitSource::Baseline, Some(Baseline::Points(_))) => own((*curve.baseline_points).clone()),
        (FitSource::Baseline, None) => {
            return Err(Failure::invalid(format!("{} has no baseline.", curve.name)));
        }
    };
    if points.values.len() < 3 {
        return Err(Failure::invalid("Fitting needs values for at least 3 levels."));
    }
    let decimals = decimals_for(&points, curve, is_pasted);
    // A curve that is only tidied keeps its form, since formulas and exports read its values.
    let fit = if is_pasted { prumo_analysis::fit_in_either_form } else { prumo_analysis::fit };
    let fits = fit(&points, decimals, project.arithmetic());
    if fits.is_empty() {
        return Err(Failure::invalid(
            "No preset follows these points without impossible values. Paste them as points.",
        ));
    }
    Ok((fits.into_iter().map(|fit| view(curve, fit)).collect(), notes))
}

/// The curve's own rounding, where that suits the points. Pasted ones bring theirs, unless they are as round.
fn decimals_for(points: &Points, curve: &Curve, is_pasted: bool) -> i32 {
    let own = curve.decimals.clamp(-15, 15);
    let holds = |value: &f64| {
        Arithmetic::Paper
            .equal(Arithmetic::Paper.round(*value, prumo_formula::Rounding::Nearest, own), *value)
    };
    let keeps_own = points.values.values().all(holds) && (own < 0 || !is_pasted);
    if keeps_own { own } else { decimals_of(&points.values) }
}

fn view(curve: &Curve, fit: Fit) -> FitView {
    let Fit { preset, parameters, average_error, worst_error, worst_level, curve: fitted } = fit;
    let change = |field: &str, input| Assignment { id: curve.id.to_string(), field: field.to_owned(), input };
    let mut changes: Vec<Assignment> =
        parameters.iter().map(|(name, value)| change(name, Input::Number(*value))).collect();
    let mut also = Vec::new();
    if fitted.levels() != curve.levels() {
        changes.push(change("start_level", Input::Number(fitted.start_level.into())));
        changes.push(change("end_level", Input::Number(fitted.end_level.into())));
        also.push(format!("sets the levels to {}–{}", fitted.start_level, fitted.end_level));
    }
    if fitted.cumulative != curve.cumulative {
        changes.push(change("cumulative", Input::Boolean(fitted.cumulative)));
        also.push(format!(
            "makes the values {}",
            if fitted.cumulative { "running totals" } else { "per level" }
        ));
    }
    if fitted.decimals != curve.decimals {
        changes.push(change("decimals", Input::Number(fitted.decimals.into())));
        also.push(format!("sets the decimals to {}", fitted.decimals));
    }
    for (field, side, bound) in
        [("clamp_min", "lowest", curve.clamp_min), ("clamp_max", "highest", curve.clamp_max)]
    {
        if bound.is_some() {
            changes.push(change(field, Input::Clear));
            also.push(format!("clears the {side} value"));
        }
    }
    if !curve.overrides.is_empty() {
        changes
            .extend(curve.overrides.keys().map(|level| change(&format!("overrides.{level}"), Input::Clear)));
        also.push(format!("resets {}", counted(curve.overrides.len(), "override")));
    }
    changes.push(change("preset", Input::Text(preset.name.to_owned())));
    let parameter = |(name, value): &(&str, f64)| FitParameter {
        name: (*name).to_owned(),
        label: settings::find(name).map_or(*name, |setting| setting.label).to_owned(),
        value: *value,
    };
    FitView {
        name: preset.name.to_owned(),
        preset: preset.label.to_owned(),
        parameters: parameters.iter().map(parameter).collect(),
        average_error,
        worst_error,
        worst_level,
        changes,
        also: (!also.is_empty()).then(|| format!("Applying a fit also {}.", also.join(", "))),
    }
}
