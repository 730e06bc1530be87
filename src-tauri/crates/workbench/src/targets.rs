//! Targets and milestones.

use prumo_model::{self as model, Project, Target};
use prumo_present::show::require;
use prumo_present::targets::target_view;
use prumo_present::{Assignment, Failure, Nothing, TargetView, TimeUnit};
use prumo_sim::Simulator;

use crate::api::{Edited, Outline};
use crate::editing::Done;
use crate::session::ProjectState;
use crate::{Answer, Workbench};

/// Waits for the simulations that the targets read.
pub(crate) fn views(state: &ProjectState) -> Vec<TargetView> {
    views_in(state, &state.project)
}

/// At once: a target whose simulation has not been run keeps its last value, marked as stale.
pub(crate) fn live_views(state: &ProjectState) -> Vec<TargetView> {
    views_in(state, &state.recalled())
}

/// `project` is the state's, perhaps under another simulator.
pub(crate) fn views_in(state: &ProjectState, project: &Project) -> Vec<TargetView> {
    project.targets().map(|target| view_in(state, project, target)).collect()
}

pub(crate) fn view_in(state: &ProjectState, project: &Project, target: &Target) -> TargetView {
    target_view(
        state.words,
        project,
        target,
        &state.verdicts.of(project, target),
        state.verdicts.earlier(target.id),
    )
}

impl Workbench {
    pub fn targets(&self, what_if: Vec<Assignment>) -> Answer<Vec<TargetView>> {
        Ok(live_views(&*self.suppose(&what_if)?))
    }

    pub fn simulate_target(&self, _: Nothing) -> Answer<Outline> {
        let state = self.state()?;
        let spare = std::thread::available_parallelism().map_or(1, |cores| (cores.get() - 1).max(1));
        let project =
            Simulator::vary(&self.job.watch(&state.project, false), |it| it.control.threads = Some(spare));
        let stale = live_views(&state).into_iter().find(|target| target.is_stale);
        if let Some(stale) = stale {
            state.verdicts.of(&project, require(&stale.id, |id| project.target(id))?);
        }
        self.current_outline()
    }

    /// "Level 50 in 20 hours", give or take 5%, with the amount as typed. It replaces the band of a milestone of
    /// that level and unit.
    pub fn set_milestone(&self, curve: String, level: u32, amount: String, unit: TimeUnit) -> Answer<Edited> {
        let amount = self.typing().number(&amount, false).filter(|amount| *amount > 0.0);
        let amount = amount.ok_or_else(|| Failure::invalid("The time must be a number above 0."))?;
        self.edit(|draft| {
            let curve = require(&curve, |id| draft.content().curve(id))?;
            let (first, last) =
                (curve.start_level + 1, curve.end_level.saturating_add(u32::from(!curve.cumulative)));
            if !(first..=last).contains(&level) {
                return Err(Failure::invalid(format!("The level must be from {first} to {last}.")));
            }
            let id = draft.set_milestone(model::Milestone { curve: curve.id, level, unit }, amount)?;
            Ok(Done::creating(id, format!("Set a target for level {level}")))
        })
    }
}
