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
mod travel;
mod views;
mod walls;
mod zones;

use std::ops::Range;

use prumo_model::Id;
use prumo_sim::{Accumulator, Batches, Control, Outcome, Sample, Setup};

use self::fight_cache::{FightCache, Fought, Reuse, Situation};
use self::game::Game;
pub use self::results::{Flow, JourneyResults, LevelResults, Stock, Stuck};
pub use self::timeline::{Moment, PlayerEvent, Timeline};
use self::travel::Traveller;
pub use self::walls::{Cause, Holdup, Wall};
use crate::population::{self, Population};

/// Players that a thread takes at once: few, so that the threads end together and a cancel is heard soon.
const AT_ONCE: u64 = 4;

/// The game as each persona of the population plays it.
struct Games<'a> {
    setup: Setup<'a>,
    population: Population,
    by_persona: Vec<Game<'a>>,
}

#[derive(Default)]
struct Played {
    results: Batches<JourneyResults>,
    /// Each with its player's persona.
    fought: Vec<(usize, Situation, Fought)>,
}

impl Accumulator for Played {
    fn merge(&mut self, mut later: Self) {
        self.results.merge(later.results);
        self.fought.append(&mut later.fought);
    }
}

impl<'a> Games<'a> {
    fn read(setup: Setup<'a>) -> Outcome<Self> {
        let population = Population::read(&setup)?;
        let games = population.personas.iter().map(|it| Game::read(setup, it.as_ref().map(|it| it.row)));
        Ok(Self { by_persona: games.collect::<Outcome<_>>()?, setup, population })
    }

    fn full_players(&self) -> Outcome<Option<u64>> {
        let players = self.setup.optional("full_players")?.filter(|_| !self.by_persona[0].enemies.is_empty());
        Ok(players.map(|players| self.setup.scaled(players).max(players as u64)))
    }

    /// With a cache for each persona, since skill can decide a fight.
    fn play_first(
        &self,
        players: u64,
        control: &Control,
    ) -> Outcome<(Batches<JourneyResults>, Vec<FightCache>)> {
        let played = self.play(0..players, |_| Reuse::Keep(FightCache::room_for_each(players)), control)?;
        let mut caches: Vec<FightCache> = self.by_persona.iter().map(|_| FightCache::default()).collect();
        played.fought.into_iter().for_each(|(persona, situation, it)| caches[persona].add(situation, it));
        Ok((played.results, caches))
    }

    fn play<'r>(
        &'r self,
        runs: Range<u64>,
        reuse: impl Fn(usize) -> Reuse<'r> + Sync,
        control: &Control,
    ) -> Outcome<Played> {
        let (stream, games) = (self.setup.stream()?, || self.by_persona.iter().enumerate());
        control.tally(
            runs,
            AT_ONCE,
            || games().map(|(at, game)| Traveller::new(game, reuse(at))).collect::<Outcome<Vec<_>>>(),
            |travellers, run, played: &mut Played| {
                let persona = self.population.draw(stream.keyed(run));
                let traveller = &mut travellers[persona];
                traveller.play(stream.keyed(run)).map_err(|error| self.setup.in_run(error, "player", run))?;
                traveller.player.has_chance |= self.population.is_mixed();
                played.results.of(run).add(traveller, run);
                played.fought.extend(traveller.player.fought.drain(..).map(|it| (persona, it.0, it.1)));
                Ok(())
            },
        )
    }
}

pub(crate) fn check(setup: &Setup<'_>) -> Outcome<()> {
    let begin = |game| Traveller::new(game, Reuse::None)?.begin(prumo_formula::Stream::default());
    let games = Games::read(*setup)?;
    games.by_persona.iter().try_for_each(begin)
}

pub(crate) fn run(setup: &Setup<'_>, control: &Control) -> Outcome<Sample> {
    let (games, runs) = (Games::read(*setup)?, setup.runs()?);
    let Some(full) = games.full_players()?.filter(|full| *full < runs) else {
        let batches = games.play(0..runs, |_| Reuse::None, control)?.results;
        return Ok(Sample::new(setup, batches.total(), batches, |_| {}));
    };
    let (first, caches) = games.play_first(full, &control.part(0, 2))?;
    let mut all = first.total();
    all.merge(games.play(full..runs, |at| Reuse::From(&caches[at]), &control.part(1, 2))?.results.total());
    // Later players inherit the luck of the first ones, so only those count toward an interval.
    all.cohort.followers = runs - full;
    Ok(Sample::new(setup, all, first, |_| {}))
}

/// The curve that a journey takes the XP for a level from, if it names one.
pub fn xp_curve(setup: &Setup<'_>) -> Option<Id> {
    let entry = setup.project.setting_of(setup.scenario, "xp_needed");
    let mut named = entry.formula()?.uses.iter().flatten().map(|(id, _)| *id);
    named.find(|id| setup.project.curve(*id).is_some())
}

/// What one of a journey's players did, counted from 0. Every rule runs as it is written.
pub fn timeline(setup: &Setup<'_>, run: u64) -> Outcome<Timeline> {
    let (games, stream) = (Games::read(*setup)?, setup.stream()?.keyed(run));
    let persona = games.population.draw(stream);
    let cache = match games.full_players()? {
        Some(full) if run >= full => games.play_first(full, &Control::default())?.1.swap_remove(persona),
        _ => FightCache::default(),
    };
    let timeline = Traveller::new(&games.by_persona[persona], Reuse::From(&cache))?.follow(stream);
    timeline.map_err(|error| setup.in_run(error, "player", run))
}

pub(crate) static ENGINE: crate::Engine = crate::Engine {
    runner: prumo_sim::Runner {
        declaration: &declaration::DECLARATION,
        check,
        run,
        is_usual: population::is_usual,
        outside: None,
    },
    wiring: crate::wiring::Hooks {
        parts: parts::find,
        outputs: check::outputs,
        unsigned: &["xp", "seconds", "setback"],
        check: check::check,
        runs: population::views::FEW,
        forms: &[drop_form::FORM],
        fixes: &[],
    },
    views: &views::VIEWS,
    template: template::TEMPLATE,
    examples: examples::EXAMPLES,
    pacing: Some(pacing::PACING),
};
