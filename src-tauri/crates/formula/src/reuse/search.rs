//! Finds the conditions of a comprehension that an index can answer, as in `m.kind == kind and m.hp > hp`.

use super::summary::Aggregate;
use super::{is_quick, reads_local, takes_items, varies};
use crate::functions::{Body, ByKey, Form, Function};
use crate::program::{Loop, Node, Op};
use crate::syntax::Comparison;

#[derive(Debug)]
pub(super) struct Search {
    pub turn: Loop,
    pub item: Node,
    /// From the first on, in the order in which they are tested. The filter may have more after them.
    pub conditions: Vec<Condition>,
    /// What is made of the items, if the index alone can tell which of them count.
    pub aggregate: Option<Aggregate>,
}

#[derive(Debug)]
pub(super) enum Condition {
    /// It reads only the item, so it is the same in every search.
    Fixed(Node),
    /// `key` reads only the item and is the left side. `wanted` does not read the item.
    Compared { key: Node, comparison: Comparison, wanted: Node, role: Role },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// Items are grouped by the key.
    Groups,
    /// Each group is sorted by the key.
    Sorts,
    /// One item is left out, as by `m != this`.
    Excludes,
    /// The index only makes sure that the comparison cannot fail, so that later conditions may rule an item out.
    Checks,
}

impl Condition {
    pub fn role(&self) -> Option<Role> {
        if let Self::Compared { role, .. } = self { Some(*role) } else { None }
    }

    fn of(node: &Node, item: usize, earlier: &[Self]) -> Option<Self> {
        if !varies(node, item) {
            return Some(Self::Fixed(node.clone()));
        }
        let Op::Compare(comparison, left, right) = &node.op else { return None };
        let (key, comparison, wanted) = [(left, *comparison, right), (right, comparison.mirrored(), left)]
            .into_iter()
            .find(|(key, _, wanted)| !varies(key, item) && !reads_local(wanted, |slot| slot == item))?;
        let sorts_otherwise = |it: &Self| matches!(it, Self::Compared { key: other, role: Role::Sorts, .. } if !is_same_column(key, other));
        let role = match comparison {
            Comparison::Equal => Role::Groups,
            _ if comparison.is_of_order() && !earlier.iter().any(sorts_otherwise) => Role::Sorts,
            Comparison::Unequal
                if key.op == Op::Local(item)
                    && earlier.iter().all(|it| it.role() != Some(Role::Excludes)) =>
            {
                Role::Excludes
            }
            _ => Role::Checks,
        };
        Some(Self::Compared { key: (**key).clone(), comparison, wanted: (**wanted).clone(), role })
    }
}

fn is_same_column(a: &Node, b: &Node) -> bool {
    match (&a.op, &b.op) {
        (Op::Local(a), Op::Local(b)) => a == b,
        (Op::Column(a, first), Op::Column(b, second)) => first == second && is_same_column(a, b),
        _ => false,
    }
}

/// The conditions that `and` joins.
fn joined(node: &Node) -> Vec<&Node> {
    match &node.op {
        Op::Logic { stop: false, operands } => operands.iter().flat_map(joined).collect(),
        _ => vec![node],
    }
}

impl Search {
    /// For a comprehension with one loop, or a function of one.
    pub fn of(node: &Node) -> Option<Self> {
        let (function, each) = match &node.op {
            Op::Function(function, arguments) if takes_items(function) => {
                let is_alone =
                    arguments.len() == 1 || matches!(function.body, Body::Special(Form::First | Form::Last));
                (Some(*function), arguments.first().filter(|_| is_alone)?)
            }
            _ => (None, node),
        };
        let Op::Each(item, loops) = &each.op else { return None };
        let [turn] = loops.as_slice() else { return None };
        if !is_quick(&turn.source) && !matches!(turn.source.op, Op::Reusable(_)) {
            return None;
        }
        // `any` passes over a false item just as a filter does.
        let is_any = function.is_some_and(|it| matches!(it.body, Body::Special(Form::Logic { stop: true })));
        let tests: Vec<&Node> =
            turn.filter.iter().chain(is_any.then_some(&**item)).flat_map(joined).collect();
        let mut conditions = Vec::new();
        for test in &tests {
            let Some(condition) = Condition::of(test, turn.local, &conditions) else { break };
            conditions.push(condition);
        }
        let has = |role| conditions.iter().any(|it| it.role() == Some(role));
        let decides_all = conditions.len() == tests.len() && !has(Role::Checks);
        let aggregate = function.filter(|_| decides_all).and_then(aggregate_of);
        // An aggregate has every item worked out ahead, which for a slow one pays only in a search by order.
        let is_known_ahead = !varies(item, turn.local) && (has(Role::Sorts) || is_quick(item));
        let aggregate = aggregate.filter(|it| it.is_by_place() || is_known_ahead);
        (has(Role::Groups) || has(Role::Sorts) || (has(Role::Excludes) && aggregate.is_some()))
            .then(|| Self { turn: turn.clone(), item: (**item).clone(), conditions, aggregate })
    }
}

fn aggregate_of(function: &Function) -> Option<Aggregate> {
    Some(match (&function.body, function.name) {
        (Body::Special(Form::Count), _) => Aggregate::Count,
        (Body::Special(Form::First | Form::Logic { stop: true }), _) => Aggregate::First,
        (Body::Special(Form::Last), _) => Aggregate::Last,
        (Body::ByKey(ByKey::Lowest), _) => Aggregate::ArgMin,
        (Body::ByKey(ByKey::Highest), _) => Aggregate::ArgMax,
        (_, "sum") => Aggregate::Sum,
        (_, "mean") => Aggregate::Mean,
        (_, "min") => Aggregate::Min,
        (_, "max") => Aggregate::Max,
        _ => return None,
    })
}
