//! Charts of tables. `data` works out a chart's formulas, and `plot`, `bars`, `ranking` and `cost` lay the values out.

mod bars;
mod columns;
mod cost;
mod data;
mod finding;
mod groups;
mod marks;
mod plot;
mod ranking;
mod settings;

use std::sync::Arc;

use prumo_chart::{AnyPlot, SeriesRole};
use prumo_model::{Chart, ChartKind as Kind, Project};
use prumo_words::Words;
use prumo_words::title;
use serde::Serialize;
use ts_rs::TS;

use self::data::ChartData;
use self::plot::ChartPlot;
use crate::{Answer, FailureCode, PictureSpec};

pub use self::cost::CostView;
pub use self::data::OnRow;
pub use self::finding::finding;
pub use self::groups::MOST_COLORS;
pub use self::marks::{ChartMark, TableMarks};
pub use self::settings::{ChartSettings, settings, shape};

/// What stands beside a chart's picture.
#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct ChartView {
    /// Its formulas read results that have not been run. Then it holds nothing else: ask `simulate_chart`.
    pub needs_simulation: bool,
    /// What was left out or assumed.
    pub notes: Vec<String>,
    pub cost: Option<CostView>,
}

/// Both halves of a chart's page, from one pass over the rows.
#[derive(Clone)]
pub struct TableChart {
    pub view: ChartView,
    pub picture: Answer<Arc<PictureSpec>>,
}

pub fn table_chart(words: Words, project: &Project, saved: &Chart, on_row: OnRow<'_>) -> TableChart {
    let mut view = ChartView::default();
    let picture = ChartData::new(project, saved, on_row).and_then(|mut data| {
        let plot = lay_out(&mut data, Some((words, &mut view.cost)));
        view.notes = std::mem::take(&mut data.notes);
        Ok(Arc::new(picture(&data, plot?)))
    });
    if picture.as_ref().is_err_and(|failure| failure.code == FailureCode::Stale) {
        view = ChartView { needs_simulation: true, ..ChartView::default() };
    }
    TableChart { view, picture }
}

/// For a producer, who reads words and not the names that formulas use.
pub fn spelled_out(project: &Project, saved: &Chart) -> Answer<PictureSpec> {
    let mut data = ChartData::new(project, saved, &|_, _| ())?;
    let mut plot = lay_out(&mut data, None)?;
    let spell = |name: &mut String| *name = name.replace('_', " ");
    match &mut plot.chart {
        AnyPlot::Chart(chart) => {
            let names = chart.x.names.iter_mut().chain(chart.series.iter_mut().map(|it| &mut it.name));
            names.chain(chart.items.iter_mut().map(|it| &mut it.label)).for_each(spell);
            (chart.x.title, chart.y.title) = (title(&chart.x.title), title(&chart.y.title));
        }
        AnyPlot::Ranking(ranking) => {
            ranking.rows.iter_mut().chain(&mut ranking.series).for_each(spell);
            ranking.axis.title = title(&ranking.axis.title);
        }
    }
    Ok(picture(&data, plot))
}

fn picture(data: &ChartData<'_>, ChartPlot { chart, describe }: ChartPlot) -> PictureSpec {
    let marks = Some(TableMarks::new(data, describe));
    PictureSpec { marks, ..PictureSpec::sized(chart.titled(data.chart.name.clone())) }
}

/// A cost curve's findings go into `findings` even if it cannot be fitted: bad buys need no fit.
fn lay_out(data: &mut ChartData<'_>, findings: Option<(Words, &mut Option<CostView>)>) -> Answer<ChartPlot> {
    let ChartData { project, chart: saved, .. } = *data;
    let with_goal = |mut plot: ChartPlot| {
        if let (AnyPlot::Chart(chart), Some(target)) =
            (&mut plot.chart, saved.goal.and_then(|id| project.target(id)))
        {
            crate::playtests::target_lines(project, target, chart)?;
        }
        Ok(plot)
    };
    match saved.chart_kind {
        Kind::Scatter => with_goal(plot::dots(data, SeriesRole::Dots)?),
        Kind::Line => with_goal(plot::dots(data, SeriesRole::Line)?),
        Kind::Bars => with_goal(bars::bars(data)?),
        Kind::Ranking => ranking::ranking(data),
        Kind::Histogram => bars::histogram(data),
        Kind::Cost => {
            let market = cost::Market::of(data)?;
            if let Some((words, findings)) = findings {
                *findings = Some(market.view(words, data));
            }
            market.plot(data)
        }
    }
}
