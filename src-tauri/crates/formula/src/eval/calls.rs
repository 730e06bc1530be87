//! Calling built-ins, rules, and the project's functions.

use std::ops::ControlFlow::{Break, Continue};

use super::{Machine, Outcome, finite};
use crate::error::Fault;
use crate::explain::{Observer, Source};
use crate::functions::{Body, Form, Function, Total};
use crate::program::Node;
use crate::{Handle, Member, Program, Row, Scope, Span, Spot, Value, limits};

/// The work of taking in or making one item of a list, which also bounds the memory that lists can hold.
pub(super) const ITEM_WORK: u64 = 10;

/// A rule, or a cell's own formula.
struct Callee<'a> {
    program: &'a Program,
    row: Option<Row>,
    source: Source,
    name: &'a dyn Fn() -> String,
}

impl<O: Observer> Machine<'_, O> {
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
                let mut numbers = Vec::new();
                self.each_number(arguments, |this, number| {
                    numbers.push(number);
                    this.spend(ITEM_WORK, span)
                })?;
                if numbers.is_empty() {
                    return Err(no_items());
                }
                let result = statistic(&mut numbers, self.arithmetic).map_err(|fault| fault.at(span))?;
                finite(result, span).map(Value::Number)
            }
            Body::Values(function) => {
                let values = self.values(arguments)?;
                self.spend(values.iter().map(|value| value.weight() as u64).sum::<u64>() * ITEM_WORK, span)?;
                match function(&values, self.world).map_err(|fault| fault.at(span))? {
                    Value::Number(number) => finite(number, span).map(Value::Number),
                    other => Ok(other),
                }
            }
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
            Body::Special(Form::First) => {
                let mut first = None;
                self.each_of_all(&arguments[..1], &mut |_, item, _| {
                    first = Some(item);
                    Ok(Break(()))
                })?;
                match (first, arguments.get(1)) {
                    (Some(item), _) => Ok(item),
                    (None, Some(otherwise)) => self.value(otherwise),
                    (None, None) => {
                        Err(Fault::Misuse("Nothing matches. Give first a second value for that case.")
                            .at(span))
                    }
                }
            }
            // The compiler gives these forms of their own.
            Body::Maths(_) | Body::Special(Form::Choose | Form::Previous | Form::Default) => {
                Err(Fault::NotCalled(function.name.into()).at(span))
            }
        }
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

    pub(super) fn rule(&mut self, rule: Handle, arguments: &[Node], span: Span) -> Outcome {
        let world = self.world;
        let name = || world.name_of(rule);
        let program = world.rule(rule).map_err(|error| error.in_rule(name).at(span))?;
        self.invoke(Callee { program, row: None, source: Source::Rule(rule), name: &name }, arguments, span)
    }

    fn cell_formula(&mut self, cell: Spot, arguments: &[Node], span: Span) -> Outcome {
        let world = self.world;
        let name = || world.describe(cell);
        let (program, row) =
            world.cell_formula(cell).ok_or_else(|| Fault::NotCallable(name().into()).at(span))?;
        let (least, most, given) = (program.parameters, program.parameters, arguments.len());
        if given != least {
            return Err(Fault::Arguments { signature: name().into(), least, most, given }.at(span));
        }
        self.invoke(
            Callee { program, row: Some(row), source: Source::CellFormula(cell), name: &name },
            arguments,
            span,
        )
    }

    fn invoke(
        &mut self,
        Callee { program, row, source, name }: Callee<'_>,
        arguments: &[Node],
        span: Span,
    ) -> Outcome {
        if self.rules_deep >= limits::NESTING {
            return Err(Fault::RulesTooDeep(name().into()).at(span));
        }
        self.spend(program.cost + ITEM_WORK, span)?;
        let base = self.workspace.locals.len();
        for argument in arguments {
            let value = self.value(argument)?;
            self.workspace.locals.push(value);
        }
        self.observer.source(|| source);
        let outer_text = self.observer.switch_text(Some(&program.text));
        let outer = (self.base, self.row);
        (self.base, self.row) = (base, row);
        self.rules_deep += 1;
        let result = self.program(program);
        self.rules_deep -= 1;
        (self.base, self.row) = outer;
        self.observer.switch_text(outer_text.as_ref());
        self.workspace.locals.truncate(base);
        result.map_err(|error| error.in_rule(name).at(span))
    }

    pub(super) fn call(&mut self, function: Handle, arguments: &[Node], span: Span) -> Outcome {
        let call = |this: &mut Self, values: &[Value]| {
            this.observer.source(|| Source::Call(function, values.to_vec()));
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

    pub(super) fn method(&mut self, owner: &Node, name: &str, arguments: &[Node], span: Span) -> Outcome {
        let (receiver, name) = match self.value(owner)? {
            row @ Value::Row(_) => (self.member(&row, owner.span, name, span)?, Member::CALLED),
            other => (other, name),
        };
        if let (Value::Formula(cell), Member::CALLED) = (&receiver, name) {
            return self.cell_formula(*cell, arguments, span);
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
            Some(Member::Value(_)) => Err(Fault::NotCallable(name.into()).at(span)),
            None => Err(self.missing(Scope::Members(object), name, span)),
        }
    }
}
