//! Resolving calls: of rules, of curves and their members, and of built-ins.

use super::{BROKEN, Compiler, Manner, Read, Shaped};
use crate::error::Fault;
use crate::functions::{self, Body, Form as Special, Function};
use crate::program::{Node, Op};
use crate::syntax::{Expression, Form, Name};
use crate::{Handle, Member, OfferKind, Scope, Shape, Span, Symbol, name, wording};

impl Compiler<'_> {
    pub(super) fn call(&mut self, name: &Name, arguments: &[Expression], span: Span) -> Shaped {
        self.offer_anything(name.span);
        if !self.keeps_built_in(&name.text)
            && let Some(called) = self.project_call(name, Manner::Bare, arguments, span)
        {
            return called;
        }
        self.built_ins.push(name.span);
        self.built_in(name, arguments, span)
    }

    /// A call looks only at rules and curves, so a constant or a column may share a built-in's name.
    fn project_call(
        &mut self,
        name: &Name,
        manner: Manner,
        arguments: &[Expression],
        span: Span,
    ) -> Option<Shaped> {
        let is_callable = |symbol: &Symbol| matches!(symbol, Symbol::Rule { .. } | Symbol::Object(_));
        match self.find(Scope::Project, name, manner, |names, name| names.symbol(name).filter(is_callable))? {
            Symbol::Rule { handle, parameters } => {
                let (arguments, shapes): (Vec<Node>, _) = arguments.iter().map(|it| self.shaped(it)).unzip();
                self.rule_calls.push((handle, shapes));
                self.reads.push(Read::Whole(handle));
                self.count_project(Scope::Project, name, (parameters, parameters), arguments.len(), span);
                Some((Op::Rule(handle, arguments), Shape::Unknown))
            }
            Symbol::Object(object) => match self.names.member(object, Member::CALLED)? {
                Member::Function { handle, least, most } => {
                    self.count_project(Scope::Project, name, (least, most), arguments.len(), span);
                    Some(self.call_member(handle, arguments))
                }
                Member::Value(_) | Member::Result(_) | Member::Open(_) => None,
            },
            _ => None,
        }
    }

    fn call_member(&mut self, function: Handle, arguments: &[Expression]) -> Shaped {
        self.reads.push(Read::Whole(function));
        (Op::Call(function, self.nodes(arguments)), Shape::Unknown)
    }

    fn count_project(
        &mut self,
        scope: Scope,
        name: &Name,
        (least, most): (usize, usize),
        given: usize,
        span: Span,
    ) {
        if !(least..=most).contains(&given) && self.error.is_none() {
            let offer =
                self.names.offers(scope).into_iter().find(|offer| name::same(&offer.name, &name.text));
            let signature = format!("{}{}", name.text, offer.map(|offer| offer.detail).unwrap_or_default());
            self.fail(Fault::Arguments { signature: signature.into(), least, most, given }, span);
        }
    }

    pub(super) fn method(
        &mut self,
        owner: &Expression,
        name: &Name,
        arguments: &[Expression],
        span: Span,
    ) -> Shaped {
        if matches!(owner.form, Form::Project) {
            return self.project_call(name, Manner::AfterDot, arguments, span).unwrap_or_else(|| {
                self.unknown(Scope::Project, name);
                self.nodes(arguments);
                BROKEN
            });
        }
        if self.is_built_in_prefix(owner) {
            return self.built_in(name, arguments, span);
        }
        let (receiver, shape) = self.receiver(owner, name);
        match shape {
            Shape::Object(object) => {
                let scope = Scope::Members(object);
                match self.find(scope, name, Manner::AfterDot, |names, name| names.member(object, name)) {
                    Some(Member::Function { handle, least, most }) => {
                        self.count_project(scope, name, (least, most), arguments.len(), span);
                        return self.call_member(handle, arguments);
                    }
                    Some(Member::Value(_) | Member::Result(_) | Member::Open(_)) => {
                        self.fail(Fault::NotCallable(name.text.clone()), name.span)
                    }
                    None => self.unknown(scope, name),
                };
                self.nodes(arguments);
                BROKEN
            }
            // A column that holds curves, or formulas to call: `class.xp(level)`.
            Shape::Row(table) => {
                let (op, _) = self.cell(receiver, table, name, Manner::AfterDot);
                let curve = Node { op, span: owner.span.to(name.span) };
                self.reads.push(Read::Named(Member::CALLED.into()));
                (Op::Method(curve.into(), Member::CALLED.into(), self.nodes(arguments)), Shape::Unknown)
            }
            _ => {
                self.reads.extend([Read::Named(name.text.clone()), Read::Named(Member::CALLED.into())]);
                self.loose_methods.push(name.clone());
                (Op::Method(receiver.into(), name.text.clone(), self.nodes(arguments)), Shape::Unknown)
            }
        }
    }

    /// In `xp.total(level)`, a column `xp` of plain values does not hide the curve `xp`: this too is a call.
    fn receiver(&mut self, owner: &Expression, method: &Name) -> (Node, Shape) {
        if let (Form::Name(name), Some(table)) = (&owner.form, self.context.row_of)
            && self.local(&name.text).is_none()
            && self
                .names
                .column(table, &name.text)
                .is_some_and(|(_, shape)| !matches!(shape, Shape::AnyObject | Shape::Row(_)))
        {
            let has_method = |names: &dyn crate::Names, name: &str| match names.symbol(name)? {
                Symbol::Object(object) => names.member(object, &method.text).map(|_| object),
                _ => None,
            };
            if let Some(object) = self.find(Scope::Project, name, Manner::Bare, has_method) {
                return (
                    Node { op: Op::Literal(crate::Value::Object(object)), span: name.span },
                    Shape::Object(object),
                );
            }
        }
        self.shaped(owner)
    }

    pub(super) fn built_in(&mut self, name: &Name, arguments: &[Expression], span: Span) -> Shaped {
        let Some(function) = functions::find(&name.text) else {
            self.unknown_function(name);
            self.nodes(arguments);
            return BROKEN;
        };
        let given = arguments.len();
        if !(function.least..=function.most).contains(&given) {
            let (least, most, signature) = (function.least, function.most, function.signature().into());
            let is_bare_log = function.name == "log" && given == 1;
            self.fail(
                if is_bare_log {
                    Fault::LogWithoutBase
                } else {
                    Fault::Arguments { signature, least, most, given }
                },
                span,
            );
            self.nodes(arguments);
            return BROKEN;
        }
        match (&function.body, arguments) {
            (Body::Special(Special::Choose), _) => self.choose(arguments, span),
            (Body::Special(Special::Previous), [column, first]) => self.previous(column, first, name.span),
            (Body::Special(Special::Default), [value, fallback]) => {
                let ((value, shape), (fallback, other)) = (self.shaped(value), self.shaped(fallback));
                self.expect(&arguments[1], shape);
                (Op::Default(value.into(), fallback.into()), common([shape, other]))
            }
            (&Body::Special(Special::Expected { of_truth }), [inside]) => {
                let before = self.work;
                let inside = self.boxed(inside);
                (Op::Expected { of_truth, inside, cost: self.work - before }, Shape::Unknown)
            }
            _ => self.plain_function(function, arguments),
        }
    }

    fn plain_function(&mut self, function: &'static Function, arguments: &[Expression]) -> Shaped {
        let (mut nodes, shapes): (Vec<Node>, Vec<Shape>) =
            arguments.iter().map(|argument| self.shaped(argument)).unzip();
        if let ("contains", [items, _], [_, shape]) = (function.name, arguments, shapes.as_slice()) {
            self.expect_equal(items, *shape);
        }
        // Counting the answers to a condition would silently count the false ones too.
        if let (Body::Special(Special::Count), [Node { op: Op::Each(item, _), .. }]) =
            (&function.body, nodes.as_slice())
            && matches!(item.op, Op::Compare(..) | Op::Logic { .. } | Op::Not(_))
        {
            return self.fail(
                Fault::Misuse("count takes its condition last: count(x for x in … if condition)."),
                item.span,
            );
        }
        let shape = match (&function.body, shapes.as_slice()) {
            (Body::Special(Special::First | Special::Last), [items, rest @ ..]) => {
                common(rest.iter().copied().chain([items.item()]))
            }
            (Body::Special(Special::IfError), [value, fallback]) => common([*value, *fallback]),
            (_, [of, ..]) if matches!(function.name, "row_number" | "row_at") => {
                // The result changes when rows move, so the table must be known before the formula runs.
                let (Shape::Row(table) | Shape::Table(table)) = *of else {
                    let advice = "This needs a table or one of its rows, such as this or monsters.wolf.";
                    return self.fail(Fault::Misuse(advice), arguments[0].span);
                };
                self.reads.push(Read::Whole(table));
                if function.name == "row_at" { Shape::Row(table) } else { Shape::Unknown }
            }
            (Body::Random(functions::Random::Pick), [items, ..]) => items.item(),
            (_, [items, ..]) if matches!(function.name, "shuffle" | "take" | "drop" | "without") => {
                items.item().listed()
            }
            (Body::ByKey(by_key), _) => by_key.shape(self.keyed_item(&mut nodes[0])),
            (Body::Fold(fold), _) if nodes.iter().all(gives_number) => {
                return (Op::Fold(fold, nodes), Shape::Unknown);
            }
            _ => Shape::Unknown,
        };
        (Op::Function(function, nodes), shape)
    }

    /// The shape of the items to which a comprehension gives keys.
    fn keyed_item(&self, keys: &mut Node) -> Shape {
        let Op::Each(_, loops) = &mut keys.op else { return Shape::Unknown };
        // The items are read from the loops' names, which a turn that is recalled does not set.
        loops.iter_mut().for_each(|turn| turn.reads_only_item = false);
        if let [only] = loops.as_slice() { self.locals.shape(only.local) } else { Shape::Unknown }
    }

    fn unknown_function(&mut self, Name { text, span }: &Name) {
        if self.error.is_some() {
            return;
        }
        let is_value = self.local(text).is_some()
            || self.names.symbol(text).is_some()
            || self.context.row_of.is_some_and(|table| self.names.column(table, text).is_some());
        let fault = if is_value {
            Fault::NotCallable(text.clone())
        } else if let Some(instead) = wording::instead_of(&name::fold(text)) {
            Fault::OtherFunction { name: text.clone(), instead }
        } else {
            let offers = self.names.offers(Scope::Project).into_iter();
            let own = offers.filter(|offer| matches!(offer.kind, OfferKind::Rule | OfferKind::Curve));
            let built_in = functions::functions().map(|function| function.name.to_owned());
            let nearest = name::nearest(text, own.map(|offer| offer.name).chain(built_in));
            let suggestion = nearest.map(|nearest| name::quote(&nearest).as_ref().into());
            Fault::Unknown { what: "function", name: text.clone(), within: None, suggestion }
        };
        self.fail(fault, *span);
    }

    pub(super) fn choose_of_two(&mut self, arguments: &[Expression], span: Span) -> Shaped {
        if arguments.len() != 3 {
            let signature = "if(condition, then, otherwise)".into();
            self.fail(Fault::Arguments { signature, least: 3, most: 3, given: arguments.len() }, span);
        }
        self.choose(arguments, span)
    }

    fn choose(&mut self, arguments: &[Expression], span: Span) -> Shaped {
        let mut shapes = Vec::new();
        let mut branch = |this: &mut Self, expression| {
            let (node, shape) = this.shaped(expression);
            shapes.push(shape);
            node
        };
        let (pairs, rest) = arguments.as_chunks::<2>();
        let cases =
            pairs.iter().map(|[condition, then]| (self.node(condition), branch(self, then))).collect();
        let [otherwise] = rest else {
            return self.fail(Fault::Misuse("ifs needs a last value, for when no condition holds."), span);
        };
        let otherwise = branch(self, otherwise);
        (Op::Choose(cases, otherwise.into()), common(shapes))
    }

    fn previous(&mut self, column: &Expression, first: &Expression, span: Span) -> Shaped {
        let Some(table) = self.context.row_of else { return self.fail(Fault::NoRow("prev"), span) };
        let (name, manner) = match &column.form {
            Form::Name(name) => (name, Manner::Bare),
            Form::Member(owner, name) if matches!(owner.form, Form::This) => (name, Manner::AfterDot),
            _ => {
                return self
                    .fail(Fault::Misuse("prev takes a column's name first: prev(total, 0)."), column.span);
            }
        };
        self.offer(name.span, |_| super::Wanted::In(Scope::Columns(table)));
        let found = self.find_column(table, name, manner);
        let (first, first_shape) = self.shaped(first);
        let Some((column, shape)) = found else { return self.unknown(Scope::Columns(table), name) };
        self.reads.extend([Read::Whole(column), Read::Whole(table)]);
        (Op::Previous(column, first.into()), common([shape, first_shape]))
    }
}

/// The shape that all of them have, if they agree.
fn common(shapes: impl IntoIterator<Item = Shape>) -> Shape {
    let shape = shapes.into_iter().reduce(|a, b| if a == b { a } else { Shape::Unknown });
    // The branch taken decides which object or table it is, and that must still be computed.
    shape.filter(|shape| matches!(shape, Shape::Row(_) | Shape::Rows(_))).unwrap_or_default()
}

fn gives_number(node: &Node) -> bool {
    match &node.op {
        Op::Number(_) | Op::Negate(_) | Op::Chain(..) | Op::Fold(..) => true,
        Op::Function(function, _) => matches!(function.body, Body::Maths(_) | Body::Fold(_)),
        _ => false,
    }
}
