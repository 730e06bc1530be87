//! A formula's nodes, as typed expressions.

use super::library::ENTRIES;
use super::translator::{Outcome, Translator, Typed, filled, refuse};
use super::types::{Input, NUMBER, TEXT, TRUTH};
use super::{Expr, Field, Operator, Slot, Type, Var};
use crate::program::{Node, Op};
use crate::syntax::{self, Comparison};
use crate::{Member, Value};

/// Lua's compiler stops at 200 levels.
const DEEPEST: usize = 80;

/// The operator that a function of the library is, on plain doubles.
pub(super) fn plain_operator(name: &str) -> Option<Operator> {
    Some(match name {
        "add" => Operator::Add,
        "subtract" => Operator::Subtract,
        "equal" => Operator::Equal,
        "less" => Operator::Less,
        "greater" => Operator::Greater,
        "at_most" => Operator::AtMost,
        "at_least" => Operator::AtLeast,
        _ => return None,
    })
}

pub(super) fn not(condition: Typed) -> Typed {
    let negated = match filled(condition).expr {
        Expr::Not(inner) => *inner,
        other => Expr::Not(other.into()),
    };
    Typed::new(negated, TRUTH)
}

pub(super) fn bare(node: &Node) -> &Node {
    if let Op::Reusable(reusable) = &node.op { &reusable.node } else { node }
}

impl Translator<'_> {
    pub fn node(&mut self, node: &Node) -> Outcome {
        let levels = if let Op::Chain(_, rest) = &node.op { rest.len() } else { 0 };
        let levels = levels.max(if let Op::Choose(cases, _) = &node.op { cases.len() * 3 } else { 1 });
        self.scope.depth += levels;
        let typed = match self.scope.depth > DEEPEST {
            true => refuse("This is too long for a compiler. Split it into steps."),
            false => self.op(bare(node)),
        };
        self.scope.depth -= levels;
        typed.map_err(|mut refusal| {
            if refusal.part.is_empty() && refusal.place.is_empty() {
                refusal.part = node.span.of(self.scope.text).to_owned();
            }
            refusal
        })
    }

    pub fn nodes(&mut self, nodes: &[Node]) -> Outcome<Vec<Typed>> {
        nodes.iter().map(|it| self.node(it)).collect()
    }

    pub fn expect(&mut self, value: Typed, wanted: Var) -> Outcome<Expr> {
        self.types.unify(value.slot.var, wanted)?;
        Ok(filled(value).expr)
    }

    /// What to call a record that this node gives.
    pub fn noun(&self, node: &Node) -> String {
        let mut words = node.span.of(self.scope.text).rsplit(|it: char| !it.is_alphanumeric() && it != '_');
        words.find(|it| !it.is_empty()).unwrap_or("record").to_owned()
    }

    fn own_row(&self) -> Outcome {
        self.scope.row.clone().map_or_else(|| refuse("This has no row in code."), Ok)
    }

    fn op(&mut self, node: &Node) -> Outcome {
        let column = |it| Field::Named(self.source.column_name(it).into());
        match &node.op {
            Op::Number(number) => {
                self.numbers.extend((!self.scope.is_library).then_some(*number));
                Ok(Typed::number(*number))
            }
            Op::Literal(value) => self.literal(node, value),
            Op::Local(slot) => {
                self.scope.locals.get(slot).cloned().map_or_else(|| refuse("This has no value in code."), Ok)
            }
            Op::This => self.own_row(),
            Op::Read(spot) => Ok(self.constant(*spot)),
            Op::Own(own) => self.member(self.own_row()?, &column(*own), ""),
            Op::Column(row, own) => {
                let (field, row) = (column(*own), self.node(row)?);
                self.member(row, &field, "")
            }
            Op::Member(owner, name) => {
                let (noun, owner) = (self.noun(owner), self.node(owner)?);
                self.member(owner, &Field::Named(name.clone()), &noun)
            }
            Op::Method(owner, name, arguments) => {
                let (noun, mut function) = (self.noun(owner), self.node(owner)?);
                if name != Member::CALLED {
                    function = self.member(function, &Field::Named(name.clone()), &noun)?;
                }
                let arguments = self.nodes(arguments)?;
                let (values, result) = self.pass(function.slot.var, arguments)?;
                Ok(Typed::new(Expr::Invoke(filled(function).expr.into(), values), result))
            }
            Op::Index(owner, key) => self.index(owner, key),
            Op::Negate(operand) => {
                let operand = self.node(operand)?;
                let negated = match self.expect(operand, NUMBER)? {
                    Expr::Number(number) => Expr::Number(0.0 - number),
                    other => Expr::Negate(other.into()),
                };
                Ok(Typed::new(negated, NUMBER))
            }
            Op::Not(operand) => self.condition(operand).map(not),
            Op::Chain(first, rest) => rest.iter().try_fold(self.node(first)?, |left, (operator, right)| {
                let both = vec![left, self.node(right)?];
                match operator {
                    syntax::Operator::Add => self.arithmetic("add", both),
                    syntax::Operator::Subtract => self.arithmetic("subtract", both),
                    syntax::Operator::Multiply => self.operation(Operator::Multiply, both),
                    syntax::Operator::Divide => self.operation(Operator::Divide, both),
                    syntax::Operator::Power => self.library("pow", both),
                }
            }),
            Op::Compare(comparison, left, right) => {
                let (left, right) = (self.node(left)?, self.node(right)?);
                match comparison {
                    Comparison::Equal => self.equal(left, right),
                    Comparison::Unequal => self.equal(left, right).map(not),
                    Comparison::Less => self.arithmetic("less", vec![left, right]),
                    Comparison::AtMost => self.arithmetic("at_most", vec![left, right]),
                    Comparison::Greater => self.arithmetic("greater", vec![left, right]),
                    Comparison::AtLeast => self.arithmetic("at_least", vec![left, right]),
                }
            }
            Op::Logic { stop, operands } => {
                let operands = self.nodes(operands)?;
                self.operation(if *stop { Operator::Or } else { Operator::And }, operands)
            }
            Op::Choose(cases, otherwise) => {
                let cases = cases
                    .iter()
                    .map(|it| Ok((self.node(&it.0)?, self.node(&it.1)?)))
                    .collect::<Outcome<Vec<_>>>()?;
                cases.into_iter().try_rfold(self.node(otherwise)?, |rest, (condition, then)| {
                    self.choose(condition, then, rest)
                })
            }
            Op::Default(value, fallback) => {
                let (value, fallback) = (self.node(value)?, self.node(fallback)?);
                self.types.unify(value.slot.var, fallback.slot.var)?;
                self.bind(value, |this, value| {
                    let is_blank = this.is_blank(value.clone());
                    if value.slot.is_optional {
                        this.choose(is_blank, fallback, filled(value))
                    } else {
                        Ok(value)
                    }
                })
            }
            Op::Range(first, last) => {
                let ends = vec![self.node(first)?, self.node(last)?];
                self.library("span", ends)
            }
            Op::List(items) => {
                let items = self.nodes(items)?;
                self.list(items)
            }
            Op::Each(item, loops) => self.each(item, loops),
            Op::Function(function, arguments) => self.builtin(node, function.name, arguments),
            Op::Fold(fold, arguments) => self.builtin(node, fold.name, arguments),
            Op::Rule(rule, arguments) if self.scope.is_library => match ENTRIES[rule.0 as usize].name {
                "fold" => self.fold(&arguments[0]),
                name => self.nodes(arguments).and_then(|it| self.library(name, it)),
            },
            Op::Rule(rule, arguments) => {
                let (rule, arguments) = (self.rule(*rule)?, self.nodes(arguments)?);
                self.call(rule, arguments)
            }
            Op::Call(function, arguments) => {
                let (curve, arguments) = (self.curve(*function)?, self.nodes(arguments)?);
                self.call(curve, arguments.into_iter().map(filled).collect())
            }
            Op::Expected { of_truth, .. } => {
                self.as_value(node, if *of_truth { "probability" } else { "expected" })
            }
            Op::Previous(..) => self.as_value(node, "prev"),
            Op::ColumnNamed(..) | Op::Reusable(_) => {
                refuse("Code cannot find a column by a name that is computed. Write ifs.")
            }
        }
    }

    pub fn condition(&mut self, node: &Node) -> Outcome {
        let condition = self.node(node)?;
        Ok(Typed::new(self.expect(condition, TRUTH)?, TRUTH))
    }

    /// On plain doubles, from left to right.
    pub fn operation(&mut self, operator: Operator, operands: Vec<Typed>) -> Outcome {
        let (takes, gives) = match operator {
            Operator::And | Operator::Or => (TRUTH, TRUTH),
            Operator::Add | Operator::Subtract | Operator::Multiply | Operator::Divide => (NUMBER, NUMBER),
            _ => (NUMBER, TRUTH),
        };
        let operands = operands.into_iter().map(|it| self.expect(it, takes)).collect::<Outcome<Vec<_>>>()?;
        let joined =
            operands.into_iter().reduce(|left, right| Expr::Operation(left.into(), operator, right.into()));
        Ok(Typed::new(joined.unwrap_or(Expr::Truth(operator == Operator::And)), gives))
    }

    /// In the project's arithmetic, except in the library, which defines that.
    fn arithmetic(&mut self, name: &str, operands: Vec<Typed>) -> Outcome {
        match plain_operator(name).filter(|_| self.scope.is_library) {
            Some(operator) => self.operation(operator, operands),
            None => self.library(name, operands),
        }
    }

    pub fn choose(&mut self, condition: Typed, then: Typed, otherwise: Typed) -> Outcome {
        // As in `if(chance(30%), effects.poison, [])`, a row can stand for a list of one.
        let has_list =
            [&then, &otherwise].iter().any(|it| matches!(self.types.of(it.slot.var), Type::List { .. }));
        let mut listed = |it: Typed| match it.expr {
            Expr::Row(..) if has_list => self.list(vec![it]),
            _ => Ok(it),
        };
        let (then, otherwise) = (listed(then)?, listed(otherwise)?);
        self.types.unify(then.slot.var, otherwise.slot.var)?;
        let slot = Slot { is_optional: then.slot.is_optional || otherwise.slot.is_optional, ..then.slot };
        Ok(Typed::new(
            Expr::If([self.expect(condition, TRUTH)?, then.expr, otherwise.expr].into(), slot),
            slot,
        ))
    }

    pub fn member(&mut self, owner: Typed, field: &Field, noun: &str) -> Outcome {
        let (record, slot) = (owner.slot.var, self.types.field(owner.slot.var, field, noun)?);
        let input = Some(Input::Field(record, field.clone()));
        Ok(Typed { expr: Expr::Field(filled(owner).expr.into(), record, field.clone()), slot, input })
    }

    pub fn is_blank(&mut self, value: Typed) -> Typed {
        value.input.iter().for_each(|it| self.types.allow_blank(it));
        let test = if value.slot.is_optional {
            Expr::Primitive("is_blank", vec![value.expr])
        } else {
            Expr::Truth(false)
        };
        Typed::new(test, TRUTH)
    }

    /// Lets `body` use a value several times, though it is worked out once.
    pub fn bind(&mut self, value: Typed, body: impl FnOnce(&mut Self, Typed) -> Outcome) -> Outcome {
        let mut is_simple = true;
        value.expr.visit(&mut |it| {
            is_simple &= matches!(
                it,
                Expr::Local(_) | Expr::Global(_) | Expr::Row(..) | Expr::Field(..) | Expr::Number(_)
            )
        });
        if is_simple {
            return body(self, value);
        }
        let local = self.local("value", value.slot);
        let result = body(self, Typed { input: value.input, ..Typed::of(&local) })?;
        let lambda = Expr::Lambda(vec![local], result.expr.into());
        Ok(Typed::new(Expr::Primitive("apply", vec![value.expr, lambda]), result.slot))
    }

    /// Whether a type is still open, and may be settled by a later pass.
    pub fn is_open(&self, var: Var) -> bool {
        !self.decides && matches!(self.types.of(var), Type::Unknown)
    }

    pub fn equal(&mut self, a: Typed, b: Typed) -> Outcome {
        let is_row = |it: &Typed| self.types.record(it.slot.var).is_some();
        let is_text = |it: &Typed| self.types.root(it.slot.var) == TEXT;
        if self.is_open(a.slot.var) || self.is_open(b.slot.var) {
            return Ok(Typed::new(Expr::Truth(false), TRUTH));
        }
        let is_by_key = (is_row(&a) && is_text(&b)) || (is_text(&a) && is_row(&b));
        if !is_by_key {
            self.types.unify(a.slot.var, b.slot.var)?;
        }
        match self.types.of(a.slot.var) {
            Type::List { .. } | Type::Function(_) => {
                return refuse("Code cannot compare these. Compare their items.");
            }
            Type::Number | Type::Unknown => {}
            _ if !is_by_key => return self.library("same", vec![a, b]),
            _ => {}
        }
        let compare = |this: &mut Self, both: [Typed; 2]| {
            if !is_by_key {
                return this.arithmetic("equal", both.into());
            }
            let keys = both.into_iter().map(|it| this.key(it).and_then(|it| this.library("lower", vec![it])));
            keys.collect::<Outcome<Vec<_>>>().and_then(|keys| this.library("same", keys))
        };
        if !a.slot.is_optional && !b.slot.is_optional {
            return compare(self, [a, b]);
        }
        self.bind(a, |this, a| {
            this.bind(b, |this, b| {
                let optional = [&a, &b].into_iter().filter(|it| it.slot.is_optional);
                let blanks: Vec<Typed> = optional.map(|it| this.is_blank(it.clone())).collect();
                let both = match blanks.len() {
                    2 => this.operation(Operator::And, blanks.clone())?,
                    _ => Typed::new(Expr::Truth(false), TRUTH),
                };
                let (either, compared) = (this.operation(Operator::Or, blanks)?, compare(this, [a, b])?);
                this.choose(either, both, compared)
            })
        })
    }

    /// A row's key, or else the text itself.
    fn key(&mut self, value: Typed) -> Outcome {
        if self.types.record(value.slot.var).is_some() {
            self.member(value, &Field::Key, "")
        } else {
            Ok(value)
        }
    }

    fn index(&mut self, owner: &Node, key: &Node) -> Outcome {
        if let Op::Literal(Value::Table(table)) = owner.op {
            let (key, row) = (self.node(key)?, self.row_type(table));
            if self.is_open(key.slot.var) {
                return Ok(Typed::new(Expr::Blank(row.into()), row));
            }
            let is_number = match self.types.of(key.slot.var) {
                Type::Unknown => self.has_numeric_keys(table),
                other => matches!(other, Type::Number),
            };
            let key = if is_number { self.library("to_15_digits", vec![key])? } else { self.key(key)? };
            let rows = self.rows_by_key(table, is_number);
            return self.library("lookup", vec![rows, key]);
        }
        let (list, key) = (self.node(owner)?, self.node(key)?);
        if let Type::List { is_table: true, .. } = self.types.of(list.slot.var) {
            return refuse("Code finds a row by its key only after the table’s own name.");
        }
        self.library(if self.scope.is_library { "item" } else { "at" }, vec![list, key])
    }
}
