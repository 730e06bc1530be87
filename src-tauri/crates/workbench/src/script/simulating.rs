use prumo_formula::Value;
use prumo_model::{Project, Scenario, Thing};
use prumo_present::report::{Plain, SampleTiles, Tile, plain};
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

fn named<'a>(project: &'a Project, name: &str) -> Answer<&'a Scenario> {
    match project.require(name)? {
        Thing::Scenario(scenario) => Ok(scenario),
        _ => Err(Failure::invalid(format!("{name} is not a scenario."))),
    }
}

fn warnings(project: &Project, scenario: &Scenario) -> Answer<Vec<ScenarioFinding>> {
    let findings = crate::scenarios::findings(project, [scenario].into_iter())?;
    Ok(findings.into_iter().filter(|it| it.severity == Severity::Warning).collect())
}

impl Workbench {
    /// The text and tables of a scenario's tab, and what has no effect on them.
    pub fn tab_named(
        &self,
        scenario: &str,
        tab: &str,
        what_if: &[String],
    ) -> Answer<(Vec<Plain>, Vec<ScenarioFinding>)> {
        let project = &self.job.watch(&self.suppose_references(what_if)?.project, true);
        let scenario = named(project, scenario)?;
        let parts = plain(&self.whole_tab(project, scenario, Some(tab))?);
        if parts.is_empty() {
            return Err(Failure::invalid(format!("Only the window can show the tab {tab}.")));
        }
        Ok((parts, warnings(project, scenario)?))
    }

    pub fn simulate_named(
        &self,
        Simulate { scenario, runs, seed, threads, precision }: &Simulate,
        what_if: &[String],
    ) -> Answer<Simulated> {
        let project = &self.suppose_references(what_if)?.project;
        let scenario = named(project, scenario)?;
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
        Ok(Simulated {
            warnings: warnings(&simulator.attach(project), scenario)?,
            runs: sample.all.runs(),
            seed,
            results: SampleTiles::new(self.words(), scenario, sample).all(),
        })
    }
}
