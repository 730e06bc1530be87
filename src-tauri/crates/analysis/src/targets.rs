use std::cmp::Ordering;
use std::sync::Arc;

use prumo_formula::{Arithmetic, Error, Value, number_text};
use prumo_model::{Id, Project, Table, Target};

/// The values that are wanted, both ends included.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Band {
    pub min: Option<f64>,
    pub max: Option<f64>,
}

/// From the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Met,
    Missed,
    Error,
}

#[derive(Clone, Debug)]
pub struct Verdict {
    /// A number, or true or false for a target that is a condition.
    pub value: Result<Value, Error>,
    pub status: Status,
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
        Self { value, status, rows: None }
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

    /// How far a value is past the nearer end; inside the band, less than 0.
    pub fn excess(self, value: f64) -> f64 {
        let (under, over) = (self.min.map(|min| min - value), self.max.map(|max| value - max));
        under.into_iter().chain(over).reduce(f64::max).unwrap_or(0.0)
    }
}

pub fn judge(project: &Project, target: &Target) -> Verdict {
    match project.target_table(target) {
        None => Band::of(target).judge(project.value_of(target.id), project),
        Some(table) => table
            .and_then(|table| judge_rows(project, target, table))
            .unwrap_or_else(|error| Verdict::new(Err(error), Status::Error)),
    }
}

fn judge_rows(project: &Project, target: &Target, table: &Table) -> Result<Verdict, Error> {
    let band = Band::of(target);
    let rows = project.target_rows(target, table)?.into_iter();
    let all: Vec<(Id, Verdict)> =
        rows.map(|row| (row.id, band.judge(project.value_in_row(target, table, row), project))).collect();
    let badness = |(_, it): &&(Id, Verdict)| (it.status, it.number().map_or(f64::MAX, |it| band.excess(it)));
    // From the last, so that the first of equals is the one that is named.
    let worst =
        all.iter().rev().max_by(|a, b| badness(a).partial_cmp(&badness(b)).unwrap_or(Ordering::Equal));
    let (worst, verdict) = worst.cloned().ok_or_else(|| match table.row_count() {
        0 => Error::new(format!("{} has no rows yet.", table.name)),
        _ => Error::new("No row passes the filter."),
    })?;
    Ok(Verdict { rows: Some(RowVerdicts { all, worst }.into()), ..verdict })
}
