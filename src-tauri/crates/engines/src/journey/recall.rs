//! The project, with the columns that were looked up by name remembered.
//!
//! A hero's mapping runs as written at every level and change of gear, and most of its time went into those look-ups.

use std::cell::RefCell;

use prumo_formula::{
    Arithmetic, Error, Handle, Member, Names, Offer, Program, Row, Scope, Shape, Spot, Symbol, Value, World,
};
use prumo_model::Project;
use rustc_hash::FxHashMap;

type Columns = FxHashMap<Box<str>, Option<(Handle, Shape)>>;

pub(super) struct Recall<'a> {
    project: &'a Project,
    arithmetic: Arithmetic,
    tables: RefCell<FxHashMap<Handle, Columns>>,
}

impl<'a> Recall<'a> {
    pub fn new(project: &'a Project) -> Self {
        Self { project, arithmetic: World::arithmetic(project), tables: RefCell::default() }
    }
}

/// Leaves these to the project.
macro_rules! pass_on {
    ($owner:ident: $(fn $name:ident($($argument:ident: $kind:ty),*) -> $answer:ty;)*) => {
        $(fn $name(&self, $($argument: $kind),*) -> $answer {
            $owner::$name(self.project, $($argument),*)
        })*
    };
}

impl Names for Recall<'_> {
    fn column(&self, table: Handle, name: &str) -> Option<(Handle, Shape)> {
        let mut tables = self.tables.borrow_mut();
        let columns = tables.entry(table).or_default();
        match columns.get(name) {
            Some(known) => *known,
            None => *columns.entry(name.into()).or_insert(self.project.column(table, name)),
        }
    }

    pass_on! { Names:
        fn symbol(name: &str) -> Option<Symbol>;
        fn row(table: Handle, key: &str) -> Option<u32>;
        fn member(object: Handle, name: &str) -> Option<Member>;
        fn offers(scope: Scope) -> Vec<Offer>;
        fn name_of(handle: Handle) -> String;
    }
}

impl World for Recall<'_> {
    fn arithmetic(&self) -> Arithmetic {
        self.arithmetic
    }

    pass_on! { World:
        fn read(spot: Spot) -> Result<Value, Error>;
        fn rows(table: Handle) -> &[u32];
        fn row_index(row: Row) -> u32;
        fn rule(rule: Handle) -> Result<&Program, Error>;
        fn cell_formula(cell: Spot) -> Option<(&Program, Row)>;
        fn call(function: Handle, arguments: &[Value]) -> Result<Value, Error>;
        fn describe(spot: Spot) -> String;
        fn key_of(row: Row) -> &str;
    }
}
