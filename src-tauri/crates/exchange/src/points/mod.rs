//! A curve's points, from pasted text. What pasting and importing must judge alike is in `totals`.

mod lines;
mod table;
pub(crate) mod totals;

use prumo_model::DecimalMark;
use prumo_model::curve::{CurveReader, Points};

use crate::{ImportError, limits};
use totals::Candidate;

/// Pasted points, and how they were read.
#[derive(Clone, Debug, Default)]
pub struct Pasted {
    pub points: Points,
    /// Why they are taken for running totals or not, and which columns are left out.
    pub notes: Vec<String>,
}

/// Reads lines of level and value, a row of levels above a row of values, values alone, or a table with several
/// columns beside its levels.
///
/// `decimal` gives way only if the numbers do not work with it. `cumulative` says whether the values are running
/// totals; without it, that is guessed. `curve` is the one that they are for: values alone start at its first level.
pub fn read_points(
    text: &str,
    decimal: DecimalMark,
    cumulative: Option<bool>,
    curve: Option<CurveReader<'_>>,
) -> Result<Pasted, ImportError> {
    limits::BYTES.check(text.len())?;
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let mut columns = match table::read(&text, decimal)? {
        Some(columns) => columns,
        None => vec![lines::read(&text, decimal, curve.map_or(1, |it| it.curve.start_level))?],
    };
    let choice = totals::choose(&columns, cumulative, curve);
    let mut notes: Vec<String> = choice.reason.map(str::to_owned).into_iter().collect();
    let Candidate { heading, values, fault } = columns.remove(choice.column);
    if let Some(fault) = fault {
        return Err(fault);
    }
    if columns.len() > usize::from(choice.is_paired) {
        notes.push(format!("The values are those of {heading}. Other columns are left out."));
    }
    let points = Points { values, cumulative: choice.cumulative };
    Ok(Pasted {
        points: points.converted(cumulative.unwrap_or(choice.cumulative), |it| totals::start(curve, it)),
        notes,
    })
}
