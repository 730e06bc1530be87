//! The commands for charts of tables.

use prumo_model::ChartKind;
use prumo_present::charts::{ChartSettings, ChartView, TableChart, table_chart};
use prumo_present::show::require;
use prumo_present::{ById, charts};
use prumo_words::Words;

use crate::api::Edited;
use crate::editing::Done;
use crate::session::ProjectState;
use crate::{Answer, Workbench};

impl ProjectState {
    /// It never waits for a simulation.
    pub fn table_chart(&self, words: Words, id: &str) -> Answer<TableChart> {
        let saved = require(id, |id| self.project.chart(id))?;
        Ok(self.charts.get(saved.id, || table_chart(words, &self.recalled(), saved, &|_, _| ())))
    }
}

impl Workbench {
    pub fn chart(&self, ById { id }: ById) -> Answer<ChartView> {
        Ok(self.state()?.table_chart(self.words(), &id)?.view)
    }

    pub fn simulate_chart(&self, ById { id }: ById) -> Answer<ChartView> {
        let state = self.state()?;
        let chart = self.simulating(|project, _, job| {
            let saved = require(&id, |id| project.chart(id))?;
            Ok(table_chart(self.words(), project, saved, &|row, rows| job.begin(row, rows)))
        })?;
        state.charts.set(id.parse()?, chart.clone());
        Ok(chart.view)
    }

    pub fn chart_settings(&self, ById { id }: ById) -> Answer<ChartSettings> {
        let project = &self.state()?.project;
        Ok(charts::settings(project, require(&id, |id| project.chart(id))?))
    }

    /// Gives a chart a table and a kind, with columns that suit them. Without `id` it makes a new chart, and
    /// without `kind` it takes one that suits the table.
    pub fn shape_chart(&self, id: Option<String>, table: String, kind: Option<ChartKind>) -> Answer<Edited> {
        self.edit(|draft| {
            let project = draft.base();
            let table = require(&table, |id| project.table(id))?;
            let old = id.map(|id| require(&id, |id| project.chart(id))).transpose()?;
            let id = charts::shape(draft, old, table, kind)?;
            Ok(match old {
                Some(old) => Done::labelled(format!("Change the chart {}", old.name)),
                None => Done::creating(id, format!("Add a chart of {}", table.name)),
            })
        })
    }
}
