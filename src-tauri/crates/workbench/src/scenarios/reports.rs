//! The pages that are drawn from data: a scenario's tabs, and the odds.

use prumo_engines::{Memos, RunContext, Views};
use prumo_formula::name;
use prumo_model::{Project, Scenario};
use prumo_present::report::{Block, Options, Report};
use prumo_sim::Simulator;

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

    /// The tab of this label, or else the first, with all its results. `project` has its simulator.
    pub(crate) fn whole_tab(
        &self,
        project: &Project,
        scenario: &Scenario,
        label: Option<&str>,
    ) -> Answer<Vec<Block>> {
        let views = views(scenario)?;
        let tab = views.tabs.iter().find(|it| label.is_none_or(|label| name::same(it.label, label)));
        let tab = tab.ok_or_else(|| {
            let labels: Vec<_> = views.tabs.iter().map(|it| it.label).collect();
            let (scenario, label) = (&scenario.name, label.unwrap_or_default());
            Failure::invalid(format!("{scenario} has no tab {label}. It has: {}.", labels.join(", ")))
        })?;
        let context = RunContext {
            project,
            plain: &project.simulated_by(None),
            scenario,
            simulator: &Simulator::of(project).cloned().unwrap_or_default(),
            words: self.words(),
            is_first_look: false,
            memos: &Memos::default(),
            begin_step: &|_, _| (),
        };
        views.whole(&context, tab)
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
