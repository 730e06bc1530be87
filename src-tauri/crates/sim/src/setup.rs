//! A scenario as an engine reads it.

use std::fmt::Display;

use prumo_formula::{Error, Handle, Program, Stream, Value, name};
use prumo_model::engine::{Scale, SettingKind};
use prumo_model::{Entry, Id, ModelError, Project, Scenario, Slot};

use crate::statistics::BATCHES;
use crate::{Host, Outcome};

/// A scenario, perhaps with other values in place of some of its settings.
#[derive(Clone, Debug)]
pub struct ScenarioVariant {
    pub scenario: Id,
    changes: Vec<(&'static str, Value)>,
}

/// How every scenario is run, beyond what it says itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Effort {
    /// Multiplies the number of runs.
    pub runs: f64,
    /// Any other number than 0 gives other random numbers.
    pub reseed: u64,
}

impl Default for Effort {
    fn default() -> Self {
        Self { runs: 1.0, reseed: 0 }
    }
}

impl ScenarioVariant {
    pub fn of(scenario: Id) -> Self {
        Self { scenario, changes: Vec::new() }
    }

    pub fn with(mut self, setting: &'static str, value: Value) -> Self {
        self.changes.retain(|(it, _)| *it != setting);
        self.changes.push((setting, value));
        self.changes.sort_by_key(|(it, _)| *it);
        self
    }

    pub fn changes(&self, setting: &str) -> bool {
        self.changes.iter().any(|(it, _)| *it == setting)
    }

    /// Without the changes that change nothing.
    pub(crate) fn reduced(&self, project: &Project) -> Self {
        let setup = project.scenario(self.scenario).map(|it| Setup::of(project, it));
        let is_usual = |(setting, value): &&(&str, Value)| {
            setup.is_some_and(|setup| setup.engine().is_ok_and(|it| (it.is_usual)(&setup, setting, value)))
        };
        Self {
            changes: self.changes.iter().filter(|it| !is_usual(it)).cloned().collect(),
            ..Self::of(self.scenario)
        }
    }

    /// A formula that gives it: `duel.with(heroes.knight)`. It leaves out changes that no formula can make.
    pub fn formula(&self, project: &Project) -> String {
        let Some(scenario) = project.scenario(self.scenario) else { return String::new() };
        let call = |metric: &prumo_model::engine::Metric| {
            let given = |setting: &&str| self.changes.iter().find(|it| it.0 == *setting);
            let arguments: Vec<String> =
                metric.varies.iter().map_while(given).map(|it| value_formula(project, &it.1)).collect();
            (!arguments.is_empty()).then(|| format!(".{}({})", metric.name, arguments.join(", ")))
        };
        name::quote(&scenario.name).into_owned()
            + &scenario.engine().results.iter().filter_map(call).collect::<String>()
    }

    /// The same text for the same variant, in any copy of the project.
    pub fn words(&self, project: &Project) -> String {
        fn words(value: &Value, project: &Project) -> String {
            match value {
                Value::Row(row) => {
                    format!("{}.{}", prumo_formula::Names::name_of(project, row.table), value.words(project))
                }
                Value::List(list) => {
                    format!("{:?}", list.items().iter().map(|it| words(it, project)).collect::<Vec<_>>())
                }
                Value::Number(number) => number.to_string(),
                other => other.words(project),
            }
        }
        let changes =
            self.changes.iter().map(|(setting, value)| format!(" {setting}={}", words(value, project)));
        changes.fold(self.scenario.to_string(), |text, change| text + &change)
    }
}

/// A formula that gives a value: `[items.sword, items.axe]`.
pub fn value_formula(project: &Project, value: &Value) -> String {
    match value {
        Value::Row(row) => project.row_of(*row).and_then(|(_, row)| project.place(row.id)).map(|it| it.label),
        Value::List(list) => {
            let items: Vec<String> = list.items().iter().map(|it| value_formula(project, it)).collect();
            Some(format!("[{}]", items.join(", ")))
        }
        Value::Text(text) => Some(name::quote_text(text)),
        _ => None,
    }
    .unwrap_or_else(|| value.words(project))
}

#[derive(Clone, Copy)]
pub struct Setup<'a> {
    pub project: &'a Project,
    pub scenario: &'a Scenario,
    /// Without one, no program is started.
    pub host: Option<&'a Host>,
    changes: &'a [(&'static str, Value)],
    effort: Effort,
}

impl<'a> Setup<'a> {
    /// The project should have no simulator, so that a rule which reads a result is refused.
    pub fn new(project: &'a Project, variant: &'a ScenarioVariant, effort: Effort) -> Outcome<Self> {
        let missing = || Error::new(ModelError::Missing(variant.scenario).to_string());
        let scenario = project.scenario(variant.scenario).ok_or_else(missing)?;
        Ok(Self { project, scenario, host: None, changes: &variant.changes, effort })
    }

    /// A scenario as it stands.
    pub fn of(project: &'a Project, scenario: &'a Scenario) -> Self {
        Self { project, scenario, host: None, changes: &[], effort: Effort::default() }
    }

    pub fn on(self, host: Option<&'a Host>) -> Self {
        Self { host, ..self }
    }

    /// Another scenario of the project, as it stands.
    pub fn other(&self, scenario: &'a Scenario) -> Self {
        Self { scenario, changes: &[], ..*self }
    }

    pub fn fault(&self, cause: impl Display) -> Error {
        Error::new(format!("{}: {cause}", name::quote(&self.scenario.name)))
    }

    /// The field that gives a setting its value, which may be in a scenario that this one is `like`.
    fn slot(&self, setting: &str) -> Slot {
        Slot::new(self.project.giver(self.scenario, setting).unwrap_or(self.scenario).id, setting)
    }

    /// A setting as a REF names it: `duel.hit`.
    pub fn place(&self, setting: &str) -> String {
        self.project.reference(self.slot(setting).id, setting)
    }

    pub fn fault_in(&self, setting: &str, cause: impl Display) -> Error {
        self.in_setting(Error::new(cause.to_string()), setting)
    }

    /// Says that an error happened in a setting: "duel.allies: …".
    pub fn in_setting(&self, error: Error, setting: &str) -> Error {
        self.slot(setting).blame(error).within(self.place(setting))
    }

    /// Says that an error happened in a call of a rule or a mapping: "duel.hit, for hero on rat: …".
    pub fn in_rule(&self, error: Error, rule: &str, subject: impl Display) -> Error {
        self.slot(rule).blame(error).within(format!("{}, for {subject}", self.place(rule)))
    }

    pub fn change(&self, setting: &str) -> Option<&'a Value> {
        self.changes.iter().find(|(it, _)| *it == setting).map(|(_, value)| value)
    }

    /// `None` if it has no default, and is not given.
    pub fn optional(&self, setting: &str) -> Outcome<Option<f64>> {
        let Some(value) = self.change(setting) else {
            return Ok(self.project.setting_of(self.scenario, setting).to_json().as_f64());
        };
        let fits = |number: &f64| match self.scenario.engine().setting(setting).map(|it| &it.kind) {
            Some(&SettingKind::Number { min, max, scale, .. }) => {
                (min..=max).contains(number) && (scale != Scale::Whole || number.fract() == 0.0)
            }
            _ => true,
        };
        match value {
            Value::Boolean(false) => Ok(None),
            _ => value.number().filter(fits).map(Some).ok_or_else(|| {
                self.fault_in(setting, format!("It cannot be {}.", value.words(self.project)))
            }),
        }
    }

    pub fn number(&self, setting: &str) -> Outcome<f64> {
        self.optional(setting)?.ok_or_else(|| self.fault_in(setting, "This needs a number."))
    }

    /// The value of a setting that is a choice or a text.
    pub fn text(&self, setting: &str) -> String {
        match (self.change(setting), self.project.setting_of(self.scenario, setting)) {
            (Some(value), _) => value.words(self.project),
            (None, Entry::Text(text)) => text.to_string(),
            _ => String::new(),
        }
    }

    pub fn rule(&self, setting: &str) -> Outcome<Option<&'a Program>> {
        self.project.scenario_formula(self.scenario, setting).transpose()
    }

    /// The value of a setting that is a formula without inputs.
    pub fn value(&self, setting: &str) -> Outcome<Option<Value>> {
        if let Some(value) = self.change(setting) {
            return Ok(Some(value.clone()));
        }
        let run = |program| self.project.run(program).map_err(|error| self.in_setting(error, setting));
        self.rule(setting)?.map(run).transpose()
    }

    pub fn table(&self, setting: &str) -> Outcome<Option<Handle>> {
        match self.value(setting)? {
            None => Ok(None),
            Some(Value::Table(table)) => Ok(Some(table)),
            Some(_) => Err(self.fault_in(setting, "This must be the name of a table.")),
        }
    }

    pub fn runs(&self) -> Outcome<u64> {
        Ok(self.scaled(self.number("runs")?))
    }

    /// A count of runs under the effort. Less effort still leaves one for each batch.
    pub fn scaled(&self, runs: f64) -> u64 {
        (runs * self.effort.runs).round().max(runs.min(BATCHES as f64)) as u64
    }

    /// Whether a run that reaches a limit is cut short, or ends as it would in the game.
    pub fn cuts_short(&self, setting: &str) -> bool {
        self.text(setting) == "cut_short"
    }

    /// Each run has the stream that is keyed by its number.
    pub fn stream(&self) -> Outcome<Stream> {
        Ok(Stream::new(self.number("seed")? as u64).keyed(self.effort.reseed))
    }

    /// Adds what it takes to see a failed run again.
    pub fn in_run(&self, error: Error, noun: &str, run: u64) -> Error {
        if error.is_unsimulated() {
            return error;
        }
        let (name, seed) = (name::quote(&self.scenario.name), self.number("seed").unwrap_or_default());
        error.within(format!("In {noun} {} of {name}, with seed {seed}", run + 1))
    }
}
