//! The engines, a folder each. An engine owns only the passing of time, and asks the project for every number.

mod arena;
pub mod army;
pub mod combat;
mod fight;
pub mod journey;

use prumo_model::{Project, Scenario, Slot, Target};
use prumo_present::Answer;
use prumo_present::timeline::Timeline;
use prumo_sim::{Runner, ScenarioVariant};
use prumo_words::Words;

/// The first is that of a scenario which names none, so its place is part of the file format.
pub static ALL: &[&Engine] = &[&fight::ENGINE, &arena::ENGINE, &journey::ENGINE, &army::ENGINE];

pub struct Engine {
    pub runner: Runner,
    pub pacing: Option<Pacing>,
}

/// What an engine that simulates players' progress adds to the overview.
pub struct Pacing {
    /// What `timeline` simulates, so that a job can run these one by one and tell its progress.
    pub variants: fn(&Project, &Scenario) -> Vec<ScenarioVariant>,
    /// None for a scenario that cannot run, which the project's problems then say.
    pub timeline: fn(Words, &Project, &Scenario) -> Answer<Option<Timeline>>,
    /// The number about the players behind a target's time, which a fit to playtests should move.
    pub assumption: fn(&Project, &Scenario, &Target) -> Option<Slot>,
}

/// The scenarios that simulate players' progress.
pub fn paced(project: &Project) -> impl Iterator<Item = (&Scenario, &'static Pacing)> {
    project.scenarios().filter_map(|scenario| {
        let engine = ALL.iter().find(|it| it.runner.declaration.name == scenario.engine().name)?;
        Some((scenario, engine.pacing.as_ref()?))
    })
}

/// Makes the engines known to every project in this process. Call it before a project is read.
pub fn install() {
    prumo_sim::install(ALL.iter().map(|engine| &engine.runner));
}
