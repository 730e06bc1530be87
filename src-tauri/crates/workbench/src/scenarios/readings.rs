//! Results as the window shows them, each with the formula that a target would read it by.

use prumo_formula::{name, number_text};
use prumo_model::engine::Reading;
use prumo_sim::{Argument, Results};

use super::study::Bench;
use crate::api::{Interval, ScenarioReading, ScenarioStudy};
use crate::show::shown_number;
use crate::{Answer, Workbench};

impl Bench<'_> {
    /// A number among the arguments is a share.
    pub fn reading(
        &self,
        results: &dyn Results,
        reading: &Reading,
        arguments: &[Argument],
    ) -> ScenarioReading {
        let estimate = results.read(reading.name, arguments);
        let written = |argument: &Argument| match argument {
            Argument::Number(share) => format!("{}%", number_text(share * 100.0)),
            Argument::Name(name) => name::quote_text(name),
        };
        let brackets = match arguments {
            [] => String::new(),
            _ => format!("({})", arguments.iter().map(written).collect::<Vec<_>>().join(", ")),
        };
        let interval = estimate.as_ref().ok().filter(|it| it.low < it.high);
        ScenarioReading {
            name: reading.name.into(),
            label: reading.label.into(),
            help: reading.help.into(),
            formula: format!("{}.{}{brackets}", name::quote(&self.scenario.name), reading.name),
            unit: reading.unit.into(),
            interval: interval.map(|it| Interval { low: it.low, high: it.high, runs: results.runs() as f64 }),
            value: shown_number(estimate.map(|it| it.value)),
        }
    }

    /// Every result that takes no arguments.
    pub fn readings(&self, results: &dyn Results) -> Vec<ScenarioReading> {
        let plain = self.scenario.engine().results.iter().filter(|it| it.parameters.is_empty());
        plain.map(|reading| self.reading(results, reading, &[])).collect()
    }
}

impl Workbench {
    pub fn scenario_readings(
        &self,
        ScenarioStudy { id, ticket }: ScenarioStudy,
    ) -> Answer<Vec<ScenarioReading>> {
        self.study(&id, ticket, |bench| Ok(bench.readings(&*bench.results(&bench.own())?)))
    }
}
