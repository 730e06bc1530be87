//! Going through ranges, tables, lists and comprehensions item by item, without making a list.

use std::ops::ControlFlow::{self, Break, Continue};

use super::calls::ITEM_WORK;
use super::{Machine, Outcome};
use crate::error::Fault;
use crate::explain::Observer;
use crate::program::{Loop, Node, Op};
use crate::{List, Rounding, Span, Value, limits};

pub(super) type Flow = Outcome<ControlFlow<()>>;

/// Takes an item, with the part of the formula that gave it.
type Visit<'v, M> = dyn FnMut(&mut M, Value, Span) -> Flow + 'v;

/// Whether something that is not a collection counts as its one item, as the 1 of `max(1, xs)` does.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Single {
    Allowed,
    Refused,
}

impl<O: Observer> Machine<'_, O> {
    /// Visits the items of each node, and says whether the visitor stopped early.
    pub(super) fn each_of_all(&mut self, nodes: &[Node], visit: &mut Visit<'_, Self>) -> Outcome<bool> {
        for node in nodes {
            if self.each(node, Single::Allowed, visit)?.is_break() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub(super) fn collect(&mut self, node: &Node) -> Outcome {
        let mut items = Vec::new();
        let full = self.each(node, Single::Refused, &mut |this, item, span| {
            items.push(item);
            this.spend(ITEM_WORK, span)?;
            Ok(if items.len() > limits::LIST_ITEMS { Break(()) } else { Continue(()) })
        })?;
        let list = if full.is_break() { Err(Fault::ListTooLong) } else { Value::checked_list(items) };
        list.map_err(|fault| fault.at(node.span))
    }

    pub(super) fn each(&mut self, node: &Node, single: Single, visit: &mut Visit<'_, Self>) -> Flow {
        let span = node.span;
        match &node.op {
            Op::Each(item, loops) => self.turns(item, loops, visit),
            Op::Range(first, last) => {
                let (first, last) = (self.number(first)?, self.number(last)?);
                let first = self.arithmetic.whole(first).unwrap_or(first);
                let count = self.arithmetic.round(last - first, Rounding::Down, 0) + 1.0;
                self.visit_all((0..count as u64).map(|step| Value::Number(first + step as f64)), span, visit)
            }
            _ => {
                let value = self.value(node)?;
                self.each_in(value, single, span, visit)
            }
        }
    }

    pub(super) fn each_in(
        &mut self,
        value: Value,
        single: Single,
        span: Span,
        visit: &mut Visit<'_, Self>,
    ) -> Flow {
        match value {
            Value::List(list) => self.visit_all(list.items().iter().cloned(), span, visit),
            Value::Table(table) => self.visit_all(Value::rows(self.world, table), span, visit),
            value if single == Single::Allowed => visit(self, value, span),
            other => Err(self.wrong_kind("a table, a list or a range such as 1..10", &other, span)),
        }
    }

    fn visit_all(
        &mut self,
        items: impl Iterator<Item = Value>,
        span: Span,
        visit: &mut Visit<'_, Self>,
    ) -> Flow {
        for item in items {
            self.spend(2, span)?;
            if visit(self, item, span)?.is_break() {
                return Ok(Break(()));
            }
        }
        Ok(Continue(()))
    }

    fn turns(&mut self, item: &Node, loops: &[Loop], visit: &mut Visit<'_, Self>) -> Flow {
        let Some((turn, inner)) = loops.split_first() else {
            let value = self.value(item)?;
            return visit(self, value, item.span);
        };
        if let (true, Some(_), Op::Local(slot)) = (turn.reads_only_item, &self.stage, &turn.source.op)
            && let (false, Value::List(list)) = (O::WATCHES, &self.workspace.locals[self.base + slot])
        {
            return self.recalled_turns(item, turn, &list.clone(), visit);
        }
        let mut take = |this: &mut Self, value, span| {
            this.spend(turn.cost, span)?;
            if this.passes(turn, value)? { this.turns(item, inner, visit) } else { Ok(Continue(())) }
        };
        match self.selection.take() {
            Some(selection) => self.visit_all(selection.items(), turn.source.span, &mut take),
            None => self.each(&turn.source, Single::Refused, &mut take),
        }
    }

    /// Begins a turn, and says whether its filter lets the value through.
    #[inline]
    pub(crate) fn passes(&mut self, turn: &Loop, value: Value) -> Outcome<bool> {
        self.workspace.locals[self.base + turn.local] = value;
        let Some(filter) = &turn.filter else { return Ok(true) };
        // Explain lists the items that count, not each test.
        self.observer.mute();
        let passes = self.truth(filter);
        self.observer.discard();
        passes
    }

    /// As `turns`, over what may be an engine's records, whose items it may have kept.
    fn recalled_turns(&mut self, item: &Node, turn: &Loop, list: &List, visit: &mut Visit<'_, Self>) -> Flow {
        for value in list.items() {
            self.spend(2 + turn.cost, turn.source.span)?;
            let term = match self.terms(value).and_then(|terms| terms.of(turn)) {
                Some(known) => known.clone(),
                None => {
                    let term = self.passes(turn, value.clone())?.then(|| self.value(item)).transpose()?;
                    self.terms(value).into_iter().for_each(|terms| terms.keep(turn, term.clone()));
                    term
                }
            };
            if let Some(term) = term
                && visit(self, term, item.span)?.is_break()
            {
                return Ok(Break(()));
            }
        }
        Ok(Continue(()))
    }
}
