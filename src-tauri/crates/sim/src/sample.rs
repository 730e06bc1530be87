//! A scenario's runs: all together, and in the batches that give intervals.

use std::ops::Range;
use std::sync::Arc;

use arcstr::ArcStr;
use prumo_formula::{Error, Value};

use crate::runner::Accumulator;
use crate::statistics::{BATCHES, Input, Probe};
use crate::{Argument, Control, Measured, Outcome, Readout, Results, Setup};

/// Doubling the runs for precision stops here, even if the precision is not reached.
const MOST_RUNS: u64 = 50_000_000;

#[derive(Debug)]
pub struct Sample {
    pub all: Arc<dyn Results>,
    /// Empty if there are too few runs to fill them.
    batches: Vec<Box<dyn Results>>,
    scenario: ArcStr,
}

/// Runs are dealt like cards, so scenarios with the same seed have the same luck in a batch, however long they run.
#[derive(Clone, Default)]
pub struct Batches<T>([Option<Box<T>>; BATCHES]);

impl<T: Accumulator + Clone> Batches<T> {
    pub fn of(&mut self, run: u64) -> &mut T {
        self.0[run as usize % BATCHES].get_or_insert_default()
    }

    pub fn total(&self) -> T {
        let mut total = T::default();
        self.0.iter().flatten().for_each(|batch| total.merge(T::clone(batch)));
        total
    }
}

impl<T: Accumulator> Accumulator for Batches<T> {
    fn merge(&mut self, later: Self) {
        for (own, later) in self.0.iter_mut().zip(later.0) {
            match (own, later) {
                (Some(own), Some(later)) => own.merge(*later),
                (own @ None, later) => *own = later,
                (Some(_), None) => {}
            }
        }
    }
}

/// Reorders runs so that those of a batch are played together, which keeps its accumulator in the processor's cache.
fn by_batch(runs: &Range<u64>, place: u64) -> u64 {
    let (count, batches, place) = (runs.end - runs.start, BATCHES as u64, place - runs.start);
    let (short, longer) = (count / batches, count % batches);
    let (batch, turn) = match place.checked_sub(longer * (short + 1)) {
        None => (place / (short + 1), place % (short + 1)),
        Some(rest) => (longer + rest / short, rest % short),
    };
    runs.start + turn * batches + batch
}

impl Sample {
    /// `finish` is called on all the runs, and on each batch.
    pub fn new<T: Results>(
        setup: &Setup<'_>,
        mut all: T,
        batches: Batches<T>,
        finish: impl Fn(&mut T),
    ) -> Self {
        finish(&mut all);
        let batch = |batch: Option<Box<T>>| {
            let mut batch = batch?;
            finish(&mut batch);
            Some(batch as Box<dyn Results>)
        };
        let batches = batches.0.into_iter().map(batch).collect::<Option<_>>().unwrap_or_default();
        Self { all: Arc::new(all), batches, scenario: setup.scenario.name.as_str().into() }
    }

    /// Plays a scenario's runs, and doubles them until the result `watched` has the precision that the scenario asks for.
    pub fn play<W, T: Results + Accumulator + Clone>(
        (setup, control): (&Setup<'_>, &Control),
        (runs, least_share): (u64, u64),
        watched: &str,
        worker: impl Fn() -> Outcome<W> + Sync,
        play: impl Fn(&mut W, u64, &mut T) -> Outcome<()> + Sync,
        finish: impl Fn(&mut T),
    ) -> Outcome<Self> {
        let (precision, mut runs, mut batches) = (setup.optional("precision")?, 0..runs, Batches::default());
        loop {
            let share = ((runs.end - runs.start) / 16).clamp(least_share, 16_384);
            batches.merge(control.tally(
                runs.clone(),
                share,
                &worker,
                |worker, place, totals: &mut Batches<T>| {
                    let run = by_batch(&runs, place);
                    play(worker, run, totals.of(run))
                },
            )?);
            let Some(precision) = precision.filter(|_| runs.end < MOST_RUNS) else {
                return Ok(Self::new(setup, batches.total(), batches, finish));
            };
            let sample = Self::new(setup, batches.total(), batches.clone(), &finish);
            // Its own interval must agree, or runs would stop whenever the batches happened to lie close.
            let Readout { low, high, .. } = sample.all.read(watched, &[])?;
            let mut intervals = sample.measure(watched, &[]).noise.into_iter().chain([(low, high)]);
            if intervals.all(|(low, high)| high - low <= 2.0 * precision) {
                return Ok(sample);
            }
            runs = runs.end..2 * runs.end;
        }
    }

    pub fn readout(&self, name: &str, arguments: &[Argument]) -> Outcome<Readout> {
        let readout = self.all.read(name, arguments)?;
        match readout.value {
            Ok(value) if !value.is_finite() => {
                Err(Error::new("Overflow: the result is too large (beyond 1.8e308)."))
            }
            _ => Ok(readout),
        }
    }

    pub fn input(&self, name: &str, arguments: &[Argument]) -> Outcome<Input> {
        let readout = self.readout(name, arguments)?;
        let batches = || {
            let values = self.batches.iter().map(|it| it.read(name, arguments).and_then(|it| it.value).ok());
            values.collect::<Option<Vec<f64>>>()?.try_into().ok()
        };
        let batches = if readout.is_sparse { None } else { batches() };
        Ok(Input {
            name: name.into(),
            readout,
            batches,
            runs: self.all.runs(),
            scenario: self.scenario.clone(),
        })
    }

    /// One result, just as [`Simulator::measure`](crate::Simulator::measure) gives a formula that only reads it.
    pub fn measure(&self, name: &str, arguments: &[Argument]) -> Measured {
        let probe = Probe::default();
        probe.measure(&|| probe.read(0, || self.input(name, arguments)).map(Value::Number))
    }

    /// About how much memory it holds.
    pub fn bytes(&self) -> usize {
        self.all.bytes() + self.batches.iter().map(|it| it.bytes()).sum::<usize>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_run_is_played_once() {
        for runs in [0..1, 0..19, 0..20, 0..47, 47..94, 3..1000] {
            let mut played: Vec<u64> = runs.clone().map(|place| by_batch(&runs, place)).collect();
            played.sort_unstable();
            assert!(played.into_iter().eq(runs));
        }
    }
}
