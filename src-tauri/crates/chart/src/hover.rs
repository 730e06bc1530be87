//! What the pointer reads at each place along the plot.

use crate::data::Data;
use crate::frame::Frame;
use crate::trace::{Placed, Trace};
use crate::{Hover, HoverValue, Interval, SeriesRole};

pub fn stops(traces: &[Trace], data: &Data, frame: &Frame) -> Vec<Hover> {
    let width = frame.plot.width() as usize;
    let mut columns: Vec<Option<f64>> = vec![None; width + 1];
    let column = |placed: &Placed| (placed.pixel.0 - frame.plot.left).round() as usize;
    // Dots are few and deliberate, so they claim their columns first.
    for role in [SeriesRole::Dots, SeriesRole::Line, SeriesRole::Baseline] {
        for run in traces.iter().filter(|trace| trace.role == role).flat_map(|trace| &trace.runs) {
            let mut before = run.first().map_or(0.0, |placed| placed.pixel.1);
            for shared in run.chunk_by(|a, b| column(a) == column(b)) {
                // The point that leaps furthest is the one that the eye sees.
                let leap = |placed: &Placed| (placed.pixel.1 - before).abs();
                let Some(chosen) = shared.iter().max_by(|a, b| leap(a).total_cmp(&leap(b))) else { continue };
                if let Some(slot) = columns.get_mut(column(chosen)) {
                    slot.get_or_insert(chosen.x);
                }
                before = chosen.pixel.1;
            }
        }
    }
    // Both edges are columns, which is one more than the plot is wide.
    if columns.iter().all(Option::is_some) {
        columns[1] = None;
    }
    let stop = |x: f64| Hover {
        x,
        pixel: frame.x.pixel(x).round() as i32,
        values: traces
            .iter()
            .map(|trace| value_at(trace.points, x, frame))
            .chain(data.intervals.iter().map(|interval| ends_at(interval, x, frame)))
            .collect(),
    };
    columns.into_iter().flatten().map(stop).collect()
}

fn value_at(points: &[(f64, f64)], x: f64, frame: &Frame) -> Option<HoverValue> {
    let &(found, y) = points.get(points.partition_point(|point| point.0 < x))?;
    (found == x && !y.is_nan()).then(|| HoverValue { y, low: None, pixel: frame.y.pixel(y).round() as i32 })
}

fn ends_at(Interval { points, .. }: &Interval, x: f64, frame: &Frame) -> Option<HoverValue> {
    let &(found, low, y) = points.get(points.partition_point(|point| point.0 < x))?;
    (found == x && low.is_finite() && y.is_finite()).then(|| HoverValue {
        y,
        low: Some(low),
        pixel: frame.y.pixel(y).round() as i32,
    })
}
