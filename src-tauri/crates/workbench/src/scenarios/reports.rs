//! The pages that are drawn from data: a scenario's tabs, and the odds.

use prumo_engines::Views;
use prumo_model::Scenario;
use prumo_present::report::{Block, Options, Report};
use serde::Deserialize;
use ts_rs::TS;

use crate::api::{Edited, Failure};
use crate::editing::Done;
use crate::{Answer, Workbench};

/// One of the tabs, reports or actions of a scenario's engine.
#[derive(Clone, Debug, Deserialize, TS)]
pub struct ScenarioQuery {
    pub id: String,
    pub key: String,
    pub options: Options,
    /// A slow report may then answer with an estimate.
    #[ts(optional)]
    pub first_look: Option<bool>,
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct OddsQuery {
    pub options: Options,
}

pub(super) fn views(scenario: &Scenario) -> Answer<&'static Views> {
    let engine = prumo_engines::named(scenario.engine().name);
    Ok(engine.ok_or_else(|| Failure::invalid("Its engine is not in this version of Prumo."))?.views)
}

impl Workbench {
    pub(crate) fn scenario_tab(
        &self,
        ScenarioQuery { id, key, options, .. }: ScenarioQuery,
    ) -> Answer<Vec<Block>> {
        self.with_scenario(&id, false, |context| views(context.scenario)?.layout(&key)?(context, &options))
    }

    pub(crate) fn scenario_report(&self, query: ScenarioQuery) -> Answer<Report> {
        self.with_scenario(&query.id, query.first_look == Some(true), |context| {
            views(context.scenario)?.report(&query.key)?(context, &query.options)
        })
    }

    pub(crate) fn scenario_action(
        &self,
        ScenarioQuery { id, key, options, .. }: ScenarioQuery,
    ) -> Answer<Edited> {
        let edit = self
            .with_scenario(&id, false, |context| views(context.scenario)?.action(&key)?(context, &options))?;
        self.edit(|draft| {
            edit.values.into_iter().try_for_each(|(id, field, value)| draft.set(id, field, value))?;
            Ok(Done::labelled(edit.label))
        })
    }

    pub(crate) fn odds(&self, OddsQuery { options }: OddsQuery) -> Answer<Vec<Block>> {
        Ok(prumo_present::odds::page(self.words(), &self.state()?.project.simulated_by(None), &options))
    }
}
