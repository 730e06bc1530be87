//! Formulas as typed functions, for a writer to spell in another language.
//!
//! All that is particular to formulas is gone from this form: operators are plain ones on doubles, and the
//! project's arithmetic and the built-ins are functions of a [library] that comes along.

mod builtins;
mod cases;
mod data;
mod expressions;
mod functions;
mod library;
mod lists;
mod rows;
mod translator;
mod types;

pub use types::{Field, Record, Signature, Slot, Type, Types, Var};

use crate::{Handle, Program, World};

/// What a translation needs from the project, besides values.
pub trait Source: World {
    /// The parameters and the note of a rule, or of a column of formulas.
    fn heading(&self, of: Handle) -> (&[String], &str);
    /// `None` if it is no curve's function.
    fn levels(&self, function: Handle) -> Option<Levels>;
    fn table_handles(&self) -> Vec<Handle>;
    fn column_name(&self, column: Handle) -> &str;
}

/// A curve's function, as its value at each level.
#[derive(Clone, Debug)]
pub struct Levels {
    pub name: String,
    pub first: f64,
    pub values: Vec<f64>,
    /// It takes a value, and gives the last level that has no more.
    pub is_inverse: bool,
}

/// What is asked for. Whatever it calls comes along.
#[derive(Clone)]
pub enum Root<'a> {
    Rule(Handle),
    /// A curve's function.
    Curve(Handle),
    /// A table, and one of its columns of formulas.
    Column(Handle, Handle),
    Formula {
        name: String,
        parameters: Vec<String>,
        program: &'a Program,
        /// The steps that an engine reads. The first that it has is its result.
        outputs: Vec<&'a str>,
    },
}

/// Why something cannot become code.
#[derive(Clone, Debug)]
pub struct Refusal {
    /// The place in the roots of the one that led to it.
    pub root: usize,
    /// The rule or the cell.
    pub place: String,
    /// The part of its formula.
    pub part: String,
    pub cause: String,
}

#[derive(Clone, Debug)]
pub struct Local {
    /// No other in its function has it.
    pub id: usize,
    pub name: String,
    pub slot: Slot,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Or,
    And,
    Equal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Add,
    Subtract,
    Multiply,
    Divide,
}

/// A number in it is a place in [`Module::symbols`].
#[derive(Clone, Debug)]
pub enum Expr {
    Number(f64),
    Truth(bool),
    Text(String),
    Blank(Slot),
    Local(Local),
    Global(usize),
    /// Of a table, from 0.
    Row(usize, usize),
    Field(Box<Expr>, Var, Field),
    Call(usize, Vec<Expr>),
    /// One of the few functions that each language brings.
    Primitive(&'static str, Vec<Expr>),
    /// A call of a function that is a value.
    Invoke(Box<Expr>, Vec<Expr>),
    /// `Equal` is only between numbers.
    Operation(Box<Expr>, Operator, Box<Expr>),
    Not(Box<Expr>),
    Negate(Box<Expr>),
    /// The condition, the two values, and their type.
    If(Box<[Expr; 3]>, Slot),
    /// With the type of its items.
    List(Var, Vec<Expr>),
    Record(Var, Fields),
    Lambda(Vec<Local>, Box<Expr>),
}

pub type Fields = Vec<(Field, Expr)>;

#[derive(Clone, Debug)]
pub struct Symbol {
    pub name: String,
    /// It is of the library, and not for the game to call.
    pub is_private: bool,
}

#[derive(Clone, Debug)]
pub struct Statement {
    pub comments: Vec<String>,
    /// Without one, it is the function's result.
    pub step: Option<Local>,
    pub value: Expr,
}

#[derive(Clone, Debug)]
pub struct Function {
    pub symbol: usize,
    pub note: String,
    pub parameters: Vec<Local>,
    pub result: Slot,
    pub body: Vec<Statement>,
}

#[derive(Clone, Debug)]
pub struct Table {
    pub symbol: usize,
    pub row: Var,
    /// A blank field is left out.
    pub rows: Vec<Fields>,
}

#[derive(Clone, Debug)]
pub struct Constant {
    pub symbol: usize,
    pub slot: Slot,
    pub value: Expr,
}

/// A call, and what Prumo gives for it.
#[derive(Clone, Debug)]
pub struct Case {
    pub label: String,
    pub call: Expr,
    pub expected: Expr,
}

#[derive(Clone, Debug, Default)]
pub struct Test {
    /// Records that are made up as inputs.
    pub tables: Vec<Table>,
    pub cases: Vec<Case>,
    /// The functions for which no input was found that gives a result.
    pub untested: Vec<String>,
}

#[derive(Clone, Debug, Default)]
pub struct Module {
    pub types: Types,
    pub symbols: Vec<Symbol>,
    pub tables: Vec<Table>,
    pub constants: Vec<Constant>,
    pub functions: Vec<Function>,
    pub test: Option<Test>,
}

impl Expr {
    /// It and all that is inside it.
    pub fn visit(&self, visit: &mut dyn FnMut(&Self)) {
        visit(self);
        let inside: Vec<&Self> = match self {
            Self::Field(one, ..) | Self::Not(one) | Self::Negate(one) | Self::Lambda(_, one) => vec![one],
            Self::Call(_, all) | Self::Primitive(_, all) | Self::List(_, all) => all.iter().collect(),
            Self::Invoke(first, rest) => [&**first].into_iter().chain(rest).collect(),
            Self::Operation(left, _, right) => vec![left, right],
            Self::If(all, _) => all.iter().collect(),
            Self::Record(_, fields) => fields.iter().map(|it| &it.1).collect(),
            _ => Vec::new(),
        };
        inside.into_iter().for_each(|it| it.visit(visit));
    }

    /// Whether it can be worked out before any table or function exists.
    pub fn is_plain(&self) -> bool {
        let mut is_plain = true;
        self.visit(&mut |it| {
            is_plain &= !matches!(it, Self::Row(..) | Self::Global(_) | Self::Call(..) | Self::Primitive(..))
        });
        is_plain
    }
}

pub fn translate(source: &dyn Source, roots: &[Root<'_>], with_test: bool) -> Result<Module, Refusal> {
    let settled = |widens_rows| {
        let mut translator = translator::Translator::new(source);
        translator.settle(roots, widens_rows).map(|()| translator)
    };
    // A table may only look like a record, and have other types in those columns.
    let mut translator = settled(true).or_else(|_| settled(false))?;
    let test = with_test.then(|| translator.test());
    Ok(Module { test, ..translator.finish() })
}
