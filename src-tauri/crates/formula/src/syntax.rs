//! A formula as it was written, before its names mean anything.

use arcstr::ArcStr;

use crate::{Span, number_text};

#[derive(Debug)]
pub(crate) struct Body {
    pub steps: Vec<(Name, Expression)>,
    /// Without one, the last step is the result.
    pub result: Option<Expression>,
}

#[derive(Clone, Debug)]
pub(crate) struct Name {
    pub text: ArcStr,
    pub span: Span,
}

#[derive(Debug)]
pub(crate) struct Expression {
    pub form: Form,
    pub span: Span,
}

#[derive(Debug)]
pub(crate) enum Form {
    Number(f64),
    Text(ArcStr),
    Boolean(bool),
    Name(Name),
    This,
    Project,
    Brackets(Box<Expression>),
    Member(Box<Expression>, Name),
    Index(Box<Expression>, Box<Expression>),
    Call(Name, Vec<Expression>),
    Method(Box<Expression>, Name, Vec<Expression>),
    Negate(Box<Expression>),
    Not(Box<Expression>),
    /// Worked from left to right. It is flat, so a long sum is not a deep one.
    Chain(Box<Expression>, Vec<(Operator, Expression)>),
    Compare(Comparison, Box<Expression>, Box<Expression>),
    And(Vec<Expression>),
    Or(Vec<Expression>),
    If(Vec<Expression>),
    Range(Box<Expression>, Box<Expression>),
    List(Vec<Expression>),
    /// `item for name in source if filter`
    Each(Box<Expression>, Vec<Loop>),
}

#[derive(Debug)]
pub(crate) struct Loop {
    pub name: Name,
    pub source: Expression,
    pub filter: Option<Expression>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Comparison {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Comparison {
    /// The same comparison with its sides swapped.
    pub fn mirrored(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::AtMost => Self::AtLeast,
            Self::Greater => Self::Less,
            Self::AtLeast => Self::AtMost,
            same => same,
        }
    }

    pub fn is_of_order(self) -> bool {
        !matches!(self, Self::Equal | Self::Unequal)
    }
}

impl Expression {
    /// The key in `table["wolf"]` or `table[3]`.
    pub fn literal_key(&self) -> Option<String> {
        match &self.form {
            Form::Text(text) => Some(text.to_string()),
            Form::Number(number) => Some(number_text(*number)),
            _ => None,
        }
    }
}
