//! A workbook of 100,000 formulas through the command line, beside only reading its cells.

use std::path::Path;

use calamine::{Reader, Xlsx};
use prumo_store::Store;
use rust_xlsxwriter::{Formula, Workbook};

use crate::Fallible;
use crate::big_table::prumo;
use crate::measure::{Size, median};

const ROWS: u32 = 20_000;
const KINDS: u32 = 50;
const RUNS: usize = 3;

/// Five formulas a row: arithmetic, a look-up, a share, a sum by group and a running total. Gives the last total.
fn write(path: &Path, rows: u32) -> Fallible<f64> {
    let mut book = Workbook::new();
    let kinds = book.add_worksheet().set_name("Kinds")?;
    kinds.write_row(0, 0, ["kind", "markup", "", "scale"])?.write(0, 4, 3)?;
    for kind in 0..KINDS {
        kinds.write(kind + 1, 0, format!("kind {kind}"))?.write(kind + 1, 1, kind + 1)?;
    }
    let base = |row: u32| f64::from(row.wrapping_mul(7919) % 1000 + 1);
    let mut groups = [0.0; KINDS as usize];
    (0..rows).for_each(|row| groups[(row % KINDS) as usize] += base(row));
    let (items, all, last, mut total) =
        (book.add_worksheet().set_name("Items")?, groups.iter().sum::<f64>(), rows + 1, 0.0);
    items.write_row(0, 0, ["name", "kind", "base", "hp", "price", "share", "group", "total"])?;
    for row in 0..rows {
        let (line, kind) = (row + 2, row % KINDS);
        let price = base(row) * 3.0 * f64::from(kind + 1);
        total += price;
        items.write_row(row + 1, 0, [format!("item {row}"), format!("kind {kind}")])?.write(
            row + 1,
            2,
            base(row),
        )?;
        let formulas = [
            (format!("ROUND(C{line}*Kinds!$E$1,0)"), base(row) * 3.0),
            (format!("D{line}*VLOOKUP(B{line},Kinds!$A:$B,2,FALSE)"), price),
            (format!("C{line}/SUM($C$2:$C${last})"), base(row) / all),
            (format!("SUMIF(B:B,B{line},C:C)"), groups[kind as usize]),
            (format!("SUM($E$2:E{line})"), total),
        ];
        items.write_row(
            row + 1,
            3,
            formulas.map(|(text, value)| Formula::new(text).set_result(value.to_string())),
        )?;
    }
    book.save(path)?;
    Ok(total)
}

pub fn run(size: Size) -> Fallible {
    let (rows, runs) = (ROWS * size.0, size.repeats(RUNS));
    println!("A workbook of {} formulas", 5 * rows);
    let folder = tempfile::tempdir()?;
    let (folder, path) = (folder.path(), folder.path().join("book.xlsx"));
    let total = write(&path, rows)?;
    prumo(folder, "prumo new", runs, |run| format!("new {run}.prumo"))?;
    prumo(folder, "prumo import", runs, |run| format!("import {run}.prumo book.xlsx"))?;
    median("its values and formulas, by calamine (baseline)", runs, |_| {
        let mut book: Xlsx<_> = calamine::open_workbook(&path)?;
        book.worksheet_range("Items")?;
        Ok(book.worksheet_formula("Items").map(drop)?)
    })?;
    let store = Store::open(&folder.join("0.prumo"))?;
    let doubled = crate::measure::set(store.project(), "scale", 6.0)?.project;
    match doubled.evaluate(&format!("row_at(Items, {rows}).total"))?.number() {
        Some(ours) if ours == 2.0 * total && doubled.problems().is_empty() => Ok(()),
        ours => {
            Err(format!("the last total is {ours:?}, and not {}, or a formula is frozen", 2.0 * total).into())
        }
    }
}
