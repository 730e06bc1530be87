//! Dots and bars that each stand for something, and can be pointed at.

use std::collections::HashSet;

use super::dots::RADIUS;
use crate::frame::Frame;
use crate::geometry::Rect;
use crate::palette::{Color, Palette};
use crate::pen::{Align, Pen};
use crate::text::{self, SMALL};
use crate::{Item, Shape};

/// More would only slow the page: past it, dots that cover each other are drawn once.
const MOST_DOTS: usize = 3000;
const LABEL_ROOM: f64 = 120.0;

pub struct Placed<'a> {
    pub index: usize,
    pub item: &'a Item,
    /// A dot's has no size.
    pub rect: Rect,
}

pub fn place<'a>(items: &[(usize, &'a Item)], frame: &Frame) -> Vec<Placed<'a>> {
    let place = |&(index, item): &(usize, &'a Item)| {
        let y = frame.y.pixel(item.y);
        let rect = match item.shape {
            Shape::Dot => Rect::new((frame.x.pixel(item.x), y), 0.0, 0.0),
            Shape::Bar { to_x, from_y } => {
                let (left, right) = (frame.x.pixel(item.x), frame.x.pixel(to_x));
                let (gap, base) = (((right - left) / 8.0).min(0.5), frame.y.pixel(from_y));
                Rect { left: left + gap, top: y.min(base), right: right - gap, bottom: y.max(base) }
            }
        };
        Placed { index, item, rect }
    };
    let mut placed: Vec<_> = items.iter().map(place).collect();
    let mut cell = 1.0;
    while placed.len() > MOST_DOTS && cell <= 16.0 {
        let mut taken = HashSet::new();
        placed.retain(|Placed { item, rect, .. }| {
            let square = (item.series, (rect.left / cell) as i32, (rect.top / cell) as i32);
            item.shape != Shape::Dot || !item.label.is_empty() || taken.insert(square)
        });
        cell *= 2.0;
    }
    placed
}

pub fn paint(pen: &mut Pen, placed: &[Placed], colors: &[Color], frame: &Frame, palette: &Palette) {
    let radius = if placed.len() > 200 { RADIUS - 1.0 } else { RADIUS + 0.5 };
    for (series, &color) in colors.iter().enumerate() {
        let mut centres = Vec::new();
        for Placed { item, rect, .. } in placed.iter().filter(|it| it.item.series == series) {
            match item.shape {
                Shape::Dot => centres.push(rect.middle()),
                Shape::Bar { .. } => pen.rect(*rect, color, 0.9),
            }
        }
        if !centres.is_empty() {
            pen.dots(&centres, radius + 1.0, palette.page);
            pen.dots(&centres, radius, color);
        }
    }
    labels(pen, placed, frame, palette)
}

/// Each goes on the side of its dot where it covers nothing, or is left to the read-out.
fn labels(pen: &mut Pen, placed: &[Placed], frame: &Frame, palette: &Palette) {
    let mut taken: Vec<Rect> = placed.iter().map(|it| it.rect).collect();
    for Placed { item, rect, .. } in placed.iter().filter(|it| !it.item.label.is_empty()) {
        let label = text::fit(&item.label, SMALL, LABEL_ROOM);
        let ((x, y), width) = (rect.middle(), text::width(&label, SMALL));
        // Past the ends of a bar that the dot sits on.
        let holds = |it: &&Rect| (it.left..=it.right).contains(&x) && (it.top..=it.bottom).contains(&y);
        let under = placed.iter().map(|it| &it.rect).filter(holds);
        let (from, to) = under.fold((x, x), |(from, to), it| (from.min(it.left), to.max(it.right)));
        let sides = [to + 8.0, from - 8.0 - width].map(|left| Rect::new((left, y - 8.0), width, 16.0));
        let is_free = |side: &Rect| {
            side.left >= frame.plot.left
                && side.right <= frame.plot.right
                && !taken.iter().any(|other| other.overlaps(*side))
        };
        if let Some(side) = sides.into_iter().find(is_free) {
            pen.text(&label, (side.left, y), Align::Left, SMALL, palette.text);
            taken.push(side);
        }
    }
}
