//! Tornadoes, sweeps and overlays, laid out for the `chart` crate.

use prumo_analysis::Influence;
use prumo_chart::{
    Axis, Bar, Chart, HeatAxis, HeatMap, Interval, Item, Ranking, Series, SeriesRole, Shape, Steps,
};
use prumo_words::Words;

use super::Measured;
use super::overlays::Overlay;
use super::sweeps::{Sweep, SweepAxis, SweepPoint};
use super::tunables::{Tunable, TunableId};
use crate::playtests::wanted;
use crate::report::plots;
use crate::show::in_full;
use crate::{PictureSpec, Quantity, Tooltip};

impl Measured {
    fn quantity(&self) -> Quantity {
        Quantity::new(&self.name, &self.unit)
    }

    fn scale(&self) -> f64 {
        plots::scale(&self.quantity())
    }

    fn drawn(&self, value: Option<f64>) -> f64 {
        value.map_or(f64::NAN, |value| value * self.scale())
    }

    fn axis(&self) -> Axis {
        plots::axis(&self.quantity(), [])
    }

    fn wanted(&self) -> Option<(f64, f64)> {
        wanted(self.min, self.max, self.scale())
    }

    fn text(&self, words: Words, value: Option<f64>) -> String {
        value.map_or_else(|| "no value".to_owned(), |value| words.amount(value, &self.unit))
    }
}

impl SweepAxis {
    fn measured(&self) -> Measured {
        Measured::named(&self.label, if self.percent { "%" } else { "" })
    }
}

/// A value of an input. That of a column is a factor.
fn input_text(words: Words, key: &TunableId, percent: bool, value: f64) -> String {
    match key.field {
        None => format!("× {}", in_full(words, value, "")),
        Some(_) => in_full(words, value, if percent { "%" } else { "" }),
    }
}

pub(super) fn tornado(
    words: Words,
    measured: &Measured,
    value: Option<f64>,
    inputs: &[(&Tunable, &Influence)],
) -> PictureSpec {
    let tooltips = inputs.iter().flat_map(|(input, influence)| {
        let line = |(at, value)| {
            (format!("At {}", input_text(words, &input.key, input.percent, at)), measured.text(words, value))
        };
        vec![Tooltip { title: input.label.clone(), lines: influence.ends.map(line).into() }; 2]
    });
    let bars = inputs.iter().enumerate().flat_map(|(row, (_, influence))| {
        [0, 1].map(|series| Bar {
            row,
            series,
            value: measured.drawn(influence.ends[series].1),
            whisker: None,
        })
    });
    let ranking = Ranking {
        keeps_last: false,
        title: format!("What moves “{}”", measured.name),
        axis: measured.axis(),
        origin: measured.drawn(value),
        rows: inputs.iter().map(|(input, _)| input.label.clone()).collect(),
        series: vec!["A tenth lower".to_owned(), "A tenth higher".to_owned()],
        bars: bars.collect(),
        wanted: measured.wanted(),
    };
    PictureSpec { tooltips: tooltips.collect(), ..PictureSpec::of(ranking) }
}

impl Sweep {
    /// A line for one input, and a heat map for two.
    pub fn picture(&self, words: Words) -> PictureSpec {
        let Self { measured, axes, points } = self;
        let tooltip = |point: &SweepPoint| {
            let inputs = axes.iter().zip(&point.inputs);
            let inputs = inputs
                .map(|(axis, it)| (axis.label.clone(), input_text(words, &axis.key, axis.percent, *it)));
            let interval =
                point.interval.map(|it| it.text(words, &measured.unit)).filter(|it| !it.is_empty());
            let lines = inputs.chain(interval.map(|it| ("95% interval".to_owned(), it))).collect();
            Tooltip { title: measured.text(words, point.value), lines }
        };
        let picture = match axes.as_slice() {
            [x, y] => PictureSpec::of(heat_map(self, [x, y])),
            _ => PictureSpec::of(line(self)),
        };
        PictureSpec {
            x: axes.first().map(|it| it.measured().quantity()).unwrap_or_default(),
            y: measured.quantity(),
            tooltips: points.iter().map(tooltip).collect(),
            csv: Some(self.csv()),
            ..picture
        }
    }
}

fn line(Sweep { measured, axes, points }: &Sweep) -> Chart {
    let Some(axis) = axes.first() else { return Chart::default() };
    let across = axis.measured();
    // The points that are still to come keep their room.
    let all = || axis.values.iter().enumerate().map(|(at, x)| (across.drawn(Some(*x)), points.get(at)));
    let ends = all().map(|(x, point)| {
        let interval = point.and_then(|point| point.interval).map(|it| it.ends());
        (x, measured.drawn(interval.map(|it| it.0)), measured.drawn(interval.map(|it| it.1)))
    });
    let interval = Interval { series: 0, name: "95% interval".to_owned(), points: ends.collect() };
    let values = all().map(|(x, point)| (x, measured.drawn(point.and_then(|point| point.value))));
    Chart {
        title: format!("{} by {}", measured.name, axis.label),
        x: Axis { whole: !axis.percent && axis.values.iter().all(|it| it.fract() == 0.0), ..across.axis() },
        y: measured.axis(),
        series: vec![Series::new(measured.name.clone(), SeriesRole::Line, values.collect())],
        intervals: points
            .iter()
            .any(|point| point.interval.is_some())
            .then_some(interval)
            .into_iter()
            .collect(),
        wanted: measured.wanted(),
        ..Chart::default()
    }
}

fn heat_map(Sweep { measured, points, .. }: &Sweep, [x, y]: [&SweepAxis; 2]) -> HeatMap {
    let axis = |axis: &SweepAxis| {
        let measured = axis.measured();
        let steps = Steps::Numbers(axis.values.iter().map(|value| value * measured.scale()).collect());
        HeatAxis { title: measured.axis().title, steps }
    };
    let nearest = |axis: &SweepAxis| {
        let is_within = axis.values.first() <= Some(&axis.now) && Some(&axis.now) <= axis.values.last();
        let distance = |at: &usize| (axis.values[*at] - axis.now).abs();
        (0..axis.values.len()).filter(|_| is_within).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    };
    let values =
        (0..x.values.len() * y.values.len()).map(|at| measured.drawn(points.get(at).and_then(|it| it.value)));
    HeatMap {
        title: format!("{} by {} and {}", measured.name, x.label, y.label),
        x: axis(x),
        y: axis(y),
        value: measured.axis(),
        values: values.collect(),
        wanted: measured.wanted(),
        marked: nearest(x)
            .zip(nearest(y))
            .map(|(column, row)| row * x.values.len() + column)
            .into_iter()
            .collect(),
        marked_name: "Nearest to now".to_owned(),
        ..HeatMap::default()
    }
}

impl Overlay {
    pub fn picture(&self, words: Words) -> PictureSpec {
        let Self { measured, rows, now, proposed, .. } = self;
        let tooltip = |(row, _): &(f64, f64)| {
            let lines = [("Now", now), ("Proposed", proposed)].into_iter().filter_map(|(label, points)| {
                let (_, value) = points.iter().find(|(x, _)| x == row)?;
                Some((label.to_owned(), words.amount(*value, &measured.unit)))
            });
            Some(Tooltip { title: rows.get(*row as usize)?.clone(), lines: lines.collect() })
        };
        PictureSpec {
            x: Quantity::new("Level", ""),
            y: measured.quantity(),
            tooltips: now.iter().chain(proposed).filter(|_| !rows.is_empty()).filter_map(tooltip).collect(),
            ..PictureSpec::of(overlaid(self))
        }
    }
}

fn overlaid(Overlay { measured, rows, now, proposed, stops }: &Overlay) -> Chart {
    let drawn =
        |points: &[(f64, f64)]| points.iter().map(|(x, y)| (*x, y * measured.scale())).collect::<Vec<_>>();
    let chart = Chart {
        title: measured.name.clone(),
        y: measured.axis(),
        wanted: measured.wanted(),
        ..Chart::default()
    };
    if rows.is_empty() {
        let mut series = vec![
            Series::new("Proposed", SeriesRole::Line, drawn(proposed)),
            Series::new("Now", SeriesRole::Baseline, drawn(now)),
            Series::new("Stops", SeriesRole::Dots, drawn(stops)),
        ];
        series.retain(|series| !series.points.is_empty());
        return Chart { x: Axis::counting("Level"), series, ..chart };
    }
    // Side by side, so that a value that stays shows both of its dots.
    let (names, apart) =
        if proposed.is_empty() { (&[""][..], 0.0) } else { (&["Proposed", "Now"][..], 0.14) };
    let dots = |series, shift: f64, points| {
        drawn(points).into_iter().map(move |(x, y)| Item::new(series, (x + shift, y), Shape::Dot))
    };
    Chart {
        x: Axis { names: rows.clone(), ..Axis::default() },
        series: names.iter().map(|name| Series::new(*name, SeriesRole::Dots, Vec::new())).collect(),
        items: dots(names.len() - 1, -apart, now).chain(dots(0, apart, proposed)).collect(),
        ..chart
    }
}
