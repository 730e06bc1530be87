//! When players reach the milestones.

use prumo_chart::{Axis, Chart, Item, Series, SeriesRole, Shape};
use prumo_engines::journey::{self, Times};
use prumo_model::{Id, Project};
use prumo_words::Words;

use super::courses::{estimated, simulated};
use crate::api::{Exhibit, Failure, Figure, Nothing, TimeUnit, Timeline, TimelineStop};
use crate::session::Snapshot;
use crate::{Answer, Workbench};

/// When one persona reaches one milestone.
#[derive(Clone, Copy, Default)]
pub(super) struct Arrival {
    pub hours: Option<f64>,
    pub days: Option<f64>,
    /// Of the quick and of the slow players, in days.
    pub spread: Option<(f64, f64)>,
    pub source: Source,
    /// Of those alone who get there, if not all do.
    pub finishers: Option<Times>,
}

#[derive(Clone, Copy, Default)]
pub(super) enum Source {
    #[default]
    Model,
    /// So many observations, in this unit. The other unit only gives it a place on the chart.
    Playtests(usize, TimeUnit),
    /// Nobody of this persona was observed.
    Nobody,
}

pub(super) struct Course {
    pub id: Id,
    pub title: String,
    pub finding: String,
    pub note: String,
    /// "Estimated" or "Simulated".
    pub basis: &'static str,
    pub personas: Vec<String>,
    /// Each milestone, with an arrival for each persona.
    pub stops: Vec<(String, Vec<Arrival>)>,
}

/// Day 1 is the first day of play.
pub(super) fn day(days: f64) -> f64 {
    (days - 1e-9).ceil().max(1.0)
}

fn play_time(words: Words, hours: f64) -> String {
    if hours < 1.0 { words.amount(hours * 60.0, "min") } else { words.amount(hours, "h") }
}

impl Arrival {
    pub fn of(Times { hours, days: [quick, days, slow] }: Times) -> Self {
        Self { hours: hours[1], days, spread: quick.zip(slow.or(days)), ..Self::default() }
    }

    fn words(self, words: Words) -> String {
        let on = |days| format!("day {}", words.number(day(days)));
        match (self.source, self.hours, self.days) {
            (Source::Nobody, ..) => String::new(),
            (Source::Playtests(count, TimeUnit::Days), _, Some(days)) => {
                format!("{} · n = {count}", on(days))
            }
            (Source::Playtests(count, _), Some(hours), _) => {
                format!("{} · n = {count}", play_time(words, hours))
            }
            (Source::Playtests(count, _), ..) => format!("not reached · n = {count}"),
            (_, Some(hours), Some(days)) => format!("{} · {}", on(days), play_time(words, hours)),
            (_, Some(hours), None) => play_time(words, hours),
            (_, None, _) => "not reached".to_owned(),
        }
    }

    /// "on day 41, after 26 h of play".
    pub fn clause(self, words: Words) -> Option<String> {
        let play = format!("after {} of play", play_time(words, self.hours?));
        Some(
            self.days
                .map_or_else(|| play.clone(), |days| format!("on day {}, {play}", words.number(day(days)))),
        )
    }
}

impl Course {
    fn view(self, words: Words) -> Timeline {
        let Self { id, title, finding, note, personas, stops, .. } = self;
        let stop = |(name, arrivals): (String, Vec<Arrival>)| TimelineStop {
            name,
            times: arrivals.into_iter().map(|it| it.words(words)).collect(),
        };
        let figure = Figure::Timeline { id: id.to_string() };
        Timeline {
            exhibit: Exhibit { id: id.to_string(), title, finding: Some(finding), note, figure },
            personas,
            milestones: stops.into_iter().map(stop).collect(),
        }
    }

    fn chart(self, words: Words) -> Chart {
        let in_days = self.stops.iter().flat_map(|(_, arrivals)| arrivals).any(|it| it.days.is_some());
        let (count, mut items) = (self.personas.len() as f64, Vec::new());
        for (line, (_, arrivals)) in self.stops.iter().enumerate() {
            for (series, arrival) in arrivals.iter().enumerate() {
                let Some(x) = (if in_days { arrival.days } else { arrival.hours }) else { continue };
                let y = line as f64 + (series as f64 - (count - 1.0) / 2.0) * 0.6 / count;
                let bar = |(x, to_x)| (x, y + 0.03, Shape::Bar { to_x, from_y: y - 0.03 });
                let marks = arrival.spread.map(bar).into_iter().chain([(x, y, Shape::Dot)]);
                let is_labelled = count == 1.0 || matches!(arrival.source, Source::Playtests(..));
                let label = |shape| {
                    if is_labelled && shape == Shape::Dot { arrival.words(words) } else { String::new() }
                };
                items.extend(marks.map(|(x, y, shape)| Item { series, x, y, shape, label: label(shape) }));
            }
        }
        let name = |name: String| if count > 1.0 { name } else { String::new() };
        let unit = if in_days { "calendar time (days)" } else { "play time (hours)" };
        Chart {
            x: Axis { title: format!("{} {unit}", self.basis), ..Axis::default() },
            y: Axis { names: self.stops.into_iter().map(|(name, _)| name).collect(), ..Axis::default() },
            series: self
                .personas
                .into_iter()
                .map(|it| Series { name: name(it), role: SeriesRole::Dots, points: Vec::new() })
                .collect(),
            items,
            ..Chart::default()
        }
    }
}

impl Workbench {
    /// A journey knows more than an XP rate, and two answers to one question would confuse.
    fn courses(&self, state: &Snapshot, project: &Project) -> Answer<Vec<Course>> {
        let words = self.words();
        let journeys = project.scenarios().filter_map(|it| simulated(words, project, it).transpose());
        let journeys = journeys.collect::<Answer<Vec<_>>>()?;
        if !journeys.is_empty() {
            return Ok(journeys);
        }
        let (readers, targets) =
            (project.curves().filter_map(|curve| project.curve(curve.id)), crate::targets::live_views(state));
        Ok(readers.filter_map(|reader| estimated(words, project, &reader, &targets)).collect())
    }

    pub fn timelines(&self, _: Nothing) -> Answer<Vec<Timeline>> {
        let state = self.snapshot()?;
        self.simulating(|project, lab, part| {
            // One by one first, so that the progress can be told. A failure is the problems' to tell.
            let journeys = project.scenarios().filter(|it| it.engine().name == "journey");
            let studies = journeys.flat_map(|it| {
                let personas = journey::personas(project, it.id).unwrap_or_default();
                personas.into_iter().map(|persona| persona.study(it.id))
            });
            let studies: Vec<_> = studies.collect();
            for (at, study) in studies.iter().enumerate() {
                part.begin(at, studies.len());
                drop(lab.results(project, study));
            }
            self.timelines_of(&state, project)
        })
    }

    /// `project` is the state's, perhaps under another lab.
    pub(super) fn timelines_of(&self, state: &Snapshot, project: &Project) -> Answer<Vec<Timeline>> {
        Ok(self.courses(state, project)?.into_iter().map(|it| it.view(self.words())).collect())
    }

    pub(super) fn timeline_chart(&self, state: &Snapshot, id: Id) -> Answer<Chart> {
        let course = self.courses(state, &state.project)?.into_iter().find(|it| it.id == id);
        course
            .map(|it| it.chart(self.words()))
            .ok_or_else(|| Failure::from(prumo_model::ModelError::Missing(id)))
    }
}
