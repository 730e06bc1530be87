//! What each engine asks of a project, and what it gives back. Forms, checks and names in formulas follow from this.
//!
//! The defaults here are part of the file format: a scenario that leaves a setting out must always run the same.

mod forms;

use std::ops::RangeInclusive;
use std::sync::OnceLock;

use prumo_formula::name;

/// Declares roles as statics, by which an engine asks for them.
#[macro_export]
macro_rules! roles {
    ($($constant:ident: $names:expr, $help:literal;)*) => {
        $(pub static $constant: $crate::engine::Role = $crate::engine::Role { names: &$names, help: $help };)*
    };
}

static INSTALLED: OnceLock<Vec<&'static Declaration>> = OnceLock::new();

/// Makes engines known to every project in this process. Only the first call counts.
pub fn install(declarations: impl IntoIterator<Item = &'static Declaration>) {
    INSTALLED.get_or_init(|| declarations.into_iter().collect());
}

pub fn all() -> &'static [&'static Declaration] {
    INSTALLED.get().map_or(&[], Vec::as_slice)
}

/// The engine of a scenario that names none.
pub(crate) fn first() -> &'static Declaration {
    static NONE: Declaration = Declaration::EMPTY;
    all().first().copied().unwrap_or(&NONE)
}

#[derive(Debug)]
pub struct Declaration {
    pub name: &'static str,
    pub label: &'static str,
    pub help: &'static str,
    /// Its page in `docs`, without the ending.
    pub manual: &'static str,
    pub sections: &'static [Section],
    pub results: &'static [Metric],
    /// The few results that sum a scenario up.
    pub headline: &'static [&'static str],
    /// What the rows that take part can be.
    pub row_kinds: &'static [&'static RowKind],
    /// A setting that lists rows or names a table, and the kind of those rows. Other lists hold the first kind.
    pub listed_kinds: &'static [(&'static str, &'static str)],
    /// The settings whose tables describe players and goals, and are no part of the game.
    pub assumptions: &'static [&'static str],
    /// The settings that no run reads, so that changing one keeps the results.
    pub unread: &'static [Setting],
    /// A setting, the one that it depends on, and the choice that this must have: or, with none, any value.
    pub only_with: &'static [(&'static str, &'static str, Option<&'static str>)],
    /// A setting that names a table, and the roles whose cells list that table's keys.
    pub key_lists: &'static [(&'static str, &'static [&'static Role])],
    /// The roles whose cells name columns or steps as text.
    pub name_lists: &'static [&'static Role],
    /// A rule's input, and the kind of row that it is, if not the kind of its own name or the first. `None` is no kind.
    pub inputs: &'static [(&'static str, Option<&'static str>)],
    /// What rules can read after a dot, besides the roles and the live words.
    pub members: &'static [&'static str],
    /// A setting that names a table whose keys rules read after a dot, and what stands before a key in a step's name.
    pub keyed: &'static [(&'static str, &'static [&'static str])],
    /// Likewise for the steps of mappings, which give an amount for one key: `cost_of_gold`.
    pub keyed_steps: &'static [(&'static str, &'static [&'static str])],
    /// The roles that are formulas in cells, each with the inputs that its column can have, and its outputs.
    pub cell_rules: &'static [(&'static Role, &'static [Word], &'static [Word])],
    /// The settings whose kinds of row are only in the tables that they name.
    pub only_listed: &'static [&'static str],
    /// The setting that names a table of results that the project defines, and the result that gives their means.
    pub records: Option<(&'static str, &'static str)>,
    /// The result that any other name after a scenario's dot is passed to, where only a run can tell the names.
    pub open_results: Option<&'static str>,
    /// Its runs depend on every constant, table and curve.
    pub reads_everything: bool,
    pub arrivals: Option<Arrivals>,
}

/// The names of the results that tell when players reach a goal, in an engine that has levels.
/// Pacing a curve and comparing with playtests read them.
#[derive(Debug)]
pub struct Arrivals {
    /// Hours of play.
    pub hours: ToGoal,
    /// Calendar days.
    pub days: ToGoal,
    /// The share of players who arrive.
    pub rate: ToGoal,
    /// Its hours are on the wall clock too, so that 24 of them are a day.
    pub is_elapsed: bool,
}

#[derive(Debug)]
pub struct ToGoal {
    /// The result for the last level, which takes no arguments.
    pub last: &'static str,
    /// The result that takes a goal. A time takes a percentile after that.
    pub any: &'static str,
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
    /// It gives rows, and one that it lists twice is there twice.
    pub counts: bool,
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
pub const AT_LIMIT: &[Word] = &[("cut_short", "It is cut short"), ("ends", "The game ends it")];

/// What stands after a scenario's dot.
#[derive(Debug)]
pub struct Metric {
    pub name: &'static str,
    pub label: &'static str,
    pub help: &'static str,
    /// With `%`, the result is a fraction.
    pub unit: &'static str,
    /// One that ends in `?` may be left out.
    pub parameters: &'static [&'static str],
    /// If there are any, it is no result, but the scenario with its arguments in place of these settings.
    pub varies: &'static [&'static str],
    /// It keeps only some of the runs, so a second use would undo the first.
    pub is_filter: bool,
}

/// A kind of row that an engine reads, such as a unit or a skill.
#[derive(Debug)]
pub struct RowKind {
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

const TRUTH: &str = "True or false.";

/// The one output of a rule that is a condition.
pub const fn truth(name: &'static str) -> Word {
    (name, TRUTH)
}

pub const fn result(
    name: &'static str,
    label: &'static str,
    unit: &'static str,
    help: &'static str,
) -> Metric {
    Metric { name, label, help, unit, parameters: &[], varies: &[], is_filter: false }
}

pub const SEED: Setting = Setting::number("seed", "Seed", Scale::Whole, 0.0..=9e15)
    .default(1.0)
    .help("The same seed gives the same results.");

pub fn find(wanted: &str) -> Option<&'static Declaration> {
    all().iter().copied().find(|engine| engine.name == wanted)
}

/// The setting of this name in any engine.
pub(crate) fn any_setting(wanted: &str) -> Option<&'static Setting> {
    all().iter().find_map(|engine| engine.setting(wanted))
}

impl Declaration {
    /// For the fields that an engine does not need.
    pub const EMPTY: Self = Self {
        name: "",
        label: "",
        help: "",
        manual: "engines",
        sections: &[],
        results: &[],
        headline: &[],
        row_kinds: &[],
        listed_kinds: &[],
        assumptions: &[],
        unread: &[],
        only_with: &[],
        key_lists: &[],
        name_lists: &[],
        inputs: &[],
        members: &[],
        keyed: &[],
        keyed_steps: &[],
        cell_rules: &[],
        only_listed: &[],
        records: None,
        open_results: None,
        reads_everything: false,
        arrivals: None,
    };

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

    pub fn metric(&self, wanted: &str) -> Option<&'static Metric> {
        self.results.iter().find(|metric| name::same(metric.name, wanted))
    }

    pub fn mean_of_record(&self) -> Option<&'static Metric> {
        self.metric(self.records?.1)
    }

    /// The setting whose table alone holds rows of a kind, if there is one.
    pub(crate) fn home_of(&self, kind: &RowKind) -> Option<&'static str> {
        let listed = self.listed_kinds.iter().filter(|(_, it)| *it == kind.name).map(|it| it.0);
        listed.into_iter().find(|setting| self.only_listed.contains(setting))
    }

    /// The names of the columns that it reads without any formula naming them.
    pub(crate) fn role_names(&self) -> impl Iterator<Item = &'static str> + use<> {
        let roles = self.row_kinds.iter().flat_map(|kind| kind.roles);
        roles.flat_map(|role| role.names).copied().chain(MAPPING_INPUTS)
    }
}

impl Setting {
    pub const fn new(name: &'static str, label: &'static str, kind: SettingKind) -> Self {
        Self { name, label, help: "", kind, counts: false }
    }

    pub const fn lineup(name: &'static str, label: &'static str) -> Self {
        Self { counts: true, ..Self::new(name, label, SettingKind::Rows) }
    }

    pub const fn number(
        name: &'static str,
        label: &'static str,
        scale: Scale,
        range: RangeInclusive<f64>,
    ) -> Self {
        Self::new(
            name,
            label,
            SettingKind::Number { default: None, min: *range.start(), max: *range.end(), scale },
        )
    }

    pub const fn rule(
        name: &'static str,
        label: &'static str,
        inputs: &'static [Word],
        outputs: &'static [Word],
    ) -> Self {
        Self::new(name, label, SettingKind::Rule { inputs, outputs, default: None })
    }

    pub const fn help(self, help: &'static str) -> Self {
        Self { help, ..self }
    }

    /// Of a number.
    pub const fn default(mut self, number: f64) -> Self {
        if let SettingKind::Number { default, .. } = &mut self.kind {
            *default = Some(number);
        }
        self
    }

    /// Of a rule.
    pub const fn default_formula(mut self, formula: &'static str) -> Self {
        if let SettingKind::Rule { default, .. } = &mut self.kind {
            *default = Some(formula);
        }
        self
    }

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

impl Metric {
    /// The scenario again, with its arguments in place of the settings that it `varies`.
    pub const fn variant(
        name: &'static str,
        parameters: &'static [&'static str],
        varies: &'static [&'static str],
        help: &'static str,
    ) -> Self {
        Self { varies, ..result(name, "", "", help).of(parameters) }
    }

    pub const fn of(self, parameters: &'static [&'static str]) -> Self {
        Self { parameters, ..self }
    }

    pub fn least_arguments(&self) -> usize {
        self.parameters.iter().filter(|parameter| !parameter.ends_with('?')).count()
    }
}
