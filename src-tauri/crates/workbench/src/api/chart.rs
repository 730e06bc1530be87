use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Canvas, Drawing, Place, Shown};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ChartKind {
    Scatter,
    Line,
    Bars,
    Ranking,
    Histogram,
    Cost,
}

/// Gives a chart a table and a kind, with columns that suit them.
#[derive(Clone, Debug, Deserialize, TS)]
pub struct ShapeChart {
    /// Without it, a new chart is made.
    #[ts(optional)]
    pub id: Option<String>,
    pub table: String,
    /// Without it, one that suits the table.
    #[ts(optional)]
    pub kind: Option<ChartKind>,
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct ChartQuery {
    pub id: String,
    pub canvas: Canvas,
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct SimulateChart {
    pub query: ChartQuery,
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct SaveTableChart {
    pub query: ChartQuery,
    /// Ends in `.svg` or `.png`.
    pub path: String,
}

#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct ChartView {
    pub drawing: Option<Drawing>,
    /// Its formulas read results that have not been run. Then it holds nothing else: ask `simulate_chart`.
    pub needs_simulation: bool,
    /// Why nothing is drawn.
    pub problem: Option<String>,
    /// What was left out or assumed.
    pub notes: Vec<String>,
    /// One for each of the drawing's spots.
    pub marks: Vec<ChartMark>,
    pub cost: Option<CostView>,
}

/// What a dot or a bar stands for.
#[derive(Clone, Debug, Serialize, TS)]
pub struct ChartMark {
    pub title: String,
    pub readings: Vec<Reading>,
    /// The first few.
    pub rows: Vec<ChartRow>,
    pub row_count: u32,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Reading {
    pub label: String,
    pub value: Shown,
    pub unit: String,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ChartRow {
    pub id: String,
    pub key: String,
    /// The plotted cell, or the row if a formula is plotted.
    pub place: Place,
    pub formula: String,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct CostView {
    /// The price's.
    pub unit: String,
    pub fit: Option<CostFitView>,
    /// The first hundred.
    pub outclassed: Vec<OutclassedRow>,
    pub outclassed_count: u32,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct CostFitView {
    pub base: f64,
    pub weights: Vec<StatWorth>,
    /// "A close fit".
    pub verdict: String,
    /// R², from 0 to 1.
    pub explained: f64,
    pub typical_miss: f64,
    /// The first hundred.
    pub far: Vec<FarRow>,
    pub far_count: u32,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct StatWorth {
    /// "1 attack", "1% crit".
    pub label: String,
    pub worth: Option<f64>,
    /// Why it has no worth of its own, or a doubtful one.
    pub remark: Option<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct FarRow {
    pub row: ChartRow,
    pub price: f64,
    pub fitted: f64,
    pub is_overpriced: bool,
    /// The size of the miss as a share of the fitted price, if that is above 0.
    pub share: Option<f64>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct OutclassedRow {
    pub row: ChartRow,
    pub price: f64,
    pub by: ChartRow,
    pub by_price: f64,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ChartSettings {
    pub table: Option<String>,
    pub kind: ChartKind,
    pub channels: Vec<Channel>,
}

/// One of a chart's formulas, with the ways to fill it in from a list.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Channel {
    /// The chart's field.
    pub key: String,
    pub label: String,
    pub text: String,
    /// Several options can be chosen at once.
    pub many: bool,
    /// The options cannot say what the text does.
    pub is_formula: bool,
    pub options: Vec<ChannelOption>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ChannelOption {
    pub label: String,
    pub chosen: bool,
    /// The channel's text with this alone.
    pub alone: String,
    /// The channel's text with this added, or removed if it is chosen.
    pub toggled: String,
}

prumo_present::twins!(ChartKind, prumo_model::ChartKind: Scatter, Line, Bars, Ranking, Histogram, Cost);
