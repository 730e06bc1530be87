//! Whether two versions' simulated results differ by more than chance would make them.
//!
//! Both are run again in batches, each batch with the same random numbers on both sides. The luck that they share
//! then cancels, so a difference shows that is far smaller than either side's own interval.

use prumo_formula::Error;
use prumo_model::{Outcome, Project};
use prumo_sim::Lab;

/// Together they are as long as one run of each side.
const BATCHES: u64 = 10;
/// Student's t for 95%, with 9 degrees of freedom.
const T: f64 = 2.262_157;

/// A version, and the formula as it is there.
pub type Measure<'a> = (&'a Project, &'a dyn Fn(&Project) -> Outcome);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Noise {
    /// A difference within this is to be expected by chance, 19 times in 20.
    pub margin: f64,
    pub explains_it: bool,
}

/// Judges a `difference` that was seen between the new side and the old. It is real if it is beyond the margin, and
/// the batches, whose random numbers are their own, show it again.
pub fn paired_noise(old: Measure<'_>, new: Measure<'_>, difference: f64) -> Result<Noise, Error> {
    let value = |(project, formula): Measure<'_>, batch: u64| {
        let project = Lab::vary(project, |lab| {
            (lab.effort.runs, lab.effort.reseed) = (1.0 / BATCHES as f64, batch);
        });
        formula(&project)?.number().ok_or_else(|| Error::new("This is not a number."))
    };
    let differences = (1..=BATCHES).map(|batch| Ok(value(new, batch)? - value(old, batch)?));
    let (differences, count) = (differences.collect::<Result<Vec<f64>, Error>>()?, BATCHES as f64);
    let mean = differences.iter().sum::<f64>() / count;
    let variance = differences.iter().map(|it| (it - mean) * (it - mean)).sum::<f64>() / (count - 1.0);
    let margin = T * (variance / count).sqrt();
    let is_real = difference * mean > 0.0 && difference.abs().min(mean.abs()) > margin;
    Ok(Noise { margin, explains_it: !is_real })
}
