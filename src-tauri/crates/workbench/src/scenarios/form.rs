//! A scenario's form, which follows from its engine's declaration alone.

use prumo_engines::shapes::shapes;
use prumo_engines::wiring::{self, Part};
use prumo_engines::{GLANCE, Tab, examples};
use prumo_formula::name;
use prumo_model::engine::{MAPPING_INPUTS, Scale, Setting, SettingKind, Word};
use prumo_model::{Entry, Project, Scenario, Table};
use prumo_present::show::require;
use prumo_sim::{Effort, ScenarioVariant, Setup};
use serde::Serialize;
use ts_rs::TS;

use super::reports::views;
use super::simulating::placed;
use crate::api::{ById, Control, Failure, Field, FormulaExample, Input};
use crate::{Answer, Workbench};

/// A scenario's set-up, as its engine declares it. Settings that have no effect as things stand are left out.
#[derive(Clone, Debug, Serialize, TS)]
pub struct ScenarioForm {
    pub id: String,
    /// All but the Rules tab. The first is the one that opens.
    pub tabs: Vec<ScenarioTab>,
    /// The key of the report that stays in sight above the Rules tab.
    pub glance: Option<&'static str>,
    /// What the engine is for.
    pub help: String,
    pub like: Field,
    pub note: Field,
    pub sections: Vec<ScenarioSection>,
    /// One for each table that takes part.
    pub mappings: Vec<Mapping>,
    /// What keeps it from running, as far as can be told without running it.
    pub fault: Option<Failure>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ScenarioTab {
    pub key: &'static str,
    pub label: &'static str,
    /// The keys of the sections that it shows, and that the Rules tab therefore leaves out.
    pub sections: Vec<&'static str>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ScenarioSection {
    pub key: String,
    pub title: String,
    pub settings: Vec<ScenarioSetting>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ScenarioSetting {
    /// Its value is the one that the scenario runs with, wherever that comes from.
    pub field: Field,
    pub kind: ScenarioSettingKind,
    /// The `owner` with which to inspect and complete its formula.
    pub home: String,
    /// Whether this scenario gives it. To take that back, set it to null.
    pub is_own: bool,
    /// The scenario that gives it otherwise.
    pub giver: Option<Giver>,
    pub inputs: Vec<RuleWord>,
    pub outputs: Vec<RuleWord>,
    pub example: Option<FormulaExample>,
    /// It names no table yet, and `new_setting_table` can start one for it.
    pub offers_table: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ScenarioSettingKind {
    Plain,
    Rows,
    Rule,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Giver {
    pub id: String,
    pub name: String,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct RuleWord {
    pub name: String,
    pub help: String,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Mapping {
    pub table: String,
    /// What its rows are to the engine, such as "Units", if it reads them itself.
    pub part: Option<String>,
    /// Its label is the table's name.
    pub setting: ScenarioSetting,
}

const MAPPING_HELP: [&str; 3] = [
    "The row's level, unless the scenario sets one. Without either, 1.",
    "The rows of what it wears.",
    "The rows of the points that it has spent.",
];

impl Workbench {
    pub fn scenario_form(&self, ById { id }: ById) -> Answer<ScenarioForm> {
        let project = &self.state()?.project.simulated_by(None);
        let scenario = require(&id, |id| project.scenario(id))?;
        let (engine, variant) = (scenario.engine(), ScenarioVariant::of(scenario.id));
        let fault = Setup::new(project, &variant, Effort::default()).and_then(|setup| setup.check()).err();
        let fault = fault.map(|error| placed(project, error.into()));
        let form = FormBuilder { project, scenario, fault: fault.as_ref() };
        let sections = engine.sections.iter().map(|section| ScenarioSection {
            key: section.key.into(),
            title: section.title.into(),
            settings: section.settings.iter().filter_map(|setting| form.declared(setting)).collect(),
        });
        let tables = project.tables_of(scenario).into_iter().filter_map(|id| project.table(id));
        let (views, parts) = (views(scenario)?, wiring::parts(project, scenario));
        let tab = |&Tab { key, label, sections, .. }| ScenarioTab { key, label, sections: sections.to_vec() };
        Ok(ScenarioForm {
            id,
            tabs: views.tabs.iter().map(tab).collect(),
            glance: views.report(GLANCE).is_ok().then_some(GLANCE),
            help: engine.help.into(),
            like: form.like(),
            note: Field::new("note", "Note", Control::Note, Input::Text(scenario.note.clone())),
            sections: sections.filter(|section| !section.settings.is_empty()).collect(),
            mappings: tables.map(|table| form.mapping(table, &parts)).collect(),
            fault: fault.clone(),
        })
    }
}

struct FormBuilder<'a> {
    project: &'a Project,
    scenario: &'a Scenario,
    fault: Option<&'a Failure>,
}

fn choices<V: ToString, L: ToString>(options: impl IntoIterator<Item = (V, L)>) -> Control {
    Control::Choice { options: prumo_present::report::choices(options) }
}

fn words(words: &[Word]) -> Vec<RuleWord> {
    words.iter().map(|(name, help)| RuleWord { name: (*name).into(), help: (*help).into() }).collect()
}

impl FormBuilder<'_> {
    fn like(&self) -> Field {
        let Self { project, scenario, .. } = *self;
        let shares_rules = |other: &Scenario| {
            let shared =
                scenario.engine().sections.iter().filter(|it| it.is_shared).flat_map(|it| it.settings);
            shared.filter(|it| it.is_formula()).any(|it| other.engine().setting(it.name).is_some())
        };
        let is_fit = |other: &&Scenario| {
            scenario.like == Some(other.id)
                || (shares_rules(other) && project.likeness(other).all(|it| it.id != scenario.id))
        };
        let others = project.scenarios().filter(is_fit).map(|it| (it.id.to_string(), it.name.as_str()));
        Field::new(
            "like",
            "Takes its rules from",
            choices([(String::new(), "No other scenario")].into_iter().chain(others)),
            Input::Text(scenario.like.map(|id| id.to_string()).unwrap_or_default()),
        )
        .help("That scenario's rules and mappings count wherever this one has none of its own.")
    }

    fn value(&self, key: &str, otherwise: &str) -> Input {
        match self.project.setting_of(self.scenario, key) {
            Entry::Number(number) => Input::Number(number),
            Entry::Text(text) => Input::Text(text.to_string()),
            Entry::Formula(formula) => Input::Text(formula.text.clone()),
            _ => Input::Text(otherwise.into()),
        }
    }

    fn setting(&self, mut field: Field, kind: ScenarioSettingKind) -> ScenarioSetting {
        let Self { project, scenario, fault } = *self;
        let key = &field.key.clone();
        let is_here =
            |fault: &&Failure| fault.place.as_ref().is_some_and(|it| it.field.as_ref() == Some(key));
        field.error = fault.filter(is_here).map(|fault| {
            let place = fault.place.as_ref().map(|it| format!("{}: ", it.label)).unwrap_or_default();
            fault.message.trim_start_matches(&place).to_owned()
        });
        let is_shared = scenario.engine().shares(key) || Scenario::mapped_table(key).is_some();
        let giver = project.likeness(scenario).skip(1).find(|it| is_shared && it.own(key).is_some());
        ScenarioSetting {
            field,
            kind,
            home: project.formula_home(scenario.id, key).to_string(),
            is_own: scenario.own(key).is_some(),
            giver: giver.map(|it| Giver { id: it.id.to_string(), name: it.name.clone() }),
            offers_table: false,
            inputs: Vec::new(),
            outputs: Vec::new(),
            example: examples::of(key.split('.').next().unwrap_or(key))
                .map(|it| FormulaExample { formula: it.formula.into(), outcome: it.working.into() }),
        }
    }

    fn declared(&self, setting: &Setting) -> Option<ScenarioSetting> {
        let make = |control, otherwise, kind| {
            let value = self.value(setting.name, otherwise);
            self.setting(Field::new(setting.name, setting.label, control, value).help(setting.help), kind)
        };
        let plain = |control| make(control, "", ScenarioSettingKind::Plain);
        let made = match setting.kind {
            SettingKind::Number { default, scale, .. } => plain(Control::Number {
                slider: None,
                percent: scale == Scale::Share,
                unit: String::new(),
                empty: default.is_none().then(|| "Not set".to_owned()),
            }),
            SettingKind::Choice(options) => plain(choices(options.iter().copied())),
            SettingKind::Text => plain(Control::Text),
            SettingKind::Table => ScenarioSetting {
                offers_table: self.project.giver(self.scenario, setting.name).is_none()
                    && shapes().is_ok_and(|all| all.iter().any(|it| it.name == setting.name)),
                ..plain(self.tables(setting.name))
            },
            SettingKind::Rows => make(Control::Formula, "", ScenarioSettingKind::Rows),
            SettingKind::Rule { inputs, outputs, default } => ScenarioSetting {
                inputs: words(inputs),
                outputs: words(outputs),
                ..make(Control::Formula, default.unwrap_or_default(), ScenarioSettingKind::Rule)
            },
        };
        (made.field.error.is_some() || self.project.setting_applies(self.scenario, setting.name))
            .then_some(made)
    }

    /// What was typed stays among the options, even if it is no table's name.
    fn tables(&self, key: &str) -> Control {
        let mut options = vec![(String::new(), "None".to_owned())];
        options.extend(self.project.tables().map(|it| (name::quote(&it.name).into_owned(), it.name.clone())));
        if let Input::Text(typed) = self.value(key, "")
            && options.iter().all(|(value, _)| *value != typed)
        {
            options.push((typed.clone(), typed));
        }
        choices(options)
    }

    fn mapping(&self, table: &Table, parts: &[Part<'_>]) -> Mapping {
        let key = &Scenario::mapping_field(table.id);
        let mut kinds: Vec<&str> =
            parts.iter().filter(|it| it.table.id == table.id).map(|it| it.kind.title.as_str()).collect();
        kinds.dedup();
        let field = Field::new(key, &table.name, Control::Formula, self.value(key, ""));
        let inputs: Vec<Word> = MAPPING_INPUTS.into_iter().zip(MAPPING_HELP).collect();
        Mapping {
            table: table.id.to_string(),
            part: (!kinds.is_empty()).then(|| kinds.join(", ")),
            setting: ScenarioSetting {
                inputs: words(&inputs),
                ..self.setting(field, ScenarioSettingKind::Rule)
            },
        }
    }
}

pub(super) fn mapped_steps(project: &Project, scenario: &Scenario, table: &Table) -> Vec<String> {
    let program = project.scenario_formula(scenario, &Scenario::mapping_field(table.id)).and_then(Result::ok);
    program.iter().flat_map(|it| it.step_names()).map(str::to_owned).collect()
}
