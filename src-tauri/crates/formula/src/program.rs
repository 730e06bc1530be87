//! A formula with its names resolved, ready to run.

use std::iter::once;
use std::sync::Arc;

use arcstr::ArcStr;

use crate::functions::{Fold, Function};
use crate::reuse::Reusable;
use crate::syntax::{Comparison, Operator};
use crate::{Handle, Span, Spot, Value};

/// Two programs are equal if they read the same things in the same way.
#[derive(Debug, PartialEq)]
pub struct Program {
    pub(crate) text: ArcStr,
    pub(crate) parameters: usize,
    /// Slots for the parameters, the steps and the loops' names, in that order.
    pub(crate) locals: usize,
    pub(crate) steps: Vec<Step>,
    /// Parameters, each with the column that a step names for it.
    pub(crate) input_columns: Vec<(usize, Handle)>,
    pub(crate) result: Node,
    /// It has no result of its own, and gives its last step.
    pub(crate) ends_in_step: bool,
    /// The work of one run, loops and rules aside.
    pub(crate) cost: u64,
    pub(crate) depth: usize,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Step {
    pub name: ArcStr,
    pub local: usize,
    pub node: Node,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Node {
    pub op: Op,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Op {
    Number(f64),
    Literal(Value),
    Local(usize),
    This,
    Read(Spot),
    /// A column of this row.
    Own(Handle),
    /// A column of the row above, or else the node.
    Previous(Handle, Box<Node>),
    /// A column of a row whose table is known.
    Column(Box<Node>, Handle),
    /// A name after a dot that is looked up as the formula runs.
    Member(Box<Node>, ArcStr),
    Method(Box<Node>, ArcStr, Vec<Node>),
    Index(Box<Node>, Box<Node>),
    /// A column of a row, by a name that is computed.
    ColumnNamed(Box<Node>, Box<Node>),
    Negate(Box<Node>),
    Not(Box<Node>),
    Chain(Box<Node>, Vec<(Operator, Node)>),
    Compare(Comparison, Box<Node>, Box<Node>),
    /// Conditions, up to the first that is `stop`.
    Logic {
        stop: bool,
        operands: Vec<Node>,
    },
    Choose(Vec<(Node, Node)>, Box<Node>),
    Default(Box<Node>, Box<Node>),
    Range(Box<Node>, Box<Node>),
    List(Vec<Node>),
    Each(Box<Node>, Vec<Loop>),
    Function(&'static Function, Vec<Node>),
    /// A fold whose arguments are all plain numbers, as in `max(1, x)`.
    Fold(&'static Fold, Vec<Node>),
    /// `expected` or `probability`, with the work of one run of what is inside.
    Expected {
        of_truth: bool,
        inside: Box<Node>,
        cost: u64,
    },
    Rule(Handle, Vec<Node>),
    Call(Handle, Vec<Node>),
    /// An aggregate, a list or an average whose result may serve other rows too.
    Reusable(Arc<Reusable>),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Loop {
    pub name: ArcStr,
    pub local: usize,
    pub source: Node,
    pub filter: Option<Node>,
    /// The work of one turn.
    pub cost: u64,
    /// It is the innermost, and its turn reads no parameter, step or outer loop's name.
    pub reads_only_item: bool,
}

/// The operands of an `&Op` or an `&mut Op`, but for what is inside a `Reusable`.
macro_rules! operands {
    ($op:expr, $iter:ident, $($borrow:tt)+) => {
        match $op {
            Op::Number(_) | Op::Literal(_) | Op::Local(_) | Op::This | Op::Read(_) | Op::Own(_) | Op::Reusable(_) => {
                Vec::new()
            }
            Op::Previous(_, one) | Op::Column(one, _) | Op::Member(one, _) | Op::Negate(one) | Op::Not(one)
            | Op::Expected { inside: one, .. } => vec![$($borrow)+ **one],
            Op::Index(a, b) | Op::ColumnNamed(a, b) | Op::Compare(_, a, b) | Op::Default(a, b) | Op::Range(a, b) => {
                vec![$($borrow)+ **a, $($borrow)+ **b]
            }
            Op::Logic { operands: all, .. } | Op::List(all) | Op::Function(_, all) | Op::Fold(_, all)
            | Op::Rule(_, all) | Op::Call(_, all) => all.$iter().collect(),
            Op::Method(owner, _, rest) => once($($borrow)+ **owner).chain(rest).collect(),
            Op::Chain(first, rest) => once($($borrow)+ **first).chain(rest.$iter().map(|(_, it)| it)).collect(),
            Op::Choose(cases, otherwise) => {
                cases.$iter().flat_map(|(a, b)| [a, b]).chain([$($borrow)+ **otherwise]).collect()
            }
            Op::Each(item, loops) => {
                let parts = loops.$iter().flat_map(|Loop { source, filter, .. }| once(source).chain(filter));
                parts.chain([$($borrow)+ **item]).collect()
            }
        }
    };
}

impl Node {
    pub fn operands(&self) -> Vec<&Node> {
        match &self.op {
            Op::Reusable(reusable) => vec![&reusable.node],
            op => operands!(op, iter, &),
        }
    }

    pub fn operands_mut(&mut self) -> Vec<&mut Node> {
        operands!(&mut self.op, iter_mut, &mut)
    }

    /// It and every node inside it.
    pub fn parts(&self) -> impl Iterator<Item = &Node> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || waiting.pop().inspect(|node| waiting.extend(node.operands())))
    }

    /// Whether it may draw by chance, other than inside `expected` or `probability`.
    pub fn may_draw(&self) -> bool {
        match &self.op {
            Op::Expected { .. } => false,
            Op::Reusable(reusable) => reusable.may_draw,
            Op::Function(function, _) if function.draws() => true,
            Op::Rule(..) | Op::Method(..) => true,
            _ => self.operands().into_iter().any(Self::may_draw),
        }
    }
}

impl Op {
    /// Steps of work, its operands aside. They are weighed so that the budget lasts about as long on any of them.
    pub(crate) fn work(&self) -> u64 {
        match self {
            Self::Chain(_, rest) if matches!(rest.as_slice(), [(Operator::Power, _)]) => 8,
            Self::Function(_, arguments) => 4 * arguments.len().min(3) as u64 + 1,
            Self::Read(_) | Self::Own(_) | Self::Column(..) => 2,
            Self::Previous(..) | Self::List(_) => 12,
            Self::Call(..) | Self::Index(..) => 30,
            Self::Member(..) | Self::ColumnNamed(..) => 50,
            Self::Method(..) => 100,
            _ => 1,
        }
    }
}

impl Program {
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn has_parameters(&self) -> bool {
        self.parameters > 0
    }

    pub fn step_names(&self) -> impl Iterator<Item = &str> {
        self.steps.iter().map(|step| step.name.as_str())
    }

    /// The column that a step names for a parameter. See [`Context::has_input_columns`](crate::Context).
    pub fn input_column(&self, position: usize) -> Option<Handle> {
        self.input_columns.iter().find(|it| it.0 == position).map(|it| it.1)
    }

    pub fn ends_in_step(&self) -> bool {
        self.ends_in_step
    }

    pub fn reads_parameter(&self, position: usize) -> bool {
        let nodes = self.steps.iter().map(|step| &step.node).chain([&self.result]);
        nodes.flat_map(Node::parts).any(|part| part.op == Op::Local(position))
    }

    /// The steps that no later line reads. They have an effect only as outputs.
    pub fn unread_steps(&self) -> impl Iterator<Item = &str> {
        let is_last = |step: &Step| self.ends_in_step && self.result.op == Op::Local(step.local);
        let unread = self.steps.iter().filter(move |step| is_last(step) || !self.reads_parameter(step.local));
        unread.map(|step| step.name.as_str())
    }

    /// The text of each item, if the result is written as a list: `[hp, attack]`.
    pub fn item_texts(&self) -> Option<Vec<&str>> {
        let Op::List(items) = &self.result.op else { return None };
        Some(items.iter().map(|item| item.span.of(&self.text)).collect())
    }

    /// The text of each condition, if the whole formula is `a and b and c`.
    pub fn conjunct_texts(&self) -> Option<Vec<&str>> {
        let Op::Logic { stop: false, operands } = &self.result.op else { return None };
        self.steps.is_empty().then(|| operands.iter().map(|it| it.span.of(&self.text)).collect())
    }

    /// The function and its argument, if the whole formula is one call on a number, as `xp.hours_to(50)` is.
    pub fn as_call(&self) -> Option<(Handle, f64)> {
        match &self.result.op {
            Op::Call(function, arguments) if self.steps.is_empty() => match arguments.as_slice() {
                [Node { op: Op::Number(number), .. }] => Some((*function, *number)),
                _ => None,
            },
            _ => None,
        }
    }
}
