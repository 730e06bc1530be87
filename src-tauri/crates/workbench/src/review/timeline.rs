//! When players reach the milestones.

use prumo_chart::{Axis, Chart, Item, Series, SeriesRole, Shape};
use prumo_model::Id;
use prumo_model::curve::CurveReader;

use super::Words;
use super::overview::curve_title;
use crate::api::{Exhibit, Failure, Figure, Nothing, TargetView, Timeline, TimelineStop};
use crate::session::Snapshot;
use crate::{Answer, Workbench};

/// A curve is timed at about this many levels, besides those with a target.
const STOPS: u32 = 5;

/// When one persona reaches one milestone.
#[derive(Clone, Copy, Default)]
struct Arrival {
    hours: Option<f64>,
    days: Option<f64>,
    /// Of the quick and of the slow players, in the chart's unit.
    spread: Option<(f64, f64)>,
}

struct Course {
    id: Id,
    title: String,
    finding: String,
    note: String,
    /// "Estimated" or "Simulated".
    basis: &'static str,
    personas: Vec<String>,
    /// Each milestone, with an arrival for each persona.
    stops: Vec<(String, Vec<Arrival>)>,
}

/// Day 1 is the first day of play.
fn day(days: f64) -> f64 {
    (days - 1e-9).ceil().max(1.0)
}

fn play_time(words: Words, hours: f64) -> String {
    if hours < 1.0 { words.amount(hours * 60.0, "min") } else { words.amount(hours, "h") }
}

impl Arrival {
    fn words(self, words: Words) -> String {
        match (self.hours, self.days) {
            (Some(hours), Some(days)) => {
                format!("day {} · {}", words.number(day(days)), play_time(words, hours))
            }
            (Some(hours), None) => play_time(words, hours),
            (None, _) => "never".to_owned(),
        }
    }

    /// "on day 41, after 26 h of play".
    fn clause(self, words: Words) -> Option<String> {
        let play = format!("after {} of play", play_time(words, self.hours?));
        Some(
            self.days
                .map_or_else(|| play.clone(), |days| format!("on day {}, {play}", words.number(day(days)))),
        )
    }
}

fn estimated(words: Words, reader: &CurveReader<'_>, targets: &[TargetView]) -> Option<Course> {
    let (curve, id) = (reader.curve, reader.curve.id.to_string());
    reader.hours_to(curve.start_level).ok()?;
    let span = (curve.end_level - curve.start_level).div_ceil(STOPS).max(1);
    let power = 10u32.pow(span.ilog10());
    let step = [1, 2, 5, 10].map(|it| it * power).into_iter().find(|it| *it >= span)?;
    let milestones = targets.iter().filter_map(|it| it.milestone.as_ref()).filter(|it| it.curve == id);
    let round = (curve.start_level / step + 1..=curve.end_level / step).map(|it| it * step);
    let mut levels: Vec<u32> = round.chain([curve.end_level]).chain(milestones.map(|it| it.level)).collect();
    levels.sort_unstable();
    levels.dedup();
    let arrival = |level| Arrival {
        hours: reader.hours_to(level).ok(),
        days: reader.days_to(level).ok(),
        spread: None,
    };
    let last = curve.end_level;
    Some(Course {
        id: curve.id,
        title: format!("Milestones of {}", curve_title(reader)),
        finding: match arrival(last).clause(words) {
            Some(clause) => format!("A player reaches level {last} {clause}."),
            None => format!("A player never reaches level {last}."),
        },
        note: "Estimated from the curve's XP rate.".to_owned(),
        basis: "Estimated",
        personas: vec!["Estimated time".to_owned()],
        stops: levels.into_iter().map(|level| (format!("Level {level}"), vec![arrival(level)])).collect(),
    })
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
            exhibit: Exhibit { id: id.to_string(), title, finding, note, figure },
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
                let label = |shape| {
                    if count == 1.0 && shape == Shape::Dot { arrival.words(words) } else { String::new() }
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
    fn courses(&self, state: &Snapshot) -> Answer<Vec<Course>> {
        let (project, targets) = (&*state.project, crate::targets::live_views(state));
        let readers = project.curves().filter_map(|curve| project.curve(curve.id));
        Ok(readers.filter_map(|reader| estimated(self.words(), &reader, &targets)).collect())
    }

    pub fn timelines(&self, _: Nothing) -> Answer<Vec<Timeline>> {
        self.timelines_of(&*self.snapshot()?)
    }

    pub(super) fn timelines_of(&self, state: &Snapshot) -> Answer<Vec<Timeline>> {
        Ok(self.courses(state)?.into_iter().map(|it| it.view(self.words())).collect())
    }

    pub(super) fn timeline_chart(&self, state: &Snapshot, id: Id) -> Answer<Chart> {
        let course = self.courses(state)?.into_iter().find(|it| it.id == id);
        course
            .map(|it| it.chart(self.words()))
            .ok_or_else(|| Failure::from(prumo_model::ModelError::Missing(id)))
    }
}
