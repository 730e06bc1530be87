use crate::Slider;

/// The power of ten at or under a number. It is read from text, so that 0.001 is exactly what 0.001 reads as.
fn decade(number: f64) -> f64 {
    format!("1e{}", number.log10().floor()).parse().unwrap_or(1.0)
}

/// A slider of a few hundred round steps, stretched to hold the value.
pub(super) fn between(min: f64, max: f64, step: Option<f64>, value: f64) -> Option<Slider> {
    let step = step.unwrap_or_else(|| decade((max - min) / 100.0));
    let (min, max) = (if value < min { (value / step).floor() * step } else { min }, max.max(value));
    (min < max && (max - min).is_finite() && step > 0.0).then_some(Slider { min, max, step })
}

/// From 0 to a round number a few times the value. `usual` stands in for a value that is 0 or small.
pub(super) fn around(value: f64, usual: f64, can_be_negative: bool) -> Option<Slider> {
    let reach = Some(value.abs().max(usual.abs()) * 2.0).filter(|reach| *reach > 0.0).unwrap_or(100.0);
    let end =
        [1.0, 2.0, 5.0, 10.0].into_iter().map(|times| times * decade(reach)).find(|end| *end >= reach)?;
    between(if can_be_negative || value < 0.0 { -end } else { 0.0 }, end, None, value)
}
