//! What to draw.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Lines, dots and bars over a shared horizontal axis.
#[derive(Clone, Debug, Default)]
pub struct Chart {
    /// Drawn only in a saved picture: on screen the page has its own heading.
    pub title: String,
    pub x: Axis,
    pub y: Axis,
    pub series: Vec<Series>,
    pub markers: Vec<Marker>,
    /// With any, the pointer reads these instead of the series' points.
    pub items: Vec<Item>,
    /// Of one series, the widest first. In the legend they follow the series.
    pub intervals: Vec<Interval>,
    /// A band of y across the whole plot. An end that is infinite runs to the edge.
    pub wanted: Option<(f64, f64)>,
}

/// A shaded range around a line, such as its 95% interval or the middle half of the players.
#[derive(Clone, Debug)]
pub struct Interval {
    /// Whose colour it has.
    pub series: usize,
    pub name: String,
    /// Each is x, low and high, at the x of the series' points. An end that is not finite leaves a gap.
    pub points: Vec<(f64, f64, f64)>,
}

/// A dot or a bar that stands for something, such as a table's row.
#[derive(Clone, Debug)]
pub struct Item {
    /// Whose colour it has.
    pub series: usize,
    pub x: f64,
    pub y: f64,
    pub shape: Shape,
    /// Written beside a dot, if there is room.
    pub label: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Dot,
    /// From `x` to `to_x`, and from `from_y` to `y`.
    Bar {
        to_x: f64,
        from_y: f64,
    },
}

#[derive(Clone, Debug, Default)]
pub struct Axis {
    /// With its unit: "Estimated time (hours)".
    pub title: String,
    pub log: bool,
    /// Ticks fall on whole numbers only, as levels do.
    pub whole: bool,
    pub notation: Notation,
    /// With any, the axis has these at 0, 1, 2 and so on, and no numbers. The vertical one has 0 at the top.
    pub names: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Series {
    pub name: String,
    pub role: SeriesRole,
    /// In order of x. A y that is not finite leaves a gap.
    pub points: Vec<(f64, f64)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum SeriesRole {
    /// A solid line in the next colour of the palette.
    Line,
    /// A dashed grey line behind the others, to compare against.
    Baseline,
    /// Unjoined dots, such as the levels set by hand.
    Dots,
    /// Only gives its name and colour to items that are bars.
    Bars,
}

/// A labelled place on the horizontal axis, such as a milestone.
#[derive(Clone, Debug)]
pub struct Marker {
    pub x: f64,
    pub label: String,
    /// The wanted range of y, where the chart shows what the marker measures.
    pub band: Option<(f64, f64)>,
    pub tone: MarkerTone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MarkerTone {
    Met,
    Missed,
}

/// How large numbers are shortened.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Notation {
    /// 12K, 3.4M, 5B, 6T, then scientific.
    #[default]
    Short,
    /// 1.2e4
    Scientific,
    /// As `Short` up to T, then aa, ab and so on, as in idle games.
    Letters,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Theme {
    #[default]
    Light,
    Dark,
}

/// Where a chart is drawn. Sizes are in CSS pixels.
#[derive(Clone, Copy, Debug, Deserialize, TS)]
pub struct Canvas {
    pub width: u32,
    pub height: u32,
    pub theme: Theme,
}

/// The kind of file that a chart is saved as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum PictureFormat {
    Svg,
    /// Twice the size of the canvas, to stay sharp on dense screens.
    Png,
}

impl Series {
    pub fn new(name: impl Into<String>, role: SeriesRole, points: Vec<(f64, f64)>) -> Self {
        Self { name: name.into(), role, points }
    }
}

impl Item {
    pub fn new(series: usize, (x, y): (f64, f64), shape: Shape) -> Self {
        Self { series, x, y, shape, label: String::new() }
    }
}

impl Axis {
    pub fn titled(title: impl Into<String>) -> Self {
        Self { title: title.into(), ..Self::default() }
    }

    /// With ticks on whole numbers only.
    pub fn counting(title: &str) -> Self {
        Self { whole: true, ..Self::titled(title) }
    }
}
