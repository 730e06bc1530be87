//! Whether two versions' simulated results differ by more than chance would make them.

use prumo_formula::{Error, Value};
use prumo_model::{Outcome, Project};
use prumo_sim::Simulator;

/// A version, and the formula as it is there.
pub type Measure<'a> = (&'a Project, &'a dyn Fn(&Project) -> Outcome);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Noise {
    /// How far the difference could be off, 19 times in 20. It is infinite where an end is open.
    pub margin: f64,
    pub explains_it: bool,
}

/// The difference is one formula, so the luck that both versions share cancels in each batch. A change can then show
/// that is far smaller than either side's own interval.
pub fn paired_noise(old: Measure<'_>, new: Measure<'_>) -> Result<Noise, Error> {
    let number = |value: Outcome| value?.number().ok_or_else(|| Error::new("This is not a number."));
    let measured = Simulator::measure_across([old.0, new.0], &|[before, after]| {
        Ok(Value::Number(number(new.1(after))? - number(old.1(before))?))
    });
    let difference = number(measured.value)?;
    let (low, high) = measured.noise.unwrap_or((difference, difference));
    Ok(Noise { margin: (high - difference).max(difference - low), explains_it: low <= 0.0 && 0.0 <= high })
}
