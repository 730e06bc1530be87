//! The `journey` engine: simulated players, from their first fight to the last level.
//!
//! A [`Game`] is read once from the project's rows. Each thread has a [`Traveller`], which plays one player after
//! another on it.

mod calendar;
mod errands;
mod fights;
mod game;
mod gear;
mod loot;
mod milestones;
mod offers;
mod player;
mod readings;
mod recall;
mod results;
mod rules;
mod scene;
mod timeline;
mod travel;
mod walls;
mod zones;

use std::sync::Arc;

use prumo_formula::Row;
use prumo_model::Id;

use self::game::Game;
pub use self::milestones::{MilestoneTimes, PersonaTimes, milestone_times, personas};
pub use self::results::{Arrival, Flow, JourneyResults, LevelResults, Mark, Stock, Stuck};
pub use self::timeline::{Deed, Moment, Timeline};
use self::travel::Traveller;
pub use self::walls::{Cause, Wall};
use crate::{Control, Outcome, Results, Setup};

/// Players in a batch: few, so that the threads end together and a cancel is heard soon.
const BATCH: u64 = 4;

/// A row of the journey's table of personas.
#[derive(Clone, Debug)]
pub struct Persona {
    pub row: Row,
    pub key: String,
    pub label: String,
    /// The scenario's own results are about it.
    pub is_default: bool,
}

pub(crate) fn check(setup: &Setup<'_>) -> Outcome<()> {
    Traveller::new(&Game::read(*setup)?)?.begin(prumo_formula::Stream::default())
}

pub(crate) fn run(setup: &Setup<'_>, control: &Control) -> Outcome<Arc<dyn Results>> {
    let (game, stream) = (Game::read(*setup)?, setup.stream()?);
    let results: JourneyResults = control.tally(
        0..setup.runs()?,
        BATCH,
        || Traveller::new(&game),
        |traveller, run, results: &mut JourneyResults| {
            traveller.play(stream.keyed(run)).map_err(|error| setup.in_run(error, "player", run))?;
            results.add(&game, &traveller.player, run);
            Ok(())
        },
    )?;
    Ok(Arc::new(results))
}

impl Setup<'_> {
    /// The curve that a journey takes the XP for a level from, if it names one.
    pub fn xp_curve(&self) -> Option<Id> {
        let entry = self.project.setting_of(self.scenario, "xp_needed");
        let mut named = entry.formula()?.uses.iter().flatten().map(|(id, _)| *id);
        named.find(|id| self.project.curve(*id).is_some())
    }

    /// What one of a journey's players did, counted from 0. Every rule runs as it is written.
    pub fn timeline(&self, run: u64) -> Outcome<Timeline> {
        let game = Game::read(*self)?;
        let timeline = Traveller::new(&game)?.follow(self.stream()?.keyed(run));
        timeline.map_err(|error| self.in_run(error, "player", run))
    }
}
