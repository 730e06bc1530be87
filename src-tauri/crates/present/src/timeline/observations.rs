//! What playtests found, as lines of a timeline under the model's own.

use prumo_analysis::{Observed, Summary, observe};
use prumo_model::{Project, Target};

use super::{Arrival, Evidence};
use crate::TimeUnit;

pub const OBSERVED: &str = "“Observed” is from playtests, and n counts the testers.";

/// A target's observations of one persona at one of a timeline's stops.
pub struct Observation<'a> {
    pub target: &'a Target,
    pub unit: TimeUnit,
    pub stop: usize,
    pub persona: usize,
}

impl Observation<'_> {
    /// The testers' median, and the simulated finishers' if only they can be compared with it.
    /// `model` gives the persona's hours a day, by which hours get their place among days.
    fn arrivals(&self, project: &Project, model: Arrival) -> Option<(Arrival, Option<Arrival>)> {
        let observed = observe(project, self.target)?.ok().filter(|it| it.count() > 0)?;
        // The model's line is a median, whichever percentile the target reads.
        let summary =
            if observed.summary == Summary::Mean { Summary::Mean } else { Summary::Percentile(0.5) };
        let observed = Observed { summary, ..observed };
        let finishers = model.finishers.filter(|_| observed.unfinished == 0).map(Arrival::of);
        let pace = finishers.unwrap_or(model);
        let days_an_hour = pace.days.zip(pace.hours).map(|(days, hours)| days / hours);
        let scale =
            if self.unit == TimeUnit::Days { Some(1.0) } else { days_an_hour.filter(|it| it.is_finite()) };
        let days = |time: Option<f64>| Some(time? * scale?);
        let (value, [quick, slow]) = (observed.value(), [0.1, 0.9].map(|it| observed.percentile(it)));
        let seen = Arrival {
            hours: value.filter(|_| self.unit == TimeUnit::Hours),
            days: days(value),
            spread: days(quick).zip(days(slow.or(value))),
            evidence: Evidence::Playtests(observed.count(), self.unit),
            finishers: None,
        };
        Some((seen, finishers))
    }
}

/// Adds lines under each stop that has observations, and says whether there were any.
pub fn add_observations(
    project: &Project,
    stops: &mut Vec<(String, Vec<Arrival>)>,
    observations: &[Observation<'_>],
) -> bool {
    let count = stops.len();
    for at in (0..count).rev() {
        let seen = |(persona, model): (usize, &Arrival)| {
            let mut own = observations.iter().filter(|it| (it.stop, it.persona) == (at, persona));
            own.find_map(|it| it.arrivals(project, *model)).map_or((None, None), |it| (Some(it.0), it.1))
        };
        let (observed, finishers): (Vec<_>, Vec<_>) = stops[at].1.iter().enumerate().map(seen).unzip();
        for (name, line) in [("observed", observed), ("simulated finishers", finishers)] {
            if line.iter().any(Option::is_some) {
                let nobody = Arrival { evidence: Evidence::Nobody, ..Arrival::default() };
                let arrivals = line.into_iter().map(|it| it.unwrap_or(nobody)).collect();
                stops.insert(at + 1, (format!("{}, {name}", stops[at].0), arrivals));
            }
        }
    }
    stops.len() > count
}
