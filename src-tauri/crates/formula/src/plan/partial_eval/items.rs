//! Loops and functions over lists that are only known as the simulation runs.

use super::super::item_code::ItemCode;
use super::super::kernel::{Code, Register};
use super::{PartialValue, Planned, Planner, Stop};
use crate::eval::Machine;
use crate::functions::{Body, ByKey, Form, Function};
use crate::program::{Loop, Node, Op};
use crate::{Heap, Item, Value};

/// Loops inside loops. A kernel has no budget of work, so deeper ones run as written.
const DEEPEST: usize = 2;

/// Writes the code for one item. It is also given the register of the innermost loop's name.
type Visit<'v, M> = dyn FnMut(&mut M, PartialValue, Register) -> Planned<()> + 'v;

impl Machine<'_, Planner> {
    pub(super) fn heap(&mut self) -> Planned<&mut Heap> {
        self.stage()?.state().map(|it| it.heap()).ok_or(Stop::Unsuited)
    }

    pub(super) fn emit_items(&mut self, code: ItemCode) -> Planned<Register> {
        self.heap()?;
        self.emit(Code::Items(code.into()))
    }

    /// Takes back the code of a way that turns out not to suit.
    pub(super) fn tried<T>(&mut self, plan: impl FnOnce(&mut Self) -> Planned<T>) -> Planned<Option<T>> {
        let (code, live) = (self.observer.code.len(), self.observer.live.len());
        match plan(self) {
            Err(Stop::Unsuited) => {
                self.observer.code.truncate(code);
                self.observer.live.truncate(live);
                Ok(None)
            }
            other => other.map(Some),
        }
    }

    pub(super) fn item_code(&mut self, part: PartialValue) -> Planned<Code> {
        let (world, heap) = (self.world, self.heap()?);
        let mut intern = |value: &Value| heap.intern(value, world).map_err(|_| Stop::Unsuited);
        let code = match part {
            PartialValue::Number(register) | PartialValue::Item(register) => return Ok(Code::Copy(register)),
            PartialValue::Truth(register) => ItemCode::FromTruth(register),
            PartialValue::OneOf(register, values) => {
                ItemCode::OneOf(register, values.iter().map(intern).collect::<Planned<_>>()?)
            }
            PartialValue::Fixed(value) => match value.stand_in() {
                Some(record) => ItemCode::Individual(record),
                None if matches!(&value, Value::List(list) if list.items().is_empty()) => {
                    return self.register(Some(Item::EMPTY.into())).map(Code::Copy);
                }
                None => {
                    let item = intern(&value)?;
                    return self.register(Some(item.into())).map(Code::Copy);
                }
            },
            PartialValue::Input(_) => return Err(Stop::Unsuited),
        };
        Ok(Code::Items(code.into()))
    }

    pub(super) fn item_in(&mut self, part: PartialValue) -> Planned<Register> {
        match self.item_code(part)? {
            Code::Copy(register) => Ok(register),
            code => self.emit(code),
        }
    }

    fn item_of(&mut self, node: &Node) -> Planned<Register> {
        self.part(node).and_then(|part| self.item_in(part))
    }

    /// A register of its own, which later code may change.
    fn variable(&mut self, start: f64) -> Planned<Register> {
        let start = self.register(Some(start))?;
        self.emit(Code::Copy(start))
    }

    fn update(&mut self, target: Register, code: ItemCode) -> Planned<()> {
        self.heap()?;
        self.write(target, Code::Items(code.into())).map(drop)
    }

    /// Loops over a list, and plans `body` for the register of its item.
    fn over(&mut self, list: Register, body: impl FnOnce(&mut Self, Register) -> Planned<()>) -> Planned<()> {
        if self.observer.loops >= DEEPEST {
            return Err(Stop::Unsuited);
        }
        let (rest, item) = (self.emit_items(ItemCode::Open(list))?, self.register(None)?);
        let (top, live) = (self.write(item, Code::Next(rest, 0))?, self.observer.live.len());
        self.observer.loops += 1;
        let planned = body(self, item);
        self.observer.loops -= 1;
        self.observer.live.truncate(live);
        self.perhaps(planned)?;
        self.write(0, Code::Jump(top))?;
        self.land(top);
        Ok(())
    }

    fn turns_over(&mut self, item: &Node, loops: &[Loop], visit: &mut Visit<'_, Self>) -> Planned<()> {
        let (turn, inner) = loops.split_first().ok_or(Stop::Unsuited)?;
        let list = self.item_of(&turn.source)?;
        self.over(list, |this, own| {
            this.bind(turn.local, PartialValue::Item(own));
            let skip = turn.filter.as_ref().map(|filter| {
                let passes = this.part(filter).and_then(|part| this.truth_in(part))?;
                this.write(0, Code::JumpUnless(passes, 0))
            });
            let skip = skip.transpose()?;
            let planned = match inner {
                [] => this.part(item).and_then(|part| visit(this, part, own)),
                _ => this.turns_over(item, inner, visit),
            };
            this.perhaps(planned)?;
            skip.into_iter().for_each(|jump| this.land(jump));
            Ok(())
        })
    }

    fn each_part(&mut self, node: &Node, visit: &mut Visit<'_, Self>) -> Planned<()> {
        match &node.op {
            Op::Each(item, loops) => self.turns_over(item, loops, visit),
            _ => {
                let list = self.gathered(std::slice::from_ref(node))?;
                self.over(list, |this, item| visit(this, PartialValue::Item(item), item))
            }
        }
    }

    /// One list of the nodes' items, as `sum` and `append` take them.
    pub(super) fn gathered(&mut self, nodes: &[Node]) -> Planned<Register> {
        self.heap()?;
        let (empty, mut list) = (self.register(Some(Item::EMPTY.into()))?, None);
        for node in nodes {
            let more = self.item_or_items(node)?;
            list = Some(list.map_or(Ok(more), |list| self.emit(Code::Append(list, more)))?);
        }
        match (nodes, list) {
            ([Node { op: Op::Each(..), .. }] | [_, _, ..], Some(list)) => Ok(list),
            _ => self.emit(Code::Append(empty, list.unwrap_or(empty))),
        }
    }

    fn item_or_items(&mut self, node: &Node) -> Planned<Register> {
        let Op::Each(item, loops) = &node.op else { return self.item_of(node) };
        let list = self.variable(Item::EMPTY.into())?;
        self.turns_over(item, loops, &mut |this, part, _| {
            this.item_in(part).and_then(|item| this.update(list, ItemCode::Push(list, item)))
        })?;
        Ok(list)
    }

    pub(super) fn listed(&mut self, items: &[Node]) -> Planned {
        let items: Vec<Register> = items.iter().map(|it| self.item_of(it)).collect::<Planned<_>>()?;
        let list = self.variable(Item::EMPTY.into())?;
        items.into_iter().try_for_each(|item| self.update(list, ItemCode::Push(list, item)))?;
        Ok(PartialValue::Item(list))
    }

    /// Writes the item of a node into a register, on a way that may never be taken.
    fn otherwise(&mut self, target: Register, node: Option<&Node>) -> Planned<()> {
        let code = node.ok_or(Stop::Fails).and_then(|node| self.part(node)).and_then(|it| self.item_code(it));
        self.perhaps(code)?.map_or(Ok(()), |code| self.write(target, code).map(drop))
    }

    pub(super) fn or_default(&mut self, value: PartialValue, fallback: &Node) -> Planned {
        let target = self.item_code(value).and_then(|code| self.emit(code))?;
        let is_blank = self.emit_items(ItemCode::IsBlank(target))?;
        let jump = self.write(0, Code::JumpUnless(is_blank, 0))?;
        self.otherwise(target, Some(fallback))?;
        self.land(jump);
        Ok(PartialValue::Item(target))
    }

    fn first_item(&mut self, items: &Node, otherwise: Option<&Node>) -> Planned {
        let (target, mut jumps) = (self.register(None)?, Vec::new());
        self.each_part(items, &mut |this, part, _| {
            this.item_code(part).and_then(|code| this.write(target, code))?;
            this.write(0, Code::Jump(0)).map(|jump| jumps.push(jump))
        })?;
        self.otherwise(target, otherwise)?;
        jumps.into_iter().for_each(|jump| self.land(jump));
        Ok(PartialValue::Item(target))
    }

    /// `any` or `all`.
    fn until(&mut self, stop: bool, conditions: &[Node]) -> Planned {
        let (target, mut jumps) = (self.variable(stop.into())?, Vec::new());
        for node in conditions {
            self.each_part(node, &mut |this, part, _| {
                let truth = this.truth_in(part)?;
                let jump = if stop { Code::JumpIf(truth, 0) } else { Code::JumpUnless(truth, 0) };
                this.write(0, jump).map(|jump| jumps.push(jump))
            })?;
        }
        self.write(target, Code::Not(target))?;
        jumps.into_iter().for_each(|jump| self.land(jump));
        Ok(PartialValue::Truth(target))
    }

    fn lowest(&mut self, sign: f64, keys: &Node) -> Planned {
        let Op::Each(key, loops) = &keys.op else { return Err(Stop::Unsuited) };
        let pairs =
            if loops.len() == 1 { self.variable(Item::EMPTY.into())? } else { return Err(Stop::Unsuited) };
        self.turns_over(key, loops, &mut |this, key, item| {
            let key = this.number_in(key)?;
            [key, item].into_iter().try_for_each(|it| this.update(pairs, ItemCode::Push(pairs, it)))
        })?;
        self.emit_items(ItemCode::Lowest(pairs, sign)).map(PartialValue::Item)
    }

    pub(super) fn item_function(&mut self, function: &'static Function, arguments: &[Node]) -> Planned {
        self.heap()?;
        let code = match (&function.body, function.name, arguments) {
            (Body::Special(Form::Logic { stop }), ..) => return self.until(*stop, arguments),
            (Body::Special(Form::First), _, [items, rest @ ..]) => {
                return self.first_item(items, rest.first());
            }
            (Body::ByKey(ByKey::Highest), _, [keys]) => return self.lowest(-1.0, keys),
            (Body::ByKey(ByKey::Lowest), _, [keys]) => return self.lowest(1.0, keys),
            (Body::Special(Form::Count), ..) => {
                let list = match arguments {
                    [only] => self.item_of(only)?,
                    _ => self.gathered(arguments)?,
                };
                return self.emit(Code::Count(list)).map(PartialValue::Number);
            }
            (_, "append", _) => return self.gathered(arguments).map(PartialValue::Item),
            (_, "is_blank", [value]) => {
                let value = self.item_of(value)?;
                return self.emit_items(ItemCode::IsBlank(value)).map(PartialValue::Truth);
            }
            (_, "shuffle", [items]) => {
                let (items, step) = (self.item_of(items)?, self.step.clone());
                let stream = self.stage()?.stream(step.as_deref());
                return self.emit(Code::Shuffle(items, stream)).map(PartialValue::Item);
            }
            (_, name @ ("take" | "drop"), [items, count]) => {
                let (items, count) = (self.item_of(items)?, self.operand(count)?);
                let fixed =
                    self.observer.registers[usize::from(count)].filter(|it| *it == f64::from(*it as u32));
                let code = match (name, fixed) {
                    ("take", Some(count)) => Code::Part(items, [0, count as u32]),
                    (_, Some(count)) => Code::Part(items, [count as u32, u32::MAX]),
                    ("take", None) => Code::Items(ItemCode::Take(items, count).into()),
                    (_, None) => Code::Items(ItemCode::Drop(items, count).into()),
                };
                return self.emit(code).map(PartialValue::Item);
            }
            (_, "contains", [items, item]) => ItemCode::Contains(self.item_of(items)?, self.item_of(item)?),
            (Body::Values(_), ..) => ItemCode::Function(
                function,
                arguments.iter().map(|it| self.item_of(it)).collect::<Planned<_>>()?,
            ),
            _ => return Err(Stop::Unsuited),
        };
        self.emit_items(code).map(PartialValue::Item)
    }
}
