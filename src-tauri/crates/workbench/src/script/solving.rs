use std::collections::HashMap;

use prumo_analysis::{Goal, Input, Preferences, Verdict};
use prumo_formula::decimal_text;
use prumo_model::{Project, Slot, Typing};
use prumo_present::show::shown;
use prumo_present::tuning::{changes, sentences};

use super::varying;
use crate::api::{Failure, Shown, SolveAim, SolveChange, Status};
use crate::{Answer, Workbench};

#[derive(Clone, Debug)]
pub struct Solve {
    /// Each is `REF` or `REF=LO..HI[:STEP]`. A column's cells move each on its own.
    pub vary: Vec<String>,
    /// Columns whose cells move by one factor, which the range is then of.
    pub scale: Vec<String>,
    /// Each is `FORMULA = N`.
    pub goals: Vec<String>,
    /// The names of the stored targets that count.
    pub targets: Vec<String>,
    /// The names of targets to bring to their playtest data.
    pub fitted: Vec<String>,
    pub change: SolveChange,
    pub aim: SolveAim,
    /// Stores the answer, if it meets every goal.
    pub apply: bool,
}

#[derive(Clone, Debug)]
pub struct Solved {
    pub solved: bool,
    /// Its simulated goals held on fresh seeds too.
    pub is_confirmed: bool,
    /// Each REF as it was written, with its old value and its new one.
    pub values: Vec<(String, f64, f64)>,
    pub goals: Vec<SolvedGoal>,
    /// What stands in the way, in sentences.
    pub obstacles: Vec<String>,
    pub trials: usize,
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct SolvedGoal {
    pub name: String,
    pub before: Shown,
    pub value: Shown,
    pub min: Option<f64>,
    pub max: Option<f64>,
    pub status: Status,
    /// Of 95%, if it is simulated.
    pub interval: Option<(f64, f64)>,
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

/// With none of any sort, every stored target.
fn goals(project: &Project, Solve { goals, targets, fitted, .. }: &Solve) -> Answer<Vec<Goal>> {
    let mut stored = targets.iter().map(|name| varying::target(project, name)).collect::<Answer<Vec<_>>>()?;
    if goals.is_empty() && targets.is_empty() && fitted.is_empty() {
        stored.extend(project.targets());
    }
    let stored = stored.into_iter().flat_map(|target| Goal::of_target(project, target)).map(Ok);
    let fitted = fitted.iter().map(|name| Ok(Goal::of_playtests(project, varying::target(project, name)?)?));
    match goals
        .iter()
        .map(|text| goal(project, text))
        .chain(stored)
        .chain(fitted)
        .collect::<Answer<Vec<_>>>()?
    {
        all if all.is_empty() => {
            Err(Failure::invalid("The project has no targets. Add one, or give a --goal."))
        }
        all => Ok(all),
    }
}

impl Workbench {
    pub fn solve(&self, request: &Solve) -> Answer<Solved> {
        let state = self.state()?;
        let project = &*state.project;
        let (mut variables, mut written) = (Vec::new(), Vec::new());
        let each_row = request.vary.iter().map(|text| (text, true));
        for (text, each_row) in each_row.chain(request.scale.iter().map(|text| (text, false))) {
            let (reference, limited) = varying::read(project, text)?;
            if !each_row && matches!(limited.input, Input::Number(_)) {
                return Err(Failure::invalid(format!("{reference} is not a column. Give it to --vary.")));
            }
            written.extend(project.slot(reference).ok().map(|slot| (slot, reference)));
            variables.extend(limited.variables(project, each_row)?);
        }
        let goals = goals(project, request)?;
        let preferences = Preferences { change: request.change, aim_at: request.aim };
        let (solution, _) = self.search(&state, (&variables, &goals), preferences, |_, solution| solution)?;

        let changed: HashMap<Slot, f64> = changes(project, &variables, &solution).collect();
        let (mut values, mut assignments) = (Vec::new(), Vec::new());
        for (variable, slot) in
            variables.iter().flat_map(|it| it.slots(project).into_iter().map(move |slot| (it, slot)))
        {
            let as_written = written.iter().find(|(it, _)| *it == slot).map(|(_, text)| (*text).to_owned());
            let reference = as_written.unwrap_or_else(|| project.reference(slot.id, &slot.field));
            let (old, new) = (project.number_in(&slot).unwrap_or(variable.start), changed.get(&slot));
            assignments.extend(new.map(|new| format!("{reference}={}", decimal_text(*new))));
            values.push((reference, old, new.copied().unwrap_or(old)));
        }
        let stores = request.apply && solution.solved && !assignments.is_empty();
        let warnings = if stores { self.set_references(&assignments)? } else { Vec::new() };
        let view = |(goal, verdict): (&Goal, &Verdict)| SolvedGoal {
            name: goal.name.clone(),
            before: shown(project, &goal.judge(project).value),
            value: shown(project, &verdict.value),
            min: goal.band.min,
            max: goal.band.max,
            status: verdict.status,
            interval: verdict.interval,
        };
        Ok(Solved {
            solved: solution.solved,
            is_confirmed: solution.is_confirmed,
            values,
            goals: goals.iter().zip(&solution.verdicts).map(view).collect(),
            obstacles: sentences(project, (&variables, &goals), &solution, Typing::Script),
            trials: solution.trials,
            warnings,
        })
    }
}
