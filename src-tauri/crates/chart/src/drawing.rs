//! A drawn chart, with what a page needs to answer the pointer.

use serde::Serialize;
use ts_rs::TS;

use crate::SeriesRole;

#[derive(Clone, Debug, Serialize, TS)]
pub struct Drawing {
    /// An `<svg>` element with a transparent background and no legend. All text in it is escaped.
    pub svg: String,
    pub height: f64,
    pub plot: Area,
    pub legend: Vec<LegendEntry>,
    /// From left to right, and never more than the plot is wide.
    pub hover: Vec<Hover>,
    /// The items that were drawn.
    pub spots: Vec<Spot>,
    /// What could not be drawn, such as zeros on a log scale.
    pub note: Option<String>,
}

#[derive(Clone, Copy, Debug, Serialize, TS)]
pub struct Spot {
    /// Its place among the chart's items.
    pub item: u32,
    /// Its place in the legend.
    pub series: u32,
    /// A dot's has no size.
    pub area: Area,
}

/// A rectangle in the picture's pixels.
#[derive(Clone, Copy, Debug, Serialize, TS)]
pub struct Area {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct LegendEntry {
    pub name: String,
    pub role: SeriesRole,
    /// `#rrggbb`
    pub color: String,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Hover {
    pub x: f64,
    pub pixel: i32,
    /// One for each series and then each interval, as in the legend; null where it has no value.
    pub values: Vec<Option<HoverValue>>,
}

#[derive(Clone, Copy, Debug, Serialize, TS)]
pub struct HoverValue {
    pub y: f64,
    /// An interval's lower end; `y` is then its upper one.
    pub low: Option<f64>,
    pub pixel: i32,
}
