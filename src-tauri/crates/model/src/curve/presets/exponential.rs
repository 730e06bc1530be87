use super::{Preset, geometric};
use crate::curve::SettingFault;

pub(super) const PRESET: Preset = Preset {
    name: "exponential",
    label: "Exponential",
    help: "Each level takes a share more than the last.",
    parameters: &["base", "growth", "offset"],
    formula: "base * growth^(level - 1) + offset",
    check: |curve| SettingFault::unless(curve.growth > 0.0, "growth", "above 0"),
    value: |curve, level| geometric(curve, level),
};
