//! Runs scenarios for the formulas that read them.

mod cache;

use std::any::Any;
use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::sync::Arc;

use parking_lot::Mutex;
use prumo_formula::{Error, Value, name};
use prumo_model::engine::Metric;
use prumo_model::{Id, Project, ResultSource};

use self::cache::Cache;
use crate::mapped_row::did_you_mean;
use crate::statistics::Probe;
use crate::{Argument, Control, Effort, Measured, Outcome, Results, Sample, ScenarioVariant, Setup};

/// Clones share their results. To run a project otherwise, attach a changed clone of its lab.
#[derive(Clone, Debug, Default)]
pub struct Simulator {
    pub effort: Effort,
    pub control: Control,
    /// What has not been run yet is then an error that `is_unsimulated`, at once.
    pub only_recalls: bool,
    cache: Arc<Cache>,
    variations: Arc<Mutex<Variations>>,
    probe: Option<Arc<Probe>>,
}

/// The studies that formulas hold as records.
#[derive(Debug, Default)]
struct Variations {
    studies: Vec<ScenarioVariant>,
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

    /// The project under a changed clone of its lab, or of a new one.
    pub fn vary(project: &Project, change: impl FnOnce(&mut Self)) -> Project {
        let mut lab = Self::of(project).cloned().unwrap_or_default();
        change(&mut lab);
        lab.attach(project)
    }

    fn key(&self, project: &Project, study: &ScenarioVariant) -> u64 {
        hash((
            project.fingerprint(study.scenario),
            study.words(project),
            self.effort.runs.to_bits(),
            self.effort.reseed,
        ))
    }

    /// Works out a formula with its interval. It does as well on a project without a lab.
    pub fn measure(project: &Project, formula: &dyn Fn(&Project) -> Outcome<Value>) -> Measured {
        Self::measure_across([project], &|[project]| formula(project))
    }

    /// Of a formula that reads several versions of a project. The luck that they share cancels.
    pub fn measure_across<const N: usize>(
        projects: [&Project; N],
        formula: &dyn Fn([&Project; N]) -> Outcome<Value>,
    ) -> Measured {
        if !projects.iter().any(|it| Self::of(it).is_some() && it.scenarios().next().is_some()) {
            return Measured::plain(formula(projects));
        }
        let probe = Arc::new(Probe::default());
        let probed = projects.map(|it| Self::vary(it, |lab| lab.probe = Some(Arc::clone(&probe))));
        probe.measure(&|| formula(probed.each_ref()))
    }

    pub fn results(&self, project: &Project, study: &ScenarioVariant) -> Outcome<Arc<dyn Results>> {
        Ok(Arc::clone(&self.sample(project, study)?.all))
    }

    /// Runs it, or recalls it.
    pub fn sample(&self, project: &Project, study: &ScenarioVariant) -> Outcome<Arc<Sample>> {
        let key = self.key(project, study);
        if self.only_recalls {
            return self.cache.recall(key);
        }
        self.cache.recall_or(key, || {
            Setup::new(&project.simulated_by(None), study, self.effort)?.run(&self.control).map(Arc::new)
        })
    }

    fn reading(
        &self,
        project: &Project,
        study: ScenarioVariant,
        reading: &'static Metric,
        arguments: &[Value],
    ) -> Outcome<Value> {
        if !reading.varies.is_empty() {
            let change = |study: ScenarioVariant, (setting, value): (&&'static str, &Value)| {
                // A table's rows are named, so that the key follows them.
                let value = match *value {
                    Value::Table(table) => {
                        let slots = prumo_formula::World::rows(project, table).iter();
                        Value::list(
                            slots.map(|&slot| Value::Row(prumo_formula::Row { table, slot })).collect(),
                        )?
                    }
                    _ => value.clone(),
                };
                Ok::<_, Error>(study.with(setting, value))
            };
            return Ok(self.record(project, reading.varies.iter().zip(arguments).try_fold(study, change)?));
        }
        let argument = |value: &Value| {
            value.number().map_or_else(|| Argument::Name(value.words(project)), Argument::Number)
        };
        let arguments: Vec<Argument> = arguments.iter().map(argument).collect();
        let value = match &self.probe {
            Some(probe) => {
                let key = hash((self.key(project, &study), reading.name, format!("{arguments:?}")));
                probe.read(key, || self.sample(project, &study)?.input(reading.name, &arguments))
            }
            None => self.sample(project, &study)?.readout(reading.name, &arguments)?.value,
        };
        value.map(Value::Number)
    }

    /// What a formula holds to read a study's results. Only this lab's project can read it.
    pub fn record(&self, project: &Project, study: ScenarioVariant) -> Value {
        let name = project.name_of(study.scenario).unwrap_or_default().into();
        let Variations { studies, places } = &mut *self.variations.lock();
        let place = places.entry(format!("{study:?}")).or_insert_with(|| {
            studies.push(study);
            studies.len() as u32 - 1
        });
        Value::Record(*place, name)
    }
}

impl ResultSource for Simulator {
    fn read(
        &self,
        project: &Project,
        scenario: Id,
        reading: &'static Metric,
        arguments: &[Value],
    ) -> Outcome<Value> {
        self.reading(project, ScenarioVariant::of(scenario), reading, arguments)
    }

    fn member(
        &self,
        project: &Project,
        record: u32,
        wanted: &str,
        arguments: Option<&[Value]>,
    ) -> Outcome<Value> {
        let study = self.variations.lock().studies.get(record as usize).cloned();
        let found = study.and_then(|study| Some((project.scenario(study.scenario)?, study)));
        let (scenario, study) = found.ok_or_else(Error::unsimulated)?;
        let reading = scenario.engine().reading(wanted).ok_or_else(|| {
            let hint = did_you_mean(wanted, scenario.engine().results.iter().map(|it| it.name));
            Error::new(format!("{} has no result {wanted}.{hint}", name::quote(&scenario.name)))
        })?;
        let arguments = arguments.unwrap_or_default();
        if !(reading.least_arguments()..=reading.parameters.len()).contains(&arguments.len()) {
            let brackets = if reading.parameters.is_empty() {
                String::new()
            } else {
                format!("({})", reading.parameters.join(", "))
            };
            return Err(Error::new(format!("Write it as {}{brackets}.", reading.name)));
        }
        self.reading(project, study, reading, arguments)
    }
}
