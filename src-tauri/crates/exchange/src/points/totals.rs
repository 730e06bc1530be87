//! Tells running totals from what each level takes, and picks the column of a published table that holds the curve.

use std::collections::BTreeMap;

use prumo_formula::{Arithmetic, name};
use prumo_model::DecimalMark;
use prumo_model::curve::CurveReader;

use crate::ImportError;

/// Each pair of columns is compared, so their number is bounded.
pub(crate) const MOST_COLUMNS: usize = 40;
/// Of the levels at which two columns can be compared. A wiki's table may well have a slip.
const AGREEMENT: f64 = 0.75;

/// A column of numbers beside a column of levels.
pub(crate) struct Candidate {
    pub heading: String,
    pub values: BTreeMap<u32, f64>,
    /// Its first cell that should be a number and is not, which matters only if the column is chosen.
    pub fault: Option<ImportError>,
}

pub(crate) struct Choice {
    pub column: usize,
    /// That column holds running totals.
    pub cumulative: bool,
    /// Another column says the same in the other form, so `cumulative` is known, whatever was asked for.
    pub is_paired: bool,
    /// Of a guess.
    pub reason: Option<&'static str>,
}

/// `wanted` is what the user says the values are, and `curve` the one that they are for, if it is there already.
pub(crate) fn choose(columns: &[Candidate], wanted: Option<bool>, curve: Option<CurveReader<'_>>) -> Choice {
    pair(columns, wanted).unwrap_or_else(|| {
        let headed = |cumulative| columns.iter().position(|it| it.says_total() == Some(cumulative));
        let column = headed(wanted.unwrap_or(true)).unwrap_or(0);
        let (cumulative, reason) = match (wanted, columns.get(column)) {
            (None, Some(column)) => column.guess(curve),
            _ => (wanted.unwrap_or_default(), None),
        };
        Choice { column, cumulative, is_paired: false, reason }
    })
}

/// The total from which values per level are added up: the curve's own at their first level.
pub(crate) fn start(curve: Option<CurveReader<'_>>, level: u32) -> f64 {
    curve.and_then(|it| it.total(level).ok()).unwrap_or_default()
}

/// The columns as `usual` reads them, unless the other mark makes them add up, or reads more of their cells.
/// The mark is given too if they add up under it alone.
pub(crate) fn under_best_mark(
    usual: DecimalMark,
    read: impl Fn(DecimalMark) -> Vec<Candidate>,
) -> (Vec<Candidate>, Option<DecimalMark>) {
    let merit = |columns: &[Candidate]| {
        (pair(columns, None).is_some(), columns.iter().map(|it| it.values.len()).sum::<usize>())
    };
    let [first, second] = [usual, usual.other()].map(|mark| (read(mark), mark));
    let (one, other) = (merit(&first.0), merit(&second.0));
    let (columns, mark) = if other > one { second } else { first };
    (columns, (one.0 != other.0).then_some(mark))
}

/// Finds a column that is the running total of another.
pub(super) fn pair(columns: &[Candidate], wanted: Option<bool>) -> Option<Choice> {
    let indexed = || columns.iter().enumerate();
    let mut pairs = indexed().flat_map(|a| indexed().map(move |b| (a, b))).filter(|(a, b)| a.0 != b.0);
    pairs.find_map(|((total_column, totals), (step_column, steps))| {
        let takes_totals = if totals.rises_by(steps, 0) {
            // The steps tell more only if the last level has one too.
            let last = totals.values.keys().next_back()?;
            wanted == Some(true) || steps.values.get(last).is_none_or(|step| *step == 0.0)
        } else if totals.rises_by(steps, 1) {
            // The steps are either from the level before, or to the next with totals that count them already.
            let (level, first) = totals.values.first_key_value()?;
            let counts_own_step = *level <= 1 && *first != 0.0 && steps.values.get(level) == Some(first);
            !(counts_own_step || (*first != 0.0 && steps.says(&["next"])))
        } else {
            return None;
        };
        Some(Choice {
            column: if takes_totals { total_column } else { step_column },
            cumulative: takes_totals,
            is_paired: true,
            reason: Some("One column is the running total of another, so both say the same."),
        })
    })
}

impl Candidate {
    fn says(&self, words: &[&str]) -> bool {
        let heading = name::fold(&self.heading);
        words.iter().any(|word| heading.contains(word))
    }

    fn says_total(&self) -> Option<bool> {
        let says_step = self.says(&["next", "per level", "per_level", "diff"]);
        (says_step || self.says(&["total", "cumul"])).then_some(!says_step)
    }

    /// Whether it rises from each level to the next by the step at the lower level (`offset` 0) or the higher (1).
    fn rises_by(&self, steps: &Self, offset: u32) -> bool {
        let agrees = |(level, total): (&u32, &f64)| {
            let (next, step) =
                (self.values.get(&level.checked_add(1)?)?, steps.values.get(&(level + offset))?);
            (*step != 0.0).then(|| Arithmetic::Paper.equal(total + step, *next))
        };
        let verdicts: Vec<bool> = self.values.iter().filter_map(agrees).collect();
        let agreeing = verdicts.iter().filter(|it| **it).count();
        agreeing >= 2 && agreeing as f64 >= AGREEMENT * verdicts.len() as f64
    }

    /// Whether it holds running totals, and why.
    pub fn guess(&self, curve: Option<CurveReader<'_>>) -> (bool, Option<&'static str>) {
        let Some((level, first)) = self.values.first_key_value() else { return (false, None) };
        // An export of the curve, or a few of its levels, starts as the curve does.
        let like = curve.filter(|it| (it.value(*level) == Ok(0.0)) == (*first == 0.0));
        let rises_from_zero =
            *first == 0.0 && self.values.values().is_sorted() && self.values.values().any(|it| *it > 0.0);
        let (cumulative, reason) = match (self.says_total(), like) {
            (Some(true), _) => (true, "The heading says that these are running totals."),
            (Some(false), _) => (false, "The heading says that these are per level."),
            (None, Some(it)) if it.curve.cumulative => {
                (true, "Taken for running totals, as the curve's own are.")
            }
            (None, Some(_)) if *first == 0.0 => (false, "Taken per level, as the curve's own values are."),
            _ if rises_from_zero => (true, "Values that rise from 0 are taken for running totals."),
            _ => (false, "Taken per level, since running totals would rise from 0."),
        };
        (cumulative, Some(reason))
    }
}
