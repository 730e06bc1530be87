//! A heat map's colours, and the bar that explains them.

use crate::axis::{self, Ends, Range, Scale};
use crate::compose::Look;
use crate::frame::{self, TITLE_ROOM, Tick};
use crate::geometry::Rect;
use crate::palette::{Color, Palette, blend};
use crate::pen::{Align, Pen};
use crate::text::{self, NORMAL, SMALL};
use crate::{Axis, HeatMap};

const BAR_WIDTH: f64 = 10.0;
const GAP: f64 = 14.0;
const SLICES: u32 = 48;

pub struct HeatScale<'a> {
    map: &'a HeatMap,
    range: Range,
    ticks: Vec<Tick>,
    palette: &'a Palette,
}

impl<'a> HeatScale<'a> {
    /// `None` if no cell has a value.
    pub fn new(map: &'a HeatMap, look: Look) -> Option<Self> {
        let mut range = Range::EMPTY;
        map.values.iter().filter(|value| value.is_finite()).for_each(|value| range.include(*value));
        if range.is_empty() {
            return None;
        }
        let asked = map.range.into_iter().flat_map(<[f64; 2]>::from);
        asked.filter(|end| end.is_finite()).for_each(|end| range.include(end));
        let (axis, range) = (Axis { log: false, ..map.value.clone() }, range.opened(false, false));
        let ticks = frame::labelled(&axis::ticks(&axis, range, 4, Ends::Tight).1, &axis, look.decimal_comma);
        Some(Self { map, range, ticks, palette: look.palette })
    }

    /// A value's colour, and one in which text can be read on it.
    pub fn colors(&self, value: f64) -> (Color, Color) {
        let (palette, share) = (self.palette, Scale::new(self.range, false, (0.0, 1.0)).pixel(value));
        let share = if share.is_finite() { share.clamp(0.0, 1.0) } else { 0.0 };
        let fill = match self.map.diverges {
            true => blend(palette.grid, palette.series(usize::from(share < 0.5)), 1.3 * (share - 0.5).abs()),
            false => blend(palette.page, palette.series(0), 0.07 + 0.93 * share),
        };
        (fill, palette.ink_on(fill))
    }

    /// What the bar, its ticks and its title take to the right of the cells.
    pub fn width(&self) -> f64 {
        let widest = self.ticks.iter().map(|tick| tick.width).fold(0.0, f64::max);
        GAP + BAR_WIDTH + 8.0 + widest + if self.map.value.title.is_empty() { 4.0 } else { TITLE_ROOM + 4.0 }
    }

    pub(crate) fn paint(&self, pen: &mut Pen, cells: Rect) {
        let bar = Rect { left: cells.right + GAP, right: cells.right + GAP + BAR_WIDTH, ..cells };
        let (y, palette) = (Scale::new(self.range, false, (bar.bottom, bar.top)), self.palette);
        for slice in 0..SLICES {
            let share = |at: f64| at / f64::from(SLICES);
            let (from, middle) = (share(f64::from(slice)), share(f64::from(slice) + 0.5));
            let color = self.colors(self.range.min * (1.0 - middle) + self.range.max * middle).0;
            // Each lies over all the rest, so that no seam shows between two.
            pen.rect(Rect { bottom: bar.bottom - from * bar.height(), ..bar }, color, 1.0);
        }
        for tick in &self.ticks {
            pen.text(&tick.label, (bar.right + 6.0, y.pixel(tick.value)), Align::Left, SMALL, palette.muted);
        }
        let wanted = self.map.wanted.filter(|(low, high)| *low <= self.range.max && *high >= self.range.min);
        if let Some((low, high)) = wanted {
            let (left, right, top, bottom) = (bar.left - 2.0, bar.right + 2.0, y.pixel(high), y.pixel(low));
            let outline = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)];
            pen.line(&outline, palette.text, 1.0, 1.5);
        }
        let title = text::fit(&self.map.value.title, NORMAL, bar.height());
        let place = (cells.right + self.width() - 12.0, bar.middle().1);
        pen.text(&title, place, Align::Upwards, NORMAL, palette.muted)
    }
}
