//! The `economy` engine: stocks, actions and queues, from event to event on the wall clock.
//!
//! A [`Game`] is read once from the project's rows. Each thread has a [`Player`] for each persona, which plays one
//! run after another.

mod actions;
mod check;
mod choosing;
pub mod declaration;
mod examples;
mod flowing;
mod formulas;
mod game;
mod metrics;
mod player;
mod rates;
mod results;
mod stalls;
mod template;
mod trace;
mod views;

use prumo_sim::{Batches, Control, Outcome, Sample, Setup};

use self::game::Game;
use self::player::Player;
pub use self::results::EconomyResults;
pub use self::trace::{Trace, Wait};
use crate::population::{self, pacing};
use crate::wiring::{Hooks, Parts};
use crate::{Engine, Pacing};

const DAY: f64 = 86_400.0;
const HOUR: f64 = 3600.0;
/// The fewest runs that a thread takes at once.
const AT_ONCE: u64 = 4;

fn check(setup: &Setup<'_>) -> Outcome<()> {
    let (game, control) = (Game::read(*setup)?, Control::default());
    let mut players = Player::for_each_persona(&game, &control)?;
    players.iter_mut().try_for_each(|it| it.begin(prumo_formula::Stream::default()))
}

fn run(setup: &Setup<'_>, control: &Control) -> Outcome<Sample> {
    let (game, runs, stream) = (Game::read(*setup)?, setup.runs()?, setup.stream()?);
    let worker = || Player::for_each_persona(&game, control);
    let play = |players: &mut Vec<Player<'_>>, run: u64, results: &mut EconomyResults| {
        let player = &mut players[game.population.draw(stream.keyed(run))];
        player.progress = run as f64 / runs as f64;
        player.play(stream.keyed(run)).map_err(|error| setup.in_run(error, "player", run))?;
        results.add(player, run);
        Ok(())
    };
    // Without chance, one player tells all.
    let mut first = EconomyResults::default();
    if !game.population.is_mixed() {
        play(&mut worker()?, 0, &mut first)?;
        if !first.cohort.has_chance {
            return Ok(Sample::new(setup, first, Batches::default(), |_| {}));
        }
    }
    Sample::play((setup, control), (runs, AT_ONCE), "finish_rate", worker, play, |_| {})
}

/// What one of an economy's players did, counted from 0.
pub fn trace(setup: &Setup<'_>, run: u64, control: &Control) -> Outcome<Trace> {
    let (game, stream) = (Game::read(*setup)?, setup.stream()?.keyed(run));
    let player = Player::new(&game, game.population.draw(stream), control)?;
    player.follow(stream).map_err(|error| setup.in_run(error, "player", run))
}

fn find_parts(parts: &mut Parts<'_>) {
    for (setting, kind) in declaration::DECLARATION.listed_kinds {
        parts.add_listed(kind, setting);
    }
}

pub(crate) static ENGINE: Engine = Engine {
    runner: prumo_sim::Runner {
        declaration: &declaration::DECLARATION,
        check,
        run,
        is_usual: population::is_usual,
        outside: None,
    },
    wiring: Hooks {
        parts: find_parts,
        outputs: check::outputs,
        unsigned: &[],
        check: check::check,
        runs: 200.0,
        forms: &[],
        fixes: &[],
    },
    views: &views::VIEWS,
    template: template::TEMPLATE,
    examples: examples::EXAMPLES,
    pacing: Some(Pacing {
        variants: pacing::variants,
        timeline: pacing::timeline::<EconomyResults>,
        assumption: |project, economy, target| {
            pacing::assumption(project, economy, target, |_| &population::declaration::SESSION_MINUTES)
        },
    }),
};
