//! A picture in an answer. The window gets only its id, and has it drawn at the size that it has room for.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, LazyLock};

use prumo_chart::{Canvas, Drawing, Plot};
use prumo_words::{DecimalMark, Words};
use quick_cache::sync::Cache;
use serde::Serialize;
use ts_rs::TS;

use crate::{Answer, Failure};

/// Far more than a window shows or remembers.
const PICTURES_KEPT: usize = 512;

static KEPT: LazyLock<Cache<u32, Arc<PictureSpec>>> = LazyLock::new(|| Cache::new(PICTURES_KEPT));

/// What to draw, and what the pointer reads in it.
#[derive(Debug)]
pub struct PictureSpec {
    pub plot: Box<dyn Plot>,
    /// For the read-outs along lines.
    pub x: Quantity,
    pub y: Quantity,
    /// For a plot of dots, bars or cells: one for each item.
    pub tooltips: Vec<Tooltip>,
}

/// What an axis counts, in the units that are drawn: with `%`, 50 is a half.
#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct Quantity {
    pub label: String,
    pub unit: String,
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
    pub x: Quantity,
    pub y: Quantity,
    pub tooltips: Vec<Tooltip>,
}

impl Quantity {
    pub fn new(label: impl Into<String>, unit: &str) -> Self {
        Self { label: label.into(), unit: unit.to_owned() }
    }
}

impl PictureSpec {
    pub fn of(plot: impl Plot + 'static) -> Self {
        Self { plot: Box::new(plot), x: Quantity::default(), y: Quantity::default(), tooltips: Vec::new() }
    }

    /// Keeps it for the window to have drawn.
    pub fn keep(self) -> Picture {
        static LAST: AtomicU32 = AtomicU32::new(0);
        let (id, spec) = (LAST.fetch_add(1, Ordering::Relaxed), Arc::new(self));
        KEPT.insert(id, Arc::clone(&spec));
        Picture { id, title: spec.plot.title().to_owned(), spec }
    }

    pub fn kept(id: u32) -> Answer<Arc<Self>> {
        KEPT.get(&id).ok_or_else(|| Failure::invalid("This picture is no longer kept. Open its page again."))
    }

    pub fn draw(&self, canvas: Canvas, Words(mark): Words) -> Answer<DrawnPicture> {
        Ok(DrawnPicture {
            title: self.plot.title().to_owned(),
            drawing: prumo_chart::draw(&*self.plot, canvas, mark == DecimalMark::Comma)
                .map_err(Failure::invalid)?,
            x: self.x.clone(),
            y: self.y.clone(),
            tooltips: self.tooltips.clone(),
        })
    }
}
