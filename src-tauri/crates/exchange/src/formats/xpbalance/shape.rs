//! How a curve's values are said in a document, so that other tools get the same ones.

use prumo_formula::{Arithmetic, Rounding, decimal_text};
use prumo_model::curve::{EXPRESSION, presets};
use prumo_model::{Content, Curve, Json};

use super::fields::PRESETS;
use super::{expression, extension};

/// The most levels that are spelled out one by one.
const MOST_LEVELS: usize = 1000;
/// Terms are summed in groups, as parsers limit how deep a sum can be.
const GROUP: usize = 32;

pub(super) struct Shape {
    /// `None` for a preset.
    pub expression: Option<String>,
    /// It is not how Prumo itself holds the curve.
    pub is_stand_in: bool,
}

pub(super) fn of(
    curve: &Curve,
    content: &Content,
    values: &[(u32, f64)],
    warnings: &mut Vec<String>,
) -> Shape {
    let own = curve.expression.as_ref().filter(|_| curve.preset == EXPRESSION).map(|it| it.text.as_str());
    let is_common_preset = PRESETS.contains(&curve.preset.as_str());
    let formula = own.or_else(|| presets::find(&curve.preset).map(|preset| preset.formula));
    let stands_alone = own.is_none() || extension::needs(curve, content).is_empty();
    let is_complete = formula.is_some() && stands_alone && curve.overrides.is_empty();

    if !is_complete && values.len() <= MOST_LEVELS {
        warnings.push(
            "Other tools get each level's value as a fixed number, which the parameters do not move."
                .to_owned(),
        );
        if let Some((level, _)) =
            values.iter().find(|(level, it)| curve.overrides.contains_key(level) && !survives(curve, *it))
        {
            warnings.push(format!("Other tools will round or clamp the override at level {level}."));
        }
        return Shape { expression: Some(spelled_out(values)), is_stand_in: true };
    }
    if !is_complete {
        warnings.push(
            "Other tools will get other values: typed-in levels, and names from the project, \
            are written for them only in curves of up to 1,000 levels."
                .to_owned(),
        );
    }
    let Some(formula) = formula.filter(|_| !is_common_preset) else {
        return Shape { expression: None, is_stand_in: !is_complete };
    };
    let imported = curve.document.get("expression").and_then(Json::as_str);
    let text = match imported.filter(|text| expression::to_formula(text) == formula) {
        Some(text) => text.to_owned(),
        None => {
            let text = expression::from_formula(formula, curve);
            if !expression::is_common(&text, curve) {
                warnings.push(
                    "The expression goes beyond plain arithmetic, so other tools may not read it.".to_owned(),
                );
            }
            text
        }
    };
    let is_stand_in = !is_complete || own.is_none() || expression::to_formula(&text) != formula;
    Shape { expression: Some(text), is_stand_in }
}

fn survives(curve: &Curve, value: f64) -> bool {
    curve.clamp_min.is_none_or(|min| min <= value)
        && curve.clamp_max.is_none_or(|max| value <= max)
        && Arithmetic::Paper.round(value, Rounding::Nearest, curve.decimals) == value
}

/// `max(0, 1 - abs(level - 7))` is 1 at level 7 and 0 at any other, and needs no `if`.
fn spelled_out(values: &[(u32, f64)]) -> String {
    let term =
        |(level, value): &(u32, f64)| format!("{} * max(0, 1 - abs(level - {level}))", decimal_text(*value));
    let group =
        |values: &[(u32, f64)]| format!("({})", values.iter().map(term).collect::<Vec<_>>().join(" + "));
    values.chunks(GROUP).map(group).collect::<Vec<_>>().join(" + ")
}
