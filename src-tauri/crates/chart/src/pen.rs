//! Shapes at fractional pixels, written as SVG by plotters.
//!
//! Plotters takes whole coordinates, which makes a slow slope wobble. So everything is drawn
//! `ZOOM` times too large, inside a group that scales it back.

use plotters::prelude::*;
use plotters::style::Color as _;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::ChartError;
use crate::geometry::{Pixel, Rect};
use crate::palette::Color;
use crate::text;

const ZOOM: f64 = 20.0;
/// Plotters divides a font's size by this.
const FONT_RATIO: f64 = 1.24;

#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Centre,
    Right,
    /// Centred, and read from bottom to top.
    Upwards,
}

#[derive(Default)]
pub struct Pen {
    body: String,
    /// The first that plotters gave. `finish` reports it, so that no stroke needs a check of its own.
    error: Option<ChartError>,
}

impl Pen {
    pub fn line(&mut self, points: &[Pixel], color: Color, opacity: f64, width: f64) {
        let style = color.mix(opacity).stroke_width(zoom(width).unsigned_abs());
        self.write("", |svg| svg.draw_path(points.iter().copied().map(at), &style))
    }

    pub fn dashed(&mut self, points: &[Pixel], color: Color, width: f64) {
        let style = color.stroke_width(zoom(width).unsigned_abs());
        let dashes = format!(r#"stroke-dasharray="{} {}""#, zoom(4.0), zoom(5.0));
        self.write(&dashes, |svg| svg.draw_path(points.iter().copied().map(at), &style))
    }

    pub(crate) fn polygon(&mut self, points: impl Iterator<Item = Pixel>, color: Color, opacity: f64) {
        self.write("", |svg| svg.fill_polygon(points.map(at), &color.mix(opacity).filled()))
    }

    pub(crate) fn rect(&mut self, rect: Rect, color: Color, opacity: f64) {
        let (from, to) = (at((rect.left, rect.top)), at((rect.right, rect.bottom)));
        self.write("", |svg| svg.draw_rect(from, to, &color.mix(opacity).filled(), true))
    }

    pub fn dots(&mut self, centres: &[Pixel], radius: f64, color: Color) {
        let (radius, style) = (zoom(radius).unsigned_abs(), color.filled());
        self.write("", |svg| centres.iter().try_for_each(|&c| svg.draw_circle(at(c), radius, &style, true)))
    }

    /// One line, vertically centred on `place`. A user's text must come through `text::fit`.
    pub fn text(&mut self, line: &str, place: Pixel, align: Align, size: f64, color: Color) {
        if line.is_empty() {
            return;
        }
        let (anchor, turn) = match align {
            Align::Left => (HPos::Left, FontTransform::None),
            Align::Centre => (HPos::Center, FontTransform::None),
            Align::Right => (HPos::Right, FontTransform::None),
            Align::Upwards => (HPos::Center, FontTransform::Rotate270),
        };
        let font = FontDesc::new(FontFamily::Name(text::FAMILY), size * ZOOM * FONT_RATIO, FontStyle::Normal);
        let style = font.transform(turn).color(&color).pos(Pos::new(anchor, VPos::Center));
        // Plotters centres the lower case; figures and capitals stand taller.
        let place = (place.0, place.1 + size * 0.09);
        self.write("", |svg| svg.draw_text(line, &style, at(place)))
    }

    pub fn finish(self, size: Rect) -> Result<String, ChartError> {
        self.error.map_or(Ok(()), Err)?;
        let (width, height, scale, body) = (size.width(), size.height(), ZOOM.recip(), self.body);
        Ok(format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\">\n<g transform=\"scale({scale})\" stroke-linecap=\"round\" \
             stroke-linejoin=\"round\" text-rendering=\"geometricPrecision\">\n{body}</g>\n</svg>\n"
        ))
    }

    /// Keeps the elements and drops plotters' `<svg>` around them, which has no place for attributes.
    fn write<E: std::fmt::Display>(
        &mut self,
        attributes: &str,
        paint: impl FnOnce(&mut SVGBackend) -> Result<(), E>,
    ) {
        let mut document = String::new();
        let painted = paint(&mut SVGBackend::with_string(&mut document, (0, 0))).map_err(ChartError::render);
        let elements = document.split_once(">\n").and_then(|(_, rest)| rest.strip_suffix("</svg>\n"));
        match painted.and(elements.ok_or_else(|| ChartError::render("the SVG is incomplete"))) {
            Ok(elements) if attributes.is_empty() => self.body.push_str(elements),
            Ok(elements) => self.body.extend(["<g ", attributes, ">\n", elements, "</g>\n"]),
            Err(error) => self.error = self.error.take().or(Some(error)),
        }
    }
}

fn zoom(length: f64) -> i32 {
    (length * ZOOM).round() as i32
}

fn at((x, y): Pixel) -> (i32, i32) {
    (zoom(x), zoom(y))
}
