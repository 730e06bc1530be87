//! The results that formulas read of an economy.

use prumo_formula::{Error, name};
use prumo_sim::{Argument, Cut, Cutoff, Histogram, Outcome, Readout, Results, did_you_mean};
use prumo_words::{grouped, percent_text};

use super::results::{EconomyResults, Named};
use crate::population::{Arrival, Cohort, Players};

const STOCK_TOTALS: [&str; 5] = ["earned", "spent", "wasted", "balance", "income"];

/// A row is told from a namesake by its table.
fn find(all: &[Named], noun: &str, wanted: Option<&Argument>) -> Outcome<usize> {
    let key = wanted.map(Argument::name).unwrap_or_default();
    let mut found: Vec<usize> = (0..all.len()).filter(|at| name::same(&all[*at].key, &key)).collect();
    if let Some(Argument::Row(table, _)) = wanted.filter(|_| found.len() > 1) {
        found.retain(|at| name::same(&all[*at].table, table));
    }
    match found.as_slice() {
        [only] => Ok(*only),
        [] => {
            let hint = did_you_mean(&key, all.iter().map(|it| &it.key));
            Err(Error::new(format!("This economy has no {noun} called {key}.{hint}")))
        }
        _ => Err(Error::new(format!("Several are called {key}. Name its row, as in table.{key}."))),
    }
}

impl EconomyResults {
    fn why_so_few(&self, arrived: u64) -> String {
        let players = self.cohort.players;
        let percent = |count: u64| percent_text(count as f64 / players as f64, 3);
        let (reason, stalled) = self.stalls().first().copied().unwrap_or_default();
        let days = grouped(self.cohort.horizon as usize);
        let who = if arrived == 0 {
            "no player gets there".to_owned()
        } else {
            format!("{}% of players do not get there", percent(players - arrived))
        };
        match () {
            () if stalled == players => format!("{who}, because {reason}"),
            () if stalled > self.left => {
                format!("{who}, and {}% of all players stall because {reason}", percent(stalled))
            }
            () if self.left > 0 => format!("{who}, and {}% of all players leave first", percent(self.left)),
            () => format!("{who} in {days} days"),
        }
    }

    fn time(&self, times: &Histogram, share: Option<&Argument>) -> Outcome<Readout> {
        let readout = self.cohort.evidence().percentile(
            times,
            share.map_or(Ok(0.5), Argument::share)?,
            self.cohort.players,
        );
        Ok(readout.or_never(|| match self.cohort.milestones.is_empty() {
            true => Error::never("it has no milestones"),
            false => Error::never(self.why_so_few(times.count())),
        }))
    }

    /// A total says little of a player who stalled, or who was followed for years in vain.
    fn total(&self, readout: Readout) -> Readout {
        let cut = |count, account| Cut {
            cause: Cutoff::GaveUp { run: "player", account },
            count,
            of: self.cohort.players,
        };
        let stalled = self.stalls.iter().map(|it| it.1).sum();
        let stalls =
            cut(stalled, format!("stalled, because {}", self.stalls().first().map_or("", |it| it.0)));
        let days = grouped(self.cohort.horizon as usize);
        let horizon = cut(
            self.past_horizon,
            format!("had not reached every milestone after {days} days. Set “Days to follow”"),
        );
        let any = (f64::INFINITY, f64::INFINITY);
        readout.cut(&stalls, any).cut(&horizon, any)
    }

    fn uncapped(&self, name: &str, arguments: &[Argument]) -> Outcome<Readout> {
        let ([first, second], legend, evidence) =
            ([arguments.first(), arguments.get(1)], &self.legend, self.cohort.evidence());
        let arrival = || first.map_or(Ok(&self.finish), |goal| self.arrival(goal));
        let mean = |histogram: &Histogram| self.total(evidence.mean(histogram, f64::INFINITY));
        if let Some(total) = STOCK_TOTALS.iter().position(|it| *it == name) {
            return Ok(mean(&self.stocks[find(&legend.stocks, "stock", first)?].totals[total]));
        }
        Ok(match name {
            "hours" | "hours_to" => self.time(&arrival()?.hours, second)?,
            "days" | "days_to" => self.time(&arrival()?.days, second)?,
            "finish_rate" if self.cohort.milestones.is_empty() => Readout::exactly(1.0),
            "finish_rate" => self.cohort.share_of(self.finish.days.count()),
            "stuck_rate" => self.cohort.share_of(self.stalls.iter().map(|it| it.1).sum()),
            "actions_done" => mean(&self.actions),
            "longest_wait" => self.total(evidence.percentile(&self.longest_wait, 0.5, self.cohort.players)),
            "owned" => mean(&self.counts[find(&legend.counted, "action or building", first)?][0]),
            "times_done" => mean(&self.counts[find(&legend.counted, "action or building", first)?][1]),
            "idle_share" => {
                self.total(evidence.mean(&self.idle[find(&legend.queues, "queue", first)?], 1.0).at_most(1.0))
            }
            _ => Cohort::read(self, name, arguments)?,
        })
    }
}

impl Players for EconomyResults {
    const IS_ELAPSED: bool = true;
    const EVERYONE: &'static str = "Always on";

    fn cohort(&self) -> &Cohort {
        &self.cohort
    }

    fn arrival(&self, goal: &Argument) -> Outcome<&Arrival> {
        let (wanted, marks) = (goal.name(), &self.cohort.milestones);
        marks.iter().find(|it| name::same(&it.key, &wanted)).map(|it| &it.arrival).ok_or_else(|| {
            let hint = did_you_mean(&wanted, marks.iter().map(|it| &it.key));
            Error::new(format!("This economy has no milestone called {wanted}.{hint}"))
        })
    }
}

impl Results for EconomyResults {
    fn runs(&self) -> u64 {
        self.cohort.players
    }

    fn read(&self, name: &str, arguments: &[Argument]) -> Outcome<Readout> {
        let readout = self.uncapped(name, arguments)?;
        // A time that every player has is known, however its run ended.
        let is_known = name.ends_with("_to")
            && arguments
                .first()
                .and_then(|it| self.arrival(it).ok())
                .is_some_and(|it| it.days.count() == self.runs());
        Ok(if is_known { readout } else { self.capped.mark(readout, self.runs()) })
    }

    fn bytes(&self) -> usize {
        let stocks = self.stocks.iter().flat_map(|it| &it.totals);
        let own = [&self.actions, &self.longest_wait, &self.followed];
        let histograms = stocks.chain(self.counts.as_flattened()).chain(&self.idle).chain(own);
        histograms.map(Histogram::bytes).sum::<usize>()
            + size_of_val(&*self.ledger)
            + self.finish.bytes()
            + self.cohort.bytes()
    }
}
