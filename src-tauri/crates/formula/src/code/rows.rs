//! Which tables' rows a game may pass for a record, and what those rows then need.

use super::translator::{Key, Translator};
use super::types::Record;
use super::{Expr, Field, Slot, Type, Var};
use crate::Handle;

impl Translator<'_> {
    /// A game cannot make up a cell's formula. So a record that is asked for one is taken to be a row of each table that
    /// has all its fields. It says whether there was such a record.
    pub fn guess_tables(&mut self) -> bool {
        let mut records: Vec<Var> = Vec::new();
        let mut note =
            |it: &Expr| records.extend(if let Expr::Field(_, record, _) = it { Some(*record) } else { None });
        self.module.functions.iter().flat_map(|it| &it.body).for_each(|it| it.value.visit(&mut note));
        let source = self.source;
        for var in records {
            let Some(Record { fields, .. }) =
                self.types.record(var).filter(|it| it.tables.is_empty()).cloned()
            else {
                continue;
            };
            let fits = |column: Handle, field: Var| match self.types.of(field) {
                // A cell with no parameters may hold a curve, which takes a level.
                Type::Function(it) => {
                    let count = source.heading(column).0.len();
                    it.parameters.len() == count || (count, it.parameters.len()) == (0, 1)
                }
                _ => true,
            };
            let has_all = |table: &Handle| {
                fields.iter().all(|(field, slot)| {
                    !matches!(field, Field::Named(_))
                        || source.column(*table, field.name()).is_some_and(|it| fits(it.0, slot.var))
                })
            };
            let tables: Vec<Handle> = source.table_handles().into_iter().filter(has_all).collect();
            if fields.iter().any(|it| matches!(self.types.of(it.1.var), Type::Function(_))) {
                for table in tables {
                    let row = self.row_type(table);
                    self.guessed.push(table);
                    self.types.has_changed |= self.types.unify(var, row).is_ok();
                }
            }
        }
        self.types.has_changed
    }

    /// Gives the rows that come along the columns that rules would read of them as parameters. Without those, a `default`
    /// would take its fallback. A row that a rule returns gets its key. It says whether anything is new.
    pub fn widen_rows(&mut self) -> bool {
        let table = |key| if let Key::Table(table) = key { Some(table) } else { None };
        let tables: Vec<(Handle, Var)> =
            self.known.iter().filter_map(|it| Some((table(it.key)?, it.slot.var))).collect();
        let functions = self.module.functions.iter().filter(|it| !self.module.symbols[it.symbol].is_private);
        let parameters = functions.clone().flat_map(|it| &it.parameters).map(|it| it.slot.var);
        let records: Vec<Record> = parameters
            .flat_map(|it| [it].into_iter().chain(self.types.parts(it)))
            .filter_map(|it| self.types.record(it).filter(|it| it.tables.is_empty() && !it.is_roll).cloned())
            .collect();
        let steps =
            |var| self.types.record(var).filter(|it| it.tables.is_empty()).map_or(&[][..], |it| &it.fields);
        let results: Vec<Var> = functions
            .flat_map(|it| steps(it.result.var).iter().map(|it| it.1.var).chain([it.result.var]))
            .collect();
        for (table, row) in tables {
            let source = self.source;
            let has = |field: &Field| {
                !matches!(field, Field::Named(_)) || source.column(table, field.name()).is_some()
            };
            let fitting = records
                .iter()
                .filter(|it| it.fields.iter().all(|(field, slot)| slot.is_optional || has(field)));
            for (field, Slot { var, .. }) in fitting.flat_map(|it| &it.fields).filter(|it| has(&it.0)) {
                self.types.field(row, field, "").and_then(|own| self.types.unify(own.var, *var)).ok();
            }
            let root = self.types.root(row);
            if results.iter().any(|it| self.types.holds(*it, &|it| it == root)) {
                self.types.field(row, &Field::Key, "").ok();
            }
        }
        self.types.has_changed
    }
}
