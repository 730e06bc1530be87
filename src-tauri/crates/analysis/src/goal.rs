//! What solving, sweeps and sensitivity look at.

use std::sync::Arc;

use prumo_formula::{Error, Program};
use prumo_model::{Id, Outcome, Project, Target};

use crate::{Band, Status, Verdict};

/// One number, and where it should be.
#[derive(Clone, Debug)]
pub struct Goal {
    pub name: String,
    pub band: Band,
    /// The stored target that it is, or is a row of.
    pub target: Option<Id>,
    pub row: Option<Id>,
    /// One value is wanted, and the band is only its tolerance.
    pub(crate) is_exact: bool,
    program: Option<Arc<Program>>,
}

impl Goal {
    /// A target as a whole. One for every row gives the value of the row that is worst off.
    pub fn whole(target: &Target) -> Self {
        let (name, band) = (target.name.clone(), Band::of(target));
        Self { name, band, target: Some(target.id), row: None, is_exact: false, program: None }
    }

    /// One for each of a target's rows, or else the target alone.
    pub fn of_target(project: &Project, target: &Target) -> Vec<Self> {
        let rows = project.target_table(target).and_then(|it| project.target_rows(target, it.ok()?).ok());
        match rows.filter(|rows| !rows.is_empty()) {
            None => vec![Self::whole(target)],
            Some(rows) => rows.into_iter().map(|row| Self::whole(target).in_row(project, row.id)).collect(),
        }
    }

    pub(crate) fn in_row(self, project: &Project, row: Id) -> Self {
        let name = format!("{} ({})", self.name, project.name_of(row).unwrap_or_default());
        Self { name, row: Some(row), ..self }
    }

    /// A formula that may have any value.
    pub fn of_formula(project: &Project, formula: &str) -> Result<Self, Error> {
        let (name, program) = (formula.trim().to_owned(), project.compile(None, formula).program?);
        Ok(Self {
            name,
            band: Band::default(),
            target: None,
            row: None,
            is_exact: false,
            program: Some(program.into()),
        })
    }

    /// A formula that should come to `value`, within 0.5%.
    pub fn equal_to(project: &Project, formula: &str, value: f64) -> Result<Self, Error> {
        let slack = if value == 0.0 { 1e-6 } else { value.abs() * 0.005 };
        let band = Band { min: Some(value - slack), max: Some(value + slack) };
        Ok(Self { band, is_exact: true, ..Self::of_formula(project, formula)? })
    }

    pub fn judge(&self, project: &Project) -> Verdict {
        match (self.target.and_then(|id| project.target(id)), self.row) {
            (Some(target), None) => crate::judge(project, target),
            (target, _) => self.band.judge(self.value(project, target), project),
        }
    }

    fn value(&self, project: &Project, target: Option<&Target>) -> Outcome {
        let in_row = || {
            let (target, table) = (target?, project.table(target?.table?)?);
            Some(project.value_in_row(target, table, table.row(self.row?)?))
        };
        let own = self.program.as_ref().map(|program| project.run(program));
        own.or_else(in_row).unwrap_or_else(|| Err(Error::new("The target was deleted.")))
    }
}

impl Verdict {
    pub fn is_met(&self) -> bool {
        self.status == Status::Met
    }

    /// Half the width of a simulated value's interval.
    pub(crate) fn noise(&self) -> Option<f64> {
        None
    }

    /// For values that cannot be stored, or that put more of the project in error.
    pub(crate) fn broken() -> Self {
        Self::new(Err(Error::new("This value breaks the project.")), Status::Error)
    }
}
