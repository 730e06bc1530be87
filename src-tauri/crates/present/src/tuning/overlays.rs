//! What a change does to curves, columns and rows, ready to be drawn over what they are now.

use prumo_analysis::{as_number, judge};
use prumo_formula::name;
use prumo_model::curve::CurveReader;
use prumo_model::{Id, Project, Slot, Table, TableRow, Target};
use prumo_sim::Simulator;
use prumo_words::Words;

use super::Measured;
use super::paces::clocks;
use crate::Picture;

/// More levels or rows than a picture can tell apart are thinned.
const POINTS: usize = 400;
/// In a longer table, the rows that stay would hide those that change.
const FEW_ROWS: usize = 30;
const MOST_OVERLAYS: usize = 8;

/// Numbers by level or by row, as they are and as they would be.
#[derive(Default)]
pub(super) struct Overlay {
    pub measured: Measured,
    /// With any, x is a place among these rows; otherwise a level.
    pub rows: Vec<String>,
    pub now: Vec<(f64, f64)>,
    pub proposed: Vec<(f64, f64)>,
    /// The stops of a pace.
    pub stops: Vec<(f64, f64)>,
}

/// The value of a target for every row, in each of them.
pub fn rows_picture(words: Words, project: &Project, target: &Target) -> Option<Picture> {
    Some(of_rows(project, None, target)?.picture(words).keep())
}

/// Those that differ: targets by row, then times to a level and curves, then the columns of the changed cells.
pub fn overlays(words: Words, projects: [&Project; 2], changes: &[(Slot, f64)]) -> Vec<Picture> {
    // Only what the targets have had simulated already.
    let [now, proposed] = &projects.map(|project| Simulator::vary(project, |it| it.only_recalls = true));
    let times = clocks(now).map(|scenario| {
        let [now, proposed] = [now, proposed].map(|project| {
            let hours = |level| {
                project.evaluate(&format!("{}.hours_to({level})", name::quote(&scenario.name))).ok()?.number()
            };
            (1..=POINTS as u32).filter_map(|level| Some((f64::from(level), hours(level)?))).collect()
        });
        let measured = Measured::named(format!("Simulated time to a level in {}", scenario.name), "h");
        Overlay { measured, now, proposed, ..Overlay::default() }
    });
    let targets = now.targets().filter_map(|target| of_rows(now, Some(proposed), target));
    let curves = now.curves().flat_map(|curve| {
        let hours = Measured::named(format!("Estimated time to a level of {}", curve.name), "h");
        [
            of_curve([now, proposed], curve.id, hours, |curve, level| curve.hours_to(level).ok()),
            of_values([now, proposed], curve.id),
        ]
    });
    let columns = now.tables().flat_map(|table| table.columns().map(move |column| (table, column)));
    let columns = columns.filter_map(|(table, column)| {
        let field = column.id.to_string();
        changes.iter().filter(|(slot, _)| slot.field == field).nth(1)?;
        let unit = if now.is_percent(column.id, "min") { "%" } else { &column.unit };
        let [before, after] =
            [now.cells(table, column.id), proposed.cells(proposed.table(table.id)?, column.id)];
        let value = |row: &TableRow| [&before, &after].map(|cells| cells(row).ok()?.number());
        let is_shown =
            |row: &&TableRow| table.row_count() <= FEW_ROWS || matches!(value(row), [old, new] if old != new);
        let rows = thinned(table.rows().filter(is_shown).collect());
        Some(by_row(now, Measured::named(now.place(column.id)?.label, unit), &rows, value))
    });
    let differs = |it: &Overlay| it.now != it.proposed && !it.proposed.is_empty();
    let all = targets.chain(times).chain(curves).chain(columns);
    all.filter(differs).take(MOST_OVERLAYS).map(|it| it.picture(words).keep()).collect()
}

pub(super) fn of_values(projects: [&Project; 2], curve: Id) -> Overlay {
    let name = projects[0].name_of(curve).unwrap_or_default();
    of_curve(projects, curve, Measured::named(name, ""), |curve, level| curve.value(level).ok())
}

fn of_curve(
    projects: [&Project; 2],
    curve: Id,
    measured: Measured,
    read: impl Fn(&CurveReader, u32) -> Option<f64>,
) -> Overlay {
    let [now, proposed] = projects.map(|project| {
        let Some(reader) = project.curve(curve) else { return Vec::new() };
        let levels = thinned(reader.curve.levels().collect()).into_iter();
        levels.filter_map(|level| Some((f64::from(level), read(&reader, level)?))).collect()
    });
    Overlay { measured, now, proposed, ..Overlay::default() }
}

fn of_rows(now: &Project, proposed: Option<&Project>, target: &Target) -> Option<Overlay> {
    let table: &Table = now.table(target.table?)?;
    let values = [Some(now), proposed].map(|project| {
        let rows = project.and_then(|project| judge(project, target).rows);
        let values =
            rows.iter().flat_map(|rows| &rows.all).filter_map(|(row, it)| Some((*row, as_number(it)?)));
        values.collect::<std::collections::HashMap<Id, f64>>()
    });
    let rows = thinned(table.rows().filter(|row| values.iter().any(|it| it.contains_key(&row.id))).collect());
    let value = |row: &TableRow| values.each_ref().map(|values| values.get(&row.id).copied());
    (!rows.is_empty()).then(|| by_row(now, Measured::of(target), &rows, value))
}

/// `value` gives a row's number now and as proposed.
fn by_row(
    project: &Project,
    measured: Measured,
    rows: &[&TableRow],
    value: impl Fn(&TableRow) -> [Option<f64>; 2],
) -> Overlay {
    let [now, proposed] = [0, 1].map(|side| {
        rows.iter().zip(0..).filter_map(|(row, at)| Some((f64::from(at), value(row)[side]?))).collect()
    });
    Overlay {
        measured,
        rows: rows.iter().map(|row| project.title_or(Some(row.id), &row.key).to_owned()).collect(),
        now,
        proposed,
        stops: Vec::new(),
    }
}

fn thinned<T: Copy>(all: Vec<T>) -> Vec<T> {
    match all.len() > POINTS {
        true => (0..POINTS).map(|at| all[at * (all.len() - 1) / (POINTS - 1)]).collect(),
        false => all,
    }
}
