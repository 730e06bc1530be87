//! Runs a scenario's fights, and answers for them.

use std::sync::Arc;

use arcstr::ArcStr;
use prumo_formula::{Error, Row, name};

use super::tally::Ranked;
use super::{Battle, Ending, Side};
use crate::part::did_you_mean;
use crate::runner::Tally;
use crate::{Argument, Control, Estimate, Outcome, Results, Setup, Spread};

/// At which a run until some precision stops all the same.
const MOST_RUNS: u64 = 50_000_000;

#[derive(Clone, Debug, Default)]
pub struct FightResults {
    pub(super) runs: u64,
    pub(super) endings: [u64; 3],
    pub seconds: Spread,
    /// Of the fights that were won.
    pub time_to_kill: Spread,
    pub hp_left: Spread,
    pub enemy_hp_left: Spread,
    pub survivors: Spread,
    pub waves_cleared: Spread,
    pub damage_dealt: Spread,
    pub damage_taken: Spread,
    /// In the order in which they first entered.
    pub units: Vec<UnitResults>,
    /// The skills and effects that could have been used.
    pub(super) known: Vec<ArcStr>,
    /// The sum of each fight's damage times its length, for the interval of their ratio.
    pub(super) damage_by_seconds: f64,
    pub(super) merit: Spread,
    pub(super) best: Option<Ranked>,
    pub(super) worst: Option<Ranked>,
}

/// Of all the units of one row on one side, in a fight.
#[derive(Clone, Debug, Default)]
pub struct UnitResults {
    pub(super) row: Option<Row>,
    pub name: ArcStr,
    pub side: Side,
    pub damage: Spread,
    pub healing: Spread,
    pub(super) entered: u64,
    pub(super) fell: u64,
    pub sources: Vec<SourceResults>,
}

/// Of a skill or an effect; without a name, of the basic attack.
#[derive(Clone, Debug, Default)]
pub struct SourceResults {
    pub(super) part: usize,
    pub name: Option<ArcStr>,
    pub damage: Spread,
    pub uses: Spread,
    /// In all the fights.
    pub healing: f64,
    /// Damage, healing and uses in the fight that is being added.
    pub(super) now: [f64; 3],
}

pub(crate) fn check(setup: &Setup<'_>) -> Outcome<()> {
    Battle::new(*setup)?.lineup().map(drop)
}

pub(crate) fn run(setup: &Setup<'_>, control: &Control) -> Outcome<Arc<dyn Results>> {
    let (stream, precision) = (setup.stream()?, setup.optional("precision")?);
    let worker = || Battle::new(*setup).and_then(|mut battle| Ok((battle.lineup()?, battle)));
    let known = worker()?.1.combat.cast.part_names();
    let (mut results, mut runs) = (FightResults { known, ..FightResults::default() }, 0..setup.runs()?);
    loop {
        let batch = ((runs.end - runs.start) / 16).clamp(256, 16_384);
        results.merge(control.tally(
            runs.clone(),
            batch,
            worker,
            |(lineup, battle), run, tally: &mut FightResults| {
                let ending = battle
                    .play(lineup, stream.keyed(run))
                    .map_err(|error| setup.in_run(error, "fight", run))?;
                tally.add(battle, lineup, ending, run);
                Ok(())
            },
        )?);
        let wins = results.rate(Ending::Win);
        if precision.is_none_or(|it| (wins.high - wins.low) / 2.0 <= it) || runs.end >= MOST_RUNS {
            break;
        }
        runs = runs.end..2 * runs.end;
    }
    results.finish();
    Ok(Arc::new(results))
}

impl UnitResults {
    pub fn death_rate(&self) -> Estimate {
        Estimate::rate(self.fell, self.entered)
    }
}

impl FightResults {
    pub fn rate(&self, ending: Ending) -> Estimate {
        Estimate::rate(self.endings[ending as usize], self.runs)
    }

    /// The numbers of the typical, the best and the worst fight, from 0.
    pub fn examples(&self) -> [u64; 3] {
        let typical = self.merit.middle_run().or_else(|| self.seconds.middle_run());
        [typical, self.best.map(|it| it.1), self.worst.map(|it| it.1)].map(Option::unwrap_or_default)
    }

    /// A ratio of two means, with its error by the delta method.
    fn damage_per_second(&self) -> Outcome<Estimate> {
        let (damage, seconds, n) =
            (self.damage_dealt.mean().value, self.seconds.mean().value, self.runs as f64);
        if seconds <= 0.0 {
            return Err(Error::new("The fights take no time, so they have no damage per second."));
        }
        let (ratio, covariance) =
            (damage / seconds, (self.damage_by_seconds - n * damage * seconds) / (n - 1.0).max(1.0));
        let variance =
            self.damage_dealt.variance() + ratio * ratio * self.seconds.variance() - 2.0 * ratio * covariance;
        let is_steady = self.damage_dealt.variance() == 0.0 && self.seconds.variance() == 0.0;
        Ok(Estimate::around(ratio, if is_steady { 0.0 } else { (variance.max(0.0) / n).sqrt() / seconds }))
    }

    /// An ally goes before an enemy of the same name.
    fn unit(&self, wanted: &Argument) -> Outcome<&UnitResults> {
        let wanted = wanted.name();
        self.units.iter().find(|unit| name::same(&unit.name, &wanted)).ok_or_else(|| {
            let hint = did_you_mean(&wanted, self.units.iter().map(|it| &it.name));
            Error::new(format!("No unit called {wanted} is in these fights.{hint}"))
        })
    }

    /// Where several units use a skill, their averages add up; their percentiles do not.
    fn of_skill(&self, arguments: &[Argument], spread: fn(&SourceResults) -> &Spread) -> Outcome<Estimate> {
        let wanted = arguments[0].name();
        let is_wanted =
            |source: &&SourceResults| source.name.as_ref().is_some_and(|it| name::same(it, &wanted));
        let users: Vec<&Spread> =
            self.units.iter().flat_map(|unit| &unit.sources).filter(is_wanted).map(spread).collect();
        match (users.as_slice(), arguments.get(1)) {
            ([], _) if !self.known.iter().any(|it| name::same(it, &wanted)) => Err(Error::new(format!(
                "No skill or effect called {wanted} is in these fights.{}",
                did_you_mean(&wanted, &self.known)
            ))),
            ([only], share) => summary(only, share),
            ([_, ..], Some(_)) => {
                Err(Error::new(format!("Several units use {wanted}, so it has only an average.")))
            }
            _ => Ok(users.iter().map(|it| it.mean()).fold(Estimate::exactly(0.0), |a, b| Estimate {
                value: a.value + b.value,
                low: a.low + b.low,
                high: a.high + b.high,
            })),
        }
    }
}

fn summary(spread: &Spread, share: Option<&Argument>) -> Outcome<Estimate> {
    share.map_or(Ok(spread.mean()), |share| Ok(spread.percentile(share.share()?)))
}

impl Results for FightResults {
    fn runs(&self) -> u64 {
        self.runs
    }

    fn read(&self, name: &str, arguments: &[Argument]) -> Outcome<Estimate> {
        let spread = match (name, arguments) {
            ("win_rate", _) => return Ok(self.rate(Ending::Win)),
            ("loss_rate", _) => return Ok(self.rate(Ending::Loss)),
            ("timeout_rate", _) => return Ok(self.rate(Ending::Timeout)),
            ("dps", _) => return self.damage_per_second(),
            ("damage_by", [unit, share @ ..]) => return summary(&self.unit(unit)?.damage, share.first()),
            ("healing_by", [unit]) => return Ok(self.unit(unit)?.healing.mean()),
            ("death_rate", [unit]) => return Ok(self.unit(unit)?.death_rate()),
            ("damage_with", [_, ..]) => return self.of_skill(arguments, |it| &it.damage),
            ("uses_of", [_]) => return self.of_skill(arguments, |it| &it.uses),
            ("time_to_kill" | "time_to_kill_at", _) if self.time_to_kill.count() == 0 => {
                return Err(Error::never("the allies win none of the fights"));
            }
            ("time_to_kill" | "time_to_kill_at", _) => &self.time_to_kill,
            ("seconds" | "seconds_at", _) => &self.seconds,
            ("hp_left" | "hp_left_at", _) => &self.hp_left,
            ("enemy_hp_left", _) => &self.enemy_hp_left,
            ("survivors", _) => &self.survivors,
            ("waves_cleared", _) => &self.waves_cleared,
            ("damage_dealt", _) => &self.damage_dealt,
            ("damage_taken", _) => &self.damage_taken,
            _ => return Err(Error::new(format!("A fight has no result {name}."))),
        };
        summary(spread, arguments.first())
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
        own.into_iter().chain(sources).chain(units).map(Spread::bytes).sum()
    }
}
