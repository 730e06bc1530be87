//! Expressions, with brackets only where they are needed.

use prumo_formula::code::{Expr, Field, Fields, Operator, Slot, Type, Var};
use prumo_formula::decimal_text;

use super::{Printer, joined};

/// How tightly an expression binds, from the loosest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Level {
    Any,
    Or,
    And,
    Comparison,
    Sum,
    Product,
    Sign,
    Atom,
}

pub(super) fn digits(number: f64) -> String {
    if number.abs() >= 1e15 { format!("{number:e}") } else { decimal_text(number) }
}

impl Printer<'_> {
    fn all(&mut self, expressions: &[Expr]) -> String {
        joined(expressions.iter().map(|it| self.expression(it, Level::Any)), ", ")
    }

    pub(super) fn expression(&mut self, expression: &Expr, least: Level) -> String {
        let (text, level) = self.bare(expression);
        if level < least { format!("({text})") } else { text }
    }

    fn bare(&mut self, expression: &Expr) -> (String, Level) {
        let atom = match expression {
            Expr::Number(number) if self.numbers.is_some() => self.reloaded(*number),
            Expr::Truth(truth) if self.numbers.is_some() => {
                return (format!("{} != 0.0", self.reloaded(f64::from(*truth))), Level::Comparison);
            }
            Expr::Number(number) => {
                let digits = digits(*number);
                let digits =
                    if digits.contains(['.', 'e']) { digits } else { self.fill("whole", &[&digits]) };
                return (digits, if *number < 0.0 { Level::Sign } else { Level::Atom });
            }
            Expr::Truth(truth) => truth.to_string(),
            Expr::Text(text) => (self.language.string)(text),
            Expr::Blank(slot) => self.typed("blank", &[*slot]),
            Expr::Local(local) => self.local(local),
            Expr::Global(symbol) => self.symbol(*symbol),
            Expr::Row(table, at) => {
                self.fill("row", &[&self.symbol(*table), &at.to_string(), &(at + 1).to_string()])
            }
            Expr::Field(owner, record, field) => {
                let (owner, name) = (self.owner(owner), self.field_name(*record, field));
                if name.starts_with('[') { owner + &name } else { format!("{owner}.{name}") }
            }
            Expr::Call(symbol, arguments) => format!("{}({})", self.symbol(*symbol), self.all(arguments)),
            Expr::Primitive(name, arguments) => {
                self.primitives.insert(name);
                format!("{}({})", self.templates.get(name).unwrap_or(name), self.all(arguments))
            }
            Expr::Invoke(function, arguments) => {
                let parts = [self.owner(function), self.all(arguments)];
                self.fill("invoke", &[&parts[0], &parts[1]])
            }
            Expr::Operation(left, operator, right) => return self.operation(left, *operator, right),
            Expr::Not(operand) => {
                let operand = self.expression(operand, Level::Atom);
                return (self.fill("not", &[&operand]), Level::Comparison);
            }
            Expr::Negate(operand) => {
                return (format!("-{}", self.expression(operand, Level::Atom)), Level::Sign);
            }
            Expr::If(parts, slot) => {
                let [condition, then, otherwise] = &**parts;
                let parts = [
                    self.expression(condition, Level::And),
                    self.expression(then, Level::Comparison),
                    self.expression(otherwise, Level::Any),
                ];
                let may_be_false = slot.is_optional
                    || matches!(self.module.types.of(slot.var), Type::Truth | Type::Generic(_));
                let names = &["if with false", "if"][usize::from(!may_be_false)..];
                return (self.templates.fill(names, &[&parts[0], &parts[1], &parts[2]]), Level::Any);
            }
            Expr::List(item, items) => {
                let (item, items) = (self.type_name(*item), self.all(items));
                self.templates
                    .fill(&["empty list", "list"][usize::from(!items.is_empty())..], &[&item, &items])
            }
            Expr::Record(record, fields) => self.record(*record, fields, &|_| true),
            Expr::Lambda(parameters, body) => {
                let parameters = joined(parameters.iter().map(|it| self.local(it)), ", ");
                let body = self.expression(body, Level::Any);
                return (self.fill("lambda", &[&parameters, &body]), Level::Any);
            }
        };
        (atom, Level::Atom)
    }

    /// What stands before a dot. Lua takes no constructor there.
    fn owner(&mut self, owner: &Expr) -> String {
        let text = self.expression(owner, Level::Atom);
        if matches!(owner, Expr::Record(..) | Expr::Blank(_)) { format!("({text})") } else { text }
    }

    fn operation(&mut self, left: &Expr, operator: Operator, right: &Expr) -> (String, Level) {
        // Doubles do not regroup, so the right side keeps its brackets.
        let (sign, levels) = match operator {
            Operator::Or => ("or", [Level::Or, Level::Or, Level::And]),
            Operator::And => ("and", [Level::And, Level::And, Level::Comparison]),
            Operator::Add => ("+", [Level::Sum, Level::Sum, Level::Product]),
            Operator::Subtract => ("-", [Level::Sum, Level::Sum, Level::Product]),
            Operator::Multiply => ("*", [Level::Product, Level::Product, Level::Sign]),
            Operator::Divide => ("/", [Level::Product, Level::Product, Level::Sign]),
            Operator::Equal => ("==", [Level::Comparison, Level::Sum, Level::Sum]),
            Operator::Less => ("<", [Level::Comparison, Level::Sum, Level::Sum]),
            Operator::AtMost => ("<=", [Level::Comparison, Level::Sum, Level::Sum]),
            Operator::Greater => (">", [Level::Comparison, Level::Sum, Level::Sum]),
            Operator::AtLeast => (">=", [Level::Comparison, Level::Sum, Level::Sum]),
        };
        let parts = [self.expression(left, levels[1]), self.expression(right, levels[2])];
        let text =
            match self.templates.get(sign).filter(|_| {
                operator != Operator::Divide || !matches!(right, Expr::Number(_) | Expr::Call(..))
            }) {
                Some(_) => self.fill(sign, &[&parts[0], &parts[1]]),
                None => format!("{} {sign} {}", parts[0], parts[1]),
            };
        (text, levels[0])
    }

    /// With a blank for each field that it has no value for.
    pub(super) fn record(
        &mut self,
        record: Var,
        values: &Fields,
        is_ready: &dyn Fn(&Expr) -> bool,
    ) -> String {
        let module = self.module;
        let field = |(field, slot): &(Field, Slot)| {
            let value = match values.iter().find(|it| it.0 == *field) {
                Some((_, value)) => is_ready(value).then(|| self.expression(value, Level::Any))?,
                None => slot.is_optional.then(|| self.typed("blank", &[*slot]))?,
            };
            let name = self.field_name(record, field);
            Some(self.fill("field", &[&name, &value]))
        };
        let fields =
            joined(module.types.record(record).iter().flat_map(|it| &it.fields).filter_map(field), ", ");
        let class = self.type_name(record);
        self.fill("record", &[&class, &fields])
    }
}
