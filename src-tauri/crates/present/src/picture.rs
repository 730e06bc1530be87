//! A picture in an answer. The window gets only its id, and has it drawn at the size that it has room for.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use parking_lot::Mutex;
use prumo_chart::{AnyPlot, Canvas, Drawing, Plot};
use prumo_words::{DecimalMark, Words};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::charts::{ChartMark, TableMarks};
use crate::curves::{CurveLook, CurvePlot};
use crate::review::Versions;
use crate::{Answer, Assignment, Failure};

/// Far more than a window shows or remembers.
static KEPT: PictureCache = PictureCache::new(512);
/// A running job gives ten pictures a second. They are kept apart, so that they push out no other.
static PROVISIONAL: PictureCache = PictureCache::new(64);

const USUAL_HEIGHT: u32 = 260;
const TALLEST_RANKING: u32 = 480;

/// What `draw` and `save_picture` take: a kept picture, or the recipe for one.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum PictureSource {
    /// One that came in an answer.
    Kept { id: u32 },
    /// It follows a slider, so it is asked for beside the page's numbers and not after them.
    Curve { id: String, look: CurveLook, what_if: Vec<Assignment> },
    /// A table's chart. It is `stale` until `simulate_chart` has run what it reads.
    Chart { id: String },
    /// A chart or a curve as the overview shows it. It waits for the simulations that it reads, as the next does.
    Card { id: String },
    /// A target's goal, value and observations.
    Playtest { id: String },
    /// A curve of the new version, over what it was in the old.
    CurveChange { id: String, plot: CurvePlot, versions: Versions },
}

/// What to draw, and what the pointer reads in it.
#[derive(Debug)]
pub struct PictureSpec {
    pub plot: Box<dyn Plot>,
    /// For the read-outs along lines.
    pub x: Quantity,
    pub y: Quantity,
    /// For a plot of dots, bars or cells: one for each item.
    pub tooltips: Vec<Tooltip>,
    /// In place of `tooltips` for a table's chart, which may have far more items than are drawn.
    pub marks: Option<TableMarks>,
    /// Its numbers, if it can be saved as CSV.
    pub csv: Option<String>,
    /// On a lower canvas it is drawn this high all the same, and the window scrolls it.
    pub least_height: u32,
    /// The height that it gets in the HTML report.
    pub page_height: u32,
}

/// What an axis counts, in the units that are drawn: with `%`, 50 is a half.
#[derive(Clone, Debug, Default)]
pub struct Quantity {
    pub label: String,
    pub unit: String,
    /// It is read out with all its digits, as a cell is.
    pub is_exact: bool,
}

/// What the window puts around the digits of a point on a line, as the pointer moves along it.
#[derive(Clone, Debug, Serialize, TS)]
pub struct ReadOut {
    pub label: String,
    /// " days", "%".
    pub suffix: String,
    /// "1 day".
    pub one: String,
    pub is_exact: bool,
}

#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct Tooltip {
    pub title: String,
    /// Each is a label and its value.
    pub lines: Vec<(String, String)>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Picture {
    pub id: u32,
    pub title: String,
    #[serde(skip)]
    pub spec: Arc<PictureSpec>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct DrawnPicture {
    pub title: String,
    pub drawing: Drawing,
    pub x: ReadOut,
    pub y: ReadOut,
    /// One for each of the drawing's spots, or none at all in a picture of lines.
    pub tooltips: Vec<Option<Tooltip>>,
    /// In a table's chart, one for each of the drawing's spots.
    pub marks: Vec<ChartMark>,
}

impl Quantity {
    pub fn new(label: impl Into<String>, unit: &str) -> Self {
        Self { label: label.into(), unit: unit.to_owned(), is_exact: false }
    }

    fn read_out(&self) -> ReadOut {
        let [suffix, one] = ["", "1"].map(|number| prumo_words::with_unit(number.to_owned(), &self.unit));
        ReadOut { label: self.label.clone(), suffix, one, is_exact: self.is_exact }
    }
}

impl PictureSpec {
    pub fn of(plot: impl Plot + 'static) -> Self {
        Self {
            plot: Box::new(plot),
            x: Quantity::default(),
            y: Quantity::default(),
            tooltips: Vec::new(),
            marks: None,
            csv: None,
            least_height: 0,
            page_height: USUAL_HEIGHT,
        }
    }

    /// With room for each name up its side.
    pub fn sized(plot: AnyPlot) -> Self {
        let (least_height, page_height) = match &plot {
            AnyPlot::Chart(it) if it.y.names.is_empty() => (0, USUAL_HEIGHT),
            AnyPlot::Chart(it) => (0, 64 + it.y.names.len() as u32 * 34),
            AnyPlot::Ranking(it) => (it.least_height(), it.height().min(TALLEST_RANKING)),
        };
        Self { least_height, page_height, ..Self::of(plot) }
    }

    /// Keeps it for the window to have drawn.
    pub fn keep(self) -> Picture {
        KEPT.insert(self)
    }

    /// As `keep`, for a job's answer so far, which the next one replaces.
    pub fn keep_briefly(self) -> Picture {
        PROVISIONAL.insert(self)
    }

    pub fn kept(id: u32) -> Answer<Arc<Self>> {
        let spec = KEPT.get(id).or_else(|| PROVISIONAL.get(id));
        spec.ok_or_else(|| Failure::invalid("This picture is no longer kept. Open its page again."))
    }

    pub fn draw(&self, canvas: Canvas, words: Words) -> Answer<DrawnPicture> {
        let canvas = Canvas { height: canvas.height.max(self.least_height), ..canvas };
        let drawing = prumo_chart::draw(&*self.plot, canvas, words.0 == DecimalMark::Comma)
            .map_err(Failure::invalid)?;
        let spots = drawing.spots.iter();
        let (tooltips, marks) = match &self.marks {
            Some(marks) => {
                spots.map(|spot| marks.at(spot, &drawing.legend, words)).map(|it| (Some(it.0), it.1)).unzip()
            }
            None if self.tooltips.is_empty() => Default::default(),
            None => (spots.map(|spot| self.tooltips.get(spot.item as usize).cloned()).collect(), Vec::new()),
        };
        let (title, x, y) = (self.plot.title().to_owned(), self.x.read_out(), self.y.read_out());
        Ok(DrawnPicture { title, drawing, x, y, tooltips, marks })
    }
}

/// When it is full, the picture that has gone longest without being drawn makes room.
struct PictureCache {
    capacity: usize,
    newest_first: Mutex<VecDeque<Picture>>,
}

impl PictureCache {
    const fn new(capacity: usize) -> Self {
        Self { capacity, newest_first: Mutex::new(VecDeque::new()) }
    }

    fn insert(&self, spec: PictureSpec) -> Picture {
        static NEXT_ID: AtomicU32 = AtomicU32::new(0);
        let id = NEXT_ID.fetch_add(1, Ordering::Relaxed);
        let picture = Picture { id, title: spec.plot.title().to_owned(), spec: spec.into() };
        let mut pictures = self.newest_first.lock();
        pictures.push_front(picture.clone());
        pictures.truncate(self.capacity);
        picture
    }

    fn get(&self, id: u32) -> Option<Arc<PictureSpec>> {
        let mut pictures = self.newest_first.lock();
        let at = pictures.iter().position(|it| it.id == id)?;
        let picture = pictures.remove(at)?;
        pictures.push_front(picture.clone());
        Some(picture.spec)
    }
}

#[cfg(test)]
mod tests {
    use prumo_chart::Chart;

    use super::PictureSpec;

    #[test]
    fn answers_so_far_push_out_no_kept_picture() {
        let spec = || PictureSpec::of(Chart::default());
        let kept = spec().keep().id;
        let so_far: Vec<u32> = (0..2000).map(|_| spec().keep_briefly().id).collect();
        assert!(PictureSpec::kept(kept).is_ok() && PictureSpec::kept(so_far[1999]).is_ok());
        assert!(PictureSpec::kept(so_far[0]).is_err());
    }
}
