use super::{Preset, geometric};
use crate::curve::SettingFault;

pub(super) const PRESET: Preset = Preset {
    name: "hardCap",
    label: "Hard cap",
    help: "Exponential, and level from a cap on.",
    parameters: &["base", "growth", "cap_value", "offset"],
    formula: "min(base * growth^(level - 1) + offset, cap_value)",
    check: |curve| {
        SettingFault::unless(curve.growth > 0.0, "growth", "above 0")?;
        SettingFault::unless(curve.cap_value > 0.0, "cap_value", "above 0")
    },
    value: |curve, level| geometric(curve, level).min(curve.cap_value),
};
