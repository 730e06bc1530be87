//! The tabs of a fight and of an arena. The replay and the placement grid have views of their own in the window.

mod caption;
mod comparison;
mod distribution;
mod hit;
mod hit_choices;
mod hit_sweep;
mod lineup;
mod matrix;
pub mod placement;
mod records;
pub mod replay;
mod results;
mod score;
pub mod searches;
mod telling;
mod weights;

use prumo_formula::{Row, name};
use prumo_model::{ColumnType, Project, Table};
use prumo_present::report::{Embedded, Report, TileLook};
use prumo_sim::{Growth, Setup};

use super::declaration::MAX_HP;
use super::units_in;
use crate::{GLANCE, Tab, Views};

/// Each side's setting of rows, and the one that may give them a level.
const SIDES: [(&str, &str); 2] = [("allies", "ally_level"), ("enemies", "enemy_level")];

pub(crate) static VIEWS: Views = Views {
    tabs: &[
        Tab { key: "results", label: "Results", sections: &["runs"], layout: results::layout },
        crate::wiring::TAB,
        Tab { key: "lineup", label: "Line-up", sections: &["sides", "places"], layout: lineup::layout },
        Tab::new("replay", "Replay", |_, _| Ok(vec![Embedded::Replay.into()])),
        Tab::new("hits", "Hit lab", hit::layout),
        Tab {
            key: "matrix",
            label: "Matrix",
            sections: &[super::comparison_settings::SECTION.key],
            layout: matrix::layout,
        },
        Tab::new("weights", "Stat weights", weights::layout),
        Tab::new("score", "Score check", score::layout),
    ],
    reports: &[
        ("results", results::report),
        ("hit", hit::report),
        ("hit_sweep", hit_sweep::report),
        ("matrix", matrix::report),
        ("pairing", matrix::pairing_report),
        ("weights", weights::report),
        ("score", score::report),
        (GLANCE, |context, _| {
            let tiles = context.run(&context.own())?.headline();
            Ok(Report { status: vec![TileLook::Inline.of(tiles)], ..Report::default() })
        }),
    ],
    actions: &[],
};

/// A row, and the level that it fights at in place of its own.
type Fighter = (Row, Option<f64>);

/// The units of each side's first wave. A side that is in error has none.
fn fighters(setup: &Setup<'_>) -> [Vec<Fighter>; 2] {
    SIDES.map(|(side, level)| {
        let (value, level) = (setup.value(side).ok().flatten(), setup.optional(level).ok().flatten());
        let units = value.and_then(|value| units_in(setup, prumo_sim::waves_in(&value).first()?, level).ok());
        units.into_iter().flatten().map(|unit| (unit.row, level)).collect()
    })
}

/// The table of each side's first unit.
fn side_tables<'a>(setup: &Setup<'a>) -> [Option<&'a Table>; 2] {
    fighters(setup).map(|side| setup.project.table_at(side.first()?.0.table))
}

/// The tables whose rows can fight, the sides' own first.
fn unit_tables<'a>(setup: &Setup<'a>) -> Vec<&'a Table> {
    let (project, used) = (setup.project, side_tables(setup));
    let is_used = |table: &Table| used.iter().flatten().any(|it| it.id == table.id);
    let can_fight = |table: &&Table| {
        let row = table.rows().next().and_then(|row| project.formula_row(table, row));
        let unit = row.and_then(|row| setup.map_row(row, &Growth::default(), None).ok());
        is_used(table) || unit.is_some_and(|unit| unit.name_for(project, &MAX_HP).is_some())
    };
    let mut tables: Vec<&Table> = project.tables().filter(can_fight).collect();
    tables.sort_by_key(|table| !is_used(table));
    tables
}

fn row_with_id(project: &Project, id: &str) -> Option<Row> {
    let (table, row) = project.find_row(id.parse().ok()?)?;
    project.formula_row(table, row)
}

fn id_of(project: &Project, row: Row) -> String {
    project.row_of(row).map(|(_, row)| row.id.to_string()).unwrap_or_default()
}

/// A mapped stat has no type, so it is a share where every column of its name is.
fn unit_of(project: &Project, stat: &str) -> &'static str {
    let columns = project.tables().flat_map(|table| table.columns());
    let mut named = columns.filter(|column| name::same(&column.name, stat)).peekable();
    if named.peek().is_some() && named.all(|column| column.column_type == ColumnType::Percent) {
        "%"
    } else {
        ""
    }
}
