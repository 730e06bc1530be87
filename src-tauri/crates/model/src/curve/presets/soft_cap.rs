use super::{Preset, geometric};
use crate::curve::SettingFault;

pub(super) const PRESET: Preset = Preset {
    name: "softCap",
    label: "Soft cap",
    help: "Exponential, and slower above a cap.",
    parameters: &["base", "growth", "cap_value", "cap_strength", "offset"],
    formula: "uncapped = base * growth^(level - 1) + offset\nif(uncapped <= cap_value, uncapped, cap_value * (uncapped / cap_value)^(1 - cap_strength))",
    check: |curve| {
        SettingFault::unless(curve.growth > 0.0, "growth", "above 0")?;
        SettingFault::unless(curve.cap_value > 0.0, "cap_value", "above 0")?;
        SettingFault::unless(
            (0.0..=1.0).contains(&curve.cap_strength),
            "cap_strength",
            "from 0 (no cap) to 1 (a hard cap)",
        )
    },
    value: |curve, level| {
        let (uncapped, cap, kept) = (geometric(curve, level), curve.cap_value, 1.0 - curve.cap_strength);
        match uncapped {
            // The uncapped value can overflow long before the capped one does.
            f64::INFINITY => {
                cap * libm::exp(
                    kept * (libm::log(curve.base / cap) + (level - 1.0) * libm::log(curve.growth)),
                )
            }
            _ if uncapped > cap => cap * libm::pow(uncapped / cap, kept),
            _ => uncapped,
        }
    },
};
