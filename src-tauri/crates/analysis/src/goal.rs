//! What solving, sweeps and sensitivity look at.

use std::sync::Arc;

use prumo_formula::{Error, Program, Value};
use prumo_model::{Id, Outcome, Project, Target};
use prumo_sim::Simulator;

use crate::targets::{Judging, judge_by};
use crate::{Band, Status, Verdict};

/// One number, and where it should be.
#[derive(Clone, Debug, Default)]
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
    /// Half the width of its 95% interval in the search's trials, if it is simulated.
    pub(crate) noise: Option<f64>,
    /// How far the search's trials are above what a long run gives.
    pub(crate) luck: f64,
    /// Some values were seen to cut its simulation short, so each trial looks for that.
    pub(crate) may_be_cut: bool,
    /// The part of its band that the search aims at.
    pub(crate) wanted: Band,
    program: Option<Arc<Program>>,
}

impl Goal {
    fn new(name: &str, band: Band) -> Self {
        Self { name: name.to_owned(), band, wanted: band, ..Self::default() }
    }

    /// A target as a whole. One for every row gives the value of the row that is worst off.
    pub fn whole(target: &Target) -> Self {
        Self { target: Some(target.id), ..Self::new(&target.name, Band::of(target)) }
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
        let program = project.compile(None, formula).program?;
        Ok(Self { program: Some(program.into()), ..Self::new(formula.trim(), Band::default()) })
    }

    /// A formula that should come to `value`, within 0.5%.
    pub fn equal_to(project: &Project, formula: &str, value: f64) -> Result<Self, Error> {
        let slack = if value == 0.0 { 1e-6 } else { value.abs() * 0.005 };
        let band = Band { min: Some(value - slack), max: Some(value + slack) };
        Ok(Self { band, wanted: band, is_exact: true, ..Self::of_formula(project, formula)? })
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
        let verdict = self.judge_by(Band::glance, project);
        self.within(verdict.noise(), verdict)
    }

    /// For a trial of the search: as `glance`, less its luck. It has caveats only if they spoil it.
    pub(crate) fn estimate(&self, project: &Project) -> Verdict {
        // An interval works the formula out some twenty times more.
        let plain: Judging = |band, project, formula| band.judge(formula(project), project);
        let seen = self.judge_by(if self.may_be_cut { Band::glance } else { plain }, project);
        if self.is_spoiled(&seen) {
            return Verdict { status: seen.status.max(Status::Unsure), ..seen };
        }
        if seen.value == Ok(Value::Boolean(true)) && self.is_doubted && self.could_turn(project) {
            return self.band.judge(Ok(Value::Boolean(false)), project);
        }
        let value = seen.number().map_or(seen.value, |value| Ok(Value::Number(value - self.luck)));
        self.within(self.noise.unwrap_or(0.0), self.band.judge(value, project))
    }

    /// A condition has no margin to aim at, so it counts as true only once noise is well short of turning it.
    fn could_turn(&self, project: &Project) -> bool {
        let is_noisy = |project: &Project| self.judge_by(Band::glance, project).is_noisy;
        self.noise.is_some()
            && is_noisy(project)
            && is_noisy(&Simulator::vary(project, |simulator| simulator.effort.runs *= 4.0))
    }

    /// Whether what was cut short leaves its number no guide to where it is in its band.
    pub(crate) fn is_spoiled(&self, verdict: &Verdict) -> bool {
        match verdict.number() {
            _ if verdict.caveats.is_empty() => false,
            None => verdict.status == Status::Unsure && !verdict.is_noisy,
            Some(value) => {
                let (below, above) = verdict.cut_by();
                let tolerated = if self.is_exact { verdict.noise() } else { 0.0 };
                let leaves = |by: f64, end: Option<f64>| {
                    let counts = by.is_infinite() || self.band.excess(value) <= 0.0;
                    counts
                        && by.abs() > tolerated
                        && end.is_some_and(|end| (value + by - end) * by.signum() > 0.0)
                };
                leaves(-below, self.band.min) || leaves(above, self.band.max)
            }
        }
    }

    /// Aims well clear of a value at which the simulation is sometimes cut short.
    pub(crate) fn back_away(&mut self, spoiled: &Verdict) {
        let Some(value) = spoiled.number().filter(|it| self.wanted.excess(*it) < 0.0 && !self.is_exact)
        else {
            return;
        };
        let toward = |end: Option<f64>, sign: f64| {
            Some(value + end.map_or(sign * value.abs() / 10.0, |end| (end - value) / 3.0))
        };
        match spoiled.cut_by() {
            (0.0, _) => self.wanted.max = toward(self.wanted.min, -1.0),
            (_, 0.0) => self.wanted.min = toward(self.wanted.max, 1.0),
            _ => {}
        }
    }

    /// On fresh seeds, and for longer than `judge` if that leaves it unsure.
    pub(crate) fn confirm(&self, project: &Project) -> Verdict {
        let verdict = self.judge(project);
        match verdict.status {
            Status::Unsure if verdict.is_noisy => {
                self.judge(&Simulator::vary(project, |simulator| simulator.effort.runs *= 4.0))
            }
            // An exact goal's answer carries the noise of the search as well as this run's.
            _ => self.within(2.0 * verdict.noise(), verdict),
        }
    }

    /// An exact goal is met within the noise. Nothing excuses an estimate, or what was cut short.
    fn within(&self, noise: f64, verdict: Verdict) -> Verdict {
        if self.is_exact && (verdict.approximation.is_some() || self.is_spoiled(&verdict)) {
            return Verdict { status: verdict.status.max(Status::Unsure), is_noisy: false, ..verdict };
        }
        let is_excused =
            self.is_exact && verdict.number().is_some_and(|value| self.band.excess(value) <= noise);
        Verdict { status: if is_excused { Status::Met } else { verdict.status }, ..verdict }
    }

    /// Whether it reads a scenario, a search or matchups. Nothing is run to find out.
    pub fn is_simulated(&self, project: &Project) -> bool {
        (project.scenarios().next().is_some() || project.has_searches())
            && self.estimate(&Simulator::default().recalling().attach(project)).is_unsimulated()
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

    /// How much further down and up its interval reaches for what was cut short.
    fn cut_by(&self) -> (f64, f64) {
        let ends = self.interval.zip(self.noise);
        // `max` also turns the NaN of two open ends into 0.
        ends.map_or((0.0, 0.0), |(all, noise)| ((noise.0 - all.0).max(0.0), (all.1 - noise.1).max(0.0)))
    }

    /// For values that cannot be stored, or that put more of the project in error.
    pub(crate) fn broken() -> Self {
        Self::new(Err(Error::new("This value breaks the project.")), Status::Error)
    }
}
