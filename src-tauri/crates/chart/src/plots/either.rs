//! For a caller that only learns from its data which sort of plot it has.

use crate::compose::{Key, Look, Painting, Plot};
use crate::geometry::Rect;
use crate::palette::Palette;
use crate::pen::Pen;
use crate::{Chart, ChartError, Ranking};

#[derive(Clone, Debug)]
pub enum AnyPlot {
    Chart(Chart),
    Ranking(Ranking),
}

impl AnyPlot {
    pub fn titled(self, title: String) -> Self {
        match self {
            Self::Chart(chart) => Self::Chart(Chart { title, ..chart }),
            Self::Ranking(ranking) => Self::Ranking(Ranking { title, ..ranking }),
        }
    }

    fn plot(&self) -> &dyn Plot {
        match self {
            Self::Chart(chart) => chart,
            Self::Ranking(ranking) => ranking,
        }
    }
}

impl Plot for AnyPlot {
    fn title(&self) -> &str {
        self.plot().title()
    }

    fn legend(&self, palette: &Palette) -> Vec<Key<'_>> {
        self.plot().legend(palette)
    }

    fn paint(&self, pen: &mut Pen, bounds: Rect, look: Look) -> Result<Painting, ChartError> {
        self.plot().paint(pen, bounds, look)
    }
}
