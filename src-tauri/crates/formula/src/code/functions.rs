//! The bodies of functions: a formula's steps with their comments, and a curve's look-up.

use std::collections::VecDeque;

use super::translator::{Body, Formula, Key, Outcome, Scope, Translator, Typed, refuse};
use super::types::{NUMBER, Record};
use super::{Expr, Field, Function, Levels, Local, Operator, Statement, Symbol, Type};
use crate::{Handle, Span, TokenClass, highlight};

/// Lua has room for 200 variables in a function.
const MOST_STEPS: usize = 150;

impl<'a> Translator<'a> {
    pub fn add_function(&mut self, symbol: usize, formula: &Formula<'a>) -> Outcome<()> {
        let (program, Symbol { name, is_private }) = (formula.program, self.module.symbols[symbol].clone());
        if program.steps.len() + formula.parameters.len() > MOST_STEPS {
            return refuse(format!("A function in code can have {MOST_STEPS} steps. Move some into a rule."));
        }
        let names: Vec<String> =
            formula.table.map(|_| "row".to_owned()).into_iter().chain(formula.parameters.clone()).collect();
        let (mut comments, mut body) = (Comments::of(&program.text), Vec::new());
        let scope = Scope::of(&program.text, self.known[symbol].slot.var, is_private, program.locals);
        let (parameters, result) = self.within(scope, &names, |this, mut arguments| {
            if let Some(table) = formula.table {
                let row = this.row_type(table);
                this.types.unify(arguments[0].slot.var, row)?;
            }
            // An engine reads each step that nothing else does, so a game needs them all.
            let last = program.steps.len().saturating_sub(1);
            let has_several = program.unread_steps().count() > 1 || formula.main.is_some_and(|it| it != last);
            if !formula.gives_steps && program.ends_in_step && has_several {
                comments.rest.clear();
                let steps =
                    this.formula(format!("{name}_steps"), Formula { gives_steps: true, ..formula.clone() });
                let (steps, main) =
                    (this.call(steps, arguments)?, &program.steps[formula.main.unwrap_or(last)]);
                return this.member(steps, &Field::Named(main.name.clone()), &format!("{name} steps"));
            }
            this.scope.row = formula.table.map(|_| arguments.remove(0));
            this.scope.locals.extend(arguments.into_iter().enumerate());
            for step in &program.steps {
                let value = this.node(&step.node)?;
                let local = Local { id: step.local, name: step.name.to_string(), slot: value.slot };
                this.scope.locals.insert(step.local, Typed { input: value.input, ..Typed::of(&local) });
                body.push(Statement {
                    comments: comments.up_to(step.node.span),
                    step: Some(local),
                    value: value.expr,
                });
            }
            if formula.gives_steps { Ok(this.steps_of(&name, &body)) } else { this.node(&program.result) }
        })?;
        body.push(Statement {
            comments: comments.rest.into_iter().map(|it| it.1).collect(),
            step: None,
            value: result,
        });
        let result = self.types.signature(self.known[symbol].slot.var, names.len())?.result;
        self.module.functions.push(Function { symbol, note: formula.note.clone(), parameters, result, body });
        Ok(())
    }

    fn steps_of(&mut self, name: &str, body: &[Statement]) -> Typed {
        let steps = body
            .iter()
            .filter_map(|it| it.step.as_ref())
            .map(|it| (Field::Named(it.name.as_str().into()), it));
        let fields = steps.clone().map(|(field, it)| (field, it.slot)).collect();
        let record =
            self.types.add(Type::Record(Record { name: name.to_owned(), fields, ..Record::default() }));
        Typed::new(
            Expr::Record(record, steps.map(|(field, it)| (field, Expr::Local(it.clone()))).collect()),
            record,
        )
    }

    pub fn add_curve(&mut self, symbol: usize, function: Handle, levels: &Levels) -> Outcome<()> {
        let list = self.types.list_of(NUMBER);
        let values =
            self.reach(Key::Levels(function), |_| (format!("{}_values", levels.name), list, Body::Data));
        self.add_constant(
            values,
            Expr::List(NUMBER, levels.values.iter().map(|it| Expr::Number(*it)).collect()),
        );
        self.count_cells(levels.values.len())?;
        let (values, before) = (Typed::new(Expr::Global(values), list), Typed::number(levels.first - 1.0));
        let name = if levels.is_inverse { "total" } else { "level" };
        let scope = Scope::of("", self.known[symbol].slot.var, false, 0);
        let (parameters, value) = self.within(scope, &[name.to_owned()], |this, given| {
            if levels.is_inverse {
                let reached = this.library("reached", [given, vec![values]].concat())?;
                let reached = this.library("max", vec![Typed::number(1.0), reached])?;
                return this.operation(Operator::Add, vec![reached, before]);
            }
            let place = match levels.first {
                1.0 => given,
                _ => vec![this.operation(Operator::Subtract, [given, vec![before]].concat())?],
            };
            this.library("at", [vec![values], place].concat())
        })?;
        let body = vec![Statement { comments: Vec::new(), step: None, value }];
        let note = format!(
            "For the levels {} to {}.",
            levels.first,
            levels.first + levels.values.len() as f64 - 1.0
        );
        self.module.functions.push(Function { symbol, note, parameters, result: NUMBER.into(), body });
        Ok(())
    }
}

struct Comments<'a> {
    text: &'a str,
    /// Each with its offset.
    rest: VecDeque<(usize, String)>,
}

impl<'a> Comments<'a> {
    fn of(text: &'a str) -> Self {
        let comments = highlight(text).into_iter().filter(|it| it.1 == TokenClass::Comment);
        let read = |span: Span| (span.range().start, span.of(text).trim_start_matches('#').trim().to_owned());
        Self { text, rest: comments.map(|it| read(it.0)).collect() }
    }

    /// Those before the end of the line on which a part ends.
    fn up_to(&mut self, part: Span) -> Vec<String> {
        let end = part.range().end;
        let end = end + self.text.get(end..).and_then(|it| it.find('\n')).unwrap_or(self.text.len());
        self.rest.drain(..self.rest.partition_point(|it| it.0 < end)).map(|it| it.1).collect()
    }
}
