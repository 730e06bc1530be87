//! All that a journey reads of the project's rows, once for every player.

use std::collections::HashMap;

use arcstr::ArcStr;
use prumo_formula::{Handle, Program, Row, Stream, Value, World, name};
use prumo_model::Project;
use prumo_model::engine::Role;
use prumo_sim::{Growth, MappedRow, Outcome, Setup};

use super::calendar::{Event, Habits};
use super::loot::DropTable;
use super::offers::{Offer, Recruit, Talent};
use super::rules::is_own_step;
use super::zones::{Enemy, Zone};
use crate::journey::declaration::role;
use crate::place_in;
use crate::population::{Schedule, label_of};

/// A currency, a material or an item.
pub(super) struct Good {
    pub row_index: usize,
    /// The slot that it is worn in, if it is gear.
    pub slot: Option<usize>,
    pub min_level: f64,
    pub start: f64,
}

pub(super) struct Game<'a> {
    pub setup: Setup<'a>,
    pub project: &'a Project,
    pub mapped: Vec<MappedRow>,
    places: HashMap<Row, usize>,
    pub persona: Option<usize>,
    pub schedule: Schedule,
    pub habits: Habits,
    pub events: Vec<Event>,
    pub first_level: usize,
    pub last_level: usize,
    /// The currencies come first.
    pub goods: Vec<Good>,
    pub currencies: usize,
    currency_table: Option<Handle>,
    pub slots: Vec<String>,
    /// What a piece can be, counted from 1. Rules may find more.
    pub rarities: Vec<Value>,
    pub drop_tables: Vec<DropTable>,
    pub zones: Vec<Zone>,
    pub enemies: Vec<Enemy>,
    pub offers: Vec<Offer>,
    /// The names of the tables that offers come from, under which the ledger lists what they cost.
    pub shops: Vec<String>,
    pub talents: Vec<Talent>,
    pub recruits: Vec<Recruit>,
    pub milestones: Vec<usize>,
    /// The engine's own sources of chance, by name.
    pub streams: Vec<Stream>,
    pub upgrade_stream: usize,
    pub skilled: Option<&'a Program>,
    pub errands_every: u32,
    pub patience: u32,
    pub give_up_seconds: f64,
    /// The hours of play for which a player will save up.
    pub saving_hours: Option<f64>,
    /// The game goes on after the horizon.
    pub cuts_short: bool,
}

impl<'a> Game<'a> {
    pub fn read(setup: Setup<'a>, persona: Option<Row>) -> Outcome<Self> {
        let project = setup.project;
        let curve_end = crate::journey::xp_curve(&setup)
            .and_then(|id| project.content().curve(id))
            .map(|it| it.end_level.min(10_000));
        let last_level = setup.optional("last_level")?.unwrap_or(curve_end.unwrap_or(50).into()) as usize;
        let first_level = setup.number("start_level")? as usize;
        if first_level > last_level {
            return Err(setup.fault_in("start_level", format!("This is past the last level, {last_level}.")));
        }
        let mapped = persona.map(|row| setup.map_row(row, &Growth::default(), None)).transpose()?;
        let mut game = Self {
            setup,
            project,
            mapped: Vec::new(),
            places: HashMap::new(),
            persona: None,
            schedule: Schedule::read(&setup, mapped.as_ref(), [60.0, 0.1], setup.number("horizon")? as u32)?,
            habits: Habits::default(),
            events: Vec::new(),
            first_level,
            last_level,
            goods: Vec::new(),
            currencies: 0,
            currency_table: setup.table("currencies")?,
            slots: Vec::new(),
            rarities: Vec::new(),
            drop_tables: Vec::new(),
            zones: Vec::new(),
            enemies: Vec::new(),
            offers: Vec::new(),
            shops: Vec::new(),
            talents: Vec::new(),
            recruits: Vec::new(),
            milestones: Vec::new(),
            streams: vec![Stream::default().named("upgrade")],
            upgrade_stream: 0,
            skilled: setup.rule("skilled")?,
            errands_every: setup.number("errands_every")? as u32,
            patience: setup.number("patience")? as u32,
            give_up_seconds: setup.number("give_up_hours")? * 3600.0,
            cuts_short: setup.cuts_short("at_horizon"),
            saving_hours: setup.optional("saving_hours")?,
        };
        game.read_currencies()?;
        game.persona = persona.map(|row| game.add_row(row)).transpose()?;
        game.read_calendar()?;
        game.read_zones()?;
        game.read_offers()?;
        game.read_heroes()?;
        game.milestones = game.listed("milestones")?;
        Ok(game)
    }

    fn read_currencies(&mut self) -> Outcome<()> {
        let Some(table) = self.currency_table else { return Ok(()) };
        self.project.rows(table).iter().try_for_each(|&slot| self.good(Row { table, slot }).map(drop))?;
        let names: Vec<&str> =
            self.goods.iter().map(|good| self.mapped[good.row_index].name.as_str()).collect();
        if let Some(taken) = names.iter().find(|it| is_own_step(it)) {
            let cause =
                format!("A currency cannot be called {taken}, as the rules have a step of that name.");
            return Err(self.setup.fault_in("currencies", cause));
        }
        self.currencies = names.len();
        Ok(())
    }

    pub fn add_row(&mut self, row: Row) -> Outcome<usize> {
        if let Some(known) = self.places.get(&row) {
            return Ok(*known);
        }
        self.mapped.push(self.setup.map_row(row, &Growth::default(), None)?);
        self.places.insert(row, self.mapped.len() - 1);
        Ok(self.mapped.len() - 1)
    }

    /// The indexes in `mapped` of the rows that a setting lists.
    pub fn listed(&mut self, setting: &str) -> Outcome<Vec<usize>> {
        let rows = self.setup.listed(setting)?;
        rows.into_iter().map(|row| self.add_row(row)).collect()
    }

    pub fn good(&mut self, row: Row) -> Outcome<usize> {
        let row_index = self.add_row(row)?;
        if let Some(known) = self.goods.iter().position(|good| good.row_index == row_index) {
            return Ok(known);
        }
        let slot =
            self.mapped[row_index].role(self.project, &role::SLOT)?.map(|slot| slot.words(self.project));
        let slot = slot.map(|slot| {
            self.slots
                .iter()
                .position(|it| name::same(it, &slot))
                .unwrap_or_else(|| place_in(&mut self.slots, slot))
        });
        let min_level = if slot.is_some() { self.number(row_index, &role::MIN_LEVEL, 0.0)? } else { 0.0 };
        let is_currency = Some(row.table) == self.currency_table;
        let start = if is_currency { self.number(row_index, &role::START, 0.0)? } else { 0.0 };
        self.goods.push(Good { row_index, slot, min_level, start });
        Ok(self.goods.len() - 1)
    }

    /// A role that is 0 or more.
    pub fn number(&self, row_index: usize, role: &Role, otherwise: f64) -> Outcome<f64> {
        Ok(self.mapped[row_index].number(self.project, role, 0.0)?.unwrap_or(otherwise))
    }

    /// A role that counts something, from 1 up.
    pub fn count(&self, row_index: usize, role: &Role, most: f64) -> Outcome<usize> {
        let count = self.number(row_index, role, 1.0)?;
        if count.fract() != 0.0 || !(1.0..=most).contains(&count) {
            return Err(self.mapped[row_index].fault(
                self.project,
                role,
                format!("Expected a whole number from 1 to {most}."),
            ));
        }
        Ok(count as usize)
    }

    pub fn has(&self, row_index: usize, role: &Role) -> bool {
        self.mapped[row_index].name_for(self.project, role).is_some()
    }

    pub fn rows(&self, row_index: usize, role: &Role) -> Outcome<Vec<Row>> {
        self.mapped[row_index].rows(
            &self.setup,
            role,
            Some(("currencies", self.currency_table)).filter(|_| std::ptr::eq(role, &role::CURRENCY)),
        )
    }

    /// The row in the first of these roles that is not blank.
    pub fn row_in(&self, row_index: usize, roles: &[&Role]) -> Outcome<Option<Row>> {
        roles
            .iter()
            .find_map(|role| self.rows(row_index, role).map(|rows| rows.first().copied()).transpose())
            .transpose()
    }

    /// A stream that follows a row, wherever it stands in its table.
    pub fn stream(&mut self, purpose: &str, row_index: usize) -> usize {
        let stream =
            Stream::default().named(purpose).keyed(0).named(&self.mapped[row_index].path(self.project));
        place_in(&mut self.streams, stream)
    }

    pub fn key(&self, row_index: usize) -> &ArcStr {
        &self.mapped[row_index].name
    }

    pub fn label(&self, row_index: usize) -> String {
        label_of(&self.mapped[row_index], self.project)
    }

    pub fn find(&self, mut rows: impl Iterator<Item = usize>, wanted: &str) -> Option<usize> {
        rows.position(|it| name::same(self.key(it), wanted))
    }
}
