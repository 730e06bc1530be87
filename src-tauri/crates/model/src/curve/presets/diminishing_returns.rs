use super::Preset;
use crate::curve::SettingFault;

pub(super) const PRESET: Preset = Preset {
    name: "diminishingReturns",
    label: "Diminishing returns",
    help: "Rises fast, then closes in on a cap.",
    parameters: &["base", "growth", "cap_value", "offset"],
    formula: "base + (cap_value - base) * (1 - growth^(1 - level)) + offset",
    check: |curve| {
        SettingFault::unless(curve.growth > 0.0, "growth", "above 0")?;
        SettingFault::unless(curve.cap_value > 0.0, "cap_value", "above 0")
    },
    value: |curve, level| {
        curve.base
            + (curve.cap_value - curve.base) * (1.0 - libm::pow(curve.growth, 1.0 - level))
            + curve.offset
    },
};
