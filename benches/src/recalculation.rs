//! Ten computed columns, each `max(1, floor(c * k + level^1.2))` of the one before, in Prumo, IronCalc and plain Rust.

use std::hint::black_box;

use prumo_model::{Fields, Gap, Id, Kind, Project};
use prumo_store::Store;

use crate::Fallible;
use crate::measure::{Size, median, set};

const ROWS: u32 = 10_000;
const COLUMNS: u8 = 10;
const RUNS: usize = 21;

fn k(run: usize) -> f64 {
    1.0 + (run + 1) as f64 / 64.0
}

fn level(row: u32) -> u32 {
    row % 100 + 1
}

fn project(rows: u32) -> Fallible<Project> {
    let empty = Project::default();
    let mut draft = empty.draft();
    let one = |field: &str, value: prumo_model::Json| Fields::from_iter([(field.to_owned(), value)]);
    draft.add(Kind::Constant, Id::PROJECT, None, "k", one("value", 1.into()))?;
    let table = draft.add(Kind::Table, Id::PROJECT, None, "t", Fields::new())?;
    let levels = draft.add(Kind::Column, table, None, "level", Fields::new())?.to_string();
    draft.add(Kind::Column, table, None, "c0", one("default", 10.into()))?;
    for column in 1..=COLUMNS {
        let formula = format!("max(1, floor(c{} * k + level^1.2))", column - 1);
        draft.add(Kind::Column, table, None, &format!("c{column}"), one("formula", formula.into()))?;
    }
    for (id, row) in draft.add_rows(table, Gap::Last, rows as usize, None)?.into_iter().zip(0..) {
        draft.set(id, &levels, level(row))?;
    }
    Ok(draft.finish().project)
}

/// Column A is the level, B the first `c`, and Z1 is `k`.
fn sheet(rows: u32) -> Fallible<ironcalc_base::Model<'static>> {
    let mut sheet = ironcalc_base::Model::new_empty("bench", "en", "UTC", "en")?;
    sheet.set_user_input(0, 1, 26, "1".to_owned())?;
    for row in 1..=rows as i32 {
        sheet.set_user_input(0, row, 1, level(row as u32 - 1).to_string())?;
        sheet.set_user_input(0, row, 2, "10".to_owned())?;
        for column in 1..=COLUMNS {
            let before = char::from(b'A' + column);
            sheet.set_user_input(
                0,
                row,
                i32::from(column) + 2,
                format!("=MAX(1,INT({before}{row}*$Z$1+A{row}^1.2))"),
            )?;
        }
    }
    sheet.evaluate();
    Ok(sheet)
}

fn native(rows: u32, k: f64) -> f64 {
    let step = |c: f64, row| (c * k + libm::pow(black_box(f64::from(level(row))), 1.2)).floor().max(1.0);
    (0..rows).map(|row| (0..COLUMNS).fold(10.0, |c, _| step(c, row))).sum()
}

fn edits(project: &Project) -> Fallible {
    let folder = tempfile::tempdir()?;
    median("change one cell", RUNS, |run| set(project, "t[5000].c0", k(run)).map(drop))?;
    let mut store = Store::create(&folder.path().join("bench.prumo"), project)?;
    median("  with its commit", RUNS, |run| {
        store.change(|it| Ok((String::new(), set(it, "t[5000].c0", k(run))?)))
    })?;
    median("insert one row", RUNS, |_| {
        let mut draft = project.draft();
        draft.add_rows(project.id_at("t")?, Gap::After(project.id_at("t[5000]")?), 1, None)?;
        black_box(draft.finish());
        Ok(())
    })
    .map(drop)
}

pub fn run(size: Size) -> Fallible {
    let (rows, runs) = (ROWS * size.0, size.repeats(RUNS));
    println!("Recalculation: {rows} rows × {COLUMNS} computed columns");
    let mut ours = project(rows)?;
    let prumo =
        median("change k, Prumo", runs, |run| set(&ours, "k", k(run)).map(|change| ours = change.project))?;
    edits(&ours)?;
    let mut expected = 0.0;
    median("change k, plain Rust (baseline)", runs, |run| {
        expected = native(rows, k(run));
        Ok(())
    })?;
    // Last, so that its memory is in no other figure.
    let mut theirs = sheet(rows)?;
    let ironcalc = median("change k, IronCalc (baseline)", runs, |run| {
        theirs.set_user_input(0, 1, 26, k(run).to_string())?;
        theirs.evaluate();
        Ok(())
    })?;
    println!("  Prumo is {:.1} times as fast as IronCalc", ironcalc / prumo);

    // A fast wrong answer is no result. Paper arithmetic sees 32^1.2 as 64, which doubles do not.
    let mut draft = ours.draft();
    draft.set(Id::PROJECT, "arithmetic", "double")?;
    let total = draft.finish().project.evaluate("sum(r.c10 for r in t)")?.number();
    if total != Some(expected)
        || theirs.get_formatted_cell_value(0, 1, 12)?.parse().ok() != ours.evaluate("t[1].c10")?.number()
    {
        return Err(format!("the three disagree: {total:?} against {expected}").into());
    }
    Ok(())
}
