//! Shaded ranges around a line. Where several lie over one another they make a fan, darkest in the middle.

use crate::compose::Key;
use crate::frame::Frame;
use crate::palette::{Color, Palette, blend};
use crate::pen::Pen;
use crate::{Interval, SeriesRole};

const OPACITY: f64 = 0.16;

pub fn paint(pen: &mut Pen, intervals: &[Interval], colors: &[Color], frame: &Frame) {
    for interval in intervals {
        let Some(&color) = colors.get(interval.series) else { continue };
        for run in interval.points.split(|(_, low, _)| low.is_nan()) {
            let place = |x, y| (frame.x.pixel(x), frame.y.pixel(y));
            let highs = run.iter().map(|&(x, _, high)| place(x, high));
            let outline = highs.chain(run.iter().rev().map(|&(x, low, _)| place(x, low)));
            match run {
                [] => {}
                [_] => pen.line(&outline.collect::<Vec<_>>(), color, OPACITY, 6.0),
                _ => pen.polygon(outline, color, OPACITY),
            }
        }
    }
}

/// Each has the shade that it takes over the wider ones of its series.
pub fn legend<'a>(intervals: &'a [Interval], colors: &[Color], palette: &Palette) -> Vec<Key<'a>> {
    let key = |(index, interval): (usize, &'a Interval)| {
        let layers = intervals[..=index].iter().filter(|it| it.series == interval.series).count();
        let color = colors.get(interval.series).copied().unwrap_or(palette.baseline);
        let color = blend(palette.page, color, 1.0 - (1.0 - OPACITY).powi(layers as i32));
        Key { name: &interval.name, role: SeriesRole::Bars, color }
    };
    intervals.iter().enumerate().map(key).collect()
}
