//! A journey's charts. All but that of sources and sinks go by level.

use prumo_chart::{AnyPlot, Axis, Bar, Chart, Interval, Marker, MarkerTone, Ranking, Series, SeriesRole};
use prumo_engines::journey::{LevelResults, Stock};
use prumo_formula::Error;
use prumo_model::curve::CurveReader;
use prumo_sim::Histogram;

use super::Trip;
use super::report::cause_words;
use crate::api::{Drawing, Failure, JourneyChart, JourneyPlot, SaveJourneyChart, TimeUnit};
use crate::{Answer, Workbench};

fn percentile(spread: &Histogram, share: f64) -> Option<f64> {
    (spread.count() > 0).then(|| spread.percentile(share))
}

fn by_level(title: &str, y: &str) -> Chart {
    Chart {
        title: title.to_owned(),
        x: Axis { title: "Level".to_owned(), whole: true, ..Axis::default() },
        y: Axis { title: y.to_owned(), ..Axis::default() },
        ..Chart::default()
    }
}

impl Trip<'_> {
    fn line(&self, name: &str, value: impl Fn(&LevelResults) -> Option<f64>) -> Series {
        let points = self.results.levels.iter().map(|it| (it.level as f64, value(it).unwrap_or(f64::NAN)));
        Series { name: name.to_owned(), role: SeriesRole::Line, points: points.collect() }
    }

    /// The median, with the middle half and the middle 80% of the players around it.
    fn fan(&self, chart: Chart, name: &str, at: impl Fn(&LevelResults, f64) -> Option<f64>) -> Chart {
        let interval = |(name, low): (&str, f64)| {
            let end = |level, share| at(level, share).unwrap_or(f64::NAN);
            let points =
                self.results.levels.iter().map(|it| (it.level as f64, end(it, low), end(it, 1.0 - low)));
            Interval { series: 0, name: name.to_owned(), points: points.collect() }
        };
        Chart {
            series: vec![self.line(name, |level| at(level, 0.5))],
            intervals: [("8 in 10 players", 0.1), ("Half the players", 0.25)].map(interval).into(),
            ..chart
        }
    }

    fn estimated(
        &self,
        mut chart: Chart,
        value: impl Fn(&CurveReader<'_>, u32) -> Result<f64, Error>,
    ) -> Chart {
        if let Some(curve) = self.curve().filter(|it| it.curve.has_pacing()) {
            let line = self.line("Estimated by the curve", |it| value(&curve, it.level as u32).ok());
            chart.series.push(Series { role: SeriesRole::Baseline, ..line });
        }
        chart
    }

    fn progress(&self, unit: TimeUnit) -> Chart {
        let in_hours = unit == TimeUnit::Hours;
        let y = if in_hours { "Simulated play time (hours)" } else { "Simulated calendar time (days)" };
        let chart = Chart { markers: self.markers(unit), ..by_level("Time to each level", y) };
        let mut chart = self.fan(chart, "Median player", |it, share| {
            self.results.within(if in_hours { &it.arrival.hours } else { &it.arrival.days }, share)
        });
        chart.series.extend(self.observed(unit));
        let first = self.results.levels.first().map_or(1, |it| it.level as u32);
        self.estimated(chart, |curve, level| {
            let time = |level| if in_hours { curve.hours_to(level) } else { curve.days_to(level) };
            Ok(time(level)? - time(first)?)
        })
    }

    fn minutes(&self) -> Chart {
        let marker = |wall: &prumo_engines::journey::Wall| Marker {
            x: wall.level as f64,
            label: cause_words(wall.cause).to_owned(),
            band: None,
            tone: MarkerTone::Missed,
        };
        let markers = self.results.walls().iter().map(marker).collect();
        let chart =
            Chart { markers, ..by_level("Minutes in each level", "Simulated time in the level (minutes)") };
        self.estimated(
            self.fan(chart, "Median player", |it, share| percentile(&it.minutes, share)),
            |curve, level| curve.minutes_in(level),
        )
    }

    fn find_stock(&self, key: &str) -> Answer<(usize, &Stock)> {
        let found = self.results.stocks.iter().enumerate().find(|(_, it)| it.key == key);
        found.ok_or_else(|| Failure::invalid(format!("This journey has no {key}.")))
    }

    fn flows(&self, stock: &Stock) -> Answer<Ranking> {
        let flows = stock.flows().into_iter();
        let mut amounts: Vec<(String, f64)> = flows
            .flat_map(|it| [(it.source.clone(), it.earned), (it.source, -it.spent)])
            .filter(|it| it.1 != 0.0)
            .collect();
        if amounts.is_empty() {
            return Err(Failure::invalid(format!("Nothing gives or takes {}.", stock.label)));
        }
        amounts.sort_by(|a, b| (b.1 > 0.0).cmp(&(a.1 > 0.0)).then(b.1.abs().total_cmp(&a.1.abs())));
        let bar = |(row, (_, amount)): (usize, &(String, f64))| Bar {
            row,
            series: usize::from(*amount < 0.0),
            value: amount.abs(),
            whisker: None,
        };
        let heading = |source: &String| {
            source
                .chars()
                .take(1)
                .flat_map(char::to_uppercase)
                .chain(source.chars().skip(1))
                .collect::<String>()
                .replace('_', " ")
        };
        Ok(Ranking {
            title: format!("{}: sources and sinks", stock.label),
            axis: Axis {
                title: format!("{} in a whole journey, on average", stock.label),
                ..Axis::default()
            },
            rows: amounts.iter().map(|(source, _)| heading(source)).collect(),
            series: vec!["Sources".to_owned(), "Sinks".to_owned()],
            bars: amounts.iter().enumerate().map(bar).collect(),
            ..Ranking::default()
        })
    }

    fn picture(&self, plot: &JourneyPlot) -> Answer<AnyPlot> {
        let lone = |chart: Chart, line| Chart { series: vec![line], ..chart };
        Ok(AnyPlot::Chart(match plot {
            JourneyPlot::Progress { unit } => self.progress(*unit),
            JourneyPlot::Minutes => self.minutes(),
            JourneyPlot::XpRate => {
                let chart = lone(
                    by_level("XP rate", "XP per minute"),
                    self.line("Simulated", LevelResults::xp_per_minute),
                );
                self.estimated(chart, |curve, level| Ok(curve.to_next(level)? / curve.minutes_in(level)?))
            }
            JourneyPlot::Strength => {
                let chart = by_level("Heroes against enemies", "Strength");
                let mut chart =
                    self.fan(chart, "Median player's heroes", |it, share| percentile(&it.strength, share));
                chart.series.push(self.line("An average wave of enemies", LevelResults::enemy_strength));
                chart
            }
            JourneyPlot::Power => {
                self.fan(by_level("Power", "Power on reaching the level"), "Median player", |it, share| {
                    percentile(&it.power, share)
                })
            }
            JourneyPlot::Losses => lone(
                by_level("Lost fights", "Fights lost (%)"),
                self.line("All players", |it| Some(it.loss_rate()? * 100.0)),
            ),
            JourneyPlot::Balance { stock } => {
                let (at, Stock { label, .. }) = self.find_stock(stock)?;
                let chart =
                    by_level(&format!("{label}: balance"), &format!("{label} held on reaching the level"));
                self.fan(chart, "Median player", |it, share| percentile(it.balances.get(at)?, share))
            }
            JourneyPlot::Flows { stock } => {
                return Ok(AnyPlot::Ranking(self.flows(self.find_stock(stock)?.1)?));
            }
        }))
    }
}

impl Workbench {
    pub fn journey_chart(&self, JourneyChart { study, plot, canvas }: JourneyChart) -> Answer<Drawing> {
        let comma = self.decimal_mark() == prumo_model::DecimalMark::Comma;
        prumo_chart::draw(&self.trip(&study, |trip| trip.picture(&plot))?, canvas, comma)
            .map_err(Failure::invalid)
    }

    pub(crate) fn save_journey_chart(
        &self,
        SaveJourneyChart { chart, path }: SaveJourneyChart,
    ) -> Answer<()> {
        self.save_plot(&self.trip(&chart.study, |trip| trip.picture(&chart.plot))?, chart.canvas, &path)
    }
}
