//! The commands about players' progress.

use prumo_analysis::{Input, Variable};
use prumo_chart::Chart;
use prumo_engines::paced;
use prumo_model::{Id, ModelError, Project, Slot};
use prumo_present::show::require;
use prumo_present::timeline::{Arrival, Timeline, estimated};
use prumo_words::Words;

use crate::api::{ById, Exhibit, Figure, Nothing, TimelineStop, TimelineView, Tunable};
use crate::{Answer, Workbench, tuning};

/// A simulation knows more than an XP rate, and two answers to one question would confuse.
fn timelines(words: Words, project: &Project) -> Answer<Vec<Timeline>> {
    let simulated =
        paced(project).filter_map(|(it, pacing)| (pacing.timeline)(words, project, it).transpose());
    let simulated = simulated.collect::<Answer<Vec<_>>>()?;
    if !simulated.is_empty() {
        return Ok(simulated);
    }
    Ok(project.curves().filter_map(|it| estimated(words, project, &project.curve(it.id)?)).collect())
}

fn view(timeline: Timeline, words: Words) -> TimelineView {
    let Timeline { id, title, finding, note, personas, stops, .. } = timeline;
    let stop = |(name, arrivals): (String, Vec<Arrival>)| TimelineStop {
        name,
        times: arrivals.into_iter().map(|it| it.words(words)).collect(),
    };
    let figure = Figure::Timeline { id: id.to_string() };
    TimelineView {
        exhibit: Exhibit { id: id.to_string(), title, finding: Some(finding), note, figure },
        personas,
        milestones: stops.into_iter().map(stop).collect(),
    }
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
            self.timelines_of(project)
        })
    }

    pub(super) fn timelines_of(&self, project: &Project) -> Answer<Vec<TimelineView>> {
        Ok(timelines(self.words(), project)?.into_iter().map(|it| view(it, self.words())).collect())
    }

    pub(super) fn timeline_chart(&self, project: &Project, id: Id) -> Answer<Chart> {
        let timeline = timelines(self.words(), project)?.into_iter().find(|it| it.id == id);
        Ok(timeline.ok_or(ModelError::Missing(id))?.chart(self.words()))
    }

    /// What is assumed of the players behind a target's time, which a fit to playtests should move.
    pub fn assumption(&self, ById { id }: ById) -> Answer<Option<Tunable>> {
        let project = &*self.snapshot()?.project;
        let target = require(&id, |id| project.target(id))?;
        let simulated = paced(project).find_map(|(it, pacing)| (pacing.assumption)(project, it, target));
        let rate = || project.milestone(target.id).map(|it| Slot::new(it.curve, "xp_per_minute"));
        let slot = simulated.or_else(rate).filter(|it| project.number_in(it).is_some());
        let variable = slot.and_then(|slot| Variable::new(project, Input::Number(slot)));
        Ok(variable.map(|it| tuning::tunable(project, &it)))
    }
}
