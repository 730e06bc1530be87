//! A formula of picked rows, worked out for many builds at once.
//!
//! What each row adds to a `sum(… for i in build)` is computed once, so a build costs only look-ups and arithmetic.
//! It gives exactly what a run would, or else NaN: such a build is then run alone, for its error.

mod translate;

use std::ops::Range;

use super::batch::{apply, combine, finite, fold_columns, operate};
use crate::functions::{Fold, Maths, Total};
use crate::syntax::{Comparison, Operator};
use crate::{Arithmetic, Row};

/// A parameter that holds picked rows.
#[derive(Clone, Debug)]
pub struct PickInput {
    /// Those that can be picked.
    pub rows: Vec<Row>,
    /// Its places in a build.
    pub places: Range<usize>,
    /// Otherwise it has one place, and is a row.
    pub is_list: bool,
}

/// Builds, one after another. Each place holds an index into its pick's `rows`, or one past them if it is empty.
#[derive(Clone, Copy, Debug)]
pub struct Builds<'a> {
    pub places: &'a [u32],
    pub width: usize,
}

#[derive(Debug)]
pub struct BuildKernel {
    arithmetic: Arithmetic,
    steps: Vec<Expression>,
    result: Expression,
    is_condition: bool,
}

/// True is 1, and false 0.
#[derive(Debug)]
enum Expression {
    Number(f64),
    Step(usize),
    /// By the row in one place.
    OfRow(usize, Vec<f64>),
    Aggregate(Aggregate),
    Chain(Box<Expression>, Vec<(Operator, Expression)>),
    Fold(&'static Fold, Vec<Expression>),
    Maths(Maths, Vec<Expression>),
    Compare(Comparison, Box<Expression>, Box<Expression>),
    Logic {
        stop: bool,
        operands: Vec<Expression>,
    },
    Choose(Vec<(Expression, Expression)>, Box<Expression>),
}

#[derive(Debug)]
struct Aggregate {
    fold: &'static Fold,
    places: Range<usize>,
    /// What each row gives, or [`LEFT_OUT`]. With `beside`, there is such a list for each row in that place.
    terms: Vec<f64>,
    /// A place, and the length of each list of terms.
    beside: Option<(usize, usize)>,
}

/// The term of an empty place, or of a row that a filter leaves out. No value is infinite.
const LEFT_OUT: f64 = f64::INFINITY;

impl BuildKernel {
    pub fn is_condition(&self) -> bool {
        self.is_condition
    }

    /// A number for each build.
    pub fn values(&self, builds: Builds<'_>) -> Vec<f64> {
        self.run(builds, |pass| pass.numbers(&self.result))
    }

    /// For a condition: 0 where it holds, and otherwise more the further it is from holding.
    pub fn shortfalls(&self, builds: Builds<'_>) -> Vec<f64> {
        self.run(builds, |pass| pass.shortfalls(&self.result))
    }

    fn run(&self, builds: Builds<'_>, result: impl Fn(&Pass<'_>) -> Vec<f64>) -> Vec<f64> {
        let mut pass = Pass { arithmetic: self.arithmetic, builds, steps: Vec::new() };
        for step in &self.steps {
            let numbers = pass.numbers(step);
            pass.steps.push(numbers);
        }
        let mut numbers = result(&pass);
        // A step that fails spoils its build, even if nothing reads it.
        pass.steps.iter().for_each(|step| combine(&mut numbers, step, |number, _| number));
        numbers
    }
}

struct Pass<'a> {
    arithmetic: Arithmetic,
    builds: Builds<'a>,
    steps: Vec<Vec<f64>>,
}

fn holds(comparison: Comparison, a: f64, b: f64, arithmetic: Arithmetic) -> bool {
    match comparison {
        Comparison::Equal => arithmetic.equal(a, b),
        Comparison::Unequal => !arithmetic.equal(a, b),
        Comparison::Less => arithmetic.less(a, b),
        Comparison::Greater => arithmetic.less(b, a),
        Comparison::AtMost => !arithmetic.less(b, a),
        _ => !arithmetic.less(a, b),
    }
}

impl Pass<'_> {
    fn each(&self) -> std::slice::ChunksExact<'_, u32> {
        self.builds.places.chunks_exact(self.builds.width)
    }

    fn all(&self, expressions: &[Expression]) -> Vec<Vec<f64>> {
        expressions.iter().map(|it| self.numbers(it)).collect()
    }

    fn numbers(&self, expression: &Expression) -> Vec<f64> {
        let (arithmetic, count) = (self.arithmetic, self.each().len());
        match expression {
            Expression::Number(number) => vec![*number; count],
            Expression::Step(step) => self.steps[*step].clone(),
            Expression::OfRow(place, values) => self.each().map(|it| values[it[*place] as usize]).collect(),
            Expression::Aggregate(aggregate) => self.each().map(|it| aggregate.of(it, arithmetic)).collect(),
            Expression::Chain(first, rest) => {
                let mut result = self.numbers(first);
                rest.iter().for_each(|(operator, it)| {
                    operate(&mut result, *operator, &self.numbers(it), arithmetic)
                });
                result
            }
            Expression::Fold(fold, operands) => fold_columns(fold, &self.all(operands), arithmetic),
            Expression::Maths(function, arguments) => {
                apply(*function, &self.all(arguments), count, arithmetic)
            }
            Expression::Compare(comparison, left, right) => {
                let mut result = self.numbers(left);
                combine(&mut result, &self.numbers(right), |a, b| {
                    holds(*comparison, a, b, arithmetic).into()
                });
                result
            }
            Expression::Logic { stop, operands } => {
                let goes_on = f64::from(!stop);
                let mut result = vec![goes_on; count];
                for operand in operands {
                    let pairs = result.iter_mut().zip(self.numbers(operand));
                    pairs.filter(|(so_far, _)| **so_far == goes_on).for_each(|(so_far, next)| *so_far = next);
                }
                result
            }
            Expression::Choose(cases, otherwise) => {
                let mut result = self.numbers(otherwise);
                for (condition, then) in cases.iter().rev() {
                    for ((result, truth), then) in
                        result.iter_mut().zip(self.numbers(condition)).zip(self.numbers(then))
                    {
                        if truth != 0.0 {
                            *result = if truth.is_nan() { truth } else { then };
                        }
                    }
                }
                result
            }
        }
    }

    fn shortfalls(&self, condition: &Expression) -> Vec<f64> {
        let Expression::Compare(comparison, left, right) = condition else {
            return self.numbers(condition).into_iter().map(|truth| 1.0 - truth).collect();
        };
        let mut result = self.numbers(left);
        combine(&mut result, &self.numbers(right), |a, b| match holds(*comparison, a, b, self.arithmetic) {
            true => 0.0,
            false => ((a - b).abs() / (a.abs() + b.abs() + 1.0)).max(1e-9),
        });
        result
    }
}

impl Aggregate {
    #[inline]
    fn of(&self, build: &[u32], arithmetic: Arithmetic) -> f64 {
        let terms = &self.terms[self.beside.map_or(0, |(place, length)| build[place] as usize * length)..];
        let mut total: Option<Total> = None;
        for row in &build[self.places.clone()] {
            match (terms[*row as usize], &mut total) {
                (term, _) if term.is_nan() => return term,
                (LEFT_OUT, _) => {}
                (term, Some(total)) => (self.fold.step)(total, term, arithmetic),
                (term, None) => total = Some(Total::of(term)),
            }
        }
        total.map(Total::get).or(self.fold.of_nothing).map_or(f64::NAN, finite)
    }
}
