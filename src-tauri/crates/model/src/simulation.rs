//! The project's side of a simulation: the formulas that an engine calls, and the results that measures read.

use std::any::Any;
use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use parking_lot::Mutex;
use prumo_formula::{Error, Handle, Program, Row, Spot, Value, World};

use crate::catalog::Node;
use crate::engine::Metric;
use crate::{Id, Outcome, Project, Scenario, Table, TableRow};

/// Runs scenarios, or recalls them. Content is computed without one, so it cannot read their results.
pub trait ResultSource: Any + std::fmt::Debug + Send + Sync {
    fn read(&self, project: &Project, scenario: Id, metric: &'static Metric, arguments: &[Value]) -> Outcome;
    /// Reads a result of a scenario variant that `read` gave as a [`Value::Record`].
    fn member(&self, project: &Project, record: u32, name: &str, arguments: Option<&[Value]>) -> Outcome;
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Simulation {
    pub simulator: Option<Arc<dyn ResultSource>>,
    fingerprints: Arc<Mutex<HashMap<Id, u64>>>,
}

impl Simulation {
    pub fn for_other_values(&self) -> Self {
        Self { simulator: self.simulator.clone(), ..Self::default() }
    }

    pub fn simulator(&self) -> Result<&dyn ResultSource, Error> {
        self.simulator.as_deref().ok_or_else(|| {
            Error::new("Only targets, charts and questions can read a scenario's results, so that editing stays instant.")
        })
    }
}

impl Project {
    /// The same project, and its drafts, with their scenarios' results read through this.
    pub fn simulated_by(&self, simulator: Option<Arc<dyn ResultSource>>) -> Self {
        let mut project = self.clone();
        project.simulation.simulator = simulator;
        project
    }

    pub fn simulator(&self) -> Option<&dyn ResultSource> {
        self.simulation.simulator.as_deref()
    }

    /// The formula of a setting or a mapping that a scenario runs with, if it has one.
    pub fn scenario_formula(&self, scenario: &Scenario, field: &str) -> Option<Result<&Program, Error>> {
        let giver = self.giver(scenario, field).unwrap_or(scenario);
        let handle = self.catalog.handle(&Node::Setting(giver.id, field.into()))?;
        self.catalog.compiled(handle).map(|_| self.program(handle))
    }

    /// The table and the row that a formula's row is.
    pub fn row_of(&self, row: Row) -> Option<(&Table, &TableRow)> {
        let table = self.directory().table(row.table)?;
        Some((table, table.slots().at(row.slot)?))
    }

    /// The inputs of the formula that a [`Value::Formula`] is.
    pub fn parameters_of(&self, cell: Spot) -> &[String] {
        let Node::Column { table, column } = self.catalog.node(cell.series) else { return &[] };
        self.table(*table).and_then(|it| it.column(*column)).map_or(&[], |it| &it.parameters)
    }

    /// The table that a [`Value::Table`] is.
    pub fn table_at(&self, handle: Handle) -> Option<&Table> {
        self.directory().table(handle)
    }

    /// A hash of all that the results of a scenario, a search or matchups can depend on. It is the same again after an undo.
    pub fn fingerprint(&self, scenario: Id) -> u64 {
        let mut known = self.simulation.fingerprints.lock();
        *known.entry(scenario).or_insert_with(|| {
            let mut hasher = DefaultHasher::new();
            (self.content.arithmetic() as u8).hash(&mut hasher);
            let mut queue: Vec<Handle> = self.catalog.handle(&Node::Thing(scenario)).into_iter().collect();
            let mut seen: HashSet<Handle> = queue.iter().copied().collect();
            while let Some(handle) = queue.pop() {
                self.hash_node(handle, &mut hasher);
                let table = match self.catalog.node(handle) {
                    Node::Column { table, .. } => self.catalog.handle(&Node::Thing(*table)),
                    _ => None,
                };
                let needed = self.catalog.needs(handle).iter().map(|(needed, _)| *needed).chain(table);
                queue.extend(needed.filter(|needed| seen.insert(*needed)));
            }
            hasher.finish()
        })
    }

    fn hash_node(&self, series: Handle, hasher: &mut DefaultHasher) {
        let node = self.catalog.node(series);
        node.hash(hasher);
        let formulas = self
            .catalog
            .compiled(series)
            .into_iter()
            .chain(self.catalog.cell_formulas(series).map(|(_, it)| it));
        formulas.for_each(|it| it.program.as_ref().map(Program::text).map_err(Error::to_string).hash(hasher));
        match (node, self.thing(node.thing())) {
            (Node::Column { column, .. }, _) => {
                self.name_of(*column).hash(hasher);
                self.table_of(*column)
                    .and_then(|it| it.column(*column))
                    .map(|it| &it.parameters)
                    .hash(hasher);
            }
            (Node::Thing(_), Some(thing)) => {
                thing.name().hash(hasher);
                match thing {
                    crate::Thing::Table(table) => table.rows().for_each(|row| row.key.hash(hasher)),
                    crate::Thing::Rule(rule) => rule.parameters.hash(hasher),
                    crate::Thing::Scenario(it) => (&it.engine, it.like).hash(hasher),
                    crate::Thing::Search(_) | crate::Thing::Matchups(_) => {
                        let mut fields = thing.fields().fields();
                        fields.retain(|field, _| field != "note" && field != "position");
                        crate::Json::from(fields).to_string().hash(hasher);
                    }
                    _ => {}
                }
            }
            (Node::Series(curve, _), _) => {
                self.content.curve(*curve).map(|it| (it.start_level, it.cumulative)).hash(hasher);
            }
            _ => {}
        }
        for index in self.indexes(series) {
            match self.read(Spot { series, index }) {
                Ok(value) => self.hash_value(&value, hasher),
                Err(error) => (None::<()>, error.to_string()).hash(hasher),
            }
        }
    }

    /// With its kind and all its digits, as a blank and a 0, or true and "true", mean different things.
    fn hash_value(&self, value: &Value, hasher: &mut DefaultHasher) {
        Some(std::mem::discriminant(value)).hash(hasher);
        match value {
            Value::Number(number) => number.to_bits().hash(hasher),
            Value::Blank(_) => {}
            Value::Distribution(it) => {
                it.amounts().for_each(|(amount, share)| (amount.to_bits(), share.to_bits()).hash(hasher))
            }
            Value::Text(text) => text.hash(hasher),
            Value::Row(row) => (self.table_at(row.table).map(|it| it.id), value.words(self)).hash(hasher),
            Value::List(list) => {
                list.items().len().hash(hasher);
                list.items().iter().for_each(|item| self.hash_value(item, hasher));
            }
            other => other.words(self).hash(hasher),
        }
    }
}
