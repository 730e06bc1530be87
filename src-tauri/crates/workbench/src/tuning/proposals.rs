//! A solve's answer, with all that a designer needs to accept it or not.

use prumo_analysis::{AimAt, Change, Goal, Preferences, Solution, Variable, Watch, solve, what_if};
use prumo_model::{Project, Slot};

use super::tunables::assignment;
use super::{overlays, sentences};
use crate::api::{Failure, Proposal, Propose, ProposedValue, SoFar, SolveAim, SolveChange};
use crate::targets::{views, views_in};
use crate::{Answer, Workbench};
use prumo_present::show::require;

const SHOWN_SO_FAR: usize = 8;

impl Workbench {
    pub fn propose(&self, request: Propose) -> Answer<Proposal> {
        let Propose { vary, targets, fitted, change, aim } = request;
        let snapshot = self.snapshot()?;
        let project = &*snapshot.project;
        let (mut variables, mut goals) = (Vec::new(), Vec::new());
        for vary in &vary {
            variables.extend(vary.limited(project, self.typing())?.variables(project, vary.each_row)?);
        }
        for id in &targets {
            let target = require(id, |id| project.target(id))?;
            match fitted.contains(id) {
                true => goals.push(Goal::of_playtests(project, target)?),
                false => goals.extend(Goal::of_target(project, target)),
            }
        }
        vet(project, &variables, &goals)?;

        let so_far = |best: &Solution| {
            let values = changes(project, &variables, best).take(SHOWN_SO_FAR).map(|it| value(project, &it));
            let met = best.verdicts.iter().filter(|it| it.is_met()).count() as u32;
            Some(SoFar::Solve { met, goals: goals.len() as u32, values: values.collect() })
        };
        let work = |project: &Project, watch: &Watch<Solution>| {
            let solution = solve(project, &variables, &goals, preferences(change, aim), watch);
            let changed: Vec<(Slot, f64)> = changes(project, &variables, &solution).collect();
            let after = what_if(project, &variables, &solution.values).unwrap_or_else(|| project.clone());
            let before = views_in(&snapshot, project);
            let supposed = snapshot.followed_by(after.into(), snapshot.revision);
            Proposal {
                revision: snapshot.revision,
                solved: solution.solved,
                is_confirmed: solution.is_confirmed,
                is_stopped: false,
                values: changed.iter().map(|it| value(project, it)).collect(),
                before,
                after: views(&supposed),
                obstacles: sentences(project, (&variables, &goals), &solution, self.typing()),
                overlays: overlays::between([project, &supposed.project], &changed),
                changes: changed.into_iter().map(assignment).collect(),
                trials: solution.trials as u32,
            }
        };
        let (proposal, is_stopped) = self.as_job(&snapshot, so_far, work)?;
        Ok(Proposal { is_stopped: is_stopped && !proposal.solved, ..proposal })
    }
}

pub(crate) fn preferences(change: SolveChange, aim: SolveAim) -> Preferences {
    Preferences {
        change: match change {
            SolveChange::Smallest => Change::Smallest,
            SolveChange::Fewest => Change::Fewest,
        },
        aim_at: match aim {
            SolveAim::Middle => AimAt::Middle,
            SolveAim::Inside => AimAt::Inside,
        },
    }
}

/// Refuses a solve that has nothing to do, or that would move one number in two ways.
pub(crate) fn vet(project: &Project, variables: &[Variable], goals: &[Goal]) -> Answer<()> {
    if variables.is_empty() || goals.is_empty() {
        return Err(Failure::invalid("Choose at least one number that may move, and one target."));
    }
    let mut seen = std::collections::HashSet::new();
    let mut slots = variables.iter().flat_map(|variable| variable.slots(project));
    match slots.find(|slot| !seen.insert(slot.clone())) {
        Some(twice) => Err(Failure::invalid(format!(
            "{} is among the inputs twice. Take one off.",
            project.reference(twice.id, &twice.field)
        ))),
        None => Ok(()),
    }
}

pub(crate) fn changes<'a>(
    project: &'a Project,
    variables: &'a [Variable],
    solution: &'a Solution,
) -> impl Iterator<Item = (Slot, f64)> + 'a {
    variables.iter().zip(&solution.values).flat_map(|(variable, value)| variable.changes(project, *value))
}

fn value(project: &Project, (slot, new): &(Slot, f64)) -> ProposedValue {
    let label = project.reference(slot.id, &slot.field);
    let old = project.number_in(slot).or_else(|| project.evaluate(&label).ok()?.number());
    ProposedValue { percent: project.is_percent(slot.id, &slot.field), old, new: *new, label }
}
