use prumo_formula::Value;
use prumo_model::Thing;
use prumo_present::report::{SampleTiles, Tile};
use prumo_sim::{ScenarioVariant, Setup, Simulator};

use crate::api::{Failure, ScenarioFinding, Severity};
use crate::{Answer, Workbench};

#[derive(Clone, Debug, Default)]
pub struct Simulate {
    pub scenario: String,
    pub runs: Option<u64>,
    pub seed: Option<u64>,
    pub threads: Option<usize>,
    pub precision: Option<f64>,
}

#[derive(Clone, Debug)]
pub struct Simulated {
    pub runs: u64,
    pub seed: f64,
    pub results: Vec<Tile>,
    /// What has no effect on the results.
    pub warnings: Vec<ScenarioFinding>,
}

impl Workbench {
    pub fn simulate_named(
        &self,
        Simulate { scenario, runs, seed, threads, precision }: &Simulate,
        what_if: &[String],
    ) -> Answer<Simulated> {
        let project = &self.suppose_references(what_if)?.project;
        let Thing::Scenario(scenario) = project.require(scenario)? else {
            return Err(Failure::invalid(format!("{scenario} is not a scenario.")));
        };
        // A count that is asked for is not run on to the scenario's own precision.
        let precision = precision.map(Value::Number).or(runs.map(|_| Value::Boolean(false)));
        let number = |it: &Option<u64>| it.map(|it| Value::Number(it as f64));
        let changes = [("runs", number(runs)), ("seed", number(seed)), ("precision", precision)];
        let given = changes.into_iter().filter_map(|(setting, value)| Some((setting, value?)));
        let variant = given
            .fold(ScenarioVariant::of(scenario.id), |variant, (setting, value)| variant.with(setting, value));
        let mut simulator = Simulator::of(&self.job.watch(project, true)).cloned().unwrap_or_default();
        simulator.control.threads = *threads;
        let sample = simulator.sample(project, &variant)?;
        let seed = Setup::new(project, &variant, simulator.effort)?.number("seed")?;
        let mut warnings = crate::scenarios::findings(&simulator.attach(project), [&**scenario].into_iter())?;
        warnings.retain(|it| it.severity == Severity::Warning);
        Ok(Simulated {
            warnings,
            runs: sample.all.runs(),
            seed,
            results: SampleTiles::new(self.words(), scenario, sample).all(),
        })
    }
}
