//! What one player did and held, and when.

use std::collections::BTreeSet;

use prumo_formula::Stream;
use prumo_sim::Outcome;

use super::player::Player;

/// After so many lines, only first times and milestones are noted.
const MOST_LINES: usize = 3000;
/// On reaching so many samples, every other one is dropped.
const MOST_SAMPLES: usize = 2400;
/// Samples within a long wait, so that a straight line is drawn as a curve on a log scale.
const SAMPLES_ON_THE_WAY: u32 = 8;
const WAITS_KEPT: usize = 12;

/// Amounts are by stock.
#[derive(Clone, Debug)]
pub(super) enum Entry {
    Starts { action: usize, costs: Vec<(usize, f64)>, price: f64, seconds: f64 },
    Finishes(usize, Vec<(usize, f64)>),
    Rushes(usize, Vec<(usize, f64)>),
    Milestone(usize),
}

/// The actions that have been started, and those that have been finished.
#[derive(Clone, Debug, Default)]
pub(super) struct Firsts([BTreeSet<usize>; 2]);

impl Firsts {
    /// Notes an entry, and says whether it is the first of its kind.
    pub fn is_new(&mut self, entry: &Entry) -> bool {
        match entry {
            Entry::Starts { action, .. } => self.0[0].insert(*action),
            Entry::Finishes(action, _) => self.0[1].insert(*action),
            Entry::Rushes(..) => false,
            Entry::Milestone(_) => true,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Holdup {
    /// For an action, and of a stock.
    Saving(usize, usize),
    /// For the timer of an action.
    Timer(usize),
    /// Most of the wait came after what it was for.
    Away,
    #[default]
    NothingOpen,
}

/// A stretch in which the player started nothing.
#[derive(Clone, Copy, Debug)]
pub struct Wait {
    pub from: f64,
    pub seconds: f64,
    pub(super) holdup: Holdup,
    /// The action that ended it. `None` if the last milestone did.
    pub(super) before: Option<usize>,
}

/// What a player held of each stock at a time, and each one's rate.
#[derive(Clone, Debug)]
pub(super) struct Reading {
    pub time: f64,
    pub stocks: Vec<[f64; 2]>,
}

#[derive(Clone, Debug, Default)]
pub struct Trace {
    /// Each with its time.
    pub(super) entries: Vec<(f64, Entry)>,
    pub(super) is_cut_short: bool,
    pub(super) readings: Vec<Reading>,
    /// The longest first.
    pub waits: Vec<Wait>,
    firsts: Firsts,
    holdup: Holdup,
    /// When the player, if there, would next have something to do.
    ready_at: Option<f64>,
    /// The least time between two readings.
    spacing: f64,
}

impl Player<'_> {
    pub fn follow(mut self, stream: Stream) -> Outcome<Trace> {
        self.trace = Some(Trace::default());
        self.play(stream)?;
        self.trace.iter_mut().for_each(|it| it.spacing = 0.0);
        self.sample();
        let mut trace = self.trace.unwrap_or_default();
        trace.entries.sort_by(|a, b| a.0.total_cmp(&b.0));
        Ok(trace)
    }

    #[inline]
    pub fn note(&mut self, entry: impl FnOnce(&Self) -> Entry) {
        self.note_at(self.time, entry);
    }

    #[inline]
    pub fn note_at(&mut self, time: f64, entry: impl FnOnce(&Self) -> Entry) {
        let Some(entry) = self.trace.is_some().then(|| entry(self)) else { return };
        let Some(trace) = &mut self.trace else { return };
        if trace.firsts.is_new(&entry) || trace.entries.len() < 2 * MOST_LINES {
            trace.entries.push((time, entry));
        } else {
            trace.is_cut_short = true;
        }
    }

    /// As the player begins to wait.
    #[inline]
    pub fn note_holdup(&mut self) {
        if let Some(trace) =
            self.trace.as_mut().filter(|_| self.time == self.acted_at || self.saving.is_some())
        {
            let timer = self.timers.first().map_or(Holdup::NothingOpen, |it| Holdup::Timer(it.1));
            trace.holdup = self.saving.map_or(timer, |(action, stock)| Holdup::Saving(action, stock));
        }
    }

    /// `seconds` is how long saving up will take.
    #[inline]
    pub fn note_readiness(&mut self, seconds: f64) {
        if let Some(trace) = &mut self.trace {
            trace.ready_at = self.saving.map(|_| self.time + seconds).or(self.timers.first().map(|it| it.0));
        }
    }

    #[inline]
    pub fn end_wait(&mut self, before: Option<usize>) {
        let (from, seconds) = (self.acted_at, self.time - self.acted_at);
        (self.acted_at, self.longest_wait) = (self.time, self.longest_wait.max(seconds));
        if let Some(trace) = self.trace.as_mut().filter(|_| seconds > 0.0) {
            let at = trace.waits.partition_point(|it| it.seconds >= seconds);
            let is_late = trace.ready_at.take().is_some_and(|it| self.time - it > seconds / 2.0);
            let holdup = if is_late { Holdup::Away } else { trace.holdup };
            trace.waits.insert(at, Wait { from, seconds, holdup, before });
            trace.waits.truncate(WAITS_KEPT);
        }
    }

    #[inline]
    pub fn sample(&mut self) {
        if self.trace.is_some() {
            self.sample_at(self.time);
        }
    }

    /// It leaves the player placed elsewhere.
    #[inline]
    pub fn sample_on_the_way(&mut self, seconds: f64) {
        if self.trace.is_some() && seconds > self.time / 100.0 {
            for step in 1..=SAMPLES_ON_THE_WAY {
                let moment = seconds * (f64::from(step) / f64::from(SAMPLES_ON_THE_WAY)).powi(2);
                self.place(moment);
                self.sample_at(self.time + moment);
            }
        }
    }

    fn sample_at(&mut self, time: f64) {
        let (game, values, Some(trace)) = (self.game, &self.values, &mut self.trace) else { return };
        // Early on the spacing is finer, as a log scale of time would show.
        let spacing = trace.spacing.min(time / 50.0);
        if trace.readings.last().is_some_and(|it| time - it.time < spacing) {
            return;
        }
        let stocks =
            (0..game.stocks.len()).map(|it| [values[game.held(it)], values[game.rate(it)]]).collect();
        trace.readings.push(Reading { time, stocks });
        if trace.readings.len() >= MOST_SAMPLES {
            trace.readings = trace.readings.iter().step_by(2).cloned().collect();
            trace.spacing = (2.0 * time / MOST_SAMPLES as f64).max(1e-9);
        }
    }
}
