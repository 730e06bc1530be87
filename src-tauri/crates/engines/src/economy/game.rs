//! All that an economy reads of the project's rows, once for every player.

use std::sync::{Arc, OnceLock};

use arcstr::ArcStr;
use prumo_formula::{Row, Spot, Value, name};
use prumo_model::Project;
use prumo_model::engine::Role;
use prumo_sim::{Growth, MappedRow, Outcome, Setup};

use super::actions::{Action, Building};
use super::declaration::{MOST_DAYS, role};
use super::formulas::Purpose;
use super::rates::Source;
use super::results::Legend;
use super::{DAY, HOUR};
use crate::population::{Population, Schedule, label_of};

/// Each decision looks at every action, and the ledger has a cell for each action and stock.
const MOST_STOCKS: usize = 1000;
const MOST_ACTIONS: usize = 10_000;

/// The places of a player's first numbers. Its stocks' and its counts follow.
pub(super) mod slot {
    pub const HOURS: usize = 0;
    pub const DAY: usize = 1;
    pub const VISITS: usize = 2;
    /// A rule's own input.
    pub const GIVEN: usize = 3;
    pub const FIRST_STOCK: usize = 4;
}

/// What a row gives for a role.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Term {
    Fixed(f64),
    /// A place among [`Game::formulas`].
    Formula(usize),
}

/// Where a formula stands.
pub(super) struct FormulaHome {
    /// The row's index, the role and the cell; or else it is the scenario's rule of this name.
    pub cell: Result<(usize, &'static Role, Spot), &'static str>,
    pub purpose: Purpose,
    /// The slot that its input `owned` reads.
    pub owned: usize,
}

pub(super) struct Stock {
    pub row_index: usize,
    pub start: Term,
    pub cap: Option<Term>,
    /// For a day, and for a week.
    pub allowance: [Term; 2],
    pub resets_every: Option<u32>,
    pub worth: f64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Policy {
    Listed,
    Cheapest,
    Payback,
}

pub(super) struct Game<'a> {
    pub setup: Setup<'a>,
    pub project: &'a Project,
    pub mapped: Vec<MappedRow>,
    pub formulas: Vec<FormulaHome>,
    pub stocks: Vec<Stock>,
    pub actions: Vec<Action>,
    pub buildings: Vec<Building>,
    /// What makes stocks grow, and what adds to their caps.
    pub sources: Vec<Source>,
    pub stores: Vec<Source>,
    /// Each is a row's index, with its slots or its condition.
    pub queues: Vec<(usize, Term)>,
    pub milestones: Vec<(usize, Term)>,
    pub visit_reward: Option<usize>,
    pub rush: Option<usize>,
    pub policy: Policy,
    /// The seconds that rates are given for.
    pub rate_unit: f64,
    pub population: Population,
    /// By persona.
    pub schedules: Vec<Schedule>,
    /// The scenario says how many days there are.
    pub has_horizon: bool,
    /// Something changes at midnight, which is then an event.
    pub has_days: bool,
    /// A formula reads the hour, and may so come back to a value between two events.
    pub reads_hours: bool,
    pub reads_visits: bool,
    pub legend: OnceLock<Arc<Legend>>,
}

impl<'a> Game<'a> {
    pub fn read(setup: Setup<'a>) -> Outcome<Self> {
        let (population, horizon) = (Population::read(&setup)?, setup.optional("horizon")?);
        let days = horizon.map_or(MOST_DAYS, |it| it as u32);
        let schedule =
            |persona: &Option<MappedRow>| Schedule::read(&setup, persona.as_ref(), [1440.0, 0.0], days);
        let reach = setup.project.reach(setup.scenario);
        let mut game = Self {
            setup,
            project: setup.project,
            mapped: Vec::new(),
            formulas: Vec::new(),
            stocks: Vec::new(),
            actions: Vec::new(),
            buildings: Vec::new(),
            sources: Vec::new(),
            stores: Vec::new(),
            queues: Vec::new(),
            milestones: Vec::new(),
            visit_reward: None,
            rush: None,
            policy: match setup.text("policy").as_str() {
                "cheapest" => Policy::Cheapest,
                "payback" => Policy::Payback,
                _ => Policy::Listed,
            },
            rate_unit: match setup.text("rates_per").as_str() {
                "minute" => 60.0,
                "hour" => HOUR,
                "day" => DAY,
                _ => 1.0,
            },
            schedules: population.personas.iter().map(schedule).collect::<Outcome<_>>()?,
            population,
            has_horizon: horizon.is_some(),
            has_days: reach.reads_member("day", &|_| true),
            legend: OnceLock::new(),
            reads_visits: reach.reads_member("visits", &|_| true),
            reads_hours: reach.reads_member("hours", &|_| true),
        };
        game.read_stocks()?;
        for row_index in game.listed("queues", MOST_STOCKS)? {
            let slots = game.term(row_index, &role::SLOTS, Purpose::Number, slot::GIVEN)?;
            game.queues.push((row_index, slots.unwrap_or(Term::Fixed(1.0))));
        }
        let actions = game.listed("actions", MOST_ACTIONS)?;
        game.read_actions(&actions)?;
        for row_index in game.listed("milestones", MOST_STOCKS)? {
            let lacking = |game: &Self| game.fault(row_index, &role::WHEN, "A milestone needs a condition.");
            let condition = game.term(row_index, &role::WHEN, Purpose::Condition, slot::GIVEN)?;
            game.milestones.push((row_index, condition.ok_or_else(|| lacking(&game))?));
        }
        if game.milestones.is_empty() && !game.has_horizon {
            return Err(setup.fault_in(
                "milestones",
                "Give players a milestone to reach, or a number of days to follow.",
            ));
        }
        game.visit_reward = game.rule("visit_reward", Purpose::Reward)?;
        game.rush = game.rule("rush", Purpose::Cost)?;
        Ok(game)
    }

    fn read_stocks(&mut self) -> Outcome<()> {
        let rows = self.listed("stocks", MOST_STOCKS)?;
        if rows.is_empty() {
            return Err(self
                .setup
                .fault_in("stocks", "This must name a table with a row for each currency or resource."));
        }
        for (at, row_index) in rows.into_iter().enumerate() {
            let held = slot::FIRST_STOCK + at;
            let days =
                self.mapped[row_index].number(self.project, &role::RESETS_EVERY, 0.0)?.filter(|it| *it > 0.0);
            if days.is_some_and(|it| it.fract() != 0.0) {
                return Err(self.fault(row_index, &role::RESETS_EVERY, "Expected a whole number of days."));
            }
            let stock = Stock {
                row_index,
                start: self.term(row_index, &role::START, Purpose::Number, held)?.unwrap_or(Term::Fixed(0.0)),
                cap: self.term(row_index, &role::CAP, Purpose::Cap, held)?,
                allowance: self.allowance(row_index, [&role::DAILY_CAP, &role::WEEKLY_CAP], held)?,
                resets_every: days.map(|it| it as u32),
                worth: self.mapped[row_index].number(self.project, &role::WORTH, 0.0)?.unwrap_or(1.0),
            };
            self.has_days |= stock.resets_every.is_some();
            let rate = self.term(row_index, &role::RATE, Purpose::Rate, held)?;
            self.sources.extend(rate.filter(|it| *it != Term::Fixed(0.0)).map(|rate| Source::own(at, rate)));
            self.stocks.push(stock);
        }
        Ok(())
    }

    pub fn allowance(
        &mut self,
        row_index: usize,
        roles: [&'static Role; 2],
        owned: usize,
    ) -> Outcome<[Term; 2]> {
        let mut terms = [Term::Fixed(f64::INFINITY); 2];
        for (term, role) in terms.iter_mut().zip(roles) {
            if let Some(given) = self.term(row_index, role, Purpose::Number, owned)? {
                (*term, self.has_days) = (given, true);
            }
        }
        Ok(terms)
    }

    /// The indexes in `mapped` of the rows that a setting lists.
    fn listed(&mut self, setting: &str, most: usize) -> Outcome<Vec<usize>> {
        let rows = self.setup.listed(setting)?;
        if rows.len() > most {
            return Err(self
                .setup
                .fault_in(setting, format!("There can be at most {}.", prumo_words::grouped(most))));
        }
        let (first, mut seen) = (self.mapped.len(), std::collections::HashSet::<Row>::new());
        for row in rows.into_iter().filter(|row| seen.insert(*row)) {
            self.mapped.push(self.setup.map_row(row, &Growth::default(), None)?);
        }
        Ok((first..self.mapped.len()).collect())
    }

    fn rule(&mut self, setting: &'static str, purpose: Purpose) -> Outcome<Option<usize>> {
        let is_given = self.setup.rule(setting)?.is_some();
        self.formulas.extend(is_given.then_some(FormulaHome {
            cell: Err(setting),
            purpose,
            owned: slot::GIVEN,
        }));
        Ok(is_given.then(|| self.formulas.len() - 1))
    }

    /// `None` if the role is blank.
    pub fn term(
        &mut self,
        row_index: usize,
        role: &'static Role,
        purpose: Purpose,
        owned: usize,
    ) -> Outcome<Option<Term>> {
        let value = self.mapped[row_index].role(self.project, role)?;
        value.map(|value| self.term_of(value, (row_index, role), purpose, owned)).transpose()
    }

    pub fn term_of(
        &mut self,
        value: Value,
        (row_index, role): (usize, &'static Role),
        purpose: Purpose,
        owned: usize,
    ) -> Outcome<Term> {
        match (value, purpose) {
            (Value::Formula(cell), _) => {
                self.formulas.push(FormulaHome { cell: Ok((row_index, role, cell)), purpose, owned });
                Ok(Term::Formula(self.formulas.len() - 1))
            }
            (Value::Boolean(truth), Purpose::Condition) => Ok(Term::Fixed(truth.into())),
            (Value::Number(number), _) if purpose != Purpose::Condition && purpose.allows(number) => {
                Ok(Term::Fixed(number))
            }
            (other, _) => Err(self.fault(
                row_index,
                role,
                format!("Expected {}, but found {}.", purpose.wanted(), other.words(self.project)),
            )),
        }
    }

    pub fn fault(
        &self,
        row_index: usize,
        role: &Role,
        cause: impl std::fmt::Display,
    ) -> prumo_formula::Error {
        self.mapped[row_index].fault(self.project, role, cause)
    }

    pub fn key(&self, row_index: usize) -> &ArcStr {
        &self.mapped[row_index].name
    }

    pub fn label(&self, row_index: usize) -> String {
        label_of(&self.mapped[row_index], self.project)
    }

    pub fn stock_label(&self, stock: usize) -> String {
        self.label(self.stocks[stock].row_index)
    }

    /// The stock that an amount is in without being told.
    pub fn only_stock(&self) -> Option<usize> {
        (self.stocks.len() == 1).then_some(0)
    }

    pub fn stock_named(&self, wanted: &str) -> Option<usize> {
        self.stocks.iter().position(|it| name::same(self.key(it.row_index), wanted))
    }

    #[inline]
    pub fn held(&self, stock: usize) -> usize {
        slot::FIRST_STOCK + stock
    }

    #[inline]
    pub fn earned(&self, stock: usize) -> usize {
        self.held(stock) + self.stocks.len()
    }

    #[inline]
    pub fn rate(&self, stock: usize) -> usize {
        self.held(stock) + 2 * self.stocks.len()
    }

    #[inline]
    pub fn cap(&self, stock: usize) -> usize {
        self.held(stock) + 3 * self.stocks.len()
    }

    /// The slot of an action's count. The buildings' levels follow the last action's.
    #[inline]
    pub fn count(&self, action: usize) -> usize {
        self.held(action) + 4 * self.stocks.len()
    }
}
