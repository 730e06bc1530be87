//! What playtests found, as lines of a timeline under the model's own.

use prumo_analysis::observe;
use prumo_model::{Project, Target};

use super::timeline::{Arrival, Source};
use crate::api::TimeUnit;

/// A target's observations of one persona at one of a timeline's stops.
pub(super) struct Sighting<'a> {
    pub target: &'a Target,
    pub unit: TimeUnit,
    pub stop: usize,
    pub persona: usize,
}

impl Sighting<'_> {
    /// `model` gives the persona's hours a day, by which hours get their place among days.
    fn arrival(&self, project: &Project, model: Arrival) -> Option<Arrival> {
        let observed = observe(project, self.target)?.ok()?;
        let (value, each) = (observed.value.filter(|_| !observed.is_share)?, observed.each);
        let days_an_hour = model.days.zip(model.hours).map(|(days, hours)| days / hours);
        let scale =
            if self.unit == TimeUnit::Days { Some(1.0) } else { days_an_hour.filter(|it| it.is_finite()) };
        let tenth = each.len() / 10;
        Some(Arrival {
            hours: (self.unit == TimeUnit::Hours).then_some(value),
            days: scale.map(|it| value * it),
            spread: scale.map(|it| (each[tenth] * it, each[each.len() - 1 - tenth] * it)),
            source: Source::Playtests(each.len(), self.unit),
        })
    }
}

/// Adds a line under each stop that has observations, and says whether there were any.
pub(super) fn add(
    project: &Project,
    stops: &mut Vec<(String, Vec<Arrival>)>,
    sightings: &[Sighting<'_>],
) -> bool {
    let count = stops.len();
    for at in (0..count).rev() {
        let seen = |(persona, model): (usize, &Arrival)| {
            let mut own = sightings.iter().filter(|it| (it.stop, it.persona) == (at, persona));
            own.find_map(|it| it.arrival(project, *model))
        };
        let seen: Vec<Option<Arrival>> = stops[at].1.iter().enumerate().map(seen).collect();
        if seen.iter().any(Option::is_some) {
            let nobody = Arrival { source: Source::Nobody, ..Arrival::default() };
            let arrivals = seen.into_iter().map(|it| it.unwrap_or(nobody)).collect();
            stops.insert(at + 1, (format!("{}, observed", stops[at].0), arrivals));
        }
    }
    stops.len() > count
}
