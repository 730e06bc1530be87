//! A curve with its computed values, and how each of those follows from the ones before.

use prumo_formula::{Error, Handle, Spot, Value, Workspace, World, number_text};

use super::{Curve, EXPRESSION, RateMode, Series, presets};
use crate::Project;

type Number = Result<f64, Error>;

#[derive(Clone, Copy)]
pub struct CurveReader<'a> {
    pub curve: &'a Curve,
    pub(crate) project: &'a Project,
    pub(crate) series: [Handle; Series::ALL.len()],
}

impl CurveReader<'_> {
    /// The value as the curve declares it.
    pub fn value(&self, level: u32) -> Number {
        self.read(Series::Value, level)
    }

    /// What it takes to go from this level to the next.
    pub fn to_next(&self, level: u32) -> Number {
        if !self.curve.cumulative {
            return self.value(level);
        }
        if level == self.curve.end_level {
            return Err(Error::new(format!(
                "Level {level} is the last of {}, so it has no next.",
                self.curve.name
            )));
        }
        let here = self.value(level)?;
        Ok(self.project.arithmetic().add(self.value(level + 1)?, -here))
    }

    /// The XP to reach a level.
    pub fn total(&self, level: u32) -> Number {
        self.read(Series::Total, level)
    }

    pub(crate) fn rate_at(&self, level: u32) -> Number {
        self.read(Series::Rate, level)
    }

    pub fn minutes_in(&self, level: u32) -> Number {
        self.read(Series::Minutes, level)
    }

    pub fn matches_in(&self, level: u32) -> Number {
        let minutes = self.curve.match_minutes().ok_or_else(|| self.lacks("match_duration_minutes"))?;
        finite(self.minutes_in(level)? / minutes)
    }

    pub(crate) fn minutes_to(&self, level: u32) -> Number {
        self.read(Series::MinutesTo, level)
    }

    pub fn hours_to(&self, level: u32) -> Number {
        Ok(self.minutes_to(level)? / 60.0)
    }

    pub fn days_to(&self, level: u32) -> Number {
        self.read(Series::DaysTo, level)
    }

    /// The highest level that an amount of XP reaches.
    pub(crate) fn level_at(&self, xp: f64) -> Number {
        let (mut low, mut high) = (self.curve.start_level, self.curve.end_level);
        self.total(low)?;
        while low < high {
            let middle = low + (high - low).div_ceil(2);
            if self.project.arithmetic().less(xp, self.total(middle)?) {
                high = middle - 1
            } else {
                low = middle
            }
        }
        Ok(f64::from(low))
    }

    fn read(&self, series: Series, level: u32) -> Number {
        let handle = self.series[series as usize];
        let count = self.project.values.count(handle)?;
        match level.checked_sub(self.curve.start_level).filter(|index| *index < count) {
            Some(index) => {
                Ok(self.project.read(Spot { series: handle, index })?.number().unwrap_or_default())
            }
            None => Err(self.has_no_level(f64::from(level))),
        }
    }

    pub(crate) fn has_no_level(&self, level: f64) -> Error {
        let Curve { name, start_level, end_level, .. } = self.curve;
        let level = number_text(level);
        Error::new(format!(
            "{name} has no level {level}. Its levels are the whole numbers from {start_level} to {end_level}."
        ))
    }

    fn lacks(&self, setting: &str) -> Error {
        Error::new(format!("This needs {}.{setting}, which is not set in its pacing.", self.curve.name))
    }

    /// How many values a series has, or why it has none.
    pub(crate) fn count(&self, series: Series) -> Result<u32, Error> {
        let curve = self.curve;
        let spot = Spot { series: self.series[Series::Value as usize], index: crate::place::WHOLE };
        let broken =
            |fault: super::SettingFault| Error::new(fault.cause).began_in(spot, || curve.name.clone());
        curve.check_shape().map_err(broken)?;
        let levels = curve.end_level - curve.start_level + 1;
        // The last value of a curve of steps leads to one level more.
        let steps = levels - u32::from(curve.cumulative);
        if !matches!(series, Series::Value | Series::Total) {
            curve.check_pacing().map_err(broken)?;
            if !curve.has_pacing() {
                return Err(self.lacks(if curve.rate_mode == RateMode::Formula {
                    "rate_formula"
                } else {
                    "xp_per_minute"
                }));
            }
        }
        match series {
            Series::Value | Series::Rate => Ok(levels),
            Series::Minutes => Ok(steps),
            Series::DaysTo if curve.daily_minutes().is_none() => Err(self.lacks("minutes_per_day")),
            Series::Total | Series::MinutesTo | Series::DaysTo => Ok(steps + 1),
        }
    }

    pub(crate) fn compute(&self, series: Series, index: u32, workspace: &mut Workspace) -> Number {
        let level = self.curve.start_level + index;
        let running = |step: &dyn Fn(u32) -> Number| match index {
            0 => Ok(0.0),
            _ => finite(self.read(series, level - 1)? + step(level - 1)?),
        };
        match series {
            Series::Value => self.compute_value(level, workspace),
            Series::Total if self.curve.cumulative => self.value(level),
            Series::Total => running(&|level| self.value(level)),
            Series::Rate => self.compute_rate(level, workspace),
            Series::Minutes => self.compute_minutes(level),
            Series::MinutesTo => running(&|level| self.minutes_in(level)),
            Series::DaysTo => running(&|level| self.days_in(level)),
        }
    }

    fn compute_value(&self, level: u32, workspace: &mut Workspace) -> Number {
        let curve = self.curve;
        if let Some(value) = curve.overrides.get(&level) {
            return Ok(*value);
        }
        let raw = match presets::find(&curve.preset) {
            Some(preset) => (preset.value)(curve, f64::from(level)),
            None if curve.preset == EXPRESSION => self.run(Series::Value, level, workspace)?,
            None => curve.between_points(level)?,
        };
        curve.finish(raw, self.project.arithmetic())
    }

    fn run(&self, series: Series, level: u32, workspace: &mut Workspace) -> Number {
        let program = self.project.catalog.program(self.series[series as usize])?;
        match program.run(self.project, None, &[Value::Number(f64::from(level))], workspace)? {
            Value::Number(number) => Ok(number),
            other => Err(Error::new(format!(
                "A curve needs a number, but this gives {}.",
                other.words(self.project)
            ))),
        }
    }

    fn compute_rate(&self, level: u32, workspace: &mut Workspace) -> Number {
        let rate = match self.curve.rate_mode {
            RateMode::Formula => self.run(Series::Rate, level, workspace)?,
            _ => self.curve.typed_rate(level)?,
        };
        if rate < 0.0 {
            return Err(Error::new("The XP per minute is negative."));
        }
        finite(rate * self.curve.rate_factor())
    }

    fn compute_minutes(&self, level: u32) -> Number {
        let xp = self.to_next(level)?;
        if xp < 0.0 {
            return Err(Error::new(format!(
                "This level takes {} XP, and a negative amount takes no time.",
                number_text(xp)
            )));
        }
        share(xp, self.rate_at(level)?, || format!("the XP rate is 0 at level {level}"))
    }

    fn days_in(&self, level: u32) -> Number {
        let daily = self.curve.daily_minutes().unwrap_or_default();
        let by_time = share(self.minutes_in(level)?, daily, || "no minutes are played in a day".to_owned())?;
        let Some(cap) = self.curve.daily_cap() else { return Ok(by_time) };
        Ok(by_time.max(share(self.to_next(level)?, cap, || "the XP cap is 0".to_owned())?))
    }
}

/// How long an amount takes at a rate, where a rate of 0 means never.
fn share(amount: f64, rate: f64, reason: impl FnOnce() -> String) -> Number {
    match (amount, rate) {
        (0.0, _) => Ok(0.0),
        (_, 0.0) => Err(Error::never(reason())),
        _ => finite(amount / rate),
    }
}

fn finite(number: f64) -> Number {
    if number.is_finite() {
        Ok(number)
    } else {
        Err(Error::new("Overflow: the result is too large (beyond 1.8e308)."))
    }
}
