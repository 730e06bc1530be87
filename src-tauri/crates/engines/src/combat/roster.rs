//! The rows that take part in a fight, read once: kinds of unit, skills and effects.

use std::cell::{Cell, OnceCell};
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use prumo_formula::{Error, Handle, Heap, Row, Stream, Value, World, name};
use prumo_sim::{Growth, MappedRow, Outcome, Setup, Streams};

use super::actions::Action;
use super::calls::Binding;
use super::changes::Change;
use super::effects::Effect;
use super::hand::Cards;
use super::members::Members;
use super::records::Record;
use super::rules::{CellRules, UnitNumber};
use super::scene::Dice;
use super::simple_skills::SimpleSkills;
use super::skills::Skill;
use super::triggers::{Listeners, Trigger};
use super::unit::Limits;
use super::variables::Variable;
use crate::combat::declaration as role;

/// The row index that stands for the basic attack, or for no row. Those of real rows start at 1.
pub(super) const NO_ROW: usize = 0;
/// The place of HP among the stats.
pub(super) const MAX_HP: usize = 0;

/// A unit that is ready to enter fights of the [`Battle`](super::Battle) that made it.
#[derive(Clone, Debug)]
pub struct Entrant {
    pub(super) kind: usize,
    pub(super) stats: Arc<[f64]>,
    pub max_hp: f64,
    /// The share of its HP that the unit enters with, above 0.
    pub hp_share: f64,
    /// Its start and its most, for the resource that every unit has.
    pub(super) resource: [f64; 2],
}

/// Units for which a rule can be planned once.
#[derive(Debug)]
pub(super) struct Kind {
    /// Its place among the roster's.
    pub index: usize,
    pub mapped: MappedRow,
    /// Its units differ in their numbers, as a player does from level to level.
    pub grows: bool,
    /// Its skills go by its level, so each level is a kind of its own.
    is_leveled: bool,
    pub actions: Vec<Action>,
    /// Known once one of its units has chosen an action.
    pub cards: OnceCell<Box<Cards>>,
    pub start_effects: usize,
    pub is_out_of_reach: bool,
    /// These two are by side.
    pub listeners: [Listeners; 2],
    pub simple_skills: [SimpleSkills; 2],
    /// The answers of the rules about one unit, where they are always the same; else NaN.
    pub numbers: [Cell<f64>; UnitNumber::COUNT],
    /// Those of them that are whole.
    pub counts: [Cell<Option<u32>>; UnitNumber::COUNT],
    pub hit: Binding,
    pub target_score: Binding,
    pub upkeep: Binding,
    pub between_waves: Binding,
    /// By effect.
    pub pulses: Vec<Binding>,
}

pub(super) struct Stat {
    pub name: arcstr::ArcStr,
    pub has_effects: bool,
}

pub(super) struct Roster<'a> {
    pub setup: Setup<'a>,
    pub kinds: Vec<Rc<Kind>>,
    /// Skills, actions, effects, variables, triggers and records.
    pub rows: Vec<MappedRow>,
    /// For each of those, the level of the unit for which it was mapped, if its mapping needs one.
    pub levels: Vec<Option<f64>>,
    pub skills: Vec<Rc<Skill>>,
    /// The row index of each row of an action table, with that of the skill that it names.
    pub named_skills: HashMap<usize, usize>,
    pub effects: Vec<Effect>,
    /// The lists of effects that rules and rows have named. List 0 is empty.
    pub effect_lists: Vec<Vec<usize>>,
    pub stats: Vec<Stat>,
    /// The stats that effects change, by what they call them.
    pub changed: HashMap<String, Vec<usize>>,
    pub skill_table: Option<Handle>,
    pub effect_table: Option<Handle>,
    plain_entrants: HashMap<Row, Entrant>,
    /// The first is the resource that every unit has.
    pub variables: Vec<Variable>,
    pub triggers: Vec<Trigger>,
    pub trigger_table: Option<Handle>,
    pub records: Vec<Record>,
    /// A bit for each event at which some effect has a trigger.
    pub effects_listen: u32,
    /// What the steps that rules have emitted stand for.
    pub changes: Vec<Change>,
    /// The lists of rows that rules have summoned.
    pub summons: Vec<Vec<Row>>,
    pub members: Members,
    pub heap: Heap,
    /// One for each of the [`Dice`] comes first.
    pub streams: Streams,
}

impl<'a> Roster<'a> {
    /// The formulas in the cells that it reads are added to `cells`.
    pub fn new(setup: Setup<'a>, cells: &mut CellRules<'a>) -> Outcome<Self> {
        let mut roster = Self {
            setup,
            kinds: Vec::new(),
            rows: Vec::new(),
            levels: Vec::new(),
            skills: Vec::new(),
            named_skills: HashMap::new(),
            effects: Vec::new(),
            effect_lists: vec![Vec::new()],
            stats: vec![Stat { name: role::MAX_HP.names[0].into(), has_effects: false }],
            changed: HashMap::new(),
            skill_table: setup.table("skills")?,
            effect_table: setup.table("effects")?,
            plain_entrants: HashMap::new(),
            variables: Vec::new(),
            triggers: Vec::new(),
            trigger_table: setup.table("triggers")?,
            records: Vec::new(),
            effects_listen: 0,
            changes: Vec::new(),
            summons: Vec::new(),
            members: Members::default(),
            heap: Heap::default(),
            streams: Streams::new(Dice::NAMES.map(|name| Stream::default().named(name)).into(), 0),
        };
        roster.read_variables(cells)?;
        roster.read_triggers(cells)?;
        roster.read_records(cells)?;
        // Every effect is read before any unit, as they decide which stats can change.
        for row in roster.rows_of("effects")? {
            let effect = roster.read_effect(row)?;
            roster.effects.push(effect);
        }
        Ok(roster)
    }

    /// The rows of the table that a setting names, if it names one.
    pub fn rows_of(&self, setting: &str) -> Outcome<Vec<Row>> {
        let rows = |table| self.setup.project.rows(table).iter().map(move |&slot| Row { table, slot });
        Ok(self.setup.table(setting)?.into_iter().flat_map(rows).collect())
    }

    pub fn limits(&self, mapped: &MappedRow) -> Outcome<Limits> {
        let number = |role| mapped.number(self.setup.project, role, 0.0);
        Ok(Limits {
            cooldown: number(&role::COOLDOWN)?.unwrap_or(0.0),
            uses: number(&role::USES)?.unwrap_or(f64::INFINITY),
        })
    }

    /// The rows that a value stands for, where a rule's `skill` or `effect` counts as its row.
    pub fn rows_in(&self, value: &Value, home: Option<(&str, Option<Handle>)>) -> Outcome<Vec<Row>> {
        match (value, self.row_behind(value)) {
            (_, Some(row)) => Ok(vec![row]),
            (Value::List(list), _) => Ok(list
                .items()
                .iter()
                .map(|it| self.rows_in(it, home))
                .collect::<Outcome<Vec<_>>>()?
                .concat()),
            _ => self.setup.rows_in(value, home),
        }
    }

    pub fn row_behind(&self, value: &Value) -> Option<Row> {
        let Value::Record(row_index, _) = value else { return None };
        self.row(*row_index as usize).map(|it| it.row)
    }

    pub fn row(&self, row_index: usize) -> Option<&MappedRow> {
        self.rows.get(row_index.checked_sub(1)?)
    }

    pub fn skill_of(&self, action: usize) -> usize {
        self.named_skills.get(&action).copied().unwrap_or(action)
    }

    pub fn add_row(&mut self, row: Row) -> Outcome<(usize, MappedRow)> {
        self.add_row_for(row, None)
    }

    /// A skill or an action with no level of its own has its user's.
    pub fn add_row_for(&mut self, row: Row, level: Option<f64>) -> Outcome<(usize, MappedRow)> {
        let level = if level.is_some() && self.setup.needs_level(row)? { level } else { None };
        let at = match self.rows.iter().zip(&self.levels).position(|(it, own)| (it.row, *own) == (row, level))
        {
            Some(at) => at,
            None => {
                self.rows.push(self.setup.map_row(row, &Growth { level, ..Growth::default() }, None)?);
                self.levels.push(level);
                self.rows.len() - 1
            }
        };
        Ok((at + 1, self.rows[at].clone()))
    }

    pub fn stat(&self, wanted: &str) -> Option<usize> {
        self.stats.iter().position(|stat| name::same(&stat.name, wanted))
    }

    pub fn add_stat(&mut self, name: &str) -> usize {
        let known = if role::MAX_HP.names.iter().any(|it| name::same(it, name)) {
            Some(MAX_HP)
        } else {
            self.stat(name)
        };
        known.unwrap_or_else(|| {
            self.stats.push(Stat { name: name.into(), has_effects: false });
            self.stats.len() - 1
        })
    }

    pub fn effect_list(&mut self, value: &Value) -> Outcome<usize> {
        let effect = |row: Row| {
            let found =
                self.effects.iter().position(|it| self.row(it.row_index).is_some_and(|it| it.row == row));
            let (key, place) = (self.setup.project.key_of(row), || self.setup.place("effects"));
            found
                .ok_or_else(|| Error::new(format!("{key} is not a row of the table that {} names.", place())))
        };
        let rows = self.rows_in(value, Some(("effects", self.effect_table)))?;
        let list: Vec<usize> = rows.into_iter().map(effect).collect::<Outcome<_>>()?;
        Ok(crate::place_in(&mut self.effect_lists, list))
    }

    pub fn effects_of(&mut self, mapped: &MappedRow, role: &prumo_model::engine::Role) -> Outcome<usize> {
        let project = self.setup.project;
        let list = mapped.role(project, role)?.map(|value| self.effect_list(&value)).transpose();
        Ok(list.map_err(|error| mapped.in_role(project, role, error))?.unwrap_or(0))
    }

    /// A row as it stands in its table.
    pub fn plain_entrant(&mut self, row: Row) -> Outcome<Entrant> {
        if let Some(known) = self.plain_entrants.get(&row) {
            return Ok(known.clone());
        }
        let entrant = self.entrant(self.setup.map_row(row, &Growth::default(), None)?, false)?;
        self.plain_entrants.insert(row, entrant.clone());
        Ok(entrant)
    }

    pub fn entrant(&mut self, mapped: MappedRow, grows: bool) -> Outcome<Entrant> {
        let project = self.setup.project;
        let max_hp =
            mapped.number(project, &role::MAX_HP, f64::MIN)?.filter(|hp| *hp > 0.0).ok_or_else(|| {
                mapped.fault(
                    project,
                    &role::MAX_HP,
                    "A unit needs HP above 0. Choose its column under Set-up, or give its table's mapping a step max_hp.",
                )
            })?;
        let max_mana = mapped.number(project, &role::MAX_MANA, 0.0)?;
        let mana = mapped.number(project, &role::START_MANA, 0.0)?.or(max_mana).unwrap_or(0.0);
        for (step, _) in mapped.steps.iter().filter(|(_, value)| grows && value.number().is_some()) {
            self.add_stat(step);
        }
        let number = |stat: &Stat| {
            mapped.get(project, &stat.name).and_then(|it| it.ok()?.number()).unwrap_or(f64::NAN)
        };
        let others = self.stats[1..].iter().take_while(|stat| grows || stat.has_effects).map(number);
        let stats = [max_hp].into_iter().chain(others).collect();
        let is_alike = |(a, b): (&(_, Value), &(_, Value))| {
            a == b || (grows && a.0 == b.0 && a.1.number().and(b.1.number()).is_some())
        };
        let is_kind = |kind: &Rc<Kind>| {
            let other = &kind.mapped;
            (kind.grows, other.row, other.steps.len()) == (grows, mapped.row, mapped.steps.len())
                && other.steps.iter().zip(&mapped.steps).all(is_alike)
                && (!kind.is_leveled || other.level(project) == mapped.level(project))
        };
        let kind = match self.kinds.iter().position(is_kind) {
            Some(kind) => kind,
            None => self.add_kind(mapped, grows)?,
        };
        let max_mana = max_mana.unwrap_or(f64::INFINITY);
        Ok(Entrant { kind, stats, max_hp, hp_share: 1.0, resource: [mana.min(max_mana), max_mana] })
    }

    fn add_kind(&mut self, mapped: MappedRow, grows: bool) -> Outcome<usize> {
        self.check_variables_against(&mapped)?;
        let (listeners, actions) = (self.listeners_of(&mapped)?, self.read_actions(&mapped)?);
        // A trigger may have it use any skill of the table.
        let any_skill = self.rows_of("skills")?.into_iter().take(usize::from(grows));
        let is_leveled = self.levels.iter().any(Option::is_some)
            || any_skill.map(|row| self.setup.needs_level(row)).collect::<Outcome<Vec<_>>>()?.contains(&true);
        let kind = Kind {
            is_leveled,
            index: self.kinds.len(),
            listeners,
            numbers: [f64::NAN; UnitNumber::COUNT].map(Cell::new),
            counts: Default::default(),
            hit: Binding::default(),
            target_score: Binding::default(),
            upkeep: Binding::default(),
            between_waves: Binding::default(),
            pulses: vec![Binding::default(); self.effects.len()],
            cards: OnceCell::new(),
            simple_skills: Default::default(),
            actions,
            start_effects: self.effects_of(&mapped, &role::START_EFFECTS)?,
            is_out_of_reach: mapped.truth(self.setup.project, &role::OUT_OF_REACH)?,
            mapped,
            grows,
        };
        self.kinds.push(kind.into());
        Ok(self.kinds.len() - 1)
    }
}
