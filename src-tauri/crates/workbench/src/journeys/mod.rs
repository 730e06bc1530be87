//! A journey's tabs: its report, charts, milestones and one player's timeline.

mod charts;
mod milestones;
mod new;
mod pacing;
mod report;
mod targets;

use std::sync::Arc;

use prumo_engines::journey::{self, JourneyResults, Persona};
use prumo_formula::{Value, name, number_text};
use prumo_sim::{Argument, ScenarioVariant};

use crate::api::{Failure, JourneyStudy, ScenarioReading};
use crate::scenarios::study::RunContext;
use crate::{Answer, Workbench};

/// The players behind a first look.
const FEW: u64 = 8;

/// One persona's journey, with its results.
struct Trip<'a> {
    bench: &'a RunContext<'a>,
    persona: Option<Persona>,
    study: ScenarioVariant,
    results: Arc<JourneyResults>,
}

impl<'a> Trip<'a> {
    fn run(bench: &'a RunContext<'a>, persona: Option<Persona>, first_look: bool) -> Answer<Self> {
        let mut study = persona.as_ref().map_or_else(|| bench.own(), |it| it.variant(bench.scenario.id));
        if first_look
            && bench.project.setting_of(bench.scenario, "runs").to_json().as_f64() > Some(FEW as f64)
        {
            study = study.with("runs", Value::Number(FEW as f64));
        }
        Ok(Self { results: JourneyResults::of(bench.project, &study)?, bench, persona, study })
    }

    fn curve(&self) -> Option<prumo_model::curve::CurveReader<'a>> {
        self.bench.project.curve(prumo_engines::journey::xp_curve(&self.bench.setup(&self.study).ok()?)?)
    }

    /// A share follows the goal, if there is one.
    fn reading(&self, result: &str, goal: Option<&Argument>, share: Option<f64>) -> Answer<ScenarioReading> {
        let scenario = self.bench.scenario;
        let declared = scenario
            .engine()
            .metric(result)
            .ok_or_else(|| Failure::invalid("This scenario is not a journey."))?;
        let arguments: Vec<Argument> = goal.cloned().into_iter().chain(share.map(Argument::Number)).collect();
        let goal = goal.map(|goal| match goal {
            Argument::Number(level) => number_text(*level),
            Argument::Name(key) => name::quote_text(key),
        });
        let written: Vec<String> =
            goal.into_iter().chain(share.map(|it| format!("{}%", number_text(it * 100.0)))).collect();
        let brackets = if written.is_empty() { String::new() } else { format!("({})", written.join(", ")) };
        // As a row, so that the target shares this run and follows a rename.
        let row = self
            .persona
            .as_ref()
            .filter(|it| !it.is_default)
            .and_then(|it| self.bench.project.row_of(it.row));
        let of =
            row.map(|(table, row)| format!(".of({}.{})", name::quote(&table.name), name::quote(&row.key)));
        let formula = format!("{}{}.{result}{brackets}", name::quote(&scenario.name), of.unwrap_or_default());
        Ok(ScenarioReading {
            formula,
            ..self.bench.reading(&*self.bench.sample(&self.study)?, declared, &arguments)
        })
    }
}

impl Workbench {
    fn trip<T>(&self, asked: &JourneyStudy, work: impl FnOnce(&Trip<'_>) -> Answer<T>) -> Answer<T> {
        self.study(&asked.id, |bench| {
            let personas = journey::personas(bench.project, bench.scenario.id)?;
            let wanted = personas.iter().find(|it| Some(&it.key) == asked.persona.as_ref());
            let persona = wanted.or_else(|| personas.iter().find(|it| it.is_default)).cloned();
            work(&Trip::run(bench, persona, asked.first_look)?)
        })
    }
}
