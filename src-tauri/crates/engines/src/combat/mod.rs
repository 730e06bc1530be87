//! Units, hits, skills, effects and their log. `fight` and `arena` only say who acts when.

mod accumulate;
mod actions;
mod battle;
mod calls;
mod changes;
mod check;
mod choosing;
pub mod comparison_settings;
mod conditions;
mod costs;
pub mod declaration;
mod duel;
mod effects;
mod entering;
mod events;
mod forms;
mod grid;
mod hand;
mod held;
mod hits;
mod known;
mod lineup;
mod lists;
mod loadout;
mod log;
mod members;
mod pairings;
mod parts;
mod probe;
mod rates;
mod records;
mod results;
mod roster;
mod rules;
mod scene;
mod simple_skills;
mod skills;
mod slots;
mod sources;
mod stats;
mod targets;
mod template;
mod trial;
mod triggers;
mod turns;
mod unit;
mod variables;
pub mod views;
mod waves;
mod weights;

use prumo_formula::{Arithmetic, Stream};

pub use battle::{Battle, Ending, replay};
pub(crate) use duel::Duel;
pub use grid::{Cell, Grid};
pub use lineup::{Lineup, Seat, units_in};
pub use log::{Event, EventKind, Replay, ReplayUnit, ReplayVariable, UnitState, VariableState};
pub use pairings::{Contender, contenders, measure_pairing, pairing};
pub use records::RecordResults;
pub use results::{FightResults, SourceResults, UnitResults};
pub(crate) use results::{check, run};
pub use roster::Entrant;
pub(crate) use rules::UnitNumber;
pub(crate) use scene::Dice;
pub use stats::stats;
pub(crate) use template::template;
pub use trial::{Breakpoint, Hit, Kills, StatPoint, StatSweep, Strike, Trial};
pub(crate) use triggers::WORN;
pub(crate) use unit::Unit;
pub use unit::{Side, Status};
pub use variables::Display;
pub(crate) use views::VIEWS;
pub use weights::{Bearing, StatWeight, WEIGHED_RESULTS, Weights, weights};

pub(crate) const WIRING: crate::wiring::Hooks = crate::wiring::Hooks {
    parts: parts::find,
    outputs: changes::step_names,
    unsigned: probe::HEALING,
    check: check::check,
    runs: 200.0,
    forms: forms::FORMS,
    fixes: &[(check::WEAR, check::wear)],
};

/// The state of a fight, with its rules. It is reused for the next fight, so that nothing is allocated.
pub(crate) struct Combat<'a> {
    pub arithmetic: Arithmetic,
    roster: roster::Roster<'a>,
    rules: rules::Rules<'a>,
    /// Every rule runs as written, which is slow, but words its errors and can be explained.
    is_plain: bool,
    grid: Option<Grid>,
    aim: targets::Aim,
    order: choosing::Order,
    /// How many of each side can be on the field at once.
    slots: [usize; 2],
    is_series: bool,
    time_limit: f64,

    /// By side: how many units keep it from losing, on the field or yet to come.
    standing: [u32; 2],
    /// How many have entered on each side, which keys their random streams.
    entered: [u64; 2],
    /// Some unit may be on a bench.
    has_bench: bool,
    /// When the next unit that waits is due.
    pub next_entry: f64,
    /// A bit for each event at which some unit may have a trigger or a record.
    listens: u32,
    state: scene::State,
    /// The triggers that are under way, each inside the one before it, and how many the first has led to.
    chain: Vec<usize>,
    fired: u32,
    tallies: records::Tallies,
    /// Whether units' clocks count their own turns.
    counts_turns: bool,
    stream: Stream,
    /// A duel draws from streams of its own, and says here that it did.
    has_duel_drawn: bool,
    cap: Option<&'static prumo_sim::Cap>,
    /// In an `Rc` too, as sharing that is counted across threads is slow.
    waves: std::rc::Rc<std::sync::Arc<[Vec<Seat>]>>,
    /// The indexes of the allies, and of the present wave's enemies.
    in_wave: Vec<usize>,
    /// A wave has entered since the round began, which ends the round.
    pub has_new_wave: bool,
    /// Counts every coming onto the field, in all fights. While it stands, nobody new is there.
    pub arrivals: u64,
    /// Buffers for choosing a target, kept to avoid allocation.
    candidates: Vec<std::rc::Rc<Unit>>,
    log: Option<log::Log>,
    probe: Option<Box<probe::Probe>>,
}
