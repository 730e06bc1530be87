//! Whether a last line `name = …` is a step or a comparison.

use super::{Compiler, Context};
use crate::parser::{Parsed, parse, parse_with_result_at};
use crate::syntax::{Body, Comparison, Expression, Form, Name};
use crate::{Names, Scope, Symbol, name};

/// What a formula is written to give.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Expects<'a> {
    /// Anything. `name = …` is always a step.
    #[default]
    Value,
    /// A number to judge. Only `name = 4` compares, since a number that is typed out needs no judging.
    Measure,
    /// True or false. `name = …` also compares if the name is known, unless it is the result's own.
    Condition { own_name: Option<&'a str> },
}

impl Expects<'_> {
    pub const CONDITION: Self = Self::Condition { own_name: None };
}

fn last_step(body: &Body) -> Option<&(Name, Expression)> {
    body.steps.last().filter(|_| body.result.is_none())
}

/// As in `4`, or `true and hp > 50`.
fn begins_with_literal(expression: &Expression) -> bool {
    match &expression.form {
        Form::And(operands) | Form::Or(operands) => operands.first().is_some_and(begins_with_literal),
        form => matches!(form, Form::Number(_) | Form::Text(_) | Form::Boolean(_)),
    }
}

impl Compiler<'_> {
    /// Whether a bare name stands for a column, a constant or a parameter.
    fn knows(&self, name: &str) -> bool {
        let Context { parameters, row_of, .. } = self.context;
        let is_column = |table| {
            let current = self.pinned(Scope::Columns(table), name);
            self.names.column(table, current.as_deref().unwrap_or(name)).is_some()
        };
        let symbol = self.names.symbol(self.pinned(Scope::Project, name).as_deref().unwrap_or(name));
        row_of.is_some_and(is_column)
            || matches!(symbol, Some(Symbol::Value(_)))
            || parameters.iter().any(|parameter| name::same(parameter, name))
    }

    fn compares(&self, body: &Body) -> bool {
        let Some((Name { text, .. }, right)) = last_step(body) else { return false };
        let is_earlier_step =
            || body.steps.iter().rev().skip(1).any(|(step, _)| name::same(&step.text, text));
        match self.context.expects {
            Expects::Value => false,
            Expects::Measure => begins_with_literal(right),
            Expects::Condition { own_name: Some(own) } if name::same(own, text) => false,
            // A misspelt `bos = true` must be an error, and not a step that always holds.
            Expects::Condition { .. } => begins_with_literal(right) || self.knows(text) || is_earlier_step(),
        }
    }

    pub(super) fn as_expected(&self, mut parsed: Parsed, text: &str) -> Parsed {
        let compares = self.compares(&parsed.body);
        let Some((name, right)) = parsed.body.steps.pop_if(|_| compares) else { return parsed };
        // Read again, `boss = true and hp > 50` is two conditions. `boss = hp > 50` can only be one.
        parse_with_result_at(text, Some(name.span)).unwrap_or_else(|_| {
            let (span, left) =
                (name.span.to(right.span), Expression { span: name.span, form: Form::Name(name) });
            let form = Form::Compare(Comparison::Equal, left.into(), right.into());
            parsed.body.result = Some(Expression { form, span });
            parsed
        })
    }
}

/// Spells a stored condition's last line out, if a deleted name would turn it from a comparison into a step, or a
/// new name would turn the step `ok = hp > 50` into a comparison.
///
/// `still_exists` is asked about a name as it is written, and gives `None` if the stored formula did not read it.
pub fn keep_last_line(
    text: &str,
    context: Context<'_>,
    names: &dyn Names,
    still_exists: impl Fn(&str) -> Option<bool>,
) -> Option<String> {
    let body = matches!(context.expects, Expects::Condition { .. }).then(|| parse(text).ok())??.body;
    let (left, right) = last_step(&body)?;
    let needs_brackets = parse_with_result_at(text, Some(left.span)).is_err();
    match (still_exists(&left.text), Compiler::new(context, names).compares(&body)) {
        (Some(false), false) => {
            let (head, line) = text.split_at(left.span.range().end);
            let (line, tail) = line.split_at(right.span.range().end - head.len());
            let value = line.split_once('=')?.1.trim_start();
            Some(if needs_brackets {
                format!("{head} == ({value}){tail}")
            } else {
                format!("{head} == {value}{tail}")
            })
        }
        (None, true) if needs_brackets => Some(format!("{}\n{}", text.trim_end(), left.span.of(text))),
        _ => None,
    }
}
