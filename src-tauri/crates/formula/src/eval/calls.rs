//! Calling built-ins, rules, and the project's functions.

use std::ops::ControlFlow::{Break, Continue};

use super::{Machine, Outcome, finite};
use crate::error::Fault;
use crate::explain::{Observer, TraceSource};
use crate::functions::{Body, ByKey, Form, Function, Total, distributions};
use crate::program::{Loop, Node, Op};
use crate::{Estimated, Handle, Member, Program, Row, Scope, Span, Spot, Value, limits};

/// The work of taking in or making one item of a list, which also bounds the memory that lists can hold.
pub(super) const ITEM_WORK: u64 = 10;

/// A rule, or a cell's own formula.
#[derive(Clone, Copy)]
pub(crate) struct Callee<'a> {
    pub program: &'a Program,
    row: Option<Row>,
    home: Home,
}

#[derive(Clone, Copy)]
enum Home {
    Rule(Handle),
    Cell(Spot),
}

fn only_reads(node: &Node) -> bool {
    match &node.op {
        Op::Local(_) | Op::Literal(_) | Op::Read(_) | Op::Own(_) | Op::This => true,
        Op::Column(owner, _) | Op::Member(owner, _) => only_reads(owner),
        _ => false,
    }
}

impl<'a, O: Observer> Machine<'a, O> {
    pub(super) fn function(&mut self, function: &Function, arguments: &[Node], span: Span) -> Outcome {
        let no_items = || Fault::NoItems(function.name).at(span);
        match &function.body {
            Body::Fold(fold) => {
                let mut total: Option<Total> = None;
                self.each_number(arguments, |this, number| {
                    match &mut total {
                        Some(total) => (fold.step)(total, number, this.arithmetic),
                        None => total = Some(Total::of(number)),
                    }
                    Ok(())
                })?;
                finite(total.map(Total::get).or(fold.of_nothing).ok_or_else(no_items)?, span)
                    .map(Value::Number)
            }
            Body::Statistic(statistic) => {
                let (mut numbers, mut whole) = (Vec::new(), None);
                self.each_of_all(arguments, &mut |this, item, span| {
                    match (&item, whole.take()) {
                        (_, Some(_)) => {
                            return Err(Fault::Misuse("Mix these distributions first, or add them.").at(span));
                        }
                        (Value::Distribution(it), _) if numbers.is_empty() => {
                            whole = distributions::statistic(function.name, it)
                        }
                        _ => {}
                    }
                    if whole.is_none() {
                        numbers.push(this.as_number(&item, span)?);
                    }
                    this.spend(ITEM_WORK * item.weight() as u64, span).map(Continue)
                })?;
                if let Some(result) = whole {
                    return finite(result.map_err(|fault| fault.at(span))?, span).map(Value::Number);
                }
                if numbers.is_empty() {
                    return Err(no_items());
                }
                let result = statistic(&mut numbers, self.arithmetic).map_err(|fault| fault.at(span))?;
                finite(result, span).map(Value::Number)
            }
            Body::Values(function) => {
                let values = self.values(arguments)?;
                if O::PLANS && values.iter().any(|it| it.stand_in().is_none() && it.holds_stand_in()) {
                    return Err(Fault::Live.into());
                }
                self.spend(values.iter().map(|value| value.weight() as u64).sum::<u64>() * ITEM_WORK, span)?;
                match function(&values, self.world).map_err(|fault| fault.at(span))? {
                    Value::Number(number) => finite(number, span).map(Value::Number),
                    other => {
                        // Text is paid for by the byte, which bounds the memory that a column of it can hold.
                        let work = if let Value::Text(text) = &other { text.len() } else { other.weight() };
                        self.spend(work as u64, span)?;
                        Ok(other)
                    }
                }
            }
            Body::Worked(function) => {
                let values = self.values(arguments)?;
                let worked = function(&values, self.world).map_err(|fault| fault.at(span))?;
                self.spend(worked.work + values[0].weight() as u64 * ITEM_WORK, span)?;
                if !worked.is_exact {
                    Estimated::HERE.note();
                    self.observer.source(|| TraceSource::Estimate);
                }
                finite(worked.number, span).map(Value::Number)
            }
            Body::ByKey(by_key) => self.by_key(*by_key, arguments, span),
            Body::Random(random) => self.random(*random, arguments, span),
            Body::Special(Form::Shuffle) => self.shuffled(&arguments[0], span),
            Body::Special(Form::Count) => {
                let mut count = 0.0;
                self.each_of_all(arguments, &mut |_, _, _| {
                    count += 1.0;
                    Ok(Continue(()))
                })?;
                Ok(Value::Number(count))
            }
            Body::Special(Form::Logic { stop }) => {
                let stopped = self.each_of_all(arguments, &mut |this, item, span| {
                    Ok(if this.as_truth(&item, span)? == *stop { Break(()) } else { Continue(()) })
                })?;
                Ok(Value::Boolean(stopped == *stop))
            }
            Body::Special(end @ (Form::First | Form::Last)) => {
                let (mut found, is_first) = (None, matches!(end, Form::First));
                self.each_of_all(&arguments[..1], &mut |_, item, _| {
                    found = Some(item);
                    Ok(if is_first { Break(()) } else { Continue(()) })
                })?;
                match (found, arguments.get(1)) {
                    (Some(item), _) => Ok(item),
                    (None, Some(otherwise)) => self.value(otherwise),
                    (None, None) if is_first => {
                        Err(Fault::Misuse("Nothing matches. Give first a second value for that case.")
                            .at(span))
                    }
                    (None, None) => {
                        Err(Fault::Misuse("Nothing matches. Give last a second value for that case.")
                            .at(span))
                    }
                }
            }
            Body::Special(Form::IfError) => match (self.value(&arguments[0]), arguments.get(1)) {
                (Err(error), _) if !error.can_be_replaced() => Err(error),
                (outcome, None) => Ok(Value::Boolean(outcome.is_err())),
                (outcome, Some(fallback)) => outcome.or_else(|_| self.value(fallback)),
            },
            // The compiler gives these forms of their own.
            Body::Maths(_)
            | Body::Special(Form::Choose | Form::Previous | Form::Default | Form::Expected { .. }) => {
                Err(Fault::NotCalled(function.name.into()).at(span))
            }
        }
    }

    fn by_key(&mut self, by_key: ByKey, arguments: &[Node], span: Span) -> Outcome {
        let loops =
            if let [Node { op: Op::Each(_, loops), .. }] = arguments { loops.as_slice() } else { &[] };
        let mut pairs = Vec::new();
        self.each_of_all(arguments, &mut |this, key, span| {
            let local = |turn: &Loop| this.workspace.locals[this.base + turn.local].clone();
            let item = match (loops, by_key) {
                ([], ByKey::Highest | ByKey::Lowest) => Value::Number(pairs.len() as f64 + 1.0),
                ([], _) => key.clone(),
                ([only], _) => local(only),
                _ => {
                    Value::checked_list(loops.iter().map(local).collect()).map_err(|fault| fault.at(span))?
                }
            };
            this.spend(ITEM_WORK * (4 + key.weight() as u64) + key.key_work(), span)?;
            pairs.push((key, item));
            Ok(Continue(()))
        })?;
        by_key.apply(pairs, self.world).map_err(|fault| fault.at(span))
    }

    fn each_number(
        &mut self,
        nodes: &[Node],
        mut take: impl FnMut(&mut Self, f64) -> Outcome<()>,
    ) -> Outcome<()> {
        let mut visit = |this: &mut Self, item: Value, span| {
            let number = this.as_number(&item, span)?;
            take(this, number).map(Continue)
        };
        self.each_of_all(nodes, &mut visit).map(drop)
    }

    pub(super) fn rule(&self, rule: Handle, span: Span) -> Outcome<Callee<'a>> {
        let world = self.world;
        let program = world.rule(rule).map_err(|error| error.in_rule(|| world.name_of(rule)).at(span))?;
        Ok(Callee { program, row: None, home: Home::Rule(rule) })
    }

    fn cell_formula(&self, cell: Spot, given: usize, span: Span) -> Outcome<Callee<'a>> {
        let name = || self.world.describe(cell).into();
        let (program, row) =
            self.world.cell_formula(cell).ok_or_else(|| Fault::NotCallable(name()).at(span))?;
        let (least, most) = (program.parameters, program.parameters);
        if given != least {
            return Err(Fault::Arguments { signature: name(), least, most, given }.at(span));
        }
        Ok(Callee { program, row: Some(row), home: Home::Cell(cell) })
    }

    /// What a node calls, if that is a rule or a cell's formula, and the arguments.
    pub(crate) fn callee<'n>(&mut self, node: &'n Node) -> Outcome<Option<(Callee<'a>, &'n [Node])>> {
        let (callee, arguments) = match &node.op {
            Op::Rule(rule, arguments) => (self.rule(*rule, node.span)?, arguments),
            // An owner that is only read can be read again, without a draw being made twice.
            Op::Method(owner, name, arguments) if only_reads(owner) => {
                match self.receiver(owner, name, node.span)? {
                    (Value::Formula(cell), Member::CALLED) => {
                        (self.cell_formula(cell, arguments.len(), node.span)?, arguments)
                    }
                    _ => return Ok(None),
                }
            }
            _ => return Ok(None),
        };
        Ok(Some((callee, arguments)))
    }

    pub(super) fn run_callee(&mut self, callee: Callee<'_>, arguments: &[Node], span: Span) -> Outcome {
        let base = self.workspace.locals.len();
        for argument in arguments {
            let value = self.value(argument)?;
            self.workspace.locals.push(value);
        }
        let run = |this: &mut Self| this.enter(callee, base, span, |this| this.body(callee.program));
        // A column's default formula is one program for many rows, so only a rule is known by its program.
        let (Home::Rule(_), [record @ Value::Record(..)]) = (callee.home, &self.workspace.locals[base..])
        else {
            return run(self);
        };
        let record = record.clone();
        if let Some(known) = self.terms(&record).and_then(|terms| terms.of(callee.program)?.clone()) {
            self.workspace.locals.truncate(base);
            return Ok(known);
        }
        let value = run(self)?;
        self.terms(&record).into_iter().for_each(|terms| terms.keep(callee.program, Some(value.clone())));
        Ok(value)
    }

    pub(crate) fn invoke<T>(
        &mut self,
        callee: Callee<'_>,
        arguments: Vec<Value>,
        span: Span,
        run: impl FnOnce(&mut Self) -> Outcome<T>,
    ) -> Outcome<T> {
        let base = self.workspace.locals.len();
        self.workspace.locals.extend(arguments);
        self.enter(callee, base, span, run)
    }

    /// The arguments are among the locals, from `base` on.
    fn enter<T>(
        &mut self,
        Callee { program, row, home }: Callee<'_>,
        base: usize,
        span: Span,
        run: impl FnOnce(&mut Self) -> Outcome<T>,
    ) -> Outcome<T> {
        let world = self.world;
        let name = || match home {
            Home::Rule(rule) => world.name_of(rule),
            Home::Cell(cell) => world.describe(cell),
        };
        if self.rules_deep >= limits::NESTING {
            return Err(Fault::RulesTooDeep(name().into()).at(span));
        }
        self.spend(program.cost + ITEM_WORK, span)?;
        self.observer.source(|| match home {
            Home::Rule(rule) => TraceSource::Rule(rule),
            Home::Cell(cell) => TraceSource::CellFormula(cell),
        });
        let outer_text = self.observer.switch_text(Some(&program.text));
        let outer = (self.base, self.row);
        (self.base, self.row) = (base, row);
        self.rules_deep += 1;
        let result = self.framed(program, run);
        self.rules_deep -= 1;
        (self.base, self.row) = outer;
        self.observer.switch_text(outer_text.as_ref());
        self.workspace.locals.truncate(base);
        result.map_err(|error| error.in_rule(name).at(span))
    }

    pub(super) fn call(&mut self, function: Handle, arguments: &[Node], span: Span) -> Outcome {
        let call = |this: &mut Self, values: &[Value]| {
            this.observer.source(|| TraceSource::Call(function, values.to_vec()));
            if let Some(blank) = values.iter().find(|value| matches!(value, Value::Blank(_))) {
                return Err(this.wrong_kind("a number", blank, span));
            }
            this.world.call(function, values).map_err(|error| error.at(span))
        };
        if let [only] = arguments {
            let value = self.value(only)?;
            return call(self, &[value]);
        }
        let values = self.values(arguments)?;
        call(self, &values)
    }

    /// In `class.xp(level)`, what is called is the cell.
    fn receiver<'n>(&mut self, owner: &Node, name: &'n str, span: Span) -> Outcome<(Value, &'n str)> {
        match self.value(owner)? {
            row @ Value::Row(_) => Ok((self.member(&row, owner.span, name, span)?, Member::CALLED)),
            unit @ Value::Record(..) if self.stage.is_some() => {
                Ok((self.member(&unit, owner.span, name, span)?, Member::CALLED))
            }
            other => Ok((other, name)),
        }
    }

    pub(super) fn method(&mut self, owner: &Node, name: &str, arguments: &[Node], span: Span) -> Outcome {
        let (receiver, name) = self.receiver(owner, name, span)?;
        if let (Value::Formula(cell), Member::CALLED) = (&receiver, name) {
            return self.run_callee(self.cell_formula(*cell, arguments.len(), span)?, arguments, span);
        }
        if let Value::Record(record, _) = receiver {
            let values = self.values(arguments)?;
            return self.world.record_member(record, name, Some(&values)).map_err(|error| error.at(span));
        }
        let Value::Object(object) = receiver else {
            return Err(self.wrong_kind("a curve", &receiver, owner.span));
        };
        match self.world.member(object, name) {
            Some(Member::Function { handle, least, most }) if (least..=most).contains(&arguments.len()) => {
                self.call(handle, arguments, span)
            }
            Some(Member::Function { least, most, .. }) => {
                Err(Fault::Arguments { signature: name.into(), least, most, given: arguments.len() }.at(span))
            }
            Some(Member::Value(_) | Member::Result(_) | Member::Open(_)) => {
                Err(Fault::NotCallable(name.into()).at(span))
            }
            None => Err(self.missing(Scope::Members(object), name, span)),
        }
    }
}
