//! One fight, event by event.

use arcstr::ArcStr;
use prumo_formula::Trace;
use prumo_model::Explanation;

use super::roster::Roster;
use super::{Cell, Combat, Ending, Grid, Side};

/// The most events in a replay. It is low because each holds the state of every unit.
const EVENTS: usize = 5000;

#[derive(Clone, Debug)]
pub struct Replay {
    pub ending: Ending,
    pub seconds: f64,
    pub counts_turns: bool,
    pub grid: Option<Grid>,
    /// In the order in which they entered.
    pub units: Vec<ReplayUnit>,
    pub events: Vec<Event>,
    /// The fight went on beyond its last event here.
    pub is_cut_short: bool,
    /// The rule's name and its working, for the event that was to be explained.
    pub explanation: Option<(&'static str, Explanation)>,
}

#[derive(Clone, Debug)]
pub struct ReplayUnit {
    pub row: prumo_formula::Row,
    pub name: ArcStr,
    pub side: Side,
    /// Infinite if it has no limit.
    pub max_mana: f64,
}

#[derive(Clone, Debug)]
pub struct Event {
    /// In turns or in seconds.
    pub time: f64,
    pub actor: usize,
    /// The actor, if there is no other.
    pub target: usize,
    pub kind: EventKind,
    /// The state after the event of each unit that has entered.
    pub units: Vec<UnitState>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum EventKind {
    Enters,
    Moves,
    /// A unit uses a skill. The skill's hits are the next events.
    Uses {
        skill: ArcStr,
    },
    /// `damage` is the rule's, overkill included. `drained` is what the actor regains.
    Hits {
        skill: Option<ArcStr>,
        damage: f64,
        healed: f64,
        drained: f64,
        is_critical: bool,
        is_missed: bool,
    },
    Reflects {
        damage: f64,
    },
    Affects {
        effect: ArcStr,
        stacks: f64,
    },
    Pulses {
        effect: ArcStr,
        damage: f64,
        healed: f64,
    },
    WearsOff {
        effect: ArcStr,
    },
    Regenerates {
        healed: f64,
        mana: f64,
    },
    IsStunned,
    Falls,
    Rises,
}

#[derive(Clone, Debug, PartialEq)]
pub struct UnitState {
    pub hp: f64,
    pub max_hp: f64,
    pub mana: f64,
    pub cell: Cell,
    pub effects: Vec<(ArcStr, f64)>,
}

#[derive(Default)]
pub(super) struct Log {
    pub events: Vec<Event>,
    pub is_cut_short: bool,
    pub explained: Option<usize>,
    /// The name and the trace of the last rule that was called before the event to explain.
    pub trace: Option<(&'static str, Trace)>,
}

impl EventKind {
    /// Whether its numbers come from a rule, which Explain can show.
    pub fn has_rule(&self) -> bool {
        matches!(self, Self::Hits { .. } | Self::Pulses { .. } | Self::Regenerates { .. })
    }
}

impl Log {
    pub fn explains_next(&self) -> bool {
        self.explained == Some(self.events.len())
    }
}

impl Roster<'_> {
    pub(super) fn name(&self, row_index: usize) -> ArcStr {
        self.row(row_index).map(|it| it.name.clone()).unwrap_or_default()
    }
}

impl<'a> Combat<'a> {
    #[inline(always)]
    pub(super) fn note(&mut self, actor: usize, target: usize, kind: impl FnOnce(&Roster<'a>) -> EventKind) {
        if self.log.is_some() {
            self.write_down(actor, target, kind(&self.roster));
        }
    }

    #[cold]
    fn write_down(&mut self, actor: usize, target: usize, kind: EventKind) {
        let Some(log) = &mut self.log else { return };
        log.is_cut_short = log.events.len() >= EVENTS;
        if log.is_cut_short {
            return;
        }
        let state = |unit: &super::unit::Unit| UnitState {
            hp: unit.hp,
            max_hp: unit.max_hp,
            mana: unit.mana,
            cell: unit.cell,
            effects: unit
                .effects
                .iter()
                .map(|it| (self.roster.name(self.roster.effects[it.effect].row_index), it.stacks))
                .collect(),
        };
        let units = self.units[..self.count].iter().map(state).collect();
        log.events.push(Event { time: self.time, actor, target, kind, units });
    }
}
