//! A journey's charts. All but that of faucets and sinks go by level.

use prumo_chart::{Axis, Bar, Chart, Interval, Marker, MarkerTone, Ranking, Series, SeriesRole};
use prumo_formula::Error;
use prumo_model::curve::CurveReader;
use prumo_present::report::PictureBlock;
use prumo_present::{PictureSpec, Quantity, TimeUnit, Tooltip};
use prumo_sim::Histogram;

use super::PersonaRun;
use super::pages::cause_words;
use crate::journey::{LevelResults, Stock, Wall};

fn percentile(spread: &Histogram, share: f64) -> Option<f64> {
    (spread.count() > 0).then(|| spread.percentile(share))
}

fn by_level(title: &str, y: &str) -> Chart {
    Chart { title: title.to_owned(), x: Axis::counting("Level"), y: Axis::titled(y), ..Chart::default() }
}

fn picture(chart: Chart) -> PictureBlock {
    PictureBlock::of(PictureSpec { x: Quantity::new("Level", ""), ..PictureSpec::of(chart) }.keep())
}

impl PersonaRun<'_> {
    fn line(&self, name: &str, value: impl Fn(&LevelResults) -> Option<f64>) -> Series {
        let points = self.results.levels.iter().map(|it| (it.level as f64, value(it).unwrap_or(f64::NAN)));
        Series::new(name, SeriesRole::Line, points.collect())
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

    pub(super) fn progress(&self, unit: TimeUnit) -> PictureBlock {
        let in_hours = unit == TimeUnit::Hours;
        let y = if in_hours { "Simulated play time (hours)" } else { "Simulated calendar time (days)" };
        let chart = Chart { markers: self.markers(unit), ..by_level("Time to each level", y) };
        let mut chart = self.fan(chart, "Median player", |it, share| {
            self.results.cohort.within(if in_hours { &it.arrival.hours } else { &it.arrival.days }, share)
        });
        chart.series.extend(self.observed(unit));
        let first = self.results.levels.first().map_or(1, |it| it.level as u32);
        picture(self.estimated(chart, |curve, level| {
            let time = |level| if in_hours { curve.hours_to(level) } else { curve.days_to(level) };
            Ok(time(level)? - time(first)?)
        }))
    }

    pub(super) fn minutes(&self) -> PictureBlock {
        let marker = |wall: &Wall| Marker {
            x: wall.level as f64,
            label: cause_words(wall.cause).to_owned(),
            band: None,
            tone: MarkerTone::Missed,
        };
        let markers = self.results.walls().iter().map(marker).collect();
        let chart =
            Chart { markers, ..by_level("Minutes in each level", "Simulated time in the level (minutes)") };
        let chart = self.fan(chart, "Median player", |it, share| percentile(&it.minutes, share));
        picture(self.estimated(chart, |curve, level| curve.minutes_in(level)))
    }

    pub(super) fn xp_rate(&self) -> PictureBlock {
        let series = vec![self.line("Simulated", LevelResults::xp_per_minute)];
        let chart = Chart { series, ..by_level("XP rate", "XP per minute") };
        picture(self.estimated(chart, |curve, level| Ok(curve.to_next(level)? / curve.minutes_in(level)?)))
    }

    pub(super) fn strength(&self) -> PictureBlock {
        let chart = by_level("Heroes against enemies", "Strength");
        let mut chart =
            self.fan(chart, "Median player's heroes", |it, share| percentile(&it.strength, share));
        chart.series.push(self.line("An average wave of enemies", LevelResults::enemy_strength));
        picture(chart)
    }

    pub(super) fn power(&self) -> PictureBlock {
        let chart = by_level("Power", "Power on reaching the level");
        picture(self.fan(chart, "Median player", |it, share| percentile(&it.power, share)))
    }

    pub(super) fn losses(&self) -> PictureBlock {
        let series = vec![self.line("All players", |it| Some(it.loss_rate()? * 100.0))];
        picture(Chart { series, ..by_level("Lost fights", "Fights lost (%)") })
    }

    /// `stock` is the currency's place among the results' stocks.
    pub(super) fn balance(&self, stock: usize, label: &str) -> PictureBlock {
        let chart = by_level("Balance", &format!("{label} held on reaching the level"));
        picture(self.fan(chart, "Median player", |it, share| percentile(it.balances.get(stock)?, share)))
    }

    /// None if nothing gives or takes it.
    pub(super) fn flows(&self, stock: &Stock) -> Option<PictureBlock> {
        let heading = |source: &str| prumo_words::capitalized(source).replace('_', " ");
        let flows = stock.flows().into_iter();
        let mut amounts: Vec<(String, f64)> = flows
            .flat_map(|it| [(heading(&it.source), it.earned), (heading(&it.source), -it.spent)])
            .filter(|it| it.1 != 0.0)
            .collect();
        amounts.sort_by(|a, b| (b.1 > 0.0).cmp(&(a.1 > 0.0)).then(b.1.abs().total_cmp(&a.1.abs())));
        let bar = |(row, (_, amount)): (usize, &(String, f64))| Bar {
            row,
            series: usize::from(*amount < 0.0),
            value: amount.abs(),
            whisker: None,
        };
        let tooltip = |(source, amount): &(String, f64)| Tooltip {
            title: source.clone(),
            lines: vec![(stock.label.clone(), self.context.words.number(amount.abs()))],
        };
        let ranking = Ranking {
            title: "Faucets and sinks".to_owned(),
            axis: Axis::titled(format!("{} in a whole journey, on average", stock.label)),
            rows: amounts.iter().map(|(source, _)| source.clone()).collect(),
            series: vec!["Sources".to_owned(), "Sinks".to_owned()],
            bars: amounts.iter().enumerate().map(bar).collect(),
            ..Ranking::default()
        };
        let spec =
            PictureSpec { tooltips: amounts.iter().map(tooltip).collect(), ..PictureSpec::of(ranking) };
        (!amounts.is_empty()).then(|| PictureBlock::of(spec.keep()))
    }
}
