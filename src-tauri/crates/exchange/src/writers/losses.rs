//! Where a target would read another value than the project has.

use prumo_formula::decimal_text;
use prumo_model::Kind;
use prumo_words::counted;

use crate::grid::{Datum, Grid, GridColumn};

/// Whether a 32-bit float gives the number back: 0.1 still reads as 0.1, and 16,777,217 is one less.
pub(super) fn fits_float(number: f64) -> bool {
    let float = number as f32;
    if number.fract() == 0.0 { f64::from(float) == number } else { float.to_string().parse() == Ok(number) }
}

pub(super) fn fits_int(number: f64) -> bool {
    f64::from(number as i32) == number
}

/// Whether a value, or an item of a list, is a number that fails the test.
pub(super) fn has_misfit(datum: &Datum, fits: fn(f64) -> bool) -> bool {
    match datum {
        Datum::Number(number) => !fits(*number),
        Datum::List(items) => items.iter().any(|item| has_misfit(item, fits)),
        _ => false,
    }
}

/// As a formula would name it.
pub(super) fn place(grid: &Grid, column: &GridColumn, row: usize) -> String {
    match grid.kind {
        Kind::Constant => column.name.clone(),
        Kind::Curve => format!("{}({})", grid.name, grid.keys[row]),
        _ => format!("{}.{}.{}", grid.name, grid.keys[row], column.name),
    }
}

/// One warning for all of a column's values that are affected, with the place of the first.
pub(super) fn warning(
    grid: &Grid,
    column: &GridColumn,
    is_affected: impl Fn(&Datum) -> bool,
    effect: &str,
) -> Option<String> {
    let mut affected = column.values.iter().enumerate().filter(|(_, datum)| is_affected(datum));
    let (row, first) = affected.next()?;
    let value = if let Datum::Number(number) = first {
        format!(", {},", decimal_text(*number))
    } else {
        String::new()
    };
    let more = match affected.count() {
        0 => String::new(),
        count => format!(" The same goes for {} below it.", counted(count, "value")),
    };
    Some(format!("{}{value} {effect}.{more}", place(grid, column, row)))
}
