//! The pages that are drawn from data: a scenario's tabs, and the odds.

use prumo_engines::Views;
use prumo_model::Scenario;
use prumo_present::report::{Block, Options, Report};

use crate::api::{Edited, Failure};
use crate::editing::Done;
use crate::{Answer, Workbench};

pub(super) fn views(scenario: &Scenario) -> Answer<&'static Views> {
    let engine = prumo_engines::named(scenario.engine().name);
    Ok(engine.ok_or_else(|| Failure::invalid("Its engine is not in this version of Prumo."))?.views)
}

impl Workbench {
    pub(crate) fn scenario_tab(&self, id: String, key: String, options: Options) -> Answer<Vec<Block>> {
        self.with_scenario(&id, false, |context| views(context.scenario)?.layout(&key)?(context, &options))
    }

    /// At a `first_look`, a slow report may answer with an estimate.
    pub(crate) fn scenario_report(
        &self,
        id: String,
        key: String,
        options: Options,
        first_look: Option<bool>,
    ) -> Answer<Report> {
        self.with_scenario(&id, first_look == Some(true), |context| {
            views(context.scenario)?.report(&key)?(context, &options)
        })
    }

    pub(crate) fn scenario_action(&self, id: String, key: String, options: Options) -> Answer<Edited> {
        self.follow_programs()?;
        let edit = self
            .with_scenario(&id, false, |context| views(context.scenario)?.action(&key)?(context, &options))?;
        self.follow_programs()?;
        self.edit(|draft| {
            edit.values.into_iter().try_for_each(|(id, field, value)| draft.set(id, field, value))?;
            Ok(Done::labelled(edit.label))
        })
    }

    pub(crate) fn odds(&self, options: Options) -> Answer<Vec<Block>> {
        Ok(prumo_present::odds::page(self.words(), &self.state()?.project.simulated_by(None), &options))
    }
}
