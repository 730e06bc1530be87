//! The code for each kind of operation that has something live in it.

use super::super::item_code::ItemCode;
use super::super::kernel::{Code, Register, Test};
use super::{PartialValue, Planned, Planner, Stop};
use crate::draw::Draw;
use crate::eval::{Machine, Meaning};
use crate::functions::{Body, Fold, Function, Random};
use crate::program::{Loop, Node, Op};
use crate::syntax::{Comparison, Operator};
use crate::{Span, Value};

impl Machine<'_, Planner> {
    pub(super) fn number_in(&mut self, part: PartialValue) -> Planned<Register> {
        match part {
            PartialValue::Number(register) => Ok(register),
            PartialValue::Fixed(Value::Number(number)) => self.register(Some(number)),
            PartialValue::OneOf(register, values) => self.emit(Code::Lookup(
                register,
                values.iter().map(|it| it.number().unwrap_or(f64::NAN)).collect(),
            )),
            PartialValue::Item(register) => self.emit(Code::Number(register)),
            _ => Err(Stop::Fails),
        }
    }

    pub(super) fn truth_in(&mut self, part: PartialValue) -> Planned<Register> {
        match part {
            PartialValue::Truth(register) => Ok(register),
            PartialValue::Fixed(Value::Boolean(truth)) => self.register(Some(truth.into())),
            PartialValue::OneOf(..) | PartialValue::Item(_) => {
                self.item_in(part).and_then(|item| self.emit_items(ItemCode::ToTruth(item)))
            }
            _ => Err(Stop::Fails),
        }
    }

    pub(super) fn operand(&mut self, node: &Node) -> Planned<Register> {
        self.part(node).and_then(|part| self.number_in(part))
    }

    pub(super) fn live_part(&mut self, node: &Node) -> Planned {
        if let Some(call) = self.callee(node)? {
            let program = call.0.program;
            return self.inline(call, node.span, |this| {
                this.plan_steps(program).and_then(|_| this.part(&program.result))
            });
        }
        let code = match &node.op {
            Op::Local(local) => return self.local(*local),
            Op::Reusable(reusable) => return self.live_part(&reusable.node),
            Op::Member(owner, name) => return self.member_part(owner, name, node.span),
            Op::Index(owner, key) => return self.item_part(owner, key),
            Op::Column(owner, column) => return self.column_part(owner, *column),
            Op::Choose(cases, otherwise) => return self.chosen(cases, otherwise),
            Op::Logic { stop, operands } => return self.logic(*stop, operands),
            Op::Compare(comparison, left, right) => return self.comparison(*comparison, left, right),
            Op::Not(operand) => {
                let truth = self.part(operand).and_then(|part| self.truth_in(part))?;
                return self.emit(Code::Not(truth)).map(PartialValue::Truth);
            }
            Op::Default(value, fallback) => {
                return match self.part(value)? {
                    PartialValue::Fixed(Value::Blank(_)) => self.part(fallback),
                    part @ (PartialValue::OneOf(..) | PartialValue::Item(_)) => {
                        self.or_default(part, fallback)
                    }
                    part => Ok(part),
                };
            }
            Op::Each(item, loops) => {
                let unrolled = self.tried(|this| this.list(item, loops))?;
                return unrolled
                    .map_or_else(|| self.gathered(std::slice::from_ref(node)).map(PartialValue::Item), Ok);
            }
            Op::List(items) => return self.listed(items),
            Op::Chain(first, rest) => return self.chain(first, rest).map(PartialValue::Number),
            Op::Fold(fold, operands) => return self.folded(fold, operands),
            Op::Function(Function { body: Body::Fold(fold), .. }, operands) => {
                return self.folded(fold, operands);
            }
            Op::Function(Function { body: Body::Random(random), .. }, arguments) => {
                return self.drawn(*random, arguments, node.span);
            }
            Op::Negate(operand) => Code::Negate(self.operand(operand)?),
            Op::Function(Function { body: Body::Maths(function), name, .. }, arguments) => {
                let mut registers = [0; 3];
                for (register, argument) in registers.iter_mut().zip(arguments) {
                    *register = self.operand(argument)?;
                }
                match (*name, arguments.len()) {
                    ("floor", 1) => Code::Floor(registers[0]),
                    ("ceil", 1) => Code::Ceil(registers[0]),
                    (_, count) => Code::Maths(*function, registers, count as u8),
                }
            }
            Op::Function(function, arguments) => return self.item_function(function, arguments),
            _ => return Err(Stop::Unsuited),
        };
        self.emit(code).map(PartialValue::Number)
    }

    fn folded(&mut self, fold: &'static Fold, operands: &[Node]) -> Planned {
        let total = match self.tried(|this| this.fold(fold, operands))? {
            Some(total) => total,
            None => self.gathered(operands).and_then(|list| self.emit_items(ItemCode::Fold(fold, list)))?,
        };
        Ok(PartialValue::Number(total))
    }

    fn chain(&mut self, first: &Node, rest: &[(Operator, Node)]) -> Planned<Register> {
        let mut left = self.operand(first)?;
        for (operator, operand) in rest {
            let right = self.operand(operand)?;
            left = self.emit(match operator {
                Operator::Add => Code::Add(left, right),
                Operator::Subtract => Code::Subtract(left, right),
                Operator::Multiply => Code::Multiply(left, right),
                Operator::Divide => Code::Divide(left, right),
                Operator::Power => Code::Power(left, right),
            })?;
        }
        Ok(left)
    }

    /// Makes one code of reading a number and comparing it with a fixed one, if the read is all the code from a place on.
    fn tested(
        &mut self,
        comparison: Comparison,
        parts: [&PartialValue; 2],
        start: usize,
    ) -> Option<Register> {
        use PartialValue::{Fixed, Number};
        let (register, fixed, is_turned) = match parts {
            [Number(register), Fixed(Value::Number(fixed))] => (*register, *fixed, false),
            [Fixed(Value::Number(fixed)), Number(register)] => (*register, *fixed, true),
            _ => return None,
        };
        let [(target, code)] = &mut self.observer.code[start..] else { return None };
        let (&mut Code::Live(slot), true) = (&mut *code, *target == register) else { return None };
        let [low, high] = self.world.arithmetic().equals_of(fixed);
        let bounds = match (comparison, is_turned) {
            (Comparison::Equal | Comparison::Unequal, _) => [low, high],
            (Comparison::Less | Comparison::AtLeast, false)
            | (Comparison::Greater | Comparison::AtMost, true) => [low, f64::MAX],
            _ => [f64::MIN, high],
        };
        let is_negated = matches!(comparison, Comparison::Unequal | Comparison::Less | Comparison::Greater);
        *code = Code::Test(Test { slot, bounds, is_negated });
        Some(register)
    }

    fn comparison(&mut self, comparison: Comparison, left: &Node, right: &Node) -> Planned {
        let start = self.observer.code.len();
        let (left, right) = (self.part(left)?, self.part(right)?);
        if let Some(truth) = self.tested(comparison, [&left, &right], start) {
            return Ok(PartialValue::Truth(truth));
        }
        let is_equality = matches!(comparison, Comparison::Equal | Comparison::Unequal);
        let is_number = |part: &PartialValue| {
            matches!(part, PartialValue::Number(_) | PartialValue::Fixed(Value::Number(_)))
        };
        let code = match (left, right) {
            (PartialValue::OneOf(register, values), PartialValue::Fixed(other))
            | (PartialValue::Fixed(other), PartialValue::OneOf(register, values))
                if is_equality && !other.holds_stand_in() =>
            {
                let equal = |value: &Value| value.equals(&other, self.world).map_or(f64::NAN, f64::from);
                Code::Lookup(register, values.iter().map(equal).collect())
            }
            (left, right) if is_equality && !(is_number(&left) && is_number(&right)) => Code::Items(
                ItemCode::Equal(self.item_in(left)?, self.item_in(right)?, Default::default()).into(),
            ),
            (left, right) => {
                let (left, right) = (self.number_in(left)?, self.number_in(right)?);
                match comparison {
                    Comparison::Equal | Comparison::Unequal => Code::Equal(left, right),
                    Comparison::Less | Comparison::AtLeast => Code::Less(left, right),
                    Comparison::Greater | Comparison::AtMost => Code::Less(right, left),
                }
            }
        };
        let truth = self.emit(code)?;
        let is_negated = matches!(comparison, Comparison::Unequal | Comparison::AtLeast | Comparison::AtMost);
        Ok(PartialValue::Truth(if is_negated { self.emit(Code::Not(truth))? } else { truth }))
    }

    fn fold(&mut self, fold: &'static Fold, operands: &[Node]) -> Planned<Register> {
        let mut registers = Vec::new();
        for operand in operands {
            let parts = match &operand.op {
                Op::Each(item, loops) => self.turns_of(item, loops)?,
                _ => vec![(self.part(operand)?, None)],
            };
            for part in parts {
                let (part @ (PartialValue::Number(_) | PartialValue::Fixed(Value::Number(_))), None) = part
                else {
                    return Err(Stop::Unsuited);
                };
                registers.push(self.number_in(part)?);
            }
        }
        let pair = match (fold.name, registers.as_slice()) {
            (_, []) => return Err(Stop::Unsuited),
            ("min", _) => Code::Min,
            ("max", _) => Code::Max,
            _ => return self.emit(Code::Fold(fold, registers.into())),
        };
        registers[1..].iter().try_fold(registers[0], |left, right| self.emit(pair(left, *right)))
    }

    /// Unrolls one loop over fixed items. An item under a live condition must itself be fixed.
    fn turns_of(&mut self, item: &Node, loops: &[Loop]) -> Planned<Vec<(PartialValue, Option<Register>)>> {
        let [turn] = loops else { return Err(Stop::Unsuited) };
        let items = match self.part(&turn.source)? {
            PartialValue::Fixed(Value::List(list)) => list.items().to_vec(),
            PartialValue::Fixed(Value::Table(table)) => Value::rows(self.world, table).collect(),
            _ => return Err(Stop::Unsuited),
        };
        let mut parts = Vec::new();
        for value in items {
            self.bind(turn.local, PartialValue::Fixed(value));
            match turn.filter.as_ref().map(|filter| self.part(filter)).transpose()? {
                Some(PartialValue::Fixed(Value::Boolean(false))) => {}
                None | Some(PartialValue::Fixed(Value::Boolean(true))) => {
                    parts.push((self.part(item)?, None))
                }
                Some(live) => {
                    let condition = self.truth_in(live)?;
                    parts.push((
                        PartialValue::Fixed(self.value(item).map_err(|_| Stop::Unsuited)?),
                        Some(condition),
                    ));
                }
            }
        }
        Ok(parts)
    }

    fn list(&mut self, item: &Node, loops: &[Loop]) -> Planned {
        let fixed = |(part, condition)| {
            if let PartialValue::Fixed(value) = part { Ok((value, condition)) } else { Err(Stop::Unsuited) }
        };
        let items: Vec<_> = self.turns_of(item, loops)?.into_iter().map(fixed).collect::<Planned<_>>()?;
        self.optional_items(&items)
    }

    fn drawn(&mut self, random: Random, arguments: &[Node], span: Span) -> Planned {
        let parts: Vec<PartialValue> = arguments.iter().map(|it| self.part(it)).collect::<Planned<_>>()?;
        let step = self.step.clone();
        let stream = self.stage()?.stream(step.as_deref());
        let fixed = |part: &PartialValue| {
            if let PartialValue::Fixed(value) = part { Some(value.clone()) } else { None }
        };
        if let Some(values) =
            parts.iter().map(fixed).collect::<Option<Vec<Value>>>().filter(|_| random != Random::Uniform)
        {
            let (draw, meaning): (Draw, _) = self.drawing(random, &values, span)?;
            let outcome = match (draw.sure(), &meaning) {
                (Some(sure), Meaning::Truth) => return Ok(PartialValue::Fixed(Value::Boolean(sure == 1.0))),
                (Some(sure), _) => self.register(Some(sure))?,
                (None, _) => self.emit(Code::Draw(draw, stream))?,
            };
            return Ok(match meaning {
                Meaning::Truth => PartialValue::Truth(outcome),
                Meaning::From(low) | Meaning::Between(low, _) => {
                    let low = self.register(Some(low))?;
                    PartialValue::Number(self.emit(Code::Add(low, outcome))?)
                }
                Meaning::Items(items) => PartialValue::OneOf(outcome, items.into()),
            });
        }
        if let (Random::Pick, [items]) = (random, parts.as_slice()) {
            let items = self.item_in(items.clone())?;
            return self.emit_items(ItemCode::Pick(items, stream)).map(PartialValue::Item);
        }
        if random == Random::Pick || (random == Random::Roll && parts.len() == 1) {
            return Err(Stop::Unsuited);
        }
        let registers: Vec<Register> =
            parts.into_iter().map(|it| self.number_in(it)).collect::<Planned<_>>()?;
        match (random, registers.as_slice()) {
            (Random::Roll, &[low, high]) => {
                self.emit(Code::Roll(low, high, stream)).map(PartialValue::Number)
            }
            (_, &[low, high]) => self.emit(Code::Uniform(low, high, stream)).map(PartialValue::Number),
            _ => self.emit(Code::Chance(registers[0], stream)).map(PartialValue::Truth),
        }
    }
}
