//! Runs scenarios for the formulas that read them.

mod cache;
mod searches;

use std::any::Any;
use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::sync::Arc;

use parking_lot::Mutex;
use prumo_formula::{Error, Value, name};
use prumo_model::engine::Metric;
use prumo_model::{Id, Project, ResultSource};

use self::cache::Cache;
pub use self::searches::install_search_reader;
use crate::mapped_row::did_you_mean;
use crate::statistics::Probe;
use crate::{Argument, Control, Effort, Host, Measured, Outcome, Results, Sample, ScenarioVariant, Setup};

/// Clones share their results. To run a project otherwise, attach a changed clone of its simulator.
#[derive(Clone, Debug, Default)]
pub struct Simulator {
    pub effort: Effort,
    pub control: Control,
    /// Reads only the cache: a scenario that has not been run gives an error that `is_unsimulated`.
    pub only_recalls: bool,
    pub host: Option<Arc<Host>>,
    /// It works out the formulas of a search or of matchups, which cannot read another.
    pub is_searching: bool,
    /// The solver's builds for each search, which stand in for searching at every trial.
    pub shortlists: Option<Arc<dyn Any + Send + Sync>>,
    cache: Arc<Cache>,
    searches: Arc<searches::SearchCache>,
    variations: Arc<Mutex<Variations>>,
    probe: Option<Arc<Probe>>,
}

/// The variants that formulas hold as records.
#[derive(Debug, Default)]
struct Variations {
    variants: Vec<ScenarioVariant>,
    places: HashMap<String, u32>,
}

fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

impl Simulator {
    pub fn of(project: &Project) -> Option<&Self> {
        (project.simulator()? as &dyn Any).downcast_ref()
    }

    /// The project, and its drafts, with their scenarios run here.
    pub fn attach(&self, project: &Project) -> Project {
        project.simulated_by(Some(Arc::new(Self { variations: Arc::default(), ..self.clone() })))
    }

    /// The project under a changed clone of its simulator, or of a new one.
    pub fn vary(project: &Project, change: impl FnOnce(&mut Self)) -> Project {
        let mut simulator = Self::of(project).cloned().unwrap_or_default();
        change(&mut simulator);
        simulator.attach(project)
    }

    /// A clone that runs nothing.
    pub fn recalling(&self) -> Self {
        Self { only_recalls: true, ..self.clone() }
    }

    fn key(&self, project: &Project, variant: &ScenarioVariant) -> u64 {
        hash((
            project.fingerprint(variant.scenario),
            variant.reduced(project).words(project),
            self.effort.runs.to_bits(),
            self.effort.reseed,
            self.stamp(project, variant.scenario),
        ))
    }

    fn stamp(&self, project: &Project, scenario: Id) -> Option<u64> {
        let (host, setup) = (self.host.as_ref()?, Setup::of(project, project.scenario(scenario)?));
        Some(setup.engine().ok()?.outside?(&setup, host))
    }

    /// For each scenario whose runs depend on something outside the project, a hash of that.
    pub fn stamps(&self, project: &Project) -> Vec<(Id, u64)> {
        project.scenarios().filter_map(|it| Some((it.id, self.stamp(project, it.id)?))).collect()
    }

    /// Works out a formula with its interval. It does as well on a project without a simulator.
    pub fn measure(project: &Project, formula: &dyn Fn(&Project) -> Outcome<Value>) -> Measured {
        Self::measure_across([project], &|[project]| formula(project))
    }

    /// Measures a formula that reads several versions of a project. The luck that they share cancels.
    pub fn measure_across<const N: usize>(
        projects: [&Project; N],
        formula: &dyn Fn([&Project; N]) -> Outcome<Value>,
    ) -> Measured {
        if !projects
            .iter()
            .any(|it| Self::of(it).is_some() && (it.scenarios().next().is_some() || it.has_searches()))
        {
            return Measured::plain(formula(projects));
        }
        let probe = Arc::new(Probe::default());
        let probed =
            projects.map(|it| Self::vary(it, |simulator| simulator.probe = Some(Arc::clone(&probe))));
        probe.measure(&|| formula(probed.each_ref()))
    }

    pub fn results(&self, project: &Project, variant: &ScenarioVariant) -> Outcome<Arc<dyn Results>> {
        Ok(Arc::clone(&self.sample(project, variant)?.all))
    }

    /// Runs a scenario, or takes its results from the cache.
    pub fn sample(&self, project: &Project, variant: &ScenarioVariant) -> Outcome<Arc<Sample>> {
        let key = self.key(project, variant);
        if self.only_recalls {
            return self.cache.recall(key);
        }
        self.cache.recall_or(key, || {
            let plain = project.simulated_by(None);
            Setup::new(&plain, variant, self.effort)?
                .on(self.host.as_deref())
                .run(&self.control)
                .map(Arc::new)
        })
    }

    fn read_metric(
        &self,
        project: &Project,
        variant: ScenarioVariant,
        metric: &'static Metric,
        arguments: &[Value],
    ) -> Outcome<Value> {
        if metric.is_filter && metric.varies.iter().any(|it| variant.changes(it)) {
            return Err(Error::new(format!(
                "{} can be used once. Record both conditions as one value.",
                metric.name
            )));
        }
        if !metric.varies.is_empty() {
            let change = |variant: ScenarioVariant, (setting, value): (&&'static str, &Value)| {
                // A table's rows are named, so that the key follows them.
                let value = match *value {
                    Value::Table(table) => Value::list(Value::rows(project, table).collect())?,
                    _ => value.clone(),
                };
                Ok::<_, Error>(variant.with(setting, value))
            };
            return Ok(self.record(project, metric.varies.iter().zip(arguments).try_fold(variant, change)?));
        }
        let argument = |value: &Value| match value {
            Value::Row(row) => {
                Argument::Row(prumo_formula::Names::name_of(project, row.table), value.words(project))
            }
            _ => value.number().map_or_else(|| Argument::Name(value.words(project)), Argument::Number),
        };
        let arguments: Vec<Argument> = arguments.iter().map(argument).collect();
        let value = match &self.probe {
            Some(probe) => {
                let key = hash((self.key(project, &variant), metric.name, format!("{arguments:?}")));
                probe.read(key, || self.sample(project, &variant)?.input(metric.name, &arguments))
            }
            None => self.sample(project, &variant)?.readout(metric.name, &arguments)?.value,
        };
        value.map(Value::Number)
    }

    /// What a formula holds to read a variant's results. Only this simulator's project can read it.
    pub fn record(&self, project: &Project, variant: ScenarioVariant) -> Value {
        let name = project.name_of(variant.scenario).unwrap_or_default().into();
        let Variations { variants, places } = &mut *self.variations.lock();
        let place = places.entry(format!("{variant:?}")).or_insert_with(|| {
            variants.push(variant);
            variants.len() as u32 - 1
        });
        Value::Record(*place, name)
    }
}

impl ResultSource for Simulator {
    fn read(
        &self,
        project: &Project,
        scenario: Id,
        metric: &'static Metric,
        arguments: &[Value],
    ) -> Outcome<Value> {
        if project.scenario(scenario).is_none() {
            return self.read_search(project, scenario, metric, arguments);
        }
        self.read_metric(project, ScenarioVariant::of(scenario), metric, arguments)
    }

    fn member(
        &self,
        project: &Project,
        record: u32,
        wanted: &str,
        arguments: Option<&[Value]>,
    ) -> Outcome<Value> {
        let variant = self.variations.lock().variants.get(record as usize).cloned();
        let found = variant.and_then(|variant| Some((project.scenario(variant.scenario)?, variant)));
        let (scenario, variant) = found.ok_or_else(Error::unsimulated)?;
        let records = project.record_names(scenario);
        if let (Some(mean), None, None) =
            (scenario.engine().mean_of_record(), scenario.engine().metric(wanted), arguments)
            && records.iter().any(|it| name::same(it, wanted))
        {
            return self.read_metric(project, variant, mean, &[Value::Text(wanted.into())]);
        }
        let open = scenario.engine().open_results.and_then(|it| scenario.engine().metric(it));
        if let (Some(open), None, None) = (open, scenario.engine().metric(wanted), arguments) {
            return self.read_metric(project, variant, open, &[Value::Text(wanted.into())]);
        }
        let metric = scenario.engine().metric(wanted).ok_or_else(|| {
            let hint =
                did_you_mean(wanted, scenario.engine().results.iter().map(|it| it.name).chain(records));
            Error::new(format!("{} has no result {wanted}.{hint}", name::quote(&scenario.name)))
        })?;
        let arguments = arguments.unwrap_or_default();
        if !(metric.least_arguments()..=metric.parameters.len()).contains(&arguments.len()) {
            let brackets = if metric.parameters.is_empty() {
                String::new()
            } else {
                format!("({})", metric.parameters.join(", "))
            };
            return Err(Error::new(format!("Write it as {}{brackets}.", metric.name)));
        }
        self.read_metric(project, variant, metric, arguments)
    }
}
