//! A whole chart: the layers in order, for the screen or for a file.

use crate::data::Data;
use crate::frame::Frame;
use crate::geometry::Rect;
use crate::layers::{dots, items, lines, marker_labels, markers};
use crate::palette::{Color, Palette, hex};
use crate::pen::{Align, Pen};
use crate::text::{self, SMALL};
use crate::trace::{self, Trace};
use crate::{Area, Canvas, Chart, ChartError, Drawing, LegendEntry, PictureFormat, SeriesRole, Spot};
use crate::{heading, hover, png};

const LARGEST_SIDE: u32 = 4096;
const PICTURE_MARGIN: f64 = 16.0;

/// Draws for the screen: no background, title or legend, which the page supplies.
/// The canvas is kept between 160×100 and 4096×4096.
pub fn draw(chart: &Chart, canvas: Canvas, decimal_comma: bool) -> Result<Drawing, ChartError> {
    let (data, palette) = (Data::of(chart)?, Palette::of(canvas.theme));
    let (page, colors) = (page(canvas, 160, 100), colors(chart, palette));
    let frame = frame(chart, &data, page, decimal_comma);
    let traces = traces(chart, &data, &colors, &frame);
    let mut pen = Pen::default();
    let unlabelled = paint(&mut pen, &data, &traces, &frame, palette)?;
    let placed = items::place(&data.items, &frame);
    items::paint(&mut pen, &placed, &colors, &frame, palette)?;

    let crowded = match unlabelled {
        0 => None,
        1 => Some("1 label has no room.".to_owned()),
        _ => Some(format!("{unlabelled} labels have no room.")),
    };
    let legend = chart.series.iter().zip(colors);
    let spot = |it: &items::Placed| Spot {
        item: it.index as u32,
        series: it.item.series as u32,
        area: area(it.rect),
    };
    Ok(Drawing {
        svg: pen.finish(page),
        plot: area(frame.plot),
        legend: legend
            .map(|(s, color)| LegendEntry { name: s.name.clone(), role: s.role, color: hex(color) })
            .collect(),
        hover: if chart.items.is_empty() { hover::stops(&traces, &frame) } else { Vec::new() },
        spots: placed.iter().map(spot).collect(),
        note: data.note.into_iter().chain(crowded).reduce(|first, second| format!("{first} {second}")),
    })
}

/// Draws a file that stands alone, with its background, title and legend.
/// The canvas is kept between 240×200 and 4096×4096.
pub fn picture(
    chart: &Chart,
    canvas: Canvas,
    decimal_comma: bool,
    format: PictureFormat,
) -> Result<Vec<u8>, ChartError> {
    let (data, palette) = (Data::of(chart)?, Palette::of(canvas.theme));
    let (page, colors) = (page(canvas, 240, 200), colors(chart, palette));
    let mut pen = Pen::default();
    pen.rect(page, palette.page, 1.0)?;

    let (left, right) = (PICTURE_MARGIN, page.right - PICTURE_MARGIN);
    let heading_room = Rect { left, top: 12.0, right, bottom: page.bottom / 3.0 };
    let top = heading::paint(&mut pen, chart, &colors, heading_room, palette)?;
    let mut bounds = Rect { left: left - 2.0, top, right: right + 8.0, bottom: page.bottom - 8.0 };
    if let Some(note) = &data.note {
        let note = text::fit(note, SMALL, right - left);
        pen.text(&note, (left, bounds.bottom - 8.0), Align::Left, SMALL, palette.muted)?;
        bounds.bottom -= 18.0;
    }
    let frame = frame(chart, &data, bounds, decimal_comma);
    paint(&mut pen, &data, &traces(chart, &data, &colors, &frame), &frame, palette)?;
    items::paint(&mut pen, &items::place(&data.items, &frame), &colors, &frame, palette)?;

    let svg = pen.finish(page);
    match format {
        PictureFormat::Svg => Ok(svg.into_bytes()),
        PictureFormat::Png => png::render(&svg),
    }
}

/// From back to front. Returns how many marker labels had no room.
fn paint(
    pen: &mut Pen,
    data: &Data,
    traces: &[Trace],
    frame: &Frame,
    palette: &Palette,
) -> Result<usize, ChartError> {
    frame.paint(pen, palette)?;
    lines::tint(pen, traces, frame)?;
    markers::paint(pen, &data.markers, frame, palette)?;
    lines::paint(pen, traces)?;
    dots::paint(pen, traces, palette)?;
    marker_labels::paint(pen, &data.markers, traces, frame, palette)
}

fn frame(chart: &Chart, data: &Data, bounds: Rect, decimal_comma: bool) -> Frame {
    // With a row of their own, labels stay still while a slider moves the line.
    let headroom = if data.markers.is_empty() { 0.0 } else { marker_labels::ROW + 2.0 };
    Frame::new(bounds, headroom, (&chart.x, data.x), (&chart.y, data.y), decimal_comma)
}

fn area(Rect { left, top, right, bottom }: Rect) -> Area {
    let [left, top, right, bottom] = [left, top, right, bottom].map(|edge| edge.round() as i32);
    Area { left, top, right, bottom }
}

fn page(canvas: Canvas, least_width: u32, least_height: u32) -> Rect {
    let side = |length: u32, least: u32| f64::from(length.clamp(least, LARGEST_SIDE));
    Rect::new((0.0, 0.0), side(canvas.width, least_width), side(canvas.height, least_height))
}

/// A baseline takes no turn in the palette, so showing one recolours nothing.
fn colors(chart: &Chart, palette: &Palette) -> Vec<Color> {
    let mut taken = 0;
    let mut color = |role| match role {
        SeriesRole::Baseline => palette.baseline,
        SeriesRole::Line | SeriesRole::Dots | SeriesRole::Bars => {
            taken += 1;
            palette.series(taken - 1)
        }
    };
    chart.series.iter().map(|series| color(series.role)).collect()
}

fn traces<'a>(chart: &Chart, data: &'a Data, colors: &[Color], frame: &Frame) -> Vec<Trace<'a>> {
    let series = chart.series.iter().zip(&data.series).zip(colors);
    series
        .map(|((s, points), &color)| Trace { role: s.role, color, points, runs: trace::thin(points, frame) })
        .collect()
}
