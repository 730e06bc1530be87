//! What solving, sweeps and sensitivity look at.

use std::sync::Arc;

use prumo_formula::{Error, Program, Value};
use prumo_model::{Id, Outcome, Project, Target};
use prumo_sim::Lab;

use crate::targets::{Judging, judge_by};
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
    /// It may look met at a glance, but a closer look said otherwise.
    pub(crate) is_doubted: bool,
    program: Option<Arc<Program>>,
}

impl Goal {
    /// A target as a whole. One for every row gives the value of the row that is worst off.
    pub fn whole(target: &Target) -> Self {
        let (name, band) = (target.name.clone(), Band::of(target));
        Self {
            name,
            band,
            target: Some(target.id),
            row: None,
            is_exact: false,
            is_doubted: false,
            program: None,
        }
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
            is_doubted: false,
            program: Some(program.into()),
        })
    }

    /// A formula that should come to `value`, within 0.5%.
    pub fn equal_to(project: &Project, formula: &str, value: f64) -> Result<Self, Error> {
        let slack = if value == 0.0 { 1e-6 } else { value.abs() * 0.005 };
        let band = Band { min: Some(value - slack), max: Some(value + slack) };
        Ok(Self { band, is_exact: true, ..Self::of_formula(project, formula)? })
    }

    /// A target's formula, which should come to what its playtests found.
    pub fn of_playtests(project: &Project, target: &Target) -> Result<Self, Error> {
        let refusal = |cause: &str| Error::new(format!("{} {cause}", target.name));
        if target.table.is_some() {
            return Err(refusal("is a target on every row, which has no one value to fit."));
        }
        let observed = crate::observe(project, target).transpose()?.filter(|it| it.count() > 0);
        let observed = observed.ok_or_else(|| refusal("has no playtest data to fit."))?;
        let value = observed.value().ok_or_else(|| refusal("has too few testers who got there to fit."))?;
        let formula =
            observed.finishers(project, target).map_or(target.formula.text.clone(), |it| it.formula);
        let name = format!("{}, as observed", target.name);
        Ok(Self { name, ..Self::equal_to(project, &formula, value)? })
    }

    /// As `check` would: a simulation that leaves a target in doubt is run longer.
    pub fn judge(&self, project: &Project) -> Verdict {
        if self.is_exact { self.glance(project) } else { self.judge_by(Band::settle, project) }
    }

    /// By one simulation, and by its estimate alone. An exact goal is met within the noise.
    pub(crate) fn glance(&self, project: &Project) -> Verdict {
        self.within_noise(1.0, self.judge_by(Band::glance, project))
    }

    /// On fresh seeds. The answer carries the noise of the search as well as this run's, so there is room for both.
    pub(crate) fn confirm(&self, project: &Project) -> Verdict {
        self.within_noise(2.0, self.judge(project))
    }

    fn within_noise(&self, times: f64, verdict: Verdict) -> Verdict {
        let is_near = |value: f64| self.band.excess(value) <= times * verdict.noise();
        let is_excused = self.is_exact && verdict.number().is_some_and(is_near);
        Verdict { status: if is_excused { Status::Met } else { verdict.status }, ..verdict }
    }

    /// Whether a verdict can count as solved. One that is unsure can, if its estimate is in the band.
    pub fn accepts(&self, verdict: &Verdict) -> bool {
        let is_inside = match verdict.number() {
            Some(value) => self.band.excess(value) <= 0.0,
            None => verdict.value == Ok(Value::Boolean(true)),
        };
        verdict.is_met() || (verdict.status == Status::Unsure && is_inside)
    }

    /// Whether it reads a scenario. Nothing is run to find out.
    pub fn is_simulated(&self, project: &Project) -> bool {
        let mut empty = Lab::default();
        empty.only_recalls = true;
        project.scenarios().next().is_some() && self.glance(&empty.attach(project)).is_unsimulated()
    }

    fn judge_by(&self, judging: Judging, project: &Project) -> Verdict {
        match (self.target.and_then(|id| project.target(id)), self.row) {
            (Some(target), None) => judge_by(judging, project, target),
            (target, _) => judging(self.band, project, &|project| self.value(project, target)),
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

    /// Half the width of a simulated value's interval; 0 if an end is open.
    pub(crate) fn noise(&self) -> f64 {
        self.noise.map(|(low, high)| (high - low) / 2.0).filter(|it| it.is_finite()).unwrap_or(0.0)
    }

    /// For values that cannot be stored, or that put more of the project in error.
    pub(crate) fn broken() -> Self {
        Self::new(Err(Error::new("This value breaks the project.")), Status::Error)
    }
}
