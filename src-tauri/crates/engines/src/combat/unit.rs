use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use prumo_formula::{Arithmetic, Stream};
use serde::Serialize;
use ts_rs::TS;

use super::hand::Hand;
use super::held::{Held, Team, VariableCells};
use super::roster::{Kind, MAX_HP};
use super::sources::{Source, Sources};
use super::{Entrant, grid};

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
    pub fn started(self, limits: Limits, now: f64) -> Self {
        Self { used: self.used + 1.0, ready_at: now + limits.cooldown }
    }
}

/// What changes during a fight is in cells. A hit can then hold its two units while triggers change them, and finds each
/// number with one read.
#[derive(Debug)]
#[repr(C)]
pub(crate) struct Unit {
    /// Its place among the fight's units.
    pub index: usize,
    pub(super) kind: Rc<Kind>,
    /// Its place in a [`Binding`](super::calls::Binding): its kind's, or none where no plan is to run.
    pub(super) bound_as: u8,
    pub(super) side: Side,
    pub(super) arithmetic: Arithmetic,
    pub(super) team: Rc<Team>,
    /// Where it stands as a fight begins.
    pub(super) home: grid::Cell,
    /// From 1, or 0 if it was summoned.
    pub(super) lineup_place: u32,
    /// A bit for each event at which it may have a trigger or a record.
    pub(super) listens: u32,
    /// How the resource that every unit has begins.
    pub(super) resource: Held,
    pub(super) is_out_of_reach: bool,
    pub(super) stream: Stream,
    /// The stats that can differ within its kind, without effects and with them.
    pub(super) base: Arc<[f64]>,
    pub(super) stats: Vec<Cell<f64>>,

    pub(super) hp: Cell<f64>,
    pub(super) max_hp: Cell<f64>,
    pub(super) status: Cell<Status>,
    pub cell: Cell<grid::Cell>,
    pub(super) enters_at: Cell<f64>,
    pub(super) hit_number: Cell<u32>,
    pub(super) is_stunned: Cell<bool>,
    pub turns: Cell<f64>,
    /// By intervals: NaN until it is first given a time.
    pub acts_at: Cell<f64>,
    /// The time to which a stun last put off its action.
    pub(super) put_off_to: Cell<f64>,
    pub(super) effects: RefCell<Vec<ActiveEffect>>,
    pub(super) has_effects: Cell<bool>,
    /// By effect, up to the last that it has borne.
    pub(super) stacks: RefCell<Vec<f64>>,
    /// One for each action, then one for each action's skill, and then those of triggers, up to the last in use.
    timers: RefCell<Vec<Timer>>,
    pub(super) next_in_rotation: Cell<usize>,
    /// How many numbers it has taken from each stream.
    pub(super) drawn: RefCell<Vec<u64>>,
    pub(super) sources: Sources,
    pub(super) damage_taken: Cell<f64>,
    pub(super) variables: VariableCells,
    pub(super) hand: Hand,
}

impl Unit {
    /// It has to be reset before it fights.
    #[cold]
    pub(super) fn new(index: usize, kind: &Rc<Kind>, team: &Rc<Team>, arithmetic: Arithmetic) -> Rc<Self> {
        let variables = VariableCells::default();
        team.blank(&variables);
        Rc::new(Self {
            index,
            kind: Rc::clone(kind),
            side: Side::Allies,
            arithmetic,
            team: Rc::clone(team),
            home: Default::default(),
            lineup_place: 0,
            listens: 0,
            resource: Held::default(),
            is_out_of_reach: false,
            stream: Stream::default(),
            base: Arc::default(),
            stats: Vec::new(),
            hp: Cell::default(),
            max_hp: Cell::default(),
            status: Cell::default(),
            cell: Cell::default(),
            enters_at: Cell::default(),
            hit_number: Cell::default(),
            is_stunned: Cell::default(),
            turns: Cell::default(),
            acts_at: Cell::default(),
            put_off_to: Cell::default(),
            effects: RefCell::default(),
            stacks: RefCell::default(),
            timers: RefCell::default(),
            next_in_rotation: Cell::default(),
            drawn: RefCell::default(),
            sources: Sources::default(),
            hand: Hand::default(),
            has_effects: Cell::default(),
            bound_as: 0,
            damage_taken: Cell::default(),
            variables,
        })
    }

    #[inline]
    pub(super) fn reset(&mut self, entrant: &Entrant, kind: &Rc<Kind>, team: &Rc<Team>) {
        self.kind.clone_from(kind);
        if !Rc::ptr_eq(&self.team, team) {
            self.team = Rc::clone(team);
            team.blank(&self.variables);
        }
        let [value, most] = entrant.resource;
        self.resource = Held { value, least: 0.0, most: if most < f64::MAX { most } else { f64::MAX } };
        (self.side, self.is_out_of_reach) = (team.side, kind.is_out_of_reach);
        self.listens = kind.listeners[team.side as usize].events;
        // Sharing is counted across threads, which is slow.
        if !Arc::ptr_eq(&self.base, &entrant.stats) {
            self.base = Arc::clone(&entrant.stats);
            self.stats.resize(self.base.len(), Cell::default());
        }
        self.restore();
        self.hp.set(entrant.max_hp * entrant.hp_share);
        self.status.set(Status::Waiting);
        self.hit_number.set(0);
        self.put_off_to.set(f64::NAN);
        self.damage_taken.set(0.0);
        self.begin_turns();
        self.drawn.get_mut().iter_mut().for_each(|count| *count = 0);
        self.sources.clear();
        self.hand.clear();
    }

    /// As each fight of a series begins.
    #[inline]
    pub(super) fn begin_turns(&self) {
        self.turns.set(0.0);
        self.acts_at.set(f64::NAN);
        self.next_in_rotation.set(0);
        self.timers.borrow_mut().clear();
    }

    /// Takes all its effects off.
    #[inline]
    pub(super) fn restore(&self) {
        self.effects.borrow_mut().clear();
        self.stacks.borrow_mut().clear();
        self.stats.iter().zip(&*self.base).for_each(|(stat, base)| stat.set(*base));
        self.has_effects.set(false);
        self.is_stunned.set(false);
        self.max_hp.set(self.base[MAX_HP]);
    }

    #[inline]
    pub fn is_alive(&self) -> bool {
        self.hp.get() > 0.0
    }

    #[inline]
    pub fn is_fighting(&self) -> bool {
        self.status.get() == Status::Fighting
    }

    /// On the field or on the bench.
    #[inline]
    pub(super) fn is_present(&self) -> bool {
        matches!(self.status.get(), Status::Fighting | Status::Benched)
    }

    #[inline]
    pub(super) fn is_summoned(&self) -> bool {
        self.lineup_place == 0
    }

    #[inline(always)]
    pub(super) fn has_effects(&self) -> bool {
        self.has_effects.get()
    }

    #[inline(always)]
    pub(super) fn hp_share(&self) -> f64 {
        self.hp.get() / self.max_hp.get()
    }

    /// NaN if it has none.
    #[inline(always)]
    pub(super) fn stat(&self, stat: usize) -> f64 {
        self.stats.get(stat).map_or(f64::NAN, Cell::get)
    }

    #[inline(always)]
    pub(super) fn stacks(&self, effect: usize) -> f64 {
        self.stacks.borrow().get(effect).copied().unwrap_or(0.0)
    }

    #[inline]
    pub fn is_within(&self, other: &Self, range: f64) -> bool {
        f64::from(self.cell.get().distance(other.cell.get())) <= range + 1e-9
    }

    /// By intervals: when it next acts, or one of its effects pulses or ends.
    pub fn next_moment(&self) -> f64 {
        self.effects
            .borrow()
            .iter()
            .fold(self.acts_at.get(), |soonest, it| soonest.min(it.ends_at).min(it.pulses_at))
    }

    #[inline]
    pub(super) fn timer(&self, at: usize) -> Timer {
        self.timers.borrow().get(at).copied().unwrap_or_default()
    }

    pub(super) fn start_timer(&self, at: usize, limits: Limits, now: f64) {
        let (timer, mut timers) = (self.timer(at).started(limits, now), self.timers.borrow_mut());
        *prumo_sim::grown(&mut timers, at) = timer;
    }

    #[inline(always)]
    pub(super) fn count_use(&self, row_index: usize) {
        self.sources.of(row_index).uses.update(|uses| uses + 1.0);
    }

    /// Gives the HP that is lost, which counts for a source.
    #[inline(always)]
    pub(super) fn wound(&self, damage: f64, source: &Source) -> f64 {
        let hp = self.hp.get();
        let (lost, left) = self.arithmetic.surplus(hp, damage).map_or((hp, 0.0), |left| (damage, left));
        self.hp.set(left);
        self.damage_taken.update(|taken| taken + lost);
        source.damage.update(|damage| damage + lost);
        lost
    }

    /// Gives the HP that was missing, and is restored.
    #[inline(always)]
    pub(super) fn heal(&self, heal: f64, source: &Source) -> f64 {
        let (hp, most) = (self.hp.get(), self.max_hp.get());
        let (gained, hp) = if hp + heal < most { (heal, hp + heal) } else { (most - hp, most) };
        self.hp.set(hp);
        source.healing.update(|healing| healing + gained);
        gained
    }

    /// Takes so many numbers of a stream, which are the next of the one that it gives.
    #[inline(always)]
    pub(super) fn draw(&self, index: usize, stream: Stream, count: u64) -> Stream {
        let mut all = self.drawn.borrow_mut();
        let drawn = prumo_sim::grown(&mut all, index);
        self.stream.with(stream).after(std::mem::replace(drawn, *drawn + count))
    }
}
