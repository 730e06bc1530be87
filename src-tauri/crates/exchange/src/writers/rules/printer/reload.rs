//! Lets a running game take new numbers: those of constants, cells and curves, all at once or not at all.
//!
//! They are in a file of their own, after a hash of everything else. Numbers for other formulas or rows would give
//! results that neither version of the project has.

use std::hash::{DefaultHasher, Hash, Hasher};

use prumo_formula::code::{Expr, Table};

use super::expressions::{Level, digits};
use super::{NOTICE, Printer, joined};

fn is_reloaded(value: &Expr) -> bool {
    let mut has_number = false;
    value.visit(&mut |it| has_number |= matches!(it, Expr::Number(_) | Expr::Truth(_)));
    has_number && value.is_plain()
}

fn cells(table: &Table) -> impl Iterator<Item = (Expr, &Expr)> {
    table.rows.iter().enumerate().flat_map(move |(at, row)| {
        row.iter().map(move |(field, value)| {
            (Expr::Field(Expr::Row(table.symbol, at).into(), table.row, field.clone()), value)
        })
    })
}

impl Printer<'_> {
    pub(super) fn reloaded(&mut self, number: f64) -> String {
        let numbers = self.numbers.get_or_insert_default();
        numbers.push(number);
        format!("_numbers[{}]", numbers.len() - 1)
    }

    fn assignment(&mut self, (place, value): &(Expr, &Expr)) -> String {
        self.open_scope([*value]);
        let parts = [place, *value].map(|it| self.expression(it, Level::Any));
        self.fill("assign", &[&parts[0], &parts[1]])
    }

    /// The code that takes the numbers in, and their file.
    pub(super) fn reload(&mut self, functions: &[&str]) -> (String, String) {
        let module = self.module;
        let constants = module.constants.iter().map(|it| (Expr::Global(it.symbol), &it.value));
        let (reloaded, fixed): (Vec<_>, Vec<_>) =
            constants.chain(module.tables.iter().flat_map(cells)).partition(|it| is_reloaded(it.1));
        let fixed = joined(fixed.iter().map(|it| self.assignment(it)), "\n");
        self.numbers = Some(Vec::new());
        let assignments = joined(reloaded.iter().map(|it| self.assignment(it)), "\n");
        let numbers = joined(self.numbers.take().into_iter().flatten().map(digits), " ");
        let mut hasher = DefaultHasher::new();
        (functions, fixed, &assignments).hash(&mut hasher);
        let hash = format!("{:016x}", hasher.finish());
        (self.fill("reload", &[&hash, &assignments]), format!("{NOTICE}\n{hash}\n{numbers}\n"))
    }
}
