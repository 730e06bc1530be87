//! The `journey` engine: simulated players, from their first fight to the last level.
//!
//! A [`Game`] is read once from the project's rows. Each thread has a [`Traveller`], which plays one player after
//! another on it.

mod calendar;
mod check;
pub mod declaration;
mod drop_form;
mod errands;
mod examples;
mod fight_cache;
mod fights;
mod game;
mod gear;
mod heroes;
mod loot;
mod metrics;
mod milestones;
mod offers;
mod pacing;
mod parts;
mod player;
mod recall;
mod results;
mod rules;
mod scene;
mod template;
mod timeline;
mod timing;
mod travel;
mod views;
mod walls;
mod zones;

use std::ops::Range;

use prumo_formula::{Row, Value};
use prumo_model::Id;

use self::fight_cache::{FightCache, Fought, Reuse, Situation};
use self::game::Game;
pub use self::milestones::{MilestoneTimes, PersonaTimes, milestone_times, personas};
pub use self::results::{Arrival, Flow, JourneyResults, LevelResults, Mark, Stock, Stuck};
pub use self::timeline::{Moment, PlayerEvent, Timeline};
pub use self::timing::{Timing, time_result};
use self::travel::Traveller;
pub use self::walls::{Cause, Holdup, Wall};
use prumo_sim::Accumulator;
use prumo_sim::Batches;
use prumo_sim::{Control, Outcome, Sample, Setup};

/// Players that a thread takes at once: few, so that the threads end together and a cancel is heard soon.
const AT_ONCE: u64 = 4;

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
    Traveller::new(&Game::read(*setup)?, Reuse::None)?.begin(prumo_formula::Stream::default())
}

pub(crate) fn run(setup: &Setup<'_>, control: &Control) -> Outcome<Sample> {
    let (game, runs) = (Game::read(*setup)?, setup.runs()?);
    let Some(full) = full_players(&game)?.filter(|full| *full < runs) else {
        let batches = play(&game, 0..runs, Reuse::None, control)?.results;
        return Ok(Sample::new(setup, batches.total(), batches, |_| {}));
    };
    let (first, cache) = play_first(&game, full, &control.part(0, 2))?;
    let mut all = first.total();
    all.merge(play(&game, full..runs, Reuse::From(&cache), &control.part(1, 2))?.results.total());
    // Later players inherit the luck of the first ones, so only those count toward an interval.
    all.followers = runs - full;
    Ok(Sample::new(setup, all, first, |_| {}))
}

fn is_usual(setup: &Setup<'_>, setting: &str, value: &Value) -> bool {
    setting == "persona" && matches!((persona(setup), value), (Ok(Some(own)), Value::Row(row)) if own == *row)
}

#[derive(Default)]
struct Played {
    results: Batches<JourneyResults>,
    fought: Vec<(Situation, Fought)>,
}

impl Accumulator for Played {
    fn merge(&mut self, mut later: Self) {
        self.results.merge(later.results);
        self.fought.append(&mut later.fought);
    }
}

fn full_players(game: &Game<'_>) -> Outcome<Option<u64>> {
    let players = game.setup.optional("full_players")?.filter(|_| !game.enemies.is_empty());
    Ok(players.map(|players| game.setup.scaled(players).max(players as u64)))
}

fn play_first(
    game: &Game<'_>,
    players: u64,
    control: &Control,
) -> Outcome<(Batches<JourneyResults>, FightCache)> {
    let played = play(game, 0..players, Reuse::Keep(FightCache::room_for_each(players)), control)?;
    Ok((played.results, FightCache::of(played.fought)))
}

fn play(game: &Game<'_>, runs: Range<u64>, reuse: Reuse<'_>, control: &Control) -> Outcome<Played> {
    let stream = game.setup.stream()?;
    control.tally(
        runs,
        AT_ONCE,
        || Traveller::new(game, reuse),
        |traveller, run, played: &mut Played| {
            traveller.play(stream.keyed(run)).map_err(|error| game.setup.in_run(error, "player", run))?;
            played.results.of(run).add(traveller, run);
            played.fought.append(&mut traveller.player.fought);
            Ok(())
        },
    )
}

/// The curve that a journey takes the XP for a level from, if it names one.
pub fn xp_curve(setup: &Setup<'_>) -> Option<Id> {
    let entry = setup.project.setting_of(setup.scenario, "xp_needed");
    let mut named = entry.formula()?.uses.iter().flatten().map(|(id, _)| *id);
    named.find(|id| setup.project.curve(*id).is_some())
}

/// What one of a journey's players did, counted from 0. Every rule runs as it is written.
pub fn timeline(setup: &Setup<'_>, run: u64) -> Outcome<Timeline> {
    let game = Game::read(*setup)?;
    let cache = match full_players(&game)? {
        Some(full) if run >= full => play_first(&game, full, &Control::default())?.1,
        _ => FightCache::default(),
    };
    let timeline = Traveller::new(&game, Reuse::From(&cache))?.follow(setup.stream()?.keyed(run));
    timeline.map_err(|error| setup.in_run(error, "player", run))
}

pub(crate) use game::persona;

pub(crate) static ENGINE: crate::Engine = crate::Engine {
    runner: prumo_sim::Runner { declaration: &declaration::DECLARATION, check, run, is_usual },
    wiring: crate::wiring::Hooks {
        parts: parts::find,
        outputs: check::outputs,
        unsigned: &["xp", "seconds", "setback"],
        check: check::check,
        runs: views::FEW,
        forms: &[drop_form::FORM],
        fixes: &[],
    },
    views: &views::VIEWS,
    template: template::TEMPLATE,
    examples: examples::EXAMPLES,
    pacing: Some(pacing::PACING),
};
