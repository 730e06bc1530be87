//! From what a lab found to what `chart` draws.

use std::path::Path;

use prumo_analysis::Bins;
use prumo_chart::{
    Axis, Bar, Chart, HeatAxis, HeatMap, Interval, Item, Ranking, Series, SeriesRole, Shape, Steps,
};
use prumo_model::DecimalMark;

use crate::api::{DrawLab, Drawing, Failure, LabAxis, LabBar, LabMarks, LabPicture, LabPoint, SaveLab};
use crate::{Answer, Workbench};

/// Up to this many amounts, each has a bar of its own.
const LONE_BARS: usize = 100;

enum Plotted {
    Chart(Chart),
    Heat(HeatMap),
    Ranking(Ranking),
}

impl LabAxis {
    fn scale(&self) -> f64 {
        if self.unit == "%" { 100.0 } else { 1.0 }
    }

    fn title(&self) -> String {
        if self.unit.is_empty() { self.label.clone() } else { format!("{} ({})", self.label, self.unit) }
    }

    fn axis(&self, mut values: impl Iterator<Item = f64>) -> Axis {
        let whole = self.unit != "%" && values.all(|it| it.fract() == 0.0);
        Axis { title: self.title(), whole, ..Axis::default() }
    }
}

impl LabPicture {
    /// Of amounts in order, each with its share.
    pub(super) fn distribution(title: &str, x: &str, y: &str, amounts: &[(f64, f64)]) -> Self {
        let mut bars: Vec<_> =
            amounts.iter().map(|&(at, share)| LabBar { from: at, to: at, share }).collect();
        if bars.len() > LONE_BARS {
            let values: Vec<f64> = amounts.iter().map(|it| it.0).collect();
            let bins = Bins::round(&values, LONE_BARS * 2 / 3);
            bars = bins.edges.windows(2).map(|it| LabBar { from: it[0], to: it[1], share: 0.0 }).collect();
            amounts.iter().for_each(|(at, share)| bars[bins.index_of(*at)].share += share);
        }
        let (x, y) = (LabAxis::new(x, ""), LabAxis::new(y, "%"));
        Self { title: title.into(), x, y, marks: LabMarks::Bars { bars } }
    }

    fn plotted(&self) -> Plotted {
        let (title, across, up) = (self.title.clone(), self.x.scale(), self.y.scale());
        let series = |name: &str, role, points| Series { name: name.into(), role, points };
        let at = |point: &LabPoint| (point.x * across, point.y * up);
        let frame = |points: &[LabPoint]| Chart {
            title: title.clone(),
            x: self.x.axis(points.iter().map(|it| it.x)),
            y: self.y.axis(points.iter().map(|it| it.y)),
            ..Chart::default()
        };
        match &self.marks {
            LabMarks::Bars { bars } => Plotted::Chart(self.bars(bars)),
            LabMarks::Line { points, range, now } => {
                let name = if range.is_empty() { "" } else { "Average" };
                let mut chart = frame(points);
                chart.series.push(series(name, SeriesRole::Line, points.iter().map(at).collect()));
                let present = points.iter().filter(|it| Some(it.x) == *now).map(at).collect::<Vec<_>>();
                chart.series.extend((!present.is_empty()).then(|| series("Now", SeriesRole::Dots, present)));
                let ends = |it: &LabPoint| it.ends.map(|(low, high)| (it.x * across, low * up, high * up));
                let points = points.iter().filter_map(ends).collect();
                chart.intervals.extend((!range.is_empty()).then(|| Interval {
                    series: 0,
                    name: range.clone(),
                    points,
                }));
                Plotted::Chart(chart)
            }
            LabMarks::Dots { points, groups } => {
                let mut chart = frame(points);
                chart.series.extend(groups.iter().map(|name| series(name, SeriesRole::Dots, Vec::new())));
                let trend = points.iter().filter(|it| it.group == 0).map(at).collect();
                chart.series.push(series("", SeriesRole::Baseline, trend));
                chart.items.extend(points.iter().map(|point| Item {
                    series: (point.group as usize).min(groups.len()),
                    x: at(point).0,
                    y: at(point).1,
                    shape: Shape::Dot,
                    label: if point.group > 0 || points.len() <= 12 {
                        point.name.clone()
                    } else {
                        String::new()
                    },
                }));
                Plotted::Chart(chart)
            }
            LabMarks::Ranking { points } => {
                let bar = |(row, point): (usize, &LabPoint)| Bar {
                    row,
                    series: 0,
                    value: point.x * across,
                    whisker: point.ends.map(|(low, high)| (low * across, high * across)),
                };
                Plotted::Ranking(Ranking {
                    title,
                    axis: Axis { title: self.x.title(), ..Axis::default() },
                    rows: points.iter().map(|it| it.name.clone()).collect(),
                    series: vec![String::new()],
                    bars: points.iter().enumerate().map(bar).collect(),
                    ..Ranking::default()
                })
            }
            LabMarks::Heat { columns, rows, value, cells, min, max } => {
                let side = |axis: &LabAxis, names: &[String]| HeatAxis {
                    title: axis.title(),
                    steps: Steps::Names(names.to_vec()),
                };
                // Narrow cells have room for whole percents, and the read-out has the rest.
                let is_tight = value.unit == "%" && columns.len() > 12;
                let drawn = |cell: f64| if is_tight { (cell * 100.0).round() } else { cell * value.scale() };
                Plotted::Heat(HeatMap {
                    title,
                    x: side(&self.x, columns),
                    y: side(&self.y, rows),
                    value: Axis { title: value.title(), ..Axis::default() },
                    values: cells.iter().map(|it| it.map_or(f64::NAN, drawn)).collect(),
                    range: (value.unit == "%").then_some((0.0, 100.0)),
                    marked: super::matrix::outside(cells, *min, *max),
                    marked_name: "Outside the wanted band".into(),
                    ..HeatMap::default()
                })
            }
        }
    }

    fn bars(&self, bars: &[LabBar]) -> Chart {
        let (low, high) = bars.first().zip(bars.last()).map_or((0.0, 0.0), |(a, b)| (a.from, b.to));
        let gap = bars.windows(2).map(|it| it[1].from - it[0].from).fold(f64::INFINITY, f64::min);
        // A few lone amounts are slim bars in a range of their own, not slabs that fill it.
        let room = if high > low { (high - low) / 12.0 } else { (high.abs() / 40.0).max(0.2) };
        let reach = gap.min(room).max((high - low) / 150.0) * 0.42;
        let item = |bar: &LabBar| {
            let reach = if bar.from == bar.to { reach } else { 0.0 };
            let shape = Shape::Bar { to_x: bar.to + reach, from_y: 0.0 };
            Item { series: 0, x: bar.from - reach, y: bar.share * 100.0, shape, label: String::new() }
        };
        let margin = if high > low { room } else { room * 10.0 };
        let ends = [(low - margin).max(low.min(0.0)), high + margin].map(|x| (x, f64::NAN));
        Chart {
            title: self.title.clone(),
            x: self.x.axis(bars.iter().map(|it| it.from)),
            y: self.y.axis(std::iter::empty()),
            series: vec![Series { name: String::new(), role: SeriesRole::Bars, points: ends.into() }],
            items: bars.iter().map(item).collect(),
            ..Chart::default()
        }
    }
}

impl Workbench {
    pub(crate) fn draw_lab(&self, DrawLab { picture, canvas }: DrawLab) -> Answer<Drawing> {
        let comma = self.decimal_mark() == DecimalMark::Comma;
        let drawing = match picture.plotted() {
            Plotted::Chart(plot) => prumo_chart::draw(&plot, canvas, comma),
            Plotted::Heat(plot) => prumo_chart::draw(&plot, canvas, comma),
            Plotted::Ranking(plot) => prumo_chart::draw(&plot, canvas, comma),
        };
        drawing.map_err(Failure::invalid)
    }

    pub fn save_lab(&self, SaveLab { picture, canvas, path }: SaveLab) -> Answer<()> {
        let is_sheet = Path::new(&path).extension().is_some_and(|it| it.eq_ignore_ascii_case("csv"));
        if let (true, LabMarks::Heat { columns, rows, value, cells, .. }) = (is_sheet, &picture.marks) {
            let comma = self.decimal_mark() == DecimalMark::Comma;
            let text =
                prumo_exchange::matrix_csv(&value.label, columns, rows, cells, value.unit == "%", comma);
            return self.write_file(Path::new(&path), text.as_bytes());
        }
        match picture.plotted() {
            Plotted::Chart(plot) => self.save_plot(&plot, canvas, &path),
            Plotted::Heat(plot) => self.save_plot(&plot, canvas, &path),
            Plotted::Ranking(plot) => self.save_plot(&plot, canvas, &path),
        }
    }
}
