use prumo_analysis::{Goal, Status, Variable};
use prumo_formula::decimal_text;
use prumo_model::{Project, Typing};

use super::changing::split;
use crate::api::{Failure, Shown};
use crate::show::shown;
use crate::{Answer, Workbench};

#[derive(Clone, Debug)]
pub struct Solve {
    /// Each is `REF` or `REF=LO..HI`.
    pub vary: Vec<String>,
    /// Each is `FORMULA = N`. Without any, the stored targets.
    pub goals: Vec<String>,
    /// Stores the answer, if it meets every goal.
    pub apply: bool,
}

#[derive(Clone, Debug)]
pub struct Solved {
    pub solved: bool,
    /// Each REF as it was written, with its old value and its new one.
    pub values: Vec<(String, f64, f64)>,
    pub goals: Vec<SolvedGoal>,
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct SolvedGoal {
    pub name: String,
    pub value: Shown,
    pub min: Option<f64>,
    pub max: Option<f64>,
    pub is_met: bool,
}

fn variable<'a>(project: &Project, vary: &'a str) -> Answer<(&'a str, Variable)> {
    let (reference, range) = split(vary);
    let variable = Variable::new(project, project.slot(reference)?);
    let mut variable = variable.ok_or_else(|| {
        Failure::invalid(format!("{reference} is not a typed-in number, so it cannot vary."))
    })?;
    if let Some(range) = range {
        let number = |text| Typing::Script.number(text, false);
        let ends = range
            .split_once("..")
            .and_then(|(low, high)| number(low).zip(number(high)))
            .filter(|(low, high)| low <= high);
        let advice = || {
            Failure::invalid(format!(
                "{range} is not a range. Write LO..HI with the lower end first, as in 1..1.5."
            ))
        };
        (variable.low, variable.high) = ends.ok_or_else(advice)?;
    }
    Ok((reference.trim(), variable))
}

fn goal(project: &Project, goal: &str) -> Answer<Goal> {
    let parts = goal.rsplit_once('=').filter(|(formula, _)| !formula.ends_with(['<', '>', '!']));
    let parts = parts.and_then(|(formula, value)| {
        Some((formula.trim_end_matches('='), Typing::Script.number(value, false)?))
    });
    let (formula, value) =
        parts.ok_or_else(|| Failure::invalid(format!("{goal} is not a goal. Write FORMULA = NUMBER.")))?;
    Ok(Goal::equal_to(project, formula, value)?)
}

impl Workbench {
    pub fn solve(&self, Solve { vary, goals, apply }: &Solve) -> Answer<Solved> {
        let project = &self.snapshot()?.project;
        let [vary] = vary.as_slice() else {
            return Err(Failure::invalid("solve varies one value at a time. Give --vary once."));
        };
        let (reference, variable) = variable(project, vary)?;
        let goals: Vec<Goal> = match goals.is_empty() {
            true => project.targets().map(|target| Goal::of_target(project, target)).collect(),
            false => goals.iter().map(|text| goal(project, text)).collect::<Answer<_>>()?,
        };
        if goals.is_empty() {
            return Err(Failure::invalid("The project has no targets. Add one, or give a --goal."));
        }
        let solution = prumo_analysis::solve(project, &variable, &goals, &|| false)?;
        let warnings = match *apply && solution.solved {
            true => self.set_references(&[format!("{reference}={}", decimal_text(solution.value))])?,
            false => Vec::new(),
        };
        let goals = goals.into_iter().zip(&solution.verdicts).map(|(goal, verdict)| SolvedGoal {
            name: goal.name,
            value: shown(project, &verdict.value),
            min: goal.band.min,
            max: goal.band.max,
            is_met: verdict.status == Status::Met,
        });
        let values = vec![(reference.to_owned(), variable.start, solution.value)];
        Ok(Solved { solved: solution.solved, values, goals: goals.collect(), warnings })
    }
}
