//! Every milestone of a journey, for every persona.

use prumo_formula::{Value, World};
use prumo_model::{Id, Project};
use prumo_present::timeline::Times;
use prumo_sim::{Effort, Growth, Histogram, Outcome, ScenarioVariant, Setup};

use super::game::label_of;
use super::{Arrival, JourneyResults, Mark, Persona};

#[derive(Clone, Debug)]
pub struct PersonaTimes {
    /// `None` if the journey has no personas.
    pub persona: Option<Persona>,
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

impl Persona {
    pub fn variant(&self, journey: Id) -> ScenarioVariant {
        ScenarioVariant::of(journey).with("persona", Value::Row(self.row))
    }
}

/// The rows of a journey's table of personas, in order.
pub fn personas(project: &Project, journey: Id) -> Outcome<Vec<Persona>> {
    let (project, variant) = (&project.simulated_by(None), ScenarioVariant::of(journey));
    let setup = Setup::new(project, &variant, Effort::default())?;
    let (Some(table), default) = (setup.table("personas")?, crate::journey::persona(&setup)?) else {
        return Ok(Vec::new());
    };
    let persona = |&slot: &u32| {
        let mapped = setup.map_row(prumo_formula::Row { table, slot }, &Growth::default(), None)?;
        Ok(Persona {
            row: mapped.row,
            key: mapped.name.to_string(),
            label: label_of(&mapped, project),
            is_default: Some(mapped.row) == default,
        })
    };
    project.rows(table).iter().map(persona).collect()
}

/// Runs the journey for each persona in the project's simulator, or recalls it.
pub fn milestone_times(project: &Project, journey: Id) -> Outcome<Vec<PersonaTimes>> {
    let personas = personas(project, journey)?;
    let times = |persona: Option<Persona>| {
        let variant = persona.as_ref().map_or_else(|| ScenarioVariant::of(journey), |it| it.variant(journey));
        Ok(PersonaTimes { persona, milestones: JourneyResults::of(project, &variant)?.milestone_times() })
    };
    if personas.is_empty() {
        Ok(vec![times(None)?])
    } else {
        personas.into_iter().map(Some).map(times).collect()
    }
}

impl JourneyResults {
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

    /// In a journey without milestones, the last level stands for one.
    pub fn milestone_times(&self) -> Vec<MilestoneTimes> {
        let last = self.levels.last().filter(|_| self.milestones.is_empty());
        let last = last.map(|it| Mark {
            key: it.level.to_string(),
            label: format!("Level {}", it.level),
            arrival: it.arrival.clone(),
        });
        self.milestones.iter().chain(&last).map(|mark| self.times_of(mark)).collect()
    }
}
