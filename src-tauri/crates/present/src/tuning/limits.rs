//! The range and the step that are typed for an input, as the solver and a sweep each take them.

use prumo_analysis::{Input, Variable};
use prumo_model::{Project, Typing};

use super::sweeps::MOST_POINTS;
use super::tunables::{input_label, is_percent};
use crate::{Answer, Failure};

/// An input with its range and its step as typed. An empty one is left to the project.
#[derive(Clone)]
pub struct Limited<'a> {
    pub input: Input,
    pub low: &'a str,
    pub high: &'a str,
    pub step: &'a str,
    pub typing: Typing,
}

struct Limits {
    low: Option<f64>,
    high: Option<f64>,
    step: Option<f64>,
}

impl Limited<'_> {
    /// For the solver: one variable; or, with `each_row`, one for each cell of a column.
    pub fn variables(&self, project: &Project, each_row: bool) -> Answer<Vec<Variable>> {
        let variables = match self.input {
            Input::Column(column) if each_row => Variable::cells(project, column),
            _ => Variable::new(project, self.input.clone()).into_iter().collect(),
        };
        let first = variables.first().ok_or_else(|| self.not_a_number(project))?;
        let Limits { low, high, step } = self.read(project, first)?;
        // A step, or an end with a fraction, asks for more than whole numbers. A factor's are not of its cells.
        let has_fractions = step.is_some() || [low, high].iter().flatten().any(|end| end.fract() != 0.0);
        let is_factor = matches!(first.input, Input::Column(_));
        let stays_whole = (is_factor || !has_fractions) && first.has_whole_column(project);
        let limit = |variable: Variable| {
            let mut variable = if stays_whole { variable.kept_whole() } else { variable };
            if self.typing != Typing::Script {
                variable = variable.kept_positive();
            }
            variable.step = step.or(variable.step);
            (variable.low, variable.high) = (low.unwrap_or(variable.low), high.unwrap_or(variable.high));
            self.check(project, &variable).map(|()| variable)
        };
        variables.into_iter().map(limit).collect()
    }

    /// For a sweep: the variable and its values. They follow the step if one is typed, unless `is_counted`.
    pub fn axis(&self, project: &Project, count: usize, is_counted: bool) -> Answer<(Variable, Vec<f64>)> {
        let mut variable =
            Variable::new(project, self.input.clone()).ok_or_else(|| self.not_a_number(project))?;
        let Limits { low, high, step } = self.read(project, &variable)?;
        let (usual_low, usual_high) = variable.sweep_range();
        // One typed end may lie beyond the usual range, which then moves along with it.
        let width = usual_high - usual_low;
        variable.low = match (low, high) {
            (None, Some(high)) if high <= usual_low => {
                (high - width).max(if high > 0.0 { 0.0 } else { f64::MIN })
            }
            _ => low.unwrap_or(usual_low),
        };
        variable.high =
            high.unwrap_or(if variable.low >= usual_high { variable.low + width } else { usual_high });
        let is_whole = variable.step.is_some();
        variable.step = step.or(variable.step);
        let follows_step = step.is_some() && !is_counted;
        // Steps count from a typed lower end, unless the input cannot hold that. Otherwise they are multiples.
        let counts_from_low = follows_step && low.is_some_and(|low| !is_whole || low.fract() == 0.0);
        if !counts_from_low || variable.low > variable.high {
            self.check(project, &variable)?;
        }
        if follows_step && !counts_from_low {
            variable.low = variable.on_step(variable.low);
        }
        // One more than is allowed, so that too many are refused and not cut off.
        let values: Vec<f64> = match follows_step {
            true => variable.steps().take(MOST_POINTS + 1).collect(),
            false if (2..=MOST_POINTS).contains(&count) => variable.spread(count),
            false => return Err(super::sweeps::wrong_count()),
        };
        if follows_step && values.len() < 2 {
            return Err(self.refusal(project, "Its step is larger than its range."));
        }
        Ok((variable, values))
    }

    fn read(&self, project: &Project, variable: &Variable) -> Answer<Limits> {
        let read = |text: &str| match self.typing.number(text, is_percent(project, &variable.input)) {
            None if !text.trim().is_empty() => {
                Err(self.refusal(project, &format!("{text} is not a number.")))
            }
            number => Ok(number),
        };
        let (low, high, step) = (read(self.low)?, read(self.high)?, read(self.step)?);
        match step {
            Some(step) if step <= 0.0 => Err(self.refusal(project, "The step must be above 0.")),
            Some(step) if variable.step.is_some() && step.fract() != 0.0 => {
                Err(self.refusal(project, "It takes whole numbers, so its step must be one."))
            }
            _ => Ok(Limits { low, high, step }),
        }
    }

    fn check(&self, project: &Project, variable: &Variable) -> Answer<()> {
        if variable.low > variable.high {
            return Err(self.refusal(project, "That is not a range: its lower end must come first."));
        }
        if !variable.has_values() {
            return Err(self.refusal(project, "Its range holds no multiple of its step."));
        }
        Ok(())
    }

    fn refusal(&self, project: &Project, cause: &str) -> Failure {
        Failure::invalid(cause).within(input_label(project, &self.input))
    }

    fn not_a_number(&self, project: &Project) -> Failure {
        let label = input_label(project, &self.input);
        Failure::invalid(format!("{label} is not a typed-in number, so it cannot vary."))
    }
}
