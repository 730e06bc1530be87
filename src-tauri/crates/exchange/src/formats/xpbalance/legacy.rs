//! The presets as GDD Manager's engine computes them, as ordinary expressions.

use prumo_formula::number_text;
use prumo_model::Curve;

use super::fields::word;
use crate::Notes;

pub(super) const NOTE: &str = "Presets were read as the xpBalance format documents them. GDD Manager computes \
    other values from the same settings: for those, take the legacy reading.";

pub(super) fn formula(preset: &str) -> Option<&'static str> {
    Some(match preset {
        "linear" => "base + growth * level + offset",
        "exponential" => "base * level^growth + offset",
        "tiered" => "(base + growth * level) * tier_multiplier^floor((level - 1) / tier_step) + offset",
        "softCap" => "cap_value * (1 - exp(-cap_strength * (base * level^growth + offset) / cap_value))",
        "hardCap" => "min(cap_value, base * level^growth + offset)",
        "diminishingReturns" => "offset + cap_value * level / (level + max(1, base + 10 * growth))",
        "piecewise" => {
            "rise = base * min(level, plateau_start_level)^growth + offset\n\
             beyond = level - plateau_start_level\n\
             if(beyond <= 0, rise, rise + base * (beyond + 1)^max(0.1, growth * plateau_factor))"
        }
        _ => return None,
    })
}

/// That engine forces parameters into range. Doing so once, here, keeps the formula readable.
pub(super) fn force_into_range(curve: &mut Curve, formula: &str, notes: &mut Notes) {
    type Force = fn(f64) -> f64;
    let forces: [(&str, Force); 6] = [
        ("tier_step", |it| it.floor().max(1.0)),
        ("tier_multiplier", |it| if it == 0.0 { 1.0 } else { it.max(0.01) }),
        ("cap_value", |it| it.max(1.0)),
        ("cap_strength", |it| it.max(0.0001)),
        ("plateau_start_level", |it| it.floor().max(1.0)),
        ("plateau_factor", |it| if it == 0.0 { 0.4 } else { it.clamp(0.01, 1.0) }),
    ];
    for (setting, force) in forces.into_iter().filter(|(setting, _)| formula.contains(setting)) {
        let given = curve.number(setting).unwrap_or_default();
        if force(given) != given && curve.set_number(setting, force(given)) {
            let (word, given, forced) = (word(setting), number_text(given), number_text(force(given)));
            notes.push(format!("{}: {word} is {given}, which GDD Manager takes as {forced}.", curve.name));
        }
    }
}
