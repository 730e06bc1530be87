//! Runs a scenario's fights, and answers for them.

use std::sync::Arc;

use arcstr::ArcStr;
use prumo_formula::{Error, Row, name};
use prumo_sim::{
    Argument, Capped, Control, Cut, Cutoff, Evidence, Histogram, Outcome, Readout, Results, Sample, Setup,
    did_you_mean,
};

use super::accumulate::Ranked;
use super::declaration::TIMEOUT;
use super::known::Known;
use super::{Battle, Combat, Ending, RecordResults, Side, records};

#[derive(Clone, Debug, Default)]
pub struct FightResults {
    pub(super) runs: u64,
    pub(super) endings: [u64; 3],
    pub seconds: Histogram,
    /// The lengths of the fights that were won.
    pub time_to_kill: Histogram,
    pub hp_left: Histogram,
    pub enemy_hp_left: Histogram,
    pub survivors: Histogram,
    pub waves_cleared: Histogram,
    pub damage_dealt: Histogram,
    pub damage_taken: Histogram,
    /// In the order in which they first entered.
    pub units: Vec<UnitResults>,
    pub records: Vec<RecordResults>,
    pub(super) known: Arc<Known>,
    pub(super) has_chance: bool,
    /// The timeouts, unless the time limit is the game's own.
    pub(super) cut_short: u64,
    pub(super) capped: Capped,
    /// The most HP in one fight, which is about the most damage or healing that a rare one could add.
    pub(super) most_hp: f64,
    pub(super) merit: Histogram,
    pub(super) best: Option<Ranked>,
    pub(super) worst: Option<Ranked>,
}

/// Results per fight for all the units of one row on one side together.
#[derive(Clone, Debug, Default)]
pub struct UnitResults {
    pub(super) row: Option<Row>,
    pub id: Option<prumo_model::Id>,
    pub name: ArcStr,
    pub side: Side,
    pub damage: Histogram,
    pub healing: Histogram,
    pub(super) entered: u64,
    pub(super) fell: u64,
    pub sources: Vec<SourceResults>,
}

/// What one skill or effect did. Without a name, it is the basic attack.
#[derive(Clone, Debug, Default)]
pub struct SourceResults {
    /// On the thread that played the fights. A row that only a trigger brings in may have another on each.
    pub(super) row_index: usize,
    /// With the level that it was read for. This is the same on every thread.
    pub(super) row: Option<(Row, Option<f64>)>,
    pub id: Option<prumo_model::Id>,
    pub name: Option<ArcStr>,
    /// The name of its table, since a skill and its effect often have one key.
    pub(super) table: String,
    pub damage: Histogram,
    pub uses: Histogram,
    /// In all the fights.
    pub healing: f64,
    /// Damage, healing and uses in the fight that is being added.
    pub(super) now: [f64; 3],
}

pub(crate) fn check(setup: &Setup<'_>) -> Outcome<()> {
    Battle::new(*setup)?.lineup().map(drop)
}

pub(crate) fn run(setup: &Setup<'_>, control: &Control) -> Outcome<Sample> {
    let stream = setup.stream()?;
    let worker = || Battle::new(*setup).and_then(|mut battle| Ok((battle.lineup()?, battle)));
    let Combat { roster, rules, .. } = worker()?.1.combat;
    let (known, records, filter) =
        (Arc::new(Known::of(&roster, &rules)?), roster.record_names(), roster.filter(setup)?);
    Sample::play(
        (setup, control),
        (setup.runs()?, 256),
        "win_rate",
        worker,
        |(lineup, battle), run, totals: &mut FightResults| {
            let ending =
                battle.play(lineup, stream.keyed(run)).map_err(|error| setup.in_run(error, "fight", run))?;
            if filter.is_none_or(|filter| battle.combat.passes(filter)) {
                totals.add(battle, lineup, ending, run);
            }
            Ok(())
        },
        |results| results.finish(&known, &records),
    )
}

impl UnitResults {
    pub fn death_rate(&self) -> f64 {
        self.fell as f64 / self.entered.max(1) as f64
    }
}

impl FightResults {
    /// The numbers of the typical, the best and the worst fight, from 0.
    pub fn examples(&self) -> [u64; 3] {
        let typical = self.merit.middle_run().or_else(|| self.seconds.middle_run());
        [typical, self.best.map(|it| it.1), self.worst.map(|it| it.1)].map(Option::unwrap_or_default)
    }

    fn evidence(&self) -> Evidence {
        Evidence::of(self.has_chance)
    }

    fn rate(&self, ending: Ending) -> Readout {
        self.evidence().rate(self.endings[ending as usize] as f64, self.runs as f64)
    }

    /// The mean, or a percentile. `unseen` is about the most that one fight could give.
    fn summary(&self, histogram: &Histogram, share: Option<&Argument>, unseen: f64) -> Outcome<Readout> {
        Ok(match share {
            Some(share) => self.evidence().percentile(histogram, share.share()?, histogram.count()),
            None => self.evidence().mean(histogram, unseen),
        })
    }

    fn damage_per_second(&self) -> Outcome<Readout> {
        if self.seconds.mean() <= 0.0 {
            return Err(Error::new("The fights take no time, so they have no damage per second."));
        }
        Ok(self
            .evidence()
            .mean(&self.damage_dealt, self.most_hp)
            .over(self.evidence().mean(&self.seconds, 0.0)))
    }

    /// An ally goes before an enemy of the same name.
    fn unit(&self, wanted: &Argument) -> Outcome<&UnitResults> {
        let wanted = wanted.name();
        self.units.iter().find(|unit| name::same(&unit.name, &wanted)).ok_or_else(|| {
            let hint = did_you_mean(&wanted, self.units.iter().map(|it| &it.name));
            Error::new(format!("No unit called {wanted} is in these fights.{hint}"))
        })
    }

    /// The damage or the healing of a unit, which is none if it was never reached or summoned.
    fn of_unit(&self, arguments: &[Argument], histogram: fn(&UnitResults) -> &Histogram) -> Outcome<Readout> {
        let (wanted, share) = (&arguments[0], arguments.get(1));
        let is_among = |names: &[ArcStr]| names.iter().any(|it| name::same(it, &wanted.name()));
        let may_be_summoned = self.known.has_any_unit && matches!(wanted, Argument::Row(..));
        match self.unit(wanted) {
            Err(_) if is_among(&self.known.units) || (may_be_summoned && !is_among(&self.known.sources)) => {
                self.of_nothing(share, self.most_hp)
            }
            unit => self.summary(histogram(unit?), share, self.most_hp),
        }
    }

    fn of_nothing(&self, share: Option<&Argument>, unseen: f64) -> Outcome<Readout> {
        let mut zeros = Histogram::default();
        zeros.pad(self.runs);
        self.summary(&zeros, share, unseen)
    }

    /// Where several units use a skill, their averages add up; their percentiles do not.
    fn of_skill(
        &self,
        arguments: &[Argument],
        histogram: fn(&SourceResults) -> &Histogram,
        unseen: f64,
    ) -> Outcome<Readout> {
        let wanted = arguments[0].name();
        let is_wanted = |source: &&SourceResults| {
            source.name.as_ref().is_some_and(|it| name::same(it, &wanted))
                && !matches!(&arguments[0], Argument::Row(table, _) if *table != source.table)
        };
        let users: Vec<&Histogram> =
            self.units.iter().flat_map(|unit| &unit.sources).filter(is_wanted).map(histogram).collect();
        match (users.as_slice(), arguments.get(1)) {
            ([], _) if !self.known.sources.iter().any(|it| name::same(it, &wanted)) => {
                Err(Error::new(format!(
                    "No skill or effect called {wanted} is in these fights.{}",
                    did_you_mean(&wanted, &self.known.sources)
                )))
            }
            ([], share) => self.of_nothing(share, unseen),
            ([only], share) => self.summary(only, share, unseen),
            (_, Some(_)) => {
                Err(Error::new(format!("Several units use {wanted}, so it has only an average.")))
            }
            _ => Ok(users
                .iter()
                .map(|it| self.evidence().mean(it, unseen))
                .fold(Readout::exactly(0.0), Readout::plus)),
        }
    }

    /// What a record came to in a wave, or else in whole fights.
    fn recorded_in(
        &self,
        record: &str,
        wave: Option<&Argument>,
        share: Option<&Argument>,
    ) -> Outcome<Readout> {
        let results = &self.records[records::find(&self.recorded(), record)?];
        let (histogram, within) = match wave {
            None => (Some(&results.whole), String::new()),
            Some(&Argument::Number(wave)) if wave >= 1.0 && wave.fract() == 0.0 => {
                (results.by_wave.get(wave as usize - 1), format!(" in wave {wave}"))
            }
            Some(other) => {
                return Err(Error::new(format!("Expected a wave's number, but found {}.", other.name())));
            }
        };
        let none = || Error::new(format!("{record} was not recorded{within} in any of the fights."));
        self.summary(histogram.filter(|it| it.count() > 0).ok_or_else(none)?, share, 1.0)
    }

    /// Of the fights that `spread` holds. Those that timed out would have lasted longer, by any amount.
    fn length(&self, histogram: &Histogram, share: Option<&Argument>, timeouts: &Cut) -> Outcome<Readout> {
        let readout = self.summary(histogram, share, 0.0)?;
        let Some(share) = share.filter(|_| timeouts.count > 0) else {
            return Ok(readout.cut(timeouts, (0.0, f64::INFINITY)));
        };
        // A percentile stands if it is the same with the timeouts as long as can be.
        let has_timeouts = histogram.count() == self.runs;
        let ended = histogram.count() - if has_timeouts { timeouts.count } else { 0 };
        let share = share.share()? * (ended + timeouts.count) as f64 / histogram.count() as f64;
        let latest = self.evidence().percentile(histogram, share.min(1.0), histogram.count()).high;
        let is_beyond = share > 1.0 || (has_timeouts && latest >= histogram.percentile(1.0));
        Ok(match if is_beyond { f64::INFINITY } else { latest - readout.high } {
            higher if higher > 0.0 => readout.cut(timeouts, (0.0, higher)),
            _ => readout,
        })
    }

    fn uncapped(&self, name: &str, arguments: &[Argument]) -> Outcome<Readout> {
        let timeouts = Cut { cause: Cutoff::TimeLimit(&TIMEOUT), count: self.cut_short, of: self.runs };
        let (share, cut, hp) = (arguments.first(), timeouts.share(), self.most_hp);
        // How much lower and higher a result could be, had those fights gone on to their end.
        let (more, any) = ((0.0, f64::INFINITY), (f64::INFINITY, f64::INFINITY));
        let (readout, slack) = match (name, arguments) {
            ("timeout_rate", _) => return Ok(self.rate(Ending::Timeout)),
            ("dps", _) => return self.damage_per_second(),
            ("seconds" | "seconds_at", _) => return self.length(&self.seconds, share, &timeouts),
            ("time_to_kill" | "time_to_kill_at", _) if self.time_to_kill.count() == 0 => {
                (Readout::never("the allies win none of the fights"), more)
            }
            ("time_to_kill" | "time_to_kill_at", _) => {
                return self.length(&self.time_to_kill, share, &timeouts);
            }
            ("win_rate", _) => (self.rate(Ending::Win), (0.0, cut)),
            ("loss_rate", _) => (self.rate(Ending::Loss), (0.0, cut)),
            ("death_rate", [unit]) => {
                let UnitResults { fell, entered, .. } = self.unit(unit)?;
                (self.evidence().rate(*fell as f64, *entered as f64), (0.0, cut))
            }
            ("hp_left", _) => (self.summary(&self.hp_left, None, 1.0)?.at_most(1.0), (cut, cut)),
            ("hp_left_at", _) => (self.summary(&self.hp_left, share, 1.0)?.at_most(1.0), any),
            ("enemy_hp_left", _) => (self.summary(&self.enemy_hp_left, None, 1.0)?.at_most(1.0), (cut, cut)),
            ("survivors", _) => {
                (self.summary(&self.survivors, None, 1.0)?, (cut * self.survivors.percentile(1.0), 0.0))
            }
            ("waves_cleared", _) => (self.summary(&self.waves_cleared, None, 1.0)?, more),
            ("damage_dealt", _) => (self.summary(&self.damage_dealt, None, hp)?, more),
            ("damage_taken", _) => (self.summary(&self.damage_taken, None, hp)?, more),
            ("damage_by", [_, ..]) => (self.of_unit(arguments, |it| &it.damage)?, more),
            ("healing_by", [_]) => (self.of_unit(arguments, |it| &it.healing)?, more),
            ("damage_with", [_, ..]) => (self.of_skill(arguments, |it| &it.damage, hp)?, more),
            ("uses_of", [_]) => (self.of_skill(arguments, |it| &it.uses, 1.0)?, more),
            ("mean_of" | "percentile_of", [record, share @ ..]) => {
                (self.recorded_in(&record.name(), None, share.first())?, any)
            }
            ("in_wave", [record, wave, share @ ..]) => {
                (self.recorded_in(&record.name(), Some(wave), share.first())?, any)
            }
            (record, _) => (self.recorded_in(record, None, None)?, any),
        };
        Ok(readout.cut(&timeouts, slack))
    }
}

impl Results for FightResults {
    fn runs(&self) -> u64 {
        self.runs
    }

    fn read(&self, name: &str, arguments: &[Argument]) -> Outcome<Readout> {
        if self.runs == 0 {
            return Err(Error::new("In none of the fights did the record come to that."));
        }
        Ok(self.capped.mark(self.uncapped(name, arguments)?, self.runs))
    }

    fn recorded(&self) -> Vec<ArcStr> {
        self.records.iter().map(|it| it.name.clone()).collect()
    }

    fn bytes(&self) -> usize {
        let own = [
            &self.seconds,
            &self.time_to_kill,
            &self.hp_left,
            &self.enemy_hp_left,
            &self.damage_dealt,
            &self.damage_taken,
            &self.merit,
        ];
        let sources = self.units.iter().flat_map(|it| &it.sources).flat_map(|it| [&it.damage, &it.uses]);
        let units = self.units.iter().flat_map(|it| [&it.damage, &it.healing]);
        let records = self.records.iter().flat_map(|it| it.by_wave.iter().chain([&it.whole]));
        own.into_iter().chain(sources).chain(units).chain(records).map(Histogram::bytes).sum()
    }
}
