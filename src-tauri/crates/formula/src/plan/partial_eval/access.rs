//! Members, rows and items that are only known as the simulation runs.

use super::super::item_code::{ItemCode, Member};
use super::super::kernel::Code;
use super::{PartialValue, Planned, Planner, Stop};
use crate::eval::Machine;
use crate::program::Node;
use crate::{Handle, Row, Span, Spot, Value, number_text};

/// Rows or items that a live number may choose from. Each plan holds them all, and goes through them one by one.
const CHOICES: usize = 256;

impl Machine<'_, Planner> {
    pub(super) fn member_part(&mut self, owner: &Node, name: &str, span: Span) -> Planned {
        match self.part(owner)? {
            PartialValue::Fixed(Value::Record(record, _)) => {
                let field = self.stage()?.field(record, name)?;
                self.of_field(field)
            }
            PartialValue::OneOf(register, values) if !values.iter().any(Value::holds_stand_in) => {
                let members = values.iter().map(|value| self.member(value, span, name, span));
                Ok(PartialValue::OneOf(
                    register,
                    members.collect::<Result<_, _>>().map_err(|_| Stop::Unsuited)?,
                ))
            }
            owner => self.item_member(owner, name),
        }
    }

    fn item_member(&mut self, owner: PartialValue, name: &str) -> Planned {
        let (owner, key) = (self.item_in(owner)?, self.heap()?.key(name));
        self.emit_items(ItemCode::Member(owner, Member::Named(name.into(), key), Default::default()))
            .map(PartialValue::Item)
    }

    pub(super) fn column_part(&mut self, owner: &Node, series: Handle) -> Planned {
        let (register, rows) = match self.part(owner)? {
            PartialValue::OneOf(register, rows) => (register, rows),
            PartialValue::Item(row) => {
                let code = ItemCode::Member(row, Member::Column(series), Default::default());
                return self.emit_items(code).map(PartialValue::Item);
            }
            _ => return Err(Stop::Unsuited),
        };
        let cell = |row: &Value| match row {
            Value::Row(row) => self.world.read(Spot { series, index: row.slot }).ok(),
            _ => None,
        };
        Ok(PartialValue::OneOf(register, rows.iter().map(cell).collect::<Option<_>>().ok_or(Stop::Unsuited)?))
    }

    /// As in `ladder[piece.upgrade + 1]`. A key that is not exactly one of them fails, and is then run as written.
    pub(super) fn item_part(&mut self, owner: &Node, key: &Node) -> Planned {
        let (keys, items): (Vec<f64>, Vec<Value>) = match self.part(owner)? {
            PartialValue::Fixed(Value::List(list)) if list.items().len() <= CHOICES => {
                (1..).map(f64::from).zip(list.items().iter().cloned()).unzip()
            }
            PartialValue::Fixed(Value::Table(table)) if self.world.rows(table).len() <= CHOICES => {
                let keyed = |&slot: &u32| {
                    let key: f64 = self.world.key_of(Row { table, slot }).parse().ok()?;
                    let slot = self.world.row(table, &number_text(key.is_finite().then_some(key)?))?;
                    Some((key, Value::Row(Row { table, slot })))
                };
                self.world.rows(table).iter().filter_map(keyed).unzip()
            }
            owner => return self.keyed_part(owner, key),
        };
        let PartialValue::Number(key) = self.part(key)? else { return Err(Stop::Unsuited) };
        Ok(PartialValue::OneOf(self.emit(Code::Find(key, keys.into()))?, items.into()))
    }

    /// As in `unit.stacks[effects.burn]`, and `unit.hand[1]`.
    fn keyed_part(&mut self, owner: PartialValue, key: &Node) -> Planned {
        let name = match self.part(key)? {
            PartialValue::Fixed(key @ (Value::Row(_) | Value::Text(_) | Value::Record(..))) => {
                key.words(self.world)
            }
            place @ (PartialValue::Number(_) | PartialValue::Fixed(Value::Number(_))) => {
                let (list, place) = (self.item_in(owner)?, self.number_in(place)?);
                return self.emit_items(ItemCode::Index(list, place)).map(PartialValue::Item);
            }
            _ => return Err(Stop::Unsuited),
        };
        let PartialValue::Fixed(Value::Record(record, _)) = owner else {
            return self.item_member(owner, &name);
        };
        let field = self.stage()?.field(record, &name)?;
        self.of_field(field)
    }
}
