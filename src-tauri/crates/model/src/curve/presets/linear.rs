use super::Preset;

pub(super) const PRESET: Preset = Preset {
    name: "linear",
    label: "Linear",
    help: "Each level takes the same amount more than the last.",
    parameters: &["base", "step", "offset"],
    formula: "base + (level - 1) * step + offset",
    check: |_| Ok(()),
    value: |curve, level| curve.base + (level - 1.0) * curve.step + curve.offset,
};
