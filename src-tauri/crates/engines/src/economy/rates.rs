//! Works out the rates and the caps that follow from what a player owns.

use prumo_formula::Error;
use prumo_sim::Outcome;

use super::game::Term;
use super::player::Player;

/// How many times something counts.
#[derive(Clone, Copy)]
pub(super) enum Holder {
    Once,
    /// As many times as the number in this slot.
    Count(usize),
    /// Once, while the building's level in this slot is that one.
    Level(usize, f64),
}

impl Holder {
    #[inline(always)]
    fn times(self, values: &[f64]) -> f64 {
        match self {
            Self::Once => 1.0,
            Self::Count(slot) => values[slot],
            Self::Level(slot, level) => f64::from(values[slot] == level),
        }
    }

    fn slot(self) -> Option<usize> {
        if let Self::Count(slot) | Self::Level(slot, _) = self { Some(slot) } else { None }
    }
}

/// A part of a stock's rate, or of its cap.
pub(super) struct Source {
    pub stock: usize,
    /// `None` for a stock's own rate.
    pub action: Option<usize>,
    pub holder: Holder,
    pub amount: Term,
    pub cycle: Option<Term>,
    pub boosts: Vec<(Holder, Term)>,
}

impl Source {
    pub fn own(stock: usize, amount: Term) -> Self {
        Self { stock, action: None, holder: Holder::Once, amount, cycle: None, boosts: Vec::new() }
    }

    fn terms(&self) -> impl Iterator<Item = Term> {
        self.boosts.iter().map(|it| it.1).chain([self.amount]).chain(self.cycle)
    }
}

/// Which sources what can change. It grows as formulas are seen to read more.
#[derive(Default)]
pub(super) struct Dependencies {
    revision: Option<u64>,
    /// By action.
    pub sources: Vec<Vec<usize>>,
    /// A rate reads a stock or the hour, so it can change between events.
    pub drifts: bool,
}

impl Player<'_> {
    /// For each second.
    #[inline]
    pub fn rate_of(&mut self, source: &Source) -> Outcome<f64> {
        let (formulas, values) = (&mut self.formulas, &self.values);
        let times = source.holder.times(values);
        if times == 0.0 {
            return Ok(0.0);
        }
        let seconds = source.cycle.map_or(Ok(self.game.rate_unit), |it| formulas.number(it, values))?;
        let mut rate = times * formulas.number(source.amount, values)? / seconds;
        // A boost to production leaves upkeep as it is.
        for &(holder, factor) in if rate > 0.0 { source.boosts.as_slice() } else { &[] } {
            rate *= match holder.times(values) {
                0.0 => continue,
                1.0 => formulas.number(factor, values)?,
                times => libm::pow(formulas.number(factor, values)?, times),
            };
        }
        Ok(rate)
    }

    pub fn work_out_rates(&mut self) -> Outcome<()> {
        let game = self.game;
        for (at, source) in game.sources.iter().enumerate() {
            self.source_rates[at] = self.rate_of(source)?;
        }
        self.add_up_rates()
    }

    /// From the sources' rates.
    pub fn add_up_rates(&mut self) -> Outcome<()> {
        let game = self.game;
        self.stocks.iter_mut().for_each(|it| it.flow = [0.0; 2]);
        for (source, rate) in game.sources.iter().zip(&self.source_rates) {
            self.stocks[source.stock].flow[usize::from(*rate < 0.0)] += rate.abs();
        }
        for (at, stock) in self.stocks.iter().enumerate() {
            self.values[game.rate(at)] = stock.net_rate() * game.rate_unit;
            if !self.values[game.rate(at)].is_finite() {
                return Err(overflow(&format!("the rate of {}", game.stock_label(at))));
            }
        }
        Ok(())
    }

    /// After anything has changed.
    pub fn refresh(&mut self) -> Outcome<()> {
        let game = self.game;
        self.work_out_rates()?;
        self.stocks.iter_mut().for_each(|it| it.cap = 0.0);
        for store in &game.stores {
            let times = store.holder.times(&self.values);
            if times != 0.0 {
                self.stocks[store.stock].cap += times * self.formulas.number(store.amount, &self.values)?;
            }
        }
        for (at, stock) in game.stocks.iter().enumerate() {
            let own = stock.cap.map_or(Ok(self.stocks[at].usual_cap), |it| self.number(it))?;
            self.stocks[at].cap += own;
            self.values[game.cap(at)] = self.stocks[at].cap.min(f64::MAX);
            self.stocks[at].allowance = [self.number(stock.allowance[0])?, self.number(stock.allowance[1])?];
        }
        for (at, &(_, slots)) in game.queues.iter().enumerate() {
            self.queues[at].slots = self.number(slots)?.floor();
        }
        Ok(())
    }

    pub fn update_dependencies(&mut self) {
        let (game, formulas) = (self.game, &self.formulas);
        if self.dependencies.revision == Some(formulas.reads_revision) {
            return;
        }
        let inputs = |source: &Source| -> Vec<usize> {
            let holders = source.boosts.iter().map(|it| it.0).chain([source.holder]).filter_map(Holder::slot);
            holders.chain(source.terms().flat_map(|it| formulas.reads(it).iter().copied())).collect()
        };
        let inputs: Vec<Vec<usize>> = game.sources.iter().map(inputs).collect();
        let is_stock = |slot: usize| (game.held(0)..game.rate(0)).contains(&slot);
        let sources = |(at, action): (usize, &super::actions::Action)| {
            let is_changed = |&slot: &usize| {
                slot == game.count(at)
                    || action.upgrade.is_some_and(|it| it.slot == slot)
                    || (is_stock(slot) && !action.rewards.is_empty())
            };
            (0..inputs.len()).filter(|source| inputs[*source].iter().any(is_changed)).collect()
        };
        let is_weighed = game.policy == super::game::Policy::Payback;
        self.dependencies = Dependencies {
            revision: Some(formulas.reads_revision),
            sources: game.actions.iter().enumerate().filter(|_| is_weighed).map(sources).collect(),
            drifts: inputs.iter().flatten().any(|&slot| slot == super::game::slot::HOURS || is_stock(slot)),
        };
    }
}

pub(super) fn overflow(what: &str) -> Error {
    Error::new(format!("Overflow: {what} passes 1.8e308, the largest number that Prumo can hold."))
}
