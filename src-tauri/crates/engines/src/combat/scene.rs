//! What a rule sees of a fight.

use prumo_formula::{Error, Field, Stage, Stream, Value, name};
use prumo_sim::{Outcome, PlanKey, did_you_mean};

use super::roster::{MAX_HP, Roster};
use super::unit::Unit;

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
}

impl Dice {
    pub(super) const NAMES: [&str; 7] = ["order", "target", "attacks", "steps", "way", "effect", "action"];
}

/// What a record stands for. `which` is 0 for a rule's first unit, and 1 for its second.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Record {
    Unit { which: u32, kind: usize },
    Stacks { which: u32 },
    MappedRow(usize),
}

/// The numbers that change during a fight. A slot is twice one of these, plus 1 for the second unit.
mod live {
    pub const HP: u32 = 0;
    pub const HP_SHARE: u32 = 1;
    pub const MANA: u32 = 2;
    pub const STUNNED: u32 = 3;
    pub const TURNS: u32 = 4;
    pub const ALLIES: u32 = 5;
    pub const ENEMIES: u32 = 6;
    pub const TIME: u32 = 7;
    pub const DISTANCE: u32 = 8;
    /// The first of three slots, for the numbers in `HookArgs::given`.
    pub const GIVEN: u32 = 9;
    /// From here on, slots alternate: stat 0, the stacks of effect 0, stat 1, and so on.
    pub const LISTED: u32 = 12;
}

/// The units and the subject of one call of a rule.
#[derive(Clone, Copy)]
pub(super) struct HookArgs {
    pub units: [usize; 2],
    /// The row index of a skill, action or effect; for `combine`, the index of a stat.
    pub subject: usize,
    pub is_secondary: bool,
    pub given: [f64; 3],
}

impl HookArgs {
    #[inline]
    pub fn about(first: usize, second: usize, subject: usize) -> Self {
        Self { units: [first, second], subject, is_secondary: false, given: [0.0; 3] }
    }
}

pub(super) struct Scene<'s, 'a> {
    pub roster: &'s mut Roster<'a>,
    pub units: &'s mut [Unit],
    pub living: &'s [Vec<usize>; 2],
    pub time: f64,
    pub rule: &'static str,
    pub args: &'s HookArgs,
}

impl Unit {
    #[cold]
    fn make_room(&mut self, stream: usize) {
        self.drawn.resize(stream + 1, 0);
    }

    #[inline(always)]
    pub(super) fn random(&mut self, index: usize, stream: Stream) -> f64 {
        if index >= self.drawn.len() {
            self.make_room(index);
        }
        self.drawn[index] += 1;
        self.stream.with(stream).at(self.drawn[index])
    }
}

impl Scene<'_, '_> {
    fn record(&mut self, record: Record, name: arcstr::ArcStr) -> Field {
        let records = &mut self.roster.records;
        let at = records.iter().position(|it| *it == record).unwrap_or_else(|| {
            records.push(record);
            records.len() - 1
        });
        Field::Fixed(Value::Record(at as u32, name))
    }

    /// The two units' kinds and the subject, which decide all of a rule's fixed inputs.
    #[inline(always)]
    pub fn key(&self) -> PlanKey {
        let HookArgs { units: [first, second], subject, is_secondary, .. } = *self.args;
        [self.units[first].kind, self.units[second].kind, 2 * subject + usize::from(is_secondary)]
    }

    fn unit_field(&mut self, which: u32, kind: usize, wanted: &str) -> Outcome<Field> {
        let number = |slot: u32| Ok(Field::Number(2 * slot + which));
        match name::fold(wanted).as_ref() {
            "hp" => return number(live::HP),
            "hp_share" => return number(live::HP_SHARE),
            "mana" => return number(live::MANA),
            "turns" => return number(live::TURNS),
            "allies" => return number(live::ALLIES),
            "enemies" => return number(live::ENEMIES),
            "stunned" => return Ok(Field::Truth(2 * live::STUNNED + which)),
            "stacks" => return Ok(self.record(Record::Stacks { which }, "stacks".into())),
            _ => {}
        }
        let (unit, kind) = (&self.units[self.args.units[which as usize]], &self.roster.kinds[kind]);
        let stat =
            self.roster.stat(wanted).filter(|stat| unit.base.get(*stat).is_some_and(|it| !it.is_nan()));
        let is_step = || kind.mapped.steps.iter().any(|(step, _)| name::same(step, wanted));
        match stat {
            Some(stat)
                if self.roster.stats[stat].has_effects || (kind.grows && (stat == MAX_HP || is_step())) =>
            {
                number(live::LISTED + 2 * stat as u32)
            }
            Some(MAX_HP) => Ok(Field::Fixed(Value::Number(unit.max_hp))),
            _ => kind.mapped.require(self.roster.setup.project, wanted).map(Field::Fixed),
        }
    }
}

impl prumo_sim::Scene for Scene<'_, '_> {
    fn input(&mut self, position: usize, name: &str) -> Field {
        let (number, subject) = (|slot: u32| Field::Number(2 * slot), self.args.subject);
        match name {
            "time" => number(live::TIME),
            "distance" => number(live::DISTANCE),
            "stacks" | "base" => number(live::GIVEN),
            "flat" => number(live::GIVEN + 1),
            "percent" => number(live::GIVEN + 2),
            "stat" => Field::Fixed(Value::Text(self.roster.stats[subject].name.clone())),
            "is_main" => Field::Fixed(Value::Boolean(!self.args.is_secondary)),
            "skill" | "action" | "effect" => self.record(
                Record::MappedRow(subject),
                self.roster.row(subject).map(|it| it.name.clone()).unwrap_or_default(),
            ),
            _ => {
                let kind = self.units[self.args.units[position & 1]].kind;
                self.record(
                    Record::Unit { which: position as u32 & 1, kind },
                    self.roster.kinds[kind].mapped.name.clone(),
                )
            }
        }
    }

    fn subject(&self, _: &[Field]) -> String {
        let [first, second] = self.args.units;
        let name = |unit: usize| &self.roster.kinds[self.units[unit].kind].mapped.name;
        if first == second { name(first).to_string() } else { format!("{} on {}", name(first), name(second)) }
    }
}

impl Stage for Scene<'_, '_> {
    fn field(&mut self, record: u32, wanted: &str) -> Outcome<Field> {
        let foreign = || Error::new(format!("{wanted} cannot be read in a fight."));
        match *self.roster.records.get(record as usize).ok_or_else(foreign)? {
            Record::Unit { which, kind } => self.unit_field(which, kind, wanted),
            Record::MappedRow(row_index) => self
                .roster
                .row(row_index)
                .ok_or_else(foreign)?
                .require(self.roster.setup.project, wanted)
                .map(Field::Fixed),
            Record::Stacks { which } => {
                let names = self
                    .roster
                    .effects
                    .iter()
                    .filter_map(|it| self.roster.row(it.row_index))
                    .map(|it| &it.name);
                let effect = names.clone().position(|it| name::same(it, wanted));
                let unknown =
                    || Error::new(format!("There is no effect {wanted}.{}", did_you_mean(wanted, names)));
                Ok(Field::Number(2 * (live::LISTED + 2 * effect.ok_or_else(unknown)? as u32 + 1) + which))
            }
        }
    }

    #[inline]
    fn live(&self, slot: u32) -> f64 {
        let unit = &self.units[self.args.units[slot as usize & 1]];
        match slot / 2 {
            live::HP => unit.hp,
            live::HP_SHARE => unit.hp / unit.max_hp,
            live::MANA => unit.mana,
            live::STUNNED => f64::from(unit.is_stunned),
            live::TURNS => unit.turns,
            live::ALLIES => self.living[unit.side as usize].len() as f64,
            live::ENEMIES => self.living[unit.side.other() as usize].len() as f64,
            live::TIME => self.time,
            live::DISTANCE => unit.cell.distance(self.units[self.args.units[1]].cell).into(),
            given @ live::GIVEN..live::LISTED => self.args.given[(given - live::GIVEN) as usize],
            listed => {
                let index = (listed - live::LISTED) as usize / 2;
                if listed % 2 == live::LISTED % 2 {
                    return unit.stats.get(index).copied().unwrap_or(f64::NAN);
                }
                unit.effects.iter().filter(|it| it.effect == index).fold(0.0, |stacks, it| stacks + it.stacks)
            }
        }
    }

    fn stream(&mut self, step: Option<&str>) -> u32 {
        self.roster.streams.of_step(self.rule, step)
    }

    #[inline(always)]
    fn random(&mut self, stream: u32) -> f64 {
        self.units[self.args.units[0]].random(stream as usize, self.roster.streams.all[stream as usize])
    }

    fn token(&mut self, _: &str, value: &Value) -> Outcome<f64> {
        self.roster.effect_list(value).map(|list| list as f64)
    }
}
