//! Triggers as their rows give them, and which units have them.

use std::cell::{Cell, OnceCell};

use prumo_formula::{Changes, Output, Row, Test, Value, World};
use prumo_model::ColumnType;
use prumo_sim::{MappedRow, Outcome};

use super::calls::Binding;
use super::changes::What;
use super::declaration::{self as role, TRIGGER_INPUTS};
use super::records::Record;
use super::roster::Roster;
use super::rules::{CellRules, Given};
use super::skills::{TARGETS, Target};
use super::unit::Limits;
use super::variables::SIDES;

/// The step by which a journey lists the worn items that have triggers.
pub(crate) const WORN: &str = "worn items";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum On {
    Enter,
    Leave,
    TurnStart,
    TurnEnd,
    SkillUsed,
    BeforeHit,
    AfterHit,
    BeforeBeingHit,
    AfterBeingHit,
    Damaged,
    Healed,
    Kill,
    Death,
    AllyDeath,
    EnemyDeath,
    EffectGained,
    EffectLost,
    WaveEnd,
    FightEnd,
}

const EVENTS: [(&str, On); 19] = [
    ("enter", On::Enter),
    ("leave", On::Leave),
    ("turn_start", On::TurnStart),
    ("turn_end", On::TurnEnd),
    ("skill_used", On::SkillUsed),
    ("before_hit", On::BeforeHit),
    ("after_hit", On::AfterHit),
    ("before_being_hit", On::BeforeBeingHit),
    ("after_being_hit", On::AfterBeingHit),
    ("damaged", On::Damaged),
    ("healed", On::Healed),
    ("kill", On::Kill),
    ("death", On::Death),
    ("ally_death", On::AllyDeath),
    ("enemy_death", On::EnemyDeath),
    ("effect_gained", On::EffectGained),
    ("effect_lost", On::EffectLost),
    ("wave_end", On::WaveEnd),
    ("fight_end", On::FightEnd),
];

/// Beside the bits of events: the fight is played plainly, and takes no shortcuts.
pub(super) const IS_WATCHED: u32 = 1 << 31;

impl On {
    #[inline(always)]
    pub const fn bit(self) -> u32 {
        1 << self as u32
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Whom {
    Own,
    Other,
    Chosen(Target),
    Formula(Given),
}

/// When a trigger or a record applies.
#[derive(Clone, Copy, Debug)]
pub(super) struct Occasion {
    pub on: On,
    /// The sides of which every unit has it.
    pub sides: [bool; 2],
    pub when: Option<Given>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Trigger {
    pub row_index: usize,
    pub occasion: Occasion,
    pub chance: f64,
    pub limits: Option<Limits>,
    /// It has no condition, chance or limits.
    pub is_sure: bool,
    pub whom: Whom,
    /// A place among the [`CellRules`].
    pub then: usize,
}

/// The triggers and the records of one kind of unit on one side, by event.
#[derive(Debug, Default)]
pub(super) struct Listeners {
    pub events: u32,
    pub by_event: [Listening; EVENTS.len()],
}

#[derive(Debug, Default)]
pub(super) struct Listening {
    pub triggers: Vec<Listener<Trigger>>,
    pub records: Vec<Listener<Record>>,
}

/// A trigger or a record, as one kind of unit has it.
#[derive(Clone, Debug)]
pub(super) struct Listener<T> {
    /// Its place among the roster's.
    pub index: usize,
    pub row: T,
    pub when: Binding,
    /// The condition, where it is one test.
    pub test: Cell<Option<Test>>,
    /// By row index: a bit for each skill at whose events the condition is known not to hold.
    pub ignored_skills: Cell<u64>,
    /// Of what happens, or of the value.
    pub formula: Binding,
    /// All that a trigger does, if that is always the same sums to its own unit.
    pub sums: OnceCell<Option<Changes>>,
}

impl<T> Listener<T> {
    #[inline(always)]
    pub fn ignores(&self, skill_bit: u64) -> bool {
        self.ignored_skills.get() & skill_bit != 0
    }

    pub fn new(index: usize, row: T) -> Self {
        Self {
            index,
            row,
            when: Binding::default(),
            test: Cell::default(),
            ignored_skills: Cell::default(),
            formula: Binding::default(),
            sums: OnceCell::new(),
        }
    }
}

impl<'a> Roster<'a> {
    pub(super) fn read_occasion(
        &mut self,
        row: (usize, &MappedRow),
        usual: bool,
        cells: &mut CellRules<'a>,
    ) -> Outcome<Occasion> {
        let (project, mapped) = (self.setup.project, row.1);
        let on = mapped.choice(project, &role::EVENT, &EVENTS)?;
        let when =
            self.given(row, &role::WHEN, (TRIGGER_INPUTS, const { &[Output::truth("when")] }), cells)?;
        Ok(Occasion {
            on: on.ok_or_else(|| {
                mapped.fault(
                    project,
                    &role::EVENT,
                    "Say at which event this applies, such as after_hit or death.",
                )
            })?,
            sides: mapped.choice(project, &role::OWNERS, &SIDES)?.unwrap_or([usual; 2]),
            when: match when {
                Some(Given::Fixed(_)) => {
                    Some(Given::Fixed(f64::from(mapped.truth(project, &role::WHEN)?).into()))
                }
                other => other,
            },
        })
    }

    pub(super) fn read_triggers(&mut self, cells: &mut CellRules<'a>) -> Outcome<()> {
        let project = self.setup.project;
        for row in self.rows_of("triggers")? {
            let (row_index, mapped) = self.add_row(row)?;
            let (row, limits) = ((row_index, &mapped), self.limits(&mapped)?);
            let occasion = self.read_occasion(row, false, cells)?;
            let chance = mapped.number(project, &role::TRIGGER_CHANCE, 0.0)?.unwrap_or(1.0);
            let limits = (limits != Limits::NONE).then_some(limits);
            let trigger = Trigger {
                row_index,
                occasion,
                chance,
                limits,
                is_sure: occasion.when.is_none() && chance >= 1.0 && limits.is_none(),
                whom: self.read_whom(row, cells)?,
                then: self.read_then(row, occasion.on, cells)?,
            };
            self.triggers.push(trigger);
        }
        Ok(())
    }

    fn read_whom(&mut self, row: (usize, &MappedRow), cells: &mut CellRules<'a>) -> Outcome<Whom> {
        let output = const { &[Output::item("target")] };
        if let Some(formula @ Given::Formula(_)) =
            self.given(row, &role::TRIGGER_TARGET, (TRIGGER_INPUTS, output), cells)?
        {
            return Ok(Whom::Formula(formula));
        }
        let chosen = TARGETS.map(|(name, target)| {
            (name, if target == Target::Own { Whom::Own } else { Whom::Chosen(target) })
        });
        let all = [&[("other", Whom::Other)], chosen.as_slice()].concat();
        Ok(row.1.choice(self.setup.project, &role::TRIGGER_TARGET, &all)?.unwrap_or(Whom::Own))
    }

    fn read_then(&mut self, row: (usize, &MappedRow), on: On, cells: &mut CellRules<'a>) -> Outcome<usize> {
        let (project, mapped) = (self.setup.project, row.1);
        let output = const { &[Output::number("damage", 0.0)] };
        let Some(Given::Formula(index)) = self.given(row, &role::THEN, (TRIGGER_INPUTS, output), cells)?
        else {
            return Err(mapped.fault(
                project,
                &role::THEN,
                "Say what happens, in a column of formulas: damage = 10, for example.",
            ));
        };
        let Some(program) = cells[index].rule.program() else { return Ok(index) };
        self.check_steps("then", program.unread_steps())
            .map_err(|it| mapped.in_role(project, &role::THEN, it))?;
        let changes_hit = program
            .step_names()
            .any(|it| self.meaning("then", it).is_some_and(|it| it.what == What::HitDamage));
        if changes_hit && !matches!(on, On::BeforeHit | On::BeforeBeingHit) {
            return Err(mapped.fault(
                project,
                &role::THEN,
                "hit_damage needs the event before_hit or before_being_hit.",
            ));
        }
        Ok(index)
    }

    /// The triggers that a row lists. Without a table of triggers, a column of that name is the project's own affair.
    pub(super) fn triggers_of(&self, mapped: &MappedRow) -> Outcome<Vec<usize>> {
        let (project, Some(table)) = (self.setup.project, self.trigger_table) else { return Ok(Vec::new()) };
        let index = |row: Row| {
            self.triggers
                .iter()
                .position(|it| self.row(it.row_index).is_some_and(|it| it.row == row))
                .ok_or_else(|| {
                    let cause = format!(
                        "{} is not a row of the table that {} names.",
                        project.key_of(row),
                        self.setup.place("triggers")
                    );
                    mapped.fault(project, &role::TRIGGERS, cause)
                })
        };
        mapped
            .rows(&self.setup, &role::TRIGGERS, Some(("triggers", Some(table))))?
            .into_iter()
            .map(index)
            .collect()
    }

    /// The rows of a unit's gear. A piece that is a child row has its item in a reference.
    fn gear_of(&self, unit: &MappedRow) -> Outcome<Vec<MappedRow>> {
        let (project, mut rows) = (self.setup.project, Vec::new());
        let gear = unit.get(project, WORN).or_else(|| unit.get(project, "gear")).transpose()?;
        let plain = |row| self.setup.map_row(row, &prumo_sim::Growth::default(), None);
        for piece in gear.map(|it| self.setup.rows_in(&it, None)).transpose()?.unwrap_or_default() {
            let (mapped, table) = (plain(piece)?, project.table_at(piece.table));
            let links = table.filter(|it| it.parent_column.is_some()).into_iter().flat_map(|table| {
                table.columns().filter(|it| {
                    it.column_type == ColumnType::Reference && Some(it.id) != table.parent_column
                })
            });
            for link in links {
                if let Some(Value::Row(item)) = mapped.get(project, &link.name).transpose()? {
                    rows.push(plain(item)?);
                }
            }
            rows.push(mapped);
        }
        Ok(rows)
    }

    pub(super) fn listeners_of(&self, unit: &MappedRow) -> Outcome<[Listeners; 2]> {
        if self.triggers.is_empty() && self.records.is_empty() {
            return Ok(Default::default());
        }
        let mut own = self.triggers_of(unit)?;
        for piece in if self.triggers.is_empty() { Vec::new() } else { self.gear_of(unit)? } {
            own.extend(self.triggers_of(&piece)?);
        }
        Ok([0, 1].map(|side| {
            let mut by_event = EVENTS.map(|_| Listening::default());
            for (at, trigger) in self.triggers.iter().enumerate() {
                let copies =
                    own.iter().filter(|it| **it == at).count().max(trigger.occasion.sides[side].into());
                by_event[trigger.occasion.on as usize]
                    .triggers
                    .extend(std::iter::repeat_n(Listener::new(at, *trigger), copies));
            }
            for (at, record) in self.records.iter().enumerate().filter(|(_, it)| it.occasion.sides[side]) {
                by_event[record.occasion.on as usize].records.push(Listener::new(at, *record));
            }
            let heard =
                by_event.iter().enumerate().filter(|(_, it)| it.triggers.len() + it.records.len() > 0);
            let events = heard.fold(self.effects_listen, |events, (on, _)| events | 1 << on);
            Listeners { events, by_event }
        }))
    }
}
