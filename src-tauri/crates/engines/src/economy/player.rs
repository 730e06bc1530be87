//! One player: its state, its visits, and what its actions do.

use prumo_formula::{Error, Stream};
use prumo_sim::{Control, Outcome};
use prumo_words::{DecimalMark, Words};

use super::actions::{Part, Thing};
use super::choosing::{Candidate, Decision};
use super::declaration::MOST_EVENTS;
use super::formulas::Formulas;
use super::game::{Game, Term, slot};
use super::rates::{Dependencies, overflow};
use super::stalls::Stall;
use super::trace::{Entry, Trace};
use super::{DAY, HOUR};
use crate::population::{Attendance, Schedule, Time, Usage};

/// Events between two looks at whether the work is still wanted.
const EVENTS_UNWATCHED: u64 = 1 << 15;

/// The ledger's accounts after the actions'.
#[derive(Clone, Copy)]
pub(super) enum Account {
    OwnRate,
    Visits,
    Rushing,
    Resets,
}

impl Account {
    pub const NAMES: [&str; 4] = ["Its own rate", "Visits", "Rushing", "Resets"];

    pub fn of(self, game: &Game<'_>) -> usize {
        game.actions.len() + self as usize
    }
}

#[derive(Clone, Default)]
pub(super) struct StockState {
    /// What comes in and what goes out in a second.
    pub flow: [f64; 2],
    pub cap: f64,
    /// Its own cap where it has none: 0 if something stores it, or else no limit.
    pub usual_cap: f64,
    pub allowance: [f64; 2],
    pub usage: Usage,
    pub spent: f64,
    pub wasted: f64,
    /// The upkeep that there was nothing to pay with.
    pub unpaid: f64,
    /// When a reward, a visit or a reset last raised it.
    pub raised_at: Option<f64>,
}

impl StockState {
    #[inline]
    pub fn net_rate(&self) -> f64 {
        self.flow[0] - self.flow[1]
    }
}

#[derive(Clone, Default)]
pub(super) struct ActionState {
    pub usage: Usage,
    pub is_running: bool,
    pub done: f64,
    /// A growth and a count, with what they multiply the cost by.
    pub growth: [f64; 3],
}

#[derive(Clone, Default)]
pub(super) struct QueueState {
    pub slots: f64,
    pub busy: f64,
    /// The seconds of all its slots: idle, and in all.
    pub seconds: [f64; 2],
}

/// Plays one run after another on one thread, and keeps its formulas' plans between them.
pub(super) struct Player<'a> {
    pub game: &'a Game<'a>,
    pub schedule: &'a Schedule,
    control: &'a Control,
    /// The share of the runs that come before this one.
    pub progress: f64,
    pub formulas: Formulas<'a>,
    pub dependencies: Dependencies,
    /// Its last run drew nothing, so every other would be the same.
    is_settled: bool,

    pub attendance: Attendance,
    /// In seconds since the install.
    pub time: f64,
    /// From 0.
    pub day: u32,
    /// What formulas read, by slot.
    pub values: Vec<f64>,
    pub stocks: Vec<StockState>,
    pub actions: Vec<ActionState>,
    pub queues: Vec<QueueState>,
    pub source_rates: Vec<f64>,
    /// Each is when it ends, and its action. The soonest is first.
    pub timers: Vec<(f64, usize)>,
    /// What came in and what went out, by account and then stock.
    pub ledger: Vec<[f64; 2]>,
    pub reached: Vec<Option<Time>>,
    pub goals_left: usize,
    /// How long a step may be while rates drift.
    pub stride: f64,
    pub events: u64,
    pub acted_at: f64,
    /// How many actions it has started since time last passed.
    pub at_once: u32,
    pub longest_wait: f64,
    pub stall: Option<Stall>,
    pub trace: Option<Trace>,

    /// Room for a decision's work.
    pub candidates: Vec<Candidate>,
    pub amounts: Vec<(usize, f64)>,
    pub saved: Vec<usize>,
    /// The actions that only their conditions kept from it at its last decision.
    pub locked: Vec<usize>,
    /// What it saves up for, and the stock that it will lack longest.
    pub saving: Option<(usize, usize)>,
    pub before: Vec<f64>,
}

impl<'a> Player<'a> {
    pub fn for_each_persona(game: &'a Game<'a>, control: &'a Control) -> Outcome<Vec<Self>> {
        (0..game.schedules.len()).map(|persona| Self::new(game, persona, control)).collect()
    }

    pub fn new(game: &'a Game<'a>, persona: usize, control: &'a Control) -> Outcome<Self> {
        let stock = |at: usize| StockState {
            usual_cap: if game.stores.iter().any(|it| it.stock == at) { 0.0 } else { f64::INFINITY },
            ..StockState::default()
        };
        Ok(Self {
            game,
            schedule: &game.schedules[persona],
            control,
            progress: 0.0,
            formulas: Formulas::new(game, game.population.personas[persona].as_ref())?,
            dependencies: Dependencies::default(),
            is_settled: false,
            attendance: Attendance::default(),
            time: 0.0,
            day: 0,
            values: vec![0.0; game.count(game.actions.len() + game.buildings.len())],
            stocks: (0..game.stocks.len()).map(stock).collect(),
            actions: vec![ActionState::default(); game.actions.len()],
            queues: vec![QueueState::default(); game.queues.len()],
            source_rates: vec![0.0; game.sources.len()],
            timers: Vec::new(),
            ledger: vec![[0.0; 2]; (game.actions.len() + Account::NAMES.len()) * game.stocks.len()],
            reached: vec![None; game.milestones.len()],
            goals_left: 0,
            stride: f64::INFINITY,
            events: 0,
            acted_at: 0.0,
            at_once: 0,
            longest_wait: 0.0,
            stall: None,
            trace: None,
            candidates: Vec::new(),
            amounts: Vec::new(),
            saved: Vec::new(),
            locked: Vec::new(),
            saving: None,
            before: Vec::new(),
        })
    }

    /// Makes the player as it is before any play.
    pub fn begin(&mut self, stream: Stream) -> Outcome<()> {
        let game = self.game;
        self.formulas.begin(stream);
        self.attendance = Attendance::draw(self.schedule, stream);
        (self.time, self.day, self.events, self.acted_at, self.at_once) = (0.0, 0, 0, 0.0, 0);
        (self.stride, self.longest_wait, self.stall, self.saving) = (f64::INFINITY, 0.0, None, None);
        self.values.fill(0.0);
        self.values[slot::DAY] = 1.0;
        self.stocks
            .iter_mut()
            .for_each(|it| *it = StockState { usual_cap: it.usual_cap, ..StockState::default() });
        self.actions.fill(ActionState::default());
        self.queues.fill(QueueState::default());
        self.timers.clear();
        self.ledger.fill([0.0; 2]);
        self.reached.fill(None);
        self.goals_left = game.milestones.len();
        game.actions.iter().enumerate().for_each(|(at, it)| self.values[game.count(at)] = it.start);
        game.buildings.iter().for_each(|it| self.values[it.slot] = it.start);
        for (at, stock) in game.stocks.iter().enumerate() {
            self.values[game.held(at)] = self.number(stock.start)?;
        }
        self.settle()
    }

    /// The player depends on the game and the stream, and on nothing else.
    pub fn play(&mut self, stream: Stream) -> Outcome<()> {
        if !self.is_settled {
            self.begin(stream).and_then(|()| self.visit_until_done()).map_err(|error| self.dated(error))?;
            self.is_settled = !self.formulas.has_drawn() && !self.schedule.has_chance();
        }
        Ok(())
    }

    pub fn has_chance(&self) -> bool {
        !self.is_settled || self.game.population.is_mixed()
    }

    fn dated(&self, error: Error) -> Error {
        match self.time {
            _ if error.is_unsimulated() => error,
            0.0 => error.within("At the start"),
            time => error.within(format!("After {}", Words(DecimalMark::Point).duration(time))),
        }
    }

    /// Revenue goes on after the last milestone, and so does a season.
    pub fn stops_at_last_goal(&self) -> bool {
        !self.game.has_horizon && !self.schedule.pays()
    }

    #[inline]
    pub fn is_done(&self) -> bool {
        (self.goals_left == 0 && self.stops_at_last_goal()) || self.is_capped()
    }

    #[inline]
    pub fn is_capped(&self) -> bool {
        self.events >= MOST_EVENTS
    }

    #[inline]
    pub fn count_event(&mut self) -> Outcome<()> {
        self.events += 1;
        if self.events.is_multiple_of(EVENTS_UNWATCHED) { self.control.reach(self.progress) } else { Ok(()) }
    }

    fn visit_until_done(&mut self) -> Outcome<()> {
        let schedule = self.schedule;
        let (gap, last_day) = (DAY / f64::from(schedule.sessions), self.attendance.end(schedule));
        // Sessions that follow one another with no break are one, unless something tells them apart.
        let is_always_on = schedule.session_seconds >= gap
            && schedule.days_per_week == 7.0
            && schedule.play_chance == 1.0
            && self.game.visit_reward.is_none()
            && !self.game.reads_visits;
        let mut next_day = self.attendance.next_day(schedule, 0);
        if is_always_on && next_day.take().is_some() {
            self.visit(0.0, f64::from(last_day) * DAY)?;
        }
        while let Some(day) = next_day.filter(|_| !self.is_done()) {
            for session in 0..schedule.sessions {
                let start = f64::from(day) * DAY + f64::from(session) * gap;
                self.visit(start, start + schedule.session_seconds)?;
            }
            next_day = self.attendance.next_day(schedule, day + 1);
        }
        // One who has left never sees what its timers and rates bring.
        if self.attendance.leaves_on.is_none() {
            self.stay_away(f64::from(last_day) * DAY)?;
            if self.goals_left > 0 && !self.is_capped() {
                self.stall = self.find_stall()?;
            }
        }
        if self.stall.is_none() && self.goals_left == 0 && self.stops_at_last_goal() {
            self.end_wait(None);
        }
        Ok(())
    }

    fn visit(&mut self, start: f64, end: f64) -> Outcome<()> {
        let hours_away = (start - self.time) / HOUR;
        self.stay_away(start)?;
        if self.is_done() {
            return Ok(());
        }
        self.values[slot::VISITS] += 1.0;
        if let Some(rule) = self.game.visit_reward {
            self.values[slot::GIVEN] = hours_away;
            self.give(&[(Term::Formula(rule), self.game.only_stock())], Account::Visits.of(self.game))?;
        }
        self.settle()?;
        // The last moment of the last day is the first of a day that is not followed.
        let last = f64::from(self.attendance.end(self.schedule)) * DAY;
        while !self.is_done() && self.time < last {
            match self.decide()? {
                Decision::Acted => self.count_event()?,
                Decision::Waits(seconds) => {
                    self.note_readiness(seconds);
                    if self.time >= end {
                        break;
                    }
                    self.wait((self.time + seconds).min(end), true, seconds.is_infinite())?
                }
            }
        }
        Ok(())
    }

    /// Rates stop after the persona's offline limit. Timers never do.
    fn stay_away(&mut self, until: f64) -> Outcome<()> {
        let rates_end = self.time + self.schedule.offline_hours * HOUR;
        while self.time < until && !self.is_done() {
            let flows = self.time < rates_end;
            self.wait(if flows { until.min(rates_end) } else { until }, flows, false)?;
        }
        Ok(())
    }

    #[inline(always)]
    pub fn number(&mut self, term: Term) -> Outcome<f64> {
        self.formulas.number(term, &self.values)
    }

    /// Appends what some parts come to, by stock, to `amounts`. Each stock is added once.
    #[inline]
    pub fn add_amounts(&mut self, parts: &[Part], factor: f64) -> Outcome<()> {
        let from = self.amounts.len();
        for &(term, stock) in parts {
            let (plain, steps) = match term {
                Term::Fixed(number) => (number, &[][..]),
                Term::Formula(at) => self.formulas.ask(at, &self.values)?,
            };
            for (stock, amount) in stock.map(|it| (it, plain)).into_iter().chain(steps.iter().copied()) {
                match self.amounts[from..].iter_mut().find(|it| it.0 == stock) {
                    Some(known) => known.1 += amount * factor,
                    None if amount != 0.0 => self.amounts.push((stock, amount * factor)),
                    None => {}
                }
            }
            if let (Term::Formula(at), None, true) = (term, stock, plain != 0.0) {
                return Err(self
                    .formulas
                    .fault(at, "There are several stocks, so say which this is in, as in gold = 50."));
            }
        }
        Ok(())
    }

    #[inline]
    pub fn entry(&mut self, account: usize, stock: usize) -> &mut [f64; 2] {
        &mut self.ledger[account * self.stocks.len() + stock]
    }

    /// What is left of a stock's daily and weekly caps.
    #[inline]
    pub fn allowance(&self, stock: usize) -> f64 {
        self.stocks[stock].usage.left(self.day, self.stocks[stock].allowance)
    }

    fn give(&mut self, rewards: &[Part], account: usize) -> Outcome<()> {
        let game = self.game;
        self.amounts.clear();
        self.add_amounts(rewards, 1.0)?;
        for at in 0..self.amounts.len() {
            let (stock, amount) = self.amounts[at];
            if amount < 0.0 {
                self.take(stock, -amount, account);
                continue;
            }
            let room =
                (self.stocks[stock].cap - self.values[game.held(stock)]).max(0.0).min(self.allowance(stock));
            let (kept, state) = (amount.min(room), &mut self.stocks[stock]);
            (state.wasted, state.raised_at) = (state.wasted + (amount - kept), Some(self.time));
            state.usage.add(self.day, kept);
            self.values[game.held(stock)] += kept;
            self.values[game.earned(stock)] += kept;
            self.entry(account, stock)[0] += amount;
            if !(self.values[game.held(stock)].is_finite() && self.values[game.earned(stock)].is_finite()) {
                return Err(overflow(&game.stock_label(stock)));
            }
        }
        Ok(())
    }

    /// No more than it holds.
    #[inline]
    pub fn take(&mut self, stock: usize, amount: f64, account: usize) {
        let held = &mut self.values[self.game.held(stock)];
        let taken = amount.min(*held);
        *held -= taken;
        self.stocks[stock].spent += taken;
        self.entry(account, stock)[1] += taken;
    }

    /// Stops a timer, and gives its action.
    pub fn stop_timer(&mut self, at: usize) -> usize {
        let (_, action) = self.timers.remove(at);
        self.actions[action].is_running = false;
        self.game.actions[action].queue.iter().for_each(|queue| self.queues[*queue].busy -= 1.0);
        action
    }

    pub fn finish(&mut self, at: usize) -> Outcome<()> {
        let (game, action) = (self.game, &self.game.actions[at]);
        self.give(&action.rewards, action.account)?;
        self.note(|player| Entry::Finishes(at, player.amounts.clone()));
        self.actions[at].done += 1.0;
        self.values[game.count(at)] += 1.0;
        action.upgrade.iter().for_each(|it| self.values[it.slot] = it.to);
        action.resets.iter().try_for_each(|it| self.reset(*it, action.account))?;
        self.settle()
    }

    pub fn reset(&mut self, thing: Thing, account: usize) -> Outcome<()> {
        let game = self.game;
        let building = match thing {
            Thing::Stock(stock) => {
                let start = self.number(game.stocks[stock].start)?;
                let rise = start - std::mem::replace(&mut self.values[game.held(stock)], start);
                self.stocks[stock].raised_at =
                    (rise > 0.0).then_some(self.time).or(self.stocks[stock].raised_at);
                self.entry(account, stock)[usize::from(rise < 0.0)] += rise.abs();
                return Ok(());
            }
            Thing::Action(action) => game.actions[action].upgrade.map(|it| it.building),
            Thing::Building(building) => Some(building),
        };
        building.iter().map(|it| &game.buildings[*it]).for_each(|it| self.values[it.slot] = it.start);
        for (at, action) in game.actions.iter().enumerate() {
            if thing == Thing::Action(at)
                || building.is_some_and(|it| action.upgrade.is_some_and(|own| own.building == it))
            {
                self.values[game.count(at)] = action.start;
                if let Some(timer) = self.timers.iter().position(|it| it.1 == at) {
                    self.stop_timer(timer);
                }
            }
        }
        Ok(())
    }

    /// Takes in a change: the rates and the caps follow, and milestones may be reached.
    pub fn settle(&mut self) -> Outcome<()> {
        self.refresh()?;
        self.sample();
        for (at, &(_, condition)) in self.game.milestones.iter().enumerate() {
            if self.reached[at].is_none() && self.number(condition)? != 0.0 {
                self.reach(at, self.time);
            }
        }
        Ok(())
    }

    pub fn reach(&mut self, milestone: usize, time: f64) {
        self.reached[milestone] = Some(Time { hours: time / HOUR, days: time / DAY });
        self.goals_left -= 1;
        self.note_at(time, |_| Entry::Milestone(milestone));
    }
}
