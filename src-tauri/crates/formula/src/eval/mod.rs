//! Runs a program.

mod access;
mod batch;
mod builds;
mod calls;
mod chance;
mod linear;
mod loops;
mod outputs;
mod splitting;

use arcstr::ArcStr;

pub use builds::{BuildKernel, Builds, PickInput};
pub(crate) use calls::Callee;
pub(crate) use chance::{Meaning, whole_numbers};
pub use outputs::Steps;

use crate::draw::Draw;
use crate::error::Fault;
use crate::explain::{Observer, Unobserved};
use crate::functions::{self, Body, Total, wrong_kind};
use crate::program::{Node, Op};
use crate::reuse::{Cache, Selection};
use crate::syntax::{Comparison, Operator};
use crate::trail::Trail;
use crate::{Arithmetic, Error, Program, Row, Span, Stage, Terms, Value, World, limits};

/// The memory and the budget of work that the runs of one column or curve share. It keeps results, so it must not
/// be taken to a world with other values.
#[derive(Debug)]
pub struct Workspace {
    pub(crate) locals: Vec<Value>,
    work_left: u64,
    /// The dice thrown last, each with its lowest total.
    dice: Vec<(ArcStr, Draw, f64)>,
    pub(crate) cache: Cache,
}

impl Workspace {
    /// With a smaller budget than the usual one.
    pub fn allowing(work: u64) -> Self {
        Self { work_left: work.min(limits::WORK), ..Self::default() }
    }

    pub fn work_left(&self) -> u64 {
        self.work_left
    }

    /// Gives the next run a whole budget of its own.
    pub fn renew_budget(&mut self) {
        self.work_left = limits::WORK;
    }
}

impl Default for Workspace {
    fn default() -> Self {
        Self { locals: Vec::new(), work_left: limits::WORK, dice: Vec::new(), cache: Cache::default() }
    }
}

impl Program {
    /// Computes the formula for a row, if it is a column's, and for its parameters' values.
    pub fn run(
        &self,
        world: &dyn World,
        row: Option<Row>,
        arguments: &[Value],
        workspace: &mut Workspace,
    ) -> Result<Value, Error> {
        Machine::new(world, row, workspace, Unobserved).start(self, arguments)
    }
}

type Outcome<T = Value> = Result<T, Error>;

pub(crate) struct Machine<'a, O> {
    pub world: &'a dyn World,
    arithmetic: Arithmetic,
    row: Option<Row>,
    pub workspace: &'a mut Workspace,
    /// Where the running program's locals begin.
    pub base: usize,
    rules_deep: usize,
    stage: Option<&'a mut dyn Stage>,
    /// Decides the draws, while every way for them to fall is gone through.
    pub trail: Option<Trail>,
    /// The step that is being run, which names the random stream.
    pub step: Option<ArcStr>,
    /// What an index has left for the comprehension that is about to be run.
    pub selection: Option<Selection>,
    pub observer: O,
}

impl<'a, O: Observer> Machine<'a, O> {
    pub fn new(world: &'a dyn World, row: Option<Row>, workspace: &'a mut Workspace, observer: O) -> Self {
        Self {
            world,
            arithmetic: world.arithmetic(),
            row,
            workspace,
            base: 0,
            rules_deep: 0,
            stage: None,
            trail: None,
            step: None,
            selection: None,
            observer,
        }
    }

    pub fn on(self, stage: Option<&'a mut dyn Stage>) -> Self {
        Self { stage, ..self }
    }

    /// For its operators and its rounding.
    pub fn counting_as(self, arithmetic: Arithmetic) -> Self {
        Self { arithmetic, ..self }
    }

    pub fn stage(&mut self) -> Outcome<&mut dyn Stage> {
        match &mut self.stage {
            Some(stage) => Ok(&mut **stage),
            None => Err(Fault::Live.into()),
        }
    }

    /// Whether a part of a formula may be recalled or looked up. An engine's records change between runs.
    pub fn may_reuse(&self, may_draw: bool) -> bool {
        self.stage.is_none() && self.observer.is_muted() && !(may_draw && self.trail.is_some())
    }

    /// Explain and the planner must see every step.
    #[inline]
    fn terms(&mut self, value: &Value) -> Option<&mut Terms> {
        match (value, &mut self.stage) {
            (Value::Record(record, _), Some(stage)) if !O::WATCHES => stage.terms(*record),
            _ => None,
        }
    }

    pub fn start(&mut self, program: &Program, arguments: &[Value]) -> Outcome {
        self.begin(program, arguments)?;
        self.framed(program, |this| this.body(program))
    }

    pub fn begin(&mut self, program: &Program, arguments: &[Value]) -> Outcome<()> {
        self.workspace.locals.clear();
        self.workspace.locals.extend_from_slice(arguments);
        self.spend(program.cost, program.result.span)
    }

    /// Makes room for a program whose arguments are on top of the locals.
    #[inline]
    pub fn framed<T>(&mut self, program: &Program, run: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<T> {
        self.workspace.locals.resize(self.base + program.locals, Value::Boolean(false));
        // Shallow formulas, which are nearly all, skip the look at the stack.
        if program.depth < 32 && self.rules_deep == 0 {
            return run(self);
        }
        let needed = (64 << 10) + program.depth * (4 << 10);
        stacker::maybe_grow(needed, needed + (8 << 20), || run(self))
    }

    fn body(&mut self, program: &Program) -> Outcome {
        self.run_steps(program)?;
        self.value(&program.result).map_err(|error| error.leaving(&program.text, None))
    }

    #[inline]
    fn run_steps(&mut self, program: &Program) -> Outcome<()> {
        for step in &program.steps {
            self.observer.enter_step();
            let outer = self.stage.is_some().then(|| self.step.replace(step.name.clone()));
            let value = self.value(&step.node);
            if let Some(outer) = outer {
                self.step = outer;
            }
            self.observer.leave_step(step, &value);
            let value = value.map_err(|error| error.leaving(&program.text, Some(&step.name)))?;
            self.workspace.locals[self.base + step.local] = value;
        }
        Ok(())
    }

    #[inline]
    fn branch<'n>(&mut self, cases: &'n [(Node, Node)], otherwise: &'n Node) -> Outcome<&'n Node> {
        for (condition, then) in cases {
            if self.truth(condition)? {
                return Ok(then);
            }
        }
        Ok(otherwise)
    }

    #[inline]
    pub fn spend(&mut self, work: u64, span: Span) -> Outcome<()> {
        let left = self.workspace.work_left.checked_sub(work);
        self.workspace.work_left = left.unwrap_or(0);
        left.map(drop).ok_or_else(|| Fault::TooMuchWork.at(span))
    }

    #[cold]
    fn wrong_kind(&self, wanted: &'static str, value: &Value, span: Span) -> Error {
        wrong_kind(wanted, value, self.world).at(span)
    }

    #[inline]
    fn as_number(&self, value: &Value, span: Span) -> Outcome<f64> {
        value.number().ok_or_else(|| self.wrong_kind("a number", value, span))
    }

    fn as_truth(&self, value: &Value, span: Span) -> Outcome<bool> {
        match value {
            Value::Boolean(truth) => Ok(*truth),
            other => Err(self.wrong_kind("a condition, such as x > 0", other, span)),
        }
    }

    pub fn truth(&mut self, node: &Node) -> Outcome<bool> {
        let value = self.value(node)?;
        self.as_truth(&value, node.span)
    }

    /// The same as `value`, but arithmetic on numbers makes no `Value` on the way.
    #[inline]
    fn number(&mut self, node: &Node) -> Outcome<f64> {
        match &node.op {
            Op::Number(number) => Ok(*number),
            Op::Local(slot) if !O::WATCHES => {
                self.as_number(&self.workspace.locals[self.base + slot], node.span)
            }
            _ if O::WATCHES => self.any_number(node),
            _ => self.arithmetic(node),
        }
    }

    fn any_number(&mut self, node: &Node) -> Outcome<f64> {
        let value = self.value(node)?;
        self.as_number(&value, node.span)
    }

    /// `operand` is where the right side stands, within `span`.
    #[inline(always)]
    fn operate(&self, left: f64, operator: Operator, right: f64, operand: Span, span: Span) -> Outcome<f64> {
        Ok(match operator {
            Operator::Add => self.arithmetic.add(left, right),
            Operator::Subtract => self.arithmetic.add(left, -right),
            Operator::Multiply => left * right,
            Operator::Divide if right == 0.0 => return Err(Fault::DivisionByZero.at(operand)),
            Operator::Divide => left / right,
            Operator::Power => functions::power(left, right).map_err(|fault| fault.at(span))?,
        })
    }

    fn arithmetic(&mut self, node: &Node) -> Outcome<f64> {
        match &node.op {
            Op::Negate(operand) => Ok(0.0 - self.number(operand)?),
            Op::Chain(first, rest) => {
                let mut result = self.number(first)?;
                for (operator, operand) in rest {
                    let right = self.number(operand)?;
                    result = self.operate(result, *operator, right, operand.span, node.span)?;
                }
                finite(result, node.span)
            }
            Op::Fold(fold, operands) => {
                let mut total = Total::of(self.number(&operands[0])?);
                for operand in &operands[1..] {
                    (fold.step)(&mut total, self.number(operand)?, self.arithmetic);
                }
                finite(total.get(), node.span)
            }
            Op::Function(functions::Function { body: Body::Maths(function), .. }, arguments) => {
                let mut numbers = [0.0; 3];
                for (number, argument) in numbers.iter_mut().zip(arguments) {
                    *number = self.number(argument)?;
                }
                let result = function(&numbers[..arguments.len()], self.arithmetic);
                finite(result.map_err(|fault| fault.at(node.span))?, node.span)
            }
            _ => self.any_number(node),
        }
    }

    pub fn value(&mut self, node: &Node) -> Outcome {
        if !O::WATCHES || matches!(node.op, Op::Number(_) | Op::Literal(_) | Op::This) {
            return self.compute(node);
        }
        self.observer.enter();
        let value = self.compute(node);
        self.observer.leave(node, &value);
        value
    }

    pub fn compute(&mut self, node: &Node) -> Outcome {
        let span = node.span;
        match &node.op {
            Op::Number(number) => Ok(Value::Number(*number)),
            Op::Literal(value) => Ok(value.clone()),
            Op::Local(slot) if O::PLANS && self.observer.is_live(self.base + slot) => Err(Fault::Live.into()),
            Op::Local(slot) => Ok(self.workspace.locals[self.base + slot].clone()),
            Op::This => self.own_row(span).map(Value::Row),
            Op::Read(spot) => self.read(spot.series, spot.index, span),
            Op::Own(column) => self.read(*column, self.own_row(span)?.slot, span),
            Op::Previous(column, first) => match self.world.row_above(self.own_row(span)?) {
                Some(slot) => self.read(*column, slot, span),
                None => self.value(first),
            },
            Op::Column(row, column) => {
                let slot = self.row(row)?.slot;
                self.read(*column, slot, span)
            }
            Op::ColumnNamed(row, name) => self.column_named(row, name, span),
            Op::Member(owner, name) => {
                let value = self.value(owner)?;
                self.member(&value, owner.span, name, span)
            }
            Op::Index(owner, key) => self.index(owner, key),
            // Distributions are rare, so they are looked for only once arithmetic on numbers has met one.
            Op::Chain(first, rest) if O::WATCHES => self.any_chain(first, rest, span),
            Op::Chain(first, rest) => match self.arithmetic(node) {
                Err(error) if error.is_of_distribution() => self.any_chain(first, rest, span),
                number => number.map(Value::Number),
            },
            Op::Negate(_)
            | Op::Fold(..)
            | Op::Function(functions::Function { body: Body::Maths(_), .. }, _) => {
                self.arithmetic(node).map(Value::Number)
            }
            Op::Not(operand) => Ok(Value::Boolean(!self.truth(operand)?)),
            Op::Compare(comparison, left, right) => {
                self.compare(*comparison, left, right).map(Value::Boolean)
            }
            Op::Logic { stop, operands } => {
                for operand in operands {
                    if self.truth(operand)? == *stop {
                        return Ok(Value::Boolean(*stop));
                    }
                }
                Ok(Value::Boolean(!stop))
            }
            Op::Choose(cases, otherwise) => {
                let branch = self.branch(cases, otherwise)?;
                self.value(branch)
            }
            Op::Default(value, fallback) => match self.value(value)? {
                Value::Blank(_) => self.value(fallback),
                value => Ok(value),
            },
            Op::Range(..) | Op::Each(..) => self.collect(node),
            Op::List(items) => Value::checked_list(self.values(items)?).map_err(|fault| fault.at(span)),
            Op::Function(function, arguments) => self.function(function, arguments, span),
            Op::Expected { of_truth, inside, cost } => self.expected(inside, *of_truth, *cost),
            Op::Rule(rule, arguments) => self.run_callee(self.rule(*rule, span)?, arguments, span),
            Op::Call(function, arguments) => self.call(*function, arguments, span),
            Op::Method(owner, name, arguments) => self.method(owner, name, arguments, span),
            Op::Reusable(part) => self.reused(part),
        }
    }

    #[inline(never)]
    fn any_chain(&mut self, first: &Node, rest: &[(Operator, Node)], span: Span) -> Outcome {
        let operand = |this: &mut Self, node: &Node| match this.value(node)? {
            value @ (Value::Number(_) | Value::Distribution(_)) => Ok(value),
            other => Err(this.wrong_kind("a number", &other, node.span)),
        };
        let mut left = operand(self, first)?;
        for (operator, node) in rest {
            left = match (left, operand(self, node)?) {
                (Value::Number(a), Value::Number(b)) => {
                    Value::Number(self.operate(a, *operator, b, node.span, span)?)
                }
                (a, b) => {
                    self.spend(calls::ITEM_WORK * (a.weight() + b.weight()) as u64, span)?;
                    functions::distributions::operate(&a, *operator, &b, self.world)
                        .map_err(|fault| fault.at(span))?
                }
            };
        }
        left.number().map_or(Ok(left), |number| finite(number, span).map(Value::Number))
    }

    fn values(&mut self, nodes: &[Node]) -> Outcome<Vec<Value>> {
        nodes.iter().map(|node| self.value(node)).collect()
    }

    #[inline]
    fn are_equal(&mut self, a: &Value, b: &Value, span: Span) -> Outcome<bool> {
        let work = match (a, b) {
            (Value::Row(_), key) | (key, Value::Row(_)) => key.key_work(),
            _ => a.weight().min(b.weight()) as u64 - 1,
        };
        self.spend(work, span)?;
        // Two stand-ins may be one unit in this call, and two in the next.
        if O::PLANS && a != b && a.holds_stand_in() && b.holds_stand_in() {
            return Err(Fault::Live.into());
        }
        a.equals(b, self.world).ok_or_else(|| Fault::Incomparable(a.kind(), b.kind()).at(span))
    }

    fn compare(&mut self, comparison: Comparison, left: &Node, right: &Node) -> Outcome<bool> {
        if let Comparison::Equal | Comparison::Unequal = comparison {
            let (a, b) = (self.value(left)?, self.value(right)?);
            return Ok(self.are_equal(&a, &b, left.span.to(right.span))? == (comparison == Comparison::Equal));
        }
        let (a, b) = (self.number(left)?, self.number(right)?);
        Ok(match comparison {
            Comparison::Less => self.arithmetic.less(a, b),
            Comparison::Greater => self.arithmetic.less(b, a),
            Comparison::AtMost => !self.arithmetic.less(b, a),
            _ => !self.arithmetic.less(a, b),
        })
    }
}

/// Adding 0 turns −0 into 0, which no designer wants to see.
#[inline]
fn finite(number: f64, span: Span) -> Outcome<f64> {
    if number.is_finite() { Ok(number + 0.0) } else { Err(Fault::Overflow.at(span)) }
}
