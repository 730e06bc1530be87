//! A whole picture, for the screen or for a file.

use crate::geometry::Rect;
use crate::palette::{Color, Palette, hex};
use crate::pen::{Align, Pen};
use crate::text::{self, SMALL};
use crate::{
    Area, Canvas, ChartError, Drawing, Hover, LegendEntry, PictureFormat, SeriesRole, Spot, heading, png,
};

const LARGEST_SIDE: u32 = 4096;
const PICTURE_MARGIN: f64 = 16.0;

/// What can be drawn: a [`Chart`](crate::Chart), a [`HeatMap`](crate::HeatMap) or a [`Ranking`](crate::Ranking).
pub trait Plot: std::fmt::Debug + Send + Sync {
    fn title(&self) -> &str;

    #[doc(hidden)]
    fn legend(&self, palette: &Palette) -> Vec<Key<'_>>;

    #[doc(hidden)]
    fn paint(&self, pen: &mut Pen, bounds: Rect, look: Look) -> Result<Painting, ChartError>;
}

#[derive(Clone, Copy)]
pub struct Look {
    pub palette: &'static Palette,
    pub decimal_comma: bool,
}

/// A line of the legend.
pub struct Key<'a> {
    pub name: &'a str,
    pub role: SeriesRole,
    pub color: Color,
}

pub struct Painting {
    pub plot: Rect,
    pub hover: Vec<Hover>,
    pub spots: Vec<Spot>,
    /// What was left out.
    pub note: Option<String>,
    /// What the pointer can make up for, so that a saved picture need not say it.
    pub aside: Option<String>,
}

impl Spot {
    pub(crate) fn new(item: usize, series: usize, rect: Rect) -> Self {
        Self { item: item as u32, series: series as u32, area: area(rect) }
    }
}

/// Draws for the screen: no background, title or legend, which the page supplies.
/// The canvas is kept between 160×100 and 4096×4096.
pub fn draw(plot: &dyn Plot, canvas: Canvas, decimal_comma: bool) -> Result<Drawing, ChartError> {
    let (page, palette, mut pen) = (page(canvas, 160, 100), Palette::of(canvas.theme), Pen::default());
    let painting = plot.paint(&mut pen, page, Look { palette, decimal_comma })?;
    let entry = |Key { name, role, color }| LegendEntry { name: name.to_owned(), role, color: hex(color) };
    Ok(Drawing {
        svg: pen.finish(page)?,
        height: page.height(),
        plot: area(painting.plot),
        legend: plot.legend(palette).into_iter().map(entry).collect(),
        hover: painting.hover,
        spots: painting.spots,
        note: painting.note.into_iter().chain(painting.aside).reduce(|one, other| format!("{one} {other}")),
    })
}

/// Draws a file that stands alone, with its background, title and legend.
/// The canvas is kept between 240×200 and 4096×4096.
pub fn picture(
    plot: &dyn Plot,
    canvas: Canvas,
    decimal_comma: bool,
    format: PictureFormat,
) -> Result<Vec<u8>, ChartError> {
    let (page, palette) = (page(canvas, 240, 200), Palette::of(canvas.theme));
    let (left, right) = (PICTURE_MARGIN, page.right - PICTURE_MARGIN);
    let paint = |note: Option<&str>| {
        let mut pen = Pen::default();
        pen.rect(page, palette.page, 1.0);
        let heading_room = Rect { left, top: 12.0, right, bottom: page.bottom / 3.0 };
        let top = heading::paint(&mut pen, plot.title(), &plot.legend(palette), heading_room, palette);
        let mut bounds = Rect { left: left - 2.0, top, right: right + 8.0, bottom: page.bottom - 8.0 };
        if let Some(note) = note {
            let note = text::fit(note, SMALL, right - left);
            pen.text(&note, (left, bounds.bottom - 8.0), Align::Left, SMALL, palette.muted);
            bounds.bottom -= 18.0;
        }
        let note = plot.paint(&mut pen, bounds, Look { palette, decimal_comma })?.note;
        Ok::<_, ChartError>((pen.finish(page)?, note))
    };
    // Only painting tells whether a note needs room.
    let svg = match paint(None)? {
        (_, Some(note)) => paint(Some(&note))?.0,
        (svg, None) => svg,
    };
    match format {
        PictureFormat::Svg => Ok(svg.into_bytes()),
        PictureFormat::Png => png::render(&svg),
    }
}

fn area(Rect { left, top, right, bottom }: Rect) -> Area {
    let [left, top, right, bottom] = [left, top, right, bottom].map(|edge| edge.round() as i32);
    Area { left, top, right, bottom }
}

fn page(canvas: Canvas, least_width: u32, least_height: u32) -> Rect {
    let side = |length: u32, least: u32| f64::from(length.clamp(least, LARGEST_SIDE));
    Rect::new((0.0, 0.0), side(canvas.width, least_width), side(canvas.height, least_height))
}
