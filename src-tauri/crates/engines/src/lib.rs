//! The engines, a folder each. An engine owns only the passing of time, and asks the project for every number.

mod arena;
pub mod army;
pub mod combat;
pub mod economy;
pub mod examples;
mod fight;
pub mod journey;
pub mod population;
mod program;
pub mod shapes;
mod template;
mod views;
pub mod wiring;

use prumo_model::{Project, Scenario, Slot, Target};
use prumo_present::Answer;
use prumo_present::timeline::Timeline;
use prumo_sim::{Runner, ScenarioVariant};
use prumo_words::Words;
pub use template::{Questions, Template};
pub use views::{Edit, GLANCE, Memos, RunContext, Tab, View, Views};

/// The first is that of a scenario which names none, so its place is part of the file format.
pub static ALL: &[&Engine] =
    &[&fight::ENGINE, &arena::ENGINE, &journey::ENGINE, &army::ENGINE, &economy::ENGINE, &program::ENGINE];

pub struct Engine {
    pub runner: Runner,
    pub views: &'static Views,
    pub template: Template,
    pub(crate) wiring: wiring::Hooks,
    /// One for each of its rules. A rule that engines share needs only one.
    pub examples: &'static [examples::Example],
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

pub fn named(name: &str) -> Option<&'static Engine> {
    ALL.iter().copied().find(|it| it.runner.declaration.name == name)
}

/// The scenarios that simulate players' progress.
pub fn paced(project: &Project) -> impl Iterator<Item = (&Scenario, &'static Pacing)> {
    project
        .scenarios()
        .filter_map(|scenario| Some((scenario, named(scenario.engine().name)?.pacing.as_ref()?)))
}

/// Makes the engines known to every project in this process. Call it before a project is read.
pub fn install() {
    prumo_sim::install(ALL.iter().map(|engine| &engine.runner));
    prumo_sim::install_search_reader(prumo_analysis::read_search_result);
}

/// Adds it if it is not there yet.
fn place_in<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter().position(|it| *it == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}
