//! Lines, the baselines behind them, and the tint under a lone line.

use crate::SeriesRole;
use crate::frame::Frame;
use crate::geometry::Pixel;
use crate::palette::Color;
use crate::pen::Pen;
use crate::trace::{Trace, pixels};

pub fn paint(pen: &mut Pen, traces: &[Trace]) {
    for role in [SeriesRole::Baseline, SeriesRole::Line] {
        // The first series is the main one, so it goes on top.
        for trace in traces.iter().rev().filter(|trace| trace.role == role) {
            trace.runs.iter().for_each(|run| stroke(pen, &pixels(run), role, trace.color));
        }
    }
}

pub fn stroke(pen: &mut Pen, points: &[Pixel], role: SeriesRole, color: Color) {
    match (points, role) {
        ([_], _) => pen.dots(points, 2.5, color),
        (_, SeriesRole::Baseline) => pen.dashed(points, color, 1.5),
        _ => pen.line(points, color, 1.0, 2.0),
    }
}

/// Several tints would muddy each other, and an area means nothing without a zero to stand on.
pub fn tint(pen: &mut Pen, traces: &[Trace], frame: &Frame) {
    let mut lines = traces.iter().filter(|trace| trace.role == SeriesRole::Line);
    let (Some(line), None, true) = (lines.next(), lines.next(), frame.y.range.contains(0.0)) else {
        return;
    };
    let zero = frame.y.pixel(0.0);
    for run in &line.runs {
        if let [first, .., last] = run.as_slice() {
            let outline = run.iter().map(|placed| placed.pixel);
            pen.polygon(outline.chain([(last.pixel.0, zero), (first.pixel.0, zero)]), line.color, 0.07);
        }
    }
}
