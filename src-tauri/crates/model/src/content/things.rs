//! The named things of a project, other than tables and curves.

use std::sync::Arc;

use super::{Chart, Matchups, Profile, Scenario, Search, Table};
use crate::fields::{HasFields, choices, fields};
use crate::{Curve, Entry, Fields, Formula, Id, Kind};

choices! {
    pub enum ArithmeticChoice {
        #[default]
        Paper = "paper",
        Double = "double",
    }
}

choices! {
    /// How a list of observations becomes one number.
    pub enum Statistic {
        #[default]
        Median = "median",
        Mean = "mean",
    }
}

fields! {
    /// The project's own settings.
    pub struct Settings {
        name: String,
        note: String,
        arithmetic: ArithmeticChoice,
    }
}

fields! {
    pub struct Constant {
        name: String,
        position: f64,
        value: Entry,
        /// The range of its slider, and of a search.
        min: Option<f64>,
        max: Option<f64>,
        /// With `%`, the value is a fraction that is shown as a percentage.
        unit: String,
        note: String,
        /// Where it stood in a workbook.
        origin: Fields,
    }
}

fields! {
    pub struct Rule {
        name: String,
        position: f64,
        folder: String,
        parameters: Vec<String>,
        formula: Formula,
        note: String,
    }
}

fields! {
    pub struct Target {
        name: String,
        position: f64,
        /// With one, the formula is computed for each row, as a column's is, and must hold in all.
        table: Option<Id>,
        /// A condition on the rows that count.
        filter: Option<Formula>,
        formula: Formula,
        min: Option<f64>,
        max: Option<f64>,
        unit: String,
        group: String,
        owner: String,
        note: String,
        /// What real players did: a list with a number, or true or false, for each.
        observed: Option<Formula>,
        observed_as: Statistic,
    }
}

impl Target {
    /// The target's formulas besides its main one. The filter is left out while there is no table.
    pub(crate) fn side_formulas(&self) -> impl Iterator<Item = (&'static str, &Formula)> {
        let filter = self.filter.as_ref().filter(|_| self.table.is_some());
        let all = [("filter", filter), ("observed", self.observed.as_ref())];
        all.into_iter().filter_map(|(field, formula)| Some((field, formula?)))
    }
}

/// Anything in the project's one namespace.
#[derive(Clone, Debug)]
pub enum Thing {
    Constant(Arc<Constant>),
    Table(Arc<Table>),
    Curve(Arc<Curve>),
    Rule(Arc<Rule>),
    Scenario(Arc<Scenario>),
    Search(Arc<Search>),
    Matchups(Arc<Matchups>),
    Target(Arc<Target>),
    Chart(Arc<Chart>),
    Profile(Arc<Profile>),
}

/// Gives `$it` the struct that holds a thing's fields.
macro_rules! with_fields {
    ($thing:expr, $it:ident => $body:expr) => {
        match $thing {
            Thing::Constant($it) => $body,
            Thing::Curve($it) => $body,
            Thing::Rule($it) => $body,
            Thing::Scenario($it) => $body,
            Thing::Search($it) => $body,
            Thing::Matchups($it) => $body,
            Thing::Target($it) => $body,
            Thing::Chart($it) => $body,
            Thing::Profile($it) => $body,
            Thing::Table(table) => {
                let $it = &table.head;
                $body
            }
        }
    };
}

impl Thing {
    pub(crate) fn new(kind: Kind, id: Id) -> Option<Self> {
        Some(match kind {
            Kind::Constant => Self::Constant(Constant { id, ..Constant::default() }.into()),
            Kind::Table => Self::Table(Table::new(id).into()),
            Kind::Curve => Self::Curve(Curve { id, ..Curve::default() }.into()),
            Kind::Rule => Self::Rule(Rule { id, ..Rule::default() }.into()),
            Kind::Scenario => Self::Scenario(Scenario::new(id).into()),
            Kind::Search => Self::Search(Search::new(id).into()),
            Kind::Matchups => Self::Matchups(Matchups { id, ..Matchups::default() }.into()),
            Kind::Target => Self::Target(Target { id, ..Target::default() }.into()),
            Kind::Chart => Self::Chart(Chart { id, ..Chart::default() }.into()),
            Kind::Profile => Self::Profile(Profile { id, ..Profile::default() }.into()),
            Kind::Project | Kind::Column | Kind::Row => return None,
            Kind::Snapshot | Kind::SnapshotPart | Kind::Variant | Kind::Comment => return None,
        })
    }

    pub fn kind(&self) -> Kind {
        match self {
            Self::Constant(_) => Kind::Constant,
            Self::Table(_) => Kind::Table,
            Self::Curve(_) => Kind::Curve,
            Self::Rule(_) => Kind::Rule,
            Self::Scenario(_) => Kind::Scenario,
            Self::Search(_) => Kind::Search,
            Self::Matchups(_) => Kind::Matchups,
            Self::Target(_) => Kind::Target,
            Self::Chart(_) => Kind::Chart,
            Self::Profile(_) => Kind::Profile,
        }
    }

    pub fn id(&self) -> Id {
        with_fields!(self, it => it.id)
    }

    pub fn name(&self) -> &str {
        with_fields!(self, it => &it.name)
    }

    /// Where the sidebar lists it, if not under its kind.
    pub fn folder(&self) -> Option<String> {
        Some(self.fields().value("folder")?.as_str()?.trim().to_owned()).filter(|it| !it.is_empty())
    }

    pub(crate) fn position(&self) -> f64 {
        with_fields!(self, it => it.position)
    }

    pub(crate) fn fields(&self) -> &dyn HasFields {
        with_fields!(self, it => &**it)
    }

    pub(crate) fn fields_mut(&mut self) -> &mut dyn HasFields {
        match self {
            Self::Constant(it) => Arc::<Constant>::make_mut(it),
            Self::Table(it) => Arc::<super::table::TableHead>::make_mut(&mut Arc::make_mut(it).head),
            Self::Curve(it) => Arc::<Curve>::make_mut(it),
            Self::Rule(it) => Arc::<Rule>::make_mut(it),
            Self::Scenario(it) => Arc::<Scenario>::make_mut(it),
            Self::Search(it) => Arc::<Search>::make_mut(it),
            Self::Matchups(it) => Arc::<Matchups>::make_mut(it),
            Self::Target(it) => Arc::<Target>::make_mut(it),
            Self::Chart(it) => Arc::<Chart>::make_mut(it),
            Self::Profile(it) => Arc::<Profile>::make_mut(it),
        }
    }
}
