//! Faucets, stocks and sinks in three columns, with an arrow for each flow.

use crate::compose::{Key, Look, Painting, Plot};
use crate::geometry::{Pixel, Rect};
use crate::palette::{Color, Palette, blend};
use crate::pen::{Align, Pen};
use crate::text::{self, NORMAL, SMALL};
use crate::{ChartError, SeriesRole, Spot};

const HEADING: f64 = 24.0;
const LOWEST_ROW: f64 = 28.0;
const TALLEST_ROW: f64 = 64.0;
const WIDEST_ARROW: f64 = 9.0;
const ARROWHEAD: f64 = 8.0;
const CURVE_POINTS: u32 = 24;

/// A spot's `item` counts through the faucets, the stocks and then the sinks.
#[derive(Clone, Debug, Default)]
pub struct FlowDiagram {
    pub title: String,
    pub faucets: Vec<String>,
    pub stocks: Vec<String>,
    pub sinks: Vec<String>,
    pub edges: Vec<FlowEdge>,
}

#[derive(Clone, Copy, Debug)]
pub struct FlowEdge {
    /// A place among the faucets, or among the sinks.
    pub node: usize,
    pub stock: usize,
    pub is_sink: bool,
    /// From 0 to 1. At 0 the arrow is dashed.
    pub share: f64,
}

impl FlowDiagram {
    fn columns(&self) -> [(&str, &[String]); 3] {
        [("Faucets", &self.faucets), ("Stocks", &self.stocks), ("Sinks", &self.sinks)]
    }

    fn rows(&self) -> f64 {
        self.columns().iter().map(|it| it.1.len()).max().unwrap_or(0) as f64
    }

    pub fn least_height(&self) -> u32 {
        (HEADING + self.rows() * LOWEST_ROW) as u32
    }
}

fn arrow(pen: &mut Pen, from: Pixel, tip: Pixel, share: f64, color: Color) {
    let (to, width) = ((tip.0 - ARROWHEAD, tip.1), 1.0 + (WIDEST_ARROW - 1.0) * share.clamp(0.0, 1.0));
    let point = |at: u32| {
        let along = f64::from(at) / f64::from(CURVE_POINTS);
        (from.0 + (to.0 - from.0) * along, from.1 + (to.1 - from.1) * along * along * (3.0 - 2.0 * along))
    };
    let points: Vec<Pixel> = (0..=CURVE_POINTS).map(point).collect();
    if share > 0.0 {
        pen.line(&points, color, 0.6, width);
    } else {
        pen.dashed(&points, color, 1.0);
    }
    let reach = 3.0 + width / 2.0;
    pen.polygon([tip, (to.0, to.1 - reach), (to.0, to.1 + reach)].into_iter(), color, 1.0);
}

impl Plot for FlowDiagram {
    fn title(&self) -> &str {
        &self.title
    }

    fn legend(&self, palette: &Palette) -> Vec<Key<'_>> {
        self.stocks
            .iter()
            .enumerate()
            .map(|(at, name)| Key { name, role: SeriesRole::Bars, color: palette.series(at) })
            .collect()
    }

    fn paint(&self, pen: &mut Pen, bounds: Rect, Look { palette, .. }: Look) -> Result<Painting, ChartError> {
        if self.stocks.is_empty() {
            return Err(ChartError::NothingToDraw);
        }
        let (width, top) = ((bounds.width() * 0.2).min(190.0), bounds.top + HEADING);
        let height = (bounds.bottom - top).min(self.rows() * TALLEST_ROW);
        let place = |column: usize, at: usize| {
            let pitch = height / self.columns()[column].1.len().max(1) as f64;
            let (left, tall) = (
                bounds.left + 2.0 + (bounds.width() - width - 4.0) * column as f64 / 2.0,
                (pitch - 6.0).min(if column == 1 { 36.0 } else { 26.0 }),
            );
            Rect::new((left, top + pitch * (at as f64 + 0.5) - tall / 2.0), width, tall)
        };
        for &FlowEdge { node, stock, is_sink, share } in &self.edges {
            let (from, to) =
                if is_sink { (place(1, stock), place(2, node)) } else { (place(0, node), place(1, stock)) };
            arrow(pen, (from.right, from.middle().1), (to.left, to.middle().1), share, palette.series(stock));
        }
        let mut spots = Vec::new();
        for (column, (heading, names)) in self.columns().into_iter().enumerate() {
            pen.text(
                heading,
                (place(column, 0).middle().0, bounds.top + 10.0),
                Align::Centre,
                SMALL,
                palette.muted,
            );
            for (at, name) in names.iter().enumerate() {
                let fill =
                    if column == 1 { palette.series(at) } else { blend(palette.page, palette.axis, 0.45) };
                let rect = place(column, at);
                pen.rect(rect, fill, 1.0);
                pen.text(
                    &text::fit(name, NORMAL, width - 12.0),
                    rect.middle(),
                    Align::Centre,
                    NORMAL,
                    palette.ink_on(fill),
                );
                let edge = self.edges.iter().find(|it| it.node == at && it.is_sink == (column == 2));
                spots.push(Spot::new(
                    spots.len(),
                    if column == 1 { at } else { edge.map_or(0, |it| it.stock) },
                    rect,
                ));
            }
        }
        Ok(Painting {
            plot: Rect { top, bottom: top + height, ..bounds },
            hover: Vec::new(),
            spots,
            note: None,
            aside: None,
        })
    }
}
