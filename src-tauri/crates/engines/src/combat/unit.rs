use std::sync::Arc;

use prumo_formula::{Arithmetic, Stream};
use serde::Serialize;
use ts_rs::TS;

use super::{Cell, Entrant};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    #[default]
    Allies,
    Enemies,
}

impl Side {
    #[inline]
    pub(super) fn other(self) -> Self {
        if self == Self::Allies { Self::Enemies } else { Self::Allies }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "FighterStatus")]
pub enum Status {
    /// Its time to enter has not come.
    #[default]
    Waiting,
    Benched,
    Fighting,
    Fallen,
    Left,
}

/// An effect on its bearer. Times are by the bearer's clock.
#[derive(Clone, Copy, Debug)]
pub(super) struct ActiveEffect {
    pub effect: usize,
    pub source: usize,
    pub stacks: f64,
    pub ends_at: f64,
    pub pulses_at: f64,
}

/// How often a skill, an action or a trigger may be used.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Limits {
    pub cooldown: f64,
    pub uses: f64,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Timer {
    ready_at: f64,
    used: f64,
}

impl Limits {
    pub const NONE: Self = Self { cooldown: 0.0, uses: f64::INFINITY };
}

impl Timer {
    #[inline]
    pub fn is_ready(self, limits: Limits, now: f64, arithmetic: Arithmetic) -> bool {
        self.used < limits.uses && !arithmetic.less(now, self.ready_at)
    }

    #[inline]
    pub fn start(&mut self, limits: Limits, now: f64) {
        (self.used, self.ready_at) = (self.used + 1.0, now + limits.cooldown);
    }
}

/// What a unit has done with one skill or effect, or with its basic attack.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct UnitStats {
    pub row_index: usize,
    pub damage: f64,
    pub healing: f64,
    pub uses: f64,
}

#[derive(Debug, Default)]
pub(crate) struct Unit {
    pub(super) kind: usize,
    pub(super) side: Side,
    pub(super) hp: f64,
    pub(super) max_hp: f64,
    pub(super) status: Status,
    pub cell: Cell,
    /// Where it stands as a fight begins.
    pub(super) home: Cell,
    /// From 1, or 0 if it was summoned.
    pub(super) lineup_place: u32,
    pub(super) enters_at: f64,
    pub(super) hit_number: u32,
    /// A bit for each event at which it may have a trigger or a record.
    pub(super) listens: u32,
    /// Its start and its most, for the resource that every unit has.
    pub(super) resource: [f64; 2],
    /// Where its own variables begin among those that are held, and where its side's do.
    pub(super) variables_from: [usize; 2],
    pub(super) is_out_of_reach: bool,
    pub(super) is_summoned: bool,
    pub(super) is_stunned: bool,
    pub turns: f64,
    /// By intervals: NaN until it is first given a time.
    pub acts_at: f64,
    /// The time to which a stun last put off its action.
    pub(super) put_off_to: f64,
    /// The stats that can differ within its kind, without effects and with them.
    pub(super) base: Arc<[f64]>,
    pub(super) stats: Vec<f64>,
    pub(super) effects: Vec<ActiveEffect>,
    /// One for each action, then one for each action's skill.
    pub(super) timers: Vec<Timer>,
    pub(super) trigger_timers: Vec<Timer>,
    pub(super) next_in_rotation: usize,
    pub(super) stream: Stream,
    /// How many numbers it has taken from each stream.
    pub(super) drawn: Vec<u64>,
    /// The basic attack's come first.
    pub(super) by_source: Vec<UnitStats>,
    /// By row index: its place among those. One left from an earlier fight points at another row's, or at none.
    source_places: Vec<u32>,
    pub(super) damage_taken: f64,
}

impl Unit {
    pub(super) fn reset(&mut self, entrant: &Entrant, actions: usize) {
        (self.kind, self.max_hp, self.hp) = (entrant.kind, entrant.max_hp, entrant.max_hp * entrant.hp_share);
        (self.resource, self.status, self.hit_number) = (entrant.resource, Status::Waiting, 0);
        self.trigger_timers.clear();
        (self.is_summoned, self.is_stunned, self.turns, self.acts_at) = (false, false, 0.0, f64::NAN);
        (self.next_in_rotation, self.damage_taken, self.put_off_to) = (0, 0.0, f64::NAN);
        // Sharing is counted across threads, which is slow.
        if !Arc::ptr_eq(&self.base, &entrant.stats) {
            self.base = Arc::clone(&entrant.stats);
        }
        self.stats.clear();
        self.stats.extend_from_slice(&entrant.stats);
        self.effects.clear();
        self.timers.clear();
        // `memset` can take a tenth of a duel's time to fill a list that has no memory yet.
        if actions > 0 {
            self.timers.resize(2 * actions, Timer::default());
        }
        if !self.drawn.is_empty() {
            self.drawn.fill(0);
        }
        self.by_source.clear();
        self.by_source.push(UnitStats::default());
    }

    #[inline]
    pub fn is_alive(&self) -> bool {
        self.hp > 0.0
    }

    #[inline]
    pub fn is_fighting(&self) -> bool {
        self.status == Status::Fighting
    }

    /// By intervals: when it next acts, or one of its effects pulses or ends.
    pub fn next_moment(&self) -> f64 {
        self.effects.iter().fold(self.acts_at, |soonest, it| soonest.min(it.ends_at).min(it.pulses_at))
    }

    #[inline(always)]
    pub(super) fn stats_of(&mut self, row_index: usize) -> &mut UnitStats {
        let at = self.source_places.get(row_index).map_or(0, |it| *it as usize);
        match self.by_source.get(at) {
            Some(stats) if stats.row_index == row_index => &mut self.by_source[at],
            _ => self.add_source(row_index),
        }
    }

    #[inline(never)]
    fn add_source(&mut self, row_index: usize) -> &mut UnitStats {
        let at = self.by_source.len();
        if self.source_places.len() <= row_index {
            self.source_places.resize(row_index + 1, 0);
        }
        self.source_places[row_index] = at as u32;
        self.by_source.push(UnitStats { row_index, ..UnitStats::default() });
        &mut self.by_source[at]
    }
}
