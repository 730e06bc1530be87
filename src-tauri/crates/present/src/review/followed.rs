//! The values that moved though nobody typed them.

use std::cell::OnceCell;

use prumo_formula::Arithmetic;
use prumo_merge::with_names_of;
use prumo_model::curve::CurveReader;
use prumo_model::{Column, ColumnType, Outcome, Project, Table};
use prumo_words::{Words, spaced, title};
use serde::Serialize;
use ts_rs::TS;

use super::overview::ChartCard;
use super::typed::{ChangeRow, Sides};
use super::{Versions, counterpart};
use crate::curves::CurvePlot;
use crate::naming::row_name;
use crate::show::{curve_title, shown};
use crate::{PictureSource, Shown};

const EXAMPLES: usize = 5;
const SECONDS: &str = "s";

/// A computed column or constant whose values moved.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Followed {
    pub title: String,
    /// "Rises in 12 of 20 rows, by 8% to 33%."
    pub finding: String,
    /// The largest moves.
    pub examples: Vec<ChangeRow>,
}

fn differ(old: &Shown, new: &Shown) -> bool {
    match (old, new) {
        (Shown::Number { value: old }, Shown::Number { value: new }) => !Arithmetic::Paper.equal(*old, *new),
        (Shown::Error { .. }, Shown::Error { .. }) => false,
        _ => old != new,
    }
}

/// The move as a share of the old value, if both are numbers.
fn share(old: &Shown, new: &Shown) -> Option<f64> {
    old.number().zip(new.number()).map(|(old, new)| (new - old) / old.abs())
}

fn line(words: Words, subject: String, (old, new): (&Shown, &Shown), unit: &str) -> ChangeRow {
    let (old, new, difference) = match old.number().zip(new.number()) {
        Some((old, new)) => {
            let (scale, unit) = match old.abs().max(new.abs()) {
                3600.0.. if unit == SECONDS => (3600.0, "h"),
                180.0.. if unit == SECONDS => (60.0, "min"),
                _ => (1.0, unit),
            };
            let (old, new) = (old / scale, new / scale);
            (words.apart(old, [new], unit), words.apart(new, [old], unit), words.share(old, new))
        }
        None => (old.text(words, unit), new.text(words, unit), String::new()),
    };
    ChangeRow { subject, what: String::new(), old, new, difference, part: None }
}

/// "Rises at 12 of 20 levels, by 8% to 33%."
fn spread(words: Words, shares: &[Option<f64>], among: &str) -> String {
    let sizes = || shares.iter().flatten().map(|it| it.abs());
    let verb = match () {
        () if shares.iter().all(|it| it.is_some_and(|it| it > 0.0)) => "Rises",
        () if shares.iter().all(|it| it.is_some_and(|it| it < 0.0)) => "Falls",
        () if shares.contains(&None) => return format!("Changes {among}."),
        () => {
            let up = shares.iter().flatten().filter(|it| **it > 0.0).count();
            let (up, down) = (words.number(up as f64), words.number((shares.len() - up) as f64));
            return format!("Changes {among}: {up} up and {down} down.");
        }
    };
    let size = |share: f64| words.share(1.0, 1.0 + share).replace('+', "");
    match (size(sizes().fold(f64::MAX, f64::min)), size(sizes().fold(0.0, f64::max))) {
        (least, most) if least.is_empty() || most.is_empty() => format!("{verb} {among}."),
        (least, most) if least == most => format!("{verb} {among}, by {most}."),
        (least, most) => format!("{verb} {among}, by {least} to {most}."),
    }
}

fn among(words: Words, count: usize, all: usize, noun: &str) -> String {
    let total = words.counted(all as f64, noun);
    match all {
        1 => format!("its one {noun}"),
        _ if count == all => format!("all {total}"),
        _ => format!("{} of {total}", words.number(count as f64)),
    }
}

/// The old version in today's names, made only if some words differ.
type Renamed = OnceCell<Option<Project>>;

impl Sides<'_> {
    /// Whether a value is the row or the label that it was, by another name. `read` gives the old value.
    fn is_renamed(&self, renamed: &Renamed, now: &Shown, read: impl Fn(&Project) -> Option<Outcome>) -> bool {
        let rename = || with_names_of(self.old, self.new, &|_| false).ok();
        matches!(now, Shown::Text { .. })
            && (renamed.get_or_init(rename).as_ref())
                .is_some_and(|old| read(old).is_some_and(|was| shown(old, &was) == *now))
    }

    pub fn followed(&self) -> Vec<Followed> {
        let Self { words, old, new, .. } = *self;
        let renamed = &Renamed::new();
        let constants = new.constants().filter(|it| it.value.formula().is_some()).filter_map(|constant| {
            let was = counterpart(constant.id, new, old)?;
            let values = (shown(old, &old.value_of(was)), shown(new, &new.value_of(constant.id)));
            let is_renamed = || self.is_renamed(renamed, &values.1, |old| Some(old.value_of(was)));
            (differ(&values.0, &values.1) && !is_renamed()).then(|| {
                let ChangeRow { old, new, .. } =
                    line(words, String::new(), (&values.0, &values.1), &constant.unit);
                Followed {
                    title: title(&constant.name),
                    finding: format!("Goes from {old} to {new}."),
                    examples: Vec::new(),
                }
            })
        });
        let tables = new
            .tables()
            .filter(|it| !(it.observed || self.is_for_players && new.is_assumption(it.id)))
            .filter_map(|it| Some((old.table(counterpart(it.id, new, old)?)?, it)));
        let columns = tables.flat_map(|(was, table)| {
            table.columns().filter_map(move |column| self.column(was, table, column, renamed))
        });
        constants.chain(columns).collect()
    }

    fn column(
        &self,
        old_table: &Table,
        table: &Table,
        column: &Column,
        renamed: &Renamed,
    ) -> Option<Followed> {
        let Self { words, old, new, .. } = *self;
        let was = old_table.column(column.id).or_else(|| old_table.column_named(&column.name))?;
        if column.is_callable() || column.column_type == ColumnType::Children {
            return None;
        }
        let (before, after, mut moves) =
            (old.cells(old_table, was.id), new.cells(table, column.id), Vec::new());
        for row in table.rows() {
            let entry = table.entry(row, column.id);
            let is_computed = entry.formula().is_some()
                || (column.formula.is_some() && *entry == prumo_model::Entry::Blank);
            let find = || old_table.row(row.id).or_else(|| old_table.row_keyed(&row.key));
            let Some(old_row) = is_computed.then(find).flatten() else { continue };
            // A cell that was reset to its column's formula is among the typed changes.
            if was.formula.is_some() && entry.formula().is_none() && entry != old_table.entry(old_row, was.id)
            {
                continue;
            }
            let (from, to) = (shown(old, &before(old_row)), shown(new, &after(row)));
            let read = |old: &Project| {
                let table = old.table(old_table.id)?;
                Some(old.cells(table, was.id)(table.row(old_row.id)?))
            };
            let has_moved = differ(&from, &to) && !self.is_renamed(renamed, &to, read);
            moves.extend(has_moved.then_some((row.id, from, to)));
        }
        moves.first()?;
        let shares: Vec<Option<f64>> = moves.iter().map(|(_, from, to)| share(from, to)).collect();
        let size = |(_, from, to): &(_, Shown, Shown)| share(from, to).map_or(f64::INFINITY, f64::abs);
        moves.sort_by(|a, b| size(b).total_cmp(&size(a)));
        let unit = match column.column_type {
            ColumnType::Percent => "%",
            ColumnType::Duration => SECONDS,
            _ => &column.unit,
        };
        let example = |(row, from, to): &(_, Shown, Shown)| {
            line(words, row_name(new, *row).replace('_', " "), (from, to), unit)
        };
        let rows = match moves.as_slice() {
            [(row, ..)] => format!("for {}", row_name(new, *row)),
            _ => format!("in {}", among(words, moves.len(), table.row_count(), "row")),
        };
        Some(Followed {
            title: format!("{}: {}", title(&table.name), spaced(column.heading())),
            finding: spread(words, &shares, &rows),
            examples: moves.iter().take(EXAMPLES).map(example).collect(),
        })
    }

    /// For each curve whose values or times differ, a chart of those.
    pub fn curves(&self, versions: &Versions) -> Vec<ChartCard> {
        let pair = |id| Some((self.old.curve(counterpart(id, self.new, self.old)?)?, self.new.curve(id)?));
        let mut cards = Vec::new();
        for (old, new) in self.new.curves().filter_map(|it| pair(it.id)) {
            let (id, name) = (new.curve.id.to_string(), curve_title(&new));
            let plot = CurvePlot::of_values(new.curve);
            let values = self.values(&old, &new).map(|finding| (name.clone(), plot, finding));
            let times = self
                .times(&old, &new)
                .filter(|_| !self.is_for_players)
                .map(|finding| (format!("{name}: play time"), CurvePlot::Hours, finding));
            cards.extend(values.into_iter().chain(times).map(|(title, plot, finding)| ChartCard {
                source: PictureSource::CurveChange { id: id.clone(), plot, versions: versions.clone() },
                id: id.clone(),
                title,
                finding: Some(finding),
                note: String::new(),
            }));
        }
        cards
    }

    fn values(&self, old: &CurveReader<'_>, new: &CurveReader<'_>) -> Option<String> {
        let (old_levels, levels) = (old.curve.levels(), new.curve.levels());
        new.value(*levels.start()).ok()?;
        let pairs: Vec<(f64, f64)> =
            levels.clone().filter_map(|at| old.value(at).ok().zip(new.value(at).ok())).collect();
        let moved = pairs.iter().filter(|(old, new)| !Arithmetic::Paper.equal(*old, *new));
        let shares: Vec<Option<f64>> = moved.map(|(old, new)| Some((new - old) / old.abs())).collect();
        let among = format!("at {}", among(self.words, shares.len(), pairs.len(), "level"));
        let span = (old_levels != levels).then(|| {
            format!(
                "It has levels {} to {}, and had {} to {}.",
                levels.start(),
                levels.end(),
                old_levels.start(),
                old_levels.end()
            )
        });
        let sentences =
            (!shares.is_empty()).then(|| spread(self.words, &shares, &among)).into_iter().chain(span);
        sentences.reduce(|first, second| format!("{first} {second}"))
    }

    fn times(&self, old: &CurveReader<'_>, new: &CurveReader<'_>) -> Option<String> {
        let last = old.curve.end_level.min(new.curve.end_level);
        let (from, to) = old.hours_to(last).ok().zip(new.hours_to(last).ok())?;
        (!Arithmetic::Paper.equal(from, to)).then(|| {
            let (from, to) = (self.words.apart(from, [to], "h"), self.words.apart(to, [from], "h"));
            format!("Estimated from the XP rate, reaching level {last} takes {to}; it took {from}.")
        })
    }
}
