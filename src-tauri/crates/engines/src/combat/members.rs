//! What stands after the dot of a unit or an event.

use prumo_formula::{Error, Item, Spot, Value, name};
use prumo_sim::{Outcome, did_you_mean};

use super::roster::{MAX_HP, NO_ROW, Roster};
use super::scene::Scene;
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
    /// One of the numbers in `HookArgs::given`.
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
    /// What each slot of a plan reads, and of which of the call's units.
    pub slots: Vec<(u8, Live)>,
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
        let (roster, unit) = (&*self.roster, &self.units[unit]);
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
        let (kind, project) = (&roster.kinds[unit.kind], roster.setup.project);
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
            Some(MAX_HP) => Ok(Member::Fixed(Value::Number(unit.max_hp))),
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

    /// A truth is 1 or 0, and an item NaN.
    #[inline(never)]
    pub(super) fn number(&self, at: usize, live: Live) -> f64 {
        let (unit, event) = (&self.units[at], &self.state.event);
        match live {
            Live::Hp => unit.hp,
            Live::HpShare => unit.hp / unit.max_hp,
            Live::Stunned => f64::from(unit.is_stunned),
            Live::Turns => unit.turns,
            Live::Allies => self.living[unit.side as usize].len() as f64,
            Live::Enemies => self.living[unit.side.other() as usize].len() as f64,
            Live::IsAlly => f64::from(unit.side == Side::Allies),
            Live::Place => self.living[unit.side as usize]
                .iter()
                .position(|it| *it == at)
                .map_or(0.0, |it| it as f64 + 1.0),
            Live::LineupPlace => unit.lineup_place.into(),
            Live::GridRow => (unit.cell.row + 1).into(),
            Live::GridColumn => (unit.cell.column + 1).into(),
            Live::Wave => self.state.waves_entered as f64,
            Live::HitNumber => unit.hit_number.into(),
            Live::Stat(stat) => unit.stats.get(usize::from(stat)).copied().unwrap_or(f64::NAN),
            Live::Stacks(effect) => unit
                .effects
                .iter()
                .filter(|it| it.effect == effect as usize)
                .fold(0.0, |all, it| all + it.stacks),
            Live::Amount(variable) => self.state.held[unit.place_of(variable)].value,
            Live::Time => self.time - self.state.began_at,
            Live::Distance => unit.cell.distance(self.units[self.args.units[1]].cell).into(),
            Live::Given(at) => self.args.given[usize::from(at)],
            Live::Damage => event.damage,
            Live::Absorbed => event.absorbed,
            Live::Healed => event.healed,
            Live::Critical => event.is_critical.into(),
            Live::Missed => event.is_missed.into(),
            _ => f64::NAN,
        }
    }

    #[inline]
    pub(super) fn item_of(&mut self, at: usize, live: Live) -> Item {
        let side = self.units[at].side;
        let units = |side: Side| self.living[side as usize].iter().map(|it| Item::individual(*it as u32));
        match live {
            Live::Row(variable) => self.state.held[self.units[at].place_of(variable)].value.into(),
            Live::List(variable) => {
                self.roster.heap.copy_of(&self.state.held[self.units[at].place_of(variable)].items)
            }
            Live::LivingAllies => self.roster.heap.list_of(units(side)),
            Live::LivingEnemies => self.roster.heap.list_of(units(side.other())),
            Live::Bench => {
                let all = self.units[..self.state.count].iter().zip(0..);
                let benched = all.filter(|(it, _)| it.side == side && it.status == Status::Benched);
                self.roster.heap.list_of(benched.map(|(_, at)| Item::individual(at)))
            }
            Live::Skill => self.roster.row_item(self.state.event.skill),
            Live::Effect => self.roster.row_item(self.state.event.effect),
            truth if truth.is_truth() => Item::truth(self.number(at, truth) != 0.0),
            number => self.number(at, number).into(),
        }
    }
}

impl Roster<'_> {
    /// The record of a skill or an effect; for no row, a blank.
    #[inline]
    pub(super) fn row_item(&mut self, row_index: usize) -> Item {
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
