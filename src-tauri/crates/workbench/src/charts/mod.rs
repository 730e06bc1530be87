//! Charts of tables. `source` works out a chart's formulas, and `plot`, `bars`, `ranking` and `cost` lay the values out.

mod bars;
mod columns;
mod cost;
mod finding;
mod groups;
mod plot;
mod ranking;
mod settings;
mod source;

use prumo_chart::{AnyPlot, SeriesRole};
use prumo_model::{ChartKind, DecimalMark, Project};
use prumo_sim::Simulator;

use crate::api::{ChartQuery, ChartView, CostView, Failure, FailureCode, SaveTableChart, SimulateChart};
use crate::{Answer, Workbench};
pub(crate) use finding::finding;
pub(crate) use groups::MOST_COLORS;
use plot::Plot;
use prumo_present::show::require;
pub(crate) use source::OnRow;
use source::Source;

impl Workbench {
    /// It never waits for a simulation.
    pub fn chart(&self, query: ChartQuery) -> Answer<ChartView> {
        let project = Simulator::vary(&self.snapshot()?.project, |lab| lab.only_recalls = true);
        self.chart_view(&project, &query, &|_, _| ())
    }

    pub fn simulate_chart(&self, SimulateChart { query }: SimulateChart) -> Answer<ChartView> {
        self.simulating(|project, _, part| {
            self.chart_view(project, &query, &|row, rows| part.begin(row, rows))
        })
    }

    fn chart_view(&self, project: &Project, query: &ChartQuery, on_row: OnRow<'_>) -> Answer<ChartView> {
        let chart = require(&query.id, |id| project.chart(id))?;
        let mut view = ChartView::default();
        let drawn = Source::watched(project, chart, on_row).and_then(|mut source| {
            let plot = lay_out(&mut source, Some(&mut view.cost));
            view.notes = std::mem::take(&mut source.notes);
            let Plot { chart, describe } = plot?;
            let comma = self.decimal_mark() == DecimalMark::Comma;
            let mut canvas = query.canvas;
            // The window scrolls a long ranking.
            if let AnyPlot::Ranking(ranking) = &chart {
                canvas.height = canvas.height.max(ranking.least_height());
            }
            let mut drawing = prumo_chart::draw(&chart, canvas, comma).map_err(Failure::invalid)?;
            view.notes.extend(drawing.note.take());
            view.marks = drawing.spots.iter().map(|spot| describe(&source, spot.item as usize)).collect();
            Ok(drawing)
        });
        if drawn.as_ref().is_err_and(|failure| failure.code == FailureCode::Stale) {
            return Ok(ChartView { needs_simulation: true, ..ChartView::default() });
        }
        view.problem = drawn.as_ref().err().map(Failure::to_string);
        Ok(ChartView { drawing: drawn.ok(), ..view })
    }

    pub(crate) fn save_table_chart(&self, SaveTableChart { query, path }: SaveTableChart) -> Answer<()> {
        let project = &self.snapshot()?.project;
        let saved = require(&query.id, |id| project.chart(id))?;
        self.save_plot(&chart(project, saved)?.titled(saved.name.clone()), query.canvas, &path)
    }
}

pub(crate) fn chart(project: &Project, saved: &prumo_model::Chart) -> Answer<AnyPlot> {
    Ok(lay_out(&mut Source::new(project, saved)?, None)?.chart)
}

/// A cost curve's findings go into `findings` even if it cannot be fitted: bad buys need no fit.
fn lay_out<'a>(source: &mut Source<'a>, findings: Option<&mut Option<CostView>>) -> Answer<Plot<'a>> {
    let Source { project, chart: saved, .. } = *source;
    let with_goal = |mut plot: Plot<'a>| {
        if let (AnyPlot::Chart(chart), Some(target)) =
            (&mut plot.chart, saved.goal.and_then(|id| project.target(id)))
        {
            prumo_present::playtests::target_lines(project, target, chart)?;
        }
        Ok(plot)
    };
    match saved.chart_kind {
        ChartKind::Scatter => with_goal(plot::dots(source, SeriesRole::Dots)?),
        ChartKind::Line => with_goal(plot::dots(source, SeriesRole::Line)?),
        ChartKind::Bars => with_goal(bars::bars(source)?),
        ChartKind::Ranking => ranking::ranking(source),
        ChartKind::Histogram => bars::histogram(source),
        ChartKind::Cost => {
            let market = cost::Market::of(source)?;
            if let Some(findings) = findings {
                *findings = Some(market.view(source));
            }
            market.plot(source)
        }
    }
}
