//! Keeps an aggregate in each row of a table from going through the whole table for each.
//!
//! The compiler marks the parts of a formula that go through many items. A [`Workspace`](crate::Workspace) keeps
//! their results by the inputs that differ between runs, and indexes a table that is searched again and again.
//! Both give the values and the errors that the formula gives as written.

mod cache;
mod index;
mod search;
mod summary;

use std::sync::Arc;

pub(crate) use cache::Cache;
pub(crate) use index::Selection;

use self::search::Search;
use crate::Value;
use crate::functions::{Body, Form, Function};
use crate::program::{Node, Op};

/// Deeper formulas are rare, and would take long to examine.
pub(crate) const DEEPEST: usize = 48;

#[derive(Debug)]
pub(crate) struct Reusable {
    pub node: Node,
    pub may_draw: bool,
    /// Quick parts of it, whose values are all that it takes from its row and from the names around it.
    inputs: Vec<Node>,
    search: Option<Search>,
}

impl PartialEq for Reusable {
    fn eq(&self, other: &Self) -> bool {
        self.node == other.node
    }
}

/// Wraps each part that is worth keeping in an [`Op::Reusable`].
pub(crate) fn mark(node: &mut Node) {
    mark_inside(node);
    if is_worth_keeping(node) {
        let inner = Node { op: std::mem::replace(&mut node.op, Op::This), span: node.span };
        let (mut inputs, first_own) = (Vec::new(), first_own_local(&inner));
        inner.operands().into_iter().for_each(|operand| find_inputs(operand, first_own, &mut inputs));
        let (may_draw, search) = (inner.may_draw(), Search::of(&inner));
        node.op = Op::Reusable(Arc::new(Reusable { node: inner, may_draw, inputs, search }));
    }
}

/// A comprehension whose items are taken one by one stays as it is, since it may be left early and makes no list.
fn mark_inside(node: &mut Node) {
    let mark_source =
        |node: &mut Node| if let Op::Each(..) = node.op { mark_inside(node) } else { mark(node) };
    match &mut node.op {
        Op::Each(item, loops) => {
            for turn in loops {
                mark_source(&mut turn.source);
                turn.filter.iter_mut().for_each(mark);
            }
            mark(item);
        }
        Op::Function(function, arguments) if takes_items(function) => {
            arguments.iter_mut().for_each(mark_source)
        }
        _ => node.operands_mut().into_iter().for_each(mark),
    }
}

fn takes_items(function: &Function) -> bool {
    matches!(
        function.body,
        Body::Fold(_)
            | Body::Statistic(_)
            | Body::ByKey(_)
            | Body::Special(Form::Count | Form::First | Form::Last | Form::Logic { .. })
    )
}

fn is_worth_keeping(node: &Node) -> bool {
    let is_list =
        |node: &Node| matches!(node.op, Op::Each(..) | Op::Range(..) | Op::Literal(Value::Table(_)));
    match &node.op {
        Op::Each(..) | Op::Expected { .. } => true,
        Op::Function(function, arguments) if takes_items(function) => {
            arguments.len() == 1 || arguments.iter().any(is_list)
        }
        Op::Function(function, _) => function.is_slow(),
        _ => false,
    }
}

/// The loops inside a node have this slot and later ones. The names around it have earlier ones.
fn first_own_local(node: &Node) -> usize {
    let own = |part: &Node| if let Op::Each(_, loops) = &part.op { Some(loops.first()?.local) } else { None };
    node.parts().filter_map(own).min().unwrap_or(usize::MAX)
}

fn reads_local(node: &Node, is_meant: impl Fn(usize) -> bool) -> bool {
    node.parts().any(|part| matches!(part.op, Op::Local(slot) if is_meant(slot)))
}

/// Whether it reads the formula's row, or a name whose slot is before `first_own`.
fn varies(node: &Node, first_own: usize) -> bool {
    node.parts().any(|part| match part.op {
        Op::This | Op::Own(_) | Op::Previous(..) => true,
        Op::Local(slot) => slot < first_own,
        _ => false,
    })
}

/// Whether it can be worked out ahead of need: it draws nothing, makes no list, and takes little work.
fn is_quick(node: &Node) -> bool {
    !node.parts().any(|part| {
        matches!(
            part.op,
            Op::Reusable(_)
                | Op::Each(..)
                | Op::Range(..)
                | Op::List(_)
                | Op::Rule(..)
                | Op::Call(..)
                | Op::Method(..)
        ) || matches!(part.op, Op::Function(function, _) if function.draws())
    })
}

/// The largest parts are taken, so that rows which agree on `floor(level / 10)` share a result.
fn find_inputs(node: &Node, first_own: usize, inputs: &mut Vec<Node>) {
    if !varies(node, first_own) {
        return;
    }
    if is_quick(node) && !reads_local(node, |slot| slot >= first_own) {
        return inputs.push(node.clone());
    }
    if let Op::Previous(..) = node.op {
        inputs.push(Node { op: Op::This, span: node.span });
    }
    node.operands().into_iter().for_each(|operand| find_inputs(operand, first_own, inputs));
}
