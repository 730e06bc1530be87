//! The band that a target wants, from one side of the plot to the other.

use crate::axis::Scale;
use crate::compose::Key;
use crate::geometry::{Pixel, Rect, crisp};
use crate::palette::{Palette, blend};
use crate::pen::Pen;
use crate::{MarkerTone, SeriesRole};

const OPACITY: f64 = 0.11;

pub fn key(palette: &Palette) -> Key<'static> {
    let color = blend(palette.page, palette.tone(MarkerTone::Met), 2.5 * OPACITY);
    Key { name: "Wanted", role: SeriesRole::Bars, color }
}

/// For a band of y.
pub fn across(pen: &mut Pen, band: (f64, f64), y: &Scale, plot: Rect, palette: &Palette) {
    paint(pen, band, y, |y| [(plot.left, y), (plot.right, y)], palette)
}

/// For a band of x.
pub fn upright(pen: &mut Pen, band: (f64, f64), x: &Scale, plot: Rect, palette: &Palette) {
    paint(pen, band, x, |x| [(x, plot.top), (x, plot.bottom)], palette)
}

fn paint(
    pen: &mut Pen,
    (low, high): (f64, f64),
    scale: &Scale,
    edge: impl Fn(f64) -> [Pixel; 2],
    palette: &Palette,
) {
    let (color, from, to) =
        (palette.tone(MarkerTone::Met), low.max(scale.range.min), high.min(scale.range.max));
    if from <= to {
        let ([a, b], [c, d]) = (edge(scale.pixel(from)), edge(scale.pixel(to)));
        pen.polygon([a, b, d, c].into_iter(), color, OPACITY);
    }
    let ends = [low, high].into_iter().filter(|end| scale.range.contains(*end));
    ends.for_each(|end| pen.line(&edge(crisp(scale.pixel(end))), color, 0.6, 1.0))
}
