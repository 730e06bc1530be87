//! Names along the horizontal axis, in place of numbers.

use super::Scale;
use crate::geometry::Rect;
use crate::palette::Palette;
use crate::pen::{Align, Pen};
use crate::text::{self, SMALL};

const LONGEST_UPRIGHT: f64 = 90.0;

#[derive(Default)]
pub struct Names {
    labels: Vec<String>,
    /// What each needs along the axis.
    room: f64,
    /// What they need below the plot beyond one line. They stand upright if it is any.
    pub extra_height: f64,
}

impl Names {
    /// `width` is about the plot's.
    pub fn new(names: &[String], width: f64) -> Self {
        let slot = width / names.len().max(1) as f64 - 6.0;
        let lie_flat = slot >= LONGEST_UPRIGHT || names.iter().all(|name| text::width(name, SMALL) <= slot);
        let labels: Vec<_> = names.iter().map(|it| text::fit(it, SMALL, slot.max(LONGEST_UPRIGHT))).collect();
        let longest = labels.iter().map(|label| text::width(label, SMALL)).fold(0.0, f64::max);
        Self {
            labels,
            room: SMALL + 1.0,
            extra_height: if lie_flat { 0.0 } else { (longest - 12.0).ceil().max(1.0) },
        }
    }

    /// Numbers are not turned upright: some are skipped instead.
    pub fn flat(labels: &[String]) -> Self {
        let widest = labels.iter().map(|label| text::width(label, SMALL)).fold(0.0, f64::max);
        Self { labels: labels.to_vec(), room: widest + 8.0, extra_height: 0.0 }
    }

    pub(crate) fn paint(&self, pen: &mut Pen, x: &Scale, plot: Rect, palette: &Palette) {
        let stride = (self.room * self.labels.len() as f64 / plot.width()).ceil().max(1.0);
        self.labels.iter().enumerate().step_by(stride as usize).for_each(|(index, label)| {
            let (down, align) = match self.extra_height > 0.0 {
                true => (7.0 + text::width(label, SMALL) / 2.0, Align::Upwards),
                false => (15.0, Align::Centre),
            };
            pen.text(label, (x.pixel(index as f64), plot.bottom + down), align, SMALL, palette.muted)
        })
    }
}
