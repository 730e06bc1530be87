//! The ready-made shapes. A new one is a file here, and a line in `ALL`.

mod diminishing_returns;
mod exponential;
mod hard_cap;
mod linear;
mod piecewise;
mod power;
mod soft_cap;
mod tiered;

use super::{Curve, EXPRESSION, POINTS, SettingFault};

#[derive(Debug)]
pub struct Preset {
    pub name: &'static str,
    pub label: &'static str,
    pub help: &'static str,
    /// The settings that it reads.
    pub parameters: &'static [&'static str],
    /// `value` as a formula, for Explain and as a start for an expression. A test holds the two together.
    pub formula: &'static str,
    pub check: fn(&Curve) -> Result<(), SettingFault>,
    /// The value at a level, before clamps and rounding. It may be infinite, since a clamp may still hold it.
    pub value: fn(&Curve, f64) -> f64,
}

pub static ALL: &[Preset] = &[
    linear::PRESET,
    exponential::PRESET,
    power::PRESET,
    tiered::PRESET,
    soft_cap::PRESET,
    hard_cap::PRESET,
    diminishing_returns::PRESET,
    piecewise::PRESET,
];

pub fn find(name: &str) -> Option<&'static Preset> {
    ALL.iter().find(|preset| preset.name == name)
}

/// All that a curve's `preset` can be.
pub fn names() -> impl Iterator<Item = &'static str> {
    ALL.iter().map(|preset| preset.name).chain([EXPRESSION, POINTS])
}

fn geometric(curve: &Curve, level: f64) -> f64 {
    // 0 times an overflow is still 0.
    let grown = if curve.base == 0.0 { 0.0 } else { curve.base * libm::pow(curve.growth, level - 1.0) };
    grown + curve.offset
}
