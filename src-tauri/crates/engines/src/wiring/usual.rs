//! What each kind of row can be connected to, and what such columns are usually called. It is data: `data/roles.json`.

use std::sync::LazyLock;

use prumo_model::ColumnType;
use prumo_model::engine::{self, Role};
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Usual {
    kinds: Vec<RowKind>,
    /// The pattern for an enemy's amount of a currency.
    reward: Input,
    /// Words before a dot that are no row of a table.
    other_inputs: String,
}

/// Lists of names have spaces between them.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RowKind {
    pub name: String,
    pub title: String,
    /// Where its roles are declared, as in `fight.unit`.
    roles: Vec<String>,
    /// A kind whose inputs it has too.
    includes: Option<String>,
    /// What rules call such a row.
    read_as: String,
    /// What its tables are usually called.
    pub(crate) tables: String,
    /// Its mapping is given a level, where it has none of its own.
    pub(crate) has_level: bool,
    /// As a table joins, even those of its guesses are connected that add to the rules.
    pub(crate) wires_all: bool,
    /// Its numbers can be columns of formulas.
    takes_formulas: bool,
    pub inputs: Vec<Input>,
    /// Inputs that it has for each stock, whose key stands for `{stock}`.
    per_stock: Vec<Input>,
}

/// A role, which the engine reads, or a stat, which rules do.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Input {
    pub name: String,
    pub label: String,
    /// A role has its own.
    pub help: String,
    #[serde(skip)]
    pub role: Option<&'static Role>,
    /// Rules read it of another table's rows, and perhaps never of this one's.
    #[serde(skip)]
    pub(crate) is_of_others: bool,
    #[serde(rename = "type")]
    pub(crate) column_type: ColumnType,
    /// What its column is usually called. With a `*`, that may be one word of a longer name.
    pub(crate) like: String,
    /// The column of a shape to add for it, as in `skills.when`.
    pub(crate) column: Option<String>,
    /// The setting whose table its keys are of.
    pub(crate) table: Option<String>,
    /// What a stat is in a table that has no column for it.
    pub(crate) without: Option<String>,
    /// What the cells of a new column hold.
    pub(crate) starts_at: Option<String>,
    pub(crate) is_main: bool,
    /// It is in sight as a main one is, but is never connected unasked.
    pub(crate) is_shown: bool,
    pub(crate) is_needed: bool,
    /// It does nothing by itself, so no check names a column that looks like it.
    pub(crate) is_quiet: bool,
    #[serde(skip)]
    pub(crate) takes_formula: bool,
    /// The engine reads a step of this name, which follows its stock's rename as no column could.
    #[serde(skip)]
    pub(crate) is_per_stock: bool,
    /// Dice count as their mean, unless each hit throws them as the step `dice`.
    pub(crate) takes_dice: bool,
    pub(crate) dice: Option<String>,
    /// A column of plain numbers with one above this is in percent.
    pub(crate) percent_above: Option<f64>,
    /// What the engine takes a blank for, in percent, if not 100.
    pub(crate) blank_is: Option<String>,
    /// Settings that must be in use for it to be offered.
    pub(crate) needs: Vec<String>,
    /// A step that the rules must have for it to be offered.
    pub(crate) follows: Option<String>,
    /// Another stat to wire in first.
    pub(crate) after: Option<String>,
    /// It is wired in as a multiple of the basic attack's hit, where this condition holds.
    pub(crate) scales_hit: Option<String>,
    /// A variable that absorbs, to add as it is wired in.
    pub(crate) variable: Option<String>,
    /// What makes the rules read it.
    pub(crate) writes: Vec<Write>,
}

/// A step for a rule, or for a mapping: its table's own (`mapping`), or that of each `wearer` or `user`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Write {
    pub rule: String,
    pub step: String,
    pub formula: String,
    /// Without one, it replaces a step that is there.
    pub joint: Option<Joint>,
    /// It is left out if there is a step or a column of this name.
    pub unless: Option<String>,
    /// It is left out unless the mapping has a step of this name.
    pub only_with: Option<String>,
    pub is_first: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Joint {
    Plus,
    Times,
    And,
    Or,
    Default,
}

fn declared(kind: &str, role: &str) -> Option<&'static Role> {
    let (engine, kind) = kind.split_once('.')?;
    let kind = engine::find(engine)?.row_kinds.iter().find(|it| it.name == kind)?;
    kind.roles.iter().copied().find(|it| it.names[0] == role)
}

#[expect(clippy::expect_used, reason = "the file is embedded, and a test reads it")]
static USUAL: LazyLock<Usual> = LazyLock::new(|| {
    let mut usual: Usual =
        serde_json::from_str(include_str!("../../../../../data/roles.json")).expect("it is valid");
    for at in 0..usual.kinds.len() {
        let (earlier, [kind, ..]) = usual.kinds.split_at_mut(at) else { continue };
        for input in kind.inputs.iter_mut().filter(|it| it.help.is_empty()) {
            input.role = kind.roles.iter().find_map(|it| declared(it, &input.name));
            input.help = input.role.map_or("", |it| it.help).to_owned();
        }
        kind.inputs.iter_mut().for_each(|it| it.takes_formula = kind.takes_formulas);
        if let Some(included) = earlier.iter().find(|it| kind.includes.as_ref() == Some(&it.name)) {
            kind.read_as.clone_from(&included.read_as);
            kind.inputs.splice(..0, included.inputs.clone());
        }
    }
    usual
});

pub fn kinds() -> &'static [RowKind] {
    &USUAL.kinds
}

/// One with no inputs stands in for a name that is none.
pub(crate) fn kind(name: &str) -> &'static RowKind {
    static NONE: LazyLock<RowKind> = LazyLock::new(RowKind::default);
    kinds().iter().find(|it| it.name == name).unwrap_or(&NONE)
}

/// An engine's own kind goes before the one that engines share.
pub(crate) fn kind_in(engine: &str, name: &str) -> &'static RowKind {
    let own = format!("{engine}_{name}");
    kinds().iter().find(|it| it.name == own).unwrap_or_else(|| kind(name))
}

/// Whether a word before a dot could stand for a row of any kind, as a loop's name could.
pub(crate) fn is_unknown_owner(word: &str) -> bool {
    !kinds().iter().any(|it| it.is_read_as(word)) && !USUAL.other_inputs.split(' ').any(|it| it == word)
}

impl RowKind {
    pub(crate) fn is_read_as(&self, word: &str) -> bool {
        self.read_as.split_whitespace().any(|it| it == word)
    }

    /// Whether a word before a dot may stand for one of its rows.
    pub(crate) fn may_be(&self, word: &str) -> bool {
        self.is_read_as(word) || (!self.read_as.is_empty() && is_unknown_owner(word))
    }

    /// Whether a rule that reads one may be given the other.
    pub(crate) fn is_alike(&self, other: &Self) -> bool {
        self.name == other.name || self.read_as.split_whitespace().any(|it| other.is_read_as(it))
    }

    pub(crate) fn is_unit(&self) -> bool {
        self.is_read_as("attacker")
    }

    pub(crate) fn inputs_for(&self, key: &str, label: &str) -> impl Iterator<Item = Input> {
        self.per_stock.iter().map(move |it| Input {
            name: it.name.replace("{stock}", key),
            label: it.label.replace("{stock}", label),
            like: [key, label].map(|word| it.like.replace("{stock}", &word.replace(' ', ""))).join(" "),
            takes_formula: true,
            is_per_stock: true,
            ..it.clone()
        })
    }

    pub(crate) fn input(&self, name: &str) -> Option<&Input> {
        self.inputs.iter().find(|it| it.name == name)
    }
}

impl Input {
    /// An enemy's amount of a currency. Columns with a usual name for money are taken for the first.
    pub(crate) fn reward(name: &str, (currency, label): (&str, &str), is_first: bool) -> Self {
        let formula = format!("enemy.{}", prumo_formula::name::quote_member(name));
        let write = Write { rule: "kill_reward".into(), step: currency.into(), formula, ..Write::default() };
        let like = format!("{currency} {}", if is_first { &USUAL.reward.like } else { "" });
        Self { name: name.into(), label: label.into(), like, writes: vec![write], ..USUAL.reward.clone() }
    }

    /// The names of the steps and the columns that fill it.
    pub(crate) fn names(&self) -> Vec<&str> {
        self.role.map_or_else(|| vec![self.name.as_str()], |it| it.names.to_vec())
    }

    /// Whether only other steps of its own mapping read it, as with what a level adds.
    pub(crate) fn stays_in_mapping(&self) -> bool {
        !self.writes.is_empty() && self.writes.iter().all(|it| it.rule == "mapping")
    }

    /// Whether its cells name rows.
    pub(crate) fn takes_rows(&self) -> bool {
        matches!(self.column_type, ColumnType::List | ColumnType::Reference | ColumnType::Children)
    }
}
