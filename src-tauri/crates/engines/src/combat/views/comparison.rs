//! What the matrix and the score check share: formulas that are chosen for a view, and can be kept in the scenario.

use std::collections::BTreeMap;

use prumo_formula::{Error, Program, Value, name, rename_words};
use prumo_model::engine::Setting;
use prumo_model::{Entry, Project, Table};
use prumo_present::report::{Action, Block, Button, Effect, Options, Widget, WidgetKind};
use prumo_present::{Answer, Assignment, Choice, Failure, Input, Quantity};
use prumo_words::shorten;

use crate::RunContext;
use crate::combat::comparison_settings::SECTION;
use crate::combat::{Contender, contenders};

/// It tells a narrow win from an easy one, and a narrow loss from a rout.
pub(super) const HP_LEAD: (&str, &str) = ("fight.hp_left - fight.enemy_hp_left", "Lead in HP left");

fn setting(key: &str) -> Option<&'static Setting> {
    SECTION.settings.iter().find(|it| it.name == key)
}

/// The control for one of the scenario's formulas. It starts at the scenario's own, or else at `usual`.
pub(super) fn formula(
    context: &RunContext<'_>,
    key: &str,
    choices: Vec<Choice>,
    usual: Option<String>,
) -> Widget {
    let (label, help) = setting(key).map_or((key, ""), |it| (it.label, it.help));
    let home = Some(context.project.formula_home(context.scenario.id, key).to_string());
    let own = context.scenario.own(key).and_then(Entry::formula).map(|it| it.text.clone());
    let value = own.or(usual).unwrap_or_default();
    Widget { help: help.into(), value, ..Widget::new(WidgetKind::Formula { home }, key, label, choices) }
}

/// Takes the user's choice. That is kept outside the project, so the tables' names are kept with it, and a rename is followed.
pub(super) fn read(project: &Project, mut widget: Widget, options: &Options) -> Widget {
    let key = format!("{} tables", widget.key);
    let now: BTreeMap<String, &str> =
        project.tables().map(|it| (it.id.to_string(), it.name.as_str())).collect();
    let then: BTreeMap<String, String> =
        options.get(&key).and_then(|it| serde_json::from_str(it).ok()).unwrap_or_default();
    let renamed = |word: &str, _| {
        let (id, _) = then.iter().find(|(_, old)| name::same(old, word))?;
        now.get(id).map(|it| name::quote(it).into_owned())
    };
    widget.value = options.get(&widget.key).map_or(widget.value, |it| rename_words(it, renamed));
    widget.also.insert(key, serde_json::to_string(&now).ok());
    widget
}

pub(super) fn table_formula(table: &Table) -> String {
    name::quote(&table.name).into_owned()
}

pub(super) fn side_choices(tables: &[&Table]) -> Vec<Choice> {
    let tables = tables.iter().map(|it| Choice::new(table_formula(it), &it.name).help("Each row alone"));
    let levels = [("1..10", "Levels 1 to 10"), ("[5 * n for n in 1..10]", "Levels 5 to 50")];
    tables
        .chain(levels.map(|(formula, label)| Choice::new(formula, label).help("The scenario's own units")))
        .collect()
}

/// Of the results that take no arguments, those that are wanted.
pub(super) fn result_choices(context: &RunContext<'_>, is_wanted: fn(&str) -> bool) -> Vec<Choice> {
    let results =
        context.scenario.engine().results.iter().filter(|it| it.parameters.is_empty() && is_wanted(it.name));
    let results = results.map(|it| Choice::new(format!("fight.{}", it.name), it.label));
    results.chain([Choice::new(HP_LEAD.0, HP_LEAD.1)]).collect()
}

/// Offers to store the choices in the settings of the same names, or to go back, if they differ from the usual ones.
pub(super) fn keep_buttons(context: &RunContext<'_>, usual: &[Widget], chosen: &[Widget]) -> Vec<Block> {
    if usual.iter().zip(chosen).all(|(usual, chosen)| usual.value == chosen.value) {
        return Vec::new();
    }
    let assignment = |widget: &Widget| Assignment {
        id: context.scenario.id.to_string(),
        field: widget.key.clone(),
        input: match widget.kind {
            WidgetKind::Number { .. } => widget.number().map_or(Input::Clear, Input::Number),
            _ => Input::Text(widget.value.clone()),
        },
    };
    let reset = Action::forgetting(chosen.iter().map(|it| &it.key));
    let keep = Action {
        effect: Some(Effect::Set { changes: chosen.iter().map(assignment).collect() }),
        ..reset.clone()
    };
    let help = "Everyone who opens the project then starts from these choices".to_owned();
    vec![
        Button { help, ..Button::new("Keep in the project", keep) }.into(),
        Button::quiet("Reset", reset).into(),
    ]
}

/// Names the control that holds a formula in error.
pub(super) fn in_control(control: &Widget, error: Error) -> Failure {
    Failure::from(error).within(&control.label)
}

pub(super) fn contenders_in(context: &RunContext<'_>, control: &Widget) -> Answer<Vec<Contender>> {
    contenders(context.project, &control.value).map_err(|error| in_control(control, error))
}

pub(super) fn program_in(context: &RunContext<'_>, control: &Widget) -> Answer<Program> {
    let home = context.project.formula_home(context.scenario.id, &control.key);
    context.project.compile(Some(home), &control.value).program.map_err(|error| in_control(control, error))
}

/// A result has a label and a unit. Any other formula stands for itself.
pub(super) fn quantity(context: &RunContext<'_>, formula: &str) -> Quantity {
    let formula = formula.trim();
    match formula.strip_prefix("fight.").and_then(|it| context.scenario.engine().metric(it)) {
        Some(metric) => Quantity::new(metric.label, metric.unit),
        None if formula == HP_LEAD.0 => Quantity::new(HP_LEAD.1, "%"),
        None => Quantity::new(shorten(formula.lines().last().unwrap_or_default(), 60), ""),
    }
}

/// A bare level says nothing, so that reads "level 12".
pub(super) fn name_of(contender: &Contender) -> String {
    let Contender { value, label, .. } = contender;
    if value.number().is_some() { format!("level {label}") } else { label.clone() }
}

pub(super) fn number(project: &Project, value: Result<Value, Error>) -> Result<f64, Error> {
    match value? {
        Value::Number(number) => Ok(number),
        other => Err(Error::new(format!("Expected a number, but found {}.", other.words(project)))),
    }
}
