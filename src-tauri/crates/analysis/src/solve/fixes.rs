//! The single changes that would each meet a target.

use prumo_model::{Project, Slot, Target};

use super::{Cancelled, Goal, Variable, solve};
use crate::{Status, judge};

/// The nearest inputs are tried; a target that reads whole tables has too many to list.
const INPUTS_TRIED: usize = 24;

#[derive(Clone, Debug)]
pub struct Fix {
    pub slot: Slot,
    pub old: f64,
    pub new: f64,
    /// The target's value with this fix, if it is a number.
    pub result: Option<f64>,
    /// The names of the targets that hold now, and would not.
    pub breaks: Vec<String>,
}

#[derive(Clone, Debug, Default)]
pub struct Fixes {
    /// Those that break no other target come first.
    pub fixes: Vec<Fix>,
    pub out_of_reach: Vec<Slot>,
}

pub fn fixes(
    project: &Project,
    target: &Target,
    is_cancelled: &dyn Fn() -> bool,
) -> Result<Fixes, Cancelled> {
    let goals = [Goal::of_target(project, target)];
    let holding: Vec<&Target> =
        project.targets().filter(|it| judge(project, it).status == Status::Met).collect();
    let mut inputs = project.inputs(target.id);
    inputs.truncate(INPUTS_TRIED);
    let mut found = Fixes::default();
    for mut variable in inputs.into_iter().filter_map(|slot| Variable::new(project, slot)) {
        // No designer wants a price or a base turned negative unasked.
        if variable.start > 0.0 {
            variable.low = variable.low.max(0.0);
        }
        let solution = solve(project, &variable, &goals, is_cancelled)?;
        let fixed = variable
            .what_if(project, solution.value)
            .filter(|it| solution.solved && !turns_negative(project, it, &variable));
        match fixed {
            Some(_) if solution.value == variable.start => {}
            Some(fixed) => found.fixes.push(Fix {
                old: variable.start,
                new: solution.value,
                result: solution.verdicts[0].number(),
                breaks: holding
                    .iter()
                    .filter(|it| judge(&fixed, it).status != Status::Met)
                    .map(|it| it.name.clone())
                    .collect(),
                slot: variable.slot,
            }),
            None => found.out_of_reach.push(variable.slot),
        }
    }
    found.fixes.sort_by_key(|fix| fix.breaks.len());
    Ok(found)
}

/// Whether a change to a curve's setting takes the curve under zero.
fn turns_negative(before: &Project, after: &Project, variable: &Variable) -> bool {
    let is_negative = |project: &Project| {
        project
            .curve(variable.slot.id)
            .is_some_and(|it| it.curve.levels().any(|level| it.value(level).is_ok_and(|value| value < 0.0)))
    };
    is_negative(after) && !is_negative(before)
}
