//! Plain arithmetic for many rows at once, which walks the program once instead of once a row.
//!
//! It gives exactly what a run for each row would, or else NaN: such a row is then run alone, for its error or its blank.

use std::ops::Range;

use super::Workspace;
use crate::functions::{self, Body, Fold, Maths, Total};
use crate::program::{Node, Op};
use crate::syntax::Operator;
use crate::{Arithmetic, Program, World};

/// Deeper formulas are rare, and are left to the path that minds the stack.
const DEEPEST: usize = 32;

struct Batch<'a> {
    world: &'a dyn World,
    arithmetic: Arithmetic,
    slots: Range<u32>,
    steps: Vec<Vec<f64>>,
}

impl Program {
    /// A column's numbers for a stretch of slots. `None` if the formula is more than arithmetic.
    pub fn run_batch(
        &self,
        world: &dyn World,
        slots: Range<u32>,
        workspace: &mut Workspace,
    ) -> Option<Vec<f64>> {
        let work_left = workspace.work_left.checked_sub(self.cost * slots.len() as u64)?;
        if self.parameters > 0 || self.depth > DEEPEST || self.steps.len() > DEEPEST {
            return None;
        }
        let mut batch = Batch { world, arithmetic: world.arithmetic(), slots, steps: Vec::new() };
        for step in &self.steps {
            let numbers = batch.numbers(&step.node)?;
            batch.steps.push(numbers);
        }
        let mut result = batch.numbers(&self.result)?;
        // A step that fails spoils its row, even if nothing reads it.
        for step in &batch.steps {
            combine(&mut result, step, |result, _| result);
        }
        workspace.work_left = work_left;
        Some(result)
    }
}

/// Works pair by pair. What is not finite becomes NaN, and NaN stays.
#[inline]
pub(super) fn combine(left: &mut [f64], right: &[f64], operation: impl Fn(f64, f64) -> f64) {
    for (a, b) in left.iter_mut().zip(right) {
        *a = if a.is_nan() || b.is_nan() { f64::NAN } else { finite(operation(*a, *b)) };
    }
}

#[inline]
pub(super) fn finite(number: f64) -> f64 {
    if number.is_finite() { number + 0.0 } else { f64::NAN }
}

pub(super) fn operate(left: &mut [f64], operator: Operator, right: &[f64], arithmetic: Arithmetic) {
    match operator {
        Operator::Add => combine(left, right, |a, b| arithmetic.add(a, b)),
        Operator::Subtract => combine(left, right, |a, b| arithmetic.add(a, -b)),
        Operator::Multiply => combine(left, right, |a, b| a * b),
        Operator::Divide => combine(left, right, |a, b| a / b),
        Operator::Power => combine(left, right, |a, b| functions::power(a, b).unwrap_or(f64::NAN)),
    }
}

/// A fold of columns, of which there is at least one, row by row.
pub(super) fn fold_columns(fold: &Fold, columns: &[Vec<f64>], arithmetic: Arithmetic) -> Vec<f64> {
    let row = |(at, first): (usize, &f64)| {
        let mut total = Total::of(*first);
        columns[1..].iter().for_each(|column| (fold.step)(&mut total, column[at], arithmetic));
        if columns.iter().any(|column| column[at].is_nan()) { f64::NAN } else { finite(total.get()) }
    };
    columns[0].iter().enumerate().map(row).collect()
}

/// A function of up to three columns, row by row.
pub(super) fn apply(function: Maths, columns: &[Vec<f64>], count: usize, arithmetic: Arithmetic) -> Vec<f64> {
    let row = |at: usize| {
        let mut numbers = [0.0; 3];
        numbers.iter_mut().zip(columns).for_each(|(number, column)| *number = column[at]);
        let numbers = Some(&numbers[..columns.len()]).filter(|it| !it.iter().any(|number| number.is_nan()));
        numbers.and_then(|numbers| function(numbers, arithmetic).ok()).map_or(f64::NAN, finite)
    };
    (0..count).map(row).collect()
}

impl Batch<'_> {
    fn numbers(&self, node: &Node) -> Option<Vec<f64>> {
        let (arithmetic, count) = (self.arithmetic, self.slots.len());
        Some(match &node.op {
            Op::Number(number) => vec![*number; count],
            Op::Read(spot) => vec![self.world.read(*spot).ok()?.number()?; count],
            Op::Own(column) => self.world.numbers(*column, self.slots.clone()),
            Op::Local(step) => self.steps.get(*step)?.clone(),
            Op::Negate(operand) => self.numbers(operand)?.into_iter().map(|number| 0.0 - number).collect(),
            Op::Chain(first, rest) => {
                let mut result = self.numbers(first)?;
                for (operator, operand) in rest {
                    let right = self.numbers(operand)?;
                    operate(&mut result, *operator, &right, arithmetic);
                }
                result
            }
            Op::Fold(fold, operands) => self.fold(fold, operands)?,
            Op::Function(function, arguments) => match &function.body {
                Body::Fold(fold) => self.fold(fold, arguments)?,
                Body::Maths(function) => apply(*function, &self.all(arguments)?, count, arithmetic),
                _ => return None,
            },
            _ => return None,
        })
    }

    fn all(&self, nodes: &[Node]) -> Option<Vec<Vec<f64>>> {
        (nodes.len() <= DEEPEST).then(|| nodes.iter().map(|node| self.numbers(node)).collect())?
    }

    fn fold(&self, fold: &Fold, operands: &[Node]) -> Option<Vec<f64>> {
        let columns = self.all(operands)?;
        (!columns.is_empty()).then(|| fold_columns(fold, &columns, self.arithmetic))
    }
}
