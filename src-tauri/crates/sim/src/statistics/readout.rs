//! One result of a scenario, with what its own runs say of its error.
//!
//! Batches give the error of most results. They cannot see an event that most of them lack, or a percentile that lies
//! beyond each of them. Such a result is *sparse*, and the interval given here stands in for theirs.

use prumo_formula::Error;

use super::{BATCHES, Estimate, Histogram, Z, student};
use crate::Outcome;
use crate::caveat::Cut;

#[derive(Clone, Debug)]
pub struct Readout {
    /// An error only for a time that never comes.
    pub value: Outcome<f64>,
    /// An end that is infinite is open.
    pub low: f64,
    pub high: f64,
    pub is_sparse: bool,
    /// The least and the most that it could ever be, before it is shifted.
    floor: f64,
    ceiling: f64,
    pub cuts: Vec<Cut>,
    /// How much lower and higher it could be, had no run been cut short.
    pub slack: (f64, f64),
}

/// What a scenario's runs are worth.
#[derive(Clone, Copy, Debug)]
pub struct Evidence {
    /// Without chance, one run tells all.
    pub has_chance: bool,
    /// The share of the runs whose luck is all their own.
    pub independent: f64,
}

impl Readout {
    /// Of a number that cannot be negative.
    pub fn of(estimate: Estimate, is_sparse: bool) -> Self {
        Self::above(0.0, estimate, is_sparse)
    }

    fn above(floor: f64, Estimate { value, low, high }: Estimate, is_sparse: bool) -> Self {
        let (low, ceiling) = (low.max(floor), f64::INFINITY);
        Self { value: Ok(value), low, high, is_sparse, floor, ceiling, cuts: Vec::new(), slack: (0.0, 0.0) }
    }

    pub fn exactly(value: f64) -> Self {
        Self::above(if value < 0.0 { f64::NEG_INFINITY } else { 0.0 }, Estimate::exactly(value), true)
    }

    /// A time that never comes, however many more runs are made.
    pub fn never(reason: impl Into<arcstr::ArcStr>) -> Self {
        Self::exactly(f64::INFINITY).or_never(|| Error::never(reason))
    }

    /// Says why, if the value is infinite.
    pub fn or_never(self, why: impl FnOnce() -> Error) -> Self {
        if self.value == Ok(f64::INFINITY) { Self { value: Err(why()), ..self } } else { self }
    }

    pub fn at_most(self, ceiling: f64) -> Self {
        Self { high: self.high.min(ceiling), ceiling, ..self }
    }

    /// `offset` plus or minus it. Its cuts must be in place.
    pub fn shifted(self, offset: f64, sign: f64) -> Self {
        let shift = |it: f64| offset + sign * it;
        let (ends, slack) = match sign > 0.0 {
            true => ((self.low, self.high), self.slack),
            false => ((self.high, self.low), (self.slack.1, self.slack.0)),
        };
        Self { value: self.value.clone().map(shift), low: shift(ends.0), high: shift(ends.1), slack, ..self }
    }

    pub fn plus(self, other: Self) -> Self {
        Self {
            value: self.value.clone().and_then(|it| Ok(it + other.value?)),
            low: self.low + other.low,
            high: self.high + other.high,
            is_sparse: self.is_sparse && other.is_sparse,
            ..self
        }
    }

    pub fn over(self, other: Self) -> Self {
        Self {
            value: self.value.clone().and_then(|it| Ok(it / other.value?)),
            low: self.low / other.high,
            high: if self.high > 0.0 { self.high / other.low } else { 0.0 },
            is_sparse: self.is_sparse && other.is_sparse,
            ..self
        }
    }

    /// If any runs were cut short, it could be so much lower and so much higher than they show.
    pub fn cut(mut self, cut: &Cut, (lower, higher): (f64, f64)) -> Self {
        if cut.count > 0 {
            let room = if self.high.is_finite() { self.ceiling - self.high } else { 0.0 };
            self.slack = (
                (self.slack.0 + lower).min(if self.low.is_finite() {
                    self.low - self.floor
                } else {
                    self.low.max(0.0)
                }),
                (self.slack.1 + higher).min(room),
            );
            self.cuts.push(cut.clone());
        }
        self
    }
}

impl Evidence {
    pub fn of(has_chance: bool) -> Self {
        Self { has_chance, independent: 1.0 }
    }

    fn trials(self, runs: f64) -> f64 {
        (runs * self.independent).max(1.0)
    }

    /// Whether there are too few of them for each batch to have one.
    fn are_few(self, runs: f64) -> bool {
        runs * self.independent < BATCHES as f64 - 1e-9
    }

    pub fn rate(self, count: f64, of: f64) -> Readout {
        let share = count / of.max(1.0);
        match self.has_chance {
            true => Readout::of(Estimate::rate(share, self.trials(of)), self.are_few(count.min(of - count))),
            false => Readout::exactly(share),
        }
        .at_most(1.0)
    }

    /// Where every run gave 0, a rare one might have given as much as `unseen`.
    pub fn mean(self, histogram: &Histogram, unseen: f64) -> Readout {
        let (value, runs) = (histogram.mean(), histogram.count() as f64);
        let (trials, variance, floor) = (self.trials(runs), histogram.variance(), histogram.floor());
        match () {
            () if !self.has_chance => return Readout::exactly(value),
            () if trials < 2.0 => {
                return Readout::above(floor, Estimate { value, low: floor, high: f64::INFINITY }, true);
            }
            () if variance == 0.0 => {
                let more = if value == 0.0 { unseen * Estimate::rate(0.0, trials).high } else { 0.0 };
                return Readout::above(floor, Estimate { value, low: value, high: value + more }, true);
            }
            () => {}
        }
        let margin = student(trials) * (variance / trials).sqrt();
        let mut estimate = Estimate { value, low: value - margin, high: value + margin };
        let (usual, others) = histogram.mode();
        let is_sparse = others > 0 && self.are_few(others as f64);
        if is_sparse && 2.0 * others as f64 <= runs {
            // What the few unusual runs add is as uncertain as their share, whose interval is lopsided.
            let share = Estimate::rate(others as f64 / runs, trials);
            let [a, b] = [share.low, share.high].map(|it| usual + (value - usual) * it / share.value);
            let (least, most) = (histogram.percentile(0.0), histogram.percentile(1.0));
            estimate.low = estimate.low.max(least.min(value)).min(a.min(b));
            estimate.high = estimate.high.min(most.max(value)).max(a.max(b));
        }
        Readout::above(floor, estimate, is_sparse)
    }

    /// A percentile of `among` runs. Those that the histogram lacks count as infinite.
    pub fn percentile(self, histogram: &Histogram, share: f64, among: u64) -> Readout {
        let (runs, values) = (among as f64, histogram.values());
        let place = |share: f64| Histogram::place(&values, share * runs);
        let at = |share: f64| values.get(place(share)).map_or(f64::INFINITY, |it| it.0);
        if !self.has_chance {
            return Readout::exactly(at(share));
        }
        // The ranks between which the percentile lies, whatever the distribution.
        let trials = self.trials(runs);
        let reach = Z * (trials * share * (1.0 - share)).sqrt();
        let (first, last) =
            ((trials * share - reach + 0.5).floor() / trials, (trials * share + reach + 0.5).ceil() / trials);
        let low = if first > 0.0 { at(first) } else { histogram.floor() };
        let high = if last <= 1.0 + 1e-9 { at(last) } else { f64::INFINITY };
        // Where it can only jump between a few values, a spread around it would not reach the next.
        let jumps = place(last) - place(first) < 4;
        let is_sparse = jumps || high.is_infinite() || self.are_few(runs * share.min(1.0 - share));
        Readout::above(histogram.floor(), Estimate { value: at(share), low, high }, is_sparse)
    }
}
