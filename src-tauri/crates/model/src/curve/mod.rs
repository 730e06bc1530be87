//! Curves: a value per level, and the time that those levels take.

mod functions;
mod pacing;
mod points;
pub mod presets;
pub mod profiles;
mod ranges;
mod reader;
pub mod settings;
mod shape;

pub(crate) use functions::{FUNCTIONS, Function};
pub use points::{Points, between, decimals_of};
pub use ranges::RateRange;
pub use reader::CurveReader;

use crate::fields::{choices, fields};
use crate::{Fields, Formula, Id};

pub const MAX_LEVELS: u32 = 1_000_000;

/// The `preset` of a curve whose values come from its `expression`.
pub const EXPRESSION: &str = "expression";
/// The `preset` of a curve whose values come from its `points`.
pub const POINTS: &str = "points";

choices! {
    pub enum RateMode {
        #[default]
        Fixed = "fixed",
        ByLevelRange = "by_level_range",
        Formula = "formula",
    }
}

fields! {
    pub struct Curve {
        name: String,
        position: f64,
        folder: String,
        label: String,
        note: String,
        /// A preset's name, [`EXPRESSION`] or [`POINTS`].
        preset: String = "exponential".to_owned(),
        expression: Option<Formula>,
        profile: String,
        start_level: u32 = 1,
        end_level: u32 = 100,
        decimals: i32,
        clamp_min: Option<f64>,
        clamp_max: Option<f64>,
        /// The value at a level is the total to reach it, not what it takes to leave it.
        cumulative: bool,

        base: f64 = 100.0,
        growth: f64 = 1.15,
        step: f64 = 50.0,
        exponent: f64 = 1.5,
        offset: f64,
        tier_step: f64 = 10.0,
        tier_multiplier: f64 = 1.25,
        cap_value: f64 = 5000.0,
        cap_strength: f64 = 0.5,
        plateau_start_level: f64 = 20.0,
        plateau_end_level: f64 = 30.0,
        plateau_factor: f64 = 0.25,

        rate_mode: RateMode,
        xp_per_minute: Option<f64>,
        rate_ranges: Vec<RateRange>,
        rate_formula: Option<Formula>,
        bonus_multiplier: f64 = 1.0,
        win_rate: f64 = 1.0,
        loss_share: f64,
        match_duration_minutes: Option<f64>,
        sessions_per_day: Option<f64>,
        minutes_per_day: Option<f64>,
        xp_cap_per_session: Option<f64>,
        xp_cap_per_day: Option<f64>,
        /// Its charts of time get a line for each of these, by how much they play.
        persona_table: Option<Id>,

        /// Shown on the overview.
        pinned: bool,
        /// Another curve, or a snapshot of this one, to compare with. Without one, `baseline_points` serve.
        baseline: Option<Id>,
        /// What an imported document held that Prumo has no setting for, to be written back on export.
        document: Fields,
        /// The row that it stands for in an Unreal CurveTable, where that differs from its name.
        source: String,
    }
    with {
        /// An expression's parameters beyond those of the presets.
        params: String,
        points: u32,
        overrides: u32,
        baseline_points: u32,
    }
}

/// The values that are kept for each level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Series {
    Value,
    /// XP to reach the level.
    Total,
    /// XP per minute, after bonuses and lost matches.
    Rate,
    /// Spent in the level.
    Minutes,
    MinutesTo,
    DaysTo,
}

impl Series {
    pub const ALL: [Self; 6] =
        [Self::Value, Self::Total, Self::Rate, Self::Minutes, Self::MinutesTo, Self::DaysTo];
}

/// A setting that cannot work, and why.
#[derive(Clone, Debug, PartialEq)]
pub struct SettingFault {
    pub setting: &'static str,
    pub cause: String,
}

impl SettingFault {
    fn unless(holds: bool, setting: &'static str, needs: &str) -> Result<(), Self> {
        if holds { Ok(()) } else { Err(Self { setting, cause: format!("{setting} must be {needs}.") }) }
    }
}

impl Curve {
    pub fn levels(&self) -> std::ops::RangeInclusive<u32> {
        self.start_level..=self.end_level
    }

    pub fn fault(&self) -> Option<SettingFault> {
        self.check_shape().and_then(|()| self.check_pacing()).err()
    }
}
