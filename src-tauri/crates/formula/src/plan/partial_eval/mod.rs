//! Works out all of a formula that is fixed, and writes the rest as a [`Kernel`].
//!
//! Each part is first given to the ordinary evaluator, which gives up where it meets something live.
//! Only such parts are taken apart here, so the two cannot disagree on the rest.

mod access;
mod branches;
mod items;
mod operations;

use std::rc::Rc;

use super::item_code::ItemCode;
use super::kernel::{Code, Emitted, Kernel, REGISTERS, Register};
use super::{Call, Kind, Output, change_of, place_of};
use crate::error::Fault;
use crate::eval::{Callee, Machine};
use crate::explain::Observer;
use crate::program::{Node, Op};
use crate::{Error, Field, Item, Program, Span, Stage, Value, Workspace, World};

/// Rules inside rules. One that calls itself on a live number would never end.
const DEPTH: usize = 16;
const CODES: usize = 1000;

#[derive(Clone, Debug)]
enum PartialValue {
    Fixed(Value),
    Number(Register),
    Truth(Register),
    /// The register says which.
    OneOf(Register, Rc<[Value]>),
    /// Anything, as an [`Item`](crate::Item).
    Item(Register),
    /// An input that is read when it is first needed.
    Input(Field),
}

enum Stop {
    /// This way through the formula ends in an error.
    Fails,
    Unsuited,
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        if error.is(&Fault::Live) { Self::Unsuited } else { Self::Fails }
    }
}

type Planned<T = PartialValue> = Result<T, Stop>;

/// The outputs that the formulas around a rule's call have given.
#[derive(Clone, Default)]
struct Written {
    has_any: bool,
    /// The code is on a way that may not be taken.
    is_uncertain: bool,
    changes: Vec<u32>,
}

#[derive(Default)]
pub(super) struct Planner {
    /// The locals that are not fixed, by their place.
    live: Vec<(usize, PartialValue)>,
    code: Vec<(Register, Code)>,
    /// The fixed number in each, if it holds one.
    registers: Vec<Option<f64>>,
    emitted: Vec<Emitted>,
    /// The codes that leave a change absent until the way to it is taken.
    resets: Vec<(Register, Code)>,
    depth: usize,
    /// The loops that the code is inside of.
    loops: usize,
}

impl Observer for Planner {
    const WATCHES: bool = true;
    const PLANS: bool = true;

    fn is_live(&self, local: usize) -> bool {
        self.live.iter().any(|(at, _)| *at == local)
    }
}

/// Marks the live inputs, and gives the arguments to start with.
pub(super) fn begin(machine: &mut Machine<'_, Planner>, inputs: &[Field]) -> Vec<Value> {
    let argument = |(at, input): (usize, &Field)| match input {
        Field::Fixed(value) => value.clone(),
        live => {
            machine.observer.live.push((at, PartialValue::Input(live.clone())));
            Value::Boolean(false)
        }
    };
    inputs.iter().enumerate().map(argument).collect()
}

/// With the count of the registers that it uses.
pub(super) fn of<const N: usize>(
    call: &Call<'_, N>,
    world: &dyn World,
    stage: &mut dyn Stage,
) -> Option<(Kernel<N>, usize)> {
    let (mut workspace, planner) =
        (Workspace::default(), Planner { registers: vec![None; N], ..Planner::default() });
    let mut machine = Machine::new(world, call.row, &mut workspace, planner).on(Some(stage));
    let arguments = begin(&mut machine, &call.inputs);
    machine.begin(call.program, &arguments).ok()?;
    machine
        .framed(call.program, |this| Ok(this.write_outputs(call.program, call.outputs, &Written::default())))
        .ok()?
        .ok()?;
    let Planner { code: mut body, resets: mut code, registers: fixed, emitted, .. } = machine.observer;
    let is_sure = |it: &Emitted| it.absent == Item::MISSING || fixed[usize::from(it.register)].is_some();
    let emits_all = code.is_empty() && emitted.iter().all(is_sure);
    body.iter_mut().filter_map(|(_, code)| code.destination()).for_each(|to| *to += code.len());
    code.append(&mut body);
    let (mut registers, used) = (Box::new([0.0; REGISTERS]), fixed.len());
    registers.iter_mut().zip(fixed).for_each(|(register, fixed)| *register = fixed.unwrap_or_default());
    let otherwise = call.outputs.each_ref().map(|output| output.otherwise);
    Some((Kernel { code, registers, otherwise, emitted, emits_all, arithmetic: world.arithmetic() }, used))
}

impl Machine<'_, Planner> {
    fn register(&mut self, fixed: Option<f64>) -> Planned<Register> {
        let registers = &mut self.observer.registers;
        let known = fixed
            .and_then(|_| registers.iter().position(|it| it.map(f64::to_bits) == fixed.map(f64::to_bits)));
        let at = known.unwrap_or_else(|| {
            registers.push(fixed);
            registers.len() - 1
        });
        Register::try_from(at).map_err(|_| Stop::Unsuited)
    }

    /// Gives the place of the code, for one that is filled in later.
    fn write(&mut self, target: Register, code: Code) -> Planned<usize> {
        self.observer.code.push((target, code));
        Some(self.observer.code.len() - 1).filter(|at| *at < CODES).ok_or(Stop::Unsuited)
    }

    fn emit(&mut self, code: Code) -> Planned<Register> {
        let target = self.register(None)?;
        self.write(target, code).map(|_| target)
    }

    fn part(&mut self, node: &Node) -> Planned {
        let before = (self.workspace.locals.len(), self.step.clone());
        let value = self.value(node);
        self.workspace.locals.truncate(before.0);
        self.step = before.1;
        match value {
            Ok(value) => Ok(PartialValue::Fixed(value)),
            Err(error) if error.is(&Fault::Live) => {
                stacker::maybe_grow(128 << 10, 2 << 20, || self.live_part(node))
            }
            Err(_) => Err(Stop::Fails),
        }
    }

    /// What was read before the first jump is known on every way.
    fn read_once(&mut self, read: Code) -> Planned<Register> {
        let mut certain =
            self.observer.code.iter_mut().map_while(|it| it.1.destination().is_none().then_some(&*it));
        let is_same = |(_, code): &&(Register, Code)| match (code, &read) {
            (Code::Live(own), Code::Live(slot)) | (Code::Item(own), Code::Item(slot)) => own == slot,
            _ => false,
        };
        match certain.find(is_same) {
            Some(&(register, _)) => Ok(register),
            None => self.emit(read),
        }
    }

    fn of_field(&mut self, field: Field) -> Planned {
        Ok(match field {
            Field::Fixed(value) => PartialValue::Fixed(value),
            Field::Number(slot) => PartialValue::Number(self.read_once(Code::Live(slot))?),
            Field::Truth(slot) => PartialValue::Truth(self.read_once(Code::Live(slot))?),
            Field::Item(slot) => PartialValue::Item(self.read_once(Code::Item(slot))?),
        })
    }

    fn local(&mut self, local: usize) -> Planned {
        let live = self.observer.live.iter().rev().find(|(at, _)| *at == self.base + local);
        match live.ok_or(Stop::Unsuited)?.1.clone() {
            PartialValue::Input(field) => self.of_field(field),
            part => Ok(part),
        }
    }

    fn bind(&mut self, local: usize, part: PartialValue) {
        match part {
            PartialValue::Fixed(value) => self.workspace.locals[self.base + local] = value,
            live => self.observer.live.push((self.base + local, live)),
        }
    }

    fn plan_steps(&mut self, program: &Program) -> Planned<Vec<PartialValue>> {
        let (outer, mut parts) = (self.step.clone(), Vec::new());
        for step in &program.steps {
            self.step = Some(step.name.clone());
            let part = self.part(&step.node);
            self.step.clone_from(&outer);
            parts.push(part?);
            self.bind(step.local, parts[parts.len() - 1].clone());
        }
        Ok(parts)
    }

    /// Plans a rule's body in place of its call.
    fn inline<T>(
        &mut self,
        (callee, arguments): (Callee<'_>, &[Node]),
        span: Span,
        body: impl FnOnce(&mut Self) -> Planned<T>,
    ) -> Planned<T> {
        if self.observer.depth >= DEPTH {
            return Err(Stop::Unsuited);
        }
        let parts: Vec<PartialValue> = arguments.iter().map(|it| self.part(it)).collect::<Planned<_>>()?;
        let outer = self.observer.live.len();
        self.observer.depth += 1;
        let planned = self.invoke(callee, vec![Value::Boolean(false); parts.len()], span, |this| {
            parts.into_iter().enumerate().for_each(|(local, part)| this.bind(local, part));
            Ok(body(this))
        });
        self.observer.depth -= 1;
        self.observer.live.truncate(outer);
        planned?
    }

    fn write_outputs(&mut self, program: &Program, outputs: &[Output], outer: &Written) -> Planned<()> {
        let (mut parts, mut written) = (self.plan_steps(program)?, outer.clone());
        for (step, part) in program.steps.iter().zip(&parts) {
            if let Some(at) = place_of(outputs, &step.name) {
                self.write_output(outputs, at, part.clone())?;
            } else if let Some((change, output)) = change_of(self.stage()?, &step.name) {
                // The later step would take the place of one that is emitted already.
                if written.changes.contains(&change) {
                    return Err(Stop::Unsuited);
                }
                written.changes.push(change);
                let (code, absent) = (self.output_code(&output, part.clone())?, output.absent());
                written.has_any = true;
                if matches!(code, Code::Copy(it) if self.observer.registers[usize::from(it)].map(Item::from) == Some(absent))
                {
                    continue;
                }
                let register = match code {
                    Code::Copy(register) if !written.is_uncertain => register,
                    code => self.emit(code)?,
                };
                if written.is_uncertain {
                    let absent = self.register(Some(absent.into()))?;
                    self.observer.resets.push((register, Code::Copy(absent)));
                }
                self.observer.emitted.push(Emitted { change, register, absent });
            } else {
                continue;
            }
            written.has_any = true;
        }
        match parts.pop().filter(|_| program.ends_in_step) {
            Some(_) if written.has_any => Ok(()),
            Some(last) => self.write_output(outputs, 0, last),
            None => self.write_tail(&program.result, outputs, &written),
        }
    }

    fn write_tail(&mut self, node: &Node, outputs: &[Output], written: &Written) -> Planned<()> {
        if let Op::Choose(cases, otherwise) = &node.op {
            let start = self.observer.code.len();
            return self.choose(cases, otherwise, &mut |this, branch| {
                let is_uncertain = written.is_uncertain || this.observer.code.len() > start;
                this.write_tail(branch, outputs, &Written { is_uncertain, ..written.clone() })
            });
        }
        match self.callee(node)? {
            Some(call) => {
                self.inline(call, node.span, |this| this.write_outputs(call.0.program, outputs, written))
            }
            None => self.part(node).and_then(|part| self.write_output(outputs, 0, part)),
        }
    }

    fn write_output(&mut self, outputs: &[Output], at: usize, part: PartialValue) -> Planned<()> {
        let code = self.output_code(&outputs[at], part)?;
        self.write(at as Register, code).map(drop)
    }

    fn output_code(&mut self, output: &Output, part: PartialValue) -> Planned<Code> {
        let world = self.world;
        Ok(match (part, output.kind) {
            (part, Kind::Item) => self.item_code(part)?,
            (PartialValue::Fixed(value), _) if !value.holds_stand_in() => {
                let number = output.read(&value, world, self.stage()?, true)?;
                Code::Copy(self.register(Some(number))?)
            }
            (PartialValue::Number(register), Kind::Number) | (PartialValue::Truth(register), Kind::Truth) => {
                Code::Copy(register)
            }
            (PartialValue::OneOf(register, values), _) if !values.iter().any(Value::holds_stand_in) => {
                let stage = self.stage()?;
                let number = |value| output.read(value, world, stage, true).unwrap_or(f64::NAN);
                Code::Lookup(register, values.iter().map(number).collect())
            }
            (PartialValue::Item(register), Kind::Number) => Code::Number(register),
            (PartialValue::Item(register), Kind::Truth) => Code::Items(ItemCode::ToTruth(register).into()),
            (part, _) => Code::Items(ItemCode::Read(self.item_in(part)?, output.clone()).into()),
        })
    }
}
