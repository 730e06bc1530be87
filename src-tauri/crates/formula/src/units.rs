//! What a formula's text tells of the kind of number that it gives.

use std::ops::Range;

use crate::parser::parse;
use crate::syntax::{Body, Expression, Form, Operator};
use crate::{Span, name};

/// Functions whose result is in the unit of their first argument.
const KEEP_THE_UNIT: [&str; 10] =
    ["default", "min", "max", "sum", "mean", "median", "abs", "round", "floor", "ceil"];

/// The names whose unit the result has, or each of its items has: `end` and `start` in
/// `[p.end - p.start for p in runs]`. Empty if that cannot be told, as after a division.
pub fn unit_sources(text: &str) -> Vec<Span> {
    let Ok(parsed) = parse(text) else { return Vec::new() };
    let Body { steps, result } = &parsed.body;
    let mut known: Vec<(&str, Option<Vec<Span>>)> = Vec::new();
    for (step, expression) in steps {
        known.push((&step.text, sources(expression, &known)));
    }
    match result {
        Some(result) => sources(result, &known),
        None => known.pop().and_then(|(_, last)| last),
    }
    .unwrap_or_default()
}

fn sources(expression: &Expression, steps: &[(&str, Option<Vec<Span>>)]) -> Option<Vec<Span>> {
    let of_all = |parts: &mut dyn Iterator<Item = &Expression>| {
        let mut spans = parts.map(|part| sources(part, steps)).collect::<Option<Vec<_>>>()?.concat();
        spans.sort_by_key(|span| span.range().start);
        spans.dedup();
        Some(spans)
    };
    match &expression.form {
        Form::Number(_) => Some(Vec::new()),
        Form::Name(own) => match steps.iter().rfind(|(step, _)| name::same(step, &own.text)) {
            Some((_, spans)) => spans.clone(),
            None => Some(vec![own.span]),
        },
        Form::Member(_, member) | Form::Method(_, member, _) => Some(vec![member.span]),
        Form::Index(_, key) if matches!(key.form, Form::Text(_)) => Some(vec![key.span]),
        Form::Brackets(inner) | Form::Negate(inner) | Form::Each(inner, _) => sources(inner, steps),
        Form::List(items) => of_all(&mut items.iter()),
        Form::Chain(first, rest)
            if rest.iter().all(|it| matches!(it.0, Operator::Add | Operator::Subtract)) =>
        {
            of_all(&mut [&**first].into_iter().chain(rest.iter().map(|it| &it.1)))
        }
        // Conditions and their values take turns, and the last is the value otherwise.
        Form::If(parts) => of_all(&mut parts.chunks(2).filter_map(<[_]>::last)),
        Form::Call(function, arguments) if KEEP_THE_UNIT.iter().any(|it| name::same(it, &function.text)) => {
            sources(arguments.first()?, steps)
        }
        _ => None,
    }
}

/// The `journey.hours_to(50, 90%)` of a formula that is just that, perhaps times a number. Ranges are of its text.
pub struct MemberCall {
    pub whole: Range<usize>,
    pub owner: Range<usize>,
    pub name: Span,
    pub arguments: Vec<Range<usize>>,
}

pub fn member_call(text: &str) -> Option<MemberCall> {
    let body = parse(text).ok().filter(|parsed| parsed.body.steps.is_empty())?.body;
    let mut expression = body.result.as_ref()?;
    let is_scaling = |(operator, by): &(Operator, Expression)| {
        matches!((operator, &by.form), (Operator::Multiply | Operator::Divide, Form::Number(_)))
    };
    let (owner, member, arguments) = loop {
        expression = match &expression.form {
            Form::Brackets(inner) => inner,
            Form::Chain(first, rest) if rest.iter().all(is_scaling) => first,
            Form::Member(owner, member) => break (owner, member, &[][..]),
            Form::Method(owner, member, arguments) => break (owner, member, &arguments[..]),
            _ => return None,
        };
    };
    Some(MemberCall {
        whole: expression.span.range(),
        owner: owner.span.range(),
        name: member.span,
        arguments: arguments.iter().map(|it| it.span.range()).collect(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sums_and_choices_keep_a_unit_and_products_do_not() {
        let names = |text| unit_sources(text).into_iter().map(|it| it.of(text)).collect::<Vec<_>>().join(" ");
        assert_eq!(names("[p.end - p.start for p in runs if p.level == 3]"), "end start");
        assert_eq!(names("all = [if(p.won, p.time, 0) for p in runs]\nall"), "time");
        assert_eq!(names("max(trip.of(casual).hours_to(n) for n in 1..3) + 1"), "hours_to");
        assert_eq!(names("[p.time / 3600 for p in runs]"), "");
    }
}
