//! One fight, event by event.

use std::sync::Arc;

use arcstr::ArcStr;
use prumo_formula::{Item, Trace, Unpacked};
use prumo_model::Explanation;

use super::roster::Roster;
use super::scene::unit_in;
use super::unit::Unit;
use super::variables::Kind;
use super::{Cell, Combat, Display, Ending, Grid, Side, Status};

/// The most events in a replay.
const EVENTS: usize = 5000;

#[derive(Clone, Debug)]
pub struct Replay {
    pub ending: Ending,
    /// Its length, in turns or in seconds.
    pub time: f64,
    pub counts_turns: bool,
    pub grid: Option<Grid>,
    /// In the order in which they entered.
    pub units: Vec<ReplayUnit>,
    pub variables: Vec<ReplayVariable>,
    pub events: Vec<Event>,
    /// The fight went on beyond its last event here.
    pub is_cut_short: bool,
    /// The rule's REF and its working, for the event that was to be explained.
    pub explanation: Option<(String, Explanation)>,
}

#[derive(Clone, Debug)]
pub struct ReplayUnit {
    pub row: prumo_formula::Row,
    pub name: ArcStr,
    pub side: Side,
}

#[derive(Clone, Debug)]
pub struct ReplayVariable {
    pub name: ArcStr,
    pub display: Display,
    /// A whole side has one.
    pub is_shared: bool,
    /// Whether the allies have it, and the enemies.
    pub sides: [bool; 2],
}

#[derive(Clone, Debug, PartialEq)]
pub enum VariableState {
    /// `most` is infinite if it has no limit.
    Number { value: f64, most: f64 },
    /// The names of a list's items, or of one row.
    Items(Vec<ArcStr>),
}

#[derive(Clone, Debug)]
pub struct Event {
    /// In turns or in seconds.
    pub time: f64,
    pub actor: usize,
    /// The actor, if there is no other.
    pub target: usize,
    pub kind: EventKind,
    /// The number of the last call of a rule before it.
    pub(super) call: u64,
    /// The state of each unit after the event. One that has not changed is shared with the event before.
    pub units: Vec<Arc<UnitState>>,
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
        absorbed: f64,
        healed: f64,
        drained: f64,
        is_critical: bool,
        is_missed: bool,
    },
    /// Damage that is no hit. Without a cause, it is returned to an attacker.
    Harms {
        cause: Option<ArcStr>,
        damage: f64,
        absorbed: f64,
    },
    Heals {
        cause: ArcStr,
        healed: f64,
    },
    /// Its changes to variables are made. Whatever else it does are the next events.
    Triggers {
        trigger: ArcStr,
    },
    Removes {
        effect: ArcStr,
    },
    Rests {
        healed: f64,
    },
    Switches,
    Leaves,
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
    },
    IsStunned,
    Falls,
    Rises,
}

#[derive(Clone, Debug, PartialEq)]
pub struct UnitState {
    pub hp: f64,
    pub max_hp: f64,
    pub status: Status,
    /// One for each of the replay's variables.
    pub variables: Vec<VariableState>,
    pub cell: Cell,
    pub effects: Vec<(ArcStr, f64)>,
}

#[derive(Default)]
pub(super) struct Log {
    pub events: Vec<Event>,
    pub is_cut_short: bool,
    calls: u64,
    /// The call that the next event's numbers come from.
    pub last_call: u64,
    /// The call to trace, and then its rule's REF with its trace.
    pub explained: Option<u64>,
    pub trace: Option<(String, Trace)>,
}

impl Replay {
    /// The state of the units before an event.
    pub fn before(&self, event: usize) -> &[Arc<UnitState>] {
        event.checked_sub(1).and_then(|at| self.events.get(at)).map_or(&[], |it| &it.units)
    }
}

impl EventKind {
    /// Whether its numbers come from a rule, which Explain can show.
    pub fn has_rule(&self) -> bool {
        matches!(
            self,
            Self::Hits { .. }
                | Self::Pulses { .. }
                | Self::Regenerates { .. }
                | Self::Triggers { .. }
                | Self::Rests { .. }
        )
    }
}

impl Log {
    pub fn explaining(call: Option<u64>) -> Self {
        Self { explained: call, ..Self::default() }
    }

    /// Says whether this call is the one to trace.
    pub fn count_call(&mut self) -> bool {
        self.calls += 1;
        self.last_call = self.calls;
        self.explained == Some(self.calls)
    }
}

impl Roster<'_> {
    pub(super) fn name(&self, row_index: usize) -> ArcStr {
        self.row(row_index).map(|it| it.name.clone()).unwrap_or_default()
    }

    pub(super) fn title(&self, row_index: usize) -> ArcStr {
        self.row(row_index).map(|it| self.setup.project.title_of(it.row).into()).unwrap_or_default()
    }
}

impl<'a> Combat<'a> {
    #[inline(always)]
    pub(super) fn note(&mut self, actor: &Unit, target: &Unit, kind: impl FnOnce(&Roster<'a>) -> EventKind) {
        if self.log.is_some() {
            self.write_down(actor.index, target.index, kind(&self.roster));
        }
    }

    #[cold]
    fn write_down(&mut self, actor: usize, target: usize, kind: EventKind) {
        let Some(mut log) = self.log.take() else { return };
        log.is_cut_short = log.events.len() >= EVENTS;
        if !log.is_cut_short {
            let before = log.events.last().map_or(&[][..], |it| &it.units);
            let state = |at: usize| {
                let now = self.state_of(at);
                before.get(at).filter(|it| ***it == now).map_or_else(|| Arc::new(now), Arc::clone)
            };
            let units: Vec<_> = (0..self.state.count).map(state).collect();
            let is_idle =
                kind == (EventKind::Regenerates { healed: 0.0 }) && before.get(actor) == units.get(actor);
            if !is_idle {
                log.events.push(Event {
                    time: self.state.time,
                    actor,
                    target,
                    kind,
                    call: log.last_call,
                    units,
                });
            }
        }
        self.log = Some(log);
    }

    fn state_of(&self, at: usize) -> UnitState {
        let (unit, roster) = (&self.state.units[at], &self.roster);
        let variable = |index: usize| {
            let held = unit.held(roster.id_of(index)).get();
            match roster.variables[index].kind {
                Kind::Number => VariableState::Number {
                    value: held.value,
                    most: if held.most < f64::MAX { held.most } else { f64::INFINITY },
                },
                Kind::List => VariableState::Items(
                    roster.heap.listed(held.value.into()).iter().filter_map(|it| self.words(*it)).collect(),
                ),
                Kind::Row => VariableState::Items(self.words(held.value.into()).into_iter().collect()),
            }
        };
        UnitState {
            hp: unit.hp.get(),
            max_hp: unit.max_hp.get(),
            status: unit.status.get(),
            variables: (0..roster.variables.len()).map(variable).collect(),
            cell: unit.cell.get(),
            effects: unit
                .effects
                .borrow()
                .iter()
                .map(|it| (roster.title(roster.effects[it.effect].row_index), it.stacks))
                .collect(),
        }
    }

    /// `None` for a blank.
    fn words(&self, item: Item) -> Option<ArcStr> {
        match (item.unpack(), self.roster.heap.interned(item)) {
            (_, Some(prumo_formula::Value::Blank(_))) => None,
            (_, Some(prumo_formula::Value::Row(row))) => {
                Some(self.roster.setup.project.title_of(*row).into())
            }
            (_, Some(value)) => Some(value.words(self.roster.setup.project).into()),
            (Unpacked::Number(number), _) => Some(prumo_formula::number_text(number).into()),
            (Unpacked::Truth(truth), _) => Some(truth.to_string().into()),
            _ => Some(
                self.roster.setup.project.title_of(self.state.units[unit_in(item)?].kind.mapped.row).into(),
            ),
        }
    }
}
