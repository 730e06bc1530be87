//! A simulation's set-up: an engine's name, and whichever of its settings were given.

use std::collections::BTreeMap;

use super::Content;
use crate::engine::{self, Declaration, Scale, Setting, SettingKind};
use crate::fields::{FieldError, FieldValue, HasFields, fields, one_of, same_word};
use crate::{Entry, Fields, Formula, Id, Json, Typing, json_number};

/// Scenarios that are like one another, one behind the other.
const LIKENESS: usize = 16;

fields! {
    pub struct ScenarioHead {
        name: String,
        position: f64,
        folder: String,
        engine: String = engine::first().name.to_owned(),
        /// The scenario whose rules and mappings it uses, where it has none of its own.
        like: Option<Id>,
        note: String,
    }
}

#[derive(Clone, Debug, Default)]
pub struct Scenario {
    head: ScenarioHead,
    /// Settings of other engines are kept too, so that a change of engine loses nothing.
    settings: BTreeMap<String, Entry>,
}

impl std::ops::Deref for Scenario {
    type Target = ScenarioHead;

    fn deref(&self) -> &ScenarioHead {
        &self.head
    }
}

impl Scenario {
    pub(super) fn new(id: Id) -> Self {
        Self { head: ScenarioHead { id, ..ScenarioHead::default() }, ..Self::default() }
    }

    /// The field whose steps add to a table's columns, or replace them, for the engine.
    pub fn mapping_field(table: Id) -> String {
        format!("mapping.{table}")
    }

    pub fn mapped_table(field: &str) -> Option<Id> {
        crate::fields::map_key(field, "mapping")
    }

    pub fn engine(&self) -> &'static Declaration {
        engine::find(&self.head.engine).unwrap_or(engine::first())
    }

    /// What was given for a setting or a mapping in this scenario itself.
    pub fn own(&self, field: &str) -> Option<&Entry> {
        self.settings.get(field)
    }

    pub(crate) fn formulas(&self) -> impl Iterator<Item = (&str, &Formula)> {
        self.settings.iter().filter_map(|(field, entry)| Some((field.as_str(), entry.formula()?)))
    }

    /// `None` for a mapping.
    fn declared(&self, field: &str) -> Result<Option<&'static Setting>, FieldError> {
        let setting = self.engine().setting(field).or_else(|| engine::any_setting(field));
        match setting.filter(|setting| setting.name == field) {
            None if Self::mapped_table(field).is_none() => Err(FieldError::Unknown),
            setting => Ok(setting),
        }
    }
}

impl Setting {
    pub(crate) fn default_entry(&self) -> Entry {
        match self.kind {
            SettingKind::Number { default: Some(number), .. } => Entry::Number(number),
            SettingKind::Choice([(first, _), ..]) => Entry::Text((*first).into()),
            _ => Entry::Blank,
        }
    }

    fn entry(&self, value: &Json) -> Result<Entry, FieldError> {
        let refusal = |wanted: String| FieldError::Bad(format!("Expected {wanted}, but found {value}."));
        match self.kind {
            SettingKind::Number { min, max, scale, .. } => {
                let is_whole = scale == Scale::Whole;
                let fits = |it: &f64| (min..=max).contains(it) && !(is_whole && it.fract() != 0.0);
                let wanted =
                    || format!("a {}number from {min} to {max}", if is_whole { "whole " } else { "" });
                value.as_f64().filter(fits).map(Entry::Number).ok_or_else(|| refusal(wanted()))
            }
            SettingKind::Choice(options) => {
                let option =
                    options.iter().find(|(it, _)| value.as_str().is_some_and(|text| same_word(it, text)));
                let wanted = || one_of(options.iter().map(|(it, _)| *it));
                option.map(|(it, _)| Entry::Text((*it).into())).ok_or_else(|| refusal(wanted()))
            }
            SettingKind::Text => String::from_json(value).map(|text| Entry::Text(text.into())),
            _ => formula_entry(value),
        }
    }
}

fn formula_entry(value: &Json) -> Result<Entry, FieldError> {
    let written = if value.is_number() { &value.to_string().into() } else { value };
    Formula::from_json(written).map(|formula| Entry::Formula(formula.into()))
}

impl HasFields for Scenario {
    fn field_names(&self) -> &'static [&'static str] {
        static NAMES: std::sync::LazyLock<Vec<Vec<&str>>> = std::sync::LazyLock::new(|| {
            let own = ScenarioHead::default().field_names().iter().copied();
            engine::all()
                .iter()
                .map(|it| own.clone().chain(it.settings().map(|it| it.name)).collect())
                .collect()
        });
        let at = engine::all().iter().position(|it| it.name == self.head.engine);
        at.and_then(|at| NAMES.get(at)).map_or(self.head.field_names(), Vec::as_slice)
    }

    /// A setting that is not given is null, as it may come from the scenario that this one is like.
    fn value(&self, field: &str) -> Option<Json> {
        let setting =
            || self.declared(field).ok().map(|_| self.own(field).map_or(Json::Null, Entry::to_json));
        self.head.value(field).or_else(setting)
    }

    fn fields(&self) -> Fields {
        let mut fields = self.head.fields();
        fields.extend(self.settings.iter().map(|(field, entry)| (field.clone(), entry.to_json())));
        fields
    }

    fn set(&mut self, field: &str, value: &Json) -> Result<(), FieldError> {
        if field == "engine" && value.as_str().is_some_and(|name| engine::find(name).is_none()) {
            let wanted = one_of(engine::all().iter().map(|it| it.name));
            return Err(FieldError::Bad(format!("Expected {wanted}, but found {value}.")));
        }
        if self.head.value(field).is_some() {
            return self.head.set(field, value);
        }
        let entry = match self.declared(field)? {
            _ if value.is_null() => None,
            Some(setting) => Some(setting.entry(value)?),
            None => Some(formula_entry(value)?),
        };
        match entry {
            Some(entry) => self.settings.insert(field.to_owned(), entry),
            None => self.settings.remove(field),
        };
        Ok(())
    }

    fn read(&self, field: &str, text: &str, typing: Typing) -> Result<Json, FieldError> {
        if self.head.value(field).is_some() {
            return self.head.read(field, text, typing);
        }
        match self.declared(field)?.map(|setting| &setting.kind) {
            _ if text.trim().is_empty() => Ok(Json::Null),
            Some(SettingKind::Number { scale, .. }) => typing
                .number(text, *scale == Scale::Share)
                .map(json_number)
                .ok_or_else(|| f64::refusal(format!("{text:?}"))),
            Some(SettingKind::Choice(_) | SettingKind::Text) => Ok(text.trim().into()),
            _ => Formula::read_json(text, typing),
        }
    }
}

impl Content {
    /// A scenario, then the one that it is like, and so on.
    pub fn likeness<'a>(&'a self, scenario: &'a Scenario) -> impl Iterator<Item = &'a Scenario> {
        std::iter::successors(Some(scenario), |it| self.scenario(it.like?)).take(LIKENESS)
    }

    /// The scenario that gives a setting or a mapping to this one, if any does.
    pub fn giver<'a>(&'a self, scenario: &'a Scenario, field: &str) -> Option<&'a Scenario> {
        let is_shared = scenario.engine().shares(field) || Scenario::mapped_table(field).is_some();
        self.likeness(scenario).take(if is_shared { LIKENESS } else { 1 }).find(|it| it.own(field).is_some())
    }

    /// What a scenario runs with: its own entry, one that it takes from another, or the default.
    pub fn setting_of(&self, scenario: &Scenario, field: &str) -> Entry {
        let given = self.giver(scenario, field).and_then(|giver| giver.own(field)).cloned();
        given.or_else(|| scenario.engine().setting(field).map(Setting::default_entry)).unwrap_or_default()
    }

    /// Why it cannot run, apart from its formulas.
    pub(crate) fn scenario_fault(&self, scenario: &Scenario) -> Option<String> {
        match () {
            () if scenario.like.is_some_and(|id| self.scenario(id).is_none()) => {
                Some("The scenario whose rules it uses is gone.".to_owned())
            }
            () if self.likeness(scenario).count() == LIKENESS => {
                Some("It takes its rules from a scenario that takes them from it.".to_owned())
            }
            () => None,
        }
    }
}
