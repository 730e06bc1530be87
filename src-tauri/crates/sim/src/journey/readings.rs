//! The results that formulas read of a journey.

use std::any::Any;
use std::sync::Arc;

use prumo_formula::{Error, name};
use prumo_model::Project;

use super::results::{Arrival, JourneyResults, LevelResults};
use crate::part::did_you_mean;
use crate::{Argument, Estimate, Lab, Outcome, Results, Spread, Study};

fn share_in(arguments: &[Argument]) -> Outcome<f64> {
    arguments.first().map_or(Ok(0.5), Argument::share)
}

impl JourneyResults {
    /// Runs a study in the project's lab, or recalls it.
    pub fn of(project: &Project, study: &Study) -> Outcome<Arc<Self>> {
        let results: Arc<dyn Any + Send + Sync> =
            Lab::of(project).cloned().unwrap_or_default().results(project, study)?;
        results.downcast().map_err(|_| Error::new("This scenario is not a journey."))
    }

    /// The hours or days within which a share of all players arrive. `None` if fewer ever do.
    pub fn within(&self, times: &Spread, share: f64) -> Option<Estimate> {
        let arrived = times.count() as f64 / self.players as f64;
        let at = |share: f64| times.percentile((share / arrived).min(1.0)).value;
        (arrived > 0.0 && share <= arrived + 1e-9).then(|| Estimate::rank(share, self.players).map(at))
    }

    pub fn arrival_rate(&self, arrival: &Arrival) -> Estimate {
        Estimate::rate(arrival.hours.count(), self.players)
    }

    fn time(&self, times: &Spread, share: f64, goal: &Argument) -> Outcome<Estimate> {
        self.within(times, share).ok_or_else(|| {
            let level = if let Argument::Number(level) = goal { Some(*level) } else { None };
            Error::never(self.why_so_few(times.count(), level))
        })
    }

    fn level(&self, wanted: &Argument) -> Outcome<&LevelResults> {
        let found = self
            .levels
            .iter()
            .find(|it| matches!(wanted, Argument::Number(level) if *level == it.level as f64));
        found.ok_or_else(|| {
            let [first, last] =
                [self.levels.first(), self.levels.last()].map(|it| it.map_or(0, |it| it.level));
            Error::new(format!("This journey has the levels {first} to {last}, and not {}.", wanted.name()))
        })
    }

    /// A milestone goes before a zone of the same name.
    fn arrival(&self, goal: &Argument) -> Outcome<&Arrival> {
        let Argument::Name(wanted) = goal else { return Ok(&self.level(goal)?.arrival) };
        let marks = self.milestones.iter().chain(&self.gates);
        marks.clone().find(|it| name::same(&it.key, wanted)).map(|it| &it.arrival).ok_or_else(|| {
            let hint = did_you_mean(wanted, marks.map(|it| &it.key));
            Error::new(format!("This journey has no milestone or zone called {wanted}.{hint}"))
        })
    }

    fn stock(&self, wanted: &Argument) -> Outcome<usize> {
        let wanted = wanted.name();
        self.stocks.iter().position(|it| name::same(&it.key, &wanted)).ok_or_else(|| {
            let hint = did_you_mean(&wanted, self.stocks.iter().map(|it| &it.key));
            Error::new(format!("This journey has no currency, drop or offer called {wanted}.{hint}"))
        })
    }

    fn of_level(&self, name: &str, level: &LevelResults, rest: &[Argument]) -> Outcome<Estimate> {
        let unplayed = || Error::never(format!("no player gets through level {}", level.level));
        let percentile = |spread: &Spread, rest| match spread.count() {
            0 => Err(unplayed()),
            _ => Ok(spread.percentile(share_in(rest)?)),
        };
        match (name, rest) {
            ("minutes_in", _) => percentile(&level.minutes, rest),
            ("power_at", _) => percentile(&level.power, rest),
            ("loss_rate_at", _) if level.stay.seconds > 0.0 => {
                Ok(Estimate::rate(level.stay.losses as u64, level.stay.fights as u64))
            }
            ("xp_rate_at", _) => {
                let (rate, minutes) = (level.xp_per_minute().ok_or_else(unplayed)?, level.minutes.mean());
                // A level's XP is fixed, so its rate is as uncertain as its minutes.
                let error = if minutes.value > 0.0 { minutes.high / minutes.value - 1.0 } else { 0.0 };
                Ok(Estimate { value: rate, low: rate / (1.0 + error), high: rate * (1.0 + error) })
            }
            ("balance_at", [currency, rest @ ..]) => {
                let balance = level.balances.get(self.stock(currency)?);
                percentile(
                    balance.ok_or_else(|| Error::new(format!("{} is not a currency.", currency.name())))?,
                    rest,
                )
            }
            _ => Err(unplayed()),
        }
    }
}

impl Results for JourneyResults {
    fn runs(&self) -> u64 {
        self.players
    }

    fn read(&self, name: &str, arguments: &[Argument]) -> Outcome<Estimate> {
        let last = Argument::Number(self.levels.last().map_or(0.0, |it| it.level as f64));
        let (goal, rest) = arguments.split_first().unwrap_or((&last, &[]));
        match (name, rest) {
            ("hours" | "hours_to", _) => self.time(&self.arrival(goal)?.hours, share_in(rest)?, goal),
            ("days" | "days_to", _) => self.time(&self.arrival(goal)?.days, share_in(rest)?, goal),
            ("finish_rate" | "arrival_rate", _) => Ok(self.arrival_rate(self.arrival(goal)?)),
            ("stuck_rate", _) => {
                Ok(Estimate::rate(self.stuck.iter().map(|it| it.players).sum(), self.players))
            }
            ("final_level", _) => Ok(self.final_level.percentile(0.5)),
            ("fights", _) => Ok(self.fights.mean()),
            ("losses", _) => Ok(self.losses.mean()),
            ("earned", _) => Ok(self.stocks[self.stock(goal)?].earned.mean()),
            ("spent", _) => Ok(self.stocks[self.stock(goal)?].spent.mean()),
            ("balance_at", [level, share @ ..]) => {
                self.of_level(name, self.level(level)?, &[std::slice::from_ref(goal), share].concat())
            }
            ("minutes_in" | "power_at" | "loss_rate_at" | "xp_rate_at", _) => {
                self.of_level(name, self.level(goal)?, rest)
            }
            _ => Err(Error::new(format!("A journey has no result {name}."))),
        }
    }

    fn bytes(&self) -> usize {
        let levels = self
            .levels
            .iter()
            .flat_map(|it| [&it.minutes, &it.power, &it.strength].into_iter().chain(&it.balances));
        let marks = self.milestones.iter().chain(&self.gates).map(|it| &it.arrival);
        let arrivals =
            self.levels.iter().map(|it| &it.arrival).chain(marks).flat_map(|it| [&it.hours, &it.days]);
        let stocks = self.stocks.iter().flat_map(|it| [&it.earned, &it.spent]);
        levels.chain(arrivals).chain(stocks).map(Spread::bytes).sum()
    }
}
