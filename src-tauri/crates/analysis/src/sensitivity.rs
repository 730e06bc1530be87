//! What moves a target: each input that it depends on, a little lower and a little higher.

use prumo_formula::{Arithmetic, Value};
use prumo_model::{Project, Target};
use prumo_sim::Simulator;

use crate::{Goal, Input, Variable, Verdict, Watch, what_if};

/// Each input is moved by this share of its size.
const NUDGE: f64 = 0.1;
/// The share of a scenario's runs that a rough measure uses.
const ROUGH: f64 = 0.25;
/// The most rows of a target that are followed.
const ROWS: usize = 200;
const SIMULATED_ROWS: usize = 4;
/// The nearest single numbers, and the nearest columns.
const TRIED_OF_EACH: usize = 40;

#[derive(Clone, Debug)]
pub struct Influence {
    pub variable: Variable,
    /// The input lower and higher, each with the target's value there, if it has one.
    pub ends: [(f64, Option<f64>); 2],
    /// How far apart the target's values are.
    pub swing: f64,
}

#[derive(Clone, Debug, Default)]
pub struct Sensitivity {
    /// For a target on every row: how many rows' mean is followed.
    pub rows: usize,
    /// From as many runs as the influences.
    pub value: Option<f64>,
    /// The strongest first.
    pub influences: Vec<Influence>,
    /// How many inputs were not tried.
    pub left_out: usize,
}

/// A condition counts as 1 or 0.
pub fn as_number(verdict: &Verdict) -> Option<f64> {
    match verdict.value.as_ref().ok()? {
        Value::Boolean(truth) => Some(f64::from(*truth)),
        other => other.number(),
    }
}

fn swing(ends: [(f64, Option<f64>); 2], now: Option<f64>) -> f64 {
    let values = || ends.iter().filter_map(|(_, value)| *value).chain(now);
    let extremes = values().reduce(f64::max).zip(values().reduce(f64::min));
    extremes.map_or(0.0, |(high, low)| Arithmetic::Paper.add(high, -low))
}

pub fn sensitivity(project: &Project, target: &Target, watch: &Watch<Sensitivity>) -> Sensitivity {
    let rows = Goal::of_target(project, target);
    let most = if rows.iter().take(1).any(|goal| goal.is_simulated(project)) { SIMULATED_ROWS } else { ROWS };
    let followed = rows.len().min(most);
    // From the middle of equal stretches: the first row is often too weak to follow anything.
    let goals: Vec<&Goal> =
        (0..followed).map(|at| &rows[(2 * at + 1) * rows.len() / (2 * followed)]).collect();
    let measure = |project: &Project| {
        Some(
            goals.iter().map(|goal| as_number(&goal.estimate(project))).sum::<Option<f64>>()?
                / followed as f64,
        )
    };
    let all = Variable::behind(project, target.id);
    let of_kind = |is_column| all.iter().filter(move |it| matches!(it.input, Input::Column(_)) == is_column);
    let tried: Vec<&Variable> =
        [false, true].into_iter().flat_map(|it| of_kind(it).take(TRIED_OF_EACH)).collect();
    // With the same seeds, a part of the runs tells a difference well enough.
    let project = &Simulator::vary(project, |simulator| simulator.effort.runs *= ROUGH);
    let value = measure(project);
    let mut found = Sensitivity { rows: followed, value, influences: Vec::new(), left_out: all.len() };
    for &variable in &tried {
        let exact = [variable.clone().unrounded()];
        let at = |input: f64| measure(&what_if(project, &exact, &[input])?);
        let mut ends = variable.nudged(NUDGE).map(|input| (input, at(input)));
        // A tenth of a small whole number is often rounded away.
        let is_whole = variable.start.fract() == 0.0 && variable.start.abs() > 1.0;
        let wider = variable.clone().kept_whole().nudged(NUDGE);
        if swing(ends, value) == 0.0 && is_whole && wider[1] > ends[1].0 {
            ends = wider.map(|input| (input, at(input)));
        }
        if (watch.is_stopped)() {
            break;
        }
        let swing = swing(ends, value);
        // Among equals the nearer input stays ahead, whatever the last bits say.
        let place = found.influences.partition_point(|it| it.swing >= swing * (1.0 - 1e-9));
        found.influences.insert(place, Influence { variable: variable.clone(), ends, swing });
        found.left_out -= 1;
        (watch.report)(found.influences.len() as f64 / tried.len() as f64, &found);
    }
    found
}
