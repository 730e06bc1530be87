//! Turns seconds of play into sessions and days.

use prumo_formula::{Value, date, name};
use prumo_sim::Outcome;

use super::game::Game;
use super::player::FlowKind;
use super::scene::HookArgs;
use super::travel::Traveller;
use crate::journey::declaration::role;
use crate::population::{Attendance, Schedule, Time, Usage};

/// Seconds that are only the noise of adding up.
const SLACK: f64 = 1e-6;

/// What a persona has in a journey besides its [`Schedule`]. The default is that of a journey without one.
#[derive(Clone, Copy)]
pub(super) struct Habits {
    pub skill: f64,
    pub max_energy: f64,
    pub energy_per_hour: Option<f64>,
    /// For a day, and for a week.
    pub xp_caps: [f64; 2],
    pub offline_xp: f64,
}

impl Default for Habits {
    fn default() -> Self {
        Self {
            skill: 1.0,
            max_energy: f64::INFINITY,
            energy_per_hour: None,
            xp_caps: [f64::INFINITY; 2],
            offline_xp: 0.0,
        }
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
    pub played_xp: Usage,
    pub xp_factor: f64,
    pub drop_factor: f64,
    currency_factors: Vec<f64>,
}

impl Clock {
    pub fn start(game: &Game<'_>, attendance: &Attendance) -> Self {
        let day = attendance.next_day(&game.schedule, 0).unwrap_or(attendance.end(&game.schedule));
        let mut clock = Self { day, energy: game.habits.max_energy, ..Self::default() };
        clock.dawn(game);
        clock
    }

    fn dawn(&mut self, game: &Game<'_>) {
        (self.xp_factor, self.drop_factor) = (1.0, 1.0);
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
    pub fn now(&self, schedule: &Schedule) -> Time {
        let sessions = f64::from(self.session) + (self.used / schedule.session_seconds).min(1.0);
        Time {
            hours: self.seconds / 3600.0,
            days: f64::from(self.day) + sessions / f64::from(schedule.sessions),
        }
    }

    /// On the wall clock. Sessions are spread evenly over the 24 hours.
    pub fn hour(&self, schedule: &Schedule) -> f64 {
        24.0 * (f64::from(self.day) + f64::from(self.session) / f64::from(schedule.sessions))
            + self.used / 3600.0
    }

    /// The XP that it can still play for today.
    #[inline]
    pub fn xp_left(&self, habits: &Habits) -> f64 {
        self.played_xp.left(self.day, habits.xp_caps)
    }

    pub fn is_session_over(&self, game: &Game<'_>) -> bool {
        self.used >= game.schedule.session_seconds - SLACK || self.xp_left(&game.habits) <= SLACK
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
        let cap = |role| {
            Ok::<_, prumo_formula::Error>(persona.number(self.project, role, 1.0)?.unwrap_or(f64::INFINITY))
        };
        Ok(Habits {
            skill: persona.number(self.project, &role::SKILL, 0.01)?.unwrap_or(usual.skill),
            max_energy: self.number(row_index, &role::MAX_ENERGY, usual.max_energy)?,
            energy_per_hour: persona.number(self.project, &role::ENERGY_RATE, 0.0)?,
            xp_caps: [cap(&role::XP_CAP)?, cap(&role::WEEKLY_XP_CAP)?],
            offline_xp: self.number(row_index, &role::OFFLINE_XP, usual.offline_xp)?,
        })
    }
}

impl Traveller<'_> {
    /// What does not fit in a session goes on in the next.
    #[inline]
    pub fn spend_time(&mut self, mut seconds: f64) -> Outcome<()> {
        let habits = &self.game.habits;
        loop {
            let left = self.game.schedule.session_seconds - self.player.clock.used;
            let now = if seconds > left + SLACK { left.max(0.0) } else { seconds };
            self.player.pass(now);
            self.player.clock.used += now;
            self.player.clock.recharge(habits, now / 3600.0);
            seconds -= now;
            if seconds <= 0.0 || self.is_gone() {
                return Ok(());
            }
            self.next_session()?;
        }
    }

    /// Whether it has left, or its days have run out.
    pub fn is_gone(&self) -> bool {
        self.player.clock.day >= self.player.attendance.end(&self.game.schedule)
    }

    pub fn next_session(&mut self) -> Outcome<()> {
        let (game, clock, attendance) = (self.game, &mut self.player.clock, &self.player.attendance);
        let (habits, schedule) = (&game.habits, &game.schedule);
        let left_at = clock.hour(schedule);
        (clock.session, clock.used) = (clock.session + 1, 0.0);
        if clock.session == schedule.sessions || clock.xp_left(habits) <= SLACK {
            let day = attendance.next_day(schedule, clock.day + 1).unwrap_or(attendance.end(schedule));
            (clock.day, clock.session) = (day, 0);
            clock.dawn(game);
            if habits.energy_per_hour.is_none() {
                clock.energy = habits.max_energy;
            }
        }
        let away = (clock.hour(schedule) - left_at).max(0.0);
        clock.recharge(habits, away);
        self.player.until_errands = 0;
        if self.is_gone() {
            return Ok(());
        }
        let gains =
            self.ask(|rules| &mut rules.offline_reward, HookArgs::given(away.min(schedule.offline_hours)))?;
        self.receive(gains, FlowKind::Offline);
        self.take_stock()
    }
}
