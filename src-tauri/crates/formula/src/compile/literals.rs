//! Text in quotes that stands for a label or a row's key, as in `slot == "weapon"`, so that it follows a rename.

use super::{Compiler, Manner, Warning};
use crate::syntax::{Expression, Form, Name};
use crate::{Scope, Shape, name};

/// Warnings are limited because each searches the whole table for the nearest key.
const MOST_WARNINGS: usize = 20;

impl Compiler<'_> {
    /// As `expect`, for what a value of this shape is compared with.
    pub(super) fn expect_equal(&mut self, expression: &Expression, shape: Shape) {
        let before = self.warnings.len();
        self.expect(expression, if let Shape::Key(table) = shape { Shape::Row(table) } else { shape });
        let new = self.warnings.iter().skip(before);
        self.unmatched.extend(new.cloned());
    }

    /// Only the engine that gives a parameter knows whether it is a row.
    pub(super) fn note_loose_text(&mut self, (value, shape): (&Expression, Shape), other: &Expression) {
        let (Shape::Unknown, Form::Text(text)) = (shape, &other.form) else { return };
        let is_parameter = |it: &Name| self.context.parameters.iter().any(|own| name::same(own, &it.text));
        let path = match &value.form {
            Form::Name(it) if is_parameter(it) => it.text.to_string(),
            Form::Member(owner, member) => match &owner.form {
                Form::Name(it) if is_parameter(it) => format!("{}.{}", it.text, member.text),
                _ => return,
            },
            _ => return,
        };
        self.loose_texts.push((name::fold(&path).into(), Name { text: text.clone(), span: other.span }));
    }

    /// Records the texts that an expression may come to, where a value of this shape is expected.
    pub(super) fn expect(&mut self, expression: &Expression, shape: Shape) {
        let (scope, what) = match shape {
            Shape::Label(column) => (Scope::Labels(column), "label"),
            Shape::Row(table) => (Scope::Rows(table), "row"),
            _ => return,
        };
        let branches = match &expression.form {
            Form::Text(text) if !text.is_empty() => {
                return self.literal(scope, what, &Name { text: text.clone(), span: expression.span });
            }
            Form::Brackets(inner) => return self.expect(inner, shape),
            Form::List(items) => return items.iter().for_each(|item| self.expect(item, shape)),
            Form::If(arguments) => arguments,
            Form::Call(function, arguments) if name::same(&function.text, "ifs") => arguments,
            _ => return,
        };
        branches
            .iter()
            .skip(1)
            .step_by(2)
            .chain(branches.last().filter(|_| branches.len() % 2 == 1))
            .for_each(|branch| self.expect(branch, shape));
    }

    fn literal(&mut self, scope: Scope, what: &str, text: &Name) {
        let names = self.names;
        let is_known = |_: &dyn crate::Names, text: &str| match scope {
            Scope::Rows(table) => names.row(table, text).map(drop),
            _ => names.offers(scope).iter().any(|offer| offer.name == text).then_some(()),
        };
        if self.find(scope, text, Manner::Key, is_known).is_none() && self.warnings.len() < MOST_WARNINGS {
            let nearest = name::nearest(&text.text, names.offers(scope).into_iter().map(|offer| offer.name));
            self.warnings.push(Warning {
                span: text.span,
                message: format!(
                    "There is no {what} {}, so nothing equals it.",
                    name::quote_text(&text.text)
                ),
                replacement: nearest.as_deref().map(name::quote_text),
            });
        }
    }
}
