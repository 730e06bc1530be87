//! Unreal's CurveTable: a row of levels, and a row of values for each curve.

use std::collections::BTreeSet;

use prumo_model::{Kind, Project};

use super::losses::{self, fits_float, has_misfit};
use super::unreal::{IMPORTED_NAME, ROW_NAME};
use crate::export::names::Names;
use crate::export::{ExportError, Format, Task};
use crate::grid::{Audience, Grid};

pub(crate) const FORMAT: Format = Format {
    name: "unreal-curves",
    label: "Unreal CurveTable",
    summary: "One CSV, with a row for each curve.",
    ending: "csv",
    kinds: &[Kind::Curve],
    holds: "curves",
    write,
    ..Format::USUAL
};

fn levels(grid: &Grid) -> impl Iterator<Item = u32> {
    grid.keys.iter().filter_map(|level| level.parse().ok())
}

/// The row's name in the CurveTable that a curve came from, such as `Hero.Health`.
fn imported_name<'a>(project: &'a Project, name: &str) -> Option<&'a str> {
    let curve = project.curve(project.named(name)?.id())?.curve;
    // A duplicate has the same source, and goes by its own name.
    let first = project.curves().find(|it| !it.source.is_empty() && it.source == curve.source)?;
    (first.id == curve.id).then_some(&curve.source)
}

fn write(task: &mut Task<'_>) -> Result<(), ExportError> {
    let (grids, stem) = (task.grids(Audience::Cells)?, task.stem());
    let all: BTreeSet<u32> = grids.iter().flat_map(levels).collect();
    let mut out = format!("Name{}\n", all.iter().map(|level| format!(",{level}")).collect::<String>());
    let (mut names, mut imported) = (Names::new(&ROW_NAME), Names::new(&IMPORTED_NAME));
    for grid in &grids {
        let (Some(first), Some(column)) = (levels(grid).next(), grid.columns.last()) else { continue };
        let last = grid.row_count() - 1;
        out += &match imported_name(task.project, &grid.name) {
            Some(name) => imported.take(name, "", &mut task.warnings),
            None => names.take(&grid.name, "", &mut task.warnings),
        };
        for level in &all {
            out.extend([",", &column.values[last.min(level.saturating_sub(first) as usize)].text()]);
        }
        out.push('\n');
        if grid.row_count() < all.len() {
            let name = &grid.name;
            task.warnings
                .push(format!("{name} has fewer levels than the table. It stays flat beyond its own."));
        }
        let effect = "changes in a CurveTable, which holds 32-bit floats";
        task.warnings.extend(losses::warning(grid, column, |it| has_misfit(it, fits_float), effect));
        task.advance(grid.row_count())?;
    }
    task.add_file(format!("{stem}.csv"), out);
    Ok(())
}
