//! Named bars that lie on their side, one below another: a ranking with whiskers, or a tornado.

use crate::axis::{self, Range, Scale};
use crate::compose::{Key, Look, Painting, Plot};
use crate::frame::{self, LABEL_GAP, TITLE_ROOM};
use crate::geometry::{Rect, crisp};
use crate::layers::wanted;
use crate::palette::Palette;
use crate::pen::{Align, Pen};
use crate::text::{self, NORMAL, SMALL};
use crate::{Axis, ChartError, SeriesRole, Spot};

const TALLEST_ROW: f64 = 28.0;
const LOWEST_ROW: f64 = 14.0;
/// Kept free past the longest bars, for their values.
const VALUE_ROOM: f64 = 44.0;

#[derive(Clone, Debug, Default)]
pub struct Ranking {
    pub title: String,
    /// Of the values. It is never logarithmic.
    pub axis: Axis,
    /// Where the bars begin: 0, or a tornado's present value.
    pub origin: f64,
    /// From the top. Those that have no room are left out, with a note.
    pub rows: Vec<String>,
    /// Rows are left out above the last one, so that both ends of the order are seen.
    pub keeps_last: bool,
    /// The name of each colour.
    pub series: Vec<String>,
    /// A spot's `item` is a place in this list. The bars of one row lie over each other, the longest behind.
    pub bars: Vec<Bar>,
    /// An end that is infinite runs to the edge.
    pub wanted: Option<(f64, f64)>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Bar {
    pub row: usize,
    pub series: usize,
    /// One that is not finite is not drawn.
    pub value: f64,
    /// An infinite end is open, and is drawn to the edge.
    pub whisker: Option<(f64, f64)>,
}

impl Bar {
    /// Its least and its greatest number.
    fn reach(&self) -> Range {
        let mut reach = Range { min: self.value, max: self.value };
        self.whisker().into_iter().flatten().filter(|end| end.is_finite()).for_each(|end| reach.include(end));
        reach
    }

    fn whisker(&self) -> Option<[f64; 2]> {
        self.whisker.map(<[f64; 2]>::from).filter(|ends| ends.iter().all(|end| !end.is_nan()))
    }
}

impl Plot for Ranking {
    fn title(&self) -> &str {
        &self.title
    }

    fn legend(&self, palette: &Palette) -> Vec<Key<'_>> {
        let series = self.series.iter().enumerate();
        let series = series.map(|(at, name)| Key { name, role: SeriesRole::Bars, color: palette.series(at) });
        series.chain(self.wanted.map(|_| wanted::key(palette))).collect()
    }

    fn paint(&self, pen: &mut Pen, bounds: Rect, look: Look) -> Result<Painting, ChartError> {
        let Look { palette, decimal_comma } = look;
        let title = text::fit(&self.axis.title, NORMAL, bounds.width() * 0.7);
        let room = bounds.height() - 32.0 - if title.is_empty() { 0.0 } else { TITLE_ROOM };
        let shown = self.rows.len().min(((room / LOWEST_ROW) as usize).max(1));
        if self.keeps_last && (3..self.rows.len()).contains(&shown) {
            let note = format!("The first {} and the last of {} are shown.", shown - 2, self.rows.len());
            return Ok(Painting { note: Some(note), ..self.abridged(shown).paint(pen, bounds, look)? });
        }
        let mut bars: Vec<(usize, &Bar)> = self.bars.iter().enumerate().collect();
        bars.retain(|(_, bar)| bar.row < shown && bar.value.is_finite());
        if bars.is_empty() || !self.origin.is_finite() {
            return Err(ChartError::NothingToDraw);
        }
        let length = |bar: &Bar| (bar.value - self.origin).abs();
        bars.sort_by(|(_, a), (_, b)| a.row.cmp(&b.row).then(length(b).total_cmp(&length(a))));

        let names = self.rows[..shown].iter().map(|name| text::fit_name(name, NORMAL, bounds.width() * 0.36));
        let names: Vec<String> = names.collect();
        let widest = names.iter().map(|name| text::width(name, NORMAL)).fold(0.0, f64::max);
        let (left, top) = ((bounds.left + widest + LABEL_GAP + 4.0).ceil(), bounds.top + 6.0);
        let pitch = (room / shown as f64).min(TALLEST_ROW);
        let axis = Axis { log: false, ..self.axis.clone() };
        let range = self.range(&bars, bounds.right - left);
        let (x, ticks, right) = frame::horizontal(&axis, range, left, bounds, decimal_comma);
        let plot = Rect { left, top, right, bottom: top + pitch * shown as f64 };

        for tick in &ticks {
            let at = crisp(x.pixel(tick.value));
            pen.line(&[(at, top), (at, plot.bottom + 4.0)], palette.grid, 1.0, 1.0);
            pen.text(&tick.label, (at, plot.bottom + 15.0), Align::Centre, SMALL, palette.muted);
        }
        pen.text(&title, (plot.middle().0, plot.bottom + 37.0), Align::Centre, NORMAL, palette.muted);
        if let Some(band) = self.wanted {
            wanted::upright(pen, band, &x, plot, palette);
        }
        let middle = |row: usize| top + pitch * (row as f64 + 0.5);
        for (row, name) in names.iter().enumerate() {
            pen.text(name, (left - LABEL_GAP, middle(row)), Align::Right, NORMAL, palette.text);
        }
        let (origin, half) = (x.pixel(self.origin), pitch * 0.31);
        let (mut spots, mut labelled) = (Vec::new(), Vec::new());
        for &(index, bar) in &bars {
            let (end, y) = (x.pixel(bar.value), middle(bar.row));
            let rect =
                Rect { left: origin.min(end), top: y - half, right: origin.max(end), bottom: y + half };
            pen.rect(rect, palette.series(bar.series), 0.9);
            whisker(pen, bar, &x, (y, half), palette);
            spots.push(Spot::new(index, bar.series, rect));
            // Only the longest bar on each side has room for its value.
            let side = (bar.row, bar.value < self.origin);
            if !labelled.contains(&side) {
                let (at, align) = match side.1 {
                    true => (x.pixel(bar.reach().min) - 5.0, Align::Right),
                    false => (x.pixel(bar.reach().max) + 5.0, Align::Left),
                };
                let value = axis::brief(bar.value, axis.notation, decimal_comma);
                pen.text(&value, (at, y), align, SMALL, palette.muted);
                labelled.push(side);
            }
        }
        pen.line(&[(crisp(origin), top), (crisp(origin), plot.bottom)], palette.muted, 1.0, 1.0);
        let note =
            (shown < self.rows.len()).then(|| format!("The first {shown} of {} are shown.", self.rows.len()));
        Ok(Painting { plot, hover: Vec::new(), spots, note, aside: None })
    }
}

impl Ranking {
    /// The height of a canvas on which no row is squeezed.
    pub fn height(&self) -> u32 {
        self.height_at(TALLEST_ROW)
    }

    /// The height of a canvas on which no row is left out.
    pub fn least_height(&self) -> u32 {
        self.height_at(LOWEST_ROW + 1.0)
    }

    /// In so many rows, of which the last but one stands for those left out. The bars keep their places in the list.
    fn abridged(&self, count: usize) -> Self {
        let (first, last) = (count - 2, self.rows.len() - 1);
        let gap = format!("… {} more", last - first);
        let bar = |bar: &Bar| match bar.row {
            row if row < first => *bar,
            row if row == last => Bar { row: count - 1, ..*bar },
            _ => Bar { value: f64::NAN, ..*bar },
        };
        let rows = [&self.rows[..first], &[gap], &self.rows[last..]].concat();
        Self { rows, bars: self.bars.iter().map(bar).collect(), ..self.clone() }
    }

    fn height_at(&self, pitch: f64) -> u32 {
        (self.rows.len() as f64 * pitch + 32.0 + TITLE_ROOM) as u32
    }

    fn range(&self, bars: &[(usize, &Bar)], width: f64) -> Range {
        let mut range = Range { min: self.origin, max: self.origin };
        let ends = bars.iter().flat_map(|(_, bar)| [bar.reach().min, bar.reach().max]);
        let wanted = self.wanted.into_iter().flat_map(<[f64; 2]>::from).filter(|end| end.is_finite());
        ends.chain(wanted).for_each(|end| range.include(end));
        let range = range.opened(false, false);
        let margin = range.half_span() * (2.0 * VALUE_ROOM / (width - 2.0 * VALUE_ROOM).max(VALUE_ROOM));
        let min = if range.min < self.origin { (range.min - margin).max(f64::MIN) } else { range.min };
        Range { min, max: (range.max + margin).min(f64::MAX) }
    }
}

fn whisker(pen: &mut Pen, bar: &Bar, x: &Scale, (y, half): (f64, f64), palette: &Palette) {
    let Some(ends) = bar.whisker() else { return };
    let closed = ends.into_iter().filter(|end| end.is_finite()).map(|end| x.pixel(end));
    let caps = closed.map(|end| [(end, y - half / 2.0), (end, y + half / 2.0)]);
    let strokes = caps.chain([ends.map(|end| (x.pixel(end), y))]);
    strokes.for_each(|stroke| pen.line(&stroke, palette.text, 0.85, 1.25))
}
