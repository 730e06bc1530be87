//! The engines, a folder each. An engine owns only the passing of time, and asks the project for every number.

mod arena;
pub mod army;
pub mod combat;
mod fight;
pub mod journey;

use prumo_sim::Runner;

/// The first is that of a scenario which names none, so its place is part of the file format.
pub static ALL: &[&Engine] = &[&fight::ENGINE, &arena::ENGINE, &journey::ENGINE, &army::ENGINE];

pub struct Engine {
    pub runner: Runner,
}

/// Makes the engines known to every project in this process. Call it before a project is read.
pub fn install() {
    prumo_sim::install(ALL.iter().map(|engine| &engine.runner));
}
