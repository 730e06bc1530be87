use crate::fields::{choices, fields};
use crate::{Formula, Id};

choices! {
    pub enum ChartKind {
        #[default]
        Scatter = "scatter",
        Line = "line",
        Bars = "bars",
        /// Bars on their side, in order of `y`.
        Ranking = "ranking",
        Histogram = "histogram",
        /// `y` is a price, fitted against the stats that `x` lists.
        Cost = "cost",
    }
}

fields! {
    /// A saved chart of a table. Its formulas are computed for each row, as a column's are.
    pub struct Chart {
        name: String,
        position: f64,
        folder: String,
        table: Option<Id>,
        chart_kind as "kind": ChartKind,
        x: Option<Formula>,
        y: Option<Formula>,
        /// Rows with the same value share a colour.
        color: Option<Formula>,
        /// A condition on the rows to show.
        filter: Option<Formula>,
        /// In place of the formula's text. A unit may follow in brackets, and `(%)` shows fractions as percentages.
        x_title: String,
        y_title: String,
        /// Whether a ranking starts with its lowest value.
        lowest_first: bool,
        /// A chart of lines that is drawn behind this one.
        baseline: Option<Id>,
        /// A target whose band, value and observations are drawn across it.
        goal: Option<Id>,
        log_x: bool,
        log_y: bool,
        bins: Option<u32>,
        note: String,
        /// Shown on the overview.
        pinned: bool,
    }
}

impl Chart {
    pub(crate) fn formulas(&self) -> impl Iterator<Item = (&'static str, &Formula)> {
        let all = [("x", &self.x), ("y", &self.y), ("color", &self.color), ("filter", &self.filter)];
        all.into_iter().filter_map(|(field, formula)| Some((field, formula.as_ref()?)))
    }
}
