//! Units, hits, skills, effects and their log. `fight` and `arena` only say who acts when.

mod accumulate;
mod battle;
pub mod comparison_settings;
pub mod declaration;
mod duel;
mod effects;
mod grid;
mod hits;
mod lineup;
mod log;
mod pairings;
mod results;
mod roster;
mod rules;
mod scene;
mod skills;
mod stats;
mod targets;
mod template;
mod trial;
mod turns;
mod unit;
pub mod views;
mod weights;

use prumo_formula::{Arithmetic, Stream};

pub use battle::{Battle, Ending, replay};
pub(crate) use duel::Duel;
pub use grid::{Cell, Grid};
pub use lineup::{Lineup, Seat, units_in};
pub use log::{Event, EventKind, Replay, ReplayUnit, UnitState};
pub use pairings::{Contender, contenders, measure_pairing, pairing};
pub use results::{FightResults, SourceResults, UnitResults};
pub(crate) use results::{check, run};
pub use roster::Entrant;
pub(crate) use scene::Dice;
pub(crate) use skills::Chosen;
pub use stats::stats;
pub(crate) use template::template;
pub use trial::{Breakpoint, Hit, Kills, StatPoint, StatSweep, Strike, Trial};
pub use unit::Side;
pub(crate) use views::VIEWS;
pub use weights::{Bearing, StatWeight, WEIGHED_RESULTS, Weights, weights};

/// The state of a fight, with its rules. It is reused for the next fight, so that nothing is allocated.
pub(crate) struct Combat<'a> {
    pub arithmetic: Arithmetic,
    roster: roster::Roster<'a>,
    rules: rules::Rules<'a>,
    /// Every rule runs as written, which is slow, but words its errors and can be explained.
    is_plain: bool,
    grid: Option<Grid>,
    aim: targets::Aim,
    rotates: bool,
    time_limit: f64,

    /// The first `count` are in this fight.
    pub units: Vec<unit::Unit>,
    pub count: usize,
    /// The indexes of each side's living units, in order.
    pub living: [Vec<usize>; 2],
    /// By side: how many living units keep it from losing.
    standing: [u32; 2],
    /// How many have entered on each side, which keys their random streams.
    entered: [u64; 2],
    pub time: f64,
    /// Whether units' clocks count their own turns.
    counts_turns: bool,
    stream: Stream,
    /// A duel draws from streams of its own, and says here that it did.
    has_duel_drawn: bool,
    cap: Option<&'static prumo_sim::Cap>,
    waves: std::sync::Arc<[Vec<Seat>]>,
    waves_entered: usize,
    /// Buffers for choosing a target, kept to avoid allocation.
    candidates: Vec<usize>,
    tied: Vec<usize>,
    log: Option<log::Log>,
}
