//! Runs what is inside `expected` or `probability` with its numbers drawn as late and as roughly as will do.
//!
//! Sums, multiples, comparisons and rounding keep a draw open. Anything else makes it, and runs as written.

mod functions;

use super::linear::{Draws, Linear};
use super::{Callee, Machine, Outcome, finite};
use crate::explain::Observer;
use crate::program::{Node, Op};
use crate::syntax::{Comparison, Operator};
use crate::{Arithmetic, Span, Value};

enum Term {
    Number(Linear),
    Other(Value),
}

impl From<Value> for Term {
    fn from(value: Value) -> Self {
        value.number().map_or(Self::Other(value), |number| Self::Number(number.into()))
    }
}

#[derive(Default)]
struct Open {
    draws: Draws,
    /// The steps and parameters that depend on them, by their places among the workspace's locals.
    locals: Vec<(usize, Linear)>,
}

impl<O: Observer> Machine<'_, O> {
    /// The mean over those outcomes that the trail leaves open.
    pub(super) fn mean_by_splitting(&mut self, node: &Node, of_truth: bool) -> Outcome<f64> {
        let open = &mut Open::default();
        if of_truth {
            return self.holds(open, node).map(f64::from);
        }
        let number = self.linear(open, node)?;
        self.spend(open.draws.work(&number), node.span)?;
        finite(open.draws.mean(&number), node.span)
    }

    fn linear(&mut self, open: &mut Open, node: &Node) -> Outcome<Linear> {
        let term = self.term(open, node)?;
        self.as_linear(term, node.span)
    }

    fn as_linear(&self, term: Term, span: Span) -> Outcome<Linear> {
        match term {
            Term::Number(number) => Ok(number),
            Term::Other(other) => Err(self.wrong_kind("a number", &other, span)),
        }
    }

    fn holds(&mut self, open: &mut Open, node: &Node) -> Outcome<bool> {
        let term = self.term(open, node)?;
        self.term_holds(term, node.span)
    }

    fn term_holds(&self, term: Term, span: Span) -> Outcome<bool> {
        self.as_truth(&if let Term::Other(value) = term { value } else { Value::Number(0.0) }, span)
    }

    fn settled(&mut self, open: &mut Open, term: Term, span: Span) -> Outcome {
        match term {
            Term::Number(number) => self.settle(&mut open.draws, &number, span).map(Value::Number),
            Term::Other(value) => Ok(value),
        }
    }

    fn open_local(&self, open: &Open, node: &Node) -> Option<(usize, Linear)> {
        let Op::Local(slot) = node.op else { return None };
        open.locals.iter().find(|(place, _)| *place == self.base + slot).cloned()
    }

    /// Makes the draws that a node reads through steps and parameters, so that it can run as written.
    fn settle_locals(&mut self, open: &mut Open, node: &Node) -> Outcome<()> {
        if open.locals.is_empty() {
            return Ok(());
        }
        for part in node.parts() {
            if let Some((place, number)) = self.open_local(open, part) {
                self.workspace.locals[place] =
                    Value::Number(self.settle(&mut open.draws, &number, part.span)?);
            }
        }
        Ok(())
    }

    fn term(&mut self, open: &mut Open, node: &Node) -> Outcome<Term> {
        let truth = |truth: bool| Term::Other(Value::Boolean(truth));
        let span = node.span;
        if let Some((_, number)) = self.open_local(open, node) {
            return Ok(Term::Number(number));
        }
        if let Some((callee, arguments)) = self.callee(node)? {
            return self.call_open(open, callee, arguments, span);
        }
        Ok(match &node.op {
            Op::Reusable(part)
                if part.may_draw || node.parts().any(|it| self.open_local(open, it).is_some()) =>
            {
                self.term(open, &part.node)?
            }
            Op::Negate(operand) => Term::Number(self.linear(open, operand)?.map(|x| 0.0 - x)),
            Op::Chain(first, rest) => {
                let mut result = self.linear(open, first)?;
                for (operator, operand) in rest {
                    let right = self.linear(open, operand)?;
                    result = self.combine(&mut open.draws, result, *operator, right, operand.span, span)?;
                }
                let (lowest, highest) = open.draws.bounds(&result);
                finite(lowest, span).and(finite(highest, span))?;
                Term::Number(result)
            }
            Op::Not(operand) => truth(!self.holds(open, operand)?),
            Op::Compare(comparison, left, right) => {
                truth(self.compare_open(open, *comparison, left, right)?)
            }
            Op::Logic { stop, operands } => {
                for operand in operands {
                    if self.holds(open, operand)? == *stop {
                        return Ok(truth(*stop));
                    }
                }
                truth(!stop)
            }
            Op::Choose(cases, otherwise) => {
                for (condition, then) in cases {
                    if self.holds(open, condition)? {
                        return self.term(open, then);
                    }
                }
                self.term(open, otherwise)?
            }
            Op::Fold(fold, operands) => Term::Number(self.fold_open(open, fold, operands, span)?),
            Op::Function(function, arguments) => self.function_open(open, function, arguments, node)?,
            _ => self.as_written(open, node)?,
        })
    }

    fn as_written(&mut self, open: &mut Open, node: &Node) -> Outcome<Term> {
        self.settle_locals(open, node)?;
        self.value(node).map(Term::from)
    }

    fn combine(
        &mut self,
        draws: &mut Draws,
        a: Linear,
        operator: Operator,
        b: Linear,
        operand: Span,
        span: Span,
    ) -> Outcome<Linear> {
        // As doubles, each of a roll's outcomes rounds in its own way, which only whole numbers are safe from.
        let is_safe = self.arithmetic == Arithmetic::Paper
            || (draws.count(&a) * draws.count(&b)).is_infinite()
            || (draws.is_whole(&a) && draws.is_whole(&b) && operator != Operator::Divide);
        self.spend((a.size() * b.size() + a.size()) as u64, span)?;
        match operator {
            _ if !is_safe || (a.known().is_some() && b.known().is_some()) => {}
            Operator::Add => return Ok(a.plus(1.0, &b, self.arithmetic)),
            Operator::Subtract => return Ok(a.plus(-1.0, &b, self.arithmetic)),
            Operator::Multiply => {
                let (wide, narrow) = if draws.count(&a) >= draws.count(&b) { (a, b) } else { (b, a) };
                let factor = self.settle(draws, &narrow, span)?;
                return Ok(wide.map(|x| x * factor));
            }
            Operator::Divide => {
                let divisor = self.settle(draws, &b, span)?;
                self.operate(1.0, operator, divisor, operand, span)?;
                return Ok(a.map(|x| x / divisor));
            }
            Operator::Power => {}
        }
        let (a, b) = (self.settle(draws, &a, span)?, self.settle(draws, &b, span)?);
        self.operate(a, operator, b, operand, span).map(Linear::from)
    }

    fn compare_open(
        &mut self,
        open: &mut Open,
        comparison: Comparison,
        left: &Node,
        right: &Node,
    ) -> Outcome<bool> {
        let span = left.span.to(right.span);
        let (a, b) = match (self.term(open, left)?, self.term(open, right)?) {
            (a @ Term::Other(_), b) | (a, b @ Term::Other(_)) if !comparison.is_of_order() => {
                let (a, b) = (self.settled(open, a, span)?, self.settled(open, b, span)?);
                return Ok(self.are_equal(&a, &b, span)? == (comparison == Comparison::Equal));
            }
            (a, b) => (self.as_linear(a, left.span)?, self.as_linear(b, right.span)?),
        };
        let mut less = |a, b| self.is_less(&mut open.draws, a, b, span);
        Ok(match comparison {
            Comparison::Less => less(&a, &b)?,
            Comparison::Greater => less(&b, &a)?,
            Comparison::AtMost => !less(&b, &a)?,
            Comparison::AtLeast => !less(&a, &b)?,
            Comparison::Equal => !(less(&a, &b)? || less(&b, &a)?),
            Comparison::Unequal => less(&a, &b)? || less(&b, &a)?,
        })
    }

    fn call_open(
        &mut self,
        open: &mut Open,
        callee: Callee<'_>,
        arguments: &[Node],
        span: Span,
    ) -> Outcome<Term> {
        let terms: Vec<Term> = arguments.iter().map(|it| self.term(open, it)).collect::<Outcome<_>>()?;
        let (program, outer) = (callee.program, open.locals.len());
        let result = self.invoke(callee, Vec::new(), span, |this| {
            terms.into_iter().enumerate().for_each(|(slot, term)| this.bind_open(open, slot, term));
            for step in &program.steps {
                let term =
                    this.term(open, &step.node).map_err(|it| it.leaving(&program.text, Some(&step.name)))?;
                this.bind_open(open, step.local, term);
            }
            this.term(open, &program.result).map_err(|error| error.leaving(&program.text, None))
        });
        open.locals.truncate(outer);
        result
    }

    fn bind_open(&mut self, open: &mut Open, slot: usize, term: Term) {
        let place = self.base + slot;
        match term {
            Term::Other(value) => self.workspace.locals[place] = value,
            Term::Number(number) => {
                self.workspace.locals[place] = Value::Number(number.known().unwrap_or_default());
                open.locals.extend(number.known().is_none().then_some((place, number)));
            }
        }
    }
}
