//! Every milestone and gate, for every persona.

use prumo_engines::journey::{self, Arrival, JourneyResults, Mark};
use prumo_sim::Argument;

use super::Trip;
use crate::api::{JourneyStudy, MilestoneCell, MilestoneRow, MilestoneTable, ScenarioReading};
use crate::{Answer, Workbench};

impl Trip<'_> {
    fn cell(&self, goal: &Argument, label: &str, arrival: &Arrival) -> Answer<MilestoneCell> {
        let who = self.persona.as_ref().map(|it| format!(", {}", it.label)).unwrap_or_default();
        let times = |result: &str| {
            let read = |(share, rank): (Option<f64>, &str)| {
                let reading = self.reading(result, Some(goal), share)?;
                Ok(ScenarioReading { label: format!("{} {label}{who}{rank}", reading.label), ..reading })
            };
            [(Some(0.1), ", quick"), (None, ""), (Some(0.9), ", slow")]
                .into_iter()
                .map(read)
                .collect::<Answer<_>>()
        };
        let never = 1.0 - self.results.arrival_rate(arrival);
        Ok(MilestoneCell { hours: times("hours_to")?, days: times("days_to")?, never })
    }
}

fn rows(trips: &[Trip<'_>], marks: fn(&JourneyResults) -> &[Mark]) -> Answer<Vec<MilestoneRow>> {
    let is_at_once = |mark: &Mark| mark.arrival.days.count() > 0 && mark.arrival.days.mean() == 0.0;
    let row = |(at, mark): (usize, &Mark)| {
        let goal = Argument::Name(mark.key.clone());
        let cells = trips.iter().map(|trip| trip.cell(&goal, &mark.label, &marks(&trip.results)[at].arrival));
        Ok(MilestoneRow { label: mark.label.clone(), cells: cells.collect::<Answer<_>>()? })
    };
    trips
        .iter()
        .take(1)
        .flat_map(|it| marks(&it.results))
        .enumerate()
        .filter(|(_, it)| !is_at_once(it))
        .map(row)
        .collect()
}

impl Workbench {
    pub fn journey_milestones(&self, asked: JourneyStudy) -> Answer<MilestoneTable> {
        self.study(&asked.id, |bench| {
            let mut personas: Vec<_> =
                journey::personas(bench.project, bench.scenario.id)?.into_iter().map(Some).collect();
            personas.resize(personas.len().max(1), None);
            let (count, mut trips) = (personas.len(), Vec::new());
            for (at, persona) in personas.into_iter().enumerate() {
                bench.begin_part(at, count);
                trips.push(Trip::run(bench, persona, asked.first_look)?);
            }
            let name = |trip: &Trip<'_>| {
                trip.persona.as_ref().map_or_else(|| "An hour a day".to_owned(), |it| it.label.clone())
            };
            Ok(MilestoneTable {
                players: trips[0].results.players as u32,
                personas: trips.iter().map(name).collect(),
                milestones: rows(&trips, |results| &results.milestones)?,
                gates: rows(&trips, |results| &results.gates)?,
            })
        })
    }
}
