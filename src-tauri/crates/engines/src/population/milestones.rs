//! Every milestone of a scenario, for every persona.

use prumo_model::{Id, Project};
use prumo_present::timeline::Times;
use prumo_sim::{Histogram, Outcome};

use super::{Arrival, Cohort, Mark, Persona, Players, segments, variant_of};

#[derive(Clone, Debug)]
pub struct PersonaTimes {
    /// `None` is all the scenario's players.
    pub persona: Option<Persona>,
    pub has_churn: bool,
    pub milestones: Vec<MilestoneTimes>,
}

#[derive(Clone, Debug)]
pub struct MilestoneTimes {
    pub key: String,
    pub label: String,
    /// At the 10th, 50th and 90th percentile; `None` where fewer players arrive.
    pub hours: [Option<f64>; 3],
    pub days: [Option<f64>; 3],
    /// The share of players who never arrive.
    pub never: f64,
    /// The times of only the players who arrive, if some do and some do not.
    pub finishers: Option<Times>,
}

/// Runs the scenario for each persona in the project's simulator, or recalls it.
pub fn milestone_times<R: Players>(project: &Project, scenario: Id) -> Outcome<Vec<PersonaTimes>> {
    let times = |persona: Option<Persona>| {
        let results = R::of(project, &variant_of(scenario, persona.as_ref()))?;
        let cohort = results.cohort();
        let last = results.last_goal().filter(|_| cohort.milestones.is_empty());
        let milestones = cohort.milestones.iter().chain(&last).map(|mark| cohort.times_of(mark)).collect();
        Ok(PersonaTimes { persona, has_churn: cohort.has_churn(), milestones })
    };
    segments(project, scenario)?.into_iter().map(times).collect()
}

impl Cohort {
    pub fn percentiles(&self, times: &Histogram) -> [Option<f64>; 3] {
        [0.1, 0.5, 0.9].map(|share| self.within(times, share))
    }

    pub fn times_of(&self, mark: &Mark) -> MilestoneTimes {
        let Arrival { hours, days, .. } = &mark.arrival;
        let among_arrived = |times: &Histogram| [0.1, 0.5, 0.9].map(|share| Some(times.percentile(share)));
        MilestoneTimes {
            key: mark.key.clone(),
            label: mark.label.clone(),
            hours: self.percentiles(hours),
            days: self.percentiles(days),
            never: 1.0 - self.arrival_rate(&mark.arrival),
            finishers: (1..self.players)
                .contains(&hours.count())
                .then(|| Times { hours: among_arrived(hours), days: among_arrived(days) }),
        }
    }
}
