//! One player's days of play, daily and weekly allowances, and real money.

use std::sync::LazyLock;

use prumo_formula::Stream;

use super::Schedule;

const DAYS_IN_A_MONTH: u32 = 30;

static STREAMS: LazyLock<[Stream; 3]> =
    LazyLock::new(|| ["plays", "leaves", "pays"].map(|it| Stream::default().named(it)));

#[derive(Clone, Debug, Default)]
pub(crate) struct Attendance {
    days: Stream,
    /// The first day, from 0, on which it is gone. `None` if it stays as long as it is followed.
    pub leaves_on: Option<u32>,
    budget: f64,
    /// Its real-money purchases, each with its day.
    pub purchases: Vec<(u32, f64)>,
}

impl Attendance {
    /// A player draws one number, and stays while that is under the day's retention.
    pub fn draw(schedule: &Schedule, player: Stream) -> Self {
        let [days, leaves, pays] = STREAMS.map(|it| player.with(it));
        let (patience, retention) = (leaves.at(0), &schedule.retention);
        let stays = retention.partition_point(|share| patience < *share);
        Self {
            days,
            leaves_on: (stays < retention.len()).then_some(stays as u32),
            budget: if pays.at(0) < schedule.payer_share { schedule.budget } else { 0.0 },
            purchases: Vec::new(),
        }
    }

    /// The day after the last on which it could play.
    pub fn end(&self, schedule: &Schedule) -> u32 {
        self.leaves_on.unwrap_or(schedule.horizon)
    }

    /// Of a day before its end. Day 0 is always one of the week's days of play.
    #[inline]
    pub fn plays_on(&self, schedule: &Schedule, day: u32) -> bool {
        let played_before = |day: u32| (f64::from(day) * schedule.days_per_week / 7.0 - 1e-9).ceil();
        (schedule.days_per_week == 7.0 || played_before(day + 1) > played_before(day))
            && (schedule.play_chance == 1.0 || self.days.at(day.into()) < schedule.play_chance)
    }

    /// Its first day of play from this one on.
    pub fn next_day(&self, schedule: &Schedule, from: u32) -> Option<u32> {
        (from..self.end(schedule)).find(|day| self.plays_on(schedule, *day))
    }

    /// What a month's budget leaves unspent is not carried over.
    pub fn can_pay(&self, day: u32, price: f64) -> bool {
        let this_month =
            self.purchases.iter().rev().take_while(|it| it.0 / DAYS_IN_A_MONTH == day / DAYS_IN_A_MONTH);
        price <= 0.0 || this_month.map(|it| it.1).sum::<f64>() + price <= self.budget * (1.0 + 1e-12)
    }

    pub fn pay(&mut self, day: u32, price: f64) {
        match self.purchases.last_mut() {
            _ if price <= 0.0 => {}
            Some(last) if last.0 == day => last.1 += price,
            _ => self.purchases.push((day, price)),
        }
    }
}

/// What has been used of a daily and a weekly allowance. Weeks count from the install.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Usage {
    day: u32,
    today: f64,
    this_week: f64,
}

impl Usage {
    #[inline]
    fn on(self, day: u32) -> Self {
        let kept = |is_same: bool, used: f64| if is_same { used } else { 0.0 };
        Self {
            day,
            today: kept(day == self.day, self.today),
            this_week: kept(day / 7 == self.day / 7, self.this_week),
        }
    }

    #[inline]
    pub fn left(self, day: u32, [daily, weekly]: [f64; 2]) -> f64 {
        let used = self.on(day);
        (daily - used.today).min(weekly - used.this_week).max(0.0)
    }

    #[inline]
    pub fn add(&mut self, day: u32, amount: f64) {
        let used = self.on(day);
        *self = Self { day, today: used.today + amount, this_week: used.this_week + amount };
    }
}
