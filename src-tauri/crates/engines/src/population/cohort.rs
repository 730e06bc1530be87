//! What became of players who all install on one day: who stays, who gets where, and what they pay.

use prumo_formula::Error;
use prumo_sim::{Accumulator, Argument, Estimate, Evidence, Histogram, Outcome, Readout};

use super::{Attendance, Players, Schedule};

/// The days after the install for which it is counted who plays.
const ACTIVE_DAYS: u32 = 366;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Time {
    pub hours: f64,
    pub days: f64,
}

/// When those who get somewhere do.
#[derive(Clone, Debug, Default)]
pub struct Arrival {
    pub hours: Histogram,
    pub days: Histogram,
}

#[derive(Clone, Debug, Default)]
pub struct Mark {
    pub key: String,
    pub label: String,
    pub arrival: Arrival,
}

#[derive(Clone, Debug, Default)]
pub struct Cohort {
    pub players: u64,
    pub milestones: Vec<Mark>,
    /// The players who reuse the luck of others.
    pub(crate) followers: u64,
    pub(crate) has_chance: bool,
    /// The days for which it is followed.
    pub(crate) horizon: u32,
    /// Some of its personas have a budget.
    pub(crate) may_pay: bool,
    /// By day: how many are gone from then on, and how many play.
    left: Vec<u64>,
    active: Vec<u64>,
    /// By day: what it adds to the sum of the players' spending so far, to the sum of its squares, and to the payers.
    takings: Vec<[f64; 3]>,
}

impl Arrival {
    pub(crate) fn add(&mut self, time: Option<Time>, run: u64) {
        if let Some(time) = time {
            self.hours.add(time.hours, run);
            self.days.add(time.days, run);
        }
    }

    pub(crate) fn merge(&mut self, later: Self) {
        self.hours.merge(later.hours);
        self.days.merge(later.days);
    }

    pub(crate) fn bytes(&self) -> usize {
        self.hours.bytes() + self.days.bytes()
    }
}

fn on_day<T: Default + Clone>(days: &mut Vec<T>, day: usize) -> &mut T {
    days.resize(days.len().max(day + 1), T::default());
    &mut days[day]
}

impl Cohort {
    pub(crate) fn new(milestones: Vec<Mark>) -> Self {
        Self { milestones, ..Self::default() }
    }

    pub(crate) fn add(
        &mut self,
        schedule: &Schedule,
        player: &Attendance,
        milestones: &[Option<Time>],
        run: u64,
    ) {
        (self.players, self.horizon) = (self.players + 1, schedule.horizon);
        self.may_pay |= schedule.pays();
        self.milestones.iter_mut().zip(milestones).for_each(|(mark, time)| mark.arrival.add(*time, run));
        if let Some(day) = player.leaves_on {
            *on_day(&mut self.left, day as usize) += 1;
        }
        let days = player.end(schedule).min(ACTIVE_DAYS);
        on_day(&mut self.active, days as usize);
        (0..days)
            .zip(&mut self.active)
            .for_each(|(day, count)| *count += u64::from(player.plays_on(schedule, day)));
        let mut spent = 0.0;
        for &(day, price) in &player.purchases {
            let [sum, squares, payers] = on_day(&mut self.takings, day as usize);
            (*sum, *squares) = (*sum + price, *squares + price * (2.0 * spent + price));
            *payers += f64::from(spent == 0.0);
            spent += price;
        }
    }

    pub(crate) fn evidence(&self) -> Evidence {
        Evidence {
            has_chance: self.has_chance,
            independent: 1.0 - self.followers as f64 / self.players as f64,
        }
    }

    pub(crate) fn share_of(&self, players: u64) -> Readout {
        self.evidence().rate(players as f64, self.players as f64)
    }

    /// The hours or days within which a share of all players arrive. `None` if fewer ever do.
    pub fn within(&self, times: &Histogram, share: f64) -> Option<f64> {
        Evidence::of(false).percentile(times, share, self.players).value.ok().filter(|it| it.is_finite())
    }

    pub fn arrival_rate(&self, arrival: &Arrival) -> f64 {
        arrival.hours.count() as f64 / self.players as f64
    }

    pub(crate) fn has_churn(&self) -> bool {
        !self.left.is_empty()
    }

    /// The last day, from 0, that says anything new of who plays or pays.
    pub(crate) fn last_event(&self) -> usize {
        self.left.len().max(self.takings.len())
    }

    /// Over the first so many days: the sum of the spending, that of its squares, and the payers.
    fn takings(&self, days: usize) -> [f64; 3] {
        let days = self.takings.iter().take(days);
        days.fold([0.0; 3], |sums, day| std::array::from_fn(|at| sums[at] + day[at]))
    }

    fn revenue(&self, days: usize) -> Readout {
        let ([sum, squares, payers], evidence) = (self.takings(days), self.evidence());
        let (players, mean) = (self.players as f64, sum / self.players as f64);
        if !self.has_chance || !self.may_pay {
            return Readout::exactly(mean);
        }
        let rate = evidence.rate(payers, players);
        let variance = (squares / players - mean * mean).max(0.0);
        let spread =
            Estimate::around(mean, (variance / (players * evidence.independent - 1.0).max(1.0)).sqrt());
        // A few payers are as uncertain as their share, whose interval is lopsided.
        let high = if payers == 0.0 { f64::INFINITY } else { spread.high.max(rate.high * sum / payers) };
        Readout::of(Estimate { high, ..spread }, rate.is_sparse && 2.0 * payers < players)
    }

    fn days_in(&self, argument: Option<&Argument>, most: u32) -> Outcome<usize> {
        match argument {
            Some(&Argument::Number(days))
                if days.fract() == 0.0 && (0.0..=f64::from(most)).contains(&days) =>
            {
                Ok(days as usize)
            }
            other => Err(Error::new(format!(
                "Expected a whole number of days from 0 to {most}, but found {}. Players are followed for {} days.",
                other.map(Argument::name).unwrap_or_default(),
                self.horizon
            ))),
        }
    }

    /// One of the results in [`declaration`](super::declaration).
    pub(crate) fn read<R: Players>(results: &R, name: &str, arguments: &[Argument]) -> Outcome<Readout> {
        let (cohort, [first, second]) = (results.cohort(), [arguments.first(), arguments.get(1)]);
        let arrival = || results.arrival(first.ok_or_else(|| Error::new("This needs a goal."))?);
        let last_day = cohort.horizon.saturating_sub(1);
        let among_arrivals = |times: &Histogram| {
            let share = second.map_or(Ok(0.5), Argument::share)?;
            let readout = cohort.evidence().percentile(times, share, times.count());
            Ok::<_, Error>(if times.count() == 0 { Readout::never("no player gets there") } else { readout })
        };
        Ok(match name {
            "arrival_rate" => cohort.share_of(arrival()?.hours.count()),
            "hours_if_reached" => among_arrivals(&arrival()?.hours)?,
            "days_if_reached" => among_arrivals(&arrival()?.days)?,
            "reached_within" => {
                let days = cohort.days_in(second, cohort.horizon)? as f64;
                // On the wall clock, a whole number of days is the first moment of the next day.
                let is_in = |time: f64| time < days || (time == days && !R::IS_ELAPSED);
                cohort.share_of(arrival()?.days.values().iter().filter(|it| is_in(it.0)).map(|it| it.1).sum())
            }
            "still_playing" => {
                let gone: u64 = cohort.left.iter().take(cohort.days_in(first, last_day)? + 1).sum();
                cohort.share_of(cohort.players - gone)
            }
            "active" => {
                let day = cohort.days_in(first, last_day.min(ACTIVE_DAYS - 1))?;
                cohort.share_of(cohort.active.get(day).copied().unwrap_or(0))
            }
            "revenue" => cohort.revenue(usize::MAX),
            "revenue_within" => cohort.revenue(cohort.days_in(first, cohort.horizon)?),
            "payer_rate" if !cohort.may_pay => Readout::exactly(0.0),
            "payer_rate" => cohort.share_of(cohort.takings(usize::MAX)[2] as u64),
            _ => return Err(Error::new(format!("This scenario has no result {name}."))),
        })
    }

    pub(crate) fn bytes(&self) -> usize {
        let days = size_of_val(&*self.left) + size_of_val(&*self.active) + size_of_val(&*self.takings);
        days + self.milestones.iter().map(|it| it.arrival.bytes()).sum::<usize>()
    }
}

impl Accumulator for Cohort {
    fn merge(&mut self, later: Self) {
        if self.players == 0 {
            *self = later;
            return;
        }
        self.players += later.players;
        (self.has_chance, self.may_pay) =
            (self.has_chance || later.has_chance, self.may_pay || later.may_pay);
        self.milestones
            .iter_mut()
            .zip(later.milestones)
            .for_each(|(own, later)| own.arrival.merge(later.arrival));
        for (own, later) in [(&mut self.left, later.left), (&mut self.active, later.active)] {
            later.into_iter().enumerate().for_each(|(day, count)| *on_day(own, day) += count);
        }
        for (day, sums) in later.takings.into_iter().enumerate() {
            on_day(&mut self.takings, day).iter_mut().zip(sums).for_each(|(own, more)| *own += more);
        }
    }
}
