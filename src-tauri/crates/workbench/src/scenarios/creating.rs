//! New scenarios, from their engines' templates.

use prumo_engines::{Engine, Questions, Template};
use prumo_present::report::Options;
use serde::Serialize;
use ts_rs::TS;

use crate::api::{ById, Edited, Failure, Nothing};
use crate::editing::Done;
use crate::{Answer, Workbench};

#[derive(Clone, Debug, Serialize, TS)]
pub struct EngineEntry {
    pub name: &'static str,
    /// As in "New army battle…".
    pub noun: &'static str,
    pub help: &'static str,
    /// For a scenario that is given no name.
    pub scenario_name: &'static str,
}

fn named(engine: &str) -> Answer<&'static Engine> {
    prumo_engines::named(engine).ok_or_else(|| Failure::invalid(format!("There is no engine {engine}.")))
}

impl Workbench {
    pub(crate) fn engines(&self, _: Nothing) -> Answer<Vec<EngineEntry>> {
        let entries = prumo_engines::ALL.iter().map(|engine| {
            let Template { noun, help, name, .. } = engine.template;
            EngineEntry { name: engine.runner.declaration.name, noun, help, scenario_name: name }
        });
        Ok(entries.collect())
    }

    pub(crate) fn scenario_questions(&self, engine: String, options: Options) -> Answer<Questions> {
        named(&engine)?.questions(&self.state()?.project, &options)
    }

    /// For an empty name, a free one is chosen.
    pub(crate) fn new_scenario(&self, name: String, engine: String, options: Options) -> Answer<Edited> {
        let engine = named(&engine)?;
        self.edit(|draft| {
            let id = engine.add_scenario(draft, name.trim(), &options)?;
            let name = draft.content().name_of(id).unwrap_or_default();
            Ok(Done::creating(id, format!("Add the {} {name}", engine.template.noun)))
        })
    }

    pub fn fight_troop(&self, ById { id }: ById) -> Answer<Edited> {
        self.edit(|draft| {
            let scenario = prumo_exchange::fight_troop(draft, id.parse()?)?;
            let name = draft.content().name_of(scenario).unwrap_or_default();
            Ok(Done::creating(scenario, format!("Add the fight {name}")))
        })
    }
}
