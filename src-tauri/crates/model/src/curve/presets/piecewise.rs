use super::Preset;
use crate::curve::SettingFault;

pub(super) const PRESET: Preset = Preset {
    name: "piecewise",
    label: "Piecewise",
    help: "Linear, with a flatter stretch in the middle.",
    parameters: &["base", "step", "plateau_start_level", "plateau_end_level", "plateau_factor", "offset"],
    formula: "flat = clamp(level, plateau_start_level, plateau_end_level) - clamp(1, plateau_start_level, plateau_end_level)\nbase + (level - 1 - flat) * step + flat * step * plateau_factor + offset",
    check: |curve| {
        SettingFault::unless(
            curve.plateau_start_level.fract() == 0.0,
            "plateau_start_level",
            "a whole number",
        )?;
        SettingFault::unless(curve.plateau_end_level.fract() == 0.0, "plateau_end_level", "a whole number")?;
        SettingFault::unless(
            curve.plateau_end_level >= curve.plateau_start_level,
            "plateau_end_level",
            "at least plateau_start_level",
        )
    },
    value: |curve, level| {
        let within = |level: f64| level.max(curve.plateau_start_level).min(curve.plateau_end_level);
        let flat = within(level) - within(1.0);
        curve.base
            + (level - 1.0 - flat) * curve.step
            + flat * curve.step * curve.plateau_factor
            + curve.offset
    },
};
