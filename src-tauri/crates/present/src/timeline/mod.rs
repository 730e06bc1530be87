//! When players reach the milestones. An engine's simulated players give the times, or else a curve's XP rate.

mod estimated;
mod observations;

use prumo_chart::{AnyPlot, Axis, Chart, Item, Series, SeriesRole, Shape};
use prumo_model::Id;
use prumo_words::Words;
use serde::Serialize;
use ts_rs::TS;

use crate::report::{Block, GroupLayout, ReportCell, ReportRow, TextStyle};
use crate::review::ChartCard;
use crate::{Picture, PictureSource, PictureSpec, TimeUnit};

pub use self::estimated::estimated;
pub use self::observations::{OBSERVED, Observation, add_observations};

/// At the 10th, 50th and 90th percentile.
#[derive(Clone, Copy, Debug)]
pub struct Times {
    pub hours: [Option<f64>; 3],
    pub days: [Option<f64>; 3],
}

/// When one persona reaches one milestone.
#[derive(Clone, Copy, Default)]
pub struct Arrival {
    pub hours: Option<f64>,
    pub days: Option<f64>,
    /// Of the quick and of the slow players, in days.
    pub spread: Option<(f64, f64)>,
    pub evidence: Evidence,
    /// Of those alone who get there, if not all do.
    pub finishers: Option<Times>,
}

#[derive(Clone, Copy, Default)]
pub enum Evidence {
    #[default]
    Model,
    /// The model, whose hours and days are one time on the wall clock.
    Elapsed,
    /// So many observations, in this unit. The other unit only gives it a place on the chart.
    Playtests(usize, TimeUnit),
    /// Nobody of this persona was observed.
    Nobody,
}

pub struct Timeline {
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

/// When each kind of player reaches each milestone.
#[derive(Clone, Debug, Serialize, TS)]
pub struct TimelineView {
    pub card: ChartCard,
    /// Of its picture in the window, in pixels.
    pub height: u32,
    /// A table with a column for each persona.
    pub times: Block,
    /// With only one, the picture itself gives the times.
    pub has_personas: bool,
}

/// Day 1 is the first day of play.
pub fn day(days: f64) -> f64 {
    (days - 1e-9).ceil().max(1.0)
}

fn play_time(words: Words, hours: f64) -> String {
    if hours < 1.0 { words.amount(hours * 60.0, "min") } else { words.amount(hours, "h") }
}

impl Arrival {
    pub fn of(Times { hours, days: [quick, days, slow] }: Times) -> Self {
        Self { hours: hours[1], days, spread: quick.zip(slow.or(days)), ..Self::default() }
    }

    /// The time, and perhaps a remark on it: "day 12" and "9.5 h".
    fn words(self, words: Words) -> Vec<String> {
        let on = |days| format!("day {}", words.number(day(days)));
        let played = self.hours.map_or_else(|| "not reached".to_owned(), |hours| play_time(words, hours));
        match (self.evidence, self.hours, self.days) {
            (Evidence::Nobody, ..) => Vec::new(),
            (Evidence::Elapsed, Some(hours), _) => vec![words.duration(hours * 3600.0)],
            (Evidence::Playtests(count, TimeUnit::Days), _, Some(days)) => {
                vec![on(days), format!("n = {count}")]
            }
            (Evidence::Playtests(count, _), ..) => vec![played, format!("n = {count}")],
            (_, Some(_), Some(days)) => vec![on(days), played],
            _ => vec![played],
        }
    }

    /// "on day 41, after 26 h of play".
    pub fn clause(self, words: Words) -> Option<String> {
        if let Evidence::Elapsed = self.evidence {
            return Some(format!("after {}", words.duration(self.hours? * 3600.0)));
        }
        let play = format!("after {} of play", play_time(words, self.hours?));
        Some(
            self.days
                .map_or_else(|| play.clone(), |days| format!("on day {}, {play}", words.number(day(days)))),
        )
    }
}

impl Timeline {
    pub fn view(self, words: Words) -> TimelineView {
        let source = PictureSource::Kept { id: self.picture(words).id };
        let Self { id, title, finding, note, personas, stops, .. } = self;
        let cell = |arrival: &Arrival| {
            let parts = arrival.words(words).into_iter().zip([TextStyle::Plain, TextStyle::Hint]);
            ReportCell::right(GroupLayout::Stack.of(parts.map(|(text, style)| style.of(text))))
        };
        let rows = stops.iter().map(|(name, arrivals)| ReportRow::new(name, arrivals.iter().map(cell)));
        let rows = [ReportRow::heading("Milestone", &personas)].into_iter().chain(rows);
        TimelineView {
            card: ChartCard { id: id.to_string(), title, finding: Some(finding), note, source },
            height: 64 + stops.len() as u32 * if personas.len() > 1 { 34 } else { 24 },
            times: Block::table("Times", rows),
            has_personas: personas.len() > 1,
        }
    }

    pub fn picture(&self, words: Words) -> Picture {
        PictureSpec::sized(AnyPlot::Chart(self.chart(words))).keep()
    }

    fn chart(&self, words: Words) -> Chart {
        let in_days = self.stops.iter().flat_map(|(_, arrivals)| arrivals).any(|it| it.days.is_some());
        let (count, mut items) = (self.personas.len() as f64, Vec::new());
        for (line, (_, arrivals)) in self.stops.iter().enumerate() {
            for (series, arrival) in arrivals.iter().enumerate() {
                let Some(x) = (if in_days { arrival.days } else { arrival.hours }) else { continue };
                let y = line as f64 + (series as f64 - (count - 1.0) / 2.0) * 0.6 / count;
                let bar = |(x, to_x)| (x, y + 0.03, Shape::Bar { to_x, from_y: y - 0.03 });
                let marks = arrival.spread.map(bar).into_iter().chain([(x, y, Shape::Dot)]);
                let is_labelled = count == 1.0 || matches!(arrival.evidence, Evidence::Playtests(..));
                let label = |shape| {
                    if is_labelled && shape == Shape::Dot {
                        arrival.words(words).join(" · ")
                    } else {
                        String::new()
                    }
                };
                items.extend(marks.map(|(x, y, shape)| Item { series, x, y, shape, label: label(shape) }));
            }
        }
        let name = |name: &String| if count > 1.0 { name.clone() } else { String::new() };
        let unit = if in_days { "calendar time (days)" } else { "play time (hours)" };
        let is_elapsed =
            self.stops.iter().flat_map(|it| &it.1).any(|it| matches!(it.evidence, Evidence::Elapsed));
        let (least, most) =
            items.iter().fold((f64::MAX, 0.0), |(least, most), it| (it.x.min(least), it.x.max(most)));
        // An idle game's milestones run from minutes to months.
        let log = is_elapsed && least > 0.0 && most > 100.0 * least;
        Chart {
            title: self.title.clone(),
            x: Axis { log, ..Axis::titled(format!("{} {unit}", self.basis)) },
            y: Axis { names: self.stops.iter().map(|(name, _)| name.clone()).collect(), ..Axis::default() },
            series: self
                .personas
                .iter()
                .map(|it| Series::new(name(it), SeriesRole::Dots, Vec::new()))
                .collect(),
            items,
            ..Chart::default()
        }
    }
}
