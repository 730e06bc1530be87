//! Names the cells and the rows that a formula reads.

use std::borrow::Cow;

use prumo_formula::name;
use prumo_model::Kind;

use super::super::book::{Address, Stored};
use super::super::expression::{Expr, Reference};
use super::super::homes::{DAY, Home, Kinds, PlacedColumn, PlacedTable};
use super::term::{Strength, Term, Wanted};
use super::{Outcome, Translator};

impl<'a> Translator<'a> {
    pub(super) fn own_table(&self) -> Option<&'a PlacedTable> {
        Some(&self.homes.tables[self.own?.table])
    }

    /// Whether the first and the last line of a reference move on with each row of the formula's table.
    pub(super) fn moves(&self, reference: &Reference) -> [bool; 2] {
        let is_across = self.own_table().is_some_and(|it| it.is_across);
        if is_across { reference.columns } else { reference.rows }.map(|it| self.is_filled && !it.is_fixed())
    }

    pub(super) fn is_own_column(&self, name: &str) -> bool {
        self.own_table().is_some_and(|it| self.content.holder(Kind::Column, it.id, name).is_some())
    }

    /// A constant or a table, which a column of that name would hide.
    pub(super) fn thing<'n>(&self, name: &'n str) -> Cow<'n, str> {
        if self.is_own_column(name) {
            format!("project.{}", name::quote_member(name)).into()
        } else {
            name::quote(name)
        }
    }

    /// A reference where one value is wanted.
    pub(super) fn single(&mut self, expr: &Expr) -> Outcome {
        let source = self.source(expr);
        if let Some((_, item)) = self.items.iter().find(|(it, _)| Some(it) == source.as_ref()) {
            return Ok(item.clone());
        }
        let reference = match expr {
            Expr::Reference(reference) => reference,
            Expr::Array(rows)
                if let [row] = &rows[..]
                    && let [only] = &row[..] =>
            {
                return self.term(only, Wanted::Any);
            }
            _ => return Err("a formula that fills several cells has no translation".to_owned()),
        };
        // Of a whole column, a spreadsheet takes the cell in the formula's own row.
        let (area, own) = (reference.area(self.at), self.at);
        let pick = |first, last, own| {
            (first == last).then_some(first).or((first..=last).contains(&own).then_some(own))
        };
        let (row, column) = (pick(area.top, area.bottom, own.row)
            .zip(pick(area.left, area.right, own.column)))
        .ok_or("a formula that fills several cells has no translation")?;
        let moves = if reference.is_cell() { self.moves(reference)[0] } else { self.is_filled };
        self.cell(Address { sheet: reference.sheet, row, column }, moves)
    }

    pub(super) fn cell(&mut self, at: Address, moves: bool) -> Outcome {
        self.steps += 1;
        let (table, column, row) = match self.homes.of(at) {
            Some(Home::Cell { table, column, row }) => {
                (table, &self.homes.tables[table].columns[column], row)
            }
            Some(Home::Constant(constant)) => {
                let constant = &self.homes.constants[constant];
                return Ok(in_days(Term::atom(self.thing(&constant.name), constant.kinds), constant.is_time));
            }
            None => return self.label(at),
        };
        let own = self.own.filter(|own| own.table == table);
        let name = name::quote(&column.name);
        let text = match own {
            Some(own) if own.row == row && (moves || !self.is_filled) => name.into_owned(),
            Some(own) if own.row == row + 1 && moves => format!("prev({name}, 0)"),
            _ if moves && let Some(row) = self.relative_row(table, row) => {
                format!("{row}.{}", name::quote_member(&column.name))
            }
            _ => {
                let kinds = match () {
                    () if self.book.formula(at).is_some() => column.computed,
                    () if self.book.cell(at).is_none() => column.kinds() | Kinds::BLANK,
                    () if column.is_exact => Kinds::of(&self.book.stored(at)),
                    () => column.typed.filled(),
                };
                return Ok(of_row(&self.named_row(table, row), column, kinds));
            }
        };
        Ok(in_days(Term::atom(text, column.kinds()), column.is_time))
    }

    /// A cell with no home is part of the formula.
    fn label(&self, at: Address) -> Outcome {
        match self.book.stored(at) {
            Stored::Text(text) if !self.homes.is_left_out(at.sheet, at.area()) => Ok(Term::words(&text)),
            Stored::Blank => Ok(Term::blank()),
            _ => Err(format!("it reads {}, which was left out", self.book.address_text(at))),
        }
    }

    pub(super) fn named_row(&self, table: usize, row: usize) -> String {
        let table = &self.homes.tables[table];
        let (name, key) = (self.thing(&table.name), &table.rows[row].key);
        match key.parse::<u32>() {
            Ok(number) if number.to_string() == *key => format!("{name}[{key}]"),
            _ if name::is_plain(key) => format!("{name}.{key}"),
            _ => format!("{name}[{}]", name::quote_text(key)),
        }
    }

    /// A row by how it stands to the formula's own, unless the two tables run different ways.
    pub(super) fn relative_row(&mut self, table: usize, row: usize) -> Option<String> {
        let (own, own_table, other) = (self.own?, self.own_table()?, &self.homes.tables[table]);
        if own.table == table {
            let place = own_place().plus(row as f64 - own.row as f64);
            return Some(format!("row_at({}, {})", self.thing(&other.name), place.text));
        }
        let offset = other.rows[row].line as isize - own_table.rows[own.row].line as isize;
        let link = (other.is_across == own_table.is_across)
            .then(|| self.links.column(self.homes, self.content, own.table, table, offset));
        Some(name::quote(link?).into_owned())
    }
}

pub(super) fn own_place() -> Term {
    place_of("this")
}

pub(super) fn place_of(row: &str) -> Term {
    Term::place(Some(format!("row_number({row})")), 0.0)
}

pub(super) fn of_row(row: &str, column: &PlacedColumn, kinds: Kinds) -> Term {
    in_days(Term::atom(format!("{row}.{}", name::quote_member(&column.name)), kinds), column.is_time)
}

fn in_days(term: Term, is_time: bool) -> Term {
    if is_time { term.into(Wanted::Number).joined("/", &Term::number(DAY), Strength::Product) } else { term }
}
