//! What a formula needs from the project around it.

use crate::{Arithmetic, Error, Program, Value};

/// The project's own number for a table, column, constant, rule, curve or setting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Handle(pub u32);

/// One value of the project: a column at a row's slot, a curve at a level, a constant at 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Spot {
    pub series: Handle,
    pub index: u32,
}

impl Spot {
    /// Of a blank that no cell holds.
    pub const NOWHERE: Self = Self { series: Handle(u32::MAX), index: 0 };
}

/// A row, by a slot that it keeps when rows are moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Row {
    pub table: Handle,
    pub slot: u32,
}

/// A name in the project.
#[derive(Clone, Copy, Debug)]
pub enum Symbol {
    Value(Handle),
    Table(Handle),
    /// Something with members, such as a curve. Calling it calls its member [`Member::CALLED`].
    Object(Handle),
    Rule {
        handle: Handle,
        parameters: usize,
    },
    /// It has a name, but formulas cannot read it. The text says what it is: "a target".
    Unreadable(&'static str),
}

#[derive(Clone, Copy, Debug)]
pub enum Member {
    Value(Handle),
    Function {
        handle: Handle,
        least: usize,
        most: usize,
    },
    /// It is written as a value, and got by a call without arguments, as a scenario's result is.
    Result(Handle),
    /// As a result, but any name will do, and is the call's argument.
    Open(Handle),
}

impl Member {
    pub const CALLED: &str = "at";
}

/// What is known of a value before it is computed, so that the names after its dot can be resolved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shape {
    #[default]
    Unknown,
    Table(Handle),
    Row(Handle),
    /// A list of a table's rows.
    Rows(Handle),
    /// A list of such lists.
    Groups(Handle),
    Object(Handle),
    /// Some curve or other, from a column of curves.
    AnyObject,
    /// One of an enum column's labels.
    Label(Handle),
    /// The text in a table's key column.
    Key(Handle),
    /// A damage range or dice.
    Roll,
}

impl Shape {
    /// The shape of the items that a loop over it takes.
    pub(crate) fn item(self) -> Self {
        match self {
            Self::Table(table) | Self::Rows(table) => Self::Row(table),
            Self::Groups(table) => Self::Rows(table),
            _ => Self::Unknown,
        }
    }

    /// The shape of a list of such values.
    pub(crate) fn listed(self) -> Self {
        match self {
            Self::Row(table) => Self::Rows(table),
            Self::Rows(table) => Self::Groups(table),
            _ => Self::Unknown,
        }
    }
}

/// A set of names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scope {
    Project,
    Columns(Handle),
    Rows(Handle),
    Members(Handle),
    /// The labels of an enum column.
    Labels(Handle),
}

/// A name that can be written, for completion and for "did you mean".
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Offer {
    pub name: String,
    pub kind: OfferKind,
    /// A signature or a type.
    pub detail: String,
    pub help: String,
    pub example: Option<Example>,
}

impl Offer {
    pub fn new(name: &str, kind: OfferKind, detail: impl Into<String>, help: &str) -> Self {
        Self { name: name.to_owned(), kind, detail: detail.into(), help: help.to_owned(), example: None }
    }
}

/// A formula and what it gives. A test runs each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Example {
    pub formula: &'static str,
    pub result: &'static str,
    /// A sentence on the data that it reads, if it reads any.
    pub given: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OfferKind {
    Step,
    Column,
    Constant,
    Table,
    Row,
    Curve,
    Scenario,
    Setting,
    Rule,
    Function,
}

/// Resolves names. Lookups ignore case.
pub trait Names {
    fn symbol(&self, name: &str) -> Option<Symbol>;
    fn column(&self, table: Handle, name: &str) -> Option<(Handle, Shape)>;
    fn row(&self, table: Handle, key: &str) -> Option<u32>;
    fn member(&self, object: Handle, name: &str) -> Option<Member>;
    fn offers(&self, scope: Scope) -> Vec<Offer>;
    fn name_of(&self, handle: Handle) -> String;
}

/// Gives values to a running formula.
pub trait World: Names {
    fn arithmetic(&self) -> Arithmetic;
    fn read(&self, spot: Spot) -> Result<Value, Error>;
    /// A column's numbers for a stretch of slots, with NaN for whatever is not one.
    fn numbers(&self, series: Handle, slots: std::ops::Range<u32>) -> Vec<f64> {
        slots
            .map(|index| {
                self.read(Spot { series, index }).ok().and_then(|it| it.number()).unwrap_or(f64::NAN)
            })
            .collect()
    }
    /// The slots of a table's rows, in order.
    fn rows(&self, table: Handle) -> &[u32];
    /// A row's place among [`Self::rows`].
    fn row_index(&self, row: Row) -> u32;
    fn row_above(&self, row: Row) -> Option<u32> {
        self.rows(row.table).get(self.row_index(row).checked_sub(1)? as usize).copied()
    }
    fn rule(&self, rule: Handle) -> Result<&Program, Error>;
    /// The formula that a cell holds for others to call, and the row in which it stands.
    fn cell_formula(&self, _cell: Spot) -> Option<(&Program, Row)> {
        None
    }
    fn call(&self, function: Handle, arguments: &[Value]) -> Result<Value, Error>;
    /// What stands after the dot of a [`Value::Record`] that a call gave; with arguments, if it is called.
    fn record_member(&self, _record: u32, name: &str, _arguments: Option<&[Value]>) -> Result<Value, Error> {
        Err(Error::new(format!("{name} can only be read in a simulation.")))
    }
    /// A spot as a formula would name it.
    fn describe(&self, spot: Spot) -> String;
    fn key_of(&self, row: Row) -> &str;
}
