//! A target that must hold for each row of a table.

use std::sync::Arc;

use parking_lot::Mutex;
use prumo_formula::{Error, Value, Workspace};

use crate::catalog::Node;
use crate::engine::Metric;
use crate::{Id, Outcome, Project, ResultSource, Table, TableRow, Target};

/// Targets are judged one row at a time. This keeps the sums and indexes that the rows share.
pub(crate) type RowWorkspace = Arc<Mutex<Option<Workspace>>>;

/// Stops a formula at the first result that it reads.
#[derive(Debug)]
struct NoResults;

impl ResultSource for NoResults {
    fn read(&self, _: &Project, _: Id, _: &'static Metric, _: &[Value]) -> Outcome {
        Err(Error::unsimulated())
    }

    fn member(&self, _: &Project, _: u32, _: &str, _: Option<&[Value]>) -> Outcome {
        Err(Error::unsimulated())
    }
}

impl Project {
    /// The table of a target that is for every row.
    pub fn target_table(&self, target: &Target) -> Option<Result<&Table, Error>> {
        target.table.map(|id| self.table(id).ok_or_else(|| Error::new("Its table was deleted.")))
    }

    /// The rows that a target is for: those that pass its filter.
    pub fn target_rows<'a>(&self, target: &Target, table: &'a Table) -> Result<Vec<&'a TableRow>, Error> {
        let Some(filter) = self
            .catalog
            .handle(&Node::Setting(target.id, "filter".into()))
            .filter(|_| target.filter.as_ref().is_some_and(|filter| !filter.text.trim().is_empty()))
        else {
            return Ok(table.rows().collect());
        };
        let (filter, mut workspace) = (self.catalog.program(filter)?, Workspace::default());
        let mut kept = Vec::new();
        for row in table.rows() {
            let fault = |cause: String| Error::new(format!("The filter fails in {}: {cause}", row.key));
            match filter.run(self, self.formula_row(table, row), &[], &mut workspace) {
                Ok(Value::Boolean(passes)) => kept.extend(passes.then_some(row)),
                Ok(other) => {
                    return Err(fault(format!("It gives {}, not true or false.", other.words(self))));
                }
                Err(error) => return Err(fault(error.cause())),
            }
        }
        Ok(kept)
    }

    /// A target's value in one of its rows.
    pub fn value_in_row(&self, target: &Target, table: &Table, row: &TableRow) -> Outcome {
        let handle = self.catalog.handle(&Node::Thing(target.id));
        let program = self.catalog.program(handle.ok_or_else(|| Error::new("The target was deleted."))?)?;
        let row = self.formula_row(table, row);
        let shared = || self.row_workspace.lock();
        let mut workspace = shared().take().unwrap_or_default();
        workspace.renew_budget();
        // Copies of a project differ in their simulations, so only what reads none can be shared between them.
        let value = program.run(&self.simulated_by(Some(Arc::new(NoResults))), row, &[], &mut workspace);
        *shared() = Some(workspace);
        match value {
            Err(error) if error.is_unsimulated() => program.run(self, row, &[], &mut Workspace::default()),
            value => value,
        }
    }

    /// Its values in all of them, as a list.
    pub(crate) fn values_in_rows(&self, target: &Target, table: &Table) -> Outcome {
        let rows = self.target_rows(target, table)?.into_iter();
        Value::list(rows.map(|row| self.value_in_row(target, table, row)).collect::<Result<_, _>>()?)
    }
}
