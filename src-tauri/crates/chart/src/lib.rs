//! Charts, as SVG and PNG. The only code that draws; it knows nothing of projects.
//!
//! `data` cleans the points, `frame` fits the axes around them, and each of the `layers` paints one
//! kind of mark with a `pen`. Each of the `plots` is a kind of picture, and `compose` puts one on a page.

mod axis;
mod compose;
mod data;
mod drawing;
mod error;
mod frame;
mod geometry;
mod heading;
mod hover;
mod layers;
mod palette;
mod pen;
mod plots;
mod png;
mod spec;
mod text;
mod trace;

pub use compose::{Plot, draw, picture};
pub use drawing::{Area, Drawing, Hover, HoverValue, LegendEntry, Spot};
pub use error::ChartError;
pub use plots::{AnyPlot, Bar, FlowDiagram, FlowEdge, HeatAxis, HeatMap, Ranking, Steps};
pub use spec::{
    Axis, Canvas, Chart, Interval, Item, Marker, MarkerTone, Notation, PictureFormat, Series, SeriesRole,
    Shape, Theme,
};
