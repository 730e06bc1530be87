//! Reading the project: cells, rows by key, and members.

use super::{Machine, Outcome};
use crate::compile::missing;
use crate::error::Fault;
use crate::explain::{Observer, TraceSource};
use crate::program::Node;
use crate::{Field, Handle, Member, Roll, Row, Scope, Span, Spot, Value};

impl<O: Observer> Machine<'_, O> {
    #[inline]
    pub(super) fn own_row(&self, span: Span) -> Outcome<Row> {
        self.row.ok_or_else(|| Fault::NoRow("this").at(span))
    }

    #[inline]
    pub(super) fn read(&mut self, series: Handle, index: u32, span: Span) -> Outcome {
        let spot = Spot { series, index };
        self.observer.source(|| TraceSource::Spot(spot));
        self.world.read(spot).map_err(|error| error.at(span))
    }

    pub(super) fn row(&mut self, node: &Node) -> Outcome<Row> {
        match self.value(node)? {
            Value::Row(row) => Ok(row),
            other => Err(self.wrong_kind("a row", &other, node.span)),
        }
    }

    /// Finding the nearest name is a search of the whole scope, so it is paid for from the budget.
    pub(super) fn missing(&mut self, scope: Scope, name: &str, span: Span) -> crate::Error {
        let size = if let Scope::Rows(table) = scope { self.world.rows(table).len() as u64 } else { 0 };
        if self.workspace.work_left < crate::limits::WORK / 2 {
            let (what, within) = match scope {
                Scope::Rows(table) => ("row", Some(self.world.name_of(table).into())),
                _ => ("name", None),
            };
            return Fault::Unknown { what, name: name.into(), within, suggestion: None }.at(span);
        }
        self.workspace.work_left =
            self.workspace.work_left.saturating_sub((size * 100).min(crate::limits::WORK / 4));
        missing(self.world, scope, name).at(span)
    }

    fn cell(&mut self, row: Row, name: &str, span: Span) -> Outcome {
        match self.world.column(row.table, name) {
            Some((column, _)) => self.read(column, row.slot, span),
            None => Err(self.missing(Scope::Columns(row.table), name, span)),
        }
    }

    fn row_by_key(&mut self, table: Handle, key: &str, span: Span) -> Outcome {
        match self.world.row(table, key) {
            Some(slot) => Ok(Value::Row(Row { table, slot })),
            None => Err(self.missing(Scope::Rows(table), key, span)),
        }
    }

    pub(crate) fn member(&mut self, owner: &Value, owner_span: Span, name: &str, span: Span) -> Outcome {
        if let Value::Text(text) = owner {
            self.spend(owner.key_work(), span)?;
            if let Some(roll) = Roll::parse(text) {
                let advice = Fault::Misuse("A range or dice has .min, .max and .mean.");
                self.spend(roll.work, span)?;
                return match roll.member(name).ok_or_else(|| advice.at(span))? {
                    number if number.is_finite() => Ok(Value::Number(number)),
                    _ => Err(Fault::Misuse("Dice that explode have no highest throw. Use .mean.").at(span)),
                };
            }
        }
        match *owner {
            Value::Row(row) => self.cell(row, name, span),
            Value::Table(table) => self.row_by_key(table, name, span),
            Value::Record(record, _) => self.field(record, name).map_err(|error| error.at(span)),
            Value::Object(object) => match self.world.member(object, name) {
                Some(Member::Value(setting)) => self.read(setting, 0, span),
                Some(Member::Result(result)) => self.call(result, &[], span),
                Some(Member::Open(result)) => {
                    self.world.call(result, &[Value::Text(name.into())]).map_err(|error| error.at(span))
                }
                Some(Member::Function { .. }) => Err(Fault::NotCalled(name.into()).at(span)),
                None => Err(self.missing(Scope::Members(object), name, span)),
            },
            _ => Err(self.wrong_kind("a row, a table or a curve before the dot", owner, owner_span)),
        }
    }

    fn field(&mut self, record: u32, name: &str) -> Outcome {
        let Some(stage) = &mut self.stage else { return self.world.record_member(record, name, None) };
        match stage.field(record, name)? {
            Field::Fixed(value) => Ok(value),
            _ if O::PLANS => Err(Fault::Live.into()),
            live => Ok(live.now(&mut **stage)),
        }
    }

    fn key(&mut self, node: &Node) -> Outcome<arcstr::ArcStr> {
        match self.value(node)? {
            Value::Row(row) => Ok(self.world.key_of(row).into()),
            value => {
                self.spend(value.key_work(), node.span)?;
                value.key().ok_or_else(|| self.wrong_kind("a key", &value, node.span))
            }
        }
    }

    pub(super) fn column_named(&mut self, row: &Node, name: &Node, span: Span) -> Outcome {
        let (row, name) = (self.row(row)?, self.key(name)?);
        self.cell(row, &name, span)
    }

    pub(super) fn index(&mut self, owner: &Node, key: &Node) -> Outcome {
        match self.value(owner)? {
            Value::Table(table) => {
                let text = self.key(key)?;
                self.row_by_key(table, &text, key.span)
            }
            Value::Record(record, _) if self.stage.is_some() => {
                let name = self.key(key)?;
                self.field(record, &name).map_err(|error| error.at(key.span))
            }
            Value::List(list) => {
                let given = self.number(key)?;
                let place = self.arithmetic.whole(given).filter(|place| *place >= 1.0);
                let needs = "a whole number from 1 to its length";
                let item = place.and_then(|place| list.items().get(place as usize - 1));
                item.cloned().ok_or_else(|| Fault::Domain { function: "A list", needs, given }.at(key.span))
            }
            other => Err(self.wrong_kind("a table or a list before [ ]", &other, owner.span)),
        }
    }
}
