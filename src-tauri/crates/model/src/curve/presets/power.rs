use super::Preset;
use crate::curve::SettingFault;

pub(super) const PRESET: Preset = Preset {
    name: "power",
    label: "Power",
    help: "Grows with a power of the level: faster than linear, gentler than exponential.",
    parameters: &["base", "exponent", "offset"],
    formula: "base * level^exponent + offset",
    check: |curve| {
        SettingFault::unless(
            curve.exponent >= 0.0 || curve.start_level > 0,
            "exponent",
            "0 or more for a curve that starts at level 0",
        )
    },
    value: |curve, level| curve.base * libm::pow(level, curve.exponent) + curve.offset,
};
