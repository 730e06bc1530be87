//! Unjoined points.

use crate::SeriesRole;
use crate::palette::Palette;
use crate::pen::Pen;
use crate::trace::Trace;

pub const RADIUS: f64 = 3.5;

pub fn paint(pen: &mut Pen, traces: &[Trace], palette: &Palette) {
    for trace in traces.iter().filter(|trace| trace.role == SeriesRole::Dots) {
        let centres: Vec<_> = trace.runs.iter().flatten().map(|placed| placed.pixel).collect();
        // A ring of the page's colour lifts a dot off the line that it sits on.
        pen.dots(&centres, RADIUS + 1.5, palette.page);
        pen.dots(&centres, RADIUS, trace.color);
    }
}
