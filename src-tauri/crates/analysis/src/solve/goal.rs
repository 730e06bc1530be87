use prumo_formula::{Error, Program};
use prumo_model::{Project, Target};

use crate::{Band, Verdict};

/// A formula, and where its value should be.
#[derive(Debug)]
pub struct Goal {
    pub name: String,
    pub band: Band,
    program: Result<Program, Error>,
}

impl Goal {
    pub fn of_target(project: &Project, target: &Target) -> Self {
        Self {
            name: target.name.clone(),
            band: Band::of(target),
            program: project.compile(None, &target.formula.text).program,
        }
    }

    /// A formula that should come to `value`, within 0.5%.
    pub fn equal_to(project: &Project, formula: &str, value: f64) -> Result<Self, Error> {
        let slack = if value == 0.0 { 1e-6 } else { value.abs() * 0.005 };
        let band = Band { min: Some(value - slack), max: Some(value + slack) };
        Ok(Self {
            name: formula.trim().to_owned(),
            band,
            program: Ok(project.compile(None, formula).program?),
        })
    }

    pub(super) fn judge(&self, project: &Project) -> Verdict {
        self.band.judge(
            self.program.as_ref().map_err(Error::clone).and_then(|program| project.run(program)),
            project,
        )
    }

    /// The middle of the band. For a band with one end, just inside it.
    fn aim(&self) -> Option<f64> {
        match (self.band.min, self.band.max) {
            (Some(min), Some(max)) => Some(min.midpoint(max)),
            (Some(min), None) => Some(min + min.abs() * 0.01),
            (None, Some(max)) => Some(max - max.abs() * 0.01),
            (None, None) => None,
        }
    }

    /// How far a value is above the aim, in half widths of the band.
    pub(super) fn offset(&self, value: f64) -> f64 {
        let Some(aim) = self.aim() else { return 0.0 };
        let half_width = self.band.min.or(self.band.max).map_or(0.0, |end| (aim - end).abs());
        (value - aim) / half_width.max(aim.abs() * 1e-9).max(1e-9)
    }

    /// Whether an offset is no distance from the aim: anywhere past it will do where the band is open.
    pub(super) fn is_past_aim(&self, offset: f64) -> bool {
        (self.band.max.is_none() && offset >= 0.0) || (self.band.min.is_none() && offset <= 0.0)
    }

    /// The offset that still counts as on the aim: 0.1% of it, and at most a tenth of the band.
    pub(super) fn precision(&self) -> f64 {
        self.aim().map_or(0.0, |aim| self.offset(aim + aim.abs() * 0.001).clamp(1e-6, 0.2))
    }
}
