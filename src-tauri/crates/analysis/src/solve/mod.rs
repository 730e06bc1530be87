//! Finds the value of one input that meets goals.
//!
//! Curves are rounded and formulas floor, so slopes are of no use. It samples outward from the present value,
//! and then halves the intervals in which a goal is crossed or the distance to the goals is least.

mod fixes;
mod goal;
mod search;
mod variable;

use prumo_formula::parse_decimal;
use prumo_model::Project;

pub use fixes::{Fix, Fixes, fixes};
pub use goal::Goal;
use search::{Sample, Search};
pub use variable::Variable;

use crate::Verdict;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cancelled;

#[derive(Clone, Debug)]
pub struct Solution {
    /// Every goal is met. Otherwise `value` is the nearest that was found.
    pub solved: bool,
    pub value: f64,
    /// One for each goal, at `value`.
    pub verdicts: Vec<Verdict>,
}

pub fn solve(
    project: &Project,
    variable: &Variable,
    goals: &[Goal],
    is_cancelled: &dyn Fn() -> bool,
) -> Result<Solution, Cancelled> {
    let mut search = Search::new(project, variable, goals, is_cancelled);
    let best = search.run()?;
    let best = tidy(&mut search, best)?;
    Ok(Solution { solved: best.is_met(), value: best.input, verdicts: best.verdicts })
}

/// The value with the fewest digits that is as good, since a designer will read it and keep it.
fn tidy(search: &mut Search<'_>, best: Sample) -> Result<Sample, Cancelled> {
    for digits in 0..15 {
        let Some(short) = parse_decimal(&format!("{:.digits$e}", best.input), 0) else { continue };
        let sample = search.sample(short)?;
        if search.is_as_good(&sample, &best) {
            return Ok(sample);
        }
    }
    Ok(best)
}
