//! A curve's numeric settings, as forms, formulas and the solver see them.

use super::Curve;
use crate::fields::{HasFields, same_word};
use crate::json_number;

#[derive(Debug)]
pub struct Setting {
    /// Its field, and its name in a formula.
    pub name: &'static str,
    pub label: &'static str,
    pub help: &'static str,
    pub group: Group,
    pub scale: Scale,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    /// The presets' parameters.
    Shape,
    Levels,
    Pacing,
}

/// The values that make sense for a setting.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scale {
    /// Of any size, so its slider is fitted around its value.
    Amount,
    /// Usually from, to, in steps of.
    Between(f64, f64, f64),
    /// From 0 to 1, shown as a percentage.
    Share,
    /// A whole number within the curve's levels.
    Level,
    Whole,
    /// Optional, and typed rather than dragged.
    Bound,
}

const fn setting(
    name: &'static str,
    label: &'static str,
    help: &'static str,
    group: Group,
    scale: Scale,
) -> Setting {
    Setting { name, label, help, group, scale }
}

#[rustfmt::skip]
pub static ALL: &[Setting] = &[
    setting("base", "Base", "The value at level 1.", Group::Shape, Scale::Amount),
    setting("growth", "Growth", "What each level is multiplied by: 1.15 is 15% more.", Group::Shape, Scale::Between(1.0, 1.5, 0.001)),
    setting("step", "Step", "What each level adds.", Group::Shape, Scale::Amount),
    setting("exponent", "Exponent", "1 is a straight line, 2 a square.", Group::Shape, Scale::Between(0.0, 4.0, 0.01)),
    setting("offset", "Offset", "Added to every level.", Group::Shape, Scale::Amount),
    setting("tier_step", "Levels per tier", "", Group::Shape, Scale::Level),
    setting("tier_multiplier", "Tier multiplier", "The jump at each new tier.", Group::Shape, Scale::Between(1.0, 3.0, 0.01)),
    setting("cap_value", "Cap", "", Group::Shape, Scale::Amount),
    setting("cap_strength", "Cap strength", "0% is no cap, and 100% a hard one.", Group::Shape, Scale::Share),
    setting("plateau_start_level", "Plateau from level", "", Group::Shape, Scale::Level),
    setting("plateau_end_level", "Plateau to level", "", Group::Shape, Scale::Level),
    setting("plateau_factor", "Step on the plateau", "As a share of the usual step.", Group::Shape, Scale::Share),
    setting("start_level", "First level", "", Group::Levels, Scale::Whole),
    setting("end_level", "Last level", "", Group::Levels, Scale::Whole),
    setting("decimals", "Decimals", "Places to round to. −1 rounds to tens.", Group::Levels, Scale::Whole),
    setting("clamp_min", "Lowest value", "", Group::Levels, Scale::Bound),
    setting("clamp_max", "Highest value", "", Group::Levels, Scale::Bound),
    setting("xp_per_minute", "XP per minute", "Before the bonus and lost matches. 0 means never.", Group::Pacing, Scale::Amount),
    setting("bonus_multiplier", "Bonus multiplier", "Boosters and events: 2 is double XP.", Group::Pacing, Scale::Between(0.0, 3.0, 0.05)),
    setting("win_rate", "Win rate", "", Group::Pacing, Scale::Share),
    setting("loss_share", "XP for a lost match", "As a share of a win's.", Group::Pacing, Scale::Share),
    setting("match_duration_minutes", "Minutes per match", "", Group::Pacing, Scale::Bound),
    setting("sessions_per_day", "Sessions per day", "Each is one match long.", Group::Pacing, Scale::Bound),
    setting("minutes_per_day", "Minutes per day", "Takes the place of sessions × match length.", Group::Pacing, Scale::Bound),
    setting("xp_cap_per_session", "XP cap per session", "", Group::Pacing, Scale::Bound),
    setting("xp_cap_per_day", "XP cap per day", "", Group::Pacing, Scale::Bound),
];

/// `tierStep` finds `tier_step` too, as the expressions of xpBalance documents write it.
pub fn find(name: &str) -> Option<&'static Setting> {
    ALL.iter()
        .find(|setting| setting.name == name)
        .or_else(|| ALL.iter().find(|setting| same_word(setting.name, name)))
}

impl Curve {
    /// A numeric setting by its field.
    pub fn number(&self, field: &str) -> Option<f64> {
        self.value(field)?.as_f64()
    }

    /// Sets a numeric setting of a copy that is no part of a project, as fitting does. Says whether it fits.
    pub fn set_number(&mut self, field: &str, number: f64) -> bool {
        number.is_finite() && self.set(field, &json_number(number)).is_ok()
    }
}
