//! Tornadoes, sweeps and overlays, laid out for the `chart` crate.

use std::path::Path;

use prumo_chart::{
    Axis, Bar, Chart, HeatAxis, HeatMap, Interval, Item, Ranking, Series, SeriesRole, Shape, Steps, draw,
};
use prumo_model::DecimalMark;

use crate::api::{
    DrawTuning, Drawing, Failure, Influences, Measured, Overlay, SaveTuning, Sweep, SweepAxis, TuningPicture,
};
use crate::{Answer, Workbench};

/// Gives `$plot` the picture as whichever kind of plot suits it.
macro_rules! with_plot {
    ($picture:expr, $plot:ident => $body:expr) => {
        match $picture {
            TuningPicture::Tornado { influences } => {
                let $plot = tornado(influences);
                $body
            }
            TuningPicture::Sweep { sweep } => match sweep.axes.as_slice() {
                [x, y] => {
                    let $plot = heat_map(sweep, [x, y]);
                    $body
                }
                _ => {
                    let $plot = line(sweep);
                    $body
                }
            },
            TuningPicture::Overlay { overlay } => {
                let $plot = overlaid(overlay);
                $body
            }
        }
    };
}

impl Workbench {
    pub(crate) fn draw_tuning(&self, DrawTuning { picture, canvas }: DrawTuning) -> Answer<Drawing> {
        let comma = self.decimal_mark() == DecimalMark::Comma;
        with_plot!(&picture, plot => draw(&plot, canvas, comma)).map_err(Failure::invalid)
    }

    pub(crate) fn save_tuning(&self, SaveTuning { picture, canvas, path }: SaveTuning) -> Answer<()> {
        let is_csv = Path::new(&path).extension().is_some_and(|ending| ending.eq_ignore_ascii_case("csv"));
        match &picture {
            TuningPicture::Sweep { sweep } if is_csv => {
                self.write_file(path.as_ref(), super::csv(sweep).as_bytes())
            }
            picture => with_plot!(picture, plot => self.save_plot(&plot, canvas, &path)),
        }
    }
}

impl Measured {
    /// Percentages are drawn as they are read.
    fn scale(&self) -> f64 {
        if self.unit == "%" { 100.0 } else { 1.0 }
    }

    fn drawn(&self, value: Option<f64>) -> f64 {
        value.map_or(f64::NAN, |value| value * self.scale())
    }

    fn axis(&self) -> Axis {
        let title =
            if self.unit.is_empty() { self.name.clone() } else { format!("{} ({})", self.name, self.unit) };
        Axis { title, ..Axis::default() }
    }

    fn wanted(&self) -> Option<(f64, f64)> {
        let (min, max) = (self.min.unwrap_or(f64::NEG_INFINITY), self.max.unwrap_or(f64::INFINITY));
        self.min.or(self.max).map(|_| (min * self.scale(), max * self.scale()))
    }
}

impl SweepAxis {
    fn measured(&self) -> Measured {
        Measured::named(&self.label, if self.percent { "%" } else { "" })
    }
}

fn tornado(Influences { measured, value, inputs, .. }: &Influences) -> Ranking {
    let bars = inputs.iter().enumerate().flat_map(|(row, input)| {
        [0, 1].map(|series| Bar { row, series, value: measured.drawn(input.ends[series].1), whisker: None })
    });
    Ranking {
        keeps_last: false,
        title: format!("What moves {}", measured.name),
        axis: measured.axis(),
        origin: measured.drawn(*value),
        rows: inputs.iter().map(|it| it.input.label.clone()).collect(),
        series: vec!["A tenth lower".to_owned(), "A tenth higher".to_owned()],
        bars: bars.collect(),
        wanted: measured.wanted(),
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
        series: vec![Series {
            name: measured.name.clone(),
            role: SeriesRole::Line,
            points: values.collect(),
        }],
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

fn overlaid(Overlay { measured, rows, now, proposed, stops }: &Overlay) -> Chart {
    let drawn =
        |points: &[(f64, f64)]| points.iter().map(|(x, y)| (*x, y * measured.scale())).collect::<Vec<_>>();
    let series = |name: &str, role, points| Series { name: name.to_owned(), role, points };
    let chart = Chart {
        title: measured.name.clone(),
        y: measured.axis(),
        wanted: measured.wanted(),
        ..Chart::default()
    };
    if rows.is_empty() {
        let mut series = vec![
            series("Proposed", SeriesRole::Line, drawn(proposed)),
            series("Now", SeriesRole::Baseline, drawn(now)),
            series("Stops", SeriesRole::Dots, drawn(stops)),
        ];
        series.retain(|series| !series.points.is_empty());
        return Chart {
            x: Axis { title: "Level".to_owned(), whole: true, ..Axis::default() },
            series,
            ..chart
        };
    }
    // Side by side, so that a value that stays shows both of its dots.
    let (names, apart) =
        if proposed.is_empty() { (&[""][..], 0.0) } else { (&["Proposed", "Now"][..], 0.14) };
    let dots = |series, shift: f64, points| {
        drawn(points).into_iter().map(move |(x, y)| Item {
            series,
            x: x + shift,
            y,
            shape: Shape::Dot,
            label: String::new(),
        })
    };
    Chart {
        x: Axis { names: rows.clone(), ..Axis::default() },
        series: names.iter().map(|name| series(name, SeriesRole::Dots, Vec::new())).collect(),
        items: dots(names.len() - 1, -apart, now).chain(dots(0, apart, proposed)).collect(),
        ..chart
    }
}
