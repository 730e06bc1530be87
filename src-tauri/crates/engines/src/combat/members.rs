//! What stands after the dot of a unit or an event.

use std::rc::Rc;

use prumo_formula::{Error, Item, Spot, Value, name};
use prumo_sim::{Outcome, did_you_mean};

use super::roster::{MAX_HP, NO_ROW, Roster};
use super::scene::{Scene, State};
use super::unit::Unit;
use super::variables::{Kind, VariableId};
use super::{Side, Status};

/// Something that changes during a fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(super) enum Live {
    Hp,
    HpShare,
    Stunned,
    Turns,
    Allies,
    Enemies,
    IsAlly,
    Place,
    LineupPlace,
    GridRow,
    GridColumn,
    Wave,
    HitNumber,
    Stat(u16),
    Stacks(u32),
    /// A variable that is a number.
    Amount(VariableId),
    Time,
    Distance,
    /// One of the numbers in `State::given`.
    Given(u8),
    Damage,
    Absorbed,
    Healed,
    Critical,
    Missed,
    /// This and those below are items.
    Row(VariableId),
    List(VariableId),
    LivingAllies,
    LivingEnemies,
    Bench,
    Skill,
    Effect,
}

/// These hide a column of the same name.
const OWN: [(&str, Live); 6] = [
    ("hp", Live::Hp),
    ("hp_share", Live::HpShare),
    ("turns", Live::Turns),
    ("allies", Live::Allies),
    ("enemies", Live::Enemies),
    ("stunned", Live::Stunned),
];

/// A column or a step of the same name goes before these.
const OTHERS: [(&str, Live); 10] = [
    ("living_allies", Live::LivingAllies),
    ("living_enemies", Live::LivingEnemies),
    ("bench", Live::Bench),
    ("is_ally", Live::IsAlly),
    ("place", Live::Place),
    ("lineup_place", Live::LineupPlace),
    ("grid_row", Live::GridRow),
    ("grid_column", Live::GridColumn),
    ("wave", Live::Wave),
    ("hit_number", Live::HitNumber),
];

const OF_EVENT: [(&str, Live); 7] = [
    ("damage", Live::Damage),
    ("absorbed", Live::Absorbed),
    ("healed", Live::Healed),
    ("critical", Live::Critical),
    ("missed", Live::Missed),
    ("skill", Live::Skill),
    ("effect", Live::Effect),
];

#[derive(Clone, Debug)]
pub(super) enum Member<T> {
    Fixed(T),
    Live(Live),
    /// The record whose members are the effects.
    Stacks,
}

#[derive(Default)]
pub(super) struct Members {
    /// What the slots read that do not say so themselves.
    pub others: Vec<Live>,
    /// By key, and then by kind plus 1, or 0 for stacks.
    pub known: Vec<Vec<Option<Member<Item>>>>,
    /// By row index.
    rows: Vec<Item>,
}

impl Live {
    pub fn is_truth(self) -> bool {
        matches!(self, Self::Stunned | Self::IsAlly | Self::Critical | Self::Missed)
    }

    pub fn is_item(self) -> bool {
        use Live::{Bench, Effect, List, LivingAllies, LivingEnemies, Row, Skill};
        matches!(self, Row(_) | List(_) | LivingAllies | LivingEnemies | Bench | Skill | Effect)
    }
}

fn find(all: &[(&str, Live)], wanted: &str) -> Option<Live> {
    all.iter().find(|(it, _)| name::same(it, wanted)).map(|it| it.1)
}

pub(super) fn is_reserved(wanted: &str) -> bool {
    find(&OWN, wanted).or(find(&OTHERS, wanted)).is_some()
        || ["stacks", "max_hp"].iter().any(|it| name::same(it, wanted))
}

pub(super) fn event_member(wanted: &str) -> Outcome<Live> {
    find(&OF_EVENT, wanted).ok_or_else(|| {
        Error::new(format!("An event has no {wanted}. It has {}.", OF_EVENT.map(|it| it.0).join(", ")))
    })
}

impl Scene<'_, '_> {
    pub(super) fn unit_member(&self, unit: usize, wanted: &str) -> Outcome<Member<Value>> {
        let (roster, unit) = (&*self.roster, &self.state.units[unit]);
        if let Some(at) = roster.variable(wanted) {
            let id = roster.id_of(at);
            return Ok(Member::Live(match roster.variables[at].kind {
                Kind::Number => Live::Amount(id),
                Kind::Row => Live::Row(id),
                Kind::List => Live::List(id),
            }));
        }
        if name::same(wanted, "stacks") {
            return Ok(Member::Stacks);
        }
        let (kind, project) = (&unit.kind, roster.setup.project);
        let other = || find(&OTHERS, wanted).filter(|_| kind.mapped.get(project, wanted).is_none());
        if let Some(live) = find(&OWN, wanted).or_else(other) {
            return Ok(Member::Live(live));
        }
        let stat = roster.stat(wanted).filter(|stat| unit.base.get(*stat).is_some_and(|it| !it.is_nan()));
        let is_step = || kind.mapped.steps.iter().any(|(step, _)| name::same(step, wanted));
        match stat {
            Some(stat) if roster.stats[stat].has_effects || (kind.grows && (stat == MAX_HP || is_step())) => {
                Ok(Member::Live(Live::Stat(stat as u16)))
            }
            Some(MAX_HP) => Ok(Member::Fixed(Value::Number(unit.max_hp.get()))),
            _ => kind.mapped.require(project, wanted).map(Member::Fixed),
        }
    }

    pub(super) fn stacks_member(&self, wanted: &str) -> Outcome<Member<Value>> {
        let names =
            self.roster.effects.iter().filter_map(|it| self.roster.row(it.row_index)).map(|it| &it.name);
        let effect = names.clone().position(|it| name::same(it, wanted));
        let unknown = || Error::new(format!("There is no effect {wanted}.{}", did_you_mean(wanted, names)));
        Ok(Member::Live(Live::Stacks(effect.ok_or_else(unknown)? as u32)))
    }
}

impl State {
    /// A distance is to the other.
    #[inline(never)]
    pub fn item(&self, unit: &Unit, other: &Unit, live: Live, roster: &mut Roster<'_>) -> Item {
        let individual = |unit: &Rc<Unit>| Item::individual(unit.index as u32);
        let living = |side: Side| self.living[side as usize].iter().map(individual);
        match live {
            Live::Row(variable) | Live::List(variable) => unit.item_in(variable, &mut roster.heap),
            Live::LivingAllies => roster.heap.list_of(living(unit.side)),
            Live::LivingEnemies => roster.heap.list_of(living(unit.side.other())),
            Live::Bench => {
                let is_benched = |it: &&Rc<Unit>| it.side == unit.side && it.status.get() == Status::Benched;
                roster.heap.list_of(self.units[..self.count].iter().filter(is_benched).map(individual))
            }
            Live::Skill => roster.row_item(self.event.skill),
            Live::Effect => roster.row_item(self.event.effect),
            truth if truth.is_truth() => Item::truth(self.number(unit, other, &truth) != 0.0),
            number => self.number(unit, other, &number).into(),
        }
    }

    /// A truth is 1 or 0, and an item NaN. A distance is to the other.
    #[inline(never)]
    pub fn number(&self, unit: &Unit, other: &Unit, live: &Live) -> f64 {
        match *live {
            Live::Hp => unit.hp.get(),
            Live::HpShare => unit.hp_share(),
            Live::Stunned => f64::from(unit.is_stunned.get()),
            Live::Turns => unit.turns.get(),
            Live::Allies => self.living[unit.side as usize].len() as f64,
            Live::Enemies => self.living[unit.side.other() as usize].len() as f64,
            Live::IsAlly => f64::from(unit.side == Side::Allies),
            Live::Place => self.living[unit.side as usize]
                .iter()
                .position(|it| it.index == unit.index)
                .map_or(0.0, |it| it as f64 + 1.0),
            Live::LineupPlace => unit.lineup_place.into(),
            Live::GridRow => (unit.cell.get().row + 1).into(),
            Live::GridColumn => (unit.cell.get().column + 1).into(),
            Live::Wave => self.waves_entered as f64,
            Live::HitNumber => unit.hit_number.get().into(),
            Live::Stat(stat) => unit.stat(stat.into()),
            Live::Stacks(effect) => unit.stacks(effect as usize),
            Live::Amount(variable) => unit.value_of(variable),
            Live::Time => self.time - self.began_at,
            Live::Distance => unit.cell.get().distance(other.cell.get()).into(),
            Live::Given(at) => self.given[usize::from(at)],
            Live::Damage => self.event.damage,
            Live::Absorbed => self.event.absorbed,
            Live::Healed => self.event.healed,
            Live::Critical => self.event.is_critical.into(),
            Live::Missed => self.event.is_missed.into(),
            _ => f64::NAN,
        }
    }
}

impl Roster<'_> {
    /// The record of a skill or an effect; for no row, a blank.
    #[inline(always)]
    pub(super) fn row_item(&mut self, row_index: usize) -> Item {
        self.members.rows.get(row_index).copied().unwrap_or_else(|| self.add_row_items(row_index))
    }

    #[cold]
    fn add_row_items(&mut self, row_index: usize) -> Item {
        while self.members.rows.len() <= row_index {
            let value = match self.members.rows.len() {
                NO_ROW => Value::Blank(Spot::NOWHERE),
                next => Value::Record(next as u32, self.name(next)),
            };
            self.members.rows.push(self.heap.intern(&value, self.setup.project).unwrap_or(Item::MISSING));
        }
        self.members.rows[row_index]
    }
}
