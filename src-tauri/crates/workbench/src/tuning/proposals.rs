//! A solve's answer, with all that a designer needs to accept it or not.

use prumo_analysis::{Goal, Preferences, Solution, Variable, solve, what_if};
use prumo_model::{Project, Slot, TimeUnit};
use prumo_present::show::require;
use prumo_present::tuning::{
    ProposedValue, Vary, assignment, changes, overlays, proposed_value, rigid_curve, sentences, vet,
};
use prumo_present::{Assignment, Picture, TargetView};
use serde::Serialize;
use ts_rs::TS;

use super::SoFar;
use crate::api::{SolveAim, SolveChange};
use crate::session::ProjectState;
use crate::targets::{views, views_in};
use crate::{Answer, Workbench};

const SHOWN_SO_FAR: usize = 8;

#[derive(Clone, Debug, Serialize, TS)]
pub struct Proposal {
    pub revision: u32,
    /// Every target that counts is surely met. Otherwise this is the nearest result.
    pub solved: bool,
    /// Its simulated targets held on fresh seeds too.
    pub is_confirmed: bool,
    pub is_stopped: bool,
    /// Give these to `set` to accept it.
    pub changes: Vec<Assignment>,
    pub values: Vec<ProposedValue>,
    /// Every target, without the changes and with them. A stop can leave some stale.
    pub before: Vec<TargetView>,
    pub after: Vec<TargetView>,
    /// What stands in the way, in sentences.
    pub obstacles: Vec<String>,
    /// The id of a curve whose preset cannot meet its milestones, with their unit.
    pub rigid_curve: Option<(String, TimeUnit)>,
    pub overlays: Vec<Picture>,
}

impl Workbench {
    /// `targets` are those that count, and those of them in `fitted` aim at their playtest data, not at their
    /// bands.
    pub fn propose(
        &self,
        vary: Vec<Vary>,
        targets: Vec<String>,
        fitted: Vec<String>,
        change: SolveChange,
        aim: SolveAim,
    ) -> Answer<Proposal> {
        let state = self.state()?;
        let project = &*state.project;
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
        let work = |project: &Project, solution: Solution| {
            let changed: Vec<(Slot, f64)> = changes(project, &variables, &solution).collect();
            let after = what_if(project, &variables, &solution.values).unwrap_or_else(|| project.clone());
            let before = views_in(&state, project);
            let supposed = state.followed_by(after.into(), state.revision);
            Proposal {
                revision: state.revision,
                solved: solution.solved,
                is_confirmed: solution.is_confirmed,
                is_stopped: false,
                values: changed.iter().map(|it| proposed_value(self.words(), project, it)).collect(),
                before,
                after: views(&supposed),
                obstacles: sentences(project, (&variables, &goals), &solution, self.typing()),
                rigid_curve: rigid_curve(project, (&variables, &goals), &solution)
                    .map(|it| (it.0.to_string(), it.1)),
                overlays: overlays(self.words(), [project, &supposed.project], &changed),
                changes: changed.into_iter().map(assignment).collect(),
            }
        };
        let (proposal, is_stopped) =
            self.search(&state, (&variables, &goals), Preferences { change, aim_at: aim }, work)?;
        Ok(Proposal { is_stopped: is_stopped && !proposal.solved, ..proposal })
    }

    /// Solves as a job, and says whether it was stopped. What `finish` simulates stops with the job too.
    pub(crate) fn search<T>(
        &self,
        state: &ProjectState,
        (variables, goals): (&[Variable], &[Goal]),
        preferences: Preferences,
        finish: impl FnOnce(&Project, Solution) -> T,
    ) -> Answer<(T, bool)> {
        let project = &*state.project;
        vet(project, variables, goals)?;

        let so_far = |best: &Solution| {
            let values = changes(project, variables, best)
                .take(SHOWN_SO_FAR)
                .map(|it| proposed_value(self.words(), project, &it));
            let met = best.verdicts.iter().filter(|it| it.is_met()).count() as u32;
            Some(SoFar::Solve { met, goals: goals.len() as u32, values: values.collect() })
        };
        self.as_job(state, so_far, |project, watch| {
            finish(project, solve(project, variables, goals, preferences, watch))
        })
    }
}
