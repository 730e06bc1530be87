//! The kinds of picture, a file for each.

mod chart;
mod either;
mod flow_diagram;
mod heat_map;
mod heat_scale;
mod ranking;

pub use either::AnyPlot;
pub use flow_diagram::{FlowDiagram, FlowEdge};
pub use heat_map::{HeatAxis, HeatMap, Steps};
pub use ranking::{Bar, Ranking};
