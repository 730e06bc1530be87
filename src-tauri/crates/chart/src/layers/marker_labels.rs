//! A flag on each marker's line: a tick or a cross, and the label.

use super::markers::{self, BAND_REACH};
use crate::frame::Frame;
use crate::geometry::{Pixel, Rect, crisp};
use crate::palette::Palette;
use crate::pen::{Align, Pen};
use crate::text::{self, SMALL};
use crate::trace::{Placed, Trace};
use crate::{Marker, MarkerTone};

const HEIGHT: f64 = 18.0;
pub const ROW: f64 = 21.0;
const SIGN: f64 = 19.0;
const PADDING: f64 = 6.0;
/// More labels than this cannot be read, and placing them would be slow.
const MOST_LABELS: usize = 40;

/// Returns how many labels had no room. Their markers show the tick or cross alone.
pub fn paint(pen: &mut Pen, markers: &[Marker], traces: &[Trace], frame: &Frame, palette: &Palette) -> usize {
    let plot = frame.plot;
    let bands: Vec<_> = markers.iter().take(MOST_LABELS).filter_map(|m| markers::band(m, frame)).collect();
    let poles: Vec<_> = markers.iter().take(MOST_LABELS).map(|m| crisp(frame.x.pixel(m.x))).collect();
    // Covering a band is worst, then a series, then another marker's line.
    let cost = |flag: Rect| {
        let on_series = traces.iter().flat_map(|trace| &trace.runs).any(|run| crosses(run, flag));
        4 * usize::from(bands.iter().any(|band| band.overlaps(flag)))
            + 2 * usize::from(on_series)
            + usize::from(poles.iter().any(|&x| flag.left < x && x < flag.right))
    };
    let mut flags: Vec<Rect> = Vec::new();
    let mut unlabelled = 0;
    for (index, marker) in markers.iter().enumerate() {
        let x = crisp(frame.x.pixel(marker.x));
        let room = (x - plot.left).max(plot.right - x) - BAND_REACH - 2.0 - SIGN - PADDING;
        let label = text::fit(&marker.label, SMALL, room.min(260.0));
        let width = SIGN + if label.is_empty() { 0.0 } else { text::width(&label, SMALL) + PADDING };
        let free = places(x, width, plot).filter(|&place| !flags.iter().any(|flag| flag.overlaps(place)));
        if let Some(flag) = (index < MOST_LABELS).then(|| cheapest(free, cost)).flatten() {
            flags.push(flag);
            paint_flag(pen, flag, &label, marker.tone, palette);
        } else {
            unlabelled += 1;
            paint_sign(pen, (x, plot.bottom), marker.tone, palette);
        }
    }
    unlabelled
}

/// Either side of the line, row by row from the top, inside the plot.
fn places(x: f64, width: f64, plot: Rect) -> impl Iterator<Item = Rect> {
    let rows = (0..(plot.height() / ROW) as u32).map(move |row| plot.top + f64::from(row) * ROW);
    rows.flat_map(move |top| [x - 3.0 - width, x + 3.0].map(|left| Rect::new((left, top), width, HEIGHT)))
        .filter(move |place| plot.left <= place.left && place.right <= plot.right)
}

fn cheapest(places: impl Iterator<Item = Rect>, cost: impl Fn(Rect) -> usize) -> Option<Rect> {
    let mut best: Option<(usize, Rect)> = None;
    for place in places {
        match cost(place) {
            0 => return Some(place),
            cost if best.is_none_or(|(least, _)| cost < least) => best = Some((cost, place)),
            _ => {}
        }
    }
    best.map(|(_, place)| place)
}

fn crosses(run: &[Placed], flag: Rect) -> bool {
    let start = run.partition_point(|placed| placed.pixel.0 < flag.left).saturating_sub(1);
    run[start..].windows(2).take_while(|pair| pair[0].pixel.0 <= flag.right).any(|pair| {
        let ((x0, y0), (x1, y1)) = (pair[0].pixel, pair[1].pixel);
        let slope = (y1 - y0) / (x1 - x0).max(1e-9);
        let (enters, leaves) =
            (y0 + slope * (flag.left - x0).max(0.0), y1 - slope * (x1 - flag.right).max(0.0));
        enters.min(leaves) < flag.bottom + 3.0 && enters.max(leaves) > flag.top - 3.0
    })
}

fn paint_flag(pen: &mut Pen, flag: Rect, label: &str, tone: MarkerTone, palette: &Palette) {
    let y = flag.middle().1;
    // A thick line with round ends is a pill. The first one dims what lies behind it.
    let spine = [(flag.left + HEIGHT / 2.0, y), (flag.right - HEIGHT / 2.0, y)];
    pen.line(&spine, palette.page, 0.8, HEIGHT);
    pen.line(&spine, palette.tone(tone), 0.12, HEIGHT);
    paint_sign(pen, (flag.left + 10.0, y), tone, palette);
    pen.text(label, (flag.left + SIGN - 1.0, y), Align::Left, SMALL, palette.text)
}

fn paint_sign(pen: &mut Pen, (x, y): Pixel, tone: MarkerTone, palette: &Palette) {
    let mut stroke = |points: &[Pixel]| pen.line(points, palette.tone(tone), 1.0, 1.6);
    match tone {
        MarkerTone::Met => stroke(&[(x - 3.5, y + 0.3), (x - 1.0, y + 2.8), (x + 3.5, y - 2.8)]),
        MarkerTone::Missed => {
            stroke(&[(x - 2.8, y - 2.8), (x + 2.8, y + 2.8)]);
            stroke(&[(x - 2.8, y + 2.8), (x + 2.8, y - 2.8)])
        }
    }
}
