//! Charts, as SVG and PNG. The only code that draws; it knows nothing of projects.

mod drawing;
mod spec;

pub use drawing::{Area, Drawing, Hover, HoverValue, LegendEntry};
pub use spec::{Axis, Canvas, Chart, Marker, MarkerTone, Notation, Series, SeriesRole, Theme};
