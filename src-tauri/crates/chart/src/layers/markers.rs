//! A marker's vertical line, and the bracket around its wanted range.

use crate::Marker;
use crate::frame::Frame;
use crate::geometry::{Rect, crisp};
use crate::palette::Palette;
use crate::pen::Pen;

pub const BAND_REACH: f64 = 6.0;
/// A thinner band would hide behind the line that it judges.
const LEAST_HEIGHT: f64 = 6.0;

pub fn paint(pen: &mut Pen, markers: &[Marker], frame: &Frame, palette: &Palette) {
    for marker in markers {
        let (x, color) = (crisp(frame.x.pixel(marker.x)), palette.tone(marker.tone));
        pen.line(&[(x, frame.plot.top), (x, frame.plot.bottom)], color, 0.45, 1.0);
        let (Some((low, high)), Some(band)) = (marker.band, band(marker, frame)) else { continue };
        pen.rect(band, color, 0.22);
        for (end, y) in [(low, band.bottom), (high, band.top)] {
            if frame.y.range.contains(end) {
                pen.line(&[(band.left, y), (band.right, y)], color, 1.0, 1.5);
            }
        }
    }
}

pub fn band(marker: &Marker, frame: &Frame) -> Option<Rect> {
    let (low, high) = marker.band?;
    let (top, bottom) = (frame.y.pixel(high), frame.y.pixel(low.max(frame.y.range.min)));
    let height = (bottom - top).max(LEAST_HEIGHT);
    let corner = (crisp(frame.x.pixel(marker.x)) - BAND_REACH, top.midpoint(bottom) - height / 2.0);
    Some(Rect::new(corner, BAND_REACH * 2.0, height))
}
