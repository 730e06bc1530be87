//! What a rule sees of a fight.

use std::hint::select_unpredictable;
use std::rc::Rc;

use arcstr::ArcStr;
use prumo_formula::{
    Changes, Error, Field, Heap, INDIVIDUAL_RECORD, Item, Output, STAND_IN_RECORD, Spot, Stage, Stream, Value,
};
use prumo_sim::Outcome;

use super::Side;
use super::events::Facts;
use super::held::Team;
use super::members::{Live, Member, event_member};
use super::roster::{NO_ROW, Roster};
use super::slots::Slot;
use super::unit::Unit;
use super::variables::{Variable, VariableId};

/// The engine's own sources of chance.
#[derive(Clone, Copy)]
pub(crate) enum Dice {
    Order,
    Target,
    Attacks,
    Steps,
    Path,
    Effect,
    Action,
    Actions,
    Trigger,
}

impl Dice {
    pub(super) const NAMES: [&str; 9] =
        ["order", "target", "attacks", "steps", "way", "effect", "action", "actions", "trigger"];
}

/// The record of the event. That of a skill, an action or an effect is its row index. That of a unit is its index, as
/// an individual; or its place in the call, as a stand-in.
const EVENT: u32 = NO_ROW as u32;
/// Marks the record of a unit's stacks.
const STACKS: u32 = 1 << 24;

/// The units and the subject of one call of a rule.
#[derive(Clone, Copy)]
pub(super) struct HookArgs<'u> {
    pub units: [&'u Unit; 3],
    /// The row index of a skill, action, effect or trigger; for `combine`, the index of a stat.
    pub subject: usize,
    pub is_secondary: bool,
    pub notes_draws: bool,
}

impl<'u> HookArgs<'u> {
    #[inline(always)]
    pub fn about(first: &'u Unit, second: &'u Unit, subject: usize) -> Self {
        Self { units: [first, second, second], subject, is_secondary: false, notes_draws: false }
    }

    /// With no index, which would keep the units from staying in registers.
    #[inline(always)]
    pub fn unit(&self, which: u8) -> &'u Unit {
        let [first, second, third] = self.units;
        select_unpredictable(which & 3 == 0, first, select_unpredictable(which & 1 == 1, second, third))
    }
}

/// What rules read and write of a fight.
pub(super) struct State {
    /// Only the first so many as `count` are in this fight.
    pub units: Vec<Rc<Unit>>,
    pub count: usize,
    /// By side: the units that are on the field, in order.
    pub living: [Vec<Rc<Unit>>; 2],
    pub teams: [Rc<Team>; 2],
    pub time: f64,
    pub waves_entered: usize,
    /// When this fight of a series began.
    pub began_at: f64,
    /// The size of the heap at which the lists that are no longer held are dropped.
    pub heap_limit: usize,
    pub event: Facts,
    /// The numbers that `pulse` and `combine` are given.
    pub given: [f64; 3],
    /// What calls have asked for, and is yet to be carried out. A trigger's come after those of the call that set it off.
    pub changes: Changes,
    /// The streams that a call has drawn from, if it notes them.
    pub draws: Vec<u32>,
    /// Streams that were wound back, each with how far it had got.
    pub rewound: Vec<(usize, u64)>,
}

impl State {
    pub fn new(variables: &[Variable]) -> Self {
        Self {
            units: Vec::new(),
            count: 0,
            living: Default::default(),
            teams: [Side::Allies, Side::Enemies].map(|side| Team::new(side, variables).into()),
            time: 0.0,
            waves_entered: 0,
            began_at: 0.0,
            heap_limit: 0,
            event: Facts::default(),
            given: [0.0; 3],
            changes: Changes::new(),
            draws: Vec::new(),
            rewound: Vec::new(),
        }
    }
}

pub(super) struct Scene<'s, 'a> {
    pub roster: &'s mut Roster<'a>,
    pub state: &'s mut State,
    pub rule: &'static str,
    pub args: HookArgs<'s>,
}

/// The unit that an item is, if it is one.
pub(super) fn unit_in(item: Item) -> Option<usize> {
    match item.unpack() {
        prumo_formula::Unpacked::Individual(index) if index & STACKS == 0 => Some(index as usize),
        _ => None,
    }
}

impl Scene<'_, '_> {
    fn slot(&mut self, which: u32, live: Live) -> Field {
        let slot = Slot::of(which as u8, live, &mut self.roster.members.others).into();
        match () {
            () if live.is_item() => Field::Item(slot),
            () if live.is_truth() => Field::Truth(slot),
            () => Field::Number(slot),
        }
    }

    #[inline(always)]
    fn draw(&mut self, stream: u32, count: u32) -> Stream {
        if self.args.notes_draws {
            self.state.draws.extend(std::iter::repeat_n(stream, count as usize));
        }
        self.args.units[0].draw(stream as usize, self.roster.streams.all[stream as usize], count.into())
    }

    fn item_of(&mut self, unit: usize, live: Live) -> Item {
        self.state.item(&self.state.units[unit], self.args.units[1], live, self.roster)
    }

    fn member_of(&self, individual: u32, wanted: &str) -> Outcome<Member<Value>> {
        if individual & STACKS == 0 {
            self.unit_member(individual as usize, wanted)
        } else {
            self.stacks_member(wanted)
        }
    }

    #[cold]
    fn learn(&mut self, individual: u32, key: u32, place: usize) -> Option<Member<Item>> {
        let member = match self.member_of(individual, &self.roster.heap.key_name(key)).ok()? {
            Member::Fixed(value) => {
                Member::Fixed(self.roster.heap.intern(&value, self.roster.setup.project).ok()?)
            }
            Member::Live(live) => Member::Live(live),
            Member::Stacks => Member::Stacks,
        };
        let known = &mut self.roster.members.known;
        known.resize(known.len().max(key as usize + 1), Vec::new());
        let known = &mut known[key as usize];
        known.resize(known.len().max(place + 1), None);
        Some(known[place].insert(member).clone())
    }
}

impl prumo_sim::Scene for Scene<'_, '_> {
    fn input(&mut self, position: usize, name: &str) -> Field {
        // The one unit of `combine` is its last input.
        let (subject, position) = (self.args.subject, if self.rule == "combine" { 0 } else { position });
        let live = match name {
            "time" => Live::Time,
            "distance" => Live::Distance,
            "stacks" | "base" => Live::Given(0),
            "flat" => Live::Given(1),
            "percent" => Live::Given(2),
            _ => {
                return Field::Fixed(match name {
                    "stat" => Value::Text(self.roster.stats[subject].name.clone()),
                    "is_main" => Value::Boolean(!self.args.is_secondary),
                    "event" => Value::Record(EVENT, arcstr::literal!("event")),
                    "skill" if subject != self.roster.skill_of(subject) => {
                        match self.roster.skill_of(subject) {
                            NO_ROW => Value::Blank(Spot::NOWHERE),
                            skill => Value::Record(skill as u32, self.roster.name(skill)),
                        }
                    }
                    "skill" | "action" | "effect" => Value::Record(subject as u32, self.roster.name(subject)),
                    _ => Value::Record(
                        STAND_IN_RECORD | position as u32,
                        self.args.units[position].kind.mapped.name.clone(),
                    ),
                });
            }
        };
        self.slot(0, live)
    }

    fn subject(&mut self, _: &[Field]) -> String {
        let [first, second, _] = self.args.units;
        let (name, other) = (&first.kind.mapped.name, &second.kind.mapped.name);
        if first.index == second.index { name.to_string() } else { format!("{name} on {other}") }
    }
}

impl Stage for Scene<'_, '_> {
    fn field(&mut self, record: u32, wanted: &str) -> Outcome<Field> {
        use prumo_formula::State;
        let (is_stand_in, is_individual) = (record & STAND_IN_RECORD != 0, record & INDIVIDUAL_RECORD != 0);
        if record == EVENT {
            return Ok(self.slot(0, event_member(wanted)?));
        }
        if !is_stand_in && !is_individual {
            let foreign = || Error::new(format!("{wanted} cannot be read in a fight."));
            let mapped = self.roster.row(record as usize).ok_or_else(foreign)?;
            return mapped.require(self.roster.setup.project, wanted).map(Field::Fixed);
        }
        let individual = if is_stand_in { self.individual(record) } else { record & !INDIVIDUAL_RECORD };
        Ok(match self.member_of(individual, wanted)? {
            Member::Fixed(value) => Field::Fixed(value),
            Member::Stacks => Field::Fixed(Value::Record(record | STACKS, arcstr::literal!("stacks"))),
            Member::Live(live) if is_stand_in => self.slot(record & 3, live),
            Member::Live(live) => {
                let item = self.item_of((individual & !STACKS) as usize, live);
                let lacking = || Error::new(format!("{wanted} has no value now."));
                Field::Fixed((self as &mut dyn State).value(item).ok_or_else(lacking)?)
            }
        })
    }

    #[inline(always)]
    fn live(&self, slot: u32) -> f64 {
        self.state.live(slot, &self.args, &self.roster.members)
    }

    fn stream(&mut self, step: Option<&str>) -> u32 {
        match self.roster.setup.scenario.engine().setting(self.rule) {
            Some(_) => self.roster.streams.of_step(self.rule, step),
            None => {
                let cell = format!("{}.{}", self.roster.name(self.args.subject), self.rule);
                self.roster.streams.of_step(&cell, step)
            }
        }
    }

    #[inline(always)]
    fn random(&mut self, stream: u32) -> f64 {
        self.draw(stream, 1).advance()
    }

    #[inline(always)]
    fn numbers(&mut self, stream: u32, count: u32) -> Option<Stream> {
        Some(self.draw(stream, count))
    }

    fn token(&mut self, output: &str, value: &Value) -> Outcome<f64> {
        self.roster.token(self.rule, output, value).map(|it| it as f64)
    }

    fn change(&mut self, step: &str) -> Option<(u32, Output)> {
        self.roster.change(self.rule, step)
    }

    #[inline(always)]
    fn state(&mut self) -> Option<&mut dyn prumo_formula::State> {
        Some(self)
    }
}

impl prumo_formula::State for Scene<'_, '_> {
    #[inline(always)]
    fn heap(&mut self) -> &mut Heap {
        &mut self.roster.heap
    }

    #[inline(always)]
    fn item(&mut self, slot: u32) -> Item {
        match slot.into() {
            Slot { which, field: Slot::VARIABLE.., index } => self
                .args
                .unit(which)
                .item_in(VariableId { index: index as u8, is_shared: false }, &mut self.roster.heap),
            Slot { field: Slot::SKILL, .. } => self.roster.row_item(self.state.event.skill),
            Slot { which, index, .. } => {
                let live = self.roster.members.others[usize::from(index)];
                self.state.item(self.args.unit(which), self.args.units[1], live, self.roster)
            }
        }
    }

    #[inline]
    fn individual(&self, stand_in: u32) -> u32 {
        self.args.unit(stand_in as u8 & 3).index as u32 | stand_in & STACKS
    }

    fn name(&self, individual: u32) -> ArcStr {
        if individual & STACKS == 0 {
            self.state.units[individual as usize].kind.mapped.name.clone()
        } else {
            arcstr::literal!("stacks")
        }
    }

    fn member(&mut self, individual: u32, key: u32) -> Item {
        let unit = (individual & !STACKS) as usize;
        let place = if individual & STACKS == 0 { self.state.units[unit].kind.index + 1 } else { 0 };
        let known = self.roster.members.known.get(key as usize).and_then(|it| it.get(place)?.clone());
        match known.or_else(|| self.learn(individual, key, place)) {
            Some(Member::Fixed(item)) => item,
            Some(Member::Live(live)) => self.item_of(unit, live),
            Some(Member::Stacks) => Item::individual(individual | STACKS),
            None => Item::MISSING,
        }
    }
}
