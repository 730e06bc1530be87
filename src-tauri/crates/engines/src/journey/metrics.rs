//! The results that formulas read of a journey.

use prumo_formula::{Error, name};
use prumo_sim::{Argument, Cut, Cutoff, Histogram, Outcome, Readout, Results, did_you_mean};

use super::declaration::HORIZON;
use super::results::{JourneyResults, LevelResults, Stock};
use crate::combat::declaration::TIMEOUT;
use crate::population::{Arrival, Cohort, Mark, Players};

/// If more than this share of a journey's fights time out, no result can be trusted. Fewer are only named.
const TIMEOUT_SHARE: f64 = 0.01;
const MORE: (f64, f64) = (0.0, f64::INFINITY);

fn share_in(arguments: &[Argument]) -> Outcome<f64> {
    arguments.first().map_or(Ok(0.5), Argument::share)
}

impl JourneyResults {
    fn time(&self, times: &Histogram, share: f64, goal: &Argument) -> Readout {
        self.cohort.evidence().percentile(times, share, self.cohort.players).or_never(|| {
            let level = if let Argument::Number(level) = goal { Some(*level) } else { None };
            Error::never(self.why_so_few(times.count(), level))
        })
    }

    /// The caveat for the players who gave up, at one level or at any.
    fn stops(&self, level: Option<usize>, count: u64) -> Cut {
        let stuck = self.stuck.iter().filter(|it| level.is_none_or(|level| level == it.level));
        let account = match stuck.max_by_key(|it| it.players) {
            Some(most) => format!(
                "gave up, and the rest of the way is not counted. The commonest stop is at level {}, because {}",
                most.level, most.reason
            ),
            None => "gave up at the last level, with a milestone or a gate still to reach".to_owned(),
        };
        Cut { cause: Cutoff::GaveUp { run: HORIZON.run, account }, count, of: self.cohort.players }
    }

    /// A total of the whole journey, which is too low for a player who stopped on the way.
    fn total(&self, readout: Readout) -> Readout {
        let horizon =
            Cut { cause: Cutoff::Horizon(&HORIZON), count: self.past_horizon, of: self.cohort.players };
        readout.cut(&self.stops(None, self.gave_up), MORE).cut(&horizon, MORE)
    }

    fn earned(&self, Stock { earned, is_left_to_chance, .. }: &Stock) -> Readout {
        let mut readout = self.cohort.evidence().mean(earned, f64::INFINITY);
        // If chance has not shown, it may yet, and by any amount.
        if *is_left_to_chance && earned.variance() == 0.0 {
            readout.high = f64::INFINITY;
        }
        readout
    }

    /// Of those who finish a level. Any who stop in it would have taken longer than all of them.
    fn minutes_in(&self, level: &LevelResults, share: f64) -> Readout {
        let (finished, arrived) = (level.minutes.count(), level.arrival.hours.count());
        let [own, of_all] =
            [finished, arrived].map(|among| self.cohort.evidence().percentile(&level.minutes, share, among));
        let higher = if own.high.is_finite() { of_all.high - own.high } else { 0.0 };
        own.cut(&self.stops(Some(level.level), arrived - finished), (0.0, higher))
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

    fn stock(&self, wanted: &Argument) -> Outcome<usize> {
        let wanted = wanted.name();
        self.stocks.iter().position(|it| name::same(&it.key, &wanted)).ok_or_else(|| {
            let hint = did_you_mean(&wanted, self.stocks.iter().map(|it| &it.key));
            Error::new(format!("This journey has no currency, drop or offer called {wanted}.{hint}"))
        })
    }

    fn of_level(&self, name: &str, level: &LevelResults, rest: &[Argument]) -> Outcome<Readout> {
        let (evidence, stay) = (self.cohort.evidence(), &level.stay);
        let percentile = |histogram: &Histogram, rest| {
            let share = share_in(rest)?;
            Ok::<_, Error>(
                (histogram.count() > 0).then(|| evidence.percentile(histogram, share, histogram.count())),
            )
        };
        let readout = match (name, rest) {
            ("minutes_in", _) if level.minutes.count() > 0 => Some(self.minutes_in(level, share_in(rest)?)),
            ("power_at", _) => percentile(&level.power, rest)?,
            ("loss_rate_at", _) if stay.seconds > 0.0 => Some(evidence.rate(stay.losses, stay.fights)),
            ("xp_rate_at", _) => level.xp_per_minute().map(|rate| match level.minutes.mean() {
                0.0 => Readout::exactly(rate),
                // A level's XP is fixed, so its rate is as uncertain as its minutes.
                minutes => Readout::exactly(rate * minutes).over(evidence.mean(&level.minutes, 0.0)),
            }),
            ("balance_at", [currency, rest @ ..]) => {
                let balance = level.balances.get(self.stock(currency)?);
                percentile(
                    balance.ok_or_else(|| Error::new(format!("{} is not a currency.", currency.name())))?,
                    rest,
                )?
            }
            _ => None,
        };
        Ok(readout.unwrap_or_else(|| Readout::never(format!("no player gets through level {}", level.level))))
    }

    fn uncapped(&self, name: &str, arguments: &[Argument]) -> Outcome<Readout> {
        let last = Argument::Number(self.levels.last().map_or(0.0, |it| it.level as f64));
        let ((goal, rest), evidence) =
            (arguments.split_first().unwrap_or((&last, &[])), self.cohort.evidence());
        Ok(match (name, rest) {
            ("hours" | "hours_to", _) => self.time(&self.arrival(goal)?.hours, share_in(rest)?, goal),
            ("days" | "days_to", _) => self.time(&self.arrival(goal)?.days, share_in(rest)?, goal),
            ("finish_rate", _) => self.cohort.share_of(self.arrival(goal)?.hours.count()),
            ("stuck_rate", _) => self.cohort.share_of(self.stuck.iter().map(|it| it.players).sum()),
            ("final_level", _) => evidence.percentile(&self.final_level, 0.5, self.cohort.players),
            ("fights", _) => self.total(evidence.mean(&self.fights, 1.0)),
            ("losses", _) => self.total(evidence.mean(&self.losses, 1.0)),
            ("earned", _) => self.total(self.earned(&self.stocks[self.stock(goal)?])),
            ("spent", _) => self.total(evidence.mean(&self.stocks[self.stock(goal)?].spent, f64::INFINITY)),
            ("balance_at", [level, share @ ..]) => {
                self.of_level(name, self.level(level)?, &[std::slice::from_ref(goal), share].concat())?
            }
            ("minutes_in" | "power_at" | "loss_rate_at" | "xp_rate_at", _) => {
                self.of_level(name, self.level(goal)?, rest)?
            }
            ("revenue", _) if self.cohort.may_pay => self.total(Cohort::read(self, name, arguments)?),
            _ => Cohort::read(self, name, arguments)?,
        })
    }
}

impl Players for JourneyResults {
    const IS_ELAPSED: bool = false;
    const EVERYONE: &'static str = "An hour a day";

    fn cohort(&self) -> &Cohort {
        &self.cohort
    }

    /// A milestone goes before a zone of the same name.
    fn arrival(&self, goal: &Argument) -> Outcome<&Arrival> {
        let (Argument::Name(wanted) | Argument::Row(_, wanted)) = goal else {
            return Ok(&self.level(goal)?.arrival);
        };
        let marks = self.cohort.milestones.iter().chain(&self.gates);
        marks.clone().find(|it| name::same(&it.key, wanted)).map(|it| &it.arrival).ok_or_else(|| {
            let hint = did_you_mean(wanted, marks.map(|it| &it.key));
            Error::new(format!("This journey has no milestone or zone called {wanted}.{hint}"))
        })
    }

    fn last_goal(&self) -> Option<Mark> {
        let last = self.levels.last()?;
        Some(Mark {
            key: last.level.to_string(),
            label: format!("Level {}", last.level),
            arrival: last.arrival.clone(),
        })
    }
}

impl Results for JourneyResults {
    fn last_level(&self) -> Option<usize> {
        self.levels.last().map(|it| it.level)
    }

    fn runs(&self) -> u64 {
        self.cohort.players
    }

    fn read(&self, name: &str, arguments: &[Argument]) -> Outcome<Readout> {
        let fights: f64 = self.levels.iter().map(|it| it.stay.fights).sum();
        let timeouts = Cut { cause: Cutoff::TimeLimit(&TIMEOUT), count: self.timeouts, of: fights as u64 };
        let slack = if timeouts.share() < TIMEOUT_SHARE { 0.0 } else { f64::INFINITY };
        Ok(self
            .capped
            .mark(self.uncapped(name, arguments)?.cut(&timeouts, (slack, slack)), self.cohort.players))
    }

    fn bytes(&self) -> usize {
        let levels = self
            .levels
            .iter()
            .flat_map(|it| [&it.minutes, &it.power, &it.strength].into_iter().chain(&it.balances));
        let marks = self.gates.iter().map(|it| &it.arrival);
        let arrivals =
            self.levels.iter().map(|it| &it.arrival).chain(marks).flat_map(|it| [&it.hours, &it.days]);
        let stocks = self.stocks.iter().flat_map(|it| [&it.earned, &it.spent]);
        levels.chain(arrivals).chain(stocks).map(Histogram::bytes).sum::<usize>() + self.cohort.bytes()
    }
}
