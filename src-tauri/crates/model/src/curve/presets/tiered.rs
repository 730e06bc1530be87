use prumo_formula::{Arithmetic, Rounding};

use super::Preset;
use crate::curve::SettingFault;

pub(super) const PRESET: Preset = Preset {
    name: "tiered",
    label: "Tiered",
    help: "Linear, with a jump every few levels.",
    parameters: &["base", "step", "tier_step", "tier_multiplier", "offset"],
    formula: "tier = floor((level - 1) / tier_step)\n(base + (level - 1) * step) * tier_multiplier^tier + offset",
    check: |curve| {
        SettingFault::unless(curve.tier_step > 0.0, "tier_step", "above 0")?;
        SettingFault::unless(curve.tier_multiplier > 0.0, "tier_multiplier", "above 0")
    },
    value: |curve, level| {
        let tier = Arithmetic::Paper.round((level - 1.0) / curve.tier_step, Rounding::Down, 0);
        (curve.base + (level - 1.0) * curve.step) * libm::pow(curve.tier_multiplier, tier) + curve.offset
    },
};
