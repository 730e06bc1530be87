//! The commands for charts of tables.

use prumo_present::charts::{ChartKind, ChartSettings, ChartView, TableChart, table_chart};
use prumo_present::show::require;
use prumo_present::{ById, charts};
use serde::Deserialize;
use ts_rs::TS;

use crate::api::Edited;
use crate::editing::Done;
use crate::session::ProjectState;
use crate::{Answer, Workbench};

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

impl ProjectState {
    /// It never waits for a simulation.
    pub fn table_chart(&self, id: &str) -> Answer<TableChart> {
        let saved = require(id, |id| self.project.chart(id))?;
        Ok(self.charts.get(saved.id, || table_chart(&self.recalled(), saved, &|_, _| ())))
    }
}

impl Workbench {
    pub fn chart(&self, ById { id }: ById) -> Answer<ChartView> {
        Ok(self.state()?.table_chart(&id)?.view)
    }

    pub fn simulate_chart(&self, ById { id }: ById) -> Answer<ChartView> {
        let state = self.state()?;
        let chart = self.simulating(|project, _, job| {
            let saved = require(&id, |id| project.chart(id))?;
            Ok(table_chart(project, saved, &|row, rows| job.begin(row, rows)))
        })?;
        state.charts.set(id.parse()?, chart.clone());
        Ok(chart.view)
    }

    pub fn chart_settings(&self, ById { id }: ById) -> Answer<ChartSettings> {
        let project = &self.state()?.project;
        Ok(charts::settings(project, require(&id, |id| project.chart(id))?))
    }

    pub fn shape_chart(&self, ShapeChart { id, table, kind }: ShapeChart) -> Answer<Edited> {
        self.edit(|draft| {
            let project = draft.base();
            let table = require(&table, |id| project.table(id))?;
            let old = id.map(|id| require(&id, |id| project.chart(id))).transpose()?;
            let id = charts::shape(draft, old, table, kind)?;
            Ok(match old {
                Some(old) => Done::labelled(format!("Change the chart {}", old.name)),
                None => {
                    Done { created: Some(id), ..Done::labelled(format!("Add a chart of {}", table.name)) }
                }
            })
        })
    }
}
