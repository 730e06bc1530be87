//! What was typed into a project, with nothing computed.

mod apply;
mod chart;
mod difference;
mod index;
mod limits;
mod namespace;
mod profile;
mod rows;
mod scenario;
mod search;
mod table;
mod things;

use std::collections::BTreeMap;
use std::sync::Arc;

use prumo_formula::{Arithmetic, name};

pub use chart::{Chart, ChartKind};
pub use profile::Profile;
pub use rows::TableRow;
pub use scenario::Scenario;
pub use search::{Direction, Matchups, Pick, PickKind, Search, SearchEffort};
pub use table::Table;
pub use things::Statistic;
pub use things::{Constant, Rule, Settings, Target, Thing};

use crate::fields::HasFields;
use crate::review::Aside;
use crate::{Column, Curve, Edit, Formula, Id, Json, Kind, ModelError, Record, json_number};

pub(crate) const NAME_LENGTH: usize = 1000;

#[derive(Clone, Debug, Default)]
pub struct Content {
    settings: Arc<Settings>,
    things: namespace::Namespace,
    pub(crate) asides: Arc<BTreeMap<Id, Aside>>,
}

/// What an id stands for.
#[derive(Clone, Copy)]
pub(crate) enum Found<'a> {
    Project(&'a Settings),
    Thing(&'a Thing),
    Column(&'a Table, &'a Column),
    Row(&'a Table, &'a TableRow),
    Aside(&'a Aside),
}

macro_rules! access {
    ($one:ident, $all:ident, $variant:ident) => {
        pub fn $one(&self, id: Id) -> Option<&$variant> {
            if let Thing::$variant(it) = self.things.get(&id)? { Some(it) } else { None }
        }

        pub fn $all(&self) -> impl Iterator<Item = &$variant> {
            let things = self.things.of_kind(Kind::$variant);
            let mut all: Vec<&$variant> = things
                .filter_map(|it| if let Thing::$variant(it) = it { Some(&**it) } else { None })
                .collect();
            all.sort_by(|a, b| a.position.total_cmp(&b.position));
            all.into_iter()
        }
    };
}

impl Content {
    access!(constant, constants, Constant);
    access!(table, tables, Table);
    access!(curve, curves, Curve);
    access!(rule, rules, Rule);
    access!(scenario, scenarios, Scenario);
    access!(search, searches, Search);
    access!(matchups, all_matchups, Matchups);
    access!(target, targets, Target);
    access!(chart, charts, Chart);
    access!(profile, profiles, Profile);

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn arithmetic(&self) -> Arithmetic {
        match self.settings.arithmetic {
            things::ArithmeticChoice::Paper => Arithmetic::Paper,
            things::ArithmeticChoice::Double => Arithmetic::Double,
        }
    }

    /// By kind, then in the designer's order.
    pub fn things(&self) -> impl Iterator<Item = &Thing> {
        let mut things: Vec<&Thing> = self.things.values().collect();
        things.sort_by(|a, b| a.kind().cmp(&b.kind()).then(a.position().total_cmp(&b.position())));
        things.into_iter()
    }

    pub fn thing(&self, id: Id) -> Option<&Thing> {
        self.things.get(&id)
    }

    pub fn named(&self, wanted: &str) -> Option<&Thing> {
        self.things.named(wanted)
    }

    /// The thing of that name, or an error that suggests the nearest.
    pub fn require(&self, wanted: &str) -> Result<&Thing, ModelError> {
        let unknown = || ModelError::unknown("The project", "name", wanted, self.things().map(Thing::name));
        self.named(&name::normalize(wanted)).ok_or_else(unknown)
    }

    /// The table that a column or a row belongs to.
    pub fn table_of(&self, id: Id) -> Option<&Table> {
        match self.find(id).ok()? {
            Found::Column(table, _) | Found::Row(table, _) => Some(table),
            _ => None,
        }
    }

    pub fn kind_of(&self, id: Id) -> Result<Kind, ModelError> {
        self.find(id).map(Found::kind)
    }

    /// The name of a thing or column, or the key of a row.
    pub fn name_of(&self, id: Id) -> Option<&str> {
        self.find(id).ok().map(Found::name)
    }

    pub(crate) fn find(&self, id: Id) -> Result<Found<'_>, ModelError> {
        if id == Id::PROJECT {
            return Ok(Found::Project(&self.settings));
        }
        let found = self
            .things
            .get(&id)
            .map(Found::Thing)
            .or_else(|| self.things.tables().find_map(|table| Found::within(table, id)))
            .or_else(|| self.asides.get(&id).map(Found::Aside));
        found.ok_or(ModelError::Missing(id))
    }

    /// A field's value, its default included.
    pub fn value(&self, id: Id, field: &str) -> Result<Json, ModelError> {
        let found = self.find(id)?;
        let value = match (found, field) {
            (Found::Row(_, row), "name") => Some(row.key.as_str().into()),
            (Found::Row(_, row), "position") => Some(json_number(row.position)),
            (Found::Row(table, row), _) => {
                let column = field.parse().ok().and_then(|column| table.column(column));
                column.map(|column| table.entry(row, column.id).to_json())
            }
            _ => found.fields().and_then(|fields| fields.value(field)),
        };
        value.ok_or_else(|| found.lacks(field))
    }

    pub fn record(&self, id: Id) -> Option<Record> {
        self.find(id).ok().map(Found::record)
    }

    /// The edit that would add it as it is.
    pub fn addition(&self, id: Id) -> Option<Edit> {
        Some(match self.find(id).ok()? {
            Found::Row(table, row) => Edit::AddRow(table.record_of(row)),
            other => Edit::Add(other.record()),
        })
    }

    /// The id of every record, each after those that it needs.
    pub fn ids(&self) -> impl Iterator<Item = Id> {
        self.everything().map(Found::id)
    }

    /// In the order of `ids`.
    pub fn records(&self) -> impl Iterator<Item = Record> {
        self.everything().map(Found::record)
    }

    fn everything(&self) -> impl Iterator<Item = Found<'_>> {
        let within = self.tables().flat_map(|table| {
            let columns = table.columns().map(move |column| Found::Column(table, column));
            columns.chain(table.rows().map(move |row| Found::Row(table, row)))
        });
        let things = self.things().map(Found::Thing).chain(self.asides.values().map(Found::Aside));
        [Found::Project(&self.settings)].into_iter().chain(things).chain(within)
    }

    /// Every formula, with its owner and its field.
    pub fn formulas(&self) -> Vec<(Id, String, &Formula)> {
        let mut formulas = Vec::new();
        for thing in self.things() {
            let own: Vec<(&str, Option<&Formula>)> = match thing {
                Thing::Constant(constant) => vec![("value", constant.value.formula())],
                Thing::Rule(rule) => vec![("formula", Some(&rule.formula))],
                Thing::Target(it) => {
                    let all = [("formula", &it.formula)].into_iter().chain(it.side_formulas());
                    all.map(|(field, formula)| (field, Some(formula))).collect()
                }
                Thing::Curve(it) => {
                    vec![("expression", it.expression.as_ref()), ("rate_formula", it.rate_formula.as_ref())]
                }
                Thing::Chart(chart) => {
                    chart.formulas().map(|(field, formula)| (field, Some(formula))).collect()
                }
                Thing::Profile(_) => Vec::new(),
                Thing::Scenario(it) => it.formulas().map(|(field, formula)| (field, Some(formula))).collect(),
                Thing::Search(_) | Thing::Matchups(_) => {
                    formulas.extend(
                        thing.search_formulas().into_iter().map(|(field, it)| (thing.id(), field, it)),
                    );
                    Vec::new()
                }
                Thing::Table(table) => {
                    formulas.extend(table.formulas());
                    Vec::new()
                }
            };
            formulas.extend(
                own.into_iter().filter_map(|(field, formula)| Some((thing.id(), field.to_owned(), formula?))),
            );
        }
        formulas
    }
}

impl<'a> Found<'a> {
    fn within(table: &'a Table, id: Id) -> Option<Self> {
        let row = table.row(id).map(|row| Self::Row(table, row));
        row.or_else(|| table.column(id).map(|column| Self::Column(table, column)))
    }

    pub fn kind(self) -> Kind {
        match self {
            Self::Project(_) => Kind::Project,
            Self::Thing(thing) => thing.kind(),
            Self::Column(..) => Kind::Column,
            Self::Row(..) => Kind::Row,
            Self::Aside(aside) => aside.head().0,
        }
    }

    pub fn name(self) -> &'a str {
        match self {
            Self::Project(_) => "project",
            Self::Thing(thing) => thing.name(),
            Self::Column(_, column) => &column.name,
            Self::Row(_, row) => &row.key,
            Self::Aside(aside) => aside.head().2,
        }
    }

    pub fn parent(self) -> Id {
        match self {
            Self::Column(table, _) | Self::Row(table, _) => table.id,
            _ => Id::PROJECT,
        }
    }

    /// A row has cells instead.
    pub fn fields(self) -> Option<&'a dyn HasFields> {
        match self {
            Self::Project(settings) => Some(settings),
            Self::Thing(thing) => Some(thing.fields()),
            Self::Column(_, column) => Some(column),
            Self::Row(..) => None,
            Self::Aside(aside) => Some(aside.fields()),
        }
    }

    pub fn lacks(self, field: &str) -> ModelError {
        let names = self.fields().map(HasFields::field_names).unwrap_or_default();
        ModelError::unknown(self.name(), if names.is_empty() { "column" } else { "setting" }, field, names)
    }

    fn id(self) -> Id {
        match self {
            Self::Project(_) => Id::PROJECT,
            Self::Thing(thing) => thing.id(),
            Self::Column(_, column) => column.id,
            Self::Row(_, row) => row.id,
            Self::Aside(aside) => aside.head().1,
        }
    }

    fn record(self) -> Record {
        let fields = match self {
            Self::Row(table, row) => {
                let own = [("name", row.key.as_str().into()), ("position", json_number(row.position))];
                let cells = table.record_of(row).cells.into_iter();
                let cells = cells.map(|(column, entry)| (column.to_string(), entry.to_json()));
                own.into_iter().map(|(field, value)| (field.to_owned(), value)).chain(cells).collect()
            }
            other => other.fields().map(HasFields::fields).unwrap_or_default(),
        };
        Record { id: self.id(), kind: self.kind(), parent: self.parent(), fields }
    }
}
