//! One number's values as one or two inputs run through theirs.

use prumo_model::Project;

use crate::variable::in_digits;
use crate::{Goal, Variable, Verdict, Watch, what_if};

impl Variable {
    /// Its range where that has two ends, and otherwise half its size to each side.
    pub fn sweep_range(&self) -> (f64, f64) {
        let [low, high] = self.nudged(0.5);
        if (self.high - self.low).is_finite() { (self.low, self.high) } else { (low, high) }
    }

    /// Evenly spaced over its range, both ends included. A step can make them fewer.
    pub fn spread(&self, count: usize) -> Vec<f64> {
        let (low, high) = self.sweep_range();
        let value = |at: usize| {
            let share = at as f64 / (count.max(2) - 1) as f64;
            // To a thousandth of the spacing, which drops binary noise and endless thirds.
            let value = low * (1.0 - share) + high * share;
            let digits = libm::log10(value.abs() / ((high - low) / count as f64)).floor() + 4.0;
            if at == 0 || at + 1 == count {
                value
            } else if digits < 1.0 {
                0.0
            } else {
                in_digits(value, digits.min(15.0) as usize)
            }
        };
        let mut values: Vec<f64> = (0..count).map(|at| self.on_step(value(at))).collect();
        values.dedup();
        values
    }
}

/// Each combination of the axes' values with its verdict, the first axis changing fastest.
pub fn sweep(
    project: &Project,
    axes: &[(Variable, Vec<f64>)],
    goal: &Goal,
    watch: &Watch<[(Vec<f64>, Verdict)]>,
) -> Vec<(Vec<f64>, Verdict)> {
    let variables: Vec<Variable> = axes.iter().map(|(variable, _)| variable.clone().unrounded()).collect();
    let (count, mut points) = (axes.iter().map(|(_, values)| values.len()).product(), Vec::new());
    for mut rest in 0..count {
        let pick = |(_, values): &(Variable, Vec<f64>)| {
            let value = values[rest % values.len()];
            rest /= values.len();
            value
        };
        let values: Vec<f64> = axes.iter().map(pick).collect();
        let verdict =
            what_if(project, &variables, &values).map_or_else(Verdict::broken, |it| goal.glance(&it));
        if (watch.is_stopped)() {
            break;
        }
        points.push((values, verdict));
        (watch.report)(points.len() as f64 / count as f64, &points);
    }
    points
}
