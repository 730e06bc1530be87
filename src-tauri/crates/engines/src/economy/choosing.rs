//! What a player does next: it rushes what it can, takes the best action, or saves up for it.

use std::ops::Range;

use prumo_formula::Error;
use prumo_sim::Outcome;

use super::actions::Action;
use super::game::{Policy, Term, slot};
use super::player::{Account, Player};
use super::rates::overflow;
use super::trace::Entry;

/// A cost is paid by an amount that falls short of it by no more than the noise of adding up.
const NEARLY: f64 = 1.0 - 1e-12;
/// Actions at one moment, after which one must be free.
const MOST_AT_ONCE: u32 = 200_000;
/// For a payback: the seconds that each unit takes of a stock that has no rate.
const NO_INCOME: f64 = 1e12;

pub(super) enum Decision {
    Acted,
    /// The seconds until something can be paid for, which may be infinite.
    Waits(f64),
}

pub(super) struct Candidate {
    pub action: usize,
    score: f64,
    /// Its places in `Player::amounts`.
    pub costs: Range<usize>,
}

/// Why an action cannot be started, whatever it costs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Bar {
    /// It is owned as often as it can be, or is not the building's next level.
    Owned,
    Needs,
    /// It runs already, or its queue is full.
    Busy,
    /// Until another day, week or month.
    Rationed,
    Condition,
}

impl Player<'_> {
    pub fn decide(&mut self) -> Outcome<Decision> {
        if self.rush()? {
            return Ok(Decision::Acted);
        }
        self.gather()?;
        self.saved.clear();
        self.saving = None;
        let mut soonest = f64::INFINITY;
        // The first of the best.
        while let Some(best) = (0..self.candidates.len()).reduce(|best, next| {
            if self.candidates[next].score > self.candidates[best].score { next } else { best }
        }) {
            let Candidate { action, costs, .. } = self.candidates.remove(best);
            let Some((stock, seconds)) = self.shortfall(costs.clone()) else {
                return self.start(action, costs).map(|()| Decision::Acted);
            };
            (soonest, self.saving) = (soonest.min(seconds), self.saving.or(Some((action, stock))));
            // It saves up, so nothing worse may spend these stocks.
            self.saved.extend(self.amounts[costs].iter().map(|it| it.0));
            let (amounts, saved) = (&self.amounts, &self.saved);
            self.candidates
                .retain(|it| !amounts[it.costs.clone()].iter().any(|cost| saved.contains(&cost.0)));
        }
        // Time must always move on, or rounding would hold it still.
        Ok(Decision::Waits(soonest.max(1e-9).max(2.0 * (self.time.next_up() - self.time))))
    }

    fn rush(&mut self) -> Outcome<bool> {
        let Some(rule) = self.game.rush else { return Ok(false) };
        for at in 0..self.timers.len() {
            self.values[slot::GIVEN] = self.timers[at].0 - self.time;
            self.amounts.clear();
            self.add_amounts(&[(Term::Formula(rule), self.game.only_stock())], 1.0)?;
            if self.shortfall(0..self.amounts.len()).is_none() {
                let action = self.stop_timer(at);
                self.note(|player| Entry::Rushes(action, player.amounts.clone()));
                self.pay(0..self.amounts.len(), Account::Rushing.of(self.game));
                return self.finish(action).map(|()| true);
            }
        }
        Ok(false)
    }

    #[inline]
    pub fn bar(&mut self, at: usize, action: &Action) -> Outcome<Option<Bar>> {
        let count = self.values[self.game.count(at)];
        if action.upgrade.is_some_and(|it| self.values[it.slot] != it.from) {
            return Ok(Some(Bar::Owned));
        }
        if let Some(limit) = action.limit
            && count >= self.number(limit)?
        {
            return Ok(Some(Bar::Owned));
        }
        if action.needs.iter().any(|&(slot, least)| self.values[slot] < least * NEARLY) {
            return Ok(Some(Bar::Needs));
        }
        if self.actions[at].is_running
            || action.queue.is_some_and(|it| self.queues[it].busy >= self.queues[it].slots)
        {
            return Ok(Some(Bar::Busy));
        }
        if let Some([daily, weekly]) = action.allowance {
            let allowance = [self.number(daily)?, self.number(weekly)?];
            if self.actions[at].usage.left(self.day, allowance) < 1.0 {
                return Ok(Some(Bar::Rationed));
            }
        }
        if let Some(condition) = action.condition
            && self.number(condition)? == 0.0
        {
            return Ok(Some(Bar::Condition));
        }
        let price = action.real_price.map_or(Ok(0.0), |it| self.number(it))?;
        Ok((price > 0.0 && !self.attendance.can_pay(self.day, price)).then_some(Bar::Rationed))
    }

    /// Appends an action's costs to `amounts`, and gives their places.
    #[inline]
    pub fn add_costs(&mut self, at: usize, action: &Action) -> Outcome<Range<usize>> {
        let (from, mut factor) = (self.amounts.len(), 1.0);
        if let Some(growth) = action.growth {
            let (growth, count) = (self.number(growth)?, self.values[self.game.count(at)]);
            let known = &mut self.actions[at].growth;
            if known[..2] != [growth, count] || known[2] == 0.0 {
                *known = [growth, count, libm::pow(if growth < 1.0 { 1.0 + growth } else { growth }, count)];
            }
            factor = known[2];
        }
        self.add_amounts(&action.costs, factor)?;
        match self.amounts[from..].iter().all(|it| it.1.is_finite()) {
            true => Ok(from..self.amounts.len()),
            false => Err(overflow(&format!("the cost of {}", self.game.action_label(at)))),
        }
    }

    /// The first of some costs that is more than the stock can hold, unless the player holds it all the same.
    #[inline]
    pub fn over_cap(&self, costs: Range<usize>) -> Option<(usize, f64)> {
        let is_over = |&(stock, amount): &(usize, f64)| {
            amount * NEARLY > self.stocks[stock].cap.max(self.values[self.game.held(stock)])
        };
        self.amounts[costs].iter().copied().find(is_over)
    }

    /// Lists the actions that could be started if they were paid for.
    fn gather(&mut self) -> Outcome<()> {
        let game = self.game;
        self.candidates.clear();
        self.amounts.clear();
        self.locked.clear();
        self.update_dependencies();
        for (at, action) in game.actions.iter().enumerate() {
            if let Some(bar) = self.bar(at, action)? {
                self.locked.extend((bar == Bar::Condition).then_some(at));
                continue;
            }
            let costs = self.add_costs(at, action)?;
            if self.over_cap(costs.clone()).is_some() {
                continue;
            }
            let worth =
                || self.amounts[costs.clone()].iter().map(|it| it.1 * game.stocks[it.0].worth).sum::<f64>();
            let score = match (action.score, game.policy) {
                (Some(score), _) => self.number(score)?,
                (None, Policy::Listed) => 0.0,
                (None, Policy::Cheapest) => -worth(),
                (None, Policy::Payback) => -self.payback(at, worth(), costs.clone())?,
            };
            self.candidates.push(Candidate { action: at, score, costs });
        }
        Ok(())
    }

    /// The seconds until it could be paid for, and those in which it would then earn its cost back.
    #[inline]
    fn payback(&mut self, at: usize, cost: f64, costs: Range<usize>) -> Outcome<f64> {
        if cost == 0.0 {
            return Ok(0.0);
        }
        let wait = |&(stock, amount): &(usize, f64)| {
            let (lacking, rate) =
                (amount - self.values[self.game.held(stock)], self.stocks[stock].net_rate());
            lacking.max(0.0) * if rate > 0.0 { rate.recip() } else { NO_INCOME }
        };
        let wait = self.amounts[costs].iter().map(wait).fold(0.0, f64::max);
        self.formulas.is_weighing = true;
        let gain = self.gain_from(at);
        self.formulas.is_weighing = false;
        Ok(match gain? {
            gain if gain > 0.0 => wait + cost / gain,
            _ => f64::INFINITY,
        })
    }

    /// What the rates would rise by, weighed by their stocks' worth, if an action were done.
    #[inline]
    fn gain_from(&mut self, at: usize) -> Outcome<f64> {
        let (game, action, from) = (self.game, &self.game.actions[at], self.amounts.len());
        if self.dependencies.sources[at].is_empty() {
            return Ok(0.0);
        }
        self.add_amounts(&action.rewards, 1.0)?;
        // From here on `amounts` holds slots with their other numbers, which are swapped in and out.
        for reward in from..self.amounts.len() {
            let (stock, amount) = self.amounts[reward];
            self.amounts[reward] = (game.held(stock), (self.values[game.held(stock)] + amount).max(0.0));
        }
        self.amounts.push((game.count(at), self.values[game.count(at)] + 1.0));
        self.amounts.extend(action.upgrade.map(|it| (it.slot, it.to)));
        let swap = |this: &mut Self| {
            this.amounts[from..].iter_mut().for_each(|it| std::mem::swap(&mut this.values[it.0], &mut it.1))
        };
        swap(self);
        let mut gain = 0.0;
        for place in 0..self.dependencies.sources[at].len() {
            let source = self.dependencies.sources[at][place];
            let rise = self.rate_of(&game.sources[source])? - self.source_rates[source];
            gain += rise * game.stocks[game.sources[source].stock].worth;
        }
        swap(self);
        self.amounts.truncate(from);
        Ok(gain)
    }

    /// The stock that it will lack longest, and for how many seconds at its rate. `None` if it can pay.
    #[inline]
    pub fn shortfall(&self, costs: Range<usize>) -> Option<(usize, f64)> {
        let lacking = self.amounts[costs].iter().filter_map(|&(stock, amount)| {
            let (held, rate) = (self.values[self.game.held(stock)], self.stocks[stock].net_rate());
            let comes = rate > 0.0 && self.allowance(stock) > 0.0;
            (held < amount * NEARLY)
                .then(|| (stock, if comes { (amount - held) / rate } else { f64::INFINITY }))
        });
        lacking.reduce(|most, next| if next.1 > most.1 { next } else { most })
    }

    fn pay(&mut self, costs: Range<usize>, account: usize) {
        costs.for_each(|at| self.take(self.amounts[at].0, self.amounts[at].1, account));
    }

    fn start(&mut self, at: usize, costs: Range<usize>) -> Outcome<()> {
        let action = &self.game.actions[at];
        let price = action.real_price.map_or(Ok(0.0), |it| self.number(it))?;
        let seconds = action.duration.map_or(Ok(0.0), |it| self.number(it))?;
        self.end_wait(Some(at));
        self.at_once += 1;
        if self.at_once > MOST_AT_ONCE {
            return Err(self.endless(at));
        }
        self.note(|player| Entry::Starts {
            action: at,
            costs: player.amounts[costs.clone()].to_vec(),
            price,
            seconds,
        });
        self.pay(costs, action.account);
        self.attendance.pay(self.day, price);
        self.actions[at].usage.add(self.day, 1.0);
        let end = self.time + seconds;
        if end == self.time {
            return self.finish(at);
        }
        self.timers.insert(self.timers.partition_point(|it| it.0 <= end), (end, at));
        self.actions[at].is_running = true;
        action.queue.iter().for_each(|queue| self.queues[*queue].busy += 1.0);
        self.settle()
    }

    #[cold]
    fn endless(&self, at: usize) -> Error {
        let place = self.game.mapped[self.game.actions[at].row_index].path(self.game.project);
        Error::new(format!(
            "{place} is done over 200,000 times at one moment. Give it a cost that runs out or grows, a duration, or a limit."
        ))
    }
}
