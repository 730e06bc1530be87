//! The document's words for a curve's settings. Both directions read these lists.

use prumo_model::curve::presets;

pub(super) const LEVELS: &[&str] = &["start_level", "end_level", "decimals", "clamp_min", "clamp_max"];

/// In `params`.
pub(super) const PARAMETERS: &[&str] = &[
    "base",
    "growth",
    "offset",
    "tier_step",
    "tier_multiplier",
    "cap_value",
    "cap_strength",
    "plateau_start_level",
    "plateau_factor",
    "step",
    "plateau_end_level",
    "exponent",
];

/// In `simulationInput`.
pub(super) const PACING: &[&str] =
    &["xp_per_minute", "win_rate", "bonus_multiplier", "match_duration_minutes", "sessions_per_day"];

/// The presets that other tools know.
pub(super) const PRESETS: &[&str] =
    &["linear", "exponential", "tiered", "softCap", "hardCap", "diminishingReturns", "piecewise"];

/// `tier_step` is `tierStep` in a document.
pub(super) fn word(setting: &str) -> String {
    let mut parts = setting.split('_');
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |word, part| {
        let (initial, rest) = part.split_at_checked(1).unwrap_or(("", part));
        word + &initial.to_uppercase() + rest
    })
}

pub(super) fn preset_names() -> Vec<&'static str> {
    presets::ALL.iter().map(|preset| preset.name).collect()
}
