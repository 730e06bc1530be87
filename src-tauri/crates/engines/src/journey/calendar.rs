//! Turns seconds of play into sessions and days.

use prumo_formula::{Value, date, name};
use prumo_model::engine::Role;
use prumo_sim::Outcome;

use super::game::Game;
use super::player::{FlowKind, Time};
use super::scene::HookArgs;
use super::travel::Traveller;
use crate::journey::declaration::role;

/// Seconds that are only the noise of adding up.
const SLACK: f64 = 1e-6;

/// A persona's. The default is that of a journey without one.
#[derive(Clone, Copy)]
pub(super) struct Habits {
    pub session_seconds: f64,
    pub sessions: u32,
    pub days_per_week: f64,
    pub skill: f64,
    pub max_energy: f64,
    pub energy_per_hour: Option<f64>,
    pub xp_cap: f64,
    pub offline_xp: f64,
    pub offline_hours: f64,
}

impl Default for Habits {
    fn default() -> Self {
        Self {
            session_seconds: 3600.0,
            sessions: 1,
            days_per_week: 7.0,
            skill: 1.0,
            max_energy: f64::INFINITY,
            energy_per_hour: None,
            xp_cap: f64::INFINITY,
            offline_xp: 0.0,
            offline_hours: f64::INFINITY,
        }
    }
}

impl Habits {
    /// Days count from 0, which is always a day of play.
    fn plays_on(&self, day: u32) -> bool {
        let played_before = |day: u32| (f64::from(day) * self.days_per_week / 7.0 - 1e-9).ceil();
        played_before(day + 1) > played_before(day)
    }
}

pub(super) struct Event {
    pub row_index: usize,
    /// The event's first day, counted from 0.
    first: f64,
    last: f64,
    repeats_every: f64,
    boosts: Vec<Boost>,
    factor: f64,
}

enum Boost {
    Xp,
    Drops,
    Currency(usize),
}

impl Event {
    pub fn is_on(&self, day: u32) -> bool {
        let since = f64::from(day) - self.first;
        since >= 0.0 && since % self.repeats_every <= self.last - self.first
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Clock {
    /// All the seconds of play so far.
    pub seconds: f64,
    pub day: u32,
    session: u32,
    /// Seconds of this session.
    used: f64,
    pub energy: f64,
    pub xp_today: f64,
    pub xp_factor: f64,
    pub drop_factor: f64,
    currency_factors: Vec<f64>,
}

impl Clock {
    pub fn start(game: &Game<'_>) -> Self {
        let mut clock = Self { energy: game.habits.max_energy, ..Self::default() };
        clock.dawn(game);
        clock
    }

    fn dawn(&mut self, game: &Game<'_>) {
        (self.xp_today, self.xp_factor, self.drop_factor) = (0.0, 1.0, 1.0);
        self.currency_factors.clear();
        self.currency_factors.resize(game.currencies, 1.0);
        for event in game.events.iter().filter(|event| event.is_on(self.day)) {
            for boost in &event.boosts {
                *match boost {
                    Boost::Xp => &mut self.xp_factor,
                    Boost::Drops => &mut self.drop_factor,
                    Boost::Currency(at) => &mut self.currency_factors[*at],
                } *= event.factor;
            }
        }
    }

    #[inline]
    pub fn factor(&self, good: usize) -> f64 {
        self.currency_factors.get(good).copied().unwrap_or(1.0)
    }

    /// A day counts by the share of its play that is over.
    pub fn now(&self, habits: &Habits) -> Time {
        let sessions = f64::from(self.session) + (self.used / habits.session_seconds).min(1.0);
        Time {
            hours: self.seconds / 3600.0,
            days: f64::from(self.day) + sessions / f64::from(habits.sessions),
        }
    }

    /// Sessions are spread evenly over the 24 hours.
    fn hour(&self, habits: &Habits) -> f64 {
        24.0 * (f64::from(self.day) + f64::from(self.session) / f64::from(habits.sessions))
            + self.used / 3600.0
    }

    pub fn is_session_over(&self, habits: &Habits) -> bool {
        self.used >= habits.session_seconds - SLACK || self.xp_today >= habits.xp_cap
    }

    fn recharge(&mut self, habits: &Habits, hours: f64) {
        if let Some(rate) = habits.energy_per_hour {
            self.energy = (self.energy + rate * hours).min(habits.max_energy);
        }
    }
}

impl Game<'_> {
    pub fn read_calendar(&mut self) -> Outcome<()> {
        if let Some(row_index) = self.persona {
            self.habits = self.habits_of(row_index)?;
        }
        let start = self.setup.text("start_date");
        let unreadable = || {
            self.setup
                .fault_in("start_date", format!("Expected a date such as 2026-03-01, but found {start}."))
        };
        let origin = if start.is_empty() { 1.0 } else { date::parse(&start).ok_or_else(unreadable)? };
        for row_index in self.listed("events")? {
            let boosts = match self.mapped[row_index].role(self.project, &role::BOOSTS)? {
                None => vec![Value::Text("xp".into())],
                Some(Value::List(list)) => list.items().to_vec(),
                Some(one) => vec![one],
            };
            let boost = |value: &Value| {
                let word = value.words(self.project);
                let currency = self.find(self.goods[..self.currencies].iter().map(|it| it.row_index), &word);
                let own = [("xp", Boost::Xp), ("drops", Boost::Drops)]
                    .into_iter()
                    .find(|it| name::same(it.0, &word));
                let cause = || format!("Expected xp, drops or a currency, but found {word}.");
                currency
                    .map(Boost::Currency)
                    .or(own.map(|it| it.1))
                    .ok_or_else(|| self.mapped[row_index].fault(self.project, &role::BOOSTS, cause()))
            };
            let event = Event {
                row_index,
                first: self.number(row_index, &role::FIRST_DAY, origin)? - origin,
                last: self.number(row_index, &role::LAST_DAY, f64::INFINITY)? - origin,
                repeats_every: self.mapped[row_index]
                    .number(self.project, &role::REPEATS, 1.0)?
                    .unwrap_or(f64::INFINITY),
                boosts: boosts.iter().map(boost).collect::<Outcome<_>>()?,
                factor: self.number(row_index, &role::FACTOR, 1.0)?,
            };
            self.events.push(event);
        }
        Ok(())
    }

    fn habits_of(&self, row_index: usize) -> Outcome<Habits> {
        let (persona, usual) = (&self.mapped[row_index], Habits::default());
        let within = |role: &Role, least: f64, most: f64, otherwise: f64| {
            let number = persona.number(self.project, role, least)?.unwrap_or(otherwise);
            if number > most {
                Err(persona.fault(self.project, role, format!("This can be at most {most}.")))
            } else {
                Ok(number)
            }
        };
        let sessions = self.count(row_index, &role::SESSIONS, 96.0)? as u32;
        Ok(Habits {
            sessions,
            session_seconds: 60.0 * within(&role::SESSION_MINUTES, 0.1, 1440.0 / f64::from(sessions), 60.0)?,
            days_per_week: within(&role::DAYS, 0.1, 7.0, usual.days_per_week)?,
            skill: within(&role::SKILL, 0.01, f64::INFINITY, usual.skill)?,
            max_energy: self.number(row_index, &role::MAX_ENERGY, usual.max_energy)?,
            energy_per_hour: persona.number(self.project, &role::ENERGY_RATE, 0.0)?,
            xp_cap: within(&role::XP_CAP, 1.0, f64::INFINITY, usual.xp_cap)?,
            offline_xp: self.number(row_index, &role::OFFLINE_XP, usual.offline_xp)?,
            offline_hours: self.number(row_index, &role::OFFLINE_HOURS, usual.offline_hours)?,
        })
    }
}

impl Traveller<'_> {
    /// What does not fit in a session goes on in the next.
    #[inline]
    pub fn spend_time(&mut self, mut seconds: f64) -> Outcome<()> {
        let habits = &self.game.habits;
        loop {
            let left = habits.session_seconds - self.player.clock.used;
            let now = if seconds > left + SLACK { left.max(0.0) } else { seconds };
            self.player.pass(now);
            self.player.clock.used += now;
            self.player.clock.recharge(habits, now / 3600.0);
            seconds -= now;
            if seconds <= 0.0 || self.is_past_horizon() {
                return Ok(());
            }
            self.next_session()?;
        }
    }

    pub fn is_past_horizon(&self) -> bool {
        self.player.clock.day >= self.game.horizon
    }

    pub fn next_session(&mut self) -> Outcome<()> {
        let (game, clock) = (self.game, &mut self.player.clock);
        let (habits, left_at) = (&game.habits, clock.hour(&game.habits));
        (clock.session, clock.used) = (clock.session + 1, 0.0);
        if clock.session == habits.sessions || clock.xp_today >= habits.xp_cap {
            (clock.day, clock.session) = (clock.day + 1, 0);
            while !habits.plays_on(clock.day) {
                clock.day += 1;
            }
            clock.dawn(game);
            if habits.energy_per_hour.is_none() {
                clock.energy = habits.max_energy;
            }
            self.player.zones.iter_mut().for_each(|zone| zone.wins_today = 0.0);
        }
        let away = (clock.hour(habits) - left_at).max(0.0);
        clock.recharge(habits, away);
        self.player.until_errands = 0;
        if self.is_past_horizon() {
            return Ok(());
        }
        let gains =
            self.ask(|rules| &mut rules.offline_reward, HookArgs::given(away.min(habits.offline_hours)))?;
        self.receive(gains, FlowKind::Offline);
        self.take_stock()
    }
}
