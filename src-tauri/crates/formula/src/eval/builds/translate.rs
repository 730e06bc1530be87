//! From a program to a [`BuildKernel`]. Each function gives `None` for what a kernel cannot hold.

use super::{Aggregate, BuildKernel, Expression, LEFT_OUT, PickInput};
use crate::eval::{Machine, Workspace};
use crate::explain::Unobserved;
use crate::functions::{self, Body, Fold, Form};
use crate::program::{Loop, Node, Op};
use crate::syntax::{Comparison, Operator};
use crate::{Program, Value, World};

/// Deeper formulas are rare, and are left to the path that minds the stack.
const DEEPEST: usize = 48;
const DEEPEST_RULES: usize = 4;
const MOST_STEPS: usize = 256;
/// For an aggregate that reads another pick too.
const MOST_TERMS: usize = 200_000;

/// What a parameter or a step holds.
#[derive(Clone)]
enum Binding {
    Fixed(Value),
    Pick(usize),
    Step(usize, Type),
}

#[derive(Clone, Copy, PartialEq)]
enum Type {
    Number,
    Truth,
}

type Typed = (Expression, Type);

struct Translator<'a> {
    world: &'a dyn World,
    picks: &'a [PickInput],
    workspace: Workspace,
    steps: Vec<Expression>,
    /// Of the program or the rule that is being read, by slot. The slots of loops have none.
    bindings: Vec<Option<Binding>>,
    rules_deep: usize,
}

impl Program {
    /// Its parameters must be the picks. `None` if it is more than arithmetic on their rows and on aggregates of them.
    pub fn build_kernel(&self, world: &dyn World, picks: &[PickInput]) -> Option<BuildKernel> {
        let (workspace, steps, bindings) = Default::default();
        let mut translator = Translator { world, picks, workspace, steps, bindings, rules_deep: 0 };
        let (result, kind) = translator.body(self, (0..picks.len()).map(Binding::Pick).collect())?;
        let (arithmetic, steps) = (world.arithmetic(), translator.steps);
        Some(BuildKernel { arithmetic, steps, result, is_condition: kind == Type::Truth })
    }
}

fn number_of(value: &Value) -> Option<(f64, Type)> {
    match value {
        Value::Number(number) => Some((*number, Type::Number)),
        Value::Boolean(truth) => Some((f64::from(*truth), Type::Truth)),
        _ => None,
    }
}

fn fold_named(name: &str) -> Option<&'static Fold> {
    if let Body::Fold(fold) = &functions::find(name)?.body { Some(fold) } else { None }
}

fn compare(comparison: Comparison, left: Expression, right: f64) -> Typed {
    (Expression::Compare(comparison, left.into(), Expression::Number(right).into()), Type::Truth)
}

impl Translator<'_> {
    fn body(&mut self, program: &Program, arguments: Vec<Binding>) -> Option<Typed> {
        if program.depth > DEEPEST || program.parameters != arguments.len() {
            return None;
        }
        let mut bindings: Vec<_> = arguments.into_iter().map(Some).collect();
        bindings.resize(program.locals, None);
        let outer = std::mem::replace(&mut self.bindings, bindings);
        for step in &program.steps {
            self.bindings[step.local] = Some(self.bind(&step.node)?);
        }
        let result = self.typed(&program.result);
        self.bindings = outer;
        result
    }

    fn bind(&mut self, node: &Node) -> Option<Binding> {
        if let Op::Local(slot) = node.op {
            return self.bindings[slot].clone();
        }
        if self.varying(node).is_empty() {
            return self.run(node, &[]).map(Binding::Fixed);
        }
        let (expression, kind) = self.typed(node)?;
        self.steps.push(expression);
        (self.steps.len() <= MOST_STEPS).then(|| Binding::Step(self.steps.len() - 1, kind))
    }

    /// The slots that it reads and that differ from build to build.
    fn varying(&self, node: &Node) -> Vec<usize> {
        let slot = |part: &Node| if let Op::Local(slot) = part.op { Some(slot) } else { None };
        let varies =
            |slot: &usize| matches!(self.bindings[*slot], Some(Binding::Pick(_) | Binding::Step(..)));
        let mut slots: Vec<usize> = node.parts().filter_map(slot).filter(varies).collect();
        slots.sort_unstable();
        slots.dedup();
        slots
    }

    fn pick_in(&self, slot: usize, is_list: bool) -> Option<PickInput> {
        let Some(Binding::Pick(pick)) = self.bindings[slot] else { return None };
        Some(self.picks[pick].clone()).filter(|it| it.is_list == is_list)
    }

    /// Runs a part as written, with values in some slots.
    fn run(&mut self, node: &Node, given: &[(usize, Value)]) -> Option<Value> {
        let fixed = |it: &Option<Binding>| match it {
            Some(Binding::Fixed(value)) => value.clone(),
            _ => Value::Boolean(false),
        };
        self.workspace.locals = self.bindings.iter().map(fixed).collect();
        given.iter().for_each(|(slot, value)| self.workspace.locals[*slot] = value.clone());
        Machine::new(self.world, None, &mut self.workspace, Unobserved).value(node).ok()
    }

    fn of_type(&mut self, node: &Node, wanted: Type) -> Option<Expression> {
        self.typed(node).filter(|it| it.1 == wanted).map(|it| it.0)
    }

    fn all(&mut self, nodes: &[Node], wanted: Type) -> Option<Vec<Expression>> {
        nodes.iter().map(|node| self.of_type(node, wanted)).collect()
    }

    fn typed(&mut self, node: &Node) -> Option<Typed> {
        match self.varying(node)[..] {
            [] => return number_of(&self.run(node, &[])?).map(|(it, kind)| (Expression::Number(it), kind)),
            [slot] if self.pick_in(slot, false).is_some() => return self.of_row(node, slot),
            _ => {}
        }
        let number = |expression| Some((expression, Type::Number));
        match &node.op {
            Op::Local(slot) => match self.bindings[*slot] {
                Some(Binding::Step(step, kind)) => Some((Expression::Step(step), kind)),
                _ => None,
            },
            Op::Reusable(inner) => self.typed(&inner.node),
            Op::Negate(operand) => {
                let operand = self.of_type(operand, Type::Number)?;
                number(Expression::Chain(
                    operand.into(),
                    vec![(Operator::Multiply, Expression::Number(-1.0))],
                ))
            }
            Op::Not(operand) => Some(compare(Comparison::Equal, self.of_type(operand, Type::Truth)?, 0.0)),
            Op::Chain(first, rest) => {
                let first = self.of_type(first, Type::Number)?.into();
                let rest =
                    rest.iter().map(|(operator, it)| Some((*operator, self.of_type(it, Type::Number)?)));
                number(Expression::Chain(first, rest.collect::<Option<_>>()?))
            }
            Op::Compare(comparison, left, right) => {
                let (left, right) = (self.of_type(left, Type::Number)?, self.of_type(right, Type::Number)?);
                Some((Expression::Compare(*comparison, left.into(), right.into()), Type::Truth))
            }
            Op::Logic { stop, operands } => Some((
                Expression::Logic { stop: *stop, operands: self.all(operands, Type::Truth)? },
                Type::Truth,
            )),
            Op::Choose(cases, otherwise) => {
                let (otherwise, kind) = self.typed(otherwise)?;
                let case = |(when, then): &(Node, Node)| {
                    self.of_type(when, Type::Truth).zip(self.of_type(then, kind))
                };
                Some((
                    Expression::Choose(cases.iter().map(case).collect::<Option<_>>()?, otherwise.into()),
                    kind,
                ))
            }
            Op::Fold(fold, operands) => number(Expression::Fold(fold, self.all(operands, Type::Number)?)),
            Op::Function(function, arguments) => match (&function.body, &arguments[..]) {
                (Body::Maths(maths), _) => {
                    number(Expression::Maths(*maths, self.all(arguments, Type::Number)?))
                }
                (Body::Fold(fold), [_, _, ..]) => {
                    number(Expression::Fold(fold, self.all(arguments, Type::Number)?))
                }
                (body, [items]) => self.over_pick(function.name, body, items),
                _ => None,
            },
            Op::Rule(rule, arguments) if self.rules_deep < DEEPEST_RULES => {
                let program = self.world.rule(*rule).ok()?;
                let arguments = arguments.iter().map(|it| self.bind(it)).collect::<Option<_>>()?;
                self.rules_deep += 1;
                let result = self.body(program, arguments);
                self.rules_deep -= 1;
                result
            }
            _ => None,
        }
    }

    /// A part that reads one picked row, and nothing else that varies.
    fn of_row(&mut self, node: &Node, slot: usize) -> Option<Typed> {
        let pick = self.pick_in(slot, false)?;
        let values: Vec<_> =
            pick.rows.iter().map(|row| number_of(&self.run(node, &[(slot, Value::Row(*row))])?)).collect();
        let kind = values.iter().flatten().next()?.1;
        let values = values.iter().map(|it| it.filter(|it| it.1 == kind).map_or(f64::NAN, |it| it.0));
        Some((Expression::OfRow(pick.places.start, values.collect()), kind))
    }

    fn over_pick(&mut self, name: &str, body: &'static Body, items: &Node) -> Option<Typed> {
        let sum = fold_named("sum")?;
        let number = |value: &Value| value.number();
        let is = |wanted: bool| {
            move |it: &Value| {
                number_of(it).filter(|it| it.1 == Type::Truth).map(|it| f64::from((it.0 != 0.0) == wanted))
            }
        };
        Some(match body {
            Body::Fold(fold) => (self.aggregate(fold, items, &number)?, Type::Number),
            Body::Special(Form::Count) => (self.aggregate(sum, items, &|_| Some(1.0))?, Type::Number),
            // As counts, which also tell how far a build is from meeting them.
            Body::Special(Form::Logic { stop: true }) => {
                compare(Comparison::Greater, self.aggregate(sum, items, &is(true))?, 0.0)
            }
            Body::Special(Form::Logic { stop: false }) => {
                compare(Comparison::Equal, self.aggregate(sum, items, &is(false))?, 0.0)
            }
            Body::Statistic(_) if name == "mean" => {
                let (total, count) =
                    (self.aggregate(sum, items, &number)?, self.aggregate(sum, items, &|_| Some(1.0))?);
                (Expression::Chain(total.into(), vec![(Operator::Divide, count)]), Type::Number)
            }
            _ => return None,
        })
    }

    /// `items` is a picked list, or a comprehension over one.
    fn aggregate(
        &mut self,
        fold: &'static Fold,
        items: &Node,
        term: &dyn Fn(&Value) -> Option<f64>,
    ) -> Option<Expression> {
        let (source, turn) = match &items.op {
            Op::Each(item, loops) if loops.len() == 1 => (&loops[0].source, Some((&**item, &loops[0]))),
            _ => (items, None),
        };
        let Op::Local(list) = source.op else { return None };
        let pick = self.pick_in(list, true)?;
        let parts = turn.iter().flat_map(|(item, turn)| turn.filter.iter().chain([*item]));
        let mut others: Vec<usize> = parts.flat_map(|it| self.varying(it)).collect();
        others.dedup();
        let other = match others[..] {
            [] => None,
            [slot] => Some((
                slot,
                self.pick_in(slot, false).filter(|it| it.rows.len() * pick.rows.len() <= MOST_TERMS)?,
            )),
            _ => return None,
        };
        let besides: Vec<Option<(usize, Value)>> = match &other {
            Some((slot, other)) => other.rows.iter().map(|row| Some((*slot, Value::Row(*row)))).collect(),
            None => vec![None],
        };
        let mut terms = Vec::new();
        for beside in besides {
            for row in pick.rows.iter().map(|row| Value::Row(*row)) {
                let found = match turn {
                    Some((item, turn)) => self.term(
                        item,
                        turn,
                        beside.iter().cloned().chain([(turn.local, row)]).collect(),
                        term,
                    ),
                    None => term(&row),
                };
                terms.push(found.unwrap_or(f64::NAN));
            }
            terms.push(LEFT_OUT);
        }
        let beside = other.map(|(_, other)| (other.places.start, pick.rows.len() + 1));
        Some(Expression::Aggregate(Aggregate { fold, places: pick.places, terms, beside }))
    }

    fn term(
        &mut self,
        item: &Node,
        turn: &Loop,
        given: Vec<(usize, Value)>,
        term: &dyn Fn(&Value) -> Option<f64>,
    ) -> Option<f64> {
        match turn.filter.as_ref().map_or(Some(Value::Boolean(true)), |it| self.run(it, &given))? {
            Value::Boolean(true) => term(&self.run(item, &given)?),
            Value::Boolean(false) => Some(LEFT_OUT),
            _ => None,
        }
    }
}
