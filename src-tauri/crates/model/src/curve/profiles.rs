//! Starting points by genre. Each has one set of parameters that suits every preset.

#[derive(Debug)]
pub struct Profile {
    pub name: &'static str,
    pub label: &'static str,
    pub help: &'static str,
    /// In the order of [`SETTINGS`].
    values: [f64; SETTINGS.len()],
}

#[rustfmt::skip]
const SETTINGS: [&str; 18] = [
    "end_level", "base", "growth", "step", "exponent", "tier_step", "tier_multiplier", "cap_value", "cap_strength",
    "plateau_start_level", "plateau_end_level", "plateau_factor",
    "xp_per_minute", "win_rate", "loss_share", "match_duration_minutes", "sessions_per_day", "start_level",
];

/// What a profile puts back to its default, so that nothing left over bends it.
pub(crate) const CLEARED: [&str; 8] = [
    "offset",
    "bonus_multiplier",
    "rate_mode",
    "minutes_per_day",
    "xp_cap_per_session",
    "xp_cap_per_day",
    "clamp_min",
    "clamp_max",
];

#[rustfmt::skip]
pub static ALL: &[Profile] = &[
    Profile {
        name: "rpg",
        label: "RPG",
        help: "50 levels in about 40 hours, 90 minutes a day.",
        values: [50., 100., 1.11, 110., 1.1, 10., 1.12, 5000., 0.5, 20., 30., 0.25, 62., 1., 0., 45., 2., 1.],
    },
    Profile {
        name: "idle",
        label: "Idle",
        help: "100 levels over about two months, running 8 hours a day.",
        values: [100., 100., 1.1, 1800., 1.75, 10., 1.08, 200_000., 0.4, 40., 55., 0.3, 450., 1., 0., 120., 4., 1.],
    },
    Profile {
        name: "roguelite",
        label: "Roguelite",
        help: "30 levels in about 20 hours of runs, most of them lost.",
        values: [30., 50., 1.16, 45., 1.05, 5., 1.08, 1400., 0.5, 12., 18., 0.3, 25., 0.3, 0.6, 25., 2., 1.],
    },
    Profile {
        name: "casual",
        label: "Casual",
        help: "40 levels in about five weeks of short daily play.",
        values: [40., 40., 1.1, 20., 0.85, 10., 1.1, 700., 0.6, 15., 25., 0.3, 20., 0.8, 0.5, 5., 5., 1.],
    },
];

impl Profile {
    pub(crate) fn settings(&self) -> impl Iterator<Item = (&'static str, f64)> {
        SETTINGS.into_iter().zip(self.values)
    }
}
