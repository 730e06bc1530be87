//! The built-in functions that can keep a draw open.

use std::ops::ControlFlow::{Break, Continue};

use super::{Open, Term};
use crate::error::Fault;
use crate::eval::linear::{Draws, Linear};
use crate::eval::loops::{Flow, Single};
use crate::eval::{Machine, Meaning, Outcome, finite};
use crate::explain::Observer;
use crate::functions::{Body, Fold, Form, Function, Maths, Total};
use crate::program::{Loop, Node, Op};
use crate::syntax::Operator;
use crate::{Arithmetic, Span, Value, limits};

type Visit<'v, M> = dyn FnMut(&mut M, &mut Open, Term, Span) -> Flow + 'v;

impl<O: Observer> Machine<'_, O> {
    pub(super) fn function_open(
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

    pub(super) fn fold_open(
        &mut self,
        open: &mut Open,
        fold: &Fold,
        operands: &[Node],
        span: Span,
    ) -> Outcome<Linear> {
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
