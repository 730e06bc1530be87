//! A class's curves: its XP by RPG Maker's formula, and each stat by its value at every level.

use std::collections::BTreeMap;

use prumo_model::curve::{EXPRESSION, POINTS};
use prumo_model::{Curve, Draft, Id, Json, ModelError};

/// The parts of `expParams`, each with the editor's range.
pub(super) const XP_PARAMETERS: [(&str, i32, i32); 4] =
    [("basis", 10, 50), ("extra", 0, 40), ("acceleration_a", 10, 50), ("acceleration_b", 10, 50)];

const XP: &str = "basis * (level - 1)^(0.9 + acceleration_a / 250) * level * (level + 1) \
                  / (6 + level^2 / 50 / acceleration_b) + (level - 1) * extra";

/// `None` unless it is a list of numbers.
pub(super) fn numbers(list: &Json) -> Option<Vec<f64>> {
    list.as_array()?.iter().map(Json::as_f64).collect()
}

pub(super) fn last_level(class: &Json) -> usize {
    class["params"][0].as_array().map_or(99, |levels| levels.len().max(2) - 1)
}

pub(super) fn store_xp(
    draft: &mut Draft<'_>,
    id: Id,
    is_new: bool,
    values: &[f64],
    class: &Json,
) -> Result<(), ModelError> {
    for ((name, ..), value) in XP_PARAMETERS.iter().zip(values) {
        draft.set(id, &format!("params.{name}"), *value)?;
    }
    if is_new {
        draft.set(id, "preset", EXPRESSION)?;
        draft.set(id, "expression", XP)?;
        draft.set(id, "cumulative", true)?;
        draft.set(id, "end_level", last_level(class))?;
    }
    Ok(())
}

/// A curve that the designer has given a formula keeps it.
pub(super) fn store_stat(
    draft: &mut Draft<'_>,
    id: Id,
    is_new: bool,
    values: &[f64],
) -> Result<(), ModelError> {
    if !is_new && draft.content().curve(id).is_some_and(|curve| curve.preset != POINTS) {
        return Ok(());
    }
    // There is no level 0.
    let points: BTreeMap<u32, f64> = (0..).zip(values.iter().copied()).skip(1).collect();
    draft.set_points(id, &points)
}

/// Whether the four parameters say all there is to say about a curve's values.
pub(super) fn follows_xp_formula(curve: &Curve) -> bool {
    let is_plain = curve.overrides.is_empty() && curve.clamp_min.is_none() && curve.clamp_max.is_none();
    let has_formula = curve.preset == EXPRESSION && curve.expression.as_ref().is_some_and(|it| it.text == XP);
    is_plain && has_formula && curve.cumulative && curve.decimals == 0
}
