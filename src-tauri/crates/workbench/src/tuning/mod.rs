//! The commands for solving, sweeps, sensitivity and paces. Each is a job that can give its answer so far.

mod proposals;
mod seeds;

use prumo_analysis::{Goal, Sensitivity, Variable, Verdict, Watch, sensitivity};
use prumo_model::Project;
use prumo_present::show::require;
use prumo_present::tuning::{
    ArrivalRequest, ArrivalView, Fixes, Influences, PaceView, ProposedValue, SweepPlan, SweepView, Tunable,
    TunableId, Vary, assignment, tunable,
};
use prumo_present::{Assignment, ById, Choice, Failure, Nothing, Picture, PictureSpec, tuning};
use serde::Serialize;
use ts_rs::TS;

use crate::jobs::Progress;
use crate::session::ProjectState;
use crate::{Answer, Workbench};

pub use self::proposals::Proposal;
pub use self::seeds::TargetSeed;

#[derive(Clone, Debug, Serialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum SoFar {
    /// Each row of a target counts as a goal.
    Solve {
        met: u32,
        goals: u32,
        values: Vec<ProposedValue>,
    },
    Sweep {
        sweep: SweepView,
    },
    Influences {
        influences: Influences,
    },
}

impl Workbench {
    /// What the targets depend on comes first.
    pub fn tunables(&self, text: String, targets: Vec<String>) -> Answer<Vec<Tunable>> {
        tuning::search(&self.state()?.project, text.trim(), &targets)
    }

    pub(crate) fn tunables_by_id(&self, keys: Vec<TunableId>) -> Answer<Vec<Option<Tunable>>> {
        let project = &*self.state()?.project;
        let find =
            |key: &TunableId| Some(tunable(project, &Variable::new(project, key.input(project).ok()?)?));
        Ok(keys.iter().map(find).collect())
    }

    /// A column's value is a factor.
    pub(crate) fn tunable_changes(&self, values: Vec<(TunableId, f64)>) -> Answer<Vec<Assignment>> {
        let project = &*self.state()?.project;
        let mut changes = Vec::new();
        for (key, value) in &values {
            let variable = Variable::new(project, key.input(project)?).map(Variable::unrounded);
            changes.extend(variable.into_iter().flat_map(|it| it.changes(project, *value)).map(assignment));
        }
        Ok(changes)
    }

    pub fn fixes(&self, ById { id }: ById) -> Answer<Fixes> {
        let state = self.state()?;
        let target = require(&id, |id| state.project.target(id))?;
        tuning::fixes(self.words(), &state.project, target, &|| self.is_stopped(&state))
    }

    pub fn target_rows(&self, ById { id }: ById) -> Answer<Option<Picture>> {
        let project = &self.watched()?;
        Ok(tuning::rows_picture(self.words(), project, require(&id, |id| project.target(id))?))
    }

    /// To start a solve it only ranks the inputs of a target that reads a search, which spares a search for each.
    pub fn influences(&self, target: String, for_solve: bool) -> Answer<Influences> {
        let state = self.state()?;
        let target = require(&target, |id| state.project.target(id))?;
        let is_rough = for_solve && !state.project.searches_behind(target.id).is_empty();
        let view = |found: &Sensitivity, keep| Influences {
            is_rough,
            ..tuning::influences(self.words(), &state.project, target, found, keep)
        };
        let so_far = |found: &Sensitivity| {
            (!is_rough).then(|| SoFar::Influences { influences: view(found, PictureSpec::keep_briefly) })
        };
        let (found, _) = self.as_job(&state, so_far, |project, watch| match is_rough {
            true => sensitivity(&prumo_analysis::shortlisted(project), target, watch),
            false => sensitivity(project, target, watch),
        })?;
        Ok(view(&found, PictureSpec::keep))
    }

    /// It varies one input or two, by `points` values for each that has no step. Without a target's id, `formula`
    /// is swept.
    pub fn sweep(
        &self,
        vary: Vec<Vary>,
        points: u32,
        target: Option<String>,
        formula: String,
    ) -> Answer<SweepView> {
        let state = self.state()?;
        let project = &*state.project;
        let goal = match target {
            Some(target) => Goal::whole(require(&target, |id| project.target(id))?),
            None => Goal::of_formula(project, &formula)?,
        };
        let axis = |vary: &Vary| vary.limited(project, self.typing())?.axis(project, points as usize, false);
        let plan = SweepPlan::new(project, vary.iter().map(axis).collect::<Answer<_>>()?, goal)?;
        let so_far = |points: &[(Vec<f64>, Verdict)]| {
            Some(SoFar::Sweep { sweep: plan.sweep_of(points).view(self.words(), PictureSpec::keep_briefly) })
        };
        let (sweep, _) = self.as_job(&state, so_far, |project, watch| plan.run(project, watch))?;
        Ok(sweep.view(self.words(), PictureSpec::keep))
    }

    pub(crate) fn pace_clocks(&self, _: Nothing) -> Answer<Vec<Choice>> {
        Ok(tuning::pace_clocks(&self.state()?.project))
    }

    pub fn pace(&self, curve: String, scenario: Option<String>, stops: Vec<(u32, f64)>) -> Answer<PaceView> {
        let work = |project: &Project, watch: &Watch<()>| {
            tuning::pace(self.words(), project, &curve, scenario.as_deref(), stops, watch)
        };
        let (pace, is_stopped) = self.as_job(&*self.state()?, |()| None, work)?;
        pace.map_err(|failure| if is_stopped { Failure::invalid("Stopped.") } else { failure })
    }

    pub(crate) fn arrival_personas(&self, curve: String, scenario: Option<String>) -> Answer<Vec<Choice>> {
        tuning::arrival_personas(&self.state()?.project, &curve, scenario.as_deref())
    }

    pub fn arrivals(&self, request: ArrivalRequest) -> Answer<ArrivalView> {
        let work =
            |project: &Project, watch: &Watch<()>| tuning::arrivals(self.words(), project, request, watch);
        let (view, is_stopped) = self.as_job(&*self.state()?, |()| None, work)?;
        view.map_err(|failure| if is_stopped { Failure::invalid("Stopped.") } else { failure })
    }

    fn is_stopped(&self, state: &ProjectState) -> bool {
        self.job.is_cancelled() || self.is_outdated(state)
    }

    /// Runs `work`, and says whether it was stopped. It fails as `stale` if the project changes.
    fn as_job<P: ?Sized, T>(
        &self,
        state: &ProjectState,
        so_far: impl Fn(&P) -> Option<SoFar>,
        work: impl FnOnce(&Project, &Watch<P>) -> T,
    ) -> Answer<(T, bool)> {
        let job = &self.job;
        let report = |fraction: f64, partial: &P| {
            job.report_with(|| Progress { stage: String::new(), fraction, so_far: so_far(partial) });
        };
        let is_stopped = || self.is_stopped(state);
        let answer =
            work(&job.watch(&state.project, false), &Watch { is_stopped: &is_stopped, report: &report });
        if self.is_outdated(state) { Err(Failure::outdated()) } else { Ok((answer, job.is_cancelled())) }
    }
}
