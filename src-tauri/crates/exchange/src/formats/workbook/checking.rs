//! Checks each translation against the value that the workbook stored.
//!
//! A formula reads the stored values of other formulas here, so one that differs takes no others with it.

use std::collections::HashMap;

use prumo_formula::{
    Arithmetic, Error, Handle, Member, Names, Offer, Program, Row, Scope, Shape, Spot, Symbol, Value,
    Workspace, World, name,
};
use prumo_model::{Content, Project};
use prumo_words::excerpt;

use super::book::{Book, Stored};
use super::homes::{DAY, Home, Homes};
use super::translate::Translations;
use crate::ImportError;
use crate::file::ImportFile;

/// A file holds about 15 digits, and a difference of large numbers keeps fewer.
const TOLERANCE: f64 = 1e-9;

/// Replaces each translation that fails by the cause. Gives the count of those that had no value to be checked against.
pub(super) fn check(
    book: &Book,
    homes: &Homes,
    content: &Content,
    translations: &mut Translations,
    source: &ImportFile<'_>,
) -> Result<usize, ImportError> {
    let project = Project::new(content.clone());
    let world = AsStored::new(book, homes, &project);
    let (mut unchecked, mut last_owner) = (0, None);
    // The cells of a column share their programs and the sums that those keep.
    let (mut programs, mut workspace) = (HashMap::new(), Workspace::default());
    for (done, (&home, translation)) in translations.iter_mut().enumerate() {
        if done % 4096 == 0 {
            source.report("Checking the formulas", 0.7)?;
        }
        let Ok(text) = translation else { continue };
        let (owner, row) = match home {
            Home::Constant(constant) => (homes.constants[constant].id, None),
            Home::Cell { table, column, row } => {
                let (placed, table) = (&homes.tables[table], project.table(homes.tables[table].id));
                (
                    placed.columns[column].id,
                    table.and_then(|it| project.formula_row(it, it.row(placed.rows[row].id)?)),
                )
            }
        };
        if last_owner.replace(owner) != Some(owner) {
            (workspace, programs) = Default::default();
        }
        if !programs.contains_key(text) {
            programs.insert(text.clone(), project.compile(Some(owner), text).program);
        }
        let computed = match &programs[text] {
            Ok(program) => program.run(&world, row, &[], &mut workspace),
            Err(error) => {
                *translation =
                    Err(format!("its translation is in error ({})", error.cause().trim_end_matches('.')));
                continue;
            }
        };
        match (computed, stored_value(book, homes, home, None)) {
            (Err(error), _) | (_, Err(error)) if error.is_unsimulated() => unchecked += 1,
            (Err(_), Err(_)) => {}
            (Ok(ours), Ok(theirs)) if agree(&ours, &theirs) => {}
            (Ok(Value::Text(ours)), Ok(Value::Text(theirs))) if agree_but_for_keys(homes, &ours, &theirs) => {
            }
            (Ok(ours), _) => {
                *translation = Err(format!("Prumo would compute {}", excerpt(&ours.words(&world))))
            }
            (Err(error), _) => {
                *translation =
                    Err(format!("Prumo would give an error ({})", error.cause().trim_end_matches('.')))
            }
        }
    }
    Ok(unchecked)
}

/// A text may be made of the key of a row that was renamed in the project.
fn agree_but_for_keys(homes: &Homes, ours: &str, theirs: &str) -> bool {
    let keys = || homes.renamed.iter().flat_map(|it| &it.1);
    let as_before = |text: &str| {
        keys().fold(name::fold(text).into_owned(), |text, (old, new)| text.replace(&*name::fold(new), old))
    };
    keys().next().is_some() && as_before(ours) == as_before(theirs)
}

pub(super) fn agree(ours: &Value, theirs: &Value) -> bool {
    match (ours, theirs) {
        (Value::Number(a), Value::Number(b)) => (a - b).abs() <= TOLERANCE * a.abs().max(1.0),
        // Some programs store a truth as 0 or 1.
        (Value::Boolean(a), Value::Number(b)) | (Value::Number(b), Value::Boolean(a)) => f64::from(*a) == *b,
        (Value::Text(a), Value::Text(b)) => a.trim() == b.trim(),
        _ => ours == theirs,
    }
}

/// A value that is not known stops a formula as an unsimulated one does, which nothing can hide.
fn stored_value(book: &Book, homes: &Homes, home: Home, spot: Option<Spot>) -> Result<Value, Error> {
    Ok(match homes.stored(book, home) {
        Stored::Number(number) | Stored::Date(number) | Stored::Time(number) => {
            Value::Number(if homes.is_time(home) { number * DAY } else { number })
        }
        Stored::Text(text) => Value::Text(text.into()),
        Stored::Truth(truth) => Value::Boolean(truth),
        Stored::Error(error) => return Err(Error::new(error)),
        Stored::Blank if let Some(spot) = spot => Value::Blank(spot),
        Stored::Blank | Stored::Missing => return Err(Error::unsimulated()),
    })
}

/// The project with only the workbook's rows in its tables, and the workbook's values in place of all formulas.
struct AsStored<'a> {
    project: &'a Project,
    /// By column or constant, and then by slot.
    values: HashMap<Handle, Vec<Option<Result<Value, Error>>>>,
    /// By table: its slots in order, and the place of each slot.
    rows: HashMap<Handle, (Vec<u32>, Vec<u32>)>,
}

impl<'a> AsStored<'a> {
    fn new(book: &Book, homes: &Homes, project: &'a Project) -> Self {
        let mut world = Self { project, values: HashMap::new(), rows: HashMap::new() };
        for (at, constant) in homes.constants.iter().enumerate() {
            if let Some(Symbol::Value(series)) = project.symbol(&constant.name) {
                let value = stored_value(book, homes, Home::Constant(at), Some(Spot { series, index: 0 }));
                world.values.insert(series, vec![Some(value)]);
            }
        }
        for (at, placed) in homes.tables.iter().enumerate() {
            let (Some(table), Some(Symbol::Table(handle))) =
                (project.table(placed.id), project.symbol(&placed.name))
            else {
                continue;
            };
            let slots: Vec<u32> = placed
                .rows
                .iter()
                .filter_map(|it| Some(project.formula_row(table, table.row(it.id)?)?.slot))
                .collect();
            let count = slots.iter().max().map_or(0, |last| *last as usize + 1);
            for (column, own) in placed.columns.iter().enumerate() {
                let is_computed = || {
                    table.column(own.id).is_some_and(|it| it.formula.is_some())
                        || table.rows().any(|row| table.entry(row, own.id).formula().is_some())
                };
                let Some((series, _)) = project
                    .column(handle, &name::normalize(&own.name))
                    .filter(|_| own.is_exact || (!own.is_new && is_computed()))
                else {
                    continue;
                };
                let mut values = vec![None; count];
                for (row, &index) in slots.iter().enumerate() {
                    values[index as usize] = Some(stored_value(
                        book,
                        homes,
                        Home::Cell { table: at, column, row },
                        Some(Spot { series, index }),
                    ));
                }
                world.values.insert(series, values);
            }
            let mut places = vec![0; count];
            slots.iter().zip(0..).for_each(|(slot, place)| places[*slot as usize] = place);
            world.rows.insert(handle, (slots, places));
        }
        world
    }
}

macro_rules! as_project {
    ($(fn $method:ident($($argument:ident: $type:ty),*) -> $result:ty;)*) => {
        $(fn $method(&self, $($argument: $type),*) -> $result {
            self.project.$method($($argument),*)
        })*
    };
}

impl Names for AsStored<'_> {
    as_project! {
        fn symbol(name: &str) -> Option<Symbol>;
        fn column(table: Handle, name: &str) -> Option<(Handle, Shape)>;
        fn row(table: Handle, key: &str) -> Option<u32>;
        fn member(object: Handle, name: &str) -> Option<Member>;
        fn offers(scope: Scope) -> Vec<Offer>;
        fn name_of(handle: Handle) -> String;
    }
}

impl World for AsStored<'_> {
    as_project! {
        fn arithmetic() -> Arithmetic;
        fn rule(rule: Handle) -> Result<&Program, Error>;
        fn call(function: Handle, arguments: &[Value]) -> Result<Value, Error>;
        fn describe(spot: Spot) -> String;
        fn key_of(row: Row) -> &str;
    }

    fn read(&self, spot: Spot) -> Result<Value, Error> {
        let stored = self.values.get(&spot.series).and_then(|it| it.get(spot.index as usize)?.clone());
        stored.unwrap_or_else(|| self.project.read(spot))
    }

    fn rows(&self, table: Handle) -> &[u32] {
        self.rows.get(&table).map_or(&[], |(slots, _)| slots)
    }

    fn row_index(&self, row: Row) -> u32 {
        self.rows
            .get(&row.table)
            .and_then(|(_, places)| places.get(row.slot as usize))
            .copied()
            .unwrap_or_default()
    }
}
