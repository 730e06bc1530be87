//! Lines, dots and upright bars: the layers in order, from back to front.

use crate::compose::{Key, Look, Painting, Plot};
use crate::data::Data;
use crate::frame::Frame;
use crate::geometry::Rect;
use crate::layers::{dots, intervals, items, lines, marker_labels, markers, wanted};
use crate::palette::{Color, Palette};
use crate::pen::Pen;
use crate::trace::{self, Trace};
use crate::{Chart, ChartError, SeriesRole, Shape, Spot, hover};

impl Plot for Chart {
    fn title(&self) -> &str {
        &self.title
    }

    fn legend(&self, palette: &Palette) -> Vec<Key<'_>> {
        let colors = colors(self, palette);
        let series = self.series.iter().zip(&colors);
        let series = series.map(|(it, &color)| Key { name: &it.name, role: it.role, color });
        let intervals = intervals::legend(&self.intervals, &colors, palette);
        series.chain(intervals).chain(self.wanted.map(|_| wanted::key(palette))).collect()
    }

    fn paint(&self, pen: &mut Pen, bounds: Rect, look: Look) -> Result<Painting, ChartError> {
        let Look { palette, decimal_comma } = look;
        let (data, colors) = (Data::of(self)?, colors(self, palette));
        // With a row of their own, labels stay still while a slider moves the line.
        let headroom = if data.markers.is_empty() { 0.0 } else { marker_labels::ROW + 2.0 };
        let frame = Frame::new(bounds, headroom, (&self.x, data.x), (&self.y, data.y), decimal_comma);
        let traces = traces(self, &data, &colors, &frame);
        let placed = items::place(&data.items, &frame);

        frame.paint(pen, palette);
        match self.wanted {
            Some(band) => wanted::across(pen, band, &frame.y, frame.plot, palette),
            None if self.intervals.is_empty() => lines::tint(pen, &traces, &frame),
            None => {}
        }
        intervals::paint(pen, &data.intervals, &colors, &frame);
        markers::paint(pen, &data.markers, &frame, palette);
        // Bars would hide a line, and a line would hide its dots.
        let are_bars = placed.iter().all(|it| it.item.shape != Shape::Dot);
        let (behind, in_front) = placed.split_at(if are_bars { placed.len() } else { 0 });
        items::paint(pen, behind, &colors, &frame, palette);
        lines::paint(pen, &traces);
        dots::paint(pen, &traces, palette);
        let unlabelled = marker_labels::paint(pen, &data.markers, &traces, &frame, palette);
        items::paint(pen, in_front, &colors, &frame, palette);

        Ok(Painting {
            plot: frame.plot,
            hover: if self.items.is_empty() { hover::stops(&traces, &data, &frame) } else { Vec::new() },
            spots: placed.iter().map(|it| Spot::new(it.index, it.item.series, it.rect)).collect(),
            note: data.note.clone(),
            aside: match unlabelled {
                0 => None,
                1 => Some("1 label has no room.".to_owned()),
                _ => Some(format!("{unlabelled} labels have no room.")),
            },
        })
    }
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
