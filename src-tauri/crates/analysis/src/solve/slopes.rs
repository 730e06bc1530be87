//! How each goal follows each variable. Formulas floor, so a slope is taken over a wide step.

use std::rc::Rc;

use nalgebra::{DMatrix, DVector};

use super::trials::{Trial, Trials, Tried};

/// The usual width of a probe: a tenth of the variable.
pub(super) const PROBE: f64 = 0.1;
/// A goal that grows by more than e to this power over a probe is too curved for it.
const VIOLENT: f64 = 2.0;

/// A row for each goal and a column for each variable, both in places on their rulers.
#[derive(Clone)]
pub(super) struct Slopes(pub DMatrix<f64>);

/// Slopes take a trial for each variable, and planning takes the cube of their number.
pub(super) const MOST_VARIABLES: usize = 300;

impl Slopes {
    /// Around an answer. Where trials are costly, those that led to it will do. `None` if there are too many.
    pub fn near(trials: &mut Trials, answer: &Rc<Trial>, width: f64) -> Tried<Option<Self>> {
        if trials.rulers.len() <= MOST_VARIABLES && (trials.slopes.is_none() || !trials.is_costly) {
            trials.slopes = Some(Self::measure(trials, answer, width)?);
        }
        Ok(trials.slopes.clone())
    }

    pub fn measure(trials: &mut Trials, here: &Rc<Trial>, width: f64) -> Tried<Self> {
        let mut slopes = Self(DMatrix::zeros(trials.aims.len(), trials.rulers.len()));
        for variable in 0..trials.rulers.len() {
            let mut ends = probe(trials, here, variable, width, !trials.is_costly)?;
            if ends.iter().any(|end| is_violent(trials, here, end)) {
                ends = probe(trials, here, variable, width / 5.0, true)?;
            }
            slopes.fill(trials, here, variable, &ends);
        }
        // On a plateau, look further.
        for wider in [4.0 * PROBE, 16.0 * PROBE] {
            for variable in 0..trials.rulers.len() {
                let is_flat = |goal: usize| slopes.0.row(goal).iter().all(|slope| *slope == 0.0);
                if trials
                    .live(here)
                    .any(|(goal, _, it)| !it.is_met() && it.number().is_some() && is_flat(goal))
                {
                    let ends = probe(trials, here, variable, wider, true)?;
                    slopes.fill(trials, here, variable, &ends);
                }
            }
        }
        Ok(slopes)
    }

    /// Sets the slopes of a variable that are still 0.
    fn fill(&mut self, trials: &Trials, here: &Trial, variable: usize, ends: &[Rc<Trial>; 2]) {
        for (goal, aim) in trials.aims.iter().enumerate() {
            let point = |it: &Trial| {
                Some((trials.rulers[variable].place(it.values[variable]), aim.place(&it.verdicts[goal])?))
            };
            let [low, high] = ends.each_ref().map(|end| point(end).or_else(|| point(here)));
            let slope = low.zip(high).map(|(low, high)| (high.1 - low.1) / (high.0 - low.0));
            if let (0.0, Some(slope)) = (self.0[(goal, variable)], slope.filter(|slope| slope.is_finite())) {
                self.0[(goal, variable)] = slope;
            }
        }
    }

    /// Broyden's update: corrects the slopes along a step by what it did. A short step says little.
    pub fn learn(&mut self, trials: &Trials, from: &Trial, to: &Trial, width: f64) {
        let step = DVector::from_vec(trials.moves(from, to));
        let length = step.norm_squared() + (width / 5.0).powi(2);
        for (goal, aim) in trials.aims.iter().enumerate() {
            let Some((from, to)) = aim.place(&from.verdicts[goal]).zip(aim.place(&to.verdicts[goal])) else {
                continue;
            };
            let mut row = self.0.row_mut(goal);
            let surprise = to - from - row.tr_dot(&step);
            row += step.transpose() * (surprise / length);
        }
    }
}

/// The trials below and above. Without `both`, one of them is `here`.
fn probe(
    trials: &mut Trials,
    here: &Rc<Trial>,
    variable: usize,
    width: f64,
    both: bool,
) -> Tried<[Rc<Trial>; 2]> {
    let (ruler, limits) = (trials.rulers[variable], &trials.task.variables[variable]);
    let step = limits.step.unwrap_or(0.0);
    if !limits.is_in_range(here.values[variable]) {
        // The nearest that it can go is the end of its range.
        let mut values = here.values.clone();
        values[variable] = limits.on_step(values[variable]);
        return Ok([Rc::clone(here), trials.at(&values)?]);
    }
    let mut toward = |sign: f64| {
        let mut values = here.values.clone();
        let by = ruler.value(ruler.place(values[variable]) + sign * width) - values[variable];
        values[variable] += sign * by.abs().max(step);
        trials.at(&values)
    };
    let high = toward(1.0)?;
    let is_enough = !both && high.values != here.values;
    Ok([if is_enough { Rc::clone(here) } else { toward(-1.0)? }, high])
}

fn is_violent(trials: &Trials, here: &Trial, end: &Trial) -> bool {
    let leap = |(goal, aim, verdict): (usize, &super::aim::Aim, _)| {
        Some((aim.place(&end.verdicts[goal])? - aim.place(verdict)?).abs() * aim.ruler.unit)
    };
    end.gaps() > here.gaps() || trials.live(here).filter_map(leap).any(|leap| leap > VIOLENT)
}
