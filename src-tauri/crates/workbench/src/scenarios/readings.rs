//! Results as the window shows them, each with the formula that a target would read it by.

use prumo_formula::{name, number_text};
use prumo_model::Scenario;
use prumo_model::engine::Metric;
use prumo_sim::{Argument, Measured, Sample};

use super::study::RunContext;
use crate::api::{ById, Interval, ScenarioReading, Shown};
use crate::{Answer, Workbench};
use prumo_present::show::shown_number;

/// What reads a result. A number among the arguments is a share.
pub(crate) fn formula(scenario: &Scenario, result: &str, arguments: &[Argument]) -> String {
    let written = |argument: &Argument| match argument {
        Argument::Number(share) => format!("{}%", number_text(share * 100.0)),
        Argument::Name(name) => name::quote_text(name),
    };
    let brackets = match arguments {
        [] => String::new(),
        _ => format!("({})", arguments.iter().map(written).collect::<Vec<_>>().join(", ")),
    };
    format!("{}.{result}{brackets}", name::quote(&scenario.name))
}

impl ScenarioReading {
    /// With no name or words yet.
    pub(crate) fn of(Measured { value, interval, runs, caveats, .. }: Measured) -> Self {
        Self {
            value: shown_number(value.map(|it| it.number().unwrap_or_default())),
            interval: interval.filter(|(low, high)| low < high).map(|ends| Interval::new(ends, runs)),
            caveats: prumo_present::caveats::caveats(&caveats),
            ..Self::bare(0.0)
        }
    }

    /// A number that no formula reads.
    pub(crate) fn bare(value: f64) -> Self {
        let [name, label, help, formula, unit] = Default::default();
        Self {
            name,
            label,
            help,
            formula,
            unit,
            value: Shown::Number { value },
            interval: None,
            caveats: Vec::new(),
        }
    }
}

impl RunContext<'_> {
    pub fn reading(&self, sample: &Sample, reading: &Metric, arguments: &[Argument]) -> ScenarioReading {
        ScenarioReading {
            name: reading.name.into(),
            label: reading.label.into(),
            help: reading.help.into(),
            formula: formula(self.scenario, reading.name, arguments),
            unit: reading.unit.into(),
            ..ScenarioReading::of(sample.measure(reading.name, arguments))
        }
    }

    /// Every result that takes no arguments.
    pub fn readings(&self, sample: &Sample) -> Vec<ScenarioReading> {
        let plain = self.scenario.engine().results.iter().filter(|it| it.parameters.is_empty());
        plain.map(|reading| self.reading(sample, reading, &[])).collect()
    }
}

impl Workbench {
    pub fn scenario_readings(&self, ById { id }: ById) -> Answer<Vec<ScenarioReading>> {
        self.study(&id, |bench| Ok(bench.readings(&*bench.sample(&bench.own())?)))
    }
}
