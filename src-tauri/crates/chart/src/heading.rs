//! The title and the legend of a saved picture.

use crate::SeriesRole;
use crate::compose::Key;
use crate::geometry::Rect;
use crate::layers::{dots, lines};
use crate::palette::Palette;
use crate::pen::{Align, Pen};
use crate::text::{self, NORMAL};

const TITLE: f64 = 15.0;
const ROW: f64 = 20.0;
const SWATCH: f64 = 22.0;
const GAP: f64 = 16.0;
/// Kept free on the legend's last row, to count the series that do not fit.
const MORE: f64 = 56.0;

/// Returns the lower edge of what was painted, which is always within `room`.
pub fn paint(pen: &mut Pen, title: &str, legend: &[Key], room: Rect, palette: &Palette) -> f64 {
    let mut top = room.top;
    let title = text::fit(title, TITLE, room.width());
    if !title.is_empty() {
        pen.text(&title, (room.left, top + 10.0), Align::Left, TITLE, palette.text);
        top += 24.0;
    }
    let is_last_row = |top: f64| top + 2.0 * ROW > room.bottom;
    let named: Vec<_> = legend.iter().filter(|key| !key.name.is_empty()).collect();
    let mut left = room.left;
    for (index, &&Key { name, role, color }) in named.iter().enumerate() {
        let name = text::fit(name, NORMAL, room.width() - SWATCH - GAP - MORE);
        let width = SWATCH + text::width(&name, NORMAL);
        let reserved = if is_last_row(top) && index + 1 < named.len() { GAP + MORE } else { 0.0 };
        if left > room.left && left + width + reserved > room.right {
            if is_last_row(top) {
                let more = format!("+{} more", named.len() - index);
                pen.text(&more, (left, top + ROW / 2.0), Align::Left, NORMAL, palette.muted);
                break;
            }
            (left, top) = (room.left, top + ROW);
        }
        let y = top + ROW / 2.0;
        match role {
            SeriesRole::Dots => pen.dots(&[(left + 10.0, y)], dots::RADIUS, color),
            SeriesRole::Bars => pen.rect(Rect::new((left + 5.0, y - 5.0), 10.0, 10.0), color, 1.0),
            role => lines::stroke(pen, &[(left + 1.0, y), (left + 15.0, y)], role, color),
        }
        pen.text(&name, (left + SWATCH, y), Align::Left, NORMAL, palette.muted);
        left += width + GAP;
    }
    if named.is_empty() { top } else { top + ROW }
}
