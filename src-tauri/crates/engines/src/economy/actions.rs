//! Reads what players can do, and the buildings of which actions are levels.

use prumo_formula::{Value, name, number_text};
use prumo_model::engine::Role;
use prumo_sim::{Outcome, did_you_mean};

use super::declaration::role::{self, Amount};
use super::formulas::Purpose;
use super::game::{Game, Term};
use super::rates::{Holder, Source};

/// An amount, with the stock that its plain number is in.
pub(super) type Part = (Term, Option<usize>);

pub(super) struct Action {
    pub row_index: usize,
    pub costs: Vec<Part>,
    pub growth: Option<Term>,
    pub real_price: Option<Term>,
    pub rewards: Vec<Part>,
    pub condition: Option<Term>,
    /// Slots, each with the least that it must be.
    pub needs: Vec<(usize, f64)>,
    pub limit: Option<Term>,
    /// For a day, and for a week.
    pub allowance: Option<[Term; 2]>,
    pub score: Option<Term>,
    pub duration: Option<Term>,
    pub queue: Option<usize>,
    pub resets: Vec<Thing>,
    pub start: f64,
    pub upgrade: Option<Upgrade>,
    /// Where the ledger counts it: a building's levels are all under its first.
    pub account: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Upgrade {
    pub building: usize,
    /// The slot of the building's level.
    pub slot: usize,
    pub from: f64,
    pub to: f64,
}

pub(super) struct Building {
    pub key: String,
    pub label: String,
    pub slot: usize,
    pub start: f64,
}

/// What a cell can name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Thing {
    Stock(usize),
    Action(usize),
    Building(usize),
}

impl Action {
    pub fn holder(&self, count: usize) -> Holder {
        self.upgrade.map_or(Holder::Count(count), |it| Holder::Level(it.slot, it.to))
    }
}

impl Game<'_> {
    pub fn read_actions(&mut self, rows: &[usize]) -> Outcome<()> {
        let upgrades = self.read_buildings(rows)?;
        for (at, &row_index) in rows.iter().enumerate() {
            let upgrade = upgrades[at];
            let first_level =
                upgrades.iter().position(|it| it.zip(upgrade).is_some_and(|(a, b)| a.building == b.building));
            let action = self.read_action(row_index, upgrade, first_level.unwrap_or(at))?;
            self.actions.push(action);
        }
        // These name other actions, which must all be there.
        for (at, &row_index) in rows.iter().enumerate() {
            let level = self.mapped[row_index].number(self.project, &role::NEEDS_LEVEL, 0.0)?;
            let needs = self.things_in(row_index, &role::NEEDS)?;
            if needs.is_empty()
                && level > Some(0.0)
                && self.mapped[row_index].name_for(self.project, &role::NEEDS).is_none()
            {
                return Err(self.fault(
                    row_index,
                    &role::NEEDS_LEVEL,
                    "Under Set-up, connect what it needs this level of.",
                ));
            }
            self.actions[at].needs =
                needs.into_iter().map(|it| (self.slot_of(it), level.unwrap_or(1.0))).collect();
            self.actions[at].resets = self.things_in(row_index, &role::RESETS)?;
            self.read_boost(at)?;
        }
        Ok(())
    }

    fn read_action(&mut self, row_index: usize, upgrade: Option<Upgrade>, account: usize) -> Outcome<Action> {
        let (at, count) = (self.actions.len(), self.count(self.actions.len()));
        let owned = upgrade.map_or(count, |it| it.slot);
        let allowance = self.allowance(row_index, [&role::DAILY_LIMIT, &role::WEEKLY_LIMIT], owned)?;
        let queue = self.mapped[row_index].role(self.project, &role::QUEUE)?.map(|it| it.words(self.project));
        let queue_named = |wanted: String| {
            let keys = self.queues.iter().map(|it| self.key(it.0));
            keys.clone().position(|it| name::same(it, &wanted)).ok_or_else(|| {
                let cause =
                    format!("The table of queues has no row {wanted}.{}", did_you_mean(&wanted, keys));
                self.fault(row_index, &role::QUEUE, cause)
            })
        };
        let action = Action {
            row_index,
            queue: queue.filter(|it| !it.is_empty()).map(queue_named).transpose()?,
            costs: self.parts(row_index, role::COSTS, Purpose::Cost, owned)?,
            growth: self.term(row_index, &role::GROWTH, Purpose::Number, owned)?,
            real_price: self.term(row_index, &role::REAL_PRICE, Purpose::Number, owned)?,
            rewards: self.parts(row_index, role::REWARDS, Purpose::Reward, owned)?,
            condition: self.term(row_index, &role::CONDITION, Purpose::Condition, owned)?,
            needs: Vec::new(),
            limit: self.term(row_index, &role::LIMIT, Purpose::Number, owned)?,
            allowance: (allowance != [Term::Fixed(f64::INFINITY); 2]).then_some(allowance),
            score: self.term(row_index, &role::SCORE, Purpose::Score, owned)?,
            duration: self.term(row_index, &role::DURATION, Purpose::Duration, owned)?,
            resets: Vec::new(),
            start: self.start_of(row_index)?,
            upgrade,
            account,
        };
        self.has_days |= action.real_price.is_some();
        let cycle = self.term(row_index, &role::CYCLE, Purpose::Cycle, owned)?;
        for (amount, purpose) in [(role::PRODUCTS, Purpose::Rate), (role::STORES, Purpose::Cap)] {
            for (term, stock) in self.parts(row_index, amount, purpose, owned)? {
                let stock = stock.ok_or_else(|| self.stock_lacking(row_index, amount))?;
                let source =
                    Source { action: Some(at), holder: action.holder(count), ..Source::own(stock, term) };
                match purpose {
                    Purpose::Rate => self.sources.push(Source { cycle, ..source }),
                    _ => self.stores.push(source),
                }
            }
        }
        Ok(action)
    }

    fn start_of(&self, row_index: usize) -> Outcome<f64> {
        match self.mapped[row_index].role(self.project, &role::START)? {
            Some(Value::Boolean(truth)) => Ok(truth.into()),
            _ => Ok(self.mapped[row_index].number(self.project, &role::START, 0.0)?.unwrap_or(0.0)),
        }
    }

    /// The role's own amount, and then those that the mapping gives for single stocks.
    fn parts(
        &mut self,
        row_index: usize,
        amount: Amount,
        purpose: Purpose,
        owned: usize,
    ) -> Outcome<Vec<Part>> {
        let (role, stock_role, prefix) = amount;
        let named = match self.things_in(row_index, stock_role)?.as_slice() {
            [] => self.only_stock(),
            [Thing::Stock(stock)] => Some(*stock),
            _ => return Err(self.fault(row_index, stock_role, "Expected one row of the table of stocks.")),
        };
        let mut parts = Vec::from_iter(self.term(row_index, role, purpose, owned)?.map(|term| (term, named)));
        for stock in 0..self.stocks.len() {
            let (wanted, steps) = (
                format!("{prefix}{}", self.key(self.stocks[stock].row_index)),
                &self.mapped[row_index].steps,
            );
            let value = steps.iter().rev().find(|it| name::same(&it.0, &wanted)).map(|it| it.1.clone());
            if let Some(value) = value.filter(|it| !matches!(it, Value::Blank(_))) {
                parts.push((self.term_of(value, (row_index, role), purpose, owned)?, Some(stock)));
            }
        }
        parts.retain(|it| it.0 != Term::Fixed(0.0));
        match parts.first() {
            Some((Term::Fixed(_), None)) => Err(self.stock_lacking(row_index, amount)),
            _ => Ok(parts),
        }
    }

    pub fn stock_lacking(&self, row_index: usize, (role, stock_role, _): Amount) -> prumo_formula::Error {
        let cause = format!(
            "There are several stocks, and its {} does not say which this is in. Connect that under Set-up.",
            stock_role.names[0]
        );
        self.fault(row_index, role, cause)
    }

    /// By action: which building it raises, from which level to which.
    fn read_buildings(&mut self, rows: &[usize]) -> Outcome<Vec<Option<Upgrade>>> {
        let mut upgrades = Vec::new();
        for &row_index in rows {
            let Some(value) = self.mapped[row_index].role(self.project, &role::BUILDING)? else {
                upgrades.push(None);
                continue;
            };
            let level = self.mapped[row_index].number(self.project, &role::LEVEL, 0.0)?;
            let to = level
                .ok_or_else(|| self.fault(row_index, &role::LEVEL, "A building's row needs its level."))?;
            let key = value.words(self.project);
            let building = self
                .buildings
                .iter()
                .position(|it| name::same(&it.key, &key))
                .unwrap_or(self.buildings.len());
            let slot = self.count(rows.len() + building);
            if building == self.buildings.len() {
                let row = if let Value::Row(row) = value { self.project.row_of(row) } else { None };
                let label = row
                    .map_or_else(|| key.clone(), |it| prumo_present::naming::row_name(self.project, it.1.id));
                self.buildings.push(Building {
                    label: prumo_words::title(&label),
                    key,
                    slot,
                    start: f64::INFINITY,
                });
            }
            upgrades.push(Some(Upgrade { building, slot, from: to - 1.0, to }));
        }
        let mut order: Vec<(usize, Upgrade)> =
            upgrades.iter().enumerate().filter_map(|(at, it)| Some((at, (*it)?))).collect();
        order.sort_by(|a, b| a.1.building.cmp(&b.1.building).then(a.1.to.total_cmp(&b.1.to)));
        for levels in order.chunk_by(|a, b| a.1.building == b.1.building) {
            let (building, mut from) = (levels[0].1.building, levels[0].1.from);
            self.buildings[building].start = from;
            for &(at, upgrade) in levels {
                if upgrade.to == from {
                    let cause = format!(
                        "{} has the level {} twice.",
                        self.buildings[building].label,
                        number_text(from)
                    );
                    return Err(self.fault(rows[at], &role::LEVEL, cause));
                }
                if self.start_of(rows[at])? > 0.0 {
                    self.buildings[building].start = upgrade.to;
                }
                (upgrades[at], from) = (Some(Upgrade { from, ..upgrade }), upgrade.to);
            }
        }
        Ok(upgrades)
    }

    fn read_boost(&mut self, at: usize) -> Outcome<()> {
        let (action, count) = (&self.actions[at], self.count(at));
        let (row_index, holder, owned) =
            (action.row_index, action.holder(count), action.upgrade.map_or(count, |it| it.slot));
        let Some(factor) = self.term(row_index, &role::FACTOR, Purpose::Rate, owned)? else { return Ok(()) };
        let targets = self.things_in(row_index, &role::BOOSTS)?;
        for source in &mut self.sources {
            let building =
                source.action.and_then(|it| self.actions[it].upgrade).map(|it| Thing::Building(it.building));
            let own = [Some(Thing::Stock(source.stock)), source.action.map(Thing::Action), building];
            if targets.is_empty() || targets.iter().any(|it| own.contains(&Some(*it))) {
                source.boosts.push((holder, factor));
            }
        }
        Ok(())
    }

    pub fn slot_of(&self, thing: Thing) -> usize {
        match thing {
            Thing::Stock(stock) => self.held(stock),
            Thing::Action(action) => self.count(action),
            Thing::Building(building) => self.buildings[building].slot,
        }
    }

    /// The buildings and the actions, each with its key.
    pub fn counted(&self) -> impl Iterator<Item = (&str, Thing)> + Clone {
        let buildings =
            self.buildings.iter().enumerate().map(|(at, it)| (it.key.as_str(), Thing::Building(at)));
        buildings.chain(
            self.actions
                .iter()
                .enumerate()
                .map(|(at, it)| (self.key(it.row_index).as_str(), Thing::Action(at))),
        )
    }

    /// The row of an action's or a stock's.
    fn row_of(&self, thing: Thing) -> Option<prumo_formula::Row> {
        match thing {
            Thing::Stock(stock) => Some(self.mapped[self.stocks[stock].row_index].row),
            Thing::Action(action) => Some(self.mapped[self.actions[action].row_index].row),
            Thing::Building(_) => None,
        }
    }

    fn things_in(&self, row_index: usize, role: &Role) -> Outcome<Vec<Thing>> {
        let value = self.mapped[row_index].role(self.project, role)?;
        value
            .map_or(Ok(Vec::new()), |it| self.things(&it).map_err(|cause| self.fault(row_index, role, cause)))
    }

    fn things(&self, value: &Value) -> Result<Vec<Thing>, String> {
        let stocks = self
            .stocks
            .iter()
            .enumerate()
            .map(|(at, it)| (self.key(it.row_index).as_str(), Thing::Stock(at)));
        let all = stocks.chain(self.counted());
        let those = |test: &dyn Fn(&str, Thing) -> bool| -> Vec<Thing> {
            all.clone().filter(|it| test(it.0, it.1)).map(|it| it.1).collect()
        };
        let word = value.words(self.project);
        let exact = match value {
            Value::List(list) => {
                return Ok(list
                    .items()
                    .iter()
                    .map(|it| self.things(it))
                    .collect::<Result<Vec<_>, _>>()?
                    .concat());
            }
            Value::Blank(_) => return Ok(Vec::new()),
            Value::Text(text) if text.trim().is_empty() => return Ok(Vec::new()),
            Value::Row(row) => those(&|_, it| self.row_of(it) == Some(*row)),
            Value::Table(table) => those(&|_, it| self.row_of(it).is_some_and(|row| row.table == *table)),
            _ => Vec::new(),
        };
        let table_name =
            |it| self.row_of(it).map(|row| prumo_formula::Names::name_of(self.project, row.table));
        match those(&|key, _| name::same(key, word.trim())).as_slice() {
            _ if !exact.is_empty() => Ok(exact),
            [only] => Ok(vec![*only]),
            [_, _, ..] => {
                Err(format!("Several rows are called {word}. Make this column a reference to one table."))
            }
            [] if word.contains(',') => Ok(word
                .split(',')
                .map(|it| self.things(&Value::Text(it.trim().into())))
                .collect::<Result<Vec<_>, _>>()?
                .concat()),
            [] => Some(those(&|_, it| table_name(it).is_some_and(|table| name::same(&table, &word))))
                .filter(|it| !it.is_empty())
                .ok_or_else(|| {
                    format!(
                        "This economy has no stock, action or building {word}.{}",
                        did_you_mean(&word, all.clone().map(|it| it.0))
                    )
                }),
        }
    }

    /// A building's row is called by the building and its level.
    pub fn action_label(&self, action: usize) -> String {
        match self.actions[action].upgrade {
            Some(it) => format!("{} {}", self.buildings[it.building].label, number_text(it.to)),
            None => self.label(self.actions[action].row_index),
        }
    }
}
