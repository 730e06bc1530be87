//! The axes and the grid, with margins fitted to their labels. It knows ranges, not kinds of marks.

use crate::Axis;
use crate::axis::{self, Ends, Names, Range, Round, Scale};
use crate::geometry::{Rect, crisp};
use crate::palette::Palette;
use crate::pen::{Align, Pen};
use crate::text::{self, NORMAL, SMALL};

pub const TITLE_ROOM: f64 = 22.0;
pub const LABEL_GAP: f64 = 8.0;

pub struct Frame {
    pub plot: Rect,
    pub x: Scale,
    pub y: Scale,
    bounds: Rect,
    x_ticks: Vec<Tick>,
    y_ticks: Vec<Tick>,
    names: Names,
    x_title: String,
    y_title: String,
    has_named_lines: bool,
}

pub struct Tick {
    pub value: f64,
    pub label: String,
    pub width: f64,
}

impl Frame {
    /// `headroom` is the part of the plot kept free above the highest value.
    pub fn new(
        bounds: Rect,
        headroom: f64,
        x: (&Axis, Range),
        y: (&Axis, Range),
        decimal_comma: bool,
    ) -> Self {
        let ((x_axis, mut x_range), (y_axis, mut y_range)) = (x, y);
        let x_title = text::fit(&x_axis.title, NORMAL, bounds.width() * 0.7);
        let y_title = text::fit(&y_axis.title, NORMAL, bounds.height() - 8.0);
        let room = |title: &str| if title.is_empty() { 0.0 } else { TITLE_ROOM };
        let names = Names::new(&x_axis.names, bounds.width() - 80.0);
        let below = 26.0 + room(&x_title) + names.extra_height.min(bounds.height() / 3.0).floor();
        let (top, bottom) = (bounds.top + 12.0, bounds.bottom - below);

        if !y_axis.log && y_range.min >= 0.0 {
            y_range.include(0.0);
        }
        let parts = ((bottom - top - headroom) / 48.0).round().clamp(2.0, 7.0) as u32;
        let (y_range, y_ticks) =
            axis::ticks(y_axis, y_range.opened(y_axis.log, y_axis.whole), parts, Ends::Round);
        let y = Scale::new(y_range, y_axis.log, (bottom, top + headroom.min((bottom - top) / 3.0)));
        let y_ticks = spaced(labelled(&y_ticks, y_axis, decimal_comma), &y, |_| SMALL + 1.0);
        let (y, y_ticks) = if y_axis.names.is_empty() {
            (y, y_ticks)
        } else {
            if x_axis.log {
                x_range = x_range.padded(true);
            } else {
                x_range.include(0.0);
                x_range.include(x_range.max * 1.03);
            }
            named_lines(&y_axis.names, (top, bottom), bounds.width() * 0.3)
        };
        let widest = y_ticks.iter().map(|tick| tick.width).fold(0.0, f64::max);
        let left = (bounds.left + room(&y_title) + widest + LABEL_GAP + 4.0).min(bounds.right - 60.0).ceil();

        let (x, mut x_ticks, right) = horizontal(x_axis, x_range, left, bounds, decimal_comma);
        x_ticks.retain(|_| x_axis.names.is_empty());
        Self {
            plot: Rect { left, top, right, bottom },
            x,
            y,
            bounds,
            x_ticks,
            y_ticks,
            names,
            x_title,
            y_title,
            has_named_lines: !y_axis.names.is_empty(),
        }
    }

    pub(crate) fn paint(&self, pen: &mut Pen, palette: &Palette) {
        let Rect { left, right, bottom, .. } = self.plot;
        for tick in &self.y_ticks {
            let y = crisp(self.y.pixel(tick.value));
            let color = if tick.value == 0.0 && !self.has_named_lines { palette.axis } else { palette.grid };
            pen.line(&[(left, y), (right, y)], color, 1.0, 1.0);
            pen.text(&tick.label, (left - LABEL_GAP, y), Align::Right, SMALL, palette.muted);
        }
        let floor = crisp(bottom);
        pen.line(&[(left, floor), (right, floor)], palette.axis, 1.0, 1.0);
        for tick in &self.x_ticks {
            let x = crisp(self.x.pixel(tick.value));
            pen.line(&[(x, floor), (x, floor + 4.0)], palette.axis, 1.0, 1.0);
            let x = x.max(self.bounds.left + tick.width / 2.0);
            pen.text(&tick.label, (x, bottom + 15.0), Align::Centre, SMALL, palette.muted);
        }
        self.names.paint(pen, &self.x, self.plot, palette);
        let (x, y) = self.plot.middle();
        pen.text(&self.x_title, (x, self.bounds.bottom - 11.0), Align::Centre, NORMAL, palette.muted);
        let y = y.max(self.bounds.top + 4.0 + text::width(&self.y_title, NORMAL) / 2.0);
        pen.text(&self.y_title, (self.bounds.left + 9.0, y), Align::Upwards, NORMAL, palette.muted)
    }
}

fn named_lines(names: &[String], pixels: (f64, f64), room: f64) -> (Scale, Vec<Tick>) {
    let scale = Scale::new(Range { min: -0.5, max: names.len() as f64 - 0.5 }, false, pixels);
    let tick = |(line, name): (usize, &String)| {
        let label = text::fit(name, SMALL, room);
        Tick { value: line as f64, width: text::width(&label, SMALL), label }
    };
    (scale, spaced(names.iter().enumerate().map(tick).collect(), &scale, |_| SMALL + 1.0))
}

/// The scale, the most ticks whose labels stay apart, and the plot's right edge.
pub fn horizontal(
    axis: &Axis,
    range: Range,
    left: f64,
    bounds: Rect,
    decimal_comma: bool,
) -> (Scale, Vec<Tick>, f64) {
    let range = range.opened(axis.log, axis.whole);
    let mut parts = ((bounds.right - left) / 90.0).round().clamp(2.0, 10.0) as u32;
    let room = |tick: &Tick| tick.width + 14.0;
    loop {
        let mut ticks = labelled(&axis::ticks(axis, range, parts, Ends::Tight).1, axis, decimal_comma);
        let overhang = ticks.last().map_or(0.0, |tick| tick.width / 2.0 + 3.0);
        let right = (bounds.right - overhang.clamp(14.0, 50.0)).floor();
        let scale = Scale::new(range, axis.log, (left, right));
        if parts > 1 && !ticks.windows(2).all(|pair| apart(&pair[0], &pair[1], &scale, room)) {
            parts -= 1;
            continue;
        }
        // Counting starts at 1, which no round step lands on.
        if axis.whole && range.min == 1.0 {
            let one = labelled(&[Round::new(1, 0)], axis, decimal_comma).into_iter();
            let one: Vec<_> = one.filter(|one| ticks.iter().all(|t| apart(one, t, &scale, room))).collect();
            ticks.splice(..0, one);
        }
        return (scale, spaced(ticks, &scale, room), right);
    }
}

pub fn labelled(ticks: &[Round], axis: &Axis, decimal_comma: bool) -> Vec<Tick> {
    let labels = ticks.iter().zip(axis::labels(ticks, axis.notation, decimal_comma));
    labels
        .map(|(tick, label)| Tick { value: tick.value(), width: text::width(&label, SMALL), label })
        .collect()
}

/// Drops the ticks whose labels would touch the one before.
fn spaced(mut ticks: Vec<Tick>, scale: &Scale, room: impl Fn(&Tick) -> f64) -> Vec<Tick> {
    ticks.dedup_by(|tick, before| !apart(before, tick, scale, &room));
    ticks
}

fn apart(a: &Tick, b: &Tick, scale: &Scale, room: impl Fn(&Tick) -> f64) -> bool {
    (scale.pixel(a.value) - scale.pixel(b.value)).abs() >= room(a).midpoint(room(b))
}
