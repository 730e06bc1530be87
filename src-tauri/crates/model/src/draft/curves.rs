//! The changes to a curve that take several edits.

use std::collections::BTreeMap;

use super::Draft;
use crate::curve::{EXPRESSION, MAX_LEVELS, POINTS, Points, RateMode, decimals_of, presets, profiles};
use crate::fields::{FieldError, HasFields, one_of, same_word};
use crate::{Curve, Id, Json, ModelError, Typing, json_number};

impl Draft<'_> {
    fn curve(&self, id: Id) -> Result<&Curve, ModelError> {
        self.content.curve(id).ok_or(ModelError::Missing(id))
    }

    fn not_one_of<'a>(
        &self,
        id: Id,
        field: &str,
        found: &str,
        names: impl Iterator<Item = &'a str>,
    ) -> ModelError {
        self.content.refusal(
            id,
            field,
            FieldError::Bad(format!("Expected {}, but found {found:?}.", one_of(names))),
        )
    }

    pub(super) fn enter_in_curve(
        &mut self,
        id: Id,
        field: &str,
        value: Json,
        typing: Typing,
    ) -> Result<(), ModelError> {
        let text = value.as_str().unwrap_or_default();
        let is_filled = !value.is_null() && value.as_array().is_none_or(|items| !items.is_empty());
        match field {
            "preset" => {
                let preset = presets::names().find(|name| same_word(name, text));
                let preset = preset.ok_or_else(|| self.not_one_of(id, field, text, presets::names()))?;
                return self.switch_preset(id, preset, typing != Typing::Script);
            }
            "cumulative" => return self.set_cumulative(id, value == true),
            "profile" if !text.is_empty() => return self.apply_profile(id, text),
            "expression" if is_filled => self.set(id, "preset", EXPRESSION)?,
            "rate_formula" if is_filled => self.set(id, "rate_mode", RateMode::Formula.name())?,
            "rate_ranges" if is_filled => self.set(id, "rate_mode", RateMode::ByLevelRange.name())?,
            "rate_mode" if text == RateMode::Formula.name() && self.curve(id)?.rate_formula.is_none() => {
                let rate = prumo_formula::number_text(self.curve(id)?.xp_per_minute.unwrap_or(100.0));
                self.set(id, "rate_formula", rate)?;
            }
            "end_level"
                if value.as_u64() >= Some(u64::from(self.curve(id)?.start_level) + u64::from(MAX_LEVELS)) =>
            {
                let cause = "A curve is limited to 1,000,000 levels.".to_owned();
                return Err(self.content.refusal(id, field, FieldError::Bad(cause)));
            }
            _ => {}
        }
        self.set(id, field, value)
    }

    /// A new expression or list of points starts from the curve as it is.
    fn switch_preset(&mut self, id: Id, preset: &str, mends: bool) -> Result<(), ModelError> {
        let curve = self.curve(id)?;
        match (preset, presets::find(&curve.preset)) {
            (EXPRESSION, old) if curve.expression.is_none() => {
                self.set(id, "expression", old.unwrap_or(&presets::ALL[0]).formula)?;
            }
            (POINTS, _) if curve.points.is_empty() => {
                // Points are clamped and rounded, so an override that this would move stays one.
                let mut overrides = BTreeMap::clone(&curve.overrides);
                overrides.retain(|_, value| curve.finish(*value, self.content.arithmetic()) != Ok(*value));
                self.set_levels(id, "points", &self.present_values(id))?;
                self.set_levels(id, "overrides", &overrides)?;
            }
            _ => {}
        }
        self.set(id, "preset", preset)?;
        match presets::find(preset).filter(|_| mends) {
            Some(preset) => preset.parameters.iter().try_for_each(|_| self.mend_parameter(id, preset)),
            None => Ok(()),
        }
    }

    /// Gives the first parameter that a preset cannot use a value that it can.
    fn mend_parameter(&mut self, id: Id, preset: &presets::Preset) -> Result<(), ModelError> {
        let curve = self.curve(id)?;
        let Err(fault) = (preset.check)(curve) else { return Ok(()) };
        let (start, span) =
            (f64::from(curve.start_level), f64::from(curve.end_level.saturating_sub(curve.start_level)));
        let level_at = |share: f64| (start + span * share).round();
        let value = match fault.setting {
            "cap_value" => {
                let value = self.base.curve(id).and_then(|before| before.value(level_at(0.7) as u32).ok());
                value.filter(|value| *value > 0.0).map(json_number)
            }
            "plateau_start_level" => Some(json_number(level_at(0.4))),
            "plateau_end_level" => Some(json_number(level_at(0.6).max(curve.plateau_start_level))),
            _ => None,
        };
        let value = value.or_else(|| Curve::default().value(fault.setting));
        self.set(id, fault.setting, value)
    }

    fn apply_profile(&mut self, id: Id, name: &str) -> Result<(), ModelError> {
        let profile = profiles::ALL.iter().find(|profile| same_word(profile.name, name));
        let profile = profile
            .ok_or_else(|| self.not_one_of(id, "profile", name, profiles::ALL.iter().map(|it| it.name)))?;
        self.set_cumulative(id, false)?;
        profiles::CLEARED.into_iter().try_for_each(|field| self.set(id, field, Json::Null))?;
        profile.settings().try_for_each(|(field, number)| self.set(id, field, json_number(number)))?;
        self.set(id, "profile", profile.name)
    }

    /// Kept baseline points are stored in the form of the curve's own values, so they are converted to go on
    /// meaning what they did.
    pub fn set_cumulative(&mut self, id: Id, cumulative: bool) -> Result<(), ModelError> {
        let curve = self.curve(id)?;
        if curve.cumulative != cumulative {
            let baseline =
                Points { values: BTreeMap::clone(&curve.baseline_points), cumulative: curve.cumulative };
            let total_at =
                |level| self.base.curve(id).and_then(|it| it.total(level).ok()).unwrap_or_default();
            self.set_levels(id, "baseline_points", &baseline.converted(cumulative, total_at).values)?;
        }
        self.set(id, "cumulative", cumulative)
    }

    /// The values that a curve had when the draft began.
    pub fn present_values(&self, id: Id) -> BTreeMap<u32, f64> {
        let Some(reader) = self.base.curve(id).filter(|reader| reader.curve.check_shape().is_ok()) else {
            return BTreeMap::new();
        };
        reader.curve.levels().filter_map(|level| Some((level, reader.value(level).ok()?))).collect()
    }

    /// Replaces a curve's `points`, `overrides` or `baseline_points`.
    pub fn set_levels(&mut self, id: Id, list: &str, values: &BTreeMap<u32, f64>) -> Result<(), ModelError> {
        let curve = self.curve(id)?;
        let old = match list {
            "points" => &curve.points,
            "overrides" => &curve.overrides,
            _ => &curve.baseline_points,
        };
        let gone: Vec<u32> = old.keys().copied().filter(|level| !values.contains_key(level)).collect();
        gone.into_iter().try_for_each(|level| self.set(id, &format!("{list}.{level}"), Json::Null))?;
        values
            .iter()
            .try_for_each(|(level, value)| self.set(id, &format!("{list}.{level}"), json_number(*value)))
    }

    /// Makes a curve one of typed-in points, with the levels and the decimals that those have.
    pub fn set_points(&mut self, id: Id, points: &BTreeMap<u32, f64>) -> Result<(), ModelError> {
        self.set_levels(id, "points", points)?;
        let (Some(first), Some(last)) = (points.keys().next(), points.keys().next_back()) else {
            return Ok(());
        };
        self.set(id, "decimals", decimals_of(points))?;
        self.set(id, "start_level", *first)?;
        self.set(id, "end_level", *last)?;
        self.set(id, "preset", POINTS)
    }
}
