//! A grid of cells, each coloured by its value.

use super::heat_scale::HeatScale;
use crate::axis::{self, Names, Range, Scale};
use crate::compose::{Key, Look, Painting, Plot};
use crate::frame::{LABEL_GAP, TITLE_ROOM};
use crate::geometry::Rect;
use crate::palette::Palette;
use crate::pen::{Align, Pen};
use crate::text::{self, NORMAL, SMALL};
use crate::{Axis, ChartError, SeriesRole, Spot};

#[derive(Clone, Debug, Default)]
pub struct HeatMap {
    pub title: String,
    pub x: HeatAxis,
    /// Numbers run upward, as on a chart, and names downward, as in a table.
    pub y: HeatAxis,
    /// Of the colours. It is never logarithmic.
    pub value: Axis,
    /// All of x for the first y, then for the next. One that is not finite leaves its cell empty.
    /// A spot's `item` is a place in this list.
    pub values: Vec<f64>,
    /// What the colours cover at the least, such as 0 to 100 for a win rate.
    pub range: Option<(f64, f64)>,
    /// Those below the middle of the range get another hue, as where half is an even match.
    pub diverges: bool,
    /// The cells whose values are in it are outlined. An end may be infinite.
    pub wanted: Option<(f64, f64)>,
    /// Places in `values` that get a dot in their corner.
    pub marked: Vec<usize>,
    /// What the dot means, for the legend.
    pub marked_name: String,
}

#[derive(Clone, Debug, Default)]
pub struct HeatAxis {
    pub title: String,
    pub steps: Steps,
}

/// One for each cell. Cells are of one size, however the numbers are spaced.
#[derive(Clone, Debug)]
pub enum Steps {
    Numbers(Vec<f64>),
    Names(Vec<String>),
}

impl Default for Steps {
    fn default() -> Self {
        Self::Names(Vec::new())
    }
}

impl Steps {
    fn labels(&self, decimal_comma: bool) -> Vec<String> {
        match self {
            Self::Numbers(numbers) => axis::distinct(numbers, decimal_comma),
            Self::Names(names) => names.clone(),
        }
    }
}

/// Where the cells are.
struct Grid {
    plot: Rect,
    columns: usize,
    rows: usize,
    runs_upward: bool,
}

impl Grid {
    fn cell(&self, index: usize) -> Rect {
        let (width, height) =
            (self.plot.width() / self.columns as f64, self.plot.height() / self.rows as f64);
        let (column, row) = (index % self.columns, index / self.columns);
        let row = if self.runs_upward { self.rows - 1 - row } else { row };
        Rect::new(
            (self.plot.left + width * column as f64, self.plot.top + height * row as f64),
            width,
            height,
        )
    }
}

impl Plot for HeatMap {
    fn title(&self) -> &str {
        &self.title
    }

    fn legend(&self, palette: &Palette) -> Vec<Key<'_>> {
        let key = |name, role| Key { name, role, color: palette.text };
        let marked = self.marked.first().map(|_| key(&self.marked_name, SeriesRole::Dots));
        self.wanted.map(|_| key("Wanted", SeriesRole::Line)).into_iter().chain(marked).collect()
    }

    fn paint(&self, pen: &mut Pen, bounds: Rect, look: Look) -> Result<Painting, ChartError> {
        let Look { palette, decimal_comma } = look;
        let (across, down) = (self.x.steps.labels(decimal_comma), self.y.steps.labels(decimal_comma));
        let scale = HeatScale::new(self, look).filter(|_| self.values.len() == across.len() * down.len());
        let scale = scale.ok_or(ChartError::NothingToDraw)?;
        let down: Vec<String> = down.iter().map(|it| text::fit(it, SMALL, bounds.width() * 0.25)).collect();
        let room = |title: &str| if title.is_empty() { 0.0 } else { TITLE_ROOM };
        let widest = down.iter().map(|label| text::width(label, SMALL)).fold(0.0, f64::max);
        let left = (bounds.left + room(&self.y.title) + widest + LABEL_GAP + 4.0).ceil();
        let right = (bounds.right - scale.width()).floor().max(left + 10.0);
        let names = match self.x.steps {
            Steps::Numbers(_) => Names::flat(&across),
            Steps::Names(_) => Names::new(&across, right - left),
        };
        let below = 26.0 + room(&self.x.title) + names.extra_height.min(bounds.height() / 3.0).floor();
        let top = bounds.top + 8.0;
        let plot = Rect { left, top, right, bottom: (bounds.bottom - below).max(top + 10.0) };
        let runs_upward = matches!(self.y.steps, Steps::Numbers(_));
        let grid = Grid { plot, columns: across.len(), rows: down.len(), runs_upward };

        self.paint_cells(pen, &grid, &scale, look);
        self.outline_wanted(pen, &grid, palette);
        scale.paint(pen, plot);
        let x = Scale::new(Range { min: -0.5, max: grid.columns as f64 - 0.5 }, false, (left, right));
        names.paint(pen, &x, plot, palette);
        let stride = ((SMALL + 2.0) / grid.cell(0).height()).ceil() as usize;
        for (row, label) in down.iter().enumerate().step_by(stride.max(1)) {
            let y = grid.cell(row * grid.columns).middle().1;
            pen.text(label, (left - LABEL_GAP, y), Align::Right, SMALL, palette.muted);
        }
        let (x, y) = plot.middle();
        let titles = [
            (&self.x.title, plot.width(), (x, bounds.bottom - 11.0), Align::Centre),
            (&self.y.title, plot.height(), (bounds.left + 9.0, y), Align::Upwards),
        ];
        for (title, room, place, align) in titles {
            pen.text(&text::fit(title, NORMAL, room), place, align, NORMAL, palette.muted);
        }
        let spots = (0..self.values.len()).map(|index| Spot::new(index, 0, grid.cell(index))).collect();
        Ok(Painting { plot, hover: Vec::new(), spots, note: None, aside: None })
    }
}

impl HeatMap {
    fn paint_cells(&self, pen: &mut Pen, grid: &Grid, scale: &HeatScale, look: Look) {
        let label = |value: &f64| match value.is_finite() {
            true => axis::brief(*value, self.value.notation, look.decimal_comma),
            false => "–".to_owned(),
        };
        let (labels, size): (Vec<String>, _) = (self.values.iter().map(label).collect(), grid.cell(0));
        let has_room = size.height() >= SMALL + 4.0
            && labels.iter().all(|label| text::width(label, SMALL) + 6.0 <= size.width());
        let gap = if size.width().min(size.height()) >= 8.0 { 0.5 } else { 0.0 };
        for (index, (value, label)) in self.values.iter().zip(&labels).enumerate() {
            let cell = grid.cell(index);
            let (fill, ink) = if value.is_finite() {
                scale.colors(*value)
            } else {
                (look.palette.page, look.palette.muted)
            };
            let corner = (cell.left + gap, cell.top + gap);
            pen.rect(Rect::new(corner, cell.width() - 2.0 * gap, cell.height() - 2.0 * gap), fill, 1.0);
            pen.text(if has_room { label } else { "" }, cell.middle(), Align::Centre, SMALL, ink);
            if self.marked.contains(&index) {
                let inset = (cell.width().min(cell.height()) / 2.0).min(6.0);
                pen.dots(&[(cell.right - inset, cell.top + inset)], (inset / 2.0).max(1.0), ink);
            }
        }
    }

    /// Draws each side that parts a cell in the band from one outside it.
    fn outline_wanted(&self, pen: &mut Pen, grid: &Grid, palette: &Palette) {
        let Some((low, high)) = self.wanted else { return };
        let is_in = |index: usize| {
            self.values.get(index).is_some_and(|it| it.is_finite() && (low..=high).contains(it))
        };
        let mut sides = Vec::new();
        for index in (0..self.values.len()).filter(|index| is_in(*index)) {
            let (Rect { left, top, right, bottom }, column) = (grid.cell(index), index % grid.columns);
            let (earlier, later) = if grid.runs_upward { (bottom, top) } else { (top, bottom) };
            let neighbours = [
                ((column > 0).then(|| index - 1), [(left, top), (left, bottom)]),
                ((column + 1 < grid.columns).then_some(index + 1), [(right, top), (right, bottom)]),
                (index.checked_sub(grid.columns), [(left, earlier), (right, earlier)]),
                (Some(index + grid.columns), [(left, later), (right, later)]),
            ];
            sides
                .extend(neighbours.into_iter().filter(|(other, _)| !other.is_some_and(is_in)).map(|it| it.1));
        }
        // A pale edge keeps the line in sight on deep colours.
        sides.iter().for_each(|side| pen.line(side, palette.page, 1.0, 4.0));
        sides.iter().for_each(|side| pen.line(side, palette.text, 1.0, 2.0))
    }
}
