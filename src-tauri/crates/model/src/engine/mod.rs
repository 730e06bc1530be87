//! What each engine asks of a project, and what it gives back. Forms, checks and names in formulas follow from this.
//!
//! The defaults here are part of the file format: a scenario that leaves a setting out must always run the same.

/// Declares roles as statics, by which an engine asks for them.
macro_rules! roles {
    ($($constant:ident: $names:expr, $help:literal;)*) => {
        $(pub static $constant: Role = Role { names: &$names, help: $help };)*
    };
}

mod arena;
pub mod army;
pub mod combat;
mod fight;
mod forms;
pub mod journey;
pub mod studies;

use prumo_formula::name;

pub static ALL: &[&Engine] = &[&fight::ENGINE, &arena::ENGINE, &journey::ENGINE, &army::ENGINE];

#[derive(Debug)]
pub struct Engine {
    pub name: &'static str,
    pub label: &'static str,
    pub help: &'static str,
    pub sections: &'static [Section],
    pub results: &'static [Reading],
    /// What the rows that take part can be.
    pub parts: &'static [&'static Part],
    /// The settings whose tables describe players and goals, and are no part of the game.
    pub assumptions: &'static [&'static str],
}

#[derive(Debug)]
pub struct Section {
    pub key: &'static str,
    pub title: &'static str,
    /// Whether a scenario that is `like` another takes these from it.
    pub is_shared: bool,
    pub settings: &'static [Setting],
}

/// A name means the same kind of setting in every engine.
#[derive(Debug)]
pub struct Setting {
    pub name: &'static str,
    pub label: &'static str,
    pub help: &'static str,
    pub kind: SettingKind,
}

#[derive(Debug)]
pub enum SettingKind {
    Number {
        default: Option<f64>,
        min: f64,
        max: f64,
        scale: Scale,
    },
    /// Values with their labels. The first is the default.
    Choice(&'static [(&'static str, &'static str)]),
    Text,
    /// A formula that gives a row, a list of rows or a table.
    Rows,
    /// A formula that names a table.
    Table,
    /// A formula that the engine calls. Inputs and outputs each have a name and a help.
    Rule {
        inputs: &'static [Word],
        outputs: &'static [Word],
        default: Option<&'static str>,
    },
}

pub type Word = (&'static str, &'static str);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    Whole,
    Decimal,
    Share,
}

/// What becomes of a run that reaches a limit.
const AT_LIMIT: SettingKind =
    SettingKind::Choice(&[("cut_short", "It is cut short"), ("ends", "The game ends it")]);

/// What stands after a scenario's dot.
#[derive(Debug)]
pub struct Reading {
    pub name: &'static str,
    pub label: &'static str,
    pub help: &'static str,
    /// With `%`, the result is a fraction.
    pub unit: &'static str,
    /// One that ends in `?` may be left out.
    pub parameters: &'static [&'static str],
    /// If there are any, it is no result, but the scenario with its arguments in place of these settings.
    pub varies: &'static [&'static str],
}

/// A kind of row that an engine reads, such as a unit or a skill.
#[derive(Debug)]
pub struct Part {
    pub name: &'static str,
    pub roles: &'static [&'static Role],
    /// What rules can read of it besides, which only the engine knows.
    pub live: &'static [Word],
}

/// Something that an engine reads of a row: a step of its table's mapping, or else a column, of one of these names.
#[derive(Debug)]
pub struct Role {
    pub names: &'static [&'static str],
    pub help: &'static str,
}

/// The inputs of a mapping. Unless the scenario says otherwise, each is the row's column of that name.
pub const MAPPING_INPUTS: [&str; 3] = ["level", "gear", "points"];

pub(crate) const fn number(default: Option<f64>, min: f64, max: f64, scale: Scale) -> SettingKind {
    SettingKind::Number { default, min, max, scale }
}

pub(crate) const fn rule(inputs: &'static [Word], outputs: &'static [Word]) -> SettingKind {
    SettingKind::Rule { inputs, outputs, default: None }
}

const TRUTH: &str = "True or false.";

/// The one output of a rule that is a condition.
pub(crate) const fn truth(name: &'static str) -> Word {
    (name, TRUTH)
}

pub(crate) const fn result(
    name: &'static str,
    label: &'static str,
    unit: &'static str,
    help: &'static str,
) -> Reading {
    Reading { name, label, help, unit, parameters: &[], varies: &[] }
}

pub(crate) const SEED: Setting = Setting {
    name: "seed",
    label: "Seed",
    help: "The same seed gives the same results.",
    kind: number(Some(1.0), 0.0, 9e15, Scale::Whole),
};

pub fn find(wanted: &str) -> Option<&'static Engine> {
    ALL.iter().copied().find(|engine| engine.name == wanted)
}

/// The setting of this name in any engine.
pub(crate) fn any_setting(wanted: &str) -> Option<&'static Setting> {
    ALL.iter().find_map(|engine| engine.setting(wanted))
}

impl Engine {
    pub fn settings(&self) -> impl Iterator<Item = &'static Setting> + use<> {
        self.sections.iter().flat_map(|section| section.settings)
    }

    pub fn setting(&self, wanted: &str) -> Option<&'static Setting> {
        self.settings().find(|setting| name::same(setting.name, wanted))
    }

    pub fn shares(&self, wanted: &str) -> bool {
        self.sections
            .iter()
            .any(|section| section.is_shared && section.settings.iter().any(|it| it.name == wanted))
    }

    pub fn reading(&self, wanted: &str) -> Option<&'static Reading> {
        self.results.iter().find(|reading| name::same(reading.name, wanted))
    }

    /// The names of the columns that it reads without any formula naming them.
    pub(crate) fn role_names(&self) -> impl Iterator<Item = &'static str> + use<> {
        let roles = self.parts.iter().flat_map(|part| part.roles);
        roles.flat_map(|role| role.names).copied().chain(MAPPING_INPUTS)
    }
}

impl Setting {
    pub fn is_formula(&self) -> bool {
        matches!(self.kind, SettingKind::Rows | SettingKind::Table | SettingKind::Rule { .. })
    }

    /// The name of its output, if it is a condition.
    pub(crate) fn condition(&self) -> Option<&'static str> {
        if let SettingKind::Rule { outputs: &[(name, TRUTH)], .. } = self.kind { Some(name) } else { None }
    }

    pub fn inputs(&self) -> &'static [Word] {
        if let SettingKind::Rule { inputs, .. } = self.kind { inputs } else { &[] }
    }
}

impl Reading {
    pub fn least_arguments(&self) -> usize {
        self.parameters.iter().filter(|parameter| !parameter.ends_with('?')).count()
    }
}
