//! A series in pixels, thinned to what the plot's width can show.

use crate::SeriesRole;
use crate::frame::Frame;
use crate::geometry::Pixel;
use crate::palette::Color;

pub struct Trace<'a> {
    pub role: SeriesRole,
    pub color: Color,
    /// Every point, in order of x.
    pub points: &'a [(f64, f64)],
    /// The points that are drawn, in stretches without a gap.
    pub runs: Vec<Vec<Placed>>,
}

#[derive(Clone, Copy)]
pub struct Placed {
    pub x: f64,
    pub pixel: Pixel,
}

/// Keeps the lowest and highest point of each pixel column, so that a spike survives, and the ends
/// of each stretch. A gap that begins and ends within one column is too narrow to show.
pub fn thin(points: &[(f64, f64)], frame: &Frame) -> Vec<Vec<Placed>> {
    let place = |index: usize| {
        let (x, y) = points[index];
        Placed { x, pixel: (frame.x.pixel(x), frame.y.pixel(y)) }
    };
    let mut runs: Vec<Vec<Placed>> = Vec::new();
    let mut start = 0;
    while start < points.len() {
        let end = start + column_length(&points[start..], frame);
        let mut shown = (start..end).filter(|&index| !points[index].1.is_nan());
        start = end;
        let Some(first) = shown.next() else { continue };
        let (mut low, mut high, mut last) = (first, first, first);
        for index in shown {
            low = if points[index].1 < points[low].1 { index } else { low };
            high = if points[index].1 > points[high].1 { index } else { high };
            last = index;
        }
        let opens = first == 0 || points[first - 1].1.is_nan();
        let closes = points.get(last + 1).is_none_or(|next| next.1.is_nan());
        let (early, late) = (low.min(high), low.max(high));
        let kept = [if opens { first } else { early }, early, late, if closes { last } else { late }];
        let kept = kept.chunk_by(|a, b| a == b).map(|same| place(same[0]));
        match runs.last_mut() {
            Some(run) if !opens => run.extend(kept),
            _ => runs.push(kept.collect()),
        }
    }
    runs
}

/// How many points share the first one's column. Searching spares scaling each of a million.
fn column_length(points: &[(f64, f64)], frame: &Frame) -> usize {
    let column = |point: &(f64, f64)| frame.x.pixel(point.0).round();
    let first = column(&points[0]);
    let mut reach = 1;
    while points.get(reach).is_some_and(|point| column(point) == first) {
        reach *= 2;
    }
    1 + points[1..reach.min(points.len())].partition_point(|point| column(point) == first)
}

pub fn pixels(run: &[Placed]) -> Vec<Pixel> {
    run.iter().map(|placed| placed.pixel).collect()
}
