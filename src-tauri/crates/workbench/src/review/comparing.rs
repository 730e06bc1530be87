//! The commands that compare two versions.

use std::cell::Cell;
use std::sync::Arc;

use prumo_model::Project;
use prumo_present::review::{Comparison, Effects, Sides, Versions};
use prumo_present::{Failure, review};

use super::versions::{Resolved, settled};
use crate::targets::view_in;
use crate::{Answer, Workbench};

const MOST_RUNS_FACTOR: u32 = 1000;

impl Workbench {
    pub(crate) fn sides<'a>(&self, old: &'a Resolved, new: &'a Resolved) -> Sides<'a> {
        Sides::new(self.words(), &old.state.project, &new.state.project)
    }

    pub fn compare(&self, versions: Versions) -> Answer<Comparison> {
        let (old, new) = (self.resolve(&versions.old)?, self.resolve(&versions.new)?);
        Ok(review::comparison(&self.sides(&old, &new), &versions, &old.name))
    }

    pub fn patch_notes(&self, versions: Versions) -> Answer<String> {
        let (old, new) = (self.resolve(&versions.old)?, self.resolve(&versions.new)?);
        Ok(review::patch_notes(self.sides(&old, &new), &versions, &old.name))
    }

    /// `runs_factor` multiplies every scenario's runs, so that a smaller change can be told from noise.
    pub fn effects(&self, versions: Versions, runs_factor: u32) -> Answer<Effects> {
        self.effects_of(&self.resolve(&versions.old)?, &self.resolve(&versions.new)?, runs_factor, true)
    }

    /// `tells` makes it report its progress.
    pub(super) fn effects_of(
        &self,
        old: &Resolved,
        new: &Resolved,
        runs_factor: u32,
        tells: bool,
    ) -> Answer<Effects> {
        if !(1..=MOST_RUNS_FACTOR).contains(&runs_factor) {
            return Err(Failure::invalid(format!("The runs can be multiplied by 1 to {MOST_RUNS_FACTOR}.")));
        }
        let states = [old, new].map(|Resolved { state, .. }| match runs_factor {
            1 => Arc::clone(state),
            _ => state.followed_by(review::longer(&state.project, runs_factor.into()).into(), state.revision),
        });
        let [old, new] = states.each_ref().map(|state| self.job.watch(&state.project, tells));
        let (done, steps) =
            (Cell::new(0), old.targets().count() + new.targets().count() + new.scenarios().count());
        let step = || self.job.begin(done.replace(done.get() + 1), steps);
        let judged = |state, project: &Project| {
            settled(project.targets().inspect(|_| step()).map(|target| view_in(state, project, target)))
        };
        let judged = [judged(&states[0], &old)?, judged(&states[1], &new)?];
        review::effects(&Sides::new(self.words(), &old, &new), judged, &step)
    }
}
