//! Tokens to syntax.
//!
//! ```text
//! formula    = "="? (name "=" or NEWLINE)* or?
//! or         = and ("or" and)*
//! and        = not ("and" not)*
//! not        = "not" not | comparison
//! comparison = range (("==" | "=" | "!=" | "<" | "<=" | ">" | ">=") range)?
//! range      = sum (".." sum)?
//! sum        = product (("+" | "-") product)*
//! product    = sign (("*" | "/") sign)*
//! sign       = ("-" | "+") sign | power
//! power      = postfix ("^" sign)?
//! postfix    = atom ("." name arguments? | "[" or "]")*
//! atom       = number "%"? | text | "true" | "false" | "this" | "project" | name arguments?
//!            | ("if" | "and" | "or") arguments | "(" item ")" | "[" items "]"
//! arguments  = "(" items ")"
//! item       = or ("for" name "in" or ("if" or)?)*
//! ```

use crate::error::Fault;
use crate::lexer::{Keyword, Kind, Token, tokenize};
use crate::lines::{join_lines, starts_step};
use crate::syntax::{Body, Comparison, Expression, Form, Loop, Name, Operator};
use crate::{Error, Span, Warning, limits, name, parse_decimal, wording};

const DECIMAL_COMMA: Fault =
    Fault::Misuse("Numbers in a formula take a decimal point, and no separators: 1500.25.");

type Parse<T = Expression> = Result<T, Error>;

pub(crate) struct Parsed {
    pub body: Body,
    pub warnings: Vec<Warning>,
}

pub(crate) fn parse(text: &str) -> Parse<Parsed> {
    parse_with_result_at(text, None)
}

/// The line that begins with the token at `result` is no step, even if it reads `name = …`.
pub(crate) fn parse_with_result_at(text: &str, result: Option<Span>) -> Parse<Parsed> {
    if text.len() > limits::TEXT_BYTES {
        return Err(Fault::TooLong.at(Span::default()));
    }
    let tokens = join_lines(tokenize(text));
    if let Some(error) = first_invalid(&tokens) {
        return Err(error);
    }
    let end = tokens.last().map_or(0, |token| token.span.range().end);
    let end = Token { kind: Kind::End, span: Span::new(end, end) };
    let mut parser = Parser { text, tokens, end, at: 0, depth: 0, deepest: 0, warnings: Vec::new() };
    Ok(Parsed { body: parser.body(result)?, warnings: parser.warnings })
}

/// Cell addresses stop a pasted `SUMIF(A1:A9, …)` before its name is looked up, yet the name is the better hint.
fn first_invalid(tokens: &[Token]) -> Option<Error> {
    let (at, fault) = tokens.iter().enumerate().find_map(|(at, token)| match &token.kind {
        Kind::Invalid(fault) => Some((at, fault)),
        _ => None,
    })?;
    let is_address = matches!(fault, Fault::Character(':' | '$' | '!'));
    let hint = tokens[..at].windows(2).filter(|_| is_address).find_map(|pair| match pair {
        [Token { kind: Kind::Name(name), span }, Token { kind: Kind::Open('('), .. }] => {
            let instead = wording::instead_of(&name::fold(name))?;
            Some(Fault::OtherFunction { name: name.clone(), instead }.at(*span))
        }
        _ => None,
    });
    hint.or_else(|| Some(fault.clone().at(tokens[at].span)))
}

struct Parser<'a> {
    text: &'a str,
    tokens: Vec<Token>,
    end: Token,
    at: usize,
    depth: usize,
    /// The depth of the deepest part of the expression in hand.
    deepest: usize,
    warnings: Vec<Warning>,
}

impl Parser<'_> {
    fn peek(&self) -> &Token {
        self.tokens.get(self.at).unwrap_or(&self.end)
    }

    fn eat(&mut self, kind: &Kind) -> bool {
        let found = self.peek().kind == *kind;
        self.at += usize::from(found);
        found
    }

    /// From `start` to the last token taken.
    fn since(&self, start: Span) -> Span {
        start.to(self
            .at
            .checked_sub(1)
            .and_then(|last| self.tokens.get(last))
            .map_or(start, |token| token.span))
    }

    fn finish(&self, form: Form, start: Span) -> Expression {
        Expression { form, span: self.since(start) }
    }

    fn expected(&self, wanted: &'static str) -> Error {
        let Token { kind, span } = self.peek();
        let found = (!matches!(kind, Kind::End | Kind::Newline)).then(|| span.of(self.text).into());
        Fault::Expected { wanted, found }.at(*span)
    }

    /// The error for a token that follows a whole expression.
    fn stray(&self, wanted: &'static str) -> Error {
        let Token { kind, span } = self.peek();
        match kind {
            Kind::Percent => Fault::Remainder.at(*span),
            Kind::Name(_)
                if span.of(self.text).strip_prefix('d').is_some_and(|it| it.parse::<u32>().is_ok()) =>
            {
                Fault::BareDice.at(*span)
            }
            Kind::Number | Kind::Name(_) | Kind::Text(_) | Kind::Open(_) => Fault::MissingOperator.at(*span),
            _ => self.expected(wanted),
        }
    }

    fn reach(&mut self, depth: usize) -> Parse<()> {
        self.deepest = self.deepest.max(depth);
        if depth > limits::NESTING { Err(Fault::TooDeep.at(self.peek().span)) } else { Ok(()) }
    }

    /// For an expression that grows around what is parsed already, which each `.name` or `for` pushes down.
    fn measured(&mut self, parse: impl FnOnce(&mut Self) -> Parse) -> Parse {
        let outer = std::mem::replace(&mut self.deepest, self.depth);
        let parsed = parse(self);
        self.deepest = self.deepest.max(outer);
        parsed
    }

    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parse<T>) -> Parse<T> {
        self.depth += 1;
        self.reach(self.depth)?;
        let parsed = stacker::maybe_grow(128 << 10, 2 << 20, || parse(self));
        self.depth -= 1;
        parsed
    }

    fn body(&mut self, result: Option<Span>) -> Parse<Body> {
        let mut steps = Vec::new();
        let result = if self.eat(&Kind::Equals) { Some(self.peek().span) } else { result };
        while self.peek().kind != Kind::End {
            if result != Some(self.peek().span) && starts_step(&self.tokens[self.at..]) {
                let name = self.name()?;
                self.at += 1;
                steps.push((name, self.or()?));
                self.end_line()?;
                continue;
            }
            let result = self.or()?;
            self.end_line()?;
            if self.peek().kind != Kind::End {
                return Err(Fault::ResultNotLast.at(result.span));
            }
            return Ok(Body { steps, result: Some(result) });
        }
        if steps.is_empty() { Err(Fault::Empty.at(self.end.span)) } else { Ok(Body { steps, result: None }) }
    }

    fn end_line(&mut self) -> Parse<()> {
        let after_number = self.at > 0 && self.tokens[self.at - 1].kind == Kind::Number;
        match self.peek() {
            Token { kind: Kind::End, .. } => Ok(()),
            Token { kind: Kind::Comma, span } if after_number => Err(DECIMAL_COMMA.at(*span)),
            _ => self.eat(&Kind::Newline).then_some(()).ok_or_else(|| self.stray("an operator")),
        }
    }

    fn name(&mut self) -> Parse<Name> {
        let Token { kind: Kind::Name(text), span } = self.peek().clone() else {
            return Err(self.expected("a name"));
        };
        self.at += 1;
        Ok(Name { text, span })
    }

    fn or(&mut self) -> Parse {
        self.joined(Keyword::Or, Self::and, Form::Or)
    }

    fn and(&mut self) -> Parse {
        self.joined(Keyword::And, Self::not, Form::And)
    }

    fn joined(
        &mut self,
        by: Keyword,
        operand: fn(&mut Self) -> Parse,
        form: fn(Vec<Expression>) -> Form,
    ) -> Parse {
        let first = operand(self)?;
        if self.peek().kind != Kind::Keyword(by) {
            return Ok(first);
        }
        let start = first.span;
        let mut operands = vec![first];
        while self.eat(&Kind::Keyword(by)) {
            operands.push(operand(self)?);
        }
        Ok(self.finish(form(operands), start))
    }

    fn not(&mut self) -> Parse {
        let start = self.peek().span;
        if !self.eat(&Kind::Keyword(Keyword::Not)) {
            return self.comparison();
        }
        let operand = self.nested(Self::not)?;
        Ok(self.finish(Form::Not(operand.into()), start))
    }

    fn comparator(&self) -> Option<Comparison> {
        match self.peek().kind {
            Kind::Comparison(comparison) => Some(comparison),
            Kind::Equals => Some(Comparison::Equal),
            _ => None,
        }
    }

    fn comparison(&mut self) -> Parse {
        let left = self.range()?;
        let Some(comparison) = self.comparator() else { return Ok(left) };
        self.at += 1;
        let (start, right) = (left.span, self.range()?);
        if self.comparator().is_some() {
            return Err(Fault::ChainedComparison.at(self.peek().span));
        }
        Ok(self.finish(Form::Compare(comparison, left.into(), right.into()), start))
    }

    fn range(&mut self) -> Parse {
        let first = self.sum()?;
        if !self.eat(&Kind::Range) {
            return Ok(first);
        }
        let (start, last) = (first.span, self.sum()?);
        Ok(self.finish(Form::Range(first.into(), last.into()), start))
    }

    fn sum(&mut self) -> Parse {
        self.chain([Operator::Add, Operator::Subtract], Self::product)
    }

    fn product(&mut self) -> Parse {
        self.chain([Operator::Multiply, Operator::Divide], Self::sign)
    }

    fn chain(&mut self, operators: [Operator; 2], operand: fn(&mut Self) -> Parse) -> Parse {
        let first = operand(self)?;
        let mut rest = Vec::new();
        while let Some(operator) = operators.into_iter().find(|operator| self.eat(&Kind::Operator(*operator)))
        {
            rest.push((operator, operand(self)?));
        }
        let start = first.span;
        Ok(if rest.is_empty() { first } else { self.finish(Form::Chain(first.into(), rest), start) })
    }

    fn sign(&mut self) -> Parse {
        let start = self.peek().span;
        if self.eat(&Kind::Operator(Operator::Add)) {
            return self.nested(Self::sign);
        }
        if !self.eat(&Kind::Operator(Operator::Subtract)) {
            return self.power();
        }
        let operand = self.nested(Self::sign)?;
        if matches!(operand.form, Form::Chain(..)) {
            let power = operand.span.of(self.text);
            self.warnings.push(Warning {
                span: self.since(start),
                message: format!(
                    "The power is taken before the sign, unlike in spreadsheets. Write -({power}) to say so."
                ),
                replacement: Some(format!("-({power})")),
            });
        }
        Ok(match operand.form {
            Form::Number(number) => self.finish(Form::Number(0.0 - number), start),
            _ => self.finish(Form::Negate(operand.into()), start),
        })
    }

    fn power(&mut self) -> Parse {
        let base = self.measured(Self::postfix)?;
        if !self.eat(&Kind::Operator(Operator::Power)) {
            return Ok(base);
        }
        let (start, exponent) = (base.span, self.nested(Self::sign)?);
        Ok(self.finish(Form::Chain(base.into(), vec![(Operator::Power, exponent)]), start))
    }

    fn postfix(&mut self) -> Parse {
        let mut owner = self.atom()?;
        loop {
            let (start, deepest) = (owner.span, self.deepest);
            let form = if self.eat(&Kind::Dot) {
                let name = self.name()?;
                match self.peek().kind {
                    Kind::Open('(') => Form::Method(owner.into(), name, self.items(')')?),
                    _ => Form::Member(owner.into(), name),
                }
            } else if self.peek().kind == Kind::Open('[') {
                Form::Index(owner.into(), self.single(']')?.into())
            } else {
                return Ok(owner);
            };
            owner = self.finish(form, start);
            self.reach(deepest + 1)?;
        }
    }

    fn atom(&mut self) -> Parse {
        let Token { kind, span } = self.peek().clone();
        let is_called = self.tokens.get(self.at + 1).is_some_and(|next| next.kind == Kind::Open('('));
        let form = match kind {
            Kind::Open('(') => Form::Brackets(self.single(')')?.into()),
            Kind::Open(_) => match <[Expression; 1]>::try_from(self.items(']')?) {
                Ok([Expression { form: each @ Form::Each(..), .. }]) => each,
                Ok(one) => Form::List(one.into()),
                Err(items) => Form::List(items),
            },
            Kind::Number => self.number()?,
            Kind::Name(_) if is_called => Form::Call(self.name()?, self.items(')')?),
            Kind::Name(_) => Form::Name(self.name()?),
            Kind::Keyword(Keyword::If) if is_called => Form::If(self.keyword_arguments()?),
            Kind::Keyword(Keyword::And) if is_called => Form::And(self.keyword_arguments()?),
            Kind::Keyword(Keyword::Or) if is_called => Form::Or(self.keyword_arguments()?),
            Kind::Text(text) => self.single_token(Form::Text(text)),
            Kind::Keyword(Keyword::True) => self.single_token(Form::Boolean(true)),
            Kind::Keyword(Keyword::False) => self.single_token(Form::Boolean(false)),
            Kind::Keyword(Keyword::This) => self.single_token(Form::This),
            Kind::Keyword(Keyword::Project) => self.single_token(Form::Project),
            _ => return Err(self.expected("a value")),
        };
        Ok(self.finish(form, span))
    }

    fn single_token(&mut self, form: Form) -> Form {
        self.at += 1;
        form
    }

    fn keyword_arguments(&mut self) -> Parse<Vec<Expression>> {
        self.at += 1;
        self.items(')')
    }

    fn number(&mut self) -> Parse<Form> {
        let digits = self.peek().span;
        self.at += 1;
        let sign = self.peek().span;
        let is_percent = self.eat(&Kind::Percent);
        if is_percent && matches!(self.peek().kind, Kind::Number | Kind::Name(_) | Kind::Open('(')) {
            return Err(Fault::Remainder.at(sign));
        }
        let number = parse_decimal(digits.of(self.text), if is_percent { -2 } else { 0 });
        number.map(Form::Number).ok_or_else(|| Fault::Overflow.at(digits))
    }

    fn single(&mut self, closer: char) -> Parse {
        let opener = self.peek().span;
        self.at += 1;
        let item = self.item()?;
        self.close(opener, closer, "an operator or a closing bracket")?;
        Ok(item)
    }

    fn items(&mut self, closer: char) -> Parse<Vec<Expression>> {
        let opener = self.peek().span;
        self.at += 1;
        let (mut items, mut has_semicolon, mut decimal_comma) = (Vec::new(), false, None);
        while !matches!(self.peek().kind, Kind::Close(_) | Kind::Newline | Kind::End) {
            items.push(self.item()?);
            let separator = self.peek().span;
            if !self.eat(&Kind::Comma) {
                break;
            }
            has_semicolon |= separator.of(self.text) == ";";
            decimal_comma = decimal_comma.or(self.is_decimal_comma(separator).then_some(separator));
        }
        // `max(1,5; 2)` has two arguments where it was written, and must not quietly have three here.
        if let Some(comma) = decimal_comma.filter(|_| has_semicolon) {
            return Err(DECIMAL_COMMA.at(comma));
        }
        self.close(opener, closer, "a comma or a closing bracket")?;
        Ok(items)
    }

    fn is_decimal_comma(&self, separator: Span) -> bool {
        let at = separator.range().start;
        matches!(self.text.as_bytes().get(at - 1..at + 2), Some([b'0'..=b'9', b',', b'0'..=b'9']))
    }

    fn close(&mut self, opener: Span, closer: char, wanted: &'static str) -> Parse<()> {
        if self.eat(&Kind::Close(closer)) {
            return Ok(());
        }
        Err(match self.peek().kind {
            Kind::Newline => Fault::StepInBrackets(closer).at(opener),
            Kind::End | Kind::Close(_) => Fault::Unclosed(closer).at(opener),
            _ => self.stray(wanted),
        })
    }

    fn item(&mut self) -> Parse {
        self.nested(|this| this.measured(Self::comprehension))
    }

    fn comprehension(&mut self) -> Parse {
        let item = self.or()?;
        let mut loops = Vec::new();
        while self.eat(&Kind::Keyword(Keyword::For)) {
            if !loops.is_empty() {
                self.reach(self.deepest + 1)?;
            }
            let name = self.name()?;
            if !self.eat(&Kind::Keyword(Keyword::In)) {
                return Err(self.expected("the word in"));
            }
            let source = self.or()?;
            let filter = self.eat(&Kind::Keyword(Keyword::If)).then(|| self.or()).transpose()?;
            loops.push(Loop { name, source, filter });
        }
        let start = item.span;
        Ok(if loops.is_empty() { item } else { self.finish(Form::Each(item.into(), loops), start) })
    }
}
