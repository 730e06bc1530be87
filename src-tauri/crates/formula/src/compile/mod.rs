//! Syntax to a program: names are resolved once, and what the formula reads is listed.
//!
//! It carries on past an error, so that a broken formula still follows renames and still completes.

mod calls;
mod conditions;
mod literals;
mod locals;
mod names;

pub use conditions::{Expects, keep_last_line};
pub(crate) use names::missing;

use std::collections::HashSet;

use arcstr::ArcStr;

use self::locals::Locals;
use crate::error::Fault;
use crate::parser::parse;
use crate::program::{self, Node, Op, Step};
use crate::syntax::{Body, Comparison, Expression, Form, Loop, Name};
use crate::{Error, Handle, Names, Pin, Program, Scope, Shape, Span, Spot, Value, name, reuse};

/// Where a formula stands.
#[derive(Clone, Copy, Debug, Default)]
pub struct Context<'a> {
    pub parameters: &'a [String],
    /// What the parameters are known to hold. A program relies on it, so a guess may serve only to follow renames.
    pub parameter_shapes: &'a [Shape],
    /// What the result should be, if it is a label or a row.
    pub result: Shape,
    /// The table whose columns it reads by their bare names.
    pub row_of: Option<Handle>,
    /// The curve whose settings it reads by their bare names.
    pub settings_of: Option<Handle>,
    pub expects: Expects<'a>,
    /// A step such as `level = rank` names the column that the caller takes a parameter from, and does not replace it.
    pub has_input_columns: bool,
}

#[derive(Debug)]
pub struct Compiled {
    pub program: Result<Program, Error>,
    pub reads: Vec<Read>,
    pub mentions: Vec<Mention>,
    pub warnings: Vec<Warning>,
    /// Those of the warnings that are about comparing with a row or a label that does not exist.
    pub unmatched: Vec<Warning>,
    /// Each call of a rule, with what is known of its arguments.
    pub rule_calls: Vec<(Handle, Vec<Shape>)>,
    /// The `hp` of each `unit.hp`, where `unit` is a parameter.
    pub parameter_members: Vec<(ArcStr, Span)>,
    /// Each name whose owner is only known as the formula runs, after the word before its dot.
    pub loose_members: Vec<(ArcStr, ArcStr)>,
    /// The two sides of each `unit == "wolf"` or `event.skill != "bite"`, where nothing is known of the parameter.
    pub loose_texts: Vec<(ArcStr, ArcStr)>,
}

/// Something that a formula's value depends on.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Read {
    /// Any value of a column, curve or rule; for a table, which rows it has and their order.
    Whole(Handle),
    /// A column, in the formula's own row only.
    OwnRow(Handle),
    One(Spot),
    AllColumns(Handle),
    /// Any column or member of this name, since its owner is only known as the formula runs.
    Named(ArcStr),
}

/// A place where a formula names something of the project's.
#[derive(Clone, Debug, PartialEq)]
pub struct Mention {
    pub scope: Scope,
    pub name: ArcStr,
    pub span: Span,
    pub(crate) manner: Manner,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Manner {
    Bare,
    AfterDot,
    /// Text or a number in square brackets.
    Key,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Warning {
    pub span: Span,
    pub message: String,
    /// Text that says the same without doubt.
    pub replacement: Option<String>,
}

pub fn compile(text: &str, context: Context<'_>, names: &dyn Names) -> Compiled {
    Compiler::new(context, names).run(text)
}

/// What could be written at the place that completion asks about.
pub(crate) enum Wanted {
    Anything { locals: Vec<ArcStr> },
    In(Scope),
    RollMembers,
}

pub(crate) struct Compiler<'a> {
    context: Context<'a>,
    names: &'a dyn Names,
    /// What the names meant when the formula was stored.
    pub pins: Option<&'a [Pin]>,
    /// Where built-in names stand.
    pub built_ins: Vec<Span>,
    /// The bare names of parameters and of a curve's settings, which are no mentions.
    pub own_names: Vec<(Name, crate::Meaning)>,
    /// Names whose owner is only known as the formula runs.
    pub loose_members: Vec<(Name, Manner)>,
    pub loose_texts: Vec<(ArcStr, Name)>,
    loose_methods: Vec<Name>,
    /// Each place where a step is named, on either side of its `=`.
    pub step_names: Vec<Name>,
    step_slots: HashSet<usize>,
    /// The offset of the name that completion asks about, and the answer.
    pub probe: Option<usize>,
    pub wanted: Option<Wanted>,
    locals: Locals,
    /// The steps of work that running all the code compiled so far takes.
    work: u64,
    depth: usize,
    deepest: usize,
    reads: Vec<Read>,
    mentions: Vec<Mention>,
    warnings: Vec<Warning>,
    unmatched: Vec<Warning>,
    rule_calls: Vec<(Handle, Vec<Shape>)>,
    parameter_members: Vec<(ArcStr, Span)>,
    error: Option<Error>,
}

type Shaped = (Op, Shape);

/// Stands in for what did not compile. The program that holds it is never run.
const BROKEN: Shaped = (Op::Number(0.0), Shape::Unknown);

impl<'a> Compiler<'a> {
    pub fn new(context: Context<'a>, names: &'a dyn Names) -> Self {
        Self {
            context,
            names,
            pins: None,
            built_ins: Vec::new(),
            own_names: Vec::new(),
            loose_members: Vec::new(),
            loose_texts: Vec::new(),
            loose_methods: Vec::new(),
            step_names: Vec::new(),
            step_slots: HashSet::new(),
            probe: None,
            wanted: None,
            locals: Locals::default(),
            work: 0,
            depth: 0,
            deepest: 0,
            reads: Vec::new(),
            mentions: Vec::new(),
            warnings: Vec::new(),
            unmatched: Vec::new(),
            rule_calls: Vec::new(),
            parameter_members: Vec::new(),
            error: None,
        }
    }

    pub fn run(&mut self, text: &str) -> Compiled {
        let text = ArcStr::from(text);
        let (program, mut warnings) = match parse(&text).map(|parsed| self.as_expected(parsed, &text)) {
            Ok(parsed) => (self.body(&parsed.body, &text), parsed.warnings),
            Err(error) => (Err(error), Vec::new()),
        };
        warnings.append(&mut self.warnings);
        let mut seen = HashSet::new();
        self.reads.retain(|read| seen.insert(read.clone()));
        Compiled {
            program: program.map_err(|error| error.leaving(&text, None)),
            reads: std::mem::take(&mut self.reads),
            mentions: std::mem::take(&mut self.mentions),
            rule_calls: std::mem::take(&mut self.rule_calls),
            parameter_members: std::mem::take(&mut self.parameter_members),
            unmatched: std::mem::take(&mut self.unmatched),
            loose_texts: self
                .loose_texts
                .iter()
                .map(|(input, it)| (input.clone(), it.text.clone()))
                .collect(),
            loose_members: (self.loose_members.iter().map(|it| &it.0).chain(&self.loose_methods))
                .map(|name| (name.span.word_before(&text).into(), name.text.clone()))
                .collect(),
            warnings,
        }
    }

    fn body(&mut self, body: &Body, text: &ArcStr) -> Result<Program, Error> {
        for (at, parameter) in self.context.parameters.iter().enumerate() {
            self.locals.declare(
                parameter.into(),
                self.context.parameter_shapes.get(at).copied().unwrap_or_default(),
            );
        }
        let (mut steps, mut taken, mut input_columns) = (Vec::new(), HashSet::new(), Vec::new());
        for (Name { text: name, span }, expression) in &body.steps {
            if !taken.insert(name::fold(name)) {
                self.fail(Fault::StepTwice(name.clone()), *span);
            }
            let (mut node, mut shape) = self.shaped(expression);
            if let Some((parameter, column)) = self.input_column(name, &node) {
                input_columns.push((parameter, column));
                (node.op, shape) = (Op::Local(parameter), Shape::Unknown);
            }
            let local = self.locals.declare(name.clone(), shape);
            self.step_slots.insert(local);
            self.step_names.push(Name { text: name.clone(), span: *span });
            steps.push(Step { name: name.clone(), local, node });
        }
        let mut result = match (&body.result, body.steps.last().zip(steps.last())) {
            (Some(result), _) => {
                self.expect(result, self.context.result);
                self.node(result)
            }
            (None, Some(((name, _), last))) => Node { op: Op::Local(last.local), span: name.span },
            (None, None) => return Err(Fault::Empty.into()),
        };
        if let Some(error) = self.error.take() {
            return Err(error);
        }
        if self.deepest <= reuse::DEEPEST {
            steps.iter_mut().map(|step| &mut step.node).chain([&mut result]).for_each(reuse::mark);
        }
        let (parameters, locals) = (self.context.parameters.len(), self.locals.slot_count());
        Ok(Program {
            text: text.clone(),
            parameters,
            locals,
            steps,
            input_columns,
            result,
            ends_in_step: body.result.is_none(),
            cost: self.work,
            depth: self.deepest,
        })
    }

    fn input_column(&self, step: &str, node: &Node) -> Option<(usize, Handle)> {
        let parameters = self.context.parameters.iter().filter(|_| self.context.has_input_columns);
        let parameter = parameters.into_iter().position(|it| name::same(it, step))?;
        if let Op::Own(column) = node.op { Some((parameter, column)) } else { None }
    }

    fn fail(&mut self, fault: Fault, span: Span) -> Shaped {
        self.error.get_or_insert_with(|| fault.at(span));
        BROKEN
    }

    fn node(&mut self, expression: &Expression) -> Node {
        self.shaped(expression).0
    }

    fn boxed(&mut self, expression: &Expression) -> Box<Node> {
        Box::new(self.node(expression))
    }

    fn nodes(&mut self, expressions: &[Expression]) -> Vec<Node> {
        expressions.iter().map(|expression| self.node(expression)).collect()
    }

    fn shaped(&mut self, expression: &Expression) -> (Node, Shape) {
        if let Form::Brackets(inner) = &expression.form {
            return self.shaped(inner);
        }
        self.depth += 1;
        self.deepest = self.deepest.max(self.depth);
        let (op, shape) = stacker::maybe_grow(128 << 10, 2 << 20, || self.op(expression));
        self.depth -= 1;
        self.work += op.work();
        (Node { op, span: expression.span }, shape)
    }

    fn op(&mut self, Expression { form, span }: &Expression) -> Shaped {
        let op = match form {
            Form::Name(name) => return self.bare(name),
            Form::Member(owner, name) => return self.member(owner, name),
            Form::Index(owner, key) => return self.index(owner, key),
            Form::Call(name, arguments) => return self.call(name, arguments, *span),
            Form::Method(owner, name, arguments) => return self.method(owner, name, arguments, *span),
            Form::If(arguments) => return self.choose_of_two(arguments, *span),
            Form::Each(item, loops) => return self.each(item, loops),
            Form::Brackets(inner) => return self.op(inner),
            Form::This => {
                return match self.context.row_of {
                    Some(table) => (Op::This, Shape::Row(table)),
                    None => self.fail(Fault::NoRow("this"), *span),
                };
            }
            Form::Project => return self.fail(Fault::Misuse("Write project.NAME to reach a name."), *span),
            Form::Number(number) => Op::Number(*number),
            Form::Text(text) => Op::Literal(Value::Text(text.clone())),
            Form::Boolean(truth) => Op::Literal(Value::Boolean(*truth)),
            Form::Negate(operand) => Op::Negate(self.boxed(operand)),
            Form::Not(operand) => Op::Not(self.boxed(operand)),
            Form::Chain(first, rest) => {
                let first = self.boxed(first);
                Op::Chain(
                    first,
                    rest.iter().map(|(operator, operand)| (*operator, self.node(operand))).collect(),
                )
            }
            Form::Compare(comparison, left, right) => {
                let ((a, a_shape), (b, b_shape)) = (self.shaped(left), self.shaped(right));
                if matches!(comparison, Comparison::Equal | Comparison::Unequal) {
                    self.expect_equal(left, b_shape);
                    self.expect_equal(right, a_shape);
                    self.note_loose_text((left, a_shape), right);
                    self.note_loose_text((right, b_shape), left);
                } else {
                    self.expect(left, b_shape);
                    self.expect(right, a_shape);
                }
                Op::Compare(*comparison, a.into(), b.into())
            }
            Form::And(operands) => Op::Logic { stop: false, operands: self.nodes(operands) },
            Form::Or(operands) => Op::Logic { stop: true, operands: self.nodes(operands) },
            Form::Range(first, last) => Op::Range(self.boxed(first), self.boxed(last)),
            Form::List(items) => Op::List(self.nodes(items)),
        };
        (op, Shape::Unknown)
    }

    fn each(&mut self, item: &Expression, loops: &[Loop]) -> Shaped {
        let outer = self.locals.names().len();
        let mut compiled: Vec<program::Loop> = Vec::new();
        let mut starts = Vec::new();
        let mut found_before = usize::MAX;
        for Loop { name, source, filter } in loops {
            let (source, shape) = self.shaped(source);
            let local = self.locals.declare(name.text.clone(), shape.item());
            starts.push(self.work);
            found_before = found_before.min(self.locals.lowest_found.replace(usize::MAX));
            let filter = filter.as_ref().map(|filter| self.node(filter));
            compiled.push(program::Loop {
                name: name.text.clone(),
                local,
                source,
                filter,
                cost: 0,
                reads_only_item: false,
            });
        }
        let (item, shape) = self.shaped(item);
        let found = self.locals.lowest_found.get();
        self.locals.lowest_found.set(found.min(found_before));
        if let Some(last) = compiled.last_mut() {
            last.reads_only_item = found >= last.local;
        }
        for (turn, start) in compiled.iter_mut().zip(starts) {
            turn.cost = 2 + self.work - start;
        }
        self.locals.keep(outer);
        self.deepest += loops.len();
        (Op::Each(item.into(), compiled), shape.listed())
    }
}
