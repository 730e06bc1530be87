use std::cmp::Ordering;
use std::sync::Arc;

use prumo_formula::{Arithmetic, Error, Value, number_text};
use prumo_model::{Approximation, Id, Outcome, Project, Table, Target};
use prumo_sim::{Caveat, Measured, Simulator};
use serde::Serialize;
use ts_rs::TS;

/// How many times its runs a simulation gets, in turn, while noise leaves a verdict in doubt.
const LONGER: [f64; 2] = [4.0, 16.0];

/// The values that are wanted, both ends included.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Band {
    pub min: Option<f64>,
    pub max: Option<f64>,
}

/// From the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "TargetStatus")]
pub enum Status {
    Met,
    /// The noise of a simulation, or what cut it short, could put it on the other side of an end of the band.
    Unsure,
    Missed,
    Error,
}

#[derive(Clone, Debug)]
pub struct Verdict {
    /// A number, or true or false for a target that is a condition.
    pub value: Result<Value, Error>,
    pub status: Status,
    /// The 95% interval of a number that reads a simulation. An infinite end is open.
    pub interval: Option<(f64, f64)>,
    /// The interval from chance alone, without what was cut short.
    pub noise: Option<(f64, f64)>,
    /// Its noise reaches across an end of the band, so more runs could settle it.
    pub is_noisy: bool,
    pub caveats: Vec<Caveat>,
    /// It rests on a value that could only be estimated, so it is never met.
    pub approximation: Option<Approximation>,
    /// How many times its scenarios' runs it was given.
    pub effort: f64,
    /// Its number before it was run longer, if it was.
    pub first: Option<f64>,
    /// The runs of the longest simulation that it reads; 0 if it reads none.
    pub runs: u64,
    /// For a target on every row. The value and the status are then those of the row that is worst off.
    pub rows: Option<Arc<RowVerdicts>>,
}

#[derive(Clone, Debug)]
pub struct RowVerdicts {
    /// Each with its row, in the table's order.
    pub all: Vec<(Id, Verdict)>,
    pub worst: Id,
}

impl Verdict {
    pub(crate) fn new(value: Result<Value, Error>, status: Status) -> Self {
        Self {
            value,
            status,
            interval: None,
            noise: None,
            is_noisy: false,
            caveats: Vec::new(),
            approximation: None,
            effort: 1.0,
            first: None,
            runs: 0,
            rows: None,
        }
    }

    /// It waits for a simulation that was not run, or was stopped.
    pub fn is_unsimulated(&self) -> bool {
        let mut rows = self.rows.iter().flat_map(|rows| &rows.all);
        self.value.as_ref().is_err_and(Error::is_unsimulated) || rows.any(|(_, row)| row.is_unsimulated())
    }

    fn resting_on(self, approximation: Option<Approximation>) -> Self {
        let status = if approximation.is_some() { self.status.max(Status::Unsure) } else { self.status };
        Self { status, approximation: self.approximation.or(approximation), ..self }
    }

    /// The number that its scenarios' own runs give, which the band has no part in.
    pub fn at_usual_runs(&self) -> Option<f64> {
        self.first.or_else(|| self.number())
    }

    pub fn number(&self) -> Option<f64> {
        self.value.as_ref().ok()?.number()
    }
}

impl Band {
    pub fn of(target: &Target) -> Self {
        Self { min: target.min, max: target.max }
    }

    pub fn holds(self, value: f64, arithmetic: Arithmetic) -> bool {
        self.min.is_none_or(|min| !arithmetic.less(value, min))
            && self.max.is_none_or(|max| !arithmetic.less(max, value))
    }

    pub(crate) fn judge(self, value: Result<Value, Error>, project: &Project) -> Verdict {
        let holds =
            value.as_ref().map_err(Error::clone).and_then(|value| match (value, self.min, self.max) {
                (Value::Boolean(truth), ..) => Ok(*truth),
                (_, Some(min), Some(max)) if min > max => Err(Error::new(format!(
                    "The band runs backward, from {} down to {}.",
                    number_text(min),
                    number_text(max)
                ))),
                (Value::Number(number), ..) => Ok(self.holds(*number, project.arithmetic())),
                (other, ..) => Err(Error::new(format!(
                    "A target needs a number or a condition, but this gives {}.",
                    other.words(project)
                ))),
            });
        match holds {
            Ok(holds) => Verdict::new(value, if holds { Status::Met } else { Status::Missed }),
            // A level that is never reached is a fault of the balance, not of the formula.
            Err(error) if error.is_never() => Verdict::new(Err(error), Status::Missed),
            Err(error) => Verdict::new(Err(error), Status::Error),
        }
    }

    /// As `judge`, with its interval and its caveats beside it. Noise has no part in the status.
    pub(crate) fn glance(self, project: &Project, formula: &dyn Fn(&Project) -> Outcome) -> Verdict {
        let (measured, approximation) = project.watch_estimates(|| Simulator::measure(project, formula));
        let Measured { value, interval, noise, is_condition, runs, caveats } = measured;
        let (mut verdict, arithmetic) = (self.judge(value, project), project.arithmetic());
        let band = if is_condition { Self { min: Some(1.0), max: None } } else { self };
        let is_over_min = |end: f64| {
            end == f64::INFINITY || band.min.is_none_or(|min| end.is_finite() && !arithmetic.less(end, min))
        };
        let is_under_max = |end: f64| {
            end == f64::NEG_INFINITY
                || band.max.is_none_or(|max| end.is_finite() && !arithmetic.less(max, end))
        };
        let could_turn = |(low, high): (f64, f64)| match verdict.status {
            Status::Met => !(is_over_min(low) && is_under_max(high)),
            Status::Missed => is_over_min(high) && is_under_max(low),
            _ => false,
        };
        let (is_noisy, is_cut_short) = (noise.is_some_and(could_turn), interval.is_some_and(could_turn));
        // What was cut short takes away a "met". It never excuses a miss, or a stalemate would pass a check.
        if is_cut_short && !is_noisy && verdict.status == Status::Met {
            verdict.status = Status::Unsure;
        }
        let [interval, noise] = [interval, noise].map(|it| it.filter(|_| !is_condition));
        Verdict { interval, noise, is_noisy, caveats, runs, ..verdict }.resting_on(approximation)
    }

    /// As `glance`, and minding noise: a simulation is run longer while it leaves the verdict in doubt.
    pub fn settle(self, project: &Project, formula: &dyn Fn(&Project) -> Outcome) -> Verdict {
        let mut verdict = self.glance(project, formula);
        for effort in LONGER {
            if verdict.is_noisy {
                let longer = Simulator::vary(project, |simulator| simulator.effort.runs *= effort);
                verdict = Verdict { effort, first: verdict.at_usual_runs(), ..self.glance(&longer, formula) };
            }
        }
        Verdict { status: if verdict.is_noisy { Status::Unsure } else { verdict.status }, ..verdict }
    }

    /// How far a value is past the nearer end; inside the band, less than 0.
    pub(crate) fn excess(self, value: f64) -> f64 {
        let (under, over) = (self.min.map(|min| min - value), self.max.map(|max| value - max));
        under.into_iter().chain(over).reduce(f64::max).unwrap_or(0.0)
    }
}

/// [`Band::settle`] or [`Band::glance`].
pub(crate) type Judging = fn(Band, &Project, &dyn Fn(&Project) -> Outcome) -> Verdict;

pub fn judge(project: &Project, target: &Target) -> Verdict {
    judge_by(Band::settle, project, target)
}

pub(crate) fn judge_by(judging: Judging, project: &Project, target: &Target) -> Verdict {
    match project.target_table(target) {
        None => judging(Band::of(target), project, &|project| project.value_of(target.id)),
        Some(table) => table
            .and_then(|table| judge_rows(judging, project, target, table))
            .unwrap_or_else(|error| Verdict::new(Err(error), Status::Error)),
    }
}

fn judge_rows(judging: Judging, project: &Project, target: &Target, table: &Table) -> Result<Verdict, Error> {
    let band = Band::of(target);
    let (rows, approximation) = project.watch_estimates(|| project.target_rows(target, table));
    let all: Vec<(Id, Verdict)> = rows?
        .into_iter()
        .map(|row| (row.id, judging(band, project, &|project| project.value_in_row(target, table, row))))
        .collect();
    let badness = |(_, it): &&(Id, Verdict)| (it.status, it.number().map_or(f64::MAX, |it| band.excess(it)));
    // From the last, so that the first of equals is the one that is named.
    let worst =
        all.iter().rev().max_by(|a, b| badness(a).partial_cmp(&badness(b)).unwrap_or(Ordering::Equal));
    let (worst, mut verdict) = worst.cloned().ok_or_else(|| match table.row_count() {
        0 => Error::new(format!("{} has no rows yet.", table.name)),
        _ => Error::new("No row passes the filter."),
    })?;
    verdict.caveats =
        Caveat::worst_of(&all.iter().map(|(_, it)| (None, &it.caveats[..])).collect::<Vec<_>>());
    Ok(Verdict { rows: Some(RowVerdicts { all, worst }.into()), ..verdict }.resting_on(approximation))
}
