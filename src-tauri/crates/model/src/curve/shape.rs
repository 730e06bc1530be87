//! From a curve's settings to its value at a level.

use prumo_formula::{Arithmetic, Error, Rounding, number_text};

use super::{Curve, EXPRESSION, MAX_LEVELS, POINTS, SettingFault, presets};
use crate::fields::one_of;

impl Curve {
    pub(crate) fn check_shape(&self) -> Result<(), SettingFault> {
        let need = SettingFault::unless;
        need(self.end_level >= self.start_level, "end_level", &format!("{} or more", self.start_level))?;
        let limit = "less than 1,000,000 above start_level: a curve is limited to that many levels";
        need(
            self.end_level - self.start_level < MAX_LEVELS && self.end_level < u32::MAX,
            "end_level",
            limit,
        )?;
        need((-15..=15).contains(&self.decimals), "decimals", "from -15 to 15")?;
        if let (Some(min), Some(max)) = (self.clamp_min, self.clamp_max) {
            need(min <= max, "clamp_max", &format!("at least clamp_min, which is {}", number_text(min)))?;
        }
        match (self.preset.as_str(), presets::find(&self.preset)) {
            (_, Some(preset)) => (preset.check)(self),
            (EXPRESSION, _) => need(self.expression.is_some(), "expression", "filled in"),
            (POINTS, _) => need(!self.points.is_empty(), "preset", "another one, until points are typed in"),
            _ => need(false, "preset", &one_of(presets::names())),
        }
    }

    /// A typed-in point, or the straight line between the two around the level.
    pub(crate) fn between_points(&self, level: u32) -> Result<f64, Error> {
        super::points::between(&self.points, level).ok_or_else(|| {
            Error::new("This level lies outside the typed-in points. Type its value, or shorten the curve.")
        })
    }

    /// Clamps, then rounds, and never rounds out of the bounds.
    pub fn finish(&self, raw: f64, arithmetic: Arithmetic) -> Result<f64, Error> {
        let (min, max) =
            (self.clamp_min.unwrap_or(f64::NEG_INFINITY), self.clamp_max.unwrap_or(f64::INFINITY));
        let clamped = raw.max(min).min(max);
        if raw.is_nan() || !clamped.is_finite() {
            return Err(Error::new(
                "Overflow: the value is too large from this level on (beyond 1.8e308). Lower the growth or the last level.",
            ));
        }
        let rounded = [Rounding::Nearest, Rounding::Down, Rounding::Up]
            .into_iter()
            .map(|rounding| arithmetic.round(clamped, rounding, self.decimals))
            .find(|rounded| (min..=max).contains(rounded));
        Ok(rounded.unwrap_or(clamped) + 0.0)
    }
}
