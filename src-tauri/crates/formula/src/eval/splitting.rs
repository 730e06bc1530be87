//! Runs what is inside `expected` or `probability` with its numbers drawn as late and as roughly as will do.
//!
//! Sums, multiples, comparisons and rounding keep a draw open. Anything else makes it, and runs as written.

use std::ops::ControlFlow::{Break, Continue};

use super::linear::{Draws, Linear};
use super::loops::{Flow, Single};
use super::{Callee, Machine, Meaning, Outcome, finite};
use crate::error::Fault;
use crate::explain::Observer;
use crate::functions::{Body, Fold, Form, Function, Maths, Total};
use crate::program::{Loop, Node, Op};
use crate::syntax::{Comparison, Operator};
use crate::{Arithmetic, Span, Value, limits};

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

type Visit<'v, M> = dyn FnMut(&mut M, &mut Open, Term, Span) -> Flow + 'v;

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

    fn function_open(
        &mut self,
        open: &mut Open,
        function: &Function,
        arguments: &[Node],
        node: &Node,
    ) -> Outcome<Term> {
        let span = node.span;
        Ok(match &function.body {
            Body::Random(random) => {
                let values = self.settled_values(open, arguments)?;
                match self.drawing(*random, &values, span)? {
                    (draw, Meaning::From(low)) => Term::Number(open.draws.add(draw, low, 1.0)),
                    (draw, Meaning::Between(low, high)) => {
                        Term::Number(open.draws.add(draw, low, high - low))
                    }
                    (draw, meaning) => self.drawn_value(&draw, meaning, span)?.into(),
                }
            }
            Body::Fold(fold) => Term::Number(self.fold_open(open, fold, arguments, span)?),
            Body::Maths(maths) => {
                let numbers = arguments.iter().map(|it| self.linear(open, it)).collect::<Outcome<_>>()?;
                Term::Number(self.maths_open(&mut open.draws, function.name, *maths, numbers, span)?)
            }
            Body::Special(Form::Count) => {
                let mut count = 0.0;
                self.each_open(open, arguments, &mut |_, _, _, _| {
                    count += 1.0;
                    Ok(Continue(()))
                })?;
                Term::Number(count.into())
            }
            Body::Special(Form::Logic { stop }) => {
                let flow = self.each_open(open, arguments, &mut |this, _, term, span| {
                    Ok(if this.term_holds(term, span)? == *stop { Break(()) } else { Continue(()) })
                })?;
                Term::Other(Value::Boolean(flow == *stop))
            }
            Body::Values(band) if function.name == "band" => {
                let (x, mut values) =
                    (self.linear(open, &arguments[0])?, self.settled_values(open, &arguments[1..])?);
                let starts = if let Value::List(starts) = &values[0] { starts.items() } else { &[] };
                for start in starts.iter().filter_map(Value::number) {
                    if self.is_less(&mut open.draws, &x, &start.into(), span)? {
                        break;
                    }
                }
                values.insert(0, Value::Number(open.draws.mean(&x)));
                band(&values, self.world).map_err(|fault| fault.at(span))?.into()
            }
            _ => self.as_written(open, node)?,
        })
    }

    fn settled_values(&mut self, open: &mut Open, nodes: &[Node]) -> Outcome<Vec<Value>> {
        nodes
            .iter()
            .map(|node| self.term(open, node).and_then(|it| self.settled(open, it, node.span)))
            .collect()
    }

    fn maths_open(
        &mut self,
        draws: &mut Draws,
        name: &str,
        maths: Maths,
        numbers: Vec<Linear>,
        span: Span,
    ) -> Outcome<Linear> {
        let Some((x, rest)) = numbers.split_first().filter(|(x, _)| x.known().is_none()) else {
            return self.apply(draws, maths, &numbers, span).map(Linear::from);
        };
        let known: Vec<f64> = rest.iter().map(|it| self.settle(draws, it, span)).collect::<Outcome<_>>()?;
        // Where the function has one value for all that is left of x, any point of it will do.
        let at_mean = |this: &mut Self, draws: &mut Draws| {
            let all: Vec<Linear> = [draws.mean(x)].iter().chain(&known).map(|it| Linear::from(*it)).collect();
            this.apply(draws, maths, &all, span).map(Linear::from)
        };
        match (name, known.as_slice()) {
            ("abs", []) if self.is_less(draws, x, &0.0.into(), span)? => Ok(x.clone().map(|it| 0.0 - it)),
            ("abs", []) => Ok(x.clone()),
            ("clamp", &[low, high]) => {
                let is_out = self.is_less(draws, x, &low.into(), span)?
                    || self.is_less(draws, &high.into(), x, span)?;
                at_mean(self, draws).map(|bound| if is_out { bound } else { x.clone() })
            }
            ("floor" | "ceil" | "trunc" | "round", []) if draws.is_whole(x) => Ok(x.clone()),
            ("floor" | "ceil" | "trunc" | "round", decimals) => {
                let scale = libm::pow(10.0, decimals.first().copied().unwrap_or_default());
                let shift = Linear::from(if name == "round" { 0.5 } else { 0.0 });
                let scaled = x.clone().map(|it| it * scale).plus(1.0, &shift, Arithmetic::Double);
                if !self.narrow_to_step(draws, &scaled, span)? {
                    self.settle(draws, x, span)?;
                }
                at_mean(self, draws)
            }
            _ => self.apply(draws, maths, &numbers, span).map(Linear::from),
        }
    }

    fn apply(&mut self, draws: &mut Draws, maths: Maths, numbers: &[Linear], span: Span) -> Outcome<f64> {
        let numbers: Vec<f64> =
            numbers.iter().map(|it| self.settle(draws, it, span)).collect::<Outcome<_>>()?;
        finite(maths(&numbers, self.arithmetic).map_err(|fault| fault.at(span))?, span)
    }

    /// Narrows a number down to one whole number, or to between two. Says if that is better than making its draws.
    fn narrow_to_step(&mut self, draws: &mut Draws, x: &Linear, span: Span) -> Outcome<bool> {
        let (lowest, highest) = draws.bounds(x);
        let (mut low, mut high) = (lowest.floor(), highest.floor() + 2.0);
        let is_worth_it =
            high - low <= (draws.count(x) / 8.0).min(limits::OUTCOMES as f64) && high.abs() < 1e15;
        let is_exact = self.arithmetic == Arithmetic::Paper || draws.count(x).is_infinite();
        if !(is_worth_it && is_exact) {
            return Ok(false);
        }
        while high - low > 1.0 {
            let middle = low.midpoint(high).floor();
            *(if self.is_less(draws, x, &middle.into(), span)? { &mut high } else { &mut low }) = middle;
        }
        self.is_less(draws, &low.into(), x, span).map(|_| true)
    }

    fn fold_open(&mut self, open: &mut Open, fold: &Fold, operands: &[Node], span: Span) -> Outcome<Linear> {
        // The known numbers are folded as they are in any run, and joined with the rest at the end.
        let (mut known, mut unknown) = (None::<Total>, None::<Linear>);
        let join = |this: &mut Self, draws: &mut Draws, a: Option<Linear>, b: Linear| match (a, fold.name) {
            (None, _) => Ok(b),
            (Some(a), "min") => Ok(if this.is_less(draws, &b, &a, span)? { b } else { a }),
            (Some(a), "max") => Ok(if this.is_less(draws, &a, &b, span)? { b } else { a }),
            (Some(a), "sum") => this.combine(draws, a, Operator::Add, b, span, span),
            (Some(a), _) => this.combine(draws, a, Operator::Multiply, b, span, span),
        };
        self.each_open(open, operands, &mut |this, open, term, span| {
            let number = this.as_linear(term, span)?;
            match (number.known(), &mut known) {
                (Some(number), Some(total)) => (fold.step)(total, number, this.arithmetic),
                (Some(number), None) => known = Some(Total::of(number)),
                (None, _) => unknown = Some(join(this, &mut open.draws, unknown.take(), number)?),
            }
            Ok(Continue(()))
        })?;
        match known.map(Total::get).or(fold.of_nothing) {
            Some(known) => join(self, &mut open.draws, unknown, finite(known, span)?.into()),
            None => unknown.ok_or_else(|| Fault::NoItems(fold.name).at(span)),
        }
    }

    /// Visits the items of each node, and says whether the visitor stopped early.
    fn each_open(&mut self, open: &mut Open, nodes: &[Node], visit: &mut Visit<'_, Self>) -> Outcome<bool> {
        for node in nodes {
            let flow = match &node.op {
                Op::Each(item, loops) => self.turns_open(open, item, loops, visit)?,
                _ => match self.term(open, node)? {
                    Term::Other(items) => {
                        self.each_in(items, Single::Allowed, node.span, &mut |this, item, span| {
                            visit(this, open, item.into(), span)
                        })?
                    }
                    number => visit(self, open, number, node.span)?,
                },
            };
            if flow.is_break() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn turns_open(
        &mut self,
        open: &mut Open,
        item: &Node,
        loops: &[Loop],
        visit: &mut Visit<'_, Self>,
    ) -> Flow {
        let Some((turn, inner)) = loops.split_first() else {
            let term = self.term(open, item)?;
            return visit(self, open, term, item.span);
        };
        self.settle_locals(open, &turn.source)?;
        self.each(&turn.source, Single::Refused, &mut |this, value, span| {
            this.spend(turn.cost, span)?;
            this.workspace.locals[this.base + turn.local] = value;
            match &turn.filter {
                Some(filter) if !this.holds(open, filter)? => Ok(Continue(())),
                _ => this.turns_open(open, item, inner, visit),
            }
        })
    }
}
