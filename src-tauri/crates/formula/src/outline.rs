//! A formula's lines as text, for the forms that write one step and leave the others as they were typed.

use arcstr::ArcStr;

use crate::span::splice;
use crate::syntax::{Expression, Form, Operator};
use crate::{Error, Span, name};

pub struct Outline<'a> {
    text: &'a str,
    lines: Vec<Line>,
}

pub struct Line {
    /// `None` for a last line that is no step.
    pub step: Option<ArcStr>,
    start: usize,
    expression: Expression,
}

/// The seconds that a column of times may be multiplied by.
const TIME_UNITS: [f64; 5] = [0.001, 60.0, 3600.0, 86_400.0, 604_800.0];

/// The name that a formula begins with, as `hp` in `hp + 5 * level`.
#[derive(Clone, Debug, PartialEq)]
pub struct Base {
    pub name: ArcStr,
    /// It is written `this.hp`.
    pub is_qualified: bool,
    /// It is divided by a number, turned into seconds, averaged as dice, looped over, or translated word by word.
    pub is_converted: bool,
    /// What it is divided by, or 1.
    pub divisor: f64,
}

/// How a further operand joins a formula.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Joint {
    Plus,
    Times,
    And,
    Or,
}

fn is_sum(form: &Form) -> bool {
    matches!(form, Form::Chain(_, rest) if matches!(rest.first(), Some((Operator::Add | Operator::Subtract, _))))
}

fn base_of(expression: &Expression) -> Option<Base> {
    let converted = |inner| Some(Base { is_converted: true, ..base_of(inner)? });
    let base = |name: &ArcStr, is_qualified| {
        Some(Base { name: name.clone(), is_qualified, is_converted: false, divisor: 1.0 })
    };
    match &expression.form {
        Form::Name(name) => base(&name.text, false),
        Form::Member(owner, name) if matches!(owner.form, Form::This) => base(&name.text, true),
        Form::Member(owner, name) if name::same(&name.text, "mean") => converted(owner),
        Form::Call(function, arguments) if name::same(&function.text, "default") => {
            base_of(arguments.first()?)
        }
        Form::List(items) if items.len() == 1 => base_of(&items[0]).filter(|it| it.is_converted),
        Form::Call(function, arguments) if name::same(&function.text, "ifs") => converted(arguments.last()?),
        Form::Each(_, loops) => converted(&loops.first()?.source),
        Form::Chain(first, rest) => match *rest.as_slice() {
            [(Operator::Divide, Expression { form: Form::Number(divisor), .. })] => {
                Some(Base { divisor, ..converted(first)? })
            }
            [(Operator::Multiply, Expression { form: Form::Number(seconds), .. })]
                if TIME_UNITS.contains(&seconds) =>
            {
                Some(Base { divisor: seconds.recip(), ..converted(first)? })
            }
            _ => None,
        },
        _ => None,
    }
}

impl Line {
    /// All of it, unless it is a sum.
    fn first_term(&self) -> &Expression {
        match &self.expression.form {
            form @ Form::Chain(first, _) if is_sum(form) => first,
            _ => &self.expression,
        }
    }

    pub fn base(&self) -> Option<Base> {
        base_of(self.first_term())
    }

    /// What stands inside any `default(…)` around its first term.
    fn core(&self) -> &Expression {
        let mut inner = self.first_term();
        while let Form::Call(function, arguments) = &inner.form
            && let Some(first) = arguments.first().filter(|_| name::same(&function.text, "default"))
        {
            inner = first;
        }
        inner
    }

    /// Each word with its translation, of `ifs(aim == "all", "all_enemies", aim)`.
    pub fn translations(&self) -> Vec<(&str, &str)> {
        let Form::Call(_, arguments) = &self.core().form else { return Vec::new() };
        let pairs =
            arguments.as_chunks::<2>().0.iter().filter_map(|[test, then]| match (&test.form, &then.form) {
                (Form::Compare(_, _, word), Form::Text(then)) => {
                    if let Form::Text(word) = &word.form {
                        Some((word.as_str(), then.as_str()))
                    } else {
                        None
                    }
                }
                _ => None,
            });
        pairs.collect()
    }

    /// The name that it calls, if it is one call and no more.
    pub fn callee(&self) -> Option<&str> {
        if let Form::Call(name, _) = &self.expression.form { Some(&name.text) } else { None }
    }
}

impl<'a> Outline<'a> {
    pub fn of(text: &'a str) -> Result<Self, Error> {
        let is_empty = crate::highlight(text).iter().all(|it| it.1 == crate::TokenClass::Comment);
        if is_empty {
            return Ok(Self { text, lines: Vec::new() });
        }
        let body = crate::parser::parse(text)?.body;
        let steps = body.steps.into_iter();
        let steps = steps.map(|(name, expression)| Line {
            start: name.span.range().start,
            step: Some(name.text),
            expression,
        });
        let result = body.result.map(|it| Line { step: None, start: it.span.range().start, expression: it });
        Ok(Self { text, lines: steps.chain(result).collect() })
    }

    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    pub fn step(&self, wanted: &str) -> Option<&Line> {
        self.lines.iter().find(|it| it.step.as_ref().is_some_and(|step| name::same(step, wanted)))
    }

    pub fn formula(&self, line: &Line) -> &'a str {
        line.expression.span.of(self.text)
    }

    pub fn first_term(&self, line: &Line) -> &'a str {
        line.first_term().span.of(self.text)
    }

    pub fn with_first_term(&self, line: &Line, term: &str) -> String {
        splice(self.text, vec![(line.first_term().span, term.to_owned())])
    }

    /// With a column, as it is to be read, and the translations of its words.
    pub fn with_translations(&self, line: &Line, column: &str, words: &[(&str, &str)]) -> String {
        let case = |(word, then): &(&str, &str)| {
            format!("{column} == {}, {}, ", name::quote_text(word), name::quote_text(then))
        };
        self.with_core(line, &format!("ifs({}{column})", words.iter().map(case).collect::<String>()))
    }

    /// With another formula inside any `default(…)` around a line's first term.
    pub fn with_core(&self, line: &Line, formula: &str) -> String {
        splice(self.text, vec![(line.core().span, formula.to_owned())])
    }

    pub fn with_formula(&self, line: &Line, formula: &str) -> String {
        splice(self.text, vec![(line.expression.span, formula.to_owned())])
    }

    pub fn joined(&self, line: &Line, joint: Joint, operand: &str) -> String {
        let form = &line.expression.form;
        let (sign, needs_brackets) = match joint {
            Joint::Plus => ("+", false),
            Joint::Times => ("*", is_sum(form)),
            Joint::Or => ("or", false),
            Joint::And => ("and", matches!(form, Form::Or(_))),
        };
        let old = self.formula(line);
        let old = if needs_brackets { format!("({old})") } else { old.to_owned() };
        self.with_formula(line, &format!("{old} {sign} {operand}"))
    }

    /// With a new step above a line; or else as the last step.
    pub fn with_step(&self, above: Option<&Line>, step: &str, formula: &str) -> String {
        let new = format!("{} = {formula}", name::quote(step));
        match above.or(self.lines.last().filter(|it| it.step.is_none())) {
            Some(Line { start, .. }) => format!("{}{new}\n{}", self.before(*start), &self.text[*start..]),
            None => format!("{}\n{new}", self.text.trim_end()).trim_start().to_owned(),
        }
    }

    /// With a last line that is no step made into one.
    pub fn with_result_named(&self, step: &str) -> String {
        match self.lines.last().filter(|it| it.step.is_none()) {
            Some(Line { start, .. }) => {
                format!("{}{} = {}", self.before(*start), name::quote(step), &self.text[*start..])
            }
            None => self.text.to_owned(),
        }
    }

    pub fn without(&self, line: &Line) -> String {
        let end = line.expression.span.range().end;
        let end = end + usize::from(self.text[end..].starts_with('\n'));
        splice(self.text, vec![(Span::new(line.start, end), String::new())]).trim_end().to_owned()
    }

    /// Without a spreadsheet's leading `=`, after which no step can follow.
    fn before(&self, start: usize) -> &'a str {
        let before = &self.text[..start];
        if before.trim() == "=" { "" } else { before }
    }
}
