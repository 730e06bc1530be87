//! The passing of time. Between two events every stock moves in a straight line, until it meets a cap or 0.

use prumo_sim::Outcome;

use super::actions::Thing;
use super::game::{Term, slot};
use super::player::{Account, Player};
use super::rates::overflow;
use super::{DAY, HOUR};

/// Rates that depend on stocks are followed in steps, over each of which none changes by more than this share.
const DRIFT: f64 = 0.01;
const SHORTEST_STEP: f64 = 1e-6;

/// What some seconds do to a stock.
struct Movement {
    held: f64,
    gained: f64,
    paid: f64,
}

impl Player<'_> {
    /// Goes on to a time, or to the next event before it. With `wakes`, an action's condition coming true is one too.
    pub fn wait(&mut self, until: f64, flows: bool, wakes: bool) -> Outcome<()> {
        let game = self.game;
        let midnight = if game.has_days { f64::from(self.day + 1) * DAY } else { f64::INFINITY };
        let mut end = until.min(midnight).min(self.timers.first().map_or(f64::INFINITY, |it| it.0));
        self.note_holdup();
        if !flows {
            self.source_rates.fill(0.0);
            self.stocks.iter_mut().for_each(|it| it.flow = [0.0; 2]);
        }
        if game.reads_hours || self.stocks.iter().any(|it| it.flow != [0.0; 2]) {
            end = self.flow(end, flows, wakes)?;
        }
        for queue in &mut self.queues {
            let slots = [(queue.slots - queue.busy).max(0.0), queue.slots.max(queue.busy)];
            queue.seconds = std::array::from_fn(|at| queue.seconds[at] + slots[at] * (end - self.time));
        }
        self.move_clock(end)?;
        while self.timers.first().is_some_and(|it| it.0 <= end) {
            let action = self.stop_timer(0);
            self.refresh()?;
            self.finish(action)?;
        }
        self.settle()?;
        self.count_event()
    }

    fn move_clock(&mut self, time: f64) -> Outcome<()> {
        let (game, before) = (self.game, self.day);
        self.at_once = if time > self.time { 0 } else { self.at_once };
        (self.time, self.day) = (time, (time / DAY) as u32);
        (self.values[slot::HOURS], self.values[slot::DAY]) = (time / HOUR, f64::from(self.day + 1));
        for (at, stock) in game.stocks.iter().enumerate() {
            let is_due = stock.resets_every.is_some_and(|days| self.day / days > before / days);
            // What is held at the end is not yet that of a day which is not followed.
            if is_due && self.day < self.schedule.horizon {
                self.reset(Thing::Stock(at), Account::Resets.of(game))?;
            }
        }
        Ok(())
    }

    /// Lets the stocks move until a time, and gives the time at which they stopped.
    fn flow(&mut self, end: f64, flows: bool, wakes: bool) -> Outcome<f64> {
        let (game, whole) = (self.game, end - self.time);
        self.before.clear();
        self.before.extend_from_slice(&self.values[..game.rate(0)]);
        let mut seconds = if game.reads_hours { whole.min(HOUR) } else { whole };
        let (mut fullest, mut room) = (0, f64::INFINITY);
        for (at, stock) in self.stocks.iter().enumerate().filter(|(_, it)| it.flow[0] * seconds > 1e290) {
            let own = (f64::MAX * 0.999 - self.before[game.held(at)].max(self.before[game.earned(at)]))
                / stock.flow[0];
            (fullest, room) = if own < room { (at, own.max(0.0)) } else { (fullest, room) };
        }
        seconds = seconds.min(room);
        self.update_dependencies();
        if flows && self.dependencies.drifts {
            seconds = self.steady_step(seconds)?;
        }
        self.place(seconds);
        for at in 0..if wakes { self.locked.len() } else { 0 } {
            let condition = game.actions[self.locked[at]].condition;
            seconds = condition.map_or(Ok(None), |it| self.first_moment(it, seconds))?.unwrap_or(seconds);
            self.place(seconds);
        }
        let mut latest = None;
        for (at, &(_, condition)) in game.milestones.iter().enumerate() {
            if self.reached[at].is_none()
                && let Some(moment) = self.first_moment(condition, seconds)?
            {
                self.reach(at, self.time + moment);
                latest = Some(moment.max(latest.unwrap_or(0.0)));
                self.place(seconds);
            }
        }
        // A milestone is no event, or adding one would change what players do. But the last one ends the run.
        seconds = latest.filter(|_| self.is_done()).unwrap_or(seconds);
        self.sample_on_the_way(seconds);
        self.commit(seconds);
        if seconds == room && !self.is_done() {
            self.time += seconds;
            return Err(overflow(&game.stock_label(fullest)));
        }
        Ok(if seconds == whole { end } else { (self.time + seconds).max(self.time.next_up()).min(end) })
    }

    #[inline]
    fn movement(&self, stock: usize, seconds: f64) -> Movement {
        let (state, held) = (&self.stocks[stock], self.before[self.game.held(stock)]);
        let (offered, owed) = ((state.flow[0] * seconds).min(self.allowance(stock)), state.flow[1] * seconds);
        let gained = offered.min((state.cap - held + owed).max(0.0));
        let paid = owed.min(held + gained);
        Movement { held: held + gained - paid, gained, paid }
    }

    /// Shows formulas the player as it will be in so many seconds.
    #[inline]
    pub fn place(&mut self, seconds: f64) {
        let game = self.game;
        self.values[slot::HOURS] = (self.time + seconds) / HOUR;
        for stock in 0..game.stocks.len() {
            let Movement { held, gained, .. } = self.movement(stock, seconds);
            self.values[game.held(stock)] = held;
            self.values[game.earned(stock)] = self.before[game.earned(stock)] + gained;
        }
    }

    fn commit(&mut self, seconds: f64) {
        let game = self.game;
        self.place(seconds);
        for (at, source) in game.sources.iter().enumerate() {
            let mut amount = self.source_rates[at] * seconds;
            if amount < 0.0 {
                amount *=
                    self.movement(source.stock, seconds).paid / (self.stocks[source.stock].flow[1] * seconds);
            }
            let account = source.action.map_or(Account::OwnRate.of(game), |it| game.actions[it].account);
            self.entry(account, source.stock)[usize::from(amount < 0.0)] += amount.abs();
        }
        for stock in 0..game.stocks.len() {
            let (Movement { gained, paid, .. }, state) =
                (self.movement(stock, seconds), &mut self.stocks[stock]);
            state.wasted += state.flow[0] * seconds - gained;
            state.unpaid += state.flow[1] * seconds - paid;
            state.spent += paid;
            state.usage.add(self.day, gained);
        }
    }

    /// When a condition comes true, if it is true where the player is placed. It may leave the player placed elsewhere.
    #[inline]
    fn first_moment(&mut self, condition: Term, seconds: f64) -> Outcome<Option<f64>> {
        if self.number(condition)? == 0.0 {
            return Ok(None);
        }
        let (mut early, mut late) = (0.0, seconds);
        while late - early > 1e-13 * (self.time + late).max(1e-3) {
            let middle = early.midpoint(late);
            self.place(middle);
            *if self.number(condition)? == 0.0 { &mut early } else { &mut late } = middle;
        }
        Ok(Some(late))
    }

    /// Shortens a step until the rates at its ends are close, and sets each to the mean of the two.
    fn steady_step(&mut self, wanted: f64) -> Outcome<f64> {
        let (first, shortest) = (self.source_rates.clone(), SHORTEST_STEP.max(self.time * 1e-12));
        let mut seconds = wanted.min(2.0 * self.stride);
        loop {
            self.place(seconds);
            // The far end of a long step may overflow where the near one does not.
            let worked = self.work_out_rates();
            let mut pairs = first.iter().zip(&self.source_rates);
            let is_steady =
                worked.is_ok() && pairs.all(|(a, b)| (a - b).abs() <= DRIFT * a.abs().max(b.abs()));
            if is_steady || seconds <= shortest {
                worked?;
                break;
            }
            self.source_rates.clone_from(&first);
            self.add_up_rates()?;
            seconds /= 2.0;
        }
        self.stride = match first == self.source_rates {
            true => f64::INFINITY,
            false if seconds < wanted => seconds,
            false => self.stride,
        };
        self.source_rates.iter_mut().zip(first).for_each(|(last, first)| *last = first.midpoint(*last));
        self.add_up_rates().map(|()| seconds)
    }
}
