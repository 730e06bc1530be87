//! What of a chart can be drawn. Past this module, every number has a place on its axis.

use crate::axis::Range;
use crate::{Axis, Chart, ChartError, Interval, Item, Marker, Shape};

pub struct Data<'a> {
    /// For each series, in order of x. A y of NaN is a gap.
    pub series: Vec<Vec<(f64, f64)>>,
    /// In order of x, each band from low to high.
    pub markers: Vec<Marker>,
    /// Each with its place among the chart's.
    pub items: Vec<(usize, &'a Item)>,
    /// In order of x. A low end of NaN is a gap.
    pub intervals: Vec<Interval>,
    pub x: Range,
    pub y: Range,
    pub note: Option<String>,
}

impl<'a> Data<'a> {
    /// A chart emptied only by its log scale is still drawn, so that its note can say why.
    pub fn of(chart: &'a Chart) -> Result<Self, ChartError> {
        let mut data = Self {
            series: vec![],
            markers: vec![],
            items: vec![],
            intervals: vec![],
            x: Range::EMPTY,
            y: Range::EMPTY,
            note: None,
        };
        let mut left_out: usize =
            chart.series.iter().map(|series| data.add_series(chart, &series.points)).sum();
        if !chart.items.is_empty() {
            // A line through items has the same points again.
            left_out = data.add_items(chart);
        }
        if data.y.is_empty() && left_out == 0 {
            return Err(ChartError::NothingToDraw);
        }
        chart.intervals.iter().for_each(|interval| data.add_interval(chart, interval));
        let wanted = chart.wanted.into_iter().flat_map(<[f64; 2]>::from);
        wanted.filter(|end| fits(&chart.y, *end)).for_each(|end| data.y.include(end));
        chart.markers.iter().for_each(|marker| data.add_marker(chart, marker));
        data.markers.sort_by(|a, b| a.x.total_cmp(&b.x));
        data.note = match left_out {
            0 => None,
            1 => Some("1 value at or below 0 is left out: a log scale cannot show it.".into()),
            _ => Some(format!("{left_out} values at or below 0 are left out: a log scale cannot show them.")),
        };
        Ok(data)
    }

    /// Returns how many points a log scale leaves out.
    fn add_series(&mut self, chart: &Chart, points: &[(f64, f64)]) -> usize {
        let mut kept = Vec::with_capacity(points.len());
        let mut left_out = 0;
        for &(x, y) in points {
            let shown = fits(&chart.x, x) && fits(&chart.y, y);
            left_out += usize::from(!shown && x.is_finite() && y.is_finite());
            if fits(&chart.x, x) {
                let y = if shown { y } else { f64::NAN };
                self.x.include(x);
                self.y.include(y);
                kept.push((x, y));
            }
        }
        if !kept.is_sorted_by(|a, b| a.0 <= b.0) {
            kept.sort_by(|a, b| a.0.total_cmp(&b.0));
        }
        self.series.push(kept);
        left_out
    }

    /// Returns how many a log scale leaves out.
    fn add_items(&mut self, chart: &'a Chart) -> usize {
        let mut left_out = 0;
        for (index, item) in chart.items.iter().enumerate() {
            if !fits(&chart.x, item.x) || !fits(&chart.y, item.y) {
                left_out += usize::from(item.x.is_finite() && item.y.is_finite());
                continue;
            }
            self.x.include(item.x);
            self.y.include(item.y);
            if let Shape::Bar { to_x, from_y } = item.shape {
                // A log scale has no 0 to stand on, and the lowest bar must still have a height.
                let base = if fits(&chart.y, from_y) { from_y } else { item.y / 2.0 };
                self.x.include(if fits(&chart.x, to_x) { to_x } else { item.x });
                self.y.include(if fits(&chart.y, base) { base } else { item.y });
            }
            self.items.push((index, item));
        }
        if !chart.x.names.is_empty() {
            self.x = Range { min: -0.5, max: chart.x.names.len() as f64 - 0.5 };
        } else if chart.y.names.is_empty() && chart.items.iter().all(|item| item.shape == Shape::Dot) {
            self.x = self.x.padded(chart.x.log);
        }
        left_out
    }

    fn add_interval(&mut self, chart: &Chart, interval: &Interval) {
        let mut interval = interval.clone();
        interval.points.retain(|(x, ..)| fits(&chart.x, *x));
        interval.points.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (x, low, high) in &mut interval.points {
            // An open end is infinite, and is drawn to the edge.
            if [*low, *high].iter().all(|end| end.is_infinite() || fits(&chart.y, *end)) {
                self.x.include(*x);
                [*low, *high].into_iter().filter(|end| end.is_finite()).for_each(|end| self.y.include(end));
            } else {
                *low = f64::NAN;
            }
        }
        self.intervals.push(interval);
    }

    fn add_marker(&mut self, chart: &Chart, marker: &Marker) {
        if !fits(&chart.x, marker.x) {
            return;
        }
        self.x.include(marker.x);
        // An end that does not fit stays, and runs to the edge: "at least 20" has no top.
        let band = marker
            .band
            .filter(|&(a, b)| !a.is_nan() && !b.is_nan() && (fits(&chart.y, a) || fits(&chart.y, b)))
            .map(|(a, b)| (a.min(b), a.max(b)));
        for end in band.into_iter().flat_map(<[f64; 2]>::from).filter(|&end| fits(&chart.y, end)) {
            self.y.include(end);
        }
        self.markers.push(Marker { band, ..marker.clone() });
    }
}

fn fits(axis: &Axis, value: f64) -> bool {
    value.is_finite() && (!axis.log || value > 0.0)
}
