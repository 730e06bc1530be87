//! The kinds of picture, a file for each.

mod chart;
mod either;
mod heat_map;
mod heat_scale;
mod ranking;

pub use either::AnyPlot;
pub use heat_map::{HeatAxis, HeatMap, Steps};
pub use ranking::{Bar, Ranking};
