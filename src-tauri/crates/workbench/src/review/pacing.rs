//! The commands about players' progress.

use prumo_analysis::{Input, Variable};
use prumo_engines::paced;
use prumo_model::{Project, Slot};
use prumo_present::show::require;
use prumo_present::timeline::{TimelineView, estimated};
use prumo_present::tuning::{Tunable, tunable};
use prumo_present::{ById, Nothing};
use prumo_words::Words;

use crate::{Answer, Workbench};

/// A simulation knows more than an XP rate, and two answers to one question would confuse.
pub(super) fn timelines(words: Words, project: &Project) -> Answer<Vec<TimelineView>> {
    let simulated =
        paced(project).filter_map(|(it, pacing)| (pacing.timeline)(words, project, it).transpose());
    let mut timelines = simulated.collect::<Answer<Vec<_>>>()?;
    if timelines.is_empty() {
        timelines.extend(project.curves().filter_map(|it| estimated(words, project, &project.curve(it.id)?)));
    }
    Ok(timelines.into_iter().map(|it| it.view(words)).collect())
}

impl Workbench {
    pub fn timelines(&self, _: Nothing) -> Answer<Vec<TimelineView>> {
        self.simulating(|project, simulator, job| {
            // One by one first, so that the progress can be told. A failure is the problems' to tell.
            let variants: Vec<_> =
                paced(project).flat_map(|(it, pacing)| (pacing.variants)(project, it)).collect();
            for (at, variant) in variants.iter().enumerate() {
                job.begin(at, variants.len());
                drop(simulator.results(project, variant));
            }
            timelines(self.words(), project)
        })
    }

    /// What is assumed of the players behind a target's time, which a fit to playtests should move.
    pub fn assumption(&self, ById { id }: ById) -> Answer<Option<Tunable>> {
        let project = &*self.state()?.project;
        let target = require(&id, |id| project.target(id))?;
        let simulated = paced(project).find_map(|(it, pacing)| (pacing.assumption)(project, it, target));
        let rate = || {
            let curve = project.curve(project.milestone(target.id)?.curve)?.curve;
            curve.has_pacing().then(|| Slot::new(curve.id, curve.pace_setting()))
        };
        let slot = simulated.or_else(rate).filter(|it| project.number_in(it).is_some());
        let variable = slot.and_then(|slot| Variable::new(project, Input::Number(slot)));
        Ok(variable.map(|it| tunable(project, &it)))
    }
}
