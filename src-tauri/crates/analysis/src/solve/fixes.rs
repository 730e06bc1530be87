//! The single changes that would each meet a target.

use prumo_model::{Project, Target};
use prumo_sim::Simulator;

use super::{Preferences, solve};
use crate::{Goal, Input, Variable, Verdict, Watch, judge, what_if};

/// The nearest inputs are tried; a target that reads whole tables has too many to list.
const INPUTS_TRIED: usize = 24;

#[derive(Clone, Debug)]
pub struct Fix {
    pub variable: Variable,
    pub new: f64,
    /// The target's value with this fix, if it is a number.
    pub result: Option<f64>,
    /// The names of the targets that hold now, and would not.
    pub breaks: Vec<String>,
    /// How many others it may move, which only a simulation can tell.
    pub unchecked: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Fixes {
    /// Those that break no other target come first, and a row's HP before its level.
    pub fixes: Vec<Fix>,
    pub out_of_reach: Vec<Input>,
}

/// `None` if it was stopped.
pub fn fixes(project: &Project, target: &Target, is_stopped: &(dyn Fn() -> bool + Sync)) -> Option<Fixes> {
    let goals = Goal::of_target(project, target);
    // A simulation for each fix would take too long, so a target that needs a new one goes unchecked.
    let project = &Simulator::vary(project, |simulator| simulator.only_recalls = true);
    let may_hold = |verdict: Verdict| verdict.is_met() || verdict.is_unsimulated();
    let holding: Vec<&Target> = project.targets().filter(|it| may_hold(judge(project, it))).collect();
    let mut found = Fixes::default();
    let variables = Variable::behind(project, target.id).into_iter();
    for variable in variables.filter(|it| matches!(it.input, Input::Number(_))).take(INPUTS_TRIED) {
        let variable = if variable.has_whole_column(project) { variable.kept_whole() } else { variable };
        let variables = std::slice::from_ref(&variable);
        let watch = Watch { is_stopped, ..Watch::default() };
        let solution = solve(project, variables, &goals, Preferences::default(), &watch);
        let fixed = what_if(project, variables, &solution.values)
            .filter(|it| solution.solved && !turns_negative(project, it, &variable.input));
        match fixed {
            _ if is_stopped() => return None,
            Some(_) if solution.values == [variable.start] => {}
            Some(fixed) => {
                let verdicts =
                    holding.iter().map(|it| (it, judge(&fixed, it))).filter(|(_, it)| !it.is_met());
                let (unchecked, broken): (Vec<_>, Vec<_>) = verdicts.partition(|(_, it)| it.is_unsimulated());
                found.fixes.push(Fix {
                    new: solution.values[0],
                    result: judge(&fixed, target).number(),
                    breaks: broken.into_iter().map(|(it, _)| it.name.clone()).collect(),
                    unchecked: unchecked.len(),
                    variable,
                });
            }
            None => found.out_of_reach.push(variable.input),
        }
    }
    let cells: Vec<_> = found
        .fixes
        .iter()
        .filter_map(|it| Some((it.variable.cell()?.0, it.variable.fineness(project))))
        .collect();
    let has_finer = |variable: &Variable| {
        let fineness = variable.fineness(project);
        variable.cell().is_some_and(|(row, _)| cells.iter().any(|other| other.0 == row && other.1 > fineness))
    };
    found.fixes.sort_by_cached_key(|fix| (fix.breaks.len(), has_finer(&fix.variable)));
    Some(found)
}

/// Whether a change to a curve's setting takes the curve under zero.
fn turns_negative(before: &Project, after: &Project, input: &Input) -> bool {
    let Input::Number(slot) = input else { return false };
    let is_negative = |project: &Project| {
        project
            .curve(slot.id)
            .is_some_and(|it| it.curve.levels().any(|level| it.value(level).is_ok_and(|value| value < 0.0)))
    };
    is_negative(after) && !is_negative(before)
}
